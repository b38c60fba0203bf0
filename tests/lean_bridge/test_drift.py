"""One project is locked and then edited. Each theorem meets one kind of edit."""

from pathlib import Path

import pytest

from theorem_ledger.lean_bridge import read_lock, run_audit, write_lock
from theorem_ledger.ledger import Entry, Location

PLACE = Location(Path())

pytestmark = pytest.mark.lean

BEFORE = """
    theorem weakened (n : Nat) : n < n + 1 := by omega
    def limit := 10
    def Small (n : Nat) := n < limit
    theorem deep : Small 0 := by unfold Small; decide
    def count : Nat → Nat | 0 => 0 | n + 1 => count n + 1
    theorem recursive : count 0 = 0 := rfl
    def halve (n : Nat) : Nat := if n = 0 then 0 else halve (n / 2) + 1
    decreasing_by omega
    theorem founded : halve 0 = 0 := by simp [halve]
    structure Pair where (left right : Nat)
    theorem fields (p : Pair) : p.left ≤ p.left := Nat.le_refl _
    structure Guarded where
      n : Nat
      guard : n > 0
    theorem invariant (g : Guarded) : g = g := rfl
    instance : Add Bool := ⟨or⟩
    theorem instanced : true + false = true := rfl
    private def secret := 1
    theorem hidden : secret > 0 := by decide
    def meaning : Prop := 1 < 2
    partial def steps (n : Nat) : Nat := if n = 1 then 0 else steps (3 * n + 1)
    theorem unending : steps 1 = steps 1 := rfl

    universe u
    theorem renamed {α : Type u} (a b : α) (h : a = b) : b = a := h.symm
    def first : Fin 3 := ⟨0, by decide⟩
    def pick : Option Int → Int | some v => v | none => 0
    theorem reproved : first.val = 0 ∧ pick none = 0 ∧ [1][0]'(by decide) = 1 := by decide
    def scaffold := 1
    theorem scaffolded : ∃ n : Nat, n > 0 := ⟨scaffold, by decide⟩
"""
EDITS = {
    "n < n + 1": "n ≤ n + 1",
    "limit := 10": "limit := 11",
    "count n + 1": "count n + 2",
    "(n / 2)": "(n / 3)",
    "(left right": "(right left",
    "guard : n > 0": "guard : n < 0",
    "⟨or⟩": "⟨xor⟩",
    "secret := 1": "secret := 2",
    ": Prop := 1 < 2": ": Prop := 2 < 1",
    "3 * n + 1": "5 * n + 1",
    "universe u": "universe v\n    /-- A comment. -/",
    "{α : Type u} (a b : α) (h : a = b) : b = a := h.symm": (
        "{β : Type v} (x y : β) (e : x = y) : y = x := by rw [e]"
    ),
    "⟨0, by decide⟩": "⟨0, Nat.zero_lt_succ 2⟩",
    "def pick": "def earlier : Option Int → Int | some v => -v | none => 1\n    def pick",
    "'(by decide)": "'(by simp)",
    "scaffold := 1": "scaffold := 5",
}
DRIFTS = {
    "weakened": ("Lean statement of weakened", "n < n + 1", "n ≤ n + 1"),
    "deep": ("Lean definition of limit", "10", "11"),
    "recursive": ("Lean definition of count", "count n + 1", "count n + 2"),
    "founded": ("Lean definition of halve", "n / 2", "n / 3"),
    "fields": ("Lean statement of fields", "p.left", "p.left"),
    "invariant": ("Lean definition of Guarded", "n > 0", "n < 0"),
    "instanced": ("Lean definition of instAddBool", "or", "xor"),
    "hidden": ("Lean definition of secret", "1", "2"),
    "unending": ("Lean definition of steps", "3 * n + 1", "5 * n + 1"),
    "meaning": ("Lean statement of meaning", "1 < 2", "2 < 1"),
}
STEADY = ["renamed", "reproved", "scaffolded"]
NAMES = [*DRIFTS, *STEADY]
CLAIMS = [
    Entry(name, "Prose.", "definition" if name == "meaning" else "proven", PLACE, lean=(name,))
    for name in NAMES
]


@pytest.fixture(scope="module")
def edited(new_project, write_files, judged):
    project = new_project({"Tiny.lean": BEFORE})
    path = project / "ledger.lock"
    assert write_lock(path, CLAIMS, run_audit(project, NAMES)) == NAMES
    after = BEFORE
    for old, new in EDITS.items():
        assert after.count(old) == 1
        after = after.replace(old, new)
    result = run_audit(write_files(project, {"Tiny.lean": after}), NAMES)
    assert result.errors == ()
    return judged(CLAIMS, result, read_lock(path))


@pytest.mark.parametrize("name", DRIFTS)
def test_a_change_of_meaning_is_drift(edited, name):
    what, old, new = DRIFTS[name]
    assert (edited[name].formal, edited[name].locked) == ("drifted", False)
    (change,) = edited[name].drift
    assert change.what.startswith(what)
    assert old in change.old
    assert new in change.new


@pytest.mark.parametrize("name", STEADY)
def test_renames_comments_and_new_proofs_are_not_drift(edited, name):
    assert (edited[name].formal, edited[name].locked, edited[name].drift) == (
        "formalized",
        True,
        (),
    )
