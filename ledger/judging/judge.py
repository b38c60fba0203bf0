"""The one judge. Every command and every output shows what it returns."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from theorem_ledger.ledger.judging.basis import basis_of
from theorem_ledger.ledger.judging.empirical import (
    check_findings,
    counted,
    empirical_status,
    site_of,
)
from theorem_ledger.ledger.judging.evidence import Evidence, FormalEvidence, check_status, says_text
from theorem_ledger.ledger.judging.experimental import experimental_status
from theorem_ledger.ledger.judging.findings import Finding, Site
from theorem_ledger.ledger.judging.formal import formal_verdict, undeclared_dependencies
from theorem_ledger.ledger.judging.matching import LEAN_TEST, match_verdict
from theorem_ledger.ledger.judging.reach import reach_of
from theorem_ledger.ledger.judging.standings import Standing, standing_of
from theorem_ledger.ledger.judging.status import (
    BuildError,
    ChapterStatus,
    DeclarationStatus,
    EntryStatus,
    LoadWarning,
    RuleStatus,
    Status,
    fails,
)
from theorem_ledger.ledger.model import Entry, Ledger

_Placed = TypeVar("_Placed", BuildError, DeclarationStatus)


def judge(ledger: Ledger, evidence: Evidence) -> Status:
    """The status that this evidence gives the ledger. It runs nothing, and reads no clock."""
    entries = tuple(map(Judge(ledger, lambda _: evidence).status_of, ledger.entries))
    justified_by = ledger.justified_by
    findings = [finding for entry in entries for finding in entry.findings]
    used = {rule for entry in entries for check in entry.checks for rule in check.rules}
    lean = evidence.lean
    return Status(
        consistent=not any(fails(finding, False) for finding in findings),
        passed=not any(fails(finding, evidence.strict) for finding in findings),
        title=_title(ledger),
        proofs_by=ledger.proofs_by,
        seed=evidence.seed,
        effort=evidence.effort,
        strict=evidence.strict,
        only=evidence.only,
        command=evidence.command,
        fields=ledger.field_names,
        chapters=tuple(
            ChapterStatus(_chapter(ledger, c.file), c.title, c.description) for c in ledger.chapters
        ),
        rules=tuple(
            RuleStatus(name, evidence.rule_descriptions.get(name, ""), justified_by.get(name))
            for name in sorted(used | justified_by.keys())
        ),
        lean=lean and replace(lean, errors=tuple(_portable(e, evidence) for e in lean.errors)),
        warnings=tuple(
            LoadWarning(w.message, evidence.portable(at.file), at.line, at.column)
            for w in ledger.warnings
            for at in [w.location]
        ),
        entries=entries,
    )


def _title(ledger: Ledger) -> str:
    only_chapter = ledger.chapters[0].title if len(ledger.chapters) == 1 else ""
    return ledger.title or only_chapter or "Theorem ledger"


def _chapter(ledger: Ledger, file: Path) -> str:
    return file.name if file == ledger.path else file.relative_to(ledger.path).as_posix()


def _portable(row: _Placed, evidence: Evidence) -> _Placed:
    return replace(row, file=row.file and evidence.portable(row.file))


class _Case:
    """What follows for an entry from the evidence on it alone."""

    def __init__(self, entry: Entry, evidence: Evidence, file: str) -> None:
        self.evidence, self.site = evidence, Site(entry.id, file, entry.location.line)
        self.checks = counted(
            check
            for check in evidence.checks.get(entry.id) or map(check_status, entry.checks)
            if check.kind != LEAN_TEST  # Recorded evidence has them, and they are made anew.
        )
        found = evidence.formal.get(entry.id, FormalEvidence())
        self.examination = found.examination
        self.lean = formal_verdict(self.site, entry, self._with_portable_sentences(found))
        self.matched = match_verdict(self.site, entry, found, self.lean.formal)
        self.empirical = empirical_status(
            entry.status, (*self.checks, *self.matched.tests), bool(entry.unchecked)
        )
        self.basis = basis_of(entry, self.lean.formal, self.checks)

    def _with_portable_sentences(self, found: FormalEvidence) -> FormalEvidence:
        def portable(text: str) -> str:
            for root in self.evidence.roots:
                text = re.sub(rf"(?<=[ (]){re.escape(str(root))}/", "", text)
            return text

        rows = (
            replace(
                row,
                problems=tuple(map(portable, row.problems)),
                gaps=tuple(replace(gap, message=portable(gap.message)) for gap in row.gaps),
            )
            for row in found.declarations
        )
        return replace(found, declarations=tuple(rows))


class Judge:
    """It asks for the evidence on an entry once, and only if a verdict needs it."""

    def __init__(self, ledger: Ledger, evidence_on: Callable[[Entry], Evidence]) -> None:
        self._ledger, self._evidence_on = ledger, evidence_on
        self._justified_by = ledger.justified_by
        self._case = cache(self._new_case)
        self._chapter = cache(partial(_chapter, ledger))
        self._files: dict[Path, str] = {}
        self._standings: dict[str, Standing] = {}
        self._listed_by: defaultdict[str, list[str]] = defaultdict(list)
        for entry in ledger.entries.values():
            for name in entry.lean_names:
                self._listed_by[name].append(entry.id)

    def _new_case(self, id: str) -> _Case:
        entry = self._ledger.entries[id]
        evidence, file = self._evidence_on(entry), entry.location.file
        if file not in self._files:
            self._files[file] = evidence.portable(file)
        return _Case(entry, evidence, self._files[file])

    def _standing(self, id: str) -> Standing:
        known, pending = self._standings, [id]
        while pending:  # A chain may be too long for recursion.
            entry = self._ledger.entries[pending.pop()]
            if missing := [parent for parent in entry.depends_on if parent not in known]:
                pending += [entry.id, *missing]
            elif entry.id not in known:
                case = self._case(entry.id)
                known[entry.id] = standing_of(
                    entry,
                    {parent: known[parent] for parent in entry.depends_on},
                    number=len(known),
                    basis=case.basis,
                    has_counterexample=case.empirical == "refuted",
                    is_signed_off=case.lean.formal == "formalized" and case.lean.locked,
                )
        return known[id]

    def status_of(self, id: str) -> EntryStatus:
        entry, case, standing = self._ledger.entries[id], self._case(id), self._standing(id)
        evidence, site, lean, matched = case.evidence, case.site, case.lean, case.matched
        # A statement with a fault is to be corrected, and not signed off.
        is_faulty = any(finding.severity == "problem" for finding in matched.findings)
        can_be_signed = self._ledger.is_written and not is_faulty
        findings = (
            *check_findings(site, entry.status, case.checks, case.empirical),
            *(f for f in lean.findings if f.kind != "unlocked" or can_be_signed),
            *matched.findings,
            *undeclared_dependencies(site, self._ledger, lean.declarations, self._listed_by),
            *_proof_findings(site, standing),
            *self._rule_findings(case),
            *_contradicted(site, evidence),
        )
        only = [f"--only={id}"] if id.startswith("-") else ["--only", id]
        is_chosen = evidence.only is None or id in evidence.only
        row = EntryStatus(
            id=id,
            title=entry.title,
            chapter=self._chapter(entry.location.file),
            file=site.file,
            line=site.line,
            statement=entry.statement,
            says=tuple(map(says_text, entry.says)),
            counterexample=entry.counterexample_texts or None,
            unchecked=entry.unchecked,
            context=entry.context,
            proof_text=entry.proof,
            source=entry.source,
            note=entry.note,
            justifies=entry.justifies.text if entry.justifies else None,
            declared=entry.status,
            depends_on=entry.depends_on,
            proof=standing.proof,
            formal=lean.formal,
            empirical=case.empirical,
            experimental=experimental_status(case.checks),
            skipped=not is_chosen,
            rests_on=standing.rests_on if standing.proof == "conditional" else (),
            refuted_below=standing.refuted_below,
            basis=case.basis,
            rests_on_cited=tuple(sorted(standing.cited)),
            cited_below=standing.cited_mask.bit_count(),
            findings=findings if is_chosen else _still_known(id, findings, evidence),
            locked=lean.locked,
            lean=tuple(_portable(row, evidence) for row in lean.declarations),
            lean_range=entry.lean_range,
            lean_statement=entry.lean_statement,
            assumes=lean.assumes,
            drift=lean.drift,
            match=matched.match,
            match_reason=matched.reason,
            examination=case.examination,
            checks=(*case.checks, *matched.tests),
            command=f"{evidence.command} {shlex.join(only)}",
        )
        return replace(row, reach=reach_of(row))

    def _rule_findings(self, case: _Case) -> Iterator[Finding]:
        """Evidence is only as good as the entries behind the rules that it used."""
        for number, check in enumerate(case.checks, 1):
            for rule in check.rules:
                if (source := self._justified_by.get(rule)) is None:
                    continue
                site = site_of(case.site, case.checks, number)
                if self._case(source).empirical == "refuted":
                    yield site.finding("rule-refuted", rule=rule, source=source)
                elif self._standing(source).proof != "proven":
                    yield site.finding("rule-unproven", rule=rule, source=source)


def _still_known(id: str, findings: Sequence[Finding], evidence: Evidence) -> tuple[Finding, ...]:
    parts = evidence.failed_earlier.get(id, ())
    known = (*(f for f in findings if f.part in parts), *evidence.regressed_earlier.get(id, ()))
    return tuple(replace(found, earlier=True) for found in known)


def _contradicted(site: Site, evidence: Evidence) -> Iterator[Finding]:
    """One finding for each entry that this one contradicts, with the first case."""
    pairs = {(a.entry, b.entry): (a, b) for a, b in reversed(evidence.contradictions)}
    for (first, second), (low, high) in pairs.items():
        if site.entry in (first, second):
            bounds = {"subject": low.subject, "low": str(low), "high": str(high)}
            yield site.finding("contradiction", first=first, second=second, **bounds)


def _proof_findings(site: Site, standing: Standing) -> Iterator[Finding]:
    if standing.proof == "conditional" and standing.refuted_below:
        yield site.finding("rests-on-refuted", entries=_some(standing.refuted_below))
    elif standing.proof == "conditional":
        yield site.finding("conditional", entries=_some(standing.rests_on))


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5} more" if len(ids) > 5 else "")
