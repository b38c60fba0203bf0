"""A Lake project as a ledger, with an entry for each declaration.

What is read here only chooses what the audit is asked to show. It is never evidence.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

from theorem_ledger import ledger
from theorem_ledger.importing.dependencies import cycles
from theorem_ledger.importing.imported import Imported, Values, code_block, filled
from theorem_ledger.lean_bridge import ListedDeclaration, Listing, is_lake_project
from theorem_ledger.ledger import Chapter, Diagnostics, Entry, Ledger, Location, count, refusal

_KEYS = ("id", "statement", "status", "depends_on", "lean", "lean_statement")
_LEDGER_KEY = re.compile(rb"""\bentries["']?\s*:|\A\xff\xfe|\A\xfe\xff""")


def has_no_ledger(path: Path) -> bool:
    """Whether this is a Lake project whose YAML files, if it has any, are for other tools."""
    files = ledger.find_files(path) if is_lake_project(path) else None
    return files is not None and not any(_LEDGER_KEY.search(ledger.read_bytes(f)) for f in files)


def as_ledger(project: Path, listing: Listing, diagnostics: Diagnostics) -> Ledger:
    """Its entries are placed in the Lean files."""
    for file in listing.unimported:
        if theorems := sum(declared.kind != "definition" for declared in file.declared):
            cause = f"no library imports this file: left out, with {count(theorems, 'theorem')}"
            diagnostics.warn(Location(file.path), cause)
    entries = {entry.id: entry for entry in _entries(listing)}
    if not entries:
        cause = f", and it does not build: {listing.obstacle}" * bool(listing.obstacle)
        raise refusal(Location(project), f"this Lake project has no theorem or definition{cause}")
    return Ledger(
        project,
        title=project.resolve().name,
        entries=entries,
        chapters=tuple(Chapter(f.path, f.module, f.docstring) for f in listing.files if f.declared),
        lean_project=project.resolve(),
        field_names=(),
        is_written=False,
    )


def convert(project: Path, listing: Listing, diagnostics: Diagnostics) -> Imported:
    read, imported = as_ledger(project, listing, diagnostics), Imported()
    if guessed := sum(not file.is_compiled for file in listing.files):
        diagnostics.warn(
            Location(project),
            f"{count(guessed, 'file')} had to be read as text, so names, `sorry` and dependencies "
            f"are guesses until you import again with a build. The cause: {listing.obstacle}",
        )
    homes = {chapter.file: list[Values]() for chapter in read.chapters}
    for entry in read.entries.values():
        values = {key: getattr(entry, key) for key in _KEYS}
        lists = {"depends_on": list(entry.depends_on), "lean": list(entry.lean)}
        homes[entry.location.file].append(filled(**values | lists))
    for chapter in read.chapters:
        top = filled(title=chapter.title, description=chapter.description)
        imported.chapters.append((top, homes[chapter.file]))
    return imported


def _entries(listing: Listing) -> Iterator[Entry]:
    files = {declared: file for file in listing.files for declared in file.declared}
    namesakes = Counter(declared.name for declared in files)
    ids = {d: f"{file.module}:" * (namesakes[d.name] > 1) + d.name for d, file in files.items()}
    named = {id: declared for declared, id in ids.items()}
    uses = {id: sorted({ids[other] for other in d.uses} - {id}) for id, d in named.items()}
    for user, used, *_ in cycles(uses):  # Mutual definitions
        uses[user].remove(used)
    unfinished: set[str] = set()
    for id in TopologicalSorter(uses).static_order():
        if named[id].has_sorry or not unfinished.isdisjoint(uses[id]):
            unfinished.add(id)
    for id, declared in named.items():
        status = _status(declared)
        yield Entry(
            id,
            declared.docstring or code_block(declared.text, "lean", shortest=4),
            status,
            Location(files[declared].path, declared.line),
            depends_on=tuple(uses[id]),
            lean=(id,),
            # With this key a `sorry` further down is work in progress, and no fault.
            lean_statement=id if id in unfinished and status != "conjecture" else "",
        )


def _status(declared: ListedDeclaration) -> ledger.Declared:
    if declared.kind == "definition":
        return "definition"
    return "conjecture" if declared.has_sorry or declared.kind == "axiom" else "proven"
