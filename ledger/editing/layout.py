"""A file's text cut at its entries and their keys, so that one can change and the rest stay.

A line that was typed keeps its indentation and its ending. A new line has no ending yet.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from theorem_ledger.ledger.model import Location
from theorem_ledger.ledger.reading.decoding import LINE_BREAK, TextFile
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, refusal
from theorem_ledger.ledger.reading.nodes import List, Map, Scalar, YamlNode, is_null, parse

_LINE = re.compile(rf"[^\r\n]*(?:{LINE_BREAK.pattern})|[^\r\n]+")
_DASH = re.compile(r"(\s*)-(\s|$)")
_COMMENT = re.compile(r"(?:^|\s)(#[^\r\n]*)")


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = "|" if re.search(r"[\\\n\t\ud800-\udfff]", data) else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def choose_scalar_style(self) -> str:
        """PyYAML would fall back on double quotes, whose escapes a ledger takes for LaTeX."""
        return getattr(self.event, "style", None) or str(super().choose_scalar_style())


_Dumper.add_representer(str, _Dumper.represent_str)


@dataclass
class _TypedKey:
    """Its lines, the blank lines and comments after them, and the comments among them."""

    lines: list[str]
    gap: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


@dataclass
class TypedMapping:
    """A mapping as it was typed. `fixed` is the place of one in braces, which cannot change.

    `margin` and `dash` are the columns of its keys and of an entry's dash, which is held as a
    space. `opening` has the lines from a dash to a first key on another line.
    """

    keys: dict[str, _TypedKey] = field(default_factory=dict)
    margin: int = 2
    dash: int = 0
    above: list[str] = field(default_factory=list)
    opening: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    fixed: Location | None = None

    def set(self, name: str, value: Any, before: tuple[str, ...] = ()) -> None:
        """An empty value takes the key out. A new key goes ahead of those in `before`."""
        text = yaml.dump({name: value}, Dumper=_Dumper, allow_unicode=True, width=98)
        self.set_lines(name, text.split("\n")[:-1] * bool(value), before)

    def set_lines(self, name: str, lines: list[str], before: tuple[str, ...] = ()) -> None:
        if self.fixed:
            raise refusal(self.fixed, f"`{name}` must change: put each key here on its own line")
        old = self.keys.get(name, _TypedKey([]))
        items = list(self.keys.items())
        ahead = next((at for at, (key, _) in enumerate(items) if key in before), len(items))
        self.keys = dict([*items[:ahead], (name, old), *items[ahead:]])
        self.keys[name] = _TypedKey(_shifted(lines + old.comments, self.margin), old.gap)

    def lines_as_entry(self, indent: int) -> list[str]:
        lines = self.opening + [line for key in self.keys.values() for line in key.lines + key.gap]
        content = (at for at, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
        first = 0 if self.opening else next(content)
        lines[first] = lines[first][: self.dash] + "-" + lines[first][self.dash + 1 :]
        return _shifted(self.above + lines, indent - self.dash)

    @property
    def has_comments(self) -> bool:
        inside = (line for key in self.keys.values() for line in key.gap + key.comments)
        return any(map(str.strip, [*self.above, *self.opening, *inside, *self.below]))


@dataclass
class Layout:
    """The last document of a file. `indent` is the column of its entries' dashes.

    `is_whole` if `entries` holds all the file's entries, and no alias ties them to their order.
    """

    top: TypedMapping = field(default_factory=lambda: TypedMapping(margin=0))
    entries: list[TypedMapping] = field(default_factory=list)
    indent: int = 0
    is_whole: bool = True
    byte_order_mark: str = ""
    newline: str = "\n"

    def append(self) -> TypedMapping:
        """A new last entry, which is indented and set off like the one before it."""
        entry = TypedMapping(dash=self.indent, margin=self.indent + 2)
        if self.entries:
            last = self.entries[-1]
            entry.margin = max(entry.margin, last.margin)
            entry.above = [""] * (len(self.entries) == 1 or not all(map(str.strip, last.above)))
        self.entries.append(entry)
        return entry

    def text(self) -> str:
        listed = [line for entry in self.entries for line in entry.lines_as_entry(self.indent)]
        old = self.top.keys.get("entries", _TypedKey([" " * self.top.margin + "entries:"]))
        keys = self.top.keys | {"entries": _TypedKey(old.lines + listed if listed else [], old.gap)}
        own = (line for key in keys.values() for line in key.lines + key.gap)
        return self.byte_order_mark + "".join(
            line if line.endswith(("\r", "\n")) else line + self.newline
            for line in (*self.top.above, *own, *self.top.below)
        )


def entries_node(top: YamlNode) -> YamlNode | None:
    return top.pairs["entries"][1] if isinstance(top, Map) and "entries" in top.pairs else None


def read_layout(file: TextFile) -> Layout | None:
    """None unless the file has a key on each line, and a dash before each entry."""
    documents = parse(file, Diagnostics())
    body = file.text.lstrip("\ufeff")
    lines: list[str] = _LINE.findall(body)
    layout = Layout(
        indent=2,
        is_whole=len(documents) == 1,
        byte_order_mark=file.text.removesuffix(body),
        newline=next(iter(LINE_BREAK.findall(body)), "\n"),
    )
    if not documents:
        layout.top.above = lines
        return layout
    if not isinstance(top := documents[-1], Map) or top.flow:
        return None
    end = _content_end(lines, len(lines), top.items[0].location.column - 1)
    layout.top = _block(top, lines, end)
    layout.top.above, layout.top.below = lines[: top.items[0].location.line - 1], lines[end:]
    layout.indent += layout.top.margin
    if "entries" not in top.pairs:
        return layout
    key, entries = top.pairs["entries"]
    if "entries" not in layout.top.keys or entries.location.line < key.location.line:
        return None
    own = layout.top.keys["entries"]
    if is_null(entries) or (isinstance(entries, List) and not entries.items):
        own.lines = [" " * layout.top.margin + "  ".join(["entries:", *own.comments])]
        return layout
    if not isinstance(entries, List) or entries.flow:
        return None
    done, end = key.location.line, key.location.line - 1 + len(own.lines)
    dashes = {at: len(found[1]) for at in range(done, end) if (found := _DASH.match(lines[at]))}
    layout.indent = next(iter(dashes.values()))
    starts = [at for at, column in dashes.items() if column == layout.indent]
    if len(starts) != len(entries.items):
        return None
    own.lines, own.comments = own.lines[:1], _COMMENT.findall(own.lines[0])
    for entry, start, stop in zip(entries.items, starts, [*starts[1:], end], strict=True):
        above, done = lines[done:start], _content_end(lines, stop, layout.indent)
        typed = _entry(entry, lines, start, done)
        typed.above, typed.dash = above, layout.indent
        layout.entries.append(typed)
        layout.is_whole &= not entry.aliased
    return layout


def _shifted(lines: list[str], columns: int) -> list[str]:
    if columns < 0:
        return [re.sub(rf"^[^\S\r\n]{{0,{-columns}}}", "", line) for line in lines]
    return [" " * columns + line if line.strip() else line for line in lines]


def _content_end(lines: list[str], end: int, margin: int) -> int:
    while re.match(rf"\s*$|\s{{0,{margin}}}#|(---|\.\.\.)(\s|$)", lines[end - 1]):
        end -= 1
    return end


def _entry(entry: YamlNode, lines: list[str], start: int, end: int) -> TypedMapping:
    lines[start] = lines[start].replace("-", " ", 1)
    if not isinstance(entry, Map) or entry.flow or entry.location.line <= start:
        return TypedMapping({"": _TypedKey(lines[start:end])}, fixed=entry.location)
    typed = _block(entry, lines, end)
    typed.opening = lines[start : entry.items[0].location.line - 1]
    return typed


def _block(mapping: Map, lines: list[str], end: int) -> TypedMapping:
    keys = mapping.items[::2]
    first = lines[keys[0].location.line - 1]
    block = TypedMapping(margin=len(first) - len(first.lstrip()))
    starts = [key.location.line - 1 for key in keys]
    for key, value, start, stop in zip(
        keys, mapping.items[1::2], starts, [*starts[1:], end], strict=True
    ):
        cut = _content_end(lines, stop, block.margin)
        own = lines[start:cut]
        is_block = isinstance(value, Scalar) and value.style in ("|", ">")
        texts = value.items if isinstance(value, List) else [value]
        held = " ".join(" ".join(t.text.split()) for t in texts if isinstance(t, Scalar))
        found = [
            match[1] for line in own[: 1 if is_block else None] if (match := _COMMENT.search(line))
        ]
        comments = [text for text in found if " ".join(text.rstrip("'\"").split()) not in held]
        name = key.text if isinstance(key, Scalar) else str(start)
        block.keys[name] = _TypedKey(own, lines[cut:stop], comments)
    return block
