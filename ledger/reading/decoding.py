"""Bytes, as any editor saves them, to text."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path

from theorem_ledger.ledger.limits import MAX_FILE_BYTES
from theorem_ledger.ledger.model import Location
from theorem_ledger.ledger.reading.diagnostics import refusal

# CR CR LF is what a file gets when it is converted to Windows line endings twice.
LINE_BREAK = re.compile(r"\r{0,2}\n|\r")


@dataclass(frozen=True)
class TextFile:
    """`text` keeps the byte-order mark and the line endings: it encodes to the same bytes."""

    path: Path
    text: str
    encoding: str = "utf-8"

    def offset(self, line: int, column: int) -> int:
        """Both count from 0, and from after the byte-order mark."""
        ends = (found.end() for found in LINE_BREAK.finditer(self.text))
        return [self.text.startswith("\ufeff"), *ends][line] + column


def location_after(path: Path, before: str) -> Location:
    lines = LINE_BREAK.split(before.lstrip("\ufeff"))
    return Location(path, len(lines), len(lines[-1]) + 1)


def read_bytes(path: Path) -> bytes:
    try:
        # Opening a named pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise refusal(Location(path), "this is not a regular file")
        with path.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise refusal(Location(path), f"cannot read the file: {error.strerror}") from None


def _unicode_encoding(data: bytes) -> str:
    """YAML tells the Unicode encodings apart as JSON does. The codec named here keeps the mark."""
    order = "le" if data.startswith(b"\xff") else "be"
    marked = {"utf-8-sig": "utf-8", "utf-16": f"utf-16-{order}", "utf-32": f"utf-32-{order}"}
    encoding = json.detect_encoding(data)
    return marked.get(encoding, encoding)


def decode(path: Path, data: bytes) -> TextFile:
    if len(data) > MAX_FILE_BYTES:
        raise refusal(
            Location(path),
            f"the file is over the size limit of {MAX_FILE_BYTES >> 20} MiB; "
            "split it into a folder of files",
        )
    encoding = _unicode_encoding(data)
    try:
        return TextFile(path, data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        place = location_after(path, data[: error.start].decode(encoding, "replace"))
        cause = f"byte 0x{data[error.start]:02X} is not valid {encoding.upper()}"
        raise refusal(place, f"{cause}; save the file as UTF-8") from None
