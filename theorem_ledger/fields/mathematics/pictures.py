"""Graphs and matrices as figures."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from typing import Any

from theorem_ledger.fields.mathematics.graph import Graph

_MOST_LABELLED = 40


def draw_graph(figure: Mapping[str, Any]) -> str:
    import networkx

    try:
        graph = Graph.of(figure["n"], figure["edges"])
    except (KeyError, TypeError):
        raise ValueError("it has n and edges, which are pairs of vertices") from None
    other = graph.to_networkx()
    layout = networkx.kamada_kawai_layout if graph.is_connected else networkx.circular_layout
    places = layout(other)
    side, radius = (220 if graph.n < 12 else 360), 9 if graph.n <= _MOST_LABELLED else 3
    at = {
        v: [f"{(side - 24) * (1 + x) / 2 + 12:.1f}" for x in place] for v, place in places.items()
    }
    lines = (
        '<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*at[u], *at[v]) for u, v in graph.edges()
    )
    dots = (
        f'<circle cx="{x}" cy="{y}" r="{radius}"/>'
        + f'<text x="{x}" y="{y}">{v}</text>' * (graph.n <= _MOST_LABELLED)
        for v, (x, y) in at.items()
    )
    label = f"A graph with {graph.n} vertices and {len(graph.edges())} edges"
    return (
        f'<svg class="network" role="img" aria-label="{label}" width="{side}" '
        f'viewBox="0 0 {side} {side}">{"".join((*lines, *dots))}</svg>'
    )


def draw_matrix(figure: Mapping[str, Any]) -> str:
    try:
        rows = ["".join(f"<td>{escape(str(x))}</td>" for x in row) for row in figure["rows"]]
    except (KeyError, TypeError):
        raise ValueError("it has rows, which are lists") from None
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="scroll" tabindex="0"><table class="matrix">{body}</table></div>'
