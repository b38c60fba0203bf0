"""Failures that an earlier run found in entries that this run leaves out.

Only what failed is carried over, and only while it is typed the same. The judge weighs it anew.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from theorem_ledger.ledger.judging.evidence import Evidence, recorded_evidence
from theorem_ledger.ledger.judging.findings import Finding
from theorem_ledger.ledger.judging.status import CheckStatus, EntryStatus, Status, fails
from theorem_ledger.ledger.model import Ledger

_NOTE = "From an earlier run, of "


def with_earlier_failures(
    ledger: Ledger,
    evidence: Evidence,
    left_out: Mapping[str, Sequence[CheckStatus]],
    earlier: Status,
) -> Evidence:
    """`left_out` has the checks of each entry that did not run, as they are typed now."""
    checks, formal, parts = dict(evidence.checks), dict(evidence.formal), {}
    regressed = {}
    for row in earlier.entries:
        strict = earlier.strict or evidence.strict
        failing = [
            f for f in row.findings if f.earlier or f.severity == "problem" or fails(f, strict)
        ]
        if row.id not in left_out or not failing:
            continue
        parts[row.id] = frozenset(finding.part for finding in failing)
        known = [_dated(check, earlier.created) for check in _failed_checks(row, failing)]
        if (row.counterexample or {}) != ledger.entries[row.id].counterexample_texts:
            known = [check for check in known if not check.recorded]
        regressed[row.id] = [finding for finding in failing if finding.kind == "regressed"]
        checks[row.id] = [
            next((replace(old, line=new.line) for old in known if _same(old, new)), new)
            for new in left_out[row.id]
        ]
        if any(finding.part == "lean" and finding.severity == "problem" for finding in failing):
            formal |= recorded_evidence([row]).formal
    return replace(
        evidence, checks=checks, formal=formal, failed_earlier=parts, regressed_earlier=regressed
    )


def _failed_checks(row: EntryStatus, failing: Sequence[Finding]) -> Sequence[CheckStatus]:
    numbers = {finding.check for finding in failing}
    # An entry that is declared refuted is judged by all of its checks together.
    if row.declared == "refuted" and any(finding.part != "lean" for finding in failing):
        return row.checks
    return [check for number, check in enumerate(row.checks, 1) if number in numbers]


def _same(old: CheckStatus, new: CheckStatus) -> bool:
    means_the_same = old.abbreviations is None or old.beneath == new.beneath
    return means_the_same and old.is_typed_as(new)


def _dated(check: CheckStatus, created: str) -> CheckStatus:
    if check.outcome == "unchecked" or any(note.startswith(_NOTE) for note in check.notes):
        return check
    return replace(check, reused=True, notes=[*check.notes, f"{_NOTE}{created or 'unknown date'}."])
