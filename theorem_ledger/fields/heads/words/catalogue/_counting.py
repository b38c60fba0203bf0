"""Finite domains made from smaller ones, without listing them."""

from collections.abc import Callable, Sequence
from math import comb, prod
from typing import TypeVar

from theorem_ledger.checks import Finite, context
from theorem_ledger.fields.mathematics.numbering import places_of_combination, signed

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")


def listed(items: Sequence[T]) -> Finite[T]:
    return Finite(len(items), items.__getitem__)


def mapped(convert: Callable[[T], U], domain: Finite[T]) -> Finite[U]:
    return Finite(domain.size, lambda index: convert(domain.item_at(index)))


def integers(bound: int, *, with_zero: bool = True) -> Finite[int]:
    """0, 1, -1, 2, -2, ..., -bound."""
    return Finite(2 * bound + with_zero, lambda index: signed(index + 1 - with_zero))


def tuples(domains: Sequence[Finite[T]]) -> Finite[tuple[T, ...]]:
    """One item of each domain. The last changes fastest."""

    def item_at(index: int) -> tuple[T, ...]:
        items = []
        for domain in reversed(domains):
            index, digit = divmod(index, domain.size)
            items.append(domain.item_at(digit))
        return tuple(reversed(items))

    return Finite(prod(domain.size for domain in domains), item_at)


def paired(combine: Callable[[T, U], V], first: Finite[T], second: Finite[U]) -> Finite[V]:
    def item_at(index: int) -> V:
        high, low = divmod(index, second.size)
        return combine(first.item_at(high), second.item_at(low))

    return Finite(first.size * second.size, item_at)


def chained(domains: Sequence[Finite[T]]) -> Finite[T]:
    def item_at(index: int) -> T:
        for domain in domains:
            if index < domain.size:
                return domain.item_at(index)
            index -= domain.size
        raise IndexError(index)

    return Finite(sum(domain.size for domain in domains), item_at)


def choices(domain: Finite[T], k: int) -> Finite[tuple[T, ...]]:
    """k distinct items in the domain's order, by the combinatorial number system."""

    def item_at(index: int) -> tuple[T, ...]:
        context().spend(k * (10 + domain.size.bit_length()))
        return tuple(map(domain.item_at, places_of_combination(domain.size, k, index)))

    return Finite(comb(domain.size, k), item_at)


def input_sets(n: int, sizes: range) -> Finite[tuple[int, ...]]:
    return chained([choices(listed(range(1, n + 1)), size) for size in sizes])
