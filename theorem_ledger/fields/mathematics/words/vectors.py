"""Vectors and probability.

A vector is a list of numbers. `tuples(reals(), n)` is the domain of them.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from theorem_ledger import checks
from theorem_ledger.checks import Endless, Finite, FloatChart, Guide, Real, spend, word
from theorem_ledger.fields.mathematics import batched
from theorem_ledger.fields.mathematics.items import MOST_ELEMENTS, tidy
from theorem_ledger.fields.mathematics.numbering import combination
from theorem_ledger.fields.mathematics.words.reals import exp, log, sqrt


def plain(x: Any) -> Any:
    """A real number as an integer or a fraction, where it was given as one."""
    return x.rational if isinstance(x, Real) and x.rational is not None else x


def _pairs(u: Sequence[Real], v: Sequence[Real]) -> Iterator[tuple[Any, Any]]:
    if len(u) != len(v):
        raise ValueError(f"the vectors have the lengths {len(u)} and {len(v)}")
    return zip(map(plain, u), map(plain, v), strict=True)


def _each(*vectors: Any, **options: Any) -> int:
    return 8 * len(vectors[0])


@word(cost=_each, batch=batched("vectors:dot"))
def dot(u: Sequence[Real], v: Sequence[Real]) -> Real:
    """The inner product of two vectors of one length."""
    return Real.of(sum(a * b for a, b in _pairs(u, v)))


@word(cost=_each, batch=batched("vectors:norm"))
def norm(v: Sequence[Real], p: Fraction = Fraction(2)) -> Real:
    """The p-norm, for p >= 1. For the largest entry, write max(abs(x) for x in v)."""
    if p < 1:
        raise ValueError("p must be 1 or more")
    if p == 2:
        return sqrt(dot(v, v))
    return Real.of(sum(abs(x) ** p for x in v)) ** (1 / p)


@word(cost=_each, batch=batched("vectors:softmax"))
def softmax(v: Sequence[Real]) -> tuple[Real, ...]:
    """The vector exp(v[i]) / sum(exp(x) for x in v)."""
    if not v:
        raise ValueError("the vector is empty")
    powers = [exp(Real.of(plain(x) - plain(v[0]))) for x in v]
    whole = sum(powers)
    return tuple(power / whole for power in powers)


@word(cost=3, batch=batched("reals:relu"))
def relu(x: Real) -> Real:
    """max(x, 0)."""
    return Real.of(max(x.rational, 0)) if x.rational is not None else x.at_least(0)


@word(name="relu", cost=_each)
def relu_of_each(v: Sequence[Real]) -> tuple[Real, ...]:
    """The same of each entry."""
    return tuple(map(relu, v))


def _sign_of_a_share(x: Any) -> int:
    sign = Real.of(x).sign() if isinstance(x, Real) else (x > 0) - (x < 0)
    if sign < 0:
        raise ValueError("a probability is negative")
    return int(sign)


@word(cost=_each, batch=batched("vectors:entropy"))
def entropy(p: Sequence[Real]) -> Real:
    """The sum of -x * log(x), in nats, with 0 log 0 = 0."""
    return Real.of(sum(-x * log(x) for x in p if _sign_of_a_share(plain(x))))


@word(cost=_each, batch=batched("vectors:divergence"))
def divergence(p: Sequence[Real], q: Sequence[Real]) -> Real:
    """Kullback and Leibler's, in nats. It has no value if q is 0 where p is not."""
    terms = []
    for a, b in _pairs(p, q):
        if _sign_of_a_share(a) > _sign_of_a_share(b):
            raise ValueError("it is infinite, since q is 0 where p is not; say `min(q) > 0` first")
        if _sign_of_a_share(a):
            terms.append(a * log(Real.of(a * Fraction(1) / b)))
    return Real.of(sum(terms))


def _shares(weights: Sequence[Any]) -> tuple[Any, ...]:
    spend(3 * len(weights))
    whole = sum(weights)
    return tuple(tidy(Fraction(weight) / whole) for weight in weights) if whole else ()


def _rounded(weights: Sequence[Any], unit: int) -> tuple[Any, ...]:
    """In parts of `unit`, of which the largest takes what is left over."""
    whole = sum(weights) or 1
    parts = [round(weight / whole * unit) for weight in weights]
    parts[parts.index(max(parts))] += unit - sum(parts)
    return _shares(parts)


def _moved(p: tuple[Any, ...], generator: Random) -> tuple[Any, ...]:
    weights, (i, j), kind = (
        list(map(float, p)),
        generator.choices(range(len(p)), k=2),
        generator.random(),
    )
    if kind < 0.1 and len(p) > 1:
        weights[i] += weights[j] * (i != j)
        del weights[j]
    elif kind < 0.2:
        weights[i] /= 2
        weights.insert(i, weights[i])
    else:
        amount = weights[i] * min(1, 10 ** generator.uniform(-3, 0.3))
        weights[i] -= amount
        weights[j] += amount
    return _rounded(weights, 10**9)


def _simplex_chart(n: int) -> FloatChart:
    def column(rows: Any) -> Any:
        import numpy as np

        powers = np.exp(rows - rows.max(axis=1, keepdims=True))
        shares = powers / powers.sum(axis=1, keepdims=True)
        return checks.Lists.packed(np.full(len(rows), n), shares.ravel())

    return FloatChart(
        n, column, lambda row: _rounded([math.exp(x - max(row)) for x in row], 10**12)
    )


@word(limits={"n": (1, MOST_ELEMENTS)}, cost=5)
def distributions(n: int) -> Endless[tuple[Fraction, ...]]:
    """The lists of n real numbers that are not negative and add up to 1."""

    def item_at(index: int) -> tuple[Any, ...]:
        """In ones, then in halves, in thirds and so on."""
        unit = 1
        while index >= (count := math.comb(unit + n - 1, n - 1)):
            spend(1)
            index, unit = index - count, unit + 1
        bars = (-1, *combination(range(unit + n - 1), n - 1, index), unit + n - 1)
        return _shares([b - a - 1 for a, b in itertools.pairwise(bars)])

    def contains(p: Any) -> bool:
        spend(2 * n)
        is_list = type(p) is tuple and len(p) == n and all(type(x) in (int, Fraction) for x in p)
        return is_list and min(p) >= 0 and sum(p) == 1

    def edges() -> Iterator[tuple[Any, ...]]:
        yield from (_shares([1] * n), _shares(range(1, n + 1)), _shares([2**k for k in range(n)]))
        for large in (2, 10, 10**3, 10**9):
            yield from (_shares([large] + [1] * (n - 1)), _shares([large] * (n - 1) + [1]))

    def draw(generator: Random) -> tuple[Any, ...]:
        shape = generator.choice((0.3, 1, 5))
        return _rounded([generator.gammavariate(shape, 1) for _ in range(n)], 1_000)

    if n == 1:
        return Finite(1, item_at)  # type: ignore[return-value]
    guide = Guide[tuple[Any, ...]](
        contains=contains,
        edges=edges,
        move=_moved,
        smaller=lambda p: (
            q
            for unit in (2, 3, 4, 10, 20, 100, 10**3, 10**4, 10**6)
            if _finest(q := _rounded(p, unit)) < _finest(p)
        ),
        draw=draw,
        size=len,
        fit=lambda p, generator: p if len(p) == n else _rounded((*p, *[p[-1]] * n)[:n], 10**9),
        chart=_simplex_chart(n),
    )
    return Endless(item_at, guide)


def _finest(p: tuple[Any, ...]) -> int:
    return math.lcm(*(x.denominator for x in p))
