"""The five-bit sweep: two workers against one on a slice, and with --whole the entire sweep."""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import Run, Table, measure

RECORD = Path(__file__).parents[1] / "ledger" / "atlas-5.json"
SLICE = 64 << 15


def sweep(*arguments: object) -> tuple[Run, dict[str, Any]]:
    with tempfile.TemporaryDirectory() as out:
        run = measure([sys.executable, "-m", "hstar", "atlas", "--out", out, *map(str, arguments)])
        return run, json.loads(Path(out, "summary.json").read_text())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", action="store_true", help="also sweep every class")
    whole = parser.parse_args().whole
    recorded = json.loads(RECORD.read_text())["shards"]
    sweep("--n", 3, "--workers", 1)  # Compiles the search, so that no timed run has to.

    table = Table("Five-bit atlas")
    one, summary_one = sweep("--n", 5, "--end-index", SLICE, "--workers", 1)
    two, summary_two = sweep("--n", 5, "--end-index", SLICE, "--workers", 2)
    ratio = one.seconds / two.seconds
    table.row(f"First {SLICE:,} classes, one worker", f"{one.seconds:.1f} s")
    table.row(f"First {SLICE:,} classes, two workers", f"{two.seconds:.1f} s")
    table.row("Two workers against one", f"{ratio:.2f} times as fast", "at least 1.8", ratio >= 1.8)
    same = summary_one == summary_two
    table.row("Their summaries", "the same" if same else "different", "the same", same)
    if whole:
        run, summary = sweep("--n", 5, "--workers", 2)
        minutes, still_open = run.seconds / 60, len(summary["open"])
        table.row("Whole sweep, two workers", f"{minutes:.1f} min", "under 60 min", minutes < 60)
        table.row("Its CPU time", f"{run.cpu_seconds / 60:.1f} min")
        table.row("Its peak memory", f"{run.megabytes:.0f} MB", "under 4 GB", run.megabytes < 4000)
        table.row("Classes left open", str(still_open), "none", still_open == 0)
        matching = sum(a == b for a, b in zip(summary["shards"], recorded, strict=True))
        everything = matching == len(recorded)
        table.row(
            "Shards that match the record", f"{matching} of {len(recorded)}", "all", everything
        )
    return 1 if table.missed else 0


if __name__ == "__main__":
    sys.exit(main())
