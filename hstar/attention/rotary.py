"""Heads whose positions come from rotation alone, so that a value depends only on the token."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from hstar.polynomials.forms import Rational, is_oriented, mirrored
from hstar.polynomials.polynomial import Polynomial


@dataclass(frozen=True, slots=True)
class RotaryHead:
    """(e + Σ v0 a_i (1 - x_i) + v1 b_i x_i) / (g + Σ a_i (1 - x_i) + b_i x_i), with a, b, g > 0."""

    e: Rational
    v0: Rational
    v1: Rational
    g: Rational
    a: tuple[Rational, ...]
    b: tuple[Rational, ...]

    def __post_init__(self) -> None:
        if min([self.g, *self.a, *self.b]) <= 0:
            raise ValueError("the attention weights of a rotary head must be positive")

    @classmethod
    def from_ratio(cls, top: Sequence[Rational], bottom: Sequence[Rational]) -> RotaryHead:
        """The head that equals an oriented ratio at every input."""
        if not is_oriented(bottom):
            raise ValueError("a denominator must be positive, with slopes of one sign")
        if min(bottom[1:], default=1) < 0:
            mirror = cls.from_ratio(mirrored(top), mirrored(bottom))
            return cls(mirror.e, mirror.v1, mirror.v0, mirror.g, mirror.b, mirror.a)
        slopes = list(zip(top[1:], bottom[1:], strict=True))
        v1 = min((Fraction(c, d) for c, d in slopes), default=0) - 1
        excess = [c - v1 * d for c, d in slopes]
        gap = Fraction(1 + sum(excess), bottom[0])
        a = tuple(c / gap for c in excess)
        b = tuple(weight + d for weight, d in zip(a, bottom[1:], strict=True))
        return cls(top[0] - (v1 - gap) * sum(a), v1 - gap, v1, bottom[0] - sum(a), a, b)

    @property
    def numerator(self) -> Polynomial:
        return self._attended(self.e, self.v0, self.v1)

    @property
    def denominator(self) -> Polynomial:
        return self._attended(self.g, 1, 1)

    def __str__(self) -> str:
        return f"({self.numerator}) / ({self.denominator})"

    def _attended(self, query: Rational, off: Rational, on: Rational) -> Polynomial:
        slopes = [on * b - off * a for a, b in zip(self.a, self.b, strict=True)]
        return Polynomial.affine([query + off * sum(self.a), *slopes])
