"""Exact numbers in their plainest type."""

from __future__ import annotations

from fractions import Fraction


def simplest(number: int | Fraction) -> int | Fraction:
    """An int where the number is whole, since ints are many times faster than fractions."""
    return number.numerator if number.denominator == 1 else number
