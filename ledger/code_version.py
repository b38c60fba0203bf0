"""The code behind a result or a page, other than the author's."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable, Iterator
from pathlib import Path

from theorem_ledger.ledger.fields import installed_fields, load_field
from theorem_ledger.plumbing import PRODUCT_FOLDERS, code_files


def product_files(part: str, fields: Iterable[str]) -> dict[str, str]:
    """The files of one part of the product, of all that lies below it, and of these fields."""
    return code_files([PRODUCT_FOLDERS[part], *_shared_places(), *_places_of(fields)])


def _shared_places() -> Iterator[Path]:
    yield PRODUCT_FOLDERS["theorem_ledger"] / "plumbing"
    # With the bundled atlas records, and without the bundled ledger.
    yield from (path for path in PRODUCT_FOLDERS["ledger"].iterdir() if path.name != "theorems")


def _places_of(fields: Iterable[str]) -> Iterator[Path]:
    for name in fields:
        field = load_field(name)
        modules = (installed_fields()[name].module, field.words, *field.libraries)
        for spec in filter(None, map(importlib.util.find_spec, modules)):
            yield from map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))
