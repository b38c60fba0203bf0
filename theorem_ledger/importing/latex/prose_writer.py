"""LaTeX prose as Markdown with $math$."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from theorem_ledger.importing.imported import backticks_around, code_block, link_to
from theorem_ledger.importing.latex import environment_names
from theorem_ledger.importing.latex.citations import CITATION
from theorem_ledger.importing.latex.displays import FormulaWriter, why_not_typeset
from theorem_ledger.importing.latex.numbering import Numbering
from theorem_ledger.importing.latex.references import REFERENCES, Target, read_labels
from theorem_ledger.importing.latex.statements import LIST_COMMANDS, MARKS
from theorem_ledger.importing.latex.tokens import Stream, Token, name, source, written
from theorem_ledger.importing.latex.typography import (
    ACCENTS,
    BREAK,
    LIGATURES,
    PLAIN,
    SETTINGS,
    STYLES,
)
from theorem_ledger.ledger import Diagnostics, LedgerError
from theorem_ledger.plumbing import PARAGRAPH


def _code(text: str) -> str:
    if "\n" in text:
        return f"{PARAGRAPH}{code_block(textwrap.dedent(text).strip())}{PARAGRAPH}"
    fence = backticks_around(text)
    return f"{fence}{text}{fence}" if len(fence) == 1 else f"{fence} {text} {fence}"


@dataclass
class ProseWriter:
    id_of: Mapping[str, str]
    targets: Mapping[str, Target]
    works: Mapping[str, list[Token]]
    declared: environment_names.Declared
    diagnostics: Diagnostics
    _warned: set[str] = field(default_factory=set)
    _quoting: bool = False  # whether a title is being repeated, inside a link or a citation

    def __post_init__(self) -> None:
        self._formulas = FormulaWriter(self._resolve, self.diagnostics)

    def text(self, tokens: list[Token]) -> str:
        return re.sub(r"[ \t]+\n", "\n", self._blocks(tokens))

    def narrative(self, tokens: list[Token]) -> str:
        """Text between statements, in which a slip need not stop the import."""
        try:
            return self.text(tokens)
        except LedgerError as error:
            (problem,) = error.problems
            self.diagnostics.warn(problem.location, f"{problem.message}: the text is kept as LaTeX")
            return _code(source(tokens) + "\n").strip()

    def line(self, tokens: list[Token]) -> str:
        return " ".join(self._inline(tokens).replace(BREAK, " ").split())

    def title(self, tokens: list[Token]) -> str:
        """The report reads no Markdown in a title, apart from formulas and backticks."""
        pattern = r"(\$.*?\$|`.*?`)|\\(?:eq)?ref\{(.*?)\}|\\([*_\[\]<#])|\*|\]\(<.*?>\)|\["
        return re.sub(pattern, lambda m: m[1] or m[2] or m[3] or "", self._quoted(tokens))

    def _warn_once(self, token: Token, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.diagnostics.warn(token.place, message)

    def _blocks(self, tokens: list[Token]) -> str:
        text = self._inline(tokens)
        text = re.sub(rf"[ {BREAK}]*{BREAK} *{BREAK}[ {BREAK}]*", PARAGRAPH, text)
        text = re.sub(rf"[ {BREAK}]*\n\n[\s{BREAK}]*?(?=\S)(?!{BREAK})", _paragraph, text)
        return re.sub(f" *{BREAK} *", "\\\\\n", text.strip(f" \n{BREAK}"))

    def _inline(self, tokens: list[Token]) -> str:
        stream = Stream(tokens)
        pieces: list[str] = []
        for token in stream:
            piece, last = self._piece(token, stream), pieces[-1] if pieces else ""
            if last + piece in LIGATURES and last and piece:
                pieces[-1] = LIGATURES[last + piece]
            elif last[-1:] == "$" != last[-2:-1] and (piece[:1].isdigit() or piece[:1] == "$"):
                pieces.append(" " + piece)  # or Markdown would not end the formula there
            elif last[-1:].isdigit() and piece[:1] == "$":
                pieces.append(" " + piece)
            elif piece and (piece != " " or not last[-1:].isspace()):
                pieces.append(piece)
        return "".join(pieces)

    def _quoted(self, tokens: list[Token]) -> str:
        before, self._quoting = self._quoting, True
        try:
            return self.line(tokens)
        finally:
            self._quoting = before

    def _piece(self, token: Token, stream: Stream) -> str:
        text = token.text.rstrip() if token.is_command else token.text
        if token.code:
            return _code(token.text)
        if text in ("$", "\\(", "\\ensuremath"):
            closer = {"$": "$", "\\(": "\\)"}.get(text)
            formula = stream.until(closer, token) if closer else stream.argument()
            return f"${latex}$" if (latex := self._formulas.latex(formula, token)) else ""
        if text == "\\[":
            return self._display(stream.until("\\]", token), token)
        if text == "\\begin":
            return self._environment(name(stream.argument()), token, stream)
        if text[1:] in ACCENTS and text[0] == "\\":
            letter = source(stream.argument()).removeprefix("\\")
            return unicodedata.normalize("NFC", letter[:1] + ACCENTS[text[1:]]) + letter[1:]
        if text in PLAIN:
            if text == "\\\\" and (bracket := stream.take("[", skip_spaces=False)):
                stream.until("]", bracket)
            return PLAIN[text]
        return self._command(text, token, stream) if token.is_command else text

    def _command(self, command: str, token: Token, stream: Stream) -> str:
        if command in STYLES:
            inner, mark = self._inline(stream.argument()), STYLES[command]
            return re.sub(r"\S(.*\S)?", rf"{mark}\g<0>{mark}", inner)
        if command in REFERENCES:
            return ", ".join(self._reference(label, token) for label in read_labels(stream))
        if command in SETTINGS:
            for _ in range(SETTINGS[command]):
                stream.take("*"), stream.optional(), stream.argument()
            return ""
        if command in environment_names.HEADINGS:
            stream.take("*"), stream.optional()
            return f"{PARAGRAPH}#### {self.line(stream.argument())}{PARAGRAPH}"
        if CITATION.fullmatch(command):
            return self._citation(token, stream)
        match command:
            case "\\label":
                label = name(stream.argument())
                return "" if self._quoting else f"\\label{{{label}}}"
            case "\\texttt" | "\\path" | "\\lstinline":
                return _code(name(stream.argument()))
            case "\\mintinline":
                stream.optional(), stream.argument()
                return _code(name(stream.argument()))
            case "\\enquote":
                return f'"{self._inline(stream.argument())}"'
            case "\\crefrange" | "\\Crefrange":
                ends = (name(stream.argument()) for _ in range(2))
                return " to ".join(self._reference(label, token) for label in ends)
            case "\\url":
                return f"<{name(stream.argument())}>"
            case "\\href":
                address = name(stream.argument())
                return f"[{self._inline(stream.argument())}](<{address}>)"
            case "\\hyperref":
                label = self._resolve(name(stream.optional() or []), token)
                return link_to(label, self._inline(stream.argument()))
            case "\\footnote" | "\\marginpar":
                return f" ({self._inline(stream.argument())})"
            case "\\todo":
                stream.optional()
                return f" (To do: {self._inline(stream.argument())})"
            case "\\caption":
                stream.optional()
                return PARAGRAPH + self._inline(stream.argument()) + PARAGRAPH
            case "\\includegraphics":
                stream.take("*"), stream.optional()
                file = name(stream.argument())
                self._warn_once(token, f"the image {file} is not imported: only its name is kept")
                return f"(Image: {_code(file)})"
        if command in LIST_COMMANDS + MARKS:
            self.diagnostics.warn(token.place, f"this {command} belongs to no entry")
            return f"({_code(name(stream.argument()))})" if command in LIST_COMMANDS else ""
        self._warn_once(token, f"{command} is not known: it is kept as text; --macros FILE adds it")
        # An unknown command with an argument is most likely a style; a bare one may be a name.
        if brace := stream.take("{", skip_spaces=False):
            return self._inline(stream.until("}", brace)) or command[1:]
        return command[1:]

    def _resolve(self, label: str, command: Token) -> str:
        if label not in self.id_of and label not in self.targets:
            self._warn_once(command, f"a reference names {label}, and there is no such label")
        return self.id_of.get(label, label)

    def _reference(self, typed: str, command: Token) -> str:
        label = self._resolve(typed, command)
        target = None if typed in self.id_of else self.targets.get(label)
        if target and target.kind == "equation":
            return f"\\ref{{{label}}}" if command.text == "\\ref" else f"\\eqref{{{label}}}"
        if target is None or self._quoting:
            return _code(label)
        shown = self._quoted(target.shown) or _code(label)
        is_number = command.text == "\\eqref" and shown.isdigit()
        shown = f"“{shown}”" if target.kind == "heading" else f"({shown})" if is_number else shown
        return link_to(label, shown)

    def _citation(self, command: Token, stream: Stream) -> str:
        stream.take("*")
        notes = [self.line(note) for _ in range(2) if (note := stream.optional()) is not None]
        cited = []
        for key in read_labels(stream):
            if key not in self.works:
                self._warn_once(command, f"no bibliography has {key}: the citation shows this key")
            try:
                described = "" if self._quoting else self._quoted(self.works.get(key, []))
            except LedgerError as error:
                self._warn_once(command, f"{key} cannot be read: {error.problems[0].message}")
                described = ""
            cited.append(described.rstrip(".") or key)
        text = " ".join(filter(None, [*notes[:-1], "; ".join(cited)]))
        return f"\\[{', '.join(filter(None, [text, *notes[-1:]]))}\\]"

    def _display(self, tokens: list[Token], opener: Token, environment: str = "") -> str:
        has_picture = any(
            f"\\begin{{{picture}}}" in source(tokens) for picture in environment_names.PICTURES
        )
        if has_picture and why_not_typeset(source(tokens)):
            return PARAGRAPH + self._blocks(tokens) + PARAGRAPH
        latex = self._formulas.latex(tokens, opener, environment)
        return f"{PARAGRAPH}$${latex}$${PARAGRAPH}" if latex else ""

    def _environment(self, environment: str, opener: Token, outer: Stream) -> str:
        body = outer.environment(environment, opener)
        kind, stream = environment.removesuffix("*"), Stream(body)
        if kind in environment_names.DISPLAYS:
            return self._display(body, opener, kind)
        if kind in environment_names.PICTURES:
            picture = f"\\begin{{{environment}}}{source(body)}\n\\end{{{environment}}}"
            if not why_not_typeset(picture):
                return self._display(written(picture, opener.place), opener)
            self._warn_once(opener, f"a {kind} cannot be drawn: the report will show its source")
            return _code(picture)
        option = stream.optional()
        if kind in ("minipage", "multicols", "thebibliography", *environment_names.TABLES):
            for _ in range(1 + (kind == "tabularx")):
                stream.argument()
        if kind in environment_names.TABLES:
            return PARAGRAPH + self._table(list(stream)) + PARAGRAPH
        if kind in environment_names.LISTS:
            opening, *items = _split(list(stream), "\\item", "\\bibitem")
            if kind == "thebibliography":
                opening = []
            numbering = Numbering.of(option)
            for token in (settings := Stream(opening)):
                if token.is_("\\setcounter"):
                    numbering.set_counter(settings)
            first = f"{numbering.count + 1}. "
            marker = (
                first if environment_names.LISTS[kind] == "1. " and not numbering.label else "- "
            )
            lines = "\n".join(self._item(item, opener, kind, marker, numbering) for item in items)
            return PARAGRAPH + self._blocks(opening) + PARAGRAPH + lines + PARAGRAPH
        heading = ""
        if kind not in environment_names.FRAMES:
            word = self.declared.get(environment, (kind.capitalize(), ""))[0]
            heading = f"**{word}** ({self.line(option)})." if option else f"**{word}.**"
        text = self._blocks(list(stream))
        gap = PARAGRAPH if text.startswith(("- ", "#", "|", "$$", "1. ", "```")) else " "
        return PARAGRAPH + (heading + gap + text).strip() + PARAGRAPH

    def _item(
        self, tokens: list[Token], opener: Token, kind: str, marker: str, numbering: Numbering
    ) -> str:
        stream = Stream(tokens)
        mark = stream.optional()
        if mark is None and numbering.label:
            mark = written(numbering.next_mark(), opener.place)
        label = re.sub(r"^(\d+)([.)])", r"\1\\\2", self._inline(mark or []))
        if kind == "thebibliography":
            label = _code(name(stream.argument()))
        text = f"{label} {self._blocks(list(stream))}".strip()
        return marker + textwrap.indent(text, " " * len(marker)).lstrip()

    def _table(self, tokens: list[Token]) -> str:
        rows = [[self._cell(cell) for cell in _split(row, "&")] for row in _split(tokens, "\\\\")]
        rows = [row for row in rows if any(row)]
        width = max(map(len, rows), default=0)
        lines = [*rows[:1], ["---"] * width, *rows[1:]] if rows else []
        return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in lines)

    def _cell(self, tokens: list[Token]) -> str:
        return self.line(tokens).replace("\\|", "\\Vert ").replace("|", "\\|")


def _paragraph(gap: re.Match[str]) -> str:
    """A paragraph break, keeping the indentation of what continues a list item."""
    return PARAGRAPH + gap[0].rpartition("\n")[2].replace(BREAK, "")


def _split(body: list[Token], *separators: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in body:
        depth += token.is_("\\begin", "{") - token.is_("\\end", "}")
        if depth == 0 and token.is_(*separators):
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
