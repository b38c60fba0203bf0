"""Asking Lean for proofs. Nothing here is trusted: what it finds is built and audited."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from theorem_ledger.lean_bridge.questions import Attempt, Goal
from theorem_ledger.lean_bridge.results import Declaration
from theorem_ledger.lean_bridge.statements.mathlib_names import (
    NoMeaning,
    chosen,
    is_library_name,
)
from theorem_ledger.lean_bridge.statements.runner import Answer, LeanJob, Runner


def attempts(
    goals: Mapping[str, Goal], declarations: Mapping[str, Declaration], runner: Runner
) -> dict[str, Attempt]:
    """With Mathlib's names first. The kernel evaluates the words' own definitions much further."""
    found, first, second = {}, {}, {}
    for id, goal in goals.items():
        if problems := [problem for name in goal.words for problem in declarations[name].problems]:
            found[id] = Attempt(reason=problems[0])
            continue
        try:
            first[id] = _job(goal, declarations, runner, prefers_mathlib=True)
            second[id] = _job(goal, declarations, runner, prefers_mathlib=False)
        except NoMeaning as obstacle:
            found[id] = Attempt(reason=str(obstacle))
    found |= _attempted(first, goals, runner)
    again = {
        id: job
        for id, job in second.items()
        if job != first[id] and not (found[id].proof if goals[id].search else found[id].statement)
    }
    retried = _attempted(again, goals, runner).items()
    return found | {id: other for id, other in retried if other.proof or not found[id].statement}


def _attempted(
    jobs: Mapping[str, LeanJob], goals: Mapping[str, Goal], runner: Runner
) -> dict[str, Attempt]:
    answers = zip(jobs, runner.answers(list(jobs.values())), strict=True)
    return {id: _attempt(answer, goals[id], jobs[id], runner) for id, answer in answers}


def _job(
    goal: Goal, declarations: Mapping[str, Declaration], runner: Runner, *, prefers_mathlib: bool
) -> LeanJob:
    def lacking(name: str, has_rival: bool) -> bool:
        return (has_rival and not prefers_mathlib) or not is_library_name(name, runner)

    def resolved(tree: Any) -> Any:
        return runner.resolved(chosen(tree, lacking))

    lemmas = [
        name
        for name in goal.lemmas
        if declarations[name].role == "proof" and not declarations[name].problems
    ]
    request = {
        "says": resolved(goal.tree),
        "negated": goal.counterexample is not None,
        "values": [(name, resolved(tree)) for name, tree in goal.counterexample or ()],
        "paragraphs": goal.paragraphs,
        "recursions": [(r.word, r.name, r.parameters, resolved(r.tree)) for r in goal.recursions],
        "assumed": goal.assumed,
        "lemmas": [runner.constant(name).name for name in lemmas] + list(dict(goal.assumed)),
        "search": goal.search,
    }
    modules = frozenset(runner.constant(name).module for name in (*goal.words, *lemmas))
    return LeanJob("proof", modules | runner.library_imports, request)


def _attempt(answer: Answer, goal: Goal, job: LeanJob, runner: Runner) -> Attempt:
    if "failure" in answer:
        return Attempt(reason=" ".join(answer["failure"].split()))
    modules = runner.findings.build.modules
    built = job.modules & modules.keys()
    homes = built & {runner.constant(name).module for name in goal.words} | runner.library_imports
    own = [name for name in modules if modules[name].own]
    own = [name for name in own if name in homes] or own
    return Attempt(
        answer["statement"],
        answer["classical"],
        tuple(answer["proof"]),
        answer["reason"],
        answer["goal"],
        tuple(sorted(homes)),
        tuple(sorted(built - homes)),
        dict(answer["definitions"]),
        answer["narrower"],
        in_module=bool(own) and all(len(modules[name].parts) > 1 for name in own),
    )
