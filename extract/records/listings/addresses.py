"""Lists of names and addresses with no titles. Only what leads into one says whose they are."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extract.records.listings.cells import Cell, places_of, starts_in
from extract.records.listings.directories import runs_of
from extract.records.listings.leads import Lead, is_a_heading, is_a_subheading, lead_of
from extract.records.listings.rows import Listing, Row, field
from extract.records.names import is_sure_name, series_at
from extract.records.places import starts_address
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.words import cues_in
from extract.records.words import small_words

_FEWEST_ROWS = 3
_MOST_LINES_APART = 4
_HAVE_PLACES = re.compile(
    r"(?i)\b(?:(?:gms|gamesmasters|publishers|editors)\s[^.:]{0,40}\b(?:openings|places|room|players)\b[^.:]{0,30}:"
    r"|openings\s[^.:]{0,25}\b(?:from|with))\s+"
)
_OF_READERS = re.compile(r"(?i)\b(?:roster|subscribers|subbers|readers|members|mailing|addresses)\b")


def find_address_lists(text: str, passages: Sequence[Passage], names: Sequence[Cell]) -> Iterator[Listing]:
    for run in runs_of(names):
        near = (
            name
            for name in names
            if run[0].at - 2 <= name.at <= run[-1].at + 2 and name.left[-1] in (run[0].left[-1], ":")
        )
        homed = [(name, home) for name in sorted({*run, *near}, key=lambda name: name.start) if (home := _home(name))]
        cuts = [at for at in range(1, len(homed)) if _are_apart(passages, homed[at - 1][0], homed[at][0])]
        for entries in (homed[start:end] for start, end in pairwise([0, *cuts, len(homed)])):
            first = entries[0][0] if len(entries) >= _FEWEST_ROWS else None
            lead = lead_of(passages, first.start, first.at) if first else None
            if first and lead and (kind := _kind(text, [name for name, _ in entries], lead)):
                yield Listing(kind, lead.start, tuple(_row(*entry, kind) for entry in entries))


def find_series(text: str, passages: Sequence[Passage]) -> Iterator[Listing]:
    """Sentences that name several people who have places in their games."""
    for passage in passages:
        for lead in _HAVE_PLACES.finditer(text, passage.start, passage.end):
            names = series_at(text[: passage.end], lead.end())
            cues = cues_in(lead[0])
            if len(names) >= _FEWEST_ROWS and not cues & {"denial", "signed", "standby"} and is_sure_name(names[0][0]):
                rows = (Row(*name.span(), (field(Tag.PUBLISHER, name.start(), name[0]),)) for name in names)
                yield Listing(Kind.OPENINGS, passage.start, tuple(rows))


def _home(name: Cell) -> Cell | None:
    """The address that comes straight after a name, in a line that is no prose."""
    homes = (
        place
        for place in places_of(name.passage, name.at)
        if place.start > name.end and not re.search(r"\w", name.after[: place.start - name.end])
    )
    starts_an_entry = name.left[-1] in "^:" or (len(name.before) < 24 and small_words(name.before) < 2)
    is_alone = ";" in name.passage.text or not any(starts_address(part) for part in name.after.split(", ")[3:])
    return next(homes, None) if starts_an_entry and is_alone else None


def _are_apart(passages: Sequence[Passage], one: Cell, other: Cell) -> bool:
    between = passages[one.at + 1 : other.at]
    is_headed = any(is_a_heading(passage) and not is_a_subheading(passage) for passage in between)
    return is_headed or len(between) > _MOST_LINES_APART


def _kind(text: str, names: list[Cell], lead: Lead) -> Kind | None:
    words = names[0].before if ":" in names[0].before else text[lead.start : names[0].start]
    are_dated = all(name.leads and starts_in(text, name.end, name.passage.end, ()) for name in names)
    if are_dated and "began" in lead.cues and lead.speaks_of_zines:
        return Kind.DIRECTORY
    if lead.offers_places and not lead.cues & {"denial", "power", "season"}:
        return Kind.OPENINGS
    return Kind.ADDRESSES if _OF_READERS.search(words.partition("\n")[0]) and not lead.is_headed_as_zines else None


def _row(name: Cell, home: Cell, kind: Kind) -> Row:
    who = name.tagged(Tag.NAME if kind is Kind.ADDRESSES else Tag.PUBLISHER)
    start, end = (name.start, home.end) if ";" in name.passage.text else (name.passage.start, name.passage.end)
    return Row(start, end, (who, home.tagged(Tag.PLACE)))
