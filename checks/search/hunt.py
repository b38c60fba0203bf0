"""A search that follows a claim's margin. Floats steer it, and the referee decides."""

from __future__ import annotations

import random
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from theorem_ledger.checks.check_context import allowance, spend, steps_left
from theorem_ledger.checks.errors import OutOfSteps
from theorem_ledger.checks.search.annealing import Annealing
from theorem_ledger.checks.search.closest import with_closest_call
from theorem_ledger.checks.search.edges import corners
from theorem_ledger.checks.search.gradients import charted, descend
from theorem_ledger.checks.search.referee import LIMITS, Referee
from theorem_ledger.checks.search.scope import largest_in
from theorem_ledger.checks.search.scoring import (
    NOWHERE,
    OUTSIDE,
    Found,
    Scorer,
    passing_over_limits,
)
from theorem_ledger.checks.search.shrinking import changed, completed, shrunk
from theorem_ledger.checks.search.sides import asserted_inequalities, why_no_closest_call
from theorem_ledger.checks.search.spaces import Member, Point, Space
from theorem_ledger.checks.search.walk import ShellWalk
from theorem_ledger.checks.values.costs import weight
from theorem_ledger.ledger import Result, count, roughly

_STEPS_FOR_A_DRAW = 4_000
_FIRST_OF_ENDLESS = 5
_MOST_SEEDS = 256
_LARGEST_SIZE = 32  # of the vectors whose gradient is followed


class _Enough(BaseException):
    """The draws have had their share of the effort."""


def hunt(referee: Referee) -> Result:
    search = _Hunt(referee)
    scorer = search.scorer
    try:
        with suppress(OutOfSteps):
            search.run()
        # What floats passed is no evidence, so the closest bindings are tested exactly.
        nearest = [point for _, point in reversed(scorer.closest[-3:])]
        referee.deadline = NOWHERE
        tested = next(
            filter(scorer.tested, filter(None, [*nearest, scorer.inside, *search.starts[:3]])), None
        )
    except Found as found:
        result = shrunk(referee, found.point)
        result.scope = f"a counterexample, after {count(scorer.screened, 'binding')} of the search"
        result.instances += len(scorer.passed)
        return result
    screened = count(scorer.screened, "binding")
    if tested is None:
        return Result("vacuous", scope=f"{screened} screened, and none tested it")
    sizes = (b.name for b in referee.binders if not b.is_name and b.name in scorer.largest)
    ends = [f"{name} as far as {roughly(scorer.largest[name])}" for name in sizes]
    scope = f"{screened} screened by their margin" + f", with {', '.join(ends)}" * bool(ends)
    result = Result("confirmed", instances=len(scorer.passed), scope=scope)
    result.notes = [f"Floats screened them, and exact arithmetic then tested {result.instances:,}."]
    result.largest = largest_in(referee.statement, scorer.passed)
    has_margin = len(scorer.distances) > 1 and asserted_inequalities(referee.statement)
    if not has_margin or not any(tested is point for point in nearest):
        result.no_closest_call = why_no_closest_call(referee.statement)
        return result
    with allowance(None):
        return with_closest_call(result, referee, tested)


class _Hunt:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.scorer = referee, Scorer(referee)
        self.generator, self.budget = random.Random(referee.check.seed), steps_left()
        self.scored: list[tuple[float, Point]] = []

    @property
    def starts(self) -> list[Point]:
        return [point for _, point in sorted(self.scored, key=lambda pair: pair[0])]

    def run(self) -> None:
        if self.referee.statement.is_random:
            self._draw(keep=self.budget * 7 // 8)
            spaces = [member.space for start in self.starts[:1] for member in start.members]
            if not all(space.guide and space.guide.draw for space in spaces if space.is_random):
                self._draw(keep=self.budget * 2 // 3)
        self._seed()
        for start in self.starts[:2] * 2:
            self._aim(start)
        first = self.starts[:1]
        if self.referee.statement.is_random and not any(
            _moves(m) for p in first for m in p.members
        ):
            self._draw(keep=0)
            return
        annealing = Annealing(self.scorer, self.generator, self.starts)
        if first and charted(first[0]):
            annealing.run(keep=self.budget * 3 // 4)
            while steps_left() > self.budget // 10:
                self._descend()
        annealing.run(keep=0)

    def _score(self, points: list[Point]) -> None:
        self.scored += zip(self.scorer.scores(points, [True] * len(points)), points, strict=True)

    def _seed(self) -> None:
        """With the first bindings and the edge cases."""
        walk = ShellWalk(self.referee, len(self.referee.binders))
        first = (s.point(i) for s in walk if not s.limit for i in range(s.start, s.stop))
        edges = corners(self.referee, Point(), ())
        for source in [edges] if self.referee.statement.is_random else [first, edges]:
            with passing_over_limits(self.budget // 30):
                for size in (1, 1, 2, 4, 8, 16, 32, 64, _MOST_SEEDS // 2):
                    if points := list(islice(source, size)):
                        self._score(points)

    def _descend(self) -> None:
        generator, point = self.generator, self.generator.choice(self.starts)
        with passing_over_limits(max(self.budget // 8, 150_000)):
            spend(1_000)
            sizes = {name for level in charted(point) for name in point.members[level].space.given}
            for level, binder in enumerate(self.referee.binders):
                if binder.name in sizes and type(point.env[binder.name]) is int:
                    size = generator.randint(1, generator.choice((6, _LARGEST_SIZE, _LARGEST_SIZE)))
                    proposal = Member(size, None, point.members[level].space)
                    point = changed(self.referee, point, level, proposal, generator) or point
            descend(self.scorer, point, generator, generator.choice((60, 120)))

    def _draw(self, keep: int) -> None:
        """Hypothesis draws the random variables, and climbs toward a small margin by itself."""
        from theorem_ledger.checks.search.hypothesis_setup import explore, reject, steer, up_to

        def example(draw: Callable[[Any], Any]) -> None:
            def choose(level: int, space: Space) -> Member:
                if space.is_random:
                    return space.drawn(draw)
                return space.at(draw(up_to(_FIRST_OF_ENDLESS if space.is_endless else space.size)))

            # Hypothesis needs the same draws to go the same way, so the effort cannot cut in.
            point, known = None, len(self.scored)
            with suppress(*LIMITS), allowance(None):
                spend(_STEPS_FOR_A_DRAW)
                point = completed(self.referee, Point(), choose)
                spend(sum(map(weight, point.env.values())) if point else 0)
            try:
                # Once some binding is affordable, no costly draw may starve the search.
                with passing_over_limits(self.budget // (30 if self.scorer.passed else 2)):
                    if point:
                        self._score([point])
                        if self.scored[-1][0] < OUTSIDE:
                            self.scorer.tested(point)
            except Exception as error:
                raise _Enough(error) from None
            if steps_left() < max(keep, _STEPS_FOR_A_DRAW):
                raise _Enough
            if len(self.scored) == known or self.scored[-1][0] == NOWHERE:
                reject()
            steer(-self.scored[-1][0])

        try:
            explore(example, max(1, (steps_left() - keep) // _STEPS_FOR_A_DRAW), steered=True)
        except _Enough as enough:
            if enough.args:
                raise enough.args[0] from None

    def _aim(self, start: Point) -> None:
        """Let a domain search for members that meet the values in the rest of the claim."""
        for level, (_, _, space) in enumerate(start.members):
            if not space.guide or not space.guide.toward:
                continue
            with passing_over_limits(self.budget):
                self.referee.test(start)
                parts, name = (
                    [*self.referee.interpreter.trace, *start.env.items()],
                    space.binder.name,
                )
                others = [
                    x
                    for part, x in parts
                    if name not in ({part} if isinstance(part, str) else part.free)
                ]
                for member in space.members(space.guide.toward(others, self.generator)):
                    if point := changed(self.referee, start, level, member, self.generator):
                        self._score([point])


def _moves(member: Member) -> bool:
    return bool(member.space.guide and member.space.guide.move)
