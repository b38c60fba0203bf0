"""Listing graphs: one of each shape, and the connected ones by their index."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

from theorem_ledger.checks import Finite, spend
from theorem_ledger.fields.mathematics.graph import Graph
from theorem_ledger.fields.mathematics.numbering import combination

# The numbers of shapes, from 0 vertices: A000088 and A001349 in the OEIS.
_SHAPES = (1, 1, 2, 4, 11, 34, 156, 1_044, 12_346)
_CONNECTED_SHAPES = (0, 1, 1, 2, 6, 21, 112, 853, 11_117)
MOST_FOR_SHAPES = len(_SHAPES) - 1
MOST_FOR_TREE_SHAPES = 20


@cache
def _shapes(n: int) -> list[Graph]:
    """Each graph is a smaller one with a vertex of least degree.

    Those with the same fingerprint count once. It is the same for equal shapes, so reaching the
    known number shows that none is lost.
    """
    import numpy as np

    def mixed(values: Any) -> Any:
        values = (values + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        return values ^ values >> np.uint64(29)

    if n <= 1:
        return [Graph((0,) * n)]
    smaller = np.array([graph.rows for graph in _shapes(n - 1)], dtype=np.uint8)
    last = np.tile(np.arange(1 << n - 1, dtype=np.uint8), len(smaller))[:, None]
    places = np.arange(n, dtype=np.uint8)
    rows = np.hstack(
        [smaller.repeat(1 << n - 1, axis=0) | (last >> places[:-1] & 1) << n - 1, last]
    )
    degrees = np.bitwise_count(rows)
    rows = rows[degrees[:, -1] == degrees.min(axis=1)]
    common = np.bitwise_count(rows[:, :, None] & rows[:, None]).astype(np.uint64)
    pairs = mixed(2 * common + (rows[:, :, None] >> places & 1))
    colours = pairs.sum(axis=2)
    for _ in range(2):
        colours = mixed(colours) + mixed(pairs + mixed(colours)[:, None]).sum(axis=2)
    firsts = np.unique(mixed(colours).sum(axis=1), return_index=True)[1]
    if len(firsts) != _SHAPES[n]:
        raise ArithmeticError(f"{len(firsts)} shapes on {n} vertices were told apart")
    return sorted(
        (Graph(tuple(row)) for row in rows[firsts].tolist()),
        key=lambda g: (sum(g.degrees()), g.rows),
    )


@cache
def _connected_shapes(n: int) -> list[Graph]:
    return [graph for graph in _shapes(n) if graph.is_connected]


def shapes(n: int, *, connected: bool = False) -> Finite[Graph] | None:
    if n > MOST_FOR_SHAPES:
        return None
    counts, listing = (_CONNECTED_SHAPES, _connected_shapes) if connected else (_SHAPES, _shapes)
    return Finite(counts[n], lambda index: listing(n)[index])


@cache
def _trees_so_far(n: int) -> tuple[list[Graph], Iterator[Graph]]:
    import networkx

    rest = (
        map(Graph.from_networkx, networkx.nonisomorphic_trees(n)) if n > 1 else iter([Graph((0,))])
    )
    return [], rest


@cache
def _rooted_trees(n: int) -> int:
    weights = (
        sum(d * _rooted_trees(d) for d in range(1, k + 1) if k % d == 0) for k in range(1, n)
    )
    return (
        sum(w * _rooted_trees(n - k) for k, w in enumerate(weights, 1)) // (n - 1) if n > 1 else n
    )


def tree_shapes(n: int) -> Finite[Graph] | None:
    def item_at(index: int) -> Graph:
        spend(5 * n)
        known, rest = _trees_so_far(n)
        while len(known) <= index:
            known.append(next(rest))
        return known[index]

    if n > MOST_FOR_TREE_SHAPES:
        return None
    pairs = sum(_rooted_trees(k) * _rooted_trees(n - k) for k in range(1, n))
    return Finite(
        _rooted_trees(n) - (pairs - _rooted_trees(n // 2) * (1 - n % 2)) // 2, item_at
    )  # Otter's formula


_connected = [0]


def connected_count(n: int) -> int:
    """Of labelled graphs: all of them, less those in which vertex 0 reaches only k."""
    while (size := len(_connected)) <= n:
        parts = (
            math.comb(size - 1, k - 1) * _connected[k] << math.comb(size - k, 2)
            for k in range(1, size)
        )
        _connected.append((1 << math.comb(size, 2)) - sum(parts))
    return _connected[n]


def connected_at(n: int, index: int) -> Graph:
    """Without its last vertex, the part with the first has k. Some of those k see the last."""
    edges: list[tuple[int, int]] = []
    waiting = [(tuple(range(n)), index)]
    for vertices, index in waiting:
        if (size := len(vertices)) < 2:
            continue
        for k in reversed(range(1, size)):
            spend(3 + size**3 // 50_000)
            counts = math.comb(size - 2, k - 1), (1 << k) - 1, connected_count(size - k)
            if index < (ways := math.prod(counts) * connected_count(k)):
                break
            index -= ways
        index, choice = divmod(index, counts[0])
        index, seen = divmod(index, counts[1])
        part = (vertices[0], *combination(vertices[1:-1], k - 1, choice))
        edges += [(v, vertices[-1]) for place, v in enumerate(part) if seen + 1 >> place & 1]
        rest = tuple(sorted({*vertices} - {*part}))
        waiting += [(rest, index % counts[2]), (part, index // counts[2])]
    return Graph.of(n, edges)
