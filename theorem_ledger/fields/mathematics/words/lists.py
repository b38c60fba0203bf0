"""Lists and sets.

A set is a list in increasing order without repeats, so `==`, `in` and `len` apply to it.
"""

import itertools
import math
import operator
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from theorem_ledger.checks import Endless, Finite, Guide, Refusal, context, word
from theorem_ledger.fields.mathematics import batched
from theorem_ledger.fields.mathematics.graph import members
from theorem_ledger.fields.mathematics.items import MOST_ELEMENTS, Items, distinct, list_guide, tidy
from theorem_ledger.fields.mathematics.numbering import combination
from theorem_ledger.fields.mathematics.ordering import as_set, by_rank, holds, in_order
from theorem_ledger.fields.mathematics.words.integers import require_at_least

_LONGEST = 10_000_000


def _require_short(length: int) -> None:
    if length > _LONGEST:
        raise Refusal(f"a list is past the limit of {_LONGEST:,} values")
    context().spend(length)


@word(name="sorted")
def sorted_(values: Sequence[Any]) -> tuple[Any, ...]:
    """In increasing order, with repeats."""
    return by_rank(in_order, values)


@word(name="reversed")
def reversed_(values: Sequence[Any]) -> tuple[Any, ...]:
    """The last value first."""
    return tuple(values[::-1])


@word
def concat(first: Sequence[Any], second: Sequence[Any]) -> tuple[Any, ...]:
    """One list after the other."""
    _require_short(len(first) + len(second))
    return (*first, *second)


@word(name="zip", batch=batched("vectors:zip_"))
def zip_(first: Sequence[Any], second: Sequence[Any]) -> tuple[tuple[Any, ...], ...]:
    """The pairs of values at the same place, in two lists of one length."""
    if len(first) != len(second):
        raise ValueError(f"the lists have the lengths {len(first)} and {len(second)}")
    return tuple(zip(first, second, strict=True))


@word(name="set")
def set_(values: Sequence[Any]) -> tuple[Any, ...]:
    """The set of the values."""
    return by_rank(as_set, values)


@word
def union(a: Sequence[Any], b: Sequence[Any]) -> tuple[Any, ...]:
    """The set of the values that are in either."""
    return set_((*a, *b))


def _combined(operation: Any, a: Sequence[Any], b: Sequence[Any]) -> tuple[Any, ...]:
    kept = operation(set(as_set(a)), set(as_set(b)))
    return tuple(filter(kept.__contains__, as_set((*a, *b))))


@word
def intersect(a: Sequence[Any], b: Sequence[Any]) -> tuple[Any, ...]:
    """The set of the values that are in both."""
    return by_rank(partial(_combined, operator.and_), a, b)


@word
def difference(a: Sequence[Any], b: Sequence[Any]) -> tuple[Any, ...]:
    """The set of the values of a that are not in b."""
    return by_rank(partial(_combined, operator.sub), a, b)


@word
def is_subset(a: Sequence[Any], b: Sequence[Any]) -> bool:
    """Whether every value of a is in b."""
    return not difference(a, b)


@word
def sumset(a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    """The set of the sums x + y, with x in a and y in b."""
    _require_short(len(a) * len(b))
    return tuple(sorted({x + y for x in a for y in b}))


@word(batch=batched("vectors:subsets"))
def subsets(values: Sequence[Any], size: int | None = None) -> Finite[tuple[Any, ...]]:
    """The subsets of up to 1,000 values, or those of one size."""
    elements = distinct(values)

    def contains(subset: Any) -> bool:
        if type(subset) is not tuple or size not in (None, len(subset)):
            return False
        rest = iter(elements)
        return all(holds(rest, value) for value in subset)

    def move(subset: tuple[Any, ...], generator: random.Random) -> tuple[Any, ...]:
        context().spend(len(elements))
        outside = [x for x in elements if x not in subset]
        leaving, entering = (generator.sample(xs, min(len(xs), 1)) for xs in (subset, outside))
        if size is None:
            leaving, entering = generator.choice(
                [(leaving, entering), (leaving, []), ([], entering)]
            )
        return tuple(x for x in elements if x in entering or (x in subset and x not in leaving))

    def smaller(subset: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        yield from (subset[:i] + subset[i + 1 :] for i in reversed(range(len(subset))))
        for i, value in enumerate(subset):
            if place := elements.index(value):
                yield (*subset[:i], elements[place - 1], *subset[i + 1 :])

    def edges() -> Iterator[tuple[Any, ...]]:
        half = len(elements) // 2
        yield from (elements, elements[::2], elements[1::2], elements[:half], elements[half:])

    def fit(subset: tuple[Any, ...], generator: random.Random) -> tuple[Any, ...]:
        return tuple(x for x in elements if x in subset)

    def item_at(index: int) -> tuple[Any, ...]:
        context().spend(len(elements))
        if size is not None:
            return combination(elements, size, index)
        return tuple(x for place, x in enumerate(elements) if index >> place & 1)

    require_at_least(0, size=size or 0)
    count = 2 ** len(elements) if size is None else math.comb(len(elements), size)
    guide = Guide(contains=contains, edges=edges, move=move, smaller=smaller, fit=fit)
    return Finite(count, item_at, guide=guide)


@word(name="subsets", limits={"size": (0, MOST_ELEMENTS)})
def subsets_of_endless(values: Endless[Any], size: int | None = None) -> Endless[tuple[Any, ...]]:
    """The finite subsets of an endless domain, or those of one size."""
    if size == 0:
        return Finite(1, lambda index: ())  # type: ignore[return-value]
    items = Items(values)
    as_list = list_guide(items, size, may_resize=size is None)

    def item_at(index: int) -> tuple[Any, ...]:
        context().spend(5 + index.bit_length())
        if size is None or size == 1:
            return as_set(tidy(items.at(place)) for place in ([index] if size else members(index)))
        reach = next(top for top in itertools.count(size) if math.comb(top, size) > index)
        context().spend(reach // 2)
        return as_set(combination(items.first_distinct(reach), size, index))

    guide = as_list.carried(
        lambda listed: as_set(map(tidy, listed)),
        tuple,
        lambda subset: as_list.contains(subset) and subset == as_set(subset),
    )
    return Endless(item_at, replace(guide, draw=None))


@word(limits={"length": (0, MOST_ELEMENTS)})
def tuples(values: Finite[Any], length: int) -> Finite[tuple[Any, ...]]:
    """The lists of this length whose items are among the values."""
    items = Items(values)
    guide = list_guide(items, length) if items.size else None
    return Finite((items.size or 0) ** length, partial(items.tuple_at, length), guide=guide)


@word(name="tuples", limits={"length": (0, MOST_ELEMENTS)})
def tuples_of_endless(values: Endless[Any], length: int) -> Endless[tuple[Any, ...]]:
    """The same of an endless domain. `tuples(reals(), n)` are the vectors."""
    items = Items(values)
    if not length:
        return Finite(1, lambda index: ())  # type: ignore[return-value]
    return Endless(partial(items.tuple_at, length), list_guide(items, length))


@word
def lists(values: Finite[Any]) -> Endless[tuple[Any, ...]]:
    """The lists of any length whose items are among one or more values, shortest first."""
    return _lists(Items(values))


@word(name="lists")
def lists_of_endless(values: Endless[Any]) -> Endless[tuple[Any, ...]]:
    """The same of an endless domain."""
    return _lists(Items(values))


def _lists(items: Items) -> Endless[tuple[Any, ...]]:
    if items.size == 0:
        raise ValueError("it needs at least one value")

    def item_at(index: int) -> tuple[Any, ...]:
        if items.size is None:
            length = (index & -index).bit_length()
            return items.tuple_at(length, index >> length)
        length = 0
        while index >= (count := items.size**length):
            index, length = index - count, length + 1
        return items.tuple_at(length, index)

    return Endless(item_at, list_guide(items, None))
