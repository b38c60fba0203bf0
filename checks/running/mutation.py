"""Running the mutants of confirmed checks, and reading what each outcome shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace

from theorem_ledger.checks.language.mutants import Mutant, mutants, tightened
from theorem_ledger.checks.running.forms import FormJob
from theorem_ledger.checks.running.jobs import HuntJob, Job, SearchJob, SweepJob
from theorem_ledger.checks.running.session import Session
from theorem_ledger.ledger import Entry, Result, binding_text

_VERDICTS = {"refuted": "killed", "confirmed": "survived", "undecided": "undecided"}
# What it shows when a mutant of each kind is killed, and when it survives.
_MEANINGS = {
    "bound": (
        "the bound is tight",
        "the bound is never reached: it is slack, or the range is small",
    ),
    "margin": ("the bound is reached to within 1", "the bound is slack by 1 or more in this range"),
    "premise": ("the premise is needed", "the premise is not needed in this range"),
    "converse": ("the converse is false", "the converse also holds in this range"),
    "alternative": ("the alternative is needed", "the alternative is never needed in this range"),
    "value": ("the value is pinned down", "the check cannot tell these apart: it is too weak"),
}


@dataclass(frozen=True)
class MutantResult:
    """`verdict` is killed, survived, undecided, or inapplicable for a mutant that cannot run."""

    kind: str
    change: str
    verdict: str
    meaning: str
    counterexample: dict[str, object] | None


@dataclass(frozen=True)
class MutatedCheck:
    id: str
    check: int
    file: str
    line: int
    outcome: str
    mutants: list[MutantResult]


def _trial(mutant: Mutant, result: Result) -> MutantResult:
    verdict = _VERDICTS.get(result.outcome, "inapplicable")
    killed, survived = _MEANINGS[mutant.kind]
    at = f" (at {binding_text(result.counterexample, 80)})" if result.counterexample else ""
    meaning = {"killed": killed + at, "survived": survived}.get(verdict, result.message)
    return MutantResult(mutant.kind, mutant.change, verdict, meaning, result.counterexample)


def mutate_checks(run: Session, entries: Sequence[Entry]) -> Iterator[MutatedCheck]:
    """Only a confirmed check is mutated: one that already fails would kill everything.

    `says` is mutated as a whole, and its mutants are swept, or hunted if a variable is random.
    """
    originals = [
        (entry, key, check, run.submit(run.plan.jobs[key]))
        for entry in entries
        if entry.status != "refuted"
        for key, check in run.plan.checks_of(entry).items()
        if not isinstance(run.plan.jobs[key], FormJob)
        if not check.generated or _stands_for_its_part(run.plan.jobs[key])
        if not any(statement.empirical_words for statement in run.plan.jobs[key].statements())
    ]
    started = [
        list(_start(run, run.plan.jobs[key])) if original.result().outcome == "confirmed" else []
        for _, key, _, original in originals
    ]
    for (entry, key, check, original), running in zip(originals, started, strict=True):
        trials = [_trial(mutant, result.result()) for mutant, result in running]
        place, outcome = check.location, original.result().outcome
        yield MutatedCheck(entry.id, key[1] + 1, str(place.file), place.line, outcome, trials)


def _stands_for_its_part(job: Job) -> bool:
    return isinstance(job, SearchJob) and type(job) is (
        HuntJob if job.statement.is_random else SweepJob
    )


def _start(run: Session, job: Job) -> Iterator[tuple[Mutant, Future[Result]]]:
    if isinstance(job, SearchJob):
        made = tightened(job.statement, job.kind.tighten) if job.kind else mutants(job.statement)
        yield from (
            (mutant, run.submit(replace(job, statement=mutant.statement))) for mutant in made
        )
