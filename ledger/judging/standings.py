"""The proof axis: what an entry rests on, worked out from the standings of its dependencies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from theorem_ledger.ledger.judging.status import Basis, Proof
from theorem_ledger.ledger.model import Entry

# Listing all would make the status of a long chain quadratic.
_MOST_CITED = 20


@dataclass(frozen=True)
class Standing:
    """`rests_on` holds the nearest unproven entries below, and `refuted_below` all refuted ones.

    `cited` has the nearest cited entries below, and `cited_mask` the `bit` of each that there is.
    """

    proof: Proof
    is_refuted: bool
    is_unproven: bool
    rests_on: tuple[str, ...]
    refuted_below: tuple[str, ...]
    bit: int
    cited: tuple[str, ...]
    cited_mask: int


def standing_of(
    entry: Entry,
    parents: Mapping[str, Standing],
    *,
    number: int,
    basis: Basis | None,
    has_counterexample: bool,
    is_signed_off: bool,
) -> Standing:
    """A counterexample, or a Lean proof that is signed off, counts whatever the entry declares."""
    rests_on: set[str] = set()
    refuted_below: set[str] = set()
    for id, parent in parents.items():
        rests_on.update([id] if parent.is_unproven else parent.rests_on)
        refuted_below.update(parent.refuted_below, [id] * parent.is_refuted)
    # What Lean has proved needs nothing that lies below it.
    needed = {} if basis == "lean" else parents
    cited, cited_mask = [id for id, parent in needed.items() if parent.bit], 0
    for parent in needed.values():
        cited += parent.cited
        cited_mask |= parent.cited_mask | parent.bit
    is_refuted = has_counterexample or entry.status == "refuted"
    return Standing(
        proof="conditional" if entry.status == "proven" and rests_on else entry.status,
        is_refuted=is_refuted,
        is_unproven=is_refuted or (entry.status == "conjecture" and not is_signed_off),
        rests_on=tuple(sorted(rests_on)),
        refuted_below=tuple(sorted(refuted_below)),
        bit=(basis == "cited") << number,
        cited=tuple(dict.fromkeys(cited))[:_MOST_CITED],
        cited_mask=cited_mask,
    )
