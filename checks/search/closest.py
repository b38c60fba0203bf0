"""The binding at which an inequality came nearest to failing. It decides nothing."""

from __future__ import annotations

import math
from contextlib import suppress
from operator import itemgetter
from typing import Any

from theorem_ledger.checks.check_context import allowance
from theorem_ledger.checks.search.referee import LIMITS, Referee, Seen, with_sides
from theorem_ledger.checks.search.sides import inequalities
from theorem_ledger.checks.search.spaces import Point
from theorem_ledger.checks.values.reals import FLOAT_NOISE, Real
from theorem_ledger.checks.values.showing import as_json
from theorem_ledger.ledger import Result


def estimates(*sides: Any) -> list[float]:
    return [side.estimate() if isinstance(side, Real) else float(side) for side in sides]


def _nearness(left: Any, right: Any) -> float:
    """The gap as a share of the sides, so that small values are not near for being small."""
    is_exact = not isinstance(left, Real) and not isinstance(right, Real)
    if not is_exact:
        left, right = estimates(left, right)
    share = float(abs(left - right) / (abs(left) + abs(right) or 1))
    return share if share > (0 if is_exact else FLOAT_NOISE) else math.inf


class Closest:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.nearness = referee, math.inf
        self.point: Point | None = None
        self.varies = False
        compared = referee.compared
        self.is_wanted = bool(
            compared and compared.relations[0] != "==" and not referee.statement.exists
        )

    def offer(self, point: Point) -> None:
        """The referee has just passed it."""
        if not self.is_wanted:
            return
        with suppress(*LIMITS):
            sides = self.referee.sides(point, self.referee.interpreter.trace)
            nearness = _nearness(*sides.values) if sides else math.inf
            self.varies |= nearness != self.nearness and max(nearness, self.nearness) < math.inf
            if nearness < self.nearness:
                self.point, self.nearness = point, nearness

    def added_to(self, result: Result) -> Result:
        if self.point and self.varies and result.first_undecided is None:
            with suppress(*LIMITS), allowance(None):
                if self.referee.test(self.point) is Seen.PASSED:
                    with_closest_call(result, self.referee, self.point)
        return result


def with_closest_call(result: Result, referee: Referee, point: Point) -> Result:
    """At the point that the referee has just passed."""
    result.closest = as_json(point.env)
    with suppress(*LIMITS):
        tested = list(inequalities(referee.statement, point.env, referee.interpreter.trace))
        numbers = [
            (_nearness(*sides.values), sides)
            for sides in tested
            if sides.are_numbers and sides.holds()
        ]
        near, sides = min(numbers, key=itemgetter(0), default=(math.inf, None))
        if near < math.inf:
            result.nearness = near
        with_sides(result, sides if near < math.inf or len(tested) != 1 else tested[0])
    return referee.explained(result, point)
