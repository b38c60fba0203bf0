"""A multi-layer transformer as a torch module."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import torch
from torch import Tensor, nn

from hstar.transformers import evaluate
from hstar.transformers.weights import LayeredTransformer


def _exact(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_exact, value))
    if isinstance(value, float):
        return int(value) if value.is_integer() else Fraction(value)
    return value


class LayeredModule(nn.Module):
    """It takes strings of one length, and gives the axes (string, position), and one for a list.

    The weights are fixed. It computes in float64 until it is converted, as by `float()`.
    """

    zero: Tensor

    def __init__(self, model: LayeredTransformer) -> None:
        super().__init__()
        self.model = model
        self.register_buffer("zero", torch.zeros((), dtype=torch.float64), persistent=False)

    def forward(self, strings: Tensor | Sequence[evaluate.Tokens]) -> Tensor:
        rows = _exact(strings.tolist() if isinstance(strings, Tensor) else strings)
        with self.zero.device:
            columns = evaluate.float_columns(self.model, rows, lambda g: g.outputs, self.zero.dtype)
        spread = [column[:, -len(rows[0]) :] for column in columns]
        gives_lists = evaluate.gives_lists(self.model.for_tokens(rows[0]))
        return torch.stack(spread, -1) if gives_lists else spread[0]
