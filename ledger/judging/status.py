"""The one model of a status. Its fields are those of status.json."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from theorem_ledger.ledger.judging.examination import DefinitionText, Examination, Match
from theorem_ledger.ledger.judging.findings import Finding, Part, Severity
from theorem_ledger.ledger.judging.stored import Record
from theorem_ledger.ledger.model import Declared
from theorem_ledger.ledger.text import place_text

STATUS_FORMAT = 1

Proof = Literal["proven", "conditional", "conjecture", "refuted", "definition"]
Formal = Literal[
    "formalized",
    "unmatched",
    "conditional",
    "instances",
    "stated",
    "unreplayed",
    "incomplete",
    "missing",
    "drifted",
    "not-run",
    "none",
]
# The states in which the audit found no fault, so that the entry can be locked.
LOCKABLE: tuple[Formal, ...] = (
    "formalized",
    "unmatched",
    "conditional",
    "instances",
    "stated",
    "unreplayed",
)
# A `construction` is an object whose type carries proofs. A `proposition` is a `def … : Prop`.
Role = Literal["proof", "construction", "proposition", "data"]
# Worst first. Only a check is `observed`, and that counts for nothing in the entry's outcome.
Outcome = Literal["refuted", "error", "vacuous", "undecided", "confirmed", "unchecked", "observed"]
# Worst first.
Experimental = Literal["contradicted", "inconclusive", "supported", "none"]
Basis = Literal["lean", "computation", "written", "cited"]
Verdict = Literal["failed", "skipped", "passed"]

# The lists of sentences that status.json has beside the findings.
SENTENCE_LISTS: Mapping[Severity, str] = {
    "problem": "problems",
    "reservation": "reservations",
    "warning": "warnings",
    "doubt": "doubts",
}


@dataclass(frozen=True)
class Value(Record):
    expression: str
    value: Any = None


@dataclass(frozen=True)
class Compared(Record):
    """The two sides of a comparison as they were typed, and their values."""

    left: str
    relation: str
    right: str
    values: tuple[str, str]


@dataclass
class Coverage(Record):
    """How far a sweep, or a piece of one, got. A binding is known by its number from the start.

    `tested`, `undecided` and `suspect` are the first that tested the claim, that was left open, and
    at which it looked false. `passed` says in words what lies before that undecided one, or before
    the end of the effort. `chunks` has the first binding and the instances of each chunk, and
    `spans` the least and greatest value of each integer variable.
    """

    bindings: int = 0
    is_finished: bool = False
    tested: int | None = None
    undecided: int | None = None
    suspect: int | None = None
    passed: str = ""
    instances_before: int = 0
    ties: int = 0
    by_shape: list[str] = field(default_factory=list)  # variables that took one value of each
    met_premise: bool = False
    perhaps_tested: bool = False
    idle_witness: bool = False
    samples: list[str] = field(default_factory=list)
    chunks: list[list[int]] = field(default_factory=list)
    spans: dict[str, list[int]] = field(default_factory=dict)


@dataclass
class Result(Record):
    """What running one check shows. `record` is the line that records its counterexample."""

    outcome: Outcome
    exhaustive: bool = False
    scope: str = ""
    instances: int = 0
    undecided: int = 0
    seconds: float | None = None
    reused: bool = False
    rules: list[str] = field(default_factory=list)
    counterexample: dict[str, Any] | None = None
    witness: dict[str, Any] | None = None
    first_undecided: dict[str, Any] | None = None
    values: list[Value] = field(default_factory=list)
    message: str = ""
    notes: list[str] = field(default_factory=list)
    figures: list[Any] = field(default_factory=list)
    repeat_command: str | None = None
    closest: dict[str, Any] | None = None
    no_closest_call: str = ""  # why a hunt has none
    largest: dict[str, Any] = field(default_factory=dict)  # integers of single cases that held
    compared: Compared | None = None  # at the counterexample or the closest call
    margin: str | None = None  # between those two sides
    nearness: float | None = None  # the closest call's margin, as a share of the two sides
    record: str | None = None
    recorded: bool = False  # It tried the entry's own counterexample.
    coverage: Coverage | None = None
    held: bool | None = None  # whether an observation agrees with the statement
    experimental: Experimental = "none"


@dataclass(kw_only=True)
class CheckStatus(Result):
    """A check as it was typed, with its result.

    `abbreviations` has all that it reaches, or is None where that was not recorded. `code` is a
    hash of the author's functions that it calls.
    """

    kind: str = ""
    line: int | None = None
    variables: dict[str, Any] = field(default_factory=dict)
    where: str | None = None
    claim: str = ""
    note: str = ""
    generated: str | None = None
    part: int = 0  # of `says`, counted from 1
    abbreviations: dict[str, str] | None = None
    code: str = ""

    @property
    def sides(self) -> list[Value]:
        """The values that were compared, or else those of the parts that lie in no larger one."""
        if compared := self.compared:
            return [v for v in self.values if v.expression in (compared.left, compared.right)]
        rest, found = self.claim, []
        for value in sorted(self.values, key=lambda value: -len(value.expression)):
            if value.expression in rest:
                rest = rest.replace(value.expression, "…")
                found.append(value)
        return [value for value in self.values if value in found]

    def is_typed_as(self, other: CheckStatus) -> bool:
        typed = ("kind", "generated", "variables", "where", "claim")
        return all(getattr(self, part) == getattr(other, part) for part in typed)

    @property
    def beneath(self) -> str:
        """Equal for two checks of one text if they mean the same."""
        texts = sorted("".join(f"{a}:{b}".split()) for a, b in (self.abbreviations or {}).items())
        return " ".join([*texts, self.code])


@dataclass(frozen=True)
class SaysText(Record):
    claim: str
    variables: dict[str, Any] = field(default_factory=dict)
    where: str | None = None


@dataclass(frozen=True)
class Gap(Record):
    """A use of `sorry` or of another axiom than the standard ones."""

    axiom: str
    message: str = ""


@dataclass(frozen=True, kw_only=True)
class DeclarationStatus(Record):
    """A Lean name that an entry lists. `kind` is None if the audit did not find it.

    `claim` is a hash of what it states, under the `¬` if it is `negated`. It is `unfinished` if
    that holds a `sorry`.
    """

    name: str
    kind: str | None = None
    missing: bool = False
    statement: str = ""
    axioms: tuple[str, ...] = ()
    instance: bool = False
    file: str | None = None
    line: int | None = None
    problems: tuple[str, ...] = ()
    definitions: tuple[DefinitionText, ...] = ()
    uses: tuple[str, ...] = ()
    role: Role | None = None
    claim: str = ""
    negated: bool = False
    unfinished: bool = False
    replayed: bool = True
    gaps: tuple[Gap, ...] = ()


@dataclass(frozen=True)
class Drift(Record):
    what: str = ""
    old: str = ""
    new: str = ""


@dataclass(frozen=True, kw_only=True)
class EntryStatus(Record):
    id: str
    title: str = ""
    chapter: str = ""
    file: str = ""
    line: int | None = None
    statement: str = ""
    says: tuple[SaysText, ...] = ()
    counterexample: dict[str, Any] | None = None
    unchecked: str = ""
    context: str = ""
    proof_text: str = ""
    source: str = ""
    note: str = ""
    justifies: str | None = None
    depends_on: tuple[str, ...] = ()
    proof: Proof
    formal: Formal
    empirical: Outcome
    reach: str = ""
    experimental: Experimental = "none"
    declared: Declared
    skipped: bool = False
    rests_on: tuple[str, ...] = ()
    refuted_below: tuple[str, ...] = ()
    basis: Basis | None = None
    rests_on_cited: tuple[str, ...] = ()
    cited_below: int = 0
    findings: tuple[Finding, ...] = ()
    locked: bool = False
    lean: tuple[DeclarationStatus, ...] = ()
    lean_range: str = ""
    lean_statement: str = ""
    assumes: tuple[str, ...] = ()
    drift: tuple[Drift, ...] = ()
    match: Match = "none"
    match_reason: str = ""
    examination: Examination | None = None
    checks: tuple[CheckStatus, ...] = ()
    command: str = ""

    def sentences(self, severity: Severity) -> tuple[str, ...]:
        return tuple(dict.fromkeys(str(f) for f in self.findings if f.severity == severity))

    @property
    def lockable(self) -> bool:
        return self.formal in LOCKABLE

    @property
    def is_authors_reading(self) -> bool:
        """Whether only its author says that the Lean theorem means the entry."""
        is_claim = self.declared != "definition"
        # To refute a part of a statement is to refute the whole.
        says_a_part = bool(self.unchecked) and self.declared != "refuted"
        return is_claim and self.formal == "formalized" and (self.match != "proved" or says_a_part)

    @property
    def problems(self) -> tuple[str, ...]:
        return self.sentences("problem")

    @property
    def reservations(self) -> tuple[str, ...]:
        return self.sentences("reservation")

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.sentences("warning")

    @property
    def doubts(self) -> tuple[str, ...]:
        return self.sentences("doubt")

    def problem_keys(self) -> dict[tuple[str, ...], Finding]:
        """Its problems, each under a key that stays the same in another run if the problem does."""

        def key(problem: Finding) -> tuple[str, ...]:
            if 0 < problem.check <= len(self.checks):
                return problem.kind, self.checks[problem.check - 1].claim
            return problem.part, self.formal if problem.part == "lean" else str(problem)

        return {key(f): f for f in reversed(self.findings) if f.severity == "problem"}

    def verdict(
        self, part: Part, check: int = 0, *, strict: bool = False
    ) -> tuple[Verdict, list[Finding]]:
        """How one part of the entry fares as a test, and why."""
        found = [f for f in self.findings if (f.part, f.check) == (part, check)]
        if failing := [f for f in found if fails(f, strict)]:
            return "failed", failing
        open_points = [f for f in found if f.leaves_open or f.baseline == "known"]
        return "skipped" if open_points or self.skipped else "passed", open_points


def fails(finding: Finding, strict: bool) -> bool:
    if finding.baseline:
        return finding.baseline == "worse"
    return finding.severity == "problem" or (strict and finding.severity == "reservation")


@dataclass(frozen=True)
class ChapterStatus(Record):
    file: str = ""
    title: str = ""
    description: str = ""


@dataclass(frozen=True)
class RuleStatus(Record):
    name: str
    description: str = ""
    justified_by: str | None = None


@dataclass(frozen=True)
class BuildError(Record):
    """Lines and columns count from 1. An error of the whole build has no place."""

    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        place = place_text(self.file, self.line, self.column)
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True)
class LoadWarning(BuildError):
    """A place in the ledger that was read, though perhaps not as it was meant."""


@dataclass(frozen=True)
class LeanRun(Record):
    version: str = ""
    seconds: float | None = None
    reused: bool = False
    errors: tuple[BuildError, ...] = ()
    trusted_packages: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    kernel_bugs: str = ""


@dataclass(frozen=True, kw_only=True)
class Status(Record):
    """`fields` is None where the ledger names none, and so has the bundled ones."""

    consistent: bool
    passed: bool | None = None
    title: str = ""
    proofs_by: str = ""
    version: str = ""
    created: str = ""
    seconds: float | None = None
    seed: int | None = None
    effort: float | None = None
    strict: bool = False
    baseline: str | None = None
    only: tuple[str, ...] | None = None
    command: str = ""
    fields: tuple[str, ...] | None = None
    chapters: tuple[ChapterStatus, ...] = ()
    rules: tuple[RuleStatus, ...] = ()
    lean: LeanRun | None = None
    warnings: tuple[LoadWarning, ...] = ()
    entries: tuple[EntryStatus, ...]

    @property
    def passed_in_this_run(self) -> bool:
        """`passed`, but for what is only known from an earlier run."""
        findings = (f for entry in self.entries for f in entry.findings if not f.earlier)
        return not any(fails(finding, self.strict) for finding in findings)

    def to_json(self) -> dict[str, Any]:
        return {"format": STATUS_FORMAT, **json.loads(json.dumps(self, default=_stored))}


def _stored(record: Record) -> dict[str, Any]:
    stored = dict(vars(record))
    if isinstance(record, Finding):
        stored["message"] = str(record)
    if isinstance(record, CheckStatus):
        del stored["coverage"]
    if isinstance(record, EntryStatus):
        stored |= {name: record.sentences(level) for level, name in SENTENCE_LISTS.items()}
    return stored
