"""Every binding in order, for `checks:` and `says` alike, in pieces that can run side by side.

The bindings are numbered and cut into chunks, and piece i of k takes every k-th chunk. A piece
tells where it stopped, and `pieces` makes one result of them all.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from theorem_ledger.checks.check_context import allowance, steps_left
from theorem_ledger.checks.errors import OutOfSteps
from theorem_ledger.checks.language.statements import Statement
from theorem_ledger.checks.language.terms import Bind, is_core, is_recursive
from theorem_ledger.checks.search.draws import drawn_below
from theorem_ledger.checks.search.referee import LIMITS, NoValue, Referee, Seen
from theorem_ledger.checks.search.scope import all_before, scope_of_a_check, scope_of_a_sweep
from theorem_ledger.checks.search.spaces import Point
from theorem_ledger.checks.search.tally import Tally, concluded
from theorem_ledger.checks.search.walk import ShellWalk, Stretch
from theorem_ledger.checks.values.types import REAL, Kind
from theorem_ledger.checks.words.signatures import declaration_of
from theorem_ledger.ledger import Result

if TYPE_CHECKING:
    from theorem_ledger.checks.search.screen import Screen

_MOST_ROWS = 1 << 16
# Loading numpy takes as long as this many steps, so a small check does without.
_STEPS_BEFORE_BATCHES = 5_000
_UNBATCHED = (Kind.OBJECT, Kind.TEXT, Kind.STRATEGY)


@dataclass(frozen=True)
class SweepPlan:
    """An author's check `needs_all` its bindings, and makes `examples` draws of a random variable.

    It pauses once it has taken `look` steps.
    """

    needs_all: bool = False
    examples: int = 0
    look: int | None = None
    piece: int = 0
    pieces: int = 1


class _Ended(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


def has_endless_loop(statement: Statement) -> bool:
    loops = (term for term in statement.walk() if isinstance(term, Bind))
    return any(c.source.type.kind is Kind.ENDLESS for loop in loops for c in loop.clauses)


def recurses(statement: Statement) -> bool:
    return any(
        is_recursive(signature, statement.definitions) for signature in statement.definitions
    )


def _batched_depth(statement: Statement) -> int | None:
    """How many variables are bound one by one, where the others and the claim go in batches."""
    if not statement.binders or statement.exists or statement.samples:
        return None
    if has_endless_loop(statement) or recurses(statement):
        return None
    if any(
        op.is_measure or (op.name.isidentifier() and REAL in (op.result, op.result.item))
        for op in statement.ops
    ):
        return None
    if any(
        kind in _UNBATCHED for t in statement.walk() for kind in (t.type.kind, t.type.item.kind)
    ):
        return None
    # A batch works ahead, on values for which an author's word may take without end.
    if any(op.folder and not declaration_of(op).batch for op in statement.ops):
        return None
    # A member of a batch is found again by equality, which two lists need not have.
    are_plain = [
        is_core(binder.domain, "..", "range", "listed")
        and (binder.is_name or binder.domain.type.item.kind not in (Kind.LIST, Kind.ENDLESS))
        for binder in statement.binders
    ]
    return 1 + max((level for level, is_plain in enumerate(are_plain) if not is_plain), default=0)


def finished(result: Result, statement: Statement, *, needs_all: bool) -> Result:
    """With its outcome and its scope, which follow from its coverage."""
    coverage = result.coverage
    assert coverage is not None
    is_found = result.counterexample is not None or result.witness is not None
    if not is_found:
        result = concluded(result, statement, needs_all=needs_all)
    if needs_all:
        result = replace(
            result, exhaustive=not coverage.samples and (is_found or coverage.is_finished)
        )
        return replace(result, scope=scope_of_a_check(statement, result, coverage.samples))
    is_whole = coverage.is_finished and not (
        coverage.samples or coverage.by_shape or result.undecided or coverage.ties
    )
    result = replace(result, exhaustive=is_whole)
    return replace(result, scope=scope_of_a_sweep(statement, result))


def sweep(referee: Referee, plan: SweepPlan) -> Result:
    """A `says` takes one value of each shape first, where a domain has shapes, and then all."""
    referee.by_shape, most_steps = not plan.needs_all, referee.check.most_steps
    first = _pass(referee, plan)
    if not first.coverage or not first.coverage.by_shape or first.outcome in ("refuted", "error"):
        return first
    referee.by_shape, referee.check.most_steps = False, most_steps
    second = _pass(referee, plan)
    is_whole = second.coverage and second.coverage.is_finished
    return second if is_whole or second.outcome in ("refuted", "error") else first


def _pass(referee: Referee, plan: SweepPlan) -> Result:
    search = _Sweep(referee, plan)
    try:
        result = search.tally.closest.added_to(search.run())
    except _Ended as ended:
        result = ended.result
    except NoValue as fault:
        tally = search.tally
        return Result(
            "error", instances=tally.result.instances, message=str(fault), coverage=tally.coverage
        )
    finally:
        search.close_chunk()
    search.coverage.samples = list(referee.check.samples)
    return finished(result, referee.statement, needs_all=plan.needs_all)


class _Sweep:
    def __init__(self, referee: Referee, plan: SweepPlan) -> None:
        self.referee, self.plan, self.check = referee, plan, referee.check
        self.tally = Tally(referee, needs_all=plan.needs_all)
        self.coverage, self.binders = self.tally.coverage, referee.binders
        self.random_from = next((i for i, b in enumerate(self.binders) if b.is_random), None)
        self.batched_depth = _batched_depth(referee.statement)
        self.whole = len(self.binders) if self.random_from is None else self.random_from
        self.walk = ShellWalk(referee, self.batched_depth or self.whole, lists_all=plan.needs_all)
        self.screen: Screen | None = None
        self.at: tuple[Point, int] | None = None  # the binding at hand, and its shell
        self.shell = self.chunk = self.counted = 0
        self.first_step, self.patience = self.check.steps, self.check.patience
        # The bindings with no witness so far, the steps of the first, and those of the hardest hit.
        self.missed: list[Point] = []
        self.steps_of_a_miss = self.steps_of_a_hit = 0

    def run(self) -> Result:
        try:
            for position, stretches in self._batches():
                self.coverage.bindings = position
                if self.plan.look and self.check.steps - self.first_step > self.plan.look:
                    return self.tally.result
                if not self._screened(stretches):
                    for stretch in stretches:
                        self._interpret(stretch)
                self.at = None
            self.coverage.is_finished = True
        except OutOfSteps as spent:
            if self.coverage.tested is None and self.at and not self.coverage.bindings:
                self.tally.undecided(self.at[0], str(spent))
            self._note_passed()
        if self.missed and self.steps_of_a_hit * 100 < self.steps_of_a_miss:
            self._suspect(self.missed[0])  # The earlier witnesses gave no sign of moving away.
        return self.tally.result

    def close_chunk(self) -> None:
        if self.plan.pieces > 1:
            self.coverage.chunks.append([self.chunk, self.tally.result.instances - self.counted])
            self.counted = self.tally.result.instances

    def _batches(self) -> Iterator[tuple[int, list[Stretch]]]:
        """This piece's bindings, some at a time, each time with the number of the first."""
        piece, pieces = self.plan.piece, self.plan.pieces
        position = end = rows = 0
        chunks = -1
        batch: list[Stretch] = []
        stretches = iter(self.walk)
        while True:
            steps = self.check.steps
            try:
                rest = next(stretches, None)
            except Exception:
                yield from [(position - rows, batch)] * bool(batch)
                self.coverage.bindings = position
                raise
            finally:
                self._note_shapes()
            if rest is None:
                break
            if chunks % pieces != piece and position < end:
                self.check.steps = steps  # Walking past another piece's chunk is no effort of ours.
            while rest.start < rest.stop:
                if position == end:
                    self.close_chunk()
                    chunks, self.chunk, end = chunks + 1, end, end + max(1, end // (pieces * 4))
                is_mine = chunks % pieces == piece
                taken, rest = rest.cut(min(end - position, _MOST_ROWS - rows if is_mine else end))
                position += taken.stop - taken.start
                if is_mine:
                    batch.append(taken)
                    rows += taken.stop - taken.start
                    if position == end or rows == _MOST_ROWS or not self.screen:
                        yield position - rows, batch
                        batch, rows = [], 0
        yield from [(position - rows, batch)] * bool(batch)
        self.coverage.bindings = position

    def _note_shapes(self) -> None:
        """Also those that fall to another piece, since the second pass is cut up differently."""
        for name in self.walk.by_shape:
            if name not in self.coverage.by_shape:
                self.coverage.by_shape.append(name)
                if self.check.most_steps is not None:
                    self.check.most_steps -= steps_left() // 10  # It is kept for the second pass.

    def _screened(self, stretches: list[Stretch]) -> bool:
        if not self.batched_depth:
            return False
        is_nested = self.batched_depth < len(self.binders) and any(
            b.most_values > 500 for b in self.binders
        )
        if not self.screen and (
            is_nested or self.check.steps - self.first_step > _STEPS_BEFORE_BATCHES
        ):
            from theorem_ledger.checks.search.screen import Screen

            self.screen = Screen(self.tally, self.batched_depth, self._visit)
        self.shell = stretches[0].shell
        return bool(
            self.screen
            and not self.check.samples
            and not self.coverage.by_shape
            and self.screen.screened(stretches)
        )

    def _interpret(self, stretch: Stretch, *, is_numbered: bool = True) -> None:
        self.shell = stretch.shell if is_numbered else self.shell
        for index in range(stretch.start, stretch.stop):
            self.at = stretch.outer, self.shell
            try:
                point = stretch.point(index)
            except LIMITS as limit:
                self._before_doubt()
                self.tally.limited(stretch.outer, limit)
            else:
                self._visit(point)
            self.coverage.bindings += is_numbered

    def _visit(self, point: Point) -> None:
        self.at = point, self.shell
        if len(point.members) < self.whole:
            for stretch in ShellWalk(
                self.referee, self.whole, point, lists_all=self.plan.needs_all
            ):
                self._interpret(stretch, is_numbered=False)
        elif self.random_from is None:
            self._test(point)
        elif found := drawn_below(self.tally, point, self.plan.examples):
            raise _Ended(self.tally.found(found))

    def _test(self, point: Point) -> None:
        steps = self.check.steps
        try:
            seen = self.referee.test(point)
        except LIMITS as limit:
            self._before_doubt()
            self.tally.limited(point, limit)
            return
        if seen in (Seen.OPEN, Seen.NO_WITNESS, Seen.TIED_AGAINST):
            self._before_doubt()
        self.tally.saw(point, seen)
        if seen is Seen.FOUND:
            raise _Ended(self.tally.found(point))
        if self.check.most_steps is None or self.coverage.suspect is not None:
            return
        if seen is Seen.NO_WITNESS:
            self.steps_of_a_miss = self.steps_of_a_miss or self.check.steps - steps
            self.missed.append(point)
            # Enough for a later witness that is about as far as the earlier ones.
            share = min(1, max(1 / 50, 4 * self.steps_of_a_hit / self.steps_of_a_miss))
            self.check.patience = int(self.patience * share)
        elif seen is Seen.PASSED and self.missed:
            self._look_again()
        elif seen is Seen.PASSED:
            self.steps_of_a_hit = max(self.steps_of_a_hit, self.check.steps - steps)

    def _look_again(self) -> None:
        """A later binding has a witness, so the earlier ones should have one too."""
        self.check.patience = 16 * self.patience
        while self.missed:
            point, seen = self.missed[0], Seen.NO_WITNESS
            with suppress(*LIMITS), allowance(steps_left() * 3 // 4):
                seen = self.referee.test(point)
            if seen is Seen.NO_WITNESS:
                self._suspect(point)
                self.check.patience = self.patience // 50
                return
            self.tally.result.undecided -= 1
            self.tally.saw(self.missed.pop(0), seen)
            if seen is Seen.FOUND:
                raise _Ended(self.tally.found(point))
        self.check.patience, self.steps_of_a_miss = self.patience, 0
        if not self.tally.result.undecided:
            self.coverage.undecided = None

    def _suspect(self, point: Point) -> None:
        self.referee.interpreter.trace.clear()
        self.tally.suspect(point, "no witness was found for an endless `any`")
        self.missed.clear()

    def _before_doubt(self) -> None:
        if self.coverage.undecided is None:
            self._note_passed()

    def _note_passed(self) -> None:
        """What lies before the first binding that was not decided."""
        if self.coverage.undecided is not None or self.plan.needs_all:
            return
        with allowance(None):
            batched = self.screen and self.screen.position
            point, shell = batched() if batched else self.at or (self.walk.at, self.walk.shell)
            self.coverage.passed = all_before(self.referee.statement, point, shell)
        self.coverage.instances_before = self.tally.result.instances
