"""Finds the name, title, date and address at the head of an entry, in any order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.game_ids import find_ids
from extract.mastheads.dates import month_number
from extract.mastheads.titles import is_title_like
from extract.records.names import NAME, PARTICLES, is_given, is_name, is_sure_name, is_title, name_at, tidy, whole_name
from extract.records.places import country_named, has_address, is_place, mask_contacts, starts_address
from extract.records.words import MONTH, one_line

_MARKER = re.compile(r"[\s|]*(?:(?:[-*•·]|\(?(?P<number>\d{1,3})[.)]|(?P<bare>\d{1,3})(?=\t| {2}| ?\|))[\s|]+)*")
YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
FOOTNOTE = r"(?:[¹²³⁴⁵⁶⁷⁸⁹⁰]+|[*†‡]+|\[\d{1,2}\]|\^\d{1,2}| ?\([a-z\d]\))"
DATE = (
    rf"(?:(?:(?P<before>\d{{1,2}})(?:st|nd|rd|th)?[ -])?\b(?P<month>(?i:{MONTH}))(?![A-Za-z])\.?"
    rf"(?: (?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?![0-9])| \?)?(?:(?:,? |-| of )(?P<year>{YEAR}|['’]?[6-9]\d"
    r"|['’]\d\d)(?![0-9]))?"
    rf"|(?<![\d/])(?P<numeric>[01]?\d)/(?:[0-3]?\d/)?(?P<short>{YEAR}|[6-9]\d)\b"
    rf"|\b(?P<alone>{YEAR})(?:-(?P<iso>[01]\d)\b)?(?!\w))"
)
_LEADING_DATE = re.compile(rf"{DATE}(?P<note>{FOOTNOTE})?(?:[\s|,:.–—-]+|$)")
_BREAK = re.compile(
    r"\s*(?:[\t|\n;()\[\]]|,\s|:\s|--+|[–—]|\s[-/]\s|\s{2,}|(?:\. ?){3,}|(?<=[\w'!]{3})(?<![A-Z][a-z]{2})\.\s"
    r"|(?<=[a-z]{2})\.\s"
    r"|\s(?:(?:is )?(?:edited|published|run|produced|put out) by|(?:is |comes )?from(?! [Tt]he)"
    r"|by(?! \w+ [-/(])|ed\.)\s)[\s|]*"
)
_LABEL = re.compile(
    r"(?i)(?:ed(?:itor|ited by|\.)|pub(?:lisher|lished by|\.)|gm|from|by)(?:$|\s+(?=(?-i:[A-Z])))"
    r"|(?:zine|title|name|address|contact)$"
)
_REGION = re.compile(r", (?:[A-Z][a-z]{1,4}\.|[A-Z]\.?[A-Z]\b)")
_AFTER_TITLE = re.compile(
    r"(?<=[A-Z]{2}) is (?:an?|the) .*|(?<=[\w!?]),? (?:(?i:nos?\.?|issues?) ?|#)?\d{1,3}(?:(?:[-/]| & )\d{1,3})?$"
)
_SET_OFF = re.compile(r"[A-Z]{4,} --|\W*[a-z][\w'-]+(?: [\w'-]+){0,3} (?:--?|[–—]) ")


@dataclass(frozen=True, slots=True)
class Began:
    year: int | None
    month: int | None
    day: int | None


@dataclass(frozen=True, slots=True)
class Head:
    """What an entry starts with. `rest` is where the words after the name begin."""

    name: str | None = None
    title: str | None = None
    began: Began | None = None
    note: str | None = None
    addressed: bool = False
    numbered: bool = False
    rest: int = 0
    title_first: bool = True

    @property
    def shape(self) -> tuple[bool, bool, bool]:
        return bool(self.title), self.title_first, bool(self.began)


def began(date: re.Match[str]) -> Began:
    printed = (date["year"] or date["short"] or date["alone"] or "").lstrip("'’")
    year = int(printed) if printed else None
    if year is not None and year < 100:
        year += 1900 if year >= 50 else 2000
    spelt = (date["month"] or "")[:3].replace("0", "O").replace("1", "l")
    month = month_number(spelt) if spelt else int(date["numeric"] or date["iso"] or 0)
    day = int(date["day"] or date["before"] or 0)
    return Began(year, month if month and month <= 12 else None, day if 0 < day <= 31 else None)


def _fields(text: str, at: int) -> Iterator[tuple[str, int]]:
    """The fields at the head of an entry, each with where it ends."""
    head = text[: at + 220]
    for cut in [*_BREAK.finditer(head, at), None]:
        end = cut.start() if cut else len(head)
        field = head[at:end].strip(' "“”*')
        field = field[:-1] if re.search(r"[a-z]{2}\.$|[A-Z]{3}\.$", field) and not field.endswith("Jr.") else field
        field = field[label.end() :] if (label := _LABEL.match(field)) and not head.startswith(" --", end) else field
        first = _first_column(field) if head[at:end].endswith(field) else ""
        if first:
            yield first, end - len(field) + len(first)
        field = field[len(first) :].lstrip()
        title, _, town = field.rpartition(" ")
        if first and title and (is_place(town) or (head.startswith(",", end) and _REGION.match(head, end))):
            yield title, end - len(town) - 1
        elif field:
            yield field, end
        at = cut.end() if cut else end


def _first_column(field: str) -> str:
    """The name or title with which a field starts, where only a space is left of the gap between two columns."""
    words = field.split(" ")
    if not 2 < len(words) < 12 or not is_title(field):
        return ""
    for size in range(1, len(words)):
        left, right = " ".join(words[:size]), " ".join(words[size:])
        if left.isupper() and len(left) > 3 and is_title(left) and not words[size].isupper() and is_sure_name(right):
            return left
        if is_sure_name(left) and not left.isupper() and re.match(r"(?!III)[A-Z]{3}", right) and not is_place(right):
            return left
    # More words than a name has.
    size = 3 if words[1].endswith(".") else 2
    long = len(words) > size + 1 and not any(
        word.lower() in PARTICLES or is_given(word) for word in words[1 : size + 1]
    )
    person = " ".join(words[:size])
    return person if long and is_sure_name(person) and all(map(str.istitle, words[size : size + 2])) else ""


def read_head(text: str) -> Head:
    marker = _MARKER.match(text)
    at = marker.end() if marker else 0
    head = Head(numbered=bool(marker and (marker["number"] or marker["bare"])), rest=at)
    date = _LEADING_DATE.match(text, at)
    if date and not _is_word(date, text):
        head, at = replace(head, began=began(date), note=(date["note"] or "").strip() or None), date.end()
    fields = list(_fields(text, at))[:5]
    leading: list[tuple[str, int]] = []
    for field, end in fields:
        if (
            leading
            and (starts_address(field) or is_place(field))
            and not (
                len(leading) == 1
                and field.isupper()
                and len(field) > 3
                and not has_address(field)
                and not country_named(field)
            )
        ):
            head = replace(head, addressed=True)
            break
        if leading and (re.fullmatch(rf"{DATE}{FOOTNOTE}?", field) or any(find_ids(mask_contacts(field)))):
            break
        leading.append((field, end))
    return _cast(head, text, _rejoined(leading, text))


def _is_word(date: re.Match[str], text: str) -> bool:
    """Whether what looks like a date is the start of a title, or a given name such as Jan."""
    if date["alone"]:
        return bool(re.match(r" [a-z]", text[date.end() - 1 : date.end() + 1]))
    return (
        date[0] == f"{date['month']} "
        and bool(name_at(f"Ann {text[date.end() : date.end() + 40]}"))
        and not re.search(NAME, _BREAK.split(text[date.end() : date.end() + 60])[0])
    )


def _rejoined(fields: list[tuple[str, int]], text: str) -> list[tuple[str, int]]:
    """With `Lee, Ann` and `Ann Lee, Jr.` as one field again."""
    joined: list[tuple[str, int]] = []
    for field, end in fields:
        both = f"{joined[-1][0]}, {field}" if joined and text[joined[-1][1] : joined[-1][1] + 1] == "," else ""
        name = whole_name(both)
        set_off = len(joined) == 1 and text.startswith((" -", "\t", ":", "  ", " ("), end) and not field.isupper()
        if (
            name
            and (is_sure_name(name) or set_off)
            and (not is_name(field) or field.endswith("."))
            and not (is_sure_name(joined[-1][0]) and not is_name(both))
        ):
            joined[-1] = (name, end)
        else:
            joined.append((field, end))
    return joined


def _cast(head: Head, text: str, fields: list[tuple[str, int]]) -> Head:
    """Decide which field is the person and which the title."""
    names = {at: name for at, (field, _) in enumerate(fields[:3]) if (name := _person(field))}
    if fields and starts_address(fields[0][0]) and has_address(fields[0][0]):
        return head
    if not names:
        return replace(head, title=fields[0][0]) if fields and is_title(fields[0][0]) else head

    def likelihood(at: int) -> tuple[bool, bool, bool]:
        before_address = head.addressed and at == len(fields) - 1 and not head.began
        return (
            is_sure_name(names[at].split(" & ")[-1]),
            not fields[at][0].isupper(),
            before_address and text[fields[0][1] :].startswith((" -", " (", ":", ".", "\t", "\n")),
        )

    at = max(names, key=likelihood)
    if not all(is_title(field) or len(field) < 40 for field, _ in fields[1:at]) or (
        at and not (is_title(fields[0][0]) or (head.addressed and _SET_OFF.match(text)))
    ):
        return head
    rest = fields[at][1]
    if not whole_name(fields[at][0]) and (leading := name_at(fields[at][0])):
        rest -= len(fields[at][0]) - leading.end()
    head = replace(head, name=names[at], rest=rest, addressed=head.addressed or has_address(text[rest : rest + 120]))
    if at:
        return replace(head, title=_AFTER_TITLE.sub("", fields[0][0]))
    return replace(head, title=_title_after(text, fields, head), title_first=False)


def _person(field: str) -> str | None:
    """The name that is a field, or that starts one and runs into an address or a verb."""
    if name := whole_name(field):
        return None if is_place(name) else name
    found = name_at(field)
    runs_on = found and (
        field.startswith((" of ", " at ", " in ", " and ", " & "), found.end())
        or starts_address(field[found.end() + 1 :])
    )
    return tidy(found[0]) if found and runs_on and is_sure_name(found[0]) else None


def _title_after(text: str, fields: list[tuple[str, int]], head: Head) -> str | None:
    """A title that follows the name is set off by more than a comma, or is in capitals or quotes."""
    tail = one_line(text[head.rest : head.rest + 260].replace("\t", " | ").replace("  ", " | "))
    if len(fields) > 1 and is_title(title := fields[1][0]) and not is_place(title) and not starts_address(title):
        town = (
            len(fields) == 2
            and head.addressed
            and text.startswith(",", fields[1][1])
            and is_place(re.split(r"[,;.()|]", tail.partition(title)[2][1:])[0], cities=False)
        )
        road = re.search(
            r"\b(?:Road|Street|Lane|Hall|College|House|Farm|Cottage|Avenue|Inc|Ltd|Apartment)\b",
            title + tail.partition(title)[2][:7],
        )
        if title.isupper() or not (town or road or (re.match(rf",? ?{re.escape(title)},", tail) and len(fields) > 2)):
            return title
    for found in re.finditer(
        r"(?:(?<=[(\"“])|(?<=[-|:;,.)] ))([A-Z][A-Z'&!. ]{3,40}[A-Z!])(?=[)\"”,;.]| [|(-]|$)"
        r"|[\"“(]([A-Z\d][^\"”(),]{2,39})[\"”)]",
        tail,
    ):
        title = found[1] or found[2]
        if (
            is_title(title)
            and not is_place(title)
            and not has_address(title)
            and re.search(r"\w{4}|[a-z] [A-Z]", title)
            and not re.fullmatch(DATE, title)
            and not text[: head.rest].isupper()
        ):
            return title
    return _title_last(tail) if head.addressed and len(text) < 160 else None


def _title_last(tail: str) -> str | None:
    """A title that follows the address, after a semicolon or a full stop."""
    for before, title in pairwise(re.split(r"[.;] ", tail.rstrip("."))):
        if is_place(before.rpartition(", ")[2], cities=False) or re.search(r"\b\d{5}$", before):
            named = is_title(title) and is_title_like(title) and not re.search(r"[\d,:(]", title)
            if named and not is_place(title) and not title.isupper():
                return title
    return None
