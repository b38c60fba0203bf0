"""The files that a result depends on, as patterns, and the state that they are in."""

from __future__ import annotations

import glob
import os
import time
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from theorem_ledger.checks.language.ops import Reads
from theorem_ledger.plumbing import digest, file_digest

# SQLite keeps recent writes in files beside the database.
_COMPANIONS = ("", "-wal", "-journal")


def patterns_of(declared: Reads, folder: Path, *, bundled: bool = False) -> tuple[str, ...]:
    """The patterns for what a function declares that it reads.

    A relative path of the author's stands for each file that it could mean: beside the check's
    ledger file, beside the module, and in the working folder.
    """
    bases = [folder] if bundled else [folder, declared.folder, Path.cwd()]
    patterns = {
        os.path.join(glob.escape(str(base)), form)
        for base in bases
        for path in map(os.path.expanduser, declared.paths)
        for form in (path, glob.escape(path))
    }
    return tuple(sorted(patterns))


def matching(pattern: str) -> Iterator[Path]:
    """The files and folders that match, and all that those folders hold."""
    for companion in _COMPANIONS:
        for match in sorted(glob.glob(pattern + companion, recursive=True, include_hidden=True)):
            yield Path(match)
            visited: set[str] = set()
            for folder, folders, files in os.walk(match, followlinks=True):
                if (real := os.path.realpath(folder)) in visited:
                    folders.clear()
                    continue
                visited.add(real)
                folders[:] = sorted(set(folders) - {"__pycache__"})
                yield from (Path(folder, name) for name in (*folders, *sorted(files)))


@cache
def _content(file: Path, version: tuple[int, ...]) -> str:
    return file_digest(file)


def _state(path: Path, *, afresh: bool) -> object:
    try:
        stat = path.stat()
        if path.is_dir():
            return "folder"
        if not path.is_file():
            return os.urandom(16).hex()  # A pipe or a device never reads the same twice.
        version = (stat.st_dev, stat.st_ino, stat.st_size, stat.st_ctime_ns)
        return file_digest(path) if afresh else _content(path, version)
    except OSError as error:
        return error.errno


def fingerprint(pattern: str, *, afresh: bool = True) -> str:
    """Of names, link targets and contents. Sizes and times are never taken for contents."""
    paths = matching(pattern)
    return digest([(p, os.path.realpath(p), _state(p, afresh=afresh)) for p in paths])


def changed_since(moment: int, paths: Iterable[Path | str]) -> bool:
    try:
        return any(os.stat(path).st_ctime_ns >= moment for path in paths if os.path.isfile(path))
    except OSError:
        return True


class InputRecord:
    """What a worker's results rest on. A module may keep what it once read, so nothing expires."""

    def __init__(self) -> None:
        self._started = time.time_ns()
        self._first_seen: dict[str, str] = {}
        self._code: set[str] = set()

    def notice(self, patterns: Iterable[str]) -> None:
        for pattern in set(patterns) - self._first_seen.keys():
            self._first_seen[pattern] = fingerprint(pattern, afresh=False)

    def notice_code(self, path: Path) -> None:
        """A module's file, or a folder that could be a package."""
        pattern = glob.escape(str(path))
        patterns = [pattern] if path.suffix else [f"{pattern}/*.py", f"{pattern}.*so"]
        self._code.update(patterns)
        self.notice(patterns)

    def unchanged(self, reads: Iterable[str]) -> dict[str, str] | None:
        """The fingerprints. None if a file changed under the worker, which may have seen either."""
        states = {pattern: self._first_seen[pattern] for pattern in {*self._code, *reads}}
        for pattern, first in states.items():
            if fingerprint(pattern, afresh=False) != first:
                return None
            if changed_since(self._started, matching(pattern)):
                return None
        return states
