"""How far an entry's confirmation reaches, in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from theorem_ledger.ledger.judging.empirical import parts_of
from theorem_ledger.ledger.judging.status import CheckStatus, EntryStatus
from theorem_ledger.ledger.text import binding_text, count, roughly, shorten

_ENOUGH_SWEPT = 10
_LONGEST = 140  # Further checks are only counted.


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
    """Whether some part of `says` is thin. Without one, the checks count together."""
    confirming = [check for check in checks if check.outcome == "confirmed"]
    return any(map(_is_thin, parts_of(confirming) or [confirming]))


def _is_thin(checks: Sequence[CheckStatus]) -> bool:
    """Edge cases that are too large to decide take nothing away from a sweep that got far."""
    is_mostly_open = sum(check.undecided - check.instances for check in checks) > 0
    return is_mostly_open and not any(
        check.exhaustive
        or (check.generated == "sweep" and check.instances >= max(_ENOUGH_SWEPT, check.undecided))
        for check in checks
    )


def reach_of(entry: EntryStatus) -> str:
    """Each part of `says`, then the other checks. It is empty unless the entry is confirmed."""
    if entry.empirical != "confirmed":
        return ""
    confirming = [check for check in entry.checks if check.outcome == "confirmed"]
    reached = {part[0].part: _of_part(part) for part in parts_of(confirming)}
    told = list(dict.fromkeys(reached.values()))
    if len(told) > 1:
        told = [f"part {number}: {text}" for number, text in reached.items()]
    own = [shorten(_of_check(check), _LONGEST) for check in confirming if not check.part]
    shown = 0
    for text in dict.fromkeys(own):
        if not told or (text not in told and len("; ".join([*told, text])) <= _LONGEST):
            told.append(text)
            shown += 1
    rest = [count(len(own) - shown, "more check")] * (len(own) > shown)
    return "; ".join(["in part"] * bool(entry.unchecked) + told + rest)


def _of_part(checks: Sequence[CheckStatus]) -> str:
    """Only what was decided exactly counts, and so nothing that the hunt screened in floats."""
    singles = [check for check in checks if check.generated in ("edges", "hunt")]
    told = [_of_check(check) for check in checks if check.generated in ("boxes", "sweep")]
    if singles:
        text = count(sum(check.instances for check in singles), "single case")
        if largest := _largest(singles):
            text += " with " + ", ".join(
                f"{name} up to {roughly(n)}" for name, n in largest.items()
            )
        undecided = sum(check.undecided for check in singles)
        told.append(text + f" ({undecided:,} more undecided)" * bool(undecided))
    return ", and ".join(told or [f"`{c.generated}` on {_of_check(c)}" for c in checks])


def _largest(checks: Iterable[CheckStatus]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, stored in (pair for check in checks for pair in check.largest.items()):
        with suppress(TypeError, ValueError):  # A status.json may hold anything.
            found[name] = max(found.get(name, 0), int(stored))
    return {name: largest for name, largest in found.items() if largest}


def _of_check(check: CheckStatus) -> str:
    if check.witness:
        return f"the witness {binding_text(check.witness, 40)}"
    if check.part and check.exhaustive and not check.variables:
        return "the whole of it, since it has no variables"
    text = scope_of(check) or count(check.instances, "instance")
    is_told = not check.undecided or "undecided" in text
    return text if is_told else f"{text} ({check.undecided:,} undecided)"
