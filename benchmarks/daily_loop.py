"""The bundled ledger cold, unchanged and after an edit, and how the cost grows with its size."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from measure import Run, Table, command

ROOT = Path(__file__).resolve().parents[1]
CHEAP_ENTRY = """\
format: 1
entries:
  - id: cheap
    statement: Parity needs two heads.
    status: conjecture
    checks:
      - for: {{n: 2..{top}}}
        claim: hstar(parity(n)) >= 2
"""


def run(folder: Path, *arguments: str, cache: str = "cache") -> Run:
    return command(folder, folder / cache, *arguments)


def entries(folder: Path) -> list[dict]:
    return json.loads((folder / "build/report/status.json").read_text())["entries"]


def row(table: Table, work: str, done: Run, seconds: float, megabytes: float = 0) -> None:
    target = f"under {seconds:g} s" + (f" and {megabytes / 1000:g} GB" if megabytes else "")
    met = done.seconds < seconds and (not megabytes or done.megabytes < megabytes)
    table.row(work, f"{done.seconds:.1f} s, {done.megabytes:.0f} MB", target, met)


def bundled(table: Table, folder: Path) -> None:
    """Cold means no compiled search, no Lean build and no cached result."""
    shutil.copytree(ROOT / "ledger", folder / "ledger", ignore=shutil.ignore_patterns("*.py"))
    project = "lean_bridge/formalization"
    shutil.copytree(ROOT / project, folder / project, ignore=shutil.ignore_patterns(".lake"))
    cheap = folder / "ledger/theorems/cheap.yaml"
    cheap.write_text(CHEAP_ENTRY.format(top=4))

    cold = run(folder, "check")
    row(table, "The bundled ledger cold, with Lean (the baseline)", cold, 360, 4000)
    outcomes = Counter(entry["empirical"] for entry in entries(folder) if entry["id"] != "cheap")
    table.row("Its entries", ", ".join(f"{n} {name}" for name, n in outcomes.most_common()))
    unchanged = sorted((run(folder, "check") for _ in range(5)), key=lambda done: done.seconds)
    row(table, "With no change, median of 5", unchanged[2], 4)
    cheap.write_text(CHEAP_ENTRY.format(top=5))
    row(table, "After editing one cheap entry", run(folder, "check"), 15)
    row(table, "`lint`", run(folder, "lint"), 1)

    base = [f"--only={entry['id']}" for entry in entries(folder) if entry["chapter"] == "base.yaml"]
    shutil.rmtree(folder / project / ".lake", ignore_errors=True)
    row(
        table,
        "The base theorems cold, with Lean",
        run(folder, "check", *base, cache="base"),
        300,
        4000,
    )


def small_entries(folder: Path, count: int) -> Run:
    listed = [
        f"  - id: e{k}\n    statement: $n + {k} > {k}$\n    status: proven\n    proof: Clear.\n"
        f"    depends_on: [{f'e{k - 1}, e{k // 2}' if k > 2 else ''}]\n"
        f"    checks:\n      - for: {{n: 1..20}}\n        claim: n + {k} > {k}\n"
        for k in range(count)
    ]
    (folder / f"{count}.yaml").write_text("format: 1\nentries:\n" + "".join(listed))
    return run(folder, "check", f"{count}.yaml")


def main() -> int:
    table = Table("The daily loop")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        bundled(table, folder)
        few, many = small_entries(folder, 200), small_entries(folder, 2000)
    table.row("200 small entries, cold (the baseline)", f"{few.seconds:.1f} s")
    row(table, "2,000 small entries, cold", many, 60, 2000)
    ratio = many.seconds / few.seconds
    table.row("2,000 against 200", f"{ratio:.1f} times", "at most 15 times", ratio <= 15)
    return 1 if table.missed else 0


if __name__ == "__main__":
    sys.exit(main())
