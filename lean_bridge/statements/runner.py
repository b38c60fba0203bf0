"""Answering jobs in as few Lean processes as possible, and remembering the answers."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeAlias

from theorem_ledger.lean_bridge.audit.constants import Constant
from theorem_ledger.lean_bridge.audit.declarations import Findings
from theorem_ledger.lean_bridge.audit.inspection import inspect
from theorem_ledger.lean_bridge.audit.subjects import Subjects
from theorem_ledger.lean_bridge.build.lake import Build, Module, name_parts
from theorem_ledger.lean_bridge.build.search_path import header
from theorem_ledger.lean_bridge.errors import AuditFailure
from theorem_ledger.lean_bridge.process import Budget, Finished
from theorem_ledger.lean_bridge.statements.programs import (
    OPERATIONS,
    PROGRAMS,
    Programs,
    programs_for,
    translates,
)
from theorem_ledger.lean_bridge.storage import bridge_digest, records
from theorem_ledger.lean_bridge.toolchain.finding import Toolchain
from theorem_ledger.plumbing import digest

Answer: TypeAlias = dict[str, Any]

_MATCHES = "TheoremLedgerMatches"
# Lean counts its own steps. This stops the rare job that it cannot interrupt.
_SECONDS_FOR_A_JOB = 120


@dataclass(frozen=True)
class LeanJob:
    """`modules` are those that Lean must import for it."""

    task: str
    modules: frozenset[str]
    request: Mapping[str, Any]


@dataclass(frozen=True)
class Runner:
    """An answer with `failure` gives the reason that there is none, such as that Lean `crashed`.

    `answered` has this audit's answers so far, and `await_replay` waits for its replay to end.
    """

    toolchain: Toolchain
    findings: Findings
    budget: Budget
    use_cache: bool
    say: Callable[[str], None]
    answered: dict[str, Answer | None]
    await_replay: Callable[[], object]

    @cached_property
    def library_imports(self) -> frozenset[str]:
        """The modules of trusted libraries that the project's own modules import."""
        modules = self.findings.inspection.modules
        own = (name for name, module in modules.built.items() if module.own)
        imported = {other for name in own for other in modules.imports[name]} & modules.built.keys()
        return frozenset(name for name in imported if not modules.built[name].own)

    def constant(self, name: str) -> Constant:
        """What a name that the audit found stands for."""
        inspection = self.findings.inspection
        return inspection.graph.constants[inspection.found[name][0]]

    def source(self, name: str) -> Path:
        home = self.constant(name).module
        if module := self.findings.build.modules.get(home):
            return module.source
        return self.toolchain.root.joinpath("src", "lean", *name_parts(home)).with_suffix(".lean")

    def resolved(self, tree: Any) -> Any:
        """A tree whose words have the full names of their constants."""
        if not isinstance(tree, tuple):
            return tree
        if tree[0] == "word" and self.findings.inspection.found.get(tree[1]):
            return ("word", self.constant(tree[1]).name, *map(self.resolved, tree[2:]))
        return tuple(map(self.resolved, tree))

    def answers(self, jobs: Sequence[LeanJob]) -> list[Answer]:
        if not jobs:
            return []
        code, states = bridge_digest(), self.findings.inspection.modules.states
        subjects = Subjects(self.findings.inspection.graph, self.findings.inspection.modules)

        def key_of(job: LeanJob, state: object) -> str:
            return digest("job", self.toolchain.identity, code, job.task, job.request, state)

        keys = [key_of(j, [(name, states.get(name)) for name in sorted(j.modules)]) for j in jobs]
        known = {key: self.answered.get(key) or self._recalled(key) for key in keys}
        open_jobs = {key: job for key, job in zip(keys, jobs, strict=True) if known[key] is None}
        # A proof that is written out names lemmas, which may be gone.
        lasting = {
            key: key_of(job, subjects.of(job.request, job.modules))
            for key, job in open_jobs.items()
            if job.task != "proof"
        }
        for key, subject in lasting.items():
            if (answer := self._recalled(subject)) is not None:
                job = open_jobs.pop(key)
                if "lines" in answer:
                    answer["lines"] = subjects.span(job.request["name"], job.modules)
                records().remember(key, answer)
                known[key] = answer
        if open_jobs:
            self.say("Examining the Lean statements")
            try:
                programs = Programs(self.toolchain)
                programs.build(programs_for({job.task for job in open_jobs.values()}), self.budget)
                known |= (fresh := self._answer(programs, open_jobs))
            except AuditFailure as failure:
                known |= {key: _crash(str(failure)) for key in open_jobs}
            else:
                for key in fresh.keys() & lasting.keys():
                    if not any(map(fresh[key].get, ("failure", "faults", "axioms"))):
                        records().remember(lasting[key], fresh[key])
        self.answered.update(known)
        return [dict(known[key] or {}) for key in keys]

    def _recalled(self, key: str) -> Answer | None:
        return records().recall(key) if self.use_cache else None

    def _answer(self, programs: Programs, jobs: Mapping[str, LeanJob]) -> dict[str, Answer]:
        if not jobs:
            return {}
        # Proofs go last, since they are lost if the process does not end well.
        jobs = dict(sorted(jobs.items(), key=lambda pair: pair[1].task == "match"))
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            finished, lines = self._run(programs, jobs, scratch)
            found: dict[str, Answer] = dict(zip(jobs, map(json.loads, lines or ()), strict=False))
            if finished.code == 0:
                found |= self._audited(programs, jobs, found, scratch)
        unfinished = [key for key in jobs if key not in found]
        if finished.code != 0:
            found = {key: a for key, a in found.items() if a.get("outcome") != "proved"}
        borrowing = {key: jobs[key] for key, answer in found.items() if answer.get("borrows")}
        for modules in {job.modules for job in borrowing.values()}:
            found |= self._answer(
                programs, {k: j for k, j in borrowing.items() if j.modules == modules}
            )
        for key, answer in found.items():  # Among the faults is a replay that was stopped.
            if not answer.get("faults") and key not in borrowing:
                records().remember(key, answer)
        rest = {key: job for key, job in jobs.items() if key not in found}
        failure = _crash(_cause(finished))
        imports = sorted({job.modules for job in rest.values()}, key=sorted)
        if lines is None and finished.code is not None and len(imports) > 1:
            # Modules that declare the same name cannot be imported together.
            for half in (imports[: len(imports) // 2], imports[len(imports) // 2 :]):
                found |= self._answer(
                    programs, {k: j for k, j in rest.items() if j.modules in half}
                )
            return found
        if lines is None or not unfinished:
            return found | dict.fromkeys(rest, failure)
        culprit = rest.pop(unfinished[0])
        if culprit.request.get("compile"):  # Nothing in Lean can stop the project's compiled code.
            rest[unfinished[0]] = replace(culprit, request={**culprit.request, "compile": False})
        return found | {unfinished[0]: failure} | self._answer(programs, rest)

    def _run(
        self, programs: Programs, jobs: Mapping[str, LeanJob], scratch: Path
    ) -> tuple[Finished, list[str] | None]:
        """The lines of the answers, or None if the modules could not be imported."""
        tasks = sorted({job.task for job in jobs.values()})
        homes = sorted(frozenset[str]().union(*(job.modules for job in jobs.values())))
        modules = self.findings.inspection.modules
        path = modules.search_path(homes, scratch / "modules")
        homes += [OPERATIONS] * translates(tasks)
        request = {
            "searchPath": path,
            "modules": homes,
            "jobs": [
                {**job.request, "task": job.task, "theorem": _theorem(key)}
                for key, job in jobs.items()
            ],
            "keep": "match" in tasks,
        }
        imports = [PROGRAMS[task] for task in tasks]
        table = ", ".join(f'("{task}", TheoremLedger.{task}Job)' for task in tasks)
        main = f"{header(imports)}unsafe def main := TheoremLedger.serve [{table}]\n"
        hosted = f"{header([*imports, *homes])}#serve_theorem_ledger «{'» «'.join(tasks)}»\n"
        answers = scratch / "answers.jsonl"
        patience = Budget(_SECONDS_FOR_A_JOB, self.budget.cancel)
        for is_hosted in [True] * modules.has_libraries + [False]:
            text, folders = (hosted, path) if is_hosted else (main, [])
            run = partial(programs.run, as_main=not is_hosted, path=folders, watched=answers)
            finished = run(scratch, text, request, patience)
            if answers.exists():
                return finished, answers.read_text("utf-8", "replace").split("\n")[:-1]
        return finished, None

    def _audited(
        self,
        programs: Programs,
        jobs: Mapping[str, LeanJob],
        found: Mapping[str, Answer],
        scratch: Path,
    ) -> dict[str, Answer]:
        """The proofs that were found, with what the audit of any other proof says of them."""
        proved = [key for key, answer in found.items() if answer.get("outcome") == "proved"]
        if not proved:
            return {}
        self.await_replay()  # Or the modules below these proofs would be replayed twice.
        homes = frozenset[str]().union(*(job.modules for job in jobs.values()))
        olean = scratch / f"{_MATCHES}.olean"
        imported = self.findings.inspection.modules.closure(homes)
        modules = (
            *imported,
            programs.module(OPERATIONS),
            Module(_MATCHES, olean, Path(f"{_MATCHES}.lean"), True),
        )
        built = {module.name: module for module in modules}
        names = [_theorem(key) for key in proved]
        inspection = inspect(
            built, names, self.toolchain, self.budget, self.use_cache, _silent, printing=False
        )
        self.budget.raise_if_cancelled()
        audit = replace(self.findings, build=Build(built, (), frozenset()), inspection=inspection)
        proofs = {key: audit.declaration(_theorem(key)) for key in proved}

        def borrows(key: str) -> bool:
            """From a module that only another job imports, which the next run may not have."""
            used = inspection.graph.modules(inspection.found[_theorem(key)][0])
            own = {m.name for m in self.findings.inspection.modules.closure(jobs[key].modules)}
            return any(module.name in used and module.name not in own for module in imported)

        return {
            key: found[key]
            | {
                "borrows": bool(proof.kind) and borrows(key),
                "axioms": [gap.axiom for gap in proof.gaps],
                "faults": [p for p in proof.problems if p not in {g.message for g in proof.gaps}],
            }
            for key, proof in proofs.items()
        }


def _crash(cause: str) -> Answer:
    return {"failure": cause, "crashed": True}


def _cause(finished: Finished) -> str:
    if finished.code is None:
        return f"Lean was stopped at the time limit of {_SECONDS_FOR_A_JOB} s"
    return f"Lean stopped: {finished.output[:500] or f'code {finished.code}'}"


def _theorem(key: str) -> str:
    return f"{_MATCHES}.implication_{key[:12]}"


def _silent(_: str) -> None:
    pass
