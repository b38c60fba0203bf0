"""Coefficients of any size.

These domains are random, so a statement about them is searched and not swept. Integers stand for
real coefficients too, wherever only signs and the order of values on the cube matter.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any

from hstar.boolean.function import MAX_BITS
from hstar.polynomials.polynomial import Polynomial
from theorem_ledger.checks import context, guided, word
from theorem_ledger.fields.heads.words._effort import of_table
from theorem_ledger.fields.heads.words._guides import vector_guide
from theorem_ledger.fields.heads.words.functions import BITS

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_MOST_FORMS = 16
# Small entries make sums coincide, and large ones keep them apart.
_BOUNDS = (1, 3, 10, 1000)


@cache
def _drawn(length: int) -> SearchStrategy[tuple[int, ...]]:
    """From a drawn seed, as Hypothesis's own integers are mostly 0 in the few draws of a search."""
    from hypothesis import strategies

    def vector(bound: int, seed: bytes) -> tuple[int, ...]:
        generator = Random(seed)
        return tuple(generator.randint(-bound, bound) for _ in range(length))

    seeds = strategies.binary(min_size=8, max_size=8)
    return strategies.builds(vector, strategies.sampled_from(_BOUNDS), seeds)


@word(limits={"n": (0, _MOST_FORMS * (MAX_BITS + 1))})
def vectors(n: int) -> SearchStrategy[tuple[int, ...]]:
    """Random lists of n integers, of any sign and size."""
    return guided(_drawn(n), vector_guide(n))


@word(limits={**BITS, "h": (0, _MOST_FORMS)}, lean="HeadComplexity.Words.forms")
def forms(n: int, h: int) -> SearchStrategy[tuple[Polynomial, ...]]:
    """Random lists of h affine forms on n bits, with integer coefficients of any sign and size."""

    def built(entries: Sequence[int]) -> tuple[Polynomial, ...]:
        context().spend(h * of_table(n))
        return tuple(
            Polynomial.affine(entries[k : k + n + 1]) for k in range(0, len(entries), n + 1)
        )

    def entries(value: Sequence[Polynomial]) -> tuple[int, ...]:
        return tuple(int(c) for form in value for c in form.form())

    def contains(value: Any) -> bool:
        return type(value) is tuple and len(value) == h and all(_is_form(p, n) for p in value)

    guide = vector_guide(h * (n + 1)).carried(built, entries, contains)
    return guided(_drawn(h * (n + 1)).map(built), guide)


def _is_form(p: Any, n: int) -> bool:
    if not isinstance(p, Polynomial) or p.n != n:
        return False
    try:
        return all(c.denominator == 1 for c in p.form())
    except ValueError:
        return False
