"""Puts made-up sections together as issues, and prints them in one of many ways."""

import random
import re
import zlib
from collections import Counter
from dataclasses import dataclass

from bench.learning.fillers import any_word
from bench.learning.grammar import Writer
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage, find_passages

# How often each kind of section turns up.
_SHARES = {Kind.DIRECTORY: 9, Kind.OPENINGS: 7, Kind.ARTICLE: 9, Kind.LETTER: 4, Kind.POLL: 3, Kind.REPORT: 5}
_SHARES |= {Kind.ADDRESSES: 3, Kind.LISTS: 3, Kind.OTHER_GAME: 4, Kind.PRESS: 2, Kind.NOTICE: 2, Kind.CONTENTS: 1}
_SLIPS = dict(zip("aeoilhnrcsBDEGMOS01568", "oceli1bmteaEOFCN05Ol683", strict=False))


@dataclass(frozen=True)
class Issue:
    """A text, with the tag and the kind of section of each character."""

    text: str
    tags: list[Tag]
    kinds: list[Kind]

    @property
    def passages(self) -> list[Passage]:
        return find_passages(self.text)

    def kind_of(self, passage: Passage) -> Kind:
        return Counter(self.kinds[passage.start : passage.end]).most_common(1)[0][0]


def every_layout(rule: str, alternatives: list[str]) -> list[str]:
    return alternatives


def _is_held_out(alternative: str) -> bool:
    return zlib.crc32(alternative.encode()) % 4 == 0


def most_layouts(rule: str, alternatives: list[str]) -> list[str]:
    """All but a quarter of each family of layouts, which is a rule whose name ends in `_layout`."""
    kept = [each for each in alternatives if not (rule.endswith("_layout") and _is_held_out(each))]
    return kept or alternatives


def other_layouts(rule: str, alternatives: list[str]) -> list[str]:
    """The layouts that `most_layouts` leaves out."""
    return [each for each in alternatives if rule.endswith("_layout") and _is_held_out(each)] or alternatives


def make_issue(rng: random.Random, allowed=every_layout) -> Issue:
    chars: list[str] = []
    tags: list[Tag] = []
    kinds: list[Kind] = []
    first = [Kind.MASTHEAD] * (rng.random() < 0.8)
    for kind in [*first, *rng.choices(list(_SHARES), list(_SHARES.values()), k=rng.randint(2, 9))]:
        writer = Writer(rng, allowed, brief=rng.random() < 0.35)
        looseness = rng.choice((0, 0.06, 0.15))
        for written, tag in writer.write(f"@{kind.replace('-', '_')}¶¶"):
            text = _reworded(rng, written, looseness) if tag is Tag.NONE else written
            chars += text
            tags += [tag] * len(text)
            kinds += [kind] * len(text)
    printed = _as_printed(rng, chars)
    tags, kinds = ([label for text, label in zip(printed, each, strict=True) for _ in text] for each in (tags, kinds))
    return Issue("".join(printed), tags, kinds)


def _reworded(rng: random.Random, text: str, looseness: float) -> str:
    """The text with some small words lost, changed or added, so that no phrase is learned by heart."""

    def reword(found: re.Match[str]) -> str:
        if rng.random() >= looseness:
            return found[0]
        return rng.choice(("", f" {any_word(rng)}", f" {any_word(rng)}{found[0]}", f"{found[0]} {any_word(rng)}"))

    return re.sub(r" [a-z]+(?= )", reword, text)


def _as_printed(rng: random.Random, chars: list[str]) -> list[str]:
    """What each character becomes, in some width of page and state of repair."""
    text, printed = "".join(chars), list(chars)
    width = rng.choice((0, 0, 0, 0, rng.randint(60, 80), rng.randint(60, 110), rng.randint(34, 50)))
    first, hanging = rng.choice((("", ""), ("", ""), ("    ", ""), ("", "   "))) if width else ("", "")
    gap = rng.choice(("\t", "\t", " \t", "    ", "      ", " "))
    spacing = rng.choice(("as written", "as written", "as written", "close", "open"))
    slips = rng.choice((0, 0, 0.002, 0.012))
    for line in re.finditer(r"[^\n]+", text):
        if width and "\t" not in line[0] and len(line[0]) > width:
            printed[line.start()] = first + printed[line.start()]
            for at in _breaks(line[0], width):
                printed[line.start() + at] = "\n" + hanging
    for at, char in enumerate(chars):
        if char == "\t":
            printed[at] = gap
        elif char == "\n" and spacing != "as written":
            printed[at] = "" if chars[at - 1] == "\n" else "\n" if spacing == "close" else "\n\n"
        elif char in _SLIPS and rng.random() < slips:
            printed[at] = _SLIPS[char]
    return printed


def _breaks(line: str, width: int) -> list[int]:
    breaks, start = [], 0
    while len(line) - start > width and (at := line.rfind(" ", start + 1, start + width + 1)) > 0:
        breaks.append(at)
        start = at + 1
    return breaks
