"""The pieces of a divided file and the issue that joined files make, and where a page is after either change."""

import hashlib
from collections.abc import Collection, Iterable, Iterator

from corpus.changes import Decision, Division, Joining

Range = tuple[int, int]
# A document and one of its pages.
Place = tuple[str, int]


def piece_id(whole: str, pages: Range) -> str:
    return hashlib.sha256(f"{whole}:{pages[0]}-{pages[1]}".encode()).hexdigest()


def joined_id(joining: Joining) -> str:
    return hashlib.sha256("+".join(joining.documents).encode()).hexdigest()


class Pieces:
    """Knows every piece and joined issue that there has ever been, so that what was said of a page follows that page.

    `ranges` and `joinings` are those that stand. A joining stands only while all its files are `in_use` and whole.
    """

    def __init__(self, history: Iterable[Decision], standing: Collection[Decision], in_use: Collection[str]) -> None:
        self.ranges = {entry.document: entry.ranges for entry in standing if isinstance(entry, Division)}
        self.joinings = _latest_joinings(standing, set(in_use) - self.ranges.keys())
        self._origins: dict[str, list[Place]] = {}
        self._sizes: dict[str, int] = {}
        for entry in history:
            self._remember(entry)
        self._homes: dict[Place, Place] = {}
        pieces = (piece_id(whole, pages) for whole, ranges in self.ranges.items() for pages in ranges)
        for id in (*pieces, *self.joinings):
            self._homes |= {origin: (id, number) for number, origin in enumerate(self._origins[id], 1)}

    def _remember(self, entry: Decision) -> None:
        if isinstance(entry, Division):
            self._sizes[entry.document] = max(last for _, last in entry.ranges)
            for first, last in entry.ranges:
                places = [(entry.document, page) for page in range(first, last + 1)]
                self._origins[piece_id(entry.document, (first, last))] = places
        elif isinstance(entry, Joining):
            self._sizes |= zip(entry.documents, entry.pages, strict=True)
            self._origins[joined_id(entry)] = [place for id in entry.documents for place in self._own_pages(id)]

    def _own_pages(self, file: str) -> Iterator[Place]:
        return ((file, page) for page in range(1, self._sizes.get(file, 0) + 1))

    def __contains__(self, document: str) -> bool:
        """Whether a document is a piece or a joined issue, as against a file."""
        return document in self._origins

    def ever_rearranged(self) -> set[str]:
        """The files that have ever been divided or joined, and what they made."""
        return {*self._sizes, *self._origins}

    def replaced(self) -> set[str]:
        """The files that are now in use only as pieces, or as a part of a joined issue."""
        return {file for file, _ in self._homes}

    def now(self, document: str, page: int) -> Place:
        """The document that has this page today, and its number there."""
        origins = self._origins.get(document, ())
        place = origins[page - 1] if 1 <= page <= len(origins) else (document, page)
        return self._homes.get(place, place)

    def pages_of(self, document: str) -> list[Place]:
        """Where the pages of a piece, a joined issue or a replaced file are today. Empty for any other document."""
        is_replaced = (document, 1) in self._homes
        places = self._own_pages(document) if is_replaced else self._origins.get(document, ())
        return [self._homes.get(place, place) for place in places]


def _latest_joinings(standing: Iterable[Decision], whole_files: set[str]) -> dict[str, Joining]:
    """The joinings of these files by their ids. One that takes a file from an earlier one replaces it."""
    latest: list[Joining] = []
    for entry in standing:
        if isinstance(entry, Joining) and whole_files.issuperset(entry.documents):
            latest = [each for each in latest if set(each.documents).isdisjoint(entry.documents)] + [entry]
    return {joined_id(entry): entry for entry in latest}
