"""A report that is written over an earlier one equals one that is written afresh."""

import copy
import json

import jinja2
import pytest

from theorem_ledger.reports import write_report, write_with_data
from theorem_ledger.reports.site import earlier_pages, figures


@pytest.fixture
def rendered(monkeypatch):
    """The ids of the entries whose pages are rendered."""
    ids, render = [], jinja2.Template.render

    def noting(template, **values):
        ids.extend([values["entry"].id] if "entry" in values else [])
        return render(template, **values)

    monkeypatch.setattr(jinja2.Template, "render", noting)
    return ids


@pytest.fixture
def status(make):
    return make.status(
        make.entry("a", make.check(), statement=r"$$x \label{x}$$"),
        make.entry("b", make.check(), depends_on=["a"], statement=r"By \eqref{x} and `new`."),
        make.entry("c", depends_on=["b"], proof_text="Plain."),
    )


def pages(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.html")}


def test_only_what_changed_is_rendered(make, status, rendered, tmp_path):
    write_report(status, tmp_path)
    rendered.clear()
    status["created"] = "2030-01-01T00:00:00+00:00"
    status["entries"][0]["checks"] = [make.check(reused=True)]
    status["entries"][2]["statement"] = "Edited."
    write_report(status, tmp_path)
    assert rendered == ["c"]
    text = (tmp_path / "entries/a.html").read_text()
    assert "on 2030-01-01 00:00 UTC. 1 check was reused" in text


def test_no_change_leaves_a_stale_page(make, status, tmp_path):
    changes = [
        {"title": "A title"},
        {"statement": r"$$w \label{w}$$ $$x \label{x}$$"},
        {"proof": "refuted", "declared": "refuted"},
        {"checks": [make.check("refuted", counterexample={"n": 3})], "empirical": "refuted"},
        {"problems": ["It fails."]},
        {"chapter": "other.yaml"},
        {"formal": "stated"},
        {"id": "new"},
    ]
    for number, change in enumerate([*changes, {"proofs_by": "me"}, {"consistent": True}]):
        before = copy.deepcopy(status)
        (status["entries"][0] if change in changes else status).update(change)
        write_report(before, tmp_path / "again")
        write_report(status, tmp_path / "again")
        write_report(status, tmp_path / f"fresh{number}")
        assert pages(tmp_path / "again") == pages(tmp_path / f"fresh{number}"), change


def test_edits_new_code_and_no_cache_have_pages_rendered(status, rendered, tmp_path, monkeypatch):
    write_with_data(status, tmp_path)
    written, page = pages(tmp_path), tmp_path / "entries/b.html"
    page.write_text(page.read_text().replace("confirmed", "refuted"))
    write_with_data(status, tmp_path)
    assert pages(tmp_path) == written
    write_with_data(status, tmp_path, reuse=False)
    monkeypatch.setattr(earlier_pages, "_code", lambda _: "another version")
    write_with_data(status, tmp_path)
    assert "".join(rendered) == "abc" + "b" + "abc" + "abc"


@pytest.mark.parametrize(
    "value",
    ["é 𝔽 \x7f\x00", "\ud800", 10**400, 1e-7, json.loads("[" * 280 + "]" * 280)],
    ids=lambda value: type(value).__name__,
)
def test_the_data_is_stored_exactly_and_in_ascii(make, tmp_path, value):
    status = make.status(make.entry("a", make.check(figures=[{"kind": "x", "data": value}])))
    write_with_data(status, tmp_path)
    assert json.loads((tmp_path / "status.json").read_text(encoding="ascii")) == status


def test_a_page_that_is_kept_has_no_figure_drawn(make, tmp_path, monkeypatch):
    status = make.status(make.entry("a", make.check(figures=[{"kind": "table", "rows": [[7]]}])))
    write_report(status, tmp_path)
    monkeypatch.setattr(figures, "draw", None)
    write_report(status, tmp_path)
    assert ">7</td>" in (tmp_path / "entries/a.html").read_text()
