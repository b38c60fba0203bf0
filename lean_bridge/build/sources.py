"""Looking for a name in the source files. This can reject a name, never accept one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from theorem_ledger.lean_bridge.build.lake import Build, name_parts
from theorem_ledger.lean_bridge.source_text import code_of, imports_of
from theorem_ledger.lean_bridge.workspace import Workspace

_COMMAND = re.compile(
    r"(?<![\w.])(?P<private>private\s+(?:\w+\s+)??)?"
    r"(?P<word>namespace|section|mutual|end|theorem|lemma|def|abbrev|instance|axiom|opaque"
    r"|structure|class|inductive)(?![\w.'])[ \t]*(?P<name>(?:«[^»]*»|[^\s:(\[{⦃«])*)"
)


@dataclass(frozen=True)
class Written:
    """A declaration in a source file. `attempted` says that Lake tried to build that file."""

    parts: tuple[str, ...]
    private: bool
    file: Path
    line: int
    attempted: bool


def unbuilt_declarations(workspace: Workspace, build: Build) -> list[Written]:
    built = {module.source for module in build.modules.values()}
    failed = [name_parts(name) for name in (build.attempted or set()) - build.modules.keys()]
    found: list[Written] = []
    for file in (file for file in workspace.own_sources() if file not in built):
        path = file.with_suffix("").parts
        attempted = build.attempted is None or any(path[-len(m) :] == m for m in failed)
        found += declared_in(file, attempted)
    return found


def modules_declaring(names: Iterable[str], roots: Iterable[tuple[Path, str]]) -> list[str]:
    """Among these modules and those that they import from their own folders."""
    wanted, pending = set(map(name_parts, names)), list(roots)
    declares: dict[tuple[Path, str], bool] = {}
    while pending:
        folder, module = place = pending.pop()
        file = folder / f"{'/'.join(name_parts(module))}.lean"
        if place not in declares and file.is_file():
            declares[place] = any(written.parts in wanted for written in declared_in(file, True))
            pending += ((folder, imported) for imported in imports_of(file))
    return sorted(module for (_, module), is_wanted in declares.items() if is_wanted)


def declared_in(file: Path, attempted: bool) -> Iterator[Written]:
    text = code_of(file)
    scopes: list[str | None] = []
    for command in _COMMAND.finditer(text):
        word, parts = command["word"], name_parts(command["name"])
        if word == "namespace":
            scopes += parts
        elif word in ("section", "mutual"):
            scopes += [None] * max(len(parts), 1)
        elif word == "end":
            del scopes[-max(len(parts), 1) :]
        elif parts:
            full = parts[1:] if parts[0] == "_root_" else (*filter(None, scopes), *parts)
            line = text.count("\n", 0, command.start()) + 1
            yield Written(full, bool(command["private"]), file, line, attempted)
