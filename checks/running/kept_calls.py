"""The small calls of earlier runs. Typing and translating thousands of them takes seconds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from theorem_ledger.checks.running.small_calls import SmallCalls
from theorem_ledger.lean_bridge import SampleCall, WordCalls
from theorem_ledger.ledger import bundled_fields, product_files
from theorem_ledger.plumbing import Store, cache_folder, code_digest, digest


def calls_of(words: Sequence[str], calls: SmallCalls, use_cache: bool) -> dict[str, WordCalls]:
    plan, ledger = calls.plan, calls.plan.ledger
    # Nothing tells what the declarations of an author's words depend on.
    if not (use_cache and words) or ledger.vocabulary or {*ledger.fields} - {*bundled_fields()}:
        return {word: calls.of(word) for word in words}
    key = digest(
        code_digest(product_files("checks", ledger.fields)),
        [list(ledger.fields), words, plan.lean_names, plan.offered_names],
        [(a.written.head.text, a.written.body.text) for a in plan.abbreviations.values()],
        {name: [[*map(str, types)] for types in given] for name, given in calls.given.items()},
    )
    store = Store(cache_folder() / "calls")
    if (stored := store.recall(key)) is not None:
        return {
            word: WordCalls(lean, tuple(tuple(SampleCall(*c) for c in group) for group in groups))
            for word, lean, groups in _tuples(stored)
        }
    made = {word: calls.of(word) for word in words}
    rows = [
        (word, found.lean, [[(c.text, c.tree, c.names) for c in group] for group in found.groups])
        for word, found in made.items()
    ]
    store.remember(key, rows)
    return made


def _tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(item) if type(item) is list else item for item in items])
