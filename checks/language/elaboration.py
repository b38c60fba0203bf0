"""From a syntax tree to a typed term. Only here are names resolved and types checked."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from theorem_ledger.checks.errors import ClaimError
from theorem_ledger.checks.language import ops
from theorem_ledger.checks.language.abbreviations import Abbreviations
from theorem_ledger.checks.language.calls import (
    core_result,
    folded,
    misfit,
    overloaded,
    require_type,
    wrong_count,
)
from theorem_ledger.checks.language.expansion import Expansions
from theorem_ledger.checks.language.ops import BUILTINS, Op
from theorem_ledger.checks.language.scopes import TRUTH_NAMES, Known, Scope, Words
from theorem_ledger.checks.language.slips import (
    require_no_dash_in_list,
    require_no_separator,
    require_whole_ends,
)
from theorem_ledger.checks.language.spelling import respelled
from theorem_ledger.checks.language.syntax import RANGE, RELATIONS, SYMBOLS, is_open_range, parse
from theorem_ledger.checks.language.terms import (
    Apply,
    Bind,
    Call,
    Clause,
    Compare,
    If,
    Junction,
    Lit,
    Term,
    Var,
    folded_values,
)
from theorem_ledger.checks.values.domains import ENDLESS_ADVICE
from theorem_ledger.checks.values.kinds import comparison_fault, mixture_fault
from theorem_ledger.checks.values.types import (
    ANY,
    INTEGER,
    NUMBER,
    TEXT,
    TRUTH,
    Kind,
    Type,
    accepts,
    common,
    list_of,
)
from theorem_ledger.ledger import Source

_Generator = ast.GeneratorExp | ast.ListComp
_INDEXED = common([list_of(ANY), TEXT])


class Elaborator:
    """Unless `limits_apply`, a value past a limit is no fault until it is evaluated."""

    def __init__(
        self, words: Words, abbreviations: Abbreviations, *, limits_apply: bool = True
    ) -> None:
        self.words, self.abbreviations, self.limits_apply = words, abbreviations, limits_apply
        self.expansions = Expansions(self)

    def read(
        self, source: Source, variables: Mapping[str, Known], wanted: Type = ANY, role: str = ""
    ) -> Term:
        expression = parse(source)
        return self.typed(expression.tree, Scope(expression, variables), wanted, role)

    def typed(self, node: ast.expr, scope: Scope, wanted: Type, role: str) -> Term:
        return require_type(self.term(node, scope), wanted, role)

    def term(self, node: ast.expr, scope: Scope) -> Term:
        require_no_separator(scope.expression, node)
        match node:
            case ast.Constant():
                return _literal(node, scope)
            case ast.Name():
                return self._name(node, scope)
            case ast.BoolOp():
                connective: Any = "or" if isinstance(node.op, ast.Or) else "and"
                role = f"each side of `{connective}`"
                return self._junction(connective, node.values, node, scope, role)
            case ast.UnaryOp(op=ast.Not()):
                return self._junction("not", [node.operand], node, scope, "what follows `not`")
            case ast.UnaryOp(op=ast.UAdd()):
                return self.typed(node.operand, scope, NUMBER, "what follows a sign")
            case ast.UnaryOp():
                return self._operator("-x", [node.operand], node, scope, "what follows a sign")
            case ast.BinOp(op=op) if isinstance(op, RANGE):
                return self._range(node, scope)
            case ast.BinOp():
                sides, role = [node.left, node.right], "a term of arithmetic"
                return self._operator(SYMBOLS[type(node.op)], sides, node, scope, role)
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.IfExp():
                test = self.typed(node.test, scope, TRUTH, "a condition")
                body, other = (self.term(x, scope.under_guard()) for x in (node.body, node.orelse))
                return If((test, body, other), **scope.at(node, common([body.type, other.type])))
            case ast.List() | ast.Tuple():
                items = tuple(self.term(item, scope) for item in node.elts)
                listed = list_of(common(item.type for item in items))
                return Apply(ops.LIST, items, **scope.at(node, listed))
            case ast.ListComp() | ast.GeneratorExp():
                return self._bind("list", node, node, scope)
            case ast.Subscript():
                return self._subscript(node, scope)
            case ast.Call():
                return self._call(node, scope)
        raise scope.error(node, "this syntax is not allowed here")

    def _names(self, scope: Scope) -> list[str]:
        return [*scope.variables, *self.words.ops, *self.abbreviations, *BUILTINS, *TRUTH_NAMES]

    def _unknown(self, node: ast.Name, scope: Scope) -> ClaimError:
        return scope.error(node, f"unknown name {node.id}{respelled(node.id, self._names(scope))}")

    def _name(self, node: ast.Name, scope: Scope) -> Term:
        name = node.id
        if known := scope.variables.get(name):
            extremes = () if scope.guarded else known.extremes
            return Var(name, known.stands_for, extremes=extremes, **scope.at(node, known.type))
        if name in self.abbreviations:
            return self._abbreviated(name, [], node, scope)
        if name in TRUTH_NAMES:
            return constant(TRUTH_NAMES[name], scope.at(node, TRUTH))
        if name in self._names(scope):
            raise scope.error(node, f"{name} is not a variable here; to call it, write {name}(...)")
        raise self._unknown(node, scope)

    def _junction(
        self, connective: Any, nodes: Sequence[ast.expr], whole: ast.expr, scope: Scope, role: str
    ) -> Term:
        def operands() -> Iterator[Term]:
            for place, node in enumerate(nodes):
                is_guarded = place > 0 and connective != "iff"
                term = self.typed(node, scope.under_guard() if is_guarded else scope, TRUTH, role)
                is_alike = isinstance(term, Junction) and term.connective == connective
                yield from term.parts if is_alike and connective in ("and", "or") else [term]

        return Junction(connective, tuple(operands()), **scope.at(whole, TRUTH))

    def _core(
        self, op: Op, operands: Sequence[Term], node: ast.expr, scope: Scope, result: Type | None
    ) -> Apply:
        term = Apply(op, tuple(operands), **scope.at(node, result or core_result(op, operands)))
        return folded(term, limits_apply=self.limits_apply)

    def _operator(
        self, symbol: str, nodes: Sequence[ast.expr], node: ast.expr, scope: Scope, role: str
    ) -> Term:
        operands = [self.term(operand, scope) for operand in nodes]
        are_numbers = symbol in ops.OPERATORS and all(accepts(NUMBER, x.type) for x in operands)
        core = (
            self._core(ops.OPERATORS[symbol], operands, node, scope, None) if are_numbers else None
        )
        if term := overloaded(self, symbol, operands, node, scope, core=core):
            return term
        for operand in operands if symbol in ops.OPERATORS else ():
            if operand.type.kind is not Kind.OBJECT or symbol not in self.words.ops:
                require_type(operand, NUMBER, role)
        types = " and ".join(str(operand.type) for operand in operands)
        raise scope.error(node, f"in {scope.expression.text(node)}: no {symbol} takes {types}")

    def _range(self, node: ast.BinOp, scope: Scope) -> Term:
        is_open = is_open_range(node)
        ends = [self.term(end, scope) for end in (node.left, node.right)[: 2 - is_open]]
        require_whole_ends(ends, self.expansions.done)
        for end in ends:
            require_type(end, INTEGER, f"the {'start' if is_open else 'end'} of a range")
        return self._core(ops.UPWARD if is_open else ops.THROUGH, ends, node, scope, None)

    def _comparison(self, node: ast.Compare, scope: Scope) -> Term:
        operands = tuple(self.term(side, scope) for side in (node.left, *node.comparators))
        relations = tuple(RELATIONS[type(op)] for op in node.ops)
        for place, relation in enumerate(relations):
            if fault := comparison_fault(relation, operands[place].type, operands[place + 1].type):
                raise scope.error(node, f"in {scope.expression.text(node)}: {fault}")
            if relation.endswith("in"):
                require_no_dash_in_list(scope.expression, node.comparators[place])
        return Compare(relations, operands, **scope.at(node, TRUTH))

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Term:
        whole = self.term(node.value, scope)
        item = TEXT if whole.type.kind is Kind.TEXT else whole.type.item
        if not isinstance(node.slice, ast.Slice):
            operands = [whole, self.typed(node.slice, scope, INTEGER, "an index")]
            is_list = accepts(_INDEXED, whole.type)
            core = self._core(ops.INDEX, operands, node, scope, item) if is_list else None
            found = overloaded(self, ops.INDEX.name, operands, node, scope, core=core)
            return found or require_type(whole, _INDEXED, "what is indexed")
        require_type(whole, _INDEXED, "what is indexed")
        ends = [
            self.typed(end, scope, INTEGER, "the end of a slice")
            if end
            else Lit(..., **scope.at(node, ANY))
            for end in (node.slice.lower, node.slice.upper, node.slice.step)
        ]
        result = TEXT if whole.type.kind is Kind.TEXT else whole.type
        return self._core(ops.SLICE, [whole, *ends], node, scope, result)

    def _bind(
        self, kind: Literal["all", "any", "list"], loop: _Generator, whole: ast.expr, scope: Scope
    ) -> Term:
        clauses = []
        for clause in loop.generators:
            source = self.term(clause.iter, scope)
            _require_domain(source, kind, is_async=bool(clause.is_async))
            require_no_dash_in_list(scope.expression, clause.iter)
            unpacks = isinstance(clause.target, ast.Tuple)
            targets = (
                clause.target.elts if isinstance(clause.target, ast.Tuple) else [clause.target]
            )
            names = tuple(target.id for target in targets if isinstance(target, ast.Name))
            if not names or len(names) != len(targets):
                message = "`for` takes a name, or names with commas between them"
                raise scope.error(clause.target, message)
            bound = dict.fromkeys(
                names, Known(source.type.item.item if unpacks else source.type.item)
            )
            scope = scope.inside(bound)
            filters = tuple(self.typed(test, scope, TRUTH, "a filter") for test in clause.ifs)
            clauses.append(Clause(names, unpacks, source, filters))
        element = self.typed(loop.elt, scope, ANY if kind == "list" else TRUTH, "each element")
        placed = scope.at(whole, list_of(element.type) if kind == "list" else TRUTH)
        return Bind(kind, tuple(clauses), element, isinstance(loop, ast.ListComp), **placed)

    def _abbreviated(
        self, name: str, nodes: Sequence[ast.expr], call: ast.expr, scope: Scope
    ) -> Term:
        abbreviation = self.abbreviations[name]
        if getattr(call, "keywords", None) or len(nodes) != len(abbreviation.parameters):
            raise wrong_count(call, scope, f"{name}({', '.join(abbreviation.parameters)})")
        operands = tuple(self.term(node, scope) for node in nodes)
        given = tuple(operand.type for operand in operands)
        body = self.expansions.body(abbreviation, given)
        if isinstance(body, Type):
            return Call((name, given), operands, **scope.at(call, body))
        term = Call((name, given), operands, **scope.at(call, body.type))
        return replace(term, extremes=body.extremes, constant=True) if body.constant else term

    def _call(self, call: ast.Call, scope: Scope) -> Term:
        name = call.func.id if isinstance(call.func, ast.Name) else None
        if name in self.abbreviations:
            return self._abbreviated(str(name), call.args, call, scope)
        if name not in self.words.ops and name in BUILTINS:
            return self._builtin(BUILTINS[str(name)], call, scope)
        if name not in self.words.ops:
            return self._called_value(call, scope)
        meanings, keywords = self.words.ops[str(name)], [k.arg or "**" for k in call.keywords]
        if len({*keywords} - {"**"}) < len(keywords):
            raise wrong_count(call, scope, str(meanings[0]))
        # A field's `abs` serves its own sort, and the language's serves numbers as before.
        is_extension = name in BUILTINS and all(op.folder is None for op in meanings)
        operands = [self.term(x, scope) for x in (*call.args, *(k.value for k in call.keywords))]
        if is_extension and all(operand.type.kind is not Kind.OBJECT for operand in operands):
            return self._builtin(BUILTINS[str(name)], call, scope)
        if term := overloaded(self, str(name), operands, call, scope, keywords=keywords):
            return term
        alike = (op for op in meanings if len(op.parameters) == len(operands))
        raise misfit(next(alike, meanings[0]), operands, call, scope)

    def _called_value(self, call: ast.Call, scope: Scope) -> Term:
        """As a polynomial is."""
        name = call.func.id if isinstance(call.func, ast.Name) else None
        if isinstance(call.func, ast.Name) and name not in scope.variables:
            raise self._unknown(call.func, scope)
        operands = [self.term(node, scope) for node in (call.func, *call.args)]
        if not call.keywords and (term := overloaded(self, "()", operands, call, scope)):
            return term
        if name:
            raise scope.error(call, f"{name} is a variable, and only a word can be called")
        raise scope.error(call, "only a word can be called; for a product, write *")

    def _builtin(self, builtin: ops.Builtin, call: ast.Call, scope: Scope) -> Term:
        op, nodes = builtin.op, call.args
        if call.keywords or not builtin.least <= len(nodes) <= (builtin.most or len(nodes)):
            raise wrong_count(call, scope, builtin.usage)
        wanted, role = op.parameters[""], f"an argument of {op.name}"
        match op.name, nodes[0]:
            case (("implies" | "iff"), _):
                return self._junction(op.name, nodes, call, scope, role)
            case (("all" | "any") as kind, ast.GeneratorExp() | ast.ListComp() as loop):
                return self._bind(kind, loop, call, scope)
            case (("all" | "any"), ast.List(elts=items) | ast.Tuple(elts=items)) if items:
                connective = "and" if op.name == "all" else "or"
                return self._junction(connective, items, call, scope, f"each of {role}")
            case (("sum" | "min" | "max"), _):
                fold = self._core(op, [self.term(node, scope) for node in nodes], call, scope, ANY)
                item = require_type(
                    folded_values(fold), wanted, f"the values of {op.name}"
                ).type.item
                return replace(fold, type=INTEGER if item.kind is Kind.TRUTH else item)
            case "sample", _:
                domain = self.typed(nodes[0], scope, wanted, "what is sampled")
                count = self.typed(nodes[1], scope, INTEGER, "the size of a sample")
                is_endless = domain.type.kind is Kind.ENDLESS
                result = list_of(domain.type.item) if is_endless else domain.type
                return self._core(op, [domain, count], call, scope, result)
        return self._core(
            op, [self.typed(x, scope, wanted, role) for x in nodes], call, scope, None
        )


def constant(value: object, placed: Mapping[str, Any]) -> Lit:
    return Lit(value, extremes=(value,), constant=True, **placed)


def _literal(node: ast.Constant, scope: Scope) -> Lit:
    value: Any = scope.expression.number(node) if isinstance(node.value, float) else node.value
    if isinstance(value, bytes | complex | None) or value is ...:
        raise scope.error(node, f"{scope.expression.text(node)} is not a value that claims have")
    if isinstance(value, str):
        return constant(value, scope.at(node, Type(Kind.TEXT, choices=(value,))))
    return constant(value, scope.at(node, {bool: TRUTH, int: INTEGER}.get(type(value), NUMBER)))


def _require_domain(source: Term, kind: str, *, is_async: bool) -> None:
    """An `all` may draw from a random domain if it turns out to be outermost."""
    given = source.type
    if given.kind is Kind.ENDLESS and kind == "list":
        raise ClaimError(source.place, f"{source.text} is an endless domain: {ENDLESS_ADVICE}")
    is_unlisted = given.kind is Kind.ENDLESS or (given.kind is Kind.STRATEGY and kind == "all")
    if is_async or not (is_unlisted or accepts(list_of(ANY), given)):
        raise not_a_list(source)
    if fault := mixture_fault(given):
        raise ClaimError(source.place, f"in {source.text}, {fault}")


def not_a_list(source: Term) -> ClaimError:
    advice = {
        Kind.STRATEGY: "; give it a variable of the check",
        Kind.INTEGER: f"; for a range, write 1..{source.text}" * isinstance(source, Lit | Var),
    }.get(source.type.kind, "")
    return ClaimError(source.place, f"`for` needs a finite list, not {source.type}{advice}")
