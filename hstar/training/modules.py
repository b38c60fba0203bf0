"""Many copies of the author's own torch module, behind the interface of a `Stack`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from hstar.training.descent import Parameters
from hstar.training.stack import PADDING


class OwnModules:
    """`build` is given those of `tokens`, `length` and `classes` that it has as parameters.

    A module takes token ids with the axes (string, position). It gives a logit for each class, or
    a single one for two classes, either for the whole string or at each position.
    """

    def __init__(
        self,
        build: Callable[..., Any],
        alphabet: int,
        length: int,
        classes: int,
        seeds: Sequence[int],
        device: torch.device,
    ) -> None:
        sizes = {"tokens": alphabet, "length": length, "classes": classes}
        given = {name: sizes[name] for name in inspect.signature(build).parameters if name in sizes}
        self._classes, self._modules = classes, list[nn.Module]()
        for seed in seeds:
            torch.manual_seed(seed)
            if not isinstance(module := build(**given), nn.Module):
                raise ValueError(f"the model must be a torch module, not {type(module).__name__}")
            if any(module is other for other in self._modules):
                raise ValueError("the function must build a new module at each call")
            self._modules.append(module.to(device))
        own = [dict(module.named_parameters()) for module in self._modules]
        names = [name for name, tensor in own[0].items() if tensor.requires_grad]
        if not names:
            raise ValueError("the module has no parameter to train")
        stacked = {name: torch.stack([tensors[name] for tensors in own]) for name in names}
        if len(seeds) > 1 and all((tensor == tensor[0]).all() for tensor in stacked.values()):
            raise ValueError(
                "every seed gives the module the same first weights, so the runs are no separate "
                "trials; the function must not set a seed of its own"
            )
        self.parameters = Parameters.of_runs(stacked, device)

    def prepared(self, tokens: Tensor) -> Tensor:
        return tokens.mT.expand(len(self._modules), -1, -1)

    def logits(self, strings: Tensor) -> Tensor:
        """With the axes (run, class, string). A module sees one length at a time."""
        weights = {name: tensor.unbind() for name, tensor in self.parameters.by_run().items()}
        runs = []
        for run, (module, rows) in enumerate(zip(self._modules, strings, strict=True)):
            module.train(torch.is_grad_enabled())
            own = {name: tensors[run] for name, tensors in weights.items()}
            lengths = (rows != PADDING).sum(1)
            logits = self.parameters.values.new_zeros(len(rows), self._classes)
            for n in lengths.unique().tolist():
                tokens = rows[lengths == n, -n:]
                output = torch.func.functional_call(module, own, tokens)
                logits[lengths == n] = self._by_class(output, len(tokens)).to(logits.dtype)
            runs.append(logits.T)
        return torch.stack(runs)

    def _by_class(self, output: object, strings: int) -> Tensor:
        if isinstance(output, Tensor) and 1 <= output.ndim <= 3 and len(output) == strings:
            logits = (output[:, -1] if output.ndim == 3 else output).reshape(strings, -1)
            if logits.shape[1] == 1 and self._classes == 2:
                return nn.functional.pad(logits, (1, 0))
            if logits.shape[1] == self._classes:
                return logits
        found = tuple(output.shape) if isinstance(output, Tensor) else type(output).__name__
        raise ValueError(f"the module must give {self._classes} logits for a string, not {found}")
