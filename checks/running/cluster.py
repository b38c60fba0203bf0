"""Running jobs on other machines. Each process there gets a copy of the author's files."""

from __future__ import annotations

import io
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from theorem_ledger.checks.running.inputs import matching
from theorem_ledger.checks.running.jobs import Job, PythonJob
from theorem_ledger.checks.running.plan import Plan
from theorem_ledger.checks.running.worker import run_job
from theorem_ledger.checks.words.authors_modules import AuthorsModule
from theorem_ledger.ledger import Result, bundled_fields, product_files
from theorem_ledger.plumbing import ClusterPool, PoolError, code_digest, is_product

MAX_SENT_BYTES = 256 * 2**20
_NOT_SENT = {"__pycache__", "node_modules", "site-packages", "ledger.lock"}


def _is_left_out(path: Path) -> bool:
    """Hidden files, environments and reports."""
    if path.name.startswith(".") or path.name in _NOT_SENT or is_product(str(path)):
        return True
    marks = ("pyvenv.cfg", "conda-meta", "assets/report.css")
    return any(os.path.exists(path / mark) for mark in marks)


def _tree(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if folder.resolve() in above:
        return
    yield folder
    for path in sorted(folder.iterdir()) if os.access(folder, os.R_OK) else ():
        if not _is_left_out(path):
            yield from _tree(path, above | {folder.resolve()}) if path.is_dir() else [path]


def _needed(plan: Plan) -> Iterator[Path]:
    """What is declared, and for the author's code also the project that the ledger is in."""
    jobs = plan.jobs.values()
    for pattern in {pattern for job in jobs for pattern in job.reads or ()}:
        yield from matching(pattern)
    if not (searched := {folder for job in jobs for folder in job.library.folders}):
        return
    here, home = Path.cwd(), plan.ledger.folder.resolve()
    modules = [module for job in jobs for module, _ in job.library.modules]
    modules += [job.module for job in jobs if isinstance(job, PythonJob)]
    whole = {home, *(module.file.parent for module in modules if module.root and module.file)}
    if home.is_relative_to(here) and not Path.home().is_relative_to(here):
        whole.add(here)
    for folder in searched | {module.root for module in modules if module.root}:
        yield from folder.glob("*.py")
        packages = (file.parent for file in folder.glob("*/__init__.py"))
        whole.update(package for package in packages if not _is_left_out(package))
    for folder in whole:
        yield from _tree(folder)


def _inside(path: Path | str) -> str:
    absolute = Path(os.path.abspath(path))
    return absolute.relative_to(absolute.anchor).as_posix()


def _archive(paths: Iterable[Path]) -> bytes:
    sizes: dict[Path, int] = {}
    total = 0
    for path in paths:
        if path not in sizes and os.access(path, os.R_OK) and (path.is_file() or path.is_dir()):
            sizes[path] = path.stat().st_size
            if (total := total + sizes[path]) > MAX_SENT_BYTES:
                raise PoolError(
                    f"the files to send to the cluster are past the limit of {MAX_SENT_BYTES >> 20}"
                    f" MiB; the largest is {max(sizes, key=sizes.__getitem__)}"
                )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in {_inside(path): path for path in sizes}.items():
            archive.write(path, name)
    return packed.getvalue()


@cache
def _copy() -> Path:
    """The folder that the process started in, which stands for the root of the author's disk."""
    return Path.cwd()


@cache
def _version() -> str:
    return code_digest(product_files("checks", bundled_fields()))


def _unpack(archive: bytes) -> None:
    _version()
    zipfile.ZipFile(io.BytesIO(archive)).extractall(_copy())


def _moved(path: Path) -> Path:
    return path if is_product(str(path)) else _copy() / _inside(path)


def _moved_module(module: AuthorsModule) -> AuthorsModule:
    if module.root is None or module.file is None or is_product(str(module.file)):
        return replace(module, file=None, root=None)
    return replace(module, file=_moved(module.file), root=_moved(module.root))


def _run_there(job: Job, version: str, working_folder: Path) -> tuple[Result, None]:
    if version != _version():
        raise PoolError("a worker of the cluster has another version of theorem-ledger")
    library = replace(
        job.library,
        modules=tuple((_moved_module(module), at) for module, at in job.library.modules),
        folders=tuple(map(_moved, job.library.folders)),
    )
    job = replace(job, folder=_copy() / _inside(job.folder), library=library)
    if isinstance(job, PythonJob):
        job = replace(job, module=_moved_module(job.module))
    for folder in (job.folder, _copy() / _inside(working_folder)):
        folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    result = run_job(job)
    result.message = result.message.replace(str(_copy()), "")
    # Nothing is cached, since the libraries there may differ from those that the cache names.
    return result, None


@dataclass(frozen=True)
class Cluster:
    address: str
    plan: Plan

    def connect(self) -> tuple[ClusterPool, Callable[[Job], tuple[Result, None]]]:
        """The pool, and the function that runs a job in it."""
        setup = partial(_unpack, _archive(_needed(self.plan)))
        run = partial(_run_there, version=_version(), working_folder=Path.cwd())
        return ClusterPool(self.address, setup=setup), run
