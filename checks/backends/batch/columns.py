"""Many values of one term, one for each row of a table of bindings."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

import numpy as np

from theorem_ledger.checks.check_context import spend
from theorem_ledger.checks.errors import OutOfSteps
from theorem_ledger.checks.values.domains import Finite
from theorem_ledger.checks.values.intervals import Interval
from theorem_ledger.checks.values.reals import Real
from theorem_ledger.plumbing import simplest

T = TypeVar("T")
Array: TypeAlias = Any
# An array, a Quotients, Lists or a Pooled. A plain number or truth value stands for every row.
Column: TypeAlias = Any

WORD = 2**62  # Integers below this are held in 64 bits, and others as Python's.
ROWS_IN_A_BLOCK = 1 << 16
_COUNTING = np.arange(ROWS_IN_A_BLOCK)
_MOST_ITEMS = 1 << 22


class Unsupported(Exception):
    """This term, or these values, are for the interpreter."""


@dataclass(frozen=True)
class Quotients:
    """Fractions that need not be in lowest terms. `bottom` is positive."""

    top: Column
    bottom: Column


@dataclass(frozen=True)
class Lists:
    """Row r has `lengths[r]` of the `items`, from `starts[r]`. Without items, those are ranges."""

    starts: Array
    lengths: Array
    items: Column = None

    @classmethod
    def packed(cls, lengths: Array, items: Column) -> Lists:
        return cls(np.cumsum(lengths) - lengths, lengths, items)

    def at(self, places: Array) -> Column:
        return places if self.items is None else take(self.items, places)

    def flat(self) -> tuple[Array, Column]:
        """All the items, with the row that each belongs to."""
        spend(10 + require_few(int(self.lengths.sum())) // 200)
        owners = np.repeat(np.arange(len(self.lengths)), self.lengths)
        shifts = self.starts - np.cumsum(self.lengths) + self.lengths
        return owners, self.at(np.arange(len(owners)) + shifts[owners])

    def blocks(self) -> Iterator[tuple[Array, Column]]:
        """The items in order, some at a time, with the row that each belongs to."""
        if self.lengths.sum(dtype=float) >= WORD:
            raise Unsupported
        ends = np.cumsum(self.lengths)
        shifts = self.starts - ends + self.lengths
        total = int(ends[-1]) if len(ends) else 0
        for low in range(0, total, ROWS_IN_A_BLOCK):
            high = min(low + ROWS_IN_A_BLOCK, total)
            spend(15 + (high - low) // 200)
            first, last = np.searchsorted(ends, (low, high - 1), side="right")
            counts = self.lengths[first : last + 1].copy()
            counts[0] = ends[first] - low
            counts[-1] -= ends[last] - high
            places = np.repeat(shifts[first : last + 1] + low, counts)
            places += _COUNTING[: high - low]
            yield np.repeat(np.arange(first, last + 1), counts), self.at(places)


@dataclass(frozen=True)
class Pooled:
    """Row r has the value `values[index[r]]`, just as the interpreter would hold it."""

    values: Sequence[Any]
    index: Array
    derived: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, values: Sequence[Any]) -> Pooled:
        return cls(values, np.arange(len(values)))

    @classmethod
    def made(cls, values: Sequence[Any], work: Callable[..., T], known: T) -> Pooled:
        """Where what `work` would give is known already."""
        return cls(values, np.arange(len(values)), {(work, ()): known})

    def once(self, work: Callable[..., T], *options: object) -> T:
        """`work(values, *options)`, which all columns of these values share."""
        if (key := (work, options)) not in self.derived:
            self.derived[key] = work(self.values, *options)
        found: T = self.derived[key]
        return found


class Deferred(Sequence[Any]):
    """The values of a pool that is mostly read through what is `derived` from it."""

    def __init__(self, count: int, value_at: Callable[[int], Any]) -> None:
        self._count, self._value_at = count, cache(value_at)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, place: Any) -> Any:
        return self._value_at(range(self._count)[place])


def take(column: Column, rows: Array) -> Column:
    match column:
        case np.ndarray():
            return column[rows]
        case Quotients():
            return Quotients(take(column.top, rows), take(column.bottom, rows))
        case Lists():
            return Lists(column.starts[rows], column.lengths[rows], column.items)
        case Pooled():
            return Pooled(column.values, column.index[rows], column.derived)
    return column


def full(column: Column, rows: int) -> Array:
    if isinstance(column, np.ndarray):
        return column
    is_long = type(column) is int and abs(column) >= WORD
    return np.full(rows, column, dtype=object if is_long else None)


def values_of(column: Column, rows: int) -> list[Any]:
    """As the interpreter holds them. A float that is no number becomes None."""
    match column:
        case Pooled():
            return [column.values[place] for place in column.index.tolist()]
        case Quotients():
            parts = values_of(column.top, rows), values_of(column.bottom, rows)
            return list(map(simplest, map(Fraction, *parts)))
        case Lists():
            spans = zip(column.starts.tolist(), column.lengths.tolist(), strict=True)
            if column.items is None:
                return [range(start, start + length) for start, length in spans]
            owners, items = column.flat()
            listed = iter(values_of(items, len(owners)))
            return [tuple(islice(listed, length)) for _, length in spans]
    array = full(column, rows)
    if array.dtype.kind == "f":
        spend(2 * rows)
        return [simplest(Fraction(x)) if math.isfinite(x) else None for x in array.tolist()]
    return list(array.tolist())


def estimate(value: Any) -> float:
    """NaN for a measure that is not known without a search."""
    if isinstance(value, Real):
        try:
            return value.estimate()
        except OutOfSteps:
            raise
        except ValueError:
            return math.nan
    low, high = value.bounds() if isinstance(value, Interval) else (value, value)
    try:
        return float(low) if low is high or high - low < 1 else math.nan
    except OverflowError:
        return math.inf if low > 0 else -math.inf


def floats(a: Column) -> Any:
    if not isinstance(a, np.ndarray):
        return np.float64(estimate(a))
    return np.array(list(map(estimate, a))) if a.dtype == object else a.astype(float, copy=False)


def _integers(values: Sequence[int]) -> Array:
    fits = min(values, default=0) > -WORD and max(values, default=0) < WORD
    return np.array(values, dtype=np.int64 if fits else object)


def numbers_from(values: Sequence[Any], approximate: bool) -> Column:
    """None stands where a row has no value."""
    if isinstance(values, Deferred):
        raise Unsupported
    spend(len(values) // 8)
    values = [0 if value is None else value for value in values]
    kinds = set(map(type, values))
    if kinds <= {int}:
        return _integers(values)
    if approximate and all(issubclass(kind, int | Fraction | Interval) for kind in kinds - {bool}):
        if bool not in kinds:
            if any(issubclass(kind, Interval) and not issubclass(kind, Real) for kind in kinds):
                raise Unsupported  # A measure is narrowed only where it is compared.
            spend(len(values) // 2)
            return np.array(list(map(estimate, values)))
    elif kinds <= {int, Fraction}:
        return Quotients(
            *(_integers([getattr(x, end) for x in values]) for end in ("numerator", "denominator"))
        )
    raise Unsupported


def lists_from(values: Sequence[Any]) -> Lists:
    def items(value: Any) -> Sequence[Any]:
        if isinstance(value, Finite) and value.exhaustive and value.size <= ROWS_IN_A_BLOCK:
            return list(value)
        if isinstance(value, tuple | None) or (
            isinstance(value, range) and not value[_MOST_ITEMS:]
        ):
            return value or ()
        raise Unsupported

    if isinstance(values, Deferred):
        raise Unsupported
    listed = list(map(items, values))
    lengths = np.array(list(map(len, listed)), dtype=np.int64)
    spend(len(listed) + require_few(int(lengths.sum())) // 16)
    return Lists.packed(lengths, Pooled.of(list(chain.from_iterable(listed))))


def require_few(items: int) -> int:
    if items > _MOST_ITEMS:
        raise Unsupported
    return items


class Batch:
    """Bindings. Row r has the variables of row `index[r]` of `parent`, and then `columns`.

    A row for which a term has no plain value is marked in `doubtful`, at the top, and goes on with
    any value. Only the interpreter can say what is the matter with it.
    """

    def __init__(
        self,
        rows: int,
        columns: Mapping[str, Column],
        *,
        approximate: bool = False,
        parent: Batch | None = None,
        index: Array = None,
    ) -> None:
        self.rows, self.columns, self.approximate = rows, dict(columns), approximate
        self.parent, self.index = parent, index
        self.worked_out: dict[str, Column] = {}
        self.doubtful: Array = None if parent else np.zeros(rows, dtype=bool)

    def __getitem__(self, name: str) -> Column:
        if name not in self.columns:
            assert self.parent is not None
            above = self.parent[name]
            self.columns[name] = above if self.index is None else take(above, self.index)
        return self.columns[name]

    def below(self, index: Array, columns: Mapping[str, Column] | None = None) -> Batch:
        """Some of the rows, or all of them where `index` is None."""
        rows = self.rows if index is None else len(index)
        return Batch(rows, columns or {}, approximate=self.approximate, parent=self, index=index)

    def apart(self) -> Batch:
        """The same rows, with doubts of their own."""
        table = self.below(None)
        table.doubtful = np.zeros(self.rows, dtype=bool)
        return table

    def doubt(self, mask: Column) -> None:
        if np.any(mask):
            table, rows = self, np.flatnonzero(full(mask, self.rows))
            while table.doubtful is None and table.parent:
                table, rows = table.parent, rows if table.index is None else table.index[rows]
            table.doubtful[rows] = True

    def numbers(self, column: Column) -> Column:
        if isinstance(column, Pooled):
            return take(column.once(numbers_from, self.approximate), column.index)
        if isinstance(column, Lists | bool) or np.asarray(column).dtype.kind == "b":
            raise Unsupported
        return column

    def floats(self, column: Column) -> Array:
        """Only an approximate table has them."""
        if not self.approximate:
            raise Unsupported
        return floats(full(self.numbers(column), self.rows))

    def whole(self, column: Column) -> Array:
        """Integers of any length."""
        column = self.numbers(column)
        if isinstance(column, Quotients) or full(column, 0).dtype.kind == "f":
            raise Unsupported
        return full(column, self.rows)

    def integers(self, column: Column) -> Array:
        """In 64 bits."""
        column = self.numbers(column)
        if isinstance(column, Quotients):
            self.doubt(column.top % column.bottom != 0)
            column = column.top // column.bottom
        array = full(column, self.rows)
        if array.dtype != np.int64 and not np.all((abs(array) < WORD) & (array == array // 1)):
            raise Unsupported
        return array.astype(np.int64, copy=False)

    def truths(self, column: Column) -> Array:
        if isinstance(column, Pooled):
            if not set(map(type, column.values)) <= {bool, type(None)}:
                raise Unsupported
            self.doubt(np.array([value is None for value in column.values])[column.index])
            return np.array(column.values, dtype=bool)[column.index]
        if isinstance(column, Lists | Quotients) or full(column, 0).dtype != bool:
            raise Unsupported
        return full(column, self.rows)

    def lists(self, column: Column) -> Lists:
        found = (
            take(column.once(lists_from), column.index) if isinstance(column, Pooled) else column
        )
        if not isinstance(found, Lists):
            raise Unsupported
        return found
