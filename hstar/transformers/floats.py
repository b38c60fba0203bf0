"""The operations of the forward pass on torch tensors of shape (batch, positions)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from math import inf, log

import torch
from flint import arb, ctx
from torch import Tensor

from hstar.polynomials.forms import Rational
from hstar.transformers.balls import MAX_LOGITS
from hstar.transformers.forward import Operation, Rows, run, visible
from hstar.transformers.numbers import number
from hstar.transformers.weights import Feature, Ln, Pooling, Weight
from theorem_ledger.plumbing import Refusal

Memory = tuple[int | None, Sequence[Tensor], Sequence[Tensor]]


def tensors(
    targets: tuple[Operation, ...],
    positions: range,
    inputs: Mapping[str, Sequence[Sequence[float]]],
    dtype: str | torch.dtype,
) -> list[Tensor]:
    """Each target's column, with a row for each input of the batch."""
    kind = getattr(torch, dtype) if isinstance(dtype, str) else dtype
    given = {name: torch.tensor(rows, dtype=kind) for name, rows in inputs.items()}
    batch = len(next(iter(inputs.values()), [()]))
    return [c.expand(batch, -1) for c in run(targets, _Floats(positions, given, kind), {}, {})]


def as_float(weight: Weight) -> float:
    return log(weight.of) if isinstance(weight, Ln) else float(weight)


@lru_cache(maxsize=64)
def _rounded(table: Feature, positions: range) -> Tensor:
    """Tables are computed in high precision and rounded afterwards."""
    with ctx.workprec(128):
        column = [float(arb(number(entry))) for entry in table.column(positions)]
    return torch.tensor([column], dtype=torch.float64)


class _Floats:
    def __init__(self, positions: range, inputs: Mapping[str, Tensor], dtype: torch.dtype) -> None:
        self._positions, self._inputs, self._dtype = positions, inputs, dtype

    def input(self, name: str, last: bool) -> Tensor:
        return self._inputs[name][:, -1:] if last else self._inputs[name]

    def constant(self, value: Weight, last: bool) -> Tensor:
        single = torch.tensor([[as_float(value)]], dtype=self._dtype)
        return single if last else single.expand(1, len(self._positions))

    def table(self, table: Feature, last: bool) -> Tensor:
        column = _rounded(table, self._positions).to(torch.get_default_device(), self._dtype)
        return column[:, -1:] if last else column

    def choose(self, bits: Tensor, zero: Tensor, one: Tensor) -> Tensor:
        return torch.where(bits > 0, one, zero)

    def linear(self, weights: Sequence[Weight], bias: Weight, *columns: Tensor) -> Tensor:
        terms = (as_float(weight) * column for weight, column in zip(weights, columns, strict=True))
        return reduce(torch.add, terms) + as_float(bias)

    def relu(self, column: Tensor) -> Tensor:
        return column.relu()

    def sign(self, column: Tensor) -> Tensor:
        return column.sign()

    def multiply(self, *columns: Tensor) -> Tensor:
        return reduce(torch.mul, columns)

    def memory(self, base: int | None, key_size: int, *columns: Tensor) -> Memory:
        return base, columns[:key_size], columns[key_size:]

    def softmax(self, rows: Rows, memory: Memory, *queries: Tensor) -> list[Tensor]:
        base, keys, values = memory
        logits = self._logits(rows, queries, keys)
        weights = (logits if base is None else logits * log(base)).softmax(-1)
        return [self._spread(rows, (weights * value[:, None]).sum(-1)) for value in values]

    def normalise(self, epsilon: Rational, *columns: Tensor) -> Sequence[Tensor]:
        stacked = torch.stack(torch.broadcast_tensors(*columns))  # type: ignore[no-untyped-call]
        centred = stacked - stacked.mean(0)
        spread = centred.square().mean(0) + float(epsilon)
        return torch.where(spread == 0, 0, centred / spread.sqrt()).unbind()

    def pick(self, index: int, columns: Sequence[Tensor]) -> Tensor:
        return columns[index]

    def maximisers(self, rows: Rows, *columns: Tensor) -> tuple[Rows, Tensor]:
        logits = self._logits(rows, columns[: len(columns) // 2], columns[len(columns) // 2 :])
        return rows, logits == logits.amax(-1, keepdim=True)

    def pool(self, pooling: Pooling, maximisers: tuple[Rows, Tensor], values: Tensor) -> Tensor:
        rows, top = maximisers
        if pooling == "product":
            return self._spread(rows, torch.where(top, values[:, None], 1).prod(-1))
        if pooling == "leftmost":
            top = top & (top.cumsum(-1) == 1)
        elif pooling == "rightmost":
            top = top & (top.cumsum(-1) == top.sum(-1, keepdim=True))
        return self._spread(rows, torch.where(top, values[:, None], 0).sum(-1) / top.sum(-1))

    def _seen(self, rows: Rows) -> Tensor:
        return torch.tensor(visible(rows, len(self._positions)))

    def _logits(self, rows: Rows, queries: Sequence[Tensor], keys: Sequence[Tensor]) -> Tensor:
        """Of shape (batch, queries, keys); a head with no query has one row for all positions."""
        (mask, last), length = rows, len(self._positions)
        if not last and (mask != "full" or queries) and length**2 > MAX_LOGITS:
            raise Refusal(f"{length} positions are past the limit of {MAX_LOGITS} logits")
        logits = torch.zeros(1, 1, length, dtype=self._dtype)
        for query, key in zip(queries, keys, strict=True):
            logits = logits + query[:, :, None] * key[:, None, :]
        if mask == "full":
            return logits
        return torch.where(torch.arange(length) < self._seen(rows)[:, None], logits, -inf)

    def _spread(self, rows: Rows, column: Tensor) -> Tensor:
        """With a value at each position that attends, which is 0 where it sees nothing."""
        return torch.where(self._seen(rows) > 0, column, 0)
