"""Scoring many bindings at once in floats. Only those that promise something go to the referee."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from theorem_ledger.checks.backends.batch.columns import Array, Batch, Column, Pooled
from theorem_ledger.checks.backends.batch.formulas import Formulas
from theorem_ledger.checks.backends.batch.margin import RELATIVE, TIE, Margins
from theorem_ledger.checks.check_context import allowance, steps_left
from theorem_ledger.checks.errors import OutOfTime
from theorem_ledger.checks.search.referee import LIMITS, Referee, Seen
from theorem_ledger.checks.search.spaces import Point

# A binding outside the premise is further than any inside it.
OUTSIDE = 1e6
NOWHERE = math.inf
_MOST_KNOWN = 200_000


class Found(BaseException):
    """Leaves Hypothesis at once, which an ordinary exception would not."""

    def __init__(self, point: Point) -> None:
        self.point = point


@contextmanager
def passing_over_limits(steps: int) -> Iterator[None]:
    """Gives up what takes more steps, or wanders past a limit."""
    try:
        with allowance(min(steps, steps_left())):
            yield
    except OutOfTime:
        raise
    except LIMITS:
        pass


def is_tie(distance: float) -> bool:
    return distance < 100 * TIE


class Scorer:
    """`closest` has the bindings that came nearest to failing without a tie, nearest last."""

    def __init__(self, referee: Referee) -> None:
        self.referee, statement = referee, referee.statement
        margins = Margins(Formulas(referee.interpreter, approximate=True))
        self._to_premise = margins.distance(statement.where, True) if statement.where else None
        self._to_failure = margins.to_failure(statement.where, statement.claim)
        self.budget = steps_left()
        self.screened = self.steps_of_false_alarms = 0
        self.passed: list[Point] = []  # by the referee
        self.closest: list[tuple[float, Point]] = []
        self.inside: Point | None = None  # one that passes the premise
        self.distances: set[float] = set()
        self.largest: dict[str, int] = {}
        self._known: dict[object, float] = {}

    def margins(
        self, rows: int, columns: Mapping[str, Column], ceilings: Array = NOWHERE
    ) -> tuple[Array, Array]:
        """The distances from the premise and from failing. The second is NaN where it has none.

        A premise is often the costly part, so it is left out where the claim is above its ceiling.
        """
        self.referee.spend(30 + rows // 20)
        self.screened += rows
        table, outside = Batch(rows, columns, approximate=True), np.zeros(rows)
        with np.errstate(all="ignore"):
            far = np.array(self._to_failure(own := table.apart()), dtype=float)
            far[own.doubtful] = np.nan
            if self._to_premise:
                outside[far > ceilings] = NOWHERE
                if len(wanted := np.flatnonzero(outside == 0)):
                    outside[wanted] = self._to_premise(table.below(wanted))
                outside[table.doubtful] = np.nan
        return outside, far

    def scores(
        self,
        points: Sequence[Point],
        relative: Sequence[bool],
        ceilings: Sequence[float] | None = None,
    ) -> list[float]:
        """Lower is nearer to a counterexample. Raises Found."""
        keys = [
            _key(point, is_relative) for point, is_relative in zip(points, relative, strict=True)
        ]
        scores = [self._known.get(key, math.nan) for key in keys]
        if not (new := [row for row, score in enumerate(scores) if math.isnan(score)]):
            return scores
        columns: dict[str, Any] = {
            name: Pooled.of([points[row].env[name] for row in new]) for name in points[0].env
        }
        columns[RELATIVE] = np.array([relative[row] for row in new])
        limits = np.array([ceilings[row] if ceilings else NOWHERE for row in new])
        try:
            margins = self.margins(len(new), columns, limits)
        except LIMITS:
            raise
        except Exception:  # The referee knows whether a word is at fault, and at which binding.
            for row in new:
                self.tested(points[row])
            raise
        for row, outside, far in zip(new, *(part.tolist() for part in margins), strict=True):
            scores[row] = self._score(points[row], relative[row], outside, far)
            if outside != NOWHERE and len(self._known) < _MOST_KNOWN:
                self._known[keys[row]] = scores[row]
        return scores

    def _score(self, point: Point, is_relative: bool, outside: float, far: float) -> float:
        if outside > 0:
            return OUTSIDE + outside
        if not far > 0 or math.isnan(outside):  # It seems to fail, or to have no value.
            self.examine(point)
            return NOWHERE
        self.inside = self.inside or point
        for name, value in point.env.items():
            if type(value) is int and abs(value) > abs(self.largest.get(name, 0)):
                self.largest[name] = value
        if is_relative and not is_tie(far):
            self.distances |= {far} if len(self.distances) < 2 else set()
            if not self.closest or far < self.closest[-1][0]:
                self.closest.append((far, point))
        return far

    def examine(self, point: Point) -> None:
        """Floats can mislead again and again, so false alarms get only a share of the effort."""
        if self.steps_of_false_alarms < self.budget // 4:
            before = self.referee.check.steps
            self.tested(point)
            self.steps_of_false_alarms += self.referee.check.steps - before

    def tested(self, point: Point) -> bool:
        """Whether the referee passes it. Raises Found."""
        try:
            with allowance(max(self.budget // 4, self.referee.steps)):
                seen = self.referee.test(point)
        except OutOfTime:
            raise
        except LIMITS:
            return False
        if seen is Seen.FOUND:
            raise Found(point)
        self.passed += [point] * (seen is Seen.PASSED)
        return seen is Seen.PASSED


def _key(point: Point, is_relative: bool) -> object:
    key = (is_relative, *point.env.values())
    try:
        hash(key)
    except TypeError:  # A value that cannot be hashed is measured every time.
        return object()
    return key
