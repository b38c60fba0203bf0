"""Counting what the referee saw, and the outcome that those counts give."""

from __future__ import annotations

from dataclasses import replace

from theorem_ledger.checks.check_context import allowance
from theorem_ledger.checks.errors import OutOfSteps, Undecided, explain
from theorem_ledger.checks.language.statements import Statement
from theorem_ledger.checks.search.closest import Closest
from theorem_ledger.checks.search.referee import UNDECIDED, NoValue, Referee, Seen
from theorem_ledger.checks.search.scope import LONGEST_BITS
from theorem_ledger.checks.search.spaces import Point
from theorem_ledger.checks.values.showing import as_json
from theorem_ledger.ledger import Coverage, Result

_STEPS_FOR_A_LIMIT = 100


class Tally:
    """Where it `needs_all` bindings, as an author's check does, a limit is an error."""

    def __init__(self, referee: Referee, *, needs_all: bool) -> None:
        self.referee, self.needs_all = referee, needs_all
        self.coverage = Coverage()
        self.result = Result("undecided", coverage=self.coverage)
        self.closest = Closest(referee)
        self.closest.is_wanted &= not needs_all
        self._spanned = [binder.name for binder in referee.binders if not binder.is_name]

    def count(self, instances: int, ends: dict[str, tuple[int, int]]) -> None:
        self.result.instances += instances
        for name, (low, high) in ends.items():
            self._span(name, low, high)

    def _span(self, name: str, low: int, high: int) -> None:
        if max(-low, high).bit_length() < LONGEST_BITS:
            known = self.coverage.spans.setdefault(name, [low, high])
            known[:] = min(known[0], low), max(known[1], high)

    def saw(self, point: Point, seen: Seen) -> None:
        coverage = self.coverage
        if seen is Seen.EXCLUDED:
            return
        if self.referee.is_instance and (self.needs_all or seen not in UNDECIDED):
            self.result.instances += 1
            for name in self._spanned:
                if type(value := point.env[name]) is int:
                    self._span(name, value, value)
        if seen is Seen.PASSED:
            self.closest.offer(point)
            if coverage.tested is None:
                coverage.tested = coverage.bindings
        coverage.met_premise = True
        coverage.perhaps_tested |= seen is Seen.PERHAPS
        coverage.idle_witness |= seen is Seen.UNTESTED and self.referee.is_instance
        if seen is Seen.TIED and not self.needs_all:
            coverage.ties += 1
            if self.result.first_undecided is None and coverage.tested is None:
                self._name(point, self.referee.why(seen))
        elif seen in UNDECIDED:
            self.undecided(point, self.referee.why(seen))
            if seen is Seen.TIED_AGAINST:
                self.suspect(point, self.referee.why(seen))

    def limited(self, point: Point, limit: BaseException) -> None:
        """The binding, or the rest of it, could not be evaluated."""
        if isinstance(limit, OutOfSteps):
            raise limit
        if self.needs_all and not isinstance(limit, Undecided):
            raise NoValue(limit, point.env)
        self.referee.interpreter.trace.clear()
        self.undecided(point, explain(limit))
        self.referee.spend(_STEPS_FOR_A_LIMIT)

    def undecided(self, point: Point, reason: str) -> None:
        self.result.undecided += 1
        if self.coverage.undecided is None:
            self.coverage.undecided = self.coverage.bindings
            if self.coverage.suspect is None:
                self._name(point, reason)

    def suspect(self, point: Point, reason: str) -> None:
        """The claim looks false here, though that cannot be shown."""
        if self.coverage.suspect is None and not self.needs_all:
            self.coverage.suspect = self.coverage.bindings
            self._name(point, reason)

    def _name(self, point: Point, reason: str) -> None:
        self.result.first_undecided, self.result.message = as_json(point.env), reason
        with allowance(None):
            self.referee.explained(self.result, point)

    def found(self, point: Point) -> Result:
        verdict = self.referee.verdict(point)
        record = None if self.needs_all else verdict.record
        counts = self.result.instances, self.result.undecided
        return replace(
            verdict, instances=counts[0], undecided=counts[1], record=record, coverage=self.coverage
        )


def concluded(result: Result, statement: Statement, *, needs_all: bool) -> Result:
    """The outcome of a search that found nothing."""
    coverage = result.coverage
    assert coverage is not None
    is_tested = coverage.tested is not None
    is_open = result.first_undecided is not None and (needs_all or not is_tested)
    if is_open or coverage.suspect is not None:
        return replace(result, outcome="undecided")
    if is_tested and not result.undecided:
        values = result.values if result.closest else []
        result = replace(result, first_undecided=None, message="", values=values)
    if not coverage.met_premise:
        cause = "no binding passes `where`" if statement.where else "the domain is empty"
        return replace(result, outcome="vacuous", message=cause)
    if statement.exists and not coverage.idle_witness:
        message = "no witness in this range, which refutes nothing"
        return replace(result, outcome="undecided", message=message)
    if is_tested and not statement.exists:
        return replace(result, outcome="confirmed")
    if coverage.perhaps_tested:
        return replace(result, outcome="undecided", message="the premise was never known to hold")
    message = "its premise never held, or it ranged over nothing"
    return replace(result, outcome="vacuous", message=message)
