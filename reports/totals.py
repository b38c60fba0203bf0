"""The counts of a status. A word has one count, which is that of its filter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from theorem_ledger.ledger import EntryStatus, Status, count
from theorem_ledger.reports import wording as say
from theorem_ledger.reports.wording import Mark

AXES = {"proof": say.PROOF, "formal": say.FORMAL, "empirical": say.EMPIRICAL}
ATTENTION = {
    "problem": "failures",
    "reservation": "open points",
    "doubt": "doubts",
    "warning": "warnings",
}
# For one entry, and for several.
REMARKS = {
    "conjecture": ("is a conjecture", "are conjectures"),
    "definition": ("is a definition", "are definitions"),
    "refutation": ("is a refutation", "are refutations"),
    "false": ("is declared false", "are declared false"),
    "reading": ("rests on the author’s reading", "rest on the author’s reading"),
    "contradicted": ("is contradicted", "are contradicted"),
    "waiting": ("waits for Lean", "wait for Lean"),
    "doubt": ("is in doubt", "are in doubt"),
    "unlocked": ("is not locked", "are not locked"),
    "part": ("is tested in part", "are tested in part"),
    "thin": ("has thin evidence", "have thin evidence"),
}
_PHRASES = {
    ("formal", "none"): "without Lean",
    ("formal", "conditional"): "from assumed axioms",
    ("formal", "instances"): "proved in some cases",
    ("empirical", "refuted"): "with a counterexample",
}


@dataclass(frozen=True)
class Total:
    """The entries with an axis's word for success, remarks on those, and all other words.

    The `bases` add up to the number. An entry may have several `remarks`, or none. Both have
    the value of their filter as the key.
    """

    word: str
    number: int
    bases: dict[str, str]
    remarks: dict[str, str]
    others: list[tuple[Mark, str]]


def tally(status: Status) -> dict[str, dict[str, int]]:
    """How many entries have each word of each axis. The word that means success comes first."""
    totals = {axis: dict.fromkeys(words, 0) for axis, words in AXES.items()}
    for entry in status.entries:
        for axis, mark in say.marks(entry).items():
            totals[axis][mark.word] += 1
    return totals


def shares(status: Status) -> dict[str, list[tuple[Mark, int]]]:
    """Like `tally`, but it tells apart marks that share a word, and omits those not in use."""
    rows = [say.marks(entry) for entry in status.entries]
    return {
        axis: sorted(
            Counter(row[axis] for row in rows).items(),
            key=lambda share: (list(words).index(share[0].word), share[0].tone != "good"),
        )
        for axis, words in AXES.items()
    }


def basis_counts(status: Status) -> dict[str, int]:
    """The proven entries by basis. Those under "" name only Lean proofs that do not count yet."""
    counts = Counter[str](e.basis or "" for e in status.entries if e.proof == "proven")
    return {basis: counts[basis] for basis in (*say.BASIS, "")}


def bases(status: Status) -> dict[str, str]:
    """The proven entries, counted by why they are believed."""
    words = say.BASIS | {"": "on the author’s word alone"}
    words["written"] += f" (by {status.proofs_by})" * bool(status.proofs_by)
    return {basis: f"{n:,} {words[basis]}" for basis, n in basis_counts(status).items() if n}


def total(status: Status, axis: str) -> Total:
    best, *rest = AXES[axis]
    by_word: dict[str, list[tuple[EntryStatus, Mark]]] = {word: [] for word in AXES[axis]}
    for entry in status.entries:
        mark = say.marks(entry)[axis]
        by_word[mark.word].append((entry, mark))
    noted = Counter(note for entry, mark in by_word[best] for note in _notes(axis, entry, mark))
    remarks = {note: count(n, *REMARKS[note]) for note, n in noted.most_common()}
    others = [
        (_worst([mark for _, mark in rows]), f"{len(rows):,} {phrase(axis, word, len(rows))}")
        for word in rest
        if (rows := by_word[word])
    ]
    return Total(
        best, len(by_word[best]), bases(status) if axis == "proof" else {}, remarks, others
    )


def _notes(axis: str, entry: EntryStatus, mark: Mark) -> list[str]:
    """The keys of REMARKS that set it apart among the entries with its word."""
    is_formal, is_checked = axis == "formal", axis == "empirical"
    applying = {
        "conjecture": entry.declared == "conjecture",
        "definition": entry.declared == "definition",
        "refutation": is_formal and entry.declared == "refuted",
        "false": is_checked and entry.declared == "refuted",
        "reading": is_formal and entry.is_authors_reading,
        "contradicted": mark == say.CONTRADICTED,
        "waiting": mark == say.UNSUPPORTED,
        "doubt": mark == say.SUSPECT,
        "unlocked": is_formal and not entry.locked,
        "part": is_checked and bool(entry.unchecked),
        "thin": mark == say.THIN,
    }
    return [note for note, applies in applying.items() if applies]


def remarks_on(entry: EntryStatus, marks: Mapping[str, Mark]) -> list[str]:
    best = {axis: mark for axis, mark in marks.items() if mark.word == next(iter(AXES[axis]))}
    return list(dict.fromkeys(n for axis, mark in best.items() for n in _notes(axis, entry, mark)))


def _worst(marks: list[Mark]) -> Mark:
    """A false statement does not stand for those that are merely stated."""
    return max(marks, key=lambda mark: -1 if mark == say.FALSE_STATEMENT else mark.tone == "bad")


def phrase(axis: str, word: str, number: int = 1) -> str:
    if word in ("conjecture", "definition", "error") and number != 1:
        return f"{word}s"
    return _PHRASES.get((axis, word), word)


def severities(entry: EntryStatus) -> list[str]:
    """The kinds of attention that it needs, worst first."""
    found = {finding.severity for finding in entry.findings}
    return [severity for severity in ATTENTION if severity in found]


def attention(status: Status) -> dict[str, int]:
    """How many entries need each kind of attention, and under "any" at least one."""
    needs = [severities(entry) for entry in status.entries]
    counts = Counter(severity for kinds in needs for severity in kinds)
    return {"any": sum(map(bool, needs))} | {severity: counts[severity] for severity in ATTENTION}
