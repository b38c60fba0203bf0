"""A maintainer edits both the LaTeX and the ledger."""

import shutil
from pathlib import Path

import pytest

from theorem_ledger.ledger import LedgerError
from theorem_ledger.loading import BadInput

SLIPS = Path(__file__).parent / "slips"
OWN = """\
  # Why this range?
  says: {for: {n: 1..}, claim: n > 0}   # mine
  unchecked: The reals.
  checks:
    - for: {n: 1..5}
      claim: n > 0
"""


def lemma(label, text="A claim."):
    labelled = label and rf"\label{{{label}}}"
    return rf"\begin{{lemma}}{labelled}{text}\end{{lemma}}" + "\n"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "theorems"


def edit(folder, old, new):
    (file,) = (file for file in folder.glob("*.yaml") if old in file.read_text("utf-8"))
    file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
    return file


def add(folder, id, lines=OWN):
    return edit(folder, f"- id: {id}\n", f"- id: {id}\n{lines}")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_an_unchanged_blueprint_changes_no_byte(read, folder):
    read(SLIPS / "main.tex")
    file = add(folder, "lem:cubes")
    file.write_bytes(("# Mine\n" + file.read_text()).replace("\n", "\r\n").encode("utf-16"))
    before = contents(folder)
    assert "No entry has changed" in read(SLIPS / "main.tex").output
    assert contents(folder) == before


def test_added_keys_follow_an_entry_that_changes_and_moves(read, folder):
    read(r"\chapter{One}" + lemma("a") + lemma("b", "Old."))
    add(folder, "b")
    edit(folder, "title: One", "title: One\nabbreviations: {two: 2}")
    edit(folder, "statement: Old.", "statement: Old.  # why")
    done = read(r"\chapter{New}" + lemma("b", "New.") + r"\chapter{One}" + lemma("a"))
    assert done.entries["b"].statement == "New."
    assert OWN in (folder / "01-new.yaml").read_text()
    assert "# why" in (folder / "01-new.yaml").read_text()
    assert "abbreviations: {two: 2}" in (folder / "02-one.yaml").read_text()
    assert sorted(contents(folder)) == ["01-new.yaml", "02-one.yaml", "blueprint.json"]
    assert "the statement of b has changed: see that it still fits your `says`" in done.warnings


@pytest.mark.parametrize(("new", "is_changed"), [("2^{n+1}", True), ("2^n + 1", False)])
def test_an_authors_proof_of_a_statement_that_changes_is_doubted(read, folder, new, is_changed):
    read(lemma("a", "$2^{n}+1$ is odd."))
    edit(folder, "status: conjecture", "status: proven\n  proof: Mine.")
    warnings = read(lemma("a", f"${new}$ is odd.")).warnings
    assert ("still fits your `status` and `proof`" in warnings) == is_changed


def test_proven_goes_with_the_proof_that_is_replaced(read, folder):
    read(lemma("a"))
    edit(folder, "status: conjecture", "status: proven\n  proof: Mine.")
    assert read(lemma("a") + r"\begin{proof}TODO\end{proof}").entries["a"].status == "conjecture"


def test_edits_to_imported_keys_stay(read, folder):
    read(lemma("a") + lemma("b") + lemma("c", r"\uses{a}C."))
    edit(folder, "C.\n  status: conjecture", "Mine.\n  status: refuted\n  note: My note.")
    add(folder, "c", "  says: {for: {n: 1..}, claim: n > 1}\n  counterexample: {n: 1}\n")
    edit(folder, "  - a\n", "  - a\n  - own\n- id: own\n  statement: O.\n  status: conjecture\n")
    latex = lemma("a") + lemma("b") + lemma("c", r"\uses{b}C.") + r"\begin{proof}P.\end{proof} End."
    for _ in range(2):
        done = read(latex)
        c = done.entries["c"]
        assert (c.statement, c.status, c.proof) == ("Mine.", "refuted", "P.")
        assert (c.depends_on, c.note) == (("b", "own"), "End.\n\nMy note.")
        assert c.counterexample
        assert "c keeps your statement" in done.warnings


def test_a_text_changed_on_both_sides_is_reported_and_copied(read, folder):
    read(lemma("a", "Old."))
    before = edit(folder, "Old.", "Mine.").read_bytes()
    done = read(lemma("a", "Theirs."))
    assert done.entries["a"].statement == "Theirs."
    assert "a differs from the blueprint in `statement`" in done.warnings
    assert "01-blueprint.yaml.old" in done.output
    assert (folder / "01-blueprint.yaml.old").read_bytes() == before


def test_an_entry_that_left_the_blueprint_goes_only_if_it_is_untouched(read, folder):
    read(
        lemma("a")
        + lemma("used", "U.")
        + lemma("b", r"\uses{used}B.")
        + r"\section{X}"
        + lemma("c", r"\verb|C # D|")
    )
    add(folder, "b")
    done = read(lemma("a"))
    assert list(done.entries) == ["a", "used", "b"]
    assert "b is not in the blueprint, and is kept" in done.warnings
    assert "Removed: c, 02-x.yaml." in done.output


def test_a_new_label_renames_the_entry(read, folder):
    read(lemma("a"))
    add(folder, "a")
    own = "entries:\n  - id: own\n    statement: O.\n    status: conjecture\n    depends_on: [a]\n"
    (folder / "own.yaml").write_text(own)
    done = read(lemma("z"))
    assert list(done.entries) == ["z", "own"]
    assert done.entries["z"].says
    assert done.entries["own"].depends_on == ("z",)
    assert "a is now labelled z" in done.warnings


def test_an_unlabelled_lemma_keeps_its_id_when_another_is_written_above(read, folder):
    read(lemma("", "Every square is positive."))
    add(folder, "lemma-1")
    entries = read(lemma("", "Primes abound.") + lemma("", "Every square is positive!")).entries
    assert [(id, bool(e.says)) for id, e in entries.items()] == [
        ("lemma-2", False),
        ("lemma-1", True),
    ]
    assert entries["lemma-1"].statement == "Every square is positive!"


def test_a_file_of_the_first_release_is_imported_over(read, folder):
    folder.mkdir()
    shutil.copy(SLIPS / "01-sums.released", folder / "01-sums.yaml")
    add(folder, "lem:cubes", OWN + "  note: Mine.\n")
    edit(folder, "distinct.\n  status: conjecture", "distinct.\n  status: proven\n  proof: My own.")
    edit(folder, "status: proven\n  proof: Expand", "status: conjecture\n  proof: Expand")
    done = read(SLIPS / "main.tex")
    cubes, dots = done.entries["lem:cubes"], done.entries["lem:dotsc"]
    assert (cubes.status, cubes.note) == ("conjecture", "Mine.")
    assert (dots.status, dots.proof) == ("proven", "My own.")
    assert done.entries["lem:step"].status == "conjecture"
    assert OWN in (folder / "01-sums.yaml").read_text()
    assert done.entries["thm:two-primes"].proof == "Take 3 and 7."
    assert "thm:two-primes differs from the blueprint in `proof`" in done.warnings
    assert "No entry has changed" in read(SLIPS / "main.tex").output


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("status: conjecture", "status: [", "01-blueprint.yaml"),
        ("- id: b\n", "- id: b\n  depends_on: [a]\n", "does not make a valid ledger"),
        (
            "id: a\n  statement: A.\n  status: conjecture",
            "{id: a, statement: A., status: conjecture}",
            "put each key here on its own line",
        ),
    ],
)
def test_what_cannot_be_merged_writes_nothing(read, folder, old, new, cause):
    read(lemma("a", "A.") + lemma("b"))
    edit(folder, old, new)
    before = contents(folder)
    with pytest.raises((LedgerError, BadInput), match=cause):
        read(lemma("a", r"\uses{b}A.") + lemma("b"))
    assert contents(folder) == before


def test_a_damaged_record_is_refused(read, folder):
    read(lemma("a"))
    (folder / "blueprint.json").write_text("<<<<<<< HEAD")
    with pytest.raises(LedgerError, match="record of the last import is damaged"):
        read(lemma("a"))


def test_unlabelled_lemmas_with_one_text_keep_their_ids(read):
    read(lemma("", "Other.") + lemma("") * 2)
    for _ in range(2):
        assert list(read(lemma("") * 2).entries) == ["lemma-2", "lemma-3"]
