"""Whether an entry's Lean declarations mean what the entry says."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from theorem_ledger.ledger.judging.evidence import FormalEvidence
from theorem_ledger.ledger.judging.examination import Examination, Match, StatementTest
from theorem_ledger.ledger.judging.findings import Finding, Site
from theorem_ledger.ledger.judging.status import CheckStatus, Formal
from theorem_ledger.ledger.model import Entry
from theorem_ledger.ledger.text import binding_text, count, shorten

# The kind of the check that shows the test of a Lean statement.
LEAN_TEST = "lean"
_COMPILED = "only compiled code has shown that, since the kernel cannot evaluate it"


@dataclass(frozen=True)
class MatchVerdict:
    match: Match
    reason: str
    findings: tuple[Finding, ...]
    tests: tuple[CheckStatus, ...]


def match_verdict(
    site: Site, entry: Entry, evidence: FormalEvidence, formal: Formal
) -> MatchVerdict:
    examination = evidence.examination or Examination()
    findings = [
        site.finding("word-differs", word=test.word, lean=test.lean, detail=test.detail)
        for test in examination.words
        if test.outcome == "differs"
    ]
    match, reason = _implication(entry, evidence.examination)
    if match == "unproved":
        findings.append(site.finding("unmatched", reason=reason, id=entry.id))
    if findings and findings[0].kind == "word-differs":
        match, reason = "differs", str(findings[0])
    findings += (
        site.finding("word-untested", word=test.word, lean=test.lean, detail=test.detail)
        for test in examination.words
        if test.outcome == "untested" and not test.excused
    )
    for test in examination.statements:
        findings += _statement_findings(site, entry, test)
    if match == "proved":  # The rounding gives what `says` has, so it was meant.
        findings = [finding for finding in findings if not finding.kind.startswith("rounded-")]
    tests = [test for test in examination.statements if _states_the_entry(entry, test.name)]
    shown = [test for test in tests if test.outcome == "refuted"]
    stating = [test for test in tests if not entry.is_instance(test.name)]
    if formal == "stated" and entry.status != "refuted" and not shown:
        shown = stating if all(test.outcome == "holds" for test in stating) else []
    texts = {row.name: row.statement for row in evidence.declarations}
    checks = (_as_check(site, test, texts.get(test.name, test.name)) for test in shown)
    return MatchVerdict(match, reason, tuple(findings), tuple(checks))


def _implication(entry: Entry, examination: Examination | None) -> tuple[Match, str]:
    if not entry.says:
        return "none", "the entry has no `says`"
    if not (entry.lean or entry.lean_statement):
        return "none", "no Lean declaration states the whole entry"
    if examination is None:
        return "none", "Lean was not run"
    return examination.implication.outcome, examination.implication.reason


def _states_the_entry(entry: Entry, name: str) -> bool:
    """What an entry that is declared refuted proves is the negation of its statement."""
    return entry.status != "refuted" or name == entry.lean_statement


def _statement_findings(site: Site, entry: Entry, test: StatementTest) -> Iterator[Finding]:
    is_expected = entry.status == "refuted" and _states_the_entry(entry, test.name)
    if test.outcome == "refuted" and not is_expected:
        values = binding_text(test.counterexample, 200)
        at = f" at {values}" * bool(values) + f"; {_COMPILED}" * test.compiled
        yield site.finding("lean-counterexample", name=test.name, at=at)
    if test.crashed:
        yield site.finding("test-crashed", name=test.name, reason=shorten(test.reason, 300))
    for slip in test.slips:
        yield site.finding(slip.kind, name=test.name, **slip.details)


def _as_check(site: Site, test: StatementTest, statement: str) -> CheckStatus:
    check = CheckStatus(
        "confirmed",
        kind=LEAN_TEST,
        line=site.line,
        claim=statement,
        note=f"The Lean statement `{test.name}`, evaluated by Lean.",
        scope=f"{count(test.instances, 'small binding')} of the Lean statement",
        instances=test.instances,
    )
    if test.outcome == "holds":
        return check
    return replace(
        check,
        outcome="refuted",
        note=f"The Lean statement `{test.name}`, evaluated by "
        + ("compiled code alone." if test.compiled else "Lean's kernel."),
        scope="small values, smallest first",
        instances=test.instances + 1,
        counterexample=dict(test.counterexample),
    )
