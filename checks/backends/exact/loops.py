"""Generators: the bindings of their clauses, and the list or the truth value that they give."""

from __future__ import annotations

import itertools
import math
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeAlias

from theorem_ledger.checks.backends.exact.compiled import Env, Interpreting, Run, Stance, Test
from theorem_ledger.checks.errors import OutOfSteps, Undecided
from theorem_ledger.checks.language.terms import Bind, Lit, Var, steps_of
from theorem_ledger.checks.values import logic
from theorem_ledger.checks.values.domains import Endless, as_finite, each, require_enumerable
from theorem_ledger.checks.values.grounds import (
    AS_PYTHON,
    DOUBT,
    GAVE_UP,
    GUESSED,
    LEANS_FALSE,
    LEANS_TRUE,
    LOOPED,
    OPEN,
    PERHAPS_TESTED,
    TESTED,
    TRUE,
    UNKNOWN,
    VALUE,
    VISITED,
    Grounded,
    implied,
    negated,
    unknown,
)
from theorem_ledger.checks.values.guesses import BY_A_GUESS, as_part, as_whole, is_part
from theorem_ledger.checks.values.types import Kind

# Each binding, and whether its filters are true or only undecided.
_Bindings: TypeAlias = Generator[tuple[Env, logic.Truth], None, None]


class _GaveUp(Undecided):
    """An endless loop is at the end of its patience."""


@dataclass
class _Patience:
    """The bindings that a loop may still visit, with those of the endless loops inside it."""

    granted: int
    outer: _Patience | None = None
    used: int = 0

    def inner(self) -> _Patience:
        """A share so small that one inner loop that never settles leaves room for many others."""
        return _Patience(min(4 * math.isqrt(self.granted), self.granted - self.used), self)

    def use(self) -> None:
        if self.used >= self.granted:
            raise _GaveUp(f"{self.granted:,} bindings of an endless domain did not settle it")
        loop: _Patience | None = self
        while loop is not None:
            loop.used += 1
            loop = loop.outer


@dataclass(frozen=True)
class _Level:
    names: tuple[str, ...]
    unpacks: bool
    source: Run
    is_endless: bool
    filters: list[Run]
    visit: int  # VISITED if a binding of it evaluates something that the claim tests
    cost: int


@dataclass
class _Shell:
    """The bindings whose largest index in an endless domain is `size`."""

    size: int
    patience: _Patience
    is_last: bool = True


class _Loop:
    """One run of a generator. It `is_partial` once it has met a sample."""

    def __init__(self, interpreter: Interpreting, levels: list[_Level]) -> None:
        self.check, self.trace, self.levels = interpreter.check, interpreter.trace, levels
        self.is_partial = False
        self.check.grounds |= LOOPED

    def fairly(self, env: Env) -> _Bindings:
        """Close it after use."""
        outer = self.check.memo.get(_Patience)
        patience = outer.inner() if outer else _Patience(self.check.patience)
        self.check.memo[_Patience] = patience
        try:
            for size in itertools.count():
                yield from self.bindings(env, 0, shell := _Shell(size, patience))
                if shell.is_last:
                    return
        finally:
            self.check.memo[_Patience] = outer

    def bindings(
        self, env: Env, depth: int = 0, shell: _Shell | None = None, met: bool = False
    ) -> _Bindings:
        """`met` says that an earlier variable already has the shell's index."""
        level, trace, check = self.levels[depth], self.trace, self.check
        names, filters, is_innermost = level.names, level.filters, depth + 1 == len(self.levels)
        domain, inner, mark = level.source(env), dict(env), len(trace)
        values: Iterable[tuple[Any, bool]]
        if shell and level.is_endless:
            may_be_met_later = any(later.is_endless for later in self.levels[depth + 1 :])
            values = _within(domain, shell, first=0 if met or may_be_met_later else shell.size)
        else:
            values = zip(each(domain), itertools.repeat(False))
        self.is_partial |= is_part(domain)
        for value, meets in values:
            check.spend(level.cost)
            check.grounds |= level.visit
            if shell:
                shell.patience.use()
            bound = _unpacked(names, value) if level.unpacks else [(names[0], value)]
            inner.update(bound)
            # The step at which a loop stops early is what explains its result.
            trace[mark:] = bound
            included = logic.conjunction(test(inner) for test in filters) if filters else True
            if included is False:
                continue
            if is_innermost:
                yield inner, included
            else:
                rest = self.bindings(inner, depth + 1, shell, met or meets)
                yield from ((deepest, included and passed) for deepest, passed in rest)
        del trace[mark:]


def _within(domain: Any, shell: _Shell, first: int) -> Iterator[tuple[Any, bool]]:
    """A domain whose type is endless may turn out finite, as one branch of an `if` does."""
    stop = shell.size + 1
    if not isinstance(domain, Endless):
        domain = as_finite(domain)
    if isinstance(domain, Endless) or domain.size > stop:
        shell.is_last = False
    else:
        stop = domain.size
    return ((domain.item_at(index), index == shell.size) for index in range(first, stop))


def _unpacked(names: tuple[str, ...], value: Any) -> list[tuple[str, Any]]:
    parts = as_whole(value)
    if parts.size != len(names):
        raise ValueError(f"cannot give {', '.join(names)} the {parts.size} items of a list")
    return list(zip(names, parts, strict=True))


def _levels(interpreter: Interpreting, term: Bind, *, visits: bool) -> list[_Level]:
    levels = []
    for clause in term.clauses:
        is_last = clause is term.clauses[-1]
        levels.append(
            _Level(
                clause.names,
                clause.unpacks,
                interpreter.value(clause.source),
                clause.source.type.kind is Kind.ENDLESS,
                [interpreter.condition(test) for test in clause.filters],
                VISITED if visits and (clause.filters or is_last) else 0,
                steps_of(*clause.filters, term.element if is_last else clause.source),
            )
        )
    return levels


def comprehension(interpreter: Interpreting, term: Bind) -> Run:
    # Listed truth values test what they would under `all`, so their filters are premises.
    are_tests = term.element.type.kind is Kind.TRUTH and not isinstance(term.element, Lit | Var)
    levels, check = _levels(interpreter, term, visits=not are_tests), interpreter.check
    test = interpreter.truth(term.element, 1) if are_tests else None

    def tested(env: Env) -> logic.Truth:
        found = test(env) if test else 0
        check.grounds |= found & GUESSED | (VISITED if found & TESTED else 0)
        return AS_PYTHON[found & VALUE]

    element = tested if are_tests else interpreter.value(term.element)

    def run(env: Env) -> Any:
        loop, values = _Loop(interpreter, levels), []
        for inner, included in loop.bindings(env):
            if included is None:
                raise Undecided("the filter of a generator is undecided")
            values.append(element(inner))
            require_enumerable(len(values))
        return as_part(values) if loop.is_partial else tuple(values)

    return run


def quantifier(interpreter: Interpreting, term: Bind, stance: Stance) -> Test:
    decisive = int(term.kind == "any")
    levels, element = (
        _levels(interpreter, term, visits=True),
        interpreter.truth(term.element, stance),
    )
    is_endless = any(level.is_endless for level in levels)
    # A witness that tests nothing is kept in hand while a better one is looked for.
    is_choosy = stance == (1 if decisive else -1)

    def perhaps(found: Grounded) -> Grounded:
        """Under a filter that is undecided."""
        if decisive:
            return negated(implied(UNKNOWN | OPEN, negated(found)))
        return implied(UNKNOWN | OPEN, found)

    def run(env: Env) -> Grounded:
        loop, gathered, settled = _Loop(interpreter, levels), 0, None
        try:
            with closing(loop.fairly(env) if is_endless else loop.bindings(env)) as bindings:
                for inner, included in bindings:
                    found = element(inner) if included else perhaps(element(inner))
                    if found & VALUE != decisive:
                        gathered |= found
                    elif (found | loop.check.grounds) & GUESSED:  # The second is from filters.
                        # Among many elements, one is likely to get past a sample by luck.
                        gathered |= found | GUESSED | UNKNOWN | OPEN
                        interpreter.why_undecided = BY_A_GUESS
                    else:
                        settled = found | gathered & PERHAPS_TESTED
                        if found & TESTED or not is_choosy:
                            break
        except _GaveUp as reason:
            interpreter.why_undecided = str(reason)
            gathered |= UNKNOWN | GAVE_UP | (LEANS_FALSE if decisive else LEANS_TRUE)
        except (ValueError, Undecided) as error:
            if settled is None or isinstance(error, OutOfSteps):
                raise
        if settled is not None:
            return settled
        gathered |= GUESSED if loop.is_partial else 0
        if gathered & UNKNOWN:
            return unknown(gathered, decisive)
        return gathered & ~(VALUE | DOUBT) | (decisive ^ TRUE)

    return interpreter.settled(run)
