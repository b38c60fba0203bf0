"""The statements of a blueprint, with their proofs and the text around them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from theorem_ledger.importing import kinds
from theorem_ledger.importing.latex import environment_names
from theorem_ledger.importing.latex.references import REFERENCES
from theorem_ledger.importing.latex.tokens import (
    Stream,
    Token,
    braced,
    is_blank,
    name,
    source,
    written,
)
from theorem_ledger.ledger import Diagnostics, Location
from theorem_ledger.plumbing import PARAGRAPH

LIST_COMMANDS = ("\\label", "\\uses", "\\lean", "\\proves", "\\discussion")
MARKS = ("\\leanok", "\\mathlibok", "\\notready")
_PROOF_OF = re.compile(r"(?:proof|sketch|preuve|démonstration|beweis)\)? (?:of|de|du|von)\b", re.I)
_ONLY_PROOF = re.compile(r"\s*(?:the )?proof(?: of the (?:main )?theorem)?\.?\s*", re.I)
_BACK_MATTER = ("\\appendix", "\\bibliography", "\\printbibliography")
_TO_A_STATEMENT = (re.escape(c) for c in REFERENCES if c not in ("\\eqref", "\\pageref"))
_REFERENCE = re.compile(rf"(?:{'|'.join(_TO_A_STATEMENT)})\*?\{{([^{{}}]*)\}}")


@dataclass
class Body:
    """An environment's prose, apart from the blueprint commands in it."""

    prose: list[Token] = field(default_factory=list)
    commands: dict[str, list[tuple[str, Location]]] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)

    def names(self, command: str) -> list[str]:
        return list(dict.fromkeys(text for text, _ in self.commands.get(command, [])))


@dataclass
class Proof:
    place: Location
    title: list[Token]
    body: Body
    position: int  # how many statements come before it


@dataclass(eq=False)
class LatexStatement:
    kind: str
    place: Location
    title: list[Token]
    body: Body
    proofs: list[Proof] = field(default_factory=list)
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_definition(self) -> bool:
        return self.kind in kinds.DEFINITIONS

    @property
    def bodies(self) -> list[Body]:
        return [self.body, *(proof.body for proof in self.proofs)]

    def names(self, command: str) -> list[str]:
        return list(dict.fromkeys(text for body in self.bodies for text in body.names(command)))


@dataclass
class BlueprintChapter:
    """A preface is what comes before the first chapter of the document, or of a part."""

    title: list[Token] = field(default_factory=list)
    opening: list[Token] = field(default_factory=list)
    statements: list[LatexStatement] = field(default_factory=list)
    is_preface: bool = False


def _body(tokens: list[Token]) -> Body:
    body, stream, inside = Body(), Stream(tokens), list[str]()
    for token in stream:
        if token.is_("\\begin"):
            argument = stream.argument()
            stream.push(braced(argument, token.place))
            inside.append(name(argument))
        elif token.is_("\\end", "\\]"):
            del inside[-1:]
        elif token.is_("\\["):
            inside.append("displaymath")
        # A label inside an equation or a list names that, and not the statement.
        if token.is_(*LIST_COMMANDS) and not (inside and token.text == "\\label"):
            typed = name(stream.argument())
            items = [typed] if token.text == "\\label" else typed.split(",")
            found = [(item.strip(), token.place) for item in items if item.strip()]
            body.commands.setdefault(token.text, []).extend(found)
        elif not token.is_(*MARKS):
            body.prose.append(token)
        elif "proof" not in inside or token.text == "\\notready":
            body.marks.add(token.text)
    return body


def _wrapped(environment: str, tokens: list[Token], place: Location) -> list[Token]:
    opening = written(f"\\begin{{{environment}}}", place)
    return opening + tokens + written(f"\\end{{{environment}}}", place)


def _arguments(command: str, tokens: list[Token]) -> set[str]:
    stream = Stream(tokens)
    typed = [name(stream.argument()) for token in stream if token.is_(command)]
    return {item.strip() for text in typed for item in text.split(",")}


def _proved_by(title: str) -> str:
    return "".join(_REFERENCE.findall(title)[:1]) if _PROOF_OF.search(title) else ""


def _heading_argument(stream: Stream) -> tuple[list[Token], str]:
    """The title that comes next, as tokens to put back and as text."""
    stream.take("*"), stream.optional()
    title = stream.argument()
    return braced(title, title[0].place if title else Location(Path())), source(title)


def _document(tokens: list[Token], main: Path) -> list[Token]:
    """Without preambles, and what follows the end. An input may hold either edge, or both."""
    stream, kept, preamble = Stream(tokens), list[Token](), None
    for token in stream:
        if token.is_("\\documentclass"):
            preamble = len(kept)
        if not token.is_("\\begin", "\\end"):
            kept.append(token)
        elif name(argument := stream.argument()) != "document":
            kept += [token, *braced(argument, token.place)]
        elif token.text == "\\begin":
            start = 0 if token.place.file == main else preamble
            del kept[len(kept) if start is None else start :]
            preamble = None
        elif token.place.file == main:
            break
    return kept


def read_chapters(
    tokens: list[Token], main: Path, declared: environment_names.Declared, diagnostics: Diagnostics
) -> list[BlueprintChapter]:
    return _ChapterReader(_document(tokens, main), declared, diagnostics).read()


class _ChapterReader:
    def __init__(
        self, tokens: list[Token], declared: environment_names.Declared, diagnostics: Diagnostics
    ) -> None:
        self.declared, self.diagnostics = declared, diagnostics
        self.stream = Stream(tokens)
        self.heading = "\\chapter" if any(t.is_("\\chapter") for t in tokens) else "\\section"
        self.used, self.proved = _arguments("\\uses", tokens), _arguments("\\proves", tokens)
        titles = re.findall(r"\\begin\{proof\} ?\[([^\]]*)", source(tokens))
        self.proved_elsewhere = self.proved | set(map(_proved_by, titles))
        self.labels = _arguments("\\label", tokens)
        self.chapters = [BlueprintChapter(is_preface=True)]
        self.count = 0
        self.detached: list[tuple[str, Proof]] = []
        self.loose: list[Token] = []  # text that has not yet been given to a statement
        self.latest: LatexStatement | None = None  # the last statement under this heading
        self.aside: tuple[str, list[Token]] | None = None  # a later remark, and where it went

    def read(self) -> list[BlueprintChapter]:
        for token in self.stream:
            if token.is_(*environment_names.HEADINGS) and self._take_section_as_proof(token):
                continue
            if token.is_(self.heading):
                self._close_chapter()
                self.stream.take("*"), self.stream.optional()
                self.chapters.append(BlueprintChapter(self.stream.argument()))
            elif token.is_("\\part"):
                self._close_chapter()
                self.chapters.append(BlueprintChapter(is_preface=True))
                self.loose.append(token)
            elif token.is_("\\begin"):
                self._environment(name(self.stream.argument()), token)
            else:
                if token.is_(*environment_names.HEADINGS[:-1]):
                    self._close_section()
                self.loose.append(token)
        self._close_chapter()
        self._attach_detached()
        return self.chapters

    def _take_section_as_proof(self, heading: Token) -> bool:
        """A section "Proof of Theorem 2", or "Proof" after it, proves a theorem with no other."""
        ahead, title = _heading_argument(self.stream)
        label, owner = _proved_by(title), None
        if label and label not in self.proved_elsewhere:
            statements = (s for chapter in self.chapters for s in chapter.statements)
            owner = next((s for s in statements if label in s.body.names("\\label")), None)
        elif _ONLY_PROOF.fullmatch(title) and not (self.aside or heading.is_("\\paragraph")):
            owner = self.latest
        if owner and not owner.proofs and not owner.is_definition:
            body = self._section(heading)
            # A blueprint says for itself what each part of the section proves.
            if not _arguments("\\uses", body):
                owner.proofs.append(self._proof(body, heading))
                return True
            self.stream.push(body)
        self.stream.push(ahead)
        return False

    def _section(self, heading: Token) -> list[Token]:
        """Up to the next heading of its rank or of another proof, or to the back matter."""
        body = list[Token]()
        higher = environment_names.HEADINGS[: environment_names.HEADINGS.index(heading.text) + 1]
        while not self.stream.begins("thebibliography") and (
            token := next(iter(self.stream), None)
        ):
            is_end = token.is_(*higher, *_BACK_MATTER)
            if token.is_(*environment_names.HEADINGS):
                typed, title = _heading_argument(self.stream)
                self.stream.push(typed)
                is_end |= bool(_proved_by(title))
            if is_end:
                self.stream.push([token])
                break
            body.append(token)
        return body

    def _close_section(self) -> None:
        if self.latest:
            self.latest.after += self.loose
            self.loose = []
        self.latest = self.aside = None

    def _close_chapter(self) -> None:
        self._close_section()
        chapter = self.chapters[-1]
        (chapter.statements[-1].after if chapter.statements else chapter.opening).extend(self.loose)
        self.loose = []

    def _environment(self, environment: str, opener: Token) -> None:
        contents = self.stream.environment(environment, opener)
        if environment == "restatable":
            inner = Stream(contents)
            title, environment, _ = inner.optional() or [], name(inner.argument()), inner.argument()
            contents = [Token("[", opener.place), *title, Token("]", opener.place), *inner]
        kind = environment_names.kind_of(environment, self.declared)
        if environment == "proof":
            self._place_proof(contents, opener)
        elif self._is_entry(environment, contents, self.stream):
            chapter, text, self.loose = self.chapters[-1], self.loose, []
            is_first = not chapter.statements
            self.latest, self.aside = self._statement(kind, contents, opener), None
            (chapter.opening if is_first else self.latest.before).extend(text)
        elif self._holds_statements(contents):
            inner = Stream(contents)
            title = inner.optional() or []
            gap = Token(PARAGRAPH, opener.place)
            self.stream.push(
                [gap, *title * (kind not in environment_names.FRAMES), gap, *inner, gap]
            )
        elif environment_names.is_layout(environment):
            self.loose += _wrapped(environment, contents, opener.place)
        else:
            home = self.latest.after if self.latest and is_blank(self.loose) else self.loose
            home += _wrapped(environment, contents, opener.place)
            self.aside = kind, home

    def _holds_statements(self, contents: list[Token]) -> bool:
        inner = _arguments("\\begin", contents)
        named = {environment_names.kind_of(environment, self.declared) for environment in inner}
        return bool(named & (kinds.DEFINITIONS | kinds.RESULTS) or inner & self.declared.keys())

    def _is_entry(self, environment: str, contents: list[Token], following: Stream) -> bool:
        """Remarks and examples are entries only where the blueprint treats them as nodes."""
        kind = environment_names.kind_of(environment, self.declared)
        if kind in kinds.DEFINITIONS | kinds.RESULTS:
            return True
        is_wrapper = environment not in self.declared and self._holds_statements(contents)
        if is_wrapper or environment_names.is_layout(environment):
            return False
        body = _body(contents)
        labels = set(body.names("\\label"))
        if body.names("\\lean") or body.names("\\uses") or labels & (self.used | self.proved):
            return True
        style = self.declared.get(environment, ("", "remark"))[1]
        if kind in kinds.ASIDES:
            return style == "plain" and bool(labels)
        return style == "plain" or (style != "remark" and bool(labels)) or following.begins("proof")

    def _statement(self, kind: str, contents: list[Token], opener: Token) -> LatexStatement:
        stream = Stream(contents)
        title = stream.optional() or []
        prose, proofs = [], []
        # Some authors put the proof inside the statement's environment.
        for token in (stream := Stream(self._without_claims(stream))):
            if token.is_("\\begin"):
                argument = stream.argument()
                if name(argument) == "proof":
                    proofs.append(self._proof(stream.environment("proof", token), token))
                    continue
                stream.push(braced(argument, token.place))
            prose.append(token)
        heading, body = _body(title), _body(prose)
        for command, items in heading.commands.items():
            body.commands.setdefault(command, []).extend(items)
        statement = LatexStatement(kind, opener.place, heading.prose, body, proofs)
        self.chapters[-1].statements.append(statement)
        self.count += 1
        return statement

    def _without_claims(self, stream: Stream) -> list[Token]:
        """A labelled statement inside another, or inside a proof, is an entry that it uses."""
        kept = []
        for token in stream:
            if not token.is_("\\begin"):
                kept.append(token)
                continue
            environment = name(stream.argument())
            contents = stream.environment(environment, token)
            labels = _body(contents).names("\\label")
            if environment == "proof":
                kept += _wrapped(environment, contents, token.place)
            elif labels and self._is_entry(environment, contents, stream):
                claim = self._statement(
                    environment_names.kind_of(environment, self.declared), contents, token
                )
                if stream.begins("proof"):
                    opener = next(t for t in stream if t.is_("\\begin"))
                    proof = stream.environment(name(stream.argument()), opener)
                    claim.proofs.append(self._proof(proof, opener))
                pointer = f"\n\nSee \\ref{{{labels[0]}}}.\\uses{{{labels[0]}}}\n\n"
                kept += written(pointer, token.place)
            else:
                kept += _wrapped(environment, self._without_claims(Stream(contents)), token.place)
        return kept

    def _proof(self, contents: list[Token], opener: Token) -> Proof:
        stream = Stream(contents)
        title = stream.optional() or []
        body = _body(self._without_claims(stream))
        return Proof(opener.place, title, body, self.count)

    def _place_proof(self, contents: list[Token], opener: Token) -> None:
        title = source(Stream(contents).optional() or [])
        named = _body(contents).names("\\proves") or list(filter(None, [_proved_by(title)]))
        if named and named[0] in self.labels:
            self.detached += [(label, self._proof(contents, opener)) for label in named]
            if not self.latest or named[0] not in self.latest.body.names("\\label"):
                pointer = f"\n\n(Here follows the proof of \\ref{{{named[0]}}}.)\n\n"
                self.loose += written(pointer, opener.place)
            return
        if named:
            cause = f"this is a proof of {named[0]}, which labels no statement"
        elif self.latest and self._is_of_latest(self.latest, title, opener.place):
            self.latest.proofs.append(self._proof(contents, opener))
            self.aside = None
            return
        elif self.aside:
            self.aside[1].extend(_wrapped("proof", contents, opener.place))
            return
        else:
            cause = "it is unclear what this proves; \\proves{LABEL} would say"
        self.diagnostics.warn(opener.place, f"{cause}. It is kept as text")
        self.loose += _wrapped("proof", contents, opener.place)

    def _is_of_latest(self, latest: LatexStatement, title: str, place: Location) -> bool:
        labels = latest.body.names("\\label")
        has_proof = bool(latest.proofs) or not self.proved.isdisjoint(labels)
        if self.aside and (has_proof or latest.is_definition or latest.kind in kinds.OPEN):
            return False
        if has_proof and (_PROOF_OF.search(title) or not (title or is_blank(self.loose))):
            return False
        if self.aside:
            owner = labels[0] if labels else f"the {latest.kind} at line {latest.place.line}"
            self.diagnostics.warn(
                place,
                f"it is unclear whether this proves {owner} or the {self.aside[0]} between them; "
                "it is taken for the first. \\proves{LABEL} would say",
            )
            latest.remarks.append(
                f"In the blueprint the proof follows the {self.aside[0]}, and may belong to that."
            )
        return True

    def _attach_detached(self) -> None:
        statements = [s for chapter in self.chapters for s in chapter.statements]
        by_label = {label: s for s in reversed(statements) for label in s.body.names("\\label")}
        for label, proof in self.detached:
            if label in by_label:
                by_label[label].proofs.append(proof)
                continue
            cause = f"this is a proof of {label}, which labels no statement. It is kept as text"
            self.diagnostics.warn(proof.place, cause)
            home = statements[max(proof.position - 1, 0)].after if statements else []
            home += _wrapped("proof", proof.body.prose, proof.place)
