"""What a domain can tell the generated checks about itself."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class FloatChart:
    """A smooth map onto a domain of real values, along which the hunt follows gradients.

    `column` turns an array with a row of `dimension` floats for each binding into a column of a
    batch, and `member` turns one row into an exact value. Rows of about 1 in size are typical.
    """

    dimension: int
    column: Callable[[Any], Any]
    member: Callable[[Any], Any]


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[T]):
    """Only `contains` is trusted: it must be true of the domain's members and of nothing else.

    The others propose values, and one that `contains` rejects is dropped. `edges` gives the
    degenerate and hard cases, `move` a random neighbour, and `smaller` simpler values, simplest
    first. `toward` is given the values that the rest of the claim has, such as a function that
    a model is compared with, and may search or train for members that meet them.

    `draw` gives a random start. Where the domain has a size, as n is for a graph, `size` gives
    that of a value. `move`, `smaller` and `draw` may then give one of another size, and the
    variable follows. `fit` adapts a value of another size to this domain.
    """

    contains: Callable[[Any], bool]
    edges: Callable[[], Iterable[T]] | None = None
    move: Callable[[T, random.Random], T] | None = None
    smaller: Callable[[T], Iterable[T]] | None = None
    toward: Callable[[Sequence[Any], random.Random], Iterable[T]] | None = None
    draw: Callable[[random.Random], T] | None = None
    size: Callable[[T], int] | None = None
    fit: Callable[[T, random.Random], T] | None = None
    chart: FloatChart | None = None

    def carried(
        self, build: Callable[[T], U], parts: Callable[[U], T], contains: Callable[[Any], bool]
    ) -> Guide[U]:
        """Its edges, moves and draws, for the values that are built from its own."""
        edges, move, smaller, draw = self.edges, self.move, self.smaller, self.draw
        return Guide(
            contains=contains,
            edges=edges and (lambda: map(build, edges())),
            move=move and (lambda value, generator: build(move(parts(value), generator))),
            smaller=smaller and (lambda value: map(build, smaller(parts(value)))),
            draw=draw and (lambda generator: build(draw(generator))),
        )


def stride(near: int, generator: random.Random) -> int:
    """A step either way, of any scale up to a little over that of `near`."""
    widest = 64 if generator.random() < 0.05 else near.bit_length() + 2
    bits = generator.randrange(widest) if generator.random() < 0.8 else 0
    return generator.choice((-1, 1)) * ((1 << bits) + generator.getrandbits(bits))


def toward(value: int, least: int) -> Iterator[int]:
    """From `least` to the neighbour of `value`, halving the way that is left."""
    gap = abs(value - least)
    while gap:
        yield value - gap if value > least else value + gap
        gap //= 2


def guided(strategy: SearchStrategy[T], guide: Guide[T]) -> SearchStrategy[T]:
    """A Hypothesis strategy that carries a guide."""
    copy = strategy.map(lambda value: value)  # Hypothesis shares equal strategies.
    vars(copy)["guide"] = guide
    return copy


def guide_of(domain: object) -> Guide[Any] | None:
    guide: Guide[Any] | None = getattr(getattr(domain, "strategy", domain), "guide", None)
    return guide
