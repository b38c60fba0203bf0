"""Why a proven entry is believed."""

from __future__ import annotations

from collections.abc import Sequence

from theorem_ledger.ledger.judging.empirical import is_decided
from theorem_ledger.ledger.judging.status import Basis, CheckStatus, Formal
from theorem_ledger.ledger.model import Entry


def basis_of(entry: Entry, formal: Formal, checks: Sequence[CheckStatus]) -> Basis | None:
    if entry.status != "proven":
        return None
    grounds: dict[Basis, object] = {
        "lean": formal == "formalized",
        "computation": is_decided(checks) and not entry.unchecked,
        "written": entry.proof,
        "cited": entry.source,
    }
    return next((basis for basis, holds in grounds.items() if holds), None)
