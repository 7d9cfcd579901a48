"""What a file's name, and those of its folders, say about the issue in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extract.mastheads.dates import FIRST_YEAR, LAST_YEAR, SEASONS, month_number
from extract.mastheads.numbers import issue_number
from extract.mastheads.titles import as_title, title_key

# What scanners, cameras and tidy people call files and folders.
_MEANINGLESS = frozenset(
    [
        "archive",
        "archives",
        "attachment",
        "batch",
        "box",
        "camscanner",
        "collection",
        "copy",
        "data",
        "dcim",
        "desktop",
        "dip",
        "diplomacy",
        "doc",
        "docs",
        "document",
        "documents",
        "done",
        "download",
        "downloads",
        "dsc",
        "dscf",
        "dscn",
        "export",
        "fanzines",
        "file",
        "files",
        "final",
        "folder",
        "home",
        "image",
        "images",
        "img",
        "in",
        "inbox",
        "incoming",
        "input",
        "ish",
        "issue",
        "issues",
        "misc",
        "my",
        "new",
        "no",
        "nr",
        "number",
        "ocr",
        "old",
        "output",
        "p",
        "page",
        "pages",
        "pdf",
        "pdfs",
        "photo",
        "photos",
        "pic",
        "pictures",
        "pxl",
        "scan",
        "scanned",
        "scanner",
        "scans",
        "skm",
        "sorted",
        "temp",
        "test",
        "text",
        "tmp",
        "todo",
        "txt",
        "unknown",
        "unsorted",
        "untitled",
        "upload",
        "uploads",
        "users",
        "whatsapp",
        "work",
        "zine",
        "zines",
        "a",
        "b",
        "c",
        "x",
        "of",
        "at",
        "from",
        "to",
        "and",
    ]
)
_NOTES = re.compile(r"(?<=\d)(?: (?:-|copy|final|ocr|scan|rescan|v\d|p\d+|pages? \d+|\d+ ?dpi|\(\d+\)))+$", re.I)
_SIGN = r"(?:\b(?:issue|ish|number|no|nr|n)\b ?|#)"
_NUMBERED = re.compile(
    rf"(?P<title>.*?)[ ,-]*(?:\bv(?:ol|olume)? ?(?P<volume>\d{{1,2}}|[ivx]+\b)[ ,-]*)?(?P<sign>{_SIGN}{{1,2}})?"
    r"(?<![\d.])(?P<value>\d{1,4}(?: ?(?:[-&+]|and) ?\d{1,4}|\.\d|[a-d])?)",
    re.IGNORECASE,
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
    stem = re.sub(r"\.[A-Za-z][A-Za-z0-9]{1,7}$", "", name)
    text, year, month = _without_date(re.sub(r"(?<!\d)\.|\.(?!\d\b)|_", " ", stem))
    text = _NOTES.sub("", " ".join(re.sub(r"(?<!\d)-|-(?!\d)", " ", text).split()))
    if re.search(r"\d{5}", text) or re.fullmatch(r"(?=.*\d.*[a-f].*\d)[0-9a-f -]{8,}", text):
        return NameClues()  # A serial number, a time of day or a hash.
    text, series = _without_series(re.sub(r"(?<=\d)(?=n(?:o|r)? ?\d)|(?<=\dn)(?=\d)", " ", text))
    text = re.sub(r"(?<=[^\W\d]{2})(?=\d)|(?<=\dn)(?=\d)|(?<=\d n)(?=\d)", " ", text)
    found = _NUMBERED.fullmatch(text) or re.fullmatch(r"(?P<value>\d{1,3}) (?P<title>\D+)", text)
    if not found:
        return NameClues(_title(text), series, None, year, month)
    parts = found.groupdict()
    if re.match(r"19[0-5]\d", found["value"]) and not parts.get("sign"):
        return NameClues(year=year, month=month)  # A game's name and a year of its play.
    title, marked = _title(found["title"]), parts.get("sign") or parts.get("volume")
    if not title and not marked and (found["title"] or len(found["value"].lstrip("0").split("-")[0]) > 3):
        return NameClues(year=year if not found["title"] else None)
    volume = parts.get("volume")
    number = issue_number(found["value"], volume.upper() if volume else None)
    pair = re.fullmatch(r"(\d{1,2})[.-](\d{1,2})", found["value"])
    by_volume = issue_number(pair[2], pair[1]) if pair else None
    return NameClues(title, series, number, year, month, not title and not marked, by_volume)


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
    title = file.title or (folder.title if file.number else None)
    series = file.series or (folder.series if title and title_key(title) == title_key(folder.title or "") else None)
    return replace(file, title=title, series=series, year=file.year or folder.year)


def _without_date(text: str) -> tuple[str, int | None, int | None]:
    pattern = r"(?:(?<![^\W\d])([^\W\d]{3,9})[ -]*)?(?<!\d)((?:19|20)\d\d)(?:-?(0[1-9]|1[0-2])(?:-?[0-3]\d)?)?(?!\d)"
    for found in reversed(list(re.finditer(pattern, text))):
        word, year = found[1] or "", int(found[2])
        start = found.start() if month_number(word) or word.lower() in SEASONS else found.start(2)
        rest = re.sub(r"[(\[][ -]*[)\]]", " ", f"{text[:start]} {text[found.end() :]}").strip(" -,")
        if FIRST_YEAR <= year <= LAST_YEAR:
            if rest and not _title(re.sub(r"[\d-]", " ", rest)) and not re.search(rf"{_SIGN}|^\d+$", rest, re.I):
                return rest, None, None  # In scan-1968 it is a counter.
            return rest, year, int(found[3]) if found[3] else month_number(word)
    return text, None, None


def _without_series(text: str) -> tuple[str, str | None]:
    found = re.search(r"(?<=[^\W\d]) ?\(([^()]{1,30})\)", text)
    if not found or (not _title(found[1]) and not re.fullmatch(r"[IVXivx]+|\d", found[1])):
        return re.sub(r" ?[(\[][^()]*[)\]]", "", text), None
    series = found[1].upper() if re.fullmatch(r"[ivx]+", found[1]) else as_title(found[1])
    return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()), series


def _title(text: str) -> str | None:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).strip(" -,#")
    words = re.findall(r"[^\W\d_]+", text.lower())
    if all(word in _MEANINGLESS for word in words) or len("".join(words)) < 2:
        return None
    return as_title(text)
