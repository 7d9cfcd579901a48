"""Sorts the entries of a power's paragraph into orders, retreats, centres and adjustments."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from adjudicator.board import in_play
from extract.parsing.flow import Row
from extract.parsing.slips import as_digits
from extract.parsing.vocabulary import Role
from extract.reports.grammar import Entry, Listing, Slot
from extract.reports.lattice import WORD
from extract.reports.orders import Passage, read_order
from extract.reports.paragraphs import Paragraph
from extract.statements import OFF_THE_BOARD, REMOVED, ChartLine, Note, Place, PrintedOrder, Scrap, Section
from ingest.pages import MarkKind

# This many unreadable words in a row are prose, and end the paragraph.
_PROSE_RUN = 5
_STRUCK = 0.4
_BARE_AID = re.compile(r"(?i) (?:[sc]|supports?|convoys?)(?: &| and)?$")
_AND = re.compile(r"\s*(?:&|and)?\s*")
_SIGN = re.compile(r"(?:^|[\s,;:(])[-+–−]\(?$|(?:\t|  )[-+–−] $")
_SIGNED = {"+": Listing.BUILDS, "-": Listing.REMOVES}
_MOVING = (Listing.ORDERS, Listing.RETREATS)
_POWER_NOTES = {Note.NMR, Note.EVEN, Note.OUT}


def fill_section(section: Section, paragraph: Paragraph, listing: Listing) -> tuple[Section, int]:
    """The section with what the paragraph holds, and the offset in the flow at which that ends."""
    passage = paragraph.passage
    entries = _until_prose(passage.entries(listing), passage)
    reader = _Reader(passage, _opening_retreats(entries, passage) | _of_other_powers(entries, passage, section.power))
    for entry in entries:
        reader.take(entry)
    end = passage.start + (entries[-1].end if entries else 0)
    filled = replace(
        section,
        orders=tuple(reader.lists[Listing.ORDERS]),
        retreats=tuple(reader.lists[Listing.RETREATS]),
        builds=tuple(reader.lists[Listing.BUILDS]),
        removals=tuple(reader.lists[Listing.REMOVES]),
        units=tuple(reader.lists[Listing.HAS]),
        player=section.player or paragraph.player,
        chart=_with_figures(reader.chart(), paragraph),
        notes=tuple(dict.fromkeys([*section.notes, *reader.notes])),
        scraps=(*reader.scraps, *paragraph.ruins),
        asides=tuple(aside for aside in paragraph.asides if not _is_below(aside, passage.flow.row_at(end))),
    )
    return filled, end


def _is_below(aside: Scrap, last: Row) -> bool:
    """Whether words stand under the paragraph's last line, and so are no part of the report."""
    source = aside.sources[0]
    return (source.page, source.line) > (last.page.number, last.number)


def _with_figures(chart: ChartLine | None, paragraph: Paragraph) -> ChartLine | None:
    figures, passage = paragraph.figures, paragraph.passage
    if chart is None and figures.start is not None:
        at = passage.start + figures.start
        chart = ChartLine(passage.flow.source(at, at + 1), whole=False)
    if chart is None:
        return None
    printed = " ".join(passage.flow.text[passage.start : passage.start + len(passage.text)].split()).lstrip(":; ")
    return replace(
        chart,
        text=printed,
        units=figures.units,
        due=figures.due,
        conditional=figures.conditional or bool(chart.pending),
    )


def _opening_retreats(entries: list[Entry], passage: Passage) -> dict[int, Listing]:
    """The list that each unit belongs to, by its offset, where "Retreat A Ser-Alb" opens a paragraph of orders.

    The retreats end with their sentence. If that runs to the end of the paragraph, only the first is one.
    """
    listings: dict[int, Listing] = {}
    keywords = [edge for entry in entries if (edge := entry.get(Slot.KEYWORD)) and edge.form == "retreat"]
    units = [entry for entry in entries if entry.get(Slot.ORIGIN)]
    if not keywords or any(unit.listing is Listing.ORDERS and unit.start < keywords[0].start for unit in units):
        return listings
    for keyword in keywords:
        following = [unit for unit in units if unit.start > keyword.start]
        stops = (
            at
            for at, (one, other) in enumerate(pairwise(following), 1)
            if re.search(r"[.;\n]", passage.text[one.end : other.start]) or other.listing not in _MOVING
        )
        count = next(stops, 1)
        moving = ((at, unit) for at, unit in enumerate(following) if unit.listing in _MOVING)
        listings |= {unit.start: Listing.RETREATS if at < count else Listing.ORDERS for at, unit in moving}
    return listings


def _of_other_powers(entries: list[Entry], passage: Passage, power: str | None) -> dict[int, Listing]:
    """`Russian A Gal-War` under another power's orders is a retreat, since a power orders only its own units."""
    named = ((entry, entry.get(Slot.UNIT_NATION)) for entry in entries if entry.listing is Listing.ORDERS)
    return {
        entry.start: Listing.RETREATS
        for entry, nation in named
        if power and nation and passage.meaning(nation, Role.NATION) != power and len(nation.form) > 3
        if not entry.get(Slot.TARGET) and passage.text[entry.end : entry.end + 1] != ":"
    }


def _lacks_object(order: PrintedOrder) -> bool:
    return not order.target and bool(_BARE_AID.search(order.text))


def _is_junk(entry: Entry) -> bool:
    return entry.words[0][0] is Slot.JUNK or all(slot in (Slot.JUNK, Slot.OTHER) for slot, _ in entry.words)


def _is_solid(entry: Entry) -> bool:
    """Whether an entry names a unit clearly enough to show that the report has not ended."""
    kind, origin = entry.get(Slot.KIND), entry.get(Slot.ORIGIN)
    return bool(kind and origin and kind.cost + origin.cost <= 3)


def _until_prose(entries: list[Entry], passage: Passage) -> list[Entry]:
    run, kept = 0, 0
    for at, entry in enumerate(entries):
        if _is_junk(entry):
            run += len(WORD.findall(passage.text, entry.start, entry.end))
        elif (run < _PROSE_RUN and (run < 3 or _is_solid(entry) or entry.get(Slot.KEYWORD))) or (
            len(following := entries[at : at + 2]) == 2 and all(map(_is_solid, following)) and kept
        ):
            run, kept = 0, at + 1
    # A little junk at the very end may be a last, ruined order.
    is_set_apart = 0 < kept < len(entries) and "\n\n" in passage.text[entries[kept - 1].end : entries[kept].start]
    return entries[: kept + 1] if run < _PROSE_RUN and not is_set_apart else entries[:kept]


class _Reader:
    def __init__(self, passage: Passage, relisted: dict[int, Listing]) -> None:
        self.passage = passage
        self.relisted = relisted
        self.pending: list[Place] = []
        self.lists: dict[Listing, list[PrintedOrder]] = defaultdict(list)
        self.centres: dict[Listing, list[Place]] = defaultdict(list)
        self.notes: list[Note] = []
        self.scraps: list[Scrap] = []
        self.count: int | None = None
        self.counted_last = False
        self.numbers = 0
        self.home = False
        self.several = False
        # Of `3/4`, either may be the centres.
        self.either: list[int] = []
        self.chart_at: Entry | None = None
        self.chart_end = 0
        self.unit_end = 0
        # The list that a plus or minus sign has opened.
        self.signed: Listing | None = None
        # The foreign move that the next orders help, and the last order if it helps nothing yet.
        self.helped: PrintedOrder | None = None
        self.unfinished: Entry | None = None
        # The list whose last order a note or retreat would belong to.
        self.open: list[PrintedOrder] | None = None

    def take(self, entry: Entry) -> None:
        if self._another_of_its_kind(entry):
            return
        if entry.get(Slot.ORIGIN):
            self._unit(entry)
        elif edge := entry.get(Slot.NOTE):
            self._note(Note(self.passage.meaning(edge, Role.NOTE)), self.passage.printed(entry.start, entry.end))
        elif entry.get(Slot.RETREAT) or entry.get(Slot.OFF):
            self._retreat(entry)
        elif entry.get(Slot.CENTRE) or entry.get(Slot.HOME):
            self._centre(entry)
        elif edge := entry.get(Slot.NUMBER):
            self._number(entry, as_digits(self.passage.text[edge.start : edge.end]))
        elif edge := entry.get(Slot.KEYWORD):
            self._keyword(entry, self.passage.meaning(edge, Role.KEYWORD))
        elif entry.words[0][1].role is Role.RETREAT:
            if self.open is None:
                self._keyword(entry, Listing.RETREATS)
            else:
                self._note(Note.DISLODGED)
        elif entry.get(Slot.JUNK):
            self._junk(entry)

    def _another_of_its_kind(self, entry: Entry) -> bool:
        """`Armies in Moscow, Warsaw and Sevastopol` names the kind of unit once."""
        slots = {slot for slot, _ in entry.words} - {Slot.OTHER, Slot.UNIT_NATION, Slot.COAST}
        if self.several and self.open and slots in ({Slot.CENTRE}, {Slot.ORIGIN}):
            (origin,) = self.passage.places(entry, slots.pop())
            sources = self.passage.sources(entry.start, entry.end)
            self.open.append(replace(self.open[-1], text=origin.text, sources=sources, origin=origin))
            return True
        if slots:
            kind = entry.get(Slot.KIND)
            self.several = bool(kind and kind.role is Role.UNITS and slots == {Slot.KIND, Slot.ORIGIN})
        return False

    def _unit(self, entry: Entry) -> None:
        listing: Listing = (
            Listing.ORDERS if entry.listing in (Listing.OWNS, Listing.GAINS, Listing.LOSES) else entry.listing
        )
        listing = self.relisted.get(entry.start, listing)
        if listing in (Listing.BUILDS, Listing.REMOVES) and self._starts_unit_list(entry, listing):
            listing = Listing.HAS
        self.unit_end = entry.end
        is_bare = len(entry.words) <= 3 and not (entry.get(Slot.VERB) or entry.get(Slot.DESTINATION))
        self.signed = _SIGNED.get(self._sign(entry), self.signed) if is_bare else None
        if self.signed and listing in (Listing.ORDERS, Listing.BUILDS, Listing.REMOVES):
            listing = self.signed
        if listing is Listing.BUILDS and not entry.get(Slot.KIND):
            return
        self.open = self.lists[listing]
        helped = self.helped or next((order for order in reversed(self.open) if order.verb in ("hold", "move")), None)
        orders = read_order(self.passage, entry, helped)
        if orders and entry.get(Slot.AIDED):
            self._help_likewise(self.open, orders[0])
        self.open += orders
        if orders and self.passage.has_remark_at(entry.end):
            self._note(Note.REMARKED_ON)
        if orders:
            self._share_object(self.open, entry)

    def _starts_unit_list(self, entry: Entry, listing: Listing) -> bool:
        """In `builds A Ber; A Ber, A Mun, F Kie` the semicolon ends the builds, since commas part the units."""
        between = self.passage.text[self.unit_end : entry.start]
        if self.open is self.lists[Listing.HAS] and not WORD.search(between):
            return True
        has_commas = re.search(r"(?i),\s+[af][ (]", self.passage.text)
        return self.open is self.lists[listing] and between.strip() == ";" and bool(has_commas)

    def _help_likewise(self, orders: list[PrintedOrder], helper: PrintedOrder) -> None:
        """In `A Par-Bur (A Mar & A Gas S)` the verb is printed once, after the last helper."""
        for at in reversed(range(len(orders))):
            bare = orders[at]
            if bare.verbs:
                break
            signs = replace(bare.signs, bracketed=False)
            orders[at] = replace(
                helper, text=bare.text, sources=bare.sources, origin=bare.origin, kinds=bare.kinds, signs=signs
            )

    def _share_object(self, orders: list[PrintedOrder], entry: Entry) -> None:
        """Help may name its object once: `F Ion C & A Ser S A Apu-Gre`, or `for German A Swe-StP: F Bot C, F Bar S`."""
        last = orders[-1]
        if entry.get(Slot.UNIT_NATION) and last.verb == "move" and self.passage.text[entry.end : entry.end + 1] == ":":
            self.helped = orders.pop()
        elif last.target and self.unfinished and _AND.fullmatch(self.passage.text, self.unfinished.end, entry.start):
            verbs = self.passage.aid_verbs(self.unfinished)
            orders[-2] = replace(orders[-2], verbs=verbs, target=last.target, destination=last.destination)
        self.unfinished = entry if orders and _lacks_object(orders[-1]) else None

    def _sign(self, entry: Entry) -> str:
        sign = _SIGN.search(self.passage.text[max(0, entry.start - 4) : entry.start])
        return "" if not sign else "+" if "+" in sign.group() else "-"

    def _note(self, note: Note, printed: str = "") -> None:
        if note in _POWER_NOTES or not self.open:
            self.notes.append(note)
        else:
            last = self.open[-1]
            # After a support or a convoy, the unit that is not there may be the one to be helped.
            notes = (Note.VOID, Note.A_UNIT_IS_MISSING) if note is Note.NO_UNIT and last.target else (note,)
            fate = printed if note in REMOVED else last.retreat_text
            self.open[-1] = replace(last, notes=(*last.notes, *notes), retreat_text=fate)

    def _retreat(self, entry: Entry) -> None:
        if not self.open:
            return
        offered = self.passage.places(entry, Slot.RETREAT)
        may_disband = bool(offered and entry.get(Slot.OFF))
        is_offer = may_disband or self.passage.meaning(entry.words[0][1], Role.RETREAT) == "offer"
        self._note(Note.DISLODGED if offered else Note.DISBANDED)
        self.open[-1] = replace(
            self.open[-1],
            retreats=(*offered, OFF_THE_BOARD) if may_disband else tuple(offered),
            offered=is_offer and bool(offered) and not entry.get(Slot.JUNK),
            retreat_text=self.passage.printed(entry.start, entry.end),
        )

    def _keyword(self, entry: Entry, keyword: str) -> None:
        """A keyword that follows its unit and lists nothing: `A Vie B`, `A Vie removed`."""
        rest = self.passage.text[entry.end : entry.end + 3].lstrip(" ")
        close = self.passage.text[max(0, entry.start - 2) : entry.start].strip(" )(") not in (".", ",", ";")
        # In "A Vie. disbands" the full stop only shortens the name.
        close = close or bool(self.open and not self.open[-1].verbs and self.passage.text[entry.start].islower())
        if (
            self.open
            and close
            and rest[:1] in ("", ".", ",", ";", ")", "\n")
            and keyword in (Listing.BUILDS, Listing.REMOVES)
        ):
            if self.open is self.lists[Listing.RETREATS] or (self.open[-1].verbs and keyword == Listing.REMOVES):
                self._note(Note.DISBANDED)
            elif not self.open[-1].verbs:
                self.lists[Listing(keyword)].append(self.open.pop())
        self.open, self.signed = None, None

    def _centre(self, entry: Entry) -> None:
        self.open = None
        # The count closes the list, unless it came first.
        if self.counted_last and entry.listing is Listing.OWNS and not self._runs_on(entry):
            return
        self.chart_at, self.chart_end = self.chart_at or entry, entry.end
        self.home = self.home or entry.get(Slot.HOME) is not None
        struck = self.passage.marked(MarkKind.STRIKE, [edge for _, edge in entry.words]) >= _STRUCK
        listing = Listing.OWNS if entry.listing is Listing.ORDERS else entry.listing
        places = self.passage.places(entry, Slot.CENTRE)
        if self.passage.text[entry.end : entry.end + 1] == "?":
            self.pending += places
        self.centres[Listing.LOSES if struck or self._sign(entry) == "-" else listing] += places

    def _runs_on(self, entry: Entry) -> bool:
        """Whether a list that is short of its count goes on under itself."""
        short = len(self.centres[Listing.OWNS]) + 3 * self.home < (self.count or 0)
        return short and entry.words[0][1].cost == 0

    def _number(self, entry: Entry, number: str) -> None:
        """The centre count, as against the number gained or built."""
        before = self.passage.text[max(0, entry.start - 5) : entry.start]
        owned = entry.listing in (Listing.OWNS, Listing.ORDERS) and not re.search(r"[+-]$", before)
        # In "GERMANY (G):" the letter is no ruined figure.
        if self.passage.text.startswith("):", entry.end) and self.passage.text[entry.start].isalpha():
            return
        self.numbers += 1
        if number.isdecimal() and (
            re.search(r"\d(?:/| ?-?> ?)$", before)
            or re.match(r"(?:/| ?-?> ?)\d", self.passage.text[entry.end : entry.end + 5])
        ):
            self.either.append(int(number))
            return
        announced = re.search(r"(\(|=|for)\s*$", before)
        # After the counts of earlier years comes this year's, before the list or after it.
        follows_history = self.numbers > 1 and (not self.centres[Listing.OWNS] or self.numbers > 3)
        is_count = announced or (owned and (self.count is None or follows_history))
        if number.isdecimal() and int(number) <= len(in_play().centres) and not self.counted_last and is_count:
            self.count, self.chart_at = int(number), self.chart_at or entry
            self.counted_last = bool(announced and self.centres[Listing.OWNS])

    def _junk(self, entry: Entry) -> None:
        text = self.passage.printed(entry.start, entry.end)
        if self.open and not re.search(r"[,;.\n]", self.passage.text[max(0, entry.start - 2) : entry.start]):
            self.open[-1] = replace(self.open[-1], frayed=True)
        if len(text) > 4:
            self.open = None
        if self.passage.marked(MarkKind.STRIKE, [edge for _, edge in entry.words]) >= _STRUCK:
            return
        if entry.listing is Listing.OWNS and 1 < len(text) <= 5 and not self.counted_last:
            self.centres[Listing.OWNS].append(Place(text, {}))
        elif len(text) > 4 and re.search(r"-|\b[A-Z\d]\w{0,2}\b|\w[A-Z]", text):
            self.scraps.append(Scrap(text, self.passage.sources(entry.start, entry.end)))

    def chart(self) -> ChartLine | None:
        owned = self.centres[Listing.OWNS]
        # A row of numbers is a whole game's chart, which is read elsewhere.
        if self.chart_at is None or (self.numbers >= 3 and not owned and not self.lists[Listing.BUILDS]):
            return None
        named = {place.likeliest for place in owned}
        gained = [place for place in self.centres[Listing.GAINS] if place.likeliest not in named]
        # One stray word among orders is a ruined order sooner than a chart.
        if self.chart_at.listing is Listing.ORDERS and self.lists[Listing.ORDERS] and len(owned) < 3 and not self.home:
            sources = self.passage.sources(self.chart_at.start, self.chart_at.end)
            self.scraps += [Scrap(place.text, sources) for place in owned]
            return None
        source = self.passage.sources(self.chart_at.start, max(self.chart_at.end, self.chart_end))[0]
        whole = bool(owned) or self.home or self.count == 0
        listed = (*owned, *gained)
        count = self.count
        if self.either and (count is None or self.numbers > len(self.either)):
            count = len(listed) if len(listed) in self.either else self.either[-1]
        lost = tuple(self.centres[Listing.LOSES])
        return ChartLine(source, listed, lost, self.home, count, whole, pending=tuple(self.pending))
