"""The figures that checks attach. One that is malformed says so and spoils nothing else."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from markupsafe import Markup
from pydantic import BaseModel, ValidationError

from theorem_ledger.ledger import CheckStatus, FigureKind, value_text
from theorem_ledger.reports.site.charts import Chart, draw_bars, draw_lines
from theorem_ledger.reports.status_file import first_fault

MAX_ROWS = 500
_NUMBER = re.compile(r"[-+−\d,.e%]*")


@dataclass(frozen=True)
class Figure:
    kind: str
    body: Markup
    title: str = ""
    caption: str = ""
    page: str = ""


class _Table(BaseModel):
    columns: list[Any] = []
    rows: list[list[Any]]


def _cell_text(value: Any) -> str:
    if type(value) in (int, float):
        return f"{value:,}"
    return "" if value is None else escape(value_text(value))


def _table(columns: Sequence[Any], rows: Sequence[Sequence[Any]]) -> Markup:
    cells = [[_cell_text(value) for value in row] for row in rows[:MAX_ROWS]]
    worded = {i for row in cells for i, text in enumerate(row) if not _NUMBER.fullmatch(text)}

    def line(tag: str, texts: Iterable[str]) -> str:
        parts = (
            f"<{tag}{'' if index in worded else ' class=number'}>{text}</{tag[:2]}>"
            for index, text in enumerate(texts)
        )
        return f"<tr>{''.join(parts)}</tr>"

    head = line('th scope="col"', map(_cell_text, columns))
    body = "".join(line("td", row) for row in cells)
    note = f'<p class="key">The first {MAX_ROWS} of {len(rows):,} rows; status.json has all.</p>'
    return Markup(
        f'<div class="scroll" tabindex="0"><table class="data"><thead>{head}</thead>'
        f"<tbody>{body}</tbody></table></div>{note if len(rows) > MAX_ROWS else ''}"
    )


def _body(kind: str, data: dict[str, Any], kinds: Mapping[str, FigureKind]) -> Markup:
    if kind in kinds:
        return Markup(pkgutil.resolve_name(kinds[kind].draw)(data))
    if kind == "table":
        table = _Table.model_validate(data)
        return _table(table.columns, table.rows)
    if kind == "lines":
        return draw_lines(Chart.model_validate(data))
    if kind == "bars":
        chart = Chart.model_validate(data)
        picture = draw_bars(chart)
        numbers = _table(
            [chart.x_label, *(series.name or chart.y_label for series in chart.series)],
            list(zip(chart.categories, *(series.values for series in chart.series), strict=True)),
        )
        return picture + Markup("<details><summary>The numbers</summary>%s</details>") % numbers
    known = ", ".join([*kinds, "table", "lines"])
    raise ValueError(f"its kind, {kind!r}, is not one of {known} and bars")


def draw(figure: Any, kinds: Mapping[str, FigureKind]) -> Figure:
    given = figure if isinstance(figure, dict) else {}
    data = {key: value for key, value in given.items() if value is not None}
    kind, *texts = (value_text(data.get(key, "")) for key in ("kind", "title", "caption", "page"))
    try:
        return Figure(kind, _body(kind, data, kinds), *texts)
    except (ValueError, ArithmeticError) as error:
        cause = first_fault(error) if isinstance(error, ValidationError) else str(error)
        apology = Markup('<p class="key">This figure cannot be drawn: %s.</p>') % cause
        return Figure("broken", apology, *texts)


def _without_repeats(figures: Sequence[Figure], of_values: Mapping[str, object]) -> list[Figure]:
    """A value that appears under two names is drawn once, with both."""
    kept: dict[object, Figure] = {}
    for index, figure in enumerate(figures):
        key = replace(figure, title="") if figure.kind in of_values else index
        titles = dict.fromkeys([kept.get(key, figure).title, figure.title])
        kept[key] = replace(figure, title=" = ".join(filter(None, titles)))
    return list(kept.values())


def figures_of(check: CheckStatus, kinds: Mapping[str, FigureKind]) -> list[Figure]:
    """The check's figures. If it drew no value, those in its binding are drawn."""
    of_values = {name: kind.of_value for name, kind in kinds.items() if kind.of_value}
    figures = _without_repeats([draw(figure, kinds) for figure in check.figures], of_values)
    if any(figure.kind in of_values for figure in figures):
        return figures
    return [
        draw({"kind": kind, "title": name, **data}, kinds)
        for name, value in (check.counterexample or check.witness or {}).items()
        for kind, of_value in of_values.items()
        if (data := pkgutil.resolve_name(of_value)(value))
    ] + figures


def names_a_page(check: CheckStatus) -> bool:
    return any(isinstance(figure, dict) and "page" in figure for figure in check.figures)


def figures_by_check(
    checks: Sequence[CheckStatus], kinds: Mapping[str, FigureKind]
) -> list[list[Figure]]:
    """The searches of one statement draw a figure once, unless it explains a counterexample."""
    drawn: list[list[Figure]] = []
    for check in checks:
        earlier = [f for row in drawn for f in row if check.generated and not check.counterexample]
        drawn.append([figure for figure in figures_of(check, kinds) if figure not in earlier])
    return drawn
