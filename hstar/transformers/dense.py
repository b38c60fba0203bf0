"""Standard transformers, from their dense tensors to exact models."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from random import Random
from statistics import median
from typing import Any
from weakref import WeakKeyDictionary

from hstar.transformers import evaluate
from hstar.transformers.enclosable import Enclosable
from hstar.transformers.shape import NORM_EPSILON, Architecture, Initial
from hstar.transformers.weights import (
    BIAS,
    MLP,
    Form,
    Layer,
    LayeredTransformer,
    LayerHead,
    LayerNorm,
    Token,
    TokenEmbedding,
    Weight,
)
from theorem_ledger.plumbing import Refusal

# Nested lists of numbers, under the names of `Architecture.tensors`. A float is read exactly.
Tensors = Mapping[str, Any]

MAX_WEIGHTS = 200_000
DENOMINATOR = 64
_STRINGS_FOR_A_THRESHOLD = 4


def require_size(weights: int) -> None:
    if weights > MAX_WEIGHTS:
        raise Refusal(f"{weights:,} weights are past the limit of {MAX_WEIGHTS:,} for exact runs")


def _form(names: Sequence[str], row: Sequence[Any], bias: Any = 0) -> Form:
    pairs = zip([*names, BIAS], [*row, bias], strict=True)
    return {name: Fraction(weight) for name, weight in pairs if weight}


def _forms(names: Sequence[str], tensors: Tensors, key: str) -> list[Form]:
    rows = tensors[key]
    biases = tensors.get(f"{key}_bias") or [0] * len(rows)
    return [_form(names, row, bias) for row, bias in zip(rows, biases, strict=True)]


def _inverse_root(size: int) -> Weight:
    from flint import arb

    root = math.isqrt(size)
    return Fraction(1, root) if root**2 == size else Enclosable(lambda: arb(size).rsqrt())


def _heads(names: Sequence[str], tensors: Tensors, count: int) -> Iterator[LayerHead]:
    """A head's output matrix is multiplied into its values."""
    from flint import fmpq_mat

    from hstar.transformers.numbers import fraction, number

    def matrix(rows: Sequence[Sequence[Any]]) -> Any:
        return fmpq_mat([[number(Fraction(x)) for x in row] for row in rows])

    rows, width, size = _forms(names, tensors, "projection"), len(names), len(names) // count
    for start in range(0, width, size):
        query, key, value = (rows[at : at + size] for at in range(start, 3 * width, width))
        pooled = [[form.get(name, 0) for name in (*names, BIAS)] for form in value]
        mixing = matrix([row[start : start + size] for row in tensors["mixing"]])
        product = [list(map(fraction, r)) for r in (mixing * matrix(pooled)).table()]
        values = {n: _form(names, row[:-1], row[-1]) for n, row in zip(names, product, strict=True)}
        yield LayerHead(query, key, values, scale=_inverse_root(size))


def _norm(names: Sequence[str], tensors: Tensors, key: str) -> LayerNorm | None:
    if key not in tensors:
        return None
    gain = dict(zip(names, map(Fraction, tensors[key]), strict=True))
    bias = _form(names, tensors.get(f"{key}_bias") or [0] * len(names))
    return LayerNorm(names, Fraction(tensors.get(f"{key}_epsilon", NORM_EPSILON)), gain, bias)


def _layer(names: Sequence[str], tensors: Tensors, shape: Architecture) -> Layer:
    mlp = None
    if "up" in tensors:
        hidden = {f"unit{u}": form for u, form in enumerate(_forms(names, tensors, "up"), 1)}
        output = dict(zip(names, _forms([*hidden], tensors, "down"), strict=True))
        mlp = MLP(hidden, output, residual=True)
    norms = (_norm(names, tensors, key) for key in ("norm", "attention_norm"))
    heads = list(_heads(names, tensors, shape.heads))
    bias = _form(names, tensors.get("mixing_bias") or [0] * len(names))
    return Layer(heads, mlp, next(norms), next(norms), shape.norm == "pre", bias)


def dense_model(
    name: str,
    shape: Architecture,
    tensors: Tensors,
    vector: Callable[[int, int, int], Sequence[Weight]] | None = None,
) -> LayeredTransformer:
    """Tokens count from 0. `vector(token, i, n)` replaces the sum of the two embeddings.

    With one row in the readout, the model has a score.
    """
    names = [f"x[{index}]" for index in range(shape.width)]
    tokens, length = len(tensors["tokens"]), len(tensors.get("positions", ())) or math.inf

    def embedded(token: Token, i: int, n: int) -> Sequence[Weight]:
        if type(token) is not int or not 0 <= token < tokens:
            raise ValueError(f"the tokens of this model are 0 to {tokens - 1}, not {token!r}")
        if n > length:
            raise Refusal(f"this model reads at most {length} tokens, not {n}")
        if vector:
            return vector(token, i, n)
        place = tensors["positions"][i - 1] if "positions" in tensors else [0] * shape.width
        return [
            Fraction(a) + Fraction(b) for a, b in zip(tensors["tokens"][token], place, strict=True)
        ]

    def of_layer(prefix: str) -> Tensors:
        return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}

    outputs = _forms(names, tensors, "readout")
    return LayeredTransformer(
        name,
        names,
        [_layer(names, of_layer(f"{number}."), shape) for number in range(shape.layers)],
        TokenEmbedding(names, embedded, None if vector else True, True),
        outputs[0] if len(outputs) == 1 else {},
        shape.mask,
        None if len(outputs) == 1 else outputs,
        _norm(names, tensors, "final_norm"),
    )


@dataclass(frozen=True)
class Family:
    """The models of one shape with a score, whose weights are multiples of 1 / DENOMINATOR."""

    shape: Architecture
    tokens: int
    length: int

    def __post_init__(self) -> None:
        if self.tokens < 1 or self.length < 1 or self.shape.positions == "sinusoidal":
            raise ValueError("a family needs a token, a position, and learned positions or none")
        require_size(self.size)

    @property
    def tensors(self) -> dict[str, Initial]:
        return self.shape.tensors(self.tokens, self.length, 1)

    @property
    def size(self) -> int:
        return sum(math.prod(tensor.size) for tensor in self.tensors.values())

    def model(self, numerators: Sequence[int]) -> LayeredTransformer:
        """The numbers fill `tensors` in order, row by row."""
        if len(numerators) != self.size:
            raise ValueError(f"this shape has {self.size:,} weights, not {len(numerators):,}")
        numbers = (Fraction(numerator, DENOMINATOR) for numerator in numerators)

        def filled(size: Sequence[int]) -> list[Any]:
            if len(size) == 1:
                return list(islice(numbers, size[0]))
            return [filled(size[1:]) for _ in range(size[0])]

        tensors = {name: filled(tensor.size) for name, tensor in self.tensors.items()}
        shape = self.shape
        name = f"dense model (layers {shape.layers}, heads {shape.heads}, width {shape.width})"
        model = dense_model(name, shape, tensors)
        members[model] = self, tuple(numerators)
        return model

    def drawn(self, seed: int) -> LayeredTransformer:
        """Random weights, with the threshold among a few scores so that few are constant."""
        random = Random(seed)
        rows = {
            name: [round(DENOMINATOR * random.gauss(mean, spread)) for _ in range(math.prod(size))]
            for name, (size, spread, mean) in self.tensors.items()
        }
        model = self.model([number for row in rows.values() for number in row])
        scores = (
            evaluate.score(model, random.choices(range(self.tokens), k=self.length)).estimate()
            for _ in range(_STRINGS_FOR_A_THRESHOLD)
        )
        middle = median([score if math.isfinite(score) else 0 for score in scores])
        rows["readout_bias"] = [bias := -round(DENOMINATOR * middle)]
        centred = replace(model, score={**model.score, BIAS: Fraction(bias, DENOMINATOR)})
        members[centred] = self, tuple(number for row in rows.values() for number in row)
        return centred


# The family and the numerators of each model that a family made.
members: WeakKeyDictionary[LayeredTransformer, tuple[Family, tuple[int, ...]]] = WeakKeyDictionary()
