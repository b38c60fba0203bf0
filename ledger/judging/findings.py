"""What the judge holds against an entry, as values, and the sentence for each kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from theorem_ledger.ledger.judging.stored import Record

# A problem makes the ledger inconsistent, a reservation fails a strict run, a warning nothing.
# A doubt fails nothing either: it is a suspicion that a Lean statement means something else.
Severity = Literal["problem", "reservation", "warning", "doubt"]
Part = Literal["check", "lean", "proof"]


class FindingKind(NamedTuple):
    """A kind that `leaves_open` shows its part as skipped, where it does not fail it."""

    severity: Severity
    part: Part
    sentence: str
    leaves_open: bool = False


_CHECK = "check {check} (line {line})"
KINDS: Mapping[str, FindingKind] = {
    "error": FindingKind("problem", "check", _CHECK + " did not finish{detail}"),
    "vacuous": FindingKind("problem", "check", _CHECK + " is vacuous{detail}"),
    "counterexample": FindingKind(
        "problem",
        "check",
        "it is declared {declared}, but " + _CHECK + " has a counterexample{detail}",
    ),
    "no-counterexample": FindingKind(
        "problem", "check", "it is declared refuted, but every check confirms it"
    ),
    "counterexample-not-found": FindingKind(
        "reservation",
        "check",
        "it is declared refuted, but no counterexample was found; record one, or raise --effort",
        True,
    ),
    "wrong-counterexample": FindingKind(
        "problem", "check", "its recorded counterexample does not refute it{detail}"
    ),
    "undecided": FindingKind("reservation", "check", _CHECK + " is undecided{detail}", True),
    "contradicted": FindingKind("problem", "check", _CHECK + " is contradicted{detail}"),
    "inconclusive": FindingKind("reservation", "check", _CHECK + " is inconclusive{detail}", True),
    "observed-false": FindingKind(
        "warning", "check", _CHECK + " did not hold in this run, which refutes nothing{detail}"
    ),
    "rule-refuted": FindingKind(
        "problem", "check", "its checks use the rule {rule}, and {source} has a counterexample"
    ),
    "rule-unproven": FindingKind(
        "reservation", "check", "its checks use the rule {rule}, and {source} is not proven"
    ),
    "declaration": FindingKind("problem", "lean", "{fault}"),
    "not-a-theorem": FindingKind(
        "problem",
        "lean",
        "{name} is {what}, not a theorem; only an entry with `status: definition` may name one",
    ),
    "only-a-statement": FindingKind(
        "problem",
        "lean",
        "{name} is a `def`, not a theorem: it states a proposition and proves nothing. "
        "Name it under `lean_statement`",
    ),
    "unfinished-statement": FindingKind(
        "problem", "lean", "the statement of {name} is not finished: a `sorry` is a part of it"
    ),
    "proved-conjecture": FindingKind(
        "warning", "lean", "it is declared a conjecture, but Lean proves it: set `status: proven`"
    ),
    "proved-statement": FindingKind(
        "warning", "lean", "Lean proves {name}: move it from `lean_statement` to `lean`"
    ),
    "another-statement": FindingKind(
        "warning",
        "lean",
        "it counts as stated, since no declaration under `lean` has the type {wanted}. If they "
        "settle it in other words, remove `lean_statement`",
    ),
    "regressed": FindingKind(
        "reservation", "lean", "in Lean it was `{was}` in the baseline, and is `{now}` now"
    ),
    "drift": FindingKind(
        "problem",
        "lean",
        "changed since it was locked: {changes}. If the prose and the Lean text still agree, "
        "accept that with `theorem-ledger lock`",
    ),
    "lean-not-run": FindingKind("reservation", "lean", "Lean was not run", True),
    "unreplayed": FindingKind(
        "reservation",
        "lean",
        "its proof was not replayed, since this Lean has no `leanchecker`",
        True,
    ),
    "unlocked": FindingKind(
        "reservation",
        "lean",
        "its Lean statement is not locked: compare it with the prose, then run `lock`",
    ),
    "unmatched": FindingKind(
        "reservation",
        "lean",
        "`says` is not matched: {reason}. Prove the theorem that `theorem-ledger export-lean {id}` "
        "prints, and list it under `lean`",
    ),
    "word-differs": FindingKind(
        "problem", "lean", "the word {word} differs from its Lean definition {lean}: {detail}"
    ),
    "lean-counterexample": FindingKind("problem", "lean", "the statement of {name} is false{at}"),
    "test-crashed": FindingKind(
        "warning", "lean", "the statement of {name} was not tested, as the tester failed: {reason}"
    ),
    "word-untested": FindingKind(
        "reservation",
        "lean",
        "the word {word} could not be tested against its Lean definition {lean}: {detail}. If you "
        "have read that they agree, list it under `lean_words_read`",
    ),
    "likely-counterexample": FindingKind(
        "doubt",
        "lean",
        "{name} seems to be false{at}: its conclusion fails there, and its hypotheses held "
        "wherever they were sampled",
    ),
    "contradictory-hypotheses": FindingKind(
        "problem",
        "lean",
        "the hypotheses of {name} never hold, so it says nothing: Lean derives `False` from "
        "{hypotheses}",
    ),
    "unmet-hypotheses": FindingKind(
        "doubt", "lean", "no small values satisfy the hypotheses of {name}: {hypotheses}"
    ),
    "assumed-conclusion": FindingKind(
        "problem", "lean", "the conclusion of {name} is assumed: `{term}` is also a hypothesis"
    ),
    "empty-conclusion": FindingKind("problem", "lean", "the conclusion of {name} is only `True`"),
    "truncation": FindingKind(
        "doubt",
        "lean",
        "in {name}, the subtraction `{term}` is in `Nat` and truncates to 0{at}. Was it meant in "
        "`Int`, or is a hypothesis missing?",
    ),
    "zero-quotient": FindingKind(
        "doubt",
        "lean",
        "in {name}, the division `{term}` rounds down, and is 0 at every value tried. Was a "
        "fraction meant?",
    ),
    "rounded-quotient": FindingKind(
        "doubt",
        "lean",
        "in {name}, the division `{term}` is not a fraction: it rounds down. Was it meant in the "
        "rationals or the reals?",
    ),
    "trivial-witness": FindingKind(
        "doubt",
        "lean",
        "in {name}, the trivial witness {variable} = {term} works at every value tried",
    ),
    "rounded-exponent": FindingKind(
        "doubt",
        "lean",
        "in {name}, the exponent `{term}` is rounded down{at}. Was a real power meant?",
    ),
    "rounded-cast": FindingKind(
        "doubt",
        "lean",
        "in {name}, `{term}` is rounded down before it is cast{at}. Should the cast come first?",
    ),
    "zero-divisor": FindingKind(
        "doubt",
        "lean",
        "in {name}, the divisor of `{term}` is 0 wherever the hypotheses hold, so it rests on "
        "`x / 0 = 0`. Was a hypothesis meant to exclude that?",
    ),
    "unguarded-divisor": FindingKind(
        "doubt", "lean", "in {name}, the divisor of `{term}` can be 0{at}. Is a hypothesis missing?"
    ),
    "unguarded-function": FindingKind(
        "doubt",
        "lean",
        "in {name}, `{term}` is 0 where it has no proper value. Is a hypothesis with "
        "`{variable}` missing?",
    ),
    "exists-over-implication": FindingKind(
        "doubt",
        "lean",
        "in {name}, any {variable} for which `{term}` fails is a witness of `∃ {variable}`. Was "
        "`∧` meant for `→`?",
    ),
    "exists-over-iff": FindingKind(
        "doubt",
        "lean",
        "in {name}, `∃ {variable}` reaches over `↔` to `{term}`. Was it meant to end before, in "
        "brackets?",
    ),
    "late-constant": FindingKind(
        "doubt",
        "lean",
        "in {name}, the factor {variable} is chosen after {term}, and may depend on it. Was "
        "`∃ {variable}` meant to come first?",
    ),
    "and-for-implication": FindingKind(
        "doubt", "lean", "{name} asks for `{term}` of every {variable}. Was `→` meant for `∧`?"
    ),
    "weak-specification": FindingKind(
        "doubt",
        "lean",
        "{name} also holds with `[]` in place of `{term}`, so it does not say what must be there",
    ),
    "automatic-variable": FindingKind(
        "doubt",
        "lean",
        "in {name}, `{variable}` is declared nowhere and is bound automatically: is it mistyped?",
    ),
    "stale-pin": FindingKind(
        "warning", "lean", "the lock pins {names}, which the entry no longer names"
    ),
    "undeclared-dependency": FindingKind(
        "warning",
        "lean",
        "{name} uses {used} of the entry {owners}, which depends_on does not reach",
    ),
    "contradiction": FindingKind(
        "problem", "proof", "{subject} is {low} by {first}, but {high} by {second}"
    ),
    "rests-on-refuted": FindingKind(
        "problem", "proof", "it is declared proven, but rests on what is refuted: {entries}"
    ),
    "conditional": FindingKind(
        "reservation", "proof", "it rests on what is not proven: {entries}", True
    ),
}


@dataclass(frozen=True, kw_only=True)
class Finding(Record):
    """`check` counts from 1, and is 0 for other parts. Only a stored finding has a `message`."""

    kind: str
    severity: Severity
    entry: str
    part: Part
    check: int = 0
    file: str = ""
    line: int | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    message: str = ""
    # It is known from an earlier run, since this one left its entry out.
    earlier: bool = False
    baseline: Literal["known", "worse"] | None = None

    @property
    def leaves_open(self) -> bool:
        return self.kind in KINDS and KINDS[self.kind].leaves_open

    def __str__(self) -> str:
        if self.message or self.kind not in KINDS:
            return self.message or self.kind
        sentence = KINDS[self.kind].sentence.format(
            check=self.check, line=self.line, **self.details
        )
        return f"from an earlier run: {sentence}" if self.earlier else sentence


@dataclass(frozen=True)
class Site:
    """An entry, or one of its checks, as the place of findings."""

    entry: str
    file: str
    line: int | None
    check: int = 0

    def finding(self, kind: str, /, **details: str) -> Finding:
        return Finding(
            kind=kind,
            severity=KINDS[kind].severity,
            part=KINDS[kind].part,
            details=details,
            **vars(self),
        )
