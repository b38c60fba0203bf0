"""Connectives and comparisons. Each gives its truth value together with what that rests on.

Where one operand settles it, only that operand counts. So `not` changes nothing of this, and a
form and its dual are the same code.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from theorem_ledger.checks.backends.exact.compiled import Env, Interpreting, Run, Stance, Test
from theorem_ledger.checks.check_context import context
from theorem_ledger.checks.errors import OutOfSteps
from theorem_ledger.checks.language.terms import Apply, Compare, If, Junction, Lit, Term
from theorem_ledger.checks.values import logic
from theorem_ledger.checks.values.crossing import to_word
from theorem_ledger.checks.values.domains import Endless, as_finite, each
from theorem_ledger.checks.values.grounds import (
    DOUBT,
    FALSE,
    GUESSED,
    LEANS_FALSE,
    LEANS_TRUE,
    LOOPED,
    OPEN,
    PERHAPS_TESTED,
    TESTED,
    TIE,
    TRUE,
    UNKNOWN,
    VALUE,
    VISITED,
    Grounded,
    implied,
    unknown,
)
from theorem_ledger.checks.values.guesses import guess, is_part
from theorem_ledger.checks.values.types import TRUTH

GROUNDED: dict[bool | None, Grounded] = {True: TRUE, False: FALSE, None: UNKNOWN | OPEN}
_HOLDS_AT_A_TIE = ("==", "<=", ">=", "in")


def _written(term: Term) -> bool | None:
    return term.value if isinstance(term, Lit) and isinstance(term.value, bool) else None


def _is_negated(term: Term) -> bool:
    is_not = isinstance(term, Junction) and term.connective == "not"
    return is_not and not _is_negated(term.parts[0])


def _unless_idle(interpreter: Interpreting, term: Term, stance: Stance, is_idle: bool) -> Test:
    """A `true` or `false` that only completes a form asserts nothing."""
    found = int(bool(_written(term)))
    return (lambda env: found) if is_idle else interpreter.truth(term, stance)


def _must_show(error: ValueError) -> bool:
    """On a box, a guard that is undecided may well hold where this has no value."""
    return isinstance(error, OutOfSteps) or context().is_on_a_box


def junction(
    interpreter: Interpreting, operands: Sequence[Term], stance: Stance, decisive: int
) -> Test:
    """`or` if a true operand is decisive, and `and` if a false one is."""
    # `not a or b` and `not (a and not b)` are implications, and `a` is their premise.
    has_conclusion = any(_is_negated(operand) != decisive for operand in operands)
    are_idle = [_written(operand) is (not decisive) for operand in operands]
    tests = [
        (
            _unless_idle(interpreter, operand, stance, is_idle and not all(are_idle)),
            ~TESTED if has_conclusion and _is_negated(operand) == decisive else ~0,
        )
        for operand, is_idle in zip(operands, are_idle, strict=True)
    ]

    def run(env: Env) -> Grounded:
        gathered, settled = 0, None
        for test, kept in tests:
            try:
                found = test(env)
            except ValueError as error:
                if _must_show(error) or (settled is None and not gathered & UNKNOWN):
                    raise
                break  # An earlier operand may be the guard that it needs.
            if found & VALUE == decisive:
                settled = found & kept | gathered & PERHAPS_TESTED
                if not found & GUESSED:
                    break
            gathered |= found
        if settled is not None:
            return settled
        return (
            unknown(gathered, decisive) if gathered & UNKNOWN else gathered & ~TRUE | 1 - decisive
        )

    return run


def under(premise: Grounded, conclusion: Test, env: Env) -> Grounded:
    """For a premise that is not false. One that is undecided may be the guard that it needs."""
    try:
        return implied(premise, conclusion(env))
    except ValueError as error:
        if premise & TRUE or _must_show(error):
            raise
        return UNKNOWN | OPEN


def implication(interpreter: Interpreting, term: Junction, stance: Stance) -> Test:
    premise = interpreter.truth(term.operands[0], 0)
    conclusion = interpreter.truth(term.operands[1], stance)

    def run(env: Env) -> Grounded:
        if (given := premise(env)) & VALUE:
            return under(given, conclusion, env)
        return TRUE | GUESSED | PERHAPS_TESTED if given & GUESSED else TRUE

    return run


def agreement(
    interpreter: Interpreting, operands: Sequence[Term], relations: Sequence[str], stance: Stance
) -> Test:
    """Truth values that are held against each other. Together they test what any of them does."""
    are_written = [_written(operand) is not None for operand in operands]
    first, *others = (
        _unless_idle(interpreter, operand, stance, is_written and not all(are_written))
        for operand, is_written in zip(operands, are_written, strict=True)
    )
    links = list(zip(relations, others, strict=True))

    def run(env: Env) -> Grounded:
        gathered = left = first(env)
        for relation, test in links:
            gathered |= (right := test(env))
            if not (left | right) & UNKNOWN and (left ^ right) & TRUE == (relation == "=="):
                return gathered & ~(VALUE | DOUBT)
            left = right
        return gathered & ~(VALUE | DOUBT) | (UNKNOWN | OPEN if gathered & UNKNOWN else TRUE)

    return run


def conditional(interpreter: Interpreting, term: If, stance: Stance, is_base_case: bool) -> Test:
    """`a if c else true` is an implication, unless `true` is where a bare recursion ends."""
    condition, *branches = term.operands
    is_its_test = list(map(_written, branches)) == [True, False]
    test = interpreter.truth(condition, stance if is_its_test else 0)
    kept = GUESSED | TESTED | PERHAPS_TESTED if is_its_test else GUESSED
    body, otherwise = (
        _unless_idle(interpreter, branch, stance, _written(branch) is not None and not is_base_case)
        for branch in branches
    )

    def run(env: Env) -> Grounded:
        chosen = test(env)
        if not chosen & UNKNOWN:
            return (body if chosen & TRUE else otherwise)(env) | chosen & kept
        first, second = body(env), otherwise(env)
        both = first | second | chosen & kept
        if not first & second & TESTED and both & TESTED:  # The branch that holds may test nothing.
            both = both & ~TESTED | PERHAPS_TESTED
        if (first ^ second) & VALUE or both & UNKNOWN:
            interpreter.why_undecided = "the condition of an `if` is undecided"
            return both & ~(VALUE | DOUBT) | UNKNOWN | OPEN
        return both

    return run


def comparison(interpreter: Interpreting, term: Compare, sides: list[Run], stance: Stance) -> Test:
    check = interpreter.check
    if term.relations in (("in",), ("not in",)) and stance:
        sides = [sides[0], _as_loop(interpreter, sides[1])]
    first, *others = sides
    links = [
        (
            logic.COMPARISONS[relation],
            side,
            LEANS_TRUE if relation in _HOLDS_AT_A_TIE else LEANS_FALSE,
        )
        for relation, side in zip(term.relations, others, strict=True)
    ]

    def run(env: Env) -> Grounded:
        left, doubt = first(env), 0
        for compare, side, leaning in links:
            right = side(env)
            if (verdict := compare(left, right)) is False:
                return FALSE
            if verdict is None:
                doubt |= TIE | leaning if check.grounds & TIE else OPEN
            check.grounds &= ~TIE
            left = right
        return unknown(doubt, FALSE) if doubt else TRUE

    return run


def _as_loop(interpreter: Interpreting, listed: Run) -> Run:
    """`x not in xs` is `all(x != y for y in xs)`."""

    def run(env: Env) -> Any:
        values = listed(env)
        is_empty = not isinstance(values, Endless) and not as_finite(values).size
        interpreter.check.grounds |= LOOPED if is_empty else LOOPED | VISITED
        return values

    return run


def over_list(interpreter: Interpreting, term: Apply) -> Test:
    """`all` or `any` of a list of truth values."""
    listed, check, decisive = (
        interpreter.value(term.operands[0]),
        interpreter.check,
        term.op.name == "any",
    )
    combine = logic.disjunction if decisive else logic.conjunction

    def run(env: Env) -> Grounded:
        values = listed(env)
        result = combine(None if value is None else to_word(value, TRUTH) for value in each(values))
        guess(is_part(values) and result is not decisive)
        if not as_finite(values).size:
            check.grounds = check.grounds & ~VISITED | LOOPED
        return GROUNDED[result]

    return run
