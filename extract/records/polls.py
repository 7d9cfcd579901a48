"""Polls, awards and rating lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from extract.records.kinds import Placing, Rating
from extract.records.names import is_sure_name
from extract.records.places import country_named
from extract.records.tagged import Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.words import cues_in
from extract.records.values import YEAR, date_in, name_of, title_of, words_of

# The letters that rating lists put after foreign players.
_COUNTRY_LETTERS = {"C": "CA", "CAN": "CA", "A": "AU", "AUS": "AU"}
_AWARD = re.compile(r"(?i)\b(?:award|trophy|prize|medal|best)\b")
_RATINGS = re.compile(r"(?i) ?\b(?:ratings?|rankings?|listing|point count|standings)\b.*")
_FEWEST_ROWS = 4


@dataclass(frozen=True, slots=True)
class _Row:
    """A zine or a person, with the poll that is named before it and the figures beside it."""

    who: Field
    poll: Field | None
    rank: int | None
    score: float | None
    year: int | None


def find_polls(section: Tagged) -> Iterator[Placing | Rating]:
    rows = list(_rows(section)) if section.kind is Kind.POLL or section.of(Tag.POLL) else []
    for poll, group in groupby(rows, key=lambda row: row.poll):
        listed = list(group)
        figured = [row for row in listed if row.rank or row.score is not None]
        if section.kind is Kind.POLL and len(figured) >= _FEWEST_ROWS:
            yield from _ranked(section, poll, figured)
        elif poll and _AWARD.search(poll.text):
            yield from _awarded(section, poll, listed)


def _rows(section: Tagged) -> Iterator[_Row]:
    subjects = [
        field for field in section.of(Tag.TITLE, Tag.NAME) if (title_of if field.tag is Tag.TITLE else name_of)(field)
    ]
    subjects = [field for field in subjects if _is_first_of_its_row(section, field, subjects)]
    for last, who, following in zip([None, *subjects], subjects, [*subjects[1:], None], strict=False):
        start, end = section.unit(who, Break.LINE)
        before = [field for field in section.fields if max(start, last.end if last else 0) <= field.start < who.start]
        after = [field for field in section.fields if who.end <= field.start < end]
        own = [field for field in after if not following or following.tag is not who.tag or field.end < following.start]
        score = _first(own, Tag.SCORE) or _first(before, Tag.SCORE)
        date = _first(before, Tag.DATE)
        rank = _figure(_first(before, Tag.RANK))
        is_dated = date and not section.small_words(date.end, who.end) - who.text.count(" von ")
        year = date_in(date.text).year if date and is_dated and who.start - date.end < 6 else None
        yield _Row(who, _poll_of(section, who), int(rank) if rank else None, _figure(score), year)


def _is_first_of_its_row(section: Tagged, who: Field, subjects: list[Field]) -> bool:
    """A zine's editor, or a note on a person's results, comes after the one who is ranked."""
    start, _ = section.unit(who, Break.LINE)
    return not any(start <= other.start < who.start and other.tag is not who.tag for other in subjects)


def _first(fields: list[Field], tag: Tag) -> Field | None:
    return next((field for field in fields if field.tag is tag), None)


def _figure(field: Field | None) -> float | None:
    found = re.search(r"-?\d{0,6}\.?\d+", field.text) if field else None
    return float(found[0]) if found else None


def _poll_of(section: Tagged, who: Field) -> Field | None:
    """The poll that is named in the same sentence, or else the last one before."""
    polls = section.of(Tag.POLL)
    before = [poll for poll in polls if poll.start < who.start][-1:]
    beside = (poll for poll in (*before, *polls) if section.between(poll, who) < Break.SENTENCE)
    return next(beside, before[0] if before else None)


def _ranked(section: Tagged, poll: Field | None, rows: list[_Row]) -> Iterator[Placing | Rating]:
    """People with scores are a rating list, unless they were voted on."""
    title, year = _title_and_year(section, poll)
    rows = _with_totals(section, rows)
    is_a_vote = bool(title and re.search(r"(?i)poll|vote|award", title))
    of_zines = sum(_may_be_a_title(row.who) for row in rows) * 2 > len(rows)
    # Records and films are ranked too, and so are the nominees on a ballot.
    is_named = bool(title and cues_in(title) & {"poll", "rating", "zine", "gm", "list"})
    in_section = median(section.stretch.chance(row.who.start, Kind.POLL) for row in rows)
    of_people = sum(is_sure_name(name_of(row.who) or "") for row in rows) * 2 > len(rows)
    for row, rank in zip(rows, _ranks(rows), strict=True):
        confidence = round((1 - (1 - row.who.confidence) / 2) * in_section, 2)
        source = section.source(row.who)
        if of_zines or is_a_vote or row.score is None:
            zine, name = (title_of(row.who), None) if of_zines else (None, name_of(row.who))
            if zine or name:
                yield Placing(title, year, rank, source, zine, name, row.score, min(confidence, 1 if is_named else 0.5))
        elif of_people and (title or row.rank) and (name := name_of(row.who)):
            system = None if "score" in cues_in(title or "") and not is_named else _RATINGS.sub("", title or "") or None
            yield Rating(name, row.score, rank, system, _country(section, row.who), source, confidence)


def _with_totals(section: Tagged, rows: list[_Row]) -> list[_Row]:
    """Where the scores do not fall with the ranks, they are one round's, and the line's last figure may."""

    def fall(scores: list[float | None]) -> bool:
        return all(one is not None and other is not None and one >= other for one, other in pairwise(scores))

    lines = (section.flow.text[row.who.end : section.flow.row_at(row.who.start).end] for row in rows)
    totals = [float(last[1]) if (last := re.search(r"(\d+(?:\.\d+)?)\W*$", line)) else None for line in lines]
    if fall([row.score for row in rows]) or not fall(totals) or not all(row.rank for row in rows[:2]):
        return rows
    return [replace(row, score=total) for row, total in zip(rows, totals, strict=True)]


def _may_be_a_title(who: Field) -> bool:
    return (who.tag is Tag.TITLE or who.confidence < 0.7) and not is_sure_name(name_of(who) or "")


def _ranks(rows: list[_Row]) -> list[int]:
    """The printed ranks, where a row with none ties with the one above. With none printed, the order of the scores."""
    if sum(bool(row.rank) for row in rows) * 2 < len(rows):
        scores = [row.score or 0 for row in rows]
        return [1 + sum(other > score for other in scores) for score in scores]
    ranks: list[int] = []
    for last, row in zip([None, *rows], rows, strict=False):
        tied = last is not None and last.score == row.score
        ranks.append(row.rank or (ranks[-1] if tied else len(ranks) + 1))
    return ranks


def _country(section: Tagged, who: Field) -> str | None:
    tag = re.compile(r" ?\(([A-Za-z]{1,12})\)").match(section.flow.text, who.end)
    return _COUNTRY_LETTERS.get(tag[1].upper()) or country_named(tag[1]) if tag else None


def _awarded(section: Tagged, poll: Field, rows: list[_Row]) -> Iterator[Placing]:
    """The winners, who are in the award's own sentence or each beside a year."""
    title, year = _title_and_year(section, poll)
    is_a_roll = sum(bool(row.year) for row in rows) > 2
    for row in _with_joint_winners(section, rows):
        if row.year if is_a_roll else row.year or _is_said_to_win(section, poll, row.who):
            zine, name = (title_of(row.who), None) if row.who.tag is Tag.TITLE else (None, name_of(row.who))
            confidence = min(poll.confidence, row.who.confidence) * (1 if section.kind is Kind.POLL else 0.7)
            yield Placing(title, row.year or year, 1, section.source(row.who), zine, name, None, round(confidence, 2))


def _with_joint_winners(section: Tagged, rows: list[_Row]) -> Iterator[_Row]:
    """A winner after `and` shares the year of the one before."""
    for last, row in zip([None, *rows], rows, strict=False):
        is_joint = last and re.fullmatch(r"\.?,? (?:and|&) ", section.flow.text[last.who.end : row.who.start])
        yield replace(row, year=last.year) if last and is_joint else row


def _is_said_to_win(section: Tagged, poll: Field, who: Field) -> bool:
    """Someone who is named before an award may only be announcing it."""
    wins = who.start > poll.start or re.search(
        r"\b(?:won|wins|receiv|takes|given)", section.flow.text[who.end : poll.start]
    )
    return bool(wins) and section.between(poll, who) < Break.SENTENCE


def _title_and_year(section: Tagged, poll: Field | None) -> tuple[str | None, int | None]:
    """A poll's name without its year. The year may instead be in the section's heading."""
    words = words_of(poll) or ""
    year = re.search(YEAR, words) or re.search(rf"\b{YEAR}\b", section.stretch.passages[0].text[:80])
    title = re.sub(r"^(?i:the|a) | (?i:winners?)$", "", " ".join(re.sub(YEAR, "", words).split()))
    return title or None, int(year[0]) if year else None
