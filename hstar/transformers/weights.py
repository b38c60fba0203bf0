"""The weights of a multi-layer transformer, stored sparsely under coordinate names."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any, Literal, get_args

from hstar.circuits.circuit import Circuit
from hstar.polynomials.forms import Rational
from hstar.transformers.enclosable import Enclosable

Mask = Literal["full", "causal", "strict"]
HardPooling = Literal["average", "leftmost", "rightmost", "product"]
Pooling = Literal["softmax", HardPooling]


@dataclass(frozen=True)
class Ln:
    """The natural logarithm of a positive rational, as a weight."""

    of: Rational


Weight = int | Fraction | Ln | Enclosable
# A number, a tuple of numbers, or a letter.
Token = Any

# One row of a weight matrix. Coordinates that it leaves out have weight 0.
Form = Mapping[str, Weight]
# In a row, the key of the bias.
BIAS = "1"


@dataclass(frozen=True, eq=False)
class Feature:
    """A positional feature: `column(positions)` gives its ints, fractions or Arb balls.

    Balls are computed at flint's current precision.
    """

    column: Callable[[range], Sequence[Any]]
    reads_length: bool = False


@dataclass(frozen=True)
class Embedding:
    """Coordinate c of the bit x at position i is `position[c] + x * token[c]`.

    Every embedding of bits has this shape. With `start`, a position 0 holds x = 0.
    """

    position: Mapping[str, Weight | Feature] = field(default_factory=dict)
    token: Mapping[str, Weight | Feature] = field(default_factory=dict)
    start: bool = False

    def positions(self, length: int) -> range:
        return range(1 - self.start, length + 1)

    @property
    def is_additive(self) -> bool:
        return not any(isinstance(part, Feature) for part in self.token.values())

    @property
    def is_length_independent(self) -> bool:
        parts = [*self.position.values(), *self.token.values()]
        return not any(isinstance(part, Feature) and part.reads_length for part in parts)


@dataclass(frozen=True)
class TokenEmbedding:
    """For any alphabet: `vector(token, i, n)` gives the coordinates `names`.

    `position` has those that read no token, and the rest are 0. Positions count from 1, and the
    token `start` is put at a position 0. The two flags are None where they are not known.
    """

    names: Sequence[str]
    vector: Callable[[Token, int, int], Sequence[Weight]]
    is_additive: bool | None = None
    is_length_independent: bool | None = None
    position: Mapping[str, Weight | Feature] = field(default_factory=dict)
    start: Token | None = None


@dataclass(frozen=True)
class LayerHead:
    """The logit is `scale` times the dot product of `query` and `key`.

    Each pooled row of `values` is added to the coordinate that names it. Softmax weights are
    `base ** logit`, which is rational for whole logits; None stands for e.
    """

    query: Sequence[Form]
    key: Sequence[Form]
    values: Mapping[str, Form]
    pooling: Pooling = "softmax"
    base: int | None = None
    scale: Weight = 1


@dataclass(frozen=True)
class MLP:
    """ReLU units and the new state as forms in them. With `residual`, they add to the old state."""

    hidden: Mapping[str, Form]
    output: Mapping[str, Form]
    residual: bool = False


@dataclass(frozen=True)
class CircuitActivation:
    """A circuit whose outputs replace the coordinates `writes`; the others are wired through.

    Its inputs are named after coordinates, or after values that heads pool under other names.
    """

    circuit: Circuit
    writes: Sequence[str]


@dataclass(frozen=True)
class LayerNorm:
    """Each of `names` becomes gain * (x - mean) / sqrt(variance + epsilon) + bias, over `names`.

    With epsilon 0, equal values become their biases, as in the limit.
    """

    names: Sequence[str]
    epsilon: Rational = 0
    gain: Form = field(default_factory=dict)
    bias: Form = field(default_factory=dict)


@dataclass(frozen=True)
class Layer:
    """Attention with a skip connection, `attention_norm`, the activation, and then `norm`.

    With `norm_first`, the two norms change only what the heads and the activation read.
    `attention_bias` is added beside the heads, and so stays if one of them is changed.
    """

    heads: Sequence[LayerHead]
    activation: MLP | CircuitActivation | None = None
    norm: LayerNorm | None = None
    attention_norm: LayerNorm | None = None
    norm_first: bool = False
    attention_bias: Form = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class LayeredTransformer:
    """A model of strings, or without an embedding a map of sequences of vectors.

    `score` reads a number s from the last position: s > 0 answers 1, s < 0 answers 0, and
    s = 0 is a tie, which is no answer. A model with `outputs` gives that list instead. Both are
    read through `final_norm`. `for_vectors(d)` is the model for tokens of d numbers, where its
    size depends on that.
    """

    name: str
    coordinates: Sequence[str]
    layers: Sequence[Layer]
    embedding: Embedding | TokenEmbedding | None = None
    score: Form = field(default_factory=dict)
    mask: Mask = "full"
    outputs: Sequence[Form] | None = None
    final_norm: LayerNorm | None = None
    for_vectors: Callable[[int], LayeredTransformer] | None = None

    def __post_init__(self) -> None:
        known = set(self.coordinates)
        if len(known) != len(self.coordinates) or BIAS in known:
            raise ValueError(f"the coordinates must be distinct, and none may be named {BIAS!r}")
        if self.mask not in get_args(Mask):
            raise ValueError(f"the mask is full, causal or strict, not {self.mask!r}")
        if isinstance(self.embedding, TokenEmbedding):
            _require([*self.embedding.names, *self.embedding.position], known, "the embedding")
        elif self.embedding:
            _require([*self.embedding.position, *self.embedding.token], known, "the embedding")
        for form in (self.score, *(self.outputs or ())):
            _require_form(form, known, "the score")
        _check_norm(self.final_norm, known, "the final norm")
        for number, layer in enumerate(self.layers, 1):
            _check_layer(layer, known, f"layer {number}")

    def __repr__(self) -> str:
        return self.name

    @property
    def width(self) -> int:
        """The most ReLU units in one layer."""
        activations = (layer.activation for layer in self.layers)
        return max((len(a.hidden) for a in activations if isinstance(a, MLP)), default=0)

    def head(self, layer: int, number: int) -> LayerHead:
        """Layers and heads count from 1."""
        if not 1 <= layer <= len(self.layers):
            raise ValueError(f"there is no layer {layer}: {self} has {len(self.layers)}")
        heads = self.layers[layer - 1].heads
        if not 1 <= number <= len(heads):
            raise ValueError(f"there is no head {number}: layer {layer} of {self} has {len(heads)}")
        return heads[number - 1]

    def masked(self, mask: Mask) -> LayeredTransformer:
        if mask == self.mask:
            return self
        name = f"{self.name.removesuffix(f', {self.mask}')}, {mask}"
        return self.changed(lambda model: replace(model, name=name, mask=mask))

    def changed(
        self, change: Callable[[LayeredTransformer], LayeredTransformer]
    ) -> LayeredTransformer:
        """The same change to this model, and to those for vectors."""
        if (sized := self.for_vectors) is None:
            return change(self)
        return replace(change(self), for_vectors=cache(lambda size: change(sized(size))))

    def for_tokens(self, tokens: Sequence[Token]) -> LayeredTransformer:
        is_sized = self.for_vectors and len(tokens) and isinstance(tokens[0], tuple | list)
        return self.for_vectors(len(tokens[0])) if self.for_vectors and is_sized else self


def _require(names: Iterable[str], known: Collection[str], place: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place} uses {name!r}, which is not defined there")


def _require_form(form: Form, known: set[str], place: str) -> None:
    _require(form.keys() - {BIAS} - known, (), place)
    if any(isinstance(weight, float) for weight in form.values()):
        raise ValueError(f"{place} has a float for a weight; use a Fraction")


def _check_norm(norm: LayerNorm | None, known: set[str], place: str) -> None:
    if norm:
        _require(norm.names, known, place)
        if norm.epsilon < 0 or not 0 < len(norm.names) == len(set(norm.names)):
            raise ValueError(f"{place} needs distinct coordinates, and an epsilon of 0 or more")


def _check_layer(layer: Layer, known: set[str], place: str) -> None:
    for norm in (layer.norm, layer.attention_norm):
        _check_norm(norm, known, f"the norm of {place}")
    _require(layer.attention_bias, known, f"the bias of {place}")
    for number, head in enumerate(layer.heads, 1):
        where = f"head {number} of {place}"
        if len(head.query) != len(head.key):
            raise ValueError(f"{where} has a query and a key of different sizes")
        if head.pooling not in get_args(Pooling):
            raise ValueError(f"{where} has the unknown pooling {head.pooling!r}")
        if head.base is not None and head.base < 2:
            raise ValueError(f"{where} has a softmax base below 2")
        for form in (*head.query, *head.key, *head.values.values()):
            _require_form(form, known, where)
    pooled = {name for head in layer.heads for name in head.values}
    activation = layer.activation
    if isinstance(activation, CircuitActivation):
        _require(activation.circuit.inputs, known | pooled, f"the circuit of {place}")
        _require(activation.writes, known, f"the circuit of {place}")
        if len(activation.writes) != len(activation.circuit.outputs):
            raise ValueError(f"the circuit of {place} needs one output for each coordinate it sets")
        return
    _require(pooled, known, f"a head of {place}")
    if activation:
        _require(activation.output, known, f"the MLP of {place}")
        for form in activation.hidden.values():
            _require_form(form, known, f"the MLP of {place}")
        for form in activation.output.values():
            _require_form(form, {*activation.hidden}, f"the MLP of {place}")
