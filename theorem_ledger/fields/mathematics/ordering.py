"""Putting the values of a list in order, and telling which are the same."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cmp_to_key
from itertools import chain
from typing import Any

from theorem_ledger.checks import Finite, Real


def sort_key(value: Any) -> Any:
    """Keys of different kinds do not compare, so that a mixed list is an error."""
    if isinstance(value, bool):
        return _KindName("truth values"), value
    if isinstance(value, int | Fraction):
        return _NUMBERS, value
    if isinstance(value, str):
        return _KindName("texts"), value
    if isinstance(value, tuple | range):
        return _LISTS, tuple(map(sort_key, value))
    raise ValueError(
        "real numbers cannot be told apart exactly"
        if isinstance(value, Real)
        else f"it takes numbers, texts and lists of them, not {type(value).__name__}"
    )


class _KindName:
    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: Any) -> bool:
        if self.name != other.name:
            raise ValueError(f"{self.name} cannot be compared with {other.name}")
        return True


_NUMBERS, _LISTS = _KindName("numbers"), _KindName("lists")


def written_out(value: Any) -> Any:
    """A list may be held as a range or a domain, which Python would not compare by its items."""
    return tuple(map(written_out, value)) if isinstance(value, tuple | range | Finite) else value


def in_order(values: Iterable[Any]) -> tuple[Any, ...]:
    listed = tuple(map(written_out, values))
    are_integers = all(type(value) is int for value in listed)
    return tuple(sorted(listed, key=None if are_integers else sort_key))


def as_set(values: Iterable[Any]) -> tuple[Any, ...]:
    """In increasing order, and each value once."""
    return tuple(dict.fromkeys(in_order(values)))


def _compared(a: Any, b: Any) -> int:
    return 0 if a is b else (Real.of(a) - b).sign()


def by_rank(operation: Callable[..., tuple[Any, ...]], *lists: Sequence[Any]) -> tuple[Any, ...]:
    """Real numbers have no hash, so `operation` gets their ranks. A tie raises Undecided."""
    kinds = set(map(type, chain(*lists)))
    reals = {kind for kind in kinds if issubclass(kind, Real)}
    if not reals or kinds - reals - {int, Fraction}:
        return operation(*lists)
    different: list[Any] = []
    ranks: dict[Any, int] = {}
    for value in sorted(chain(*lists), key=cmp_to_key(_compared)):
        if not different or _compared(different[-1], value):
            different.append(value)
        ranks[value] = len(different) - 1
    ranked = operation(*([ranks[value] for value in values] for values in lists))
    return tuple(different[rank] for rank in ranked)


def holds(values: Iterable[Any], candidate: Any) -> bool:
    """Membership in which true is not 1."""
    return any(type(value) is type(candidate) and value == candidate for value in values)
