"""Polynomials on the cube. Each is one real table, so x_i ** 2 and x_i are the same polynomial."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add, mul
from typing import Literal

from hstar.boolean.function import BooleanFunction, inputs_in, mask_of, require_bits
from hstar.polynomials.forms import Rational, values_on_cube
from hstar.polynomials.transforms import inverse_moebius, moebius, walsh
from theorem_ledger.plumbing import simplest

Monomial = tuple[int, ...]
Basis = Literal["bits", "signs"]
"""The variables x_i, which are 0 or 1, or z_i = 1 - 2 x_i."""


@dataclass(frozen=True, slots=True)
class Polynomial:
    """A multilinear polynomial, kept as its values in truth-table order."""

    values: tuple[Rational, ...]

    @classmethod
    def from_terms(
        cls, n: int, terms: Mapping[Monomial, Rational], basis: Basis = "bits"
    ) -> Polynomial:
        """`terms` maps the inputs of each monomial to its coefficient."""
        require_bits(n)
        coefficients: list[Rational] = [0] * (1 << n)
        for monomial, coefficient in terms.items():
            coefficients[mask_of(monomial, n)] += coefficient
        return cls(
            tuple(walsh(coefficients) if basis == "signs" else inverse_moebius(coefficients))
        )

    @classmethod
    def affine(cls, form: Sequence[Rational]) -> Polynomial:
        """The form [constant, slope 1, ..., slope n]."""
        require_bits(len(form) - 1)
        return cls(tuple(values_on_cube(list(map(simplest, form)))))

    @classmethod
    def indicator(cls, f: BooleanFunction) -> Polynomial:
        return cls(tuple(map(int, f.table)))

    @property
    def n(self) -> int:
        return len(self.values).bit_length() - 1

    @property
    def degree(self) -> int:
        return max(map(int.bit_count, self.coefficients()), default=0)

    def coefficients(self, basis: Basis = "bits") -> dict[int, Rational]:
        """The nonzero coefficients, each under the row at which just its inputs are 1."""
        if basis == "bits":
            return {mask: c for mask, c in enumerate(moebius(self.values)) if c}
        size = len(self.values)
        return {mask: Fraction(c, size) for mask, c in enumerate(walsh(self.values)) if c}

    def terms(self, basis: Basis = "bits") -> dict[Monomial, Rational]:
        """The nonzero coefficients under their inputs, by increasing degree."""
        terms = [(inputs_in(mask, self.n), c) for mask, c in self.coefficients(basis).items()]
        return dict(sorted(terms, key=lambda term: (len(term[0]), term[0])))

    def form(self) -> list[Rational]:
        """[constant, slope 1, ..., slope n] of an affine polynomial."""
        constant = self.values[0]
        form = [constant, *(self.values[1 << i] - constant for i in reversed(range(self.n)))]
        if Polynomial.affine(form) != self:
            raise ValueError(f"an affine form is needed, and this has degree {self.degree}")
        return form

    def sign(self) -> BooleanFunction:
        """The function that is true where the value is positive."""
        return BooleanFunction("".join(["1" if value > 0 else "0" for value in self.values]))

    def widened(self, n: int) -> Polynomial:
        """The same polynomial with unused inputs at the end, to make at least n."""
        if n <= self.n:
            return self
        copies = range(1 << (n - self.n))
        return Polynomial(tuple([value for value in self.values for _ in copies]))

    def __add__(self, other: Polynomial | Rational) -> Polynomial:
        return self._pointwise(add, other)

    def __mul__(self, other: Polynomial | Rational) -> Polynomial:
        return self._pointwise(mul, other)

    def __truediv__(self, other: Polynomial) -> Polynomial:
        if min(other.values) <= 0:
            raise ValueError("a denominator must be positive at every input")
        return self._pointwise(Fraction, other)

    def __str__(self) -> str:
        text = ""
        for monomial, coefficient in self.terms().items():
            size = [] if abs(coefficient) == 1 and monomial else [str(abs(coefficient))]
            factors = "*".join([*size, *(f"x{i}" for i in monomial)])
            text += f" {'-' if coefficient < 0 else '+'} {factors}"
        return "-" + text[3:] if text.startswith(" -") else text[3:] or "0"

    def _pointwise(
        self, operation: Callable[[Rational, Rational], Rational], other: Polynomial | Rational
    ) -> Polynomial:
        other = other if isinstance(other, Polynomial) else Polynomial((simplest(other),))
        left, right = self.widened(other.n), other.widened(self.n)
        return Polynomial(tuple(map(operation, left.values, right.values)))


ZERO, ONE = Polynomial((0,)), Polynomial((1,))


def total(terms: Iterable[Polynomial]) -> Polynomial:
    return sum(terms, ZERO)


def product(factors: Iterable[Polynomial]) -> Polynomial:
    result = ONE
    for factor in factors:
        result *= factor
    return result
