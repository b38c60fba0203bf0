"""Fields: the packages that give claims something to speak of. Each is found by entry point."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

GROUP = "theorem_ledger.fields"


@dataclass(frozen=True, kw_only=True)
class CheckKind:
    """A key that a check can have in place of `claim`. Its value maps parameters to expressions.

    `function` is the "module:name" of a typed function that gives True, False or None, and is
    called at every binding, with None for a parameter that is left out. `parameters` describes
    each. Raising the parameter `tighten` by one makes the check harder to pass, for `mutate`.

    With `bounds`, a check of this kind is generated wherever `says` bounds a measure. It names the
    measure's word, and the parameters for its argument, for a number that it is at most, and for
    one that it is above.

    A kind with `read` in place of `function` has any YAML under its parameters. That function is
    given a `Reader` and the parameters as the ledger loads, and returns a `Work`.
    """

    description: str
    function: str = ""
    read: str = ""
    parameters: Mapping[str, str]
    required: tuple[str, ...] = ()
    needs_one_of: tuple[str, ...] = ()
    tighten: str | None = None
    bounds: tuple[str, str, str, str] | None = None
    when_undecided: str = ""
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class DefinitionKind:
    """A key at the top of a file, which names values as `abbreviations` does, but with any YAML.

    `read` is the "module:name" of a function that is given a `Reader` and the YAML of one value as
    the ledger loads. It returns a `Recipe`.
    """

    description: str
    read: str


@dataclass(frozen=True, kw_only=True)
class FigureKind:
    """`draw` and `of_value` are the "module:name" of functions.

    `draw` turns a figure's data into HTML, and raises ValueError for data that is malformed.
    `of_value` turns a value of a counterexample into such data, or None.
    """

    draw: str
    of_value: str | None = None


@dataclass(frozen=True, kw_only=True)
class Field:
    """What an entry point of the group `theorem_ledger.fields` names.

    Everything is given by name, so that it is imported only when it is used. `words` is a module
    or package that declares words and rules. A change to it, or to one of the packages in
    `libraries`, reruns the checks. `stylesheet` is CSS for the figures.
    `export_certificate` is the function that serves `export-lean FILE`. `lean` is a folder of Lean
    files with definitions of the words, which `prove` copies into a project.
    """

    words: str
    libraries: tuple[str, ...] = ()
    checks: Mapping[str, CheckKind] = field(default_factory=dict)
    definitions: Mapping[str, DefinitionKind] = field(default_factory=dict)
    figures: Mapping[str, FigureKind] = field(default_factory=dict)
    stylesheet: Path | None = None
    export_certificate: str | None = None
    lean: Path | None = None


@cache
def installed_fields() -> Mapping[str, EntryPoint]:
    points = entry_points(group=GROUP)
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def bundled_fields() -> tuple[str, ...]:
    """What a ledger gets that names none. Installing a package never changes its meaning."""
    points = installed_fields()
    return tuple(name for name in points if points[name].module.startswith(f"{GROUP}."))


def load_field(name: str) -> Field:
    loaded = installed_fields()[name].load()
    if not isinstance(loaded, Field):
        raise TypeError(f"its entry point names a {type(loaded).__name__}, not a Field")
    return loaded


def default_fields() -> dict[str, Field]:
    return {name: load_field(name) for name in bundled_fields()}


def check_kinds(fields: Iterable[Field]) -> dict[str, CheckKind]:
    return {name: kind for field in fields for name, kind in field.checks.items()}


def definition_kinds(fields: Iterable[Field]) -> dict[str, DefinitionKind]:
    return {name: kind for field in fields for name, kind in field.definitions.items()}
