"""The invariants of a graph that take an exhaustive search. Each search has a limit.

The recursions use plain loops: with `any`, 500 vertices would pass Python's limit on depth.
"""

from theorem_ledger.checks import Refusal, context
from theorem_ledger.fields.mathematics.graph import Graph, colours_needed, members

MAX_BRANCHES = 2_000_000


class _Branches:
    """Counts the nodes of one search."""

    def __init__(self, steps_each: int) -> None:
        self.count, self.steps_each, self.spend = 0, steps_each, context().spend

    def take(self) -> None:
        self.count += 1
        self.spend(self.steps_each)
        if self.count > MAX_BRANCHES:
            raise Refusal(f"the search is past the limit of {MAX_BRANCHES:,} branches")


def largest_clique(graph: Graph) -> int:
    branches = _Branches(1)

    def best_with(size: int, candidates: int, best: int) -> int:
        while size + candidates.bit_count() > best and candidates:
            branches.take()
            vertex = candidates.bit_length() - 1
            candidates ^= 1 << vertex
            best = best_with(size + 1, candidates & graph.rows[vertex], best)
        return max(best, size)

    return best_with(0, graph.everyone, 0)


@colours_needed.register
def fewest_colours(graph: Graph) -> int:
    branches = _Branches(2 + graph.n)

    def extends(barred: list[int], uncoloured: int, most: int) -> bool:
        """`barred` has the neighbours of each colour so far. The most hemmed in goes next."""
        if not uncoloured:
            return True
        branches.take()
        vertex = max(members(uncoloured), key=lambda v: sum(near >> v & 1 for near in barred))
        row, rest = graph.rows[vertex], uncoloured ^ 1 << vertex
        for colour, near in enumerate(barred + [0] * (len(barred) < most)):
            coloured = [*barred[:colour], near | row, *barred[colour + 1 :]]
            if not near >> vertex & 1 and extends(coloured, rest, most):
                return True
        return False

    colours = largest_clique(graph)
    while not extends([], graph.everyone, colours):
        colours += 1
    return colours


def smallest_dominating_set(graph: Graph) -> int:
    branches = _Branches(2)
    closed = [row | 1 << vertex for vertex, row in enumerate(graph.rows)]
    reach = max(map(int.bit_count, closed), default=0)

    def covers(undominated: int, spare: int) -> bool:
        branches.take()
        if not undominated or undominated.bit_count() > spare * reach:
            return not undominated
        for vertex in members(closed[undominated.bit_length() - 1]):
            if covers(undominated & ~closed[vertex], spare - 1):
                return True
        return False

    return next(size for size in range(graph.n + 1) if covers(graph.everyone, size))


def has_spanning_path(graph: Graph, starts: int, ends: int) -> bool:
    """Whether a path from one of `starts` to one of `ends` visits every vertex once."""
    branches, failed = _Branches(2), set()

    def continues(vertex: int, unvisited: int) -> bool:
        if not unvisited:
            return bool(ends >> vertex & 1)
        if (vertex, unvisited) in failed or not unvisited & ends:
            return False
        branches.take()
        failed.add((vertex, unvisited))
        for other in members(graph.rows[vertex] & unvisited):
            if continues(other, unvisited ^ 1 << other):
                return True
        return False

    return graph.is_connected and any(
        continues(v, graph.everyone ^ 1 << v) for v in members(starts)
    )
