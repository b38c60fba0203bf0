"""Simple graphs on the vertices 0 to n - 1."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, singledispatch
from typing import Any

from theorem_ledger.checks import Measure, Refusal, Sort, context, weight

MAX_VERTICES = 500
_MOST_DRAWN_EDGES = 1_500


class Colourable(abc.ABC):  # noqa: B024
    """What `chromatic_number` takes. Another field registers here, and with `colours_needed`."""


@singledispatch
def colours_needed(graph: Colourable) -> int | Measure:
    raise NotImplementedError


def members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


@dataclass(frozen=True)
class Graph(Colourable):
    """Bit v of `rows[u]` is set if u and v are adjacent. It may know a short description."""

    rows: tuple[int, ...]
    described: Any = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, n: int, edges: Iterable[Sequence[int]]) -> Graph:
        if n > MAX_VERTICES:
            raise Refusal(f"a graph is past the limit of {MAX_VERTICES} vertices")
        rows = [0] * n
        for edge in edges:
            if len(edge) != 2 or edge[0] == edge[1] or not all(0 <= v < n for v in edge):
                raise ValueError(f"an edge joins two of the vertices 0..{n - 1}, not {list(edge)}")
            u, v = edge
            rows[u] |= 1 << v
            rows[v] |= 1 << u
        return cls(tuple(rows))

    @classmethod
    def from_networkx(cls, other: Any) -> Graph:
        place = {vertex: index for index, vertex in enumerate(other)}
        return cls.of(len(place), ((place[u], place[v]) for u, v in other.edges))

    def to_networkx(self) -> Any:
        import networkx

        context().spend(20 + 2 * weight(self))
        other = networkx.empty_graph(self.n)
        other.add_edges_from(self.edges())
        return other

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def everyone(self) -> int:
        return (1 << self.n) - 1

    def degrees(self) -> list[int]:
        return list(map(int.bit_count, self.rows))

    def edges(self) -> list[tuple[int, int]]:
        return [(u, v) for u, row in enumerate(self.rows) for v in members(row >> u << u)]

    def complement(self) -> Graph:
        return Graph(tuple(self.everyone ^ row ^ 1 << v for v, row in enumerate(self.rows)))

    def toggled(self, u: int, v: int) -> Graph:
        rows = list(self.rows)
        rows[u] ^= 1 << v
        rows[v] ^= 1 << u
        return Graph(tuple(rows))

    def joined(self, neighbours: int) -> Graph:
        """With one more vertex."""
        rows = (row | (neighbours >> v & 1) << self.n for v, row in enumerate(self.rows))
        return Graph((*rows, neighbours))

    def without(self, vertex: int) -> Graph:
        below = (1 << vertex) - 1
        rows = self.rows[:vertex] + self.rows[vertex + 1 :]
        return Graph(tuple([row & below | row >> 1 & ~below for row in rows]))

    def induced(self, vertices: Sequence[int]) -> Graph:
        """Of vertices in increasing order."""
        bits, kept = (
            {v: 1 << place for place, v in enumerate(vertices)},
            sum(1 << v for v in vertices),
        )
        return Graph(
            tuple([sum(map(bits.__getitem__, members(self.rows[v] & kept))) for v in vertices])
        )

    @cached_property
    def distances(self) -> list[list[int]]:
        """-1 where no path joins the two."""
        table = [[-1] * self.n for _ in self.rows]
        for start, row in enumerate(table):
            for length, layer in enumerate(self.layers(start)):
                for vertex in members(layer):
                    row[vertex] = length
        return table

    def laplacian(self) -> list[list[int]]:
        rows = enumerate(self.rows)
        return [
            [r.bit_count() if u == v else -(r >> v & 1) for v in range(self.n)] for u, r in rows
        ]

    @property
    def is_connected(self) -> bool:
        seen = waiting = self.everyone & 1
        while waiting:
            fresh = self.rows[vertex := waiting.bit_length() - 1] & ~seen
            seen, waiting = seen | fresh, waiting ^ 1 << vertex | fresh
        return seen == self.everyone != 0

    def without_leaves(self) -> tuple[int, int, int]:
        """Take off each leaf with its neighbour, and each lone vertex.

        Gives the number of such pairs, that of lone vertices, and the vertices that are left. Some
        largest matching has all the pairs, and some largest independent set all the leaves.
        """
        pairs, lone, left, waiting = 0, 0, self.everyone, list(range(self.n))
        for vertex in waiting:
            if left >> vertex & 1 and (near := self.rows[vertex] & left).bit_count() <= 1:
                left &= ~(near | 1 << vertex)
                pairs, lone = pairs + bool(near), lone + (not near)
                waiting += members(self.rows[near.bit_length() - 1] & left) if near else ()
        return pairs, lone, left

    def neighbours(self, vertices: int) -> int:
        found = 0
        for vertex in members(vertices):
            found |= self.rows[vertex]
        return found

    def layers(self, start: int) -> list[int]:
        """The vertices at each distance from one."""
        found, seen = [1 << start], 1 << start
        while layer := self.neighbours(found[-1]) & ~seen:
            found.append(layer)
            seen |= layer
        return found

    def components(self) -> list[list[int]]:
        """Each as its layers."""
        found, unseen = [], self.everyone
        while unseen:
            found.append(self.layers(next(members(unseen))))
            unseen ^= sum(found[-1])
        return found

    def __str__(self) -> str:
        return f"graph({self.n}, {[list(edge) for edge in self.edges()]})"


Sort(
    Graph,
    spell=str,
    picture=lambda g: (
        {"kind": "graph", "n": g.n, "edges": g.edges()}
        if 0 < weight(g) <= _MOST_DRAWN_EDGES
        else None
    ),
    weight=lambda g: g.n + sum(map(int.bit_count, g.rows)) // 2,
)
