"""Saying in words how far a search reached."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from theorem_ledger.checks.language.statements import Binder, Statement
from theorem_ledger.checks.search.spaces import Point
from theorem_ledger.checks.values.domains import Upward
from theorem_ledger.checks.values.showing import as_json, show
from theorem_ledger.ledger import Result, count

LONGEST_BITS = 10_000  # of an integer that a scope names


def scope_of_a_check(statement: Statement, result: Result, samples: Sequence[str]) -> str:
    is_found = result.counterexample is not None or result.witness is not None
    spans = result.coverage.spans if result.coverage and not is_found else {}
    reach = ", ".join(_range(b, spans) for b in statement.binders if not b.is_name)
    if result.outcome == "vacuous":
        return "nothing was tested"
    if is_found:
        kind = "counterexample" if result.witness is None else "witness"
        return f"a {kind}, found among {reach}" if reach else "one instance"
    if samples:
        reasons = "; ".join(filter(None, samples))
        return "sampled" + (f" for {reach}" if reach else "") + (f": {reasons}" * bool(reasons))
    if not reach:
        return "one instance"
    return f"exhaustive for {reach}" if result.outcome == "confirmed" else f"tried for {reach}"


def _range(binder: Binder, spans: Mapping[str, Sequence[int]]) -> str:
    """For a constant range, the values that it really took, after `where`."""
    values = binder.domain.extremes[0] if binder.domain.constant else None
    if binder.name not in spans or not isinstance(values, range) or values.step != 1:
        return f"{binder.name} in {binder.text}"
    low, high = spans[binder.name]
    if low == high:
        return f"{binder.name} = {show(low).text}"
    start = "" if low in (0, 1) else f"{show(low).text} <= "
    return f"{start}{binder.name} <= {show(high).text}"


def largest_in(statement: Statement, points: Sequence[Point]) -> dict[str, Any]:
    """For each variable that is an integer, its greatest value."""
    largest = {}
    for name in (binder.name for binder in statement.binders if not binder.is_name):
        values = (point.env[name] for point in points)
        if integers := [x for x in values if type(x) is int and x.bit_length() < LONGEST_BITS]:
            largest[name] = max(integers)
    return as_json(largest)


def _in_full(number: int) -> str:
    return f"{number:,}" if 10_000 <= abs(number) < 10**18 else show(number).text


def _first(values: int) -> str:
    return f"the first {values:,} values" if values > 1 else "the first value"


def all_before(statement: Statement, point: Point, shell: int) -> str:
    """The bindings that a sweep has passed as it comes to this one, or "" if there are no words."""
    endless = [binder.name for binder in statement.binders if binder.is_endless]
    if point.members and endless in ([], [statement.binders[0].name]):
        value, place, space = point.members[0]
        name, domain = space.binder.name, space.domain
        if not place:
            return ""
        if isinstance(domain, Upward) or (isinstance(domain, range) and domain.step > 0):
            return f"every binding with {name} <= {_in_full(value - 1)}"
        last = space.item_at(place - 1)
        ending = f", up to {last}" if type(last) is int and place <= last < 10**18 else ""
        return f"every binding with {_first(place)} of {name}{ending}"
    if shell:
        return f"every binding with {_first(shell)} of {' and '.join(endless)}"
    return ""


def scope_of_a_sweep(statement: Statement, result: Result) -> str:
    coverage = result.coverage
    assert coverage is not None
    if not statement.binders:
        return "sampled" if coverage.samples else "one instance"
    if result.outcome == "refuted":
        return "the first counterexample in order"
    if coverage.tested is None:
        return ""
    ranges = ", ".join(f"{binder.name} in {binder.text}" for binder in statement.binders)
    if result.exhaustive:
        return f"exhaustive for {ranges}"
    bindings = count(result.instances, "binding")
    if coverage.undecided is None:
        whole = f"every binding with {ranges}" if coverage.is_finished else coverage.passed
        text = whole or f"the first {bindings}, smallest first"
    elif coverage.passed and result.instances == coverage.instances_before:
        text = coverage.passed
    elif coverage.passed:
        text = f"{coverage.passed}, and {result.instances - coverage.instances_before:,} more"
    else:
        text = f"{bindings}, smallest first"
    if coverage.by_shape:
        text += f", taking one {' and one '.join(coverage.by_shape)} of each shape"
    left = [f"{result.undecided:,} undecided or past a limit"] * bool(result.undecided)
    left += [count(coverage.ties, "tie") + " of real numbers"] * bool(coverage.ties)
    return "sampled, " * bool(coverage.samples) + text + f" ({', '.join(left)})" * bool(left)
