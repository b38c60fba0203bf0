"""One run of `prove`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from theorem_ledger import lean_bridge
from theorem_ledger.checks import Goals, Options, Session
from theorem_ledger.ledger import Entry, Ledger, find_files, read_bytes
from theorem_ledger.loading import BadInput, load_and_warn, select
from theorem_ledger.proving.saving import Saving, audited, fault
from theorem_ledger.proving.searching import Left, search
from theorem_ledger.proving.sources import LIBRARY


@dataclass(frozen=True)
class Outcome:
    """`proved` gives the new theorems by id, and `done` are the entries that had Lean already."""

    ledger: Ledger
    proved: dict[str, str]
    left: dict[str, Left]
    done: list[str]
    written: list[Path]


def prove(path: Path, only: Sequence[str], options: Options, say: Callable[[str], None]) -> Outcome:
    with lean_bridge.exclusive(path.resolve() / "prove", say):
        texts = {file: read_bytes(file) for file in find_files(path)}
        ledger = load_and_warn(path)
        project = ledger.lean_project or ledger.folder / "lean"
        if "site-packages" in project.resolve().parts:
            raise BadInput(f"{project} belongs to an installed package; work on a copy of it")
        chosen = [entry for entry in select(ledger, only) if entry.status != "definition"]
        done, held = _with_own_lean(ledger, chosen, options, say)
        wanted = [entry for entry in chosen if entry.id not in done and entry.id not in held]
        with closing(Session(ledger, options, say)) as run:
            goals = Goals(run.plan, project)
            theorems, left = search(run, goals, [e for e in wanted if e.says], project, say)
        saving = Saving(goals, project, texts, options)
        written = saving.keep(theorems, say)
    left |= held | saving.left | {e.id: Left("it has no `says`") for e in wanted if not e.says}
    proved = {id: theorem.name for id, theorem in theorems.items() if id not in left}
    return Outcome(ledger, proved, left, done, written)


def _with_own_lean(
    ledger: Ledger, entries: Sequence[Entry], options: Options, say: Callable[[str], None]
) -> tuple[list[str], dict[str, Left]]:
    """The entries that need no proof, and those that one more theorem would not settle."""
    done = [entry.id for entry in entries if entry.lean and not entry.says]
    held = {e.id: Left("it has a `lean_statement` of its own") for e in entries if e.lean_statement}
    in_part = (e for e in entries if e.says and e.unchecked and e.status != "refuted")
    held |= {e.id: Left("its `says` leaves out what is `unchecked`") for e in in_part}
    asked = [entry.id for entry in entries if entry.lean and entry.says]
    for row in audited(ledger, asked, options, say) if asked else ():
        own = (found for found in row.lean if not found.name.startswith(f"{LIBRARY}."))
        if problem := next((problem for found in own for problem in found.problems), None):
            held[row.id] = Left(f"its own Lean is not finished: {problem}")
        elif not fault(row):
            done.append(row.id)
    return done, {id: why for id, why in held.items() if id not in done}
