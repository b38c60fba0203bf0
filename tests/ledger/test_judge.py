"""The judge, on evidence that is made up."""

from dataclasses import replace

import pytest

from theorem_ledger.ledger import Evidence, Judge, Result, check_status, judge, load
from theorem_ledger.reports import parse

CHECK = {"claim": "true"}
PROVEN = {"status": "proven", "proof": "Clear."}


@pytest.fixture
def judged(project):
    def status(entries, results, **circumstances):
        ledger = load(project.save(*entries))
        checks = {
            id: list(map(check_status, ledger.entries[id].checks, found))
            for id, found in results.items()
        }
        return judge(ledger, Evidence(checks=checks, **circumstances))

    return status


def test_a_problem_has_a_kind_an_entry_and_a_place(judged):
    entries = [
        {"id": "a", **PROVEN, "checks": [CHECK, CHECK]},
        {"id": "b", **PROVEN, "depends_on": ["a"]},
    ]
    status = judged(entries, {"a": [Result("confirmed"), Result("refuted", counterexample={})]})
    a, b = status.entries
    assert [(f.kind, f.entry, f.check, f.line) for f in a.findings + b.findings] == [
        ("counterexample", "a", 2, a.checks[1].line),
        ("rests-on-refuted", "b", 0, b.line),
    ]
    assert [a.verdict("check", number)[0] for number in (1, 2)] == ["passed", "failed"]
    assert not status.consistent


@pytest.mark.parametrize(("strict", "verdict"), [(False, "passed"), (True, "failed")])
def test_a_check_is_only_as_good_as_the_rules_that_it_used(judged, strict, verdict):
    entries = [{"id": "rule", "justifies": "r"}, {"id": "user", "checks": [CHECK]}]
    status = judged(entries, {"user": [Result("confirmed", rules=["r"])]}, strict=strict)
    assert (status.consistent, status.passed) == (True, not strict)
    assert status.entries[1].verdict("check", 1, strict=strict)[0] == verdict


def test_a_status_survives_its_file_and_so_does_one_without_findings(judged):
    entries = [{"id": "a", "checks": [CHECK, CHECK]}]
    status = judged(entries, {"a": [Result("undecided"), Result("error", message="boom")]})
    stored = status.to_json()
    assert parse(stored).to_json() == stored
    del stored["entries"][0]["findings"]
    assert [replace(f, message="") for f in parse(stored).entries[0].findings] == [
        *reversed(status.entries[0].findings)
    ]


def test_a_verdict_asks_once_for_the_evidence_that_bears_on_it(project):
    chain = [{"id": f"e{k}", **PROVEN, "depends_on": [f"e{k - 1}"]} for k in range(1, 1500)]
    ledger, asked = load(project.save({"id": "e0"}, {"id": "apart"}, *chain)), []
    judging = Judge(ledger, lambda entry: asked.append(entry.id) or Evidence())
    assert [judging.status_of(id).rests_on for id in ("e1499", "e700")] == [("e0",)] * 2
    assert sorted(asked) == sorted(ledger.entries.keys() - {"apart"})
