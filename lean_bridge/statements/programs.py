"""The Lean programs in TheoremLedger/."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from theorem_ledger.lean_bridge.build.lake import Module
from theorem_ledger.lean_bridge.toolchain.compiling import LeanSources
from theorem_ledger.lean_bridge.toolchain.finding import Toolchain

_ROOT = Path(__file__).parent
OPERATIONS = "TheoremLedger.Operations"
# For each task, the program that has the function `<task>Job`.
PROGRAMS = {
    "statement": "TheoremLedger.Testing",
    "match": "TheoremLedger.Implication",
    "word": "TheoremLedger.Words",
    "proof": "TheoremLedger.Proofs",
}


def translates(tasks: Collection[str]) -> bool:
    return any(task != "statement" for task in tasks)


def programs_for(tasks: Collection[str]) -> list[str]:
    return [PROGRAMS[task] for task in tasks] + [OPERATIONS] * translates(tasks)


class Programs(LeanSources):
    def __init__(self, toolchain: Toolchain) -> None:
        super().__init__(toolchain, _ROOT)

    def module(self, name: str) -> Module:
        return Module(name, self.olean(name), self.source(name), True)
