"""What `check` does with the report that is already in its folder."""

import json
from dataclasses import replace

import theorem_ledger
from theorem_ledger.checks import Plan
from theorem_ledger.ledger import (
    DeclarationStatus,
    Evidence,
    FormalEvidence,
    check_status,
    judge,
    load,
    with_earlier_failures,
)

TRUE = {"id": "true", "checks": [{"claim": "1 < 2"}]}
FALSE = {"id": "false", "checks": [{"claim": "1 < 2"}, {"for": {"n": "1..9"}, "claim": "n < 4"}]}
LEANS = {"id": "leans", "status": "proven", "proof": "Clear.", "depends_on": ["false"]}


def test_only_keeps_a_known_failure_until_it_is_edited_or_run_again(project):
    project.save(TRUE, FALSE, LEANS)
    assert project.check().returncode == 1
    project.save(LEANS, FALSE, TRUE)
    for _ in range(2):
        done = project.check("--only", "true")
        assert (done.returncode, done.status["passed"]) == (0, False)
        assert "still FAILS, from an earlier run: leans, false" in done.stdout
        passing, failing = done.entries["false"]["checks"]
        assert (passing["outcome"], failing["counterexample"]) == ("unchecked", {"n": 4})
        assert done.entries["false"]["problems"][0].startswith("from an earlier run")
    report = project.folder / "build/report"
    assert ": inconsistent" in (report / "badge.svg").read_text()
    for name in ("index.html", "entries/false.html", "summary.md", "junit.xml"):
        assert "from an earlier run" in (report / name).read_text().lower(), name
    assert project.check("--only", "leans").returncode == 1
    project.save(TRUE, {**FALSE, "checks": [{"claim": "3 < 4"}]})
    done = project.check("--only", "true")
    assert (done.status["passed"], done.entries["false"]["empirical"]) == (True, "unchecked")


def test_only_keeps_what_failed_a_strict_run(project):
    path = project.save(
        TRUE, {"id": "open", "checks": [{"exists": {"n": "1..3"}, "claim": "n > 5"}]}
    )
    options = {"out": project.folder / "out", "cache": False}
    assert not theorem_ledger.check(path, strict=True, **options)["passed"]
    assert theorem_ledger.check(path, only="true", **options)["passed"]
    assert not theorem_ledger.check(path, strict=True, only="true", **options)["passed"]


def test_only_keeps_a_lean_failure_and_a_generated_one(project):
    says = {"for": {"n": "1..9"}, "claim": "n < 4"}
    ledger = load(project.save(TRUE, {"id": "said", "says": says, "lean": ["Some.lemma"]}))
    plan = Plan(ledger)
    not_run = [check_status(check) for check in plan.checks_of(ledger.entries["said"]).values()]
    refuted = replace(not_run[0], outcome="refuted", counterexample={"n": 4})
    missing = FormalEvidence((DeclarationStatus(name="Some.lemma", missing=True),))
    found = Evidence(checks={"said": [refuted, *not_run[1:]]}, formal={"said": missing})
    partial = with_earlier_failures(
        ledger, Evidence(only=("true",)), {"said": not_run}, judge(ledger, found)
    )
    status = judge(ledger, partial)
    kinds = [(finding.kind, finding.earlier) for finding in status.entries[1].findings]
    assert kinds == [("counterexample", True), ("declaration", True)]
    assert (status.passed, status.passed_in_this_run) == (False, True)


def test_someone_elses_index_is_refused_before_any_check_runs(project):
    project.write("theorems/own.py", "def marks(): return bool(open('ran', 'w'))")
    project.save({"id": "a", "checks": [{"python": "own:marks"}]})
    index = project.write("site/index.html", "<h1>Mine</h1>")
    done = project.run("check", "theorems", "--out", "site")
    assert (done.returncode, "site/index.html" in done.stderr) == (2, True)
    assert (list(index.parent.iterdir()), index.read_text()) == ([index], "<h1>Mine</h1>")
    assert not (project.folder / "ran").exists()


def test_only_keeps_a_contradiction(project):
    bounds = {"x": "hstar(parity(20)) >= 20", "y": "hstar(parity(20)) <= 19"}
    cited = {"status": "proven", "source": "A book."}
    project.save(TRUE, *({"id": id, "says": says, **cited} for id, says in bounds.items()))
    assert project.check().returncode == 1
    done = project.check("--only", "true")
    assert (done.returncode, done.status["passed"]) == (0, False)


def test_only_drops_the_failure_of_a_counterexample_that_was_corrected(project):
    false = {"id": "a", "status": "refuted", "says": "all(n < 3 for n in 0..9)"}
    project.save(TRUE, false | {"counterexample": {"n": 2}})
    assert project.check().returncode == 1
    assert not project.check("--only", "true").status["passed"]
    project.save(TRUE, false | {"counterexample": {"n": 3}})
    assert project.check("--only", "true").status["passed"]


def test_only_keeps_a_proof_that_was_withdrawn(project):
    project.save(TRUE, {"id": "b"})
    status, file = project.check().status, project.folder / "build/report/status.json"
    status["entries"][1]["formal"] = "formalized"
    file.write_text(json.dumps(status))
    for options in ([], ["--only", "true"], []):
        done = project.check("--baseline", file, *options)
        assert (done.returncode, done.status["passed"]) == (int(not options), False)
