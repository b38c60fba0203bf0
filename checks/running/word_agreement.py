"""The second link: each word against the values that Lean found for its definition."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace

from theorem_ledger.checks.running.jobs import Job
from theorem_ledger.checks.running.lean_questions import words_of
from theorem_ledger.checks.running.plan import Plan
from theorem_ledger.lean_bridge import Audit, WordTable, definitions_of
from theorem_ledger.ledger import (
    DefinitionText,
    Entry,
    Examination,
    FormalEvidence,
    Result,
    WordTest,
)

# Where Lean could not evaluate all calls, fewer agreements than this show nothing.
_ENOUGH = 5


def word_tests(
    plan: Plan, audit: Audit, submit: Callable[[Job], Future[Result]]
) -> dict[str, WordTest]:
    running = {
        word: [
            submit(plan.word_job(rows.items())) for rows in (table.values, table.guesses) if rows
        ]
        for word, table in audit.answers.tables.items()
    }
    tests = {}
    for word, table in audit.answers.tables.items():
        test = _word_test(plan, word, table, [job.result() for job in running[word]])
        to_read = () if test.outcome == "agrees" else definitions_of(test.lean, audit)
        tests[word] = replace(test, definitions=to_read)
    return tests


def _word_test(plan: Plan, word: str, table: WordTable, results: list[Result]) -> WordTest:
    """The `results` are for the table's values, if it has any, and then for its guesses."""
    is_read = any(word == listed.text for listed in plan.ledger.lean_words_read)
    is_named = any(word == named.text.strip() for named, _ in plan.ledger.lean_words)
    is_named |= any(op.folder and op.lean for op in plan.vocabulary.ops.get(word, ()))
    test = WordTest(
        word=word,
        lean=plan.lean_names[word],
        instances=sum(result.instances for result in results),
        excused=is_read or (table.absent and not is_named),
    )
    if table.values and results[0].outcome == "refuted":
        return replace(test, outcome="differs", detail=results[0].message)
    if failed := next((result for result in results if result.message), None):
        sampled = ", though that rests on a sample" * (failed.outcome == "refuted")
        return replace(test, detail=failed.message + sampled)
    if test.instances >= (_ENOUGH if table.obstacle else 1):
        return replace(test, outcome="agrees")
    return replace(test, detail=table.obstacle or "no small arguments give both a value")


def _others(test: WordTest, shown: set[str]) -> tuple[DefinitionText, ...]:
    return tuple(definition for definition in test.definitions if definition.name not in shown)


def with_word_tests(
    plan: Plan, entry: Entry, evidence: FormalEvidence, tests: Mapping[str, WordTest]
) -> FormalEvidence:
    """A word bears on an entry that calls it, or whose Lean statement rests on its definition."""
    defined = {definition.name for row in evidence.declarations for definition in row.definitions}
    defined |= set(entry.lean_names)
    called = words_of(plan, entry) if entry.lean_names and tests else set()
    said = called and words_of(plan, entry, plan.said[entry.id])
    words = tuple(
        replace(test, called=test.word in said, definitions=_others(test, defined))
        for test in tests.values()
        if test.word in called or test.lean in defined
    )
    if not words:
        return evidence
    examination = replace(evidence.examination or Examination(), words=words)
    return replace(evidence, examination=examination)
