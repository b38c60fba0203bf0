"""Keeping the theorems that pass the audit and match. The ledger changes last."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from theorem_ledger.checks import Goals, Options, Session
from theorem_ledger.ledger import (
    EntryStatus,
    Ledger,
    LedgerError,
    Status,
    assemble,
    decode,
    with_values,
)
from theorem_ledger.loading import BadInput
from theorem_ledger.plumbing import write_atomically
from theorem_ledger.proving.searching import Left
from theorem_ledger.proving.sources import LIBRARY, Theorem, lean_files


def _judged(
    ledger: Ledger, ids: Collection[str], options: Options, say: Callable[[str], None]
) -> Status:
    with closing(Session(ledger, options, say)) as run:
        return run.lean_status([ledger.entries[id] for id in ids])


def audited(
    ledger: Ledger, ids: Collection[str], options: Options, say: Callable[[str], None]
) -> list[EntryStatus]:
    """What `check` would say of these entries' Lean."""
    return [row for row in _judged(ledger, ids, options, say).entries if row.id in ids]


def fault(row: EntryStatus) -> str:
    """Why Lean does not prove the entry as it is stated, or nothing."""
    problems = [problem for declaration in row.lean for problem in declaration.problems]
    return "; ".join(problems) or ("" if row.match == "proved" else row.match_reason or row.match)


class Saving:
    """`texts` are the ledger's files as they were read."""

    def __init__(
        self, goals: Goals, project: Path, texts: Mapping[Path, bytes], options: Options
    ) -> None:
        self.goals, self.project, self.texts, self.options = goals, project, texts, options
        self.ledger = goals.plan.ledger
        self.left: dict[str, Left] = {}

    def keep(self, theorems: Mapping[str, Theorem], say: Callable[[str], None]) -> list[Path]:
        """Gives the files that changed. The entries that it could not keep are in `left`."""
        edited = self._edited(theorems)
        if not (kept := {id: t for id, t in theorems.items() if id not in self.left}):
            return []
        ledger = assemble(self.ledger.path, list(self.texts), edited)
        files = lean_files(self.project, kept.values(), self.goals)
        with ExitStack() as undo:
            for file, text in files.items():
                _write(file, text.encode(), undo)
            status = _judged(ledger, kept, self.options, say)
            faults = {row.id: fault(row) for row in status.entries if row.id in kept and fault(row)}
            failed = _build_faults(status, kept, *list(files.items())[-1]) or faults
            if not failed:
                for file, data in edited.items():
                    if file.read_bytes() != self.texts[file]:
                        raise BadInput(f"{file} changed meanwhile, so nothing was written")
                    _write(file, data, undo)
                undo.pop_all()
                return [*files, *edited]
        self.left |= {id: Left(f"its proof was not accepted: {why}") for id, why in failed.items()}
        return self.keep({id: t for id, t in kept.items() if id not in failed}, say)

    def _edited(self, theorems: Mapping[str, Theorem]) -> dict[Path, bytes]:
        """From the end of a file to its start, so that the places of entries stay true."""
        edited: dict[Path, bytes] = {}

        def change(file: Path, id: str | None, key: str, value: str | list[str]) -> None:
            old = decode(file, edited.get(file, self.texts[file]))
            place = None if id is None else self.ledger.entries[id].location
            edited[file] = with_values(old, place, key, value).encode(old.encoding)

        for id in reversed([id for id in self.ledger.entries if id in theorems]):
            entry = self.ledger.entries[id]
            own = [name for name in entry.lean if not name.startswith(f"{LIBRARY}.")]
            try:
                change(entry.location.file, id, "lean", [*own, theorems[id].name])
            except LedgerError as error:
                self.left[id] = Left(f"it has a proof, but {error.problems[0].message}")
        if edited and self.ledger.lean_project is None:
            first = min(edited)
            folder = os.path.relpath(self.project.resolve(), first.parent.resolve())
            change(first, None, "lean_project", Path(folder).as_posix())
        return edited


def _write(file: Path, data: bytes, undo: ExitStack) -> None:
    if file.exists():
        if not os.access(file, os.W_OK):
            raise BadInput(f"{file} is read-only, so nothing was written")
        old = file.read_bytes()
        write_atomically(file, data)
        undo.callback(write_atomically, file, old)
        return
    for folder in reversed([folder for folder in file.parents if not folder.exists()]):
        undo.callback(_remove_if_empty, folder)
    write_atomically(file, data)
    undo.callback(file.unlink, missing_ok=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _build_faults(
    status: Status, theorems: Mapping[str, Theorem], file: Path, text: str
) -> dict[str, str]:
    """One theorem that does not compile fails its whole file, so it is found by its lines."""
    found = {}
    for id, theorem in theorems.items():
        first = text.count("\n", 0, text.index(theorem.text)) + 1
        lines = range(first, first + theorem.text.count("\n") + 1)
        for error in status.lean.errors if status.lean else ():
            if error.line in lines and Path(error.file or "").parts[-2:] == file.parts[-2:]:
                found[id] = error.message.split("\n")[0]
    return found
