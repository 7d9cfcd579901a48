"""Works out how each report shows failure, and so what it says became of each order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.statements import REMOVED, Convention, Note, PrintedOrder, Report

_FAILURES = {Note.FAILED, Note.CUT, Note.VOID, Note.IMPOSSIBLE, Note.NO_UNIT}
_MOST_DISLODGED_MOVES = 2
_DEVICES = {
    r"[uv][nm]d\w{2}[li1]\w{2,5}|under[- ]?sc\w{3,5}": Convention.UNDERLINE,
    r"brackets?|bracketed|parenthes\w+": Convention.BRACKETS,
    r"asterisk\w*|starred": Convention.ASTERISK,
    r"bold\w*": Convention.BOLD,
    r"capital\w*|upper.?case|lower.?case|small letters": Convention.LOWER_CASE,
}
_STAR_FAILS = re.compile(r"(?i)(?<![\w*])\* ?= ?(?:fail|bounce|unsucc)")
_SUBJECT = re.compile(r"(?i)\b(?:m[oe]v[ec]s?|orders?|failures?)\b")
_FAILS = re.compile(r"(?i)\bfa[il1]{2}|\bunsuccessful|\bnot (?:succe|go|work)|n't (?:succe|go|work)|\bbounce")
# A short word before it may be a ruined "not".
_SUCCEEDS = re.compile(r"(?i)(?:^\W*|\w{4}\W+|\b(?:are|the|all) )succe[es]")


@dataclass(frozen=True, slots=True)
class Legend:
    """A printed key to the marks. `inverts` is set where the usual sign of failure shows success."""

    convention: Convention
    inverts: bool


def read_legend(sentence: str) -> Legend | None:
    if _STAR_FAILS.search(sentence):
        return Legend(Convention.ASTERISK, inverts=False)
    if len(sentence) > 160 or not _SUBJECT.search(sentence):
        return None
    for pattern, convention in _DEVICES.items():
        if device := re.search(rf"(?i)\b(?:{pattern})\b", sentence):
            clause = next(part for part in re.split(r"[,;]| and | while ", sentence) if device.group() in part)
            fails = bool(_FAILS.search(clause))
            if not fails and not _SUCCEEDS.search(clause):
                continue
            usually_fails = not re.match(r"(?i)capital|upper", device.group())
            negated = bool(re.search(r"(?i)\b(?:not|non)[ -]$", clause[: clause.index(device.group())]))
            return Legend(convention, (fails != usually_fails) != negated)
    return None


def is_legend(line: str) -> bool:
    return len(line) < 160 and not re.search(r"\b[AF][ (][A-Z]", line) and read_legend(line) is not None


def legend_in(text: str) -> Legend | None:
    lines = text.split("\n")
    wrapped = [*lines, *map(" ".join, pairwise(lines))]
    return next(filter(None, (read_legend(sentence) for part in wrapped for sentence in part.split("."))), None)


def apply_marks(
    reports: Sequence[Report], legends: Sequence[Legend | None], file_legend: Legend | None
) -> list[Report]:
    """Say of each order whether it failed. A report with no marks borrows those of its GM's other reports."""
    own = []
    for report, legend in zip(reports, legends, strict=True):
        legend = legend or file_legend
        convention = _convention(report.orders, legend) or (Convention.WORD if report.by_program else None)
        inverts = bool(legend and legend.convention is convention and legend.inverts)
        own.append(replace(report, convention=convention, legend_inverts=inverts))
    hands: dict[tuple[str | None, bool], dict[str | None, Report]] = {}
    for report in own:
        for verb in _marked_verbs(report):
            hands.setdefault(_hand(report), {}).setdefault(verb, report)
    return [_marked(report, hands.get(_hand(report), {})) for report in own]


def _hand(report: Report) -> tuple[str | None, bool]:
    """What tells one GM's reports from another's in the same issue."""
    orders = report.orders
    return report.gm, 2 * sum(bool(re.match(r"\w ?\(", order.text)) for order in orders) > len(orders)


def _convention(orders: Sequence[PrintedOrder], legend: Legend | None) -> Convention | None:
    moves = [order for order in orders if order.verb == "move" and order.destination]
    if by_place := _shown_by_final_place(moves):
        return by_place
    counts = {
        Convention.WORD: sum(Note.FAILED in o.notes or Note.CUT in o.notes for o in orders),
        Convention.UNDERLINE: sum(o.signs.underline >= 0.5 for o in orders),
        Convention.BRACKETS: sum(o.signs.bracketed for o in orders),
    }
    # Asterisks mark dislodged units, unless nothing else marks the moves.
    marks_moves_otherwise = any(_shows(move, convention) for move in moves for convention in counts)
    if sum(move.signs.starred for move in moves) > _MOST_DISLODGED_MOVES and not marks_moves_otherwise:
        counts[Convention.ASTERISK] = sum(order.signs.starred for order in orders)
    cases = [_case(order) for order in orders]
    if cases.count(None) <= 0.2 * len(orders) and "upper" in cases:
        counts[Convention.LOWER_CASE] = cases.count("lower")
    if legend and _bears_out(legend.convention, orders, counts):
        return legend.convention
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else None


def _shown_by_final_place(moves: list[PrintedOrder]) -> Convention | None:
    most = max(1, 0.75 * len(moves))
    if sum(_ends_in_capitals(move) is not None for move in moves) >= most:
        return Convention.END_IN_CAPITALS
    ends_are_bold = sum(move.signs.origin_is_bold != move.signs.end_is_bold for move in moves) >= most
    is_underlined = any(move.signs.is_underlined for move in moves)
    return Convention.END_IN_BOLD if ends_are_bold and not is_underlined else None


def _bears_out(convention: Convention, orders: Sequence[PrintedOrder], counts: dict[Convention, int]) -> bool:
    """Whether the marks that a legend speaks of are seen. Bold and a few asterisks count only by a legend."""
    if convention in (Convention.ASTERISK, Convention.BOLD):
        return any(_shows(order, convention) for order in orders)
    return bool(counts.get(convention))


def _case(order: PrintedOrder) -> str | None:
    names = "".join(place.text for place in order.places)
    upper = sum(map(str.isupper, names)) / max(1, len(names))
    return (
        "upper"
        if upper > 0.7 and not any(p.text.istitle() for p in order.places)
        else "lower"
        if not any(p.text[0].isupper() for p in order.places)
        else None
    )


def _ends_in_capitals(order: PrintedOrder) -> bool | None:
    """Whether a move failed, where capitals show the province in which the unit ends."""
    here, there = order.origin.text, order.destination.text if order.destination else ""
    if there.islower():
        return True if here.isupper() else None
    return False if here.islower() and there.isupper() else None


def _shows(order: PrintedOrder, convention: Convention) -> bool | None:
    match convention:
        case Convention.UNDERLINE:
            return order.signs.is_underlined
        case Convention.WORD:
            return Note.FAILED in order.notes or Note.CUT in order.notes
        case Convention.BRACKETS:
            return order.signs.bracketed
        case Convention.ASTERISK:
            return order.signs.starred
        case Convention.LOWER_CASE:
            return {"upper": False, "lower": True, None: None}[_case(order)]
        case Convention.END_IN_CAPITALS:
            return _stays(order) if order.verb == "move" else None
        case Convention.END_IN_BOLD:
            return not order.signs.end_is_bold if order.verb == "move" else None
        case Convention.BOLD:
            return order.signs.origin_is_bold and order.signs.end_is_bold


def _stays(move: PrintedOrder) -> bool | None:
    """Whether a move failed, where capitals show the province in which the unit ends."""
    if move.signs.is_underlined or move.origin.text.isupper():
        return not (move.destination and move.destination.text.isupper()) or move.signs.is_underlined
    if move.destination and move.destination.text.isupper():
        return False
    # A dislodged unit ends in neither province.
    return True if {Note.DISLODGED, *REMOVED}.intersection(move.notes) else None


def _marked_verbs(report: Report) -> set[str | None]:
    convention = report.convention
    if convention in (Convention.END_IN_CAPITALS, Convention.END_IN_BOLD):
        return {"move"}
    if convention is Convention.WORD and report.by_program:
        return {"move", "support"}
    return {order.verb for order in report.orders if _shows(order, convention)} if convention else set()


def _marked(report: Report, models: dict[str | None, Report]) -> Report:
    underlines = any(order.signs.is_underlined for order in report.orders)

    def mark(order: PrintedOrder) -> PrintedOrder:
        if order.signs.starred and report.convention not in (None, Convention.ASTERISK) and not report.ocr:
            order = replace(order, notes=(*order.notes, Note.DISLODGED))
        if _FAILURES.intersection(order.notes):
            return replace(order, failed=True)
        is_dislodged = not {Note.DISLODGED, *REMOVED}.isdisjoint(order.notes)
        if is_dislodged and order.verb == "move" and report.convention is Convention.WORD:
            return replace(order, failed=True)
        if Note.SUCCEEDED in order.notes:
            return replace(order, failed=False)
        model = models.get(order.verb)
        model = report if model and report.convention else model
        shown = _shows(order, model.convention) if model and model.convention else None
        if shown is None and report.convention is Convention.END_IN_CAPITALS and order.verb == "move":
            # With no capitals the unit ends nowhere, unless this GM would have underlined it.
            shown = not underlines
        if not model or shown is None:
            return order
        confidence = order.signs.underline_confidence if model.convention is Convention.UNDERLINE else 1.0
        # Marks seen only in another report may have been lost from this one.
        confidence *= 1.0 if report.convention else 0.5
        # The words after it may say that it failed.
        confidence *= 0.5 if Note.REMARKED_ON in order.notes and not shown else 1.0
        return replace(order, failed=shown != model.legend_inverts, mark_confidence=confidence)

    return replace(report, sections=tuple(replace(s, orders=tuple(map(mark, s.orders))) for s in report.sections))
