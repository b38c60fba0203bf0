"""An audit and a lock as evidence for the judge, and the sign-off. Nothing here runs Lean."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from theorem_ledger.lean_bridge.results import Audit
from theorem_ledger.lean_bridge.signing.lock import (
    Lock,
    Pin,
    drift,
    pinned_definitions,
    read_lock,
    shown_name,
)
from theorem_ledger.ledger import (
    DeclarationStatus,
    DefinitionText,
    Drift,
    Entry,
    FormalEvidence,
    can_be_locked,
)
from theorem_ledger.plumbing import write_atomically


def formal_evidence(
    entries: Iterable[Entry], audit: Audit, lock: Lock
) -> dict[str, FormalEvidence]:
    return {entry.id: _evidence(entry, audit, lock.entries.get(entry.id)) for entry in entries}


def definitions_of(name: str, audit: Audit) -> tuple[DefinitionText, ...]:
    """One of the project's definitions, and all that it reaches there."""
    if not (found := audit.declarations.get(name)) or not found.file:
        return ()
    reached = (DefinitionText(shown_name(d.name), d.text) for d in found.definitions)
    return DefinitionText(name, found.statement), *reached


def _evidence(entry: Entry, audit: Audit, pin: Pin | None) -> FormalEvidence:
    rows = _rows(entry, audit)
    all_found = bool(rows) and sum(bool(row.kind) for row in rows) == len(entry.lean_names)
    changes: tuple[Drift, ...] = ()
    if pin and all_found:
        current = Pin.of(entry, audit)
        changes = drift(pin, current)
        pin = pin if changes or pin.covers(current) else None
    examination = audit.answers.examination(entry)
    return FormalEvidence(rows, pin.listing() if pin else None, changes, examination)


def _rows(entry: Entry, audit: Audit) -> tuple[DeclarationStatus, ...]:
    return tuple(
        DeclarationStatus(
            name=found.name,
            kind=found.kind,
            missing=found.missing,
            statement=found.statement,
            axioms=found.axioms,
            instance=entry.is_instance(found.name),
            file=found.file,
            line=found.line,
            problems=found.problems,
            definitions=tuple(
                DefinitionText(shown_name(d.name), d.text) for d in pinned_definitions(entry, found)
            ),
            uses=tuple(sorted(found.uses)),
            role=found.role,
            claim=found.claim,
            negated=found.negated,
            unfinished=found.unfinished,
            gaps=found.gaps,
            replayed=found.replayed,
        )
        for name in entry.lean_names
        if (found := audit.declarations.get(name))
    )


def write_lock(
    path: Path, entries: Collection[Entry], audit: Audit, only: Collection[str] | None = None
) -> list[str]:
    """Pin the verified entries, and return the ids whose pin changed.

    An entry that is not verified keeps its old pin. One that has left the ledger, or names no
    declaration any more, loses it.
    """
    old = read_lock(path)
    formal = {entry.id for entry in entries if entry.lean_names}
    untouched = set() if only is None else old.entries.keys() - set(only)
    pins = {name: pin for name, pin in old.entries.items() if name in formal or name in untouched}
    changed = sorted(old.entries.keys() - pins.keys())
    for entry in entries:
        if (only is None or entry.id in only) and can_be_locked(
            entry, _evidence(entry, audit, None)
        ):
            pins[entry.id] = Pin.of(entry, audit)
            before = old.entries.get(entry.id)
            if not before or drift(before, pins[entry.id]) or not before.covers(pins[entry.id]):
                changed.append(entry.id)
    if _told(pins) != _told(old.entries):
        write_atomically(path, Lock(pins).to_text())
    return changed


def _told(pins: Mapping[str, Pin]) -> dict[str, Pin]:
    """A lock is not rewritten only to add that its proofs are proofs."""
    return {name: replace(pin, refutes=bool(pin.refutes)) for name, pin in pins.items()}
