"""Where a project is built: in place, or for the bundled one, in a copy in the cache."""

from __future__ import annotations

import contextlib
import json
import os
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from theorem_ledger.lean_bridge.errors import LeanError
from theorem_ledger.lean_bridge.source_text import files_under, lean_files, text_of
from theorem_ledger.lean_bridge.storage import exclusive, kept_folder, records, stamp
from theorem_ledger.plumbing import digest, discard, file_digest

BUNDLED_PROJECT = Path(__file__).resolve().parent / "formalization"

# Too large to replay on each audit. Any other dependency counts as a part of the project.
_TRUSTED = frozenset(
    {"aesop", "batteries", "cli", "importgraph", "leansearchclient", "mathlib", "plausible"}
    | {"proofwidgets", "qq"}
)
_REQUIRES_MATHLIB = re.compile(r"""^\s*(require\b.*\bmathlib\b|name\s*=\s*["']mathlib["'])""", re.M)


@dataclass(frozen=True)
class Package:
    name: str
    folder: Path
    trusted: bool


@dataclass(frozen=True)
class Workspace:
    """`project` is the folder as the user named it, and `folder` is where Lake runs."""

    project: Path
    folder: Path
    aliases: Mapping[str, Path] = field(default_factory=dict)

    def shown(self, file: Path) -> str:
        """A file of the build, as the user knows it."""
        if file.is_relative_to(self.folder):
            inside = file.relative_to(self.folder)
            return str(self.aliases.get(inside.as_posix(), self.project / inside))
        return str(file)

    def own_sources(self) -> list[Path]:
        """With those of the packages that are not trusted."""
        folders = [self.folder, *(p.folder for p in self.dependencies() if not p.trusted)]
        return sorted({file for folder in folders for file in lean_files(folder)})

    def dependencies(self) -> list[Package]:
        """As Lake's manifest lists them. Without one, nothing is trusted."""
        packages = []
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            manifest = json.loads((self.folder / "lake-manifest.json").read_bytes())
            for entry in manifest["packages"]:
                name, fetched = entry["name"].strip("«»"), entry["type"] == "git"
                place = Path(manifest["packagesDir"], name) if fetched else entry["dir"]
                folder = (self.folder / place / (entry.get("subDir") or "")).resolve()
                trusted = name.lower() in _TRUSTED if fetched else name.lower() == "mathlib"
                packages.append(Package(name, folder, trusted))
        return packages


def _lakefiles(project: Path) -> Iterator[str]:
    return map(text_of, project.glob("lakefile.[lt]*"))


def needs_mathlib(project: Path) -> bool:
    """By the manifest, or by the lakefile, which may be ahead of it."""
    listed = (package.name for package in Workspace(project, project).dependencies())
    return "mathlib" in map(str.lower, listed) or any(
        map(_REQUIRES_MATHLIB.search, _lakefiles(project))
    )


def is_lake_project(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in ("lakefile.toml", "lakefile.lean"))


def _stands_alone(project: Path) -> bool:
    """Whether it has never been built, and a copy would build alike: it requires no package."""
    return not (project / ".lake").exists() and not any(
        re.search(r"require|\.\.", text) for text in _lakefiles(project)
    )


def require_project(project: Path) -> None:
    if not is_lake_project(project):
        cause = "it has no lakefile.toml or lakefile.lean" if project.is_dir() else "no such folder"
        raise LeanError(f"{project} is not a Lake project: {cause}")


@contextlib.contextmanager
def open_workspace(
    project: Path,
    progress: Callable[[str], None],
    cancel: threading.Event | None = None,
    additions: Mapping[str, str] | None = None,
    leave_no_trace: bool = False,
) -> Iterator[Workspace]:
    """Hold the project for one build. `additions` are files to lay over a copy of it."""
    source = project.resolve()
    with exclusive(source, progress, cancel):
        is_installed = source == BUNDLED_PROJECT or "site-packages" in source.parts
        is_copied = is_installed or (leave_no_trace and _stands_alone(source))
        if not additions and not is_copied and os.access(source, os.W_OK):
            yield Workspace(project, source)
            return
        copy = kept_folder("builds", digest(source))
        _synchronise(source, copy, additions or {})
        # Lake trusts its own outputs, so damage to them must be noticed here.
        key = digest("sealed build", copy)
        sealed = records().recall(key) or {}
        if (seal := _seal(copy, sealed))["contents"] != sealed.get("contents"):
            discard(copy / ".lake")
        try:
            yield Workspace(project, copy)
        finally:
            records().remember(key, _seal(copy, seal))


def _seal(copy: Path, earlier: Mapping[str, str]) -> Mapping[str, str]:
    files = list(files_under(copy / ".lake"))
    if (state := stamp(files)) == earlier.get("stamp"):
        return earlier
    return {"stamp": state, "contents": digest([(file, file_digest(file)) for file in files])}


def _synchronise(source: Path, copy: Path, additions: Mapping[str, str]) -> None:
    wanted = {copy / file.relative_to(source): file.read_bytes() for file in files_under(source)}
    wanted |= {copy / name: text.encode() for name, text in additions.items()}
    for file in list(files_under(copy)):
        if file not in wanted:
            file.unlink()
    for file, content in wanted.items():
        if not file.is_file() or file.read_bytes() != content:
            discard(file)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
