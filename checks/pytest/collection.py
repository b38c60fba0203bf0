"""Collecting a file of a ledger, with the ledger around it."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

import pytest

from theorem_ledger.checks.pytest.items import LedgerFile, Scheduler, Selection
from theorem_ledger.checks.running.session import Options, Session
from theorem_ledger.ledger import Ledger, LedgerError, load

_SELECTIONS = pytest.StashKey[dict[Path, Selection]]()


def _load(path: Path, looks_like_ledger: Callable[[Path], bool]) -> Ledger:
    """A file stands for its chapter of the ledger around it, if there is one."""
    if path.is_dir():
        return load(path)
    for folder in path.parents[:3]:
        if not any(map(looks_like_ledger, folder.glob("*.y*ml"))):
            break
        if (folder / "ledger.lock").exists():
            with contextlib.suppress(LedgerError):
                return load(folder)
    try:
        return load(path)
    except LedgerError:
        for folder in path.parents[:2]:
            with contextlib.suppress(LedgerError):
                return load(folder)
        raise


def _selection(
    path: Path, config: pytest.Config, looks_like_ledger: Callable[[Path], bool]
) -> Selection:
    if _SELECTIONS not in config.stash:
        config.stash[_SELECTIONS] = {}
        config.pluginmanager.register(Scheduler())
    selections = config.stash[_SELECTIONS]
    if path not in selections:
        options = Options(
            seed=config.option.ledger_seed,
            effort=config.option.ledger_effort,
            lean=not config.option.no_lean,
            cache=not config.option.ledger_no_cache,
            strict=config.option.ledger_strict,
            workers=1 if hasattr(config, "workerinput") else None,
        )
        selections[path] = Selection(Session(_load(path, looks_like_ledger), options))
        config.add_cleanup(selections[path].run.close)
    return selections[path]


class _MalformedFile(pytest.File):
    message = ""

    def collect(self) -> list[pytest.Item]:
        raise self.CollectError(self.message)


def collect_file(
    file: Path, path: Path, parent: pytest.Collector, looks_like_ledger: Callable[[Path], bool]
) -> pytest.Collector:
    """`path` is the folder or the file that pytest was given."""
    try:
        selection = _selection(path, parent.config, looks_like_ledger)
    except LedgerError as error:
        malformed = _MalformedFile.from_parent(parent, path=file)
        malformed.message = str(error)
        return malformed
    ledger = selection.run.ledger
    own = [chapter.file for chapter in ledger.chapters if os.path.samefile(chapter.file, file)]
    entries = [entry for entry in ledger.entries.values() if entry.location.file in own]
    return LedgerFile.from_parent(parent, path=file, selection=selection, entries=entries)
