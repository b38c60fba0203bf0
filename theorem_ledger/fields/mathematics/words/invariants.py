"""Invariants of graphs.

Cliques, colourings, domination and Hamiltonian paths are searched for up to 2,000,000 branches.
"""

import math
from typing import Any

from theorem_ledger.checks import Refusal, spend, weight, word
from theorem_ledger.fields.mathematics import batched, graph_search
from theorem_ledger.fields.mathematics.graph import Colourable, Graph, colours_needed, members
from theorem_ledger.fields.mathematics.graph_guides import has_tree_shape
from theorem_ledger.fields.mathematics.words.graphs import require_vertices

_MOST_FOR_ISOMORPHISM = 16


def _networkx() -> Any:
    import networkx

    return networkx


def _from_each_vertex(g: Graph) -> int:
    return g.n * g.n


@word(cost=1, batch=batched("graphs:vertex_count"))
def vertex_count(g: Graph) -> int:
    """The number of vertices."""
    return g.n


@word(cost=2)
def edge_count(g: Graph) -> int:
    """The number of edges."""
    return sum(g.degrees()) // 2


@word(cost=2, batch=batched("graphs:vertices"))
def vertices(g: Graph) -> range:
    """0..n - 1."""
    return range(g.n)


@word(batch=batched("graphs:edges"))
def edges(g: Graph) -> tuple[tuple[int, int], ...]:
    """The pairs [u, v] of adjacent vertices with u < v."""
    return tuple(g.edges())


@word(cost=1, batch=batched("graphs:has_edge"))
def has_edge(g: Graph, u: int, v: int) -> bool:
    """Whether u and v are adjacent."""
    require_vertices(g, u, v)
    return bool(g.rows[u] >> v & 1)


@word(cost=5, batch=batched("graphs:neighbours"))
def neighbours(g: Graph, v: int) -> tuple[int, ...]:
    """The set of the vertices adjacent to v."""
    require_vertices(g, v)
    return tuple(members(g.rows[v]))


@word(cost=0, batch=batched("graphs:degree"))
def degree(g: Graph, v: int) -> int:
    """The number of neighbours of v."""
    require_vertices(g, v)
    return g.rows[v].bit_count()


@word(cost=5, batch=batched("graphs:degrees"))
def degrees(g: Graph) -> tuple[int, ...]:
    """The number of neighbours of each vertex."""
    return tuple(g.degrees())


@word(cost=2)
def max_degree(g: Graph) -> int:
    """The greatest degree, which is 0 without vertices."""
    return max(g.degrees(), default=0)


@word(cost=2)
def min_degree(g: Graph) -> int:
    """The least degree, which is 0 without vertices."""
    return min(g.degrees(), default=0)


@word(cost=2)
def is_regular(g: Graph) -> bool:
    """Whether all degrees are equal."""
    return min_degree(g) == max_degree(g)


@word
def component_count(g: Graph) -> int:
    """The number of connected components."""
    return len(g.components())


@word(batch=batched("graphs:is_connected"))
def is_connected(g: Graph) -> bool:
    """Whether it has exactly one component."""
    return g.is_connected


@word
def is_tree(g: Graph) -> bool:
    """Whether it is connected and has no cycle."""
    return has_tree_shape(g)


@word
def is_forest(g: Graph) -> bool:
    """Whether it has no cycle."""
    return edge_count(g) == g.n - component_count(g)


@word(batch=batched("graphs:is_bipartite"))
def is_bipartite(g: Graph) -> bool:
    """Whether it has no odd cycle."""
    return not any(g.neighbours(layer) & layer for part in g.components() for layer in part)


@word
def is_eulerian(g: Graph) -> bool:
    """Whether it is connected, and a closed walk takes each edge once."""
    return is_connected(g) and all(degree % 2 == 0 for degree in g.degrees())


@word
def triangle_count(g: Graph) -> int:
    """The number of triangles."""
    return sum((g.rows[u] & g.rows[v]).bit_count() for u, v in g.edges()) // 3


@word(batch=batched("graphs:distance"))
def distance(g: Graph, u: int, v: int) -> int:
    """The number of edges on a shortest path between two vertices of one component."""
    require_vertices(g, u, v)
    for length, layer in enumerate(g.layers(u)):
        if layer >> v & 1:
            return length
    raise ValueError(f"no path joins {u} and {v}")


def _eccentricities(g: Graph) -> list[int]:
    if not is_connected(g):
        raise ValueError("the graph is not connected; say `is_connected(g)` first")
    return [len(g.layers(vertex)) - 1 for vertex in range(g.n)]


@word(cost=_from_each_vertex)
def diameter(g: Graph) -> int:
    """The greatest distance in a connected graph."""
    return max(_eccentricities(g))


@word(cost=_from_each_vertex)
def radius(g: Graph) -> int:
    """The least r for which some vertex of a connected graph is within r of all."""
    return min(_eccentricities(g))


@word(cost=lambda g: 3 * _from_each_vertex(g))
def girth(g: Graph) -> int:
    """The length of a shortest cycle, in a graph that has one."""
    if (length := _networkx().girth(g.to_networkx())) == math.inf:
        raise ValueError("the graph has no cycle; say `not is_forest(g)` first")
    return int(length)


@word(cost=lambda g: 20 * weight(g))
def is_planar(g: Graph) -> bool:
    """Whether it can be drawn in the plane without crossings."""
    return bool(_networkx().is_planar(g.to_networkx()))


@word
def matching_number(g: Graph) -> int:
    """The most edges of which no two share an end."""
    pairs, _, left = g.without_leaves()
    core, unmatched = g.induced(list(members(left))), left
    for vertex in sorted(members(left), key=lambda v: g.rows[v].bit_count()):
        if unmatched >> vertex & 1 and (near := g.rows[vertex] & unmatched):
            unmatched ^= 1 << vertex | near & -near
    if unmatched.bit_count() <= 1:
        return pairs + core.n // 2
    spend(100 + core.n * weight(core))
    return pairs + len(_networkx().max_weight_matching(core.to_networkx(), maxcardinality=True))


@word(cost=lambda g: 100 + 15 * g.n * weight(g))
def vertex_connectivity(g: Graph) -> int:
    """The fewest vertices whose removal disconnects it or leaves one vertex."""
    return int(_networkx().node_connectivity(g.to_networkx())) if g.n > 1 else 0


@word(cost=lambda g: 100 + 5 * g.n * weight(g))
def edge_connectivity(g: Graph) -> int:
    """The fewest edges whose removal disconnects it, which is 0 for one vertex."""
    return int(_networkx().edge_connectivity(g.to_networkx())) if g.n > 1 else 0


@word(cost=lambda g, h: 100 + g.n**3)
def is_isomorphic(g: Graph, h: Graph) -> bool:
    """Whether they differ only in the names of their vertices. Up to 16 vertices."""
    if sorted(g.degrees()) != sorted(h.degrees()):
        return False
    if g.n > _MOST_FOR_ISOMORPHISM:
        raise Refusal(f"isomorphism is tested up to the limit of {_MOST_FOR_ISOMORPHISM} vertices")
    return bool(_networkx().is_isomorphic(g.to_networkx(), h.to_networkx()))


@word(cost=lambda g: 10 + g.n**3 // 20)
def spanning_tree_count(g: Graph) -> int:
    """The number of spanning trees, by Kirchhoff's determinant."""
    from flint import fmpz_mat

    return int(fmpz_mat([row[1:] for row in g.laplacian()[1:]]).det()) if g.n > 1 else g.n


@word
def clique_number(g: Graph) -> int:
    """The most vertices of which every two are adjacent."""
    return graph_search.largest_clique(g)


@word
def independence_number(g: Graph) -> int:
    """The most vertices of which no two are adjacent."""
    pairs, lone, left = g.without_leaves()
    return pairs + lone + graph_search.largest_clique(g.induced(list(members(left))).complement())


@word
def chromatic_number(graph: Colourable) -> int:
    """The fewest colours with which adjacent vertices differ.

    For a graph of the field `heads` it is bounded above by a verified colouring, and below by an
    edge or an odd cycle.
    """
    return colours_needed(graph)  # type: ignore[return-value]


@word
def domination_number(g: Graph) -> int:
    """The fewest vertices that, with their neighbours, are all."""
    return graph_search.smallest_dominating_set(g)


@word
def is_hamiltonian(g: Graph) -> bool:
    """Whether a cycle visits every vertex. It takes three vertices or more."""
    return min_degree(g) >= 2 and graph_search.has_spanning_path(g, 1, g.rows[0])


@word
def has_hamiltonian_path(g: Graph) -> bool:
    """Whether a path visits every vertex."""
    return graph_search.has_spanning_path(g, g.everyone, g.everyone)
