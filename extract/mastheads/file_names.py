"""What a file's name, and those of its folders, say about the issue in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extract.mastheads.dates import SEASONS, month_number
from extract.mastheads.numbers import issue_number
from extract.mastheads.titles import as_title, title_key
from extract.years import is_calendar_year

# What scanners, cameras and tidy people call files and folders.
_MEANINGLESS_WORDS = """
    archive archives attachment batch box camscanner collection copy data dcim desktop dip diplomacy doc docs
    document documents done download downloads dsc dscf dscn export fanzines file files final folder home image
    images img in inbox incoming input ish issue issues misc my new no nr number ocr old output p page pages pdf
    pdfs photo photos pic pictures pxl scan scanned scanner scans skm sorted temp test text tmp todo txt unknown
    unsorted untitled upload uploads users whatsapp work zine zines a b c x of at from to and
"""
_MEANINGLESS = frozenset(_MEANINGLESS_WORDS.split())
_NOTES = re.compile(r"(?<=\d)(?: (?:-|copy|final|ocr|scan|rescan|v\d|p\d+|pages? \d+|\d+ ?dpi|\(\d+\)))+$", re.I)
_SIGN = r"(?:\b(?:issue|ish|number|no|nr|n)\b ?|#)"
_NUMBERED = re.compile(
    rf"(?P<title>.*?)[ ,-]*(?:\bv(?:ol|olume)? ?(?P<volume>\d{{1,2}}|[ivx]+\b)[ ,-]*)?(?P<sign>{_SIGN}{{1,2}})?"
    r"(?<![\d.])(?P<value>\d{1,4}(?: ?(?:[-&+]|and) ?\d{1,4}|\.\d|[a-d])?)",
    re.IGNORECASE,
)
_NUMBER_FIRST = re.compile(r"(?P<value>\d{1,3}) (?P<title>\D+)")
_DATE = re.compile(
    r"(?:(?<![^\W\d])(?P<word>[^\W\d]{3,9})[ -]*)?(?<!\d)(?P<year>(?:19|20)\d\d)"
    r"(?:-?(?P<month>0[1-9]|1[0-2])(?:-?[0-3]\d)?)?(?!\d)"
)


@dataclass(frozen=True, slots=True)
class NameClues:
    """`series` tells zines of one title apart: the II of `Lantern (II)`. `bare` is a name that is only a number."""

    title: str | None = None
    series: str | None = None
    number: str | None = None
    year: int | None = None
    month: int | None = None
    bare: bool = False
    by_volume: str | None = None  # What 3-2 would mean if the zine has volumes.


def read_file_name(name: str) -> NameClues:
    """The title, number and date in a file's name."""
    stem = re.sub(r"\.[A-Za-z][A-Za-z0-9]{1,7}$", "", name)
    text, year, month = _without_date(re.sub(r"(?<!\d)\.|\.(?!\d\b)|_", " ", stem))
    text = _NOTES.sub("", " ".join(re.sub(r"(?<!\d)-|-(?!\d)", " ", text).split()))
    if _is_machine_made(text):
        return NameClues()
    text, series = _without_series(re.sub(r"(?<=\d)(?=n(?:o|r)? ?\d)|(?<=\dn)(?=\d)", " ", text))
    text = re.sub(r"(?<=[^\W\d]{2})(?=\d)|(?<=\dn)(?=\d)|(?<=\d n)(?=\d)", " ", text)
    if found := _NUMBERED.fullmatch(text) or _NUMBER_FIRST.fullmatch(text):
        return _numbered(found, series, year, month)
    return NameClues(_title(text), series, None, year, month)


def _is_machine_made(text: str) -> bool:
    """Whether a name is a serial number, a time of day or a hash."""
    return bool(re.search(r"\d{5}", text) or re.fullmatch(r"(?=.*\d.*[a-f].*\d)[0-9a-f -]{8,}", text))


def _numbered(found: re.Match[str], series: str | None, year: int | None, month: int | None) -> NameClues:
    """The clues in a name that has a number, which may be a game's year or a scanner's count and no issue's."""
    value, sign, volume = found["value"], found.groupdict().get("sign"), found.groupdict().get("volume")
    if re.match(r"19[0-5]\d", value) and not sign:
        return NameClues(year=year, month=month)  # A game's name and a year of its play.
    title = _title(found["title"])
    bare = not (title or sign or volume)
    if bare and found["title"]:
        return NameClues()  # scan-12
    if bare and len(value.lstrip("0").split("-")[0]) > 3:
        return NameClues(year=year)
    number = issue_number(value, volume.upper() if volume else None)
    pair = re.fullmatch(r"(\d{1,2})[.-](\d{1,2})", value)
    by_volume = issue_number(pair[2], pair[1]) if pair else None
    return NameClues(title, series, number, year, month, bare, by_volume)


def read_folder_names(folders: Sequence[str]) -> NameClues:
    """The innermost folder that could be a title, and any year on the way to it."""
    year = None
    for folder in reversed(folders):
        text, dated, _ = _without_date(re.sub(r"(?<!\d)-|-(?!\d)|_", " ", folder))
        text, series = _without_series(text)
        if title := _title(re.sub(r"[\d\s#-]+$|\bvol(?:ume)?\.? ?[\dIVX]+$", "", text, flags=re.IGNORECASE)):
            return NameClues(title, series, year=year)
        year = year or dated
    return NameClues(year=year)


def guess_from_names(place: Sequence[str]) -> NameClues:
    """The best that can be said before the file is read. `place` is its folders and then its name."""
    file, folder = read_file_name(place[-1]), read_folder_names(place[:-1])
    title, series = file.title, file.series
    if not title and file.number:
        title = folder.title
    if title and title_key(title) == title_key(folder.title or ""):
        series = series or folder.series
    return replace(file, title=title, series=series, year=file.year or folder.year)


def _without_date(text: str) -> tuple[str, int | None, int | None]:
    """A name without its last date, and that date's year and month."""
    dated = [found for found in _DATE.finditer(text) if is_calendar_year(int(found["year"]))]
    if not dated:
        return text, None, None
    found = dated[-1]
    word = found["word"] or ""
    word_is_part = month_number(word) or word.lower() in SEASONS
    start = found.start() if word_is_part else found.start("year")
    rest = re.sub(r"[(\[][ -]*[)\]]", " ", f"{text[:start]} {text[found.end() :]}").strip(" -,")
    names_an_issue = _title(re.sub(r"[\d-]", " ", rest)) or re.search(rf"{_SIGN}|^\d+$", rest, re.I)
    if rest and not names_an_issue:
        return rest, None, None  # In scan-1968 it is a counter.
    month = int(found["month"]) if found["month"] else month_number(word)
    return rest, int(found["year"]), month


def _without_series(text: str) -> tuple[str, str | None]:
    """A name without its brackets, and the series that they held, if any."""
    found = re.search(r"(?<=[^\W\d]) ?\(([^()]{1,30})\)", text)
    if not found or (not _title(found[1]) and not re.fullmatch(r"[IVXivx]+|\d", found[1])):
        return re.sub(r" ?[(\[][^()]*[)\]]", "", text), None
    series = found[1].upper() if re.fullmatch(r"[ivx]+", found[1]) else as_title(found[1])
    return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()), series


def _title(text: str) -> str | None:
    """The text as a title, unless its words are all meaningless."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).strip(" -,#")
    words = re.findall(r"[^\W\d_]+", text.lower())
    if all(word in _MEANINGLESS for word in words) or len("".join(words)) < 2:
        return None
    return as_title(text)
