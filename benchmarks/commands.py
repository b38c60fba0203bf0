"""Each command on a ledger of one chapter, and on one of eighty."""

from __future__ import annotations

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml
from measure import Run, Table, command

CHAPTER = Path(__file__).with_name("chapter.yaml")
CHAPTERS = 80
LOW_EFFORT = "--effort=0.02"
STATEMENT = "all(n * n + 3 > 2 * n for n in 0..)"
ONE = "--only=arithmetic-series-0"
# The large ledger against the small. Only these two do eighty times the work.
MOST_TIMES = {"`check`, cold": 30, "`pytest`, with no change": 30}
MOST_TIMES_AS_A_RULE = 8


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


def timings(chapters: int, cache: Path) -> Iterator[tuple[str, Run]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ledger = folder / "ledger/theorems"
        ledger.mkdir(parents=True)
        (folder / "notes").mkdir()
        for number in range(chapters):
            written = chapter(number)
            (ledger / f"{number:02}.yaml").write_text(yaml.safe_dump(written, sort_keys=False))
            (folder / f"notes/{number:02}.md").write_text("".join(as_notes(written)))
        shutil.rmtree(cache / "results", ignore_errors=True)
        run = partial(command, folder, cache)

        yield "`lint`", run("lint")
        yield "`check`, cold", run("check", LOW_EFFORT)
        yield "`check`, with no change", run("check", LOW_EFFORT)
        shutil.copy(folder / "build/report/status.json", folder / "before.json")
        first = ledger / "00.yaml"
        first.write_text(first.read_text().replace("2 * 2**n", "3 * 2**n"))
        yield "`check`, after one edit", run("check", LOW_EFFORT)
        yield "`why`", run("why", "young-0")
        yield "`diff`", run("diff", "before.json", "build/report")
        yield "`pytest`, with no change", run(ledger, "--ledger-effort=0.02", module="pytest")
        yield "`check --only` one entry", run("check", LOW_EFFORT, "--only=young-0")
        yield "`try`", run("try", STATEMENT, ledger)
        yield "`new`", run("new", "one-more", "--statement=One more.")
        yield "`mutate --only` one entry", run("mutate", ONE)
        yield "`export-lean`", run("export-lean", "arithmetic-series-0")
        yield "`prove --only` one entry", run("prove", ONE)
        yield "`lock`", run("lock")
        yield "`import` of Markdown", run("import", "notes", "--out=imported")
        yield "`import`, again", run("import", "notes", "--out=imported")


def first_use(cache: Path) -> None:
    """With an empty cache, so that Lean's programs are compiled."""
    table = Table("The starter project, on a machine's first use")
    with tempfile.TemporaryDirectory() as name:
        for work in ("init", "schema", "vocabulary", "check", "prove"):
            table.row(f"`{work}`", f"{command(Path(name), cache, work).seconds:.1f} s")


def main() -> int:
    size = len(chapter(0)["entries"])
    with tempfile.TemporaryDirectory() as name:
        first_use(Path(name))
        table = Table(f"Commands on {size} entries (the baseline), and on {size * CHAPTERS:,}")
        small = dict(timings(1, Path(name)))
        for work, large in timings(CHAPTERS, Path(name)):
            before = small[work].seconds
            times, measured = large.seconds / before, f"{before:.1f} s, {large.seconds:.1f} s"
            most = MOST_TIMES.get(work, MOST_TIMES_AS_A_RULE)
            table.row(work, f"{measured}; {times:.0f} times", f"{most} times", times <= most)
    return table.missed > 0


if __name__ == "__main__":
    sys.exit(main())
