"""The people whom an issue's records name, each at the place where the name is printed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extract.parsing.flow import Flow
from extract.records.kinds import BELIEVED, EDITOR, OpeningKind, Records, Role, Sighting
from extract.records.names import each_person
from extract.records.places import Whereabouts, has_address, whereabouts
from extract.records.tagged import Break, Tagged
from extract.records.tagging.labels import Kind, Tag
from extract.records.values import name_of
from extract.source import Source

_REACH = 2500


def of_section(section: Tagged) -> Iterator[Sighting]:
    """The editor in a masthead, the people in an address block, and the writers of letters."""
    if section.kind is Kind.MASTHEAD and section.stretch.start < _REACH * 2:
        for field in section.of(Tag.PUBLISHER)[:1]:
            if field.confidence >= BELIEVED and (name := name_of(field)):
                home = next((whereabouts(place.text) for place in section.of(Tag.PLACE)), Whereabouts())
                yield Sighting(name, Role.PUBLISHER, section.source(field), home.place, home.country, detail=EDITOR)
    if section.kind not in (Kind.ADDRESSES, Kind.LETTER):
        return
    for field, following in zip(section.fields, [*section.fields[1:], None], strict=False):
        name = name_of(field) if field.tag is Tag.NAME and field.confidence >= BELIEVED else None
        if name and section.kind is Kind.LETTER:
            if section.stretch.chance(field.start, Kind.LETTER) >= 0.8:
                yield Sighting(name, Role.CORRESPONDENT, section.source(field))
        elif name and following and following.tag is Tag.PLACE and has_address(following.text):
            # An address ends with its line, unless the name has a line to itself above it.
            own_line = section.between(field, following) < Break.LINE
            end = min(following.end, section.unit(field, Break.LINE)[1]) if own_line else following.end
            home = whereabouts(section.flow.text[following.start : end])
            roll = f"addresses@{section.stretch.start}"
            yield Sighting(name, Role.LISTED, section.source(field), home.place, home.country, roll=roll)


def of_records(flow: Flow, records: Records) -> Iterator[Sighting]:
    for seen in (*_publishers(records), *_in_openings(records), *_placed(records), *_writers(records)):
        for name in each_person(seen.name):
            yield replace(seen, name=name, source=_printed_at(flow, seen.name, seen.source))


def _printed_at(flow: Flow, name: str, record: Source) -> Source:
    """Where a name is printed nearest to its record."""
    at = next((row.page_start for row in flow.rows if row.page.number == record.page), 0) + record.offset
    words = [re.escape(word) for word in name.split()]
    either_way = re.compile("(?i)" + r"\s+".join(words) + rf"|{words[-1]},\s+{words[0]}")
    near = either_way.finditer(flow.text, max(0, at - _REACH), at + _REACH)
    found = min(near, key=lambda each: _far(each, at), default=None)
    return flow.source(*found.span()) if found else record


def _far(found: re.Match[str], at: int) -> int:
    """A name more often follows the start of its record than comes before it."""
    return found.start() - at if found.start() >= at else 4 * (at - found.end())


def _publishers(records: Records) -> Iterator[Sighting]:
    for entry in records.publishers:
        if entry.name:
            since = f"since {entry.year}" if entry.year else None if entry.zine else "in a survey of publishers"
            detail = ", ".join(filter(None, (since, "folded" if entry.active is False else None))) or None
            # A directory has a line for each zine, and so may name one person twice.
            roll = None if entry.zine else "survey"
            home = entry.place, entry.country
            yield Sighting(entry.name, Role.PUBLISHER, entry.source, *home, entry.zine, detail=detail, roll=roll)


def _in_openings(records: Records) -> Iterator[Sighting]:
    for opening in records.openings:
        if opening.name:
            role = Role.PUBLISHER if opening.zine or opening.kind is OpeningKind.LIST else Role.MENTIONED
            home = opening.place, opening.country
            yield Sighting(opening.name, role, opening.source, *home, opening.zine, detail="has openings")
        if opening.gm:
            yield Sighting(opening.gm, Role.GM, opening.source, detail=f"offers {opening.game_type}")
        roll = f"waiting@{opening.source.page}.{opening.source.offset}"
        for name in opening.signed_up:
            yield Sighting(name, Role.WAITING, opening.source, detail=opening.game_type, roll=roll)


def _placed(records: Records) -> Iterator[Sighting]:
    for rating in records.ratings:
        detail = f"{rating.system or 'rating'} {rating.score:g}, placed {rating.rank}"
        roll = f"ratings@{rating.system}"
        yield Sighting(rating.name, Role.RATED, rating.source, country=rating.country, detail=detail, roll=roll)
    for placing in records.polls:
        if placing.name:
            poll = " ".join(str(part) for part in (placing.poll or "a poll", placing.year) if part)
            yield Sighting(placing.name, Role.RATED, placing.source, detail=f"{poll}, placed {placing.rank}")
    for winner in records.winners:
        result = "won" if winner.shared == 1 else f"shared by {winner.shared}"
        yield Sighting(winner.name, Role.WINNER, winner.source, game=winner.game, power=winner.power, detail=result)


def _writers(records: Records) -> Iterator[Sighting]:
    for article in records.articles:
        for author in article.authors:
            yield Sighting(author, Role.AUTHOR, article.source, detail=article.title)
    for alias in records.aliases:
        for name in (alias.name, alias.other):
            yield Sighting(name, Role.MENTIONED, alias.source)
