"""Lean source in paragraphs, of which a project gets only those that it needs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from theorem_ledger.lean_bridge.source_text import code_of, lean_files, without_comments

_DECLARED = re.compile(r"\b(?:def|abbrev|theorem|structure|class) ([A-Z][\w.]*)")
_WORD = re.compile(r"^/-- `([^`\s]+|[^`]+\))`.*?-/.*?\b(?:def|abbrev) ([\w.]+)", re.M | re.S)
_LAST_PART = re.compile(
    r"\b(?:theorem|lemma|def|abbrev|structure|class|inductive|instance|axiom|opaque|alias)"
    r"\s+(?:inductive\s+)?(?:[^\s.:({\[]+\.)*([^\s.:({\[]+)"
)
_NAME = re.compile(r"(?<![\w.])[A-Za-z][\w.]*")


@dataclass(frozen=True)
class Paragraph:
    text: str

    @cached_property
    def names(self) -> list[str]:
        return _DECLARED.findall(without_comments(self.text))

    @property
    def words(self) -> dict[str, str]:
        """For each word that starts a docstring, the definition under it."""
        return dict(_WORD.findall(self.text))

    @property
    def is_lemma(self) -> bool:
        return without_comments(self.text).lstrip().startswith("theorem ")

    @cached_property
    def mentions(self) -> set[str]:
        """The names in it, also as they read from inside its own namespace."""
        found = set(_NAME.findall(without_comments(self.text)))
        spaces = {name.split(".")[0] for name in self.names}
        return found | {f"{space}.{name.split('.')[0]}" for space in spaces for name in found}


@cache
def paragraphs_in(folder: Path) -> tuple[Paragraph, ...]:
    texts = (file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.lean")))
    paragraphs = (Paragraph(part.strip()) for text in texts for part in text.split("\n\n"))
    return tuple(paragraph for paragraph in paragraphs if paragraph.names)


def lemma_paragraphs() -> tuple[Paragraph, ...]:
    return paragraphs_in(Path(__file__).parent)


def _sources(project: Path | None) -> Iterator[str]:
    return map(code_of, lean_files(project) if project else ())


def declared_in(project: Path | None) -> frozenset[str]:
    """The names that a project's source declares in full, as the paragraphs do."""
    return frozenset(name for text in _sources(project) for name in _DECLARED.findall(text))


def last_parts_declared(project: Path | None) -> frozenset[str]:
    return frozenset(name for text in _sources(project) for name in _LAST_PART.findall(text))


def declared_beside(project: Path | None, names: Collection[str]) -> frozenset[str]:
    """The last parts of the names declared in files that speak of these names' namespaces."""
    spaces = {name.split(".")[0] for name in names}
    using = (
        text
        for text in _sources(project if names else None)
        if any(name.split(".")[0] in spaces for name in _NAME.findall(text))
    )
    return frozenset(name for text in using for name in _LAST_PART.findall(text))


def needed(
    library: Sequence[Paragraph], names: Iterable[str], declared: Collection[str]
) -> tuple[list[Paragraph], list[str]]:
    """For these names: the paragraphs that a project lacks, and a name of each that it has."""
    wanted, lacking, present = set(names), [], []
    for paragraph in reversed(library):
        if wanted.intersection(paragraph.names):
            if paragraph.names[0] in declared:
                present.append(paragraph.names[0])
            else:
                lacking.append(paragraph)
                wanted |= paragraph.mentions
    return lacking[::-1], present
