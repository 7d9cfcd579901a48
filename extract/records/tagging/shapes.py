"""A list's repeated shape as evidence: where most entries start with one kind of field, the others do too."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extract.records.names import NAME, is_sure_name
from extract.records.places import is_place
from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.words import describe
from extract.records.words import one_line

_HEAD = re.compile(
    r"\s*(?P<marker>\(?\d{1,3}[.)]\s+|[-*•]\s+)?(?P<head>[A-Z\d][^:(\t\n,;]{1,45}?)"
    r"(?P<joint>:|\s?\(|\s?\t|\. | -+ | – |$)"
)
RANKED = re.compile(
    r"\s*[=#]?(?P<rank>\d{1,2})(?:st|nd|rd|th)?[.)=]*\s+(?:\([^()]{1,4}\)\s+)?(?P<cell>(?:\d+ )?[A-Za-z].{1,50}?)"
    r"(?= ?\t| {2}| \(| [-–] | by |, [A-Z]\w+ [A-Z]|,? [\d.]+(?!\S*\s+[A-Za-z])| \.\.|\s*$)"
)
_ASIDE = r"(?:\s?\([^()]{1,20}\))?"
_AND = rf"{_ASIDE}(?:[,;]\s?(?:and\s)?|\s(?:and|&)\s){_ASIDE}\s?"
_NAME_AFTER = re.compile(rf"{_AND}(?P<name>{NAME})(?=[,.;(]| \(| and | are | have |\s*\n|\Z)")
_NAME_BEFORE = re.compile(rf"(?P<name>{NAME}){_AND}\Z")
_PHRASE_BEFORE = re.compile(r"\b[a-z]+,? (?P<more>(?:[A-Z][a-z]+ ){1,3}(?:the |of )?)\Z")
_PHRASE_AFTER = re.compile(r"(?:['’]s?| of(?! [A-Z][a-z]+, [A-Z]))?(?: [A-Z][a-z]+){1,3}(?=[.,;?]| [a-z])")
_INSIDE_A_TITLE = re.compile(r"['’]s?\s|\s(the|and)\s")
_ROAD_BEFORE = re.compile(r"(?<=[a-z][,(] )\d{1,3}[a-z]?(?: [A-Z][a-z]+){1,3},\s\Z")
_LEADERS = (Tag.TITLE, Tag.GAME)
_LABELS = {"signed", "editor", "fee", "sub", "gm", "standby", "contact", "need", "list", "open", "began", "deadline"}
_CONFIDENCE = 0.75


def with_shape(fields: Sequence[Field], passages: Sequence[Passage]) -> list[Field]:
    """The fields, with a title or a game at the head of each entry that is shaped like those that have one."""
    found = list(fields)
    for heads in _like_heads(passages):
        tags = Counter(field.tag for head in heads for field in fields if (field.start, field.end) == head[:2])
        tag = max(_LEADERS, key=tags.__getitem__)
        if not tags[tag] or tags[tag] < 0.5 * len(heads):
            continue
        for start, end, text in heads:
            inside = overlapping(found, start, end)
            if not any(_stands(field, tag, text) for field in inside):
                found = [*(field for field in found if field not in inside), Field(tag, start, end, text, _CONFIDENCE)]
    return sorted(found, key=lambda field: field.start)


def _stands(field: Field, usual: Tag, head: str) -> bool:
    """Whether the tagger's own word on a head holds against the list's."""
    return len(field.text) * 2 > len(head) and field.confidence >= (_CONFIDENCE if field.tag is usual else 0.9)


def _like_heads(passages: Sequence[Passage]) -> list[list[tuple[int, int, str]]]:
    """The words that passages start with, grouped by what is around them. A label such as `Editor:` is no head."""
    heads = [(passage, found) for passage in passages if (found := _HEAD.match(passage.text))]
    uses = Counter(found["head"] for _, found in heads)
    groups = defaultdict(list)
    for passage, found in heads:
        head = found["head"]
        is_a_label = uses[head] > 1 or any(describe(word).cue in _LABELS for word in head.split())
        is_a_sentence = len(head.split()) > 6 or sum(word.islower() for word in head.split()) > 3
        if not (is_a_label or is_a_sentence or describe(head).cue == "month") and (found["joint"] or head.isupper()):
            span = passage.start + found.start("head"), passage.start + found.end("head"), head
            groups[bool(found["marker"]), found["joint"].strip(" "), passage.parted, head.isupper()].append(span)
    return list(groups.values())


def with_ranked_rows(fields: Sequence[Field], passages: Sequence[Passage]) -> list[Field]:
    """The fields, with the whole first cell after each rank as a title, where most ranks have a title there."""
    found = list(fields)
    rows = [(passage, row) for passage in passages if (row := RANKED.match(passage.text))]
    titles = {field.start for field in fields if field.tag is Tag.TITLE}
    titled = [passage.start + row.start("cell") in titles for passage, row in rows]
    for at, (passage, row) in enumerate(rows):
        nearby = titled[max(0, at - 4) : at + 5]
        start, end = (passage.start + edge for edge in row.span("cell"))
        inside = overlapping(found, start, end)
        has_a_name = any(field.tag in (Tag.NAME, Tag.PUBLISHER) and field.confidence > 0.9 for field in inside)
        if len(nearby) > 3 and sum(nearby) >= 0.5 * len(nearby) and not has_a_name:
            confidence = max([_CONFIDENCE, *(field.confidence for field in inside if field.tag is Tag.TITLE)])
            found = [
                *(field for field in found if field not in inside),
                Field(Tag.TITLE, start, end, row["cell"], confidence),
            ]
    return sorted(found, key=lambda field: field.start)


def with_series(fields: Sequence[Field], text: str) -> list[Field]:
    """The fields, with every name as a player's that is in a series with one: `Ann Lee, Al Vine and Sue Roe`."""
    found = {field.start: field for field in fields}
    waiting = [field for field in fields if field.tag is Tag.PLAYER and field.confidence > 0.55]
    while waiting:
        player = waiting.pop()
        before = _NAME_BEFORE.search(text, max(0, player.start - 60), player.start)
        for name in filter(None, (_NAME_AFTER.match(text, player.end), before)):
            start, end = name.span("name")
            tagged = overlapping(found.values(), start, end)
            is_free = all(field.tag in (Tag.PUBLISHER, Tag.NAME) and field.start == start for field in tagged)
            if is_free and is_sure_name(name["name"]):
                found[start] = Field(Tag.PLAYER, start, end, " ".join(name["name"].split()), _CONFIDENCE)
                waiting.append(found[start])
    return sorted(found.values(), key=lambda field: field.start)


def with_split_titles(fields: Sequence[Field], text: str) -> list[Field]:
    """The fields, with `Hot Air and Snafu` as two titles where the word before it is `zines`."""
    found = []
    for field in fields:
        joint = re.search(r"\sand\s(?=[A-Z])", text[field.start : field.end])
        if joint and field.tag is Tag.TITLE and re.search(r"zines,?\s\Z", text[max(0, field.start - 8) : field.start]):
            spans = (field.start, field.start + joint.start()), (field.start + joint.end(), field.end)
            found += [replace(field, start=start, end=end, text=one_line(text[start:end])) for start, end in spans]
        else:
            found.append(field)
    return found


def with_whole_addresses(fields: Sequence[Field], text: str) -> list[Field]:
    """The fields, with a house and a road as part of the place that follows, though the road looks like a name."""
    found = list(fields)
    for place in (field for field in fields if field.tag is Tag.PLACE):
        if road := _ROAD_BEFORE.search(text, max(0, place.start - 50), place.start):
            inside = overlapping(found, road.start(), place.end)
            whole = Field(
                Tag.PLACE, road.start(), place.end, one_line(text[road.start() : place.end]), place.confidence
            )
            found = [*(field for field in found if field not in inside), whole]
    return sorted(found, key=lambda field: field.start)


def _joined(fields: Sequence[Field], text: str) -> list[Field]:
    """The fields, with two parts of one title as one. Two sure titles with `and` between them are two."""
    found: list[Field] = []
    for field in fields:
        last = found[-1] if found and found[-1].tag is field.tag and field.tag in _LEADERS else None
        joint = _INSIDE_A_TITLE.fullmatch(text, last.end, field.start) if last else None
        if last and joint and (joint[1] != "and" or (field.tag is Tag.TITLE and field.confidence < 0.5)):
            whole = one_line(text[last.start : field.end])
            found[-1] = Field(field.tag, last.start, field.end, whole, max(last.confidence, field.confidence))
        else:
            found.append(field)
    return found


def with_whole_phrases(fields: Sequence[Field], text: str) -> list[Field]:
    """The fields, with each title or game that is part of a capitalised phrase in a sentence grown to the whole."""
    fields = _joined(fields, text)
    found = list(fields)
    for at, field in enumerate(fields):
        if field.tag in _LEADERS:
            floor, ceiling = found[at - 1].end if at else 0, fields[at + 1].start if fields[at + 1 :] else len(text)
            before = _PHRASE_BEFORE.search(text, max(floor, field.start - 40), field.start)
            after = _PHRASE_AFTER.match(text, field.end, min(ceiling, field.end + 40))
            after = None if after and is_place(after[0].removeprefix(" of").strip()) else after
            start, end = before.start("more") if before else field.start, after.end() if after else field.end
            found[at] = Field(field.tag, start, end, " ".join(text[start:end].split()), field.confidence)
    return found
