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
from dipzine.pages.stored import stored_pages
from dipzine.pipeline.house_rules import checked_settings
from dipzine.pipeline.indexing import check_index
from dipzine.pipeline.staleness import document_key
from dipzine.progress import OnProgress, Progress, Stage, in_turn
from dipzine.wording import counted, readable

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
    """Hash every original, and then check all the rest under the archive's lock."""
    folder.check()
    # Originals never change, so the long part keeps no writer waiting.
    files = sorted(path for path in folder.originals.folder.rglob("*") if path.is_file() and path.name[0] != ".")
    hashes = {path: _hash(path) for path in in_turn(Stage.CHECKING_ORIGINALS, files, progress)}
    with folder.writing(lambda: progress(Progress(Stage.WAITING_FOR_LOCK, 0, 0)) if progress else None):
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
    """The originals' flaws. `names` is None if the log cannot be read, and then nothing can be called an orphan."""
    named = {folder.originals.path(sha256): name for sha256, name in (names or {}).items()}
    for path in sorted({*named, *hashes}):
        where = _within(folder, path)
        what = f"The original of {named[path]}" if path in named else "This original"
        is_unnamed = names is not None and path not in named
        if not path.exists():
            yield Flaw(State.MISSING, where, f"{what} is missing. {_COPY_BACK}")
        elif is_unnamed:
            yield _of_unnamed_original(folder, path)
        elif (found := hashes.get(path) or _hash(path)) != path.name:
            yield Flaw(State.ALTERED, where, f"{what} {'has changed' if found else 'cannot be read'}. {_COPY_BACK}")
    if names is not None:
        yield from _of_orphaned_pages(folder, hashes, names)


def _of_unnamed_original(folder: Folder, path: Path) -> Flaw:
    where = _within(folder, path)
    if folder.page_store.page(path.name, 1):
        message = "This original was read, but its entry has gone from the decisions. Restore them from a backup."
        return Flaw(State.MISSING, where, message)
    return Flaw(State.ORPHANED, where, "No decision names this file. If you want it, ingest a copy of it.")


def _of_orphaned_pages(folder: Folder, hashes: Mapping[Path, str | None], names: Mapping[str, str]) -> Iterator[Flaw]:
    for path in sorted(folder.page_store.folder.glob("*/*")):
        has_original = path.name in names or folder.originals.path(path.name) in hashes
        if not has_original and not path.name.startswith("."):
            yield Flaw(State.ORPHANED, _within(folder, path), "These pages are of no original that the archive has.")


def _within(folder: Folder, path: Path) -> str:
    return readable(path.relative_to(folder.root).as_posix())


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
    for document in in_turn(Stage.CHECKING_PAGES, current, progress):
        yield from _of_pages(folder, catalogue, document)
    if behind := len(documents) - len(current):
        yield Flaw(State.UNFINISHED, name, f"It is behind on {counted(behind, 'file')}. `dipzine ingest` sees to that.")


def _of_pages(folder: Folder, catalogue: Catalogue, document: Document) -> Iterator[Flaw]:
    pages, listed = list(stored_pages(folder, document)), catalogue.pages(document.id)
    lost = {part.sha256 for part, _, page in pages if not page}
    lost |= {part.sha256 for part in document.parts if not folder.page_store.contents(part.sha256)}
    for sha256 in sorted(lost):
        message = f"Stored pages of {document.name} are missing or damaged. `dipzine rebuild` reads them again."
        yield Flaw(State.MISSING, f"readings/{sha256[:2]}/{sha256}", message)
    if not lost and [page.text for _, _, page in pages if page] != [page.text for page in listed]:
        yield Flaw(State.ALTERED, folder.catalogue_file.name, f"The text of {document.name} has changed. {_REBUILD}")
