"""What a test or a printed statement depends on, so that it outlasts an edit elsewhere.

An answer speaks of the declarations that were named. Their hashes, with those of all the
definitions under them, keep it true. The sources only keep it from being out of date: a new
instance or `simp` lemma may let a test get further, and a new notation changes a text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from theorem_ledger.lean_bridge.audit.constants import ConstantGraph
from theorem_ledger.lean_bridge.build.search_path import Modules
from theorem_ledger.lean_bridge.source_text import text_of, without_comments
from theorem_ledger.plumbing import digest

# From the start of a line to the next line that is not indented.
_COMMAND = re.compile(r"^\S.*(?:\n(?:[ \t|].*)?$)*", re.M)
_PLAIN_THEOREM = re.compile(
    r"(?:(?:private|protected|public) +)*(?:(?:theorem|lemma) +(\S+)|example\b)"
)
_ATTRIBUTES = re.compile(r"@\[(?:[^\[\]]|\[[^\]]*\])*\]")
_WORD = re.compile(r"[\w'!?]+")


def surroundings(source: str) -> list[str]:
    """The commands of a file, without the theorems that no attribute or other command names."""
    commands = [command.strip() for command in _COMMAND.findall(without_comments(source))]
    plain = {
        place: (found[1] or "").rpartition(".")[2]
        for place, command in enumerate(commands)
        if (found := _PLAIN_THEOREM.match(command))
        and not (place and _ATTRIBUTES.fullmatch(commands[place - 1]))
    }
    others = (command for place, command in enumerate(commands) if place not in plain)
    named = set(_WORD.findall(" ".join(others)))
    return [c for place, c in enumerate(commands) if place not in plain or plain[place] in named]


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(item)


class Subjects:
    def __init__(self, graph: ConstantGraph, modules: Modules) -> None:
        self._graph, self._modules = graph, modules
        self._roots: dict[str, list[int]] = {}
        for root in graph.roots:
            self._roots.setdefault(graph.constants[root].name, []).append(root)
        self._lines = cache(_lines_of)
        self._around = cache(lambda file: digest(surroundings("\n".join(self._lines(file)))))
        self.setting = cache(self._setting)

    def of(self, request: object, modules: frozenset[str]) -> str:
        """For a job, which names declarations somewhere in its request."""
        graph, names = self._graph, sorted({*_strings(request)})
        named = [
            (
                self.written(root),
                graph.axioms(root),
                [*map(graph.hashes.get, graph.definitions(root))],
            )
            for name in names
            for root in self._roots.get(name, ())
        ]
        return digest(self.setting(modules), named)

    def written(self, node: int) -> object:
        """A hash leaves out the names of variables, so it comes with the source."""
        constant = self._graph.constants[node]
        first, _, last = constant.lines or (1, 1, 0)
        module = self._modules.built.get(constant.module)
        text = "\n".join(self._lines(module.source)[first - 1 : last]) if module else ""
        return constant.module, constant.name, self._graph.hashes[node], _head(text)

    def span(self, name: str, modules: frozenset[str]) -> Sequence[int] | None:
        """The first and last line of a declaration of these modules."""
        named = (self._graph.constants[root] for root in self._roots[name])
        lines = next(constant for constant in named if constant.module in modules).lines
        return lines and (lines[0], lines[2])

    def _setting(self, names: frozenset[str]) -> str:
        closure = self._modules.closure(names)
        parts = [(m.name, self._around(m.source)) if m.own else m.fingerprint for m in closure]
        return digest(sorted(names), parts)


def _head(text: str) -> str:
    """Without a proof by tactics, where it is plain that the statement has ended before it."""
    head, _, proof = text.partition(":=")
    is_local = re.search(r"\b(?:let|have)I?\b", head) or any(
        head.count(opening) != head.count(closing) for opening, closing in ("()", "{}", "[]")
    )
    return text if is_local or not proof.lstrip().startswith("by") else head


def _lines_of(file: Path) -> list[str]:
    return text_of(file).split("\n")
