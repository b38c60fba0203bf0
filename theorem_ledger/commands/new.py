"""The `new` command."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from theorem_ledger.ledger import (
    Entry,
    Ledger,
    LedgerError,
    Location,
    default_fields,
    load,
    read_statement,
)

# Not the bundled ledger, which other commands fall back on: that one is part of the package.
_DEFAULT = Path("ledger/theorems")


def new(
    entry_id: Annotated[str, typer.Argument(metavar="ID", help="The new entry's id.")],
    path: Annotated[Path, typer.Argument(help="The ledger: a YAML file or a folder.")] = _DEFAULT,
    *,
    statement: Annotated[
        str, typer.Option(help="What is claimed: Markdown with $math$. Default: what it says.")
    ] = "",
    says: Annotated[
        str,
        typer.Option(metavar="EXPRESSION", help="The statement as a claim. It is tested at once."),
    ] = "",
    title: Annotated[str, typer.Option(help="A short heading.")] = "",
    status: Annotated[
        str, typer.Option(help="conjecture, proven, refuted or definition.")
    ] = "conjecture",
    proof: Annotated[str, typer.Option(help="The written proof.")] = "",
    source: Annotated[str, typer.Option(help="A citation.")] = "",
    depends_on: Annotated[
        list[str] | None, typer.Option(help="An id that the entry rests on. May be repeated.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="The file in the ledger's folder. Default: the last one.")
    ] = None,
) -> None:
    """Add an entry to a ledger, keeping the file's comments and layout. With --says, test it."""
    from theorem_ledger.ledger import EntryRefused, add_entry
    from theorem_ledger.loading import BadInput

    if path == _DEFAULT and not path.exists():
        raise BadInput(f"there is no {path} here: give the ledger's PATH, or start one with `init`")
    if not statement and not says:
        raise BadInput("nothing was added: give --statement, --says or both")
    if says:
        _require_claim(says, path)
    values: dict[str, str | list[str]] = {
        "id": entry_id,
        "title": title,
        "statement": statement or f"`{says.strip()}`",
        "status": status.lower(),
        "says": says,
        "proof": proof,
        "source": source,
        "depends_on": depends_on or [],
    }
    given = {key: value for key, value in values.items() if value or key in ("id", "statement")}
    try:
        with _one_writer(path):
            entry = add_entry(path, given, file)
    except EntryRefused as refusal:
        raise BadInput(f"nothing was added: {refusal}") from None
    typer.echo(f"{entry.location.file}:{entry.location.line}: added {entry.id}")
    if says:
        _test(entry.id, path)


def _require_claim(says: str, path: Path) -> None:
    """Raises LedgerError before anything is written, if it does not compile in this ledger."""
    from theorem_ledger.checks import Plan

    try:
        ledger = load(path)
    except LedgerError as error:  # It may be new, or lack just this entry.
        ledger = error.readable or Ledger(path, fields=default_fields())
    place = Location(Path("--says"))
    entry = Entry("", says, "conjecture", place, says=read_statement(says, place.file))
    Plan(replace(ledger, entries={"": entry}))


def _test(entry_id: str, path: Path) -> None:
    from theorem_ledger.checks import Options
    from theorem_ledger.commands.closing_lines import verdict_lines
    from theorem_ledger.pipeline import run_pipeline
    from theorem_ledger.progress import terminal_progress

    with terminal_progress() as progress:
        status = run_pipeline(
            path, Options(lean=False), out=None, only=[entry_id], progress=progress
        )
    entry = next(entry for entry in status.entries if entry.id == entry_id)
    typer.echo("\n".join(verdict_lines(entry)))
    raise typer.Exit(1 if entry.problems else 0)


@contextmanager
def _one_writer(path: Path) -> Iterator[None]:
    """Two commands at once would each write the file without the other's entry."""
    from filelock import FileLock

    from theorem_ledger.plumbing import cache_folder

    folder = os.path.realpath(path if path.is_dir() else path.parent)
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    with ExitStack() as stack:
        # A cache folder that cannot be written is no reason to refuse an edit.
        with suppress(OSError):
            stack.enter_context(FileLock(cache_folder() / "locks" / f"ledger-{name}.lock"))
        yield
