"""`why` and `diff`, run as a user runs them, on the report of a real check."""

import json
import os
import shutil
import subprocess
import sys

import pytest

LEDGER = """\
format: 1
entries:
  - {id: guess, statement: A guess., status: conjecture}
  - id: step
    statement: Squares are small.
    status: proven
    proof: Clear.
    depends_on: [guess]
    checks:
      - for: {n: 1..5, k: [1, 2]}
        claim: n * n < 10
  - {id: goal, statement: The goal., status: proven, proof: By step., depends_on: [step]}
"""


def run(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "theorem_ledger", *arguments],
        cwd=folder,
        env={**os.environ, "THEOREM_LEDGER_CACHE": str(folder / "cache"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checked")
    (folder / "l.yaml").write_text(LEDGER)
    assert run(folder, "check", "l.yaml", "--workers", "1").returncode == 1
    return folder


@pytest.fixture
def project(checked, tmp_path):
    return shutil.copytree(checked, tmp_path / "project")


def test_why_works_from_the_ledger_alone(tmp_path):
    (tmp_path / "l.yaml").write_text(LEDGER)
    goal = run(tmp_path, "why", "goal", "l.yaml")
    assert goal.returncode == 0
    assert "Proof: conditional" in goal.stdout
    assert "goal -> step -> guess (conjecture, l.yaml:3)" in goal.stdout
    assert "From the ledger alone" in goal.stdout
    falls = run(tmp_path, "why", "guess", "l.yaml").stdout.partition("If it is false")[2]
    assert "goal  conditional (through step)" in falls


def test_why_adds_the_evidence_of_the_last_report(checked):
    step = run(checked, "why", "step", "l.yaml").stdout
    assert "line 10: counterexample at n = 4, k = 1" in step
    goal = run(checked, "why", "goal", "l.yaml", "--status", "build/report/status.json").stdout
    assert "goal -> step (has a counterexample, l.yaml:4)" in goal


@pytest.mark.parametrize("edit", [("< 10", "< 99"), ("1..5", "1..3"), ("small", "tiny")])
def test_why_drops_the_evidence_for_an_edited_entry(project, edit):
    (project / "l.yaml").write_text(LEDGER.replace(*edit))
    output = run(project, "why", "step", "l.yaml").stdout
    assert "counterexample" not in output
    assert "step is new or has changed since" in output


def test_a_damaged_report_stops_why_only_if_it_was_asked_for(project):
    (project / "build/report/status.json").write_text("{")
    assert "From the ledger alone" in run(project, "why", "step", "l.yaml").stdout
    assert run(project, "why", "step", "l.yaml", "--out", "build/report").returncode == 2


def test_why_suggests_an_id(checked):
    result = run(checked, "why", "gues", "l.yaml")
    assert result.returncode == 2
    assert "did you mean" in result.stderr
    assert "guess" in result.stderr


def test_why_follows_a_chain_of_two_thousand(tmp_path):
    rows = [
        f"  - {{id: e{i}, statement: s, status: proven, proof: p, depends_on: [e{i - 1}]}}\n"
        for i in range(1, 2000)
    ]
    first = "format: 1\nentries:\n  - {id: e0, statement: s, status: conjecture}\n"
    (tmp_path / "l.yaml").write_text(first + "".join(rows))
    output = run(tmp_path, "why", "e1999", "l.yaml").stdout
    assert "-> (1990 more) ->" in output
    assert "It rests on (1999):" in output


def test_diff_compares_two_runs(project):
    (project / "l.yaml").write_text(LEDGER.replace("< 10", "< 99"))
    assert run(project, "check", "l.yaml", "--workers", "1", "--out", "new").returncode == 0
    result = run(project, "diff", "build/report/status.json", "new")
    assert result.returncode == 0
    assert "✗ Inconsistent → **△ Consistent, with open points.**" in result.stdout
    assert "### Problems solved" in result.stdout


def test_diff_refuses_what_is_not_a_status_file(checked):
    result = run(checked, "diff", "l.yaml", "build/report")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("l.yaml:1:1: not JSON")


def test_why_marks_what_is_only_cited(tmp_path):
    (tmp_path / "l.yaml").write_text(LEDGER.replace("conjecture", "proven, source: A book."))
    assert "guess  proven, only cited" in run(tmp_path, "why", "step", "l.yaml").stdout


def test_why_keeps_the_evidence_of_a_lean_statement_that_was_tested(tmp_path):
    entry = "{id: a, statement: s, status: conjecture, lean_statement: t}"
    (tmp_path / "l.yaml").write_text(f"{{format: 1, entries: [{entry}]}}")
    assert run(tmp_path, "check", "l.yaml", "--no-lean").returncode == 0
    status = json.loads((file := tmp_path / "build/report/status.json").read_text())
    status["entries"][0]["checks"] = [{"kind": "lean", "outcome": "confirmed", "claim": "0 = 0"}]
    file.write_text(json.dumps(status))
    assert "lean: confirmed" in run(tmp_path, "why", "a", "l.yaml").stdout
