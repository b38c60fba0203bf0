"""Affine forms on the cube, as lists [constant, slope 1, ..., slope n]."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeVar

Rational = int | Fraction
Form = tuple[Fraction, ...]
Number = TypeVar("Number", int, Fraction, Rational)


def sums_on_cube(start: Number, choices: Iterable[tuple[Number, Number]]) -> list[Number]:
    """`start` plus one term of each pair, the term for bit 0 or for bit 1, in truth-table order."""
    sums = [start]
    for pair in choices:
        sums = [partial + term for partial in sums for term in pair]
    return sums


def values_on_cube(form: Sequence[Number]) -> list[Number]:
    """The form at every input, in truth-table order."""
    values = [form[0]]
    for slope in reversed(form[1:]):
        values += [value + slope for value in values]
    return values


def mirrored(form: Sequence[Any]) -> tuple[Any, ...]:
    """The form at the negation of x."""
    return sum(form), *(-slope for slope in form[1:])


def minimum_on_cube(form: Sequence[Rational]) -> Rational:
    return form[0] + sum(min(slope, 0) for slope in form[1:])


def maximum_on_cube(form: Sequence[Rational]) -> Rational:
    return form[0] + sum(max(slope, 0) for slope in form[1:])


def is_oriented(form: Sequence[Rational]) -> bool:
    """Whether the form is positive on the cube, with slopes all positive or all negative."""
    slopes = form[1:]
    one_sign = all(slope > 0 for slope in slopes) or all(slope < 0 for slope in slopes)
    return one_sign and minimum_on_cube(form) > 0


def common_denominator(numbers: Iterable[Rational]) -> int:
    return lcm(*(number.denominator for number in numbers))


def scaled(number: Rational, scale: int) -> int:
    """`number * scale`, for a scale that its denominator divides."""
    return number.numerator * (scale // number.denominator)


def dot(left: Sequence[Rational], right: Sequence[Rational]) -> Rational:
    return sum([a * b for a, b in zip(left, right, strict=True) if a and b])
