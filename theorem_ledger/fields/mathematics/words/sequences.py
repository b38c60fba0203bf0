"""Counting sequences."""

import math
from fractions import Fraction
from typing import Any

from theorem_ledger.checks import word
from theorem_ledger.fields.mathematics.algebraic import from_fmpq


def _flint() -> Any:
    import flint

    return flint


@word(limits={"n": (0, 50_000)}, cost=lambda n: n * math.isqrt(n) >> 8)
def factorial(n: int) -> int:
    """1 * 2 * ... * n."""
    return math.factorial(n)


@word(limits={"n": (0, 1_000_000)}, cost=lambda n: n >> 7)
def fibonacci(n: int) -> int:
    """0, 1, 1, 2, 3 and so on, from n = 0."""
    return int(_flint().fmpz.fib_ui(n))


@word(limits={"n": (0, 1_000_000)}, cost=lambda n: n >> 6)
def lucas(n: int) -> int:
    """2, 1, 3, 4, 7 and so on, from n = 0."""
    return 2 * fibonacci(n + 1) - fibonacci(n)


@word(limits={"n": (0, 100_000)}, cost=lambda n: n >> 3)
def catalan(n: int) -> int:
    """1, 1, 2, 5, 14 and so on, from n = 0."""
    return int(_flint().fmpz.bin_uiui(2 * n, n) // (n + 1))


@word(limits={"n": (0, 5_000)}, cost=lambda n: n * n >> 6)
def bell(n: int) -> int:
    """The number of partitions of a set of n elements."""
    return int(_flint().fmpz.bell_number(n))


@word(limits={"n": (0, 2_000)}, cost=lambda n, k: n * n >> 6)
def stirling_cycles(n: int, k: int) -> int:
    """The number of permutations of n elements with k cycles: Stirling's first kind, unsigned."""
    return abs(int(_flint().fmpz.stirling_s1(n, k))) if 0 <= k <= n else 0


@word(limits={"n": (0, 2_000)}, cost=lambda n, k: n * n >> 7)
def stirling_subsets(n: int, k: int) -> int:
    """The number of partitions of a set of n elements into k blocks: Stirling's second kind."""
    return int(_flint().fmpz.stirling_s2(n, k)) if 0 <= k <= n else 0


@word(limits={"n": (0, 10**9)}, cost=lambda n: 8 * math.isqrt(n))
def partition_count(n: int) -> int:
    """The number of partitions of the integer n."""
    return int(_flint().fmpz(n).partitions_p())


@word(limits={"n": (0, 100_000)}, cost=lambda n: n * (4_000 + n) >> 14)
def harmonic(n: int) -> Fraction:
    """1 + 1/2 + ... + 1/n."""
    return Fraction(from_fmpq(_flint().fmpq.harmonic(n)))


@word(limits={"n": (0, 10_000)}, cost=lambda n: n * n >> 10)
def bernoulli(n: int) -> Fraction:
    """1, -1/2, 1/6, 0 and so on, from n = 0."""
    return Fraction(from_fmpq(_flint().fmpq.bernoulli(n)))
