"""Arithmetic on columns. Integers that could overflow become Python's, so all is exact.

Only an approximate table has floats, and it has no Quotients.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from theorem_ledger.checks.backends.batch.columns import (
    WORD,
    Array,
    Batch,
    Column,
    Quotients,
    Unsupported,
    floats,
    full,
)
from theorem_ledger.checks.check_context import spend

_MOST_BITS = 20_000
_MOST_BITS_IN_ALL = 1 << 28
_ROWS_IN_A_STEP = 600
RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def is_float(a: Column) -> bool:
    return isinstance(a, float) or (isinstance(a, np.ndarray) and a.dtype.kind == "f")


def is_long(a: Column) -> bool:
    return isinstance(a, np.ndarray) and a.dtype.kind == "O"


def largest(a: Column) -> int:
    if not isinstance(a, np.ndarray):
        return int(abs(a))
    return max(-int(a.min()), int(a.max())) if len(a) else 0


def held(bound: int, rows: int, *columns: Column, cost: int = 1) -> list[Column]:
    """The columns in a form in which no result up to `bound` overflows."""
    if bound < WORD:
        spend(4 + rows * cost // _ROWS_IN_A_STEP)
    else:
        bits = bound.bit_length()
        if bits > _MOST_BITS or bits * rows > _MOST_BITS_IN_ALL:
            raise Unsupported
        spend(4 + rows * (3 + (bits >> 7) + (bits * bits >> 17)) // 16)
    kind = np.int64 if bound < WORD else object
    return [c.astype(kind, copy=False) if isinstance(c, np.ndarray) else c for c in columns]


def _plainly(
    operation: Callable[[Any, Any], Any], bound: Callable[[int, int], int], cost: int = 1
) -> Callable[[Batch, Column, Column], Column]:
    def apply(table: Batch, a: Column, b: Column) -> Column:
        if is_float(a) or is_float(b):
            spend(2 + table.rows * cost // _ROWS_IN_A_STEP)
            return operation(floats(a), floats(b))
        x, y = largest(a), largest(b)
        return operation(*held(max(x, y, bound(x, y)), table.rows, a, b, cost=cost))

    return apply


def _floored(a: Any, b: Any) -> Any:
    """numpy is slow to divide by an array. Below 2**52, rounding cannot pass an integer."""
    if (
        isinstance(b, np.ndarray)
        and b.dtype == np.int64
        and largest(a) < 2**52
        and largest(b) < 2**52
    ):
        return np.floor(a / b).astype(np.int64)
    return a // b


def _remainder(a: Any, b: Any) -> Any:
    if type(b) is int and b > 0 and not b & (b - 1) and not is_float(a):
        return a & (b - 1)
    return a % b if is_long(a) or is_long(b) or is_float(a) else a - _floored(a, b) * b


_plus, _minus = _plainly(operator.add, operator.add), _plainly(operator.sub, operator.add)
_times = _plainly(operator.mul, operator.mul)
_quotient, _rest = _plainly(_floored, max, 3), _plainly(_remainder, operator.add, 3)


def _ratio(a: Column) -> Quotients:
    return a if isinstance(a, Quotients) else Quotients(a, 1)


def _crossed(table: Batch, a: Column, b: Column) -> tuple[Column, Column]:
    """The two numerators, over the product of the denominators."""
    if not isinstance(a, Quotients) and not isinstance(b, Quotients):
        return a, b
    a, b = _ratio(a), _ratio(b)
    return _times(table, a.top, b.bottom), _times(table, b.top, a.bottom)


def _over_both(table: Batch, top: Column, a: Column, b: Column) -> Column:
    if not isinstance(a, Quotients) and not isinstance(b, Quotients):
        return top
    return Quotients(top, _times(table, _ratio(a).bottom, _ratio(b).bottom))


def _divisor(table: Batch, b: Column) -> Column:
    if not np.any(is_zero := b == 0):
        return b
    table.doubt(is_zero)
    return np.where(is_zero, 1, b) if isinstance(b, np.ndarray) else 1


def add(table: Batch, a: Column, b: Column) -> Column:
    return _over_both(table, _plus(table, *_crossed(table, a, b)), a, b)


def subtract(table: Batch, a: Column, b: Column) -> Column:
    return _over_both(table, _minus(table, *_crossed(table, a, b)), a, b)


def multiply(table: Batch, a: Column, b: Column) -> Column:
    return _over_both(table, _times(table, _ratio(a).top, _ratio(b).top), a, b)


def divide(table: Batch, a: Column, b: Column) -> Column:
    top, bottom = _crossed(table, a, b)
    bottom = _divisor(table, bottom)
    if table.approximate:
        spend(3 + table.rows // _ROWS_IN_A_STEP)
        return floats(top) / floats(bottom)
    sign = 1 - 2 * (bottom < 0)
    return (
        Quotients(_times(table, top, sign), abs(bottom))
        if np.any(sign < 0)
        else Quotients(top, bottom)
    )


def floor_divide(table: Batch, a: Column, b: Column) -> Column:
    top, bottom = _crossed(table, a, b)
    return _quotient(table, top, _divisor(table, bottom))


def modulo(table: Batch, a: Column, b: Column) -> Column:
    top, bottom = _crossed(table, a, b)
    return _over_both(table, _rest(table, top, _divisor(table, bottom)), a, b)


def power(table: Batch, a: Column, b: Column) -> Column:
    is_negative = not isinstance(b, Quotients) and np.any(b < 0)
    if table.approximate and (is_float(a) or is_float(b) or is_negative):
        spend(3 + table.rows // (_ROWS_IN_A_STEP if type(b) is int and b == 2 else 60))
        return floats(a) ** floats(b)
    if isinstance(b, Quotients):
        raise Unsupported
    if is_negative:
        up, down = (power(table, a, np.maximum(full(sign * b, table.rows), 0)) for sign in (1, -1))
        return divide(table, up, down)
    if isinstance(a, Quotients):
        return Quotients(power(table, a.top, b), power(table, a.bottom, b))
    base, exponent = largest(a), largest(b)
    if (base.bit_length() - 1) * exponent > _MOST_BITS:
        raise Unsupported
    a, b = held(
        max(base**exponent, base, exponent), table.rows, a, b, cost=1 if exponent == 2 else 3
    )
    return a**b


def negative(table: Batch, a: Column) -> Column:
    return subtract(table, 0, a)


def absolute(table: Batch, a: Column) -> Column:
    return Quotients(abs(a.top), a.bottom) if isinstance(a, Quotients) else abs(a)


def floor(table: Batch, a: Column) -> Column:
    whole = floor_divide(table, a, 1)
    return table.integers(whole) if is_float(whole) and np.all(abs(whole) < WORD) else whole


def ceil(table: Batch, a: Column) -> Column:
    return negative(table, floor(table, negative(table, a)))


def compare(table: Batch, relation: str, a: Column, b: Column) -> Array:
    a, b = _crossed(table, a, b)
    spend(2 + table.rows // (16 if is_long(a) or is_long(b) else 2000))
    if is_float(a) or is_float(b):
        a, b = floats(a), floats(b)
        table.doubt(np.isnan(a - b))
    return full(RELATIONS[relation](a, b), table.rows)


def joined(columns: Sequence[Column], sizes: Iterable[int]) -> Column:
    """Columns of numbers, one after the other."""
    sizes = list(sizes)
    if any(isinstance(column, Quotients) for column in columns):
        ratios = list(map(_ratio, columns))
        return Quotients(
            joined([r.top for r in ratios], sizes), joined([r.bottom for r in ratios], sizes)
        )
    convert = floats if any(map(is_float, columns)) else lambda column: column
    arrays = [full(convert(column), size) for column, size in zip(columns, sizes, strict=True)]
    return np.concatenate(arrays) if arrays else np.zeros(0, dtype=np.int64)


OPERATIONS: dict[str, Callable[..., Column]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "//": floor_divide,
    "%": modulo,
    "**": power,
    "-x": negative,
    "abs": absolute,
    "floor": floor,
    "ceil": ceil,
}
