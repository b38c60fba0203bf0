"""What a run has found, before anything is made of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from theorem_ledger.ledger.judging.examination import Examination
from theorem_ledger.ledger.judging.findings import Finding, Part
from theorem_ledger.ledger.judging.status import (
    CheckStatus,
    DeclarationStatus,
    Drift,
    EntryStatus,
    LeanRun,
    Result,
    SaysText,
)
from theorem_ledger.ledger.model import Check


@dataclass(frozen=True)
class FormalEvidence:
    """An entry's audited declarations. `pinned` lists what the lock holds for it, if anything."""

    declarations: tuple[DeclarationStatus, ...] = ()
    pinned: str | None = None
    drift: tuple[Drift, ...] = ()
    examination: Examination | None = None


@dataclass(frozen=True, kw_only=True)
class Asserted:
    """The bounds that a proven entry, at one binding, puts on a measure of one thing."""

    subject: str
    entry: str
    lower: int | None
    upper: int | None
    binding: dict[str, Any]

    def __str__(self) -> str:
        if self.lower == self.upper:
            return str(self.lower)
        ends = {"at least": self.lower, "at most": self.upper}
        return " and ".join(f"{words} {end}" for words, end in ends.items() if end is not None)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """`checks` and `formal` are keyed by id. What they lack was not run.

    Paths under one of `roots` are shown relative to it, because a report is meant to be published.
    """

    checks: Mapping[str, Sequence[CheckStatus]] = field(default_factory=dict)
    formal: Mapping[str, FormalEvidence] = field(default_factory=dict)
    lean: LeanRun | None = None
    asserted: tuple[Asserted, ...] = ()
    rule_descriptions: Mapping[str, str] = field(default_factory=dict)
    # For entries that are left out: the parts that failed when they last ran.
    failed_earlier: Mapping[str, Collection[Part]] = field(default_factory=dict)
    # And those of their findings that no evidence gives, but only a baseline.
    regressed_earlier: Mapping[str, Sequence[Finding]] = field(default_factory=dict)
    only: tuple[str, ...] | None = None
    strict: bool = False
    seed: int = 0
    effort: float = 1
    command: str = "theorem-ledger check"
    roots: tuple[Path, ...] = ()

    @cached_property
    def contradictions(self) -> list[tuple[Asserted, Asserted]]:
        """Pairs in which the first puts a measure above what the second allows."""
        by_subject = defaultdict(list)
        for row in self.asserted:
            by_subject[row.subject].append(row)
        return [
            (low, high)
            for rows in by_subject.values()
            for low, high in product(rows, rows)
            if low.lower is not None and high.upper is not None and low.lower > high.upper
        ]

    def portable(self, file: str | Path) -> str:
        path = Path(file)
        root = next((root for root in self.roots if path.is_relative_to(root)), None)
        return (path.relative_to(root) if root else path).as_posix()


def says_text(part: Check) -> SaysText:
    shown = check_status(part)
    return SaysText(shown.claim, shown.variables, shown.where)


def check_status(check: Check, result: Result | None = None) -> CheckStatus:
    return CheckStatus(
        kind=check.kind,
        line=check.location.line,
        variables={variable.name.text: variable.text for variable in check.variables},
        where=check.where.text if check.where else None,
        claim=check.text,
        note=check.note,
        generated=check.generated or None,
        part=check.part,
        **vars(result or Result("unchecked", seconds=0.0)),
    )


def recorded_evidence(rows: Collection[EntryStatus]) -> Evidence:
    """The evidence behind the entries of an earlier status, to be judged again."""
    return Evidence(
        checks={row.id: row.checks for row in rows},
        formal={
            row.id: FormalEvidence(row.lean, "" if row.locked else None, row.drift, row.examination)
            for row in rows
            if row.formal != "not-run"
        },
    )
