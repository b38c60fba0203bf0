"""One run of a ledger: gathering the evidence. `check`, `lock` and pytest all go through here."""

from __future__ import annotations

import shlex
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from theorem_ledger import lean_bridge
from theorem_ledger.checks.limits import DEFAULT_LEAN_SECONDS, DEFAULT_SECONDS
from theorem_ledger.checks.running.beneath import beneath_checks
from theorem_ledger.checks.running.cluster import Cluster
from theorem_ledger.checks.running.dispatch import Dispatcher, default_workers
from theorem_ledger.checks.running.jobs import HuntJob, Job, SearchJob, SweepJob
from theorem_ledger.checks.running.lean_questions import lean_questions
from theorem_ledger.checks.running.plan import CheckKey, Plan
from theorem_ledger.checks.running.stages import run_generated, run_sweep
from theorem_ledger.checks.running.word_agreement import with_word_tests, word_tests
from theorem_ledger.ledger import (
    BUNDLED_LEDGER,
    Asserted,
    Entry,
    Evidence,
    Ledger,
    LedgerError,
    Problem,
    Result,
    Source,
    Status,
    WordTest,
    as_observation,
    check_status,
    judge,
)

# Threads that only wait for jobs, and submit those that follow.
_MOST_CONDUCTORS = 64


@dataclass(frozen=True)
class Options:
    seed: int = 0
    lean: bool = True
    cache: bool = True
    strict: bool = False
    workers: int | None = None
    check_seconds: float = DEFAULT_SECONDS
    lean_seconds: float = DEFAULT_LEAN_SECONDS
    effort: float = 1
    scheduler: str | None = None
    device: str = "cpu"


class Session:
    """Work runs in the background from the moment that it is first asked for."""

    def __init__(
        self, ledger: Ledger, options: Options, progress: Callable[[str], None] | None = None
    ) -> None:
        self.ledger, self.options, self._progress = ledger, options, progress
        self.plan = Plan(
            ledger,
            seed=options.seed,
            seconds=options.check_seconds,
            effort=options.effort,
            device=options.device,
        )
        self._beneath = beneath_checks(self.plan)
        cluster = None if options.scheduler is None else Cluster(options.scheduler, self.plan)
        workers = options.workers or default_workers()
        self.pool = Dispatcher(workers, use_cache=options.cache, cluster=cluster)
        self._workers = self.pool.capacity
        self._conductors = ThreadPoolExecutor(_MOST_CONDUCTORS)
        self._results: dict[CheckKey, Future[Result]] = {}
        self._unfinished: dict[Future[Result], CheckKey] = {}
        self._lean_thread = ThreadPoolExecutor(1)
        self._cancel = threading.Event()
        self._audit: Future[lean_bridge.Audit] | None = None
        self._lock = lean_bridge.Lock()

    def start_check(self, key: CheckKey) -> Future[Result]:
        if key not in self._results:
            if stages := self.plan.stages.get(key):
                self._results |= {stage: Future() for stage in stages}
                self._conductors.submit(self._run_stages, stages)
            else:
                self._results[key] = self.submit(self.plan.jobs[key], key)
        return self._results[key]

    def submit(self, job: Job, key: CheckKey | None = None) -> Future[Result]:
        submit = partial(self._submit_for, [key]) if key else self.pool.submit
        if isinstance(job, SweepJob) and (job.is_large or job.steps):
            return self._conductors.submit(run_sweep, submit, job, self._workers)
        return submit(job)

    def _submit_for(self, keys: list[CheckKey], job: Job) -> Future[Result]:
        """The job belongs to the first of these checks that has no result yet."""
        started = self.pool.submit(job)
        waiting = (key for key in keys[:-1] if not self._results[key].done())
        self._unfinished[started] = next(waiting, keys[-1])
        started.add_done_callback(self._unfinished.pop)
        return started

    def running(self) -> list[str]:
        """The names of the checks that the workers have now. They take jobs in order."""
        keys = list(self._unfinished.values())[: self._workers]
        return [self.plan.name_of(key) for key in dict.fromkeys(keys)]

    def _run_stages(self, keys: list[CheckKey]) -> None:
        jobs = {key: self.plan.jobs[key] for key in keys}
        early: dict[int, Future[Result]] = {}

        def submit(job: Job) -> Future[Result]:
            """An idle worker hunts beside the sweep. If that settles it, the hunt is dropped."""
            started = early.get(id(job)) or self._submit_for(keys, job)
            is_whole_sweep = isinstance(job, SweepJob) and any(job is x for x in jobs.values())
            if is_whole_sweep and not started.done() and len(self._unfinished) < self._workers:
                hunts = {key: x for key, x in jobs.items() if isinstance(x, HuntJob)}
                early.update({id(x): self._submit_for([key], x) for key, x in hunts.items()})
            return started

        results = run_generated(submit, list(jobs.values()))
        try:
            for key, result in zip(keys, results, strict=True):
                self._results[key].set_result(result)
        except BaseException as error:
            for key in keys:
                if not self._results[key].done():
                    self._results[key].set_exception(error)

    @cached_property
    def _assertions(self) -> Future[Result] | None:
        job = self.plan.assertions_job()
        return self.pool.submit(job) if job else None

    def asserted(self, asked: Source | None = None) -> tuple[Asserted, ...]:
        """What proven entries assert of the measure that is asked, or of all that they name."""
        job = asked and self.plan.assertions_job(asked)
        running = (self.pool.submit(job) if job else None) if asked else self._assertions
        if running and (result := running.result()).outcome == "error":
            place = self.plan.assertions[0].scope.claim.place
            raise LedgerError(
                [Problem(place, f"cannot compare the entries' bounds: {result.message}")]
            )
        return (
            tuple(Asserted(**value.value) for value in running.result().values) if running else ()
        )

    def start_lean(
        self,
        on_job: Callable[[str, int, int], None] | None = None,
        chosen: Sequence[Entry] | None = None,
    ) -> None:
        """For all entries, or these. Raises LeanError if the toolchain, project or lock is bad."""
        if self._audit is None and self.options.lean:
            project = _lean_project(self.ledger)
            lean_bridge.find_lake(project, self._progress)
            self._lock = lean_bridge.read_lock(self.ledger.lock_path)
            names = [name for entry in self.ledger.entries.values() for name in entry.lean_names]
            self._audit = self._lean_thread.submit(
                lean_bridge.run_audit,
                project,
                list(dict.fromkeys(names)),
                time_limit=self.options.lean_seconds,
                use_cache=self.options.cache,
                progress=self._progress,
                cancel=self._cancel,
                on_job=on_job,
                leave_no_trace=not self.ledger.is_written,
                questions=partial(lean_questions, self.plan, chosen, self.options.cache),
                needed=None if chosen is None else [n for e in chosen for n in e.lean_names],
            )

    def after_lean(self, action: Callable[[], None]) -> None:
        if self._audit:
            self._audit.add_done_callback(lambda _: action())

    @property
    def audit(self) -> lean_bridge.Audit | None:
        """None if Lean was not started."""
        return self._audit.result() if self._audit else None

    def sign_off(self, only: Collection[str] | None) -> list[str]:
        """Writes the lock, and gives the ids whose pin changed."""
        assert self.audit is not None
        path = self.ledger.lock_path
        changed = lean_bridge.write_lock(path, self.ledger.entries.values(), self.audit, only)
        self._lock = lean_bridge.read_lock(path)
        return changed

    def evidence(
        self, entries: Iterable[Entry], keys: Collection[CheckKey], *, compared: bool = False
    ) -> Evidence:
        """On these entries, from these checks and from Lean if it was started. Waits for all.

        If they are `compared`, it has the bounds that they and the other entries assert.
        """
        entries = list(entries)
        running = {key: self.start_check(key) for key in keys}
        results = {key: self._weighed(key, started) for key, started in running.items()}
        checks = {
            entry.id: [
                replace(check_status(check, results.get(key)), **self._beneath[key]._asdict())
                for key, check in self.plan.checks_of(entry).items()
            ]
            for entry in entries
        }
        evidence = replace(self._circumstances, checks=checks)
        if compared and any(assertion.entry in checks for assertion in self.plan.assertions):
            evidence = replace(evidence, asserted=self.asserted())
        if (audited := self.ledger.needing_lean(entries)) and (audit := self.audit):
            formal = lean_bridge.formal_evidence([*entries, *audited], audit, self._lock)
            for id, found in formal.items():
                formal[id] = with_word_tests(self.plan, self.ledger.entries[id], found, self._words)
            return replace(evidence, formal=formal, lean=audit.summary())
        return evidence

    def lean_status(self, entries: Sequence[Entry]) -> Status:
        """What `check` would say of these entries, with no check run."""
        self.start_lean()
        only = tuple(entry.id for entry in entries)
        return judge(self.ledger, replace(self.evidence(entries, ()), only=only))

    def _weighed(self, key: CheckKey, running: Future[Result]) -> Result:
        job = self.plan.jobs[key]
        words = job.statement.empirical_words if isinstance(job, SearchJob) else ()
        return as_observation(running.result(), words) if words else running.result()

    @cached_property
    def _words(self) -> dict[str, WordTest]:
        return word_tests(self.plan, self.audit, self.pool.submit) if self.audit else {}

    @cached_property
    def _circumstances(self) -> Evidence:
        blank = Evidence(
            rule_descriptions={name: rule.description for name, rule in self.plan.rules.items()},
            strict=self.options.strict,
            seed=self.options.seed,
            effort=self.options.effort,
            roots=(Path.cwd(), BUNDLED_LEDGER.parents[1]),
        )
        words = ["theorem-ledger", "check"]
        if self.ledger.path != BUNDLED_LEDGER:
            shown = blank.portable(self.ledger.path)
            words.append(f"./{shown}" if shown.startswith("-") else shown)
        if self.options.seed:
            words.append(f"--seed={self.options.seed}")
        if self.options.effort != 1:
            words.append(f"--effort={self.options.effort:g}")
        if not self.options.lean and any(e.lean_names for e in self.ledger.entries.values()):
            words.append("--no-lean")
        return replace(blank, command=shlex.join(words))

    def close(self) -> None:
        self._cancel.set()
        self._conductors.shutdown(wait=False, cancel_futures=True)
        self.pool.close()
        self._lean_thread.shutdown(cancel_futures=True)


def _lean_project(ledger: Ledger) -> Path:
    if ledger.lean_project is None:
        first = next(entry for entry in ledger.entries.values() if entry.lean_names)
        raise lean_bridge.LeanError(
            f"{first.location}: {first.id} names Lean declarations, but the ledger has no "
            "`lean_project`; add one, or check with --no-lean"
        )
    return ledger.lean_project
