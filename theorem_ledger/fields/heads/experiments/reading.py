"""From the YAML of an experiment to an `Experiment`. One that is too large is refused here."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, get_args

from hstar.training.settings import Regimen
from hstar.transformers.shape import LIMITS, Architecture, Positions
from hstar.transformers.weights import LayeredTransformer, Mask
from theorem_ledger.checks import AuthorsFunction, Fault, Formula, Reader
from theorem_ledger.fields.heads.experiments.experiment import Experiment
from theorem_ledger.fields.heads.experiments.task import Task
from theorem_ledger.ledger import Source, Tree

_COUNTS = {"steps": (1, 100_000), "seeds": (1, 1000), "batch": (1, 4096)}
_MOST_TOKENS, _LONGEST, _MOST_LENGTHS = 256, 1024, 128
_MOST_BYTES = 4 << 30
_NORMS = {"false": "none", "true": "post", "none": "none", "post": "post", "pre": "pre"}


def read_experiment(reader: Reader, tree: Source) -> Experiment:
    keys = {key.text: value for key, value in reader.pairs(tree, "`experiment`")}
    model, construction = _model(reader, keys["model"])
    claims = {key: keys[key] for key in ("at_least", "at_most") if key in keys}
    task = _task(reader, keys["task"], construction)
    if len(claims) > 1 or not (claims or task.is_model):
        raise Fault(tree.location, "`experiment` needs either `at_least` or `at_most`")
    share = next((_share(reader, key, source) for key, source in claims.items()), None)
    regimen = Regimen(**_integers(reader, keys, _COUNTS))
    if rate := keys.get("learning_rate"):
        if not 0 < (value := _rational(reader, rate)) < 10**30:
            raise Fault(rate.location, "`learning_rate` is a positive number below 1e30")
        regimen = replace(regimen, learning_rate=float(value))
    experiment = Experiment(
        task,
        model,
        task.target.term.text if task.is_model else "",
        _lengths(reader, keys["lengths"]),
        _lengths(reader, keys.get("test_lengths", keys["lengths"])),
        regimen,
        _share(reader, "accuracy", keys["accuracy"]) if "accuracy" in keys else Fraction(1),
        share,
        "at_least" in claims,
    )
    if (size := _bytes(experiment)) > _MOST_BYTES:
        raise Fault(
            tree.location,
            f"a step would take about {size >> 30:,} GiB, past the limit of {_MOST_BYTES >> 30} "
            "GiB: use fewer seeds, shorter strings, or a smaller batch or model",
        )
    return experiment


def _bytes(experiment: Experiment) -> int:
    """An estimate of the weights with their moments, and of the states with their gradients."""
    if not isinstance(shape := experiment.model, Architecture):
        return 0
    n, regimen, tokens = (
        max(experiment.lengths),
        experiment.regimen,
        len(experiment.task.alphabet),
    )
    weights = shape.layers * shape.width * (4 * shape.width + 2 * shape.mlp)
    state = 10 * shape.width + 2 * shape.mlp + 3 * shape.heads * n * min(tokens, 6)
    positions = (shape.layers - 1) * n + 1
    floats = 6 * weights + regimen.batch * (positions * state + n * (4 * shape.width + n + tokens))
    return 4 * regimen.seeds * floats


def _rational(reader: Reader, source: Source) -> Fraction:
    value = reader.constant(reader.formula(source, wanted=Fraction))
    if not isinstance(value, int | Fraction):
        raise Fault(source.location, "this must be a rational number")
    return Fraction(value)


def _share(reader: Reader, key: str, source: Source) -> Fraction:
    share = _rational(reader, source)
    if not 0 <= share <= 1 or share.denominator > 10**9:
        raise Fault(source.location, f"`{key}` is a share from 0 to 1, of at most nine digits")
    if share == (key == "at_most"):
        raise Fault(source.location, f"`{key}: {source.text}` cannot fail, so it tests nothing")
    return share


def _integers(
    reader: Reader, keys: Mapping[str, Source], limits: Mapping[str, tuple[int, int]]
) -> dict[str, Any]:
    found = {}
    for key, (low, high) in limits.items():
        if source := keys.get(key):
            found[key] = reader.constant(reader.formula(source, wanted=int))
            if type(found[key]) is not int or not low <= found[key] <= high:
                cause = f"`{key}` is from {low} to {high:,} (the limit), not {source.text}"
                raise Fault(source.location, cause)
    return found


def _lengths(reader: Reader, source: Source) -> tuple[int, ...]:
    lengths = reader.values(source)
    are_in_range = all(type(n) is int and 1 <= n <= _LONGEST for n in lengths)
    if not are_in_range or not 1 <= len(lengths) <= _MOST_LENGTHS:
        cause = f"give 1 to {_MOST_LENGTHS} lengths, each from 1 to {_LONGEST:,} (the limit)"
        raise Fault(source.location, cause)
    return tuple(sorted(set(lengths)))


def _task(reader: Reader, source: Source, construction: Formula | None) -> Task:
    required = ["alphabet"] if construction else ["alphabet", "target"]
    keys = reader.keyed(source, "`task`", ("alphabet", "target", "where"), required)
    alphabet = reader.values(keys["alphabet"])
    if not 2 <= len(set(alphabet)) == len(alphabet) <= _MOST_TOKENS:
        cause = f"an alphabet has 2 to {_MOST_TOKENS} distinct tokens (the limit)"
        raise Fault(keys["alphabet"].location, cause)
    kinds = set(map(type, alphabet))
    string = {"x": list[int] if kinds == {int} else list[str] if kinds == {str} else list[Any]}
    where = reader.formula(keys["where"], string, bool) if "where" in keys else None
    if construction and "target" not in keys:
        return Task(alphabet, construction, True, where)
    return Task(alphabet, reader.formula(keys["target"], string), False, where)


def _model(reader: Reader, source: Source) -> tuple[Architecture | AuthorsFunction, Formula | None]:
    """With the construction that gives the shape, if there is one."""
    if re.fullmatch(r"[\w.]+ *: *\w*", source.text):
        return reader.function(source, "model"), None
    keys = {"like": source}
    if isinstance(source, Tree):
        keys = reader.keyed(source, "`model`", ("like", *LIMITS, "mask", "positions", "norm"))
    like = reader.formula(keys["like"], wanted=LayeredTransformer) if "like" in keys else None
    given = _integers(reader, keys, LIMITS)
    for key, choices in (("mask", get_args(Mask)), ("positions", get_args(Positions))):
        if key in keys:
            given[key] = reader.choice(keys[key], f"`{key}`", choices)
    if "norm" in keys:
        given["norm"] = _NORMS[reader.choice(keys["norm"], "`norm`", list(_NORMS))]
    construction = reader.constant(like) if like else None
    try:
        return replace(
            Architecture.of(construction) if construction else Architecture(), **given
        ), like
    except ValueError as error:
        raise Fault(source.location, str(error)) from None
