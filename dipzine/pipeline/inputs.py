"""Finds the documents among the paths that an archivist names."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from glob import escape
from pathlib import Path, PurePath

from corpus.folder import MARKER
from dipzine.progress import Problem
from dipzine.wording import readable
from ingest.formats import natural_key
from ingest.sorting import Kind, Sorted, pair_with_scans, sort_file

_FOLDERS_KEPT = 3
_NO_SCAN = "it is another program's OCR, and no scan of the same name is beside it"


@dataclass(frozen=True, slots=True)
class Offered:
    """A file, and the path by which the archivist knows it: its own, or its place in a container or an upload."""

    file: Path
    shown: PurePath


@dataclass(frozen=True, slots=True)
class Input:
    """A file, or a folder whose images are the pages of one issue.

    An upload is kept under a path of our own, and has the place and the files' names that it was `sent_as`.
    So is a file from a container, whose `path` goes on from the container's. `other_ocr` is by scan.
    """

    path: Path
    files: tuple[Path, ...]
    sent_as: tuple[str, ...] = ()
    files_sent_as: tuple[str, ...] = ()
    other_ocr: Mapping[Path, Offered] = field(default_factory=dict, compare=False)

    @property
    def names(self) -> tuple[str, ...]:
        return self.files_sent_as or tuple(readable(file.name) for file in self.files)

    @property
    def place(self) -> tuple[str, ...]:
        """The nearest folders, and then its own name."""
        return self.sent_as[-_FOLDERS_KEPT - 1 :] or place_of(self.path)


@dataclass(slots=True)
class Inputs:
    """With `pages`, the images in a folder of a container are one issue too."""

    found: list[Input] = field(default_factory=list)
    passed_over: list[Problem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    pages: bool = False


def place_of(path: Path) -> tuple[str, ...]:
    whole = Path(os.path.normpath(path.absolute()))
    above = whole.relative_to(Path.home()) if Path.home() in whole.parents else whole.relative_to(whole.anchor)
    return tuple(readable(part) for part in above.parts[-_FOLDERS_KEPT - 1 :]) or ("pages",)


def find_inputs(paths: Iterable[Path], *, pages: bool) -> Inputs:
    """Walk the paths, and sort what is there into documents, other files and problems."""
    problems: list[Problem] = []
    files: dict[Path, Path] = {}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - this one does not raise
            files |= {file.absolute(): file for file in _walk(path, problems)}
        elif os.path.exists(path):  # noqa: PTH110
            files |= {file.absolute(): file for file in (path, *_ocr_beside(path))}
        else:
            problems.append(Problem(readable(path), "there is no such file or folder"))
    inputs = sort_inputs([Offered(file, file) for file in files.values()], lambda _: pages)
    return Inputs(inputs.found, inputs.passed_over, problems, pages)


def sort_inputs(files: Sequence[Offered], are_pages: Callable[[Sequence[Offered]], bool]) -> Inputs:
    """The documents among the files. `are_pages` says whether the images of a folder are one issue."""
    sorts = {each: sort_file(each.file, each.shown.name) for each in files}
    by_name = {each.shown: each for each in files}
    pairs = pair_with_scans({each.shown: sort.kind for each, sort in sorts.items()})
    other_ocr = {by_name[scan].file: by_name[ocr] for scan, ocr in pairs.items()}
    used, inputs = set(other_ocr.values()), Inputs()

    def add(path: PurePath, parts: Sequence[Offered]) -> None:
        own = tuple(part.file for part in parts)
        names = tuple(readable(part.shown.name) for part in parts)
        inputs.found.append(Input(Path(path), own, (), names, {f: other_ocr[f] for f in own if f in other_ocr}))

    for folder, pages in _pages_by_folder(sorts).items():
        if are_pages(pages):
            add(folder, pages)
            used.update(pages)
    for each, sort in sorts.items():
        if each in used:
            continue
        if sort.kind in (Kind.OTHER, Kind.OCR):
            inputs.passed_over.append(Problem(readable(str(each.shown)), sort.cause or _NO_SCAN))
        else:
            add(each.shown, [each])
    return inputs


def _pages_by_folder(sorts: Mapping[Offered, Sorted]) -> dict[PurePath, list[Offered]]:
    """Each folder's images in order. An unreadable file that is numbered among them keeps its place."""
    folders: dict[PurePath, list[Offered]] = defaultdict(list)
    for each in (each for each, sort in sorts.items() if sort.kind is Kind.IMAGE):
        folders[each.shown.parent].append(each)
    stems = {(page.shown.parent, page.shown.stem) for pages in folders.values() for page in pages}
    series = {(folder, _unnumbered(stem)) for folder, stem in stems}
    for each in (each for each, sort in sorts.items() if sort.may_be_a_page):
        folder, stem = each.shown.parent, each.shown.stem
        if (folder, _unnumbered(stem)) in series and (folder, stem) not in stems:
            folders[folder].append(each)
    return {folder: sorted(pages, key=lambda page: natural_key(page.shown.name)) for folder, pages in folders.items()}


def _unnumbered(stem: str) -> str:
    return re.sub(r"\d+", "0", stem.casefold())


def _ocr_beside(file: Path) -> list[Path]:
    """Another engine's reading of a file that was asked for by name."""
    if (kind := sort_file(file, file.name).kind) not in (Kind.IMAGE, Kind.PAGED):
        return []
    alike = file.parent.glob(f"{escape(file.stem)}[._-]*")
    beside: dict[PurePath, Kind] = {other: sort_file(other, other.name).kind for other in alike}
    return [Path(ocr) for scan, ocr in pair_with_scans({**beside, file: kind}).items() if scan == file]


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
