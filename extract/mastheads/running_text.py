"""The clues in an issue's sentences: how it names and cites itself, its editor, and dates near its own."""

import re
from collections.abc import Iterator, Set

from extract.mastheads.clues import Clues, DateClue, NumberClue
from extract.mastheads.dates import dates
from extract.mastheads.numbers import NUMBER, issue_number
from extract.mastheads.titles import alike, title_key

WELCOME = r"welcome(?:,? (?:back|again|once again|once more|all|everyone),?)? to"
CAPITALISED = r"(?:[A-ZÀ-Þ][\w'’-]{1,30}+(?: (?:(?:of|the|and|&) ){0,2}(?=[A-ZÀ-Þ]))?){1,5}+"
_CAPITALS = r"(?:[A-ZÀ-Þ][A-ZÀ-Þ'’&-]{1,30}+(?: (?=[A-ZÀ-Þ&]{2})|\b)){1,5}"
_SELF_NAMING = re.compile(
    rf"(?i:\b(?:this issue of|(?:{WELCOME}|this is)(?: issue \S+ of| the \w+ issue of)?"
    rf"|(?:I|we|me) publish|you are reading) )({CAPITALISED})"
    rf"|\b({_CAPITALS})(?:,? (?:is )?(?:published|edited|produced)"
    r"| is (?:an?|the) (?:\w+ ){0,3}(?:maga|fan|dip)?zine)"
)
_CITED_TITLE = re.compile(rf"\b({_CAPITALS}) ?(?:[Nn]umber |[Nn]o\. ?|#)\d")
_EDITOR = re.compile(
    r"(?i:\b(?:(?:edited|published|produced|perpetrated|brought to you)(?: [\w,]+){0,4}? by"
    r"|(?:editor|publisher|ed\.)(?: ?(?:and|&|/) ?\w+)?(?::| is| -)?))\s{1,5}"
    r"([A-Z][\w'’-]+(?: [A-Z]\.)? (?:(?:van|von|de) )?[A-Z][\w'’-]+)"
)
_INTRODUCTION = re.compile(r"\bname is ([A-Z][\w'’-]+ [A-Z][\w'’-]+)(?=[^\n]{0,200}\b(?:publish|edit))")
_TIME_STAMP = re.compile(r"(?im)\blast (?:updated|modified|revised)\b.{0,50}|^(?:date|sent): .{0,50}")
_DEADLINE_OR_COPYRIGHT = re.compile(r"(?i)\b(?:deadline|copyright)\b[^\n]{0,100}|©[^\n]{0,40}")
_COPYRIGHT_YEAR = re.compile(r"(?i:©|copyright)(?: ?©| \(c\))? ?(19[6-9]\d|20[0-7]\d)\b")
_BEFORE_THIS_ISSUE = re.compile(r"\b(?:this is|welcome to|end of|th(?:is|at) was) (?:the )?$")
_AFTER_THIS_ISSUE = re.compile(r",? (?:ends|is pub)")
_BEFORE_NEXT_ISSUE = re.compile(r"\b(?:until|till|next|deadline|see you)\b")
_BEFORE_LAST_ISSUE = re.compile(r"\b(?:last|previous)\b")


def read_running_text(clues: Clues, text: str) -> None:
    """Add the titles that the text gives itself or cites, and the years that it hints at."""
    phrases = {found[1] or found[2]: found[0] for found in _SELF_NAMING.finditer(text)}
    for title, phrase in phrases.items():
        clues.add_title(re.sub(r" (?:Number|Issue|No)$", "", title), _self_naming_weight(title, phrase))
    for title in dict.fromkeys(_CITED_TITLE.findall(text)):
        clues.add_title(title, 0.5)
    if year := next(_stamped_years(text), None):
        clues.dates.append(DateClue(year, None, 0.25))
    if year := next(_deadline_and_copyright_years(text), None):
        clues.dates.append(DateClue(year, None, 0.5))


def _self_naming_weight(title: str, phrase: str) -> float:
    if "issue" in phrase.lower():
        return 3
    return 2.5 if title.isupper() else 1


def _stamped_years(text: str) -> Iterator[int]:
    """The years in mail headers, and in a web page's note of when it was changed."""
    for stamp in _TIME_STAMP.findall(text):
        yield from map(int, re.findall(r"\b(?:19[89]|20[0-7])\d\b", stamp))


def _deadline_and_copyright_years(text: str) -> Iterator[int]:
    for notice in _DEADLINE_OR_COPYRIGHT.findall(text):
        # An issue of December sets a deadline in the next year.
        yield from (date.year for date in dates(notice) if date.year and (date.month or 0) > 2)
        if found := _COPYRIGHT_YEAR.match(notice):
            yield int(found[1])


def find_editor(text: str) -> str | None:
    """The editor who is named near the start or the end of the issue."""
    found = _EDITOR.search(text[:3000]) or _EDITOR.search(text[-1500:]) or _INTRODUCTION.search(text[:3000])
    return found[1] if found else None


def cited_numbers(text: str, keys: Set[str]) -> Iterator[NumberClue]:
    """Numbers that the text gives to titles with these keys. An issue cites its forerunners, and sometimes the next."""
    highest: dict[str, int] = {}
    for key, number, lead, after in _citations(text, keys):
        if _BEFORE_THIS_ISSUE.search(lead) or _AFTER_THIS_ISSUE.match(after):
            yield NumberClue(number, 3, key)
        elif not number.isdecimal():
            continue
        elif _BEFORE_NEXT_ISSUE.search(lead):
            yield NumberClue(str(int(number) - 1), 1.5, key)
        elif _BEFORE_LAST_ISSUE.search(lead):
            yield NumberClue(str(int(number) + 1), 1.5, key)
        else:
            highest[key] = max(highest.get(key, 0), int(number))
    for key, cited in highest.items():
        yield NumberClue(str(cited), 0.8, key)


def _citations(text: str, keys: Set[str]) -> Iterator[tuple[str, str, str, str]]:
    """Each TITLE #12 or #12 of TITLE, as the title's key, the number, and the words before and after them."""
    for found in NUMBER.finditer(text):
        number = issue_number(found["value"], found["volume"])
        if not number:
            continue
        before = text[max(0, found.start() - 70) : found.start()]
        after = text[found.end() : found.end() + 40]
        letters_before, letters_after = title_key(before), title_key(after)
        for key in sorted(keys):
            if alike(key, letters_before[-len(key) :]) or letters_after.startswith(f"of{key}"):
                yield key, number, _without_last_letters(before, len(key))[-25:].lower(), after


def _without_last_letters(text: str, count: int) -> str:
    return re.sub(rf"(?:[\W_]*[^\W_]){{{count}}}", "", text[::-1], count=1)[::-1]
