"""Finding Lean's source files, and reading them as text."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

_COMMENT = re.compile(r"/-.*?-/|--[^\n]*", re.S)
_IMPORT = re.compile(r"^[ \t]*(?:(?:public|meta) +)*import +(?:all +)?((?:«[^»]*»|\S)+)", re.M)


def files_under(folder: Path) -> Iterator[Path]:
    """Every file outside hidden folders such as `.lake`, and outside its old name."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "lake-packages")
        yield from (Path(parent, name) for name in sorted(files))


def lean_files(folder: Path) -> list[Path]:
    return [file for file in files_under(folder) if file.suffix == ".lean" and file.is_file()]


def text_of(file: Path) -> str:
    """Lean reports a file that it cannot read, so here that is no fault."""
    is_readable = file.is_file() and os.access(file, os.R_OK)
    return file.read_text(encoding="utf-8", errors="replace") if is_readable else ""


def without_comments(text: str) -> str:
    """Every line keeps its number."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") or " ", text)


def code_of(file: Path) -> str:
    return without_comments(text_of(file))


def imports_of(file: Path) -> list[str]:
    return _IMPORT.findall(code_of(file))
