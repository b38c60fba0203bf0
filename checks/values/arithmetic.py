"""The operators of the claim language, on exact numbers and on intervals."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from theorem_ledger.checks.check_context import context
from theorem_ledger.checks.errors import Refusal
from theorem_ledger.checks.limits import MAX_NUMBER_BITS
from theorem_ledger.checks.values.intervals import (
    UNBOUNDED,
    Bounds,
    Derived,
    End,
    Exact,
    Interval,
    Number,
    bits_of,
    bounds,
    exact,
)
from theorem_ledger.checks.values.reals import Real, ball_sum, greatest_ball, least_ball
from theorem_ledger.plumbing import simplest

# Work on numbers up to this size is counted with the expression that holds it.
_FEW_BITS = 1_000


def require_small(bits: int) -> None:
    """Before a product of this size is made: refuse it, or count its steps."""
    if bits > MAX_NUMBER_BITS:
        raise Refusal(f"this number is past the limit of {MAX_NUMBER_BITS:,} bits")
    if bits > _FEW_BITS:
        context().spend(bits * math.isqrt(bits) >> 15)


def _dividing(dividend_bits: int, divisor_bits: int) -> None:
    if dividend_bits > _FEW_BITS:
        context().spend(dividend_bits * (divisor_bits + 64) >> 19)


def _reduced(value: Exact) -> Exact:
    """The result of arithmetic, which took a gcd if it is a fraction."""
    if value.denominator == 1:
        return value.numerator
    if (bits := bits_of(value)) > _FEW_BITS:
        require_small(bits)
        _dividing(bits, bits // 8)
    return value


def _are_real(*numbers: Number) -> bool:
    """Whether balls are needed, and enough: with a measure, the ends of intervals are used."""
    uncertain = [number for number in numbers if isinstance(number, Interval)]
    return bool(uncertain) and all(isinstance(number, Real) for number in uncertain)


def settled(number: Number) -> Real | Exact:
    """A real number as it is, and a measure narrowed to its value."""
    return number if isinstance(number, Real) else exact(number)


def _real(operation: Callable[[Real, Real | Exact], Real], a: Number, b: Number) -> Real:
    return operation(Real.of(settled(a)), settled(b))


def _sum_of_ends(ends: Iterable[End]) -> End:
    # An infinite end wins outright, so that no large integer is converted to a float.
    listed = list(ends)
    infinite = [end for end in listed if isinstance(end, float)]
    return infinite[0] if infinite else sum(listed)


def _product_of_ends(a: End, b: End) -> End:
    if a == 0 or b == 0:
        return 0
    if isinstance(a, float) or isinstance(b, float):
        return math.inf if (a > 0) == (b > 0) else -math.inf
    return a * b


def _sum_bounds(*terms: Bounds) -> Bounds:
    return _sum_of_ends(low for low, _ in terms), _sum_of_ends(high for _, high in terms)


def _product_bounds(a: Bounds, b: Bounds) -> Bounds:
    corners = [_product_of_ends(x, y) for x in a for y in b]
    return min(corners), max(corners)


def _reciprocal_bounds(a: Bounds) -> Bounds:
    if a[0] <= 0 <= a[1]:
        return UNBOUNDED
    high, low = (0 if isinstance(end, float) else 1 / Fraction(end) for end in a)
    return low, high


def total(terms: Iterable[Number]) -> Number:
    known: Exact = 0
    uncertain = []
    for term in terms:
        if isinstance(term, Interval):
            uncertain.append(term)
        else:
            known = _reduced(known + term)
    if _are_real(*uncertain):
        return Real(ball_sum, known, *map(settled, uncertain))
    return Derived(_sum_bounds, known, *uncertain) if uncertain else simplest(known)


def add(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int:
        return a + b
    if isinstance(a, Interval) or isinstance(b, Interval):
        return _real(operator.add, a, b) if _are_real(a, b) else Derived(_sum_bounds, a, b)
    return _reduced(a + b)


def negative(a: Number) -> Number:
    if isinstance(a, Interval) and not isinstance(a, Real):
        return Derived(lambda x: (-x[1], -x[0]), a)
    return -a


def subtract(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int:
        return a - b
    return add(a, negative(b))


def multiply(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and a.bit_length() + b.bit_length() <= _FEW_BITS:
        return a * b
    if isinstance(a, Interval) or isinstance(b, Interval):
        return _real(operator.mul, a, b) if _are_real(a, b) else Derived(_product_bounds, a, b)
    require_small(bits_of(a) + bits_of(b) - 1)
    return _reduced(a * b)


def _divisor(b: Number) -> Exact:
    if (value := exact(b)) == 0:
        raise ValueError("division by zero")
    return value


def divide(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and b:
        return _reduced(Fraction(a, b))
    if _are_real(a, b):
        return _real(operator.truediv, a, b)
    low, high = bounds(b)
    if isinstance(b, Interval) and not low <= 0 <= high:
        return multiply(a, Derived(_reciprocal_bounds, b))
    return multiply(a, 1 / Fraction(_divisor(b)))


def _increasing(function: Callable[[Exact], Exact], a: Number) -> Number:
    def on_end(end: End) -> End:
        return end if isinstance(end, float) else function(end)

    if isinstance(a, Interval):
        return Derived(lambda x: (on_end(x[0]), on_end(x[1])), a)
    return function(a)


def floor(a: Number) -> Number:
    return a.floor() if isinstance(a, Real) else _increasing(math.floor, a)


def ceil(a: Number) -> Number:
    return -(-a).floor() if isinstance(a, Real) else _increasing(math.ceil, a)


def floor_divide(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and b and a.bit_length() <= _FEW_BITS:
        return a // b
    if isinstance(a, Interval) or isinstance(b, Interval):
        return floor(divide(a, b))
    _dividing(bits_of(a), bits_of(b))
    return a // _divisor(b)


def modulo(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and b and a.bit_length() <= _FEW_BITS:
        return a % b
    if _are_real(a, b):
        return subtract(a, multiply(b, floor_divide(a, b)))
    dividend, divisor = exact(a), _divisor(b)
    _dividing(bits_of(dividend), bits_of(divisor))
    return simplest(dividend % divisor)


def _exact_power(base: Exact, exponent: int) -> Exact:
    if base not in (0, 1, -1):
        require_small((bits_of(base) - 1) * abs(exponent))
    return simplest(
        base**exponent if exponent >= 0 else Fraction(1, 1) / _divisor(base) ** -exponent
    )


def power(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and 0 <= b <= _FEW_BITS // (a.bit_length() + 1):
        return a**b  # type: ignore[no-any-return]
    if isinstance(a, Real) or isinstance(b, Real):
        return Real.of(settled(a)) ** settled(b)
    if isinstance(a, Interval) and isinstance(b, int) and b > 0 and bounds(a)[0] >= 0:
        return _increasing(lambda base: _exact_power(base, b), a)
    if isinstance(b, Interval) and isinstance(a, int) and a > 1:
        return Derived(lambda x: _exponential_bounds(a, x), b)
    base, exponent = exact(a), exact(b)
    if exponent.denominator == 1:
        return _exact_power(base, exponent.numerator)
    if base < 0 or (base == 0 and exponent < 0):
        raise ValueError("this power is undefined: its base is zero or negative")
    return Real.of(base) ** exponent


def _exponential_bounds(base: int, exponent: Bounds) -> Bounds:
    low, high = exponent
    far = 20_000 // base.bit_length()
    return (
        0 if low < -far else _exact_power(base, math.floor(min(low, far))),
        math.inf if high > far else _exact_power(base, math.ceil(max(high, -far))),
    )


def absolute(a: Number) -> Number:
    if isinstance(a, Real):
        return abs(a)
    if isinstance(a, Interval):
        return Derived(lambda x: (max(x[0], -x[1], 0), max(-x[0], x[1])), a)
    return a if a >= 0 else -a


def _extreme(pick: Callable[..., Any], values: Iterable[Number]) -> Number:
    listed = list(values)
    if not listed:
        raise ValueError(f"{pick.__name__}() of no values")
    if _are_real(*listed):
        return Real(least_ball if pick is min else greatest_ball, *map(settled, listed))
    if any(isinstance(value, Interval) for value in listed):
        return Derived(lambda *xs: (pick(x[0] for x in xs), pick(x[1] for x in xs)), *listed)
    return simplest(pick(listed))


def minimum(values: Iterable[Number]) -> Number:
    return _extreme(min, values)


def maximum(values: Iterable[Number]) -> Number:
    return _extreme(max, values)


def binomial(n: int, k: int) -> int:
    if n < 0:
        raise ValueError(f"binomial(n, k) needs n >= 0, not {n}")
    if not 0 <= k <= n:
        return 0
    require_small(bits := min(n, min(k, n - k) * n.bit_length()))
    _dividing(bits, bits)
    return math.comb(n, k)


def either(a: Number, b: Number) -> Number:
    """A number that is one of two, when it is not known which."""
    return Derived(lambda x, y: (min(x[0], y[0]), max(x[1], y[1])), a, b)
