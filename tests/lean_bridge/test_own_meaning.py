"""A match speaks of its own entry: all the words of `says`, and only the modules below it."""

import json

import pytest

pytestmark = pytest.mark.lean

LEAN = """
    def bound : Nat := 10
    theorem small : ∀ n : Nat, n ≤ 10 → n * n ≤ 100 := by decide
    def digitSum (n : Nat) (_base : Nat) : Nat := n % 10 + n / 10 % 10
    theorem few (n : Nat) : digitSum n 100 ≤ 18 := by unfold digitSum; omega
    def tri : Nat → Nat | 0 => 0 | n + 1 => tri n + n + 1
    theorem tri_zero : tri 0 = 0 := rfl
"""
ELSEWHERE = """
    import Tiny.Base
    @[simp] theorem le_tri (n : Nat) : n ≤ tri n := by cases n <;> simp [tri]
"""
WORDS = """
    from theorem_ledger import word

    @word(lean="digitSum")
    def two_digits(n: int, *, base: int = 10) -> int:
        return n % base + n // base % base

    @word(lean="mistyped")
    def double(n: int) -> int:
        return 2 * n
"""
ENTRIES = {
    "constant": {"lean": "small", "says": "all(n*n <= 100 for n in 0.. if n <= N)"},
    "keyword": {"lean": "few", "says": "all(two_digits(n, base=100) <= 18 for n in 0..)"},
    "mistyped": {"lean": "tri_zero", "says": "double(0) == 0"},
    "part": {"lean": "tri_zero", "says": "tri(0) == 0", "unchecked": "All other values."},
    "borrower": {"lean": "tri_zero", "says": ["tri(0) == 0", "all(n <= tri(n) for n in 0..)"]},
    "lender": {"lean": "le_tri", "says": "all(n <= tri(n) for n in 0..)"},
}


@pytest.fixture(scope="module")
def entries(new_project, audited):
    top = {
        "format": 1,
        "lean_project": ".",
        "vocabulary": ["own_meaning_words"],
        "abbreviations": {"N": "10**30", "tri(n)": "n * (n + 1) // 2"},
        "lean_words": {"N": "bound", "tri": "tri"},
        "entries": [
            {"id": id, "statement": "A.", "status": "proven", **keys}
            for id, keys in ENTRIES.items()
        ],
    }
    files = {"Tiny/Base.lean": LEAN, "Tiny.lean": ELSEWHERE, "own_meaning_words.py": WORDS}
    return audited(new_project(files | {"ledger.yaml": json.dumps(top)}) / "ledger.yaml")


@pytest.mark.parametrize("id", ["constant", "keyword"])
def test_every_word_is_held_against_its_definition_in_every_argument(entries, id):
    assert entries[id].match == "differs"


def test_a_lean_name_of_the_authors_that_is_not_found_is_an_open_point(entries):
    assert "word-untested" in {finding.kind for finding in entries["mistyped"].findings}


def test_what_says_leaves_out_rests_on_the_authors_reading(entries):
    assert (entries["part"].match, entries["part"].is_authors_reading) == ("proved", True)


def test_a_match_borrows_no_lemma_from_the_module_of_another_entry(entries):
    assert (entries["lender"].match, entries["borrower"].match) == ("proved", "unproved")
