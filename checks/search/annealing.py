"""Annealing from many small starts. All chains move at once, so that one batch scores them."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from theorem_ledger.checks.check_context import spend, steps_left
from theorem_ledger.checks.search import moves
from theorem_ledger.checks.search.scoring import (
    NOWHERE,
    OUTSIDE,
    Scorer,
    is_tie,
    passing_over_limits,
)
from theorem_ledger.checks.search.shrinking import changed, completed
from theorem_ledger.checks.search.spaces import Member, Point, Space
from theorem_ledger.checks.values.costs import weight
from theorem_ledger.checks.values.types import Kind

_MOST_CHAINS = 48
_GENERATIONS = 500  # The chains are so few that the effort lasts at least this long.
# The bindings are so light that it lasts for about this many.
_BINDINGS, _STEPS_FOR_A_LIGHT_ONE = 100_000, 150
_STEPS_FOR_A_MOVE = 22
_FINEST = 2**64
# A margin often closes as an object grows, and never passes 0. That would lead a chain astray.
_THRIFTS = (0, 0.5, 1)
_HEATS = (0.0, 0.1, 0.3, 1.0)
_FIRST_WEIGHT = 40
_FIRST_SIZES = 5


@dataclass
class _Chain:
    """It ends after `patience` moves without a new best. `rise` is the size of a worse move."""

    is_relative: bool
    shuns_ties: bool
    heat: float
    patience: int
    room: float  # its share of the weight that is allowed
    thrift: float  # the power of the weight by which its scores are multiplied
    trail: list[Point] = field(default_factory=list)
    score: float = NOWHERE
    best: float = NOWHERE
    rise: float = 0
    idle: int = 0


class Annealing:
    """`starts` are good bindings that are known already."""

    def __init__(self, scorer: Scorer, generator: random.Random, starts: Sequence[Point]) -> None:
        self.scorer, self.referee, self.generator, self.starts = (
            scorer,
            scorer.referee,
            generator,
            starts,
        )
        self.free = [
            level for level, binder in enumerate(self.referee.binders) if not binder.is_name
        ]
        self.chains: list[_Chain] = []
        self.elite: defaultdict[object, list[tuple[float, Point]]] = defaultdict(list)
        # A binding may weigh this much. It follows what the claim costs.
        self.most_weight: float = _FIRST_WEIGHT
        spaces = (member.space for start in starts[:1] for member in start.members)
        self.can_pick = all(not s.is_random or (s.guide and s.guide.draw) for s in spaces)
        self.has_objects = any(_is_sized(member) for start in starts for member in start.members)

    def run(self, keep: int) -> None:
        """Until only `keep` steps are left."""
        count, share = 2, self.scorer.budget // _GENERATIONS + 2_000
        while steps_left() > keep + _STEPS_FOR_A_MOVE * count:
            self.chains = self.chains[:count] + [
                self._chain() for _ in range(count - len(self.chains))
            ]
            before = steps_left()
            heaviest = self._generation(min(max(8 * share, self.scorer.budget // 20), before))
            steps = before - steps_left()
            if steps > 2 * share and count == 1:
                self.most_weight = max(0.9 * heaviest, 2)
            elif (
                steps > count * (_STEPS_FOR_A_LIGHT_ONE + self.scorer.budget // _BINDINGS)
                and self.most_weight > _FIRST_WEIGHT
            ):
                self.most_weight *= 0.98
            elif heaviest > self.most_weight / 2 or not heaviest:
                self.most_weight *= 1.05 if count >= 8 else 1.01
            count = max(1, count * 2 // 3) if steps > share else min(count + 1, _MOST_CHAINS)

    def _chain(self) -> _Chain:
        pick = self.generator
        is_relative = pick.random() < (0.85 if self.has_objects else 0.5)
        # Where a binding is costly, there is still effort for many starts.
        longest = 8 + self.scorer.budget * self.scorer.screened // (
            40 * (self.scorer.budget - steps_left()) + 1
        )
        patience = min(pick.choice((15, 30, 60, 120)) * min(len(self.free), 3), longest)
        return _Chain(
            is_relative,
            pick.random() < (0.75 if self.has_objects else 0.4),
            pick.choice(_HEATS),
            patience,
            1 / pick.choice((1, 1, 2, 4)),
            pick.choice(_THRIFTS),
        )

    def _generation(self, most_steps: int) -> int:
        """One move of each chain. Gives the weight of the heaviest binding."""
        moving: list[tuple[_Chain, Point, float, float]] = []
        heaviest = 0
        for number, chain in enumerate(self.chains):
            if chain.idle > chain.patience:
                chain = self.chains[number] = self._chain()
            chain.idle += 1
            point = self._attempt(lambda: self._next(chain), most_steps)  # noqa: B023
            if point and (size := _weight(point)) <= max(
                self.most_weight * chain.room, min(self.most_weight, _FIRST_WEIGHT)
            ):
                heaviest = max(heaviest, size)
                slack = -chain.heat * chain.rise * math.log(1 - self.generator.random())
                # The first worse move shows how large one is.
                is_open = chain.score >= OUTSIDE or (chain.heat and not chain.rise)
                moving.append(
                    (
                        chain,
                        point,
                        NOWHERE if is_open else chain.score + slack,
                        max(1, size / _FIRST_WEIGHT) ** chain.thrift,
                    )
                )
        if moving:
            chains, points, ceilings, _ = zip(*moving, strict=True)
            relative = [chain.is_relative for chain in chains]
            scores = self._attempt(
                lambda: self.scorer.scores(points, relative, ceilings), most_steps
            )
            for (chain, point, ceiling, factor), score in zip(moving, scores or (), strict=False):
                self._consider(
                    chain,
                    point,
                    score if is_tie(score) or score >= OUTSIDE else score * factor,
                    ceiling,
                )
        return heaviest

    def _attempt(self, work: Callable[[], Any], most_steps: int) -> Any:
        """None where it wanders past a limit."""
        with passing_over_limits(most_steps):
            spend(_STEPS_FOR_A_MOVE)
            return work()
        return None

    def _consider(self, chain: _Chain, point: Point, score: float, ceiling: float) -> None:
        # Sharp inequalities have wide plateaus of equality, which would trap it.
        if score == NOWHERE or (chain.shuns_ties and is_tie(score) and chain.trail):
            return
        score = 1 if chain.shuns_ties and is_tie(score) else score
        if chain.score < score < OUTSIDE:
            chain.rise = min(chain.rise or NOWHERE, 4 * (score - chain.score)) * 0.9 + 0.1 * (
                score - chain.score
            )
        if score > ceiling or (score >= OUTSIDE and score > chain.score):
            return
        chain.score, chain.trail = score, [*chain.trail[-15:], point]
        if score < chain.best:
            chain.idle = 0 if score < chain.best * 0.999 or score >= OUTSIDE else chain.idle // 2
            chain.best = score
            elite = self.elite[chain.is_relative, chain.thrift * self.has_objects]
            if score < OUTSIDE and not is_tie(score) and (len(elite) < 8 or score < elite[-1][0]):
                elite[:] = sorted([*elite, (score, point)], key=lambda pair: pair[0])[:8]

    def _next(self, chain: _Chain) -> Point | None:
        generator = self.generator
        if not chain.trail or (chain.score >= OUTSIDE and generator.random() < 0.2):
            return self._start(chain)
        point: Point | None = chain.trail[-1]
        if len(chain.trail) > 2 and not self.has_objects and generator.random() < 0.35:
            return self._onward(generator.choice(chain.trail[:-1]), chain.trail[-1])
        levels = _movable(chain.trail[-1], self.free, generator)
        for level in sorted(
            generator.sample(levels, 1 + (len(levels) > 1 and generator.random() < 0.3))
        ):
            if point:
                proposal = moves.moved(point.members[level], generator)
                point = changed(self.referee, point, level, proposal, generator)
        return point

    def _start(self, chain: _Chain) -> Point | None:
        is_random = self.referee.statement.is_random
        generator, elite = (
            self.generator,
            self.elite[chain.is_relative, chain.thrift * self.has_objects],
        )
        if elite and generator.random() < (0.2 if self.has_objects or is_random else 0.5):
            return generator.choice(elite)[1]
        if self.starts and generator.random() < (0.1 if self.can_pick else 1):
            return self.starts[
                int(len(self.starts) * generator.random() ** (1 if is_random else 3))
            ]
        point = generator.choice(self.starts) if self.has_objects else None
        if point is None:
            return completed(self.referee, Point(), self._pick)
        for level in self.free:
            if point and (guide := (member := point.members[level]).space.guide) and guide.draw:
                proposal = Member(guide.draw(generator), None, member.space)
                point = changed(self.referee, point, level, proposal, generator)
        return point

    def _pick(self, level: int, space: Space) -> Member | None:
        """What a domain of objects grows with is mostly small."""
        users = (b for b in self.referee.binders if space.binder.name in b.domain.free)
        is_size = any(
            user.domain.type.item.kind not in (Kind.INTEGER, Kind.NUMBER) for user in users
        )
        if (
            is_size
            and space.size
            and type(space.item_at(0)) is int
            and self.generator.random() < 0.9
        ):
            return space.at(self.generator.randrange(min(space.size, _FIRST_SIZES)))
        return moves.pick(space, self.generator)

    def _onward(self, earlier: Point, point: Point) -> Point | None:
        """Further in the direction that the numbers came from, which follows a narrow valley."""
        factor: int | Fraction = self.generator.choice((-1, 1, 1, 2, 4, 16))
        if Fraction in map(type, point.env.values()):
            factor = Fraction(self.generator.choice((-1, 1)), 2 ** self.generator.randrange(8))
        moved = point
        for level in self.free:
            old, new = earlier.members[level].value, point.members[level].value
            if {type(old), type(new)} <= {int, Fraction}:
                value = new + factor * (new - old)
                value = value.limit_denominator(_FINEST) if type(value) is Fraction else value
                proposal = Member(value, None, moved.members[level].space)
                moved = changed(self.referee, moved, level, proposal, self.generator) or moved
        return moved


def _weight(point: Point) -> int:
    return sum(weight(member.value) for member in point.members if _is_sized(member))


def _is_sized(member: Member) -> bool:
    return bool(member.space.guide and member.space.guide.size)


def _movable(point: Point, free: list[int], generator: random.Random) -> list[int]:
    """The size of an object mostly follows the object."""
    sizes = {name for member in point.members if _is_sized(member) for name in member.space.given}
    others = [level for level in free if point.members[level].space.binder.name not in sizes]
    return others if others and generator.random() < 0.97 else free
