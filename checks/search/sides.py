"""The two sides of the comparison that a counterexample breaks, or that a closest call strains."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from theorem_ledger.checks.language.terms import Bind, Compare, Junction, Term, Var
from theorem_ledger.checks.values import logic
from theorem_ledger.checks.values.reals import Real

Trace = list[tuple[Term | str, Any]]


@dataclass(frozen=True)
class Sides:
    relation: str
    terms: tuple[Term, Term]
    values: tuple[Any, Any]

    @property
    def are_numbers(self) -> bool:
        return all(type(side) in (int, Fraction) or isinstance(side, Real) for side in self.values)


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
        if values[at] is not None and values[at + 1] is not None:
            left, right = compared.operands[at : at + 2]
            yield Sides(relation, (left, right), (values[at], values[at + 1]))


def broken(claim: Term, env: Mapping[str, Any], trace: Trace) -> Sides | None:
    """In a claim that has just been found false."""
    found = (sides for asked in _suspects(claim, env) for sides in sides_of(asked, env, trace))
    if only_comparison(claim):
        return next(found, None)
    return next((s for s in found if logic.COMPARISONS[s.relation](*s.values) is False), None)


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
