"""A Markdown file cut into blocks, each with its text as it was typed."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from theorem_ledger.importing.imported import code_block
from theorem_ledger.importing.markdown import heads
from theorem_ledger.importing.markdown.heads import HeadWords
from theorem_ledger.ledger import Location, refusal
from theorem_ledger.plumbing import PARAGRAPH

MAX_DEPTH = 20

_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_PARSER.use(front_matter_plugin).use(colon_fence_plugin).use(dollarmath_plugin)
_ANCHOR = re.compile(
    r"""<a\s+(?:id|name)=["']([^"']+)["']\s*(?:/>|>\s*</a>)"""
    r"|\{(?: *\.\w+)* *#([\w:.-]+)(?: [^{}]*)?\}$|^\(([\w:.-]+)\)=$"
)
_COMMENT = re.compile(r"(`[^`]*`)|<!--.*?-->", re.S)
_SUMMARY = re.compile(r"<summary>(?:\s|<\w+>)*(.*?)[.:]?(?:\s|</\w+>)*?</summary>", re.S)
_BULLET = r"(?:[-+*]|\d{1,9}[.)]) +"
_OPTION = re.compile(r":([\w-]+):\s*(.*)")


@dataclass(eq=False)
class TextBlock:
    """`level` is that of a heading. A box, such as a quote with a head, has blocks `inside`.

    `glue` goes between it and the block before. A rule is a block without text.
    """

    text: str
    place: Location
    level: int = 0
    head: HeadWords | None = None
    inside: list[TextBlock] | None = None
    anchors: list[str] = field(default_factory=list)
    glue: str = PARAGRAPH
    is_code: bool = False


class Cutter:
    """`env` gets the file's link definitions."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.env: dict[str, Any] = {}
        self._anchors: list[str] = []
        self._depth = 0

    def blocks(self, text: str, above: int = 0) -> list[TextBlock]:
        if self._depth >= MAX_DEPTH:
            cause = f"boxes are nested past the limit of {MAX_DEPTH}"
            raise refusal(Location(self.file, above + 1), cause)
        self._depth += 1
        lines, tokens = text.split("\n"), _PARSER.parse(text, self.env)
        found: list[TextBlock] = []
        quote: list[TextBlock] | None = None
        for at, token in enumerate(tokens):
            if token.level or not token.map or token.type == "front_matter":
                continue
            start, end = token.map
            typed = "\n".join(lines[start:end]).rstrip()
            block = TextBlock(typed, Location(self.file, above + start + 1))
            if start and lines[start - 1].strip() and found and not found[-1].level:
                block.glue = "\n"
            # A line of a formula may look like the underlining of a heading.
            if token.type == "heading_open" and "$$" not in typed:
                block.text, block.level = tokens[at + 1].content, int(token.tag[1])
            read = self._read(block, token)
            # For Pandoc a quote goes on to the next blank line, even after a heading.
            quote = quote if block.glue == "\n" and not (read and read[0].head) else None
            (found if quote is None else quote).extend(read)
            if token.type == "blockquote_open" and read and read[0].inside == []:
                quote = read[0].inside
        self._depth -= 1
        return found

    def _read(self, block: TextBlock, token: Token) -> list[TextBlock]:
        above, info = block.place.line - 1, token.info.strip()
        if token.type == "hr":
            return [replace(block, text="")]
        options, content = _with_options(token.content if info[:1] == "{" else "")
        if label := options.get("label") or options.get("name"):
            self._anchors.append(label)
        if token.type == "fence" and info in ("math", "{math}"):
            block.text = f"$${(content or token.content).strip()}$$"
        elif token.type == "code_block":  # A ledger drops the indentation that starts a text.
            block.text = code_block(token.content.rstrip(), shortest=4)
        elif token.type == "math_block_label":
            block.text = f"$${token.content}$$"
            self._anchors.append(info)
        if token.type == "colon_fence" or (token.type == "fence" and info[:1] == "{"):
            if head := heads.of_box(info):
                return [self._box(head, content or token.content, block.place)]
            self._anchors += re.findall(r"[{\s]#([\w:.-]+)", info)
            if token.type == "colon_fence":
                return self.blocks(content or token.content, above + 1)
        if token.type in ("fence", "code_block", "math_block", "math_block_label"):
            block.anchors, self._anchors = self._anchors, []
            return [replace(block, is_code=True)]
        if token.type == "blockquote_open":
            return self._quote(block)
        if token.type.endswith("_list_open") and (items := self._items(block)):
            return items
        if block.level and block.text[:1] == "{" and (head := heads.of_box(block.text)):
            return [replace(block, text=str(head), head=head)]
        text = _COMMENT.sub(lambda found: found[1] or "", block.text)
        self._anchors += map("".join, _ANCHOR.findall(text))
        text = _ANCHOR.sub("", text)
        if token.type == "html_block":
            text = re.sub(r"<details[^>]*>", "", _SUMMARY.sub(r"**\1.** ", text))
            text = text.replace("</details>", "\n\n---\n\n")
            if text != block.text:
                return self.blocks(text, above)
        if not (text := text.strip()):
            return []
        block.text, block.anchors, self._anchors = text, self._anchors, []
        if block.level:
            return [replace(block, head=heads.of_heading(text))]
        return list(_paragraphs(block)) if token.type == "paragraph_open" else [block]

    def _quote(self, block: TextBlock) -> list[TextBlock]:
        text = re.sub(r"(?m)^ {0,3}> ?", "", block.text)
        first, _, rest = text.partition("\n")
        if first.startswith("[!") and (head := heads.of_box(first)):
            return [self._box(head, rest, block.place)]
        inside = self.blocks(text, block.place.line - 1)
        if (
            inside
            and (head := inside[0].head)
            and (head.label or head.kind in {*heads.STATEMENTS, "proof"})
        ):
            opener, *others = inside
            return [
                replace(
                    opener,
                    text=str(head) if opener.level else opener.text,
                    level=0,
                    glue=PARAGRAPH,
                    inside=(opener.inside or []) + others,
                )
            ]
        return [block]

    def _items(self, block: TextBlock) -> list[TextBlock]:
        """A list of statements, item by item. Nothing for any other list."""
        found, line = [], block.place.line
        for item in filter(None, re.split(rf"(?m)^(?={_BULLET})", block.text)):
            first, _, rest = re.sub(_BULLET, "", item, count=1).partition("\n")
            head, _ = heads.of_paragraph(first) or (None, 0)
            place, line = Location(self.file, line), line + item.count("\n")
            if not (head and head.kind in heads.STATEMENTS):
                found.append(TextBlock(item.rstrip(), place))
                continue
            opener, *inside = self.blocks(f"{first}\n{textwrap.dedent(rest)}", place.line - 1)
            found.append(replace(opener, inside=inside))
        return found if any(item.head for item in found) else []

    def _box(self, head: HeadWords, content: str, place: Location) -> TextBlock:
        anchors, self._anchors = self._anchors[::-1], []
        inside = self.blocks(content, place.line)
        if inside and inside[0].level and not head.title:
            head = replace(head, title=inside.pop(0).text)
        return TextBlock(str(head), place, head=head, inside=inside, anchors=anchors)


def _with_options(directive: str) -> tuple[dict[str, str], str]:
    """The options of a MyST directive, and its text, in which every line keeps its number."""
    lines, options = directive.split("\n"), {}
    for at, line in enumerate(lines):
        if not (option := _OPTION.fullmatch(line)):
            break
        lines[at], options[option[1]] = "", option[2].strip()
    return options, "\n".join(lines)


def _paragraphs(block: TextBlock) -> Iterator[TextBlock]:
    """A head is a block of its own. It may start any line that starts a sentence."""
    text, starts = block.text, [0]
    for line in re.finditer(r"(?:[.:?∎□$]|[.:][*_)]+)[ \t\\]*\n[ \t]*(?=[*_]|Proof\b)", text):
        starts += [line.end()] * bool(heads.of_paragraph(text[line.end() :]))
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        part = text[start:end].rstrip(" \t\n")
        place = Location(block.place.file, block.place.line + text.count("\n", 0, start))
        opening = TextBlock(part, place) if start else replace(block, text=part)
        if not (found := heads.of_paragraph(part)):
            yield opening
            continue
        head, length = found
        yield replace(opening, text=part[:length].rstrip(" \\\n"), head=head)
        if rest := part[length:].lstrip():
            yield TextBlock(rest, place, glue=" ")
