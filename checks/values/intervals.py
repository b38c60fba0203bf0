"""Arithmetic on numbers known only within bounds, and narrowing them just enough to compare."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeAlias

from theorem_ledger.checks.errors import Undecided
from theorem_ledger.checks.values.measure import Measure
from theorem_ledger.plumbing import simplest

Exact: TypeAlias = int | Fraction
# The only floats are the two infinities, which stand for "no bound".
End: TypeAlias = int | Fraction | float
Bounds: TypeAlias = tuple[End, End]
Supposed: TypeAlias = "tuple[Leaf, Bounds] | None"

UNBOUNDED: Bounds = (-math.inf, math.inf)
_FAR = 2**32
_MOST_STEPS = 64
# Past this many in one comparison, working out what to ask of each costs more than it saves.
_MOST_MEASURES = 12


def bits_of(value: Exact) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


class Interval:
    """A number that depends on measures."""

    def bounds(self, supposed: Supposed = None) -> Bounds:
        """The present bounds, or those that would hold if one measure had other bounds."""
        raise NotImplementedError

    def leaves(self) -> Iterator[Leaf]:
        raise NotImplementedError

    def __str__(self) -> str:
        low, high = self.bounds()
        if low == high:
            return str(low)
        if high == math.inf:
            return "unknown" if low == -math.inf else f"at least {low}"
        return f"at most {high}" if low == -math.inf else f"between {low} and {high}"


Number: TypeAlias = int | Fraction | Interval


class Leaf(Interval):
    """One measure, with the attempts on it that have already failed."""

    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self.failed_at_most: End = -math.inf
        self.failed_at_least: End = math.inf

    def bounds(self, supposed: Supposed = None) -> Bounds:
        if supposed is not None and supposed[0] is self:
            return supposed[1]
        low, high = self.measure.lower, self.measure.upper
        if not isinstance(low, int) or not (high is None or isinstance(high, int)):
            raise TypeError(f"a measure's bounds must be integers, not {low!r} and {high!r}")
        if high is not None and low > high:
            raise ArithmeticError(f"a measure's bounds contradict each other: {low} > {high}")
        return low, math.inf if high is None else high

    def leaves(self) -> Iterator[Leaf]:
        yield self

    def can_narrow(self) -> bool:
        return True

    def prove_at_most(self, goal: int) -> bool:
        low, high = self.bounds()
        if low <= goal < high and goal > self.failed_at_most:
            self.measure.try_at_most(goal)
            if (high := self.bounds()[1]) > goal:
                self.failed_at_most = goal
        return high <= goal

    def prove_at_least(self, goal: int) -> bool:
        low, high = self.bounds()
        if low < goal <= high and goal < self.failed_at_least:
            self.measure.try_at_least(goal)
            if (low := self.bounds()[0]) < goal:
                self.failed_at_least = goal
        return low >= goal

    def climb(self) -> None:
        for _ in range(_MOST_STEPS):
            if not self.prove_at_least(self.measure.lower + 1):
                return

    def settle(self) -> None:
        goal = self.measure.lower
        for _ in range(_MOST_STEPS):
            if self.prove_at_most(goal):
                break
            self.prove_at_least(goal + 1)
            goal = max(goal + 1, self.measure.lower)
        self.climb()


class Derived(Interval):
    def __init__(self, combine: Callable[..., Bounds], *operands: Number) -> None:
        self.combine = combine
        self.operands = operands

    def bounds(self, supposed: Supposed = None) -> Bounds:
        return self.combine(*(bounds(operand, supposed) for operand in self.operands))

    def leaves(self) -> Iterator[Leaf]:
        for operand in self.operands:
            yield from leaves(operand)


def bounds(number: Number, supposed: Supposed = None) -> Bounds:
    return number.bounds(supposed) if isinstance(number, Interval) else (number, number)


def leaves(number: Number) -> Iterator[Leaf]:
    return number.leaves() if isinstance(number, Interval) else iter(())


def exact(number: Number) -> Exact:
    """The value itself, narrowing as far as that takes."""
    if type(number) is int:
        return number
    for _ in _settling(list(leaves(number))):
        low, high = bounds(number)
        if low == high and not isinstance(low, float):
            return simplest(low)
    raise Undecided(f"an exact value is needed, but it is only known to be {number}")


def _settling(measures: list[Leaf]) -> Iterator[None]:
    """Settle measures in turn, pausing ever more rarely, since each pause reads them all."""
    yield
    for count, leaf in enumerate(measures, start=1):
        leaf.settle()
        if count.bit_count() == 1 or count == len(measures):
            yield


def _first(low: int, high: int, holds: Callable[[int], bool]) -> int | None:
    """The least k in low..high at which a monotone condition holds. It is mostly near `low`."""
    if low > high or not holds(high):
        return None
    stride = 1
    while low + stride <= high and not holds(low + stride - 1):
        low, stride = low + stride, 2 * stride
    high = min(high, low + stride - 1)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


class _Narrowing:
    def __init__(self, left: Number, right: Number, strict: bool) -> None:
        self.left, self.right, self.strict = left, right, strict

    def verdict(self, supposed: Supposed = None) -> bool | None:
        left_low, left_high = bounds(self.left, supposed)
        right_low, right_high = bounds(self.right, supposed)
        if left_high < right_low or (left_high == right_low and not self.strict):
            return True
        if left_low > right_high or (left_low == right_high and self.strict):
            return False
        return None

    def narrow(self, leaf: Leaf, wanted: bool) -> None:
        """Ask one measure for the weakest bound that would give the wanted verdict."""
        low, high = leaf.bounds()
        bottom = int(low)
        top = bottom + _FAR if high == math.inf else int(high)
        if self.verdict((leaf, (low, bottom))) is wanted:
            too_weak = _first(bottom, top, lambda k: self.verdict((leaf, (low, k))) is not wanted)
            if leaf.prove_at_most(top if too_weak is None else too_weak - 1):
                return
        floor = _first(bottom, top, lambda k: self.verdict((leaf, (k, high))) is wanted)
        if floor is not None:
            leaf.prove_at_least(floor)

    def attempts(self) -> Iterator[None]:
        """Narrow in steps of growing cost, pausing after each."""
        larger, smaller = list(leaves(self.right)), list(leaves(self.left))
        measures = larger + smaller
        if len(measures) > _MOST_MEASURES:
            yield from _settling(measures)
            return
        if len(measures) > 1:
            # Lower bounds are the cheap side, and show how small the left side must be.
            for leaf in larger:
                leaf.climb()
                yield
        for settled in [None, *measures]:
            if settled is not None:
                settled.settle()
                yield
            for wanted in (True, False):
                for leaf in filter(lambda leaf: leaf.can_narrow(), measures):
                    self.narrow(leaf, wanted)
                    yield


def less(left: Number, right: Number, *, strict: bool) -> bool | None:
    """Whether left < right (or <=), in three-valued logic."""
    # One measure against an integer is the usual case, and needs no search for what to ask.
    if type(left) is Leaf and type(right) is int:
        if left.prove_at_most(right - strict):
            return True
        if left.prove_at_least(right - strict + 1):
            return False
    elif type(left) is int and type(right) is Leaf:
        if right.prove_at_least(left + strict):
            return True
        if right.prove_at_most(left + strict - 1):
            return False
    comparison = _Narrowing(left, right, strict)
    if (verdict := comparison.verdict()) is None:
        for _ in comparison.attempts():
            if (verdict := comparison.verdict()) is not None:
                break
    return verdict
