"""What the archivist has said about people, zines, games and holdings, which overrides our guesses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from msgspec.structs import replace as changed

from corpus.changes import Details, Review
from corpus.curation import Contact, Hiding, Rename, Seating
from corpus.decisions import Accession, Decision, Document, HoldingsRow, Import, Marking, Merge, Split
from extract.mastheads.titles import title_key
from extract.source import IssueRef


@dataclass(slots=True)
class Overrides:
    """`splits` hold pairs to keep apart and files that were split off. A later word on a pair replaces an earlier.

    `reviews` says whether each doubtful record is confirmed or dismissed. Whatever has been renamed goes here by
    the name that the pages give it.
    """

    merges: list[Merge] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    markings: list[Marking] = field(default_factory=list)
    imports: dict[str, tuple[HoldingsRow, ...]] = field(default_factory=dict)
    reviews: dict[str, str] = field(default_factory=dict)
    renames: list[Rename] = field(default_factory=list)
    hidings: list[Hiding] = field(default_factory=list)
    seatings: list[Seating] = field(default_factory=list)
    contact: str | None = None
    boxes: dict[str, str] = field(default_factory=dict)
    # Those given since the last import, which they override.
    details: list[Details] = field(default_factory=list)

    @classmethod
    def of(cls, log: Iterable[Decision]) -> "Overrides":
        """What stands after these entries, taken in order."""
        overrides = cls()
        for entry in log:
            overrides._add(entry)
        return overrides

    def _add(self, entry: Decision) -> None:
        match entry:
            case Merge():
                first, other = (self._as_printed(entry.what, name) for name in (entry.name, entry.other))
                self._forget_rename(entry.what, other)
                entry = changed(entry, name=first, other=other)
                self.splits = [split for split in self.splits if not _undoes(entry, split)]
                self.merges.append(entry)
            case Split():
                entry = changed(entry, name=self._as_printed(entry.what, entry.name))
                self.merges = [merge for merge in self.merges if not _undoes(merge, entry)]
                self.splits.append(entry)
            case Accession() if entry.box:
                self.boxes[entry.document] = entry.box
            case Review() if entry.of_record:
                self.reviews[entry.finding] = entry.status
            case Rename() | Hiding() | Seating() | Contact():
                self._curate(entry)
            case Marking():
                self.markings.append(entry)
            case Import():
                self.imports.pop(entry.name, None)
                self.imports[entry.name] = entry.rows
                self.details.clear()
            case Details():
                if entry.zine:
                    self.splits = [s for s in self.splits if (s.what, s.document) != ("zine", entry.document)]
                self.details.append(entry)

    def _curate(self, entry: Rename | Hiding | Seating | Contact) -> None:
        match entry:
            case Rename():
                entry = changed(entry, name=self._as_printed(entry.what, entry.name))
                self._forget_rename(entry.what, entry.name)
                self.renames += [entry] * (entry.new != entry.name)
            case Hiding() if not entry.documents:
                self.hidings.append(changed(entry, name=self._as_printed(entry.what, entry.name)))
            case Seating():
                self.seatings.append(changed(entry, game=self._as_printed("game", entry.game)))
            case Contact():
                self.contact = entry.text

    def _as_printed(self, what: str, name: str) -> str:
        return next((each.name for each in self.renames if (each.what, each.new) == (what, name)), name)

    def _forget_rename(self, what: str, name: str) -> None:
        self.renames = [each for each in self.renames if (each.what, each.name) != (what, name)]

    def merged(self, what: str) -> list[tuple[str, str]]:
        """A new name is merged with the old, so that it means the same if an issue comes to print it."""
        merges = [(merge.name, merge.other) for merge in self.merges if merge.what == what]
        return merges + [(each.new, each.name) for each in self.renamed(what)]

    def renamed(self, what: str) -> list[Rename]:
        return [each for each in self.renames if each.what == what]

    def hidden(self, what: str) -> list[Hiding]:
        return [each for each in self.hidings if each.what == what]

    def apart(self, what: str) -> list[tuple[str, str]]:
        return [(s.name, s.other) for s in self.splits if s.what == what and s.other and not s.document]

    def split_off(self, what: str) -> list[tuple[str, str]]:
        return [(s.name, s.document) for s in self.splits if s.what == what and s.document]

    def rows(self) -> list[HoldingsRow]:
        return [row for rows in self.imports.values() for row in rows]

    def stated(self, documents: Mapping[str, Document]) -> dict[str, Document]:
        """The documents, with what the archivist's catalogue says of each in place of our guesses."""
        stated = dict(documents)
        files = FileNames(documents.values()) if self.imports else None
        for row in self.rows():
            if files and (document := files.find(row.file)):
                stated[document.id] = document.described(Details(document.id, row.zine, row.number, row.date))
        for entry in self.details:
            if entry.document in stated and self.imports:
                stated[entry.document] = stated[entry.document].described(entry)
        return stated

    def retitled(self, issues: Mapping[str, IssueRef]) -> dict[str, IssueRef]:
        titles: dict[str, str] = {}
        for name, other in self.merged("zine"):
            titles = {key: name if title_key(title) == title_key(other) else title for key, title in titles.items()}
            titles[title_key(other)] = titles.get(title_key(name), name)
        moved = {split.document: split.other for split in self.splits if split.what == "zine" and split.document}
        if not titles and not moved:
            return dict(issues)
        zines = {id: moved.get(id) or issue.zine for id, issue in issues.items()}
        return {id: replace(issues[id], zine=titles.get(title_key(zine or ""), zine)) for id, zine in zines.items()}


def _undoes(merge: Merge, split: Split) -> bool:
    names = {merge.name.casefold(), merge.other.casefold()}
    return merge.what == split.what and names == {split.name.casefold(), (split.other or split.name).casefold()}


class FileNames:
    """Finds the one document that a catalogue's file name or path means."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._named: dict[str, list[tuple[Document, tuple[str, ...]]]] = {}
        for document in documents:
            for place in document.places:
                for name in {place[-1], place[-1].rpartition(".")[0]}:
                    self._named.setdefault(name.casefold(), []).append((document, place))

    def find(self, path: str | None) -> Document | None:
        *folders, name = (path or "").replace("\\", "/").casefold().split("/")
        found = self._named.get(name, []) if name else []
        if len({document.id for document, _ in found}) > 1 and folders:
            found = [(d, place) for d, place in found if [part.casefold() for part in place[-2:-1]] == folders[-1:]]
        return found[0][0] if len({document.id for document, _ in found}) == 1 else None
