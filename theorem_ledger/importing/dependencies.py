"""Cycles in the dependencies of statements that are not yet a ledger."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter


def cycles(uses: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Each from a user to what it uses. The caller breaks one before it asks for the next."""
    while True:
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as error:
            yield error.args[1][::-1]
