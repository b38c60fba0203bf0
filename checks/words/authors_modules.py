"""Finding and importing the author's own modules, for `vocabulary:` and `python:`.

They run only in workers. Their folders go last on `sys.path`, so that they hide no library, and an
import that would then mean another module than the one beside its file is refused.
"""

from __future__ import annotations

import ast
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import machinery
from pathlib import Path
from types import CodeType, ModuleType

from theorem_ledger.checks.errors import ClaimError
from theorem_ledger.checks.words.declaring import APART, words_by_module
from theorem_ledger.ledger import Ledger, Location, Source
from theorem_ledger.plumbing import digest, is_product, is_users


@dataclass(frozen=True)
class AuthorsModule:
    """A module beside the ledger, under `root`, or an installed one, with no root."""

    name: str
    file: Path | None = None
    root: Path | None = None


def search_folders(ledger: Ledger, source: Source) -> list[Path]:
    """The naming file's folder, the ledger's and the two above it, then the working folder."""
    return list(dict.fromkeys([source.location.file.resolve().parent, *shared_folders(ledger)]))


def shared_folders(ledger: Ledger) -> list[Path]:
    folder = ledger.folder.resolve()
    return list(dict.fromkeys([folder, *folder.parents[:2], Path.cwd()]))


def _file_of(base: Path) -> Path | None:
    files = (base / "__init__.py", base.with_name(f"{base.name}.py"))
    return next((file for file in files if file.is_file()), None)


def find(name: str, folders: list[Path]) -> AuthorsModule | None:
    """Locate a module without running it."""
    name = name.removesuffix(".py").replace("/", ".")
    parts = name.split(".")
    if not all(part.replace("-", "_").isidentifier() for part in parts):
        return None
    for root in folders:
        if file := _file_of(root.joinpath(*parts)):
            return AuthorsModule(name, file, None if is_product(str(file)) else root)
    spec = importlib.util.find_spec(parts[0]) if parts[0] != "__main__" else None
    for part in parts[1:]:
        places = spec and spec.submodule_search_locations
        spec = machinery.PathFinder.find_spec(part, list(places)) if places else None
    if spec is None:
        return None
    return AuthorsModule(name, Path(spec.origin) if spec.has_location and spec.origin else None)


_listeners: list[Callable[[Path], object]] = []


def watch(listener: Callable[[Path], object]) -> None:
    """It hears of each file of the author's that is looked for or run, and of packages' folders."""
    _listeners.append(listener)
    sys.addaudithook(_notice_run)


def _notice_run(event: str, arguments: tuple[object, ...]) -> None:
    """For code that passes by our finder, as that of an editable install does."""
    if event == "exec" and isinstance(code := arguments[0], CodeType):
        file = os.path.abspath(code.co_filename)
        if os.path.isfile(file) and is_users(file):
            _consulting(Path(file))


def _consulting(*paths: Path) -> None:
    for listener in _listeners:
        for path in paths:
            listener(path)


class _FromSource(machinery.SourceFileLoader):
    """Bytecode is matched by size and time, which an edit can keep."""

    def get_code(self, fullname: str) -> CodeType:
        _consulting(Path(self.path))
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder(machinery.FileFinder):
    def __init__(self, folder: str) -> None:
        folder = os.path.abspath(folder)
        if not Path(folder).is_dir() or not is_users(folder):
            raise ImportError("not a folder of the author's")
        extensions = machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES
        super().__init__(folder, extensions, (_FromSource, machinery.SOURCE_SUFFIXES))

    def find_spec(self, name: str, target: ModuleType | None = None) -> machinery.ModuleSpec | None:
        base = Path(self.path, name.rpartition(".")[2])
        if is_product(str(base)):
            return None
        _consulting(base, base.with_name(f"{base.name}.py"))
        return super().find_spec(name, target)


def _loaded() -> dict[str, ModuleType]:
    loaders = {name: getattr(m, "__spec__", None) for name, m in list(sys.modules.items())}
    return {
        name: sys.modules[name]
        for name, spec in loaders.items()
        if isinstance(getattr(spec, "loader", None), _FromSource)
    }


_searched: list[str] = []


def search_in(folders: Sequence[Path], *, afresh: bool = False) -> None:
    """Have imports look in these folders. What came from others is forgotten."""
    wanted = list(map(str, folders))
    if wanted == _searched and not afresh:
        return
    for name in _loaded():
        del sys.modules[name]
        words_by_module.pop(name, None)
    if _Finder not in sys.path_hooks:
        sys.path_hooks.insert(0, _Finder)
    sys.path[:] = [entry for entry in sys.path if entry not in (*_searched, *wanted)] + wanted
    _searched[:] = wanted
    for entry in [entry for entry in sys.path_importer_cache if is_users(entry)]:
        del sys.path_importer_cache[entry]
    require_meant_imports.cache_clear()


def _origin(name: str) -> str | None:
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return None
    return spec.origin if spec else None


def load(module: AuthorsModule) -> ModuleType:
    """One whose name means something else to Python, such as `numbers`, gets a name of its own."""
    top, dot, below = module.name.partition(".")
    if module.root is not None:
        base = module.root / top
        file = _file_of(base)
        if _origin(top) != (file and str(file)) or (not file and top in sys.modules):
            top = _load_apart(base, file)
    loaded = importlib.import_module(top + dot + below)
    for other in _loaded().values():
        require_meant_imports(str(other.__file__))
    return loaded


def _load_apart(base: Path, file: Path | None) -> str:
    name = f"{base.name}{APART}{digest(str(base))[:8]}"
    if name not in sys.modules:
        loader = _FromSource(name, str(file)) if file else None
        spec = machinery.ModuleSpec(name, loader, origin=str(file) if file else None)
        spec.has_location = file is not None
        if base.is_dir() and (not file or file.parent == base):
            spec.submodule_search_locations = [str(base)]
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            if loader:
                loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return name


def _imported_names(file: Path) -> Iterator[tuple[str, int]]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Import():
                yield from ((alias.name, node.lineno) for alias in node.names)
            case ast.ImportFrom(module=str(name), level=0):
                yield name, node.lineno
            case ast.Call(func=function, args=[ast.Constant(value=str(name)), *_]):
                if ast.unparse(function).endswith(("import_module", "__import__")):
                    yield name, node.lineno


@cache
def require_meant_imports(source: str) -> None:
    """Each import of this file must mean the module beside it, where there is one."""
    file = Path(source)
    if (file.parent / "__init__.py").exists():
        return  # Inside a package, a plain import does not mean a neighbour.
    for name, line in _imported_names(file):
        top = name.partition(".")[0]
        _consulting(file.with_name(f"{top}.py") if top else file)
        beside = _file_of(file.parent / top) if top else None
        if beside in (None, file) or is_product(str(beside)):
            continue
        if (found := _origin(top)) != str(beside):
            meant = f"{top} is {found} here" if found else f"Python does not find {top} from here"
            cure = "give one of them another name" if found else "make its folder a package"
            raise ClaimError(Location(file, line), f"{meant}, and not {beside}; {cure}")
