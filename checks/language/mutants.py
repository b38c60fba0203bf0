"""Slightly stronger versions of a check. One that the check's range cannot refute shows slack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from theorem_ledger.checks.language.printing import made, printed, replaced, shifted
from theorem_ledger.checks.language.statements import Statement
from theorem_ledger.checks.language.terms import (
    Apply,
    Bind,
    Compare,
    If,
    Junction,
    Lit,
    Term,
    conjuncts,
    is_core,
)
from theorem_ledger.checks.values.types import INTEGER, NUMBER, accepts

Change: TypeAlias = Literal["bound", "margin", "premise", "converse", "alternative", "value"]
# The part that changes, what takes its place, and the subject of the mutant.
_Edit: TypeAlias = tuple[Change, Term, Term, Term | None]

_STRICT = {"<=": "<", ">=": ">"}
_LOOSE = {"<": "<=", ">": ">="}


@dataclass(frozen=True)
class Mutant:
    """`subject` is the bound that is only made strict, or the premise that is only dropped."""

    kind: Change
    change: str
    statement: Statement
    subject: str = ""


def _with(items: Sequence[Any], index: int, *replacement: object) -> tuple[Any, ...]:
    return (*items[:index], *replacement, *items[index + 1 :])


def _comparison_edits(term: Compare, stronger: bool) -> Iterator[_Edit]:
    def moving(index: int, step: int) -> Term:
        moved = shifted(term.operands[index], step)
        return made(term, operands=_with(term.operands, index, moved))

    def relating(index: int, relation: str) -> Term:
        return made(term, relations=_with(term.relations, index, relation))

    kind: Change = "bound" if stronger else "premise"
    for i, relation in enumerate(term.relations):
        if not all(accepts(NUMBER, side.type) for side in term.operands[i : i + 2]):
            continue
        if other := (_STRICT if stronger else _LOOSE).get(relation):
            yield kind, term, relating(i, other), term if stronger else None
        # In a chain only an outer term moves, so that the other links stay as they are.
        outer = [(i + 1, 1)] if i + 1 == len(term.relations) else [(0, -1)] * (i == 0)
        if relation in _STRICT or relation in _LOOSE:
            step = -1 if relation.startswith("<") == stronger else 1
            is_whole = all(side.type == INTEGER for side in term.operands[i : i + 2])
            moved: Change = "margin" if stronger and not is_whole else kind
            yield from ((moved, term, moving(at, step * way), None) for at, way in outer)
        elif relation == "==" and stronger:
            for at, _ in outer:
                yield from (("value", term, moving(at, step), None) for step in (-1, 1))
        elif relation == "==":
            yield from ((kind, term, relating(i, loose), None) for loose in _STRICT)


def _edits(term: Term, stronger: bool) -> Iterator[_Edit]:
    """Changes that make a truth value harder to satisfy, or easier where it is a premise."""
    match term:
        case Compare():
            yield from _comparison_edits(term, stronger)
        case If():
            for branch in term.operands[1:]:
                yield from _edits(branch, stronger)
        case Junction("not", [operand]):
            yield from _edits(operand, not stronger)
        case Junction("implies", [premise, conclusion]):
            if stronger:
                yield "premise", term, conclusion, premise
                yield "converse", term, made(term, connective="iff"), None
            yield from _edits(premise, not stronger)
            yield from _edits(conclusion, stronger)
        case Junction("iff", sides):
            yield from (("value", e[1], e[2], None) for side in sides for e in _edits(side, True))
        case Junction(connective, operands):
            for i, operand in enumerate(operands):
                if (connective == "or") == stronger and (rest := _with(operands, i)):
                    shorter = rest[0] if len(rest) == 1 else made(term, operands=rest)
                    kind: Change = "alternative" if stronger else "premise"
                    yield kind, term, shorter, None if stronger else operand
                yield from _edits(operand, stronger)
        case Bind("all" | "any"):
            if term.kind == "any" and stronger:
                yield "alternative", term, made(term, kind="all"), None
            for i, clause in enumerate(term.clauses if (term.kind == "all") == stronger else ()):
                for j, test in enumerate(clause.filters):
                    wider = replace(clause, filters=_with(clause.filters, j))
                    yield "premise", term, made(term, clauses=_with(term.clauses, i, wider)), test
            yield from _edits(term.element, stronger)


def _rewritings(whole: Term, stronger: bool) -> Iterator[tuple[Change, str, Term, str]]:
    for kind, old, new, subject in _edits(whole, stronger):
        told = f"{printed(old)}  ->  {printed(new)}"
        yield kind, told, replaced(whole, old, new), printed(subject) if subject else ""


def _wider_ranges(statement: Statement) -> Iterator[Mutant]:
    for i, binder in enumerate(statement.binders):
        start = binder.domain.parts[0] if is_core(binder.domain, "..", "x..") else None
        if isinstance(start, Lit) and start.text.isdigit() and start.value > 1:
            domain = replaced(binder.domain, start, shifted(start, -1))
            wider = _with(statement.binders, i, replace(binder, domain=domain, text=domain.text))
            told = f"{binder.name}: {binder.text}  ->  {domain.text}"
            yield Mutant("premise", told, replace(statement, binders=wider))


def tightened(statement: Statement, parameter: str | None) -> Iterator[Mutant]:
    """A field's kind of check, with one more for the parameter that makes it harder to pass."""
    claim = statement.claim
    if isinstance(claim, Apply) and parameter in claim.keywords:
        old = claim.operands[claim.keywords.index(str(parameter))]
        told = f"{parameter}: {old.text}  ->  {old.text} + 1"
        yield Mutant("bound", told, replace(statement, claim=replaced(claim, old, shifted(old, 1))))


def mutants(statement: Statement) -> Iterator[Mutant]:
    """`exists` has none, since it cannot refute one."""
    if statement.exists:
        return
    for kind, told, claim, subject in _rewritings(statement.claim, stronger=True):
        yield Mutant(kind, told, replace(statement, claim=claim), subject)
    if where := statement.where:
        subject = where.text * (len(list(conjuncts(where))) == 1)
        told = f"where: {where.text}  ->  (dropped)"
        yield Mutant("premise", told, replace(statement, where=None), subject)
        for _, told, weaker, subject in _rewritings(where, stronger=False):
            yield Mutant("premise", f"where: {told}", replace(statement, where=weaker), subject)
    yield from _wider_ranges(statement)
