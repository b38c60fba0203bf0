"""Finding a ledger's files and joining them into one validated ledger."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from theorem_ledger.ledger.fields import (
    Field,
    check_kinds,
    default_fields,
    definition_kinds,
    installed_fields,
    load_field,
)
from theorem_ledger.ledger.limits import MAX_FILES
from theorem_ledger.ledger.model import SORRY, Chapter, Entry, Ledger, LedgerError, Location
from theorem_ledger.ledger.reading.decoding import decode, read_bytes
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, refusal, shown
from theorem_ledger.ledger.reading.entry import read_entry
from theorem_ledger.ledger.reading.file import Contents, read_definitions, read_file
from theorem_ledger.ledger.reading.resolving import link

BUNDLED_LEDGER = Path(__file__).resolve().parents[1] / "theorems"
SUFFIXES = (".yaml", ".yml")
NO_ENTRIES = "the ledger has no entries"


def load(path: str | os.PathLike[str]) -> Ledger:
    """Read one YAML file, or every YAML file under a folder. No code of the author's runs.

    Raises LedgerError with every problem found.
    """
    root = Path(path)
    return assemble(root, find_files(root))


def find_files(root: Path) -> list[Path]:
    """A folder's own files by name, then its subfolders. Hidden names are passed over."""
    if not os.path.exists(root):
        raise refusal(Location(root), "no such file or folder")
    if not root.is_dir():
        return [root]
    # Keyed by real path: through links, one file or folder can be reached twice.
    files: dict[str, Path] = {}
    visited: set[str] = set()
    pending = [root]
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)
        try:
            names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        except OSError as error:
            raise refusal(Location(folder), f"cannot read the folder: {error.strerror}") from None
        subfolders = []
        for child in (folder / name for name in names):
            if os.path.isdir(child):
                subfolders.append(child)
            elif child.suffix.lower() in SUFFIXES:
                files.setdefault(os.path.realpath(child), child)
        if len(files) > MAX_FILES:
            raise refusal(Location(root), f"the folder is over the limit of {MAX_FILES:,} files")
        pending += reversed(subfolders)
    return list(files.values())


def assemble(root: Path, files: list[Path], unsaved: Mapping[Path, bytes] | None = None) -> Ledger:
    """The ledger that `files` make, with `unsaved` read in place of what is on disk."""
    diagnostics = Diagnostics()
    parts: list[Contents] = []
    complete = True
    for path in files:
        try:
            data = unsaved[path] if unsaved and path in unsaved else read_bytes(path)
            if contents := read_file(decode(path, data), diagnostics):
                parts.append(contents)
        except LedgerError as error:
            diagnostics.problems += error.problems
            complete = False

    fields = _fields(parts, diagnostics)
    kinds = check_kinds(fields.values())
    for part in parts:
        part.abbreviations += read_definitions(part, definition_kinds(fields.values()), diagnostics)
    nodes = [node for part in parts for node in part.entries]
    drafts = [draft for node in nodes if (draft := read_entry(node, kinds, diagnostics))]
    entries = link(drafts, diagnostics, complete=complete)
    _check_rules(entries.values(), diagnostics)
    if axioms := _lean_axioms(parts, diagnostics):
        entries = {id: replace(entry, lean_axioms=axioms) for id, entry in entries.items()}
    lean_project = _lean_project(parts, diagnostics)
    first_lean = next((draft.lean_location for draft in drafts if draft.lean_location), None)
    if first_lean and complete and not any(part.lean_projects for part in parts):
        diagnostics.warn(
            first_lean,
            "Lean declarations are named, but no file says where they are; "
            "add `lean_project: FOLDER` at the top of one",
        )
    if not entries and not diagnostics.problems:
        cause = NO_ENTRIES if files else f"{NO_ENTRIES}: the folder has no .yaml or .yml file"
        diagnostics.error(Location(root), cause)
    ledger = Ledger(
        path=root,
        title=next((part.ledger_title for part in parts if part.ledger_title), ""),
        proofs_by=next((part.proofs_by for part in parts if part.proofs_by), ""),
        entries=entries,
        chapters=tuple(Chapter(part.file, part.title, part.description) for part in parts),
        lean_project=lean_project,
        field_names=None if all(part.fields is None for part in parts) else tuple(fields),
        fields=fields,
        vocabulary=tuple(module for part in parts for module in part.vocabulary),
        abbreviations=tuple(item for part in parts for item in part.abbreviations),
        lean_words=tuple(pair for part in parts for pair in part.lean_words),
        lean_words_read=tuple(word for part in parts for word in part.lean_words_read),
        warnings=tuple(sorted(set(diagnostics.warnings))),
    )
    if diagnostics.problems:
        raise LedgerError(diagnostics.problems, ledger if complete else None)
    return ledger


def _fields(parts: list[Contents], diagnostics: Diagnostics) -> dict[str, Field]:
    if all(part.fields is None for part in parts):
        return default_fields()
    fields = {}
    for typed in (typed for part in parts for typed in part.fields or ()):
        if typed.text not in installed_fields():
            meant = diagnostics.closest(typed.text, installed_fields())
            hint = (
                f"did you mean `{meant}`?"
                if meant
                else f"there are {', '.join(installed_fields())}"
            )
            raise refusal(typed.location, f"no field {shown(typed.text)} is installed; {hint}")
        try:
            fields[typed.text] = load_field(typed.text)
        except Exception as error:
            raise refusal(typed.location, f"cannot load the field {typed.text}: {error}") from None
    return fields


def _check_rules(entries: Iterable[Entry], diagnostics: Diagnostics) -> None:
    justified: dict[str, Entry] = {}
    for entry in entries:
        if rule := entry.justifies:
            first = justified.setdefault(rule.text, entry)
            if first is not entry:
                diagnostics.error(
                    rule.location,
                    f"the rule {shown(rule.text)} is already justified by {shown(first.id)} "
                    f"at {first.location}",
                )


def _lean_axioms(parts: Iterable[Contents], diagnostics: Diagnostics) -> tuple[str, ...]:
    listed = {a.text.removeprefix("_root_."): a for part in parts for a in part.lean_axioms}
    for name in listed.keys() & {SORRY, "sorry"}:
        diagnostics.error(
            listed[name].location,
            "`sorry` proves anything, so it cannot be assumed; name an unfinished theorem under "
            "`lean_statement`",
        )
    return tuple(listed)


def _lean_project(parts: Iterable[Contents], diagnostics: Diagnostics) -> Path | None:
    projects: dict[str, Location] = {}
    for part in parts:
        for typed in part.lean_projects:
            if not typed.text.isprintable():
                diagnostics.error(typed.location, f"{shown(typed.text)} is not a folder's name")
                continue
            folder = os.path.realpath(part.file.parent / typed.text.replace("\\", "/"))
            projects.setdefault(folder, typed.location)
            first, place = next(iter(projects.items()))
            if folder != first:
                diagnostics.error(
                    typed.location,
                    f"a ledger has at most one `lean_project`, and {place} names another",
                )
    return next(map(Path, projects), None)
