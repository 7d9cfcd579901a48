"""The people whom an issue's records name, each at the place where the name is printed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extract.parsing.flow import Flow
from extract.records.kinds import BELIEVED, EDITOR, OpeningKind, Records, Role, Sighting
from extract.records.names import each_person, is_name, is_sure_name, series_at, tidy
from extract.records.places import Whereabouts, has_address, is_place, whereabouts
from extract.records.tagged import Break, Tagged, common_words
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.words import cues_in
from extract.records.values import name_of
from extract.source import Source

_STANDBYS = re.compile(r"(?i:stand-?by(?:s| lists?))(?: [a-z]+){0,3}?(?::| includes?| are| is)\s+")
_REACH = 2500
_AFTER_A_WRITER = re.compile(r" ?\([^()]*\d\d|(?: ?\([^()]{2,30}\))? (?:writes|wrote)(?:[:,]| that| to| from| in)")
_SPEAKS = re.compile(r"(?: ?\([^()]{2,30}\))?:\s+(?![`\"“\d])(?=[^:]{0,200}\b(?:I|[Mm]y|[Yy]our?)\b)")
_BEFORE_A_WRITER = re.compile(r"(?im)(?:^\s*from:?\s+|(?:regards|sincerely|yours),\s+)\Z")


def of_section(section: Tagged) -> Iterator[Sighting]:
    """The editor in a masthead, the people in an address block, and the writers of letters."""
    if section.kind is Kind.MASTHEAD and section.stretch.start < _REACH * 2:
        for field in [each for each in section.of(Tag.PUBLISHER) if not _is_quoted(section, each)][:1]:
            if field.confidence >= BELIEVED and (name := name_of(field)):
                home = next((whereabouts(place.text) for place in section.of(Tag.PLACE)), Whereabouts())
                yield Sighting(name, Role.PUBLISHER, section.source(field), home.place, home.country, detail=EDITOR)
    for field, following in zip(section.fields, [*section.fields[1:], None], strict=False):
        name = name_of(field) if field.tag is Tag.NAME and field.confidence >= BELIEVED else None
        if not name or not _is_first_on_its_line(section, field):
            continue
        if section.kind is Kind.LETTER and is_sure_name(name) and _heads_a_letter(section, field):
            yield Sighting(name, Role.CORRESPONDENT, section.source(field))
        elif section.kind is Kind.ADDRESSES and following and following.tag is Tag.PLACE:
            yield from _resident(section, name, field, following)


def _is_quoted(section: Tagged, name: Field) -> bool:
    """Whether a name is that of a motto's author: in brackets, or after a dash that follows a sentence."""
    before = section.flow.text[max(0, name.start - 12) : name.start]
    return bool(re.search(r"(?:[a-z] \(|[.!?\"”]\s+[-–—]+\s?)\Z", before))


def _is_first_on_its_line(section: Tagged, name: Field) -> bool:
    """Whether no more than a power, a label or the last entry's end comes before a name."""
    before = section.flow.text[section.unit(name, Break.CLAUSE)[0] : name.start]
    return bool(re.fullmatch(r"\W*(?:\d{1,3}[.)]\s*)?(?:[A-Za-z-]+\W*|[^:]{0,30}:\s*)?", before))


def _heads_a_letter(section: Tagged, name: Field) -> bool:
    """A name in a review of a film starts a line too, so a letter's must have its date or its words after it."""
    text = section.flow.text
    before = text[max(0, name.start - 25) : name.start]
    end = section.unit(name, Break.LINE)[1]
    speaks = _SPEAKS.match(text, name.end, end) and not section.cues(name.start, end) & {"arts", "sport"}
    return bool(speaks or _AFTER_A_WRITER.match(text, name.end) or _BEFORE_A_WRITER.search(before))


def _resident(section: Tagged, name: str, field: Field, place: Field) -> Iterator[Sighting]:
    """An address ends with its line, unless the name has a line to itself above it."""
    name = re.sub(r"(?i) (?:P\.?O\.?B?|Box)$", "", name)
    own_line = section.between(field, place) < Break.LINE
    address = section.flow.text[
        place.start : min(place.end, section.unit(field, Break.LINE)[1]) if own_line else place.end
    ]
    # The second line of an address is not a name, though it may look like one.
    is_a_person = is_name(name) and "street" not in cues_in(name) and (is_sure_name(name) or name.count(" ") == 1)
    if is_a_person and has_address(address) and place.start - field.end < 8:
        home, roll = whereabouts(address), f"addresses@{section.stretch.start}"
        role = Role.LISTED if is_sure_name(name) and not is_place(name.split()[0]) else Role.MENTIONED
        yield Sighting(name, role, section.source(field), home.place, home.country, roll=roll)


def of_standby_lists(flow: Flow) -> Iterator[Sighting]:
    """The people in a series of names that is said to be the standbys."""
    for cue in _STANDBYS.finditer(flow.text):
        names = series_at(flow.text, cue.end())
        if sum(is_sure_name(name[0]) for name in names) > 1:
            for name in (name for name in names if len(name[0].split()) < 4):
                yield Sighting(tidy(name[0]), Role.STANDBY, flow.source(*name.span()), roll=f"standbys@{cue.start()}")


def of_records(flow: Flow, records: Records) -> Iterator[Sighting]:
    """A name with no known given name is only words, if the issue also has one of them in small letters."""
    common = common_words(flow.text)
    for seen in (each for kind in (_publishers, _editors, _in_openings, _placed, _writers) for each in kind(records)):
        for name in each_person(seen.name):
            is_a_name = is_sure_name(name) or (common.isdisjoint(name.lower().split()) and "'s " not in name)
            role = seen.role if is_a_name else Role.POSSIBLE
            yield replace(seen, name=name, role=role, source=_printed_at(flow, seen.name, seen.source))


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


def _editors(records: Records) -> Iterator[Sighting]:
    """Those who are said in passing to edit a zine."""
    listed = {(entry.name, entry.zine) for entry in records.publishers}
    for naming in records.namings:
        if naming.editor and (naming.editor, naming.zine) not in listed:
            detail = "folded" if naming.folded else None
            yield Sighting(naming.editor, Role.PUBLISHER, naming.source, zine=naming.zine, detail=detail)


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
