"""What each listed declaration rests on, from the graph of constants that the probe reports."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress
from operator import or_
from typing import Any

from theorem_ledger.ledger import SORRY, Role
from theorem_ledger.plumbing import digest, reachable

ALLOWED_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})

_GENERATED = re.compile(r"(^|\.)(_|(match|proof|eq)_\d)")


@dataclass(frozen=True)
class Constant:
    """`shown` is the name without the prefix that Lean gives to private ones.

    `lines` are its first line, that of its name, and its last.
    """

    name: str
    shown: str
    module: str
    kind: str
    toolchain: bool
    safe: bool
    uses: Sequence[int]
    unknown: Sequence[str]
    lines: tuple[int, int, int] | None

    @property
    def is_forbidden_axiom(self) -> bool:
        return self.kind == "axiom" and not (self.toolchain and self.name in ALLOWED_AXIOMS)


@dataclass(frozen=True)
class Root:
    """A listed constant. `states` holds the constants in its statement, and `claim` hashes it."""

    id: int
    role: Role
    states: Sequence[int]
    negated: bool
    claim: str


def condensed(facts: Any) -> Any:
    """With a hash in the place of each shape."""
    shapes = [(shape["id"], digest(shape["lines"]), shape["mentions"]) for shape in facts["shapes"]]
    roots = [root | {"claim": digest(root["claim"])} for root in facts["roots"]]
    return facts | {"shapes": shapes, "roots": roots}


def _marks_below(uses: Sequence[Sequence[int]], marked: Sequence[int]) -> list[int]:
    """For each node, a bit for each of the marked ones that it reaches, itself included."""
    bits = [0] * len(uses)
    for place, node in enumerate(marked):
        bits[node] = 1 << place
    order, seen = [], set[int]()
    pending = list(range(len(uses)))
    while pending:
        if (node := pending.pop()) < 0:
            order.append(~node)
        elif node not in seen:
            seen.add(node)
            pending += (~node, *uses[node])
    # Each comes after what it uses, so only circles need more than one round.
    while True:
        before = bits.copy()
        for node in order:
            bits[node] = reduce(or_, map(bits.__getitem__, uses[node]), bits[node])
        if bits == before:
            return bits


class ConstantGraph:
    """Constants are known by their place in `constants`."""

    def __init__(self, facts: Any) -> None:
        self.constants = [Constant(**constant) for constant in facts["constants"]]
        self.roots = {root["id"]: Root(**root) for root in facts["roots"]}
        self.hashes: dict[int, str] = {node: hash for node, hash, _ in facts["shapes"]}
        self._mentions = {node: mentions for node, _, mentions in facts["shapes"]}
        self._uses = [constant.uses for constant in self.constants]
        self._axioms = {n for n, c in enumerate(self.constants) if c.kind == "axiom"}
        self._forbidden = {n for n in self._axioms if self.constants[n].is_forbidden_axiom}
        self._unsound = {n for n, c in enumerate(self.constants) if c.unknown or not c.safe}
        self._marked = sorted({*self._axioms, *self._unsound, *self.roots})
        self._marks = _marks_below(self._uses, self._marked)

    def below(self, root: int) -> set[int]:
        """The axioms, the unsound constants and the roots that it rests on, with `root` itself."""
        digits = reversed(f"{self._marks[root]:b}")
        return set(compress(self._marked, map("1".__eq__, digits)))

    def _all_below(self, root: int) -> set[int]:
        return {root, *reachable([root], self._uses.__getitem__)}

    def definitions(self, root: int) -> list[int]:
        """The project's definitions that the statement reaches."""
        reached = reachable([root], self._mentions.__getitem__).keys() - {root}
        return sorted(reached, key=lambda node: self.constants[node].name)

    def assumptions(self, root: int) -> list[int]:
        """The axioms of the project below it."""
        found = (self._axioms & self.below(root)).intersection(self.hashes) - {root}
        return sorted(found, key=lambda node: self.constants[node].name)

    def is_unfinished(self, root: int) -> bool:
        """Whether a `sorry` stands in the statement, or in a definition that it reaches."""

        def parts(node: int) -> Iterable[int]:
            if node < 0:
                return self.roots[root].states
            return () if self.constants[node].kind == "theorem" else self.constants[node].uses

        return any(self.constants[node].name == SORRY for node in reachable([-1], parts))

    def axioms(self, root: int) -> list[str]:
        return sorted({self.constants[node].shown for node in self._axioms & self.below(root)})

    def unsound(self, root: int) -> list[Constant]:
        """Those below it that are unsafe, or use a constant that nothing declares."""
        return [self.constants[node] for node in sorted(self._unsound & self.below(root))]

    def modules(self, root: int) -> set[str]:
        return {self.constants[node].module for node in self._all_below(root)}

    def offences(self, root: int) -> list[tuple[int, int]]:
        """Pairs of a forbidden axiom and a declaration that brings it in."""
        if not (forbidden := self._forbidden & self.below(root)):
            return []
        below = self._all_below(root)
        found = {
            (axiom, self._author(user, below))
            for user in below
            for axiom in forbidden.intersection(self.constants[user].uses) - {user}
        }
        # Whatever the attribution finds, no forbidden axiom may go unreported.
        return sorted(found | {(axiom, root) for axiom in forbidden - {a for a, _ in found}})

    def _author(self, node: int, below: set[int]) -> int:
        """The declaration that `node` was generated for, such as `f` for `f._proof_1`."""
        constant = self.constants[node]
        generated = _GENERATED.search(constant.shown)
        if generated is None and constant.kind != "constructor":
            return node
        parent = constant.shown[: generated.start() if generated else constant.shown.rfind(".")]
        for other in below:
            if (self.constants[other].shown, self.constants[other].module) == (
                parent,
                constant.module,
            ):
                return other
        return node
