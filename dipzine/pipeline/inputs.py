"""Finds the documents among the paths that an archivist names."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from corpus.folder import MARKER
from dipzine.progress import Problem
from dipzine.wording import readable
from ingest.errors import UnreadableFile
from ingest.formats import Format, identify, is_document, is_image, natural_key

_FOLDERS_KEPT = 3


@dataclass(frozen=True, slots=True)
class Input:
    """A file, or a folder whose images are the pages of one issue.

    An upload is kept under a path of our own, and has the place and the files' names that it was `sent_as`.
    """

    path: Path
    files: tuple[Path, ...]
    sent_as: tuple[str, ...] = ()
    files_sent_as: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.files_sent_as or tuple(readable(file.name) for file in self.files)

    @property
    def place(self) -> tuple[str, ...]:
        """The nearest folders, and then its own name."""
        if self.sent_as:
            return self.sent_as
        whole = Path(os.path.normpath(self.path.absolute()))
        above = whole.relative_to(Path.home()) if Path.home() in whole.parents else whole.relative_to(whole.anchor)
        return tuple(readable(part) for part in above.parts[-_FOLDERS_KEPT - 1 :]) or ("pages",)


@dataclass(slots=True)
class Inputs:
    found: list[Input] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def find_inputs(paths: Iterable[Path], *, pages: bool) -> Inputs:
    """Walk the paths, and sort what is there into documents, other files and problems."""
    inputs = Inputs()
    files: dict[Path, Path] = {}
    for path in paths:
        named = not os.path.isdir(path)  # noqa: PTH112 - this one does not raise
        for file in [path] if named else _walk(path, inputs.problems):
            if not os.path.exists(file) and (named or is_document(file)):  # noqa: PTH110
                inputs.problems.append(Problem(readable(file), "there is no such file or folder"))
            elif (is_document(file) or (named and _holds_pages(file))) and file.is_file():
                files.setdefault(file.absolute(), file)
            else:
                inputs.passed_over.append(readable(file))
    folders: dict[Path, list[Path]] = defaultdict(list)
    for file in files.values():
        if pages and is_image(file):
            folders[file.parent].append(file)
        else:
            inputs.found.append(Input(file, (file,)))
    for folder, images in folders.items():
        inputs.found.append(Input(folder, tuple(sorted(images, key=lambda image: natural_key(image.name)))))
    return inputs


def _holds_pages(file: Path) -> bool:
    """Whether a file that was asked for by name is a PDF or an image, or has no extension."""
    try:
        return (
            file.is_file() and (not file.suffix or identify(file) in (Format.PDF, Format.IMAGE)) and file.name[0] != "."
        )
    except (UnreadableFile, OSError):
        return False


def _walk(top: Path, problems: list[Problem]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        problems.append(Problem(readable(error.filename), error.strerror or "the folder cannot be read"))

    seen = set()
    for name, folders, files in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        if MARKER in files or folder.resolve() in seen:  # An archive's own files are never input.
            folders.clear()
            continue
        seen.add(folder.resolve())
        folders[:] = sorted((f for f in folders if not f.startswith(".") and f != "__MACOSX"), key=natural_key)
        yield from (folder / file for file in sorted(files, key=natural_key))
