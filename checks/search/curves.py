"""A picture of the two sides of a claim, along a real variable through its counterexample."""

from __future__ import annotations

import math
import random
from contextlib import suppress
from fractions import Fraction

from theorem_ledger.checks.check_context import allowance
from theorem_ledger.checks.search.closest import estimates
from theorem_ledger.checks.search.referee import LIMITS, NoValue, Referee, Seen
from theorem_ledger.checks.search.shrinking import changed
from theorem_ledger.checks.search.spaces import Member, Point
from theorem_ledger.checks.values.showing import show
from theorem_ledger.ledger import shorten
from theorem_ledger.plumbing import simplest

_POINTS_EACH_WAY = 30
_STEPS_FOR_A_POINT = 10_000
_FEWEST_POINTS = 10


def draw_curve(referee: Referee, point: Point) -> None:
    reals = (
        level
        for level, (value, _, space) in enumerate(point.members)
        if space.guide and space.guide.chart and type(value) in (int, Fraction)
    )
    if referee.compared is None or (level := next(reals, None)) is None:
        return
    centre, _, space = point.members[level]
    rows = []
    for place in range(-_POINTS_EACH_WAY, _POINTS_EACH_WAY + 1):
        x = centre + Fraction(place, _POINTS_EACH_WAY) * (abs(centre) or 1)
        with suppress(*LIMITS, NoValue), allowance(_STEPS_FOR_A_POINT):
            proposal = Member(simplest(x), None, space)
            near = changed(referee, point, level, proposal, random.Random(0))
            if near and referee.test(near) is not Seen.EXCLUDED:
                sides = referee.sides(near, referee.interpreter.trace)
                if sides and all(map(math.isfinite, row := estimates(x, *sides.values))):
                    rows.append(row)
    if len(rows) >= _FEWEST_POINTS:
        name = space.binder.name
        series = [
            {"name": shorten(side.text, 40), "points": [[row[0], row[column]] for row in rows]}
            for column, side in enumerate(referee.compared.operands, 1)
        ]
        title = f"Both sides around {name} = {shorten(show(centre).text, 24)}"
        referee.check.figure({"kind": "lines", "title": title, "x_label": name, "series": series})
