"""Results of earlier runs. One is reused only if all that it read is declared, and unchanged."""

from __future__ import annotations

import dataclasses
import os
import sys
import threading
import time
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path

from theorem_ledger.checks.language.ops import Op
from theorem_ledger.checks.language.printing import printed
from theorem_ledger.checks.language.statements import Binder, Statement
from theorem_ledger.checks.language.terms import Term
from theorem_ledger.checks.running.inputs import changed_since, fingerprint
from theorem_ledger.checks.running.jobs import Job
from theorem_ledger.ledger import Compared, Coverage, Location, Result, Value, product_files
from theorem_ledger.plumbing import Store, cache_folder, code_digest, digest, installed_libraries

# A job's `task` is made from what it has as `written`.
_UNKEYED = ("note", "task")


@lru_cache(maxsize=1 << 12)  # The searches of a statement share its terms.
def _texts(term: Term) -> object:
    """Its own text is in the result, but has lost its line breaks and its runs of spaces.

    Neither text tells a variable from an abbreviation of the same name.
    """
    return term.text, printed(term), sorted(term.free)


def _essence(value: object) -> object:
    """A job as JSON, without the places and remarks that cannot change its result."""
    if isinstance(value, Op):
        return value.name
    if isinstance(value, Term):
        return _texts(value)
    if isinstance(value, Binder):  # How its items were quoted shows only in the term.
        return value.name, value.text, _texts(value.domain)
    if isinstance(value, Statement):
        used = {(d.written.head.text, d.written.body.text) for d in value.definitions.values()}
        parts = (value.binders, value.where, value.claim, value.exists)
        return _essence(parts), sorted(used), str(value.claim.type)
    if isinstance(value, tuple):
        return [_essence(item) for item in value]
    if value is None or isinstance(value, Location):
        return None
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.name not in _UNKEYED]
        return {name: _essence(getattr(value, name)) for name in names}
    if isinstance(value, frozenset):
        return sorted(value)
    return str(value) if isinstance(value, Path) else value


class ResultCache:
    """One record for each check, which a later result of that check replaces."""

    def __init__(self) -> None:
        self._started = time.time_ns()
        self._store = Store(cache_folder() / "results")
        self._fingerprint = cache(fingerprint)
        self._product = cache(partial(product_files, "checks"))
        self._environment = cache(self._new_environment)
        self._one_at_a_time = threading.Lock()

    def _new_environment(self, fields: tuple[str, ...]) -> str:
        """The product's code and stored certificates, Python, and the installed libraries."""
        return digest(code_digest(self._product(fields)), installed_libraries())

    def _slot(self, job: Job) -> tuple[str, str]:
        """The record's name, and a hash of the circumstances that its result must come from."""
        identity = digest(type(job).__name__, _essence(job))
        lookup = [os.getcwd(), sys.path] if job.library.folders else []
        with self._one_at_a_time:  # Or each of many threads would read all the code, at the start.
            environment = self._environment(job.library.fields)
        return f"{identity[:2]}/{identity}", digest(environment, lookup)

    def get(self, job: Job) -> Result | None:
        name, code = self._slot(job)
        record = self._store.recall(name)
        if record is None or record["code"] != code:
            return None
        if any(self._fingerprint(files) != known for files, known in record["inputs"].items()):
            return None
        stored = record["evidence"]
        compared = stored["compared"]
        parsed = {
            "values": [Value(**value) for value in stored["values"]],
            "coverage": stored["coverage"] and Coverage(**stored["coverage"]),
            "compared": compared and Compared(**compared | {"values": tuple(compared["values"])}),
        }
        return Result(**stored | parsed | {"reused": True})

    def put(self, job: Job, result: Result, inputs: Mapping[str, str]) -> None:
        if result.outcome == "error" or changed_since(
            self._started, self._product(job.library.fields)
        ):
            return
        name, code = self._slot(job)
        record = {"code": code, "inputs": inputs, "evidence": dataclasses.asdict(result)}
        self._store.remember(name, record)
