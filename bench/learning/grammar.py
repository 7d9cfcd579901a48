"""Expands the phrases in `phrases/` into labelled text.

A file has rules, each a line `== name` and then one alternative a line. In an alternative:

    @name  @=name       a rule, or a maker from `fillers.py`; with `=`, the same alternative all through a section
    {a|b}  {=a|b}       one of these
    {*2-5 item|joint}   two to five items, with the joint between them
    {~ a|b|c}           all of these, in an order that holds all through a section
    {% a|b|c}           all of these, in any order
    {^ text}            the text in capitals
    <tag:text>          a field
    ¶ →                 a line's end; a gap between columns
"""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bench.learning.fillers import MAKERS
from extract.records.tagging.labels import Tag

Piece = tuple[str, Tag]
_OPENERS = re.compile(r"@=?[a-z_]+|<[a-z]+:|\{")


@cache
def rules() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted((Path(__file__).parent / "phrases").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("== "):
                alternatives = found.setdefault(line[3:], [])
            elif line and not line.startswith("// "):
                alternatives.append(line)
    return found


@cache
def _parts(text: str) -> tuple[tuple[str, str], ...]:
    """A text's pieces, each as its opening sign (none for plain text) and what that encloses."""
    parts, at = [], 0
    while found := _OPENERS.search(text, at):
        parts.append(("", text[at : found.start()]))
        if found[0].startswith("@"):
            parts.append(("@", found[0][1:]))
            at = found.end()
        else:
            at = next(place for place, depth in _depths(text, found.start()) if not depth) + 1
            parts.append((found[0], text[found.end() : at - 1]))
    return (*parts, ("", text[at:]))


def _depths(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    depth = 0
    for at in range(start, len(text)):
        depth += (text[at] in "{<") - (text[at] in "}>")
        yield at, depth


@cache
def _options(text: str) -> list[str]:
    bars = [at for at, depth in _depths(text) if text[at] == "|" and not depth]
    return [text[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(text)], strict=True)]


@dataclass
class Writer:
    """Writes one section. `allowed` says which alternatives of a rule it may use. A `brief` one keeps lists short."""

    rng: random.Random
    allowed: Callable[[str, list[str]], list[str]]
    brief: bool = False
    habits: dict[str, list[str]] = field(default_factory=dict)
    entries: int = 0

    def write(self, text: str, tag: Tag = Tag.NONE) -> list[Piece]:
        pieces: list[Piece] = []
        for sign, body in _parts(text):
            if not sign:
                pieces.append((body.replace("¶", "\n").replace("→", "\t"), tag))
            elif sign == "@":
                pieces += self._rule(body, tag)
            elif sign == "{":
                pieces += self._braces(body, tag)
            else:
                pieces += self.write(body, Tag(sign[1:-1]))
        return pieces

    def _rule(self, name: str, tag: Tag) -> list[Piece]:
        bare = name.lstrip("=")
        if bare == "nth":
            self.entries += 1
            return [(str(self.entries), tag)]
        if bare in MAKERS:
            return [(MAKERS[bare](self.rng), tag)]
        options = self.allowed(bare, rules()[bare])
        return self.write(self._habit(name, options)[0] if name != bare else self.rng.choice(options), tag)

    def _braces(self, body: str, tag: Tag) -> list[Piece]:
        if counted := re.match(r"\*(\d+)-(\d+) ", body):
            item, joint = _options(body[counted.end() :])
            fewest, most = int(counted[1]), int(counted[2])
            return self.write(joint.join([item] * self.rng.randint(fewest, fewest if self.brief else most)), tag)
        if body.startswith("~ "):
            return self.write("".join(self._habit(body, _options(body[2:]))), tag)
        if body.startswith("% "):
            options = _options(body[2:])
            return self.write("".join(self.rng.sample(options, len(options))), tag)
        if body.startswith("^ "):
            return [(text.upper(), inner) for text, inner in self.write(body[2:], tag)]
        if body.startswith("="):
            return self.write(self._habit(body, _options(body[1:]))[0], tag)
        return self.write(self.rng.choice(_options(body)), tag)

    def _habit(self, key: str, options: list[str]) -> list[str]:
        """The options in an order that is drawn once for the section."""
        if key not in self.habits:
            self.habits[key] = self.rng.sample(options, len(options))
        return self.habits[key]
