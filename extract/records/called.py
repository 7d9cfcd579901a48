"""Titles that the words beside them call zines, whether or not the tagger saw them."""

import re
from collections.abc import Iterator, Sequence

from extract.records.listings.cells import PHRASE
from extract.records.names import NAME, is_sure_name
from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in
from extract.records.words import one_line, sentences

_CALLS = re.compile(
    r"(?i:\b(?:editor|publisher|pubber)\sof|\b(?:his|her|my|your|\w+['’]s)\s(?:\w+\s)?[\w'’-]*zine,?"
    r"|zine\s(?:called|named)|\bissues?\s(?:out\s)?of(?:\smy)?)\s[`\"“]*"
)
_OWNS = re.compile(rf"(?P<name>{NAME})['’]s?\s")
_NUMBERED = re.compile(rf"(?P<title>{PHRASE.pattern})\s(?:Issue\s)?#\d+(?![\d:])")
_OF_ISSUES = re.compile(r"zines?\b|\b(?:archives?|subscription|reprinted)\b")
_IN_SMALL_LETTERS = re.compile(r"[a-z]+(?:-[a-z]+){2,}")
_ENDS_A_TITLE = re.compile(r"[.,;:!?)'\"”]|\s(?:is|was|has|and|at|as|in|for|with|which|that|to)\b|\s?[#(]|\s*\Z")
# People also own variants, maps, songs and games.
_OF_A_ZINE = {"zine", "publish", "editor"}
_OF_SOMETHING_ELSE = {"arts", "sport", "variant", "award", "convention", "poll", "body"}
_CONFIDENCE = 0.5
_NEARBY = 100


def with_called_titles(fields: Sequence[Field], passages: Sequence[Passage], text: str) -> list[Field]:
    found = list(fields)
    for start, end in (span for passage in passages for span in _called(passage, text)):
        if all(
            field.confidence < _CONFIDENCE and field.tag is not Tag.TITLE for field in overlapping(found, start, end)
        ):
            title = Field(Tag.TITLE, start, end, one_line(text[start:end]), _CONFIDENCE)
            found = [*(field for field in found if not overlapping([field], start, end)), title]
    return sorted(found, key=lambda field: field.start)


def _called(passage: Passage, text: str) -> Iterator[tuple[int, int]]:
    cited = (
        _NUMBERED.finditer(text, passage.start, passage.end)
        if "#" in passage.text and _OF_ISSUES.search(passage.text)
        else ()
    )
    yield from (
        each.span("title")
        for each in cited
        if not is_function_word(each["title"].split()[0]) and not cues_in(each["title"])
    )
    leads = (lead for pattern in (_CALLS, _OWNS) for lead in pattern.finditer(text, passage.start, passage.end))
    for lead in leads:
        title = PHRASE.match(text, lead.end(), passage.end) or _IN_SMALL_LETTERS.match(text, lead.end())
        if not title or not _ENDS_A_TITLE.match(text, title.end(), passage.end) or is_sure_name(title[0]):
            continue
        starts_a_clause = is_function_word(title[0].split()[0]) and not title[0].startswith("The ")
        if not starts_a_clause and (lead.re is _CALLS or is_someones_zine(text, *title.span())):
            yield title.span()


def is_someones_zine(text: str, start: int, end: int) -> bool:
    """Whether a title is a named person's, as in `Ann Lee's Hot Air`, where the talk is of zines."""
    owner = next((each for each in _OWNS.finditer(text, max(0, start - 50), start) if each.end() == start), None)
    if not owner or not is_sure_name(" ".join(owner["name"].split()[-2:])):
        return False
    before, after = (
        text[max(0, start - _NEARBY) : start].rpartition("\n\n")[2],
        text[end : end + _NEARBY].partition("\n\n")[0],
    )
    before, after = sentences(before)[-1][1], sentences(after)[0][1]
    cues = cues_in(f"{before} {after}")
    is_a_game = cues_in(text[start:end]) & {"diplomacy", "game", "variant"} or re.match(
        r"\s(?:game|map|rules|article)", after
    )
    is_of_zines = cues & _OF_A_ZINE or re.search(r"\b(?:issues?|sample|copy) of|house ?rules|\bfold", before)
    return bool(is_of_zines) and not is_a_game and not (cues | cues_in(text[start:end])) & _OF_SOMETHING_ELSE
