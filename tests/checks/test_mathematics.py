"""The field `mathematics`, against definitions, known counts and networkx."""

import itertools
import random

import networkx as nx
import pytest
from claim_terms import elaborator, value

from theorem_ledger.checks.values.showing import show
from theorem_ledger.fields.mathematics.words import graphs, invariants


@pytest.mark.parametrize(
    "claim",
    [
        "divisors(n) == [d for d in 1..n if divides(d, n)]",
        "divisor_count(n) == len(divisors(n)) == divisor_sum(n, 0)",
        "divisor_sum(n) == sum(divisors(n)) and divisor_sum(n, 2) == sum(d*d for d in divisors(n))",
        "totient(n) == sum(gcd(k, n) == 1 for k in 1..n)",
        "sum(mobius(d) for d in divisors(n)) == (1 if n == 1 else 0)",
        "prod(p**e for p, e in factorization(n)) == n",
        "all(valuation(n, p) == e for p, e in factorization(n))",
        "prime_factors(n) == [p for p in primes_up_to(n) if n % p == 0]",
        "iff(is_squarefree(n), radical(n) == n) and iff(is_prime(n), divisor_count(n) == 2)",
        "iff(n in primes(), is_prime(n)) and next_prime(n) == nth_prime(prime_count(n) + 1)",
        "primorial(n) == prod(primes_up_to(n)) and factorial(n) == prod(1..n)",
        "multiplicative_order(2, 2*n + 1) == min(k for k in 1..2*n if pow_mod(2, k, 2*n + 1) == 1)",
        "pow_mod(-3, n, n) == (-3)**n % n and pow_mod(2, -1, 2*n + 1) == n + 1",
        "jacobi(n, 101) % 101 == pow_mod(n, 50, 101)",
        "iroot(n, 3)**3 <= n < (iroot(n, 3) + 1)**3 and iff(is_square(n), isqrt(n)**2 == n)",
        "iff(is_perfect_power(n), any(iroot(n, k)**k == n for k in 2..7))",
        "from_digits(digits(n, 3), 3) == n and sum(digits(n)) % 9 == n % 9",
        "lcm_of(1..n) == lcm(lcm_of(1..n - 1), n) and gcd_of([n, 6, 8]) == gcd(n, 2)",
        "numerator(-n/12) / denominator(-n/12) == -n/12",
        "fibonacci(2 * n) == fibonacci(n) * lucas(n) and fibonacci(10) == 55",
        "catalan(n) == binomial(2*n, n) / (n + 1) and harmonic(n) == sum(1/k for k in 1..n)",
        "bell(n) == sum(stirling_subsets(n, k) for k in -1..n + 1)",
        "stirling_cycles(n, 2) == factorial(n - 1) * harmonic(n - 1)",
        "sum(binomial(n + 1, k) * bernoulli(k) for k in 0..n) == 0",
        "len(partitions(n)) == partition_count(n)",
    ],
)
def test_numbers(claim):
    assert value(f"all({claim} for n in 1..40)") is True


@pytest.mark.parametrize(
    "claim",
    [
        "prime_factors(2**67 - 1) == [193707721, 761838257287]",
        "factorization(6**200 * (2**521 - 1)) == [[2, 200], [3, 200], [2**521 - 1, 1]]",
        "nth_prime(10**4) == 104729 and valuation(factorial(1000), 5) == 249",
        "set([3, 1, 3]) == [1, 3] and sorted([3, 1/2, 3]) == [1/2, 3, 3]",
        "set([1..2, [1, 2]]) == [[1, 2]] and (1..2) in lists(1..2) and [3] not in lists(1..2)",
        "union([3], 1..2) == 1..3 and intersect(1..5, [9, 2]) == [2]",
        "difference(1..3, [2]) == [1, 3] and is_subset([2], 1..3) and not is_subset([0], 1..3)",
        "sumset([0, 1], [0, 10]) == [0, 1, 10, 11] and reversed(1..3) == concat([3], [2, 1])",
        "zip(1..2, [true, false]) == [[1, true], [2, false]]",
        "subsets([2, 1, 2]) == [[], [1], [2], [1, 2]]",
        "permutations(1..3)[1] == [1, 3, 2] and permutations(0) == [[]] and partitions(0) == [[]]",
        "sum(fixed_point_count(p) == 0 for p in permutations(5)) == 44",
        "sum(descent_count(p) == 2 for p in permutations(5)) == 66",
        "sum(longest_increasing(p) <= 2 for p in permutations(5)) == catalan(5)",
        "max(permutation_order(p) for p in permutations(5)) == 6",
        "all(permutation_sign(p) == (-1)**inversion_count(p) for p in permutations(4))",
        "all(permutation_product(p, inverse(p)) == range(4) for p in permutations(4))",
        "permutation_product([1, 0, 2], [0, 2, 1]) == [1, 2, 0]",
        "set([cycle_type(p) for p in permutations(5)]) == set(partitions(5))",
        "conjugate([4, 1]) == [2, 1, 1, 1]",
        "sum(is_connected(g) for g in graphs(4)) == 38",
        "sum(is_tree(g) for g in graphs(5)) == 125 == spanning_tree_count(complete_graph(5))",
        "sum(is_planar(g) for g in graph_classes(5)) == 33",
        "is_isomorphic(complement(line_graph(complete_graph(5))), petersen_graph())",
        "not is_isomorphic(cycle_graph(6), complement(complete_bipartite_graph(3, 3)))",
        "induced_subgraph(cycle_graph(5), 1..3) == path_graph(3)",
        "girth(petersen_graph()) == 5 and matching_number(petersen_graph()) == 5",
        "vertex_connectivity(path_graph(4)) == 1 and edge_connectivity(cycle_graph(4)) == 2",
        "has_hamiltonian_path(petersen_graph()) and not is_hamiltonian(petersen_graph())",
        "edges(path_graph(3)) == [[0, 1], [1, 2]] and neighbours(path_graph(3), 1) == [0, 2]",
        "distance(path_graph(9), 1, 7) == 6 and degrees(path_graph(3)) == [1, 2, 1]",
    ],
)
def test_known_facts(claim):
    assert value(claim) is True


def fewest(g, holds):
    sizes = range(len(g) + 1)
    return next(k for k in sizes if any(map(holds, itertools.combinations(g, k))))


@pytest.mark.parametrize("n", range(1, 6))
def test_invariants_of_every_small_graph(n):
    for g in graphs.graph_classes(n):
        other = g.to_networkx()
        paths = [p for p in itertools.permutations(other) if nx.is_path(other, p)]
        colourings = itertools.product(range(n), repeat=n)
        expected = {
            "chromatic_number": min(
                len(set(c)) for c in colourings if all(c[u] != c[v] for u, v in g.edges())
            ),
            "clique_number": max(map(len, nx.find_cliques(other))),
            "independence_number": max(map(len, nx.find_cliques(nx.complement(other)))),
            "domination_number": fewest(other, lambda s, h=other: nx.is_dominating_set(h, s)),
            "has_hamiltonian_path": bool(paths),
            "is_hamiltonian": n > 2 and any(other.has_edge(p[0], p[-1]) for p in paths),
            "component_count": nx.number_connected_components(other),
            "triangle_count": sum(nx.triangles(other).values()) // 3,
            "edge_count": other.size(),
        }
        names = ["is_bipartite", "is_eulerian", "is_forest", "is_regular"]
        names += ["diameter", "radius"] * nx.is_connected(other)
        expected |= {name: getattr(nx, name)(other) for name in names}
        assert {name: getattr(invariants, name)(g) for name in expected} == expected


SIZES = {
    "subsets(1..5)": 32,
    "subsets(1..6, 3)": 20,
    "tuples(0..2, 3)": 27,
    "permutations(4)": 24,
    "partitions(8)": 22,
    "compositions(5)": 16,
    "set_partitions(1..5)": 52,
    "graphs(4)": 64,
    "trees(5)": 125,
    "primes_up_to(50)": 15,
    "subsets([])": 1,
    "tuples(0..2, 0)": 1,
    "permutations(1)": 1,
    "partitions(0)": 1,
    "compositions(0)": 1,
    "set_partitions([])": 1,
    "graphs(0)": 1,
    "trees(1)": 1,
    "trees(2)": 1,
}


def proposals(guide, member, generator):
    yield from (guide.move(member, generator) for _ in range(3))
    yield from guide.smaller(member) if guide.smaller else ()


@pytest.mark.parametrize("text", SIZES)
def test_a_guide_knows_exactly_the_members_of_its_domain(text):
    domain, generator = value(text), random.Random(0)
    members, guide = set(domain), domain.guide
    assert len(members) == domain.size == SIZES[text]
    candidates = {*members, *(guide.edges() if guide.edges else ()), "text", (1, "a"), ((),)}
    candidates |= {near for member in members for near in proposals(guide, member, generator)}
    candidates |= {stranger for other in SIZES for stranger in value(other)}
    assert {candidate for candidate in candidates if guide.contains(candidate)} == members
    assert not guide.contains((True,))
    for member in members:
        shown = show(member)
        assert value(shown.expression or shown.text) == member


@pytest.mark.parametrize("text", ["rationals()", "primes()", "lists(0..2)"])
def test_an_endless_domain_repeats_nothing_and_its_guide_stays_inside(text):
    domain, generator = value(text), random.Random(0)
    first = [domain.item_at(index) for index in range(100)]
    assert len(set(first)) == len(first)
    for member in [*first, *domain.guide.edges()]:
        assert all(map(domain.guide.contains, proposals(domain.guide, member, generator)))
        assert member not in domain.guide.smaller(member)


@pytest.mark.parametrize(
    "claim",
    [
        "factorial(k) > 0",
        "totient((2**127 - 1) * (2**89 - 1)) > k",
        "prod([10**1000 for j in 1..1000]) > k",
        "len(divisors(primorial(100))) > k",
        "len(permutations(k)) > 0",
        "len(subsets(1..k)) > 0",
        "edge_count(line_graph(complete_graph(40))) > k",
    ],
)
def test_a_huge_value_meets_a_limit(result, claim):
    found = result(claim, {"k": "twice(5)**6"})
    assert found.outcome == "error"
    assert "limit" in found.message


def test_every_word_is_typed_and_none_is_also_a_word_of_heads():
    words = elaborator("mathematics").words.ops
    assert all(op.result for ops in words.values() for op in ops)
    assert not any(map(str.isidentifier, words.keys() & elaborator("heads").words.ops.keys()))


def test_a_ledgers_own_names_come_before_new_words(result):
    named = {"factorial(n)": "n + 1", "pi": "3"}
    claim = 'factorial(pi) == 4 and edges < 3 and how != "sqrt"'
    found = result(claim, {"edges": "1..2", "how": ["log", "exp"]}, abbreviations=named)
    assert (found.outcome, found.instances) == ("confirmed", 4)


def test_one_word_colours_the_graphs_of_both_fields(result):
    claim = "chromatic_number(order_sum_graph(4)) <= chromatic_number(complete_graph(9))"
    assert result(claim).outcome == "confirmed"


@pytest.mark.parametrize(
    ("typed_name", "meant"),
    [
        ("is_prim", "is_prime"),
        ("isprime", "is_prime"),
        ("factoral", "factorial"),
        ("totinet", "totient"),
        ("neighbors", "neighbours"),
        *((name, None) for name in ("cbrt", "cosh", "log3", "icbrt", "is_perfect", "ascent_count")),
        *((name, None) for name in ("sigma", "is_biconnected", "mean", "f13", "sgn", "mid")),
    ],
)
def test_a_suggestion_is_a_spelling_and_never_another_word(refusal, typed_name, meant):
    ending = f"unknown name {typed_name}" + (f"; did you mean {meant}?" if meant else "")
    assert refusal(f"{typed_name}(3) == 1").endswith(ending)


@pytest.mark.parametrize(
    "claim",
    [
        "all(len(s) == 2 for s in sample(subsets(distributions(2), 2), 40))",
        "[[2, 3]] in lists([primes_up_to(3)])",
        "[[[0, 1], [1, 0]]] in lists([permutations(2)])",
        "[[1, 2]] in lists([1..k for k in 1..1100])",
        "[[2]] not in lists([1..k for k in 1..1100])",
        "len(set([subsets([1]), [[], [1]]])) == 1",
        "len(subsets([primes_up_to(7), primes_up_to(8)])) == 2",
        "len(tuples([n % 2 for n in 1..1001], 2)) == 4",
        "len(tuples([matrix([[k % 1001]]) for k in 1..1002], 1)) == 1001",
        "len(matrices([n*n % 3 for n in 1..2000], 1, 1)) == 2",
        "len(polynomials_over([n % 2 for n in 1..1001], 0)) == 2",
        "all(len(x) == 2 for n in 1..3 for x in sample(tuples(distributions(n), 2), 3))",
        "is_hamiltonian(cycle_graph(500)) and domination_number(graph(500, [])) == 500",
        "polynomial_of([-1]) ** (10**30 + 1) == polynomial_of([-1])",
    ],
)
def test_lists_are_equal_by_their_items_at_any_size(result, claim):
    assert result(claim).outcome == "confirmed"
