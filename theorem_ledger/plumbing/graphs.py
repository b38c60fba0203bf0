"""Walking a directed graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

Node = TypeVar("Node")


def reachable(
    starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
) -> dict[Node, Node]:
    """All that is one step or more from a start, nearest first, each with the node before it."""
    before: dict[Node, Node] = {}
    queue = list(starts)
    for here in queue:
        for there in successors(here):
            if there not in before:
                before[there] = here
                queue.append(there)
    return before


def closure(starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The starts, and then what is reachable from them."""
    first = dict.fromkeys(starts)
    return list(first | reachable(first, successors))
