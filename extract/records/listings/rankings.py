"""Rating lists and polls: names with scores, or lines in order of rank, under the name of what they are."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from extract.records.listings.rows import Listing, Row, field
from extract.records.names import NAME, is_sure_name
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.shapes import RANKED
from extract.records.tagging.words import cues_in

_RATINGS = re.compile(r"(?P<system>(?:[A-Z][\w'’-]* ){1,3}(?i:ratings?|rankings?|point count))[:\n]\s*")
_RATED = re.compile(
    rf"(?P<name>{NAME})(?: \([A-Z]{{1,3}}\))?[ \t]+\(?(?P<score>-?\d+(?:\.\d+)?)\)?(?:[,;]\s+(?:and\s)?|\.?\s*)"
)
_POLL = re.compile(r"(?i)\W*(?P<poll>[^.:\n]{0,40}\bpoll\b(?: \d{4})?)(?:\W+results)?\W*")
_SCORE = re.compile(r"\b\d{1,3}\.\d{1,3}\b")
_FEWEST_ROWS = 4
_MOST_LINES_BELOW = 3


def find_ratings(text: str, passages: Sequence[Passage]) -> Iterator[Listing]:
    for passage in passages:
        for lead in _RATINGS.finditer(text, passage.start, passage.end + 3):
            rows = [Row(*lead.span(), (field(Tag.POLL, lead.start(), lead["system"]),))]
            while rated := _RATED.match(text, rows[-1].end):
                name, score = (field(Tag(part), rated.start(part), rated[part]) for part in ("name", "score"))
                rows.append(Row(*rated.span(), (name, score)))
            if len(rows) > _FEWEST_ROWS:
                yield Listing(Kind.POLL, passage.start, tuple(rows))


def find_ranked_lines(passages: Sequence[Passage]) -> Iterator[Listing]:
    """Polls of zines or of their people. Records and films are voted on too."""
    for at, heading in enumerate(passages):
        poll = _POLL.fullmatch(heading.text) if len(heading.text) < 80 else None
        if not poll or not cues_in(poll["poll"]) & {"zine", "gm", "player", "diplomacy"}:
            continue
        below = range(at + 1, min(at + 1 + _MOST_LINES_BELOW, len(passages)))
        first = next((place for place in below if RANKED.match(passages[place].text)), len(passages))
        lines = list(takewhile(lambda line: RANKED.match(line.text), passages[first:]))
        if len(lines) >= _FEWEST_ROWS:
            named = Row(
                heading.start, heading.end, (field(Tag.POLL, heading.start + poll.start("poll"), poll["poll"]),)
            )
            yield Listing(Kind.POLL, heading.start, (named, *_ranked(lines)))


def _ranked(lines: list[Passage]) -> Iterator[Row]:
    rows = [(line, row) for line in lines if (row := RANKED.match(line.text))]
    tag = Tag.NAME if sum(is_sure_name(row["cell"]) for _, row in rows) * 2 > len(rows) else Tag.TITLE
    for line, row in rows:
        fields = [
            field(Tag.RANK, line.start + row.start("rank"), row["rank"]),
            field(tag, line.start + row.start("cell"), row["cell"]),
        ]
        if score := _SCORE.search(line.text, row.end()):
            fields.append(field(Tag.SCORE, line.start + score.start(), score[0]))
        yield Row(line.start, line.end, tuple(fields))
