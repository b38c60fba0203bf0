"""One key of an entry, between what the last import wrote, the ledger and the source."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from theorem_ledger.importing.imported import PLANNED, Values
from theorem_ledger.plumbing import PARAGRAPH, digest

TOP_KEYS = ("title", "description")
KEYS = (
    *("title", "context", "statement", "status", "proof", "source", "note"),
    *("depends_on", "lean", "lean_statement"),
)
# For each key, a digest of each of the parts that an import wrote.
Marks = dict[str, list[str]]

_LISTS = ("depends_on", "lean")
_PARAGRAPHS = ("note", "description", "context")
_DOUBTS = re.compile(r"(The blueprint says that it uses `.*?`, which is (missing|circular)\. ?)+")


class Merged(NamedTuple):
    """`replaced` lists the keys that held something of the author's."""

    values: Values
    replaced: list[str]


def _parts(key: str, value: Any) -> list[str]:
    if not value or key in _LISTS:
        return list(value or ())
    return str(value).split(PARAGRAPH) if key in _PARAGRAPHS else [value]


def _mark(part: str) -> str:
    return digest(" ".join(part.split()))[:12]


def marks(values: Values) -> Marks:
    return {
        key: list(map(_mark, _parts(key, values[key])))
        for key in KEYS + TOP_KEYS
        if values.get(key)
    }


def _without_layout(text: str) -> str:
    layout = r"\\label\{[^}]*\}|\\(?:begin|end)\{(?:align|gather|multline)\w*\*?\}|\\(?:eq)?ref\b"
    text = text.replace("–", "--").replace("—", "---")
    return re.sub(r"[\s`$]|\\[()]", "", re.sub(layout, "", text))


def words(text: str) -> str:
    """The text apart from labels and layout, which imports of different releases write apart."""
    return re.sub(r"[{}]", "", _without_layout(text))


def is_same_text(one: str, other: str) -> bool:
    """Unlike `words`, this tells `2^{n}+1` from `2^{n+1}`."""
    first, second = (
        re.sub(r"\{(\\[A-Za-z]+|[^{}]?)\}", r"\1", _without_layout(text)) for text in (one, other)
    )
    return first == second


def presumed_marks(ours: Values, theirs: Values) -> Marks:
    """For an entry that was imported without a record: what must have come from that import."""
    same = [
        k for k in ("title", "statement", "proof") if words(ours[k]) == words(theirs.get(k, ""))
    ]
    known = {key: ours[key] for key in same}
    if _DOUBTS.fullmatch(ours["note"]):
        known["note"] = ours["note"]
    own_grounds = ours["source"] or (ours["proof"] and "proof" not in theirs)
    is_demoted = ours["proof"] and "proof" in known and "note" not in known
    is_authors = own_grounds if ours["status"] == "proven" else is_demoted
    known["status"] = (
        theirs["status"] if is_authors or ours["status"] == "refuted" else ours["status"]
    )
    known["lean"] = [
        name for name in ours["lean"] if PLANNED.format(name) in theirs.get("note", "")
    ]
    return marks(known)


def merge(ours: Values, theirs: Values, base: Marks) -> Merged:
    """Either side's change is taken. Where both changed one text, it is the source's."""
    values, replaced = {}, []
    for key in ours:
        mine, new, old = _parts(key, ours[key]), _parts(key, theirs.get(key)), base.get(key, [])
        if list(map(_mark, mine)) == old or (key == "status" and mine == new):
            parts = new
        elif list(map(_mark, new)) == old or (key == "status" and mine == ["refuted"]):
            parts = mine
        elif key in _LISTS + _PARAGRAPHS:
            parts = _merged_parts(mine, new, old)
        else:
            parts = new
            replaced += [key] * (list(map(_mark, mine)) not in ([], list(map(_mark, new))))
        values[key] = parts if key in _LISTS else PARAGRAPH.join(parts)
    return Merged(values, replaced)


def _merged_parts(mine: list[str], new: list[str], old: list[str]) -> list[str]:
    present, coming = set(map(_mark, mine)), set(map(_mark, new))
    kept = [part for part in new if _mark(part) in present or _mark(part) not in old]
    return kept + [part for part in mine if _mark(part) not in {*old, *coming}]
