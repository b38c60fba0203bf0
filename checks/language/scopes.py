"""Where a piece of syntax stands while it is elaborated."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from theorem_ledger.checks.errors import ClaimError
from theorem_ledger.checks.language.abbreviations import Abbreviations
from theorem_ledger.checks.language.ops import Op
from theorem_ledger.checks.language.syntax import Expression
from theorem_ledger.checks.language.terms import Term
from theorem_ledger.checks.values.types import Type

TRUTH_NAMES = {"true": True, "false": False}


@dataclass(frozen=True)
class Known:
    """What is known of a variable: the fields of each `Var` that names it."""

    type: Type
    extremes: tuple[Any, ...] = ()
    stands_for: Term | None = None


@dataclass(frozen=True)
class Scope:
    """It is `guarded` if a condition may keep it from being evaluated."""

    expression: Expression
    variables: Mapping[str, Known]
    guarded: bool = False

    def under_guard(self) -> Scope:
        return replace(self, guarded=True)

    def inside(self, bound: Mapping[str, Known]) -> Scope:
        """A name for a truth value can no longer be worked out where its variables are hidden."""
        outer = {
            name: replace(known, stands_for=None)
            if known.stands_for and not known.stands_for.free.isdisjoint(bound)
            else known
            for name, known in self.variables.items()
        }
        return Scope(self.expression, {**outer, **bound}, guarded=True)

    def at(self, node: ast.expr, type: Type) -> dict[str, Any]:
        """The fields that every term has."""
        expression = self.expression
        return {"type": type, "text": expression.text(node), "place": expression.place(node)}

    def error(self, node: ast.AST, message: str) -> ClaimError:
        return self.expression.error(node, message)


class Words(Protocol):
    """The vocabulary, as elaboration sees it."""

    @property
    def ops(self) -> Mapping[str, Sequence[Op]]:
        """The meanings of each name, in the order in which they are tried."""

    def size_now(self, op: Op, arguments: Sequence[Any]) -> int:
        """Try an eager word: the size of its domain, or 0. Raises its ValueError."""


class Elaborating(Protocol):
    """The elaborator, as the modules that elaborate one form each see it."""

    words: Words
    abbreviations: Abbreviations
    limits_apply: bool

    def term(self, node: ast.expr, scope: Scope) -> Term: ...

    def typed(self, node: ast.expr, scope: Scope, wanted: Type, role: str) -> Term: ...
