"""The values of tagged fields: a name, a title, a date, a count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.contacts import mask_contacts
from extract.mastheads.dates import month_number
from extract.records.names import is_given, is_plain_word, is_sure_name, tidy, whole_name
from extract.records.numbers import read_run
from extract.records.tagging.fields import Field
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in, describe
from extract.records.words import MONTH, count, word_list

YEAR = r"(?:19[5-9]\d|20[0-3]\d)"
_DATE = re.compile(
    rf"(?:(?:(?P<before>\d{{1,2}})(?:st|nd|rd|th)?[ -])?\b(?P<month>(?i:{MONTH}))(?![A-Za-z])\.?"
    rf"(?: (?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?![0-9]))?(?:(?:,? |-| of )(?P<year>{YEAR}|['’]?[6-9]\d|['’]\d\d)(?!\d))?"
    rf"|(?<![\d/])(?P<numeric>[01]?\d)/(?:[0-3]?\d/)?(?P<short>{YEAR}|\d\d)\b"
    rf"|\b(?P<alone>{YEAR})(?:-(?P<iso>[01]\d)\b| (?P<after>{MONTH})(?!\.? \d))?(?!\w))"
)
# Whatever has one of these cues in its name is something else.
NO_ZINES = {"body", "convention", "award", "poll"}
_EDGES = ' ,;:()[]"“”`*_|–—-'
# Words of the sentence that the tagger may run into a title.
_AROUND_A_TITLE = re.compile(
    r"^(?:.*\b[a-z]*zine,? |Welcome to )(?=[A-Z])|^[A-Z][a-z]+ (?!of|the|and)[a-z]+ (?=[A-Z]{2,4}$)"
    r"| (?:which|that|who|was|has|may|will|and I\b)(?: [a-z].*|$)| (?:No\.|#) ?\d+$|(?<=[A-Z]{3}) \d{2,3}$"
    r"| \(#\d+\)$"
)
_AROUND_A_GAME = re.compile(
    r"(?i)^(?:the|a|one|playing) (?=.)|(?: game)? openings?$|(?-i: (?:[a-z]+ player|includes|is|has|needs)\b.*)"
)
_NOT_OF_A_GAME = {"open", "list", "signed", "deadline", "player", "contact", "issue"}
_GAMES_TOO = {"diplomacy", "dip", "dippy", "regular"}
_LONGEST_GAME = 7
_LONGEST_TITLE = 9


@dataclass(frozen=True, slots=True)
class Date:
    year: int | None = None
    month: int | None = None
    day: int | None = None


def dates_in(text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    """Where a text has dates. In small letters, `may` and `march` are verbs."""
    found = _DATE.finditer(text, start, len(text) if end is None else end)
    return (date for date in found if date["year"] or not (date["month"] or "").islower())


def date_in(text: str) -> Date:
    date = _DATE.search(text)
    if not date:
        return Date()
    printed = (date["year"] or date["short"] or date["alone"] or "").lstrip("'’")
    year = int(printed) if printed else None
    if year is not None and year < 100:
        year += 1900 if year >= 50 else 2000
    spelt = (date["month"] or date["after"] or "")[:3].replace("0", "O").replace("1", "l")
    month = month_number(spelt) if spelt else int(date["numeric"] or date["iso"] or 0)
    day = int(date["day"] or date["before"] or 0)
    return Date(year, month if month and month <= 12 else None, day if 0 < day <= 31 else None)


def words_of(field: Field | None) -> str | None:
    """A field without the marks around it. None if it has any part of an address."""
    text = field.text.strip(_EDGES).removesuffix("''") if field else ""
    if not re.search(r"\b(?:\w\.){2}$|\b(?:Jr|Sr|[A-Z])\.$", text):
        text = text.rstrip(".")
    text += ")" * (text.count("(") > text.count(")"))
    return text if text and mask_contacts(text) == text else None


def name_of(field: Field | None, surname_will_do: bool = False) -> str | None:
    """The person whom a field names, given name first."""
    text = re.sub(r" [\"“][^\"”]+[\"”](?= )", "", words_of(field) or "")
    text = re.sub(r"\b(?:Miss|Mrs?|Dr|Capt|Rev)\.? (?=[A-Z])", "", text)
    first, _, rest = text.partition(" ")
    if is_function_word(first) and not is_given(first):
        text = rest
    if name := whole_name(text):
        return name
    words = text.split()
    spelt = (
        "and" not in words and all(re.fullmatch(r"[^\W\d][\w'’.,-]*", word) for word in words) and text[:1].isupper()
    )
    fits = (1 if surname_will_do else 2) <= len(words) <= 4 and words[-1][0].isupper()
    return tidy(text) if spelt and fits and not any(map(is_plain_word, words[:1] + words[-1:])) else None


def title_of(field: Field | None) -> str | None:
    """The zine that a field names, unless it has only a heading's words."""
    text = _AROUND_A_TITLE.sub("", words_of(field) or "")
    text = re.sub(r" and \S+ \S+['’]s .*", "", text)
    owned = re.fullmatch(r"(\S+ \S+)['’]s (.+)", text)
    text = owned[2] if owned and is_sure_name(owned[1]) else text
    words = re.findall(r"[^\W\d_]+", text.lower())
    is_set_off = (
        field is not None
        and field.confidence >= 0.75
        and text.isupper()
        and len(words) == 1
        and "zine" not in cues_in(text)
    )
    is_a_heading = not words or (word_list("not_titles").issuperset(words) and not is_set_off) or is_function_word(text)
    is_a_heading = is_a_heading or describe(text).cue == "month" or (words[0] in ("in", "no") and text[0].islower())
    is_a_class = bool(re.search(r"(?i)(?:zines|publications)$", text))
    is_other = is_a_heading or is_a_class or is_a_code(text)
    return text if len(text) > 1 and len(text.split()) <= _LONGEST_TITLE and not is_other else None


def is_a_code(text: str) -> bool:
    """Whether some words are only letters and numbers that stand for something, as on a mailing label."""
    return bool(re.search(r"\b[A-Z]{1,2},[A-Z]|\b[A-Z]{1,3}\d{1,3}\b|, and [a-z]", text))


def game_of(field: Field) -> str | None:
    """The kind of game that a field names, unless it has only the words of a heading or of a notice."""
    text = _AROUND_A_GAME.sub("", words_of(field) or "")
    words = re.findall(r"[^\W_]+", text)
    if not 0 < len(words) <= _LONGEST_GAME or len(text) < 2 or cues_in(re.sub(r"\d-\w+", "", text)) & _NOT_OF_A_GAME:
        return None
    is_cut_short = words[-1].lower() in ("the", "of", "and")
    return None if is_cut_short or all(_names_no_game(word) for word in words) else text


def _names_no_game(word: str) -> bool:
    described = describe(word)
    is_a_notice = described.cue in ("game", "began", "need", "issue", "player", "zine") or described.sort == "count"
    return is_a_notice or word.lower() in word_list("not_titles") - _GAMES_TOO or is_function_word(word.title())


def count_of(field: Field | None) -> int | None:
    return count(field.text.split()[0]) if field else None


def issues_of(field: Field | None) -> tuple[str, ...]:
    run = read_run(field.text) if field else None
    return run.issues if run else ()
