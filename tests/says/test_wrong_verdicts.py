"""Statements that look as if they pass, or fail, and the verdict that is right."""

import pytest
from random_claims import Writer

from theorem_ledger.checks import Plan
from theorem_ledger.checks.running.worker import run_job
from theorem_ledger.ledger import LedgerError, load

TIED = "len(prime_factors(n)) * log(2) <= log(n)"
PSEUDOPRIME = "implies(pow_mod(2, n - 1, n) == 1 and pow_mod(3, n - 1, n) == 1, is_prime(n))"


def over(claim, **domains):
    return {"for": domains, "claim": claim}


@pytest.mark.parametrize(
    ("says", "empirical", "binding"),
    [
        (over(f"{TIED} and {PSEUDOPRIME}", n="1..3000"), "refuted", {"n": 1105}),
        (over("n != 40 if n > 30 else ones(and_(n + 12)) == 1", n="1..50"), "refuted", {"n": 40}),
        (
            over("any(a*a + b*b + c*c == n for a in 0.. for b in 0.. for c in 0..)", n="0.."),
            "undecided",
            {"n": 7},
        ),
        (over("any(k*k == n for k in 0..)", n="0.."), "undecided", {"n": 2}),
        (over("any(k**99 == n for k in 0..)", n="0.."), "undecided", {"n": 2}),
        (over("any(k == 10**n for k in 0..)", n="0.."), "confirmed", None),
        (over("n * log(2) < log(2**n + abs(n - 5))", n="1..9"), "undecided", {"n": 5}),
        (over("not n * log(2) >= log(2**n + abs(n - 5))", n="1..9"), "undecided", {"n": 5}),
        (over("n * log(2) <= log(2**n + abs(n - 5))", n="1..9"), "confirmed", None),
        (over("n * log(2) <= log(2**n)", n="2..9"), "undecided", {"n": 2}),
        (over("k <= ℓ", ℓ="1..", k="1..ℓ"), "confirmed", None),
        ([over("n*n >= n", n="1.."), over("implies(n < 0, n == 5)", n="1..10")], "vacuous", None),
        (over("sum(w) / (len(w) - 2) != 0 or true", n="1..3", w="weights(n)"), "error", None),
        (over("1 / (n - 2**64) != 0", n="1.."), "error", None),
        (over("F % 10 == 7", n="2..", F="2**(2**n) + 1"), "confirmed", None),
        ("all(x < 5 for x in reals(0, 3) if x / floor(x) > 0)", "error", None),
        ("all(x / floor(x) < 2 or x < 4 for x in reals(0, 3))", "error", None),
        ("all((x < 1 and 1 / floor(x) > 0) or x < 4 for x in reals(0, 3))", "error", None),
        ("any(k > 0 for k in 1..9 if all(n != k for n in sample(1..1000, 20)))", "undecided", None),
        (over("n != 1 or k != 777777", n="1..4", k="reversed([0..])[0]"), "error", None),
        (over("all(p and n >= 0 for n in 0..3)", n="1..", p="10 // n >= 0"), "confirmed", None),
        ("all(reaches(n) for n in 1..100)", "confirmed", None),
        ("all(idle(n) for n in 1..100)", "vacuous", None),
    ],
)
def test_the_verdict(said, says, empirical, binding):
    named = {
        "reaches(n)": "true if n == 1 else reaches(n // 2 if n % 2 == 0 else 3*n + 1)",
        "idle(n)": "true if n == 0 else implies(n > 999, n < 0) and idle(n - 1)",
    }
    entry = said(says, effort=0.3, top={"abbreviations": named}, status="proven", source="A book.")
    assert entry.empirical == empirical
    sweep = entry.checks[0]
    assert binding in (None, sweep.counterexample or sweep.first_undecided)
    assert entry.basis == ("computation" if "reaches" in says else "cited")


@pytest.mark.parametrize(
    "says", ["all(is_prime(k) for k in 97)", "all(x*x >= x for x in 0.0..1.0)"]
)
def test_a_slip_in_an_outermost_all_is_refused(said, says):
    with pytest.raises(LedgerError, match=r"main.yaml:\d+"):
        said(says)


@pytest.mark.parametrize(
    ("says", "counterexample"),
    [
        ("all(n**3 != 1331 for n in 1..)", {"n": "11"}),
        (over('s != "11"', s=["00", "11"]), {"s": 11}),
        ("all(len(s) != 3 for s in subsets(1..4))", {"s": "1..3"}),
        (over("ℓ != 3", ℓ="1.."), {"ℓ": 3}),
    ],
)
def test_a_counterexample_is_read_as_its_domain_means_it(said, says, counterexample):
    entry = said(says, status="refuted", counterexample=counterexample)
    assert (entry.checks[1].outcome, entry.findings) == ("refuted", ())


def test_a_counterexample_past_a_limit_could_not_be_checked(said):
    says = over("n < 99 or ones(and_(n)) == 2", n="1..")
    entry = said(says, status="refuted", counterexample={"n": 100})
    assert (entry.empirical, entry.problems) == ("undecided", ())
    assert "could not be checked" in entry.checks[1].message


def test_values_are_counted_before_they_are_cut(said):
    (edges,) = [c for c in said(over("n > 0", n="10**40..")).checks if c.generated == "edges"]
    assert f"n took {edges.instances} values" in edges.notes[0]


def test_says_agrees_with_a_check_and_a_stronger_statement_is_refuted_too(project, said):
    writer, seen = Writer(7, samples=False), set()
    for _ in range(25):
        claim, more = (writer.truth(["n", "k"], 1).claim for _ in "pq")
        written = over(claim, n="-12..12", k="0..n")
        project.save({"id": "a", "checks": [written]})
        checked = run_job(Plan(load(project.ledger), contained=False).jobs["a", 0])
        sweep = said(written, effort=1).checks[0]
        assert sweep.outcome == checked.outcome
        assert (sweep.counterexample or {}).items() >= (checked.counterexample or {}).items()
        seen.add(checked.outcome)
        if checked.outcome == "refuted":
            stronger = over(
                f"log(2) + log(3) <= log(6) and {more} and {claim}", n="-12..", k="0..n"
            )
            assert said(stronger, effort=1).empirical == "refuted"
    assert seen >= {"confirmed", "refuted"}


def test_a_box_that_rests_on_a_sample_says_so(said):
    entry = said(
        "all(x < 2 and all(x + k != 500 for k in sample(1..1000, 5)) for x in reals(0, 1))"
    )
    assert entry.reach.startswith("sampled, every real x")


def test_a_batch_may_range_over_domains(project):
    domains = {"n": "1..600", "xs": ["permutations(2)", "permutations(3)"]}
    project.save({"id": "a", "checks": [{"for": domains, "claim": "len(xs) + n > 0"}]})
    assert run_job(Plan(load(project.ledger)).jobs["a", 0]).outcome == "confirmed"
