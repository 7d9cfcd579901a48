"""Lists of winners."""

import re
from collections.abc import Iterator

from extract.game_ids import find_ids, in_full
from extract.parsing.flow import Flow
from extract.records.kinds import Winner
from extract.records.names import is_sure_name, names_in, tidy
from extract.records.words import one_line

_POWER = re.compile(r"\b(Austria|England|France|Germany|Italy|Russia|Turkey)\b", re.IGNORECASE)
_GAME_YEAR = re.compile(r"\b(19[0-4]\d)\b|\b[SFW]'?([0-4]\d)\b")
_WINS = re.compile(r"(?i)\b(?:winners?|victors?|victories|wins|won|draws?)\b")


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
