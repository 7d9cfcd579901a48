"""Hashes a module with all of our code that it imports, so that a stage is redone whenever that code changes."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from dipzine.installation import PACKAGES, ROOT

# Parsing every module would slow each ingest's start. A test holds these patterns to a real parser's answers.
_FROM_IMPORT = re.compile(r"^ *from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_PLAIN_IMPORT = re.compile(r"^ *import ([\w.]+)", re.MULTILINE)
_FOR_TYPES_ONLY = re.compile(r"^if TYPE_CHECKING:\n(?:(?: .*)?\n)*", re.MULTILINE)


@cache
def code_of(module: str) -> str:
    """A hash of the module, of what it imports however indirectly, and of the data files beside any of those.

    Raises ModuleNotFoundError if one of them is not there, since the hash would then miss a change.
    """
    sources = {_source_file(name) for name in modules_behind(module)}
    data = {path for folder in {source.parent for source in sources} for path in _data_files(folder)}
    digest = hashlib.sha256()
    for path in sorted(sources | data, key=Path.as_posix):
        digest.update(_hash(path))
    return digest.hexdigest()[:16]


def modules_behind(module: str) -> set[str]:
    """The module, and every one of ours that it imports, directly or through others."""
    found, waiting = {module}, [module]
    while waiting:
        new = _imports(waiting.pop()) - found
        found |= new
        waiting += new
    return found


@cache
def _imports(module: str) -> set[str]:
    """Our modules that this one imports, at its top or inside a function."""
    file = _source_file(module)
    text = _FOR_TYPES_ONLY.sub("", file.read_text("utf-8"))
    package = ".".join(file.parent.relative_to(ROOT).parts)
    imported = set(_PLAIN_IMPORT.findall(text))
    for origin, names in _FROM_IMPORT.findall(text):
        origin = resolve_name(origin, package)
        for name in re.findall(r"(\w+)(?: as \w+)?", re.sub("#.*", "", names)):
            submodule = f"{origin}.{name}"
            imported.add(submodule if _is_ours(origin) and _find(submodule) else origin)
    return set(filter(_is_ours, imported))


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


@cache
def _find(module: str) -> Path | None:
    stem = ROOT.joinpath(*module.split("."))
    for path in (stem / "__init__.py", stem.with_suffix(".py")):
        # By the folder's listing, since on some disks the class `Board` would pass for the module `board`.
        if path.is_file() and stem.name in {entry.stem for entry in stem.parent.iterdir()}:
            return path
    return None


def _source_file(module: str) -> Path:
    if not (file := _find(module)):
        raise ModuleNotFoundError(f"The source of {module} is not in {ROOT}, so no stage can tell if it has changed.")
    return file


def _data_files(folder: Path) -> Iterator[Path]:
    """The files in a package that are not code, with those in its folders that are not packages."""
    for path in folder.iterdir():
        if path.name.startswith((".", "__")) or path.suffix == ".py":
            continue
        if path.is_file():
            yield path
        elif not (path / "__init__.py").exists():
            yield from _data_files(path)


@cache
def _hash(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
