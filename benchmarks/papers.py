"""The three paper chapters from cold, and what the evaluator saves by planning its work."""

from __future__ import annotations

import json
import sys
import tempfile
import time
from pathlib import Path

from measure import Table, measure

from hstar.transformers import evaluate
from hstar.transformers.forward import Operation, forward
from hstar.transformers.weights import LayeredTransformer
from theorem_ledger import ledger
from theorem_ledger.fields.heads.words.papers import parity

PREFIXES = ("order-", "deep-parity-", "circuits-")
LENGTH = 200


def check_chapters(table: Table) -> None:
    with tempfile.TemporaryDirectory() as out:
        options = ["--no-lean", "--no-cache", "--out", out, *(f"--only={p}*" for p in PREFIXES)]
        run = measure(
            [sys.executable, "-m", "theorem_ledger", "check", ledger.BUNDLED_LEDGER, *options]
        )
        entries = json.loads((Path(out) / "status.json").read_text(encoding="utf-8"))["entries"]
    measured = f"{run.seconds:.0f} s, {run.megabytes:.0f} MB"
    table.row("All three chapters, cold", measured, "under 180 s", run.seconds < 180)
    for prefix in PREFIXES:
        own = [entry for entry in entries if entry["id"].startswith(prefix)]
        confirmed = sum(entry["empirical"] == "confirmed" for entry in own)
        seconds = sum(check["seconds"] for entry in own for check in entry["checks"])
        measured = f"{confirmed} of {len(own)} confirmed, {seconds:.0f} s in checks"
        table.row(f"Entries `{prefix}*`", measured, "at least 5 confirmed", confirmed >= 5)


def milliseconds_a_string(
    model: LayeredTransformer, targets: tuple[Operation, ...], counts: range
) -> float:
    strings = [("1" * k).ljust(LENGTH, "0") for k in counts]
    start = time.process_time()
    for x in strings:
        evaluate.columns(model, x, targets)
    return 1000 * (time.process_time() - start) / len(strings)


def compare_passes(table: Table) -> None:
    model = parity.parity_transformer("calibrated", 1).masked("causal")
    graph = forward(model)
    whole = tuple(graph.everywhere[-1].state.values())
    milliseconds_a_string(model, (graph.score, *whole), range(1))  # Fills the positional tables.
    # The two sets of strings are disjoint, so neither pass reuses the other's attention.
    planned = milliseconds_a_string(model, (graph.score,), range(1, LENGTH, 2))
    baseline = milliseconds_a_string(model, whole, range(2, LENGTH, 20))
    work = f"Three-layer parity in balls, causal, n = {LENGTH}"
    table.row(f"{work}: every position (baseline)", f"{baseline:.1f} ms a string")
    table.row(
        f"{work}: what the score needs", f"{planned:.2f} ms, {baseline / planned:.0f}x faster"
    )


def main() -> int:
    table = Table("The paper chapters")
    check_chapters(table)
    compare_passes(table)
    return 1 if table.missed else 0


if __name__ == "__main__":
    sys.exit(main())
