"""Postal games that are not Diplomacy, which many zines ran beside it."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from extract.mastheads.titles import as_title, is_title_like
from extract.parsing.flow import Flow
from extract.records.names import NAME, is_sure_name, name_at, tidy
from extract.reports.game_headings import GameHeadings
from extract.results.lines import TextLine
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
_DISTINCT_KIND = re.compile(_ANY_DISTINCT)
_PARTS = re.compile(r"[:,;()\[\]\t|\"“”]|\s[-–—]+\s|--+|\s{3,}|\.(?:\s|$)")
_TURN = re.compile(r"(?i)\b(?:turn|round|move|session|race|lap) #?(?:\d{1,3}|one|two|three)\b")
_IS_PLAYED = re.compile(
    rf"{_TURN.pattern}|\b(?:deadline|due date|orders|shares|sells|buys)\b"
    rf"|\b\d+\. ?(?:[KQRBNP]-[KQRBN]{{1,2}}\d|[a-h][1-8]\b)"
)
_IS_OFFERED = re.compile(r"(?i)\b(?:wanted|waiting|openings?|signed up|needs? \w+ more|on request|rules|by [A-Z])\b")
_NO_TITLE = re.compile(r"(?i)\b(?:rules?|v\d|version|map|press|game|games|column|section|results?|standings|gm)\b")
_GM = re.compile(r"\b(?:GM|G\.M\.|[Gg]ames?master|[Uu]mpire|[Rr]un by|GMed by)\b:? ")
# A name is a player's beside a team, a colour or an address. Riders and companies have people's names too.
_PLAYER = re.compile(
    rf"^(?:(?i:team|player|white|black)\b[^:\n]{{0,50}}: +(?P<labelled>{NAME})"
    rf"|(?P<first>{NAME})(?=,? \d|\t+ ?[-$£]?\d| \S+@)"
    rf"|[^():\n]{{2,40}} \((?P<bracketed>{NAME})[,/)])"
)
_MATCH = re.compile(rf"(?P<one>{NAME})(?: \(\w+\))? (?:vs?\.?|versus) (?P<other>{NAME})")
_BETWEEN = re.compile(rf"(?P<kind>{_ANY_DISTINCT}) (?:games?|match) between (?P<one>{NAME}) and (?P<other>{NAME})")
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
    heads = [(at, kind) for at in range(len(lines)) if (kind := _headed(lines, at))]
    for (first, kind), (ceiling, _) in zip(heads, [*heads[1:], (len(lines), "")], strict=False):
        line = lines[first]
        following = next(iter(headings.between(line.end, len(flow.text))), None)
        body = [
            each.text
            for each in lines[first + 1 : min(ceiling, first + _MOST_LINES)]
            if not following or each.start < following.start
        ]
        heading = _heading(line.text)
        gm = next(filter(None, map(_gm, (heading, *(text for text in body if _GM.match(text))))), None)
        players = (name for name in _players([heading, *body]) if name != gm)
        yield OtherGameTurn(kind, _title(heading, kind), line.source(flow), tuple(dict.fromkeys(players)), gm)
    for found in _BETWEEN.finditer(flow.text):
        pair = (tidy(found["one"]), tidy(found["other"]))
        if all(map(is_sure_name, pair)) and _IS_PLAYED.search(flow.text, found.end(), found.end() + 200):
            yield OtherGameTurn(_KINDS[found["kind"].lower()], None, flow.source(*found.span()), pair)


def _heading(line: str) -> str:
    """A line, or the heading that is run in at the start of a paragraph."""
    first, _, rest = line.partition(". ")
    return first if first.lower() in _KINDS and not is_title_like(rest) else line


def _headed(lines: Sequence[TextLine], at: int) -> str | None:
    heading = _heading(lines[at].text)
    kind = kind_of_game(heading) if len(heading) <= _LONGEST_HEADING else None
    if not kind or heading.count("\t") > 1 or not is_title_like(re.sub(r" vs?\.? ", " ", heading)):
        return None
    is_press = re.match(r"\(.*\):|[^:]*(?:->|>| to )[^:]*:", heading)
    is_offered = _IS_OFFERED.search(re.sub(r"(?i)\w+['’]s rules|house rules|run by|GMed by", "", heading))
    is_played = any(_IS_PLAYED.search(line.text[:200]) for line in lines[at : at + _SHOWS_PLAY])
    is_over_offer = at + 1 < len(lines) and re.search(r"(?i)^by |wanted|signed up", lines[at + 1].text[:200])
    return kind if is_played and not (is_press or is_offered or is_over_offer) else None


def _title(heading: str, kind: str) -> str | None:
    parts = (_TURN.sub("", part).strip(" .-*!") for part in _PARTS.split(_GM.split(heading)[0]))
    own = (part for part in parts if kind.lower() not in part.lower() and re.search(r"[^\W\d]{3}", part))
    return next((as_title(part) for part in own if not _NO_TITLE.search(part) and not _MATCH.search(part)), None)


def _gm(text: str) -> str | None:
    label = _GM.search(text)
    name = name_at(text, label.end()) if label else None
    return tidy(name[0]) if name and is_sure_name(tidy(name[0])) else None


def _players(lines: Sequence[str]) -> Iterator[str]:
    for text in lines:
        found = _MATCH.search(text) if len(text) <= _LONGEST_HEADING else None
        found = found or _PLAYER.match(text)
        names = (tidy(name) for name in found.groupdict().values() if name) if found else ()
        yield from filter(is_sure_name, names)
