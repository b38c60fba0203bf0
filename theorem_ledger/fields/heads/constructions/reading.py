"""From the YAML of one transformer to a `Construction`. What passes is a transformer."""

from __future__ import annotations

import keyword
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import get_args

from hstar.transformers.weights import Mask
from theorem_ledger.checks import Fault, Formula, Reader
from theorem_ledger.fields.heads.constructions.building import (
    MAX_HEADS,
    MAX_LAYERS,
    Combination,
    Construction,
    Write,
    WrittenHead,
    WrittenLayer,
    WrittenNorm,
)
from theorem_ledger.fields.heads.constructions.embedding import VARIABLES
from theorem_ledger.fields.heads.constructions.linearity import (
    AFFINE,
    ANY_SUMMANDS,
    LINEAR,
    Linearity,
    Summands,
)
from theorem_ledger.ledger import Source, Tree

_POOLS = ("softmax", "average", "leftmost", "rightmost")


def read_transformer(reader: Reader, tree: Source) -> Construction:
    top = reader.keyed(
        tree, "a transformer", ("embed", "start", "mask", "layers", "output"), ("embed", "output")
    )
    if taken := VARIABLES.keys() & reader.parameters.keys():
        raise Fault(tree.location, f"`embed` has its own {min(taken)}, so rename that parameter")
    layers = [
        reader.keyed(layer, "a layer", ("for", "heads", "units", "mlp", "carry", "norm"))
        for layer in _at_most(MAX_LAYERS, "layers", reader.items(top.get("layers")))
    ]
    heads = [
        [
            reader.keyed(head, "a head", ("for", "query", "key", "value", "pool"), ["value"])
            for head in _at_most(MAX_HEADS, "heads in a layer", reader.items(layer.get("heads")))
        ]
        for layer in layers
    ]
    written = [
        *(("`value`", head["value"]) for layer in heads for head in layer),
        *(("`mlp`", layer["mlp"]) for layer in layers if "mlp" in layer),
    ]
    names = [
        *(name for name, _ in reader.pairs(top["embed"], "`embed`")),
        *(_target(name)[0] for what, source in written for name, _ in reader.pairs(source, what)),
    ]
    parts = _Parts(
        reader, {_name(name, "a coordinate", reader.parameters): object for name in names}
    )
    return Construction(
        embed={name.text: parts.embedded(value) for name, value in reader.pairs(top["embed"], "")},
        start=reader.formula(top["start"]) if "start" in top else None,
        mask=reader.choice(top.get("mask"), "`mask`", get_args(Mask)),
        layers=tuple(map(parts.layer, layers, heads)),
        output=parts.expression(top["output"], "`output`", AFFINE),
        coordinates=tuple(parts.coordinates),
    )


def _at_most(limit: int, what: str, items: Sequence[Source]) -> Sequence[Source]:
    if len(items) > limit:
        raise Fault(items[limit].location, f"this is past the limit of {limit} {what}")
    return items


def _name(name: Source, what: str, taken: Collection[str]) -> str:
    if not (name.text.isascii() and name.text.isidentifier()) or keyword.iskeyword(name.text):
        advice = "use ASCII letters, digits and `_`, and no Python keyword"
        raise Fault(name.location, f"`{name.text}` cannot name {what}: {advice}")
    if name.text in taken:
        raise Fault(name.location, f"the name `{name.text}` is taken, so it cannot be {what}")
    return name.text


def _target(key: Source) -> list[Source]:
    """The name, and then the index of `name[index]` or the ends of `name[first:stop]`."""
    if not (part := re.fullmatch(r"(\w+)\[([^:]+)(?::([^:]+))?\]", key.text)):
        return [key]
    column = key.location.column + key.quoted
    return [
        Source(text.strip(), replace(key.location, column=column + part.start(group)))
        for group, text in enumerate(part.groups(), 1)
        if text
    ]


@dataclass(frozen=True)
class _Parts:
    """`variables` are those of the enclosing `for`s."""

    reader: Reader
    coordinates: dict[str, type]
    variables: dict[str, type] = field(default_factory=dict)

    def _new(self, name: Source, what: str) -> str:
        return _name(name, what, {*self.reader.parameters, *self.coordinates, *self.variables})

    def _repeats(self, source: Source | None) -> tuple[dict[str, Formula], _Parts]:
        """The domains of a `for`, and the reader of what is inside it."""
        domains, inner = {}, self
        for name, domain in self.reader.pairs(source, "`for`") if source else ():
            variable = inner._new(name, "a variable")
            for item in self.reader.items(domain) if isinstance(domain, Tree) else ():
                if re.fullmatch(r"[^][(),]+\.\.[^][(),]+", item.text):
                    cause = f"write {item.text} without the brackets, or list its values"
                    raise Fault(item.location, cause)
            domains[variable] = self.reader.formula(domain, inner.variables, list)
            inner = replace(inner, variables={**inner.variables, variable: object})
        return domains, inner

    def _leaves(self, source: Source) -> Iterator[Source]:
        if isinstance(source, Tree) and source.items is not None:
            for item in source.items:
                yield from self._leaves(item)
        else:
            yield source

    def embedded(self, source: Source) -> Combination:
        formulas = tuple(self.reader.formula(leaf, VARIABLES) for leaf in self._leaves(source))
        return Combination(formulas, isinstance(source, Tree), source.location)

    def expression(
        self, source: Source, what: str, allowed: Summands, units: Collection[str] = ()
    ) -> Combination:
        formulas: list[Formula] = []
        names = {**self.variables, **self.coordinates, **dict.fromkeys(units, object)}
        for leaf in self._leaves(source):
            formulas.append(self.reader.formula(leaf, names))
            Linearity(formulas[-1], what, allowed).require(self.coordinates, units)
        return Combination(tuple(formulas), isinstance(source, Tree), source.location)

    def _writes(
        self, source: Source | None, what: str, allowed: Summands, units: Collection[str] = ()
    ) -> Iterator[Write]:
        for key, value in self.reader.pairs(source, what) if source else ():
            name, *index = _target(key)
            ends = tuple(self.reader.formula(end, self.variables, int) for end in index)
            yield Write(name.text, ends, self.expression(value, what, allowed, units))

    def layer(self, keys: dict[str, Source], heads: list[dict[str, Source]]) -> WrittenLayer:
        repeats, inner = self._repeats(keys.get("for"))
        named = self.reader.pairs(keys["units"], "`units`") if "units" in keys else ()
        units = {
            inner._new(name, "a unit"): inner.expression(value, "what a unit reads", AFFINE)
            for name, value in named
        }
        return WrittenLayer(
            repeats,
            tuple(map(inner._head, heads)),
            units,
            tuple(inner._writes(keys.get("mlp"), "an `mlp`", ANY_SUMMANDS, units)),
            self._carried(keys["carry"]) if "carry" in keys else None,
            inner._norm(keys.get("norm")),
        )

    def _head(self, keys: dict[str, Source]) -> WrittenHead:
        sides = {side: keys[side] for side in ("query", "key") if side in keys}
        if len(sides) == 1:
            (given,) = sides.values()
            raise Fault(given.location, "a head has both `query` and `key`, or neither")
        repeats, inner = self._repeats(keys.get("for"))
        return WrittenHead(
            repeats,
            tuple(inner.expression(source, f"a {side}", LINEAR) for side, source in sides.items()),
            tuple(inner._writes(keys["value"], "a value", LINEAR)),
            self.reader.choice(keys.get("pool"), "`pool`", _POOLS),
        )

    def _listed(self, source: Source | None) -> tuple[str, ...]:
        listed = self.reader.items(source)
        return tuple(self.reader.choice(x, "a coordinate", [*self.coordinates]) for x in listed)

    def _carried(self, source: Source) -> tuple[str, ...]:
        return tuple(self.coordinates) if source.text.lower() == "true" else self._listed(source)

    def _norm(self, source: Source | None) -> WrittenNorm | None:
        """`true`, the coordinates, a number for epsilon, or a mapping with the last two."""
        if source is None or source.text.lower() == "false":
            return None
        if source.text.lower() == "true":
            keys = {}
        elif isinstance(source, Tree) and source.pairs is not None:
            keys = self.reader.keyed(source, "`norm`", ("coordinates", "epsilon"))
        else:
            is_named = isinstance(source, Tree) or source.text in self.coordinates
            keys = {"coordinates" if is_named else "epsilon": source}
        names = self._listed(keys.get("coordinates"))
        if "coordinates" in keys and not 0 < len(names) == len(set(names)):
            raise Fault(source.location, "`norm` needs one or more distinct coordinates")
        epsilon = (
            self.reader.formula(keys["epsilon"], self.variables, Fraction)
            if "epsilon" in keys
            else None
        )
        return WrittenNorm(tuple(names or self.coordinates), epsilon)
