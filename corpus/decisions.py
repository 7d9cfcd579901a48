"""The append-only log of what came in and what the archivist said about it: one JSON object a line."""

import hashlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache, reduce, wraps
from pathlib import Path, PurePath
from typing import Annotated, TypeVar

import msgspec

from corpus.changes import Correction, Details, Ordering, Removal, standing
from corpus.changes import Decision as Decision
from corpus.curation import CURATIONS, Addition, Hiding
from corpus.donations import Donation, with_donation
from corpus.errors import ArchiveError
from corpus.log_file import LogFile
from corpus.pieces import Pieces, Range, piece_id
from corpus.register_decisions import EnteredResult, RegisterImport
from extract.mastheads.file_names import read_file_name

_Hash = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-z]+$")]  # It becomes part of a path.

T = TypeVar("T")


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    """One original of a document. `other_ocr` is the hash of another engine's reading of it, an original too."""

    sha256: _Hash
    name: str
    other_ocr: _Hash | None = None


class Accession(Decision, frozen=True, tag="accession"):
    """A file, or a folder of page images, was taken in. `folders` are those that held it, outermost first.

    `batch` is the id of its batch's entry. `changed` says in words what it changed, if the file was held already.
    A file that is `screened` is held back if it seems to be no zine.
    """

    document: str
    name: str
    parts: tuple[Part, ...]
    folders: tuple[str, ...] = ()
    zine: str | None = None
    number: str | None = None
    date: str | None = None
    lang: str | None = None
    limits: dict[str, float] = msgspec.field(default_factory=dict)
    donor: str | None = None
    terms: str | None = None
    box: str | None = None
    batch: str | None = None
    changed: tuple[str, ...] = ()
    screened: bool = False


class Merge(Decision, frozen=True, tag="merge"):
    """Two people, zines or games, as `what` says, are one, known as `name`."""

    what: str
    name: str
    other: str


class Split(Decision, frozen=True, tag="split"):
    """`name` and `other` are two. With a `document`, `name` there is another's; a zine there is called `other`."""

    what: str
    name: str
    other: str | None = None
    document: str | None = None


class Marking(Decision, frozen=True, tag="marking"):
    """Issues that are `never-published`, held on `paper` only, held `elsewhere`, `wanted`, or `clear` of any mark.

    The one issue `all` is the whole zine. `archive` is the other archive that holds them.
    """

    zine: str
    issues: tuple[str, ...]
    status: str
    archive: str | None = None


class HoldingsRow(msgspec.Struct, frozen=True, omit_defaults=True):
    """A row of the archivist's catalogue. `number` is set where its issues could be one file's.

    `other` has the cells of the columns that we do not know, by their headings.
    """

    zine: str
    issues: tuple[str, ...]
    number: str | None = None
    date: str | None = None
    file: str | None = None
    box: str | None = None
    other: dict[str, str] = msgspec.field(default_factory=dict)


class Import(Decision, frozen=True, tag="holdings"):
    """The archivist's own catalogue, which replaces any earlier one of the same `name`."""

    name: str
    rows: tuple[HoldingsRow, ...]


_KINDS: tuple[type[Decision], ...] = (*Decision.__subclasses__(), EnteredResult, RegisterImport, *CURATIONS)
KINDS = {str(kind.__struct_config__.tag): kind for kind in _KINDS}


def document_id(parts: Iterable[Part]) -> str:
    """A single file's own hash; for several, the hash of their hashes in order."""
    hashes = [part.sha256 for part in parts]
    return hashes[0] if len(hashes) == 1 else hashlib.sha256("\n".join(hashes).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Document:
    """All that the log says of one document. `places` has each path that it came from, as folders and then a name.

    A piece of a divided file has the first and last of its `pages` there. The `withheld` pages read as blank.
    `cleared` names the details, of `zine`, `number` and `date`, that the archivist says it does not have.
    `curations` add to its records, and hide those that are false.
    `order` is the archivist's reading order for its pages, if one was given.
    """

    id: str
    name: str
    parts: tuple[Part, ...]
    places: tuple[tuple[str, ...], ...]
    zine: str | None
    number: str | None
    date: str | None
    lang: str | None
    limits: dict[str, float]
    corrections: tuple[Correction, ...] = ()
    donations: tuple[Donation, ...] = ()
    pages: Range | None = None
    withheld: tuple[int, ...] = ()
    cleared: tuple[str, ...] = ()
    curations: tuple[Addition | Hiding, ...] = ()
    order: tuple[str, ...] = ()

    @classmethod
    def first(cls, entry: Accession) -> "Document":
        return cls(entry.document, entry.name, entry.parts, (), None, None, None, None, {}).after(entry)

    def after(self, entry: Accession) -> "Document":
        """The document with a later accession's details over its own. It keeps the shortest of its names."""
        name, parts = min((self.name, self.parts), (entry.name, entry.parts), key=lambda n: (len(n[0]), n[0]))
        other_ocr = (new.other_ocr or old.other_ocr for old, new in zip(self.parts, entry.parts, strict=True))
        return Document(
            self.id,
            name,
            tuple(Part(part.sha256, part.name, ocr) for part, ocr in zip(parts, other_ocr, strict=True)),
            tuple(sorted({*self.places, (*entry.folders, entry.name)})),
            entry.zine or self.zine,
            entry.number or self.number,
            entry.date or self.date,
            entry.lang or self.lang,
            self.limits | entry.limits,
            self.corrections,
            with_donation(self.donations, Donation(entry.donor, entry.terms, entry.box)),
            cleared=_still_cleared(self.cleared, entry),
        )

    def piece(self, pages: Range) -> "Document":
        """The document for some of this one's pages. Only the title carries over, and not the number or date."""
        file = PurePath(self.name)
        name = f"{file.stem} (pages {pages[0]}-{pages[1]}){file.suffix}"
        places = tuple((*place[:-1], read_file_name(place[-1]).title or "") for place in self.places)
        id = piece_id(self.id, pages)
        return replace(self, id=id, name=name, places=places, number=None, date=None, pages=pages, cleared=())

    def joined(self, id: str, rest: Sequence["Document"]) -> "Document":
        """The document that this one makes with the files that follow it. The details are this one's."""
        file = PurePath(self.name)
        donations = (donation for each in rest for donation in each.donations)
        return replace(
            self,
            id=id,
            name=f"{file.stem} (and {len(rest)} more){file.suffix}",
            parts=tuple(part for each in (self, *rest) for part in each.parts),
            donations=reduce(with_donation, donations, self.donations),
        )

    def curated(self, entry: Addition | Hiding) -> "Document":
        return replace(self, curations=(*self.curations, entry))

    def described(self, entry: Details) -> "Document":
        def detail(name: str) -> str | None:
            return None if name in entry.cleared else getattr(entry, name) or getattr(self, name)

        cleared = tuple(sorted({*_still_cleared(self.cleared, entry), *entry.cleared}))
        return replace(self, zine=detail("zine"), number=detail("number"), date=detail("date"), cleared=cleared)


def _still_cleared(cleared: Iterable[str], entry: Accession | Details) -> tuple[str, ...]:
    return tuple(name for name in cleared if not getattr(entry, name, None))


def with_accession(known: Document | None, entry: Accession) -> Document:
    return known.after(entry) if known else Document.first(entry)


class _Kind(msgspec.Struct):
    kind: str


def _kept_until_it_grows(read: Callable[["DecisionLog"], T]) -> Callable[["DecisionLog"], T]:
    """Work something out once for each state of the log. Each caller gets a copy of its own."""
    kept = lru_cache(maxsize=1)(lambda log, _: read(log))
    return wraps(read)(lambda log: copy(kept(log, log.snapshot())))


class DecisionLog(LogFile):
    """The log as entries. Reading raises ArchiveError for a line that is damaged, since it may be a withholding."""

    def append(self, entry: Decision) -> None:
        self.append_line(msgspec.json.encode(entry))

    @_kept_until_it_grows
    def entries(self) -> list[Decision]:
        """The entries that have not been undone."""
        log = self.history()
        return [entry for entry, holds in zip(log, standing(log), strict=True) if holds]

    def history(self) -> list[Decision]:
        """Every entry, undone or not."""
        return list(_decoded(self.path, self.snapshot()))

    @_kept_until_it_grows
    def pieces(self) -> Pieces:
        entries = self.entries()
        taken = {entry.document for entry in entries if isinstance(entry, Accession)}
        removed = {entry.document for entry in entries if isinstance(entry, Removal)}
        return Pieces(self.history(), entries, taken - removed)

    @_kept_until_it_grows
    def accessions(self) -> dict[str, Document]:
        """Each file as it was taken in, even if it has since been divided or removed."""
        known: dict[str, Document] = {}
        for entry in self.entries():
            if isinstance(entry, Accession):
                known[entry.document] = with_accession(known.get(entry.document), entry)
            elif isinstance(entry, Details) and entry.document in known:
                known[entry.document] = known[entry.document].described(entry)
        return known

    def ever_taken(self) -> dict[str, Document]:
        """Each file as it was first taken in, even if that has been undone."""
        return {e.document: Document.first(e) for e in reversed(self.history()) if isinstance(e, Accession)}

    def original_names(self) -> dict[str, str]:
        documents = self.ever_taken() | self.accessions()
        parts = [part for document in documents.values() for part in document.parts]
        readings = [part for entry in self.history() if isinstance(entry, Accession) for part in entry.parts]
        names = {part.other_ocr: f"the OCR of {part.name}" for part in readings if part.other_ocr}
        return names | {part.sha256: part.name for part in parts}

    def documents(self, *, removed: bool = False) -> dict[str, Document]:
        """The documents in use, and the `removed` too if asked for. A divided file is there as its pieces, and
        joined files as one document.
        """
        known, pieces = self.accessions(), self.pieces()
        for id, ranges in pieces.ranges.items():
            if whole := known.pop(id, None):
                known |= {piece.id: piece for piece in map(whole.piece, ranges)}
        for id, joining in pieces.joinings.items():
            first, *rest = (known.pop(file) for file in joining.documents)
            known[id] = first.joined(id, rest)
        for entry in self.entries():
            if isinstance(entry, Details) and entry.document in pieces and entry.document in known:
                known[entry.document] = known[entry.document].described(entry)
            elif isinstance(entry, Ordering) and entry.document in known:
                known[entry.document] = replace(known[entry.document], order=entry.pages)
            elif isinstance(entry, Correction):
                id, page = pieces.now(entry.document, entry.page)
                if document := known.get(id):
                    moved = msgspec.structs.replace(entry, document=id, page=page)
                    known[id] = replace(document, corrections=(*document.corrections, moved))
            elif isinstance(entry, Addition | Hiding):
                known |= {
                    id: known[id].curated(own) for id, own in _where_it_bears(entry, pieces).items() if id in known
                }
            elif isinstance(entry, Removal) and not removed:
                known.pop(entry.document, None)
        return known

    def rearranged(self) -> set[str]:
        """The documents that have ever been removed, divided or joined, and what they made. All were once read."""
        removed = {entry.document for entry in self.history() if isinstance(entry, Removal)}
        return removed | self.pieces().ever_rearranged()


def _where_it_bears(entry: Addition | Hiding, pieces: Pieces) -> dict[str, Addition | Hiding]:
    """The entry for each document that has its pages today."""
    if isinstance(entry, Addition):
        id, page = pieces.now(entry.document, entry.page)
        return {id: msgspec.structs.replace(entry, document=id, page=page)}
    heirs = (id for document in entry.documents for id, _ in pieces.pages_of(document))
    return dict.fromkeys((*entry.documents, *heirs), entry)


_last_decoded: tuple[bytes, tuple[Decision, ...]] = (b"", ())


def _decoded(path: Path, data: bytes) -> tuple[Decision, ...]:
    """The entries. If the log has only grown since it was last read, only its new lines are decoded."""
    global _last_decoded
    known, entries = _last_decoded
    if data == known:
        return entries
    if not (known.endswith(b"\n") and data.startswith(known)):
        known, entries = b"", ()
    lines = (data[len(known) :] if known else data.removeprefix(BOM_UTF8)).split(b"\n")
    numbered = enumerate(lines, known.count(b"\n") + 1)
    entries += tuple(_decode(path, line, number) for number, line in numbered if line.strip())
    _last_decoded = data, entries
    return entries


def _decode(path: Path, line: bytes, number: int) -> Decision:
    try:
        kind = msgspec.json.decode(line, type=_Kind).kind
        if kind not in KINDS:
            raise ArchiveError(f"{path}, line {number}, {_unknown_kind(kind)}")
        return msgspec.json.decode(line, type=KINDS[kind])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ArchiveError(
            f"{path}, line {number}, is damaged ({error}). Mend the line or restore the file from a backup."
        ) from error


def _unknown_kind(kind: str) -> str:
    if near := get_close_matches(kind.casefold(), KINDS, n=1, cutoff=0.75):
        return f"has the kind '{kind}', which should probably be '{near[0]}'. Mend the line."
    return f"has the unknown kind '{kind[:40]}'. Mend the line, unless a newer dipzine wrote it."
