"""Reading all that a ledger says in the claim language, and making a job of each check."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from theorem_ledger.checks.backends.lean.mathlib import mathlib_templates
from theorem_ledger.checks.backends.lean.tree import Templates
from theorem_ledger.checks.errors import ClaimError
from theorem_ledger.checks.language.abbreviations import read_abbreviations
from theorem_ledger.checks.language.bounds import Bound, bounds_in, measured
from theorem_ledger.checks.language.elaboration import Elaborator
from theorem_ledger.checks.language.lifting import lifted
from theorem_ledger.checks.language.ops import BUILTINS
from theorem_ledger.checks.language.statements import Statement, read_check, read_value
from theorem_ledger.checks.limits import DEFAULT_SECONDS
from theorem_ledger.checks.running.forms import Reader, form_job, try_recipes, with_form
from theorem_ledger.checks.running.generated import Generator, check_job
from theorem_ledger.checks.running.inputs import patterns_of
from theorem_ledger.checks.running.jobs import (
    AssertionsJob,
    Job,
    PythonJob,
    RecordedJob,
    ValueJob,
    WordValuesJob,
)
from theorem_ledger.checks.values.types import ANY, Kind
from theorem_ledger.checks.words.lean_names import lean_names, offered_names
from theorem_ledger.checks.words.vocabulary import Vocabulary
from theorem_ledger.lean_bridge import declared_beside, declared_in
from theorem_ledger.ledger import (
    Check,
    Entry,
    Ledger,
    LedgerError,
    Location,
    Problem,
    Source,
    check_kinds,
)
from theorem_ledger.plumbing import closure, did_you_mean

J = TypeVar("J", bound=Job)
# An entry's id, and the index of one of its checks.
CheckKey = tuple[str, int]


class Plan:
    """A ledger whose claims all have terms. Raises LedgerError with every fault otherwise.

    `said` has the parts of each entry's `says`, and `checked` its own checks, as they were typed.
    `stages` has, for a generated check, all those of its part in the order in which they run.
    """

    def __init__(
        self,
        ledger: Ledger,
        *,
        seed: int = 0,
        seconds: float = DEFAULT_SECONDS,
        effort: float = 1,
        device: str = "cpu",
        contained: bool = True,
    ) -> None:
        self.ledger, self.seed, self.seconds, self.effort = ledger, seed, seconds, effort
        self.device = device
        self._resolved = cache(Path.resolve)
        self._value_of_text = cache(
            lambda text: self.value(Source(text, Location(ledger.chapters[0].file)))
        )
        self.jobs: dict[CheckKey, Job] = {}
        self.stages: dict[CheckKey, list[CheckKey]] = {}
        self.said: dict[str, list[Statement]] = {id: [] for id in ledger.entries}
        self.checked: dict[str, list[Statement]] = {id: [] for id in ledger.entries}
        self._checks: dict[str, dict[CheckKey, Check]] = {id: {} for id in ledger.entries}
        try:
            self.vocabulary = Vocabulary(ledger, seconds, contained=contained)
        except ClaimError as error:
            raise LedgerError([error.problem]) from None
        self.rules, self.mishaps = self.vocabulary.rules, self.vocabulary.mishaps
        with closing(self.vocabulary):
            if problems := self._read_abbreviations() or self._make_jobs():
                raise LedgerError(problems)

    def _read_abbreviations(self) -> list[Problem]:
        """Each is read for unknown arguments, so that an unused one is checked too."""
        parsed, problems = read_abbreviations(self.ledger.abbreviations)
        self.abbreviations = {name: with_form(a, self.vocabulary) for name, a in parsed.items()}
        self._strict = Elaborator(self.vocabulary, self.abbreviations)
        self._endless = Elaborator(self.vocabulary, self.abbreviations, limits_apply=False)
        for abbreviation in () if problems else self.abbreviations.values():
            place = abbreviation.written.head.location
            with _noting(problems):
                if abbreviation.name in BUILTINS:
                    raise ClaimError(place, f"{abbreviation.name} is part of the language")
                self._strict.expansions.body(abbreviation, [ANY] * len(abbreviation.parameters))
        return problems

    def _make_jobs(self) -> list[Problem]:
        problems = list(self._unknown_rules())
        self.given_names = lean_names(
            self.ledger, self.vocabulary.ops, self.abbreviations, problems
        )
        self._disabled = self._disabled_rules()
        kinds = check_kinds(self.ledger.fields.values())
        self.kinds = {name: (kinds[name], op) for name, op in self.vocabulary.kinds.items()}
        self._readers = {name: kind.read for name, kind in kinds.items()}
        self.generator = Generator(self._endless, self.kinds, self.effort)
        self.generator.borrow_from(self.ledger.entries.values())
        for entry in self.ledger.entries.values():
            for check in entry.checks:
                with _noting(problems):
                    self._add(entry.id, check, self._own_job(entry.id, check))
            with _noting(problems):
                self.said[entry.id] = [read_check(self._endless, part) for part in entry.says]
                for part, planned in enumerate(
                    self.generator.searches(entry, self.said[entry.id]), 1
                ):
                    keys = [self._add(entry.id, replace(c, part=part), job) for c, job in planned]
                    self.stages |= dict.fromkeys(keys, keys)
                for statement in (*self.said[entry.id], *self.checked[entry.id]):
                    try_recipes(statement)
        return problems

    def _own_job(self, entry_id: str, check: Check) -> Job:
        if check.python:
            module, function = self.vocabulary.function(check.python, "python")
            return PythonJob(module=module, function=function)
        if read := self._readers.get(check.kind):
            return form_job(read, check, Reader(self._strict, self.vocabulary), self.device)
        kind, op = self.kinds.get(check.kind, (None, None))
        self.checked[entry_id].append(statement := read_check(self._strict, check, op))
        return check_job(check, statement, kind)

    def _add(self, entry_id: str, check: Check, job: Job) -> CheckKey:
        key = entry_id, len(self._checks[entry_id])
        self._checks[entry_id][key], self.jobs[key] = check, self.placed(job, entry_id, check)
        return key

    def placed(self, job: J, entry_id: str = "", check: Check | None = None) -> J:
        """With the code that it loads, the files that it reads, its rules and its time limit."""
        file = check.location.file if check else self.ledger.folder / "ledger"
        folder = self._resolved(file).parent
        ops = {op for statement in job.statements() for op in statement.ops if not op.is_core}
        if isinstance(job, PythonJob):
            library = self.vocabulary.library_beside(job.module)
        else:
            library = self.vocabulary.library_for(ops, job.modules)
        is_known = all(op.reads for op in ops) and not (self.vocabulary.restyles or job.modules)
        reading = (op for op in ops if op.reads and op.reads.paths)
        reads = {
            p
            for op in reading
            if op.reads
            for p in patterns_of(op.reads, folder, bundled=op.is_bundled)
        }
        longer = max(1, self.effort / 5) if check and check.generated else 1
        return replace(
            job,
            folder=folder,
            library=library,
            reads=tuple(sorted(reads)) if is_known else None,
            disabled_rules=frozenset(self._disabled[entry_id]),
            seed=self.seed,
            seconds=float((check and check.seconds) or self.seconds * longer),
        )

    @cached_property
    def offered_names(self) -> dict[str, str]:
        return offered_names(self.ledger, self.vocabulary.ops, self.abbreviations, self.given_names)

    @cached_property
    def mathlib(self) -> Templates:
        return mathlib_templates(self.ledger, self.vocabulary.ops, self.given_names)

    @cached_property
    def lean_names(self) -> dict[str, str]:
        """The `given_names`, and for other words those offered names that the project defines."""
        declared = declared_in(self.ledger.lean_project)
        return {
            w: name for w, name in self.offered_names.items() if name in declared
        } | self.given_names

    @cached_property
    def _beside_offered(self) -> frozenset[str]:
        copied = [name for word, name in self.lean_names.items() if word not in self.given_names]
        return declared_beside(self.ledger.lean_project, copied)

    def lean_names_for(self, entry: Entry) -> dict[str, str]:
        """A definition that was copied for one entry has no bearing on unrelated theorems."""
        last_parts = (re.split("[.:]", name)[-1] for name in entry.lean_names)
        return self.given_names if self._beside_offered.isdisjoint(last_parts) else self.lean_names

    def recorded(self, entry: Entry) -> tuple[tuple[str, Statement], ...]:
        """The names and values of its `counterexample`."""
        jobs = (self.jobs[key] for key in self.checks_of(entry))
        return next((job.values for job in jobs if isinstance(job, RecordedJob)), ())

    def checks_of(self, entry: Entry) -> dict[CheckKey, Check]:
        return self._checks[entry.id]

    def name_of(self, key: CheckKey) -> str:
        """`id:2` for an entry's second check, `id:sweep` or `id:sweep-2` for a generated one."""
        checks = self._checks[key[0]]
        if not (generated := checks[key].generated):
            return f"{key[0]}:{key[1] + 1}"
        alike = [other for other, check in checks.items() if check.generated == generated]
        return f"{key[0].lstrip()}:{generated}" + f"-{alike.index(key) + 1}" * (key != alike[0])

    def value(self, source: Source) -> Statement:
        """Raises ClaimError if it has a fault."""
        return read_value(self._endless, source)

    @cached_property
    def assertions(self) -> tuple[Bound, ...]:
        """The bounds on measures in what proven entries say, and in their checks."""
        return tuple(
            replace(bound, entry=id)
            for id, entry in self.ledger.entries.items()
            if entry.status == "proven"
            for statement in (*self.said[id], *self.checked[id])
            if not statement.exists and not statement.empirical_words
            for bound in bounds_in(lifted(statement))
        )

    def assertions_job(self, asked: Source | None = None) -> Job | None:
        """For the bounds on what is asked, or else on all that the entries name."""
        questions = []
        with suppress(ClaimError):
            value = self.value(asked) if asked else None
            if value and (measure := measured(value.claim)):
                questions.append(Bound(measure, replace(value, claim=value.claim.parts[0])))
        if not self.assertions or (asked and not questions):
            return None
        job = AssertionsJob(bounds=(*self.assertions, *questions))
        return self.placed(job, self.assertions[0].entry)

    def value_job(self, expression: Source) -> Job | None:
        """The job that works out a value, or None for a statement."""
        try:
            value = self.value(expression)
        except ClaimError:
            return None  # As a statement it may still be sound, and otherwise it reports the fault.
        return None if value.claim.type.kind is Kind.TRUTH else self.placed(ValueJob(value=value))

    def word_job(self, lean_values: Iterable[tuple[str, str]]) -> Job:
        calls = []
        for call, value in lean_values:
            with suppress(ClaimError):
                calls.append((self._value_of_text(call), self._value_of_text(value)))
        return self.placed(WordValuesJob(calls=tuple(calls)))

    def _unknown_rules(self) -> Iterator[Problem]:
        known = f"; there are {', '.join(self.rules) or 'none'}"
        for entry in self.ledger.entries.values():
            if (rule := entry.justifies) and rule.text not in self.rules:
                hint = did_you_mean(rule.text, self.rules) or known
                yield Problem(rule.location, f"unknown rule {rule.text}{hint}")

    def _disabled_rules(self) -> defaultdict[str, set[str]]:
        """A rule is off for its entry and all below it, and everywhere if it is declared false."""
        disabled: defaultdict[str, set[str]] = defaultdict(set)
        for rule, id in self.ledger.justified_by.items():
            is_false = self.ledger.entries[id].status == "refuted"
            family = self._with_derived(rule)
            for affected in self.ledger.entries if is_false else {id, *self.ledger.ancestors(id)}:
                disabled[affected] |= family
        return disabled

    def _with_derived(self, rule: str) -> set[str]:
        def derived(name: str) -> list[str]:
            return [other.name for other in self.rules.values() if name in other.derived_from]

        return set(closure([rule], derived))


@contextmanager
def _noting(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except ClaimError as error:
        problems.append(error.problem)
