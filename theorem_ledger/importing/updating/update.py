"""Bringing a ledger folder up to date with its source, in memory."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from theorem_ledger.importing.imported import Imported, Values
from theorem_ledger.importing.updating.identities import match
from theorem_ledger.importing.updating.last_import import LastImport
from theorem_ledger.importing.updating.merging import (
    KEYS,
    TOP_KEYS,
    is_same_text,
    marks,
    merge,
    presumed_marks,
)
from theorem_ledger.ledger import (
    FORMAT,
    Diagnostics,
    Entry,
    Layout,
    Ledger,
    Location,
    TextFile,
    TypedMapping,
    decode,
    read_bytes,
    read_layout,
    refusal,
)

_CHAPTER_FILE = re.compile(r"\d{2,}-[a-z0-9-]+\.yaml")
_EVIDENCE = ("status", "proof", "source", "lean")
_TOP_ORDER = ("format", "title", "description", "lean_project", "entries")


@dataclass(eq=False)
class File:
    """`original` is None for a new file, and `path` for one that goes."""

    path: Path | None
    layout: Layout
    original: TextFile | None = None
    unchanged: str = ""  # the layout's text when it was read
    values: Values = field(default_factory=lambda: dict.fromkeys(TOP_KEYS, ""))
    needs_copy: bool = False


def _values(entry: Entry) -> Values:
    values = {key: getattr(entry, key) for key in KEYS}
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in values.items()
    }


def _assign(block: TypedMapping, old: Values, new: Values, order: tuple[str, ...]) -> list[str]:
    changed = [key for key, value in new.items() if (value or None) != (old.get(key) or None)]
    for key in changed:
        block.set(key, new[key], before=order[order.index(key) + 1 :])
    return changed


class Update:
    """`changes` lists the ids that are new, changed, renamed or removed."""

    def __init__(
        self, folder: Path, present: Ledger, record: LastImport | None, diagnostics: Diagnostics
    ) -> None:
        self.folder, self.present, self.diagnostics = folder, present, diagnostics
        self.last = record or LastImport(files={}, entries={}, unlabelled=[])
        self.record = LastImport(files={}, entries={}, unlabelled=[])
        self.changes: dict[str, list[str]] = {}
        self.files: list[File] = []
        self._blocks: dict[str, tuple[File, TypedMapping]] = {}
        self._read_files()
        # The first release kept no record. Its files are known by their names.
        self._earlier = set(self.last.entries) & set(present.entries)
        self._made_up = set(self.last.unlabelled)
        if record is None:
            entries = present.entries.values()
            self._earlier = {e.id for e in entries if self._is_chapter(e.location.file)}
            self._made_up = {id for id in self._earlier if re.fullmatch(r".+-\d+", id)}

    def _is_chapter(self, path: Path) -> bool:
        return path.parent == self.folder and bool(_CHAPTER_FILE.fullmatch(path.name))

    def _read_files(self) -> None:
        for chapter in self.present.chapters:
            text = decode(chapter.file, read_bytes(chapter.file))
            if (layout := read_layout(text)) is None or not layout.is_whole:
                continue
            values = {key: getattr(chapter, key) for key in TOP_KEYS}
            self.files.append(file := File(chapter.file, layout, text, layout.text(), values))
            ids = [e.id for e in self.present.entries.values() if e.location.file == chapter.file]
            self._blocks |= {id: (file, b) for id, b in zip(ids, layout.entries, strict=True)}

    def apply(self, imported: Imported, lean_project: str | None) -> None:
        self._noun = imported.noun
        statements = {
            id: e.statement for id, e in self.present.entries.items() if id in self._earlier
        }
        self._was = match(imported, statements, self._made_up, set(self.present.entries))
        self._renamed = {old: new for new, old in self._was.items() if new != old}
        self.record.unlabelled = sorted(imported.unlabelled)
        homes = self._homes(imported)
        self._uses: set[str] = set()
        wanted = [[self._entry(values) for values in entries] for _, entries in imported.chapters]
        self._others()
        self._arrange(homes, wanted)
        width = max(2, len(str(len(homes))))
        for number, (file, (top, _)) in enumerate(zip(homes, imported.chapters, strict=True), 1):
            slug = "-".join(re.findall(r"[a-z0-9]+", top.get("title", "").lower()))[:40]
            self._chapter(file, top, f"{number:0{width}}-{slug or self._noun}")
        if lean_project and not self.present.lean_project:
            homes[0].layout.top.set("lean_project", lean_project, before=("entries",))
        for file in self.files:
            if file not in homes:
                self._retire(file)

    def _homes(self, imported: Imported) -> list[File]:
        """For each chapter, the file with its title, or else the one that holds most of it."""
        free = [file for file in self.files if file.path and self._is_chapter(file.path)]
        found: dict[int, File] = {}
        for by_title in (True, False):
            for number, (top, entries) in enumerate(imported.chapters):
                old = (self._was.get(values["id"], "") for values in entries)
                votes = Counter(self._blocks[id][0] for id in old if id in self._blocks)
                fitting = [f for f in free if (self._is_titled(f, top) if by_title else votes[f])]
                if fitting and number not in found:
                    found[number] = max(fitting, key=votes.__getitem__)
                    free.remove(found[number])
        homes = [found.get(n) or File(None, Layout()) for n in range(len(imported.chapters))]
        self.files += [file for file in homes if file.original is None]
        return homes

    def _is_titled(self, file: File, top: Values) -> bool:
        if file.path and file.path.name in self.last.files:
            return self._last_marks(file).get("title") == marks(top).get("title")
        return bool(file.values["title"] == top.get("title"))

    def _last_marks(self, file: File) -> dict[str, list[str]]:
        return self.last.files.get(file.original.path.name, {}) if file.original else {}

    def _note(self, change: str, id: str) -> None:
        self.changes.setdefault(change, []).append(id)

    def _entry(self, theirs: Values) -> TypedMapping:
        id = theirs["id"]
        self.record.entries[id] = marks(theirs)
        if id not in self._was:
            self._note("new", id)
            self._uses.update(theirs.get("depends_on", ()))
            _assign(block := TypedMapping(), {}, theirs, ("id", *KEYS))
            return block
        entry = self.present.entries[self._was[id]]
        ours = _values(entry)
        base = self.last.entries.get(entry.id) or presumed_marks(ours, theirs)
        values, replaced = merge(ours, theirs, base)
        # An author's `proven` was about the proof that stood there.
        is_vouched = "proof" not in replaced or theirs["status"] == "proven"
        grounds = (values["proof"] and is_vouched) or values["source"] or values["lean"]
        if values["status"] == "proven" and not grounds:
            values["status"], replaced = "conjecture", [*replaced, "status"]
        if self._change(entry, {"id": id, **values}):
            self._note("changed", id)
        if replaced:
            self._replaced(self._blocks[entry.id][0], entry.location, id, replaced)
        if id != entry.id:
            self.diagnostics.warn(
                entry.location, f"{entry.id} is now labelled {id}, and is renamed"
            )
        own = [key for key in ("says", "checks", "counterexample") if getattr(entry, key)]
        own += [key for key in _EVIDENCE if values[key] and values[key] != theirs.get(key)]
        if own and not is_same_text(entry.statement, values["statement"]):
            self.diagnostics.warn(
                entry.location,
                f"the statement of {id} has changed: see that it still fits your {_listed(own)}",
            )
        if marks(values).get("statement") != marks(theirs)["statement"]:
            self.diagnostics.warn(
                entry.location, f"{id} keeps your statement, not the {self._noun}'s"
            )
        return self._blocks[entry.id][1] if entry.id in self._blocks else TypedMapping()

    def _change(self, entry: Entry, values: Values) -> bool:
        uses = (self._renamed.get(other, other) for other in values["depends_on"])
        values["depends_on"] = list(dict.fromkeys(uses))
        self._uses.update(values["depends_on"])
        block = self._blocks[entry.id][1] if entry.id in self._blocks else TypedMapping()
        changed = _assign(block, {"id": entry.id, **_values(entry)}, values, ("id", *KEYS))
        if changed and entry.id not in self._blocks:
            raise refusal(
                entry.location,
                f"`{changed[0]}` must change: make this file one document, with a key on each line",
            )
        return bool(changed)

    def _replaced(self, file: File, place: Location, what: str, keys: list[str]) -> None:
        file.needs_copy = True
        self.diagnostics.warn(
            place, f"{what} differs from the {self._noun} in {_listed(keys)}, which is replaced"
        )

    def _others(self) -> None:
        """Entries that the source does not have. One goes only if it is all the import's."""
        others = [e for id, e in self.present.entries.items() if id not in self._was.values()]
        spare = {entry.id: entry for entry in others if self._is_untouched(entry)}
        pending = [entry for entry in others if entry.id not in spare]
        while pending := pending or [spare.pop(id) for id in list(spare) if id in self._uses]:
            entry = pending.pop()
            self._change(entry, {"depends_on": entry.depends_on})
            if entry.id in self._earlier:
                self.diagnostics.warn(
                    entry.location, f"{entry.id} is not in the {self._noun}, and is kept"
                )
            if entry.id in self.last.entries:
                self.record.entries[entry.id] = self.last.entries[entry.id]
                self.record.unlabelled += [entry.id] * (entry.id in self._made_up)
        for id in spare:
            file, block = self._blocks[id]
            file.layout.entries = [other for other in file.layout.entries if other is not block]
            self._note("removed", id)

    def _is_untouched(self, entry: Entry) -> bool:
        if entry.id not in self._blocks or (block := self._blocks[entry.id][1]).has_comments:
            return False
        return set(block.keys) <= {"id", *KEYS} and marks(_values(entry)) == self.last.entries.get(
            entry.id
        )

    def _arrange(self, homes: list[File], wanted: list[list[TypedMapping]]) -> None:
        """In the source's order. The author's own entries stay behind the ones they followed."""
        placed = {id(block) for blocks in wanted for block in blocks}
        followers: dict[int, list[TypedMapping]] = {}
        elsewhere: set[int] = set()
        for file in self.files:
            if file not in homes and not (file.path and file.path.name in self.last.files):
                elsewhere |= set(map(id, file.layout.entries))
                continue
            blocks, file.layout.entries = file.layout.entries, []
            behind = file.layout.entries
            for block in blocks:
                if id(block) in placed:
                    behind = followers[id(block)] = []
                else:
                    behind.append(block)
        for file, blocks in zip(homes, wanted, strict=True):
            for block in blocks:
                if block.keys and id(block) not in elsewhere:
                    file.layout.entries += [block, *followers.get(id(block), [])]

    def _chapter(self, file: File, top: Values, stem: str) -> None:
        values, replaced = merge(file.values, top, self._last_marks(file))
        values = values if file.original else {"format": FORMAT, **values}
        _assign(file.layout.top, file.values, values, _TOP_ORDER)
        if replaced and file.path:
            self._replaced(file, Location(file.path), "this chapter", replaced)
        path = self.folder / f"{stem}.yaml"
        while file.path is None and path.exists():
            path = path.with_stem(path.stem + "-2")
        file.path = file.path if file.path and path.exists() else path
        self.record.files[file.path.name] = marks(top)

    def _retire(self, file: File) -> None:
        if (
            not file.path
            or not self._is_chapter(file.path)
            or file.path.name not in self.last.files
        ):
            return
        top = file.layout.top
        is_untouched = set(top.keys) <= {*_TOP_ORDER} - {"lean_project"} and not top.has_comments
        if (
            is_untouched
            and not file.layout.entries
            and marks(file.values) == self._last_marks(file)
        ):
            self._note("removed", file.path.name)
            file.path = None
        else:
            self.record.files[file.path.name] = self._last_marks(file)
            self.diagnostics.warn(
                Location(file.path), f"this chapter is not in the {self._noun}, and is kept"
            )


def _listed(keys: list[str]) -> str:
    return " and ".join(f"`{key}`" for key in keys)
