"""`lock`: the author's sign-off that Lean statements say what the prose says."""

from __future__ import annotations

import sys
from contextlib import closing
from functools import partial

import typer

from theorem_ledger.checks import DEFAULT_LEAN_SECONDS
from theorem_ledger.commands.common import LeanTimeout, LedgerPath, Only
from theorem_ledger.ledger import count
from theorem_ledger.loading import load_and_warn, locate, select


def lock(
    path: LedgerPath = None,
    only: Only = None,
    lean_timeout: LeanTimeout = DEFAULT_LEAN_SECONDS,
) -> None:
    """Pin each audited entry's prose, Lean statement and definitions in ledger.lock."""
    from theorem_ledger.checks import Options, Session
    from theorem_ledger.commands.closing_lines import lean_error_lines

    ledger = load_and_warn(locate(path))
    chosen = select(ledger, only or [])
    if not any(entry.lean_names for entry in ledger.entries.values()):
        print("Nothing to lock: no entry names a Lean declaration.")
        return
    say = partial(print, file=sys.stderr)
    with closing(Session(ledger, Options(lean_seconds=lean_timeout), say)) as run:
        run.start_lean()
        # The files of a folder share its lock, so locking one keeps the pins of the others.
        part = None if not only and ledger.path.is_dir() else {entry.id for entry in chosen}
        changed = run.sign_off(part)
        status = run.lean_status(chosen)
    for row in (row for row in status.entries if not row.skipped):
        # What is signed off may still be false, or say less than its prose.
        signed = row.verdict("lean", strict=True)[1] if row.lockable else []
        for label, notes in (("doubt", row.doubts), ("warning", (*row.warnings, *signed))):
            for note in notes:
                print(f"{ledger.entries[row.id].location}: {label}: {row.id}: {note}")
    for line in lean_error_lines(status):
        print(line)
    refused = {row.id: row.verdict("lean") for row in status.entries if not row.lockable}
    refused = {id: found for id, found in refused.items() if found[0] == "failed"}
    for id, (_, problems) in refused.items():
        print(
            f"{ledger.entries[id].location}: {id} was not locked: {'; '.join(map(str, problems))}"
        )
    names = f" ({', '.join(changed)})" if changed else ""
    print(f"{ledger.lock_path}: {count(len(changed), 'entry', 'entries')} changed{names}.")
    raise typer.Exit(1 if refused else 0)
