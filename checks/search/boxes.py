"""Deciding a claim on whole intervals, by cutting them up until balls settle each part."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import TypeAlias

from theorem_ledger.checks.errors import OutOfSteps
from theorem_ledger.checks.search.referee import LIMITS, NoValue, Referee, Seen
from theorem_ledger.checks.search.shrinking import completed, shrunk
from theorem_ledger.checks.search.spaces import Member, Point, Space
from theorem_ledger.checks.values.reals import Side
from theorem_ledger.ledger import Result, count

# The two ends for each variable that is not a name.
Box: TypeAlias = dict[str, tuple[Fraction, Fraction]]

_MOST_CUTS = 48  # of one side, past which 64 bits tell no more
_SETTLED = (Seen.PASSED, Seen.PERHAPS, Seen.UNTESTED, Seen.EXCLUDED)


def boxes(referee: Referee) -> Result:
    whole: Box = {}

    def first(level: int, space: Space) -> Member:
        whole[space.binder.name] = Fraction(space.domain.low), Fraction(space.domain.high)
        return space.at(0)

    waiting, left = deque([(whole, 0)]), list[tuple[Box, int]]()
    settled, is_tested = 0, False
    try:
        completed(referee, Point(), first)
    except LIMITS:
        return Result("unchecked", scope="the intervals could not be worked out")
    with suppress(OutOfSteps):
        while waiting:
            box, cuts = waiting[0]
            on_box = _on_the_box(referee, box)
            if on_box not in _SETTLED or not is_tested:
                middle, seen = _at_the_middle(referee, box)
                if middle and seen is Seen.FOUND:
                    result = shrunk(referee, middle)
                    result.scope = "a counterexample, found by subdividing the intervals"
                    return result
                is_tested |= seen is Seen.PASSED
            waiting.popleft()
            if on_box in _SETTLED:
                settled += 1
            elif cuts >= _MOST_CUTS * len(whole):
                left.append((box, cuts))
            else:
                name = list(whole)[cuts % len(whole)]
                low, high = box[name]
                halves = (low, (low + high) / 2), ((low + high) / 2, high)
                waiting += ((box | {name: half}, cuts + 1) for half in halves)
    left += waiting
    if not is_tested or not settled:
        return Result("unchecked", scope="no part of the intervals could be decided as a whole")
    ranges = ", ".join(f"{b.name} in {b.text}" for b in referee.binders if not b.is_name)
    parts = count(settled, "box", "boxes")
    if referee.check.samples or left:
        scope = f"every real {ranges}" + (f", but for {_remainder(left)}" if left else "")
        scope = "sampled, " * bool(referee.check.samples) + scope
        return Result("confirmed", instances=settled, undecided=len(left), scope=scope)
    return Result("confirmed", True, f"every real {ranges}, in {parts}", instances=settled)


def _on_the_box(referee: Referee, box: Box) -> Seen:
    def side(level: int, space: Space) -> Member:
        return Member(Side(*box[space.binder.name]), None, space)

    referee.check.is_on_a_box = True
    try:
        point = completed(referee, Point(), side)
        return referee.test(point) if point else Seen.OPEN
    except OutOfSteps:
        raise
    except (*LIMITS, NoValue):  # Only a single point can show that it has no value.
        return Seen.OPEN
    finally:
        referee.check.is_on_a_box = False


def _at_the_middle(referee: Referee, box: Box) -> tuple[Point | None, Seen]:
    def middle(level: int, space: Space) -> Member | None:
        return next(space.members([sum(box[space.binder.name]) / 2]), None)

    try:
        point = completed(referee, Point(), middle)
        return point, referee.test(point) if point else Seen.OPEN
    except OutOfSteps:
        raise
    except LIMITS:
        return None, Seen.OPEN


def _remainder(left: Sequence[tuple[Box, int]]) -> str:
    """With its share, since parts at both ends have the whole interval as their hull."""

    def rounded(end: Fraction, rounding: str, digits: int = 4) -> Decimal:
        return Context(prec=digits, rounding=rounding).divide(end.numerator, end.denominator)

    parts, share = [box for box, _ in left], sum(Fraction(1, 1 << cuts) for _, cuts in left)
    hull = " and ".join(
        f"{rounded(min(box[name][0] for box in parts), ROUND_FLOOR)} <= {name} <= "
        f"{rounded(max(box[name][1] for box in parts), ROUND_CEILING)}"
        for name in parts[0]
    )
    percent = rounded(100 * max(Fraction(share), Fraction(1, 10**4)), ROUND_CEILING, 2)
    return f"a part within {hull} (at most {percent:f}% of the whole)"
