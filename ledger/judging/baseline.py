"""A status held against an earlier one, so that only what got worse fails."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from theorem_ledger.ledger.judging.empirical import check_findings
from theorem_ledger.ledger.judging.findings import Finding, Site
from theorem_ledger.ledger.judging.status import (
    CheckStatus,
    DeclarationStatus,
    EntryStatus,
    Status,
    fails,
)
from theorem_ledger.plumbing import reachable

# A fault is told by what it is about. Its line and its sentence change with any edit or version.
Fault = tuple[str, ...]

_WITHDRAWN = ("proven", "conjecture")
_PROGRESS = {
    "none": 0,
    "stated": 1,
    "instances": 1,
    "unreplayed": 2,
    "unmatched": 2,
    "conditional": 2,
    "formalized": 3,
}


def against_baseline(status: Status, baseline: Status, name: str, *, accepted: bool) -> Status:
    """Mark each failing finding as known or worse.

    A baseline that is not `accepted` is just the last run: what was worse in it stays so.
    """
    before = {entry.id: entry for entry in baseline.entries}
    entries = []
    for entry in status.entries:
        old = before.get(entry.id)
        known = set[Fault]()
        # Taking a claim back makes none of its faults worse. Any other new status does.
        if old and (old.declared == entry.declared or (old.declared, entry.declared) == _WITHDRAWN):
            known = _known(old, before, baseline, accepted)
        now = _comparable(entry, old)
        findings = [
            replace(f, baseline="known" if _is_known(now, f, known) else "worse")
            if fails(f, status.strict)
            else f
            for f in entry.findings
        ]
        findings += _regression(old, entry, accepted) if old else ()
        entries.append(replace(entry, findings=tuple(findings)))
    passed = not any(fails(f, status.strict) for entry in entries for f in entry.findings)
    return replace(status, entries=tuple(entries), passed=passed, baseline=name)


def _comparable(entry: EntryStatus, old: EntryStatus | None) -> EntryStatus:
    """A released status.json does not say what lay beneath a check."""
    if old is None or any(check.abbreviations is not None for check in old.checks):
        return entry
    return replace(
        entry, checks=tuple(replace(c, abbreviations=None, code="") for c in entry.checks)
    )


def _is_known(entry: EntryStatus, finding: Finding, known: set[Fault]) -> bool:
    faults = set(_faults(entry, finding))
    return bool(faults) and faults <= known


def _known(
    old: EntryStatus, before: Mapping[str, EntryStatus], baseline: Status, accepted: bool
) -> set[Fault]:
    """Much is read from the evidence, since a released status.json holds only sentences."""
    site = Site(old.id, old.file, old.line)
    findings = (*old.findings, *check_findings(site, old.declared, old.checks, old.empirical))
    known = {fault for finding in findings for fault in _faults(old, finding)}
    known.update(fault for row in old.lean if row.problems for fault in _of_declaration(row))
    known.update(("drift", drift.what, drift.new) for drift in old.drift)
    known.update(("conditional", id) for id in old.rests_on)
    if old.proof == "conditional" and old.problems:
        known.update(("rests-on-refuted", id) for id in _refuted_below(old, before))
    used = {rule for check in old.checks for rule in check.rules}
    for rule in baseline.rules:
        if rule.name in used and (source := before.get(rule.justified_by or "")):
            if source.empirical == "refuted":
                known.add(("rule-refuted", rule.name))
            if source.empirical == "refuted" or source.proof != "proven":
                known.add(("rule-unproven", rule.name))
    if old.formal in ("incomplete", "missing", "drifted"):
        known.add(("unlocked",))
    worse = () if accepted else (f for f in old.findings if f.baseline == "worse")
    return known - {fault for finding in worse for fault in _faults(old, finding)}


def _refuted_below(old: EntryStatus, before: Mapping[str, EntryStatus]) -> list[str]:
    below = reachable([old.id], lambda id: [p for p in before[id].depends_on if p in before])
    return [id for id in below if "refuted" in (before[id].declared, before[id].empirical)]


def _faults(entry: EntryStatus, finding: Finding) -> Iterator[Fault]:
    kind, details = finding.kind, finding.details
    rows = [row for row in entry.lean if row.name == details.get("name")]
    if kind in ("rule-refuted", "rule-unproven"):
        yield kind, details.get("rule", "")
    elif kind in ("no-counterexample", "counterexample-not-found"):
        yield from ((kind, *_of_check(check)) for check in entry.checks)
    elif 0 < finding.check <= len(entry.checks):
        recorded = entry.counterexample if kind == "wrong-counterexample" else None
        yield kind, str(recorded), *_of_check(entry.checks[finding.check - 1])
    elif kind == "lean-counterexample":
        yield from ((kind, row.name, row.statement, str(row.definitions)) for row in rows)
    elif kind in ("declaration", "not-a-theorem", "only-a-statement", "unfinished-statement"):
        yield from (fault for row in rows for fault in _of_declaration(row))
    elif kind == "drift":
        yield from ((kind, drift.what, drift.new) for drift in entry.drift)
    elif kind == "conditional":
        yield from ((kind, id) for id in entry.rests_on)
    elif kind == "rests-on-refuted":
        yield from ((kind, id) for id in entry.refuted_below)
    else:
        yield kind, *map(str, sorted(details.items()))


def _of_check(check: CheckStatus) -> Fault:
    parts = check.claim, check.where or "", str(sorted(check.variables.items())), check.beneath
    return tuple("".join(part.split()) for part in parts)


def _of_declaration(row: DeclarationStatus) -> Iterator[Fault]:
    """One that was faulty is worse off if it no longer builds, or no longer exists."""
    yield "faulty", row.name
    if row.kind is None:
        yield "absent", row.name


def _regression(old: EntryStatus, new: EntryStatus, accepted: bool) -> Iterator[Finding]:
    """A proof that is withdrawn is no fault in itself, so no other finding shows it."""
    earlier = (f.details["was"] for f in old.findings if f.kind == "regressed" and not accepted)
    was = next(earlier, old.formal)
    if not new.skipped and _PROGRESS.get(new.formal, 3) < _PROGRESS.get(was, 0):
        finding = Site(new.id, new.file, new.line).finding("regressed", was=was, now=new.formal)
        yield replace(finding, baseline="worse")
