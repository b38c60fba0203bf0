"""summary.md: the verdict and the table, for a job summary or a comment."""

from __future__ import annotations

from collections.abc import Sequence

from theorem_ledger.ledger import EntryStatus, Status, place_text, shorten
from theorem_ledger.reports import wording as say
from theorem_ledger.reports.exports.markdown import code, entry_row, entry_table, section, text
from theorem_ledger.reports.graph.dependencies import Dependencies
from theorem_ledger.reports.graph.formalization import progress
from theorem_ledger.reports.prose.html import plain_title
from theorem_ledger.reports.totals import bases, tally

_FOLD_ABOVE = 30


def _notes(entry: EntryStatus, notes: Sequence[str]) -> list[str]:
    where = f" ({text(place_text(entry.file, entry.line))})" if entry.file else ""
    return [f"{code(entry.id)}{where}: {text(shorten(note, 600))}" for note in notes]


def summary_markdown(status: Status) -> str:
    verdict, entries = say.verdict(status), status.entries
    totals = [
        f"- {label}: " + ", ".join(f"{n:,} {word}" for word, n in words.items() if n)
        for label, words in zip(("Proof", "Lean", "Checks"), tally(status).values(), strict=True)
    ]
    if believed := bases(status).values():
        totals.append(f"- Of the proven: {text('; '.join(believed))}")
    lean_errors = [
        text(f"{place_text(e.file, e.line, e.column)} {shorten(e.message, 600)}")
        for e in (status.lean.errors if status.lean else ())
    ]
    about_lean = (*status.lean.notes, status.lean.kernel_bugs) if status.lean else ()
    open_points = [n for e in say.open_entries(status) for n in _notes(e, e.reservations)]
    advance = progress(status, Dependencies(entries))
    ready = [code(entry.id) for entry in advance.to_prove] if advance else []
    if len(ready) > _FOLD_ABOVE:
        ready[_FOLD_ABOVE:] = [f"and {len(ready) - _FOLD_ABOVE:,} more"]
    worse = [
        n for e in entries for n in _notes(e, [str(f) for f in e.findings if f.baseline == "worse"])
    ]
    warnings = [text(str(warning)) for warning in status.warnings]
    warnings += (note for entry in entries for note in _notes(entry, entry.warnings))
    listing = entry_table(map(entry_row, entries))
    if len(entries) > _FOLD_ABOVE:
        heading = f"<summary>All {len(entries):,} entries</summary>"
        listing = f"<details>{heading}\n\n{listing}\n\n</details>"
    blocks = [
        f"## {text(plain_title(status.title or 'Theorem ledger'))}",
        f"**{verdict.sign} {verdict.word}.** {verdict.meaning}",
        "\n".join(totals) if entries else "The ledger has no entries.",
        *section("Worse than in the baseline", worse),
        *section("What is inconsistent", [n for e in entries for n in _notes(e, e.problems)]),
        *section("Lean errors", lean_errors),
        *section("About Lean", [text(note) for note in about_lean if note]),
        *section("Open points", open_points),
        *section("Doubts", [n for e in entries for n in _notes(e, e.doubts)]),
        *section("Warnings", warnings),
        *(["### Ready to be formalized", ", ".join(ready)] if ready else []),
        *(["### Entries", listing] if entries else []),
        "Written proofs are taken on the author's word. A check speaks only for its scope.",
    ]
    return "\n\n".join(blocks) + "\n"
