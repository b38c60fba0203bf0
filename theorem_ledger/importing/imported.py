"""What every kind of source is read into."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

Values = dict[str, Any]
PLANNED = "Its name in Lean is to be `{}`."
LINK_TARGET = re.compile(r"(?<=\]\(<#)[^<>\n]+(?=>\))")


@dataclass
class Imported:
    """Each chapter's own keys, and its entries.

    `unlabelled` holds the ids that were made up, which name nothing in the source. Of these, the
    `numbered` ones come from a number that the author typed. `noun` is the source in messages.
    """

    chapters: list[tuple[Values, list[Values]]] = field(default_factory=list)
    unlabelled: set[str] = field(default_factory=set)
    numbered: set[str] = field(default_factory=set)
    noun: str = "source"


def filled(**values: Any) -> Values:
    return {key: value for key, value in values.items() if value}


def backticks_around(code: str) -> str:
    return "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)


def code_block(code: str, language: str = "", *, shortest: int = 3) -> str:
    fence = ("``" + backticks_around(code)).ljust(shortest, "`")
    return f"{fence}{language}\n{code}\n{fence}"


def link_to(label: str, text: str) -> str:
    """A link that the report leads to an entry, or to a `\\label` on any page."""
    return f"[{text}](<#{label}>)"
