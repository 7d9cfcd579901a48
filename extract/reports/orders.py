"""Turns the grammar's entries into printed orders."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from adjudicator.board import in_play
from extract.costs import OTHER
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Costs, Role, Vocabulary
from extract.reports.grammar import Entry, Listing, Slot, parse
from extract.reports.lattice import WORD, Edge
from extract.source import Source
from extract.statements import OFF_THE_BOARD, Note, Place, PrintedOrder, Signs
from ingest.pages import MarkKind

_GUESS_RANGE = 6.5
_MOST_GUESSES = 12
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}"}
_REMARK = re.compile(r"\)? ?\(([^()\n]{3,})")
_VERBS = ((Role.HOLD, "hold"), (Role.AID, "support"), (Role.AID, "convoy"))


@dataclass(frozen=True, slots=True)
class Passage:
    """`text` is the flow from `start` on, with whatever does not belong blanked out."""

    flow: Flow
    words: Vocabulary
    start: int
    text: str

    def entries(self, listing: Listing = Listing.ORDERS) -> list[Entry]:
        return parse(self.text, self.words, listing)

    def printed(self, start: int, end: int) -> str:
        """The text of a span on one line, with the bracket that it leaves open closed."""
        text = self.text[start:end]
        if text.count("(") > text.count(")") and self.text[end : end + 1] == ")":
            text += ")"
        return " ".join(text.split())

    def sources(self, start: int, end: int) -> tuple[Source, ...]:
        spans = [(self.start + m.start(), self.start + m.end()) for m in WORD.finditer(self.text, start, end)]
        lines = (list(line) for _, line in groupby(spans, key=lambda span: self.flow.row_index(span[0])))
        return tuple(self.flow.source(line[0][0], line[-1][1]) for line in lines)

    def marked(self, kind: MarkKind, edges: list[Edge]) -> float:
        spans = [
            (self.start + word.start(), self.start + word.end())
            for edge in edges
            for word in WORD.finditer(self.text, edge.start, edge.end)
        ]
        return self.flow.marked(kind, spans)

    def costs(self, edge: Edge, role: Role) -> Costs:
        """A word's meanings. The less sure the OCR was of it, the less a slip costs."""
        start, end = self.start + edge.start, self.start + edge.end
        choices = self.flow.choices(start, end) if len(edge.form) == end - start else ()
        costs = (self.words.senses(edge.form, choices) if choices else self.words.senses(edge.form)).get(role, {})
        return dict(_likeliest(tuple(costs.items()), 0.6 + 0.4 * self.flow.confidence(start, end)))

    def meaning(self, edge: Edge, role: Role) -> str:
        return next(iter(self.costs(edge, role)), "")

    def has_remark_at(self, at: int) -> bool:
        """Whether plain words in brackets follow, which may be a joke or the GM's ruling."""
        remark = _REMARK.match(self.flow.text, self.start + at)
        return remark is not None and not self.text[remark.start(1) - self.start : remark.end(1) - self.start].strip()

    def aid_verbs(self, entry: Entry) -> Costs:
        """An entry's verb, read as support or convoy."""
        return _verbs(self, entry.get(Slot.VERB), has_target=True, has_destination=True)

    def _keeps_capitals_for_seas(self, edge: Edge) -> bool:
        """Whether the text round a word is in the British style, where NOR is not Nor."""
        at = self.start + edge.start
        near = re.findall(r"\b[A-Z][A-Za-z]{2}\b", self.flow.text[max(0, at - 400) : at + 400])
        codes = [(word, code) for word in near if (code := self.words.best(word, Role.PLACE, 0))]
        seas = [word for word, code in codes if code in in_play().seas]
        return 2 * sum(map(str.isupper, seas)) > len(seas) and 2 * sum(word.istitle() for word, _ in codes) > len(codes)

    def places(self, entry: Entry, slot: Slot) -> list[Place]:
        found = []
        for at, (own, edge) in enumerate(entry.words):
            if own is slot:
                coast = next((word for then, word in entry.words[at + 1 : at + 2] if then is Slot.COAST), None)
                costs = self.costs(edge, Role.PLACE)
                text = self.printed(edge.start, edge.end)
                if sum(cost <= 1 for cost in costs.values()) > 1 and self._keeps_capitals_for_seas(edge):
                    costs = {
                        code: cost + 1.5 * ((code in in_play().seas) != text.isupper()) for code, cost in costs.items()
                    }
                    costs = {code: round(cost - min(costs.values()), 2) for code, cost in costs.items()}
                found.append(Place(text, costs, self.costs(coast, Role.COAST) if coast else {}))
        return found


@lru_cache(maxsize=4096)
def _likeliest(costs: tuple[tuple[str, float], ...], scale: float) -> Costs:
    ranked = sorted(costs, key=lambda item: (item[1], item[0]))[:_MOST_GUESSES]
    return {value: round(cost * scale, 2) for value, cost in ranked if cost <= ranked[0][1] + _GUESS_RANGE}


def read_order(passage: Passage, entry: Entry, before: PrintedOrder | None = None) -> list[PrintedOrder]:
    """The orders in an entry that names a unit: one as a rule, and two for mutual support."""
    origin, destinations = passage.places(entry, Slot.ORIGIN)[0], passage.places(entry, Slot.DESTINATION)
    lists_several = len(destinations) > 1 or (destinations and entry.get(Slot.OFF))
    if entry.listing is Listing.RETREATS and lists_several:
        return [_offer(passage, entry, origin, destinations)]
    order = _with_signs_as_notes(_order(passage, entry, origin, destinations), passage, entry)
    if aided := entry.get(Slot.AIDED):
        verbs = passage.costs(aided, aided.role or Role.AIDED)
        order = replace(order, signs=replace(order.signs, bracketed=False))
        return [_helping(order, before, verbs)] if before and before.verb in ("hold", "move") else []
    verb = entry.get(Slot.VERB)
    if verb and order.target and passage.costs(verb, Role.AID).get("mutual") == 0:
        first = replace(order, verbs={"support": 0.0})
        other = replace(first, origin=order.target, kinds=order.target_kinds)
        return [first, replace(other, target=order.origin, target_kinds=order.kinds)]
    return [order]


def _order(passage: Passage, entry: Entry, origin: Place, destinations: list[Place]) -> PrintedOrder:
    nation, verb = entry.get(Slot.NATION), entry.get(Slot.VERB)
    target = next(iter(passage.places(entry, Slot.TARGET)), None)
    kinds, target_kinds = (_kinds(passage, entry.get(slot)) for slot in (Slot.KIND, Slot.TARGET_KIND))
    stays = _stays(target, target_kinds, destinations) if target else _stays(origin, kinds, destinations)
    destination = destinations[-1] if destinations and not stays else None
    by_sea = stays or all(in_play().seas.intersection(place.meanings) for place in destinations[:-1])
    return PrintedOrder(
        text=passage.printed(entry.start, entry.end),
        sources=passage.sources(entry.start, entry.end),
        origin=origin,
        kinds=kinds,
        verbs=_verbs(passage, verb, bool(target), bool(destination)) or ({"hold": 0.0} if stays else {}),
        target_kinds=target_kinds,
        target=target,
        destination=destination,
        via_convoy=entry.get(Slot.VIA) is not None,
        target_nation=passage.meaning(nation, Role.NATION) if nation else None,
        frayed=entry.get(Slot.JUNK) is not None or bool(target and not verb) or not by_sea,
        signs=_signs(passage, entry),
    )


def _stays(start: Place, kinds: Costs, destinations: list[Place]) -> bool:
    """`A Par-Par` holds, and `S A Par-Par` supports it in place. `F Nor-Nor` may well be a move."""
    is_same = any(end.text == start.text and not end.coasts for end in destinations[-1:])
    return is_same and (len(start.meanings) == 1 or kinds.get("A") == 0)


def _with_signs_as_notes(order: PrintedOrder, passage: Passage, entry: Entry) -> PrintedOrder:
    if passage.marked(MarkKind.STRIKE, [edge for _, edge in entry.words]) >= 0.7:
        return replace(order, notes=(Note.NO_UNIT,))
    is_in_angles = re.search(r"<\s*$", passage.text[entry.start : (entry.get(Slot.ORIGIN) or entry).start])
    return replace(order, notes=(Note.DISLODGED,)) if is_in_angles else order


def _offer(passage: Passage, entry: Entry, origin: Place, offered: list[Place]) -> PrintedOrder:
    """A dislodged unit with the provinces that are open to it."""
    may_disband = entry.get(Slot.OFF) is not None
    return PrintedOrder(
        text=passage.printed(entry.start, entry.end),
        sources=passage.sources(entry.start, entry.end),
        origin=origin,
        kinds=_kinds(passage, entry.get(Slot.KIND)),
        notes=(Note.DISLODGED,),
        retreats=(*offered, OFF_THE_BOARD) if may_disband else tuple(offered),
        offered=may_disband,
    )


def _helping(helper: PrintedOrder, helped: PrintedOrder, verbs: Costs) -> PrintedOrder:
    return replace(helper, verbs=verbs, target=helped.origin, target_kinds=helped.kinds, destination=helped.destination)


def _kinds(passage: Passage, edge: Edge | None) -> Costs:
    costs = passage.costs(edge, edge.role or Role.UNIT) if edge else {}
    return {kind: costs.get(kind, OTHER) for kind in "AF"} if costs else {}


def _verbs(passage: Passage, edge: Edge | None, has_target: bool, has_destination: bool) -> Costs:
    if edge is None:
        return {"support": 0.0, "convoy": 1.0} if has_target else {"move": 0.0} if has_destination else {}
    costs = {verb: passage.costs(edge, role).get(verb, OTHER) for role, verb in _VERBS}
    return {verb: cost for verb, cost in costs.items() if (verb == "hold") != has_target} | (
        {} if has_target else {"support": costs["support"]}
    )


def _signs(passage: Passage, entry: Entry) -> Signs:
    text = passage.text
    inside = text[entry.start : entry.end]
    after = re.match(r"(?:[^\w,;\n]|_){0,5}", text[entry.end : entry.end + 5])
    tail = after.group() if after else ""
    opener = text[max(0, entry.start - 2) : entry.start].rstrip(" ")[-1:]
    closer = _BRACKETS.get(opener, "")
    bracketed = bool(closer) and (inside + tail).replace("->", "").count(closer) > inside.count(opener)
    starred = "*" in re.sub(r"\(\*.*|\*\w+\*", "", inside + tail)
    edges = [edge for slot, edge in entry.words if slot is not Slot.JUNK]
    # Plain text has no underline, so underscores at both ends stand in for one.
    typed = opener == "_" and "_" in tail
    underline = 1.0 if typed else round(passage.marked(MarkKind.UNDERLINE, edges), 2)
    places = [edge for slot, edge in entry.words if slot in (Slot.ORIGIN, Slot.TARGET, Slot.DESTINATION)]
    bold = [passage.flow.is_bold(passage.start + edge.start) for edge in places]
    return Signs(underline, bracketed, starred, origin_is_bold=bold[0], end_is_bold=bold[-1])
