"""Markdown files as the chapters and entries of a ledger."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from theorem_ledger.importing import kinds
from theorem_ledger.importing.imported import Imported, Values, filled
from theorem_ledger.importing.markdown.inline import pieces
from theorem_ledger.importing.markdown.linking import Linker
from theorem_ledger.importing.markdown.notes import Notes, only_link
from theorem_ledger.importing.markdown.statements import END_MARK, WrittenProof, WrittenStatement
from theorem_ledger.importing.proofs import is_proof, proof_heading
from theorem_ledger.ledger import Diagnostics, Location, count
from theorem_ledger.plumbing import PARAGRAPH, reachable

# A link, a key of a bibliography, or a name and a year.
_CITATION = re.compile(
    r"https?://|\[(?:@|\^|\d)|\b[A-Z][^\W\d]+(?: et al\.?)?,? \(?(?:1[5-9]|20)\d\d\b"
)


def convert(source: Path, files: Sequence[Path], diagnostics: Diagnostics) -> Imported:
    notes = Notes(source, files)
    if notes.copies:
        others = f" and {count(len(notes.copies) - 1, 'more file')}" * (len(notes.copies) > 1)
        diagnostics.warn(
            Location(notes.copies[0]),
            f"another file has the same text as this{others}: it is read once",
        )
    linker = Linker(notes, diagnostics)
    entries = _EntryMaker(linker, diagnostics)
    imported = Imported(unlabelled=linker.made_up, numbered=linker.made_up)
    for page in sorted(notes.pages, key=lambda page: not page.outline.statements):
        outline = page.outline
        diagnostics.warnings += outline.diagnostics.warnings
        opening = filter(None, (linker.mark_of(page), linker.text(outline.opening)))
        title = _plain(outline.title.text) if outline.title else page.path.stem
        top = filled(title=title, description=PARAGRAPH.join(opening))
        if outline.statements or "description" in top:
            imported.chapters.append((top, list(map(entries.values, outline.statements))))
    return imported if linker.statements else Imported()


def _plain(title: str) -> str:
    """The report reads no Markdown in a title, apart from formulas and backticks."""
    text = "".join(p if isinstance(p, str) else p.text for p in pieces(title, {})).strip()
    return re.sub(r"(\$.*?\$|`.*?`)|(\*+)(?=\S)(.+?)\2", lambda found: found[1] or found[3], text)


class _EntryMaker:
    def __init__(self, linker: Linker, diagnostics: Diagnostics) -> None:
        self.linker, self.diagnostics = linker, diagnostics
        self.uses: dict[str, list[str]] = {id: [] for id in linker.ids.values()}
        self.doubts: dict[str, list[str]] = {id: [] for id in self.uses}
        self._link()

    def _link(self) -> None:
        """What a proof says that it uses comes first, since a mere mention may look ahead."""
        ids, order = self.linker.ids, {s: at for at, s in enumerate(self.linker.statements)}
        found = [
            (statement, reference)
            for statement in ids
            for proof in statement.proofs
            for reference in self.linker.references(proof.argument)
        ]
        found += [
            (statement, reference)
            for statement in ids
            for reference in self.linker.references(statement.body)
            if reference.statement and reference.statement.head.kind in kinds.DEFINITIONS
        ]
        found.sort(key=lambda f: (not f[1].is_used, order[f[1].statement or f[0]] > order[f[0]]))
        for statement, reference in found:
            id, other = ids[statement], reference.statement and ids[reference.statement]
            if other == id or other in self.uses[id]:
                continue
            if other and id not in reachable([other], self.uses.__getitem__):
                self.uses[id].append(other)
                continue
            fault = "rests on it" if other else "is missing, or is in several files"
            if reference.is_used and statement.head.kind not in kinds.DEFINITIONS:
                self.doubts[id].append(f"Its proof uses {reference.text}, which {fault}.")
                outcome = f"so {id} is a conjecture"
            else:
                outcome = "it is not taken for a dependency"
            self.diagnostics.warn(
                reference.place, f"{id} refers to {reference.text}, which {fault}: {outcome}"
            )

    def values(self, statement: WrittenStatement) -> Values:
        id, text = self.linker.ids[statement], self.linker.text
        proofs = [(proof.title, text(proof.blocks)) for proof in statement.proofs]
        source = self._source(statement)
        if not statement.body and not statement.head.title:
            self.diagnostics.warn(statement.opener.place, f"{id} has no text")
        return filled(
            id=id,
            title=_plain(statement.head.title),
            context=text(statement.before),
            statement=text(statement.body)
            or statement.head.title
            or "The source gives no statement.",
            status=self._status(id, statement, bool(source)),
            proof=PARAGRAPH.join(_heading(title) + body for title, body in proofs if body),
            source=source,
            note=PARAGRAPH.join(
                filter(None, [*dict.fromkeys(self.doubts[id]), text(statement.after)])
            ),
            depends_on=self.uses[id],
        )

    def _source(self, statement: WrittenStatement) -> str:
        title = statement.head.title
        cited = [title] * (not statement.is_main and bool(_CITATION.search(title)))
        return self.linker.text(statement.sources) or "".join(cited)

    def _status(self, id: str, statement: WrittenStatement, is_cited: bool) -> str:
        head = statement.head
        if head.kind in kinds.DEFINITIONS:
            return "definition"
        if head.kind in kinds.OPEN or self.doubts[id]:
            return "conjecture"
        is_cited = is_cited and not statement.proofs and kinds.can_be_cited(head.kind, head.title)
        is_proved = is_cited or any(self._is_proof(id, proof) for proof in statement.proofs)
        return "proven" if is_proved else "conjecture"

    def _is_proof(self, id: str, proof: WrittenProof) -> bool:
        link = only_link(proof, self.linker.page[proof.opener])
        if link and self.linker.is_broken(link, proof.blocks[0]):
            return False
        own = (block for block in proof.argument if not (block.level or block.head))
        text = END_MARK.sub("", PARAGRAPH.join(block.text for block in own))
        return is_proof(id, proof.title, text, proof.opener.place, self.diagnostics)


def _heading(title: str) -> str:
    return (
        ""
        if re.fullmatch(r"proof (of|for) (\w+ )?\S+", title, re.I)
        else proof_heading(_plain(title))
    )
