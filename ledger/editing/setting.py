"""Setting keys in a file's text, which otherwise stays as it was typed."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from theorem_ledger.ledger.editing.layout import entries_node, read_layout
from theorem_ledger.ledger.model import Location
from theorem_ledger.ledger.reading.decoding import TextFile
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, refusal
from theorem_ledger.ledger.reading.nodes import List, Map, parse


def with_values(
    file: TextFile, entry: Location | None, key: str, value: str | Sequence[str]
) -> str:
    """The text with `key` set in the entry at that place, or with None at the top of the file.

    Raises LedgerError where the file is written in a way that this cannot change.
    """
    top = parse(file, Diagnostics())[-1]
    listed = entries_node(top)
    entries = listed.items if isinstance(listed, List) else []
    at = next((at for at, node in enumerate(entries) if _is_at(node, entry)), None)
    target = top if entry is None else None if at is None else entries[at]
    written = json.dumps(value, ensure_ascii=False)
    impossible = refusal(entry or Location(file.path), f"`{key}` cannot be added to this layout")
    if not isinstance(target, Map) or target.aliased:
        raise impossible
    # An alias has the place of its anchor, and other entries share the value.
    if key in target.pairs and target.pairs[key][1].aliased:
        raise impossible
    if target.flow:
        if target.items[-1].aliased or (key in target.pairs and _is_inherited(target, key)):
            raise impossible
        return _set_in_braces(file, target, key, written)
    if (layout := read_layout(file)) is None:
        raise impossible
    if re.fullmatch(r'\[?("[A-Za-z./][\w./-]*"(, )?)+\]?', written):
        written = written.replace('"', "")
    typed = layout.top if at is None else layout.entries[at]
    typed.set_lines(key, [f"{key}: {written}"], before=("entries",))
    return layout.text()


def _is_at(node: object, place: Location | None) -> bool:
    return isinstance(node, Map) and place in (node.location, *(x.location for x in node.items))


def _is_inherited(mapping: Map, key: str) -> bool:
    return mapping.pairs[key][0] not in mapping.items


def _set_in_braces(file: TextFile, mapping: Map, key: str, written: str) -> str:
    if key in mapping.pairs:
        old = mapping.pairs[key][1]
        start = file.offset(old.location.line - 1, old.location.column - 1)
        return file.text[:start] + written + file.text[file.offset(*old.end) :]
    end = file.offset(*mapping.items[-1].end)
    return f'{file.text[:end]}, "{key}": {written}{file.text[end:]}'
