"""The ids of a blueprint's statements, and what each rests on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from theorem_ledger.importing.dependencies import cycles
from theorem_ledger.importing.latex.references import referred_to, targets
from theorem_ledger.importing.latex.statements import LatexStatement
from theorem_ledger.ledger import Diagnostics, Location
from theorem_ledger.plumbing import reachable


@dataclass
class LinkedStatement:
    statement: LatexStatement
    depends_on: dict[str, Location] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)


class Linked:
    """`id_of` gives the entry for each label of a statement."""

    def __init__(self, statements: list[LatexStatement], diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self.drafts: dict[str, LinkedStatement] = {}
        self.id_of: dict[str, str] = {}
        self._name(statements)
        self._uses = {id: draft.depends_on for id, draft in self.drafts.items()}
        self._order = {id: position for position, id in enumerate(self.drafts)}
        # An equation or an item of a statement is a part of what it claims.
        self._owner = {
            label: id for id, d in self.drafts.items() for label in targets(d.statement.body.prose)
        } | self.id_of
        for id in self.drafts:
            self._declared_uses(id)
        self._break_cycles()
        for id in self.drafts:
            self._undeclared_uses(id)

    def ancestors(self, id: str) -> set[str]:
        return set(reachable([id], self._uses.__getitem__))

    def _name(self, statements: list[LatexStatement]) -> None:
        labels = {label for statement in statements for label in statement.body.names("\\label")}
        numbers: Counter[str] = Counter()
        for statement in statements:
            own = statement.body.names("\\label")
            id = own[0] if own else ""
            if id in self.id_of:
                first = self.drafts[self.id_of[id]].statement.place
                self.diagnostics.warn(
                    statement.place, f"the label {id} is taken at {first}; this one is renamed"
                )
            stem = id or statement.kind
            while not id or id in self.id_of or (id in labels and id not in own):
                numbers[stem] += 1
                id = f"{stem}-{numbers[stem]}"
            self.drafts[id] = LinkedStatement(statement)
            for label in (id, *own):
                self.id_of.setdefault(label, id)
        for id, draft in self.drafts.items():
            for label in draft.statement.names("\\label"):
                self.id_of.setdefault(label, id)

    def _declared_uses(self, id: str) -> None:
        draft = self.drafts[id]
        uses = (use for body in draft.statement.bodies for use in body.commands.get("\\uses", []))
        for label, place in uses:
            if label not in self._owner:
                self.diagnostics.warn(place, f"\\uses names {label}, which labels no statement")
                draft.doubts.append(f"The blueprint says that it uses `{label}`, which is missing.")
            elif self._owner[label] != id:
                draft.depends_on.setdefault(self._owner[label], place)

    def _break_cycles(self) -> None:
        drafts, order = self.drafts, self._order
        for cycle in cycles(self._uses):
            # The use that points furthest forward in the document is the likeliest slip.
            user, used = max(pairwise(cycle), key=lambda e: order[e[1]] - order[e[0]])
            self.diagnostics.warn(
                drafts[user].depends_on.pop(used),
                f"\\uses forms a cycle ({' -> '.join(cycle)}); this use was left out",
            )
            drafts[user].doubts.append(
                f"The blueprint says that it uses `{used}`, which is circular."
            )

    def _mentions(self, id: str) -> Iterator[tuple[str, Location, bool]]:
        """The other statements that its proofs refer to, and whether each comes earlier."""
        for proof in self.drafts[id].statement.proofs:
            for label, place in referred_to(proof.body.prose):
                if (other := self._owner.get(label, id)) != id:
                    yield other, place, self._order[other] < proof.position

    def _undeclared_uses(self, id: str) -> None:
        seen = self.ancestors(id)
        for other, place, is_earlier in self._mentions(id):
            if other in seen:
                continue
            seen.add(other)
            under = self.ancestors(other)
            if is_earlier and id not in under:
                self.drafts[id].depends_on[other] = place
                seen |= under
                continue
            reason = "rests on it" if id in under else "comes later"
            self.diagnostics.warn(
                place,
                f"the proof of {id} refers to {other}, which {reason} and is not in its \\uses; "
                "it is not taken for a dependency",
            )
