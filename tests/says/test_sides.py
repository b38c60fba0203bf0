"""A counterexample names the comparison that it breaks."""

import pytest

from theorem_ledger.ledger import binding_text


@pytest.mark.parametrize(
    ("claim", "compared"),
    [
        ("n**2 <= 2**n", ("n**2", "<=", "2**n", "9", "8")),
        (
            "sum(k == 1 for k in 1..n) < 2 - 1",
            ("sum(k == 1 for k in 1..n)", "<", "2 - 1", "1", "1"),
        ),
        ("0 <= n*n < 10", ("n*n", "<", "10", "16", "10")),
        ("n >= 0 and n < 2 and n < 1 + n", ("n", "<", "2", "2", "2")),
        ("implies(n > 9, n + 1 == n)", ("n + 1", "==", "n", "11", "10")),
        ("n < 5 or n % 2 == 0", ("n % 2", "==", "0", "1", "0")),
        ("implies(n > 2, all(2*k < 5 for k in 0..n))", ("2*k", "<", "5", "6", "5")),
        ("digits(n) == [n]", ("digits(n)", "==", "[n]", "[1, 0]", "[10]")),
        ("implies(n > 9, n < 2) and is_prime(n + 4)", None),
        ("not n > 9", None),
        ("n >= 0 and is_prime(n)", None),
        ("any(k > 5 for k in 0..n)", None),
    ],
)
def test_the_comparison_that_fails(said, claim, compared):
    sweep = said({"for": {"n": "0.."}, "claim": claim}).checks[0]
    assert sweep.outcome == "refuted"
    found = sweep.compared
    assert (found and (found.left, found.relation, found.right, *found.values)) == compared


def test_a_list_of_fractions_is_shown_as_it_is_typed(said):
    sweep = said("all(x[0] != 1/2 for x in tuples(reals(), 1))").checks[0]
    assert binding_text(sweep.counterexample) == "x = [1/2]"


def test_two_matrices_are_drawn_with_their_difference(said):
    domain = "matrices([0, 1], 2, 2)"
    sweep = said({"for": {"a": domain, "b": domain}, "claim": "a * b == b * a"}).checks[0]
    assert {"a * b", "b * a", "a * b - (b * a)"} <= {figure["title"] for figure in sweep.figures}


def test_a_measure_gives_the_least_difference_that_its_bounds_allow(said):
    assert said("hstar(parity(4)) <= 2").checks[0].margin in ("2", "at least 1", "at least 2")


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("(n + 1)**2 == n*n + 2*n + 1", "is an equation"),
        ("implies(n > 3, not is_prime(n*n))", "asserts no inequality"),
        ("n + n <= 2*n", "were equal"),
    ],
)
def test_a_hunt_without_a_closest_call_says_why(said, claim, reason):
    assert reason in said({"for": {"n": "0.."}, "claim": claim}).checks[-1].no_closest_call


def test_texts_in_a_list_keep_their_quotes(said):
    sweep = said("all(len(t) < 2 for t in [['1, 2'], ['1', '2']])").checks[0]
    assert binding_text(sweep.counterexample) == 't = ["1", "2"]'


def test_a_closest_call_shows_no_comparison_that_is_false_there(said):
    hunt = said("all(n*n > 1000 or n < 100 for n in 1..)").checks[-1]
    assert (hunt.compared.left == "n*n") == (int(hunt.closest["n"]) > 31 and hunt.nearness < 0.02)
