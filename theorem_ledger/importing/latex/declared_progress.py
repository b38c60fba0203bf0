"""How far a blueprint says that each statement has come, on paper and in Lean.

Its marks choose what the audit is asked to show. They are never evidence.
"""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

from theorem_ledger.importing import kinds
from theorem_ledger.importing.latex.linking import Linked
from theorem_ledger.importing.latex.statements import LatexStatement
from theorem_ledger.importing.latex.tokens import source
from theorem_ledger.importing.proofs import is_proof
from theorem_ledger.lean_bridge import last_parts_declared
from theorem_ledger.ledger import Diagnostics

_DONE = {"\\leanok", "\\mathlibok"}


def _is_in_library(statement: LatexStatement) -> bool:
    return any("\\mathlibok" in body.marks for body in statement.bodies)


def _is_marked_done(statement: LatexStatement) -> bool:
    bodies = [statement.body] if statement.is_definition else statement.bodies[1:]
    return _is_in_library(statement) or any(body.marks & _DONE for body in bodies)


class DeclaredProgress:
    def __init__(self, linked: Linked, project: Path | None, diagnostics: Diagnostics) -> None:
        self.linked, self.project, self.diagnostics = linked, project, diagnostics

    def status(
        self, id: str, proofs: list[str], lean: dict[str, Any], cited: str
    ) -> dict[str, str]:
        """`status`, and `source` for a result of the library. `lean` has the entry's Lean keys."""
        draft = self.linked.drafts[id]
        statement = draft.statement
        if statement.is_definition:
            return {"status": "definition"}
        is_ready = not any("\\notready" in body.marks for body in statement.bodies)
        # A proof that leans on something missing or circular is not taken on the author's word.
        if draft.doubts or not is_ready or statement.kind in kinds.OPEN:
            return {"status": "conjecture"}
        if _is_in_library(statement):
            names = ", ".join(f"`{name}`" for name in statement.names("\\lean"))
            return {"status": "proven", "source": f"Mathlib: {names}." if names else "Mathlib."}
        # A proof may be left to Lean, where the audit will fail the entry unless it is there.
        is_left_to_lean = lean.get("lean") and not lean["lean_statement"] and not any(proofs)
        # Beside a proof that is unfinished, a citation may only say where the question is from.
        is_cited = (
            cited
            and not any(proofs)
            and kinds.can_be_cited(statement.kind, source(statement.title))
        )
        is_proved = is_left_to_lean or is_cited or self._is_proved(id, proofs)
        return {"status": "proven" if is_proved else "conjecture"}

    def _is_proved(self, id: str, texts: list[str]) -> bool:
        statement = self.linked.drafts[id].statement
        return any(
            is_proof(
                id,
                source(proof.title),
                text,
                proof.place,
                self.diagnostics,
                is_done=bool(proof.body.marks & _DONE),
            )
            for proof, text in zip(statement.proofs, texts, strict=True)
        )

    def lean(self, id: str) -> tuple[dict[str, Any], list[str]]:
        """`lean` and `lean_statement`, and the names that are only planned."""
        statement = self.linked.drafts[id].statement
        names, planned = statement.names("\\lean"), []
        is_marked = any(body.marks & _DONE for body in statement.bodies)
        if not is_marked and self.project:
            planned = [name for name in names if name.rpartition(".")[2] not in self._declared]
            names = [name for name in names if name not in planned]
        if planned:
            self.diagnostics.warn(
                statement.place,
                f"{id} has no \\leanok, and the project does not seem to declare "
                f"{', '.join(planned)}: this is kept in its note",
            )
        if not names:
            return {}, planned
        if not _is_marked_done(statement):
            is_only_stated = is_marked and len(names) == 1
            return {"lean": [] if is_only_stated else names, "lean_statement": names[0]}, planned
        # \leanok speaks of one proof, which has a `sorry` as long as a lemma below it has.
        below = [self.linked.drafts[other].statement for other in self.linked.ancestors(id)]
        is_waiting = not _is_in_library(statement) and any(map(_may_have_sorry, below))
        return {"lean": names, "lean_statement": names[0] * is_waiting}, planned

    @cached_property
    def _declared(self) -> frozenset[str]:
        return last_parts_declared(self.project)


def _may_have_sorry(statement: LatexStatement) -> bool:
    is_informal = statement.is_definition or statement.kind in kinds.ASIDES
    return not _is_marked_done(statement) and (bool(statement.names("\\lean")) or not is_informal)
