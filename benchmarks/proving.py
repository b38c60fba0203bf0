"""`prove` on thirty textbook statements, and on published counterexamples."""

from __future__ import annotations

import shutil
import sys
import tempfile
from pathlib import Path

from measure import Table, measure

from theorem_ledger.ledger import load

HERE = Path(__file__).parent


def proved(table: Table, name: str, least: int, seconds: float | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(shutil.copy(HERE / f"{name}.yaml", scratch))
        run = measure([sys.executable, "-m", "theorem_ledger", "prove", file])
        entries = load(file).entries.values()
    left = [entry.id for entry in entries if not entry.lean]
    count = len(entries) - len(left)
    measured = f"{count} of {len(entries)}; left: {', '.join(left) or 'none'}"
    table.row(f"Proved of `{name}.yaml`", measured, str(least), count >= least)
    target, met = (f"{seconds:g} s", run.seconds <= seconds) if seconds else ("", None)
    table.row("... in", f"{run.seconds:.0f} s, {run.megabytes:.0f} MB", target, met)


def main() -> int:
    table = Table("`prove`, from a ledger without a Lake project")
    proved(table, "textbook", 25, 120)
    proved(table, "counterexamples", 10, None)
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
