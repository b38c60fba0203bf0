"""Reading status.json into validated values. A field that is absent or null takes its default."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from theorem_ledger.ledger import STATUS_FORMAT, Status, with_findings
from theorem_ledger.plumbing import printable
from theorem_ledger.reports.errors import StatusError

MAX_BYTES = 256 * 2**20


@cache
def _reader() -> TypeAdapter[Status]:
    return TypeAdapter(Status)


def _cleaned(data: Any) -> Any:
    if isinstance(data, str):
        return printable(data)
    if isinstance(data, list | tuple):
        return [_cleaned(item) for item in data]
    if isinstance(data, int | float) or data is None:
        return data
    if isinstance(data, Mapping):
        return {printable(str(key)): _cleaned(value) for key, value in data.items()}
    return printable(str(data))


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
    return f"{place.lstrip('.')}: {fault['msg']}" if place else fault["msg"]


def parse(data: object, name: str = "status") -> Status:
    """Validate status data. `name` begins the message of any StatusError."""
    if isinstance(data, Status):
        return data
    version = data.get("format") if isinstance(data, Mapping) else None
    if type(version) is not int or version < 1:
        raise StatusError(
            f'{name}: not a status file: it should be an object with "format": {STATUS_FORMAT}, '
            "as `theorem-ledger check` writes"
        )
    if version > STATUS_FORMAT:
        raise StatusError(
            f"{name}: format {version} is newer than this version reads (format {STATUS_FORMAT}); "
            "upgrade theorem-ledger"
        )
    try:
        stored = _cleaned(data)
        if type(stored.get("consistent")) is not bool:
            raise StatusError(f"{name}: not a valid status file: consistent: not true or false")
        status = _reader().validate_python(stored)
    except ValidationError as error:
        raise StatusError(f"{name}: not a valid status file: {first_fault(error)}") from None
    except RecursionError:
        raise StatusError(f"{name}: the data is nested too deeply") from None
    for entry_id, count in Counter(entry.id for entry in status.entries).items():
        if count > 1:
            raise StatusError(f"{name}: the id {entry_id!r} appears {count} times")
    try:
        TopologicalSorter({entry.id: entry.depends_on for entry in status.entries}).prepare()
    except CycleError as error:
        raise StatusError(f"{name}: dependency cycle: {' -> '.join(error.args[1])}") from None
    return replace(status, entries=tuple(map(with_findings, status.entries, stored["entries"])))


def read_status(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The validated contents of a status.json, or of the one in a report folder."""
    return _read(Path(path))[0]


def load_status(path: Path) -> Status:
    return _read(path)[1]


def _read(path: Path) -> tuple[dict[str, Any], Status]:
    file = path / "status.json" if path.is_dir() else path
    try:
        if file.stat().st_size > MAX_BYTES:
            raise StatusError(f"{file}: larger than the limit of {MAX_BYTES >> 20} MiB")
        # Given bytes, json detects UTF-16 and a byte-order mark.
        data: dict[str, Any] = json.loads(file.read_bytes())
    except OSError as error:
        raise StatusError(f"{file}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise StatusError(f"{file}:{error.lineno}:{error.colno}: not JSON: {error.msg}") from None
    except RecursionError:
        raise StatusError(f"{file}: the data is nested too deeply") from None
    except ValueError as error:
        raise StatusError(f"{file}: not JSON: {error}") from None
    return data, parse(data, str(file))
