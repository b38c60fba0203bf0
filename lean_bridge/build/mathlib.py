"""Mathlib takes hours to compile, so its cache is fetched first and no build starts by surprise.

Mathlib fetches its cache itself in a hook, but only when Lake writes a new manifest. A fresh clone
of a project that has committed one gets nothing.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from theorem_ledger.lean_bridge.build.lake import Lake, failed_jobs, name_parts
from theorem_ledger.lean_bridge.build.places import ModulePlaces
from theorem_ledger.lean_bridge.errors import LeanError
from theorem_ledger.lean_bridge.process import Budget, Finished
from theorem_ledger.lean_bridge.source_text import imports_of
from theorem_ledger.lean_bridge.workspace import Package, Workspace

_FETCH_SECONDS = 3600
_CONSENT = "THEOREM_LEDGER_BUILD_MATHLIB"


def fetch_mathlib(
    lake: Lake, targets: Sequence[str], budget: Budget, say: Callable[[str], None]
) -> Finished | None:
    """Get what `targets` need of Mathlib. Returns Lake's log if nothing at all is left to build."""
    if _has_all_that_is_imported(lake):
        return None
    budget = Budget(_FETCH_SECONDS, budget.cancel)

    def survey() -> Finished:
        return lake(budget, "build", "--no-build", "--verbose", *targets)

    if _lacks_mathlib(lake.workspace, log := survey()):
        say("Fetching Mathlib's compiled files with `lake exe cache get`")
        fetched = lake(budget, "exe", "cache", "get")
        if _lacks_mathlib(lake.workspace, log := survey()):
            _announce_or_refuse(lake, fetched, say)
    return log if log.code == 0 else None


def _has_all_that_is_imported(lake: Lake) -> bool:
    """Without asking Lake, which takes as long as a build that has nothing to do."""
    layout, packages = ModulePlaces(lake.toolchain, lake.workspace), lake.workspace.dependencies()
    if not any(layout.is_trusted(source) for _, source in layout.places.values()):
        return False
    imported = {name for source in lake.workspace.own_sources() for name in imports_of(source)}
    return not any(_holds(p, name) for name in imported - layout.places.keys() for p in packages)


def _holds(package: Package, module: str) -> bool:
    return package.trusted and (package.folder / f"{'/'.join(name_parts(module))}.lean").is_file()


def _lacks_mathlib(workspace: Workspace, log: Finished) -> bool:
    """Lake names only the first jobs that it would run, which may be in Mathlib's dependencies."""
    packages = [package for package in workspace.dependencies() if package.trusted]
    if not any(package.name.lower() == "mathlib" for package in packages):
        return False
    return any(
        job.replace("/", ":").partition(":")[0] == package.name or _holds(package, job)
        for job in failed_jobs(log)
        for package in packages
    )


def _announce_or_refuse(lake: Lake, fetched: Finished, say: Callable[[str], None]) -> None:
    if fetched.code != 0 and os.environ.get(_CONSENT) != "1":
        raise LeanError(
            f"{lake.workspace.project}: could not fetch Mathlib's cache, and compiling Mathlib "
            f"takes hours, so nothing was built. `lake exe cache get` said: "
            f"{fetched.output[-1000:] or 'nothing in time'}\n"
            f"Try again, or set {_CONSENT}=1 to compile it. --no-lean skips Lean."
        )
    say(
        "Mathlib's cache did not have all that the project imports. Compiling the rest of Mathlib "
        "now, which can take hours; --lean-timeout stops it. The cache serves only elan's build of "
        "the Lean that Mathlib's own lean-toolchain names."
    )
