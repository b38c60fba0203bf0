"""Matrices.

`*` and `@` are both the matrix product, and `m[i][j]` counts from 0. `inverse`, `rank` and the
spectra need rational entries.
"""

import math
import operator
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from theorem_ledger.checks import Real, Refusal, spend, word
from theorem_ledger.fields.mathematics import batched
from theorem_ledger.fields.mathematics.algebraic import from_fmpq, real_roots_of
from theorem_ledger.fields.mathematics.graph import Graph
from theorem_ledger.fields.mathematics.matrix import MAX_SIDE, Matrix, entrywise, product
from theorem_ledger.fields.mathematics.words.reals import sqrt
from theorem_ledger.fields.mathematics.words.vectors import plain

_MOST_FOR_PERMANENTS = 20


def _cubic(m: Matrix) -> int:
    return (
        10 + 2 * math.prod(m.shape) + math.prod(m.shape) * min(m.shape) * (1 + m.bits() // 16) // 20
    )


@word
def matrix(rows: Sequence[Sequence[Real]]) -> Matrix:
    """The matrix with these rows, as in matrix([[1, 2], [3, 4]])."""
    spend(2 * sum(map(len, rows)))
    return Matrix.of(map(plain, row) for row in rows)


@word(limits={"n": (1, MAX_SIDE)}, cost=lambda n: n * n // 4)
def identity(n: int) -> Matrix:
    """The identity matrix with n rows."""
    return Matrix(tuple((0,) * i + (1,) + (0,) * (n - i - 1) for i in range(n)))


@word
def diagonal(entries: Sequence[Real]) -> Matrix:
    """The square matrix with these on its diagonal, and 0 elsewhere."""
    spend(len(entries) ** 2)
    return Matrix.of(
        [plain(x) if i == j else 0 for j in range(len(entries))] for i, x in enumerate(entries)
    )


@word(name="+", batch=batched("matrices:add"))
def add(a: Matrix, b: Matrix) -> Matrix:
    """Of two matrices of one shape."""
    return entrywise(operator.add, a, b)


@word(name="-", batch=batched("matrices:subtract"))
def subtract(a: Matrix, b: Matrix) -> Matrix:
    """Of two matrices of one shape."""
    return a - b


@word(name="-x")
def negative(m: Matrix) -> Matrix:
    """Each entry with the other sign."""
    return m.mapped(operator.neg)


@word(name="*", batch=batched("matrices:multiply"))
@word(name="@", batch=batched("matrices:multiply"))
def multiply(a: Matrix, b: Matrix) -> Matrix:
    """The matrix product."""
    return product(a, b)


@word(name="*")
@word(name="@")
def applied(m: Matrix, v: Sequence[Real]) -> tuple[Real, ...]:
    """The vector that the matrix makes of a vector."""
    return tuple(row[0] for row in product(m, matrix([[x] for x in v])).rows)


@word(name="*")
@word(name="@")
def applied_from_the_left(v: Sequence[Real], m: Matrix) -> tuple[Real, ...]:
    """The same of a row vector."""
    return product(matrix([v]), m).rows[0]


@word(name="*", batch=batched("matrices:multiply"))
def scaled(factor: Real, m: Matrix) -> Matrix:
    """Each entry times the number."""
    return m.mapped(lambda x: x * plain(factor))


@word(name="*", batch=batched("matrices:multiply"))
def scaled_from_the_right(m: Matrix, factor: Real) -> Matrix:
    """The same."""
    return scaled(factor, m)


@word(name="/")
def divided(m: Matrix, divisor: Real) -> Matrix:
    """Each entry divided by the number."""
    if divisor.rational == 0:
        raise ValueError("division by zero")
    return scaled(Real.of(Fraction(1) / plain(divisor)), m)


@word(name="**")
def power(m: Matrix, k: int) -> Matrix:
    """Of a square matrix. A negative k takes the inverse."""
    result, base = identity(m.side()), inverse(m) if k < 0 else m
    for bit in f"{abs(k):b}":
        result = product(result, result)
        result = product(result, base) if bit == "1" else result
    return result


@word(name="[]", cost=0, batch=batched("matrices:row"))
def row(m: Matrix, i: int) -> tuple[Real, ...]:
    """A row, as a list."""
    if not -len(m.rows) <= i < len(m.rows):
        raise ValueError(f"row {i} is outside a matrix of {len(m.rows)} (counted from 0)")
    return m.rows[i]


@word(cost=0)
def shape(m: Matrix) -> tuple[int, ...]:
    """[rows, columns]."""
    return m.shape


@word(batch=batched("matrices:transpose"))
def transpose(m: Matrix) -> Matrix:
    """Its rows are the columns of m."""
    return m.transposed()


@word(batch=batched("matrices:trace"))
def trace(m: Matrix) -> Real:
    """The sum of the diagonal of a square matrix."""
    return Real.of(sum(m.rows[i][i] for i in range(m.side())))


@word(cost=_cubic, batch=batched("matrices:det"))
def det(m: Matrix) -> Real:
    """The determinant of a square matrix."""
    side = m.side()
    return Real.of(from_fmpq(m.to_flint().det()) if m.is_rational else _expanded(m, side, -1))


def _expanded(m: Matrix, side: int, sign: int) -> Any:
    """Row by row, with one minor for each set of columns."""
    if side > _MOST_FOR_PERMANENTS:
        raise Refusal(f"this is worked out up to the limit of {_MOST_FOR_PERMANENTS} rows")
    minors: dict[int, Any] = {0: 1}
    for entries in m.rows:
        nonzero = [(j, x) for j, x in enumerate(entries) if x != 0]
        spend(len(minors) * len(nonzero) * (1 if all(type(x) is int for x in entries) else 8) // 2)
        larger: dict[int, Any] = {}
        for used, minor in minors.items():
            for j, x in nonzero:
                if not used >> j & 1:
                    term = minor * x * sign ** (used >> j).bit_count()
                    larger[used | 1 << j] = larger.get(used | 1 << j, 0) + term
        minors = larger
    return sum(minors.values())


@word
def permanent(m: Matrix) -> Real:
    """The determinant's sum without its signs, for up to 20 rows."""
    return Real.of(_expanded(m, m.side(), 1))


@word(cost=_cubic)
def rank(m: Matrix) -> int:
    """The most rows that are linearly independent."""
    return int(m.to_flint().rank())


@word(cost=lambda m: 3 * _cubic(m), batch=batched("matrices:inverse"))
def inverse(m: Matrix) -> Matrix:
    """The inverse of a square matrix whose determinant is not 0."""
    m.side()
    try:
        return Matrix.from_flint(m.to_flint().inv())
    except ZeroDivisionError:
        raise ValueError("the matrix has no inverse; say `det(m) != 0` first") from None


def steps_of_a_spectrum(m: Matrix) -> int:
    return _cubic(m) * (2 + len(m.rows) // 20)


@word(cost=steps_of_a_spectrum, batch=batched("matrices:eigenvalues"))
def eigenvalues(m: Matrix) -> tuple[Real, ...]:
    """Of a symmetric matrix, exactly, with their repeats and the largest first."""
    side, exact = m.side(), m.to_flint()
    if unlike := [(i, j) for i in range(side) for j in range(i) if m.rows[i][j] != m.rows[j][i]]:
        i, j = unlike[0]
        both = f"[{j}][{i}] is {m.rows[j][i]} and [{i}][{j}] is {m.rows[i][j]}"
        raise ValueError(f"the matrix is not symmetric: {both}")
    return real_roots_of(exact.charpoly())


@word(cost=steps_of_a_spectrum, batch=batched("matrices:singular_values"))
def singular_values(m: Matrix) -> tuple[Real, ...]:
    """As many as its shorter side has, exactly, with the largest first."""
    wide = m if m.shape[0] <= m.shape[1] else m.transposed()
    return tuple(map(sqrt, eigenvalues(product(wide, wide.transposed()))))


@word(name="norm")
def frobenius_norm(m: Matrix) -> Real:
    """Frobenius's norm. The spectral one is singular_values(m)[0]."""
    return sqrt(Real.of(sum(x * x for row in m.rows for x in row)))


def _squared(g: Graph) -> int:
    return 5 + g.n * g.n // 4


@word(cost=_squared, batch=batched("matrices:adjacency"))
def adjacency(g: Graph) -> Matrix:
    """1 where two vertices are adjacent, and 0 elsewhere."""
    return Matrix.of([row >> v & 1 for v in range(g.n)] for row in g.rows)


@word(cost=_squared, batch=batched("matrices:laplacian"))
def laplacian(g: Graph) -> Matrix:
    """The degrees on the diagonal, less the adjacency matrix."""
    return Matrix.of(g.laplacian())


@word(cost=lambda g: 4 * _squared(g), batch=batched("matrices:distance_matrix"))
def distance_matrix(g: Graph) -> Matrix:
    """The distances between the vertices of a connected graph."""
    if not g.is_connected:
        raise ValueError("the graph is not connected; say `is_connected(g)` first")
    return Matrix.of(g.distances)
