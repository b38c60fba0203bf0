"""How values appear in counterexamples and witnesses."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from theorem_ledger.checks.values.domains import Finite
from theorem_ledger.checks.values.intervals import bits_of
from theorem_ledger.plumbing import is_users

T = TypeVar("T")

# Larger integers are written as text, since JSON readers would round them.
_LARGEST_JSON_INTEGER = 2**53
_MOST_ITEMS = 100


@dataclass(frozen=True)
class Shown:
    """A value as text, with a figure if it has one. `expression` gives the value in a claim."""

    text: str
    figure: Mapping[str, Any] | None = None
    expression: str | None = None


_displays: dict[type, Callable[[Any], Shown]] = {}


def display(cls: type[T]) -> Callable[[Callable[[T], Shown]], Callable[[T], Shown]]:
    """Register how values of `cls` are shown. Without it they are shown by `str`."""

    def register(function: Callable[[T], Shown]) -> Callable[[T], Shown]:
        _displays[cls] = function
        return function

    return register


def author_restyles() -> bool:
    """Whether the author's code shows values of a class that is not the author's own."""

    def is_authors(value: object) -> bool:
        home = sys.modules.get(value.__module__)
        return home is None or is_users(getattr(home, "__file__", None) or "")

    return any(
        function.__module__ in sys.modules and is_authors(function) and not is_authors(cls)
        for cls, function in _displays.items()
    )


def show(value: object) -> Shown:
    for cls in type(value).__mro__:
        if cls in _displays:
            return _displays[cls](value)
    if value is None:
        return Shown("undecided")
    if isinstance(value, bool):
        return Shown("true" if value else "false")
    if isinstance(value, Finite):
        first = [show(value.item_at(i)).text for i in range(min(value.size, _MOST_ITEMS))]
        return Shown("[" + ", ".join(first + ["..."] * (value.size > _MOST_ITEMS)) + "]")
    if type(value) in (tuple, list):
        assert isinstance(value, tuple | list)
        items = list(map(show, value))
        is_shared = items and all(item.figure is items[0].figure for item in items)
        figure = items[0].figure if is_shared else None
        return Shown("[" + ", ".join(item.text for item in items) + "]", figure)
    if isinstance(value, int | Fraction) and bits_of(value) > 10_000:
        return Shown(f"a number of {bits_of(value)} bits")
    return Shown(str(value))


def to_json(value: object) -> object:
    if isinstance(value, int) and abs(value) < _LARGEST_JSON_INTEGER:
        return value
    if type(value) is tuple:
        return [to_json(item) for item in value]
    return show(value).text


def as_json(binding: Mapping[str, object]) -> dict[str, Any]:
    return {name: to_json(value) for name, value in binding.items()}


def spelling(value: Any) -> str | None:
    """The expression that gives a value in a claim, if it has one."""
    shown = show(value)
    if shown.expression or isinstance(value, bool):
        return shown.expression or shown.text
    if isinstance(value, int | Fraction):
        return shown.text if shown.text.lstrip("-")[0].isdigit() else None
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if type(value) is tuple and all(items := list(map(spelling, value))):
        return f"[{', '.join(filter(None, items))}]"
    return None
