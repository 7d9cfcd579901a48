"""Checks an archive against itself, and changes nothing."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from corpus.bags import is_bag
from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.errors import ArchiveError
from corpus.folder import Folder
from corpus.originals import sha256_of
from corpus.storage import storage_warning
from dipzine.pages.stored import stored_pages
from dipzine.pipeline.house_rules import checked_settings
from dipzine.pipeline.indexing import check_index
from dipzine.pipeline.public import public_is_behind
from dipzine.pipeline.staleness import document_key
from dipzine.pipeline.to_do import Step, decisions_key, to_do_in
from dipzine.progress import OnProgress, Progress, Stage, in_turn
from dipzine.wording import counted, readable

_REBUILD = "`dipzine rebuild` makes it again."
_FINISH = "`dipzine ingest` finishes it."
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
    warnings: tuple[str, ...] = ()


def verify(folder: Folder, progress: OnProgress | None) -> Verification:
    """Hash every original, and then check all the rest under the archive's lock."""
    folder.check()
    # Originals never change, so the long part keeps no writer waiting.
    files = sorted(path for path in folder.originals.folder.rglob("*") if path.is_file() and path.name[0] != ".")
    hashes = {path: _hash(path) for path in in_turn(Stage.CHECKING_ORIGINALS, files, progress)}
    lock = folder.writing(lambda: progress(Progress(Stage.WAITING_FOR_LOCK, 0, 0)) if progress else None)
    with lock if folder.is_writable() else nullcontext():
        flaws = list(_flaws(folder, hashes, progress))
    sound = not any(flaw.state in (State.MISSING, State.ALTERED) for flaw in flaws)
    return Verification(len(files), tuple(flaws), sound, tuple(filter(None, [storage_warning(folder.root)])))


def _hash(path: Path) -> str | None:
    try:
        return sha256_of(path)
    except OSError:
        return None


def _flaws(folder: Folder, hashes: Mapping[Path, str | None], progress: OnProgress | None) -> Iterator[Flaw]:
    names, documents = None, None
    try:
        names, documents = folder.decisions.original_names(), folder.decisions.documents()
        folder.require_whole_log()
    except ArchiveError as error:
        yield Flaw(State.ALTERED, folder.decisions.path.name, str(error))
    yield from _of_originals(folder, hashes, names)
    try:
        checked_settings(folder.settings)
    except ArchiveError as error:
        yield Flaw(State.ALTERED, folder.settings.name, str(error))
    if _is_a_backup(folder):
        return
    step = Step.WHOLE if documents else Step.NOT_BEGUN
    try:
        with folder.catalogue() as catalogue:
            yield from _of_catalogue(folder, catalogue, documents, progress)
            step = to_do_in(catalogue).step
    except ArchiveError as error:
        if folder.has_catalogue():
            yield Flaw(State.ALTERED, folder.catalogue_file.name, str(error))
        elif documents != {}:
            yield Flaw(State.MISSING, folder.catalogue_file.name, str(error))
    if step in (Step.WHOLE, Step.READING):  # Otherwise the index may be half changed, or not made yet.
        yield from _of_index(folder)
        yield from _of_public(folder) if documents and not folder.decisions.lines_lost() else ()


def _is_a_backup(folder: Folder) -> bool:
    """Whether this is the payload of a bag, which has no catalogue or index."""
    return is_bag(folder.root.parent) and not folder.catalogue_file.exists()


def _of_index(folder: Folder) -> Iterator[Flaw]:
    state = State.ALTERED if folder.index.exists() else State.MISSING
    return (Flaw(state, _within(folder, folder.index), fault) for fault in check_index(folder))


def _of_public(folder: Folder) -> Iterator[Flaw]:
    public, where = folder.public, _within(folder, folder.public.derived)
    if public_is_behind(folder):
        yield Flaw(State.UNFINISHED, where, f"The public's pages have not followed a withholding. {_FINISH}")
    elif public.derived.exists():
        if not public.has_sound_catalogue():
            yield Flaw(State.ALTERED, where, f"The public's catalogue is damaged. {_REBUILD}")
        yield from _of_index(public)


def _of_stopped_work(folder: Folder, catalogue: Catalogue, behind: int) -> Iterator[Flaw]:
    """What is left to do. The catalogue is `behind` on so many files."""
    name, left = folder.catalogue_file.name, to_do_in(catalogue)
    if behind:
        yield Flaw(State.UNFINISHED, name, f"It is behind on {counted(behind, 'file')}. `dipzine ingest` sees to that.")
    elif left.step is not Step.WHOLE or left.followed != decisions_key(folder):
        yield Flaw(State.UNFINISHED, name, f"An update of it was stopped. {_FINISH}")
    for failure in left.failures:
        yield Flaw(State.UNFINISHED, name, f"{failure.name}: {failure.cause}. `dipzine ingest` tries again.")
    if folder.draft.derived.exists():
        message = "A rebuild was stopped, and the old catalogue is still in use. `dipzine rebuild` starts it again."
        yield Flaw(State.UNFINISHED, _within(folder, folder.draft.derived), message)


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
    if not log.begins_with(catalogue.stage_key("log")) and not log.lines_lost():
        message = "Entries have been changed. Restore it from a backup or, if you meant that, `dipzine rebuild`."
        yield Flaw(State.ALTERED if log.path.exists() else State.MISSING, log.path.name, message)
    kept = catalogue.document_keys()
    current = [document for id, document in documents.items() if kept.get(id) == document_key(document)]
    for document in in_turn(Stage.CHECKING_PAGES, current, progress):
        yield from _of_pages(folder, catalogue, document)
    if not log.lines_lost():
        yield from _of_stopped_work(folder, catalogue, len(documents) - len(current))


def _of_pages(folder: Folder, catalogue: Catalogue, document: Document) -> Iterator[Flaw]:
    pages, listed = list(stored_pages(folder, document)), catalogue.pages(document.id)
    lost = {part.sha256 for part, _, page in pages if not page}
    lost |= {part.sha256 for part in document.parts if not folder.page_store.contents(part.sha256)}
    for sha256 in sorted(lost):
        message = f"Stored pages of {document.name} are missing or damaged. `dipzine rebuild` reads them again."
        yield Flaw(State.MISSING, f"readings/{sha256[:2]}/{sha256}", message)
    if not lost and [page.text for _, _, page in pages if page] != [page.text for page in listed]:
        yield Flaw(State.ALTERED, folder.catalogue_file.name, f"The text of {document.name} has changed. {_REBUILD}")
