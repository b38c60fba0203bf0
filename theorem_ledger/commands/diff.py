"""`theorem-ledger diff`."""

from pathlib import Path
from typing import Annotated

import typer


def diff(
    old: Annotated[Path, typer.Argument(help="The earlier status.json, or its report folder.")],
    new: Annotated[Path, typer.Argument(help="The later status.json, or its report folder.")],
) -> None:
    """Compare two status files, as Markdown for a pull request."""
    from theorem_ledger.reports import diff_markdown, load_status

    typer.echo(diff_markdown(load_status(old), load_status(new)), nl=False)
