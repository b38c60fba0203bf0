"""Running TheoremLedgerProbe.lean, and the replay that shares its process."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from theorem_ledger.lean_bridge.audit.probe.summaries import Summaries
from theorem_ledger.lean_bridge.build.lake import Module, name_parts
from theorem_ledger.lean_bridge.build.search_path import Modules, header
from theorem_ledger.lean_bridge.errors import AuditFailure, Stalled
from theorem_ledger.lean_bridge.process import Budget, Finished, meanwhile, wait_for
from theorem_ledger.lean_bridge.source_text import imports_of
from theorem_ledger.lean_bridge.toolchain.compiling import LeanSources
from theorem_ledger.lean_bridge.toolchain.finding import Toolchain
from theorem_ledger.plumbing import write_atomically

_PROBE, _REPLAY = "TheoremLedgerProbe", "TheoremLedgerReplay"


def split_qualifier(name: str) -> tuple[str | None, str]:
    """`Module:name` picks one of several declarations that have the same name."""
    found = re.fullmatch(r"((?:«[^»]*»|[^:«])+):(.+)", name)
    module, plain = (found[1], found[2]) if found else (None, name)
    return module, plain.removeprefix("_root_.")


@dataclass(frozen=True)
class Probing:
    """A probe that has given its facts, and has the modules in memory still."""

    facts: Any
    _scratch: Path
    _running: Future[Finished]
    _budget: Budget

    def replay(self, names: Sequence[str]) -> set[str]:
        """Those of the modules that the kernel accepted. It says nothing of the others."""
        write_atomically(
            self._scratch / "replay.json", json.dumps(names, ensure_ascii=False), durable=False
        )
        wait_for([self._running], self._budget)
        *lines, _ = (self._scratch / "accepted.txt").read_text("utf-8", "replace").split("\n")
        return set(lines).intersection(names)


@dataclass(frozen=True)
class Probe:
    sources: LeanSources
    budget: Budget
    can_replay: bool

    @classmethod
    def compile(cls, toolchain: Toolchain, budget: Budget) -> Probe:
        sources = LeanSources(toolchain, Path(__file__).parent)
        sources.build([_PROBE], budget)
        if toolchain.can_replay:
            with suppress(AuditFailure):  # `leanchecker` then does it all.
                sources.build([_REPLAY], budget)
                return cls(sources, budget, can_replay=True)
        return cls(sources, budget, can_replay=False)

    @contextmanager
    def examining(
        self, modules: Mapping[str, Module], names: Sequence[str], use_cache: bool
    ) -> Iterator[Probing]:
        """The caller must ask for a replay, if only of nothing."""
        for hosted in self._hosts(modules):
            libraries = [modules[name] for name in hosted if name in modules]
            summaries = Summaries(self.sources.identity, libraries, use_cache)
            request = {
                "modules": [
                    {"name": m.name, "parts": [] if m.name in hosted else m.parts, "own": m.own}
                    for m in modules.values()
                ],
                "wanted": [{"module": m, "name": name} for m, name in map(split_qualifier, names)],
                "summaries": summaries.known(),
            }
            program, main = (_REPLAY, "factsAndReplay") if self.can_replay else (_PROBE, "facts")
            text = f"{header([program, *hosted])}#eval {_PROBE}.{main}\n"
            # No trusted library may stand in for a module of the toolchain.
            path = [str(self.sources.toolchain.library), *dict.fromkeys(m.root for m in libraries)]
            with tempfile.TemporaryDirectory() as folder, meanwhile(self.budget) as start:
                scratch = Path(folder)
                (scratch / "accepted.txt").touch()
                run = partial(self.sources.run, path=path, watched=scratch / "accepted.txt")
                running = start(partial(run, scratch, text, request))
                answer = scratch / "answer.json"
                wait_for([running], self.budget, enough=answer.exists)
                if answer.exists():
                    facts = json.loads(answer.read_bytes())
                    summaries.add(facts.pop("learnt"))
                    yield Probing(facts, scratch, running, self.budget)
                    return
                if isinstance(failure := self._failure(running.result()), Stalled):
                    break
        raise failure

    def _hosts(self, modules: Mapping[str, Module]) -> list[Collection[str]]:
        """What Lean may import for the probe, which is far quicker than reading it. Best first.

        The import fails if the libraries clash, or import a module of the project.
        """
        own = [module for module in modules.values() if module.own]
        libraries = [module for module in modules.values() if not module.own]
        if {module.root for module in own} & {module.root for module in libraries}:
            libraries = []
        imported = {name for module in own for name in imports_of(module.source)} - modules.keys()
        core = sorted(n for n in imported if self.sources.toolchain.has_module(name_parts(n)))
        hosted = dict.fromkeys([*core, *(module.name for module in libraries)])
        return [hosted, ()] if hosted else [()]

    def texts(self, modules: Modules, constants: Sequence[tuple[str, str]]) -> list[Any]:
        """The text of each (module, name), or None where Lean cannot print it."""
        homes = sorted({module for module, _ in constants})
        if not homes:
            return []
        # Modules that declare the same name cannot be imported together.
        if len({name for _, name in constants}) == len(constants):
            ways = ["hosted"] * modules.has_libraries + ["imported"] + ["bare"] * (len(homes) == 1)
            for way in ways:
                try:
                    return self._printed(modules, homes, [name for _, name in constants], way)
                except AuditFailure as failure:
                    if isinstance(failure, Stalled) or way == "bare":
                        raise
        answers: dict[tuple[str, str], Any] = {}
        for half in (homes[: len(homes) // 2], homes[len(homes) // 2 :]):
            some = [constant for constant in constants if constant[0] in half]
            answers |= zip(some, self.texts(modules, some), strict=True)
        return [answers[constant] for constant in constants]

    def _printed(self, modules: Modules, homes: list[str], names: list[str], way: str) -> list[Any]:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            path = modules.search_path(homes, scratch / "modules")
            request = {
                "searchPath": path,
                "modules": homes,
                "names": names,
                "extensions": way != "bare",
            }
            if way == "hosted":
                text = f"{header([_PROBE, *homes])}#print_theorem_ledger\n"
                finished = self.sources.run(scratch, text, request, self.budget, path=path)
            else:
                text = f"{header([_PROBE])}unsafe def main := {_PROBE}.texts none\n"
                finished = self.sources.run(scratch, text, request, self.budget, as_main=True)
            if finished.code == 0:
                with suppress(OSError, ValueError):
                    return list(json.loads((scratch / "answer.json").read_bytes()))
            raise self._failure(finished)

    def _failure(self, finished: Finished) -> AuditFailure:
        if finished.code is None:
            return Stalled(self.budget.seconds)
        cause = finished.output[:2000] or f"Lean ended with code {finished.code}, and no answer"
        return AuditFailure(
            "the audit could not read the compiled modules (`lake clean` may help) on Lean "
            f"{self.sources.toolchain.version}: {cause}"
        )
