"""How the time to write a report grows with the ledger, for a tangled one and for one chain."""

from __future__ import annotations

import json
import random
import sys
import tempfile
from pathlib import Path

from measure import Run, Table, measure

WRITE = (
    "import sys; from theorem_ledger import reports;"
    "reports.write_report(reports.read_status(sys.argv[1]), sys.argv[2])"
)


def status(size: int, shape: str) -> dict[str, object]:
    rng = random.Random(0)
    entries = []
    for index in range(size):
        earlier = [index - 1] if shape == "chain" else rng.choices(range(max(index, 1)), k=3)
        formula = rf"$\sum_{{i=1}}^{{{index}}} \frac{{a_i}}{{b_i}} \le H^*(f_{{{index}}})$"
        check = {"outcome": "confirmed", "exhaustive": True, "instances": 8, "claim": "n > 0"}
        entries.append(
            {
                "id": f"lemma-{index}",
                "statement": f"For every $f$, {formula}.",
                "proof_text": f"By induction on $n$ we have {formula}, as claimed.\n\n" * 4,
                "declared": "proven",
                "proof": "proven",
                "formal": "none",
                "empirical": "confirmed",
                "depends_on": [f"lemma-{other}" for other in earlier] if index else [],
                "checks": [check] * 2,
            }
        )
    return {"format": 1, "consistent": True, "entries": entries}


def write_in(folder: Path, data: object) -> Run:
    file = folder / "status.json"
    file.write_text(json.dumps(data))
    return measure([sys.executable, "-c", WRITE, file, folder], cwd=folder)


def write(size: int, shape: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        return write_in(Path(folder), status(size, shape))


def write_twice(size: int) -> list[float]:
    """The processor time of a first report, and of the next after an edit to one entry."""
    data, seconds = status(size, "tangle"), []
    with tempfile.TemporaryDirectory() as folder:
        for statement in ("Before.", "After."):
            data["entries"][0]["statement"] = statement
            seconds.append(write_in(Path(folder), data).cpu_seconds)
    return seconds


def main() -> int:
    table = Table("Writing the report")
    table.row("No entries (baseline)", f"{write(0, 'chain').seconds:.1f} s")
    for shape in ("tangle", "chain"):
        small, large = write(150, shape), write(2000, shape)
        table.row(f"150 entries, {shape}", f"{small.seconds:.1f} s", "1.5 s", small.seconds < 1.5)
        measured = f"{large.seconds:.1f} s, {large.megabytes:.0f} MB"
        table.row(f"2,000 entries, {shape}", measured, "15 s", large.seconds < 15)
    first, second = write_twice(2000)
    table.row("2,000 entries, and again after one edit", f"{first:.1f} s, {second:.1f} s of CPU")
    return table.missed > 0


if __name__ == "__main__":
    sys.exit(main())
