"""Domains as the referee knows them. No value leaves here unless it is known to be a member."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from theorem_ledger.checks.backends.exact.compiled import Env, Run
from theorem_ledger.checks.check_context import context
from theorem_ledger.checks.language.statements import Binder
from theorem_ledger.checks.values.crossing import from_word
from theorem_ledger.checks.values.domains import Endless, Finite, as_finite
from theorem_ledger.checks.values.grounds import GUESSED
from theorem_ledger.checks.values.guides import guide_of
from theorem_ledger.checks.values.types import ANY, has_equality

# How far an endless domain is indexed, since its n-th value may take long to find.
_FURTHEST_INDEX = 2_000
_FURTHEST_LOOK = 1_000_000
_STEPS_FOR_A_DOMAIN = 6
DRAWN = -1


class Member(NamedTuple):
    """`place` is its index where that is known, or DRAWN if it came from a strategy."""

    value: Any
    place: int | None
    space: Space


class Space:
    """The domain of a variable, given the values of those before it."""

    def __init__(self, binder: Binder, domain: Run, env: Env, by_shape: bool = False) -> None:
        check = context()
        check.spend(_STEPS_FOR_A_DOMAIN)
        check.grounds = 0
        self.binder, self.given = binder, {name: env[name] for name in binder.domain.free}
        self.domain = domain(env)
        self.is_guessed = bool(check.grounds & GUESSED)
        self.guide = guide_of(self.domain)
        self.is_endless = isinstance(self.domain, Endless)
        self.is_random = not isinstance(self.domain, Endless | Finite | tuple | range)
        shapes = getattr(self.domain, "shapes", None) if by_shape else None
        self.is_by_shape = shapes is not None
        # Searches go by the type, so after another variable they would never leave this one.
        if self.is_endless and (binder.is_endless or not env):
            self.size, self.item_at = _FURTHEST_INDEX, self.domain.item_at
        else:
            indexed = shapes or as_finite(() if self.is_random else self.domain)
            self.size, self.item_at = indexed.size, indexed.item_at

    def serves(self, env: Env) -> bool:
        """Whether the domain is the same at this binding."""
        return all(_is_same(env[name], value) for name, value in self.given.items())

    def at(self, index: int) -> Member:
        return Member(self.item_at(index), index, self)

    def drawn(self, draw: Any) -> Member:
        return Member(draw(getattr(self.domain, "strategy", self.domain)), DRAWN, self)

    def contains(self, value: Any) -> bool:
        """False also where that cannot be told."""
        if self.guide:
            return self.guide.contains(value) is True
        if isinstance(self.domain, range):
            return type(value) is int and value in self.domain
        return isinstance(self.domain, tuple) and any(_is_same(x, value) for x in self.domain)

    def members(self, proposals: Iterable[Any]) -> Iterator[Member]:
        for value in proposals:
            context().spend(2)
            if self.contains(value):
                yield Member(from_word(value, ANY), None, self)

    def find(self, value: Any) -> Member | None:
        """Like `members`, but it looks through a domain that has no guide."""
        if self.guide or isinstance(self.domain, range | tuple):
            return next(self.members([value]), None)
        listed = map(self.at, range(min(self.size, _FURTHEST_LOOK)))
        return next((member for member in listed if _is_same(member.value, value)), None)

    def holds(self, member: Member) -> bool:
        value, place, space = member
        if space is not self or place is None or self.is_by_shape:
            return self.find(value) is not None
        if place == DRAWN:
            return self.is_random
        if place < 0 or not (self.is_endless or place < self.size):
            return False
        # An index is proof enough for values that cannot be compared, such as measures.
        again = self.item_at(place)
        return type(again) is type(value) and (not _is_comparable(value) or bool(again == value))


def _is_comparable(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_comparable, value))
    return has_equality(type(value)) and not isinstance(value, Finite | Endless)


def _is_same(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and (a == b) is True)


@dataclass(frozen=True)
class Point:
    """Values for the first variables, each with the space that it came from."""

    env: Env = field(default_factory=dict)
    members: tuple[Member, ...] = ()

    def extended(self, member: Member) -> Point:
        return Point({**self.env, member.space.binder.name: member.value}, (*self.members, member))

    def before(self, level: int) -> Point:
        kept = self.members[:level]
        return Point({member.space.binder.name: member.value for member in kept}, kept)
