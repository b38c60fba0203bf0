"""Domains, which are indexed so that they can be sampled without being listed."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from theorem_ledger.checks.check_context import context
from theorem_ledger.checks.errors import Refusal
from theorem_ledger.checks.limits import MAX_DOMAIN_SIZE
from theorem_ledger.checks.values.guides import Guide

T_co = TypeVar("T_co", covariant=True)

ENDLESS_ADVICE = "only `all`, `any` and `in` take one, so give it an end"
# A sample of an endless domain is taken among its first values, this many for each.
_SPREAD = 1_000


@dataclass(frozen=True)
class Finite(Generic[T_co]):
    """The values `item_at(0)` to `item_at(size - 1)`, smallest first.

    Set `exhaustive=False` for a selection, so that no check on it is reported as exhaustive.
    `shapes` has one member of each shape, which a sweep takes first. One that stands for a list
    that was written out `may_repeat` a value.
    """

    size: int
    item_at: Callable[[int], T_co]
    exhaustive: bool = True
    guide: Guide[Any] | None = None
    shapes: Finite[T_co] | None = None
    may_repeat: bool = False

    def __iter__(self) -> Iterator[T_co]:
        require_enumerable(self.size)
        return map(self.item_at, range(self.size))


@dataclass(frozen=True)
class Endless(Generic[T_co]):
    """The values `item_at(0)`, `item_at(1)` and so on without end, smallest first."""

    item_at: Callable[[int], T_co]
    guide: Guide[Any] | None = None


class Upward(Endless[int]):
    """The range `start..`."""

    start: int

    def __init__(self, start: int) -> None:
        super().__init__(start.__add__, Guide(contains=lambda x: type(x) is int and x >= start))
        vars(self)["start"] = start


@dataclass(frozen=True, kw_only=True)
class Span(Endless[Any]):
    """The real numbers of an interval that lies within `low` and `high`. It can be subdivided."""

    low: int | Fraction
    high: int | Fraction


@dataclass(frozen=True)
class Draws:
    """A Hypothesis strategy, with the number of examples that `sample` asked for."""

    strategy: Any
    examples: int


def require_enumerable(size: int) -> None:
    if size > MAX_DOMAIN_SIZE:
        count = f"{size:,}" if size < 10**18 else f"about 2**{size.bit_length() - 1}"
        raise Refusal(
            f"a domain of {count} values is past the limit of {MAX_DOMAIN_SIZE:,}; "
            "narrow it, or use sample(DOMAIN, k)"
        )


def as_finite(values: Finite[Any] | Endless[Any] | Sequence[Any]) -> Finite[Any]:
    if isinstance(values, Finite):
        return values
    if isinstance(values, Endless):
        raise ValueError(f"an endless domain cannot be listed; {ENDLESS_ADVICE}")
    if isinstance(values, range):
        # len() overflows on a range that is only ever sampled.
        size = max(0, -((values.start - values.stop) // values.step))
        return Finite(size, values.__getitem__)
    return Finite(len(values), values.__getitem__)


def each(values: Finite[Any] | Sequence[Any]) -> Iterator[Any]:
    """Iterate, within the size limit."""
    return iter(values if isinstance(values, tuple) else as_finite(values))


def listing(values: Finite[Any] | Sequence[Any]) -> Iterator[Any]:
    """`each`, for work on all the values that is not counted one by one."""
    items = each(values)
    if not isinstance(values, tuple):  # The steps of a list were counted as it was made.
        context().spend(as_finite(values).size // 4)
    return items


def sample(domain: Any, k: int) -> Finite[Any] | Draws:
    """k distinct values of a domain, smallest first, or k draws of a strategy."""
    if k < 0:
        raise ValueError(f"sample() takes a count of 0 or more, not {k}")
    require_enumerable(k)
    if isinstance(domain, Draws):
        return Draws(domain.strategy, k)
    if isinstance(domain, Endless):
        domain = Finite(_SPREAD * (k + 1), domain.item_at)
    if not isinstance(domain, Finite | Sequence):
        return Draws(domain, k)
    whole = as_finite(domain)
    if k >= whole.size:
        return whole
    running = context()
    running.sampled("")
    generator = running.memo.setdefault(sample, random.Random(running.seed))
    chosen: set[int] = set()
    for top in range(whole.size - k, whole.size):  # Floyd's algorithm works at any size.
        index = generator.randrange(top + 1)
        chosen.add(top if index in chosen else index)
    indices = sorted(chosen)
    return Finite(k, lambda i: whole.item_at(indices[i]), exhaustive=False)
