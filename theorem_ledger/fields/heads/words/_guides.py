"""How the generated checks search among functions and models."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

import hstar
from hstar import BooleanFunction, Model, Witness
from hstar._stored import settled
from hstar.attention import normal_form
from hstar.attention.normal_form import NormalForm
from hstar.polynomials.forms import is_oriented
from hstar.transformers.weights import LayeredTransformer
from theorem_ledger.checks import Guide, context
from theorem_ledger.fields.heads.words import _effort

_MOST_TRAINED_BITS = 8
_MOST_NEAR_PARITY_BITS = 5  # Beyond, its heads take seconds to find.
_ROUNDINGS: tuple[Callable[[int], int], ...] = (
    lambda value: 0,
    lambda value: abs(value) // 2 * (1 if value > 0 else -1),
    lambda value: value - (value > 0) + (value < 0),
)


def function_guide(
    n: int, belongs: Callable[[BooleanFunction], bool] | None = None
) -> Guide[BooleanFunction]:
    """For all functions of n bits, or those of a family, which then moves by its index."""

    def contains(f: Any) -> bool:
        return isinstance(f, BooleanFunction) and f.n == n and (belongs is None or belongs(f))

    def edges() -> Iterator[BooleanFunction]:
        yield from (solution.function for solution in settled(n, least_n=n))
        if n:
            yield from (
                family(n) for family in (hstar.parity, hstar.majority, hstar.and_, hstar.or_)
            )
            yield BooleanFunction("01" * (1 << n - 1))
            yield hstar.exact(n, n // 2)
        if 0 < n <= _MOST_NEAR_PARITY_BITS:
            yield _with_row_flipped(hstar.parity(n), 0)
            yield BooleanFunction(hstar.parity(min(n, 3)).table * (1 << max(n - 3, 0)))

    if belongs:
        return Guide(contains=contains, edges=edges)
    return Guide(contains=contains, edges=edges, move=_flipped, smaller=_lighter)


def with_flip(bits: str, place: int) -> str:
    return f"{bits[:place]}{'10'[int(bits[place])]}{bits[place + 1 :]}"


def _with_row_flipped(f: BooleanFunction, row: int) -> BooleanFunction:
    return BooleanFunction(with_flip(f.table, row))


def _flipped(f: BooleanFunction, generator: Random) -> BooleanFunction:
    for _ in range(generator.choice((1, 1, 1, 2))):
        f = _with_row_flipped(f, generator.randrange(len(f.table)))
    return f


def _lighter(f: BooleanFunction) -> Iterator[BooleanFunction]:
    """Functions that come earlier in the order of truth tables."""
    if f.table[0] == "1":
        yield f.negate()
    yield from (g for i in range(1, f.n + 1) if (g := f.flip_input(i)).table < f.table)
    yield from (_with_row_flipped(f, row) for row, value in enumerate(f.table) if value == "1")


def _nudge(generator: Random, value: int) -> int:
    return value + generator.choice((-1, 1)) * generator.randint(1, abs(value) // 2 + 2)


def vector_guide(n: int, *, positive: bool = False) -> Guide[tuple[int, ...]]:
    """For all lists of n integers, or of n positive ones."""

    def contains(v: Any) -> bool:
        if type(v) is not tuple or len(v) != n:
            return False
        return all(type(entry) is int and (entry > 0 or not positive) for entry in v)

    def edges() -> Iterator[tuple[int, ...]]:
        generator = Random(n)
        yield tuple(generator.randint(1 if positive else -9, 9) for _ in range(n))
        for base in (1, -1, 2, -2):
            yield tuple(base**i for i in range(n))
        yield (0,) * n

    def changed(v: tuple[int, ...], i: int, change: Callable[[int], int]) -> tuple[int, ...]:
        return (*v[:i], change(v[i]), *v[i + 1 :])

    def move(v: tuple[int, ...], generator: Random) -> tuple[int, ...]:
        return changed(v, generator.randrange(n), partial(_nudge, generator)) if n else v

    def smaller(v: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        return (changed(v, i, change) for change in _ROUNDINGS for i in range(n) if v[i])

    def draw(generator: Random) -> tuple[int, ...]:
        most = generator.choice((2, 9, 99))
        return tuple(generator.randint(1 if positive else -most, most) for _ in range(n))

    return Guide(draw=draw, contains=contains, edges=edges, move=move, smaller=smaller)


def level_guide(sums: Sequence[int]) -> Guide[BooleanFunction]:
    """For the functions of a statistic, which has the value `sums[row]` at each row."""
    levels = sorted(set(sums))

    def contains(f: Any) -> bool:
        if not isinstance(f, BooleanFunction) or len(f.table) != len(sums):
            return False
        context().spend(len(sums))
        return len(set(zip(sums, f.table, strict=True))) == len(levels)

    def true_at(chosen: Iterable[int]) -> BooleanFunction:
        on = set(chosen)
        return BooleanFunction("".join(["1" if total in on else "0" for total in sums]))

    def edges() -> Iterator[BooleanFunction]:
        third = len(levels) // 3
        return map(true_at, (levels[third : 2 * third + 1], levels[1::2], levels[third + 1 :]))

    def move(f: BooleanFunction, generator: Random) -> BooleanFunction:
        on = {total for total, label in zip(sums, f.table, strict=True) if label == "1"}
        return true_at(on ^ {generator.choice(levels)})

    return Guide(contains=contains, edges=edges, move=move)


def _targets(values: Sequence[Any], n: int) -> list[BooleanFunction]:
    found = (v for v in values if isinstance(v, BooleanFunction) and v.n == n <= _MOST_TRAINED_BITS)
    return list(dict.fromkeys(found))


def ratio_guide(n: int, h: int) -> Guide[Witness]:
    def contains(r: Any) -> bool:
        if not isinstance(r, Witness) or not len(r.numerators) == len(r.denominators) == h:
            return False
        fits = all(len(form) == n + 1 for form in (*r.numerators, *r.denominators))
        return fits and all(map(is_oriented, r.denominators))

    def toward(values: Sequence[Any], generator: Random) -> Iterator[Witness]:
        from hstar import TrainingConfig, train

        for f in _targets(values, n) if h else ():
            context().spend(_effort.SHORT_TRAINING_RUN)
            config = TrainingConfig(
                device="cpu", seed=generator.getrandbits(32), steps=400, restarts=8
            )
            if fit := train([f], [h], config)[0].fit:
                yield fit.witness

    return Guide(contains=contains, move=_nudged, smaller=_rounder, toward=toward)


def _with_entry(r: Witness, index: int, change: Callable[[int], int]) -> Witness:
    forms = [list(form) for form in (*r.numerators, *r.denominators)]
    row, column = divmod(index, len(forms[0]))
    forms[row][column] = change(forms[row][column])
    return Witness(forms[: r.heads], forms[r.heads :])


def _entries(r: Witness) -> int:
    return sum(map(len, (*r.numerators, *r.denominators)))


def _nudged(r: Witness, generator: Random) -> Witness:
    nudge = partial(_nudge, generator)
    return _with_entry(r, generator.randrange(_entries(r)), nudge) if r.heads else r


def _rounder(r: Witness) -> Iterator[Witness]:
    simpler = (_with_entry(r, i, change) for change in _ROUNDINGS for i in range(_entries(r)))
    return (other for other in simpler if other != r)


def _through_ratios(
    n: int,
    h: int,
    contains: Callable[[Any], bool],
    build: Callable[[Witness], Any],
    atoms: Callable[[Any], NormalForm],
) -> Guide[Any]:
    """Models and sums of atoms are moved and trained as the ratios that they come to."""
    ratios = ratio_guide(n, h)

    def move(value: Any, generator: Random) -> Any:
        context().spend(2_000 * (h + 1))
        moved = _nudged(normal_form.witness_of_atoms(atoms(value)), generator)
        return build(moved) if h and ratios.contains(moved) else value

    def toward(values: Sequence[Any], generator: Random) -> Iterator[Any]:
        assert ratios.toward is not None
        return map(build, ratios.toward(values, generator))

    return Guide(contains=contains, move=move, toward=toward)


def model_guide(n: int, h: int) -> Guide[Model]:
    def contains(m: Any) -> bool:
        return isinstance(m, Model) and (m.n, len(m.heads)) == (n, h)

    return _through_ratios(n, h, contains, normal_form.model_of_witness, normal_form.atoms_of_model)


def atom_guide(n: int, h: int) -> Guide[NormalForm]:
    def contains(a: Any) -> bool:
        return isinstance(a, NormalForm) and (a.n, len(a.atoms)) == (n, h)

    return _through_ratios(n, h, contains, normal_form.atoms_of_witness, lambda a: a)


def one_layer_guide(n: int, heads: int, width: int) -> Guide[LayeredTransformer]:
    def contains(m: Any) -> bool:
        if not isinstance(m, LayeredTransformer) or len(m.layers) != 1 or m.embedding is None:
            return False
        (layer,) = m.layers
        is_rational = all(head.pooling == "softmax" and head.base for head in layer.heads)
        return is_rational and m.mask == "full" and (len(layer.heads), m.width) == (heads, width)

    def toward(values: Sequence[Any], generator: Random) -> Iterator[LayeredTransformer]:
        from hstar.training.one_layer import fit_one_layer

        for f in _targets(values, n):
            context().spend(_effort.SHORT_TRAINING_RUN * max(1, n - 2))
            yield from fit_one_layer(f, heads, width, generator.getrandbits(32))

    return Guide(contains=contains, toward=toward)
