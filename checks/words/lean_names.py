"""The Lean name of each word that has one."""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping, Sequence

from theorem_ledger.checks.language.abbreviations import Abbreviations
from theorem_ledger.checks.language.ops import Op
from theorem_ledger.lean_bridge import paragraphs_in
from theorem_ledger.ledger import Field, Ledger, Problem, Source
from theorem_ledger.plumbing import closure, did_you_mean, digest

# Core Lean has no binomial coefficient, so a project will have its own.
NAMEABLE_BUILTINS = ("binomial",)


def lean_names(
    ledger: Ledger,
    words: Mapping[str, Sequence[Op]],
    abbreviations: Abbreviations,
    problems: list[Problem],
) -> dict[str, str]:
    """`lean_words` goes before `@word(lean=...)`. Its faults are added to `problems`."""
    known = [*words, *abbreviations, *NAMEABLE_BUILTINS]
    given: dict[str, Source] = {}
    for word in (*(word for word, _ in ledger.lean_words), *ledger.lean_words_read):
        if word.text.strip() not in known:
            message = f"{word.text} is not a word or an abbreviation"
            problems.append(Problem(word.location, message + did_you_mean(word.text, known)))
    for word, lean in ledger.lean_words:
        first = given.setdefault(word.text.strip(), lean)
        if first.text.strip() != lean.text.strip():
            message = f"{word.text} already has the Lean name {first.text}, at {first.location}"
            problems.append(Problem(lean.location, message))
    declared = {
        name: op.lean
        for name, ops in words.items()
        for op in ops
        if op.lean and name not in abbreviations
    }
    return declared | {word: lean.text.strip() for word, lean in given.items()}


def offered_names(
    ledger: Ledger,
    words: Mapping[str, Sequence[Op]],
    abbreviations: Abbreviations,
    given: Collection[str],
) -> dict[str, str]:
    """The names that `prove` can define: a field's for its words, and one for each abbreviation."""
    offered = {
        word: name
        for field in ledger.fields.values()
        for paragraph in (paragraphs_in(field.lean) if field.lean else ())
        for word, name in paragraph.words.items()
        if is_own(field, plain := word.rpartition("(")[0] or word, words)
        and (word == plain or plain not in given)
    }
    return offered | {name: _abbreviation_name(name, abbreviations) for name in abbreviations}


def is_own(field: Field, word: str, words: Mapping[str, Sequence[Op]]) -> bool:
    """An author's word of the same name may mean something else."""
    return word in words and all(
        op.is_bundled or (op.home or ("",))[0].startswith(field.words) for op in words[word]
    )


def _abbreviation_name(name: str, abbreviations: Abbreviations) -> str:
    """It changes with the meaning, so that an old definition never stands for a new text."""

    def called(user: str) -> list[str]:
        nodes = ast.walk(abbreviations[user].body.tree)
        return sorted({n.id for n in nodes if isinstance(n, ast.Name)} & abbreviations.keys())

    parsed = (abbreviations[other] for other in closure([name], called))
    meaning = digest([(one.name, one.parameters, ast.unparse(one.body.tree)) for one in parsed])
    return f"Abbreviation.{name if name.isascii() else 'f'}_{meaning[:8]}"
