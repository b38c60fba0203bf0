"""Fingerprints of code, so that its results are kept only for as long as it stays the same."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from theorem_ledger.plumbing.store import digest, file_digest


def code_files(places: Iterable[Path]) -> dict[str, str]:
    """The files at or under these places, each with a name that holds on any machine."""
    found: dict[str, str] = {}
    for place in (place for place in places if place.name != "__pycache__"):
        paths = [str(place)] * place.is_file()
        for folder, inner, files in os.walk(place):
            inner[:] = set(inner) - {"__pycache__"}
            paths += filter(os.path.isfile, (os.path.join(folder, name) for name in files))
        found |= {path: place.name + path.removeprefix(str(place)) for path in paths}
    return found


def code_digest(files: Mapping[str, str]) -> str:
    return digest(sorted((name, file_digest(path)) for path, name in files.items()))


def installed_libraries() -> list[object]:
    """With Python itself."""
    found = []
    for folder in sys.path:
        with contextlib.suppress(OSError), os.scandir(folder) as items:
            found += [
                (item.name, item.stat().st_mtime_ns)
                for item in items
                if item.name.endswith(".dist-info") and not item.name.startswith("theorem_ledger-")
            ]
    return [sys.version, *sorted(found)]
