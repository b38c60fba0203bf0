"""The audit: build, confirm what is up to date, inspect it, and report on each name."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from theorem_ledger.lean_bridge.audit.declarations import Findings
from theorem_ledger.lean_bridge.audit.inspection import Inspection, inspect
from theorem_ledger.lean_bridge.audit.probe import Probe, split_qualifier
from theorem_ledger.lean_bridge.build.lake import (
    Lake,
    all_targets,
    build_errors,
    root_modules,
    survey_build,
)
from theorem_ledger.lean_bridge.build.mathlib import fetch_mathlib
from theorem_ledger.lean_bridge.build.sources import modules_declaring
from theorem_ledger.lean_bridge.errors import AuditFailure
from theorem_ledger.lean_bridge.process import Budget, Finished, meanwhile
from theorem_ledger.lean_bridge.questions import Answers, Questions
from theorem_ledger.lean_bridge.results import Audit, Declaration
from theorem_ledger.lean_bridge.statements.examine import examine
from theorem_ledger.lean_bridge.statements.programs import Programs, programs_for
from theorem_ledger.lean_bridge.statements.runner import Answer, Runner
from theorem_ledger.lean_bridge.toolchain.finding import find_toolchain
from theorem_ledger.lean_bridge.workspace import needs_mathlib, open_workspace, require_project
from theorem_ledger.ledger import BuildError

# After a build that ran out of time, the modules that it did finish are still worth auditing.
_LEAST_AUDIT_SECONDS = 120


def run_audit(
    project: Path,
    names: Sequence[str],
    *,
    time_limit: float = 900,
    use_cache: bool = True,
    progress: Callable[[str], None] | None = None,
    cancel: threading.Event | None = None,
    questions: Questions | Callable[[], Questions] | None = None,
    leave_no_trace: bool = False,
    on_job: Callable[[str, int, int], None] | None = None,
    needed: Collection[str] | None = None,
) -> Audit:
    """Build the Lake project, audit the declarations `names`, and answer the `questions`.

    A program is stopped after `time_limit` seconds without progress. Build errors and time-outs
    are part of the result. `LeanError` means that nothing could be tried, or that `cancel` was
    set. Several processes may audit one project at once: they take turns.
    A function that gives the questions is called while Lake runs.
    If only some of the names are `needed`, the modules that they do not need may be left unbuilt.
    """
    start = time.monotonic()
    say = progress or (lambda _: None)
    require_project(project)
    toolchain = find_toolchain(project, cancel, say)
    with open_workspace(project, say, cancel, leave_no_trace=leave_no_trace) as workspace:
        lake = Lake(toolchain, workspace, on_job)
        budget = Budget(time_limit, cancel)
        result = None
        if needed is not None:
            questions = questions() if callable(questions) else questions or Questions()
            result = _audit_of_part(lake, names, needed, budget, use_cache, say, questions)
        result = result or _build_and_audit(lake, names, None, budget, use_cache, say, questions)
    return replace(result, seconds=time.monotonic() - start)


def _audit_of_part(
    lake: Lake,
    names: Sequence[str],
    needed: Collection[str],
    budget: Budget,
    use_cache: bool,
    say: Callable[[str], None],
    questions: Questions,
) -> Audit | None:
    """None unless it finds every name. The text does not show one that a macro declares."""
    wanted = {*needed, *questions.lean_names()}
    plain = (split_qualifier(name)[1] for name in wanted)
    targets = [f"+{module}" for module in modules_declaring(plain, root_modules(lake, budget))]
    if not targets:
        return None
    audit = _build_and_audit(lake, names, targets, budget, use_cache, say, questions)
    return None if any(audit.declarations[name].missing for name in wanted) else audit


def audit_module(
    project: Path,
    module: str,
    text: str,
    names: Sequence[str],
    *,
    shown_as: Path,
    time_limit: float,
    progress: Callable[[str], None],
) -> Audit:
    """Audit `names` in one more module, which is laid over a copy of the project.

    `module` must lie under one of its libraries. Errors in it are placed in the file `shown_as`.
    """
    file = module.replace(".", "/") + ".lean"
    require_project(project)
    toolchain = find_toolchain(project, progress=progress)
    with open_workspace(project, progress, additions={file: text}) as workspace:
        lake = Lake(toolchain, replace(workspace, aliases={file: shown_as}))
        return _build_and_audit(lake, names, [f"+{module}"], Budget(time_limit), True, progress)


def build_targets(
    lake: Lake, targets: Sequence[str] | None, budget: Budget, say: Callable[[str], None]
) -> Finished:
    wanted = all_targets(lake, budget) if targets is None else targets
    if isinstance(wanted, Finished):
        return wanted
    folder = lake.workspace.folder
    # Until there is a manifest, any dependency may turn out to bring Mathlib with it.
    may_need_it = needs_mathlib(folder) or not (folder / "lake-manifest.json").exists()
    if may_need_it and (up_to_date := fetch_mathlib(lake, wanted, budget, say)):
        return up_to_date
    return lake(budget, "build", "--verbose", *wanted)


def _build_and_audit(
    lake: Lake,
    names: Sequence[str],
    targets: Sequence[str] | None,
    budget: Budget,
    use_cache: bool,
    say: Callable[[str], None],
    asked: Questions | Callable[[], Questions] | None = None,
) -> Audit:
    toolchain, workspace = lake.toolchain, lake.workspace
    say(f"Building {workspace.project} with Lean {toolchain.version}")
    errors: tuple[BuildError, ...] = ()
    replayed = threading.Event()
    answered: dict[str, Answer | None] = {}

    @cache
    def questions() -> Questions:
        return asked() if callable(asked) else asked or Questions()

    def all_names() -> list[str]:
        return sorted({*names, *questions().lean_names()})

    def compile_programs(within: Budget) -> None:
        programs, needed = Programs(toolchain), programs_for(questions().tasks())
        if programs.lacks(needed):
            say(f"Compiling the tester of statements, once for Lean {toolchain.version}")
        with meanwhile(within) as beside:
            beside(partial(Probe.compile, toolchain))
            programs.build(needed, within)

    def examined(inspection: Inspection, within: Budget) -> tuple[dict[str, Declaration], Answers]:
        findings = Findings(workspace, build, inspection)
        declarations = {name: findings.declaration(name) for name in all_names()}
        runner = Runner(toolchain, findings, within, use_cache, say, answered, replayed.wait)
        return declarations, examine(questions(), declarations, runner)

    # What runs meanwhile only saves time. A failure in it is met again, and reported, at the end.
    try:
        with meanwhile(budget) as start:
            asking = start(lambda _: questions())
            start(compile_programs)
            log = build_targets(lake, targets, budget, say)
            errors = build_errors(lake, log, budget.seconds)
            budget = Budget(max(budget.seconds, _LEAST_AUDIT_SECONDS), budget.cancel)
            build = survey_build(lake, log, errors, budget)
            asking.result()
            try:
                inspection = inspect(
                    build.modules,
                    all_names(),
                    toolchain,
                    budget,
                    use_cache,
                    say,
                    preview=lambda early: start(partial(examined, early)),
                )
            finally:
                replayed.set()
    except AuditFailure as failure:
        unverified = {n: Declaration(n, (f"{n} is not verified: {failure}",)) for n in all_names()}
        errors = (*errors, BuildError(str(failure)))
        answers = Answers(questions())
        return Audit(toolchain.version, unverified, errors, notes=toolchain.notes, answers=answers)
    declarations, answers = examined(inspection, budget)
    return Audit(
        toolchain.version,
        declarations,
        errors,
        reused=inspection.reused and not errors,
        notes=toolchain.notes,
        trusted_packages=tuple(p.name for p in workspace.dependencies() if p.trusted),
        answers=answers,
    )
