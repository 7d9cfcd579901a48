"""Checks an archive against itself, and changes nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.originals import sha256_of
from dipzine.pipeline.house_rules import checked_settings
from dipzine.pipeline.inputs import readable
from dipzine.pipeline.page_text import kept_pages
from dipzine.pipeline.results import WAITING, OnProgress, Progress, in_turn
from dipzine.pipeline.run import document_key
from dipzine.queries.searching import check_index
from dipzine.wording import counted

_REBUILD = "`dipzine rebuild` makes it again."
_COPY_BACK = "Copy it back from a backup's data/ folder, or ingest the file again."


class State(StrEnum):
    MISSING = "missing"
    ALTERED = "altered"
    ORPHANED = "orphaned"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Flaw:
    """`path` is within the archive. What is orphaned or unfinished is no damage: a stopped ingest leaves it."""

    state: State
    path: str
    message: str


@dataclass(frozen=True, slots=True)
class Verification:
    originals: int
    flaws: tuple[Flaw, ...]
    sound: bool


def verify(folder: Folder, progress: OnProgress | None) -> Verification:
    folder.check()
    # Originals never change, so the long part keeps no writer waiting.
    files = sorted(path for path in folder.originals.folder.rglob("*") if path.is_file() and path.name[0] != ".")
    hashes = {path: _hash(path) for path in in_turn("Checking originals", files, progress)}
    with folder.writing(lambda: progress(Progress(WAITING, 0, 0)) if progress else None):
        flaws = list(_flaws(folder, hashes, progress))
    return Verification(len(files), tuple(flaws), not any(f.state in (State.MISSING, State.ALTERED) for f in flaws))


def _hash(path: Path) -> str | None:
    try:
        return sha256_of(path)
    except OSError:
        return None


def _flaws(folder: Folder, hashes: Mapping[Path, str | None], progress: OnProgress | None) -> Iterator[Flaw]:
    names, documents = None, None
    try:
        names, documents = folder.decisions.original_names(), folder.decisions.documents()
    except ArchiveError as error:
        yield Flaw(State.ALTERED, folder.decisions.path.name, str(error))
    yield from _of_originals(folder, hashes, names)
    try:
        checked_settings(folder.settings)
    except ArchiveError as error:
        yield Flaw(State.ALTERED, folder.settings.name, str(error))
    index_stage: str | None = "whole" if documents else None
    try:
        with folder.catalogue() as catalogue:
            yield from _of_catalogue(folder, catalogue, documents, progress)
            index_stage = catalogue.stage_key("index")
    except ArchiveError as error:
        if folder.catalogue_file.exists():
            yield Flaw(State.ALTERED, folder.catalogue_file.name, str(error))
        elif documents != {}:
            yield Flaw(State.MISSING, folder.catalogue_file.name, f"The catalogue is missing. {_REBUILD}")
    faults = check_index(folder) if index_stage else []  # The first ingest makes the index last.
    if faults and index_stage == "changing":
        yield Flaw(State.UNFINISHED, folder.index.name, "An update of it was stopped. `dipzine ingest` finishes it.")
    else:
        state = State.ALTERED if folder.index.exists() else State.MISSING
        yield from (Flaw(state, folder.index.name, fault) for fault in faults)


def _of_originals(folder: Folder, hashes: Mapping[Path, str | None], names: Mapping[str, str] | None) -> Iterator[Flaw]:
    named = {folder.originals.path(sha256): name for sha256, name in (names or {}).items()}
    for path in sorted({*named, *hashes}):
        where, found = readable(path.relative_to(folder.root).as_posix()), hashes.get(path) or _hash(path)
        what = f"The original of {named[path]}" if path in named else "This original"
        if not path.exists():
            yield Flaw(State.MISSING, where, f"{what} is missing. {_COPY_BACK}")
        elif found != path.name and (path in named or names is None):
            yield Flaw(State.ALTERED, where, f"{what} {'has changed' if found else 'cannot be read'}. {_COPY_BACK}")
        elif path in named or names is None:
            continue
        elif folder.readings.page(path.name, 1):
            message = "This original was read, but its entry has gone from the decisions. Restore them from a backup."
            yield Flaw(State.MISSING, where, message)
        else:
            yield Flaw(State.ORPHANED, where, "No decision names this file. If you want it, ingest a copy of it.")
    for path in sorted(folder.readings.folder.glob("*/*")) if names is not None else ():
        if path.name not in (names or {}) and folder.originals.path(path.name) not in hashes and path.name[0] != ".":
            where = readable(path.relative_to(folder.root).as_posix())
            yield Flaw(State.ORPHANED, where, "These readings are of no original that the archive has.")


def _of_catalogue(
    folder: Folder, catalogue: Catalogue, documents: Mapping[str, Document] | None, progress: OnProgress | None
) -> Iterator[Flaw]:
    name, log = folder.catalogue_file.name, folder.decisions
    if fault := catalogue.fault():
        yield Flaw(State.ALTERED, name, f"The catalogue is damaged ({fault}). {_REBUILD}")
        return
    if documents is None:
        return
    if not log.begins_with(catalogue.stage_key("log")):
        message = (
            "Entries have been changed or lost. Restore it from a backup or, if you meant that, `dipzine rebuild`."
        )
        yield Flaw(State.ALTERED if log.path.exists() else State.MISSING, log.path.name, message)
    kept = catalogue.document_keys()
    current = [document for id, document in documents.items() if kept.get(id) == document_key(document)]
    for document in in_turn("Checking pages", current, progress):
        yield from _of_pages(folder, catalogue, document)
    if behind := len(documents) - len(current):
        yield Flaw(State.UNFINISHED, name, f"It is behind on {counted(behind, 'file')}. `dipzine ingest` sees to that.")


def _of_pages(folder: Folder, catalogue: Catalogue, document: Document) -> Iterator[Flaw]:
    pages, listed = list(kept_pages(folder, document)), catalogue.pages(document.id)
    lost = {part.sha256 for part, _, page in pages if not page}
    lost |= {part.sha256 for part in document.parts if not folder.readings.contents(part.sha256)}
    for sha256 in sorted(lost):
        message = f"Readings of {document.name} are missing or damaged. `dipzine rebuild` reads those pages again."
        yield Flaw(State.MISSING, f"readings/{sha256[:2]}/{sha256}", message)
    if not lost and [page.text for _, _, page in pages if page] != [page.text for page in listed]:
        yield Flaw(State.ALTERED, folder.catalogue_file.name, f"The text of {document.name} has changed. {_REBUILD}")
