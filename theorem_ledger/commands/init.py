"""`init`: a new project that works as it stands."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

_STARTER = Path(__file__).parents[1] / "starter"
# Kept without their dots in the package, so that git and build tools leave them alone.
_HIDDEN = ("github", "gitignore")
_LEDGER, _WORKFLOW = "ledger/theorems", ".github/workflows/ledger.yml"
_EXAMPLE = ("lean/", "ledger/", "README.md")


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where the project goes.")
    ] = Path(),
) -> None:
    """Start a project: a ledger, a Lake project, a noxfile and a workflow.

    In a Lake project of your own, only the files for CI and for editors are written.
    """
    from theorem_ledger.commands.scaffold import write_new_files
    from theorem_ledger.ledger import json_schema

    source = _installed_from()
    files = {}
    for file in sorted(_STARTER.rglob("*.template")):
        name = file.relative_to(_STARTER).as_posix().removesuffix(".template")
        files["." * name.startswith(_HIDDEN) + name] = file.read_text(encoding="utf-8")
    files["requirements.txt"] += f"{source}\n" * bool(source)
    files["ledger.schema.json"] = json.dumps(json_schema(), indent=1) + "\n"
    for optional in (".gitignore", "README.md"):
        if (folder / optional).exists():
            del files[optional]
    if own := _own_lean_project(folder):
        files = {name: text for name, text in files.items() if not name.startswith(_EXAMPLE)}
        place = json.dumps(Path(os.path.relpath(own.resolve(), folder.resolve())).as_posix())
        files[_WORKFLOW] = files[_WORKFLOW].replace("LEAN_PROJECT: lean", f"LEAN_PROJECT: {place}")
    write_new_files(folder, files)
    print("\n".join(f"Wrote {folder / name}" for name in files))
    if "://" not in source or "file://" in source:
        print("Before CI can run, put a source that it can reach in requirements.txt.")
    if own and not (folder / _LEDGER).is_dir():
        sources = f"{os.path.relpath(own, folder)} --out {_LEDGER}"
        print(f"Start the ledger from Lean with: theorem-ledger import {sources}")
        print(f"Or from a blueprint: theorem-ledger import-blueprint WEB.tex --out {_LEDGER}")
        print(f"Or write one in {_LEDGER}, with `lean_project: ../..` at its top.")
    print(f"Next, in {folder.resolve()}: theorem-ledger install-lean && theorem-ledger check")


def _own_lean_project(folder: Path) -> Path | None:
    """A ledger has one Lean project, so the example would break a folder that brings its own."""
    from theorem_ledger.lean_bridge import is_lake_project
    from theorem_ledger.ledger import LedgerError, load

    if (folder / _LEDGER / "numbers.yaml").exists():
        return None
    with suppress(LedgerError):
        if project := load(folder / _LEDGER).lean_project:
            return project
    return folder if is_lake_project(folder) else None


def _installed_from() -> str:
    """The requirement that installs this copy again. Its name alone would find nothing."""
    from importlib.metadata import distribution

    origin = json.loads(distribution("theorem-ledger").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return ""
    address = urlsplit(origin["url"])
    url = origin["url"].replace(f"{address.username}:{address.password}@", "")
    if checkout := origin.get("vcs_info"):
        url = f"{checkout['vcs']}+{url}@{checkout['commit_id']}"
    return f"theorem-ledger @ {url}"
