"""Writing the report folder."""

from __future__ import annotations

import difflib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape
from pydantic_core import to_json

from theorem_ledger.ledger import (
    ChapterStatus,
    CheckStatus,
    EntryStatus,
    Field,
    Status,
    binding_text,
    bundled_fields,
    count,
    installed_fields,
    is_sample,
    load_field,
    place_text,
    scope_of,
    value_text,
)
from theorem_ledger.plumbing import file_digest
from theorem_ledger.reports import totals, wording
from theorem_ledger.reports.comparison import comparison
from theorem_ledger.reports.exports.badge import badge_svg
from theorem_ledger.reports.exports.junit import junit_xml
from theorem_ledger.reports.exports.summary import summary_markdown
from theorem_ledger.reports.graph.dependencies import Dependencies
from theorem_ledger.reports.graph.drawing import DependencyDrawing
from theorem_ledger.reports.graph.formalization import progress
from theorem_ledger.reports.math.mathml import symbols_in
from theorem_ledger.reports.names import entry_page, figure_page, stem
from theorem_ledger.reports.next_steps import next_step
from theorem_ledger.reports.prose import html
from theorem_ledger.reports.site.compiled_templates import CompiledTemplates
from theorem_ledger.reports.site.definitions import Definitions
from theorem_ledger.reports.site.earlier_pages import EarlierPages
from theorem_ledger.reports.site.figures import Figure, figures_by_check, names_a_page
from theorem_ledger.reports.site.folder import DATA, INDEX, replace_report, signature
from theorem_ledger.reports.status_file import parse

_HERE = Path(__file__).parents[1]
_MAX_COMPARED_WORDS = 4000


@dataclass(frozen=True)
class _EntryLabel:
    """All that an entry's page knows of another entry."""

    id: str
    title: str
    standing: str


def write_report(status: Mapping[str, Any], out: str | os.PathLike[str]) -> None:
    """Write the site, summary.md, junit.xml and badge.svg for the data of a status.json.

    Pages that an earlier report wrote and this one does not are removed. Nothing else is.
    Raises FileExistsError rather than replace a file that is not part of a report.
    """
    parsed, folder = parse(status), Path(out)
    replace_report(folder, _files(parsed, folder, has_data=(folder / DATA).is_file()))


def write_with_data(status: Mapping[str, Any], out: Path, *, reuse: bool = True) -> None:
    """The report and its status.json, in one step."""
    files = _files(parse(status), out if reuse else None, has_data=True)
    replace_report(out, files | {DATA: f"{_indented(status)}\n".encode()})


def _indented(status: Mapping[str, Any]) -> str:
    """JSON in ASCII. With `indent`, Python's own encoder is ten times slower."""
    try:
        text = to_json(status, indent=1).decode()
    except ValueError:  # A lone surrogate, or very deep nesting
        return json.dumps(status, indent=1)
    return re.sub(r"[^\x00-~]+", lambda found: json.dumps(found[0])[1:-1], text)


def _files(status: Status, earlier: Path | None, *, has_data: bool) -> dict[str, bytes]:
    texts = {
        "summary.md": summary_markdown(status),
        "junit.xml": junit_xml(status),
        "badge.svg": badge_svg(status),
    }
    styles = (f.stylesheet.read_bytes() for f in _fields(status).values() if f.stylesheet)
    return {
        **{f"assets/{asset.name}": asset.read_bytes() for asset in (_HERE / "assets").iterdir()},
        "assets/fields.css": b"".join(styles),
        **{name: _encoded(text) for name, text in texts.items()},
        **dict(_pages(status, earlier, has_data=has_data)),
    }


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _fields(status: Status) -> dict[str, Field]:
    """A status may come from a machine with other fields. Their figures then say so."""
    names = bundled_fields() if status.fields is None else status.fields
    return {name: load_field(name) for name in names if name in installed_fields()}


def _chapters(status: Status) -> list[tuple[ChapterStatus, list[EntryStatus]]]:
    chapters = {chapter.file: (chapter, list[EntryStatus]()) for chapter in status.chapters}
    for entry in status.entries:
        if entry.chapter not in chapters:
            chapters[entry.chapter] = (ChapterStatus(file=entry.chapter), [])
        chapters[entry.chapter][1].append(entry)
    return [
        (about, entries) for about, entries in chapters.values() if entries or about.description
    ]


def _texts(chapter: ChapterStatus, entries: list[EntryStatus]) -> list[tuple[str, str]]:
    return [("index.html", chapter.description)] + [
        (entry_page(entry.id), text)
        for entry in entries
        for text in (entry.context, entry.statement, entry.proof_text, entry.note)
    ]


def _when(created: str) -> str:
    try:
        moment = datetime.fromisoformat(created)
        if moment.tzinfo:
            return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    except (ValueError, OverflowError):
        return created
    return f"{moment:%Y-%m-%d %H:%M}"


def _changes(old: str, new: str) -> tuple[Markup, Markup]:
    """Both texts, with the words that differ marked."""
    before, after = (re.findall(r"\w+|\s+|.", text) for text in (old, new))
    if len(before) + len(after) > _MAX_COMPARED_WORDS:
        return Markup.escape(old), Markup.escape(new)
    left, right = [], []
    for action, a, b, c, d in difflib.SequenceMatcher(None, before, after).get_opcodes():
        same = action == "equal"
        left.append(Markup("%s" if same or a == b else "<del>%s</del>") % "".join(before[a:b]))
        right.append(Markup("%s" if same or c == d else "<ins>%s</ins>") % "".join(after[c:d]))
    return Markup().join(left), Markup().join(right)


def _environment(shared: Mapping[str, Any]) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=CompiledTemplates(file_digest(Path(__file__))),
    )
    by_id, labels = shared["by_id"], shared["labels"]
    environment.filters.update(
        prose=lambda text, root, anchors=True: html.prose(text, by_id, root, labels, anchors),
        typeset=html.title,
        plain=html.plain_title,
        entry_page=entry_page,
        figure_page=figure_page,
        stem=stem,
        when=_when,
        quoted_code=_quoted_code,
    )
    environment.globals.update(
        shared,
        say=wording,
        totals=totals,
        definitions_of=Definitions,
        next_step=next_step,
        comparison=comparison,
        changes=_changes,
        count=count,
        binding_text=binding_text,
        is_sample=is_sample,
        place_text=place_text,
        scope_of=scope_of,
        value_text=value_text,
    )
    return environment


def _shared(status: Status) -> dict[str, Any]:
    """The data that every template can see. A change to it has all pages rendered again."""
    return {
        "site_title": status.title or "Theorem ledger",
        "by_id": {e.id: _EntryLabel(e.id, e.title, wording.standing(e)) for e in status.entries},
        "labels": html.find_labels([_texts(*chapter) for chapter in _chapters(status)]),
        "rules": {rule.name: rule for rule in status.rules},
        "attention": totals.attention(status),
        "proofs_by": status.proofs_by,
        "lean_errors": len(status.lean.errors) if status.lean else 0,
    }


def _pages(status: Status, earlier: Path | None, *, has_data: bool) -> Iterator[tuple[str, bytes]]:
    """Each page's name and text. That of an entry may come from the report in `earlier`."""
    dependencies = Dependencies(status.entries)
    in_lean = progress(status, dependencies)
    graph = DependencyDrawing(dependencies)
    chapters = _chapters(status)
    fields = _fields(status)
    kinds = {name: kind for field in fields.values() for name, kind in field.figures.items()}
    # Nothing tells what the drawing code of another field reads, so its figures are in the seal.
    has_foreign_code = any(f.figures for name, f in fields.items() if name not in bundled_fields())
    checks = {entry.id: entry.checks for entry in status.entries}
    figures = cache(lambda id: figures_by_check(checks[id], kinds))
    galleries: dict[str, list[tuple[EntryStatus, CheckStatus, list[Figure]]]] = {}
    for entry in (entry for entry in status.entries if any(map(names_a_page, entry.checks))):
        for check, drawn in zip(entry.checks, figures(entry.id), strict=True):
            for title in dict.fromkeys(figure.page for figure in drawn if figure.page):
                members = [figure for figure in drawn if figure.page == title]
                galleries.setdefault(title, []).append((entry, check, members))

    shared = _shared(status)
    shared.update(has_progress=bool(in_lean), has_galleries=bool(galleries))
    environment, kept = (
        _environment(shared),
        EarlierPages(earlier, shared, fields.keys() & bundled_fields()),
    )
    verdict = wording.verdict(status)

    def render(name: str, template: str, **values: Any) -> bytes:
        return _encoded(
            environment.get_template(template).render(
                signature=signature(name), root="../" * name.count("/"), **values
            )
        )

    def render_entry(name: str, id: str, given: Mapping[str, Any]) -> bytes:
        """Its figures follow from its checks, so a page that is kept needs none drawn."""
        return render(name, "entry.html", figures=figures(id), **given)

    def footer(name: str, entries: Sequence[EntryStatus]) -> bytes:
        reused = sum(c.reused and c.outcome != "unchecked" for e in entries for c in e.checks)
        run = {"status": status, "verdict": verdict, "has_data": has_data}
        return render(name, "footer.html", reused=reused, **run)

    ordered = [(chapter, entry) for chapter, entries in chapters for entry in entries]
    mentions = [None, *(shared["by_id"][entry.id] for _, entry in ordered), None]
    for index, (chapter, entry) in enumerate(ordered):
        name, nearest = entry_page(entry.id), dependencies.nearest_ancestors(entry)
        given = {
            "entry": replace(entry, checks=tuple(replace(c, reused=False) for c in entry.checks)),
            "foreign_figures": figures(entry.id) if has_foreign_code else None,
            "chapter": replace(chapter, description=""),
            "ancestors": graph.subgraph(nearest) if len(nearest) > 1 else None,
            "ancestors_drawn": len(nearest) - 1,
            "ancestor_count": dependencies.ancestor_count(entry),
            "descendant_count": dependencies.descendant_count(entry),
            "users": [other.id for other in dependencies.used_by[entry.id]],
            "standings": [shared["by_id"][dependencies.entries[n].id].standing for n in nearest],
            "previous": mentions[index],
            "following": mentions[index + 2],
        }
        page = kept.sealed(name, given, partial(render_entry, name, entry.id, given))
        yield name, page + footer(name, [entry])
    for title, gallery in galleries.items():
        name = figure_page(title)
        yield name, render(name, "figures.html", title=title, gallery=gallery) + footer(name, [])
    front = render(
        INDEX,
        INDEX,
        status=status,
        verdict=verdict,
        progress=in_lean,
        galleries=galleries,
        chapters=chapters,
        symbols=symbols_in(" ".join(f"{e.title} {e.statement}" for e in status.entries)),
        rules_used=sorted({r for e in status.entries for c in e.checks for r in c.rules}),
        dependencies=dependencies,
        graph=graph.whole(),
        standings=set(map(wording.standing, status.entries)),
    )
    yield INDEX, front + footer(INDEX, status.entries)


def _quoted_code(sentence: str) -> Markup:
    """A sentence in which `this` is code. All else stays text."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(sentence))))
