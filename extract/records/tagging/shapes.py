"""A list's repeated shape as evidence: where most entries start with one kind of field, the others do too."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.words import describe

_HEAD = re.compile(
    r"\s*(?P<marker>\(?\d{1,3}[.)]\s+|[-*•]\s+)?(?P<head>[A-Z][^:(\t\n,;]{1,45}?)(?P<joint>:|\s?\(|\s?\t|\. | -+ | – |$)"
)
_LEADERS = (Tag.TITLE, Tag.GAME)
_LABELS = {"signed", "editor", "fee", "sub", "gm", "standby", "contact", "need", "list", "open", "began", "deadline"}
_CONFIDENCE = 0.75


def with_shape(fields: Sequence[Field], passages: Sequence[Passage]) -> list[Field]:
    """The fields, with a title or a game at the head of each entry that is shaped like those that have one."""
    found = list(fields)
    for heads in _like_heads(passages):
        tags = Counter(field.tag for head in heads for field in fields if (field.start, field.end) == head[:2])
        tag = max(_LEADERS, key=tags.__getitem__)
        if tags[tag] < 2 or tags[tag] < 0.6 * len(heads):
            continue
        for start, end, text in heads:
            inside = [field for field in found if field.start < end and field.end > start]
            if not any(field.confidence >= _CONFIDENCE and len(field.text) * 2 > len(text) for field in inside):
                found = [*(field for field in found if field not in inside), Field(tag, start, end, text, _CONFIDENCE)]
    return sorted(found, key=lambda field: field.start)


def _like_heads(passages: Sequence[Passage]) -> list[list[tuple[int, int, str]]]:
    """The words that passages start with, grouped by what is around them. A label such as `Editor:` is no head."""
    heads = [(passage, found) for passage in passages if (found := _HEAD.match(passage.text))]
    uses = Counter(found["head"] for _, found in heads)
    groups = defaultdict(list)
    for passage, found in heads:
        head = found["head"]
        is_a_label = uses[head] > 1 or any(describe(word).cue in _LABELS for word in head.split())
        if not is_a_label and len(head.split()) <= 6 and (found["joint"] or head.isupper()):
            span = passage.start + found.start("head"), passage.start + found.end("head"), head
            groups[bool(found["marker"]), found["joint"].strip(" "), passage.parted, head.isupper()].append(span)
    return list(groups.values())
