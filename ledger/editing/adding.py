"""Adding an entry to a ledger on disk. The file changes only if the result loads."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from theorem_ledger.ledger.editing.layout import entries_node, read_layout
from theorem_ledger.ledger.limits import FORMAT
from theorem_ledger.ledger.model import Entry, LedgerError
from theorem_ledger.ledger.reading.decoding import LINE_BREAK, TextFile, decode, read_bytes
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, refusal, shown
from theorem_ledger.ledger.reading.entry import normal_id
from theorem_ledger.ledger.reading.loading import NO_ENTRIES, SUFFIXES, assemble, find_files
from theorem_ledger.ledger.reading.nodes import List, parse
from theorem_ledger.plumbing import write_atomically

Values = Mapping[str, str | Sequence[str]]

_FIRST_FILE = "theorems.yaml"


class EntryRefused(Exception):
    """The ledger is sound, but this entry cannot go into it."""


@dataclass(frozen=True)
class _Present:
    entries: dict[str, Entry]
    fault: LedgerError | None = None


def add_entry(root: Path, values: Values, file: Path | None = None) -> Entry:
    """`values` maps an entry's keys to text or lists of text. `file` is inside the folder `root`.

    Raises EntryRefused, or LedgerError where the ledger was malformed already.
    """
    values = _tidy(values)
    name = normal_id(str(values["id"]))
    is_new = root.suffix.lower() in SUFFIXES and not os.path.lexists(root)
    files = [] if is_new else find_files(root)
    present = _present(root, files)
    if name in present.entries:
        raise EntryRefused(f"the id {shown(name)} is taken, at {present.entries[name].location}")

    target = _target(root, files, file)
    old = decode(target, read_bytes(target)) if target in files else TextFile(target, "")
    try:
        data = _with_entry(old, values).encode(old.encoding)
    except UnicodeEncodeError as error:
        raise EntryRefused(f"{shown(error.object[error.start])} is not valid text") from None
    try:
        entry = assemble(root, list(dict.fromkeys([*files, target])), {target: data}).entries[name]
    except LedgerError as error:
        # The new entry may be what a malformed ledger lacked, so its faults wait until here.
        causes = "\n".join(problem.message for problem in error.problems)
        raise present.fault or EntryRefused(causes) from None
    except KeyError:
        raise EntryRefused(f"{shown(name)} would not read back as the same id") from None
    if target in files and not os.access(target, os.W_OK):
        raise EntryRefused(f"{target} is read-only")
    write_atomically(target, data)
    return entry


def _with_entry(file: TextFile, values: Values) -> str:
    if (layout := read_layout(file)) is None:
        return _with_entry_in_brackets(file, json.dumps(values, ensure_ascii=False))
    if not layout.top.keys:
        layout.top.set("format", FORMAT)
    entry = layout.append()
    for name, value in values.items():
        is_mapping = name == "says" and value[:1] == "{" and "\n" not in value
        if is_mapping or not value:
            entry.set_lines(name, [f"{name}: {value or repr('')}"])
        else:
            entry.set(name, value)
    return layout.text()


def _with_entry_in_brackets(file: TextFile, entry: str) -> str:
    top = parse(file, Diagnostics())[-1]
    entries = entries_node(top)
    if not isinstance(entries, List) or not entries.flow:
        cause = "to add an entry, `entries` must be a list that is written out, even if only as []"
        raise refusal((entries or top).location, cause)
    at = file.offset(*(entries.items[-1] if entries.items else entries).end) - (not entries.items)
    return file.text[:at] + ", " * bool(entries.items) + entry + file.text[at:]


def _tidy(values: Values) -> Values:
    return {
        key: LINE_BREAK.sub("\n", value).strip() if isinstance(value, str) else value
        for key, value in values.items()
    }


def _present(root: Path, files: list[Path]) -> _Present:
    try:
        return _Present(dict(assemble(root, files).entries))
    except LedgerError as error:
        is_empty = error.problems[0].message.startswith(NO_ENTRIES)
        return _Present({}, None if is_empty else error)


def _target(root: Path, files: list[Path], file: Path | None) -> Path:
    if not root.is_dir():
        if file is not None and root.resolve() not in (
            file.resolve(),
            root.resolve().parent / file,
        ):
            raise EntryRefused(f"the ledger is the single file {root}, so it has no file {file}")
        return root
    if file is None:
        own = [path for path in files if path.parent == root]
        return (own or files or [root / _FIRST_FILE])[-1]
    known = {path.resolve(): path for path in files}
    # The name may be typed from the ledger's folder or, as a shell completes it, from here.
    for candidate in (root / file, file):
        if candidate.resolve() in known:
            return known[candidate.resolve()]
    folder = root.resolve()
    below = not Path.cwd().is_relative_to(folder)
    path = (file if below and file.resolve().is_relative_to(folder) else root / file).resolve()
    if not path.is_relative_to(folder):
        raise EntryRefused(f"{file} is outside the ledger's folder, {root}")
    inside = path.relative_to(folder)
    if inside.suffix.lower() not in SUFFIXES or any(p.startswith(".") for p in inside.parts):
        raise EntryRefused(f"{file} would not be read: use a .yaml or .yml name that is not hidden")
    return root / inside
