"""The steps in the proofs of the engine's rules.

These words compute from definitions, and use none of the rules that they help to check.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from math import prod

from hstar import BooleanFunction, Witness, kernel
from hstar.boolean.function import cube
from hstar.polynomials import linear
from hstar.polynomials.forms import mirrored, values_on_cube
from hstar.polynomials.transforms import walsh
from theorem_ledger.checks import word


@word(lean="HeadComplexity.Words.swapInputs")
def swap_inputs(f: BooleanFunction, i: int, j: int) -> BooleanFunction:
    """f with inputs i and j exchanged."""
    if not (1 <= i <= f.n and 1 <= j <= f.n):
        raise ValueError(f"the inputs are 1 to {f.n}, not {i} and {j}")
    order = [{i: j, j: i}.get(k, k) - 1 for k in range(1, f.n + 1)]
    return BooleanFunction.from_callable(f.n, lambda x: f([x[k] for k in order]))


@word(lean="HeadComplexity.negateInputs")
def negate_inputs(f: BooleanFunction) -> BooleanFunction:
    """f with all its inputs negated at once."""
    return BooleanFunction(f.table[::-1])


@word(lean="HeadComplexity.withUnusedInput")
def with_unused_input(f: BooleanFunction) -> BooleanFunction:
    """f with a new first input, on which it does not depend."""
    return BooleanFunction(f.table * 2)


@word
def evened(r: Witness) -> Witness:
    """The ratios at x plus the same ratios at the negation of x: an even sum of twice as many."""

    def both(forms: Sequence[Sequence[int]]) -> list[Sequence[int]]:
        return [*forms, *map(mirrored, forms)]

    return Witness(both(r.numerators), both(r.denominators))


def _cleared(r: Witness) -> list[int]:
    """The sum of the ratios times all their denominators, at every input."""
    if not r.heads:
        raise ValueError("there must be at least one ratio")
    total, product = values_on_cube(r.numerators[0]), values_on_cube(r.denominators[0])
    for top, bottom in zip(r.numerators[1:], r.denominators[1:], strict=True):
        columns = list(
            zip(total, product, values_on_cube(top), values_on_cube(bottom), strict=True)
        )
        total, product = [t * b + a * p for t, p, a, b in columns], [c[1] * c[3] for c in columns]
    return total


def _split_rank(values: Sequence[int], k: int) -> int:
    from flint import fmpz_mat

    if not 0 <= k < len(values).bit_length():
        raise ValueError(f"the first side must have 0 to {len(values).bit_length() - 1} inputs")
    return int(fmpz_mat(1 << k, len(values) >> k, list(values)).rank())


@word
def cleared_rank(r: Witness, k: int) -> int:
    """The rank of a sum of ratios times its denominators, with rows for the first k inputs."""
    return _split_rank(_cleared(r), k)


@word
def averaged_rank(r: Witness, k: int) -> int:
    """For two ratios that clear to P, the rank of the mixed part of D₁(−z)P(z) + D₁(z)P(−z).

    The mixed part is what is odd both in the first k inputs and in the rest.
    """
    if r.heads != 2:
        raise ValueError(f"there must be two ratios, not {r.heads}")
    half = [
        d * p for d, p in zip(values_on_cube(r.denominators[0])[::-1], _cleared(r), strict=True)
    ]
    averaged, rest = (
        [a + b for a, b in zip(half, half[::-1], strict=True)],
        (len(half) >> abs(k)) - 1,
    )
    return _split_rank([value - averaged[x ^ rest] for x, value in enumerate(averaged)], k)


@word
def bordered_rank(r: Witness, k: int, degree: int) -> int:
    """The rank of [[C, V], [W′, 0]] in the proof of `cone-cover`, for a block of this degree.

    The rows of C are the first k inputs, and its columns all monomials in the others.
    """
    values = _cleared(r)
    n = len(values).bit_length() - 1
    if not (0 < k < n and 2 <= degree <= r.heads):
        raise ValueError(f"k must be 1 to {n - 1}, and the degree 2 to {r.heads}")
    rows = [1 << i for i in range(n - k, n)]
    columns = [s for s in range(1 << (n - k)) if s.bit_count() == degree - 1]
    bottoms = [values_on_cube(form) for form in r.denominators]
    factors = [
        walsh(list(map(prod, zip(*group, strict=True))))
        for group in combinations(bottoms, degree - 1)
    ]
    block, slopes = walsh(values), [walsh(bottom) for bottom in bottoms]
    return linear.rank(
        [[block[i | s] for s in columns] + [b[i] for b in slopes] for i in rows]
        + [[w[s] for s in columns] + [0] * r.heads for w in factors]
    )


@word
def blocks_short_flip_paths(f: BooleanFunction) -> bool:
    """Whether two inputs, as four columns, give the sign-rank certificate against one head."""
    for inputs in combinations(range(1, f.n + 1), 2):
        with suppress(kernel.InvalidCertificate):
            return kernel.check_sign_rank(f.table, inputs, list(cube(2))) == 2
    return False
