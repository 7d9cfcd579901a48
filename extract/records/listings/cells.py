"""The parts of an entry that can be told without a model: names, places, dates, and the phrases that are left."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from extract.records.listings.rows import field
from extract.records.names import is_given, is_sure_name, names_in
from extract.records.places import ends_in_a_place, has_address, is_place, starts_address, whereabouts
from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in, describe
from extract.records.values import dates_in, is_a_code
from extract.records.words import small_words, word_list

GAP = r"\t|\||(?<=\S) {3,}|(?<=[^\s.:;]) {2}|(?:\. ?){3,}"
_STRONG = rf"{GAP}|--+|[–—]|\s[-/]\s|[;()\[\]\"“”*•>]|``|''|[:?](?!\S)"
_ABBREVIATED = r"(?<!\b(?:St|ST|Jr|Sr|Dr|Mr|Mt|Ft|No|Co))(?<!\b[A-Z])(?<!Apt|Vol|Mrs)"
_WEAK = rf"{_STRONG}|,(?!\S)|{_ABBREVIATED}\.(?!\S)"
MARKER = re.compile(r"[^\w\"“(]*(?:(?:\(?\d{1,3}[.)]|\(?[a-z]\))\s\W*)?")
_CAPITALISED = r"[A-ZÀ-Þ](?:[\w'’!-]|\.(?=\w))*"
_SMALL = r"(?:(?:of|the|and|in|on|for|to|a|de|la|du|&)\s+)"
PHRASE = re.compile(rf"(?<![\w'’@/.-])(?:St\. )?{_CAPITALISED}(?:(?: |\s*\n\s*){_SMALL}{{0,2}}{_CAPITALISED})*")
_NUMBERED = re.compile(r",?\s+(?:#|No\.?|Issue|issue)\s?\d.*|\s+(?:#|No)$", re.DOTALL)
_SURNAME_FIRST = re.compile(
    r"(?:(?:van|von|de) )?[A-Z][\w'’-]+, (?:(?:Miss|Mrs?\.|Dr\.) )?(?P<given>[A-Z][a-z]+)(?: [A-Z]\.){0,2}(?![ -]?\w)"
)
_A_PLACE_IN_PROSE = re.compile(r"\b(?i:of|in|from)\s([A-Z]\w+(?:\s[A-Z]\w+)?)")
_IN_AN_ADDRESS = re.compile(r"(?:(?<=[a-z.], )|(?<=#))(?:Box )?\d{1,5}\w?\b(?:[\w .#]{0,30},)?\s+\Z")
# Before a date, these say that it is not when the publishing began.
_OTHER_DATE = re.compile(
    r"(?i)(?:\b(?:last|latest|seen|current|until|fold\w*|ceased|deadline|as of|to)\b\D{0,16}|#\d+\W+)$"
)


@dataclass(frozen=True, slots=True)
class Cell:
    """Some words of the passage that is `at` a place in its issue. Offsets are in the issue's text."""

    passage: Passage
    at: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start - self.passage.start : self.end - self.passage.start]

    @property
    def before(self) -> str:
        return self.passage.text[: self.start - self.passage.start]

    @property
    def after(self) -> str:
        return self.passage.text[self.end - self.passage.start :]

    @property
    def leads(self) -> bool:
        return bool(MARKER.fullmatch(self.before.rstrip('"“')))

    @property
    def left(self) -> str:
        """What stands before the cell, in a form that is the same from entry to entry."""
        if self.leads or re.search(r"(?:;|\),|\) and)\s+(?:and\s)?[\"“]?\Z", self.before[-12:]):
            return "^"
        word, marks = re.search(r"(\w*)(\W*)\Z", self.before[-60:]).groups()  # type: ignore[union-attr]
        mark = _mark(f"x{marks}", -1)
        if not mark:
            return word if word.islower() else "A"
        return describe(word).cue + mark if word and mark in ":?" else mark

    @property
    def right(self) -> str:
        """What stands after the cell, and after any issue's number."""
        after = re.sub(r"^!?(?:,?\s+(?:#|No\.?\s?|[Ii]ssue\s)\d+|\s\d{1,3}(?!/|\s[A-Z]))?", "", self.after[:60])
        marks, word = re.match(r"(\W*)(\w?)", after).groups()  # type: ignore[union-attr]
        mark = _mark(f"x{marks}", 0)
        return (mark or " ") if (word and mark != ";") or mark in (")", '"', "”") else "$"

    def overlaps(self, other: "Cell | Field") -> bool:
        return self.start < other.end and other.start < self.end

    def tagged(self, tag: Tag) -> Field:
        return field(tag, self.start, self.text)


def _mark(marks: str, which: int) -> str:
    signs = re.sub(r"[\sx]", "", marks)
    if re.search(GAP, marks) and not signs.endswith(":"):
        return "\t"
    return signs[which].translate({0x2013: "-", 0x2014: "-"}) if signs else ""


def _cell(passage: Passage, at: int, start: int, end: int) -> Cell:
    return Cell(passage, at, passage.start + start, passage.start + end)


def is_terse(text: str) -> bool:
    """Whether a text is an entry's fields more than it is sentences."""
    return small_words(text) * 3 < len(text.split())


def names_of(passage: Passage, at: int) -> Iterator[Cell]:
    """Everything that is shaped like a person's name, which may have its surname first at the head of a line."""
    marker = MARKER.match(passage.text)
    turned = _SURNAME_FIRST.match(passage.text, marker.end() if marker else 0)
    if turned and not is_place(turned["given"]):
        yield _cell(passage, at, *turned.span())
    for name in names_in(passage.text):
        # A town may look like a name, and so may the given name and the initial of one that is turned.
        is_a_town = is_place(name[0]) or _IN_AN_ADDRESS.search(passage.text, max(0, name.start() - 45), name.start())
        if not is_a_town and not (turned and name.start() < turned.end() and is_given(turned["given"])):
            yield _cell(passage, at, *name.span())


def is_surely_a_name(cell: Cell) -> bool:
    turned = _SURNAME_FIRST.fullmatch(cell.text)
    return is_given(turned["given"]) if turned else is_sure_name(cell.text)


def with_turned_names(fields: Sequence[Field], passages: Sequence[Passage]) -> list[Field]:
    """The fields, with `Lee, Ann B.` at the head of a line as one name, where it was taken for a title and a name."""
    found = list(fields)
    for passage in passages:
        marker = MARKER.match(passage.text)
        turned = _SURNAME_FIRST.match(passage.text, marker.end() if marker else 0)
        name = (
            field(Tag.NAME, passage.start + turned.start(), turned[0]) if turned and is_given(turned["given"]) else None
        )
        inside = overlapping(found, name.start, name.end) if name else []
        if name and any(each.tag is Tag.TITLE and each.end < name.end for each in inside):
            found = [*(each for each in found if each not in inside), name]
    return sorted(found, key=lambda each: each.start)


def _split(passage: Passage, at: int, marks: str) -> Iterator[Cell]:
    marker = MARKER.match(passage.text)
    start = marker.end() if marker else 0
    for end, following in [*(found.span() for found in re.finditer(marks, passage.text)), (len(passage.text), 0)]:
        if words := re.search(r"(?s)\w(?:.*[\w!'])?", passage.text[start:end]):
            yield _cell(passage, at, start + words.start(), start + words.end())
        start = max(start, following)


@lru_cache(maxsize=256)
def cells_of(passage: Passage, at: int) -> tuple[Cell, ...]:
    """Each way of cutting a passage: at its strong marks, at commas and stops too, and into capitalised phrases."""
    phrases = (_cell(passage, at, *found.span()) for found in PHRASE.finditer(passage.text))
    cells = (*_split(passage, at, _STRONG), *_split(passage, at, _WEAK), *phrases)
    return tuple(dict.fromkeys(Cell(passage, at, each.start, each.start + len(_bare(each))) for each in cells))


def phrases_of(passage: Passage, at: int, known: Sequence[Field]) -> Iterator[Cell]:
    """The capitalised phrases that are left in a passage, once some fields are known."""
    text = passage.text
    for each in known:
        start, end = each.start - passage.start, each.end - passage.start
        text = text[:start] + ";" * (end - start) + text[end:]
    for found in PHRASE.finditer(text):
        first = found[0].split()[0]
        opens_a_sentence = is_function_word(first) and first not in ("The", "A", "No", "All", "My")
        if phrase := PHRASE.search(text, found.start() + len(first), found.end()) if opens_a_sentence else found:
            yield _cell(passage, at, *phrase.span())


def _bare(cell: Cell) -> str:
    return _NUMBERED.sub("", cell.text)


@lru_cache(maxsize=256)
def places_of(passage: Passage, at: int) -> tuple[Cell, ...]:
    """Each address or town: from a street, or the town before a region, to the last region or code of its series."""
    places: list[Cell] = []
    series: list[Cell] = []
    for cell in [*_split(passage, at, _WEAK), None]:
        if not (cell and series and _goes_on(series[-1], cell)):
            places += _place_in(series)
            series = []
        series += [cell] if cell else []
    for found in _A_PLACE_IN_PROSE.finditer(passage.text):
        cell = _cell(passage, at, *found.span(1))
        places += [cell] * (is_place(cell.text) and not any(map(cell.overlaps, places)))
    return tuple(sorted(places, key=lambda place: place.start))


def _goes_on(last: Cell, cell: Cell) -> bool:
    """Whether two cells may be parts of one address. A stop between them may be an abbreviation's."""
    joint = last.after[: cell.start - last.end]
    is_abbreviated = re.fullmatch(r"\.\s+#", joint) or (re.fullmatch(r"\.\s", joint) and is_place(cell.text))
    return bool(re.fullmatch(r"\.?,\s+#?", joint) or is_abbreviated)


def _place_in(series: list[Cell]) -> Iterator[Cell]:
    sure = [at for at, cell in enumerate(series) if _is_part_of_a_place(cell.text)]
    if not sure:
        return
    first, last = series[sure[0]], series[sure[-1]]
    if sure[0] and is_place(first.text, cities=False) and _town_in(series[sure[0] - 1]):
        first = series[sure[0] - 1]
    town = None if has_address(first.text) or starts_address(first.text) else _town_in(first)
    yield Cell(first.passage, first.at, first.start + (town.start() if town else 0), last.end)


def _town_in(cell: Cell) -> re.Match[str] | None:
    """The capitalised words that end a cell, unless they are all a person's name."""
    town = re.search(r"(?:\b[A-Z][\w.'’-]*\s+){0,2}\b[A-Z][\w.'’-]*\Z", cell.text)
    return town if town and not (is_sure_name(town[0]) and not town.start() and not is_place(town[0])) else None


def _is_part_of_a_place(text: str) -> bool:
    if "@" in text:
        return False
    after_a_preposition = re.split(r"(?i)(?:^|\s)(?:of|in|from|at)\s", text)[-1]
    has_a_code = bool(re.search(r"\s[A-Z]{2}\b|\d", text)) and ends_in_a_place(text)
    is_numbered = starts_address(text) and len(text.split()) < 6 and not any(dates_in(text))
    return (
        has_address(text)
        or is_numbered
        or has_a_code
        or (after_a_preposition[:1].isupper() and is_place(after_a_preposition))
    )


def home_in(text: str, passages: Sequence[Passage], start: int, end: int, keys: Sequence[Field]) -> Field | None:
    """The first place between two offsets that is no key, with the lines of its address that follow it."""
    first = bisect_right(passages, start, key=lambda passage: passage.end)
    inside = takewhile(lambda at: passages[at].start < end, range(first, len(passages)))
    cells = (cell for at in inside for cell in places_of(passages[at], at) if start <= cell.start < end)
    places = [cell for cell in cells if not any(map(cell.overlaps, keys))]
    if not places:
        return None
    start, end = places[0].start, places[0].end
    for cell in places[1:]:
        is_next = not re.search(r"\w", text[end : cell.start]) or not whereabouts(text[start:end]).country
        end = cell.end if is_next and cell.start - end < 40 else end
    return field(Tag.PLACE, start, text[start:end])


def starts_in(text: str, start: int, end: int, keys: Sequence[Field]) -> list[Field]:
    """When an entry's zine began: the dates that are said to be that, and then those that stand by themselves."""
    said, alone = [], []
    for date in dates_in(text, start, end):
        before, after = text[max(start, date.start() - 45) : date.start()], text[date.end() : end]
        found = field(Tag.DATE, date.start(), date[0])
        is_a_house = date[0].isdecimal() and re.match(r" [A-Z\d]", after)
        if (
            is_a_house
            or _OTHER_DATE.search(before)
            or any(key.start < found.end and found.start < key.end for key in keys)
        ):
            continue
        if "began" in cues_in(before) and "game" not in cues_in(before[-20:].rpartition("\n")[2]):
            said.append(found)
        elif re.search(r"(?:^|[^\w\s]\s*|\s\s|\t|\n)\Z", before) and not re.match(r" ?[A-Za-z]", after):
            alone.append(found)
    return [*said, *alone]


def is_wording(text: str) -> bool:
    """Whether some words are all the hobby's own, as in a label or a list of games, or are an address or a date."""
    words = re.findall(r"[^\W\d_]+", text)
    is_known = all(word.lower() in word_list("not_titles") or describe(word).cue in _NO_TITLES for word in words)
    return (
        is_known
        or bool(re.search(GAP + r"|\d:\d|[A-Za-z]{4}\.\s", text))
        or is_a_code(text)
        or has_address(text)
        or bool(re.search(r"[$£¢€=]|\d/\d|www\.|http", text))
    )


_NO_TITLES = {"month", "frequency", "printing", "variant", "diplomacy", "editor", "publish", "began", "power", "denial"}
_NO_TITLES |= {"seat", "fee", "need", "signed"}
