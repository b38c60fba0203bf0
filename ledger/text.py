"""Values and counts as they appear in messages."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from theorem_ledger.plumbing import one_line

# JSON holds a fraction, a real number or a graph as text, which needs no quotes.
_SPELLED_OUT = re.compile(r"-?\d+/\d+|about \S+|\w+\(.*\)")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def roughly(number: int, separator: str = ",") -> str:
    if abs(number) < 10**12:
        return f"{number:{separator}}"
    return f"about {'-' * (number < 0)}10**{int(math.log10(abs(number)))}"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def place_text(file: str | None, line: int | None = None, column: int | None = None) -> str:
    return ":".join(str(part) for part in (file, line, column) if part) if file else ""


def value_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_item_text, value))}]"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _item_text(item: Any) -> str:
    is_text = isinstance(item, str) and not _SPELLED_OUT.fullmatch(item)
    return json.dumps(item, ensure_ascii=False) if is_text else value_text(item)


def value_line(value: Any, limit: int = 300) -> str:
    return one_line(shorten(value_text(value), limit))


def binding_text(binding: Mapping[str, Any], limit: int = 300) -> str:
    return ", ".join(f"{name} = {value_line(v, limit)}" for name, v in binding.items())
