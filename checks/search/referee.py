"""The one place where a binding is tested. Searches only propose, so none of them is trusted."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from theorem_ledger.checks.backends.exact.interpreter import Interpreter
from theorem_ledger.checks.backends.exact.truths import under
from theorem_ledger.checks.check_context import allowance, context
from theorem_ledger.checks.errors import OutOfTime, Refusal, Undecided, explain
from theorem_ledger.checks.language.statements import Statement
from theorem_ledger.checks.language.terms import steps_of
from theorem_ledger.checks.search.sides import (
    Sides,
    Trace,
    brief,
    broken,
    only_comparison,
    sides_of,
)
from theorem_ledger.checks.search.spaces import Point, Space
from theorem_ledger.checks.values.domains import Draws, Endless, Finite
from theorem_ledger.checks.values.grounds import (
    GAVE_UP,
    GUESSED,
    LEANS_FALSE,
    LEANS_TRUE,
    PERHAPS_TESTED,
    TESTED,
    TIE,
    TRUE,
    UNKNOWN,
    VALUE,
    negated,
)
from theorem_ledger.checks.values.guesses import BY_A_GUESS
from theorem_ledger.checks.values.showing import as_json, show, spelling
from theorem_ledger.ledger import Compared, Result, Value, binding_text, shorten

_MOST_VALUES = 16
_MOST_SPACES = 2_000
_MOST_FIGURES = 4
_LONGEST_VALUE = 300

# What a search passes over. Anything else that has no value is an error of the statement.
LIMITS = (Refusal, Undecided, MemoryError, OverflowError, RecursionError)


class Seen(Enum):
    PASSED = auto()
    UNTESTED = auto()  # true, but only because a premise inside the claim does not hold
    PERHAPS = auto()  # true, under a premise that is not known to hold
    EXCLUDED = auto()  # by `where`
    OPEN = auto()  # undecided
    TIED = auto()  # true if two reals that cannot be told apart are equal
    TIED_AGAINST = auto()  # false if they are
    NO_WITNESS = auto()  # for an endless `any`
    FOUND = auto()  # a counterexample, or the witness of `exists`


UNDECIDED = (Seen.OPEN, Seen.TIED, Seen.TIED_AGAINST, Seen.NO_WITNESS)


class NoValue(Exception):
    """The statement has no value at a binding of its own domain."""

    def __init__(self, error: BaseException, env: Mapping[str, Any]) -> None:
        place = f" (at {binding_text(as_json(env), 80)})" if env else ""
        super().__init__(explain(error) + place)


class Referee:
    """`seconds` of processor time end a search whose words take far longer than their steps."""

    def __init__(self, statement: Statement, seconds: float) -> None:
        self.statement, self.binders, self.check = statement, statement.binders, context()
        self.interpreter = interpreter = Interpreter(statement.definitions)
        self.deadline = time.process_time() + seconds
        self.steps = 4 + steps_of(statement.where, statement.claim)
        self.by_shape = False  # whether a domain that has shapes gives only those
        self._spaces: dict[tuple[Any, ...], Space] = {}
        self.is_instance = False  # whether the last binding was known to pass `where`
        self._domains = [interpreter.value(binder.domain) for binder in self.binders]
        self._where = interpreter.truth(statement.where, 0) if statement.where else None
        claim = interpreter.truth(statement.claim, 1)
        self._claim = (lambda env: negated(claim(env))) if statement.exists else claim
        self._found: tuple[Point, Trace] | None = None
        self.compared = only_comparison(statement.claim)
        self.counterexample: Point | None = None  # that of the last verdict

    def spend(self, steps: int) -> None:
        check = self.check
        if check.most_steps is not None and time.process_time() > self.deadline:
            check.note(
                "This search was stopped by the clock, so its reach depends on the machine. "
                "A slow word should declare its `cost`."
            )
            raise OutOfTime("it would take more time")
        check.spend(steps)

    def space(self, point: Point) -> Space:
        """Of the next variable."""
        level = len(point.members)
        try:
            return Space(self.binders[level], self._domains[level], point.env, self.by_shape)
        except LIMITS:
            raise
        except Exception as error:
            raise NoValue(error, point.env) from error

    def remembered_space(self, point: Point) -> Space:
        """For a search that comes back to the same few sizes."""
        level = len(point.members)
        key = (level, *(point.env[name] for name in sorted(self.binders[level].domain.free)))
        if len(self._spaces) > _MOST_SPACES or any(type(value) is not int for value in key):
            return self.space(point)
        if key not in self._spaces:
            self._spaces[key] = self.space(point)
        return self._spaces[key]

    def test(self, point: Point) -> Seen:
        """Raises one of LIMITS, or NoValue."""
        self.spend(self.steps)
        interpreter, env = self.interpreter, point.env
        interpreter.trace.clear()
        interpreter.why_undecided, self.is_instance = "", False
        try:
            premise = self._where(env) if self._where else TRUE
            if not premise & VALUE:
                return Seen.EXCLUDED
            found = under(premise, self._claim, env)
        except LIMITS:
            raise
        except Exception as error:
            raise NoValue(error, env) from error
        self.is_instance = bool(premise & TRUE)
        if found & TRUE:
            if found & TESTED or (self.statement.exists and self.is_instance):
                return Seen.PASSED
            return Seen.PERHAPS if found & PERHAPS_TESTED else Seen.UNTESTED
        if found & UNKNOWN:
            return _undecided(found)
        if found & GUESSED or any(member.space.is_guessed for member in point.members):
            interpreter.why_undecided = BY_A_GUESS
            return Seen.OPEN
        if self.statement.exists and not found & TESTED:
            return Seen.UNTESTED
        self._found = point, list(interpreter.trace)
        return Seen.FOUND

    def why(self, seen: Seen) -> str:
        """Why the last binding was undecided, where that is known."""
        if seen in (Seen.TIED, Seen.TIED_AGAINST):
            return "two real numbers cannot be told apart"
        return self.interpreter.why_undecided

    def verdict(self, point: Point) -> Result:
        """The result for a point that a search has found. It must lie in its domain, and fail."""
        with allowance(None):
            for level, member in enumerate(point.members):
                before = point.before(level)
                space = member.space if member.space.serves(before.env) else self.space(before)
                is_bound = point.env[space.binder.name] is member.value
                if space.binder is not self.binders[level] or not (
                    is_bound and space.holds(member)
                ):
                    raise RuntimeError(f"a search left the domain of {self.binders[level].name}")
            is_known = self._found and self._found[0] is point
            if len(point.members) < len(self.binders) or not (
                is_known or self.test(point) is Seen.FOUND
            ):
                raise RuntimeError("a counterexample did not fail again: a word is not a function")
            assert self._found is not None
            if self.statement.exists:
                result = Result("confirmed", witness=as_json(point.env), instances=1)
            else:
                result = Result("refuted", counterexample=as_json(point.env), instances=1)
                result.record, self.counterexample = self._record(point), point
            trace, stressed = list(self._found[1]), []
            with suppress(Exception):  # The verdict stands, whether or not it can be explained.
                is_witness, claim = self.statement.exists, self.statement.claim
                sides = self.sides(point, trace) if is_witness else broken(claim, point.env, trace)
                with_sides(result, sides)
                stressed = [term.text for term in sides.terms] if sides else []
                if sides and not is_witness and (difference := sides.difference()):
                    trace.append(difference)
                    stressed.append(difference[0])
            return self.explained(result, point, trace, stressed)

    def sides(self, point: Point, trace: Trace) -> Sides | None:
        """If the claim is one comparison, and of numbers."""
        found = sides_of(self.compared, point.env, trace) if self.compared else ()
        return next((sides for sides in found if sides.are_numbers), None)

    def _record(self, point: Point) -> str | None:
        spelled = {b.name: spelling(point.env[b.name]) for b in self.binders if not b.is_name}
        if not spelled or not all(spelled.values()):
            return None
        pairs = (f"{name}: {_in_yaml(text or '')}" for name, text in spelled.items())
        return f"counterexample: {{{', '.join(pairs)}}}"

    def explained(
        self,
        result: Result,
        point: Point,
        trace: Trace | None = None,
        stressed: Collection[str] = (),
    ) -> Result:
        """With the values that the parts of the claim had, by default in the last test.

        The parts that are `stressed` are drawn, whatever else is.
        """
        parts = {
            part if isinstance(part, str) else part.text: value
            for part, value in (self.interpreter.trace if trace is None else trace)
            if not isinstance(value, Endless | Finite | Draws | range)
        }
        shown = {text: show(value) for text, value in list(parts.items())[-_MOST_VALUES:]}
        result.values = [Value(text, shorten(x.text, _LONGEST_VALUE)) for text, x in shown.items()]
        drawn: list[Mapping[str, Any]] = []
        for title, value in {**{name: show(v) for name, v in point.env.items()}, **shown}.items():
            is_wanted = title in stressed or (
                value.figure not in drawn and len(drawn) < _MOST_FIGURES
            )
            if value.figure and is_wanted:
                drawn.append(value.figure)
                self.check.figure({"title": title, **value.figure})
        return result


def with_sides(result: Result, sides: Sides | None) -> None:
    if sides:
        left, right = (shorten(brief(value), _LONGEST_VALUE) for value in sides.values)
        first, second = sides.terms
        result.compared = Compared(first.text, sides.relation, second.text, (left, right))
        result.margin = sides.gap()


def _undecided(found: int) -> Seen:
    if found & LEANS_FALSE:
        return Seen.NO_WITNESS if found & GAVE_UP else Seen.TIED_AGAINST
    return Seen.TIED if found & LEANS_TRUE and found & (TIE | GAVE_UP) == TIE else Seen.OPEN


def _in_yaml(expression: str) -> str:
    if set(expression) <= set("-0123456789/[], ") or expression.startswith('"'):
        return expression
    return "'" + expression.replace("'", "''") + "'"
