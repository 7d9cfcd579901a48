"""Finds the lines that head a game's part of an issue. Such a heading holds until the next, however far off."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.game_ids import FoundId, find_ids, heading_id, is_numbered, numbers_variant
from extract.parsing.flow import Flow
from extract.parsing.slips import mend_cues
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.asides import has_order
from extract.reports.lattice import WORD
from extract.reports.season_headings import REPORT_CUES, without_seasons
from extract.statements import GameName

_LONGEST_HEADING = 130
_LONGEST_TITLE = 45
_MAIL_HEAD = 600
_SMALL_WORDS = frozenset(re.findall(r"\w+", "a an and at by de du for from in is la le of on or the to too two with"))
_QUOTED = re.compile(r"(?:[\"“]|``)([^\"“”\n]{2,40})(?:[\"”]|'')")
_PARTS = re.compile(r"[:,;()\[\]\t|]|\s[-–—]+\s|--+|\s{3,}|\.\s|/")
_EDGES = " \t.,:;-–—()[]\"“”'’*=_|#/&<>~"
_LABELLED = re.compile(r"(?i:\b(?:boardman|miller|BNC?|MNC?)(?: number| no\.?| ?#)?:?) +(?=\d)")
_LOOKS_AHEAD = re.compile(r"(?i)\b(?:deadlines?|due|maps?|openings?|wanted|signed up|waiting)\b")
_RESULT = re.compile(
    r"(?i)\b(?:wins?|won|draws?|concession|victory|game over|defeated|passe[sd]|propos\w+|votes?)\b|!!"
)
_AFTER_THE_KIND = re.compile(r"(?i)^\s*(?:regular|standard|gunboat) +diplomacy +")
_EDITION = re.compile(r"\s*(?P<name>\w+(?: \w+)?) [IVX]{1,5}(?:-?[A-Za-z])? +(?=\w)")
# Realpolitik puts the turn after the title, as in "(Name 03F)". It is no game's number.
_TURN_CODE = re.compile(r"(?<=\w) [0-2]\d[SFAW]\)(?=\s*$)")
_GM = re.compile(r"\b(?:GM|G\.M\.|[Gg]ames?master|GAMES?MASTER)\b[^,;:()]*:?[^,;()]*")
_CONTACT = re.compile(r"@|\b\d{5}\b|\bwww\.|https?:|\b\d+ \w+ (?:St|Ave|Rd|Dr|Street|Road|Avenue|Drive)\b")
# An e-mail judge gives the game's name after "Game:", before the turn's number, or after "in".
_JUDGE_NAME = re.compile(
    r"\((\w{2,20})\.\d{3}\)\s*$|\bGame: +(\w{2,20}) +Variant\b|(?i:results for \w+ of \d{4} in) ['\"]?(\w{2,20})\W*$"
)


@dataclass(frozen=True, slots=True)
class GameHeading:
    start: int
    end: int
    game: GameName
    variant: bool


class GameHeadings:
    """A file's game headings, in order."""

    def __init__(self, flow: Flow, words: Vocabulary) -> None:
        self._headings = []
        for row in flow.rows:
            line = row.line.text.strip()
            if 3 < len(line) <= _LONGEST_HEADING and (game := _headed(line, words)):
                heading = GameHeading(row.start, row.end, game, names_variant(line, game, words))
                self._headings.append(self._with_number(heading, flow) if judge_name(line) else heading)
        self._starts = [heading.start for heading in self._headings]

    def _with_number(self, judged: GameHeading, flow: Flow) -> GameHeading:
        """A judge knows a game by a name alone. The heading above gives its number, if it is of the same game."""
        if not self._headings or judged.game.id:
            return judged
        above = self._headings[-1]
        names_it = _letters(judged.game.title) in _letters(flow.text[above.start : above.end] + str(above.game.title))
        is_mail_head = not above.game.title and judged.start - above.end < _MAIL_HEAD
        if not (names_it or is_mail_head):
            return judged
        return replace(judged, game=GameName(above.game.id, judged.game.title), variant=judged.variant or above.variant)

    def over(self, at: int) -> GameHeading | None:
        """The heading in force at an offset."""
        index = bisect_right(self._starts, at) - 1
        return self._headings[index] if index >= 0 else None

    def with_ends(self, last: int) -> Iterator[tuple[GameHeading, int]]:
        """Each heading that starts a game's part of the issue, with the offset at which another game's begins."""
        starts = [
            h for above, h in pairwise([None, *self._headings]) if h and not (above and same_game(above.game, h.game))
        ]
        return zip(starts, [*(heading.start for heading in starts[1:]), last], strict=False)

    def between(self, start: int, end: int) -> Sequence[GameHeading]:
        return self._headings[bisect_right(self._starts, start) : bisect_right(self._starts, end)]


def same_game(one: GameName, other: GameName) -> bool:
    """Whether two headings name one game, as far as both say."""
    if one.id and other.id:
        return one.id[-len(other.id) :] == other.id[-len(one.id) :]
    return bool(one.title and other.title) and _letters(one.title) == _letters(other.title)


def _letters(title: str | None) -> str:
    return re.sub(r"\W", "", (title or "").lower())


def looks_ahead(line: str) -> bool:
    """Whether a line is a deadline, an opening or a link to a map, and so heads no report."""
    return bool(_LOOKS_AHEAD.search(line))


def judge_name(line: str) -> str | None:
    found = _JUDGE_NAME.search(line)
    return found[found.lastindex or 0] if found else None


def is_sentence(line: str) -> bool:
    """Whether a line is prose and not a heading."""
    line = line.strip()[1:-1] if re.fullmatch(r"\s*\([^()]*\)\s*", line) else line
    found = heading_id(line[:2000])
    small = re.findall(r"\b(?!of the|the game|game |number )[a-z]{2,}\b", re.sub(r"\([^()]*\)", "", line[:2000]))
    return len(small) >= 4 and not (found and found.start < 3)


def read_name(line: str, words: Vocabulary) -> GameName:
    """The number and title in a heading. A season, a deadline, a section's name or a result is no title."""
    rest = without_seasons(_TURN_CODE.sub(")", line[:200]), words)
    found = heading_id(rest)
    if found:
        rest = f"{rest[: found.start]} : {rest[found.end :]}"
    quoted = _QUOTED.search(rest)
    parts = [quoted[1]] if quoted else []
    rest = _GM.sub(":", rest)
    # What is in brackets is a title only for want of another.
    parts += _PARTS.split(re.sub(r"\([^()]*\)", ":", rest)) + _PARTS.split(rest)
    can_have_title = not (looks_ahead(line) or _CONTACT.search(rest))
    titles = (_title(part, words) for part in parts if can_have_title)
    return GameName(found.id if found else None, judge_name(line) or next(filter(None, titles), None))


def is_bare_title(text: str, words: Vocabulary) -> bool:
    """Whether a text is a title and nothing else: no season, deadline, result or section's name."""
    return read_name(text, words).title == text.strip(_EDGES)


def names_variant(text: str, game: GameName, words: Vocabulary) -> bool:
    """Whether a heading says that its game is a variant."""
    if game.id and numbers_variant(game.id):
        return True
    text = re.sub(r"(?i)\bvariant:? *(?:standard|gunboat)", "", text)
    if re.search(r"(?i)\bvariant\b", text):
        return True
    # A standard game may be nicknamed anything, so a variant's name counts only where no Boardman number is given.
    return not (game.id and is_numbered(game.id)) and _has_role(text, Role.VARIANT, words)


def _headed(line: str, words: Vocabulary) -> GameName | None:
    """The game that a line heads: by its number, by a judge's name, or by a title beside the kind of game."""
    if labelled := _LABELLED.search(line):
        number = next(find_ids(line[labelled.end() : labelled.end() + 12], heading=True), None)
        if number and _LOOKS_AHEAD.search(line):
            return GameName(number.id)
    if name := judge_name(line):
        return GameName(read_name(line, words).id, name)
    says_kind = _has_role(line, Role.KIND_OF_GAME, words) or _has_role(line, Role.VARIANT, words)
    found = heading_id(_TURN_CODE.sub(")", line))
    if not (found or says_kind) or not _is_shaped_as_heading(line, words):
        return None
    game = read_name(line, words)
    if found and game.id:
        return game if says_kind or _stands_apart(line, found) else None
    return game if game.title and line.count("\t") < 2 else None


def _is_shaped_as_heading(line: str, words: Vocabulary) -> bool:
    is_press = bool(re.match(r"\([^()]*\):|\d+[.)] ", line))
    is_seat = bool(words.best(re.split(r"[\s:(]", line)[0], Role.POWER, 0))
    other_matter = _CONTACT.search(_GM.sub("", line)) or _LOOKS_AHEAD.search(line) or line.count("\t") > 2
    return not (is_press or is_seat or other_matter or is_sentence(line) or has_order(line, words))


def _stands_apart(line: str, found: FoundId) -> bool:
    """Whether a number is a game's, and not a year with the next word's first letters."""
    printed = line[found.start : found.end]
    if " " not in printed:
        return any(find_ids(printed, heading=True))
    is_short = len(WORD.findall(line)) <= 6
    return is_short and (is_numbered(found.id) or found.start == 0)


def _has_role(text: str, role: Role, words: Vocabulary) -> bool:
    tokens = [token.lower() for token in WORD.findall(text)]
    phrases = ("".join(tokens[at : at + size]) for size in (1, 2, 3) for at in range(len(tokens)))
    return any(role in words.exact(phrase) for phrase in phrases)


def _title(part: str, words: Vocabulary) -> str | None:
    """What is left of one part of a heading without the words that any heading may have."""
    part = _after_variant(_AFTER_THE_KIND.sub("", part), words)
    describes = _has_role(part, Role.KIND_OF_GAME, words) or _has_role(part, Role.VARIANT, words)
    if describes or _RESULT.search(part):
        return None
    tokens = part.split()
    mended = mend_cues(part, REPORT_CUES).split() if len(tokens) > 1 else tokens
    common = [_is_heading_word(token, words) for token in mended]
    own = [at for at, token in enumerate(mended) if not common[at] and token.strip(_EDGES).lower() not in _SMALL_WORDS]
    if not own:
        return None
    start = max((at + 1 for at in range(own[0]) if common[at]), default=0)
    while start and start < own[0] and tokens[start].lower() in ("for", "of", "in"):
        start += 1
    end = min((at for at in range(own[-1], len(tokens)) if common[at]), default=len(tokens))
    title = " ".join(tokens[start:end]).strip(_EDGES)
    return title if _can_be_title(title, words) else None


def _after_variant(part: str, words: Vocabulary) -> str:
    """What follows a variant's name and edition, as in "Mercator XIV Blue Moon"."""
    edition = _EDITION.match(part)
    return part[edition.end() :] if edition and _has_role(edition["name"], Role.VARIANT, words) else part


def _is_heading_word(token: str, words: Vocabulary) -> bool:
    form = re.sub(r"\W", "", token.lower())
    return not form or bool(words.exact(form).keys() & {Role.HEADING, Role.SEASON, Role.ZONE})


def _can_be_title(title: str, words: Vocabulary) -> bool:
    tokens = re.findall(r"[^\W\d_][\w'’]*", title)
    is_capitalised = all(token[0].isupper() or token in _SMALL_WORDS for token in tokens)
    names_power = any(words.best(token, Role.POWER, 0) for token in tokens[-1:])
    is_province = len(title) == 3 and words.best(title, Role.PLACE, 0)
    is_date = bool(re.search(r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d", title))
    fits = 3 <= len(title) <= _LONGEST_TITLE and bool(re.search(r"[^\W\d]{3}", title)) and not title[0].islower()
    breaks_off = bool(tokens) and tokens[-1] in _SMALL_WORDS - {"too", "two"}
    return fits and is_capitalised and not (is_date or names_power or is_province or breaks_off)
