"""The two sides of the comparison that a counterexample breaks, or that a closest call strains."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from theorem_ledger.checks.language.statements import Statement
from theorem_ledger.checks.language.terms import (
    Apply,
    Bind,
    Call,
    Compare,
    Definitions,
    If,
    Junction,
    Term,
    Var,
    walk,
)
from theorem_ledger.checks.values import logic
from theorem_ledger.checks.values.intervals import Interval, bits_of, bounds
from theorem_ledger.checks.values.reals import Real
from theorem_ledger.checks.values.showing import show
from theorem_ledger.checks.values.types import Kind

_LONGEST_EXACT_BITS = 200
_INEQUALITIES = frozenset(["<", "<=", ">", ">=", "!="])

Trace = list[tuple[Term | str, Any]]


@dataclass(frozen=True)
class Sides:
    relation: str
    terms: tuple[Term, Term]
    values: tuple[Any, Any]

    @property
    def are_numbers(self) -> bool:
        return all(type(side) in (int, Fraction) or isinstance(side, Real) for side in self.values)

    def holds(self) -> logic.Truth:
        return logic.COMPARISONS[self.relation](*self.values)

    def gap(self) -> str | None:
        """How far apart two numbers are. A measure may be known only by its bounds."""
        left, right = self.values
        if self.are_numbers:
            return brief(abs(left - right))
        if not all(type(x) in (int, Fraction) or isinstance(x, Interval) for x in self.values):
            return None
        (a, b), (c, d) = bounds(left), bounds(right)
        least = max(a - d, c - b, 0)
        return brief(least) if a == b and c == d else f"at least {brief(least)}" if least else None

    def difference(self) -> tuple[str, Any] | None:
        """Of two values that are no numbers, such as matrices, with its text."""
        (first, second), (left, right) = self.terms, self.values
        are_alike = first.type.kind is Kind.OBJECT and type(left) is type(right)
        if are_alike and not isinstance(left, Interval):
            with suppress(ValueError, TypeError):
                return f"{first.text} - ({second.text})", left - right
        return None


def brief(value: object) -> str:
    if isinstance(value, int | Fraction) and bits_of(value) > _LONGEST_EXACT_BITS:
        return str(Real.of(value))
    return show(value).text


def only_comparison(claim: Term) -> Compare | None:
    while isinstance(claim, Junction) and claim.connective == "implies":
        claim = claim.operands[1]
    return claim if isinstance(claim, Compare) and len(claim.operands) == 2 else None


def sides_of(compared: Compare, env: Mapping[str, Any], trace: Trace) -> Iterator[Sides]:
    """Of each link of the chain that was evaluated."""

    def value(side: Term) -> Any:
        if side.constant:
            return side.extremes[0]
        if isinstance(side, Var) and side.name in env:
            return env[side.name]
        key = side.name if isinstance(side, Var) else side
        return next((value for part, value in reversed(trace) if part == key), None)

    values = list(map(value, compared.operands))
    for at, relation in enumerate(compared.relations):
        if not relation.endswith("in") and all(x is not None for x in values[at : at + 2]):
            left, right = compared.operands[at : at + 2]
            yield Sides(relation, (left, right), (values[at], values[at + 1]))


def broken(claim: Term, env: Mapping[str, Any], trace: Trace) -> Sides | None:
    """In a claim that has just been found false."""
    found = (sides for asked in _suspects(claim, env) for sides in sides_of(asked, env, trace))
    if only_comparison(claim):
        return next(found, None)
    return next((s for s in found if s.holds() is False), None)


def _suspects(false: Term, env: Mapping[str, Any]) -> list[Compare]:
    """The comparisons of which, if one is false, that explains why this term is."""
    match false:
        case Compare():
            return [false]
        case Bind("all") if all(env.keys().isdisjoint(c.names) for c in false.clauses):
            return _suspects(false.element, env)
        case Junction("and"):
            return [part for part in false.operands if isinstance(part, Compare)]
        case Junction("or" | "implies"):
            return _suspects(false.operands[-1], env)
    return []


def _asserted(term: Term, definitions: Definitions) -> Iterator[Compare]:
    """Its comparisons, apart from those in premises."""
    match term:
        case Compare():
            yield term
        case Bind():
            yield from _asserted(term.element, definitions)
        case Call() if term.signature in definitions:
            others = {key: value for key, value in definitions.items() if key != term.signature}
            yield from _asserted(definitions[term.signature].body, others)
        case If() | Junction():
            has_premise = isinstance(term, If) or term.connective == "implies"
            for part in term.operands[has_premise:]:
                yield from _asserted(part, definitions)


def inequalities(statement: Statement, env: Mapping[str, Any], trace: Trace) -> Iterator[Sides]:
    """Those of the claim itself that were evaluated, outside its loops."""
    for compared in _asserted(statement.claim, {}):
        if all(side.free <= env.keys() for side in compared.operands):
            found = sides_of(compared, env, trace)
            yield from (sides for sides in found if sides.relation in _INEQUALITIES)


def asserted_inequalities(statement: Statement) -> list[Compare]:
    compared = _asserted(statement.claim, statement.definitions)
    return [each for each in compared if _INEQUALITIES.intersection(each.relations)]


def why_no_closest_call(statement: Statement) -> str:
    if not (unequal := asserted_inequalities(statement)):
        compared = _asserted(statement.claim, statement.definitions)
        is_equation = any("==" in each.relations for each in compared)
        return "the claim is an equation" if is_equation else "the claim asserts no inequality"
    words = (term.op for term in walk(*unequal) if isinstance(term, Apply))
    if measure := next((op.name for op in words if op.is_measure), None):
        return f"`{measure}` is worked out only far enough to decide the claim"
    return "wherever it was tried, its two sides were equal, or equally far apart"
