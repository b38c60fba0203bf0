"""A loaded ledger, as plain immutable values that remember where they were typed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from theorem_ledger.ledger.fields import Field
from theorem_ledger.plumbing import reachable

SORRY = "sorryAx"

Declared = Literal["conjecture", "proven", "refuted", "definition"]


@dataclass(frozen=True, order=True)
class Location:
    """A place in a file, with the path as the user gave it. Lines and columns count from 1."""

    file: Path
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, order=True)
class Problem:
    """Something wrong with a ledger, and where."""

    location: Location
    message: str

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


class LedgerError(Exception):
    """The ledger is malformed. `problems` holds every fault that was found."""

    def __init__(self, problems: Iterable[Problem], readable: Ledger | None = None) -> None:
        self.readable = readable  # the sound parts, in which to look for further faults
        self.problems = tuple(sorted(set(problems)))
        super().__init__("\n".join(map(str, self.problems)))


@dataclass(frozen=True)
class Source:
    """Text as it was typed: an expression, a module or a name."""

    text: str
    location: Location
    quoted: bool = False


@dataclass(frozen=True)
class Tree(Source):
    """A YAML list or mapping that a field reads itself. Its text is the whole, in flow style."""

    items: tuple[Source, ...] | None = None
    pairs: tuple[tuple[Source, Source], ...] | None = None


@dataclass(frozen=True)
class Variable:
    """A variable of `for` or `exists`. A YAML list of values is a tuple."""

    name: Source
    domain: Source | tuple[Source, ...]

    @property
    def text(self) -> str:
        if isinstance(self.domain, Source):
            return " ".join(self.domain.text.split())
        return "[" + ", ".join(" ".join(item.text.split()) for item in self.domain) + "]"


@dataclass(frozen=True)
class Check:
    """`kind` is for, exists, python, or a kind that a field gives, which has `arguments`."""

    kind: str
    location: Location
    variables: tuple[Variable, ...] = ()
    where: Source | None = None
    claim: Source | None = None
    arguments: tuple[tuple[str, Source], ...] = ()
    python: Source | None = None
    note: str = ""
    seconds: int | float | None = None
    examples: int | None = None
    generated: str = ""  # the search that makes it from `says`
    part: int = 0  # of `says`, counted from 1

    @property
    def text(self) -> str:
        """What it tests, as typed."""
        if source := self.claim or self.python:
            return source.text
        return ", ".join(f"{name}: {source.text}" for name, source in self.arguments)


@dataclass(frozen=True)
class Abbreviation:
    """`head` is `name` or `name(a, b)`, and `body` is the expression that it stands for.

    Under a field's own key the body is a `Tree`, and `read` names the function that reads it.
    """

    head: Source
    body: Source
    read: str = ""


@dataclass(frozen=True)
class Entry:
    id: str
    statement: str
    status: Declared
    location: Location
    title: str = ""
    proof: str = ""
    source: str = ""
    note: str = ""
    depends_on: tuple[str, ...] = ()
    justifies: Source | None = None
    lean: tuple[str, ...] = ()
    lean_instances: tuple[str, ...] = ()
    lean_range: str = ""
    lean_statement: str = ""
    lean_axioms: tuple[str, ...] = ()
    checks: tuple[Check, ...] = ()
    says: tuple[Check, ...] = ()  # its parts, which must all hold
    counterexample: tuple[tuple[Source, Source], ...] = ()  # names and values
    unchecked: str = ""
    context: str = ""

    @property
    def lean_names(self) -> tuple[str, ...]:
        names = (*self.lean, self.lean_statement, *self.lean_instances)
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def counterexample_texts(self) -> dict[str, str]:
        return {name.text: value.text for name, value in self.counterexample}

    def is_instance(self, name: str) -> bool:
        return name not in (*self.lean, self.lean_statement)


@dataclass(frozen=True)
class Chapter:
    """One file of the ledger."""

    file: Path
    title: str = ""
    description: str = ""


@dataclass(frozen=True)
class Ledger:
    """`entries` is keyed by id, in reading order, and its dependencies have no cycle.

    `field_names` is None if no file chooses, and `fields` then holds the bundled ones.
    """

    path: Path
    title: str = ""
    proofs_by: str = ""
    entries: Mapping[str, Entry] = field(default_factory=dict)
    chapters: tuple[Chapter, ...] = ()
    lean_project: Path | None = None
    field_names: tuple[str, ...] | None = None
    fields: Mapping[str, Field] = field(default_factory=dict)
    vocabulary: tuple[Source, ...] = ()
    abbreviations: tuple[Abbreviation, ...] = ()
    lean_words: tuple[tuple[Source, Source], ...] = ()  # words and their Lean names
    lean_words_read: tuple[Source, ...] = ()
    warnings: tuple[Problem, ...] = ()
    is_written: bool = True  # or else it was read from a Lake project, and has no file or lock

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def lock_path(self) -> Path:
        return self.folder / "ledger.lock"

    @property
    def justified_by(self) -> dict[str, str]:
        """For each bound rule that an entry proves, the entry's id."""
        return {e.justifies.text: e.id for e in self.entries.values() if e.justifies}

    def needing_lean(self, entries: Iterable[Entry]) -> list[Entry]:
        """The entries whose audit bears on these: Lean may have proved a conjecture below them."""
        ids = {entry.id for entry in entries}
        conjectures = {e.id for e in self.entries.values() if e.lean and e.status == "conjecture"}
        if conjectures - ids:
            ids |= conjectures.intersection(self._below(ids))
        return [entry for entry in self.entries.values() if entry.id in ids and entry.lean_names]

    def ancestors(self, entry_id: str) -> frozenset[str]:
        """Every entry that this one depends on, directly or not."""
        return frozenset(self._below([entry_id]))

    def _below(self, ids: Iterable[str]) -> Iterable[str]:
        return reachable(ids, lambda id: self.entries[id].depends_on)
