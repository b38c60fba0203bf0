"""Lean's half of the second link: the values of a word's definition at small arguments."""

from __future__ import annotations

from collections.abc import Mapping

from theorem_ledger.lean_bridge.questions import WordCalls, WordTable
from theorem_ledger.lean_bridge.results import Declaration
from theorem_ledger.lean_bridge.statements.reported import claim_text
from theorem_ledger.lean_bridge.statements.runner import Answer, LeanJob, Runner


def _usable(word: WordCalls, declarations: Mapping[str, Declaration]) -> list[list[int]]:
    """For each group, the places of the calls whose Lean names all exist."""
    return [
        [i for i, call in enumerate(group) if not any(declarations[n].problems for n in call.names)]
        for group in word.groups
    ]


def word_job(
    word: WordCalls, declarations: Mapping[str, Declaration], runner: Runner
) -> LeanJob | WordTable:
    if problems := declarations[word.lean].problems:
        return WordTable(obstacle=problems[0], absent=declarations[word.lean].missing)
    groups = [
        [group[i] for i in places]
        for group, places in zip(word.groups, _usable(word, declarations), strict=True)
    ]
    if not any(groups):
        return WordTable(obstacle="no small arguments can be written for it")
    names = {name for group in groups for call in group for name in call.names}
    request = {"calls": [[runner.resolved(call.tree) for call in group] for group in groups]}
    return LeanJob("word", frozenset(runner.constant(name).module for name in names), request)


def table(word: WordCalls, answer: Answer, declarations: Mapping[str, Declaration]) -> WordTable:
    if "failure" in answer:
        return WordTable(obstacle=answer["failure"])
    values: dict[str, str] = {}
    guesses: dict[str, str] = {}
    usable = _usable(word, declarations)
    for group, places, found, unsure in zip(
        word.groups, usable, answer["values"], answer["guesses"], strict=True
    ):
        for at, (i, value) in enumerate(zip(places, found, strict=False)):
            if value is not None:
                (guesses if at in unsure else values)[group[i].text] = claim_text(value)
    return WordTable(values, _in_plain_words(answer["obstacle"]), guesses)


def _in_plain_words(obstacle: str) -> str:
    text = " ".join(obstacle.partition("Hint:")[0].split())
    if (instance := text.removeprefix("failed to synthesize ")) != text:
        return f"the small arguments have no instance of `{instance}`"
    return f"the small arguments do not fit it: {text}" if " has the type " in text else text
