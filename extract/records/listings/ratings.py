"""Rating lists that run on as a sentence: `Standings in the Roe ratings: Ann Lee 14.5, Al Vine 12.0, ...`."""

import re
from collections.abc import Iterator, Sequence

from extract.records.listings.rows import Listing, Row, field
from extract.records.names import NAME
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage

_LEAD = re.compile(r"(?P<system>(?:[A-Z][\w'’-]*\s){1,3}(?i:ratings?|rankings?|point count)):\s+")
_RATED = re.compile(rf"(?P<name>{NAME})\s\(?(?P<score>-?\d+(?:\.\d+)?)\)?(?:[,;]\s+(?:and\s)?|\.?)")
_FEWEST_ROWS = 4


def find_run_on_ratings(text: str, passages: Sequence[Passage]) -> Iterator[Listing]:
    for passage in passages:
        for lead in _LEAD.finditer(text, passage.start, passage.end):
            rows = [Row(*lead.span(), (field(Tag.POLL, lead.start(), lead["system"]),))]
            while rated := _RATED.match(text, rows[-1].end, passage.end):
                name, score = (field(Tag(part), rated.start(part), rated[part]) for part in ("name", "score"))
                rows.append(Row(*rated.span(), (name, score)))
            if len(rows) > _FEWEST_ROWS:
                yield Listing(Kind.POLL, passage.start, tuple(rows))
