"""Listing a project: from Lean where it builds, and from the text where it does not."""

from __future__ import annotations

from collections.abc import Callable, Collection
from pathlib import Path

from theorem_ledger.lean_bridge.auditing import build_targets
from theorem_ledger.lean_bridge.build.lake import Lake, build_errors, survey_build
from theorem_ledger.lean_bridge.errors import AuditFailure
from theorem_ledger.lean_bridge.listing.compiled import compiled_files
from theorem_ledger.lean_bridge.listing.contents import Listing
from theorem_ledger.lean_bridge.listing.written import guessed_files
from theorem_ledger.lean_bridge.process import Budget
from theorem_ledger.lean_bridge.source_text import lean_files
from theorem_ledger.lean_bridge.toolchain.finding import find_toolchain
from theorem_ledger.lean_bridge.workspace import (
    Workspace,
    is_lake_project,
    open_workspace,
    require_project,
)


def list_written(project: Path, obstacle: str) -> Listing:
    """Without running Lean."""
    sources = _sources(Workspace(project, project.resolve()))
    return Listing(guessed_files(sources, project.resolve(), ()), obstacle=obstacle)


def list_project(
    project: Path, *, time_limit: float, use_cache: bool, progress: Callable[[str], None]
) -> Listing:
    """`LeanError` means that nothing could be tried."""
    require_project(project)
    toolchain = find_toolchain(project, progress=progress)
    with open_workspace(project, progress, leave_no_trace=True) as workspace:
        progress(f"Building {project} with Lean {toolchain.version}")
        lake = Lake(toolchain, workspace)
        log = build_targets(lake, None, Budget(time_limit), progress)
        errors, budget = build_errors(lake, log, time_limit), Budget(time_limit)
        try:
            built = survey_build(lake, log, errors, budget).modules
            compiled = compiled_files(lake, built, budget, use_cache)
        except AuditFailure as failure:
            return list_written(project, str(failure))
        unbuilt = _sources(workspace, {module.source for module in built.values()})
        guessed = guessed_files(unbuilt, workspace.folder, compiled)
    if errors:
        return Listing([*compiled, *guessed], obstacle=str(errors[0]))
    return Listing(compiled, tuple(guessed))


def _sources(workspace: Workspace, built: Collection[Path] = ()) -> dict[Path, Path]:
    root = workspace.folder
    return {
        file: Path(workspace.shown(file))
        for file in lean_files(root)
        if file not in built
        and file.name != "lakefile.lean"
        and not any(is_lake_project(root / inner) for inner in file.relative_to(root).parents[:-1])
    }
