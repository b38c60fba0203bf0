"""How far an entry's confirmation reaches, in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from theorem_ledger.ledger.judging.empirical import parts_of
from theorem_ledger.ledger.judging.status import CheckStatus, EntryStatus
from theorem_ledger.ledger.text import binding_text, count


def is_sample(check: CheckStatus) -> bool:
    """Whether a confirmation stands on part of its range. One witness settles an `exists`."""
    return check.outcome == "confirmed" and not check.exhaustive and check.kind != "exists"


def scope_of(check: CheckStatus) -> str:
    """The range of a check, in words that never let a sample pass for the whole."""
    says_so = any(words in check.scope for words in ("sampl", "not exhaustive"))
    if is_sample(check) and not (check.generated or check.kind == "lean" or says_so):
        return f"not exhaustive: {check.scope}" if check.scope else "sampled, not exhaustive"
    if check.outcome == "confirmed" and check.exhaustive:
        return check.scope or "exhaustive in its range"
    return check.scope


def is_thin(checks: Iterable[CheckStatus]) -> bool:
    """Whether those that confirm left more bindings open than they decided, and none was whole."""
    confirming = [check for check in checks if check.outcome == "confirmed"]
    is_mostly_open = sum(check.undecided - check.instances for check in confirming) > 0
    return is_mostly_open and not any(check.exhaustive for check in confirming)


def reach_of(entry: EntryStatus) -> str:
    """Each part of `says`, then the other checks. It is empty unless the entry is confirmed."""
    if entry.empirical != "confirmed":
        return ""
    parts = [_together(part) for part in parts_of(entry.checks)]
    if len(set(parts)) > 1:
        parts = [f"part {number}: {text}" for number, text in enumerate(parts, 1) if text]
    own = [_together([check]) for check in entry.checks if not check.part]
    sentence = "; ".join(dict.fromkeys(filter(None, [*parts, *own])))
    return f"in part; {sentence}" if entry.unchecked else sentence


def _together(checks: Sequence[CheckStatus]) -> str:
    *first, last = [_reached(check) for check in checks if check.outcome == "confirmed"] or [""]
    return ", ".join([*first, f"and {last}"]) if first else last


def _reached(check: CheckStatus) -> str:
    if check.witness:
        return f"the witness {binding_text(check.witness, 40)}"
    text = scope_of(check) or count(check.instances, "instance")
    if check.undecided and "undecided" not in text:
        more = "more " * (check.generated == "edges")  # It counts only those that it decided.
        text += f" ({check.undecided:,} {more}undecided)"
    is_search = check.generated in (None, "sweep", "boxes", "edges", "hunt")
    return text if is_search else f"`{check.generated}` on {text}"
