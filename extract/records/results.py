"""Rating lists and lists of winners."""

import re
from collections.abc import Iterator
from itertools import pairwise

from extract.game_ids import find_ids, in_full
from extract.parsing.flow import Flow
from extract.records.kinds import Rating, Winner
from extract.records.names import NAME, is_sure_name, names_in, tidy, whole_name
from extract.records.places import country_named, is_place
from extract.records.words import one_line

_SCORE = r"[-+]?\d{0,5}(?:\.\d{1,4}|\d)"
_WHO = rf"(?P<name>(?<![\w'’-])[A-Z][\w'’-]{{1,30}}, [A-Z][\w.]+|{NAME})\*?(?: \((?P<tag>[A-Za-z]{{1,12}})\))?"
_RATED = re.compile(
    rf"{_WHO}(?:[ \t|:=.]{{1,60}}| -+ | \()(?<!\S\.)(?P<score>{_SCORE})(?![\w/.-]\w)"
    r"(?= ?(?:[\t|,;)\n]|\.(?!\d)|$| |pts|points))"
)
_SCORE_FIRST = re.compile(
    rf"(?:^|(?<=\t)|(?<=  ))(?:\d{{1,3}}[.)]?[ \t]+)?(?P<score>{_SCORE})[ \t]+{_WHO}(?= *(?:\t|$)|  )", re.MULTILINE
)
_SYSTEM = re.compile(r"((?:[A-Z][\w'-]+ ){1,3})(?i:rating|listing|ranking|point count|standings)")
_RATING_WORDS = re.compile(r"(?i)\b(?:rat(?:ing|ed)|rank|standings|points?|scores?|league|poll)")
# The letters that rating lists put after foreign players.
_TAGS = {"C": "CA", "CAN": "CA", "A": "AU", "AUS": "AU"}
_POWER = re.compile(r"\b(Austria|England|France|Germany|Italy|Russia|Turkey)\b", re.IGNORECASE)
_GAME_YEAR = re.compile(r"\b(19[0-4]\d)\b|\b[SFW]'?([0-4]\d)\b")
_WINS = re.compile(r"(?i)\b(?:winners?|victors?|victories|wins|won|draws?)\b")
_FEWEST = 5


def find_ratings(flow: Flow) -> list[Rating]:
    ratings: list[Rating] = []
    text = flow.text
    for pattern in (_RATED, _SCORE_FIRST):
        lines = {(rating.source.page, rating.source.line) for rating in ratings}
        for group in _groups([found for found in pattern.finditer(text) if _player(found)]):
            ratings += [
                rating for rating in _ratings(flow, group) if (rating.source.page, rating.source.line) not in lines
            ]
    return ratings


def _player(found: re.Match[str]) -> str | None:
    printed = found["name"].rpartition("\n")[2].strip()
    return None if is_place(printed.rpartition(", ")[2]) else whole_name(printed)


def _groups(matches: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    group: list[re.Match[str]] = []
    for found in matches:
        if group and found.start() - group[-1].end() > 90:
            yield group
            group = []
        group.append(found)
    if group:
        yield group


def _ratings(flow: Flow, group: list[re.Match[str]]) -> Iterator[Rating]:
    """A list of people is a rating list if its scores fall, down one column or several."""
    scores = [float(found["score"]) for found in group]
    if len(group) < _FEWEST or sum(is_sure_name(_player(found) or "") for found in group) * 2 < len(group):
        return
    before = flow.text[max(0, group[0].start() - 1500) : group[0].start()]
    falling = any(
        sum(one >= other for one, other in pairwise(scores[::step])) >= 0.85 * (len(scores[::step]) - 1)
        for step in (1, 2, 3)
        if len(scores) >= step * 3
    )
    if not falling and not (_RATING_WORDS.search(before[-300:]) and scores != sorted(scores)):
        return
    systems = [name for name in _SYSTEM.findall(before) if name.strip() not in ("The", "Current", "Player", "New")]
    system = systems[-1].removeprefix("The ").strip() if systems else None
    ranks = {score: rank for rank, score in reversed(list(enumerate(sorted(scores, reverse=True), 1)))}
    for found, score in zip(group, scores, strict=True):
        tag = found["tag"] or ""
        source = flow.source(found.end("name") - 1, found.end())
        yield Rating(
            _player(found) or "", score, ranks[score], system, _TAGS.get(tag.upper()) or country_named(tag), source
        )


def find_winners(flow: Flow) -> list[Winner]:
    """Lines that give a game, then who won it, under a heading that says so or with "won by"."""
    winners: list[Winner] = []
    text = flow.text
    ids = list(find_ids(text))
    listed_until = -1
    for game, following in zip(ids, [*ids[1:], None], strict=False):
        row = flow.row_at(game.start)
        tail = text[game.end : min(following.start if following else len(text), game.end + 220)].partition("\n\n")[0]
        leads = (
            re.fullmatch(r"[\W\d]*(?:Game )?", text[row.start : game.start]) if game.start - row.start < 14 else None
        )
        headed = leads and (game.start - listed_until < 14 or _is_heading(text[max(0, row.start - 160) : row.start]))
        said = re.match(r"[^.;:]{0,40}?(?:\([^()]{0,60}?)?\b[Ww]on\b(?! (?:the|a|an|his)\b)([^;)]*)", tail)
        words = tail if headed and ":" not in tail[3:] else said[1] if said else ""
        if headed and words:
            listed_until = game.end + len(tail)
        winners += _winners(flow, in_full(game.id), one_line(words), game.start)
    return winners


def _is_heading(before: str) -> bool:
    lines = [line for line in before.split("\n") if re.search(r"\w", line)][-2:]
    return any(len(line) < 70 and _WINS.search(line) and not any(find_ids(line)) for line in lines)


def _winners(flow: Flow, game: str, words: str, at: int) -> Iterator[Winner]:
    names = [
        name
        for name in names_in(words)
        if (is_sure_name(name[0]) or _POWER.match(words, name.end() + 2))
        and not re.search(r"GM\W*$", words[: name.start()])
    ]
    powers = [power.title() for power in _POWER.findall(words)]
    ended = _GAME_YEAR.search(words)
    year = int(ended[1] or f"19{ended[2]}") if ended else None
    if powers and len(names) > len(powers):
        names = names[: len(powers)]
    for place, name in enumerate(names):
        yield Winner(
            game, tidy(name[0]), powers[place] if powers else None, year, len(names), flow.source(at, at + len(game))
        )
