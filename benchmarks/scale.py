"""Whether an entry costs the same in a ledger of any size. Times are processor time."""

from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path

from measure import Table, measure


def one_liner(k: int) -> dict[str, object]:
    """Every third is false, and records its counterexample."""
    if k % 3:
        return {"status": "conjecture", "says": f"all(n * n + {k} >= n for n in 0..)"}
    says = f"all(n != {k} for n in 0..)"
    return {"status": "refuted", "says": says, "counterexample": {"n": k}}


def link(k: int, ground: str) -> dict[str, object]:
    return {"status": "proven", ground: "Known.", "depends_on": [f"e{k - 1}"] * (k > 0)}


def checked(entries: list[dict[str, object]]) -> tuple[float, float]:
    """The seconds of a cold run, and the megabytes of its status.json."""
    named = [{"id": f"e{k}", "statement": "A claim.", **keys} for k, keys in enumerate(entries)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ledger = {"format": 1, "fields": ["mathematics"], "entries": named}
        (folder / "ledger.yaml").write_text(json.dumps(ledger, indent=1))
        command = [sys.executable, "-m", "theorem_ledger", "check", "ledger.yaml", "--effort=0.02"]
        run = measure([*command, "--no-cache"], cwd=folder)
        size = (folder / "build/report/status.json").stat().st_size
        return run.cpu_seconds, size / 1e6


def main() -> int:
    table = Table("Large ledgers")
    few, many = (checked(list(map(one_liner, range(n))))[0] * 1000 / n for n in (400, 2200))
    table.row("400 one-line entries (baseline)", f"{few:.0f} ms each")
    table.row("2,200 of them", f"{many:.0f} ms each", "1.2 times that", many < 1.2 * few)
    written, cited = (checked([link(k, by) for k in range(2000)])[1] for by in ("proof", "source"))
    table.row("status.json of a chain of 2,000 written proofs (baseline)", f"{written:.1f} MB")
    table.row("The same with citations", f"{cited:.1f} MB", "1.5 times that", cited < 1.5 * written)
    return table.missed > 0


if __name__ == "__main__":
    sys.exit(main())
