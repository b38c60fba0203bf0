"""The third link: a Lean statement, tested by itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from theorem_ledger.lean_bridge.results import Declaration
from theorem_ledger.lean_bridge.source_text import code_of
from theorem_ledger.lean_bridge.statements.reported import lean_text
from theorem_ledger.lean_bridge.statements.runner import Answer, LeanJob, Runner
from theorem_ledger.ledger import Slip, StatementTest
from theorem_ledger.plumbing import close_names

# A proved statement can have slips but no counterexample, so a shorter search will do.
_PROVED = {"instances": 40, "steps": 3_000}
_OPEN = {"instances": 600, "steps": 60_000, "open": True, "compile": True}
# Fewer bindings than this are the trivial ones: the empty list, 0 and 1, a constant function.
_FEW = 20

_BINDER = re.compile(r"[({⦃]([^(){}⦃⦄:]*)[:)}⦄]")
_IMPLICIT_BINDER = re.compile(r"[{⦃]([^(){}⦃⦄:]*)[:}⦄]")
_NAME = re.compile(r"[\w']+")
_VARIABLES = re.compile(r"\bvariable\b.*(?:\n[ \t]+.*)*")


def statement_job(declaration: Declaration, runner: Runner) -> LeanJob:
    constant = runner.constant(declaration.name)
    request = {"name": constant.name, **(_OPEN if _is_open(declaration) else _PROVED)}
    return LeanJob("statement", frozenset({constant.module}), request)


def _is_open(declaration: Declaration) -> bool:
    return bool(declaration.gaps) or declaration.role == "proposition"


def statement_test(declaration: Declaration, answer: Answer, source: Path) -> StatementTest:
    slips = (*_slips(answer), *_mistyped_variables(declaration.statement, answer, source))
    test = StatementTest(name=declaration.name, instances=answer.get("instances", 0), slips=slips)
    if (values := answer.get("counterexample")) is not None:
        found = {variable: _plain(value) for variable, value in values}
        return replace(test, outcome="refuted", counterexample=found, compiled=answer["compiled"])
    if (values := answer.get("suspect")) is not None:
        return replace(test, reason=f"it seems to be false{_at(values)}")
    if values := answer.get("unwitnessed"):
        return replace(test, reason=f"no witness was found{_at(values)}")
    if not test.instances:
        return replace(test, reason=_why_untested(answer), crashed="crashed" in answer)
    is_cut_short = answer["unknown"] or answer["slow"]
    if is_cut_short and test.instances < _FEW and _is_open(declaration):
        return replace(test, reason=f"beyond the most trivial values, {_why_untested(answer)}")
    return replace(test, outcome="holds", reason=_why_untested(answer) if is_cut_short else "")


def _at(values: list[tuple[str, Any]], word: str = " at") -> str:
    return f"{word} {', '.join(f'{name} = {lean_text(v)}' for name, v in values)}" * bool(values)


def _plain(value: Any) -> int | str:
    return value if type(value) is int else lean_text(value)


def _why_untested(answer: Answer) -> str:
    if reason := answer.get("failure") or answer.get("obstacle"):
        return " ".join(str(reason).split())
    if answer["guessed"]:
        return "its witnesses could only be tried on a sample of an endless `∀`"
    if answer["slow"]:
        return "its evaluation was stopped at the limit"
    if answer["unknown"]:
        return "it does not evaluate, or no small value is a witness for it"
    if answer["excluded"]:
        return "no small values satisfy its hypotheses"
    return "there are no small values of its variables' types"


def _slips(answer: Answer) -> Iterator[Slip]:
    hypotheses = " and ".join(f"`{text}`" for text in answer.get("hypotheses", ()))
    if answer.get("contradictory"):
        yield Slip("contradictory-hypotheses", {"hypotheses": hypotheses})
    elif answer.get("searched") and _never_met(answer):
        yield Slip("unmet-hypotheses", {"hypotheses": hypotheses})
    if answer.get("suspect") is not None and answer["counterexample"] is None:
        yield Slip("likely-counterexample", {"at": _at(answer["suspect"])})
    for slip in (*answer.get("read", ()), *answer.get("slips", ())):
        details = {part: slip[part] for part in ("term", "variable")}
        yield Slip(slip["kind"], details | {"at": _at(slip.get("values", []), ", first at")})


def _never_met(answer: Answer) -> bool:
    """The binding at which a search is stopped counts as unknown, and says nothing."""
    unknown = answer.get("unknown", 0) - answer.get("slow", 0)
    is_met = answer.get("instances") or answer.get("counterexample") is not None or unknown > 0
    return not is_met and answer.get("excluded", 0) > 5 * _FEW * answer.get("slow", 0)


def _mistyped_variables(statement: str, answer: Answer, source: Path) -> Iterator[Slip]:
    """Lean binds an unknown name by itself. Some authors rely on that, with their usual names."""
    implicit = [name for name, is_implicit in answer.get("variables", ()) if is_implicit]
    if not implicit or not answer["lines"] or not source.is_file():
        return
    lines = code_of(source).split("\n")
    first, last = answer["lines"]
    text, before = "\n".join(lines[first - 1 : last]), "\n".join(lines[: first - 1])
    binders = _IMPLICIT_BINDER.findall(text) + _BINDER.findall(" ".join(_VARIABLES.findall(before)))
    automatic = set(implicit) & set(_NAME.findall(text)) - set(" ".join(binders).split())
    declared = [name for name, _ in answer["variables"] if name not in automatic]
    elsewhere = set(_NAME.findall(" ".join([before, *lines[last:]])))
    for name in sorted(automatic):
        is_used_once = _NAME.findall(statement).count(name) == 2  # with its binder
        is_word = len(name) > 2 and name.isalpha()
        is_new = name not in elsewhere
        is_misspelt = is_word and (is_new or close_names(name, declared))
        if is_misspelt or (declared and is_used_once):
            yield Slip("automatic-variable", {"variable": name})
