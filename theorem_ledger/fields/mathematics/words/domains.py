"""Domains of numbers."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

from theorem_ledger.checks import Endless, FloatChart, Guide, Real, Span, Undecided, spend, word
from theorem_ledger.fields.mathematics.numbering import signed

_FINEST = 2**128


@word(cost=1, lean="Int")
def integers() -> Endless[int]:
    """0, 1, -1, 2, -2 and so on."""
    return Endless(signed, Guide(contains=lambda x: type(x) is int))


def _positive_rational(position: int) -> Fraction:
    """The Calkin-Wilf sequence from position 1, which holds each positive rational once."""
    top = bottom = 1
    for bit in bin(position)[3:]:
        top, bottom = (top + bottom, bottom) if bit == "1" else (top, top + bottom)
    return Fraction(top, bottom)


def _rational(index: int) -> Fraction:
    if index == 0:
        return Fraction(0)
    size = _positive_rational((index + 1) // 2)
    return size if index % 2 else -size


def _rational_edges() -> Iterator[Fraction]:
    yield Fraction(0)
    for size in (1, 2, 3, 10, 10**3, 10**6, 10**12, 2**64, 10**40):
        tiny = Fraction(1, size)
        for value in (Fraction(size), tiny, 1 - tiny, 1 + tiny):
            yield from (value, -value)


def _move_rational(x: Fraction, generator: random.Random) -> Fraction:
    sign = generator.choice((-1, 1))
    match generator.randrange(6):
        case 0:
            return Fraction(x.numerator + sign, x.denominator)
        case 1:
            return Fraction(x.numerator, max(1, x.denominator + sign))
        case 2:
            return x * Fraction(generator.choice((-1, 1, 2, 3)), generator.randint(1, 3))
        case 3:
            return Fraction(x).limit_denominator(generator.randint(1, x.denominator))
    scale = x.denominator.bit_length() + 3
    moved = x + sign * Fraction(2) ** generator.randint(-scale, math.ceil(x).bit_length() + 1)
    # Otherwise each such step could double the length of the fraction.
    return moved.limit_denominator(max(x.denominator, _FINEST))


def _simpler_rationals(x: Fraction) -> Iterator[Fraction]:
    def height(y: Fraction) -> tuple[int, bool]:
        return abs(y.numerator) + y.denominator, y < 0

    x = Fraction(x)
    near = {Fraction(0), Fraction(1), -x, Fraction(math.floor(x)), Fraction(math.ceil(x))}
    near |= {x.limit_denominator(1 << bits) for bits in range(min(x.denominator.bit_length(), 64))}
    for shift in range(min(x.numerator.bit_length(), 64)):
        step = (abs(x.numerator) >> shift) * (1 if x > 0 else -1)
        near.add(Fraction(x.numerator - step, x.denominator))
    for shift in range(1, min(x.denominator.bit_length(), 64)):
        near.add(Fraction(x.numerator, x.denominator - (x.denominator >> shift)))
    return iter(sorted((y for y in near if height(y) < height(x)), key=lambda y: (height(y), y)))


@word(cost=1, lean="Rat")
def rationals() -> Endless[Fraction]:
    """0, 1, -1, 1/2, -1/2, 2, -2 and so on: every fraction, once."""
    guide = Guide(
        contains=lambda x: type(x) in (int, Fraction),
        edges=_rational_edges,
        move=_move_rational,
        smaller=_simpler_rationals,
    )
    return Endless(_rational, guide)


def _is_number(x: Any) -> bool:
    return type(x) in (int, Fraction)


def near_float(x: float) -> Fraction:
    """A short fraction that is as good as the float."""
    return Fraction(f"{x:.12g}") if math.isfinite(x) else Fraction(0)


def _nudged(x: Fraction, generator: random.Random) -> Fraction:
    spend(10)
    if generator.random() < 0.2 or abs(x) > 2**500:
        return _move_rational(Fraction(x), generator)
    scale = max(abs(float(x)), generator.random() < 0.3) or 1
    return near_float(x + scale * generator.gauss() * 10 ** generator.uniform(-3, 0.3))


def _real_guide(
    contains: Callable[[Any], bool],
    edges: Callable[[], Iterable[Fraction]],
    onto: Callable[[Any], Any],
) -> Guide[Fraction]:
    """`onto` maps an array of floats smoothly into the domain."""

    def member(row: Any) -> Fraction:
        return near_float(float(onto(row[0])))

    def draw(generator: random.Random) -> Fraction:
        spend(10)
        return Fraction(f"{onto(generator.gauss() * generator.choice((0.5, 1, 3))):.3g}")

    return Guide(
        contains=lambda x: _is_number(x) and contains(x),
        edges=edges,
        move=_nudged,
        smaller=_simpler_rationals,
        draw=draw,
        chart=FloatChart(1, lambda rows: onto(rows[..., 0]), member),
    )


@word(cost=1)
def reals() -> Endless[Fraction]:
    """The real numbers. They are tested at rational points, so a counterexample is exact."""
    return Endless(_rational, _real_guide(lambda x: True, _rational_edges, lambda t: t + t**3 / 4))


@word(cost=1)
def positive_reals() -> Endless[Fraction]:
    """The real numbers above 0."""
    guide = _real_guide(lambda x: x > 0, _rational_edges, lambda t: math.e ** (t + t**3 / 20))
    return Endless(lambda index: _positive_rational(index + 1), guide)


@word(name="reals", cost=10, eager=True)
def reals_between(a: Real, b: Real) -> Span:
    """The real numbers from a to b, with both ends."""
    (least, low), (high, most) = (Real.of(end).rational_bounds() for end in (a, b))
    if least > most:
        raise ValueError(f"the interval is empty: {Real.of(a)} is above {Real.of(b)}")
    if low > high:
        raise Undecided("the two ends cannot be told apart")

    def contains(x: Any) -> bool:
        is_plain = low <= x <= high or not least <= x <= most
        return (
            bool(low <= x <= high)
            if is_plain
            else (Real.of(a) - x).sign() <= 0 <= (Real.of(b) - x).sign()
        )

    def item_at(index: int) -> Fraction:
        share = _positive_rational(index - 1) if index > 1 else None
        return Fraction(low + (high - low) * (index if share is None else share / (1 + share)))

    def edges() -> Iterator[Fraction]:
        shares = (Fraction(1, 10**k) for k in (1, 3, 6, 12))
        near_ends = (x for s in shares for x in (low + (high - low) * s, high - (high - low) * s))
        return itertools.chain(near_ends, map(Fraction, (0, 1, -1)))

    def onto(t: Any) -> Any:
        return float(low) + float(high - low) * t * t / (1 + t * t)

    return Span(item_at, _real_guide(contains, edges, onto), low=least, high=most)
