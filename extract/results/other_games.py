"""Postal games that are not Diplomacy, which many zines ran beside it."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from extract.game_ids import find_ids
from extract.mastheads.titles import as_title, is_title_like, title_key
from extract.parsing.flow import Flow
from extract.records.names import NAME, is_sure_name, name_at, tidy
from extract.reports.game_headings import GameHeadings
from extract.results.lines import TextLine
from extract.results.other_players import MATCH, find_players
from extract.results.terms import DATE
from extract.source import Source


@dataclass(frozen=True, slots=True)
class OtherGameTurn:
    """One issue's report of a game that is not Diplomacy. `title` is the game's own, where it has one."""

    kind: str
    title: str | None
    source: Source
    players: tuple[str, ...] = ()
    gm: str | None = None


_WORDS = tomllib.loads(Path(__file__).with_name("other_games.toml").read_text("utf-8"))
_EVERYDAY: list[str] = _WORDS["everyday"]
_DISTINCT: list[str] = _WORDS["distinct"]
_KINDS = {kind.lower(): kind for kind in (*_EVERYDAY, *_DISTINCT)}
_ANY_DISTINCT = rf"\b(?i:{'|'.join(_DISTINCT)})\b"
_ANY_KIND = f"(?i:{'|'.join(_KINDS)})"
_DISTINCT_KIND = re.compile(_ANY_DISTINCT)
_PARTS = re.compile(r"[:,;()\[\]\t|\"“”]|\s[-–—]+\s|--+|\s{3,}|\.(?:\s|$)")
_TURN = re.compile(r"(?i)\b(?:turn|round|move|session|race|lap) #?(?:\d{1,3}|one|two|three)\b")
_IS_PLAYED = re.compile(
    rf"{_TURN.pattern}|\b(?:deadline|due date|orders|shares|sells|buys|\d+ points)\b"
    rf"|\b\d+\. ?(?:[KQRBNP]-[KQRBN]{{1,2}}\d|[a-h][1-8]\b)"
)
_IS_OFFERED = re.compile(
    r"(?i)\b(?:^on|^about|wanted|waiting|openings?|signed up|needs? \w+ more|on request|rules|by [A-Z])\b"
)
_UNDER_AN_OFFER = re.compile(r"(?i)^by |wanted|signed up")
# A row of a table, a link to a map, or the dateline of some press.
_NO_HEADING = re.compile(r"\t|\b(?i:map)\b|^\(.*\):|^[^:]*(?:>| to )[^:]*:")
_NO_TITLE = re.compile(r"(?i)\b(?:rules?|v\d|version|map|press|game|games|column|section|results?|standings|gm)\b")
_GM = re.compile(r"\b(?:GM|G\.M\.|[Gg]ames?master|[Uu]mpire|[Rr]un by|GMed by)\b:? ")
_BETWEEN = re.compile(rf"(?P<kind>{_ANY_DISTINCT}) (?:games?|match) between (?P<one>{NAME}) and (?P<other>{NAME})")
# A table of contents says what each title is, as in "Puffing Billy (Railway Rivals)".
_TITLED = re.compile(rf"(?m)(?:^|\t)(?P<title>[A-Z\d]\w[^\t\n():]{{1,40}}?) ?\((?P<kind>{_ANY_KIND})\)")
_END_OF_SECTION = re.compile(r"[-=_*]{60,}")
_LONGEST_HEADING = 100
# How many lines under its heading must show that a game is being played, and how many may be its report.
_SHOWS_PLAY, _MOST_LINES = 8, 120


def kind_of_game(heading: str) -> str | None:
    """The game other than Diplomacy that a heading names."""
    if found := _DISTINCT_KIND.search(heading):
        return _KINDS[found[0].lower()]
    parts = [_TURN.sub("", part).strip().lower() for part in _PARTS.split(heading)]
    return next((_KINDS[part] for part in parts if part in _KINDS), None) if _TURN.search(heading) else None


def find_other_games(flow: Flow, lines: Sequence[TextLine], headings: GameHeadings) -> Iterator[OtherGameTurn]:
    """Each report of another game, and each match that the editor speaks of as being played."""
    titles = {found["title"].strip(): _KINDS[found["kind"].lower()] for found in _TITLED.finditer(flow.text)}
    heads = [(at, *named) for at, line in enumerate(lines) if (named := _named(_heading(line.text), titles))]
    for (first, kind, title), ceiling in zip(heads, [*(head[0] for head in heads[1:]), len(lines)], strict=False):
        if not _is_played([line.text[:200] for line in lines[first : first + _SHOWS_PLAY]]):
            continue
        heading = _heading(lines[first].text)
        following = next(iter(headings.between(lines[first].end, len(flow.text))), None)
        body = _body(lines[first + 1 : min(ceiling, first + _MOST_LINES)], following.start if following else None)
        gm = next(filter(None, map(_gm, (heading, *filter(_GM.match, body)))), None)
        players = dict.fromkeys(name for name in find_players([heading, *body]) if name != gm)
        yield OtherGameTurn(kind, title, lines[first].source(flow), tuple(players), gm)
    for found in _BETWEEN.finditer(flow.text):
        pair = (tidy(found["one"]), tidy(found["other"]))
        if any(map(is_sure_name, pair)) and _IS_PLAYED.search(flow.text, found.end(), found.end() + 200):
            yield OtherGameTurn(_KINDS[found["kind"].lower()], None, flow.source(*found.span()), pair)


def _body(lines: Sequence[TextLine], end: int | None) -> list[str]:
    """The lines of a report, up to an offset or to the end of its section."""
    own = (line.text for line in lines if end is None or line.start < end)
    return list(takewhile(lambda text: not _END_OF_SECTION.fullmatch(text), own))


def _heading(line: str) -> str:
    """A line, or the heading that is run in at the start of a paragraph."""
    first, _, rest = line.partition(". ")
    return first if first.lower() in _KINDS and not is_title_like(rest) else line


def _named(heading: str, titles: Mapping[str, str]) -> tuple[str, str | None] | None:
    """The kind and the title of the game that a heading names. `titles` gives the kinds of those known."""
    if len(heading) > _LONGEST_HEADING or _NO_HEADING.search(heading):
        return None
    known = next((title for title in titles if title_key(heading).startswith(title_key(title))), None)
    kind = kind_of_game(heading) or titles.get(known or "")
    if not kind or not is_title_like(re.sub(rf" vs?\.? |{_ANY_DISTINCT}", " A ", heading)):
        return None
    return kind, as_title(known) if known else _title(heading, kind)


def _is_played(lines: Sequence[str]) -> bool:
    """Whether a heading and the lines under it report a game, and do not offer one or write about it."""
    heading = re.sub(r"(?i)\w+['’]s rules|house rules|run by|GMed by", "", _heading(lines[0]))
    is_offered = _IS_OFFERED.search(heading) or any(_UNDER_AN_OFFER.search(text) for text in lines[1:2])
    return not is_offered and any(map(_IS_PLAYED.search, lines))


def _title(heading: str, kind: str) -> str | None:
    if number := next(find_ids(heading), None) if kind == "Bourse" else None:
        return f"on {number.id}"
    parts = (_TURN.sub("", DATE.sub("", part)).strip(" .-*!") for part in _PARTS.split(_GM.split(heading)[0]))
    own = (part for part in parts if kind.lower() not in part.lower() and re.search(r"[^\W\d]{3}", part))
    return next((as_title(part) for part in own if not _NO_TITLE.search(part) and not MATCH.search(part)), None)


def _gm(text: str) -> str | None:
    label = _GM.search(text)
    name = name_at(text, label.end()) if label else None
    return tidy(name[0]) if name and is_sure_name(tidy(name[0])) else None
