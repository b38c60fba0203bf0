"""`ledger.lock`: the prose and the Lean text that an author has signed off as the same claim."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from theorem_ledger.lean_bridge.errors import LeanError
from theorem_ledger.lean_bridge.questions import Says
from theorem_ledger.lean_bridge.results import Audit, Declaration, Definition
from theorem_ledger.ledger import Drift, Entry

FORMAT = 1


@dataclass(frozen=True)
class PinnedDeclaration:
    name: str
    instance: bool
    statement: str
    hash: str
    definitions: tuple[Definition, ...]


def pinned_definitions(entry: Entry, declaration: Declaration) -> tuple[Definition, ...]:
    """The axioms that a proof assumes are signed off too: a changed one is another theorem."""
    is_proof = declaration.name in (*entry.lean, *entry.lean_instances)
    assumed = (
        definition
        for axiom, definition in declaration.assumptions
        if is_proof and axiom in entry.lean_axioms
    )
    return tuple(dict.fromkeys((*declaration.definitions, *assumed)))


@dataclass(frozen=True)
class Pin:
    """`words` holds the Lean definitions that give `says` its meaning.

    `refutes` is None in a released lock, which does not say.
    """

    statement: str
    lean_range: str
    lean: tuple[PinnedDeclaration, ...]
    says: str = ""
    words: tuple[Definition, ...] = ()
    refutes: bool | None = None

    @classmethod
    def of(cls, entry: Entry, audit: Audit) -> Pin:
        found = [audit.declarations[name] for name in sorted(entry.lean_names)]
        lean = (
            PinnedDeclaration(
                d.name, entry.is_instance(d.name), d.statement, d.hash, pinned_definitions(entry, d)
            )
            for d in found
        )
        says = audit.answers.questions.says.get(entry.id, Says(text=""))
        words = _word_definitions(says, audit)
        refutes = entry.status == "refuted" and bool(entry.lean)
        return cls(entry.statement, entry.lean_range, tuple(lean), says.text, words, refutes)

    def covers(self, current: Pin) -> bool:
        """False if the entry has gained a `says` or a word's Lean name, which is not signed yet."""
        names, now = ({definition.name for definition in pin.words} for pin in (self, current))
        if _lacks_bodies(names, now):
            now = {name for name in now if name.startswith("`")}  # the words themselves
        return bool(self.says) >= bool(current.says) and now <= names

    def listing(self) -> str:
        return ", ".join(sorted(d.name + " (instance)" * d.instance for d in self.lean))


def _word_definitions(says: Says, audit: Audit) -> tuple[Definition, ...]:
    found: list[Definition] = []
    for word, name in sorted(says.words.items()):
        if (lean := audit.declarations[name]).kind:
            # The toolchain's own definitions may change with it, as they may under a theorem.
            text, hash = (lean.statement, lean.hash) if lean.file else (name, name)
            found += [Definition(f"`{word}`", text, hash), *lean.definitions]
    return tuple(dict.fromkeys(found))


@dataclass(frozen=True)
class Lock:
    entries: Mapping[str, Pin] = field(default_factory=dict)

    def to_text(self) -> str:
        entries = {name: asdict(self.entries[name]) for name in sorted(self.entries)}
        for pin in entries.values():
            if not pin["says"]:
                del pin["says"], pin["words"]
            if pin["refutes"] is None:
                del pin["refutes"]
        text = json.dumps({"format": FORMAT, "entries": entries}, indent=2, ensure_ascii=False)
        return text + "\n"


def read_lock(path: Path) -> Lock:
    """An absent file is an empty lock. A damaged one is an error, since it may hide drift."""
    advice = "Restore it from version control, or delete it and run `theorem-ledger lock`."
    try:
        data = json.loads(path.read_bytes())
        version = _typed(data, "format", int)
        if version > FORMAT:
            raise LeanError(
                f"{path}:1: the lock has format {version}, and this version reads format "
                f"{FORMAT}. Upgrade theorem-ledger."
            )
        if version < FORMAT:
            raise ValueError(f"there is no format {version}")
        return Lock({name: _pin(pin) for name, pin in _typed(data, "entries", dict).items()})
    except FileNotFoundError:
        return Lock()
    except json.JSONDecodeError as error:
        cause = "it holds a merge conflict" if "\n=======" in error.doc else error.msg
        place = f"{path}:{error.lineno}:{error.colno}"
        raise LeanError(f"{place}: the lock is damaged: {cause}. {advice}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise LeanError(f"{path}:1: the lock is damaged: {error}. {advice}") from None


def _typed(record: object, key: str, kind: type) -> Any:
    if not isinstance(record, dict) or type(record.get(key)) is not kind:
        raise ValueError(f'"{key}" is absent or has the wrong type')
    return record[key]


def _pin(record: object) -> Pin:
    lean = (
        PinnedDeclaration(
            _typed(row, "name", str),
            _typed(row, "instance", bool),
            _typed(row, "statement", str),
            _typed(row, "hash", str),
            _definitions(row, "definitions"),
        )
        for row in _typed(record, "lean", list)
    )
    pin = Pin(_typed(record, "statement", str), _typed(record, "lean_range", str), tuple(lean))
    if isinstance(record, dict) and "refutes" in record:
        pin = replace(pin, refutes=_typed(record, "refutes", bool))
    if isinstance(record, dict) and "says" in record:
        return replace(pin, says=_typed(record, "says", str), words=_definitions(record, "words"))
    return pin


def _definitions(record: object, key: str) -> tuple[Definition, ...]:
    return tuple(
        Definition(*(_typed(definition, part, str) for part in ("name", "text", "hash")))
        for definition in _typed(record, key, list)
    )


def shown_name(name: str) -> str:
    return re.sub(r"^_private\..*?\.0\.", "", name)


def drift(old: Pin, new: Pin) -> tuple[Drift, ...]:
    return tuple(Drift(*change) for change in dict.fromkeys(_changes(old, new)))


def _changes(old: Pin, new: Pin) -> Iterator[tuple[str, str, str]]:
    if old.statement.split() != new.statement.split():
        yield "prose statement", old.statement, new.statement
    if {old.refutes, new.refutes} == {True, False}:
        roles = ("Lean has the statement", "Lean refutes the statement")
        yield "role of the Lean proof", roles[bool(old.refutes)], roles[bool(new.refutes)]
    if old.says and old.says != new.says:
        yield "`says`", old.says, new.says
    meant = {definition.name: definition for definition in new.words}
    for word in old.words:
        if word.name in meant and word.hash != meant[word.name].hash:
            what = f"Lean definition of {shown_name(word.name)}"
            yield _change(what, word.text, meant[word.name].text)
    if old.lean_range.split() != new.lean_range.split():
        yield "range of the Lean instances", old.lean_range, new.lean_range
    if old.listing() != new.listing():
        yield "list of Lean declarations", old.listing(), new.listing()
    before, after = ({d.name: d for d in pin.lean} for pin in (old, new))
    for name in sorted(before.keys() | after.keys()):
        was, now = before.get(name), after.get(name)
        what = f"Lean statement of {name}"
        if was is None or now is None:
            yield what, was.statement if was else "", now.statement if now else ""
            continue
        if was.hash != now.hash:
            yield _change(what, was.statement, now.statement)
        yield from _changed_definitions(was, now)


def _lacks_bodies(pinned: Collection[str], current: Collection[str]) -> bool:
    """A released lock has not the body of a `partial def`, nor what only that reaches."""
    return any(n not in pinned and n.removesuffix("._unsafe_rec") in pinned for n in current)


def _changed_definitions(
    was: PinnedDeclaration, now: PinnedDeclaration
) -> Iterator[tuple[str, str, str]]:
    before, after = ({d.name: d for d in pinned.definitions} for pinned in (was, now))
    for name in sorted(before if _lacks_bodies(before, after) else before.keys() | after.keys()):
        old, new = (side.get(name, Definition(name, "", "")) for side in (before, after))
        if old.hash != new.hash:
            yield _change(f"Lean definition of {shown_name(name)}", old.text, new.text)


def _change(what: str, old: str, new: str) -> tuple[str, str, str]:
    hidden = " (in a part that Lean does not print, such as an instance or an implicit argument)"
    return what + hidden * (old == new), old, new
