"""How far the words around an entry bear it out. A model is too sure of itself on text unlike any that it has seen."""

import re

from extract.records.called import is_someones_zine
from extract.records.entries import Entry
from extract.records.listings.leads import Lead, is_a_heading, is_a_subheading
from extract.records.names import is_given, is_sure_name
from extract.records.places import is_place
from extract.records.tagged import HOLD_RECORDS, Break, Tagged
from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.words import cues_in
from extract.records.values import NO_ZINES, date_in, name_of, title_of

# What is left of the confidence in something that nothing bears out.
UNSUPPORTED = 0.34
_OF_AN_ENTRY = {"zine", "publish", "editor", "issue", "folded", "sub", "frequency", "printing", "open"}
_OVER_A_LIST = {"zine", "publish", "editor", "review", "folded"}
_ZINE = r"[\w'’-]*zines?"
# Words beside a title that say that it is a zine's, and words that would say as much of any magazine.
_CALLED_BEFORE = re.compile(
    rf"(?i)(?:{_ZINE}(?:,|\s(?:called|named|titled|like|such\sas|of|to))?|(?:editor|publisher|pubber)s?\sof(?:\sthe)?"
    r"|publish(?:es|ed|ing)?|edit(?:s|ed|ing)|fold(?:s|ed|ing)|renamed)\s[`\"“]*\Z"
)
_CALLED_AFTER = re.compile(
    rf"(?:,|\sis|\swas)\s(?:an?|the|his|her)\s(?:\S+\s){{0,3}}{_ZINE}\b(?!\s(?:editor|pub))|,?\s(?:(?:is|was)\s)?(?:published|edited)\sby"
    r"|\s(?:has\sfolded|will\sfold|folded)\b(?!\s(?:[A-Z]|his|her))"
)
_PERIODICAL_BEFORE = re.compile(
    r"(?i)(?:issues?\s(?:#?\d+\s)?of(?:\s\w+\s\w+['’]s)?|(?:magazine|bulletin)(?:,|\scalled)?)\s\Z"
)
_PERIODICAL_AFTER = re.compile(r",?\s?(?:#|[Nn]o\.\s?|[Nn]umber\s|[Ii]ssue\s#?)\d")
_OF_THE_HOBBY = {"zine", "diplomacy", "gm", "sub", "game", "editor"}
_OFFERS = {"open", "seat"}
_NEARBY = 400


def confidence_of(section: Tagged, entry: Entry) -> float:
    """That of the entry's least sure key, with what its list, its words and its name say for and against it."""
    confidence = min(field.confidence for field in entry.keys)
    if entry.is_a_row:
        return confidence
    if len(entry.keys) == 1:
        confidence *= section.stretch.chance(entry.start, section.kind)
    is_called = bool(entry.title and is_called_a_zine(section, entry.title))
    if is_called or (entry.is_in_a_list and is_listed(section, entry)):
        confidence = 1 - (1 - confidence) / 2
    has_particulars = entry.is_in_a_list and (entry.first(Tag.PLACE) or entry.first(Tag.DATE))
    if entry.publisher and not has_particulars and not is_sure_name(name_of(entry.publisher) or ""):
        confidence *= 0.55
    if (entry.title and not NO_ZINES.isdisjoint(cues_in(entry.title.text))) or not (
        is_called or is_offered(section, entry) or _is_among_zines(section, entry)
    ):
        confidence *= UNSUPPORTED
    return round(confidence, 2)


def is_listed(section: Tagged, entry: Entry) -> bool:
    """Whether an entry is one of a list's, and not a sentence in the middle of a paragraph."""
    start, _ = section.unit(entry.keys[0], Break.LINE)
    return section.kind in HOLD_RECORDS and section.small_words(start, entry.keys[0].start) <= 2 + 4 * (entry.alike - 1)


def _is_among_zines(section: Tagged, entry: Entry) -> bool:
    """Teams, committees and books are also listed by title and name, so some word must say that these are zines."""
    if section.forms:
        return True
    if _is_under_another_heading(section, entry) or _is_about_someone(entry):
        return False
    has_a_year = any(date_in(field.text).year for field in entry.fields if field.tag is Tag.DATE)
    is_dated = bool(entry.first(Tag.DATE)) and (has_a_year or section.small_words(entry.start, entry.end) < 12)
    is_dated = bool(entry.publisher) and is_dated and "arts" not in section.cues(entry.start, entry.end)
    has_a_home = bool(entry.first(Tag.PLACE))
    if section.kind not in (Kind.DIRECTORY, Kind.OPENINGS):
        return is_dated and has_a_home and bool(section.sentence_cues(entry.keys[0]) & {"began", "publish"})
    is_headed = section.is_headed_by(_OVER_A_LIST, entry.start)
    is_led_into = is_headed or (entry.is_in_a_list and bool(_OVER_A_LIST & section.lead_cues()))
    if is_dated and (is_led_into or (entry.is_in_a_list and has_a_home)):
        return True
    if is_headed and entry.title and entry.first(Tag.ISSUE):
        return True
    if not is_listed(section, entry):
        return False
    words = section.small_words(entry.start, entry.end)
    if len(entry.keys) == 1 and not entry.first(Tag.ISSUE):
        return is_led_into and entry.is_in_a_list and words < 3 + 4 * has_a_home
    # A long entry must speak of a zine itself. For a short one, the rest of its list may.
    end = section.stretch.end if entry.is_in_a_list and words < 12 else section.unit(entry.keys[-1], Break.PARAGRAPH)[1]
    speaks = has_a_home and bool(_OF_AN_ENTRY & section.cues(entry.start if words > 12 else section.stretch.start, end))
    is_a_review = is_headed and bool(has_a_home or _OF_AN_ENTRY & section.cues(entry.start, end))
    return speaks or (is_a_review if words > 12 else is_led_into)


def _is_about_someone(entry: Entry) -> bool:
    """Whether a title ends in a person's name, as an article's may: `In Memory of Ann Lee`."""
    words = entry.title.text.split() if entry.title else []
    return len(words) > 3 and words[-3].lower() in ("for", "of", "with") and is_sure_name(" ".join(words[-2:]))


def _is_under_another_heading(section: Tagged, entry: Entry) -> bool:
    """A list of officers or of podcasts may follow a directory, and have its shape."""
    passages = [passage for passage in section.stretch.passages if passage.start <= entry.keys[0].start]
    headings = [passage for passage in passages if is_a_heading(passage) and not is_a_subheading(passage)]
    if not headings or overlapping(entry.keys, headings[-1].start, headings[-1].end):
        return False
    heading = headings[-1]
    if Lead(0, frozenset(cues_in(heading.text)), frozenset()).is_of_other_things:
        return True
    follows_a_list = any(row.end <= heading.start for row in section.rows)
    return follows_a_list and not section.cues(heading.start, entry.end) & (_OF_AN_ENTRY | _OVER_A_LIST | {"active"})


def is_called_a_zine(section: Tagged, title: Field) -> bool:
    """Whether the words next to a title, or to the first of a series of titles, say that it is a zine's."""
    text, words = section.flow.text, title_of(title) or ""
    start, end = section.unit(title, Break.SENTENCE)
    first = title.start + max(0, title.text.find(words))
    before, last = text[max(start, first - 60) : first], min(title.end, first + len(words))
    is_a_book = "arts" in section.cues(max(start, first - 60), first) and not re.search(_ZINE, before)
    if is_given(words) or is_place(words) or is_a_book or text.startswith(" magazine", last):
        return False
    is_on_sale = before.endswith("magazine ") and not re.search(r"(?:['’]s|his|her|my)\s(?:\w+\s)?magazine", before)
    if (is_on_sale and not section.cues(start, end) & (_OF_THE_HOBBY - {"zine"})) or "sport" in section.cues(
        last, last + 8
    ):
        return False
    if _CALLED_BEFORE.search(before) or _CALLED_AFTER.match(text, last) or is_someones_zine(text, first, last):
        return True
    if _PERIODICAL_BEFORE.search(before) or _PERIODICAL_AFTER.match(text, last):
        nearby = section.cues(max(section.unit(title, Break.LINE)[0], title.start - _NEARBY), title.end + _NEARBY)
        is_a_plain_word = words.lower() in section.common_words
        is_of_the_hobby = bool(nearby & _OF_THE_HOBBY) and "arts" not in section.cues(start, end)
        return is_of_the_hobby and title.confidence > 0.4 and not is_a_plain_word
    earlier = [field for field in section.of(Tag.TITLE) if start <= field.start < title.start][-1:]
    in_series = earlier and re.fullmatch(r",?\s(?:and\s)?", text[earlier[0].end : title.start])
    return bool(in_series) and title.confidence > 0.6 and is_called_a_zine(section, earlier[0])


def lead_in(section: Tagged, entry: Entry) -> str:
    """The words that lead into an entry's list: those before a colon in its passage, or the lines above."""
    keys = section.of(Tag.TITLE, Tag.PUBLISHER)
    start, _ = section.unit(entry.keys[0], Break.LINE)
    before = section.flow.text[start : entry.keys[0].start]
    clauses = (clause.rpartition(".")[2] for clause in before.split(":")[:-1])
    if colon := next((clause for clause in clauses if len(clause.split()) > 2), None):
        return colon
    leads: list[str] = []
    for passage in reversed([each for each in section.stretch.passages if each.start < start]):
        has_an_entry = any(passage.start <= key.start < passage.end and key.confidence > 0.8 for key in keys)
        if leads and (has_an_entry or len(leads) == 3):
            break
        leads += [passage.text] * (not has_an_entry)
    return "\n".join(reversed(leads)) or section.line_above


def is_offered(section: Tagged, entry: Entry) -> bool:
    """Whether an entry is in a list of publishers who have places. A directory may only say that some of its do."""
    if entry.is_a_row:
        return section.kind is Kind.OPENINGS
    words = lead_in(section, entry)
    if re.search(r"(?im)^players?\s*\t", words):
        return False  # A table of a game's players.
    if section.kind is Kind.OPENINGS:
        return bool(cues_in(words) & _OFFERS)
    is_a_call = len(words) < 160 and bool(cues_in(words) & _OFFERS) and not cues_in(words) & {"denial", "began"}
    return section.kind is Kind.DIRECTORY and is_a_call and not (section.forms or entry.first(Tag.DATE))


def is_credited(section: Tagged, entry: Entry) -> bool:
    """Whether a name beside a title is said to be its publisher's, and is not just a writer's or a reader's."""
    if entry.is_a_row:
        return True
    if len(entry.keys) < 2 or (is_listed(section, entry) and _is_among_zines(section, entry)) or entry.first(Tag.DATE):
        return True
    one, other = entry.keys
    between = section.flow.text[one.end : other.start]
    cues = section.cues(one.start - 25, other.start) if one.tag is Tag.TITLE else cues_in(between)
    return bool(cues & {"publish", "editor", "zine"} or re.fullmatch(r"['’]s?\s", between))
