"""From the findings of a build and an inspection to a verdict on each listed name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from theorem_ledger.lean_bridge.audit.inspection import Inspection
from theorem_ledger.lean_bridge.audit.probe import split_qualifier
from theorem_ledger.lean_bridge.build.lake import Build, name_parts
from theorem_ledger.lean_bridge.build.sources import Written, unbuilt_declarations
from theorem_ledger.lean_bridge.results import Declaration, Definition
from theorem_ledger.lean_bridge.workspace import Workspace
from theorem_ledger.ledger import SORRY, BuildError, Gap, place_text, shorten
from theorem_ledger.plumbing import close_names

_LONGEST_TEXT = 20_000


@dataclass(frozen=True)
class Findings:
    workspace: Workspace
    build: Build
    inspection: Inspection

    def declaration(self, name: str) -> Declaration:
        found = self.inspection.found[name]
        if not found:
            return self._absent(name)
        graph = self.inspection.graph
        if len(found) > 1:
            choices = " or ".join(f"{graph.constants[node].module}:{name}" for node in found)
            problem = f"{name} is ambiguous, since several modules declare it: write {choices}"
            return Declaration(name, (problem,), missing=True)
        (root,) = found
        constant = graph.constants[root]
        # A namesake that did build must not stand in for a declaration that did not.
        if self.build.errors and split_qualifier(name)[0] is None:
            for written in self._written(name):
                if written.attempted and (not written.private or constant.name != constant.shown):
                    return self._unbuilt(name, written)
        gaps, below = tuple(self._gaps(name, root)), graph.below(root)
        return Declaration(
            name,
            (*(gap.message for gap in gaps), *self._problems(name, root)),
            kind=constant.kind,
            statement=self._text(root),
            hash=graph.hashes[root],
            axioms=tuple(graph.axioms(root)),
            file=self._file(root),
            line=self._line(root),
            definitions=self._definitions(graph.definitions(root)),
            uses=frozenset(other for node in below - {root} for other in self._names.get(node, ())),
            role=graph.roots[root].role,
            claim=graph.roots[root].claim,
            negated=graph.roots[root].negated,
            gaps=gaps,
            replayed=self.inspection.replayed,
            unfinished=any(gap.axiom == SORRY for gap in gaps) and graph.is_unfinished(root),
            assumptions=tuple(
                (graph.constants[axiom].shown, definition)
                for axiom in graph.assumptions(root)
                for definition in self._definitions([axiom, *graph.definitions(axiom)])
            ),
        )

    @cached_property
    def _names(self) -> dict[int, list[str]]:
        """The listed names that mean each constant, and no other."""
        names: dict[int, list[str]] = {}
        for name, nodes in self.inspection.found.items():
            if len(nodes) == 1:
                names.setdefault(nodes[0], []).append(name)
        return names

    def _definitions(self, nodes: list[int]) -> tuple[Definition, ...]:
        graph = self.inspection.graph
        return tuple(
            Definition(graph.constants[node].name, self._text(node), graph.hashes[node])
            for node in nodes
        )

    def _gaps(self, name: str, root: int) -> Iterator[Gap]:
        graph = self.inspection.graph
        for axiom, user in graph.offences(root):
            called = graph.constants[axiom].shown
            if axiom == root:
                yield Gap(called, f"{self._placed(root)} is an axiom, so nothing proves it")
                continue
            if called == SORRY:
                what = "sorry"
            elif "._native." in called or called.startswith("Lean.ofReduce"):
                what = f"the axiom {called}, which trusts compiled code"
            else:
                what = (
                    f"the axiom {self._placed(axiom)}, which is not on the allowlist `lean_axioms`"
                )
            if user == root:
                yield Gap(called, f"{self._placed(root)} uses {what}")
            else:
                yield Gap(called, f"{name} rests on {self._placed(user)}, which uses {what}")

    def _problems(self, name: str, root: int) -> Iterator[str]:
        graph = self.inspection.graph
        for constant in graph.unsound(root):
            if not constant.safe and constant is graph.constants[root]:
                yield f"{name} is unsafe or partial"
            elif not constant.safe:
                yield f"{name} rests on {constant.shown}, which is unsafe or partial"
            for unknown in constant.unknown:
                yield f"{name} rests on {unknown}, which no built module declares"
        rejected = self.inspection.rejected
        modules = sorted(graph.modules(root) & rejected.keys()) if rejected else []
        for reason in dict.fromkeys(rejected[module] for module in modules):
            yield f"{name} is not verified: {reason}"

    def _absent(self, name: str) -> Declaration:
        written = sorted(self._written(name), key=lambda place: not place.attempted)
        if written and written[0].attempted:
            return self._unbuilt(name, written[0])
        if self.build.attempted is None:
            return Declaration(name, (f"{name} was not built: {self.build.errors[0]}",))
        problem = f"{name} is not declared in the built Lean project"
        if written:
            place = f"{self.workspace.shown(written[0].file)}:{written[0].line}"
            problem += f": it is at {place}, but no library imports that file"
        elif close := self._suggestion(split_qualifier(name)[1]):
            problem += f". Did you mean {close}?"
        elif self.build.errors:
            # A macro in a module that failed may have been about to declare it.
            problem += f", and a part of the build failed: {_brief(self.build.errors[0])}"
        return Declaration(name, (problem,), missing=True)

    def _unbuilt(self, name: str, written: Written) -> Declaration:
        file = self.workspace.shown(written.file)
        errors = self.build.errors
        placed = [error for error in errors if error.file == file]
        if placed:
            cause = _brief(next((e for e in placed if (e.line or 0) >= written.line), placed[0]))
        else:
            causes = [e for e in errors if e.file] if self.build.attempted is not None else []
            cause = _brief((causes or errors)[0]) if errors else f"{file} changed during the audit"
        problem = f"{name} is in a module that did not build: {cause}"
        return Declaration(name, (problem,), file=file, line=written.line)

    @cached_property
    def _unbuilt_declarations(self) -> list[Written]:
        return unbuilt_declarations(self.workspace, self.build)

    def _written(self, name: str) -> list[Written]:
        parts = name_parts(split_qualifier(name)[1])
        return [written for written in self._unbuilt_declarations if written.parts == parts]

    def _suggestion(self, name: str) -> str | None:
        known = sorted(self.inspection.spellings)
        same_ending = [other for other in known if name_parts(other)[-1:] == name_parts(name)[-1:]]
        return next(iter(same_ending or close_names(name, known, likeness=0.8)), None)

    def _text(self, node: int) -> str:
        text = self.inspection.texts.get(node) or "(Lean could not print this)"
        return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]} … (cut short)"

    def _file(self, node: int) -> str | None:
        module = self.build.modules.get(self.inspection.graph.constants[node].module)
        return self.workspace.shown(module.source) if module else None

    def _line(self, node: int) -> int | None:
        lines = self.inspection.graph.constants[node].lines
        return lines[1] if lines else None

    def _placed(self, node: int) -> str:
        shown = self.inspection.graph.constants[node].shown
        place = place_text(self._file(node), self._line(node))
        return f"{shown} ({place})" if place else shown


def _brief(error: BuildError) -> str:
    return shorten(" ".join(str(error).split()), 400)
