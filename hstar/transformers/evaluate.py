"""Questions to a transformer, answered exactly, in Arb balls or in torch floats."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cache, lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any, Literal

from hstar.polynomials.forms import Rational
from hstar.transformers.enclosable import Enclosable
from hstar.transformers.forward import Forward, Operation, forward
from hstar.transformers.weights import Embedding, LayeredTransformer, Token
from theorem_ledger.plumbing import Refusal

if TYPE_CHECKING:
    import torch

MAX_LENGTH = 100_000

Precision = Literal["float16", "float32", "float64"]
Part = Literal["state", "attended", "hidden"]
Tokens = Sequence[Token]
Vectors = Sequence[Sequence[Rational]]

_BITS = bytes.maketrans(b"01", b"\0\1")


def check_string(x: str) -> None:
    if not 1 <= len(x) <= MAX_LENGTH:
        raise Refusal(f"a string has 1 to {MAX_LENGTH} bits (the limit), not {len(x)}")
    if stray := x.lstrip("01"):
        place = len(x) - len(stray) + 1
        raise ValueError(f"a string holds only 0 and 1, but character {place} is {stray[0]!r}")


def tokens_of(x: Tokens) -> tuple[Token, ...]:
    """In a text, each digit is that number and any other character is a letter."""
    if not 1 <= len(x) <= MAX_LENGTH:
        refusal = Refusal if len(x) else ValueError
        raise refusal(f"a string has 1 to {MAX_LENGTH} tokens (the limit), not {len(x)}")
    if isinstance(x, str):
        return tuple(int(letter) if letter in "0123456789" else letter for letter in x)
    listed = x.tolist() if hasattr(x, "tolist") else x  # An array or a tensor.
    return tuple(tuple(token) if isinstance(token, list) else token for token in listed)


@cache
def _balls() -> Any:
    """flint loads only when it is used, and an import statement is slow for each number."""
    from hstar.transformers import balls

    return balls


class Reading:
    """A model at one input. `inputs` has the columns that the forward pass starts from."""

    def __init__(self, model: LayeredTransformer, x: Tokens) -> None:
        self.model = model = model.for_tokens(x)
        self.inputs: Mapping[str, Sequence[Any]]
        self._numbers: dict[int, dict[str, list[Any]]] = {}
        if isinstance(model.embedding, Embedding):
            self.positions = model.embedding.positions(len(x))
            self.inputs = {"bit": [0] * model.embedding.start + _bits(x)}
            return
        rows = tokens_of(x)
        self.positions, names = range(1, len(x) + 1), model.coordinates
        if model.embedding:
            names, vector = model.embedding.names, model.embedding.vector
            if (first := model.embedding.start) is not None:
                self.positions, rows = range(len(x) + 1), (first, *rows)
            rows = tuple(map(vector, rows, self.positions, repeat(len(x))))
        elif isinstance(x, str):
            raise ValueError(f"{model} reads sequences of vectors, not strings of bits")
        if any(not isinstance(row, tuple | list) or len(row) != len(names) for row in rows):
            raise ValueError(f"{model} needs a vector of {len(names)} numbers at each position")
        self.inputs = dict(zip(names, zip(*rows, strict=True), strict=True))

    def columns(self, targets: tuple[Operation, ...]) -> list[list[Any]]:
        """Nodes of `forward(model)`: rationals, or balls at the current precision."""
        balls = _balls()
        numbers = self.inputs  # Bits are ready at any precision.
        if not isinstance(self.model.embedding, Embedding):
            if (precision := balls.precision()) not in self._numbers:
                self._numbers[precision] = balls.as_numbers(self.inputs)
            numbers = self._numbers[precision]
        found: list[list[Any]] = balls.evaluate(targets, self.positions, numbers)
        return found

    def real(self, node: Operation, index: int = 0) -> Enclosable:
        return Enclosable(lambda: self.columns((node,))[0][index])

    def index(self, position: int) -> int:
        if position not in self.positions:
            ends = f"{self.positions[0]} to {self.positions[-1]}"
            raise ValueError(f"there is no position {position}: they are {ends}")
        return self.positions.index(position)

    def output(self, position: int, number: int = 0) -> Enclosable:
        graph = forward(self.model)
        if position == self.positions[-1]:
            return self.real(graph.last_outputs[number])
        return self.real(graph.outputs[number], self.index(position))


def _bits(x: Tokens) -> list[int]:
    if isinstance(x, str):
        check_string(x)
        return list(x.encode().translate(_BITS))
    if strays := [token for token in tokens_of(x) if token not in (0, 1)]:
        raise ValueError(f"this model reads only the tokens 0 and 1, not {strays[0]!r}")
    return list(map(int, x))


# Several questions about one text share its embedding.
_reading_of_text = lru_cache(maxsize=4)(Reading)


def read(model: LayeredTransformer, x: Tokens) -> Reading:
    is_shared = isinstance(x, str) and isinstance(model.embedding, Embedding)
    return _reading_of_text(model, x) if is_shared else Reading(model, x)


def columns(
    model: LayeredTransformer, x: Tokens, targets: tuple[Operation, ...]
) -> list[list[Any]]:
    return read(model, x).columns(targets)


def gives_lists(model: LayeredTransformer) -> bool:
    return model.outputs is not None or model.embedding is None


def run(model: LayeredTransformer, tokens: Tokens) -> list[Any]:
    """The output at each position, which is a number or a list of them.

    A number is a Fraction if every step to it is rational, and otherwise an `Enclosable`.
    """
    from hstar.transformers import numbers

    def value(number: Enclosable) -> Fraction | Enclosable:
        found = number.enclosure()
        return (
            numbers.fraction(found)
            if found is not None and numbers.is_rational([found])
            else number
        )

    reading = read(model, tokens)
    size = range(len(forward(reading.model).outputs))
    rows = [[value(reading.output(i, k)) for k in size] for i in range(1, len(tokens) + 1)]
    return rows if gives_lists(reading.model) else [row[0] for row in rows]


def score(model: LayeredTransformer, x: Tokens) -> Enclosable:
    """The number s whose sign is the model's answer."""
    reading = read(model, x)
    return reading.real(forward(reading.model).score)


def rational_score(model: LayeredTransformer, x: str) -> Fraction:
    """The score of a model whose attention weights are rational; ValueError for any other."""
    from hstar.transformers.numbers import fraction

    return fraction(score(model, x).enclose())


@lru_cache(maxsize=64)
def _named(
    model: LayeredTransformer, pattern: str, layer: int, part: Part, last: bool
) -> list[Operation]:
    if not 0 <= layer <= len(model.layers):
        raise ValueError(f"there is no layer {layer}: {model} has 0 to {len(model.layers)}")
    graph = forward(model)
    state = getattr((graph.last if last else graph.everywhere)[layer], part)
    names = [name for name in state if pattern in (name, name.partition("[")[0])]
    if names := names or [name for name in state if fnmatchcase(name, pattern.replace("[", "[[]"))]:
        return [state[name] for name in names]
    raise ValueError(f"nothing there is named {pattern!r}; the names are {', '.join(state)}")


def coordinates(
    model: LayeredTransformer,
    x: Tokens,
    pattern: str,
    *,
    layer: int | None = None,
    part: Part = "state",
    position: int | None = None,
) -> list[Enclosable]:
    """The coordinates whose names match, by default after the last layer at the last position."""
    reading = read(model, x)
    model, index = reading.model, reading.index(len(x) if position is None else position)
    last = position is None or position == len(x)
    nodes = _named(model, pattern, len(model.layers) if layer is None else layer, part, last)
    return [reading.real(node, 0 if last else index) for node in nodes]


def logit(model: LayeredTransformer, x: Tokens, layer: int, head: int, position: int) -> Enclosable:
    """What the last position's query gives the key at `position`."""
    reading = read(model, x)
    logits = forward(reading.model).logits(layer, reading.model.head(layer, head))
    return reading.real(logits, reading.index(position))


def float_scores(
    model: LayeredTransformer, strings: Sequence[Tokens], dtype: Precision
) -> list[float]:
    """The scores of strings of one length, in floating point."""
    (column,) = float_columns(model, strings, lambda graph: (graph.score,), dtype)
    return list(column[:, 0].tolist())


def float_columns(
    model: LayeredTransformer,
    strings: Sequence[Tokens],
    targets: Callable[[Forward], tuple[Operation, ...]],
    dtype: Precision | torch.dtype,
) -> list[torch.Tensor]:
    """Each target's column, with a row for each of some strings of one length."""
    from hstar.transformers import floats

    if len(set(map(len, strings))) != 1:
        raise ValueError("a batch holds at least one string, and all have the same length")
    first, *_ = readings = [read(model, x) for x in strings]
    inputs = {
        name: [list(map(floats.as_float, reading.inputs[name])) for reading in readings]
        for name in first.inputs
    }
    return floats.tensors(targets(forward(first.model)), first.positions, inputs, dtype)


def transformed(model: LayeredTransformer, vectors: Vectors, index: int, name: str) -> Enclosable:
    """One coordinate of one output vector. With softmax heads it need not be rational."""
    reading = read(model, vectors)
    graph = forward(reading.model)
    if model.outputs is not None:
        raise ValueError(f"{model} gives a list of its own, and so has no coordinate {name}")
    return reading.real(graph.outputs[list(graph.everywhere[-1].state).index(name)], index)


def transform(
    model: LayeredTransformer, vectors: Vectors, dtype: Precision | None = None
) -> list[list[Fraction]]:
    """The output vectors: exact, or with `dtype` the exact values of the floats that come out."""
    from hstar.transformers import numbers

    if model.embedding is not None:
        raise ValueError(f"{model} reads strings of bits, not sequences of vectors")
    reading = read(model, vectors)
    if dtype is None:
        columns = reading.columns(forward(reading.model).outputs)
        return [list(map(numbers.fraction, row)) for row in zip(*columns, strict=True)]
    try:
        rounded = float_columns(model, [vectors], lambda graph: graph.outputs, dtype)
        rows = zip(*(column[0].tolist() for column in rounded), strict=True)
        return [list(map(Fraction, row)) for row in rows]
    except (OverflowError, ValueError) as error:
        raise ValueError(f"this input has no finite output in {dtype}: {error}") from None
