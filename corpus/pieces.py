"""The pieces of a file that holds several issues, and where a page is once the file is divided or made whole again."""

import hashlib
from collections.abc import Iterable

from corpus.changes import Decision, Division

Range = tuple[int, int]


def piece_id(whole: str, pages: Range) -> str:
    return hashlib.sha256(f"{whole}:{pages[0]}-{pages[1]}".encode()).hexdigest()


class Pieces:
    """Knows every piece that there has ever been, so that what was said of a page follows that page."""

    def __init__(self, history: Iterable[Decision], standing: Iterable[Decision]) -> None:
        self._origins = {
            piece_id(entry.document, pages): (entry.document, pages)
            for entry in history
            if isinstance(entry, Division)
            for pages in entry.ranges
        }
        self.ranges = {entry.document: entry.ranges for entry in standing if isinstance(entry, Division)}

    def __contains__(self, document: str) -> bool:
        return document in self._origins

    def now(self, document: str, page: int) -> tuple[str, int]:
        """The document that has this page today, and its number there."""
        if document in self._origins:
            document, (first, _) = self._origins[document]
            page += first - 1
        for first, last in self.ranges.get(document, ()):
            if first <= page <= last:
                return piece_id(document, (first, last)), page - first + 1
        return document, page

    def pages_of(self, document: str) -> list[tuple[str, int]]:
        """Where the pages of a piece, or of a file that is now divided, are today. Empty for any other document."""
        if document in self._origins:
            first, last = self._origins[document][1]
        else:
            first, last = 1, max((last for _, last in self.ranges.get(document, ())), default=0)
        return [self.now(document, page) for page in range(1, last - first + 2)]
