"""Telling the product's code from a library's, and both from the user's."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# In a checkout, the package's four large parts are links to folders at the top of the repository.
PRODUCT_FOLDERS = {
    "theorem_ledger": _PACKAGE,
    "hstar": _PACKAGE.with_name("hstar"),
    **{
        part: (_PACKAGE / part).resolve() for part in ("checks", "lean_bridge", "ledger", "reports")
    },
}
_STANDARD_LIBRARY = Path(os.__file__).resolve().parent


@cache
def is_product(file: str) -> bool:
    path = Path(file).resolve()
    if path.is_relative_to(PRODUCT_FOLDERS["ledger"] / "theorems"):
        return False  # In a checkout, a ledger's modules may lie here.
    return any(map(path.is_relative_to, PRODUCT_FOLDERS.values()))


@cache
def is_users(file: str) -> bool:
    """Whether a file or folder belongs to neither the product, Python nor an installed library."""
    if not os.path.isabs(file):
        return False
    real = os.path.realpath(file)
    if not {"site-packages", "dist-packages"}.isdisjoint(real.split(os.sep)):
        return False  # First, since this is asked of every module that a worker loads.
    return not Path(real).is_relative_to(_STANDARD_LIBRARY) and not is_product(file)
