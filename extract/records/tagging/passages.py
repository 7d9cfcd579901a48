"""Joins the lines that a margin broke, so that a paragraph or an entry is one passage however it was wrapped."""

import re
from dataclasses import dataclass

_STARTS_AN_ITEM = re.compile(r"\s*(?:[-*•|]|\(?\d{1,3}[.)=]\s|[A-Z][\w' /-]{1,22}:(?:\s|$))")
_COLUMNS = re.compile(r"\S(?: ?\t| {3,}| \|)\s*\S")
_STOPS = re.compile(r"(?:[.!?:)\"”*]|\d)\s*$")
_RUNS_ON = re.compile(r"(?:[,(&;-]|\b[a-z]+)\s*$")
_ENTRY_BEGUN = re.compile(r"(?:[\d)][.,] [A-Z][a-z]+|; [^;]{0,40}[A-Za-z])\s*$")
_NARROWEST = 28
_NEARBY = 5


@dataclass(frozen=True, slots=True)
class Passage:
    """`text` is the stretch that begins at `start`. It is `parted` from the one before by a blank line or a rule."""

    start: int
    text: str
    parted: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_passages(text: str) -> list[Passage]:
    """Every line that has a letter or a figure is in one passage."""
    lines = text.split("\n")
    widths = [len(line) for line in lines]
    passages: list[Passage] = []
    start, parted = 0, True
    for at, line in enumerate(lines):
        if not any(char.isalnum() for char in line):
            parted = True
        elif not parted and _is_wrapped(passages[-1].text, line, max(widths[max(0, at - _NEARBY) : at + _NEARBY])):
            last = passages.pop()
            passages.append(Passage(last.start, f"{last.text}\n{line}", last.parted))
        else:
            passages.append(Passage(start, line, parted))
            parted = False
        start += len(line) + 1
    return passages


def _is_wrapped(passage: str, line: str, width: int) -> bool:
    """Whether a line goes on with the passage above it."""
    above = passage.rpartition("\n")[2]
    if _COLUMNS.search(above) or _COLUMNS.search(line):
        return False
    if _is_cut_in_a_series(above, line, width):
        return True
    if _STARTS_AN_ITEM.match(line):
        return False
    first = line.split()[0]
    if first[0].islower() and len(above) >= _NARROWEST * 0.7:
        return "@" not in first or not _STOPS.search(above)
    if above.rstrip().endswith(",") and _indent(line) > _indent(passage):
        return True
    if _indent(line) < _indent(above) and _indent(above) > _indent(passage):
        return False
    if len(above) < _NARROWEST * 0.8 or len(above) + len(first) + 1 < 0.8 * min(width, 100):
        return False
    if outline(line) == outline(passage) and "a" not in outline(line) and not above.rstrip().endswith(","):
        return False
    if _RUNS_ON.search(above):
        return True
    if _indent(line) != _indent(passage):
        # Either paragraphs are indented, or entries hang.
        return _indent(line) == _indent(above) or "\n" not in passage
    is_prose = len(re.findall(r"\b[a-z]{2,}\b|;", passage[-200:])) > 3
    return is_prose and not _STOPS.search(above)


def _is_cut_in_a_series(above: str, line: str, width: int) -> bool:
    """Whether a full line of entries that run on ends just after the start of another."""
    is_full = len(above) + len(line.split()[0]) >= max(60, min(width, 100) - 2)
    return is_full and bool(_ENTRY_BEGUN.search(above))


def _indent(line: str) -> int:
    return (len(line) - len(line.lstrip(" "))) // 2


def outline(text: str, size: int = 4) -> str:
    """How a text starts, with each run of like words as one sign: `Ann Lee, 4 Elm Road` is `A,9A`."""
    signs = ""
    for piece in re.findall(r"[^\W_][\w'’]*|\t| {3,}|\S", text[:160].strip()):
        sign = _sign(piece)
        if not signs.endswith(sign):
            signs += sign
    return signs[:size]


def _sign(piece: str) -> str:
    if piece[0].isdigit():
        return "9"
    if piece.isspace():
        return "|"
    if piece[0].isalpha():
        return "a" if piece[0].islower() else "C" if piece.isupper() and len(piece) > 1 else "A"
    return piece
