"""The forward pass of a transformer, as a graph of operations on columns.

A column holds one coordinate at every position, or at the last position only. The graph says
what a layer means, once, for every kind of number. Equal operations are one node, and a question
runs only the nodes that it needs, so zero weights and unread positions cost nothing.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse
from typing import Any
from weakref import WeakValueDictionary

from hstar.transformers.enclosable import Enclosable
from hstar.transformers.weights import (
    BIAS,
    MLP,
    CircuitActivation,
    Feature,
    Form,
    Layer,
    LayeredTransformer,
    LayerHead,
    LayerNorm,
    Ln,
    Mask,
    TokenEmbedding,
    Weight,
)


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    """Stands for `arithmetic.<operation>(*settings, *values of the arguments)`."""

    operation: str
    settings: tuple[Hashable, ...]
    arguments: tuple[Operation, ...]
    reads_input: bool
    non_negative: bool


State = Mapping[str, Operation]
# The mask, and whether only the last position attends.
Rows = tuple[Mask, bool]

_POINTWISE = ("linear", "relu", "multiply")
_nodes: WeakValueDictionary[Hashable, Operation] = WeakValueDictionary()


def _node(
    operation: str,
    settings: tuple[Hashable, ...],
    arguments: Sequence[Operation] = (),
    *,
    non_negative: bool = False,
) -> Operation:
    if operation in _POINTWISE and (bit := _only_bit(arguments)):
        # What reads one bit and the position has two columns, which all strings of a length share.
        sides = [
            _node(operation, settings, [a.arguments[k] if a.reads_input else a for a in arguments])
            for k in (1, 2)
        ]
        return _node("choose", (), [bit, *sides], non_negative=non_negative)
    key = (operation, settings, tuple(arguments), non_negative)
    if (node := _nodes.get(key)) is None:
        reads_input = operation == "input" or any(a.reads_input for a in arguments)
        node = _nodes[key] = Operation(
            operation, settings, tuple(arguments), reads_input, non_negative
        )
    return node


def _only_bit(nodes: Sequence[Operation]) -> Operation | None:
    """The column of bits that chooses among them, if that is all that they read of the input."""
    bits = {n.arguments[0] if n.operation == "choose" else None for n in nodes if n.reads_input}
    return bits.pop() if len(bits) == 1 else None


def _is_non_negative(weight: Weight) -> bool:
    if isinstance(weight, Enclosable):
        return False
    return weight.of >= 1 if isinstance(weight, Ln) else weight >= 0


def _constant(value: Weight, last: bool) -> Operation:
    return _node("constant", (value, last), non_negative=_is_non_negative(value))


def _linear(terms: Iterable[tuple[Weight, Operation]], bias: Weight, last: bool) -> Operation:
    zero = _constant(0, last)
    kept = [(weight, node) for weight, node in terms if weight != 0 and node is not zero]
    if not kept:
        return _constant(bias, last)
    weights, nodes = zip(*kept, strict=True)
    if weights == (1,) and bias == 0:
        return kept[0][1]
    signs = [*map(_is_non_negative, (*weights, bias)), *(node.non_negative for node in nodes)]
    return _node("linear", (weights, bias), nodes, non_negative=all(signs))


def _sum(nodes: Iterable[Operation], last: bool) -> Operation:
    return _linear(((1, node) for node in nodes), 0, last)


def _apply(form: Form, state: State, last: bool) -> Operation:
    terms = ((weight, state[name]) for name, weight in form.items() if name != BIAS)
    return _linear(terms, form.get(BIAS, 0), last)


def _relu(node: Operation) -> Operation:
    return node if node.non_negative else _node("relu", (), [node], non_negative=True)


def _embed(model: LayeredTransformer, last: bool) -> State:
    if model.embedding is None:
        return {name: _node("input", (name, last)) for name in model.coordinates}

    def feature(part: Weight | Feature) -> Operation:
        return _node("table", (part, last)) if isinstance(part, Feature) else _constant(part, last)

    state = {name: feature(model.embedding.position.get(name, 0)) for name in model.coordinates}
    if isinstance(model.embedding, TokenEmbedding):
        return state | {name: _node("input", (name, last)) for name in model.embedding.names}
    sides = _node("input", ("bit", last)), _constant(0, last), _constant(1, last)
    bit = _node("choose", (), sides, non_negative=True)
    for name in model.coordinates:
        slope = model.embedding.token.get(name, 0)
        if isinstance(slope, Feature):
            token = _node("multiply", (), [bit, feature(slope)])
        else:
            token = _linear([(slope, bit)], 0, last)
        state[name] = _sum([state[name], token], last)
    return state


def visible(rows: Rows, length: int) -> Sequence[int]:
    """For each position that attends, how many positions it sees, from the first on."""
    mask, last = rows
    if mask == "full":
        return [length] * (1 if last else length)
    counts = range(1, length + 1) if mask == "causal" else range(length)
    return counts[-1:] if last else counts


def _queries(head: LayerHead, own: State, last: bool) -> list[Operation]:
    return [_linear([(head.scale, _apply(form, own, last))], 0, last) for form in head.query]


def _attend(head: LayerHead, own: State, everywhere: State, mask: Mask, last: bool) -> State:
    if not head.values:
        return {}
    queries = _queries(head, own, last)
    keys = [_apply(form, everywhere, False) for form in head.key]
    values = {name: _apply(form, everywhere, False) for name, form in head.values.items()}
    # The last position sees the same under the full and the causal mask.
    rows: Rows = ("full" if last and mask == "causal" else mask, last)
    if head.pooling == "softmax":
        memory = _node("memory", (head.base, len(keys)), [*keys, *values.values()])
        means = _node("softmax", (rows,), [memory, *queries])
        return {
            name: _node("pick", (index,), [means], non_negative=value.non_negative)
            for index, (name, value) in enumerate(values.items())
        }
    top = _node("maximisers", (rows,), [*queries, *keys])
    return {
        name: _node("pool", (head.pooling,), [top, value], non_negative=value.non_negative)
        for name, value in values.items()
    }


def _run_circuit(activation: CircuitActivation, mixed: State, last: bool) -> State:
    gates: dict[str, Operation] = {}
    for gate in activation.circuit.in_order:
        wires = [gates[wire] for wire in gate.wires]
        if gate.kind == "input":
            gates[gate.name] = mixed[gate.name]
        elif gate.kind == "constant":
            gates[gate.name] = _constant(gate.value, last)
        elif gate.kind == "sum":
            gates[gate.name] = _sum(wires, last)
        else:
            gates[gate.name] = _node("multiply" if gate.kind == "product" else "sign", (), wires)
    outputs = (gates[name] for name in activation.circuit.outputs)
    return dict(zip(activation.writes, outputs, strict=True))


def _normalised(norm: LayerNorm | None, state: State, last: bool) -> State:
    if norm is None:
        return state
    rows = _node("normalise", (norm.epsilon,), [state[name] for name in norm.names])
    scaled = {
        name: _linear(
            [(norm.gain.get(name, 1), _node("pick", (index,), [rows]))],
            norm.bias.get(name, 0),
            last,
        )
        for index, name in enumerate(norm.names)
    }
    return {**state, **scaled}


def _read_by_heads(layer: Layer, state: State, last: bool) -> State:
    return _normalised(layer.attention_norm, state, last) if layer.norm_first else state


@dataclass(frozen=True)
class Stage:
    """One layer's columns: after attention, inside the MLP before its ReLU, and at the end."""

    attended: State
    hidden: State
    state: State


def _stage(mask: Mask, layer: Layer, own: State, everywhere: State, last: bool) -> Stage:
    parts = {name: [node] for name, node in own.items()}
    read = _read_by_heads(layer, own, last), _read_by_heads(layer, everywhere, False)
    for head in layer.heads:
        for name, node in _attend(head, *read, mask, last).items():
            parts.setdefault(name, []).append(node)
    attended: State = {
        name: _linear(((1, node) for node in nodes), layer.attention_bias.get(name, 0), last)
        for name, nodes in parts.items()
    }
    if layer.norm_first:
        mixed, inputs = attended, _normalised(layer.norm, attended, last)
    else:
        mixed = inputs = _normalised(layer.attention_norm, attended, last)
    activation, hidden = layer.activation, {}
    if isinstance(activation, MLP):
        hidden = {unit: _apply(form, inputs, last) for unit, form in activation.hidden.items()}
        units = {unit: _relu(node) for unit, node in hidden.items()}
        written = {
            name: _sum(
                [_apply(activation.output.get(name, {}), units, last)]
                + [mixed[name]] * activation.residual,
                last,
            )
            for name in own
        }
    else:
        written = dict(_run_circuit(activation, inputs, last)) if activation else {}
    state = {name: written.get(name, mixed[name]) for name in own}
    return Stage(
        attended, hidden, _normalised(None if layer.norm_first else layer.norm, state, last)
    )


class Forward:
    """`everywhere[l]` and `last[l]` are the columns of layer l; layer 0 is the embedding."""

    def __init__(self, model: LayeredTransformer) -> None:
        self._model = model
        self.everywhere, self.last = (
            [Stage(state, {}, state)] for state in (_embed(model, False), _embed(model, True))
        )
        for layer in model.layers:
            below = self.everywhere[-1].state
            self.last.append(_stage(model.mask, layer, self.last[-1].state, below, True))
            self.everywhere.append(_stage(model.mask, layer, below, below, False))
        self.last_outputs, self.outputs = self._outputs(True), self._outputs(False)

    def _outputs(self, last: bool) -> tuple[Operation, ...]:
        """The score alone, unless the model gives a list. A map of vectors gives its state."""
        model, stages = self._model, self.last if last else self.everywhere
        state = _normalised(model.final_norm, stages[-1].state, last)
        if model.outputs is None and model.embedding is None:
            return tuple(state.values())
        forms = [model.score] if model.outputs is None else model.outputs
        return tuple(_apply(form, state, last) for form in forms)

    @property
    def score(self) -> Operation:
        if self._model.outputs is not None:
            raise ValueError(f"{self._model} gives a list, and so has no score; use run")
        return self.last_outputs[0]

    def sides(
        self, layer: int, head: LayerHead, last: bool
    ) -> tuple[list[Operation], list[Operation]]:
        """The queries and the keys of a head of this layer."""
        weights, stages = self._model.layers[layer - 1], self.last if last else self.everywhere
        own = _read_by_heads(weights, stages[layer - 1].state, last)
        everywhere = _read_by_heads(weights, self.everywhere[layer - 1].state, False)
        return _queries(head, own, last), [_apply(key, everywhere, False) for key in head.key]

    def logits(self, layer: int, head: LayerHead) -> Operation:
        """What the last position's query gives each key, in a head of this layer."""
        pairs = zip(*self.sides(layer, head, True), strict=True)
        return _sum((_node("multiply", (), [key, query]) for query, key in pairs), False)


forward = lru_cache(maxsize=64)(Forward)


@lru_cache(maxsize=256)
def schedule(targets: tuple[Operation, ...]) -> list[Operation]:
    """The targets and all that they need, arguments first."""
    done: dict[Operation, None] = {}
    stack = list(targets)
    while stack:
        if missing := [node for node in stack[-1].arguments if node not in done]:
            stack.extend(missing)
        else:
            done[stack.pop()] = None
    return list(done)


@lru_cache(maxsize=256)
def _steps(targets: tuple[Operation, ...]) -> tuple[list[Operation], ...]:
    """What reads no input, those of them that are read or asked for, and what reads the input."""
    nodes = schedule(targets)
    varying = [node for node in nodes if node.reads_input]
    read = {*targets, *(argument for node in varying for argument in node.arguments)}
    steady = [node for node in nodes if not node.reads_input]
    return steady, [node for node in steady if node in read], varying


def run(
    targets: tuple[Operation, ...],
    arithmetic: object,
    known: dict[Operation, Any],
    fixed: dict[Operation, Any],
) -> list[Any]:
    """Evaluate the targets. `known` keeps values for this input, `fixed` for any of its length."""

    def work_out(nodes: list[Operation], values: dict[Operation, Any]) -> None:
        value_of = values.__getitem__
        for node in filterfalse(values.__contains__, nodes):
            operation = getattr(arithmetic, node.operation)
            values[node] = operation(*node.settings, *map(value_of, node.arguments))

    if not all(map(known.__contains__, targets)):
        steady, read, varying = _steps(targets)
        work_out(steady, fixed)
        known.update(zip(read, map(fixed.__getitem__, read), strict=True))
        work_out(varying, known)
    return [known[node] for node in targets]
