"""Taking a page from the last report, where rendering it again would give the same text."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from pydantic_core import to_json

from theorem_ledger.ledger import product_files
from theorem_ledger.plumbing import code_digest, digest, installed_libraries

_SEAL = b"<!-- made from "


def _code(fields: Iterable[str]) -> str:
    return digest(code_digest(product_files("reports", fields)), installed_libraries())


class EarlierPages:
    """A seal is a hash of the code, of all that the template was given, and of the page's text.

    So a page that was edited or cut short is rendered again, like one whose data changed.
    """

    def __init__(self, folder: Path | None, shared: object, fields: Iterable[str]) -> None:
        self._folder = folder
        self._shared = hashlib.sha256(to_json([_code(fields), shared]))

    def sealed(self, name: str, given: object, render: Callable[[], bytes]) -> bytes:
        inputs = self._shared.copy()
        try:
            inputs.update(to_json([name, given]))
        except ValueError:  # Its values are nested too deeply.
            return render()

        def seal(text: bytes) -> bytes:
            whole = inputs.copy()
            whole.update(text)
            return text + _SEAL + whole.hexdigest().encode() + b" -->\n"

        earlier = b""
        if self._folder and (self._folder / name).is_file():
            with contextlib.suppress(OSError):
                earlier = (self._folder / name).read_bytes()
        kept = seal(earlier.rpartition(_SEAL)[0])
        return kept if earlier.startswith(kept) else seal(render())
