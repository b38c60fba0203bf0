"""Lean's part of the cache folder: its records, and locks between processes."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from theorem_ledger.lean_bridge.errors import Cancelled
from theorem_ledger.plumbing import (
    Store,
    cache_folder,
    code_digest,
    code_files,
    default_cache_folder,
    digest,
    expire,
    mark_used,
)


def default_cache() -> Path:
    return default_cache_folder() / "lean"


def cache() -> Path:
    return cache_folder() / "lean"


def records() -> Store:
    return Store(cache() / "records")


def bridge_digest() -> str:
    """Of the code that fills the records. `formalization` is none, and may hold a Mathlib."""
    parts = (part for part in Path(__file__).parent.iterdir() if part.name != "formalization")
    return code_digest(code_files(parts))


def stamp(files: Iterable[str | Path]) -> str:
    """It changes when one of the files is written, replaced or deleted, and reads none of them."""

    def state(file: str | Path) -> object:
        with contextlib.suppress(OSError):
            found = os.stat(file)
            return str(file), found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        return None

    return digest([*map(state, files)])


def kept_folder(kind: str, key: str) -> Path:
    """One that stays for as long as it is used."""
    folder = cache().resolve() / kind / key[:16]
    mark_used(folder)
    expire(folder.parent)
    return folder


@contextlib.contextmanager
def exclusive(
    subject: Path, progress: Callable[[str], None], cancel: threading.Event | None = None
) -> Iterator[None]:
    """Take turns with other processes that work on `subject`."""
    import filelock

    folder = cache() / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / digest(subject)[:32])
    waited = False
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            if cancel is not None and cancel.is_set():
                raise Cancelled from None
            if not waited:
                progress(f"Waiting for another process that is working on {subject}")
            waited = True
    try:
        yield
    finally:
        lock.release()
