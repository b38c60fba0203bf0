"""Any domain as the source of the items of lists, and how the searches move among such lists."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from theorem_ledger import checks
from theorem_ledger.checks import (
    Endless,
    Finite,
    FloatChart,
    Guide,
    Refusal,
    Undecided,
    spend,
    stride,
    toward,
)
from theorem_ledger.fields.mathematics.ordering import as_set, holds, written_out

MOST_ELEMENTS = 1_000
_LOOKED_THROUGH = 2_000


def distinct(values: Sequence[Any], *, may_be_long: bool = False) -> tuple[Any, ...]:
    """Values that have no order, such as functions, keep the one that they came in."""
    if len(values) > MOST_ELEMENTS and not may_be_long:
        raise Refusal(f"a list is past the limit of {MOST_ELEMENTS:,} values")
    spend(len(values))
    if all(isinstance(value, int | Fraction | str | tuple | range | Finite) for value in values):
        return as_set(values)
    classes: set[Any] = set(map(type, values))
    if any(cls.__eq__ is object.__eq__ for cls in classes):
        raise ValueError("these values cannot be told apart exactly")
    if len(values) > MOST_ELEMENTS:
        with suppress(TypeError):  # They have no hash.
            return tuple(value for _, value in dict.fromkeys((type(x), x) for x in values))
        spend(len(values) ** 2 // 20)
    return tuple(x for place, x in enumerate(values) if not holds(values[:place], x))


class Items:
    """A short domain or a list is held in full, each value once. An endless one has no `size`."""

    def __init__(self, domain: Finite[Any] | Endless[Any]) -> None:
        self.guide, self.at = domain.guide, domain.item_at
        self.listed: tuple[Any, ...] = ()
        self.size = domain.size if isinstance(domain, Finite) else None
        if isinstance(domain, Finite) and (domain.size <= MOST_ELEMENTS or domain.may_repeat):
            self.listed = distinct(tuple(domain), may_be_long=True)
            self.guide, self.at, self.size = None, self.listed.__getitem__, len(self.listed)
        self._distinct: dict[Any, None] = {}
        self._looked_at = 0
        self.integers = {value for value in self.listed if type(value) is int}

    def of_numbers(self, role: str) -> Items:
        if any(type(value) not in (int, Fraction) for value in self.first(1)):
            raise ValueError(f"{role} must be rational numbers, or range over `reals()`")
        return self

    def first(self, count: int) -> list[Any]:
        return list(map(self.at, range(count if self.size is None else min(count, self.size))))

    def first_distinct(self, count: int) -> list[Any]:
        """An endless domain may list a value again, as `distributions` does."""
        while len(self._distinct) < count:
            if self._looked_at > _LOOKED_THROUGH * (len(self._distinct) + 1):
                raise Undecided("the domain does not seem to have so many different values")
            spend(2)
            self._distinct[written_out(tidy(self.at(self._looked_at)))] = None
            self._looked_at += 1
        return list(itertools.islice(self._distinct, count))

    def contains(self, value: Any) -> bool:
        if self.guide:
            return self.guide.contains(value)
        if self.listed:
            spend(len(self.listed) // MOST_ELEMENTS * 50)
            return value in self.integers if type(value) is int else holds(self.listed, value)
        if holds(map(written_out, self.first(_LOOKED_THROUGH)), value):
            return True
        if self.size is None or self.size > _LOOKED_THROUGH:
            raise Undecided("a domain without a guide is too large to look through")
        return False

    def edges(self) -> list[Any]:
        proposed = (
            itertools.islice(self.guide.edges(), 60) if self.guide and self.guide.edges else ()
        )
        last = [self.at(self.size - 1)] if self.size else []
        return [*self.first(2), *last, *filter(self.contains, proposed)][:14]

    def draw(self, generator: Random) -> Any:
        if self.guide and self.guide.draw and self.contains(value := self.guide.draw(generator)):
            return value
        return self.at(generator.randrange(self.size or generator.choice((4, 16, 200))))

    def move(self, value: Any, generator: Random) -> Any:
        if self.guide and self.guide.move:
            return self.guide.move(value, generator)
        if self.guide and type(value) is int:
            return value + stride(value, generator)
        return self.draw(generator)

    def smaller(self, value: Any) -> Iterator[Any]:
        if self.listed:
            place = self.listed.index(value)
            return (
                self.listed[i] for i in dict.fromkeys((0, place // 2, place - 1) if place else ())
            )
        if self.guide and self.guide.smaller:
            return itertools.islice(self.guide.smaller(value), 40)
        return toward(value, self.at(0)) if type(value) is int else iter(())

    def tuple_at(self, length: int, index: int) -> tuple[Any, ...]:
        """Of an endless domain, each item gets the bits of the index in turn."""
        spend(length)
        if self.size is None:
            bits = f"{index:b}"[::-1]
            places = [int(bits[i::length][::-1] or "0", 2) for i in range(length)]
        else:
            places = []
            for _ in range(length):
                index, place = divmod(index, self.size)
                places.append(place)
        return tuple(map(tidy, map(self.at, reversed(places))))


def tidy(value: Any) -> Any:
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def _patterned(items: Items, length: int, generator: Random) -> tuple[Any, ...]:
    """A short description: a period that repeats, or a few runs."""
    few = [items.draw(generator) for _ in range(generator.randint(1, 4))]
    if generator.random() < 0.5:
        return tuple(itertools.islice(itertools.cycle(few), length))
    return tuple(few[i] for i in sorted(generator.randrange(len(few)) for _ in range(length)))


def _resized(
    values: tuple[Any, ...], items: Items, step: int, generator: Random
) -> tuple[Any, ...]:
    place = generator.randrange(len(values) or 1)
    if step < 0:
        return values[:place] + values[place + 1 :]
    new = values[place] if values and generator.random() < 0.5 else items.draw(generator)
    return (*values[:place], new, *values[place:])


def list_guide(
    items: Items, length: int | None, *, may_resize: bool = True
) -> Guide[tuple[Any, ...]]:
    def contains(values: Any) -> bool:
        is_list = type(values) is tuple and length in (None, len(values))
        if is_list and items.integers and set(map(type, values)) == {int}:
            spend(len(values) // 16)
            return items.integers.issuperset(values)
        spend(len(values) if is_list else 0)
        return is_list and all(items.contains(tidy(value)) for value in values)

    def move(values: tuple[Any, ...], generator: Random) -> tuple[Any, ...]:
        spend(5 + len(values) // 8)
        kind, moved = generator.random(), list(values)
        if may_resize and (not values or kind < (0.4 if length is None else 0.1)):
            return _resized(values, items, generator.choice((-1, 1)), generator)
        if not values:
            return values
        i, j = (generator.randrange(len(values)) for _ in "ij")
        if kind > 0.92:
            moved[i], moved[j] = moved[j], moved[i] if kind > 0.96 else moved[j]
        elif kind > 0.8:  # All that are equal move together, which keeps a pattern.
            new = items.move(values[i], generator)
            moved = [new if value == values[i] else value for value in values]
        else:
            moved[i] = items.move(values[i], generator)
        return tuple(moved)

    def smaller(values: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        yield from (values[:i] + values[i + 1 :] for i in range(len(values) * may_resize))
        for i, value in enumerate(values):
            yield from ((*values[:i], lower, *values[i + 1 :]) for lower in items.smaller(value))

    def edges() -> Iterator[tuple[Any, ...]]:
        few, count = items.edges(), min(2 * (items.size or 4), 20) if length is None else length
        ramp = items.listed or items.first(8)
        for pattern in (*([x] for x in few), ramp, ramp[::-1], *([few[0], x] for x in few[1:5])):
            yield tuple(itertools.islice(itertools.cycle(pattern), count))
        yield from ((x, *few[:1] * (count - 1)) for x in few[1:])

    def draw(generator: Random) -> tuple[Any, ...]:
        is_free = length is None or (may_resize and generator.random() < 0.5)
        count = generator.randint(1, 10) if is_free else length or 0
        spend(count)
        if generator.random() < 0.4:
            return _patterned(items, count, generator)
        return tuple(items.draw(generator) for _ in range(count))

    def fit(values: tuple[Any, ...], generator: Random) -> tuple[Any, ...]:
        while length is not None and len(values) != length:
            spend(2 + len(values) // 8)
            values = _resized(values, items, length - len(values), generator)
        return tuple(x if items.contains(tidy(x)) else items.draw(generator) for x in values)

    item_chart = items.guide.chart if items.guide else None
    return Guide(
        contains=contains,
        edges=edges,
        move=move,
        smaller=smaller,
        draw=draw,
        size=None if length is None else len,
        fit=fit,
        chart=_list_chart(item_chart, length) if item_chart and length else None,
    )


def _list_chart(item: FloatChart, length: int) -> FloatChart:
    def column(rows: Any) -> Any:
        import numpy as np

        return checks.Lists.packed(
            np.full(len(rows), length), item.column(rows.reshape(-1, item.dimension))
        )

    def member(row: Any) -> tuple[Any, ...]:
        spend(10 * length)
        return tuple(map(item.member, row.reshape(length, -1)))

    return FloatChart(length * item.dimension, column, member)
