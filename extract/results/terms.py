"""The few kinds of word in which results are given: dates, powers, fates and names.

A statement of a result is made of nothing else, so reading stops at the first word of any other kind.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from extract.game_facts import Fate, GameDate
from extract.parsing.vocabulary import Role, vocabulary
from extract.records.names import is_given, is_name, is_surname, tidy


class Kind(Enum):
    DATE = auto()
    POWERS = auto()
    FATE = auto()
    RESULT = auto()  # A concession or an abandoned game, which is no one player's fate.
    SIZE = auto()
    NAME = auto()
    SURNAME = auto()
    NOBODY = auto()
    LINK = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Term:
    """`word` is a name, a fate, a result, a size or a linking word."""

    kind: Kind
    start: int
    end: int
    word: str = ""
    date: GameDate | None = None
    powers: tuple[str, ...] = ()


_SEASON_WORDS = r"spring|spr|summer|sum|fall|autumn|aut|winter|wint|win(?=\.)"
DATE = re.compile(
    rf"\b(?:(?P<season>(?i:{_SEASON_WORDS}))\.?,?(?: of)?\s?['’]?(?P<year>\d{{3,4}}|[0-4]\d)"
    r"|(?P<letter>Sp?|Su|[FAW])\.?(?: ?['’]| (?=[01]\d))?(?P<short>\d{4}|[0-4][\dOlI]|[OlLI]\d)[MRB]?"
    r"|(?P<bare>19[0-4]\d))\b"
)
# A variant may have seasons of its own, and years that no calendar of the hobby has.
_OWN_DATE = re.compile(r"[A-Z][a-z]+, (?P<year>(?!19[5-9]|20[0-4])\d{3,4})\b")
_SHORT_YEAR = re.compile(r"(?P<year>['’]?[0-4]\d)(?=[.,;)]|$)")
_SEASON_OF = {"sp": "spring", "s": "spring", "su": "summer", "f": "fall", "fa": "fall", "a": "autumn", "au": "autumn"}
_FATES = {
    Fate.RESIGNED: r"res(?:ign(?:ed|s)?)?|withdrew|quit",
    Fate.DROPPED: r"dr(?:o|p|op(?:ped)?(?: ?out)?)|removed|nmr['’]?e?d(?: out)?|anarchy|civil disorder|c\.?d|expelled",
    Fate.REPLACED: r"rep(?:l(?:aced)?)?|succeeded",
    Fate.ELIMINATED: r"eli(?:m(?:inated)?)?|out",
    Fate.SURVIVED: r"sur(?:v(?:ived|ivor|ives)?)?",
    Fate.DREW: r"draw[ns]?|drew|tied?|dias",
    Fate.WON: r"won|wins?|winner|victory|victor(?! [A-Z])|solo",
}
_ENDS_IN_FATE = re.compile(rf"(?i)\b(?:{'|'.join(_FATES.values())})\.? $")
_RESULTS = {"concession": r"conce(?:ded|ssion)|conc", "abandoned": r"abandoned|abd|cancell?ed|terminated"}
_LINKS = (
    r"by|and|then|in|as|to|for|of|the|a|an|at|with|from|since|until|till|before|after|between|among|was|has|been|is"
    r"|team|capt|captain|playing|game|ended|ends|finished|agreed|declared|voted|shared|outright|\d(?:st|nd|rd|th)"
    r"|\d\d? (?:cent(?:er|re)s?|units|scs?|dots)"
)
_WORD_KINDS = [
    *((Kind.FATE, fate.value, words) for fate, words in _FATES.items()),
    *((Kind.RESULT, result, words) for result, words in _RESULTS.items()),
    (Kind.LINK, "", _LINKS),
]
_WORDS = [(kind, word, re.compile(rf"(?i:{words})(?![\w'’-])\.?")) for kind, word, words in _WORD_KINDS]
_SIZES = ("two", "three", "four", "five", "six", "seven")
_SIZE = re.compile(rf"(?i)([2-9]|{'|'.join(_SIZES)})[ -]?(?:way|power|w)\b")
_INITIALS = re.compile(r"[AEFGIRT](?:[/&-][AEFGIRT])+\b|[AEFGIRT]{2,7}(?= (?i:draw))|(?<=\()[AEFGIRT]{1,7}(?=\))")
_POWER = re.compile(r"(?i)austr(?:ia|o)[ -]hungary|a-h\b|[a-z]{3,}\b")
_GAP = re.compile(r"[\s,;:.()\[\]|/&*!=\\–—-]*")
_NAME_WORD = re.compile(r"(?:[A-Z]\.|(?:von|van|de|der|la|le)(?= [A-Z])|[^\W\d_a-z](?:[^\W\d_]|['’-](?=\w))*)(?!\w)")
_NAME_GAP = re.compile(r" ?\n? ?")
_SUFFIX = re.compile(r",? (?:Jr|Sr)\b\.?|, (?:III?|IV)\b")
_MOST_NAME_WORDS = 4


def terms(text: str, at: int = 0, end: int | None = None) -> Iterator[Term]:
    """The terms from an offset on. If another kind of word comes before the end, the last term is UNKNOWN."""
    text = text[:end]
    while (at := _past(_GAP, text, at)) < len(text):
        term = _term(text, at)
        yield term
        if term.kind is Kind.UNKNOWN:
            return
        at = term.end


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _term(text: str, at: int) -> Term:
    if unknown_player := re.compile(r"\?+").match(text, at):
        asks = text[at - 1 : at].isalnum() or text[at - 1 : at] == ")"
        return Term(Kind.UNKNOWN if asks else Kind.NOBODY, at, unknown_player.end())
    keyword, name = _keyword(text, at), _name(text, at)
    # Drew and Victor are given names too.
    if name and (not keyword or (name.kind is Kind.NAME and is_given(name.word.split()[0]))):
        return name
    return keyword or Term(Kind.UNKNOWN, at, at)


def _keyword(text: str, at: int) -> Term | None:
    if dated := DATE.match(text, at):
        return Term(Kind.DATE, at, dated.end(), date=date_of(dated))
    own = _OWN_DATE.match(text, at) or _SHORT_YEAR.match(text, at)
    if own and _ENDS_IN_FATE.search(text, max(0, at - 14), at):
        year = int(own["year"].lstrip("'’"))
        return Term(Kind.DATE, at, own.end(), date=GameDate(year if year > 99 else 1900 + year))
    if size := _SIZE.match(text, at):
        number = size[1] if size[1].isdigit() else str(_SIZES.index(size[1].lower()) + 2)
        return Term(Kind.SIZE, at, size.end(), number)
    if powers := _powers(text, at):
        return powers
    for kind, word, pattern in _WORDS:
        if found := pattern.match(text, at):
            return Term(kind, at, found.end(), word or found[0].lower().rstrip("."))
    return None


def date_of(found: re.Match[str]) -> GameDate:
    """The date that a match of DATE gives."""
    digits = (found["year"] or found["short"] or found["bare"]).translate(str.maketrans("OlLI", "0111"))
    season = (found["season"] or found["letter"] or "").lower()[:2]
    return GameDate(int(digits) + 1900 * (len(digits) == 2), _SEASON_OF.get(season, "winter") if season else None)


def _powers(text: str, at: int) -> Term | None:
    if (initials := _INITIALS.match(text, at)) and len(set(letters := re.findall(r"\w", initials[0]))) == len(letters):
        return Term(Kind.POWERS, at, initials.end(), powers=tuple(filter(None, map(power_named, letters))))
    word = _POWER.match(text, at)
    power = word and word[0][0].isupper() and (power_named(word[0]) or vocabulary().best(word[0], Role.NATION, 0))
    return Term(Kind.POWERS, at, word.end(), powers=(power,)) if word and power else None


def power_named(word: str) -> str | None:
    """The standard power that a word names, in full or for short."""
    return vocabulary().best(word, Role.POWER, 0) or vocabulary().best(word, Role.SHORT_POWER, 0)


def _name(text: str, at: int) -> Term | None:
    ends = list(_name_word_ends(text, at))
    for end in reversed(ends[1:]):
        if is_name(tidy(text[at:end])):
            whole = _past(_SUFFIX, text, end)
            return Term(Kind.NAME, at, whole, tidy(text[at:whole]))
    is_lone_surname = len(ends) == 1 and is_surname(text[at : ends[0]])
    return Term(Kind.SURNAME, at, ends[0], tidy(text[at : ends[0]])) if is_lone_surname else None


def _name_word_ends(text: str, at: int) -> Iterator[int]:
    """Where each of a run of capitalised words ends. A term of another kind ends the run."""
    start = at
    for place in range(_MOST_NAME_WORDS):
        word = _NAME_WORD.match(text, at)
        other = _keyword(text, at) if word and place and word[0] != "A." else None
        is_his_surname = place == 1 and other and other.kind is Kind.POWERS and is_given(text[start:at].strip())
        if not word or (other and not is_his_surname):
            return
        yield word.end()
        at = _past(_NAME_GAP, text, word.end())
