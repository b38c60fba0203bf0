"""Reading the values of one YAML mapping, with a problem recorded for each that is wrong."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from theorem_ledger.ledger.fields import bundled_fields, load_field
from theorem_ledger.ledger.model import Location, Source, Tree
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, shown
from theorem_ledger.ledger.reading.keys import CHECK, ENTRY, FILE, Keys
from theorem_ledger.ledger.reading.nodes import Collection, List, Map, Scalar, YamlNode, is_null
from theorem_ledger.ledger.reading.typing_slips import is_finished_before, looks_cut

_HOMES = (("a check", CHECK), ("an entry", ENTRY), ("the file's top", FILE))
_SWALLOWED_KEY = re.compile(
    r"(?m)^ *(checks|says|counterexample|depends_on|justifies|- id"
    r"|lean|lean_instances|lean_statement):(?!\S)"
)
_SYNONYMS = {
    "forall": "for",
    "for_all": "for",
    "if": "where",
    "when": "where",
    "assert": "claim",
    "timeout": "seconds",
    "name": "id",
    "label": "id",
    "uses": "depends_on",
    "requires": "depends_on",
    "deps": "depends_on",
    "dependencies": "depends_on",
    "reference": "source",
    "citation": "source",
    "tests": "checks",
    "states": "says",
    "theorems": "entries",
    "version": "format",
}


def read_scalar(
    node: YamlNode, what: str, diagnostics: Diagnostics, *, prose: bool = False
) -> Scalar | None:
    if isinstance(node, Scalar):
        if node.text and looks_cut(node.text, node.rest_of_line, prose=prose):
            column = node.end[1] + node.rest_of_line.index("#") + 1
            is_lost = prose and not is_finished_before(node.text, node.rest_of_line)
            (diagnostics.error if is_lost else diagnostics.warn)(
                Location(node.location.file, node.end[0] + 1, column),
                f"YAML cuts {what} at the `#` and drops {shown(node.rest_of_line.strip())}; "
                "quote the value to keep that, or set a comment off as `  # comment`",
            )
        if prose and node.comment_below and not is_finished_before(node.text, node.comment_below):
            diagnostics.warn(
                Location(node.location.file, node.end[0] + 2),
                f"YAML drops {shown(node.comment_below)} from {what}, as a comment; "
                "start a text of several lines with `|`",
            )
        return node
    found = "a list" if isinstance(node, List) else "a mapping"
    flow = isinstance(node, Collection) and node.flow
    cure = "put it in single quotes" if flow else "start a text of several lines with `|`"
    diagnostics.error(node.location, f"{what} must be text, but YAML reads {found} here; {cure}")
    return None


def read_source(node: YamlNode, what: str, diagnostics: Diagnostics) -> Source | None:
    """A name or an expression, which may not be empty."""
    scalar = read_scalar(node, what, diagnostics)
    if scalar is None:
        return None
    # A comment in an expression ends with its line, though YAML would join the next one to it.
    is_cut = scalar.unfolded and re.search(r"#.*\n\s*\S", scalar.unfolded)
    if text := (scalar.unfolded if scalar.unfolded and is_cut else scalar.text).strip():
        return Source(text, scalar.location, scalar.quoted)
    diagnostics.error(scalar.location, _empty(what, scalar))
    return None


def read_value(node: YamlNode, what: str, diagnostics: Diagnostics) -> Source | None:
    """An item of a list of values. A list inside it becomes a list of the claim language."""
    if not isinstance(node, List):
        return read_source(node, what, diagnostics)
    items = [source for item in node.items if (source := read_value(item, what, diagnostics))]
    return Source(f"[{', '.join(map(_in_flow, items))}]", node.location)


def _in_flow(part: Source) -> str:
    return json.dumps(part.text, ensure_ascii=False) if part.quoted else part.text


def read_tree(node: YamlNode, what: str, diagnostics: Diagnostics) -> Source | None:
    """Any YAML, for a field to read. Its leaves may not be empty."""
    if isinstance(node, List):
        items = tuple(part for item in node.items if (part := read_tree(item, what, diagnostics)))
        return Tree(f"[{', '.join(map(_in_flow, items))}]", node.location, items=items)
    if not isinstance(node, Map):
        return read_source(node, what, diagnostics)
    pairs = []
    for name, (key, value) in node.pairs.items():
        if advice := split_advice(node, key, value):
            diagnostics.error(key.location, advice)
        elif part := read_tree(value, shown(name), diagnostics):
            pairs.append((Source(name, key.location), part))
    texts = (f"{key.text}: {_in_flow(part)}" for key, part in pairs)
    return Tree(f"{{{', '.join(texts)}}}", node.location, pairs=tuple(pairs))


def split_advice(mapping: Map, key: Scalar, value: YamlNode) -> str | None:
    """Why a key has no value, where the cause is YAML's punctuation."""
    if not (isinstance(value, Scalar) and value.is_null and not value.text):
        return None
    if re.match(r"\w+:\S", key.text):
        return f"{shown(key.text)} needs a space after its colon"
    if mapping.flow and not key.rest_of_line.lstrip().startswith(":"):
        return (
            f"{shown(key.text)} has no value: inside braces a comma ends a value, "
            "so put single quotes around one that holds a comma"
        )
    return None


def _empty(what: str, node: YamlNode) -> str:
    if isinstance(node, Scalar) and node.rest_of_line.lstrip().startswith("#"):
        return f"{what} is empty, because `#` starts a comment; put the value in single quotes"
    return f"{what} is empty"


class KeyedMap:
    """A mapping whose keys come from a table. Absent and faulty values read as empty."""

    def __init__(
        self,
        mapping: Map,
        keys: Keys,
        what: str,
        diagnostics: Diagnostics,
        is_spare: Callable[[str, YamlNode], bool] = lambda name, value: False,
    ) -> None:
        self.diagnostics = diagnostics
        self.location = mapping.location
        self._keys = keys
        self._pairs = {name: pair for name, pair in mapping.pairs.items() if name in keys}
        self._misspelt: set[str] = set()
        for name, (key, value) in mapping.pairs.items():
            if name not in keys and not is_spare(name, value):
                message = split_advice(mapping, key, value) or self._unknown(name, what)
                diagnostics.error(key.location, message)
        for name, spec in keys.items():
            if spec.required and not self.attempts(name):
                diagnostics.error(self.location, f"{what} needs `{name}`")

    def _unknown(self, name: str, what: str) -> str:
        start = f"unknown key {shown(name)} in {what}"
        if home := next((home for home, keys in _HOMES if name in keys), None):
            return f"{start}; it belongs in {home}, so check the indentation"
        for field in bundled_fields():
            if name in load_field(field).definitions:
                return f"{start}; it belongs in the file's top, in a ledger with the field {field}"
            for key, kind in load_field(field).checks.items():
                if name in kind.parameters:
                    return f"{start}; it belongs in `{key}`, so check the indentation"
                if name == key:
                    return f"{start}; it belongs in a check, in a ledger with the field {field}"
        meant = _SYNONYMS.get(name.lower())
        if meant not in self._keys:
            meant = self.diagnostics.closest(name, self._keys)
        if meant is None:
            return f"{start}; the keys are {', '.join(self._keys)}"
        self._misspelt.add(meant)
        return f"{start}; did you mean `{meant}`?"

    def __contains__(self, name: str) -> bool:
        return name in self._pairs

    def attempts(self, name: str) -> bool:
        """Whether the key is there, even misspelt: one slip should give one problem."""
        return name in self._pairs or name in self._misspelt

    def key_location(self, name: str) -> Location:
        return self._pairs[name][0].location

    def node(self, name: str) -> YamlNode | None:
        return self._pairs[name][1] if name in self._pairs else None

    def given(self, name: str) -> YamlNode | None:
        """The value, unless it is absent or left blank."""
        node = self.node(name)
        return None if node is None or is_null(node) else node

    def prose(self, name: str) -> str:
        node = self.node(name)
        scalar = read_scalar(node, f"`{name}`", self.diagnostics, prose=True) if node else None
        if scalar is None:
            return ""
        # A title such as "Null" is a word, but a proof `null` is no proof.
        text = "" if scalar.text in ("~", "null") and scalar.is_null else scalar.text
        is_cut = re.match(r"\s*#\S", scalar.rest_of_line)
        if not text.strip() and (self._keys[name].required or is_cut):
            self.diagnostics.error(scalar.location, _empty(f"`{name}`", scalar))
        if scalar.style not in ("|", ">"):
            return text.strip()
        if swallowed := _SWALLOWED_KEY.search(text):
            self.diagnostics.warn(
                scalar.location,
                f"`{swallowed[1]}:` is indented into the text of `{name}`, where it does nothing",
            )
        return text.lstrip("\n").rstrip()

    def source(self, name: str) -> Source | None:
        node = self.node(name)
        return read_source(node, f"`{name}`", self.diagnostics) if node else None

    def optional_source(self, name: str) -> Source | None:
        return self.source(name) if self.given(name) else None

    def items(self, name: str) -> list[YamlNode]:
        """A list, where a single value stands for a list of one."""
        node = self.given(name)
        if node is None:
            return []
        return node.items if isinstance(node, List) else [node]

    def names(self, name: str) -> list[Source]:
        what = f"an item of `{name}`"
        return [s for item in self.items(name) if (s := read_source(item, what, self.diagnostics))]


def split_at_commas(source: Source) -> list[Source]:
    """`a, b` typed without brackets. Commas inside Lean's «» belong to the name."""
    place = source.location
    return [
        Source(part[0].rstrip(), Location(place.file, place.line, place.column + part.start()))
        for part in re.finditer(r"(?:«[^«»]*»|[^,\s])(?:«[^«»]*»|[^,])*", source.text)
    ] or [source]
