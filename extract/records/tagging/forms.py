"""Directories whose entries are forms: the same labelled lines again and again, with prose between them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extract.records.names import is_sure_name
from extract.records.tagging.columns import column_named
from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.sections import Stretch, as_kind
from extract.records.tagging.words import cues_in

_LABEL = re.compile(r"\s*([A-Z][\w.'’/ -]{1,28}):(?:\s+|$)")
_ITEM = re.compile(r"[^,;\s][^,;]*")
_OFFERS = (
    r"(?i:(?:games? |current )?(?:openings?|vacancies|open games|games open|players wanted"
    r"|looking for players(?: in)?|(?:waiting )?lists(?: open)?))"
)
_OFFERED = re.compile(
    rf"(?s)\b{_OFFERS}[ .]*[:?][ \t]+(?P<value>[^\t|]{{1,300}}?)"
    r"(?=\s+[A-Z][\w .]{1,20}:|(?<=[a-z)])\.\s| / |\s*[\t|]|\s*\Z)"
)
_NOTHING = re.compile(r"(?i)\W*(?:no|none|not|nothing|nil|n/a|closed|full|all full)\b|\W*\Z")
# A form says at least this many of these things about a zine.
_OF_A_ZINE = {"began", "issue", "frequency", "printing", "sub", "editor", "zine", "open"}
# What a line cannot hold unless its label says so.
_UNLABELLED = (Tag.GAME, Tag.PLAYER, Tag.DATE, Tag.OPEN)
_FEWEST_CUES = 3
_FEWEST_ENTRIES = 3
_FURTHEST = 8000
_CONFIDENCE = 0.9


@dataclass(frozen=True, slots=True)
class Form:
    """One entry. Its head and labelled lines are from `start` to `end`, and its prose follows."""

    start: int
    end: int


def _label(passage: Passage) -> str | None:
    found = _LABEL.match(passage.text)
    return found[1].lower() if found else None


def find_forms(passages: Sequence[Passage]) -> list[Form]:
    """Each cluster of repeated labels that describe a zine, with the short lines above it. None unless several."""
    labels = [_label(passage) for passage in passages]
    uses = Counter(labels)
    clusters: list[list[int]] = []
    for at, label in enumerate(labels):
        if label and uses[label] >= _FEWEST_ENTRIES:
            comes_again = clusters and any(labels[other] == label for other in clusters[-1] if other < at - 1)
            goes_on = clusters and at - clusters[-1][-1] <= 3 and not comes_again
            clusters.append([*clusters.pop(), at] if goes_on else [at])
    forms: list[Form] = []
    for cluster in clusters:
        if len(_OF_A_ZINE & cues_in(" ".join(labels[at] or "" for at in cluster))) >= _FEWEST_CUES:
            start = passages[_head(passages, labels, cluster[0])].start
            forms.append(Form(max(start, forms[-1].end if forms else 0), passages[cluster[-1]].end))
    return forms if len(forms) >= _FEWEST_ENTRIES else []


def _head(passages: Sequence[Passage], labels: list[str | None], first: int) -> int:
    """Where the short lines above a form's first label begin. A title may stand apart, above a blank line."""
    at = first
    while at > 0 and first - at < 6 and not labels[at - 1] and len(passages[at - 1].text) < 160:
        above = passages[at - 1].text
        stands_alone = len(above) < 50 and not above.rstrip().endswith(".") and passages[at - 1].parted
        if passages[at].parted and not stands_alone:
            break
        at -= 1
    return at


def with_forms(stretches: Sequence[Stretch]) -> list[Stretch]:
    """The sections, with each run of forms and the prose between them as one directory."""
    forms = find_forms([passage for stretch in stretches for passage in stretch.passages])
    ends = (
        following.start if following and following.start - form.end < _FURTHEST else form.end
        for form, following in zip(forms, [*forms[1:], None], strict=False)
    )
    return as_kind(stretches, [(form.start, end, Kind.DIRECTORY) for form, end in zip(forms, ends, strict=True)])


def with_labels(fields: Sequence[Field], passages: Sequence[Passage], forms: Sequence[Form]) -> list[Field]:
    """The fields, with each labelled line read as its label says. The prose between forms only names zines."""
    found = []
    for passage in passages:
        own = [field for field in fields if passage.start <= field.start < passage.end]
        label = _LABEL.match(passage.text)
        if not any(form.start <= passage.start < form.end for form in forms):
            found += [field for field in own if field.tag is Tag.TITLE or passage.start < forms[0].start]
        elif label and passage.text.count(":") == 1:
            found += _as_labelled(label[1], passage.start + label.end(), passage.text[label.end() :], own)
        else:
            found += own or _name_in(passage)
    return found


def with_offers(fields: Sequence[Field], passages: Sequence[Passage]) -> list[Field]:
    """The fields, with each item as a game that is after a label such as `Openings:`, or in a column of that name."""
    found = list(fields)
    for start, value in (*_after_labels(passages), *column_named(_OFFERS, passages)):
        items = _ITEM.finditer(re.sub(r"\([^()]*\)|\band\b(?=[^,]*$)", lambda aside: "," * len(aside[0]), value))
        named = [item for item in items if re.match(r"\s*[A-Z\d]\w", item[0]) and item[0].lower() != "yes"]
        stale = overlapping(found, start - len("openings: "), start + len(value))
        found = [each for each in found if each not in stale or each.tag not in _UNLABELLED or each.tag is Tag.DATE]
        found = [
            each for each in found if each.tag in (Tag.FEE, Tag.WANTED) or not start <= each.start < start + len(value)
        ]
        if not _NOTHING.match(value):
            found += [
                _field(Tag.OPEN, start, value[0]),
                *(_field(Tag.GAME, start + item.start(), item[0]) for item in named),
            ]
    return sorted(found, key=lambda each: each.start)


def _after_labels(passages: Sequence[Passage]) -> Iterator[tuple[int, str]]:
    for passage in passages:
        yield from ((passage.start + label.start("value"), label["value"]) for label in _OFFERED.finditer(passage.text))


def _field(tag: Tag, start: int, text: str) -> Field:
    return Field(tag, start, start + len(text), " ".join(text.split()), _CONFIDENCE)


def _name_in(passage: Passage) -> list[Field]:
    """A line of a form that is only a name is the publisher's."""
    name = passage.text.strip()
    start = passage.start + passage.text.index(name)
    return [Field(Tag.PUBLISHER, start, start + len(name), name, _CONFIDENCE)] if is_sure_name(name) else []


def _as_labelled(label: str, start: int, value: str, tagged: list[Field]) -> Iterator[Field]:
    def field(tag: Tag, at: int = 0, text: str = value) -> Field:
        return _field(tag, start + at, text)

    cues = cues_in(label)
    if not value.strip() or "denial" in cues_in(value[:8]):
        return
    if "began" in cues:
        yield field(Tag.DATE)
    elif "issue" in cues and (number := re.search(r"(?:Vol\.? \w+,? )?# ?\d+|^\d{1,3}\b(?![/ ]\w)", value)):
        yield field(Tag.ISSUE, number.start(), number[0])
    elif re.fullmatch(r"(?i)title|zine", label.strip(" .")):
        yield field(Tag.TITLE)
    elif "host" in cues:
        yield field(Tag.HOST)
    else:
        yield from (each for each in tagged if each.tag not in _UNLABELLED and (each.tag is not Tag.FOLDED or not cues))
