"""Sees that no answer comes from work that was left half done: it is finished first, or the reader is told."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from corpus.errors import ArchiveError, NotFollowed
from corpus.files import copy_folder, write_whole
from corpus.folder import Folder
from dipzine.keys import key_of
from dipzine.pipeline import run
from dipzine.pipeline.public import follow_withholdings, public_is_behind
from dipzine.pipeline.to_do import Step, is_behind, is_unfinished, to_do
from dipzine.progress import OnProgress, Problem
from dipzine.wording import counted, listed, readable
from ingest.errors import MissingProgram
from search.store import engine_in_use

_BUSY = "Another dipzine is bringing the archive up to date"
_MOST_NAMED = 3


def finished(folder: Folder, progress: OnProgress | None = None, *, for_public: bool = False) -> Folder:
    """The archive to read from, with stopped work finished, but for unread files. Work in progress is left alone.

    An archive that cannot be written is finished in a stand-in. What is read `for_public` must also have been made by
    today's code, since older code may have shown more.
    """
    folder.check()
    folder.require_whole_log()
    if not folder.is_writable():
        if _is_usable_as_it_is(folder, for_public):
            return folder
        folder = _stand_in(folder)
        if not folder.has_catalogue():
            run.catch_up(folder, progress)
    if _needs_work(folder, for_public) and not folder.has_writer():
        run.catch_up(folder, progress)
    return folder


def _needs_work(folder: Folder, for_public: bool) -> bool:
    return is_unfinished(folder) or (for_public and to_do(folder).code != run.pipeline_code())


def _is_usable_as_it_is(folder: Folder, for_public: bool) -> bool:
    if folder.is_read_only() and engine_in_use(folder.index) == "tantivy":  # It writes a lock even to search.
        return False
    with suppress(ArchiveError):
        return not _needs_work(folder, for_public) and not (for_public and public_is_behind(folder))
    return False


def _stand_in(folder: Folder) -> Folder:
    """The archive with a copy of what is derived in the user's cache folder. It is kept until the archive changes."""
    from platformdirs import user_cache_path

    place = user_cache_path("dipzine", appauthor=False) / "read-only" / key_of(readable(folder.root))
    files = [path for path in (*folder.root.glob("catalogue.sqlite*"), folder.finding_records) if path.exists()]
    stamp = key_of(folder.decisions.seal(), [(path.name, path.stat().st_mtime_ns) for path in sorted(files)]).encode()
    if not (place / "stamp").exists() or (place / "stamp").read_bytes() != stamp:
        shutil.rmtree(place, ignore_errors=True)
        place.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in files:
            shutil.copyfile(path, place / path.name)
        copy_folder(folder.index, place / folder.index.name)
        write_whole(place / "stamp", stamp)
    return Folder(folder.root, stand_in=place)


def follow_decisions(folder: Folder) -> None:
    """Bring the public's catalogue, the replay and the index into line. Raises ArchiveError if a job fails."""
    require_success(run.catch_up(folder).problems if is_behind(folder) else follow_withholdings(folder))


def require_success(problems: Sequence[Problem]) -> None:
    if problems:
        raise ArchiveError("; ".join(f"{problem.name}: {problem.cause}" for problem in problems[:_MOST_NAMED]))


@contextmanager
def saying_it_is_saved(change: str) -> Iterator[None]:
    """Turn a failure that comes after a change was logged into NotFollowed."""
    try:
        yield
    except (ArchiveError, MissingProgram, OSError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise NotFollowed(
            f"The change is saved ({change}), but the games and the search have not followed it. {cause}. "
            "`dipzine ingest` tries again."
        ) from error


def require_complete(folder: Folder) -> None:
    """Raise ArchiveError unless the catalogue has all that it should. Files that are being read may be lacking."""
    left = to_do(folder)
    if left.step not in (Step.WHOLE, Step.READING) or is_behind(folder):
        raise ArchiveError(f"{_BUSY}. Run this command again when it has finished.")
    for sentence in left_undone(folder):
        raise ArchiveError(sentence)


def notices(folder: Folder) -> Iterator[str]:
    """A sentence for each reason why answers may be incomplete, with what to do. Nothing is changed or raised."""
    with suppress(ArchiveError, OSError):
        yield from log_notices(folder)
        if not is_unfinished(folder):
            yield from left_undone(folder)
        elif folder.has_writer():
            yield f"{_BUSY}, so this answer may be incomplete."
        elif folder.is_writable():
            yield "Some work was stopped before its end. `dipzine ingest` finishes it."


def log_notices(folder: Folder) -> Iterator[str]:
    """A sentence for half a line in the log, and one for any that was set aside."""
    log = folder.decisions
    if log.is_torn() and not folder.has_writer():
        yield (
            f"{log.path.name} ends in half a line, as after a crash. It is not in force, and the next change moves it "
            f"to {log.set_aside_file.name}. If you meant it, say it again."
        )
    if log.set_aside_file.exists():
        yield (
            f"Half a line of the decisions was set aside in {log.set_aside_file}, and is not in force. "
            "If you meant it, say it again. Then delete that file."
        )


def left_undone(folder: Folder) -> Iterator[str]:
    """A sentence for the files that are unread, and one for the jobs that failed, if there are any."""
    left = to_do(folder)
    if left.unread:
        yield f"An ingest was stopped with {counted(left.unread, 'file')} unread. `dipzine ingest` finishes it."
    if left.failures:
        names = list(dict.fromkeys(failure.name for failure in left.failures))
        named = listed(names[:_MOST_NAMED] + ["others"] * (len(names) > _MOST_NAMED))
        yield f"Work on {named} failed, so games or records are missing. `dipzine ingest` tries again, and says why."
