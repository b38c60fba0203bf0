"""Lean statements by themselves, and words against their Lean definitions."""

import json

import pytest

from theorem_ledger.lean_bridge.errors import AuditFailure
from theorem_ledger.lean_bridge.statements.programs import Programs

pytestmark = pytest.mark.lean

# name: the declaration after its name, and the kinds of finding that it should get
PROVED = {
    "witness": ("(n : Nat) : ∃ m : Nat, n ∣ m ∧ 6 ∣ m := ⟨0, by simp⟩", "trivial-witness"),
    "empty_list": ("(l : List Nat) : ∃ s, List.Sublist s l := ⟨[], by simp⟩", "trivial-witness"),
    "one_half": ("(a b : Nat) : 1 / 2 * (a + b) ≤ max a b := by omega", "zero-quotient"),
    "ratio": ("(n : Nat) : n / (n + 1) < 1 := by simp [Nat.div_eq_of_lt]", "zero-quotient"),
    "thirds": ("(n : Nat) : n ≤ 3 / 2 * n := by omega", "rounded-quotient"),
    "typo": ("(c : Nat) : ∃ size, c * sise < size := ⟨_, Nat.le_refl _⟩", "automatic-variable"),
    "letter": ("(n : Nat) : n ≤ n + m := by omega", "automatic-variable"),
    "never": ("(n : Nat) (a : 9 ≤ n) (b : n ≤ 4) : 16 ≤ n := by omega", "contradictory-hypotheses"),
    "unmet": ("(n : Nat) (_ : n * n = 2) : n ≤ n := by omega", "unmet-hypotheses"),
    "assumed": ("(n : Nat) (h : 0 < n ∧ n % 2 = 0) : n % 2 = 0 := h.2", "assumed-conclusion"),
    "nothing": ("(n : Nat) (_ : 0 < n) : True := trivial", "empty-conclusion"),
    "gap": ("(a b : Nat) : (a - b) ^ 2 ≥ 0 := by omega", "truncation"),
    "cast": ("(a b : Nat) : ((a - b : Nat) : Int) ≥ 0 := by omega", "truncation"),
    "guarded": ("(a b : Nat) (h : b ≤ a) : a - b + b = a := by omega", ""),
    "branches": ("(a b : Nat) : (if b ≤ a then a - b else b - a) ≤ a + b := by grind", ""),
    "harmless": ("(n : Nat) : n * (n - 1) ≤ n * n := Nat.mul_le_mul_left _ (by omega)", ""),
    "halves": ("(n : Nat) : n / 2 + (n + 1) / 2 = n := by omega", ""),
    "real_witness": ("(n : Nat) : ∃ m, n < m := ⟨_, Nat.le_refl _⟩", ""),
    "declared": ("{n : Nat} (m : Nat) : k ≤ n + m + k := by omega", ""),
    "absurd": ("(n : Nat) (a : 9 ≤ n) (b : n ≤ 4) : False := by omega", ""),
    "large": ("(n : Nat) (h : 5000 ≤ n) : 17 < n := by omega", ""),
    "generic": ("{α : Type} (l : List α) : l.reverse.length = l.length := by simp", ""),
}
# name: the statement, and its counterexample
STATED = {
    "power": ("(n : Nat) : n ^ 2 ≤ 2 ^ n", {"n": 3}),
    "cancel": ("(a b : Nat) : a + b = a * b + a", {"a": 0, "b": 1}),
    "sign": ("(a : Int) : a ≤ a * a * a + 5", {"a": -2}),
    "fraction": ("(x : Rat) : x ≤ x * x", {"x": "1/2"}),
    "reverse": ("{α : Type} (l : List α) : l.reverse = l", {"l": "[0, 1]"}),
    "finite": ("(n : Nat) (i : Fin n) : i.val + 1 < n", {"n": 1, "i": 0}),
    "closed": (": 2 ^ 10 < 1000", {}),
    "cube": ("(n : Nat) : n ^ 3 % 6 = n % 6", None),
    "far_witness": ("(n : Nat) : ∃ m, 1000 + n < m", None),
    "unproved_premise": ("(n : Nat) (h : ∀ m : Nat, m < 1000 + n) : n < 0", None),
}
LEAN = "\n".join(
    [
        "namespace Tiny",
        "variable {k : Nat}",
        *(f"theorem {name} {text}" for name, (text, _) in PROVED.items()),
        *(f"theorem {name} {text} := sorry" for name, (text, _) in STATED.items()),
        """
def isPrime (p : Nat) := 2 ≤ p && (List.range p).all fun d => d < 2 || p % d != 0
def PrimeRun : Prop := ∀ n : Nat, n ≤ 40 → isPrime (n * n + n + 41) = true
structure Point where
  x : Nat
  y : Nat
  ordered : x ≤ y
theorem point (p : Point) : p.x = p.y := sorry
theorem function (f : Bool → Bool) : f (f true) = f true := sorry
def slowly : Nat → Nat | 0 => 0 | n + 1 => slowly n + 1
theorem slow (n : Nat) : (List.range (10 ^ 9 + n)).all (slowly · ≥ 0) := sorry
noncomputable def hidden (n : Nat) : Nat := Classical.choose (⟨n, rfl⟩ : ∃ m, m = n)
theorem opaquely (n : Nat) : hidden n = n + 1 := sorry

def triangular : Nat → Nat | 0 => 1 | 1 => 1 | n + 2 => triangular (n + 1) + (n + 2)
theorem le_triangular (n : Nat) : 0 ≤ triangular n := by omega
def Even (n : Int) : Prop := n % 2 = 0
def half (n : Int) : Int := n.tdiv 2
def mean (l : List Rat) : Rat := l.sum / l.length
def factors (n : Nat) (d : Nat) : Prop := 0 < d ∧ d < n ∧ n % d = 0
def span (n : Nat) : Point := ⟨0, n + 1, by omega⟩
def width (p : Point) := p.y - p.x
end Tiny
""",
    ]
)
WORDS = '''
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from theorem_ledger import word


@dataclass(frozen=True)
class Span:
    width: int


@word
def triangular(n: int) -> int:
    """1 + ... + n."""
    return sum(range(n + 1))


@word(lean="Tiny.Even")
def is_even(n: int) -> bool:
    """Whether 2 divides n."""
    return n % 2 == 0


@word(lean="Tiny.half")
def half(n: int) -> int:
    """Rounded down."""
    return n // 2


@word(lean="Tiny.mean")
def mean(values: Sequence[Fraction]) -> Fraction:
    """Of one value or more."""
    return sum(values) / len(values)


@word(lean="Tiny.factors")
def factors(n: int) -> list[int]:
    """With n itself."""
    return [d for d in range(1, n + 1) if n % d == 0]


@word(lean="Tiny.span")
def span(n: int) -> Span:
    """Of this width."""
    return Span(n)


@word(lean="Tiny.width")
def width(s: Span) -> int:
    """Its width."""
    return s.width


@word(lean="Tiny.hidden")
def hidden(n: int) -> int:
    """Itself."""
    return n
'''
# word: a claim that calls it, the outcome, and a part of the detail
CALLED = {
    "is_even": ("is_even(2)", "agrees", ""),
    "mean": ("mean([1, 2]) > 1", "agrees", ""),
    "gcd": ("gcd(4, 6) == 2", "agrees", ""),
    "half": ("half(2) == 1", "differs", "for `half(-1)`, Lean gives 0 and the word -1"),
    "factors": ("1 in factors(2)", "differs", "for `1 in factors(1)`, Lean gives false"),
    "span": ("width(span(1)) > 0", "differs", "for `width(span(0))`, Lean gives 1 and the word 0"),
    "hidden": ("hidden(1) == 1", "untested", "Lean cannot evaluate it"),
}


@pytest.fixture(scope="module")
def entries(new_project, audited):
    def entry(id, status, name=None, **more):
        return {"id": id, "statement": "A.", "status": status, "lean": f"Tiny.{name or id}"} | more

    listed = [
        *(entry(name, "proven") for name in (*PROVED, "le_triangular")),
        *(entry(name, "conjecture") for name in (*STATED, "PrimeRun", "point", "function")),
        *(entry(name, "conjecture") for name in ("slow", "opaquely")),
        *(
            entry(f"calls-{word}", "proven", "halves", checks=[{"claim": claim}])
            for word, (claim, *_) in CALLED.items()
        ),
        {"id": "known", "statement": "A.", "status": "refuted", "lean_statement": "Tiny.power"},
        entry("above", "proven", "halves", depends_on=["power"]),
    ]
    top = {"format": 1, "lean_project": ".", "fields": ["mathematics"], "entries": listed}
    top |= {"vocabulary": ["sample_words"], "lean_words": {"triangular": "Tiny.triangular"}}
    files = {"Tiny.lean": LEAN, "sample_words.py": WORDS, "ledger.yaml": json.dumps(top)}
    return audited(new_project(files) / "ledger.yaml")


def kinds(entry):
    return {f.kind for f in entry.findings} - {"unlocked"}


@pytest.mark.parametrize("name", PROVED)
def test_slips(entries, name):
    is_empty = name in ("never", "assumed", "nothing")
    assert entries[name].formal == ("incomplete" if is_empty else "formalized")
    assert kinds(entries[name]) == set(PROVED[name][1].split())
    assert bool(entries[name].problems) == is_empty
    assert bool(entries[name].doubts) == (PROVED[name][1] != "" and not is_empty)


def test_a_doubt_gives_the_values_that_show_it(entries):
    (doubt,) = entries["gap"].doubts
    assert "`a - b`" in doubt
    assert doubt.endswith(
        "first at a = 0, b = 1. Was it meant in `Int`, or is a hypothesis missing?"
    )


@pytest.mark.parametrize("name", STATED)
def test_counterexamples(entries, name):
    entry, expected = entries[name], STATED[name][1]
    assert entry.formal == "stated"
    found = [check.counterexample for check in entry.checks if check.outcome == "refuted"]
    assert found == [expected] * (expected is not None)
    assert (entry.empirical == "refuted") == bool(entry.problems) == (expected is not None)


def test_a_stated_proposition_is_tested_to_its_bound(entries):
    assert entries["PrimeRun"].problems == ("the statement of Tiny.PrimeRun is false at n = 40",)


@pytest.mark.parametrize("name", ["point", "function"])
def test_structures_and_functions_have_small_values(entries, name):
    assert entries[name].empirical == "refuted"


@pytest.mark.parametrize(
    ("name", "reason"), [("slow", "stopped at the limit"), ("opaquely", "does not evaluate")]
)
def test_a_statement_that_is_not_evaluated_says_why(entries, name, reason):
    (test,) = entries[name].examination.statements
    assert test.outcome == "untested"
    assert reason in test.reason
    assert not entries[name].problems


def test_a_counterexample_counts_as_any_other(entries):
    assert (entries["known"].empirical, entries["known"].problems) == ("refuted", ())
    assert "rests-on-refuted" in kinds(entries["above"])


def test_a_word_bears_on_a_statement_that_rests_on_its_definition(entries):
    entry = entries["le_triangular"]
    assert entry.match == "differs"
    assert "for `triangular(0)`, Lean gives 1 and the word 0" in entry.problems[0]


@pytest.mark.parametrize("word", CALLED)
def test_words(entries, word):
    entry, (_, outcome, detail) = entries[f"calls-{word}"], CALLED[word]
    test = next(test for test in entry.examination.words if test.word == word)
    assert test.outcome == outcome
    assert detail in test.detail
    assert (entry.match == "differs") == bool(entry.problems) == (outcome == "differs")
    assert outcome != "agrees" or test.instances > 5


def test_a_tester_that_fails_is_a_warning(new_project, audited, monkeypatch):
    def refuse(*_):
        raise AuditFailure("it did not compile")

    monkeypatch.setattr(Programs, "build", refuse)
    entry = {"id": "a", "statement": "A.", "status": "conjecture", "lean_statement": "never_run"}
    files = {
        "Tiny.lean": "theorem never_run (n : Nat) : n < 77 := sorry",
        "ledger.yaml": json.dumps({"format": 1, "lean_project": ".", "entries": [entry]}),
    }
    (warning,) = audited(new_project(files) / "ledger.yaml")["a"].warnings
    assert warning.endswith("the tester failed: it did not compile")
