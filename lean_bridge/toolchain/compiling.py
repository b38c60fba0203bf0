"""Our own Lean programs. Each is compiled once for a toolchain, when first needed."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Collection, Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from theorem_ledger.lean_bridge.errors import AuditFailure
from theorem_ledger.lean_bridge.process import Budget, Finished, meanwhile, run
from theorem_ledger.lean_bridge.source_text import imports_of
from theorem_ledger.lean_bridge.storage import exclusive, kept_folder, records
from theorem_ledger.lean_bridge.toolchain.finding import Toolchain
from theorem_ledger.lean_bridge.toolchain.versions import OLDEST_REPLAYED, is_older
from theorem_ledger.plumbing import digest, file_digest, usable_cores

# Optimising the programs would take longer than it saves. Older toolchains have only this `do`.
_OPTIONS = (
    "Elab.async=false",
    "weak.backward.do.legacy=true",
    "weak.compiler.extract_closed=false",
    "weak.compiler.reuse=false",
)


def _path(module: str, suffix: str) -> Path:
    return Path(*module.split(".")).with_suffix(suffix)


class LeanSources:
    """The modules under `root`, and the `folder` that they are compiled to."""

    def __init__(self, toolchain: Toolchain, root: Path) -> None:
        self.toolchain, self.root = toolchain, root
        self.identity = digest(
            toolchain.identity, [*map(file_digest, sorted(root.rglob("*.lean")))]
        )
        self.folder = kept_folder("probes", self.identity)

    def source(self, module: str) -> Path:
        return self.root / _path(module, ".lean")

    def olean(self, module: str) -> Path:
        return self.folder / _path(module, ".olean")

    def lacks(self, modules: Iterable[str]) -> bool:
        return not all(map(self._is_compiled, self._with_imports(modules)))

    def build(self, modules: Collection[str], budget: Budget) -> None:
        """Modules that do not import one another are compiled side by side."""
        if not self.lacks(modules):
            return
        imports = self._with_imports(modules)
        started: dict[str, Future[None]] = {}
        cores = threading.Semaphore(usable_cores())

        def build_one(module: str, within: Budget) -> None:
            for imported in imports[module]:
                started[imported].result()
            with exclusive(self.olean(module), lambda _: None, within.cancel), cores:
                if not self._is_compiled(module):
                    self._compile(module, within)
                    records().remember(self._record(module), file_digest(self.olean(module)))

        with meanwhile(budget, threads=len(imports)) as start:
            for module in imports:
                started[module] = start(partial(build_one, module))
        for compiled in started.values():
            compiled.result()

    def run(
        self,
        scratch: Path,
        text: str,
        request: object,
        budget: Budget,
        *,
        as_main: bool = False,
        path: Iterable[str] = (),
        watched: Path | None = None,
    ) -> Finished:
        """Runs Lean on a file with this text, in a folder that also has the request."""
        (scratch / "Run.lean").write_text(text, encoding="utf-8")
        asked = json.dumps(request, default=str, ensure_ascii=False)
        (scratch / "request.json").write_text(asked, encoding="utf-8", errors="replace")
        lean: list[str | Path] = [self.toolchain.program("lean"), *["--run"] * as_main, "Run.lean"]
        env = {"LEAN_PATH": os.pathsep.join([str(self.folder), *path]), "LEAN_BACKTRACE": "0"}
        return run(lean, scratch, budget, env, watched=watched)

    def _record(self, module: str) -> str:
        return digest("compiled program", self.olean(module))

    def _is_compiled(self, module: str) -> bool:
        olean = self.olean(module)
        return olean.is_file() and records().recall(self._record(module)) == file_digest(olean)

    def _with_imports(self, modules: Iterable[str]) -> dict[str, list[str]]:
        """Each with those that it imports, and after them."""
        ordered: dict[str, list[str]] = {}

        def visit(module: str) -> None:
            if module not in ordered:
                named = imports_of(self.source(module))
                imports = [name for name in named if name.startswith("TheoremLedger")]
                for imported in imports:
                    visit(imported)
                ordered[module] = imports

        for module in modules:
            visit(module)
        return ordered

    def _compile(self, module: str, budget: Budget) -> None:
        self.olean(module).parent.mkdir(parents=True, exist_ok=True)
        lean = self.toolchain.program("lean")
        command: list[str | Path] = [lean, _path(module, ".lean"), "-o", self.olean(module)]
        command += (f"-D{option}" for option in _OPTIONS)
        finished = run(command, self.root, budget, {"LEAN_PATH": str(self.folder)})
        if finished.code != 0:
            cause = "the time ran out" if finished.code is None else finished.output[:500]
            version = self.toolchain.version
            if is_older(version, OLDEST_REPLAYED):
                cause += f"\nThe audit is written for Lean {OLDEST_REPLAYED} and later."
            raise AuditFailure(f"{module} did not compile on Lean {version}: {cause}")
