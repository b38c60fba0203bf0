from math import comb

import pytest

import hstar
from hstar import BooleanFunction
from theorem_ledger.fields.heads.words.catalogue import families, operations as ops
from theorem_ledger.fields.heads.words.catalogue.operations import formula
from theorem_ledger.fields.heads.words.functions import functions, symmetric

F = formula("x1 & (x2 | ~x3)")


def test_constants_variables_and_unused_inputs():
    assert ops.constant(2, 1).table == "1111"
    assert [ops.variable(2, i).table for i in (1, 2)] == ["0011", "0101"]
    assert [ops.uses_input(formula("x1 ^ x3"), i) for i in (1, 2, 3)] == [True, False, True]


def test_a_new_bit_comes_first():
    assert ops.gate(formula("x1 & ~x2"), F) == formula("x1 & ~(x2 & (x3 | ~x4))")
    assert ops.branch(formula("x1 & x2"), formula("x1 ^ x2")) == formula(
        "~x1 & x2 & x3 | x1 & (x2 ^ x3)"
    )


def test_composition_substitution_and_pairs():
    inner = [formula("x1 & ~x2"), formula("x1"), formula("x1 ^ x2")]
    assert ops.compose(F, inner) == formula("x1 & ~x2 & (x3 | ~(x4 ^ x5))")
    shared = [formula("x1 | x2"), formula("x1", 2), formula("x2")]
    assert ops.substitute(F, shared) == formula("(x1 | x2) & (x1 | ~x2)")
    less = formula("x1 < x2")
    assert ops.on_pairs(F, less) == formula("x1 < x4 & (x2 < x5 | x3 >= x6)")


def test_permuting_and_identifying_inputs():
    assert ops.permute(F, [2, 3, 1]) == formula("x2 & (x3 | ~x1)")
    assert len({ops.permute(F, order) for order in ops.input_orders(3)}) == 6
    assert ops.identify(F, 3, 1) == formula("x2 & (x1 | ~x2)")
    assert ops.identify(F, 2, 3) == formula("x1", 2)


def test_positive_minors_never_negate_a_variable():
    minors = ops.positive_minors(hstar.and_(2), 2)
    assert minors.size == 16
    assert {g.table for g in minors} == {"0000", "1111", "0011", "0101", "0001"}


@pytest.mark.parametrize("k", range(10))
def test_with_flips_lists_each_function_at_that_distance_once(k):
    near = [g for g in functions(3) if (int(g.table, 2) ^ int(F.table, 2)).bit_count() == k]
    assert sorted(g.table for g in ops.with_flips(F, k)) == [g.table for g in near]
    assert len(near) == comb(8, k)


def test_classes_and_block_functions():
    assert [ops.function_classes(n).size for n in (1, 2, 3, 4)] == [2, 5, 26, 1072]
    assert list(ops.block_functions([3])) == list(symmetric(3))
    assert list(ops.block_functions([1, 1])) == list(functions(2))
    swappable = [f for f in functions(3) if ops.permute(f, [1, 3, 2]) == f]
    assert list(ops.block_functions([1, 2])) == swappable


def test_families_on_pairs():
    assert families.equality(2) == formula("x1 == x3 & x2 == x4")
    assert families.intersection(2) == formula("x1 & x3 | x2 & x4")
    assert families.containment(2) == formula("x1 <= x3 & x2 <= x4")
    assert families.hamming_at_least(3, 2) == formula("(x1 ^ x4) + (x2 ^ x5) + (x3 ^ x6) >= 2")
    assert families.addressing(2) == formula(
        "~x1 & ~x2 & x3 | x1 & ~x2 & x4 | ~x1 & x2 & x5 | x1 & x2 & x6"
    )


def test_bits_of_integers():
    assert families.sum_bit(2, 0) == formula("x2 ^ x4")
    assert families.sum_bit(2, 1) == formula("x1 ^ x3 ^ x2 & x4")
    assert families.sum_bit(2, 2) == formula("2*x1 + x2 + 2*x3 + x4 >= 4")
    assert families.minimum_bit(2, 1) == formula("x1 & x3", 4)
    assert families.minimum_bit(2, 0) == formula("x1 < x3 & x2 | x3 < x1 & x4 | x1 == x3 & x2 & x4")
    assert families.median_bit(1, 0) == hstar.majority(3)
    assert families.median_bit(2, 0) == BooleanFunction.from_callable(
        6, lambda x: sorted([x[0:2], x[2:4], x[4:6]])[1][1]
    )


@pytest.mark.parametrize(
    ("word", "arguments", "message"),
    [
        (ops.constant, (2, 2), "0 or 1"),
        (ops.variable, (2, 3), "from 1 to 2"),
        (ops.gate, (F, F), "2 inputs, not 3"),
        (ops.gate, (hstar.or_(2), hstar.or_(14)), "the limit"),
        (ops.branch, (F, hstar.or_(2)), "share inputs"),
        (ops.compose, (F, [F]), "3 inputs, but 1"),
        (ops.substitute, (hstar.or_(2), [F, hstar.or_(2)]), "share inputs"),
        (ops.permute, (F, [1, 1, 2]), "once"),
        (ops.identify, (F, 2, 2), "distinct"),
        (ops.block_functions, ([8, 8],), "the limit"),
        (families.sum_bit, (2, 3), "no bit 3"),
    ],
)
def test_bad_arguments_are_refused(word, arguments, message):
    with pytest.raises(ValueError, match=message):
        word(*arguments)


def test_two_functions_side_by_side():
    joined = ops.compose_two(formula("x1 & ~x2"), formula("x1 ^ x2"), F)
    assert joined == formula("(x1 ^ x2) & ~(x3 & (x4 | ~x5))")
    with pytest.raises(ValueError, match=r"14 bits \(the limit\), not 15"):
        ops.compose_two(hstar.or_(2), hstar.or_(12), F)
