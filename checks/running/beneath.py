"""What a check's meaning rests on besides its own text: abbreviations, and the author's code."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from theorem_ledger.checks.running.forms import FormJob
from theorem_ledger.checks.running.jobs import PythonJob
from theorem_ledger.checks.running.plan import CheckKey, Plan
from theorem_ledger.plumbing import closure, digest


class Beneath(NamedTuple):
    abbreviations: dict[str, str]
    code: str


def beneath_checks(plan: Plan) -> dict[CheckKey, Beneath]:
    """Asked as a run starts, since the author may edit a file while it lasts."""
    found, defining = {}, cache(_definitions_in)
    for id, entry in plan.ledger.entries.items():
        own = iter(plan.checked[id])
        for key, check in plan.checks_of(entry).items():
            if isinstance(job := plan.jobs[key], PythonJob):
                written, functions = [], {(job.module.file, job.function)}
            else:
                if isinstance(job, FormJob):
                    read = job.formulas
                else:
                    read = (plan.said[id][check.part - 1] if check.part else next(own),)
                written = [d.written for statement in read for d in statement.definitions.values()]
                functions = {
                    (module.file, op.home[1].split()[-1].partition(".")[0])
                    for statement in read
                    for op in statement.ops
                    if op.home and op.folder
                    for module, _ in job.library.modules
                }
            code = {t for file, name in functions if file for t in _reached(defining(file), name)}
            abbreviations = {item.head.text: item.body.text for item in written}
            found[key] = Beneath(abbreviations, digest(sorted(code))[:16] if code else "")
    return found


def _definitions_in(file: Path) -> dict[str, list[ast.stmt]]:
    """For each name, the statements at the top of the module that define it."""
    defining: dict[str, list[ast.stmt]] = {}
    with suppress(OSError, SyntaxError, ValueError):  # The check reports it.
        for statement in ast.parse(file.read_bytes()).body:
            for name in _defined_by(statement):
                defining.setdefault(name, []).append(statement)
    return defining


def _reached(defining: dict[str, list[ast.stmt]], name: str) -> Iterator[str]:
    """The code that defines a name, and all that this uses. Comments and layout do not count."""

    def used_by(user: str) -> Iterator[str]:
        nodes = (node for statement in defining.get(user, ()) for node in ast.walk(statement))
        return (node.id for node in nodes if isinstance(node, ast.Name))

    return (ast.unparse(s) for used in closure([name], used_by) for s in defining.get(used, ()))


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]
