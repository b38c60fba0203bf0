"""Choosing between Mathlib's name for a word and its other meaning. It is trusted.

A project imports only a part of Mathlib, and only the audit knows which. So a tree holds both, as
`("either", names, with them, without)`, and the last may be `("obstacle", reason)`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from theorem_ledger.lean_bridge.statements.runner import Runner


class NoMeaning(Exception):
    """Its message is the reason."""


def chosen(tree: Any, lacking: Callable[[str, bool], bool]) -> Any:
    """`lacking` is asked of each of Mathlib's names, and told whether there is another meaning."""
    match tree:
        case ("either", names, first, second):
            absent = [name for name in names if lacking(name, second[0] != "obstacle")]
            if absent and second[0] == "obstacle":
                raise NoMeaning(f"{second[1]}, or import Mathlib's {absent[0]}")
            return chosen(second if absent else first, lacking)
        case tuple():
            return tuple(chosen(part, lacking) for part in tree)
    return tree


def is_library_name(name: str, runner: Runner, modules: Collection[str] | None = None) -> bool:
    """Whether Lean or a trusted library declares it, there in one of these modules.

    A namesake in the project could mean anything.
    """
    if len(runner.findings.inspection.found[name]) != 1:
        return False
    constant = runner.constant(name)
    home = runner.findings.build.modules.get(constant.module)
    is_trusted = home is not None and not home.own and (modules is None or home.name in modules)
    return constant.name == name and (constant.toolchain or is_trusted)


def beside_theorems(tree: Any, theorems: Iterable[str], runner: Runner) -> Any:
    """Mathlib's name if they import it. Where the word has another meaning, they must state it."""
    inspection = runner.findings.inspection
    nodes = [inspection.found[name][0] for name in theorems]
    graph = inspection.graph

    def stated(root: int) -> Sequence[int]:
        is_named = graph.roots[root].role == "proposition"
        return graph.constants[root].uses if is_named else graph.roots[root].states

    def lacking(name: str, has_rival: bool) -> bool:
        homes = (graph.constants[node].module for node in nodes)
        imported = {module.name for module in inspection.modules.closure(homes)}
        if not is_library_name(name, runner, imported):
            return True
        return has_rival and not any(inspection.found[name][0] in stated(root) for root in nodes)

    return chosen(tree, lacking)
