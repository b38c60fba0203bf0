"""`install-lean` and `export-lean`."""

from __future__ import annotations

import contextlib
import pkgutil
from pathlib import Path
from typing import Annotated

import typer

from theorem_ledger.checks import DEFAULT_LEAN_SECONDS
from theorem_ledger.commands.common import LeanTimeout, LedgerPath
from theorem_ledger.ledger import LedgerError, bundled_fields, load, load_field
from theorem_ledger.loading import BadInput
from theorem_ledger.plumbing import write_atomically


def _say(message: object) -> None:
    typer.echo(message, err=True)


def install_lean(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            help="A Lake project or a ledger. Default: the one here, or else the bundled one.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Get the Lean that the project's lean-toolchain names, and print the path of its lake."""
    from theorem_ledger import lean_bridge

    project = _lean_project(path) or lean_bridge.BUNDLED_PROJECT
    typer.echo(lean_bridge.install_lean(_say, project))


def _lean_project(path: Path | None) -> Path | None:
    from theorem_ledger.lean_bridge import is_lake_project

    if path is None:
        # A ledger that is still being mended should not keep Lean from being installed.
        with contextlib.suppress(LedgerError):
            return load(Path("ledger/theorems")).lean_project
        return Path() if Path("lean-toolchain").is_file() else None
    if is_lake_project(path) or (path / "lean-toolchain").is_file():
        return path
    return load(path).lean_project


def export_lean(
    file: Annotated[
        str,
        typer.Argument(
            metavar="ID|FILE",
            help="An entry's id; or what `python -m hstar solve --json` wrote, or - for stdin.",
        ),
    ],
    path: LedgerPath = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The Lean file. Default: FILE as .lean, or stdout."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The name of the theorem.")] = None,
    lean_timeout: LeanTimeout = DEFAULT_LEAN_SECONDS,
) -> None:
    """Print an entry's `says` as a theorem to prove, or turn a certificate into a checked one."""
    from theorem_ledger.commands.says_export import is_entry, says_as_theorem
    from theorem_ledger.lean_bridge import ProofRejected

    if is_entry(file, path):
        text = says_as_theorem(file, path, name, lean_timeout, _say)
        if out is None:
            typer.echo(text, nl=False)
        elif out.exists():
            raise BadInput(f"{out} exists already, and may hold a proof; name another file")
        else:
            write_atomically(out, text)
        return
    exporters = (load_field(field).export_certificate for field in bundled_fields())
    export_certificate = pkgutil.resolve_name(next(filter(None, exporters)))
    try:
        typer.echo(export_certificate(file, out, name, time_limit=lean_timeout, progress=_say))
    except ProofRejected as error:
        _say(error)
        raise typer.Exit(1) from None
