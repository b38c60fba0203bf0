"""The value at a place in an order, without the values before it."""

from collections.abc import Sequence
from math import comb
from typing import TypeVar

T = TypeVar("T")


def signed(index: int) -> int:
    """0, 1, -1, 2, -2, ..."""
    return (index + 1) // 2 if index % 2 else -(index // 2)


def places_of_combination(n: int, k: int, index: int) -> list[int]:
    """k of the numbers below n, rising, by the combinatorial number system."""
    places, high = [], n
    for size in range(k, 0, -1):
        low = size - 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if comb(middle, size) <= index else (low, middle)
        places.append(high := low)
        index -= comb(low, size)
    return places[::-1]


def combination(elements: Sequence[T], k: int, index: int) -> tuple[T, ...]:
    return tuple(elements[place] for place in places_of_combination(len(elements), k, index))
