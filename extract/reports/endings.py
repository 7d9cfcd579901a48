"""What an issue says of a game's end. A proposal, or a vote that failed, is no ending."""

import re
from collections.abc import Iterable, Iterator

from extract.game_ids import find_ids
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.lattice import WORD
from extract.reports.prose import SENTENCE, Prose
from extract.reports.season_headings import game_year
from extract.statements import Announcement, GameName

_RESULTS = {
    "concession": re.compile(r"(?i)\bconce(?:ssion|de[ds]?)\b"),
    "draw": re.compile(r"(?i)\bdrawn?\b(?! (?:up|on|near|close|back|first|blood))"),
    "abandoned": re.compile(r"(?i)\b(?:is|was|been|game) abandoned\b"),
    "win": re.compile(
        r"(?i)\bwins(?: the game| outright| with| in 19| ?[.!]| ?$)|\bwon (?:by|the game)\b"
        r"|\b(?:win|victory) (?:for|by|to)\b|\bhas won\b"
    ),
}
_DENIED = re.compile(
    r"(?i)\b(?:if|would|will|unless|fail\w*|reject\w*|defeat\w*|veto\w*|not|cannot|never|declin\w+)\b|\?"
)
_UNDECIDED = re.compile(
    r"(?i)\b(?:vot\w+|no|can|next|want\w*|may|might|could|should|propos\w*|suggest\w*|hop(?:e|ing)\w*|offer\w*"
    r"|claim\w*|whether|call\w*)\b"
)
_DECIDED = re.compile(
    r"(?i)\b(?:pass(?:e[ds])|accepted|agreed?|unanimous\w*|ends|ended|finish(?:ed|es)|is over|game over"
    r"|declared|makes it|shares?|conceded)\b"
)
_WAYS = re.compile(r"(?i)\b(?P<size>[2-7]|two|three|four|five|six|seven)[ -](?:way|power)\b")
_SIZES = ("two", "three", "four", "five", "six", "seven")
_INITIALS = re.compile(r"\b[A-Z](?:[/-][A-Z]){1,9}\b|\b[A-Z]{2,10}(?= (?i:draw))")
_HEADLINE = 80


def find_endings(flow: Flow, words: Vocabulary, paragraphs: Iterable[Prose]) -> Iterator[Announcement]:
    """Sentences that state the result of the game that they name, and headlines and notes that do so under a game."""
    for prose in paragraphs:
        is_about_it = prose.named and (prose.ids[0].start < 40 or len(prose.text) < 200)
        game = prose.named if is_about_it else None if prose.ids else prose.under
        if game and not (prose.is_press and not is_about_it) and (ending := _ending(flow, words, prose, game)):
            yield ending


def _ending(flow: Flow, words: Vocabulary, prose: Prose, game: GameName) -> Announcement | None:
    text = prose.text.replace("\n", " ")
    for sentence in SENTENCE.finditer(text):
        said = sentence.group()
        result = next((result for result, pattern in _RESULTS.items() if pattern.search(said)), None)
        if not result or not _is_settled(said, result, prose):
            continue
        powers, size = _powers(said, words), _size(said)
        # A win with no winner may be of any game, and only a report's own note can leave a draw to the survivors.
        if not powers and not prose.ids and not (prose.beside and result != "win") and not size:
            continue
        years = list(filter(None, map(game_year, re.findall(r"\b\d{4}\b", said))))
        year = years[0] if years else prose.beside.report.year if prose.beside else None
        start = prose.start + sentence.start() + len(said) - len(said.lstrip())
        return Announcement(game, result, flow.source(start, prose.start + sentence.end()), powers, size, year)
    return None


def _is_settled(said: str, result: str, prose: Prose) -> bool:
    if _DENIED.search(said):
        return False
    if _DECIDED.search(said):
        return not re.search(r"(?i)\b(?:to|must|can) (?:be )?(?:pass|agree|accept)", said)
    if _UNDECIDED.search(said):
        return False
    is_headline = len(said) < _HEADLINE and (said.isupper() or bool(prose.beside))
    if result in ("draw", "concession"):
        # A bare "E/F draw" stands as often over a vote as over a result.
        return said.isupper() and is_headline and not _UNDECIDED.search(prose.text) and not _DENIED.search(prose.text)
    return is_headline or next(find_ids(said), None) is not None


def _size(said: str) -> int | None:
    ways = _WAYS.search(said)
    if not ways:
        return None
    return int(ways["size"]) if ways["size"].isdigit() else _SIZES.index(ways["size"].lower()) + 2


def _powers(text: str, words: Vocabulary) -> tuple[str, ...]:
    named = [power_named(word, words) for word in WORD.findall(text)]
    initials = _INITIALS.search(text)
    letters = re.findall(r"\w", initials.group()) if initials else []
    initialled = [words.best(letter, Role.SHORT_POWER, 0) for letter in letters]
    if all(initialled) and len(set(letters)) == len(letters):
        named += initialled
    return tuple(dict.fromkeys(filter(None, named)))


def power_named(word: str, words: Vocabulary) -> str | None:
    """The power that a word of prose names, as a noun or an adjective."""
    return words.best(word, Role.POWER, 0) or (words.best(word, Role.NATION, 0) if len(word) > 5 else None)
