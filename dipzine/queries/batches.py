"""Each ingest as a named batch, with the manifest of what it took in and changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from corpus.changes import Decision, Intake, change_id, standing
from corpus.decisions import Accession
from corpus.folder import Folder
from dipzine.errors import NotFound
from dipzine.wording import counted

_MOST_TOLD = 3


@dataclass(frozen=True, slots=True)
class BatchFile:
    """A line of a manifest. `path` is where it came from, and `originals` are the SHA-256 hashes of its files.

    `changes` are in words, for a file that is not `new`.
    """

    id: str
    path: str
    originals: tuple[str, ...]
    new: bool
    changes: tuple[str, ...]
    donor: str | None
    terms: str | None
    box: str | None


@dataclass(frozen=True, slots=True)
class Manifest:
    """A batch and its files. `id` is for `undo`, and `at` is in UTC."""

    id: str
    name: str
    at: str
    undone: bool
    files: tuple[BatchFile, ...]

    @property
    def summary(self) -> str:
        new, changed = sum(file.new for file in self.files), [file for file in self.files if file.changes]
        told = [f"{file.path.rpartition('/')[2]}: {', '.join(file.changes)}" for file in changed[:_MOST_TOLD]]
        more = "; and others" * (len(changed) > _MOST_TOLD)
        changes = f" and changed {len(changed):,} ({'; '.join(told)}{more})" if changed else ""
        return f"Batch “{self.name}” added {counted(new, 'file')}{changes}"


def manifests(log: Sequence[Decision]) -> list[Manifest]:
    """The batches in a log's whole history, oldest first."""
    files: dict[str | None, list[BatchFile]] = defaultdict(list)
    held: set[str] = set()
    marked = list(zip(log, standing(log), strict=True))
    for entry, holds in marked:
        if isinstance(entry, Accession):
            files[entry.batch].append(_line(entry, new=entry.document not in held and not entry.changed))
            held.update([entry.document] if holds else [])
    return [
        Manifest(change_id(entry), entry.name, entry.at, not holds, tuple(files[change_id(entry)]))
        for entry, holds in marked
        if isinstance(entry, Intake)
    ]


def find_batch(folder: Folder, name: str) -> Manifest:
    """The latest batch with this id or name."""
    for batch in reversed(manifests(folder.decisions.history())):
        if name in (batch.id, batch.name):
            return batch
    raise NotFound(f"The archive has no batch '{name}'. `dipzine batches` lists them.")


def _line(entry: Accession, *, new: bool) -> BatchFile:
    path, originals = "/".join((*entry.folders, entry.name)), tuple(part.sha256 for part in entry.parts)
    return BatchFile(entry.document, path, originals, new, entry.changed, entry.donor, entry.terms, entry.box)
