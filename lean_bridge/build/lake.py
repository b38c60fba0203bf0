"""`lake build`: its errors, and the modules whose compiled files Lake vouches for afterwards."""

from __future__ import annotations

import json
import os
import re
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from theorem_ledger.lean_bridge.build.places import ModulePlaces
from theorem_ledger.lean_bridge.errors import Stalled
from theorem_ledger.lean_bridge.process import Budget, Finished, run
from theorem_ledger.lean_bridge.source_text import code_of, text_of
from theorem_ledger.lean_bridge.storage import kept_folder, records
from theorem_ledger.lean_bridge.toolchain.finding import Toolchain
from theorem_ledger.lean_bridge.toolchain.versions import WITHOUT_LEAN_ARTS, is_older
from theorem_ledger.lean_bridge.workspace import Workspace
from theorem_ledger.ledger import BuildError
from theorem_ledger.plumbing import digest, discard, file_digest

_JOB = re.compile(r"^([✔ℹ⚠✖]) \[\d+/\d+\](?: \(Optional\))? (\w+) (.+?)(?: \([\d.]+m?s\))?$", re.M)
_COUNTED_JOB = re.compile(r"^[✔ℹ⚠✖] \[(\d+)/(\d+)\] (.+)\n", re.M)
_JOB_NUMBER = re.compile(r"^[✔ℹ⚠✖] \[(\d+)/", re.M)
_SUCCESS = re.compile(r"(?:successfully|up-to-date) \((\d+) jobs?\)\.\n\Z")
_LOG_ENTRY = re.compile(
    r"^(?=(?:error|warning|info|trace): |[✔ℹ⚠✖] \[\d+/|Some required targets logged)", re.M
)
_PLACE = re.compile(r"(.+?\.(?:lean|toml)):(\d+):(\d+): (?:error: )?(.*)", re.S)
_ECHO = re.compile(r"build failed|Lean exited with code 1|.*: some modules have bad imports")
_NAME_PART = re.compile(r"«([^»]*)»|([^.«»]+)")
_MOST_ERRORS = 100
_MODULES_AT_ONCE = 1000


def name_parts(name: str) -> tuple[str, ...]:
    return tuple(quoted or plain for quoted, plain in _NAME_PART.findall(name))


@dataclass(frozen=True)
class Module:
    """`own` is false in the few large libraries that are trusted."""

    name: str
    olean: Path
    source: Path
    own: bool

    @cached_property
    def parts(self) -> list[Path]:
        extra = (Path(f"{self.olean}.{level}") for level in ("server", "private"))
        return [self.olean, *filter(Path.exists, extra)]

    @cached_property
    def root(self) -> str:
        """The folder that a search path needs for it."""
        return str(self.olean).rsplit(os.sep, len(name_parts(self.name)))[0]

    @property
    def has_header(self) -> bool:
        """Whether it starts with `module`, and so is compiled to several parts."""
        return code_of(self.source).split(maxsplit=1)[:1] == ["module"]

    @cached_property
    def fingerprint(self) -> str:
        if self.own:
            return digest(self.name, [file_digest(part) for part in self.parts])
        return digest(self.olean, [(s.st_size, s.st_mtime_ns) for s in map(Path.stat, self.parts)])


@dataclass(frozen=True)
class Build:
    """`attempted` names the modules that Lake set out to build, or is None if it was cut short."""

    modules: dict[str, Module]
    errors: tuple[BuildError, ...]
    attempted: frozenset[str] | None


@dataclass(frozen=True)
class Lake:
    """`on_job` is told the last job that a build has finished, its number and that of all."""

    toolchain: Toolchain
    workspace: Workspace
    on_job: Callable[[str, int, int], None] | None = None

    def __call__(self, budget: Budget, *arguments: str) -> Finished:
        env = {
            "LAKE_ARTIFACT_CACHE": "false",
            "LAKE_RESTORE_ARTIFACTS": "true",
            "GIT_TERMINAL_PROMPT": "0",
            "PATH": os.pathsep.join([str(self.toolchain.root / "bin"), *os.get_exec_path()]),
        }
        command: list[str | Path] = [
            self.toolchain.lake,
            "--no-ansi",
            "--keep-toolchain",
            *arguments,
        ]
        return run(command, self.workspace.folder, budget, env, hear=self._hear)

    def _hear(self, output: str) -> None:
        if self.on_job and (jobs := _COUNTED_JOB.findall(output)):
            done, total, job = jobs[-1]
            self.on_job(job, int(done), int(total))


def all_targets(lake: Lake, budget: Budget) -> list[str] | Finished:
    """Every library and the root module of every executable, or the run that could not tell."""
    configuration = _configuration(lake, budget)
    if isinstance(configuration, Finished):
        return configuration
    declared = tomllib.loads(configuration)
    facet = ":leanArts" if is_older(lake.toolchain.version, WITHOUT_LEAN_ARTS) else ""
    targets = [f"@/{library['name']}{facet}" for library in declared.get("lean_lib", [])]
    # Linking needs a C compiler, and proves nothing.
    return targets + [f"+{exe.get('root', exe['name'])}" for exe in declared.get("lean_exe", [])]


def root_modules(lake: Lake, budget: Budget) -> list[tuple[Path, str]]:
    """Modules that `all_targets` builds, each with the folder that its library's sources are in."""
    configuration = _configuration(lake, budget)
    declared = {} if isinstance(configuration, Finished) else tomllib.loads(configuration)
    return [
        (lake.workspace.folder / declared.get("srcDir", "") / library.get("srcDir", ""), root)
        for library in declared.get("lean_lib", [])
        if "globs" not in library
        for root in library.get("roots", [library["name"]])
    ]


def failed_jobs(log: Finished) -> list[str]:
    return [name for icon, _, name in _JOB.findall(log.output) if icon == "✖"]


def _configuration(lake: Lake, budget: Budget) -> str | Finished:
    """The lakefile as Lake understood it, in TOML, or the run that failed to read it."""
    lakefiles = sorted(lake.workspace.folder.glob("lakefile.*"))
    key = digest("lakefile", lake.toolchain.identity, [(f, file_digest(f)) for f in lakefiles])
    if isinstance(known := records().recall(key), str):
        return known
    with tempfile.TemporaryDirectory() as scratch:
        translation = Path(scratch, "lakefile.toml")
        finished = lake(budget, "translate-config", "toml", str(translation))
        if finished.code != 0:
            return finished
        text = translation.read_text(encoding="utf-8")
    records().remember(key, text)
    return text


def build_errors(lake: Lake, log: Finished, time_limit: float) -> tuple[BuildError, ...]:
    if log.code == 0:
        return ()
    errors = list(dict.fromkeys(_logged_errors(lake.workspace, log.output)))
    if len(errors) > _MOST_ERRORS:
        errors = _first_of_each_file(errors)
    if log.code is None:
        message = f"`lake build` made no progress within its time limit of {time_limit:g} s"
        errors.insert(0, BuildError(message))
    elif not errors:
        errors.append(BuildError(f"`lake build` ended with code {log.code}: {log.output[-2000:]}"))
    return tuple(errors)


def _first_of_each_file(errors: list[BuildError]) -> list[BuildError]:
    first: dict[str | None, BuildError] = {}
    for error in errors:
        first.setdefault(error.file, error)
    kept = list(dict.fromkeys([*errors[:_MOST_ERRORS], *first.values()]))
    left_out = len(errors) - len(kept)
    return [*kept, BuildError(f"and {left_out} more errors")] if left_out else kept


def _logged_errors(workspace: Workspace, log: str) -> Iterator[BuildError]:
    folders = [workspace.folder, *(package.folder for package in workspace.dependencies())]
    job = command = ""
    for entry in _LOG_ENTRY.split(log):
        if heading := _JOB.match(entry):
            job, command = heading[3], ""
        elif entry.startswith("trace: "):
            command += entry
        elif entry.startswith("error: ") and not _ECHO.fullmatch(text := entry[7:].strip()):
            if place := _PLACE.match(text):
                # The path is relative to its own package, which only the command shows.
                files = [Path(os.path.normpath(folder / place[1])) for folder in folders]
                file = max(files, key=lambda f: (f" {f} " in command, f.exists()))
                yield BuildError(place[4], workspace.shown(file), int(place[2]), int(place[3]) + 1)
            elif bad := re.fullmatch(r"(.+\.lean): (bad import '(.+)')", text):
                file = Path(os.path.normpath(workspace.folder / bad[1]))
                yield BuildError(bad[2], workspace.shown(file), _line_of(file, bad[3]))
            else:
                text = text.replace(str(workspace.folder), str(workspace.project))
                yield BuildError(f"{job}: {text}" if job else text)


def _line_of(file: Path, module: str) -> int | None:
    lines = text_of(file).split("\n")
    imports = re.compile(rf"\bimport\b.*\s{re.escape(module)}(\s|$)")
    return next((number for number, line in enumerate(lines, 1) if imports.search(line)), None)


def survey_build(
    lake: Lake, log: Finished, errors: tuple[BuildError, ...], budget: Budget
) -> Build:
    """A module counts once Lake confirms that it is up to date."""
    jobs = [job for job in _JOB.findall(log.output) if _is_module(job[2])]
    proposed = sorted({name for icon, verb, name in jobs if icon != "✖" and verb != "Ran"})
    layout = ModulePlaces(lake.toolchain, lake.workspace)
    places = [(name, *layout.places.get(name, ("", ""))) for name in proposed]
    if _is_all_lakes_own(log) and all(os.path.exists(file) for p in places for file in p[1:]):
        confirmed = [(name, Path(olean), Path(source)) for name, olean, source in places]
    else:
        confirmed = _up_to_date(lake, proposed, budget)
        layout.add(place for place in confirmed if not _is_in_artifact_cache(*place[:2]))
    modules = {
        name: Module(name, olean, source, not layout.is_trusted(source))
        for name, olean, source in confirmed
    }
    if cached := [m for m in modules.values() if _is_in_artifact_cache(m.name, m.olean)]:
        modules |= {module.name: module for module in _laid_out(lake, cached, budget)}
    complete = log.code == 0 or (log.code is not None and bool(jobs))
    return Build(modules, errors, frozenset(job[2] for job in jobs) if complete else None)


def _is_all_lakes_own(log: Finished) -> bool:
    """Whether the build succeeded, and no line that a module printed passes for one of its jobs."""
    counted = _SUCCESS.search(log.stdout[-200:]) if log.code == 0 else None
    numbers = [int(number) for number in _JOB_NUMBER.findall(log.output)]
    return counted is not None and numbers == list(range(int(counted[1]) + 1))


def _is_in_artifact_cache(name: str, olean: Path) -> bool:
    return olean.stem != name_parts(name)[-1]


def _is_module(caption: str) -> bool:
    return not re.search(r"[\s:/]", re.sub("«[^»]*»", "", caption))


def _up_to_date(lake: Lake, names: list[str], budget: Budget) -> list[tuple[str, Path, Path]]:
    if paths := _query(lake, names, ("olean", "lean"), budget):
        return list(zip(names, paths[::2], paths[1::2], strict=True))
    if len(names) <= 1:
        return []
    half = len(names) // 2
    return _up_to_date(lake, names[:half], budget) + _up_to_date(lake, names[half:], budget)


def _most_argument_bytes() -> int:
    """The system's limit also covers the environment, and a pointer for each argument."""
    return os.sysconf("SC_ARG_MAX") // 4


def _query(lake: Lake, names: list[str], facets: Sequence[str], budget: Budget) -> list[Path]:
    """Each facet of each module. None at all if one is not up to date, or they are too many."""
    targets = [f"+{name}:{facet}" for name in names for facet in facets]
    if not targets or len(" ".join(targets).encode()) > _most_argument_bytes():
        return []
    answer = lake(budget, "query", "--no-build", "--json", *targets)
    if answer.code is None:
        raise Stalled(budget.seconds)
    lines = answer.stdout.strip().split("\n")[-len(targets) :] if answer.code == 0 else []
    return [Path(os.path.normpath(lake.workspace.folder / json.loads(line))) for line in lines]


def _laid_out(lake: Lake, modules: list[Module], budget: Budget) -> list[Module]:
    """Lake's artifact cache names each file by its hash, so Lean gets links with usual names."""
    folder = kept_folder("links", digest(lake.workspace.folder))
    discard(folder)
    files = {module.name: {"olean": module.olean} for module in modules}
    in_parts = [module.name for module in modules if module.has_header]
    for facet in ("olean.server", "olean.private", "ir", "ir.sig"):  # Older Lakes lack the last.
        for start in range(0, len(in_parts), _MODULES_AT_ONCE):
            names = in_parts[start : start + _MODULES_AT_ONCE]
            for name, file in zip(names, _query(lake, names, [facet], budget), strict=False):
                files[name][facet] = file
    stems = {name: folder.joinpath(*name_parts(name)) for name in files}
    for name, stem in stems.items():
        stem.parent.mkdir(parents=True, exist_ok=True)
        for suffix, file in files[name].items():
            Path(f"{stem}.{suffix}").symlink_to(file)
    return [replace(module, olean=Path(f"{stems[module.name]}.olean")) for module in modules]
