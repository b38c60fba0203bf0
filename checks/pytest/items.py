"""A ledger as pytest items. Each shows the judge's verdict on one part of an entry."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from theorem_ledger.checks.running.plan import CheckKey
from theorem_ledger.checks.running.session import Session
from theorem_ledger.lean_bridge import LeanError
from theorem_ledger.ledger import Entry, Evidence, Judge, Location, Part
from theorem_ledger.plumbing import for_terminal


class Selection:
    """The work that pytest's selected items of one ledger call for."""

    def __init__(self, run: Session) -> None:
        self.run = run
        self.keys: set[CheckKey] = set()
        self.wants_lean = False
        self.status_of = cache(Judge(run.ledger, self._evidence_on).status_of)

    def add(self, item: LedgerItem, *, start: bool) -> None:
        self.wants_lean = (
            self.wants_lean
            or item.part == "lean"
            or (
                item.part == "proof"
                and any(e is not item.entry for e in self.run.ledger.needing_lean([item.entry]))
            )
        )
        checks = self.run.plan.checks_of(item.entry) if item.part == "check" else {}
        # These are judged together: the checks of `says`, and all those of a refuted entry.
        is_says = (item.entry.id, item.number - 1) in self.run.plan.stages
        for key, check in checks.items():
            if (
                key[1] + 1 == item.number
                or item.entry.status == "refuted"
                or (is_says and check.generated)
            ):
                self.keys.add(key)
                if start:
                    self.run.start_check(key)

    def start_lean(self) -> None:
        with contextlib.suppress(LeanError):  # The Lean items report it.
            if self.wants_lean:
                self.run.start_lean()

    def _evidence_on(self, entry: Entry) -> Evidence:
        selected = [key for key in self.run.plan.checks_of(entry) if key in self.keys]
        return self.run.evidence([entry], selected, compared=True)


class _Inconsistent(Exception):
    """The evidence disagrees with the ledger."""


class LedgerItem(pytest.Item):
    def __init__(
        self,
        *,
        selection: Selection,
        entry: Entry,
        part: Part,
        number: int,
        place: Location,
        **node: Any,
    ) -> None:
        super().__init__(**node)
        self.selection, self.entry, self.place = selection, entry, place
        self.part, self.number = part, number

    def runtest(self) -> None:
        run = self.selection.run
        try:
            if self.part == "lean":
                run.start_lean()
            self.selection.start_lean()
            status = self.selection.status_of(self.entry.id)
        except LeanError as error:
            raise _Inconsistent(f"{self.place}: {self.entry.id}: {error}") from None
        verdict, findings = status.verdict(self.part, self.number, strict=run.options.strict)
        if verdict == "failed":
            raise _Inconsistent("\n".join(f"{self.place}: {self.entry.id}: {f}" for f in findings))
        if verdict == "skipped":
            reason = for_terminal("; ".join(map(str, findings)))
            raise pytest.skip.Exception(reason, _use_item_location=True)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _Inconsistent):
            return for_terminal(str(excinfo.value))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.place.line - 1, self.name


class LedgerFile(pytest.File):
    def __init__(self, *, selection: Selection, entries: Sequence[Entry], **node: Any) -> None:
        super().__init__(**node)
        self.selection, self.entries = selection, entries

    def collect(self) -> Iterator[pytest.Item]:
        asserting = {assertion.entry for assertion in self.selection.run.plan.assertions}
        for entry in self.entries:
            for (_, index), check in self.selection.run.plan.checks_of(entry).items():
                yield self._item(entry, "check", check.location, index + 1)
            if entry.lean_names:
                yield self._item(entry, "lean", entry.location)
            if entry.status == "proven" and (entry.depends_on or entry.id in asserting):
                yield self._item(entry, "proof", entry.location)

    def _item(self, entry: Entry, part: Part, place: Location, number: int = 0) -> LedgerItem:
        # pytest reads `[` and `::` in a name as its own syntax, and --lf then loses the item.
        name = (
            self.selection.run.plan.name_of((entry.id, number - 1))
            if number
            else f"{entry.id}:{part}"
        )
        name = name.replace("[", "%5B").replace("::", ":%3A")
        details = {"entry": entry, "part": part, "number": number, "place": place}
        return LedgerItem.from_parent(self, name=name, selection=self.selection, **details)


class Scheduler:
    """Starts all selected work at once, so that it runs in parallel while pytest goes in order."""

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        config = session.config
        # A worker of xdist sees every item, and runs only those that it is sent.
        start = not (
            config.option.collectonly or session.testsfailed or hasattr(config, "workerinput")
        )
        items = [item for item in session.items if isinstance(item, LedgerItem)]
        for item in items:
            item.selection.add(item, start=start)
        for selection in {item.selection for item in items if start}:
            selection.start_lean()
