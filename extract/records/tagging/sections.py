"""Says what kind of section each passage of an issue is in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from extract.records.places import has_address
from extract.records.tagging.labels import Kind
from extract.records.tagging.models import Model, model
from extract.records.tagging.passages import Passage, outline
from extract.records.tagging.words import Word, cues_in, describe

_WORD = re.compile(r"[^\W_][\w'’@]*(?:\.\d+)?|[#$£%]")
_SIGNS = {
    "order": re.compile(r"\b(?:[AFaf]|Army|Fleet)[ (]+[A-Za-z]{3,}\)?(?: ?[-–>]| [SCHsch]\b| stands|,)"),
    "seat": re.compile(r"^\W*(?i:aus|eng|fra|ger|ita|rus|tur|[aefgirt]\b)[A-Za-z]{0,4}\W"),
    "spaces": re.compile(r"\b[A-Za-z]{3}, ?[A-Za-z]{3}, ?[A-Za-z]{3}\b"),
    "run": re.compile(r"[A-Za-z!.:][ \t]+#?\d{1,3}(?:-\d{1,3}\b(?!-)|, \d{1,3}\b| on\b)"),
    "names": re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+(?:,| and|;) [A-Z][a-z]+ [A-Z]"),
    "clock": re.compile(r"\d:\d\d"),
    "leader": re.compile(r"(?:\. ?){4,}"),
    "label": re.compile(r"\b[A-Z][A-Za-z]+:"),
    "column": re.compile(r"\t| {3,}|\|"),
    "semicolon": re.compile(";"),
}
_LIKE_AN_OFFER = (Kind.PRESS, Kind.ARTICLE, Kind.LETTER)
_LONGEST = 700


@dataclass(frozen=True, slots=True)
class Stretch:
    """Passages of one kind. `chances` has, for each passage, how likely each kind is."""

    kind: Kind
    passages: tuple[Passage, ...]
    chances: tuple[Mapping[Kind, float], ...]

    @property
    def start(self) -> int:
        return self.passages[0].start

    @property
    def end(self) -> int:
        return self.passages[-1].end

    def chance(self, at: int, *kinds: Kind) -> float:
        """How likely it is that the passage at an offset is of one of these kinds."""
        place = next((place for place, passage in enumerate(self.passages) if passage.end >= at), -1)
        return sum(self.chances[place][kind] for kind in kinds)


def find_stretches(passages: Sequence[Passage], classifier: Model | None = None) -> list[Stretch]:
    if not passages:
        return []
    classifier = classifier or model("sections")
    labels = classifier.label(section_features(passages))
    chances: list[Mapping[Kind, float]] = [
        {kind: classifier.chance(kind, at) for kind in Kind} for at in range(len(passages))
    ]
    kinds = [Kind(label) for label in labels]
    for run in _lists(passages):
        # A list is of one kind throughout, and the rows nearest to its heading know best which.
        kind = max(Kind, key=lambda kind: sum(chances[at][kind] / (1 + at - run[0]) ** 0.5 for at in run))
        best = max((chances[at] for at in run), key=lambda each: each[kind])
        for at in run:
            kinds[at], chances[at] = kind, chances[at] if kinds[at] is kind else best
    for at in range(1, len(passages)):
        if kinds[at - 1] is Kind.OPENINGS and kinds[at] in _LIKE_AN_OFFER and _offers_a_game(passages[at : at + 2]):
            kinds[at], chances[at] = Kind.OPENINGS, chances[at - 1]
    return stretches_of(list(zip(kinds, passages, chances, strict=True)))


def _offers_a_game(passages: Sequence[Passage]) -> bool:
    """Whether words before a colon, which could be a dateline, name a variant or have players listed under them."""
    heads = [passage.text[:50].rpartition(":")[0] for passage in passages]
    is_described = passages[0].text[len(heads[0]) :].count(" ") > 8
    is_a_variant = bool(cues_in(heads[0]) & {"diplomacy", "variant"}) and is_described
    return is_a_variant or (bool(heads[0]) and "signed" in cues_in(" ".join(heads)))


def stretches_of(rows: Sequence[tuple[Kind, Passage, Mapping[Kind, float]]]) -> list[Stretch]:
    groups = (list(group) for _, group in groupby(rows, key=lambda row: row[0]))
    return [Stretch(run[0][0], tuple(row[1] for row in run), tuple(row[2] for row in run)) for run in groups]


def as_kind(stretches: Sequence[Stretch], spans: Sequence[tuple[int, int, Kind]]) -> list[Stretch]:
    """The sections, with every passage that is in one of these spans surely of that span's kind."""
    rows = [(each.kind, *pair) for each in stretches for pair in zip(each.passages, each.chances, strict=True)]
    for at, (_, passage, _) in enumerate(rows):
        if kind := next((kind for start, end, kind in spans if start < passage.end and passage.start < end), None):
            rows[at] = (kind, passage, dict.fromkeys(Kind, 0.0) | {kind: 1.0})
    return stretches_of(rows)


def _lists(passages: Sequence[Passage]) -> Iterator[list[int]]:
    """Runs of short entries that are numbered in turn, and of table rows with as many cells."""

    def key(at: int) -> tuple[str, int]:
        text = passages[at].text
        if (numbered := re.match(r"\s*(\d{1,3})(?:[.)]|\s\(\S{1,3}\))\s", text)) and len(text) < 160:
            return "numbered", int(numbered[1]) - at
        cells = len(_SIGNS["column"].findall(text.strip().removeprefix("|").removesuffix("|")))
        return ("cells", cells) if cells > 2 else ("", at)

    runs = (list(group) for _, group in groupby(range(len(passages)), key=key))
    return (run for run in runs if len(run) > 2)


@dataclass(frozen=True, slots=True)
class _Look:
    """A passage at a glance. `form` is `heading`, `prose` or `entry`."""

    words: list[Word]
    cues: list[str]
    form: str
    outline: str
    signs: list[str]


def _look(passage: Passage) -> _Look:
    text = passage.text[:_LONGEST]
    words = [describe(word) for word in _WORD.findall(text)]
    signs = [f"{name}{min(found, 3)}" for name, sign in _SIGNS.items() if (found := len(sign.findall(text)))]
    addressed = has_address(text[:300])
    small = sum(word.shape == "xx" for word in words)
    is_short = len(words) <= 9 and not re.search(r"[\t|;]|\S {3,}\S|: \S|, .*,|[a-z]\.$|[-)] ?\d", text.strip())
    names_columns = "column3" in signs and sum(bool(word.cue) for word in words) > 1 and not re.search(r"\d", text)
    if names_columns or (is_short and not addressed and (small * 2 <= len(words) + 1 or text.rstrip().endswith(":"))):
        form = "heading"
    else:
        form = "prose" if small >= 4 and small * 2 > len(words) else "entry"
    cues = sorted({word.cue for word in words} - {""})
    return _Look(words, cues, form, outline(text), [*signs, *["address"] * addressed])


def section_features(passages: Sequence[Passage]) -> list[list[str]]:
    """Each passage's own words and layout, its neighbours', and those of the heading and the prose that lead to it."""
    looks = [_look(passage) for passage in passages]
    rows = []
    heading = 0
    leads: list[int] = []
    for at, (passage, look) in enumerate(zip(passages, looks, strict=True)):
        if look.form == "heading" and _names_a_topic(look, passage):
            heading = at
        if look.form == "prose" or heading == at:
            leads = [*leads[-2:], at] if leads and leads[-1] == at - 1 else [at]
        row = ["bias", f"parted={passage.parted}{look.form}", f"top={min(at.bit_length(), 5)}", *_own(look)]
        distance = "near" if at - heading < 4 else "far" if at - heading < 25 else "lost"
        row += [f"{distance}:{look.form}:heading={cue}" for cue in looks[heading].cues]
        row += [f"lead:heading={cue}" for cue in looks[heading].cues if distance != "lost"]
        if at not in leads:
            cues = sorted({cue for lead in leads for cue in looks[lead].cues})
            row += [f"lead:{'address' in look.signs}={cue}" for cue in cues] + [f"lead={cue}" for cue in cues]
        for step in (-2, -1, 1, 2):
            if 0 <= at + step < len(looks):
                row += _beside(look, looks[at + step], step)
        rows.append(row)
    return rows


def _names_a_topic(look: _Look, passage: Passage) -> bool:
    """Whether a short line heads a section, and is not just a name or a year inside one."""
    is_a_name = look.words[0].sort.startswith("given") or look.words[0].shape == "year" if look.words else True
    return bool(look.cues) or (passage.parted and not is_a_name)


def _own(look: _Look) -> Iterator[str]:
    words = look.words
    yield from (f"outline={look.outline}", f"size={len(words).bit_length()}", *look.signs)
    yield from (f"{look.form}:cue={cue}" for cue in look.cues)
    yield from (f"cue={cue}" for cue in look.cues)
    if look.form != "prose":
        yield from sorted({f"{look.form}:word={word.form}" for word in words[:12]})
    for sort, number in Counter(word.sort for word in words).items():
        yield f"share={sort}{round(4 * number / len(words))}"
    yield from (f"word{at}={word.sort}" for at, word in enumerate(words[:3]))
    yield from (f"opens={word.cue}{word.shape}" for word in words[:3] if word.cue and word.is_capitalised)
    yield from (f"first={word.form}" for word in words[:1])
    named = [word.cue or (word.form if word.shape == "xx" else word.sort) for word in words]
    beside_cues = (at for at in range(1, len(words)) if words[at].cue or words[at - 1].cue)
    yield from sorted({f"pair={named[at - 1]} {named[at]}" for at in beside_cues})


def _beside(look: _Look, other: _Look, step: int) -> Iterator[str]:
    if other.outline == look.outline:
        yield f"{step}:alike{look.form}"
    if abs(step) == 1:
        yield f"{step}:{other.form}{look.form}"
        yield from (f"{step}:{sign}" for sign in other.signs)
    if look.form != "prose" and step > 0:
        yield from (f"next:{look.form}={cue}" for cue in other.cues)
