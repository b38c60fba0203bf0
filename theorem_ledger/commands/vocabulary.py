"""`vocabulary`: the words that claims can use."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from theorem_ledger.loading import load_and_warn


def vocabulary(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="Add this ledger's own words.")
    ] = None,
) -> None:
    """Print the reference page of the vocabulary, as Markdown."""
    from theorem_ledger.checks import Plan, reference_page
    from theorem_ledger.ledger import Ledger, default_fields

    blank = Ledger(Path(), fields=default_fields())
    plan = Plan(load_and_warn(path) if path else blank)
    print(reference_page(plan.vocabulary), end="")
