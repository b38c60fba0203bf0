"""Polynomials in one variable.

They have rational coefficients, and take `+ - * ** // %`. `p(x)` is the value at x, or the
composition if x is a polynomial.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from theorem_ledger.checks import (
    Endless,
    Finite,
    Real,
    Refusal,
    Sort,
    require_small,
    spend,
    word,
)
from theorem_ledger.fields.mathematics.algebraic import from_fmpq, real_roots_of, to_fmpq
from theorem_ledger.fields.mathematics.items import Items, list_guide, tidy
from theorem_ledger.fields.mathematics.matrix import Matrix
from theorem_ledger.fields.mathematics.words.matrices import steps_of_a_spectrum
from theorem_ledger.fields.mathematics.words.vectors import plain

_HIGHEST_DEGREE = 100_000
_HIGHEST_LISTED = 200


@dataclass(frozen=True)
class UnivariatePolynomial:
    """The constant comes first, and the last is not 0."""

    coefficients: tuple[Any, ...]

    @classmethod
    def of(cls, coefficients: Sequence[Any]) -> UnivariatePolynomial:
        length = next((k + 1 for k in reversed(range(len(coefficients))) if coefficients[k]), 0)
        return cls(tuple(map(tidy, coefficients[:length])))

    @classmethod
    def from_flint(cls, other: Any) -> UnivariatePolynomial:
        spend(other.length())
        return cls(tuple(map(from_fmpq, other.coeffs())))

    def to_flint(self) -> Any:
        from flint import fmpq_poly

        return fmpq_poly([x if type(x) is int else to_fmpq(x) for x in self.coefficients])

    def bits(self) -> int:
        return sum(x.numerator.bit_length() + x.denominator.bit_length() for x in self.coefficients)

    def __str__(self) -> str:
        return f"polynomial_of([{', '.join(map(str, self.coefficients))}])"


_P = UnivariatePolynomial


def _flint(value: _P | Fraction) -> Any:
    return (value if isinstance(value, _P) else _P.of([value])).to_flint()


def _require_low(degree: int, bits: int) -> None:
    if degree > _HIGHEST_DEGREE:
        raise Refusal(f"a polynomial is past the limit of degree {_HIGHEST_DEGREE:,}")
    require_small(bits // 16)


def _operator(symbol: str, operation: Callable[[Any, Any], Any], meaning: str) -> None:
    """For two polynomials, and for one with a number on either side."""

    def apply(a: Any, b: Any) -> _P:
        left, right = _flint(a), _flint(b)
        if symbol in ("//", "%", "/") and right.is_zero():
            raise ValueError("division by zero")
        if symbol == "*":
            _require_low(
                left.degree() + right.degree(), sum(x.bits() for x in (a, b) if isinstance(x, _P))
            )
        return _P.from_flint(operation(left, right))

    def of_two(p: UnivariatePolynomial, q: UnivariatePolynomial | Fraction) -> UnivariatePolynomial:
        return apply(p, q)

    def after_a_number(c: Fraction, p: UnivariatePolynomial) -> UnivariatePolynomial:
        return apply(c, p)

    of_two.__doc__, after_a_number.__doc__ = meaning, "The same, with a number first."
    word(name=symbol)(of_two)
    if symbol in "+-*":
        word(name=symbol)(after_a_number)


_operator("+", operator.add, "The sum.")
_operator("-", operator.sub, "The difference.")
_operator("*", operator.mul, "The product.")
_operator("//", operator.floordiv, "The quotient of long division.")
_operator("%", operator.mod, "Its remainder.")


@word(name="/")
def divided(p: UnivariatePolynomial, c: Fraction) -> UnivariatePolynomial:
    """Each coefficient divided by the number."""
    if not c:
        raise ValueError("division by zero")
    return _P.of([x / c for x in p.coefficients])


@word(name="-x")
def negative(p: UnivariatePolynomial) -> UnivariatePolynomial:
    """Each coefficient with the other sign."""
    return _P(tuple(-x for x in p.coefficients))


@word(name="**")
def power(p: UnivariatePolynomial, k: int) -> UnivariatePolynomial:
    """For k >= 0."""
    if k < 0:
        raise ValueError("a polynomial has no negative power")
    if k > 2 and p.coefficients in ((), (1,), (-1,)):
        k = 2 - k % 2
    _require_low(degree(p) * k, max(p.bits() - 2, 0) * k * max(1, degree(p) * k))
    return _P.from_flint(p.to_flint() ** k)


@word(name="()")
def value(p: UnivariatePolynomial, x: Real) -> Real:
    """The value at x."""
    result: Any = 0
    if x.rational is not None:
        require_small(degree(p) * (x.rational.numerator * x.rational.denominator).bit_length())
    for coefficient in reversed(p.coefficients):
        result = result * plain(x) + coefficient
    return Real.of(result)


@word(name="()")
def composed(p: UnivariatePolynomial, q: UnivariatePolynomial) -> UnivariatePolynomial:
    """The composition."""
    _require_low(degree(p) * degree(q), (p.bits() + q.bits()) * max(1, degree(p)) ** 2)
    return _P.from_flint(p.to_flint()(q.to_flint()))


@word
def polynomial_of(coefficients: Sequence[Fraction]) -> UnivariatePolynomial:
    """The one with these coefficients, the constant first. x itself is polynomial_of([0, 1])."""
    return _P.of(coefficients)


@word(cost=lambda p: len(p.coefficients) // 2)
def coefficients(p: UnivariatePolynomial) -> tuple[Fraction, ...]:
    """The constant first. The zero polynomial has none."""
    return p.coefficients


@word(cost=0)
def degree(p: UnivariatePolynomial) -> int:
    """The highest power, which is -1 for the zero polynomial."""
    return len(p.coefficients) - 1


@word
def derivative(p: UnivariatePolynomial) -> UnivariatePolynomial:
    """Its derivative."""
    return _P.from_flint(p.to_flint().derivative())


@word(limits={"n": (1, _HIGHEST_DEGREE)}, cost=lambda n: n // 8)
def cyclotomic(n: int) -> UnivariatePolynomial:
    """The one whose roots are the primitive n-th roots of unity."""
    from flint import fmpz_poly

    return _P(tuple(map(int, fmpz_poly.cyclotomic(n).coeffs())))


@word
def real_roots(p: UnivariatePolynomial) -> tuple[Real, ...]:
    """Exactly, with their repeats and the largest first."""
    if not p.coefficients:
        raise ValueError("every number is a root of the zero polynomial")
    return real_roots_of(p.to_flint())


@word(cost=steps_of_a_spectrum)
def characteristic_polynomial(m: Matrix) -> UnivariatePolynomial:
    """det(x * identity(n) - m), of a square matrix."""
    m.side()
    return _P.from_flint(m.to_flint().charpoly())


def _domain(values: Finite[Any] | Endless[Any], highest: int) -> Any:
    items, length = Items(values).of_numbers("the coefficients"), highest + 1
    flat = list_guide(items, length, may_resize=False)

    def padded(p: _P) -> tuple[Any, ...]:
        return (*p.coefficients, *[0] * (length - len(p.coefficients)))

    def item_at(index: int) -> _P:
        return _P.of(items.tuple_at(length, index)[::-1])

    guide = flat.carried(_P.of, padded, lambda p: isinstance(p, _P) and flat.contains(padded(p)))
    if items.size is None:
        return Endless(item_at, guide)
    return Finite(items.size**length, item_at, guide=guide if items.size else None)


@word(limits={"degree": (0, _HIGHEST_LISTED)})
def polynomials_over(values: Finite[Any], degree: int) -> Finite[UnivariatePolynomial]:
    """Those whose coefficients, from the constant to this degree, are among the values."""
    return _domain(values, degree)  # type: ignore[no-any-return]


@word(name="polynomials_over", limits={"degree": (0, _HIGHEST_LISTED)})
def polynomials_over_endless(values: Endless[Any], degree: int) -> Endless[UnivariatePolynomial]:
    """The same of an endless domain."""
    return _domain(values, degree)  # type: ignore[no-any-return]


Sort(
    UnivariatePolynomial,
    show=lambda p: str(p) if p.bits() < 10_000 else f"a polynomial of degree {degree(p)}",
    spell=lambda p: str(p) if p.bits() < 10_000 else "",
    weight=lambda p: len(p.coefficients) + (p.bits() >> 6),
)
