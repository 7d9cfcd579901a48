"""What a list's shape gives: rows of fields, which stand against the tagger's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.sections import Stretch, as_kind
from extract.records.words import one_line

_CONFIDENCE = 0.9
# A waiting list's row has the last word on these, so the tagger's are dropped from it.
_SETTLED = (Tag.GAME, Tag.PLAYER, Tag.WANTED, Tag.GM, Tag.TITLE, Tag.PUBLISHER, Tag.NAME, Tag.PLACE)


def field(tag: Tag, start: int, printed: str) -> Field:
    return Field(tag, start, start + len(printed), one_line(printed), _CONFIDENCE)


@dataclass(frozen=True, slots=True)
class Row:
    """One entry of a list: characters `start` to `end`, and the fields that the list's shape shows there."""

    start: int
    end: int
    fields: tuple[Field, ...]

    def first(self, tag: Tag) -> Field | None:
        return next((each for each in self.fields if each.tag is tag), None)


@dataclass(frozen=True, slots=True)
class Listing:
    """`start` is that of the heading or the sentence that leads into the rows."""

    kind: Kind
    start: int
    rows: tuple[Row, ...]

    @property
    def end(self) -> int:
        return self.rows[-1].end


def apart(listings: Iterable[Listing]) -> list[Listing]:
    """The listings in order, each without any later one whose rows overlap its own."""
    kept: list[Listing] = []
    for listing in listings:
        if not any(other.rows[0].start < listing.end and listing.rows[0].start < other.end for other in kept):
            kept.append(listing)
    return sorted(kept, key=lambda listing: listing.end)


def with_listings(stretches: Sequence[Stretch], listings: Sequence[Listing]) -> list[Stretch]:
    """The sections, with each listing and what leads into it as one of its kind."""
    return as_kind(stretches, [(listing.start, listing.end, listing.kind) for listing in listings])


def with_rows(fields: Sequence[Field], rows: Sequence[Row]) -> list[Field]:
    """The tagger's fields, with the rows' own in place of any that they contradict."""
    own = {each for row in rows for each in row.fields}
    offers = [row for row in rows if row.first(Tag.GAME)]

    def stands(tagged: Field) -> bool:
        is_settled = tagged.tag in _SETTLED and any(row.start <= tagged.start < row.end for row in offers)
        return not is_settled and not overlapping(own, tagged.start, tagged.end)

    return sorted([*own, *filter(stands, fields)], key=lambda each: each.start)
