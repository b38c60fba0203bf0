"""Each command on a ledger of one chapter, and on one of eighty."""

from __future__ import annotations

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml
from measure import Run, Table, measure

CHAPTER = Path(__file__).with_name("chapter.yaml")
CHAPTERS = 80
TOOL = [sys.executable, "-m", "theorem_ledger"]
LOW_EFFORT = "--effort=0.02"
STATEMENT = "all(n * n + 3 > 2 * n for n in 0..)"
# Of the large ledger. The rest grow with the work that they are asked to do.
TARGET_SECONDS = {
    "`lint`": 3,
    "`check`, with no change": 8,
    "`check`, after one edit": 10,
    "`check --only` one entry": 8,
    "`why`": 3,
    "`diff`": 3,
    "`try`": 5,
    "`new`": 3,
    "`export-lean`": 3,
}


def chapter(number: int) -> dict[str, object]:
    """Each has a K of its own, so no two claims are alike, and rests on the one before."""
    written = yaml.safe_load(re.sub(r"\bK\b", str(number + 2), CHAPTER.read_text()))
    abbreviations = written.pop("abbreviations")
    del abbreviations[number + 2]
    for entry in written["entries"]:
        entry["id"] += f"-{number}"
        entry["depends_on"] = [f"{id}-{number}" for id in entry.get("depends_on", [])]
        entry["depends_on"] += [f"young-{number - 1}"] * (number > 0)
    return written if number else {**written, "abbreviations": abbreviations}


def as_notes(written: dict[str, object]) -> Iterator[str]:
    for entry in written["entries"]:
        yield f"## Lemma ({entry['id']})\n\n{entry['statement']}\n\n"
        yield f"**Proof.** {entry['proof']}\n\n" if "proof" in entry else ""


def timings(chapters: int) -> Iterator[tuple[str, Run]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ledger = folder / "ledger/theorems"
        ledger.mkdir(parents=True)
        (folder / "notes").mkdir()
        for number in range(chapters):
            written = chapter(number)
            (ledger / f"{number:02}.yaml").write_text(yaml.safe_dump(written, sort_keys=False))
            (folder / f"notes/{number:02}.md").write_text("".join(as_notes(written)))

        def run(*arguments: str, program: list[str] = TOOL) -> Run:
            env = {"THEOREM_LEDGER_CACHE": str(folder / "cache")}
            return measure([*program, *arguments], cwd=folder, env=env)

        yield "`lint`", run("lint")
        yield "`check`, cold", run("check", LOW_EFFORT)
        yield "`check`, with no change", run("check", LOW_EFFORT)
        shutil.copy(folder / "build/report/status.json", folder / "before.json")
        first = ledger / "00.yaml"
        first.write_text(first.read_text().replace("2 * 2**n", "3 * 2**n"))
        yield "`check`, after one edit", run("check", LOW_EFFORT)
        yield "`why`", run("why", "young-0")
        yield "`diff`", run("diff", "before.json", "build/report")
        pytest = [sys.executable, "-m", "pytest", "-q", "--ledger-effort=0.02"]
        yield "`pytest`, with no change", run("ledger/theorems", program=pytest)
        yield "`check --only` one entry", run("check", LOW_EFFORT, "--only=young-0")
        yield "`try`", run("try", STATEMENT, "ledger/theorems")
        yield "`new`", run("new", "one-more", "--statement=One more.")
        yield "`mutate --only` one entry", run("mutate", "--only=arithmetic-series-0")
        yield "`export-lean`", run("export-lean", "arithmetic-series-0")
        yield "`import`", run("import", "notes", "--out=imported")
        yield "`import`, again", run("import", "notes", "--out=imported")


def main() -> int:
    size = len(chapter(0)["entries"])
    table = Table(f"Commands on {size} entries (the baseline), and on {size * CHAPTERS:,}")
    small = dict(timings(1))
    for work, large in timings(CHAPTERS):
        measured = f"{small[work].seconds:.1f} s, {large.seconds:.1f} s"
        if limit := TARGET_SECONDS.get(work):
            table.row(work, measured, f"{limit} s", large.seconds < limit)
        else:
            table.row(work, measured)
    return table.missed > 0


if __name__ == "__main__":
    sys.exit(main())
