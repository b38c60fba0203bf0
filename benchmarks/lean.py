"""The Lean build and audit of the bundled formalization, beside a bare `lake build`."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path

from measure import Run, Table, measure

from hstar import _stored
from theorem_ledger import lean_bridge, ledger
from theorem_ledger.lean_bridge import BUNDLED_PROJECT
from theorem_ledger.ledger import BUNDLED_LEDGER

AUDIT = """
import json, pathlib, sys
from theorem_ledger import lean_bridge
audit = lean_bridge.run_audit(pathlib.Path(sys.argv[1]), sys.argv[2:])
# A gap is only an axiom, which the ledger may accept.
faulty = [found for found in audit.declarations.values() if len(found.problems) > len(found.gaps)]
problems = [problem for found in faulty for problem in found.problems]
print(json.dumps(audit.reused))
sys.exit("\\n".join([*map(str, audit.errors), *problems]) or 0)
"""


def figures(run: Run) -> str:
    return f"{run.seconds:.1f} s, {run.megabytes / 1000:.1f} GB"


def main() -> int:
    entries = ledger.load(BUNDLED_LEDGER).entries.values()
    names = sorted({name for entry in entries for name in (*entry.lean, *entry.lean_instances)})
    lake = lean_bridge.find_lake(BUNDLED_PROJECT)
    table = Table("Lean")
    with tempfile.TemporaryDirectory() as scratch:
        env = {"THEOREM_LEDGER_CACHE": f"{scratch}/cache", "THEOREM_LEDGER_LAKE": str(lake)}
        copy = Path(scratch, "copy")
        shutil.copytree(BUNDLED_PROJECT, copy, ignore=shutil.ignore_patterns(".lake"))
        bare = measure([lake, "build"], cwd=copy)
        met = bare.seconds < 300 and bare.megabytes < 4000
        table.row("Baseline: cold `lake build`, no audit", figures(bare), "300 s, 4 GB", met)

        audit: list[str | Path] = [sys.executable, "-c", AUDIT, BUNDLED_PROJECT, *names]
        cold = measure(audit, env=env)
        work = f"Cold build and audit of {len(names)} declarations"
        table.row(work, figures(cold), "240 s, 4 GB", cold.seconds < 240 and cold.megabytes < 4000)
        warm = measure(audit, env=env)
        table.row(
            "Again, nothing changed",
            figures(warm),
            "2 s",
            warm.seconds < 2 and json.loads(warm.stdout),
        )

        export = [
            sys.executable,
            "-m",
            "theorem_ledger",
            "export-lean",
            "--out",
            f"{scratch}/f.lean",
        ]
        for name, work in (("f6", "6 bits"), ("inner-product-5", "inner product, 10 bits")):
            run = measure([*export, _stored.FOLDER / f"{name}.json"], env=env)
            table.row(f"`export-lean`, {work}", figures(run))
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
