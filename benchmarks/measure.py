"""Whole-process time and memory, and the table that every benchmark prints."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    cpu_seconds: float
    stdout: str
    stderr: str


def _resident_bytes(root: psutil.Process) -> int:
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in [root, *root.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def measure(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    allowed: Collection[int] = (0,),
) -> Run:
    """Run a command. Memory is the sampled peak of the summed resident size of its processes.

    An exit code that is not `allowed` ends the benchmark.
    """
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        start, cpu_start = time.perf_counter(), sum(os.times()[2:4])
        child = subprocess.Popen(
            command, stdout=stdout, stderr=stderr, cwd=cwd, env={**os.environ, **(env or {})}
        )
        root, peak = psutil.Process(child.pid), 0
        while child.poll() is None:
            peak = max(peak, _resident_bytes(root))
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(0.1)
        seconds = time.perf_counter() - start
        stdout.seek(0)
        stderr.seek(0)
        run = Run(
            seconds, peak / 1e6, sum(os.times()[2:4]) - cpu_start, stdout.read(), stderr.read()
        )
    if child.returncode not in allowed:
        sys.exit(f"the measured command failed:\n{run.stdout}{run.stderr}")
    return run


def command(
    folder: Path, cache: Path, *arguments: str | Path, module: str = "theorem_ledger"
) -> Run:
    env = {"THEOREM_LEDGER_CACHE": str(cache)}
    return measure([sys.executable, "-m", module, *arguments], cwd=folder, env=env)


class Table:
    """A Markdown table of targets, printed row by row. `missed` counts those not met."""

    def __init__(self, title: str) -> None:
        self.missed = 0
        print(f"\n## {title}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)

    def row(self, work: str, measured: str, target: str = "", met: bool | None = None) -> None:
        self.missed += met is False
        verdict = {True: "yes", False: "no", None: ""}[met]
        print(f"| {work} | {measured} | {target} | {verdict} |", flush=True)
