"""The report says what a verdict is worth, and what to do next."""

import re

import pytest

from theorem_ledger.ledger import (
    CheckStatus,
    Compared,
    DeclarationStatus,
    Evidence,
    Examination,
    FormalEvidence,
    Gap,
    StatementTest,
    judge,
    load,
)
from theorem_ledger.ledger.judging.findings import KINDS, Site
from theorem_ledger.reports import next_step, parse, write_report
from theorem_ledger.reports.comparison import comparison


@pytest.fixture
def page(make, tmp_path):
    """The text of one page, in the report of these entries."""

    def text(name, *entries, tags=False):
        write_report(make.status(*entries), tmp_path)
        html = (tmp_path / name).read_text()
        return html if tags else " ".join(re.sub("<[^>]*>", "", html).split())

    return text


@pytest.mark.parametrize(
    ("values", "margin", "shown"),
    [
        (("9", "8"), "1", ("9", "8", "1")),
        (("1000", "3"), None, ("1,000", "3", "997")),
        (("7/2", "3"), "1/2", ("3.5", "3", "0.5")),
        (("10000000001/10000000000", "1"), None, ("1.0000000001", "1", "1e-10")),
        (("about 0.33333333", "1/8"), "about 0.2", ("about 0.33333333", "0.125", "about 0.2")),
        (("about 3.0000000", "3"), "about 1.5e-20", ("about 3", "3", "about 1.5e-20")),
        (("between 1 and 2", "3"), None, None),
    ],
)
def test_both_sides_of_the_broken_comparison_have_one_format(values, margin, shown):
    check = CheckStatus("refuted", compared=Compared("f(n)", "<=", "n", values), margin=margin)
    found = comparison(check)
    assert (found and (*found.values, found.difference)) == shown


def test_an_entry_gives_its_reach_its_closest_call_and_its_abbreviations(page, make):
    hunt = make.check(
        generated="hunt",
        part=1,
        exhaustive=False,
        instances=9,
        largest={"n": 70_000},
        claim="gap(n) > 0",
        closest={"n": 5},
        values=[{"expression": "gap(n)", "value": "2"}],
        compared={"left": "gap(n)", "relation": ">", "right": "0", "values": ["2", "0"]},
        abbreviations={"gap(k)": "k % 3 + 1"},
    )
    text = page("entries/a.html", make.entry("a", hunt))
    assert "Reach: 9 single cases with n up to 70,000." in text
    assert "Closest call: n = 5, where gap(n) &gt; 0 compares 2 with 0." in text
    assert "gap(k) for k % 3 + 1" in text
    flat = page(
        "entries/a.html", make.entry("a", hunt | {"closest": None, "no_closest_call": "it is flat"})
    )
    assert "No closest call: it is flat." in flat


def test_thin_evidence_is_no_green_tick(page, make):
    edges = make.check(generated="edges", part=1, exhaustive=False, instances=9, undecided=1180)
    assert "That is thin" in page("entries/a.html", make.entry("a", edges))
    assert "✓confirmed" not in page("index.html", make.entry("a", edges))
    assert "That is thin" in page("entries/a.html", make.entry("a", edges, make.check()))
    for swept, is_thin in ((3, True), (13, False)):
        sweep = make.check(generated="sweep", part=1, exhaustive=False, instances=swept)
        assert ("That is thin" in page("entries/a.html", make.entry("a", sweep, edges))) == is_thin


def test_a_word_has_one_count(page, make):
    lean = {"formal": "formalized", "locked": True}
    entries = [make.entry(p, proof=p, **lean) for p in ("proven", "refuted", "definition")]
    text = page("index.html", *entries, make.entry("plain"))
    counts = re.findall(r"(\d+)(?: of \d+)? formalized|formalized \((\d+)\)", text)
    assert ["".join(groups) for groups in counts] == ["3"] * 3
    assert "1 is a refutation" in text


def test_each_next_step_can_be_filled_in_from_its_finding(make):
    (entry,) = parse(make.status(make.entry("a"))).entries
    steps = {}
    for kind, about in KINDS.items():
        details = {name: name for name in re.findall(r"{(\w+)}", about.sentence)}
        details |= {"name": "t"} if about.part == "lean" else {}
        steps[kind] = next_step(entry, Site("a", "a.yaml", 1).finding(kind, **details))
    assert steps["undeclared-dependency"] == "Add owners to `depends_on`."
    # These sentences end with the step.
    without = [KINDS[kind].sentence for kind, step in steps.items() if not step]
    assert all(re.search(r"`|--effort", sentence) for sentence in without), without


def test_lean_definitions_are_linked_in_the_order_in_which_they_are_reached(page, make):
    texts = {"N.alpha": "def N.alpha := 1", "N.zeta": "def N.zeta x := x.val + alpha"}
    texts |= {"N.T.val": "def N.T.val := '<'", "M.alpha2": "def M.alpha2 := 2"}
    definitions = [{"name": name, "text": text} for name, text in texts.items()]
    lean = [{"name": "t", "statement": "zeta y < 2", "definitions": definitions}]
    html = page("entries/a.html", make.entry("a", formal="formalized", lean=lean), tags=True)
    order = re.findall(r'id="(def-[^"]*)">def (\S+)', html)
    assert [name for _, name in order] == ["N.zeta", "N.T.val", "N.alpha", "M.alpha2"]
    links = re.findall(r'href="#(def-[^"]*)">(\w+)', html)
    assert links == [(order[0][0], "zeta"), (order[2][0], "alpha")]


def test_tested_and_untested_lean_statements_look_different(page, make):
    def stated(outcome):
        examination = {"statements": [{"name": "t", "outcome": outcome}]}
        return make.entry(outcome, proof="conjecture", formal="stated", examination=examination)

    text = page("index.html", stated("holds"), stated("untested"))
    assert "○stated tested" in text
    assert "◌stated not tested" in text


def test_a_false_lean_statement_is_neither_to_be_locked_nor_to_be_proved(project, page):
    ledger = load(project.save({"id": "a", "lean_statement": "t"}, lean_project="."))
    declaration = DeclarationStatus(name="t", kind="def", role="proposition")

    def judged(outcome):
        examination = Examination(statements=(StatementTest(name="t", outcome=outcome),))
        evidence = Evidence(formal={"a": FormalEvidence((declaration,), examination=examination)})
        return page("index.html", *judge(ledger, evidence).to_json()["entries"])

    for advice in ("then run lock", "Ready to be formalized"):
        assert (advice in judged("holds"), advice in judged("refuted")) == (True, False)
    assert "✗stated false" in judged("refuted")
    assert "not locked" not in judged("refuted").partition("Entries")[2].partition("✗stated")[2]


@pytest.mark.parametrize(
    ("row", "step"),
    [
        ({"missing": True, "problems": ("No.",)}, "Correct the name"),
        ({"problems": ("It did not build.",)}, "Mend the Lean source"),
        ({"kind": "theorem", "gaps": (Gap(axiom="sorryAx", message="S."),)}, "Finish the proof"),
        ({"kind": "theorem", "gaps": (Gap(axiom="mine", message="A."),)}, "Prove it without"),
    ],
)
def test_the_next_step_fits_the_fault_of_a_declaration(project, row, step):
    ledger = load(project.save({"id": "a", "status": "proven", "lean": ["t"]}, lean_project="."))
    evidence = Evidence(formal={"a": FormalEvidence((DeclarationStatus(name="t", **row),))})
    (entry,) = judge(ledger, evidence).entries
    (finding,) = (finding for finding in entry.findings if finding.severity == "problem")
    assert next_step(entry, finding).startswith(step)


def test_a_tie_is_not_told_to_raise_the_effort(project):
    project.save({"id": "a", "says": "exp(log(2)) == 2"})
    (entry,) = parse(project.check().status).entries
    assert [next_step(entry, finding)[:12] for finding in entry.findings] == ["No precision"]


def test_the_index_shows_an_experiment(page, make):
    check = make.check("observed", experimental="supported")
    entry = make.entry("a", check, empirical="unchecked", experimental="supported")
    assert "unchecked experiment supported" in page("index.html", entry)
