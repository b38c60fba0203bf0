"""Compile a hard-attention transformer, at one length, into an arithmetic circuit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from hstar.circuits.circuit import Circuit, CircuitBuilder
from hstar.transformers.weights import BIAS, MLP, Form, Layer, LayeredTransformer, LayerHead
from theorem_ledger.plumbing import Refusal

MAX_COMPARISONS = 200_000

# The gate that holds each coordinate of one token.
Token = Mapping[str, str]


@lru_cache(maxsize=8)
def compile_transformer(model: LayeredTransformer, n: int) -> Circuit:
    """Inputs and outputs are the n vectors, one after another.

    The depth does not depend on n, and only product pooling needs products of over two wires.
    """
    if model.embedding is not None:
        raise ValueError(f"{model} reads strings of bits; only maps of vectors are compiled")
    heads = [head for layer in model.layers for head in layer.heads]
    if any(head.pooling == "softmax" for head in heads):
        raise ValueError("softmax attention has no arithmetic circuit")
    if model.mask == "strict" or model.final_norm or not all(map(_is_plain, model.layers)):
        raise ValueError(
            "a strict mask, a norm, a bias of attention or a residual MLP is not compiled"
        )
    if model.outputs is not None:
        raise ValueError(f"{model} gives a list of its own; only maps of vectors are compiled")
    if n < 1 or max(len(heads), 1) * n**3 > MAX_COMPARISONS:
        raise Refusal(f"n must be at least 1, with heads * n^3 at most {MAX_COMPARISONS}")
    gates = CircuitBuilder()
    tokens: list[Token] = [
        {name: gates.input(f"{name}_{i}") for name in model.coordinates} for i in range(1, n + 1)
    ]
    for layer in model.layers:
        mixed = [dict(token) for token in tokens]
        for head in layer.heads:
            pooled = _attend(gates, head, tokens, causal=model.mask == "causal")
            for own, extra in zip(mixed, pooled, strict=True):
                for name, gate in extra.items():
                    own[name] = gates.sum(own[name], gate) if name in own else gate
        tokens = [_activate(gates, layer, own, model.coordinates) for own in mixed]
    return Circuit(gates.gates, [token[name] for token in tokens for name in model.coordinates])


def _is_plain(layer: Layer) -> bool:
    is_residual = isinstance(layer.activation, MLP) and layer.activation.residual
    return not (layer.norm or layer.attention_norm or layer.attention_bias or is_residual)


def _linear(gates: CircuitBuilder, form: Form, token: Token) -> str:
    terms = []
    for name, weight in form.items():
        if not isinstance(weight, int | Fraction):
            raise ValueError("a circuit's constants are rational, so no weight may be a logarithm")
        gate = gates.constant(1) if name == BIAS else token[name]
        terms.append(gate if weight == 1 else gates.product(weight, gate))
    return terms[0] if len(terms) == 1 else gates.sum(*terms or [gates.constant(0)])


def _attend(
    gates: CircuitBuilder, head: LayerHead, tokens: Sequence[Token], *, causal: bool
) -> list[Token]:
    keys = [[_linear(gates, form, token) for form in head.key] for token in tokens]
    values = {
        name: [_linear(gates, form, token) for token in tokens]
        for name, form in head.values.items()
    }
    pooled: list[Token] = []
    for j, token in enumerate(tokens, 1):
        query = [_linear(gates, form, token) for form in head.query]
        query = [_linear(gates, {"": head.scale}, {"": gate}) for gate in query]
        visible = keys[:j] if causal else keys
        top = _maximisers(gates, [gates.sum(0, *map(gates.product, query, k)) for k in visible])
        pooled.append(_pool(gates, head, top, values))
    return pooled


def _maximisers(gates: CircuitBuilder, scores: Sequence[str]) -> list[str]:
    """For each score, 1 if no other exceeds it, else 0."""
    marks = []
    for score in scores:
        negated = gates.product(-1, score)
        signs = [gates.sign(gates.sum(other, negated)) for other in scores]
        # s^2 + s is 2 for a larger score and 0 for the rest.
        marks.append(gates.is_zero(gates.sum(*signs, *(gates.product(s, s) for s in signs))))
    return marks


def _pool(
    gates: CircuitBuilder, head: LayerHead, top: list[str], values: Mapping[str, list[str]]
) -> Token:
    if head.pooling == "product":
        rest = [gates.difference(1, mark) for mark in top]
        return {
            name: gates.gate("product", *map(gates.sum, map(gates.product, top, column), rest))
            for name, column in values.items()
        }
    if head.pooling == "average":
        count = gates.sum(*top)
        cases = (
            gates.product(Fraction(1, c), gates.is_zero(gates.sum(count, -c)))
            for c in range(1, len(top) + 1)
        )
        inverse = gates.sum(*cases)
        weights = [gates.product(inverse, mark) for mark in top]
    else:
        # A maximiser is chosen if it is the only one from its own place to that end.
        spans = (top[: i + 1] if head.pooling == "leftmost" else top[i:] for i in range(len(top)))
        weights = [
            gates.product(mark, gates.is_zero(gates.sum(*span, -1)))
            for mark, span in zip(top, spans, strict=True)
        ]
    return {name: gates.sum(*map(gates.product, weights, col)) for name, col in values.items()}


def _activate(
    gates: CircuitBuilder, layer: Layer, mixed: Token, coordinates: Sequence[str]
) -> Token:
    activation = layer.activation
    if activation is None:
        return mixed
    if isinstance(activation, MLP):
        inner = {unit: _linear(gates, form, mixed) for unit, form in activation.hidden.items()}
        units = {unit: gates.product(u, gates.is_positive(u)) for unit, u in inner.items()}
        return {c: _linear(gates, activation.output.get(c, {}), units) for c in coordinates}
    copies: dict[str, str] = {}
    for gate in activation.circuit.in_order:
        if gate.kind == "input":
            copies[gate.name] = mixed[gate.name]
        elif gate.kind == "constant":
            copies[gate.name] = gates.constant(gate.value)
        else:
            copies[gate.name] = gates.gate(gate.kind, *(copies[wire] for wire in gate.wires))
    written = dict(zip(activation.writes, activation.circuit.outputs, strict=True))
    return {c: copies[written[c]] if c in written else mixed[c] for c in coordinates}
