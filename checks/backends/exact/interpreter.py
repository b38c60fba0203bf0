"""A term as a function of its variables, in exact arithmetic and three truth values."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any, assert_never

from theorem_ledger.checks.backends.exact import folds, loops, truths
from theorem_ledger.checks.backends.exact.compiled import Env, Run, Stance, Test
from theorem_ledger.checks.backends.exact.recursion import Recursion
from theorem_ledger.checks.backends.exact.words import function_of
from theorem_ledger.checks.check_context import context
from theorem_ledger.checks.errors import Refusal, Undecided
from theorem_ledger.checks.language.terms import (
    Apply,
    Bind,
    Call,
    Compare,
    Definitions,
    If,
    Junction,
    Lit,
    Signature,
    Term,
    Var,
    is_core,
    is_recursive,
    steps_of,
)
from theorem_ledger.checks.values import arithmetic, logic
from theorem_ledger.checks.values.crossing import to_word
from theorem_ledger.checks.values.grounds import (
    AS_PYTHON,
    GUESSED,
    LOOPED,
    OPEN,
    PERHAPS_TESTED,
    TESTED,
    UNKNOWN,
    VALUE,
    VISITED,
    Grounded,
    negated,
)
from theorem_ledger.checks.values.kinds import require_number
from theorem_ledger.checks.values.types import NUMBER, TRUTH, Kind, accepts

_STEPS_OF_RECURSION = 3
_VAGUE = (Kind.ANY, Kind.UNION)
_FOLDS = ("len", "sum", "min", "max", "abs", "all", "any")


class Interpreter:
    """It belongs to the check that is running as it is made.

    `trace` has the values that the parts of a claim took, which explain its result.
    """

    def __init__(self, definitions: Definitions) -> None:
        self.definitions, self.check = definitions, context()
        self.trace: list[tuple[Term | str, Any]] = []
        self.why_undecided = ""
        self._bodies: dict[tuple[Signature, Stance | None], Run] = {}
        self._recursion = Recursion(self)
        self._in_bare_recursion = False

    def value(self, term: Term) -> Run:
        if term.constant:
            (known,) = term.extremes
            return lambda env: known
        match term:
            case Lit(value=written):
                return lambda env: written
            case Var():
                return itemgetter(term.name)
            case _ if term.type.kind is Kind.TRUTH:
                return self.condition(term)
            case Apply():
                return self._applied(term)
            case Call():
                return self._recording(term, self._called(term, None))
            case If():
                return self._either(term)
            case Bind():
                return loops.comprehension(self, term)
            case Compare() | Junction():
                return self.condition(term)
        assert_never(term)

    def condition(self, term: Term) -> Run:
        """A truth value as a value: True, False or None."""
        test, check = self.truth(term, 0), self.check

        def run(env: Env) -> logic.Truth:
            found = test(env)
            check.grounds |= found & GUESSED
            return AS_PYTHON[found & VALUE]

        return run

    def truth(self, term: Term, stance: Stance) -> Test:
        match term:
            case Junction("not", [operand]):
                inner = self.truth(operand, -stance)
                return lambda env: negated(inner(env))
            case Junction("implies"):
                return truths.implication(self, term, stance)
            case Junction("iff"):
                return truths.agreement(self, term.operands, ["=="], stance)
            case Junction():
                return truths.junction(self, term.operands, stance, int(term.connective == "or"))
            case Compare() if all(side.type.kind is Kind.TRUTH for side in term.operands):
                return truths.agreement(self, term.operands, term.relations, stance)
            case Compare():
                sides = [self._shown(side) for side in term.operands]
                is_loop = term.relations in (("in",), ("not in",)) or self._is_only_loops(
                    term, set()
                )
                return self._assertion(truths.comparison(self, term, sides, stance), is_loop)
            case If():
                return truths.conditional(self, term, stance, self._in_bare_recursion)
            case Bind("all" | "any"):
                return loops.quantifier(self, term, stance)
            case Apply() if is_core(term, "all", "any"):
                return self._assertion(truths.over_list(self, term), True)
            case Call():
                return self._asserted_call(term, stance)
            case Var():
                return self._asserted_variable(term, stance)
        run = self._applied(term) if isinstance(term, Apply) else self.value(term)
        return self._assertion(lambda env: _grounded(run(env)), False)

    def settled(self, test: Test, unless_empty: int = 0, always: int = 0) -> Test:
        """Add what its values rested on. An operand that is unknown makes it unknown."""
        check = self.check

        def run(env: Env) -> Grounded:
            outer, check.grounds = check.grounds, 0
            try:
                found = test(env)
            except Undecided as reason:
                if check.is_on_a_box:  # What it did not get to may have no value.
                    raise Refusal(str(reason)) from None
                found, self.why_undecided = UNKNOWN | OPEN, str(reason)
            finally:
                grounds = check.grounds
                check.grounds = outer | grounds & (LOOPED | VISITED)
            is_empty = grounds & (LOOPED | VISITED) == LOOPED
            return found | grounds & GUESSED | (always if is_empty else unless_empty)

        return run

    def _assertion(self, test: Test, is_loop: bool) -> Test:
        """One that has nothing to test outside its generators tests nothing if they are empty."""
        return self.settled(test, TESTED, 0 if is_loop else TESTED)

    def _is_only_loops(self, term: Term, seen: set[Signature]) -> bool:
        """As in `len([... for ...]) == 0`."""
        match term:
            case Bind() | Lit():
                return True
            case Call():
                is_new = term.signature not in seen
                seen.add(term.signature)
                return not is_new or self._is_only_loops(
                    self.definitions[term.signature].body, seen
                )
            case Var():
                return False
            case Apply(op) if op.name.isidentifier() and not is_core(term, "list", *_FOLDS):
                return False
        return all(self._is_only_loops(part, seen) for part in term.parts)

    def _asserted_variable(self, term: Var, stance: Stance) -> Test:
        """A name for a truth value tests only what that tested where it was worked out."""
        name, note = term.name, f"{term.name} tested"
        named = self.truth(term.stands_for, stance) if term.stands_for and stance else None

        def run(env: Env) -> Grounded:
            tested = named(env) & TESTED if named else env.get(note, TESTED)
            return _grounded(env[name]) | int(tested)

        return run

    def _recording(self, term: Term, run: Run) -> Run:
        trace = self.trace

        def recorded(env: Env) -> Any:
            value = run(env)
            trace.append((term, value))
            return value

        return recorded

    def _shown(self, side: Term) -> Run:
        is_known = side.constant or isinstance(side, Var | Call)
        is_word = isinstance(side, Apply) and not side.op.is_core
        return self.value(side) if is_known or is_word else self._recording(side, self.value(side))

    def _number(self, term: Term) -> Run:
        run = self.value(term)
        return (lambda env: require_number(run(env))) if term.type.kind in _VAGUE else run

    def _applied(self, term: Apply) -> Run:
        if is_core(term, "sum", "min", "max"):
            return folds.fold(self, term)
        takes_numbers = term.op.parameters.get("") == NUMBER and not term.rivals
        runs = list(map(self._number if takes_numbers else self.value, term.operands))
        run = _applying(function_of(term), runs, term)
        return run if term.op.is_core else self._recording(term, run)

    def _either(self, term: If) -> Run:
        test = self.condition(term.operands[0])
        body, otherwise = map(self.value, term.operands[1:])
        is_number = accepts(NUMBER, term.type) and term.type.kind not in _VAGUE

        def run(env: Env) -> Any:
            if (chosen := test(env)) is not None:
                return (body if chosen else otherwise)(env)
            first, second = body(env), otherwise(env)
            if is_number:
                return arithmetic.either(first, second)
            if type(first) is type(second) and logic.equal(first, second):
                return first
            raise Undecided("the condition of an `if` is undecided")

        return run

    def _asserted_call(self, term: Call, stance: Stance) -> Test:
        call, trace = self.settled(self._called(term, stance)), self.trace

        def run(env: Env) -> Grounded:
            found = call(env)
            trace.append((term, AS_PYTHON[found & VALUE]))
            return found

        return run

    def _called(self, term: Call, stance: Stance | None) -> Run:
        """With a stance, it gives a grounded truth value."""
        definition, check, trace = self.definitions[term.signature], self.check, self.trace
        plain, tests = [], []
        for name, operand in zip(definition.parameters, term.operands, strict=True):
            if stance and operand.type.kind is Kind.TRUTH:
                tests.append((name, self.truth(operand, stance)))
            else:
                plain.append((name, self.value(operand)))
        recurses = is_recursive(term.signature, self.definitions)
        steps = 1 if recurses else steps_of(definition.body)  # The memo may know it.
        body = self._body(term.signature, stance, recurses)

        def run(env: Env) -> Any:
            check.spend(steps)
            inner = {name: operand(env) for name, operand in plain}
            for name, test in tests:
                found = test(env)
                check.grounds |= found & GUESSED
                inner[name] = AS_PYTHON[found & VALUE]
                inner[f"{name} tested"] = found & (TESTED | PERHAPS_TESTED)
            mark = len(trace)
            value = body(inner)
            del trace[mark:]  # These speak of the parameters, which the reader cannot see.
            return value

        return run

    def _body(self, signature: Signature, stance: Stance | None, recurses: bool) -> Run:
        key, term = (signature, stance), self.definitions[signature].body
        if key not in self._bodies:
            compiled: list[Run] = []
            if recurses:
                steps = steps_of(term) + _STEPS_OF_RECURSION
                self._bodies[key] = partial(self._recursion.call, signature[0], steps, compiled)
            outer = self._in_bare_recursion
            self._in_bare_recursion = recurses and self._asserts_nothing(term)
            compiled.append(self.value(term) if stance is None else self.truth(term, stance))
            self._in_bare_recursion = outer
            self._bodies.setdefault(key, compiled[0])
        return self._bodies[key]

    def _asserts_nothing(self, term: Term) -> bool:
        """Nothing but that its recursion comes to an end."""
        match term:
            case Call():
                return is_recursive(term.signature, self.definitions)
            case If() | Junction("implies"):
                return all(map(self._asserts_nothing, term.operands[1:]))
            case Junction():
                return all(map(self._asserts_nothing, term.operands))
            case Bind():
                return self._asserts_nothing(term.element)
        return isinstance(term, Lit)


def _grounded(value: Any) -> Grounded:
    """Python would take any value for true."""
    return truths.GROUNDED[value if value is None or type(value) is bool else to_word(value, TRUTH)]


def _applying(function: Callable[..., Any], runs: list[Run], term: Apply) -> Run:
    if len(runs) == 1:
        (only,) = runs
        return lambda env: function(only(env))
    if len(runs) != 2:
        return lambda env: function(*[run(env) for run in runs])
    left, right = runs
    if term.operands[1].constant:
        (known,) = term.operands[1].extremes
        return lambda env: function(left(env), known)
    return lambda env: function(left(env), right(env))
