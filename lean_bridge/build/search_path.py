"""A search path that holds chosen modules and nothing else, so no stale file can be read."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path

from theorem_ledger.lean_bridge.build.lake import Module, name_parts
from theorem_ledger.plumbing import closure, digest


def header(modules: Iterable[str]) -> str:
    return "".join(f"import «{'».«'.join(name_parts(name))}»\n" for name in modules)


@dataclass(frozen=True)
class Modules:
    built: Mapping[str, Module]
    imports: Mapping[str, Sequence[str]]

    @cached_property
    def has_libraries(self) -> bool:
        """Those import most of Lean, as our programs do. A second import of a module is a copy of
        it in memory, so the program and such a project are best imported in one header."""
        return not all(module.own for module in self.built.values())

    @cached_property
    def states(self) -> dict[str, str]:
        """For each module, a hash of it and of all that it imports."""
        states: dict[str, str] = {}
        for name in TopologicalSorter(self.imports).static_order():
            if name in self.built:
                below = (states.get(imported, "") for imported in self.imports[name])
                states[name] = digest(self.built[name].fingerprint, *below)
        return states

    def closure(self, names: Iterable[str]) -> list[Module]:
        """These modules and all that they import, but for the toolchain's."""
        found = closure(names, lambda name: self.imports[name] if name in self.built else ())
        return [self.built[name] for name in sorted(found) if name in self.built]

    def search_path(
        self, names: Iterable[str], folder: Path, copied: Collection[str] = ()
    ) -> list[str]:
        """Link the closure of `names` into `folder`. Trusted libraries stay where they are."""
        folder.mkdir()
        roots = {str(folder): None}
        for module in self.closure(names):
            if not module.own:
                roots[module.root] = None
                continue
            parts = name_parts(module.name)
            parent = folder.joinpath(*parts[:-1])
            parent.mkdir(parents=True, exist_ok=True)
            stem = str(module.olean).removesuffix(".olean")
            for suffix in (".olean", ".olean.server", ".olean.private", ".ir", ".ir.sig"):
                if os.path.exists(stem + suffix):
                    place = shutil.copyfile if module.name in copied else os.symlink
                    place(stem + suffix, parent / (parts[-1] + suffix))
        return list(roots)
