"""Words on thousands of strings at once. Only the hunt's screen uses these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from hstar.transformers.forward import forward
from hstar.transformers.weights import Embedding, LayeredTransformer
from hstar.transformers.work import work
from theorem_ledger.checks import Array, Batch, Column, Pooled, Unsupported, spend

_MANY = 1024  # Fewer strings are cheap enough to be run exactly.
_FASTER = 150  # than the exact evaluator
_NEAR_A_TIE = 1e-9


def _bit_rows(strings: Sequence[Any]) -> Array:
    spend(len(strings))
    if set(map(type, strings)) != {str} or len(set(map(len, strings))) > 1:
        raise Unsupported
    bits = np.frombuffer("".join(strings).encode(), np.uint8) - ord("0")
    if not len(bits) or bits.max() > 1:
        raise Unsupported
    return bits.reshape(len(strings), -1)


def _bits(batch: Batch, x: Column) -> Array:
    if not batch.approximate or not isinstance(x, Pooled) or min(batch.rows, len(x.values)) < _MANY:
        raise Unsupported
    return x.once(_bit_rows)[x.index]


def is_ordered(batch: Batch, x: Column) -> Array:
    bits = _bits(batch, x)
    return (bits[:, :-1] <= bits[:, 1:]).all(1)


def answers(batch: Batch, m: Column, x: Column, expected: Column) -> Array:
    bits, wanted = _bits(batch, x), batch.truths(expected)
    model = m.values[m.index[0]] if isinstance(m, Pooled) and not np.ptp(m.index) else None
    if not isinstance(model, LayeredTransformer) or not isinstance(model.embedding, Embedding):
        raise Unsupported
    if model.outputs is not None:
        raise Unsupported
    n = bits.shape[1]
    spend(batch.rows * work(model, n) // _FASTER)

    from hstar.transformers import floats

    positions = model.embedding.positions(n)
    inputs: Any = {"bit": np.pad(bits, ((0, 0), (len(positions) - n, 0)))}
    scores = floats.tensors((forward(model).score,), positions, inputs, "float64")[0][:, 0].numpy()
    batch.doubt(~(abs(scores) > _NEAR_A_TIE))
    return np.where(wanted, scores > 0, scores < 0)
