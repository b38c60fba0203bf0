"""What a Lean file declares, as far as its text tells. The audit has the last word on all of it."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from theorem_ledger.lean_bridge.build.lake import name_parts
from theorem_ledger.lean_bridge.build.sources import declared_in
from theorem_ledger.lean_bridge.listing.contents import ListedDeclaration, ListedFile
from theorem_ledger.lean_bridge.source_text import imports_of, text_of, without_comments
from theorem_ledger.plumbing import reachable

_OPENING = re.compile(
    r"\s*(?:@\[.*?\]\s*|(?:private|protected|public|noncomputable|nonrec|partial|scoped|local)\s+)*"
    r"(theorem|lemma|axiom|def|abbrev|instance|opaque|structure|class(?! +inductive)|inductive)"
    r"\s+[^\s:]"
)
_CONTINUES = re.compile(r"[\s|(){}⟨]|$|(?:termination_by|decreasing_by|where|deriving|by)\b")
_DOCSTRING = re.compile(r"/--((?:(?!-/).)*)-/\s*(?:@\[[^\]]*\]\s*)*\Z", re.S)
_BEFORE_PROOF = re.compile(r"[(\[{⟨⦃)\]}⟩⦄]|\b(?:let|have)I?\b|:=|\bwhere\b|(?<=\n)\s*\|\s")
_PLAIN_NAME = r"[^\W\d][\w'!?]*"
_KINDS = {"theorem": "theorem", "lemma": "theorem", "axiom": "axiom"}
_MOST_LINES_OF_A_DEFINITION = 30

_ByEnding = defaultdict[tuple[str, ...], list[ListedDeclaration]]


def prose(docstring: str) -> str:
    first, _, rest = docstring.strip().partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip()


class SourceFile:
    def __init__(self, path: Path) -> None:
        self.path, self.text = path, text_of(path)
        self._lines = self.text.split("\n")
        self.code = without_comments(self.text).split("\n")
        found = re.search(r"/-!(.*?)-/", self.text, re.S)
        self.docstring = prose(found[1]) if found else ""

    def shown(self, kind: str, first: int, last: int) -> str:
        """The declaration on these lines, without a theorem's proof."""
        lines = [line.rstrip() for line in self.code[first - 1 : last] if line.strip()]
        if kind == "definition" and len(lines) > _MOST_LINES_OF_A_DEFINITION:
            lines[_MOST_LINES_OF_A_DEFINITION:] = ["  …"]
        text, depth, bindings = textwrap.dedent("\n".join(lines)), 0, 0
        for found in _BEFORE_PROOF.finditer(text if kind == "theorem" else ""):
            if len(mark := found[0]) == 1:
                depth += 1 if mark in "([{⟨⦃" else -1
            elif not depth and mark.startswith(("let", "have")):
                bindings += 1
            elif not depth and (bindings := bindings - 1) < 0:
                return text[: found.start()].strip()
        return text.strip()

    def _docstring_of(self, line: int, name: str) -> str:
        *above, own = self._lines[:line]
        before = "\n".join([*above, own[: own.rfind("-/", 0, own.rfind(name)) + 2] * ("-/" in own)])
        found = _DOCSTRING.match(before, max(before.rfind("/--"), 0))
        return prose(found[1]) if found else ""

    def guessed(self) -> dict[ListedDeclaration, list[str]]:
        """Each declaration, with the names in it."""
        starts = [
            (written, _KINDS.get(opening[1], "definition"))
            for written in declared_in(self.path, False)
            if (opening := _OPENING.match(self.code[written.line - 1]))
        ]
        limits = [*(written.line - 1 for written, _ in starts[1:]), len(self.code)]
        found = {}
        for (written, kind), limit in zip(starts, limits, strict=False):
            first = written.line
            ends = (at for at in range(first, limit) if not _CONTINUES.match(self.code[at]))
            last = next(ends, max(limit, first))
            names = re.findall(
                rf"{_PLAIN_NAME}(?:\.{_PLAIN_NAME})*", "\n".join(self.code[first - 1 : last])
            )
            declared = ListedDeclaration(
                ".".join(p if re.fullmatch(_PLAIN_NAME, p) else f"«{p}»" for p in written.parts),
                kind,
                first,
                self._docstring_of(first, written.parts[-1]),
                self.shown(kind, first, last),
                has_sorry=not {"sorry", "admit"}.isdisjoint(names),
            )
            found[declared] = list(dict.fromkeys(names))
        return found


def guessed_files(
    paths: Mapping[Path, Path], root: Path, compiled: Sequence[ListedFile]
) -> list[ListedFile]:
    """`paths` gives the name to show for each file. A use is a name of something imported."""
    files = []
    mentioned: dict[ListedDeclaration, list[str]] = {}
    imports: dict[str, list[str]] = {}
    for path, shown in paths.items():
        source, module = SourceFile(path), ".".join(path.relative_to(root).with_suffix("").parts)
        mentioned |= (guessed := source.guessed())
        imports[module] = imports_of(path)
        files.append(ListedFile(module, shown, source.docstring, list(guessed), False))
    for file in files:
        visible = reachable([file.module], lambda module: imports.get(module, ()))
        known: _ByEnding = defaultdict(list)
        for other in (*compiled, *(other for other in files if other.module in visible)):
            for declared in other.declared:
                _remember(declared, known)
        for declared in file.declared:
            declared.uses += [used for name in mentioned[declared] for used in _meant(name, known)]
            _remember(declared, known)
    return files


def _remember(declared: ListedDeclaration, known: _ByEnding) -> None:
    for start in range(len(parts := name_parts(declared.name))):
        known[parts[start:]].append(declared)


def _meant(name: str, known: _ByEnding) -> list[ListedDeclaration]:
    """`lemma.mp` starts with a name, and `h.lemma` ends with one."""
    parts = name_parts(name)
    endings = (*(parts[:length] for length in range(len(parts), 0, -1)), parts[-1:])
    return next((known[ending] for ending in endings if ending in known), [])
