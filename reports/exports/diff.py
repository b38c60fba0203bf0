"""What changed between two runs, as Markdown for a pull request. Times and reuse are ignored."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from theorem_ledger.ledger import (
    CheckStatus,
    EntryStatus,
    SaysText,
    Status,
    binding_text,
    count,
    shorten,
    value_text,
)
from theorem_ledger.reports import wording as say
from theorem_ledger.reports.exports.markdown import (
    code,
    entry_row,
    entry_table,
    marked,
    section,
    text,
)
from theorem_ledger.reports.status_file import parse

_MERIT = {"good": 4, "false": 3, "guess": 2, "open": 1, "plain": 1, "bad": 0}
_TEXTS = {
    "unchecked": "the unchecked part",
    "title": "title",
    "proof_text": "written proof",
    "source": "source",
    "note": "note",
}


def _marks(entry: EntryStatus) -> list[say.Mark]:
    return list(say.marks(entry).values())


def _merit(mark: say.Mark) -> float:
    """A proof with a caveat is further on than a bare statement, though it looks more guarded."""
    caveats = {say.UNLOCKED: 3.5, say.FORMAL["conditional"]: 3, say.FORMAL["unreplayed"]: 3}
    caveats |= {say.UNTESTED: 1.5, say.THIN: 1.5}
    return caveats.get(mark, _MERIT[mark.tone])


def _got_worse(old: EntryStatus, new: EntryStatus) -> bool:
    pairs = zip(_marks(old), _marks(new), strict=True)
    fell = any(_merit(after) < _merit(before) for before, after in pairs)
    return fell or bool(new.problems and not old.problems)


def _transition(old: EntryStatus, new: EntryStatus) -> list[str]:
    (_, *before), (name, *after) = entry_row(old), entry_row(new)
    sides = zip(_marks(old), _marks(new), before, after, strict=True)
    cells = [now if a == b else f"{was} → **{now}**" for a, b, was, now in sides]
    return [name, *cells]


def _from_to(old: str, new: str) -> str:
    """Both texts, from a little before their first difference."""
    shared = next(
        (i for i, pair in enumerate(zip(old, new, strict=False)) if len(set(pair)) > 1), 0
    )
    start = shared - 40 if shared > 200 else 0
    was, now = (code(shorten("…" * bool(start) + side[start:], 400)) for side in (old, new))
    return f"from {was or 'nothing'} to {now or 'nothing'}"


def _wording_of(check: CheckStatus | SaysText) -> str:
    domains = ", ".join(f"{name} in {value_text(v)}" for name, v in check.variables.items())
    is_exists = isinstance(check, CheckStatus) and check.kind == "exists"
    opening = f"{'exists' if is_exists else 'for'} {domains}" if domains else ""
    premise = f" where {check.where}" if check.where else ""
    return ": ".join(filter(None, [(opening + premise).strip(), check.claim]))


def _result_of(check: CheckStatus) -> str:
    # A message may hold a time or a path that differs from run to run.
    finding = say.finding(replace(check, message=""))
    return f"{finding} ({count(check.instances, 'instance')})"


def _check_edits(old: EntryStatus, new: EntryStatus) -> Iterator[str]:
    before, after = (
        [check.generated or _wording_of(check) for check in entry.checks] for entry in (old, new)
    )
    for _, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        for i, j in zip(range(a, b), range(c, d), strict=False):
            was, now = old.checks[i], new.checks[j]
            if before[i] != after[j]:
                yield f"check {j + 1} changed {_from_to(before[i], after[j])}"
            elif None not in (was.abbreviations, now.abbreviations) and was.beneath != now.beneath:
                yield f"an abbreviation or a function under check {j + 1} changed"
            ran = "unchecked" not in (was.outcome, now.outcome)
            if ran and _result_of(was) != _result_of(now):
                name = now.generated or f"check {j + 1}"
                yield f"{name}: {text(_result_of(was))} → {text(_result_of(now))}"
        paired = min(b - a, d - c)
        for i in range(a + paired, b):
            yield f"check removed: {code(before[i]) or text(_result_of(old.checks[i]))}"
        for j in range(c + paired, d):
            yield f"check added: {code(after[j]) or text(_result_of(new.checks[j]))}"


def _lean_edits(old: EntryStatus, new: EntryStatus) -> Iterator[str]:
    if "not-run" in (old.formal, new.formal):
        return
    before, after = ({row.name: row for row in entry.lean} for entry in (old, new))
    for name, row in after.items():
        if name not in before:
            yield f"Lean declaration added: {code(name)}"
            continue
        if before[name].statement != row.statement:
            change = _from_to(before[name].statement, row.statement)
            yield f"Lean statement of {code(name)} changed {change}"
        if set(before[name].axioms) != set(row.axioms):
            change = _from_to(", ".join(before[name].axioms), ", ".join(row.axioms))
            yield f"axioms of {code(name)} changed {change}"
        if set(before[name].definitions) != set(row.definitions):
            yield f"a definition that {code(name)} uses changed"
    yield from (f"Lean declaration removed: {code(name)}" for name in before if name not in after)
    if old.lean_range != new.lean_range:
        yield f"range of the Lean instances changed {_from_to(old.lean_range, new.lean_range)}"
    if old.locked != new.locked and old.formal == new.formal != "formalized" and new.lockable:
        yield "now locked" if new.locked else "no longer locked"


def _edits(old: EntryStatus, new: EntryStatus) -> Iterator[str]:
    if old.declared != new.declared:
        yield f"declared {new.declared}, was {old.declared}"
    if old.statement.split() != new.statement.split():
        yield f"statement changed {_from_to(old.statement, new.statement)}"
    if old.says != new.says:
        was, now = ("; ".join(map(_wording_of, entry.says)) for entry in (old, new))
        yield f"`says` changed {_from_to(was, now)}"
    if old.counterexample != new.counterexample:
        was, now = (binding_text(entry.counterexample or {}) for entry in (old, new))
        yield f"the recorded counterexample changed {_from_to(was, now)}"
    for field, label in _TEXTS.items():
        if getattr(old, field).split() != getattr(new, field).split():
            yield f"{label} changed"
    if old.justifies != new.justifies:
        change = _from_to(old.justifies or "", new.justifies or "")
        yield f"the rule that it justifies changed {change}"
    for verb, here, there in (("now depends", new, old), ("no longer depends", old, new)):
        if names := [name for name in here.depends_on if name not in there.depends_on]:
            yield f"{verb} on {', '.join(map(code, names))}"
    yield from _lean_edits(old, new)
    yield from _check_edits(old, new)


def _problems_only_in(
    these: Mapping[str, EntryStatus], those: Mapping[str, EntryStatus]
) -> list[str]:
    lines = []
    for name, entry in these.items():
        other = those.get(name)
        known = other.problem_keys() if other else {}
        fresh = [str(problem) for key, problem in entry.problem_keys().items() if key not in known]
        lines += [f"{code(name)}: {text(shorten(problem, 600))}" for problem in fresh]
    return lines


def diff_markdown(old: Mapping[str, Any] | Status, new: Mapping[str, Any] | Status) -> str:
    """Compare the data of two status files."""
    runs = parse(old, "old status"), parse(new, "new status")
    before, after = ({entry.id: entry for entry in run.entries} for run in runs)
    pairs = [(before[name], entry) for name, entry in after.items() if name in before]
    moved = [(a, b) for a, b in pairs if _marks(a) != _marks(b) and not b.skipped]
    tables = {
        "Weaker than before": [_transition(a, b) for a, b in moved if _got_worse(a, b)],
        "Other changes of status": [_transition(a, b) for a, b in moved if not _got_worse(a, b)],
        "Added": [entry_row(e) for e in after.values() if e.id not in before],
        "Removed": [entry_row(e) for e in before.values() if e.id not in after],
    }
    # A problem is not solved by leaving its entry out of the run.
    rerun = {a.id: a for a, b in pairs if not b.skipped and b.formal != "not-run"}
    changes = section("New problems", _problems_only_in(after, before))
    for heading, rows in tables.items():
        changes += [f"### {heading}", entry_table(rows)] if rows else []
    changes += section("Problems solved", _problems_only_in(rerun, after))
    changes += section(
        "Edits", [f"{code(b.id)}: {edit}" for a, b in pairs for edit in _edits(a, b)]
    )
    left_out = [code(b.id) for a, b in pairs if b.skipped and not a.skipped]
    changes += ["### Left out of the new run", ", ".join(left_out)] if left_out else []

    was, now = map(say.verdict, runs)
    headline = (
        f"**{marked(now)}.**" if was.word == now.word else f"{marked(was)} → **{marked(now)}.**"
    )
    blocks = [
        "## Changes to the ledger",
        f"{headline} {now.meaning}",
        *(changes or ["No changes."]),
    ]
    return "\n\n".join(blocks) + "\n"
