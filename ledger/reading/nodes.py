"""YAML text to a tree of nodes that keep their text as typed and their place in the file."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from theorem_ledger.ledger.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_NODES
from theorem_ledger.ledger.model import LedgerError, Location
from theorem_ledger.ledger.reading.decoding import TextFile
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, refusal, shown
from theorem_ledger.ledger.reading.typing_slips import (
    QUOTING_ADVICE,
    clean_text,
    hide_inner_punctuation,
    mangled_escape,
    reveal,
)
from theorem_ledger.ledger.reading.yaml_errors import TOO_DEEP, explain

# Only its parser is used: no tag ever builds an object.
PARSER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_PLAIN_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map", "merge")
}
_ANCHORS_AND_TAGS = re.compile(r"(?:[&!]\S*\s*)*")
_NOT_SPACE = re.compile(r"\S")


@dataclass(slots=True, eq=False)
class YamlNode:
    location: Location
    end: tuple[int, int] = (0, 0)  # line and column just past the node, counted from 0
    aliased: bool = False
    # With aliases written out:
    nodes: int = 1
    characters: int = 0
    height: int = 0


@dataclass(slots=True, eq=False)
class Scalar(YamlNode):
    text: str = ""
    style: str = ""  # empty when unquoted, else one of ' " | >
    rest_of_line: str = ""
    comment_below: str = ""  # indented as if it continued the text
    unfolded: str | None = None  # the text with its line breaks, where a `#` makes them matter

    @property
    def quoted(self) -> bool:
        return self.style in ("'", '"')

    @property
    def is_null(self) -> bool:
        return not self.style and self.text in ("", "~", "null", "Null", "NULL")


@dataclass(slots=True, eq=False)
class Collection(YamlNode):
    flow: bool = False
    items: list[YamlNode] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class List(Collection):
    pass


@dataclass(slots=True, eq=False)
class Map(Collection):
    """`items` alternates keys and values as typed; `pairs` has the merge keys applied."""

    pairs: dict[str, tuple[Scalar, YamlNode]] = field(default_factory=dict)


def is_null(node: YamlNode) -> bool:
    return isinstance(node, Scalar) and node.is_null


def parse(file: TextFile, diagnostics: Diagnostics) -> list[YamlNode]:
    """The documents of a file that hold anything. Raises LedgerError if it is not YAML."""
    text = clean_text(file)
    composer = _Composer(file, text.split("\n"), diagnostics)
    try:
        for event in yaml.parse(hide_inner_punctuation(text), Loader=PARSER):
            composer.take(event)
    except yaml.MarkedYAMLError as error:
        raise LedgerError([explain(error, file.path, composer.lines)]) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise refusal(Location(file.path), f"this is not valid YAML: {error}") from None
    return [document for document in composer.documents if not is_null(document)]


class _Composer:
    """Builds the tree from parser events, so that limits apply before any work piles up."""

    def __init__(self, file: TextFile, lines: list[str], diagnostics: Diagnostics) -> None:
        self.path = file.path
        self.lines = [*lines, ""]
        self.diagnostics = diagnostics
        self.documents: list[YamlNode] = []
        self.open: list[tuple[Collection, str | None]] = []
        self.anchors: dict[str, YamlNode] = {}
        self.nodes = 0
        self.characters = 0

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            self._close(event)
        elif isinstance(event, yaml.NodeEvent):
            self._begin(event)

    def _begin(self, event: Any) -> None:
        place = Location(self.path, event.start_mark.line + 1, event.start_mark.column + 1)
        if isinstance(event, yaml.AliasEvent):
            self._alias(str(event.anchor), place)
            return
        if event.tag is not None and event.tag not in _PLAIN_TAGS:
            self.diagnostics.error(
                place, "YAML reads a leading `!` as a tag; put the value in single quotes"
            )
        if isinstance(event, yaml.ScalarEvent):
            scalar = self._scalar(event, place)
            self._count(scalar, place)
            self._attach(scalar, event.anchor)
        else:
            kind = Map if isinstance(event, yaml.MappingStartEvent) else List
            collection = kind(place, height=1, flow=bool(event.flow_style))
            self._count(collection, place)
            self.open.append((collection, event.anchor))

    def _close(self, event: Any) -> None:
        collection, anchor = self.open.pop()
        collection.end = (event.end_mark.line, event.end_mark.column)
        if isinstance(collection, Map):
            self._pair_up(collection)
        self._attach(collection, anchor)

    def _alias(self, name: str, place: Location) -> None:
        if name not in self.anchors:
            raise refusal(
                place,
                f"{shown('*' + name)} refers to no finished anchor above it; "
                "if it is text, put the value in single quotes",
            )
        node = self.anchors[name]
        node.aliased = True
        self._count(node, place)
        self._attach(node, None)

    def _count(self, node: YamlNode, place: Location) -> None:
        self.nodes += node.nodes
        self.characters += node.characters
        if len(self.open) + node.height > MAX_DEPTH:
            raise refusal(place, TOO_DEEP)
        if self.nodes > MAX_NODES or self.characters > MAX_CHARACTERS:
            limit = f"{MAX_NODES:,} nodes"
            if self.nodes <= MAX_NODES:
                limit = f"{MAX_CHARACTERS:,} characters"
            raise refusal(place, f"with aliases expanded, the file is over the limit of {limit}")

    def _attach(self, node: YamlNode, anchor: str | None) -> None:
        if anchor is not None:
            self.anchors[anchor] = node
        if not self.open:
            self.documents.append(node)
            return
        parent = self.open[-1][0]
        parent.items.append(node)
        parent.nodes += node.nodes
        parent.characters += node.characters
        parent.height = max(parent.height, node.height + 1)

    def _scalar(self, event: Any, place: Location) -> Scalar:
        text, style = reveal(event.value), event.style or ""
        end = (event.end_mark.line, event.end_mark.column)
        scalar = Scalar(place, end, characters=len(text), text=text, style=style)
        if not style:
            scalar.rest_of_line = self.lines[end[0]][end[1] : end[1] + 120]
            if text and self.open and not self.open[-1][0].flow:
                self._look_below(scalar, self.open[-1][0])
        if style == '"':
            self._check_escapes(scalar)
            scalar.text = text.replace("\r\n", "\n")
        if "#" in text and style != "|" and end[0] >= place.line:
            scalar.unfolded = self._unfolded(event)
        if text and (style or event.anchor or event.tag):
            scalar.location = self._first_character(scalar)
        return scalar

    def _look_below(self, scalar: Scalar, parent: Collection) -> None:
        """Notices lines that YAML reads otherwise than they look."""
        below = self.lines[scalar.end[0] + 1] if scalar.end[0] + 1 < len(self.lines) else ""
        is_indented = below.find("#") >= parent.location.column and below.lstrip().startswith("#")
        if is_indented and not scalar.rest_of_line.strip():
            scalar.comment_below = below.strip()
        if isinstance(parent, List):
            for number in range(scalar.location.line, scalar.end[0] + 1):
                if item := re.match(r" *(?=- )", self.lines[number]):
                    self.diagnostics.warn(
                        Location(self.path, number + 1, item.end() + 1),
                        f"this line is indented into the item above, which reads "
                        f"{shown(scalar.text)}; align it with that item, or quote the whole value",
                    )

    def _unfolded(self, event: Any) -> str:
        start, end = event.start_mark, event.end_mark
        lines = self.lines[start.line : end.line + 1]
        lines[-1] = lines[-1][: end.column]
        if event.style == ">":
            return "\n".join(line.strip() for line in lines[1:])
        lines[0] = lines[0][start.column :]
        # YAML keeps one of two line breaks. After a backslash, the author wants none.
        typed = re.sub(r"(?<!\\)\n", "\n\n", "\n".join(lines))
        events = yaml.parse(typed, Loader=PARSER)
        return next(str(found.value) for found in events if isinstance(found, yaml.ScalarEvent))

    def _first_character(self, scalar: Scalar) -> Location:
        line, column = scalar.location.line - 1, scalar.location.column - 1
        if prefix := _ANCHORS_AND_TAGS.match(self.lines[line], column):
            column = prefix.end()
        if scalar.quoted:
            column += 1
        elif scalar.style:
            line, column = line + 1, 0
        for number in range(line, scalar.end[0] + 1):
            if found := _NOT_SPACE.search(self.lines[number], column if number == line else 0):
                return Location(self.path, number + 1, found.start() + 1)
        return scalar.location

    def _check_escapes(self, scalar: Scalar) -> None:
        line, column = scalar.location.line - 1, scalar.location.column - 1
        last, stop = scalar.end
        if line == last:
            typed = self.lines[line][column:stop]
        else:
            between = self.lines[line + 1 : last]
            typed = "\n".join([self.lines[line][column:], *between, self.lines[last][:stop]])
        if "\\" in typed and (found := mangled_escape(typed, scalar.text)):
            offset, command = found
            above = typed[:offset].split("\n")
            start = len(above[-1]) + (column if len(above) == 1 else 0)
            self.diagnostics.error(
                Location(self.path, line + len(above), start + 1),
                f"in double quotes, YAML turns the start of {shown(command)} into a control "
                f"character; {QUOTING_ADVICE}",
            )

    def _pair_up(self, mapping: Map) -> None:
        merged: list[YamlNode] = []
        for key, value in zip(mapping.items[::2], mapping.items[1::2], strict=True):
            if not isinstance(key, Scalar):
                self.diagnostics.error(
                    key.location, "a key must be a name; if this is text, put it in single quotes"
                )
            elif key.text == "<<" and not key.style:
                merged += value.items if isinstance(value, List) else [value]
            elif key.text in mapping.pairs:
                first = mapping.pairs[key.text][0].location
                self.diagnostics.error(
                    key.location, f"duplicate key {shown(key.text)}; the first is at {first}"
                )
            else:
                mapping.pairs[key.text] = (key, value)
        inherited: dict[str, tuple[Scalar, YamlNode]] = {}
        for source in merged:
            if isinstance(source, Map):
                for name, pair in source.pairs.items():
                    inherited.setdefault(name, pair)
            else:
                self.diagnostics.error(source.location, "`<<` merges mappings, as in `<<: *name`")
        if inherited:
            # Merged variables come first, so that a mapping's own may use them.
            mapping.pairs = inherited | mapping.pairs
