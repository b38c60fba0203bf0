"""`theorem-ledger why`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from theorem_ledger import reports
from theorem_ledger.commands.common import LedgerPath
from theorem_ledger.ledger import (
    LEAN_TEST,
    Entry,
    EntryStatus,
    Judge,
    Ledger,
    check_status,
    load,
    recorded_evidence,
    says_text,
    shorten,
)
from theorem_ledger.loading import BadInput, locate
from theorem_ledger.plumbing import did_you_mean, printable, reachable

_LONGEST_CHAIN = 12
_LABELS = {"problem": "Inconsistent", "reservation": "Open", "warning": "Warning", "doubt": "Doubt"}


def why(
    entry_id: Annotated[str, typer.Argument(metavar="ID", help="The entry to explain.")],
    path: LedgerPath = None,
    out: Annotated[
        Path | None,
        typer.Option(help="The report to take evidence from.", show_default="build/report"),
    ] = None,
    status: Annotated[
        Path | None, typer.Option(help="A status.json to take evidence from, instead of --out.")
    ] = None,
) -> None:
    """Show the chain that gives an entry its status, and what falls if it is false."""
    if out and status:
        raise BadInput("give --out or --status, not both")
    ledger = load(locate(path))
    if entry_id not in ledger.entries:
        hint = did_you_mean(entry_id, ledger.entries, most=3)
        raise BadInput(f"{ledger.path}: no entry has the id {entry_id!r}{hint}")
    evidence, origin = _evidence(ledger, status or out)
    lines = _Explanation(ledger, evidence).lines(ledger.entries[entry_id])
    if evidence and entry_id not in evidence:
        origin += f"\n{entry_id} is new or has changed since: run `theorem-ledger check` again."
    typer.echo("\n".join([*lines, "", origin]))


def _evidence(ledger: Ledger, given: Path | None) -> tuple[dict[str, EntryStatus], str]:
    """The report's rows that still describe their entries, and a line on where they are from."""
    place = given or Path("build/report")
    file = place / "status.json" if place.is_dir() else place
    alone = "From the ledger alone: {}. Run `theorem-ledger check` to add the evidence."
    if not given and not file.is_file():
        return {}, alone.format(f"there is no report in {place}")
    try:
        report = reports.load_status(file)
    except reports.StatusError as error:
        if given:
            raise
        return {}, alone.format(error)
    current = {
        row.id: row
        for row in report.entries
        if row.id in ledger.entries and _describes(row, ledger.entries[row.id])
    }
    if not current:
        return {}, alone.format(f"{file} is out of date, or of another ledger")
    origin = f"Evidence from {file}" + (f", written {report.created}." if report.created else ".")
    if any(chapter.file.stat().st_mtime > file.stat().st_mtime for chapter in ledger.chapters):
        origin += (
            "\nThe ledger was edited after that. Entries whose text changed show no evidence,"
            " but a change to an abbreviation or a vocabulary shows only in a new run."
        )
    return current, origin


def _gist(text: str) -> str:
    return "".join(printable(text).split())


def _has_same_checks(row: EntryStatus, entry: Entry) -> bool:
    own = [check for check in row.checks if not check.generated and check.kind != LEAN_TEST]
    return len(own) == len(entry.checks) and all(
        not old.kind or old.is_typed_as(check_status(new))
        for old, new in zip(own, entry.checks, strict=True)
    )


def _describes(row: EntryStatus, entry: Entry) -> bool:
    return (
        row.declared == entry.status
        and set(row.depends_on) == set(entry.depends_on)
        and (not row.statement or _gist(row.statement) == _gist(entry.statement))
        and (row.formal != "none") == bool(entry.lean_names)
        and row.lean_statement == entry.lean_statement
        and (not row.lean or {d.name for d in row.lean} == set(entry.lean_names))
        and row.says == tuple(map(says_text, entry.says))
        and (row.counterexample or {}) == entry.counterexample_texts
        and _has_same_checks(row, entry)
    )


def _chain(end: str, through: Mapping[str, str]) -> str:
    steps = [end]
    while steps[-1] in through:
        steps.append(through[steps[-1]])
    steps.reverse()
    if len(steps) > _LONGEST_CHAIN:
        steps[5:-5] = [f"({len(steps) - 10} more)"]
    return " -> ".join(steps)


class _Explanation:
    def __init__(self, ledger: Ledger, evidence: Mapping[str, EntryStatus]) -> None:
        self.entries, self.evidence = ledger.entries, evidence
        recorded = recorded_evidence(list(evidence.values()))
        self.judged = cache(Judge(ledger, lambda _: recorded).status_of)

    def lines(self, entry: Entry) -> Iterator[str]:
        needs = {name: other.depends_on for name, other in self.entries.items()}
        users: dict[str, list[str]] = {name: [] for name in needs}
        for name, parents in needs.items():
            for parent in parents:
                users[parent].append(name)
        ancestors = reachable([entry.id], needs.__getitem__)
        dependents = reachable([entry.id], users.__getitem__)

        yield f"{entry.id}: {entry.title}" if entry.title else entry.id
        yield f"{entry.location.file}:{entry.location.line}"
        yield ""
        yield from self._proof(entry, ancestors)
        yield from self._lean_and_checks(entry)
        yield ""
        yield f"It rests on ({len(ancestors)}):" if ancestors else "It rests on no other entry."
        yield from self._listing(entry, ancestors)
        yield ""
        premise = "If it changes" if entry.status == "definition" else "If it is false"
        if dependents:
            yield f"{premise}, these lose their support ({len(dependents)}):"
        else:
            yield f"{premise}, nothing falls: no entry depends on it."
        yield from self._listing(entry, dependents)
        yield from self._rules_at_stake([entry.id, *dependents])

    def _proof(self, entry: Entry, ancestors: Mapping[str, str]) -> Iterator[str]:
        standing = self.judged(entry.id)
        if standing.proof == "conditional":
            yield "Proof: conditional. It is declared proven, but rests on what is not:"
        elif standing.proof == "proven":
            grounds = {
                "a written proof, taken on the author's word": entry.proof,
                "a source, taken on the author's word": entry.source,
                "Lean declarations": entry.lean,
            }
            offered = next((ground for ground, text in grounds.items() if text), "a proof")
            yield f"Proof: proven. It gives {offered}, and rests on nothing unproven."
        else:
            yield f"Proof: {standing.proof}, as declared."
        for name in dict.fromkeys([*standing.refuted_below, *standing.rests_on]):
            cause = self.entries[name]
            what = (
                "has a counterexample" if self.judged(name).empirical == "refuted" else cause.status
            )
            place = f"{cause.location.file}:{cause.location.line}"
            yield f"  {_chain(name, ancestors)} ({what}, {place})"

    def _lean_and_checks(self, entry: Entry) -> Iterator[str]:
        row = self.evidence.get(entry.id)
        names = ", ".join(entry.lean_names)
        if row is None:
            yield f"Lean: not audited here ({names})" if names else "Lean: none"
            yield "Checks: not run here" if entry.checks or entry.says else "Checks: none"
            return
        detail = "; ".join(filter(None, [names, reports.formal_detail(row)]))
        yield f"Lean: {row.formal}" + (f" ({detail})" if detail else "")
        yield f"Checks: {reports.outcome_with_reach(row)}"
        for result, check in zip_longest(row.checks, entry.checks):
            name = result.generated or (f"line {check.location.line}" if check else result.kind)
            yield f"  {name}: " + "\n    ".join(reports.finding_in_full(result).splitlines())
            if result.rules:
                yield f"    rules used: {', '.join(result.rules)}"
        judged = self.judged(entry.id)
        for severity, label in _LABELS.items():
            for finding in {str(f): f for f in judged.findings if f.severity == severity}.values():
                yield f"{label}: {finding}"
                if step := reports.next_step(judged, finding):
                    yield f"  Next: {step}"

    def _listing(self, entry: Entry, through: Mapping[str, str]) -> Iterator[str]:
        width = min(max(map(len, through), default=0), 40)
        for name, step in through.items():
            facts: list[str] = [self.judged(name).proof]
            row = self.evidence.get(name)
            facts += ["only cited"] * ((row or self.judged(name)).basis == "cited")
            if row:
                facts += [f"Lean {row.formal}"] if row.formal != "none" else []
                facts += (
                    [f"checks {shorten(reports.outcome_with_reach(row), 90)}"] if row.checks else []
                )
            route = f" (through {step})" if step != entry.id else ""
            yield f"  {name:<{width}}  {', '.join(facts)}{route}"

    def _rules_at_stake(self, falling: Sequence[str]) -> Iterator[str]:
        """A check that used a bound rule falls with the entry that justifies the rule."""
        for name in falling:
            if rule := self.entries[name].justifies:
                users = [
                    row.id
                    for row in self.evidence.values()
                    if any(rule.text in check.rules for check in row.checks)
                ]
                used = f", used by the checks of {', '.join(users)}" if users else ""
                yield f"With {name} falls the bound rule {rule.text}{used}."
