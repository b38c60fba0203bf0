from fractions import Fraction
from itertools import chain

import pytest
from hypothesis import given, settings, strategies as st

from hstar.circuits.circuit import CircuitError
from hstar.circuits.circuit_text import parse_circuit
from hstar.transformers import random_transformers
from hstar.transformers.evaluate import transform
from hstar.transformers.simulation import encode, simulate, simulator
from hstar.transformers.to_circuit import compile_transformer
from hstar.transformers.weights import BIAS, MLP, Layer, LayeredTransformer, LayerHead
from theorem_ledger.fields.heads.words.papers.order import order_transformer

VARIANTS = ["average", "product", "leftmost", "rightmost"]
quick = settings(max_examples=20, derandomize=True, deadline=None, database=None)


def test_a_typed_circuit_may_come_in_any_order():
    text = "t = sign(p)  # the output\r\n p = product(s, s, b); s = a + b\n\na = 0.25; b = -3 / 2;"
    circuit = parse_circuit(text)
    assert (circuit.depth, circuit.outputs) == (3, ("t",))
    assert circuit.values()["p"] == Fraction(-75, 32)
    assert circuit.values()["t"] == -1


@pytest.mark.parametrize(
    ("text", "gate", "cause"),
    [
        ("a = 1; top = b + a; b = a + c; c = b * a", "[bc]", "lies on a cycle"),
        ("a = a + a", "a", "lies on a cycle: a -> a"),
        ("a = 1; b = a + ghost", "b", "dangling wire: there is no gate 'ghost'"),
        ("a = 1; a = 2", "a", "defined twice"),
        ("a = 1; s = sign(a, a)", "s", "takes one wire, but has 2"),
        ("s = sum()", "s", "no wires"),
        ("a = 1/0", "a", "divides by zero"),
        ("a = 1; b = max(a, a)", "b", "unknown kind 'max'"),
        ("a = 1; b = a + a * a", "b", "cannot be read"),
        ("a = 1; b = a + 2", "b", "a gate of its own"),
    ],
)
def test_a_malformed_circuit_names_its_gate(text, gate, cause):
    with pytest.raises(CircuitError, match=f"gate '{gate}' .*{cause}"):
        parse_circuit(text)


@pytest.mark.parametrize(
    ("variant", "body"),
    [("average", "a * a * a"), ("leftmost", "a + a + a"), ("rightmost", "a * a * a")],
)
def test_a_fan_in_past_the_variant_names_its_gate(variant, body):
    with pytest.raises(CircuitError, match=f"gate 'wide' .* 3 wires, but the {variant} variant"):
        encode(simulator(variant, 2), parse_circuit(f"a = 1; wide = {body}"))


def test_an_input_needs_a_value():
    circuit = parse_circuit("x = input; y = x * x")
    with pytest.raises(CircuitError, match="gate 'x' is an input"):
        simulate(simulator("average", 2), circuit)
    assert simulate(simulator("average", 2), circuit.with_inputs([7]))["y"] == 49


def test_repeated_squaring_is_stopped():
    circuit = parse_circuit("g0 = 3;" + ";".join(f"g{i + 1} = g{i} * g{i}" for i in range(40)))
    with pytest.raises(CircuitError, match="past the limit"):
        circuit.values()
    with pytest.raises(ValueError, match="past the limit"):
        simulate(simulator("product", 80), circuit)


def test_the_encoding_has_a_token_for_each_gate_and_wire():
    tokens, places = encode(simulator("product", 2), parse_circuit("a = 5; p = a * a"))
    assert places == [0, 1]
    assert tokens == [
        [1, 0, 0, 0, 5, 1, 1],
        [2, 0, 0, 2, 0, 4, 1],
        [2, 1, 1, 4, 0, 4, 1],
        [2, 1, 2, 4, 0, 4, 1],
    ]


@pytest.mark.parametrize("variant", VARIANTS)
@quick
@given(data=st.data(), depth=st.integers(0, 4), shuffle=st.integers(0, 99))
def test_two_layers_a_level_evaluate_a_circuit(variant, data, depth, shuffle):
    circuit = data.draw(random_transformers.circuits(variant, depth))
    assert circuit.depth == depth
    assert parse_circuit(str(circuit)).gates == circuit.gates
    assert simulate(simulator(variant, 2 * depth), circuit, shuffle) == circuit.values()


@pytest.mark.parametrize("variant", VARIANTS)
def test_two_layers_fewer_miss_the_last_level(variant):
    circuit = parse_circuit("a = 2; b = a + a; c = b * b; d = c + a")
    assert simulate(simulator(variant, 4), circuit) == {"a": 2, "b": 4, "c": 16, "d": 2}


def relu_model(pooling):
    head = LayerHead([{"a": 1}], [{"b": -1}], {"a": {"a": 1, "b": Fraction(1, 3)}}, pooling)
    mlp = MLP({"u": {"a": 1, BIAS: -1}, "v": {"b": -1}}, {"a": {"u": 2}, "b": {"v": 1, BIAS: 1}})
    return LayeredTransformer("relu", ["a", "b"], [Layer([head], mlp), Layer([head])])


@pytest.mark.parametrize("mask", ["full", "causal"])
@pytest.mark.parametrize("variant", VARIANTS)
@settings(quick, max_examples=8)
@given(data=st.data())
def test_a_compiled_circuit_does_what_its_transformer_does(variant, mask, data):
    for model in (simulator(variant, 2).masked(mask), relu_model(variant).masked(mask)):
        vectors = data.draw(random_transformers.token_sequences(len(model.coordinates), 3))
        circuit = compile_transformer(model, 3)
        values = circuit.values(list(chain(*vectors)))
        assert [values[name] for name in circuit.outputs] == list(chain(*transform(model, vectors)))


def test_what_has_no_circuit_is_refused():
    with pytest.raises(ValueError, match="softmax attention has no arithmetic circuit"):
        compile_transformer(relu_model("softmax"), 2)
    with pytest.raises(ValueError, match="reads strings of bits"):
        compile_transformer(order_transformer(), 2)
    with pytest.raises(ValueError, match="at most 200000"):
        compile_transformer(simulator("average", 2), 64)


def test_the_outputs_of_a_map_of_vectors_are_never_passed_over():
    doubling = LayeredTransformer("doubling", ["x"], [], outputs=[{"x": 2}])
    assert transform(doubling, [[1]]) == transform(doubling, [[1]], "float32") == [[2]]
    with pytest.raises(ValueError, match="gives a list of its own"):
        compile_transformer(doubling, 1)
