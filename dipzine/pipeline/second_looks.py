"""Gives the replay its second look at a crop, and keeps the answers as OCR is kept."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from corpus.changes import Correction
from corpus.folder import Folder
from dipzine.keys import key_of
from dipzine.pages.anchors import touches
from dipzine.pages.stored import NO_LIMITS
from extract.source import Source
from ingest.errors import MissingProgram, UnreadableFile
from ingest.options import READER_VERSION, SECOND_LOOK_VERSION, ReadOptions
from ingest.pages import Box, Line


@dataclass(slots=True)
class StoredLooks:
    """Reads a crop again for the replay, unless that answer is stored already.

    `complete` turns false if a look could not be had, so that the game is replayed when it can.
    Words that the archivist has corrected get no second look, which could only overrule them.
    """

    folder: Folder
    password: str | None
    corrections: Sequence[Correction] = ()
    complete: bool = True

    def __call__(self, sources: Sequence[Source]) -> Sequence[Sequence[Line]]:
        boxes: dict[tuple[str, int], list[Box]] = defaultdict(list)
        for source in sources:
            if source.box and not self._is_corrected(source) and source.box not in boxes[source.sha256, source.page]:
                boxes[source.sha256, source.page].append(source.box)
        answers = {page: self._look(*page, on_page) for page, on_page in boxes.items()}
        return [answers.get((s.sha256, s.page), {}).get(s.box, ()) if s.box else () for s in sources]

    def _is_corrected(self, source: Source) -> bool:
        on_page = (each for each in self.corrections if (each.document, each.page) == (source.sha256, source.page))
        return any(edit.box and source.box and touches(edit.box, source.box) for c in on_page for edit in c.edits)

    def _look(self, document: str, number: int, boxes: Sequence[Box]) -> dict[Box, tuple[Line, ...]]:
        with self.folder.catalogue() as catalogue:
            (page,) = catalogue.pages(document, number)
        store = self.folder.page_store
        stored = store.page(page.original, page.original_page)
        options = ReadOptions(stored.lang if stored else ReadOptions().lang, self.password, NO_LIMITS)
        keys = {
            box: key_of(page.original_page, box, options.lang, READER_VERSION, SECOND_LOOK_VERSION) for box in boxes
        }
        answers = {box: lines for box in boxes if (lines := store.look(page.original, keys[box])) is not None}
        if new := [box for box in boxes if box not in answers]:
            from ingest.ocr.second_look import look_again

            try:
                fresh = look_again(self.folder.originals.path(page.original), page.original_page, new, options)
            except (MissingProgram, UnreadableFile):
                self.complete = False
                return answers
            for box, lines in zip(new, fresh, strict=True):
                store.keep_look(page.original, keys[box], lines)
                answers[box] = lines
        return answers
