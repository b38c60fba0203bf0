"""A stack of `nn.TransformerEncoderLayer` as an exact model, from its module or its weights."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from hstar.trained.errors import OutsideTheory
from hstar.trained.watching import MISFITS, InFloat64, own_copy
from hstar.transformers.dense import dense_model, require_size
from hstar.transformers.shape import Architecture
from hstar.transformers.torch_module import LayeredModule
from hstar.transformers.weights import LayeredTransformer, Mask, Weight

_NAMES = {
    "self_attn.in_proj_": "projection",
    "self_attn.out_proj.": "mixing",
    "linear1.": "up",
    "linear2.": "down",
    "norm1.": "attention_norm",
    "norm2.": "norm",
}
_FIRST_OF_A_LAYER = "self_attn.in_proj_weight"
_TOLERANCE, _STRINGS = 1e-8, 16
_ALLOWED = (
    "a model has embeddings, TransformerEncoderLayers, perhaps a LayerNorm, and a linear readout "
    "at the last position"
)


def _taken(state: dict[str, Tensor], prefix: str, name: str) -> dict[str, Tensor]:
    """The weight and the bias of one part, which leave `state`."""
    if f"{prefix}weight" not in state:
        raise ValueError(
            f"there is no tensor {prefix}weight; left are {', '.join(state) or 'none'}"
        )
    keys = {name: f"{prefix}weight", f"{name}_bias": f"{prefix}bias"}
    return {ours: state.pop(key) for ours, key in keys.items() if key in state}


def _layers(state: dict[str, Tensor], prefixes: Sequence[str]) -> dict[str, Tensor]:
    return {
        key: tensor
        for number, prefix in enumerate(prefixes)
        for theirs, ours in _NAMES.items()
        for key, tensor in _taken(state, prefix + theirs, f"{number}.{ours}").items()
    }


def _listed(shape: Architecture, tensors: Mapping[str, Tensor]) -> dict[str, Any]:
    require_size(sum(tensor.numel() for tensor in tensors.values()))
    counts = (len(tensors.get(name, ())) for name in ("tokens", "positions", "readout"))
    wanted = {name: initial.size for name, initial in shape.tensors(*counts).items()}
    for name, tensor in tensors.items():
        rows = wanted.get(name.removesuffix("_bias"), (shape.width,))
        if tensor.shape != (rows[:1] if name.endswith("_bias") else rows):
            raise OutsideTheory(f"the size {tuple(tensor.shape)} of {name} does not fit the rest")
        if not tensor.isfinite().all():
            raise ValueError(f"{name} holds a number that is not finite")
    return {name: tensor.double().tolist() for name, tensor in tensors.items()}


def load_encoder(
    path: str | os.PathLike[str],
    *,
    heads: int,
    tokens: str,
    readout: str,
    positions: str = "",
    final_norm: str = "",
    mask: Mask = "full",
    norm_first: bool = False,
) -> LayeredTransformer:
    """From a state dict in safetensors. The texts name its parts, as "embed" for `embed.weight`.

    The file holds no code, so ReLU, an epsilon of 1e-5 and unscaled embeddings are assumed.
    """
    from safetensors import SafetensorError
    from safetensors.torch import load

    try:
        state = load(Path(path).read_bytes())
    except SafetensorError as error:
        raise ValueError(f"{path} is not an intact safetensors file: {error}") from None
    found = (
        key.removesuffix(_FIRST_OF_A_LAYER) for key in state if key.endswith(_FIRST_OF_A_LAYER)
    )
    prefixes = sorted(found, key=lambda prefix: list(map(int, re.findall(r"\d+", prefix))))
    if not prefixes or len({re.sub(r"\d+", "", prefix) for prefix in prefixes}) > 1:
        raise OutsideTheory(f"{path} must hold one numbered stack of TransformerEncoderLayers")
    tensors = _layers(state, prefixes)
    parts = {"tokens": tokens, "positions": positions, "final_norm": final_norm, "readout": readout}
    for name, part in parts.items():
        if part in state:  # a parameter or a buffer of the module itself
            tensors[name] = state.pop(part).squeeze()
        elif part or name in ("tokens", "readout"):
            tensors |= _taken(state, f"{part}.", name)
    if state or tensors.keys() & {"tokens_bias", "positions_bias"}:
        raise OutsideTheory(f"{path} has tensors with no place: {', '.join(state)}; {_ALLOWED}")
    units, width = len(tensors["0.up"]), len(tensors["0.mixing"])
    shape = Architecture(
        len(prefixes), heads, width, units, mask, norm="pre" if norm_first else "post"
    )
    return dense_model(Path(path).name, shape, _listed(shape, tensors))


@dataclass
class _Pass:
    """One call of the module. `state` is what left the last layer or norm, batch first."""

    layers: list[nn.TransformerEncoderLayer] = field(default_factory=list)
    masks: set[Mask] = field(default_factory=set)
    norm: nn.LayerNorm | None = None
    embedded: Tensor = field(default_factory=Tensor)
    state: Tensor = field(default_factory=Tensor)
    output: Tensor = field(default_factory=Tensor)

    def batch_first(self, tensor: Tensor) -> Tensor:
        return tensor if self.layers[0].self_attn.batch_first else tensor.transpose(0, 1)


def _mask(
    size: int,
    src_mask: Tensor | None = None,
    src_key_padding_mask: Tensor | None = None,
    *_: Any,
    **__: Any,
) -> Mask:
    if src_key_padding_mask is not None and src_key_padding_mask.any():
        raise OutsideTheory("a padding mask hides a token, and the exact model has no such mask")
    if src_mask is None or not src_mask.any():
        return "full"
    if src_mask.shape == (size, size) and torch.equal(
        src_mask != 0, torch.ones(size, size).triu(1) > 0
    ):
        return "causal"
    raise OutsideTheory("the mask of an encoder must be causal, or absent")


def _watched(module: nn.Module, strings: Tensor, *, from_zero: bool = False) -> _Pass:
    """With `from_zero`, every state becomes 0, so that the output is the readout's bias."""
    seen = _Pass()

    def after(
        part: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any], result: Tensor
    ) -> Tensor:
        if isinstance(part, nn.TransformerEncoderLayer):
            seen.layers.append(part)
            source = seen.batch_first(args[0] if args else kwargs["src"])
            seen.masks.add(_mask(source.shape[1], *args[1:], **kwargs))
            seen.embedded, seen.norm = source if len(seen.layers) == 1 else seen.embedded, None
        elif seen.layers and isinstance(part, nn.LayerNorm):
            seen.norm = part
        else:
            return result
        seen.state = (result.detach() * (not from_zero)).requires_grad_()
        return seen.state.clone()

    layers = [part for part in module.modules() if isinstance(part, nn.TransformerEncoderLayer)]
    inside = {part for layer in layers for part in layer.children()}
    with ExitStack() as hooks, InFloat64():
        for part in {*module.modules()} - inside:
            if isinstance(part, nn.TransformerEncoderLayer | nn.LayerNorm):
                hooks.enter_context(part.register_forward_hook(after, with_kwargs=True))
        output = module(strings)
    if not seen.layers:
        raise OutsideTheory(f"forward calls no nn.TransformerEncoderLayer; {_ALLOWED}")
    if not isinstance(output, Tensor) or not output.requires_grad or len(output) != len(strings):
        raise OutsideTheory("forward must return logits, with the batch as their first axis")
    is_everywhere = output.ndim == 3
    seen.output = (output[:, -1] if is_everywhere else output).reshape(len(strings), -1)
    return seen


def _readout(module: nn.Module, string: Tensor) -> dict[str, Tensor]:
    seen, rows = _watched(module, string, from_zero=True), []
    for logit in seen.output[0]:
        (gradient,) = torch.autograd.grad(logit, seen.state, retain_graph=True, allow_unused=True)
        if gradient is None:
            raise OutsideTheory(f"the readout is detached from the last layer; {_ALLOWED}")
        if gradient.ndim == 3:
            (gradient,) = seen.batch_first(gradient)
        if gradient[:-1].any():
            raise OutsideTheory(f"the readout sees other positions, as with pooling; {_ALLOWED}")
        rows.append(gradient[-1])
    return {"readout": torch.stack(rows), "readout_bias": seen.output[0]}


def _shape(seen: _Pass) -> Architecture:
    if any(layer.activation_relu_or_gelu != 1 for layer in seen.layers):
        raise OutsideTheory("the exact evaluator has only the activation ReLU")
    shapes = {
        Architecture(
            len(seen.layers),
            layer.self_attn.num_heads,
            layer.linear2.out_features,
            layer.linear2.in_features,
            mask=mask,
            norm="pre" if layer.norm_first else "post",
        )
        for layer in seen.layers
        for mask in seen.masks
    }
    if len(shapes) > 1:
        raise OutsideTheory("the layers must have one shape and one mask")
    return shapes.pop()


@torch.inference_mode(False)
@torch.enable_grad()
def from_encoder(module: nn.Module, tokens: int, length: int) -> LayeredTransformer:
    """The exact model of a module that is built on `nn.TransformerEncoder`. It is left unchanged.

    The module takes ids below `tokens`, of shape (batch, length). The model also reads the shorter
    lengths at which the module does the same. Raises `OutsideTheory` for any other architecture.
    """
    if any(type(size) is not int or size < 1 for size in (tokens, length)):
        raise ValueError("tokens and length must be positive integers")
    own, constant = own_copy(module).double(), torch.arange(tokens)[:, None].expand(-1, length)
    try:
        seen = _watched(own, constant)
    except MISFITS as error:
        raise OutsideTheory(f"forward fails on {length} ids below {tokens}: {error}") from None
    shape, table = _shape(seen), seen.embedded.detach()
    if table.shape[:2] != (tokens, length):
        raise OutsideTheory(f"the encoder must see the {length} tokens, and no others")
    state = nn.ModuleList(seen.layers).state_dict()
    tensors = _layers(state, [f"{number}." for number in range(shape.layers)])
    norms = {
        f"{n}.{_NAMES[f'{k}.']}": getattr(layer, k)
        for n, layer in enumerate(seen.layers)
        for k in ("norm1", "norm2")
    }
    if seen.norm:
        norms["final_norm"] = seen.norm
        tensors |= _taken(
            {"weight": torch.ones(shape.width)} | seen.norm.state_dict(), "", "final_norm"
        )
    tensors |= _readout(own, constant[:1]) | {"tokens": table[:, 0], "positions": table[0]}
    listed = _listed(shape, tensors) | {f"{name}_epsilon": norm.eps for name, norm in norms.items()}
    vectors, lengths = table.tolist(), {length}

    def vector(token: int, i: int, n: int) -> Sequence[Weight]:
        if n not in lengths:
            raise ValueError(f"the module does not treat {n} tokens as it treats {length}")
        return list(map(Fraction, vectors[token][i - 1]))

    model = dense_model(type(module).__name__, shape, listed, vector)
    strings = _test_strings(tokens, length)
    ours = LayeredModule(model)(strings)[:, -1].reshape(len(strings), -1)
    if not _same(theirs := _watched(own, strings).output, ours):
        gaps = (theirs - ours).abs().amax(1).detach()
        raise OutsideTheory(
            f"at {strings[gaps.argmax()].tolist()}, the output is {gaps.max():.3g} away from that "
            f"of its layers alone; {_ALLOWED}"
        )
    for n in range(1, length):
        with suppress(*MISFITS, OutsideTheory):
            if _is_alike(
                _watched(own, strings[:, :n]), table[strings[:, :n], range(n)], seen, tensors
            ):
                lengths.add(n)
    return model


def _test_strings(tokens: int, length: int) -> Tensor:
    """Random ones, and then others that hold every token between them."""
    generator = torch.Generator().manual_seed(0)
    drawn = torch.randint(tokens, (_STRINGS, length), generator=generator)
    places = torch.arange(-(-tokens // length) * length) % tokens
    return torch.cat([drawn, torch.randperm(tokens, generator=generator)[places].view(-1, length)])


def _is_alike(short: _Pass, embedded: Tensor, full: _Pass, tensors: Mapping[str, Tensor]) -> bool:
    """Whether the module treats a shorter string with the same weights."""
    last = short.batch_first(short.state)[:, -1] if short.state.ndim == 3 else short.state
    read = last @ tensors["readout"].T + tensors["readout_bias"]
    has_mask = short.masks == full.masks or embedded.shape[1] == 1
    has_parts = (short.layers, short.norm) == (full.layers, full.norm)
    return has_mask and has_parts and _same(short.embedded, embedded) and _same(short.output, read)


def _same(left: Tensor, right: Tensor) -> bool:
    slack = _TOLERANCE * float(right.detach().abs().max())
    return left.shape == right.shape and torch.allclose(left, right, _TOLERANCE, slack)
