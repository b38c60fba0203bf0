"""Values as they cross between a claim and a word, checked against the word's types."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from theorem_ledger.checks.check_context import context
from theorem_ledger.checks.errors import Undecided
from theorem_ledger.checks.values.domains import Endless, Finite, Upward, as_finite, each
from theorem_ledger.checks.values.guesses import guess, is_part
from theorem_ledger.checks.values.guides import Guide, guide_of, guided
from theorem_ledger.checks.values.intervals import Interval, Leaf, exact
from theorem_ledger.checks.values.measure import Measure
from theorem_ledger.checks.values.reals import Real
from theorem_ledger.checks.values.showing import show
from theorem_ledger.checks.values.types import ANY, INTEGER, NUMBER, TRUTH, Kind, Type, list_of
from theorem_ledger.plumbing import simplest


class Mismatch(TypeError):
    """A value does not have the type that its place calls for."""

    def __init__(self, value: object, wanted: Type) -> None:
        if isinstance(value, float):
            super().__init__(f"{value!r} is a float, and floats never decide a claim")
        else:
            super().__init__(f"expected {wanted}, found {show(value).text[:80]}")


def _scalar(value: Any, wanted: Type) -> Any:
    kind = wanted.kind
    if wanted.choices and value not in wanted.choices:
        raise Mismatch(value, wanted)
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        value = value.item()
    if kind is Kind.TRUTH and isinstance(value, bool):
        return value
    if kind in (Kind.INTEGER, Kind.NUMBER) and isinstance(value, numbers.Rational):
        if value.denominator == 1:
            return int(value.numerator)
        if kind is Kind.NUMBER:
            return Fraction(int(value.numerator), int(value.denominator))
    if kind is Kind.TEXT and isinstance(value, str):
        return value
    if kind is Kind.OBJECT and wanted.cls and isinstance(value, wanted.cls):
        return value
    if kind is Kind.ANY and not isinstance(value, float | complex):
        return simplest(value) if type(value) is Fraction else value
    raise Mismatch(value, wanted)


def _one_of(convert: Any, value: Any, wanted: Type) -> Any:
    for option in wanted.parts:
        try:
            return convert(value, option)
        except Mismatch:
            continue
    raise Mismatch(value, wanted)


def _is_ready(value: Any, kind: Type) -> bool:
    """The commonest values, which cross as they are."""
    if type(value) is int:
        return kind is INTEGER or kind is ANY
    if type(value) is tuple and kind.cls in (tuple, Sequence):
        item = kind.item
        return (item is INTEGER or item is ANY) and {*map(type, value)} <= {int}
    return type(value) is bool and kind is TRUTH


def to_word(value: Any, wanted: Type) -> Any:
    """An argument as the word's annotation promises it: exact, and in the right container."""
    if type(value) is wanted.cls and wanted.kind is Kind.OBJECT:
        return value
    if _is_ready(value, wanted):
        return value
    if value is None:
        raise Undecided("an argument is undecided")
    if isinstance(value, bool) and wanted.kind in (Kind.INTEGER, Kind.NUMBER):
        raise Mismatch(value, wanted)
    guess(is_part(value))
    if isinstance(value, Real) and (wanted.cls is Real or wanted.kind in (Kind.ANY, Kind.UNION)):
        return _one_of(to_word, value, wanted) if wanted.kind is Kind.UNION else value
    if isinstance(value, Interval):
        value = exact(value)
    if wanted.kind is Kind.UNION:
        return _one_of(to_word, value, wanted)
    if wanted.kind is Kind.STRATEGY:
        return getattr(value, "strategy", value)
    if wanted.kind is Kind.ENDLESS and isinstance(value, Endless):
        return value
    if wanted.kind is Kind.ENDLESS and isinstance(value, Finite) and value.size:
        # A domain such as `tuples(reals(), n)` is endless, but for some arguments.
        return Endless(lambda index: value.item_at(index % value.size), value.guide)
    if wanted.kind is Kind.LIST or (wanted.kind is Kind.ANY and type(value) is tuple):
        if not isinstance(value, tuple | range | Finite):
            raise Mismatch(value, wanted)
        if wanted.cls is Finite and isinstance(value, Finite):
            return value
        if wanted.cls is Finite and isinstance(value, range):
            whole = Guide[int](contains=lambda x: type(x) is int and x in value)
            return replace(as_finite(value), guide=whole)
        listed, item = each(value), wanted.item
        if not isinstance(value, tuple):
            context().spend(as_finite(value).size // 8)
        is_ready = isinstance(value, range) and item in (INTEGER, ANY)
        items = tuple(listed if is_ready else (_as_item(member, item) for member in listed))
        if wanted.cls is Finite:
            return Finite(len(items), items.__getitem__, may_repeat=True)
        return list(items) if wanted.cls is list else items
    value = _scalar(value, wanted)
    if wanted.cls is Real:
        return Real.of(value)
    return Fraction(value) if wanted.kind is Kind.NUMBER else value


def _as_item(member: Any, wanted: Type) -> Any:
    """A list inside a list is written out, so that Python compares it by its items."""
    is_list = wanted.kind is Kind.ANY and isinstance(member, range | Finite)
    return to_word(member, list_of(ANY) if is_list else wanted)


def from_word(value: Any, promised: Type) -> Any:
    """A word's result as claims hold it."""
    kind = promised.kind
    if type(value) is promised.cls and kind is Kind.OBJECT:
        return value
    if _is_ready(value, promised):
        return value
    if type(value) is Fraction and kind in (Kind.NUMBER, Kind.ANY):
        return simplest(value)
    if isinstance(value, Real) and (promised.cls is Real or kind is Kind.ANY):
        return value if value.rational is None else _scalar(value.rational, NUMBER)
    if value is None:
        if kind is Kind.TRUTH:
            return None
        raise Undecided("a word gave no value")
    if isinstance(value, Measure) and kind in (Kind.INTEGER, Kind.NUMBER, Kind.ANY):
        return Leaf(value)
    if kind is Kind.UNION:
        return _one_of(from_word, value, promised)
    if kind is Kind.STRATEGY:
        checked = value.map(lambda item: from_word(item, promised.item))
        return guided(checked, guide) if (guide := guide_of(value)) else checked
    if kind is Kind.ENDLESS and isinstance(value, Endless):
        if isinstance(value, Upward):
            return value
        return replace(value, item_at=lambda i: from_word(value.item_at(i), promised.item))
    is_list = type(value) in (tuple, list, Finite)
    if kind in (Kind.LIST, Kind.ENDLESS) or (kind is Kind.ANY and is_list):
        if isinstance(value, range):
            return value
        if isinstance(value, Finite):
            if not value.exhaustive:
                context().sampled("")
            item_at, item = value.item_at, promised.item
            shapes = value.shapes and from_word(value.shapes, promised)
            return replace(value, item_at=lambda i: from_word(item_at(i), item), shapes=shapes)
        if isinstance(value, str) or not hasattr(value, "__iter__"):
            raise Mismatch(value, promised)
        return tuple(from_word(item, promised.item) for item in value)
    return _scalar(value, promised)
