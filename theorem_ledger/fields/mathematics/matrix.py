"""Matrices, and their operators."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any

from theorem_ledger.checks import Real, Refusal, Sort, Undecided, require_small, spend
from theorem_ledger.fields.mathematics.algebraic import from_fmpq, to_fmpq
from theorem_ledger.fields.mathematics.items import tidy

MAX_SIDE = 500
_MOST_DRAWN = 24


@dataclass(frozen=True, eq=False)
class Matrix:
    """It has at least one row and one column. An entry is an integer, a fraction or a `Real`."""

    rows: tuple[tuple[Any, ...], ...]

    @classmethod
    def of(cls, rows: Iterable[Iterable[Any]]) -> Matrix:
        listed = tuple([tuple(map(tidy, row)) for row in rows])
        lengths = sorted(set(map(len, listed)))
        if len(lengths) > 1:
            raise ValueError(f"its rows have different lengths: {lengths[0]} and {lengths[-1]}")
        if not lengths or not lengths[0]:
            raise ValueError("a matrix has at least one row and one column")
        if max(len(listed), lengths[0]) > MAX_SIDE:
            raise Refusal(f"a matrix is past the limit of {MAX_SIDE} rows and columns")
        return cls(listed)

    @classmethod
    def from_flint(cls, other: Any) -> Matrix:
        return cls(tuple([tuple(map(from_fmpq, row)) for row in other.tolist()]))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def is_rational(self) -> bool:
        return set(map(type, chain.from_iterable(self.rows))) <= {int, Fraction}

    def side(self) -> int:
        """Raises ValueError unless it is square."""
        if len(self.rows) != len(self.rows[0]):
            raise ValueError(f"the matrix must be square, and is {self.sides()}")
        return len(self.rows)

    def sides(self) -> str:
        return "{} by {}".format(*self.shape)

    def transposed(self) -> Matrix:
        return Matrix(tuple(zip(*self.rows, strict=True)))

    def to_flint(self) -> Any:
        from flint import fmpq_mat

        if not self.is_rational:
            raise Undecided("this is worked out only for a matrix of rational numbers")
        entries = [x if type(x) is int else to_fmpq(x) for row in self.rows for x in row]
        return fmpq_mat(*self.shape, entries)

    def bits(self) -> int:
        exact = (x for row in self.rows for x in row if not isinstance(x, Real))
        return max(
            (x.numerator.bit_length() + x.denominator.bit_length() for x in exact), default=1
        )

    def mapped(self, function: Callable[[Any], Any]) -> Matrix:
        return Matrix.of(map(function, row) for row in self.rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix) or self.shape != other.shape:
            return False
        if self.is_rational and other.is_rational:
            return self.rows == other.rows
        doubt = None
        for a, b in zip(*(chain.from_iterable(m.rows) for m in (self, other)), strict=True):
            try:
                if (Real.of(a) - b).sign():
                    return False
            except Undecided as tie:
                doubt = tie
        if doubt:
            raise doubt
        return True

    def __hash__(self) -> int:
        return hash(self.rows)

    def __sub__(self, other: Matrix) -> Matrix:
        return entrywise(operator.sub, self, other)

    def __str__(self) -> str:
        return f"matrix([{', '.join('[' + ', '.join(map(str, row)) + ']' for row in self.rows)}])"


def entrywise(operation: Callable[[Any, Any], Any], a: Matrix, b: Matrix) -> Matrix:
    if a.shape != b.shape:
        raise ValueError(f"the shapes do not fit: {a.sides()} and {b.sides()}")
    return Matrix.of(map(operation, *rows) for rows in zip(a.rows, b.rows, strict=True))


def product(a: Matrix, b: Matrix) -> Matrix:
    if a.shape[1] != b.shape[0]:
        raise ValueError(f"the shapes do not fit: {a.sides()} times {b.sides()}")
    count = a.shape[0] * a.shape[1] * b.shape[1]
    if a.is_rational and b.is_rational:
        require_small(bits := a.bits() + b.bits())
        spend(count * (1 + bits // 64) // 50)
        return Matrix.from_flint(a.to_flint() * b.to_flint())
    spend(4 * count)
    columns = b.transposed().rows
    return Matrix.of([sum(map(operator.mul, row, column)) for column in columns] for row in a.rows)


def _picture(m: Matrix) -> dict[str, Any] | None:
    if max(m.shape) > _MOST_DRAWN or m.bits() > 200:
        return None
    return {"kind": "matrix", "rows": [list(map(str, row)) for row in m.rows]}


Sort(
    Matrix,
    show=lambda m: str(m) if m.bits() < 10_000 else f"a {m.sides()} matrix of long numbers",
    spell=lambda m: str(m) if m.is_rational and m.bits() < 10_000 else "",
    picture=_picture,
    weight=lambda m: 2 * len(m.rows) * len(m.rows[0]),
)
