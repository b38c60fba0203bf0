"""Screening a sweep's bindings in batches, so that the referee sees only the doubtful ones."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from theorem_ledger.checks.backends.batch.arithmetic import joined
from theorem_ledger.checks.backends.batch.columns import (
    WORD,
    Array,
    Batch,
    Column,
    Pooled,
    Quotients,
    Unsupported,
    floats,
    full,
    take,
    values_of,
)
from theorem_ledger.checks.backends.batch.formulas import Formulas
from theorem_ledger.checks.check_context import allowance, steps_left
from theorem_ledger.checks.errors import OutOfSteps, OutOfTime
from theorem_ledger.checks.language.terms import Junction
from theorem_ledger.checks.search.spaces import Point
from theorem_ledger.checks.search.tally import Tally
from theorem_ledger.checks.search.walk import Stretch
from theorem_ledger.checks.values.domains import Upward
from theorem_ledger.checks.values.reals import FLOAT_NOISE

_MOST_FAILURES = 3
_ORIGIN = "the row of the stretches"


class Screen:
    """The stretches bind the first `depth` variables, and the others are bound here.

    `visit` is given each point that the interpreter must decide, which may lack its last variables.
    """

    def __init__(self, tally: Tally, depth: int, visit: Callable[[Point], None]) -> None:
        self.tally, self.referee, self.depth, self.visit = tally, tally.referee, depth, visit
        statement, batches = self.referee.statement, Formulas(self.referee.interpreter)
        self.names = [binder.name for binder in statement.binders]
        self.domains = [batches.formula(binder.domain) for binder in statement.binders[depth:]]
        self.where = batches.truth(statement.where) if statement.where else None
        self.claim = batches.truth(statement.claim)
        is_implication = (
            isinstance(statement.claim, Junction) and statement.claim.connective == "implies"
        )
        self.premise = batches.truth(statement.claim.parts[0]) if is_implication else None
        compared = self.referee.compared if tally.closest.is_wanted else None
        is_near_the_top = compared and any(
            part is compared for part in (statement.claim, *statement.claim.parts)
        )
        self.sides = (
            list(map(batches.formula, compared.parts)) if compared and is_near_the_top else []
        )
        self.failures = 0
        self.position: Callable[[], tuple[Point, int]] | None = None
        self._stretches: Sequence[Stretch] = ()
        self._ends: list[int] = []

    def screened(self, stretches: Sequence[Stretch]) -> bool:
        """False if it leaves them all to the interpreter."""
        if self.failures >= _MOST_FAILURES or not all(
            s.space and not s.space.is_by_shape for s in stretches
        ):
            return False
        self._stretches = stretches
        self._ends = list(accumulate(stretch.stop - stretch.start for stretch in stretches))
        first = stretches[0]  # The walk is already past the last of them.
        self.position = lambda: (first.point(first.start), first.shell)
        try:
            table = self._table(stretches)
        except OutOfSteps:
            raise
        except Exception:  # The interpreter meets the same, and knows at which binding.
            self.position = None
            return False
        self._descend(table, self.depth)
        self.position = None
        return True

    def _table(self, stretches: Sequence[Stretch]) -> Batch:
        lengths = np.diff(self._ends, prepend=0)
        owners = np.arange(len(stretches)).repeat(lengths)
        self.referee.spend(20 + 4 * len(stretches) + len(owners) // 200)
        table = Batch(len(owners), {_ORIGIN: np.arange(len(owners))})
        for name in self.names[: self.depth - 1]:
            table.columns[name] = Pooled([stretch.outer.env[name] for stretch in stretches], owners)
        runs = list(map(_integers, stretches))
        if all(run is not None for run in runs):
            last: Column = joined(runs, lengths) if len(runs) > 1 else runs[0]
        else:
            self.referee.spend(len(owners))
            last = Pooled.of(
                [s.space.item_at(i) for s in stretches if s.space for i in range(s.start, s.stop)]
            )
        table.columns[self.names[self.depth - 1]] = last
        return table

    def _point(self, table: Batch, row: int, level: int) -> tuple[Point, int]:
        """With its shell."""
        origin = int(table[_ORIGIN][row])
        stretch = self._stretches[place := bisect_right(self._ends, origin)]
        point = stretch.point(stretch.stop - self._ends[place] + origin)
        for name in self.names[self.depth : level]:
            space = self.referee.space(point)
            (value,) = values_of(take(table[name], np.array([row])), 1)
            member = space.at(0) if space.size == 1 else space.find(value)
            if member is None:
                raise RuntimeError(f"a batch left the domain of {name}")
            point = point.extended(member)
        return point, stretch.shell

    def _descend(self, table: Batch, level: int) -> None:
        self.position = partial(self._point, table, 0, self.depth)
        steps = None if self.referee.check.most_steps is None else steps_left()
        if steps and self.tally.coverage.tested is None:
            steps //= 2  # The first batch must not use up the effort with nothing to show.
        try:
            with np.errstate(all="ignore"), allowance(steps):
                if level == len(self.names):
                    sorted_rows = self._sorted(table)
                else:
                    lists = table.lists(self.domains[level - self.depth](table))
                    if table.doubtful.any() or lists.lengths.sum(dtype=float) >= WORD:
                        raise Unsupported
        except OutOfTime:
            raise
        except Exception:
            # The interpreter meets the same, if it is a fault of the statement. And it may get far
            # with steps that are too few for a batch, which works ahead of what is needed.
            self.failures += 1
            for row in range(table.rows):
                self.position = partial(self._point, table, row, self.depth)
                self.visit(self._point(table, row, level)[0])
            return
        if level == len(self.names):
            self.failures = 0
            self._settle(table, *sorted_rows)
            return
        for owners, items in lists.blocks():
            inner = table.below(owners, {self.names[level]: items}).apart()
            self._descend(inner, level + 1)

    def _sorted(self, table: Batch) -> tuple[Array, Array, Array]:
        """The rows that plainly pass, those in doubt, and those that may test something."""
        self.referee.spend(10)
        passing = self.where(table) if self.where else np.ones(table.rows, dtype=bool)
        doubtful, telling = np.zeros(table.rows, dtype=bool), passing.copy()
        if passing.any():
            rows = slice(None) if passing.all() else np.flatnonzero(passing)
            inner = table if passing.all() else table.below(rows)
            doubtful[rows] = ~self.claim(inner)
            if self.premise and self.tally.coverage.tested is None:
                telling[rows] = self.premise(inner)
            if self.sides:
                with suppress(Unsupported):  # They are not numbers.
                    doubtful[np.arange(table.rows)[rows][self._nearest(inner)]] = True
        doubtful |= table.doubtful
        return passing & ~doubtful, doubtful, telling

    def _nearest(self, table: Batch) -> Array:
        """The row that would be the closest call so far, if any. It costs the search no reach."""
        steps, rows = self.referee.check.steps, np.arange(table.rows)
        with allowance(None):
            if self.premise:
                rows = np.flatnonzero(self.premise(table))
                table = table.below(rows).apart()
            left, right = (_estimates(table, side(table)) for side in self.sides)
        self.referee.check.steps = steps
        shares = np.abs(left - right) / (np.abs(left) + np.abs(right))
        nearer = np.flatnonzero((shares > FLOAT_NOISE) & (shares < self.tally.closest.nearness))
        return rows[nearer[[shares[nearer].argmin()] if len(nearer) else []]]

    def _settle(self, table: Batch, passing: Array, doubtful: Array, telling: Array) -> None:
        coverage, counted = self.tally.coverage, 0

        def visit(row: Any) -> None:
            nonlocal counted
            self._count(table, passing, counted, row)
            counted = row + 1
            self.position = lambda: self._point(table, row, self.depth)
            self.visit(self._point(table, row, len(self.names))[0])

        # Only the interpreter knows whether a claim that holds has tested anything.
        for row in np.flatnonzero(doubtful | telling) if coverage.tested is None else ():
            if coverage.tested is None:
                visit(row)
            else:
                break
        for row in counted + np.flatnonzero(doubtful[counted:]):
            visit(row)
        self._count(table, passing, counted, table.rows)

    def _count(self, table: Batch, passing: Array, start: int, stop: int) -> None:
        if not (instances := int(np.count_nonzero(passing[start:stop]))):
            return
        rows: Any = slice(start, stop)
        if instances < stop - start:
            rows = start + np.flatnonzero(passing[rows])
        ends = {}
        for binder in self.referee.binders:
            column = table[binder.name]
            if isinstance(column, Pooled) and all(type(value) is int for value in column.values):
                column = table.numbers(column)
            if not binder.is_name and isinstance(column, np.ndarray):
                ends[binder.name] = int(column[rows].min()), int(column[rows].max())
        self.tally.coverage.met_premise = True
        self.tally.count(instances, ends)


def _estimates(table: Batch, side: Column) -> Array:
    column = table.numbers(side)
    is_quotient = isinstance(column, Quotients)
    return full(
        floats(column.top) / floats(column.bottom) if is_quotient else floats(column), table.rows
    )


def _integers(stretch: Stretch) -> Array | None:
    domain = stretch.space and stretch.space.domain
    if isinstance(domain, Upward):
        domain = range(domain.start, domain.start + stretch.stop)
    if not isinstance(domain, range):
        return None
    run = domain[stretch.start : stretch.stop]
    is_short = max(abs(run.start), abs(run.stop)) < WORD
    return np.arange(run.start, run.stop, run.step) if is_short else np.array(run, dtype=object)
