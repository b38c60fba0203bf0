"""The values at which claims tend to break, and the counterexample that an entry records."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from theorem_ledger.checks.check_context import allowance, spend, steps_left
from theorem_ledger.checks.errors import OutOfSteps, OutOfTime, explain
from theorem_ledger.checks.search.closest import Closest
from theorem_ledger.checks.search.moves import edge_cases
from theorem_ledger.checks.search.referee import LIMITS, UNDECIDED, Referee, Seen
from theorem_ledger.checks.search.scope import largest_in
from theorem_ledger.checks.search.shrinking import completed, shrunk
from theorem_ledger.checks.search.spaces import Member, Point, Space
from theorem_ledger.checks.values.costs import weight
from theorem_ledger.checks.values.crossing import from_word
from theorem_ledger.checks.values.domains import Finite, each
from theorem_ledger.checks.values.showing import as_json, show
from theorem_ledger.checks.values.types import NUMBER, has_equality
from theorem_ledger.ledger import Result, binding_text, count, roughly, shorten

_NUMBER = re.compile(r"-?\d{1,4000}(/[1-9]\d{0,4000}|\.\d{1,200})?")
_MOST_POINTS = 20_000
# Each binding gets a small allowance first, so that no costly one starves the others.
_SHARES = (1000, 30, 2)
_MOST_FAILURES = 100
_STEPS_FOR_A_CORNER = 5_000


def recorded(referee: Referee, values: Mapping[str, Any]) -> Result:
    def given(level: int, space: Space) -> Member | None:
        name = space.binder.name
        if space.is_random and not space.guide:
            raise ValueError(f"its domain has no guide, so a member cannot be named: {name}")
        readings = (_read(values[name], way) for way in (None, Fraction, str))
        return next(filter(None, map(space.find, readings)), None)

    binding = as_json(values)
    try:
        point = completed(referee, Point(), given)
        seen = referee.test(point) if point else None
        doubt = (
            referee.why(seen) or "the claim is undecided there"
            if seen and seen in UNDECIDED
            else ""
        )
    except LIMITS as limit:
        doubt = explain(limit)
    if doubt:
        message = f"the recorded counterexample could not be checked: {doubt}"
        return Result("undecided", message=message, first_undecided=binding, undecided=1)
    if point and seen is Seen.FOUND:
        result = referee.verdict(point)
        result.scope, result.record, result.recorded = "the recorded counterexample", None, True
        return result
    causes = {None: "it is outside the domain", Seen.EXCLUDED: "it does not pass `where`"}
    cause = causes.get(seen, "the claim holds there")
    return Result("error", message=f"{binding_text(binding, 80)}: {cause}", recorded=True)


def _read(value: Any, way: type | None) -> Any:
    """`"11"` may be a number or a text, and `1..3` a list. Only the domain can tell."""
    if isinstance(value, range | tuple | Finite):
        return tuple(_read(item, way) for item in each(value))
    if way is Fraction and isinstance(value, str) and _NUMBER.fullmatch(value):
        return from_word(Fraction(value), NUMBER)
    return show(value).text if way is str and type(value) is int else value


def edges(referee: Referee, borrowed: Sequence[Any]) -> Result:
    budget = steps_left()
    waiting: list[Point] = []
    with suppress(OutOfSteps), allowance(budget // 2):
        for point in islice(corners(referee, Point(), borrowed), _MOST_POINTS):
            waiting.append(point)
    passed: list[Point] = []
    undecided, closest = 0, Closest(referee)
    waiting.sort(key=_heaviness)
    for share in _SHARES:
        costly, failures = list[Point](), 0
        for point in waiting:
            if failures > min(share // 5, _MOST_FAILURES):  # The rest are heavier still.
                costly.append(point)
                continue
            try:
                with allowance(min(budget // share, steps_left())):
                    seen = referee.test(point)
            except OutOfTime:
                break
            except OutOfSteps:
                costly.append(point)
                failures += 1
            except LIMITS:
                undecided += 1
            else:
                if seen is Seen.FOUND:
                    result = shrunk(referee, point)
                    result.scope = "a counterexample, shrunk from an edge case"
                    result.instances += len(passed)
                    return result
                if seen is Seen.PASSED:
                    passed.append(point)
                    closest.offer(point)
                undecided += seen in UNDECIDED
        waiting = costly
    undecided += len(waiting)
    if not passed:
        return Result("vacuous", scope="no edge case could be tested", undecided=undecided)
    result = Result("confirmed", instances=len(passed), undecided=undecided)
    result.scope = count(len(passed), "edge case")
    result.largest = largest_in(referee.statement, passed)
    result.notes = [_tried(b.name, passed) for b in referee.binders if not b.is_name]
    if undecided:
        result.notes.append(f"{undecided:,} more were undecided, past a limit or too costly.")
    return closest.added_to(result)


def corners(referee: Referee, point: Point, borrowed: Sequence[Any]) -> Iterator[Point]:
    """Every combination of edges, taking turns so that the first variable moves from the start."""
    if len(point.members) == len(referee.binders):
        yield point
        return
    turns = deque[Iterator[Point]]()
    for member in _distinct_edges(referee, point, borrowed):
        turn = corners(referee, point.extended(member), borrowed)
        if (corner := next(turn, None)) is not None:
            yield corner
            turns.append(turn)
    while turns:
        turn = turns.popleft()
        if (corner := next(turn, None)) is not None:
            yield corner
            turns.append(turn)


def _distinct_edges(referee: Referee, point: Point, borrowed: Sequence[Any]) -> Iterator[Member]:
    """They end at a limit, or at one that is costly even to make."""

    def members() -> Iterator[Member]:
        yield from edge_cases(
            referee.space(point), borrowed, len(referee.statement.free_names) == 1
        )

    seen, remaining, check = set(), members(), referee.check
    while True:
        spend(3)
        try:
            with allowance(check.most_steps and max(_STEPS_FOR_A_CORNER, steps_left() // 40)):
                member = next(remaining, None)
        except LIMITS:
            member = None
        if member is None:
            return
        if (identity := _identity(member.value)) not in seen:
            seen.add(identity)
            yield member


def _heaviness(point: Point) -> int:
    values = point.env.values()
    return sum(x.bit_length() if type(x) is int else weight(x) for x in values)


def _identity(value: Any) -> object:
    try:
        return {value}.pop() if has_equality(type(value)) else show(value).text
    except TypeError:  # It cannot be hashed.
        return show(value).text


def _tried(name: str, points: Sequence[Point]) -> str:
    values = list({_identity(point.env[name]): point.env[name] for point in points}.values())
    ordered = sorted(values) if all(type(value) is int for value in values) else values
    texts = [roughly(x, "") if type(x) is int else shorten(show(x).text, 24) for x in ordered]
    listed = texts if len(texts) <= 8 else [*texts[:4], "…", *texts[-3:]]
    return f"{name} took {count(len(texts), 'value')}: {', '.join(listed)}."
