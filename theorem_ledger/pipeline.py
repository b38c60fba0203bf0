"""The main job, stage by stage."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from theorem_ledger import lean_bridge, reports
from theorem_ledger.checks import Options, Session
from theorem_ledger.importing.lean import as_ledger, has_no_ledger
from theorem_ledger.ledger import (
    Diagnostics,
    Entry,
    Evidence,
    Ledger,
    Result,
    Status,
    against_baseline,
    judge,
    with_earlier_failures,
)
from theorem_ledger.loading import BadInput, load_and_warn, print_warnings, select
from theorem_ledger.progress import Progress

_SECONDS_BETWEEN_STEPS = 0.25


def check(
    path: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    only: Iterable[str] = (),
    lean: bool = True,
    cache: bool = True,
    strict: bool = False,
    seed: int = 0,
    effort: float = 1,
    baseline: str | os.PathLike[str] | None = None,
    device: str = "cpu",
) -> dict[str, Any]:
    """Check a ledger and return the contents of status.json, writing the report if `out` is given.

    Raises LedgerError if the ledger is malformed.
    """
    return run_pipeline(
        Path(path),
        Options(seed=seed, lean=lean, cache=cache, strict=strict, effort=effort, device=device),
        out=None if out is None else Path(out),
        only=[only] if isinstance(only, str) else list(only),
        baseline=None if baseline is None else Path(baseline),
    ).to_json()


def run_pipeline(
    path: Path,
    options: Options,
    *,
    out: Path | None,
    only: Sequence[str] = (),
    progress: Progress | None = None,
    baseline: Path | None = None,
) -> Status:
    started = time.perf_counter()
    progress = progress or Progress()
    ledger = None if has_no_ledger(path) else load_and_warn(path)
    compare = _comparison(baseline, out)
    if out is not None:
        _require_writable(out)
        reports.require_ours(out)
    ledger = ledger or _ledger_of_project(path, options, progress)
    with ExitStack() as writing:
        with closing(Session(ledger, options, progress.say)) as run:
            entries = select(ledger, only)
            evidence = gather(run, entries, progress)
            evidence = replace(evidence, only=tuple(e.id for e in entries) if only else None)
            if out is not None:
                writing.enter_context(reports.locked(out))
                evidence = _with_failures_in(out, run, evidence)
        status = replace(
            compare(judge(ledger, evidence)),
            version=version("theorem-ledger"),
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            seconds=round(time.perf_counter() - started, 1),
        )
        if out is not None:
            reports.write_with_data(status.to_json(), out, reuse=options.cache)
    return status


def _ledger_of_project(project: Path, options: Options, progress: Progress) -> Ledger:
    if options.lean:
        listing = lean_bridge.list_project(
            project, time_limit=options.lean_seconds, use_cache=options.cache, progress=progress.say
        )
    else:
        listing = lean_bridge.list_written(project, "")
    ledger = as_ledger(project, listing, diagnostics := Diagnostics())
    print_warnings(diagnostics.warnings)
    return ledger


def _with_failures_in(out: Path, run: Session, evidence: Evidence) -> Evidence:
    left_out = [e for e in run.ledger.entries.values() if e.id not in evidence.checks]
    if not left_out or not (earlier := _earlier_status(out)):
        return evidence
    if any(f.kind == "contradiction" for entry in earlier.entries for f in entry.findings):
        evidence = replace(evidence, asserted=run.asserted())
    return with_earlier_failures(run.ledger, evidence, run.evidence(left_out, ()).checks, earlier)


def _earlier_status(out: Path) -> Status | None:
    if not (out / "status.json").exists():
        return None
    try:
        return reports.load_status(out)
    except reports.StatusError as error:
        print(f"warning: earlier failures are not known: {error}", file=sys.stderr)
        return None


def _comparison(baseline: Path | None, out: Path | None) -> Callable[[Status], Status]:
    """The baseline is read now, since this run may write over it."""
    if baseline is None:
        return lambda status: status
    earlier = reports.load_status(baseline)
    is_last_run = out is not None and baseline.resolve() in (
        out.resolve(),
        (out / "status.json").resolve(),
    )
    return partial(against_baseline, baseline=earlier, name=baseline.name, accepted=not is_last_run)


def gather(run: Session, entries: Sequence[Entry], progress: Progress) -> Evidence:
    if audited := run.ledger.needing_lean(entries):
        run.start_lean(progress.built, audited if len(entries) < len(run.ledger.entries) else None)
        run.after_lean(progress.lean_ended)
    checks = {key: run.start_check(key) for entry in entries for key in run.plan.checks_of(entry)}
    finished: SimpleQueue[Future[Result]] = SimpleQueue()
    for started in checks.values():
        started.add_done_callback(finished.put)
    done = 0
    while done < len(checks):
        if finished.empty():
            progress.step(run.running(), done, len(checks))
        with suppress(Empty):
            finished.get(timeout=_SECONDS_BETWEEN_STEPS).result()
            done += 1
    progress.step([], len(checks), len(checks))
    return run.evidence(entries, checks, compared=True)


def _require_writable(out: Path) -> None:
    """Found out now, and not after minutes of checks."""
    existing = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise BadInput(f"cannot write the report to {out}: {existing} is not a writable folder")
