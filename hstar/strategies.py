"""Hypothesis strategies for Boolean functions, weights and exact attention models.

For example:

    from hypothesis import given, settings
    from hstar import strategies, threshold_degree

    @settings(deadline=None)  # The first call compiles a search.
    @given(strategies.models(4, 2))
    def test_two_heads_have_degree_two(model):
        assert threshold_degree(model.function()) <= 2
"""

from __future__ import annotations

from collections.abc import Sequence

from hypothesis import strategies as st

from hstar import random_models
from hstar.attention.model import MAX_RANDOM_HEADS, Model
from hstar.boolean.function import MAX_BITS, BooleanFunction
from hstar.certificates.witness import Witness
from hstar.constructions.interpolation import statistic
from hstar.polynomials.forms import mirrored
from hstar.transformers.dense import Family
from hstar.transformers.shape import Architecture
from hstar.transformers.weights import LayeredTransformer
from theorem_ledger.plumbing import Refusal

__all__ = [
    "functions",
    "functions_of_sum",
    "models",
    "symmetric_functions",
    "transformers",
    "weights",
    "witnesses",
]


def functions(n: int) -> st.SearchStrategy[BooleanFunction]:
    """Any function of n bits. It shrinks towards the constant 0."""
    _require_range("n", n, MAX_BITS)
    return random_models.bit_strings(1 << n).map(BooleanFunction)


def symmetric_functions(n: int) -> st.SearchStrategy[BooleanFunction]:
    """Functions of n bits that depend only on how many are 1."""
    _require_range("n", n, MAX_BITS)
    return functions_of_sum([1] * n)


def functions_of_sum(weights: Sequence[int]) -> st.SearchStrategy[BooleanFunction]:
    """Functions that depend only on the sum of the inputs with these weights."""
    sums = statistic(weights)
    rank = {total: index for index, total in enumerate(sorted(set(sums)))}
    return random_models.bit_strings(len(rank)).map(
        lambda labels: BooleanFunction("".join([labels[rank[total]] for total in sums]))
    )


def weights(n: int) -> st.SearchStrategy[tuple[int, ...]]:
    """n positive integers: up to 3, where sums coincide, up to 10, or up to 1000."""
    _require_range("n", n, MAX_BITS)
    return st.one_of([random_models.vectors(st.integers(1, top), n) for top in (3, 10, 1000)])


def witnesses(n: int, heads: int) -> st.SearchStrategy[Witness]:
    """Ratios of small integer affine forms with oriented denominators. Their sum may reach 0."""
    _require_shape(n, heads)
    numerator = random_models.vectors(st.integers(-20, 20), n + 1)

    def oriented(sizes: tuple[int, ...], rising: bool) -> tuple[int, ...]:
        return sizes if rising else mirrored(sizes)

    denominator = st.builds(
        oriented, random_models.vectors(st.integers(1, 20), n + 1), st.booleans()
    )
    return st.builds(
        Witness,
        random_models.vectors(numerator, heads),
        random_models.vectors(denominator, heads),
    )


def models(n: int, heads: int) -> st.SearchStrategy[Model]:
    """Softmax models with rational values and logits that are integer multiples of ln 2.

    It mixes dense weights whose threshold lies between two scores or exactly on one, heads fitted
    to random signs, and perturbed constructions. Few are constant, and degree `heads` occurs.
    """
    _require_shape(n, heads)
    dense = random_models.dense(n, heads)
    if n == 0 or heads == 0:
        return dense
    return st.one_of(dense, random_models.fitted(n, heads), random_models.perturbed(n, heads))


def transformers(
    shape: Architecture, tokens: int, length: int
) -> st.SearchStrategy[LayeredTransformer]:
    """Models of this shape with a score, on strings of up to `length` tokens from 0 on.

    The weights are normally distributed, and the threshold lies among the scores.
    """
    return st.integers(0, 2**32).map(Family(shape, tokens, length).drawn)


def _require_shape(n: int, heads: int) -> None:
    _require_range("n", n, MAX_BITS)
    _require_range("heads", heads, MAX_RANDOM_HEADS)


def _require_range(name: str, value: int, most: int) -> None:
    if type(value) is not int or not 0 <= value <= most:
        raise Refusal(f"{name} must be an integer from 0 to {most} (the limit), not {value!r}")
