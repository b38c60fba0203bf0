"""What runs inside a worker process."""

from __future__ import annotations

import os
import time
from functools import cache

from theorem_ledger.checks.check_context import Context, running
from theorem_ledger.checks.errors import ClaimError, explain
from theorem_ledger.checks.running.inputs import InputRecord, patterns_of
from theorem_ledger.checks.running.jobs import Job, PythonJob
from theorem_ledger.checks.search.referee import NoValue
from theorem_ledger.checks.words import authors_modules
from theorem_ledger.ledger import Result


def run_job(job: Job) -> Result:
    started = time.perf_counter()
    with running(Context(job.seed, job.disabled_rules, job.folder)) as context:
        try:
            job.library.load()
            result = job.work()
        except (NoValue, ClaimError) as fault:
            result = Result("error", message=str(fault))
        except BaseException as error:  # also sys.exit() and pytest.fail() in the author's code
            result = Result("error", message=explain(error))
    result.seconds = round(time.perf_counter() - started, 3)
    result.rules = sorted(context.rules)
    result.notes += context.notes
    result.figures = context.figures
    result.repeat_command = context.repeat_command
    return result


@cache
def input_record() -> InputRecord:
    """Made once in each worker, before any time limit starts."""
    record = InputRecord()
    authors_modules.watch(record.notice_code)
    return record


def prepare() -> None:
    input_record()


def run_recorded(job: Job) -> tuple[Result, dict[str, str] | None]:
    """The result, and the state of the files that it depends on. None if that is not known."""
    record, folder = input_record(), os.getcwd()
    reads = _declared_by_python(job) if isinstance(job, PythonJob) else job.reads
    record.notice(reads or ())
    try:
        result = run_job(job)
    finally:
        os.chdir(folder)
    return result, None if reads is None else record.unchanged(reads)


def _declared_by_python(job: PythonJob) -> tuple[str, ...] | None:
    try:
        with running(Context(job.seed, job.disabled_rules, job.folder)):
            job.library.load()
            function = getattr(authors_modules.load(job.module), job.function)
            return patterns_of(function.__reads__, job.folder)
    except BaseException:
        return None  # It declares nothing, or the check meets the same fault and reports it.
