"""Reads the figures in a chart line that count units and adjustments, so that none is taken for a count of centres."""

import re
from dataclasses import dataclass

from extract.reports.asides import Span, blanked

_NUMBERS = {"no": 0, "none": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = r"(?:\d{1,2}|one|two|three|four|five)"
_OTHERWISE = rf"(?:,? (?:or|to) (?:{_NUMBER}|more))*"
_UNITS = re.compile(
    rf"(?i)\b(?:has|units?:?) +(?P<before>\d{{1,2}}{_OTHERWISE})\b(?! *(?:supply |cent|sc))"
    r"|\b(?P<after>\d{1,2}) units?\b(?! +\d)"
)
_DUE = re.compile(
    rf"(?i)\b(?:(?:may|can|must) )?(?:(?P<builds>builds?|bld)|removes?|rem|disbands?):? +"
    rf"(?P<number>{_NUMBER})\b{_OTHERWISE}(?: units?\b)?(?!\w|/)"
)
_SIGNED = re.compile(r"(?<=\d)[)\]]?[ \t,]+(?P<due>(?P<sign>[+–−-])(?P<number>\d)\b(?:,?(?: or)? [+–−-]\d\b)*)")
# Realpolitik's label for the count of centres, which would read as a support.
_SUPPLIES = re.compile(r"(?i)\bsupp(?= +\d)")
_NO_CHANGE = re.compile(r"(?i)\b(?:even|no change)\b")
_UNIT_FOLLOWS = re.compile(r"(?i)[ :,(-]{0,4}(?:[af][ (]|arm(?:y|ies)\b|fleets?\b)")
# A remark in brackets that opens with a figure runs to the end of its line or cell, however its brackets nest.
_IN_BRACKETS = re.compile(
    r"(?i)\((?:has|builds?|bld|removes?|rem|disbands?) \d[^\t\n]*\)[^\t\n]{0,2}$|\(has \d[^\t\n]*", re.M
)
_HEDGE = re.compile(r"(?i)\b(?:or|if|unless|depend\w*|any|otb|short)\b|[?*†]")


@dataclass(frozen=True, slots=True)
class Figures:
    """`units` has each number of units that the line allows. `due` is its builds, or its removals if negative.

    A line that hedges, as when a retreat is still to come, is `conditional`, and gives no `due`.
    """

    units: tuple[int, ...] = ()
    due: int | None = None
    conditional: bool = False
    start: int | None = None


def lift_figures(text: str) -> tuple[Figures, str]:
    """The figures in a power's paragraph, and the paragraph without them."""
    spans: list[Span] = []
    dues = []
    for found in _DUE.finditer(text):
        dues.append(_value(found["number"]) * (1 if found["builds"] else -1))
        # In "Builds 2: A Par, F Bre" the keyword still opens a list.
        spans.append(found.span("number") if _UNIT_FOLLOWS.match(text, found.end()) else found.span())
    for found in _SIGNED.finditer(text):
        dues.append(int(found["number"]) * (1 if found["sign"] == "+" else -1))
        spans.append(found.span("due"))
    counted = _UNITS.search(blanked(text, spans))
    units = tuple(map(int, re.findall(r"\d+", counted.group()))) if counted else ()
    spans += [counted.span()] if counted else []
    spans += [found.span() for found in _IN_BRACKETS.finditer(text) if not re.search(r"\b[AF][ (]\w{3}", found.group())]
    spans += [label.span() for label in _SUPPLIES.finditer(text)]
    even = _NO_CHANGE.search(text)
    dues += [0] if even else []
    start = min((start for start, _ in spans), default=None)
    conditional = bool(dues or units) and (len(set(dues)) > 1 or bool(_HEDGE.search(text)))
    due = dues[0] if dues and not conditional else None
    return Figures(units, due, conditional, start), blanked(text, spans)


def _value(number: str) -> int:
    return int(number) if number.isdecimal() else _NUMBERS[number.lower()]
