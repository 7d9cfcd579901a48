"""The grammar of a power's paragraph, and the cheapest way through it.

The paragraph is a run of entries: orders, notes, retreats, builds, centres. Keywords switch between lists. The grammar
is a finite automaton, so parsing takes linear time whatever the text.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.lattice import Edge, Gap, build_lattice


class Listing(StrEnum):
    """The kind of list being read. The values are the vocabulary's keywords."""

    ORDERS = "orders"
    RETREATS = "retreats"
    BUILDS = "builds"
    REMOVES = "removes"
    HAS = "has"
    OWNS = "owns"
    GAINS = "gains"
    LOSES = "loses"


class Slot(StrEnum):
    """What a word is to its entry."""

    UNIT_NATION = "unit-nation"
    NATION = "nation"
    KIND = "kind"
    ORIGIN = "origin"
    VERB = "verb"
    AIDED = "aided"
    TARGET_KIND = "target-kind"
    TARGET = "target"
    DESTINATION = "destination"
    COAST = "coast"
    VIA = "via"
    NOTE = "note"
    RETREAT = "retreat"
    OFF = "off"
    CENTRE = "centre"
    HOME = "home"
    NUMBER = "number"
    KEYWORD = "keyword"
    OTHER = "other"
    JUNK = "junk"


@dataclass(slots=True)
class Entry:
    listing: Listing
    words: list[tuple[Slot, Edge]] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.words[0][1].start

    @property
    def end(self) -> int:
        return self.words[-1][1].end

    def get(self, slot: Slot) -> Edge | None:
        return next((edge for own, edge in self.words if own is slot), None)


Spacing = Mapping[Gap, float]
# What the punctuation before a word costs, by where the word stands.
_FIRST: Spacing = {Gap.GLUED: 1.5, Gap.SPACE: 0.8, Gap.DASH: 3.5}
_INSIDE: Spacing = {Gap.DASH: 2.5, Gap.DOT: 0.4, Gap.BREAK: 0.1, Gap.COMMA: 2.0}
_ARROW: Spacing = {Gap.GLUED: 1.0, Gap.SPACE: 1.5, Gap.DOT: 1.8, Gap.BREAK: 2.0, Gap.COMMA: 4.0}
_CLOSE: Spacing = {Gap.DOT: 3.0, Gap.BREAK: 3.0, Gap.COMMA: 6.0, Gap.DASH: 3.0}
_ATTACHED: Spacing = {Gap.COMMA: 1.0}
_OFFER: Spacing = {Gap.BREAK: 3.0, Gap.DOT: 3.0, Gap.DASH: 3.0, Gap.GLUED: 3.0}
_ANY: Spacing = {}

_BEAM = 11.0


@dataclass(frozen=True, slots=True)
class _Step:
    to: str
    slot: Slot
    spacing: Spacing
    cost: float


_STEPS: dict[str, dict[Role | None, list[_Step]]] = defaultdict(lambda: defaultdict(list))
# States in which an entry may end: the list to go back to, and the cost of stopping there.
_ENDS: dict[str, tuple[Listing, float]] = {}


def _rule(states: str, role: Role | None, to: str, slot: Slot, spacing: Spacing = _INSIDE, cost: float = 0.0) -> None:
    for state in states.split():
        _STEPS[state][role].append(_Step(to, slot, spacing, cost))


def _place(states: str, to: str, slot: Slot, spacing: Spacing = _INSIDE, cost: float = 0.0) -> str:
    """A province with an optional coast. Returns the states that follow it."""
    _rule(states, Role.PLACE, to, slot, spacing, cost)
    if Role.COAST not in _STEPS[to]:
        _rule(to, Role.COAST, f"{to}/", Slot.COAST, _ATTACHED)
    return f"{to} {to}/"


def _end(states: str, listing: Listing, cost: float = 0.0) -> None:
    _ENDS.update(dict.fromkeys(states.split(), (listing, cost)))


def _unit(listing: Listing, no_kind: float) -> str:
    _rule(listing, Role.NATION, f"{listing}.nation", Slot.UNIT_NATION, _FIRST, 0.5)
    _rule(listing, Role.UNIT, f"{listing}.kind", Slot.KIND, _FIRST)
    _rule(f"{listing}.nation", Role.UNIT, f"{listing}.kind", Slot.KIND)
    _place(listing, f"{listing}.unit", Slot.ORIGIN, _FIRST, no_kind)
    return _place(f"{listing}.kind", f"{listing}.unit", Slot.ORIGIN)


def _journey(states: str, name: str) -> str:
    _rule(states, Role.TO, f"{name}.to", Slot.OTHER, _ANY)
    _place(f"{name}.to", f"{name}.there", Slot.DESTINATION, _ATTACHED)
    return _place(states, f"{name}.there", Slot.DESTINATION, _ARROW)


def _orders() -> None:
    orders = Listing.ORDERS
    unit = _unit(orders, no_kind=2.0)
    _end(unit, orders, 2.0)
    _rule(unit, Role.HOLD, "done", Slot.VERB, {Gap.COMMA: 2.0, Gap.DASH: 3.0})
    moved = _journey(unit, "move")
    # A convoy route: the last province is the destination.
    _place(moved, "move.there", Slot.DESTINATION, dict.fromkeys(set(Gap) - {Gap.DASH}, 12.0), 2.0)
    _rule(moved, Role.VIA, "done", Slot.VIA)
    _rule(moved, Role.VIA, "via", Slot.VIA)
    _rule("via", Role.UNIT, "via", Slot.OTHER, _CLOSE)
    _rule("via", Role.PLACE, "done", Slot.OTHER, _CLOSE)
    _rule(unit, Role.AID, "aid", Slot.VERB, {Gap.COMMA: 2.0, Gap.DOT: 0.4, Gap.DASH: 3.0})
    _rule("aid", Role.NATION, "aid.nation", Slot.NATION, _INSIDE, 0.1)
    _rule(unit, Role.NATION, "aid.nation", Slot.NATION, _CLOSE, 2.5)
    _rule("aid aid.nation", Role.UNIT, "aid.kind", Slot.TARGET_KIND)
    _rule(unit, Role.UNIT, "aid.kind", Slot.TARGET_KIND, _CLOSE, 2.5)
    _place("aid aid.nation", "aid.target", Slot.TARGET, _INSIDE, 0.7)
    target = _place("aid.kind", "aid.target", Slot.TARGET)
    _rule(target, Role.HOLD, "done", Slot.OTHER, _INSIDE, 0.1)
    _end(f"{moved} {target} {_journey(target, 'aid')} done", orders)
    _aid_in_words()
    _end("aid aid.nation aid.kind move.to", orders, 4.5)
    _rule(unit, Role.HELPS, "done", Slot.AIDED)
    _rule(orders, Role.AIDED, "aided", Slot.AIDED, _ANY)
    _rule("aided", Role.UNIT, "aided.kind", Slot.KIND)
    _end(_place("aided.kind", "aided.unit", Slot.ORIGIN), orders)
    _rule(orders, Role.PLACE, "centre", Slot.CENTRE, _FIRST, 2.5)
    _rule(orders, Role.HOME, "centre", Slot.HOME, _FIRST, 0.5)
    _rule(orders, Role.NUMBER, "centre", Slot.NUMBER, _FIRST, 3.0)


def _aid_in_words() -> None:
    """The web sites' forms: "support hold to Vie", "convoy to Den from Yor", "support Vie to hold"."""
    _rule("aid", Role.HOLD, "aid.hold", Slot.OTHER)
    _rule("aid.hold", Role.TO, "aid.hold", Slot.OTHER)
    _end(_place("aid.hold", "aid.held", Slot.TARGET), Listing.ORDERS)
    _rule("aid aid.move", Role.TO, "aid.move", Slot.OTHER)
    _rule(_place("aid.move", "aid.goal", Slot.DESTINATION), Role.FROM, "aid.from", Slot.OTHER)
    _end(_place("aid.from", "aid.held", Slot.TARGET), Listing.ORDERS)
    _rule("aid.move", Role.FROM, "aid", Slot.OTHER)
    _rule("aid.to", Role.HOLD, "done", Slot.OTHER)


def _retreats() -> None:
    retreats = Listing.RETREATS
    unit = _unit(retreats, no_kind=2.0)
    _end(unit, retreats, 0.5)
    # "A Mun - Ruh, Kie, OTB" lists the provinces on offer.
    chosen = _journey(unit, "retreat")
    others = _place(chosen, "retreat.there", Slot.DESTINATION, _OFFER, 0.5)
    _rule(others, Role.OFF, "retreat.there", Slot.OFF, _ANY)
    _end(chosen, retreats)
    for listing in (Listing.ORDERS, retreats):
        _rule(listing, Role.RETREAT, f"{listing}.ret", Slot.OTHER, _ANY)
        _rule(f"{listing}.ret", Role.TO, f"{listing}.ret", Slot.OTHER, _ANY)
        offered = _place(f"{listing}.ret", f"{listing}.offer", Slot.RETREAT, _ANY)
        _place(offered, f"{listing}.offer", Slot.RETREAT, {Gap.BREAK: 1.0, Gap.DOT: 2.0, Gap.DASH: 3.0}, 0.5)
        _rule(f"{listing}.ret {offered}", Role.OFF, f"{listing}.offer", Slot.OFF, _ANY)
        _rule(listing, Role.OFF, f"{listing}.offer", Slot.OFF, _ANY, 0.5)
        _end(offered, listing)
        _end(f"{listing}.ret", listing, 2.0)


def _lists() -> None:
    for listing in (Listing.BUILDS, Listing.REMOVES, Listing.HAS):
        # A build must say its kind, and a removal need not.
        _end(_unit(listing, no_kind=1.5 if listing is Listing.REMOVES else 3.0), listing)
    _end("centre", Listing.OWNS)
    # "Armies: Vie-Tri, Bud-Ser" gives orders too.
    _place("orders.first orders.first/", "move.there", Slot.DESTINATION, dict.fromkeys(set(Gap) - {Gap.DASH}, 12.0))
    _rule("orders.first orders.first/", Role.HOLD, "done", Slot.VERB)
    _rule("orders.first orders.first/", Role.AID, "aid", Slot.VERB)
    for listing in (Listing.OWNS, Listing.GAINS, Listing.LOSES):
        _rule(listing, Role.PLACE, f"{listing}.one", Slot.CENTRE, {Gap.GLUED: 0.5})
        _rule(listing, Role.HOME, f"{listing}.one", Slot.HOME, _ANY)
        _rule(listing, Role.UNIT, f"{Listing.ORDERS}.kind", Slot.KIND, _FIRST, 0.5)
    for listing in Listing:
        _end(f"{listing}.one", listing)
        opens = listing if listing in (Listing.BUILDS, Listing.REMOVES, Listing.HAS) else Listing.ORDERS
        _rule(listing, Role.UNITS, f"{listing}.units", Slot.KIND, _ANY, -0.5)
        _end(_place(f"{listing}.units", f"{listing}.first", Slot.ORIGIN, _ATTACHED), opens)
        _rule(listing, Role.NOTE, f"{listing}.one", Slot.NOTE, {Gap.DASH: 4.0}, 0.1)
        if listing is not Listing.ORDERS:
            _rule(listing, Role.NUMBER, f"{listing}.one", Slot.NUMBER, {Gap.GLUED: 2.0})
    # Anything can be passed over, at a price.
    for state in {*_STEPS, *_ENDS}:
        between = state in list(Listing)
        # What follows a hyphen is a destination, however ruined.
        spacing = {Gap.DASH: 5.0, Gap.COMMA: 0.0 if between else 2.0}
        _rule(state, None, state, Slot.JUNK, spacing, 0.0 if between else 0.3)
        _rule(state, Role.FILLER, state, Slot.OTHER, spacing, 0.5 if between else 0.6)


_orders()
_retreats()
_lists()

_LISTINGS = {listing.value: listing for listing in Listing}
# Orders may follow a list without a keyword, as when a heading is lost.
_BACK_TO_ORDERS = 2.5
# Moves with no unit's letter would otherwise pass for a list of centres.
_PAIRED_CENTRES = 4.0
# What is forgiven an order with no unit's letter, in a paragraph where none has one.
_UNLETTERED = 1.5
_UNIT_LETTER = re.compile(r"(?i)(?<!\w)(?:[af]|arm\w+|fleets?)\W{1,3}\w{3}")
_VERB = re.compile(r"(?i)\w ?[-–—>] ?\w.*\w ?[-–—>] ?\w| (?:[hsc]|holds?|stands|moves?|supports?)\b", re.DOTALL)


@dataclass(slots=True)
class _Path:
    cost: float
    before: "_Path | None" = None
    state: str = ""
    slot: Slot = Slot.JUNK
    edge: Edge | None = None


def parse(text: str, words: Vocabulary, listing: Listing = Listing.ORDERS) -> list[Entry]:
    """The cheapest reading of `text`, starting in the given list. Words passed over are entries of junk."""
    lattice = build_lattice(text, words)
    forgiven = _UNLETTERED * bool(_VERB.search(text[:400]) and not _UNIT_LETTER.search(text))
    paths: dict[int, dict[str, _Path]] = defaultdict(dict)
    paths[next(iter(lattice), len(text))][listing] = _Path(0.0)
    for at, node in lattice.items():
        here = _with_ends(paths.pop(at, {}))
        limit = min((path.cost for path in here.values()), default=0.0) + _BEAM
        edges = [(edge, edge.role is Role.KEYWORD, paths[edge.next]) for edge in node.edges]
        for state, path in here.items():
            if path.cost > limit:
                continue
            steps = _STEPS[state]
            for edge, switches, ahead in edges:
                for step in _switch(state, edge, text, words) if switches else steps.get(edge.role, ()):
                    cost = path.cost + edge.cost + step.cost + step.spacing.get(node.gap, 0.0)
                    if node.paired and step.slot is Slot.CENTRE:
                        cost += _PAIRED_CENTRES
                    elif forgiven and step.slot is Slot.ORIGIN and state == Listing.ORDERS:
                        cost -= forgiven
                    if step.to not in ahead or cost < ahead[step.to].cost:
                        ahead[step.to] = _Path(cost, path, state, step.slot, edge)
    last = _with_ends(paths[len(text)])
    return _entries(min(last.items(), key=lambda item: item[1].cost + 6.0 * (item[0] not in _LISTINGS))[1], listing)


def _switch(state: str, edge: Edge, text: str, words: Vocabulary) -> list[_Step]:
    keyword = words.best(edge.form, Role.KEYWORD, 10.0)
    # In "Nap, Rem, Ven" the word is a ruined centre.
    if len(edge.form) == 3 and text[edge.end : edge.end + 1] == ",":
        return []
    # "A Vie disbands." opens no list.
    if keyword in (Listing.BUILDS, Listing.REMOVES) and text[edge.end : edge.end + 1] in ".;,)" and len(edge.form) > 4:
        keyword = state if state in (Listing.ORDERS, Listing.RETREATS) else keyword
    return [_Step(keyword, Slot.KEYWORD, _FIRST, 0.2)] if keyword and state in _LISTINGS else []


def _with_ends(here: dict[str, _Path]) -> dict[str, _Path]:
    """Add the states reached by ending an entry, or a whole list, here."""

    def offer(state: str, path: _Path, cost: float) -> None:
        if state not in here or path.cost + cost < here[state].cost:
            here[state] = _Path(path.cost + cost, path)

    for state in [state for state in here if state in _ENDS]:
        offer(_ENDS[state][0], here[state], _ENDS[state][1])
    for state in [state for state in here if state in _LISTINGS and state != Listing.ORDERS]:
        offer(Listing.ORDERS, here[state], _BACK_TO_ORDERS)
    return here


def _entries(last: _Path, listing: Listing) -> list[Entry]:
    trail = []
    path: _Path | None = last
    while path:
        if path.edge:
            trail.append((path.state, path.slot, path.edge))
        path = path.before
    entries: list[Entry] = []
    for state, slot, edge in reversed(trail):
        more_junk = slot is Slot.JUNK and entries and entries[-1].words[0][0] is Slot.JUNK
        if (state in _LISTINGS and not more_junk) or not entries:
            entries.append(Entry(_LISTINGS.get(state, listing)))
        entries[-1].words.append((slot, edge))
    return entries
