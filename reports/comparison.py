"""The two numbers that a check compared, in one format."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

from theorem_ledger.ledger import CheckStatus

_NUMBER = re.compile(r"(about )?(-?\d{1,1000}(?:/\d{1,1000}|(?:\.\d+)?(?:e[-+]?\d{1,3})?))")
_DIGITS = 8


@dataclass(frozen=True)
class Comparison:
    """The difference has no sign."""

    left: str
    relation: str
    right: str
    values: tuple[str, str]
    difference: str


def comparison(check: CheckStatus) -> Comparison | None:
    if not (found := check.compared):
        return None
    first, second = map(_number, found.values)
    if not first or not second:  # A measure may be known only by its bounds.
        as_found = Comparison(
            found.left, found.relation, found.right, found.values, check.margin or ""
        )
        return as_found if check.margin else None
    (a, a_is_rounded), (b, b_is_rounded) = first, second
    is_rounded = a_is_rounded or b_is_rounded
    # The digits that both sides share say nothing about their difference.
    shared = len(str(int(max(abs(a), abs(b)) / abs(a - b)))) if a != b else 0
    digits = _DIGITS if is_rounded else max(_DIGITS, shared + 2)
    show = _whole if a.denominator == b.denominator == 1 and not is_rounded else _decimal
    values = show(a, digits, a_is_rounded), show(b, digits, b_is_rounded)
    # The margin was worked out before the sides were rounded.
    margin = _number(check.margin) if check.margin else (abs(a - b), is_rounded)
    difference = show(margin[0], _DIGITS, margin[1]) if margin else check.margin or ""
    return Comparison(found.left, found.relation, found.right, values, difference)


def _number(text: str) -> tuple[Fraction, bool] | None:
    """With whether it was rounded."""
    if found := _NUMBER.fullmatch(text):
        with contextlib.suppress(ValueError, ZeroDivisionError):
            return Fraction(found[2]), bool(found[1])
    return None


def _whole(number: Fraction, *_: object) -> str:
    return f"{number.numerator:,}"


def _decimal(number: Fraction, digits: int, is_rounded: bool) -> str:
    with localcontext(prec=digits):
        value = Decimal(number.numerator) / Decimal(number.denominator)
    return "about " * (is_rounded or Fraction(value) != number) + f"{value:g}"
