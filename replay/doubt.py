"""Looks for an innocent explanation of a disputed ruling: a misread word, a lost mark, a missing order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.board import Power, in_play, province_of
from adjudicator.movement import resolve
from adjudicator.orders import Convoy, Hold, Move, MovementOrder, SupportHold, SupportMove, Unit, opening_units
from adjudicator.rules import Rules
from extract.costs import (
    CHART,
    DOUBT,
    DOUBT_CONFIRMED,
    FIRM_LEAD,
    ILLEGIBLE,
    IMPOSSIBLE,
    LOOKALIKE,
    MEND,
    MEND_CONFIRMED,
    PLAIN,
)
from extract.parsing.vocabulary import Costs
from extract.statements import Convention, Note, PrintedOrder
from replay.case import Case
from replay.decode import Decoded, update
from replay.position import stand
from replay.readings import Reading, readings
from replay.ruling import Dispute, Scene
from replay.table import Judgement, Table

_SEARCH = ILLEGIBLE
_MOST_MENDS = 8
_NO_SUCH_UNIT = {Note.NO_UNIT, Note.A_UNIT_IS_MISSING}


@dataclass(frozen=True, slots=True)
class _Excuse:
    price: float
    entry: Decoded
    reading: Reading


def weigh(table: Table, rules: Rules) -> Judgement:
    """Mend the readings that a dispute shows to be wrong, and keep the disputes that remain."""
    for _ in range(_MOST_MENDS):
        judgement = table.judge(rules)
        for dispute in judgement.disputes[:_MOST_MENDS]:
            excuse = _excuse(table, judgement, dispute, rules)
            if excuse and excuse.price < (MEND_CONFIRMED if dispute.is_confirmed else MEND):
                excuse.entry.reading, excuse.entry.lead = excuse.reading, FIRM_LEAD
                update(table.context, table.decoded)
                break
        else:
            return judgement
    return table.judge(rules)


def _excuse(table: Table, judgement: Judgement, dispute: Dispute, rules: Rules) -> _Excuse | None:
    """The cheapest other reading of one order under which the GM was right."""
    lawful = judgement.scene.cost(table.lawful(rules))
    provinces, played = _theatre(table, judgement.scene, dispute), table.played()
    best = None
    for entry, own in played.values():
        if entry.implied or not {own.unit.province, *in_play().reach(own.unit.kind, own.unit.location)} & provinces:
            continue
        for other in readings(entry.claim, table.context, _SEARCH):
            price = other.ink + other.fit - own.ink - own.fit
            # The GM is never accused on the strength of a word that we changed from what is plainly printed.
            if other.ink <= PLAIN and own.ink > LOOKALIKE and other.unit == own.unit:
                price = min(price, 0.0)
            taken = other.unit.province != own.unit.province and other.unit.province in played
            if taken or other.order in (None, own.order) or price >= (best.price if best else DOUBT) + 3:
                continue
            gain = lawful - table.scene((entry, other)).cost(table.lawful(rules, (entry, other)))
            price += dispute.margin - gain
            if gain > dispute.margin / 2 and (best is None or price < best.price):
                best = _Excuse(price, entry, other)
    return best


def _theatre(table: Table, scene: Scene, dispute: Dispute) -> set[str]:
    """The provinces in which another order could have changed the result."""
    provinces = {province for origin in dispute.moves for province in scene.touches(origin)}
    for entry in table.involved(scene, dispute):
        if entry.reading and entry.reading.order and not isinstance(entry.reading.order, Hold):
            provinces.add(entry.reading.unit.province)
    return provinces


def doubt(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> str | None:
    """Why the GM cannot fairly be accused, if there is a reason."""
    confirmed = dispute.is_confirmed
    excuse = _excuse(table, judgement, dispute, case.rules)
    one_letter = LOOKALIKE * table.context.scale
    if excuse and excuse.price <= (max(DOUBT_CONFIRMED, one_letter) if confirmed else DOUBT):
        return f'"{excuse.entry.printed.text}" may be {excuse.reading.order}, which would make the ruling right'
    entries = table.entries()
    if infirm := next((entries[at] for at in sorted(dispute.moves) if not entries[at].is_firm), None):
        return f'"{infirm.printed.text}" cannot be read for certain'
    if flawed := _badly_written(case, table, judgement, dispute):
        return f'"{flawed.printed.text}" may have been set aside as badly written, which would make the ruling right'
    if astray := _support_astray(case, table, judgement, dispute):
        return f'"{astray.printed.text}" may be misprinted, and the ruling is right if it named the unit that moved'
    if unit := _unread_could_explain(case, table, judgement, dispute):
        return f"no order can be read for {unit.describe()}, and one might make the ruling right"
    if not dispute.is_clear or dispute.residue > max(CHART + 0.1, dispute.margin / 2):
        return "the marks and what was printed afterwards do not settle what the GM ruled"
    if not confirmed and _mark_may_be_lost(case, table, judgement, dispute):
        return "its failure mark may only have been lost"
    involved = {entry.claim.power for entry in table.involved(judgement.scene, dispute)}
    if not confirmed and case.printings[0].report.ocr and involved & (case.unsure | case.before.unsure):
        return "the orders round it are damaged, and nothing printed later confirms the ruling"
    if stray := _stray(case, table, judgement, dispute):
        return f"{stray.describe()} turns up next season, and its order may be missing here"
    if elsewhere := _went_elsewhere(case, table, judgement, dispute):
        return f'the unit of "{elsewhere.printed.text}" turns up elsewhere next season, so its order may be misprinted'
    refused = any(origin not in judgement.moved for origin in dispute.moves)
    if (refused or table.context.scale <= 1) and board_is_partial(case, table, strictly=refused):
        return "part of the report seems to be missing, and may hold an order that explains it"
    return None


def _badly_written(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Decoded | None:
    """An order with a flaw for which a strict GM could void it, and whose voiding would give his result."""
    for entry in table.involved(judgement.scene, dispute):
        if (reading := entry.reading) and _is_flawed(entry.printed, reading, table):
            voided = table.lawful(case.rules, (entry, replace(reading, order=None)))
            if not (voided ^ judgement.moved) & dispute.moves:
                return entry
    return None


def _support_astray(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Decoded | None:
    """A support, passed as good, for the wrong unit of the right power, when the GM has not owned to an error."""
    if case.is_draft or not case.owned_up.isdisjoint(dispute.moves):
        return None
    scene = judgement.scene
    for entry, reading in table.played().values():
        support = reading.order
        if not isinstance(support, SupportMove) or entry.printed.notes or entry.printed.failed:
            continue
        named = scene.units.get(province_of(support.target))
        for origin in sorted(dispute.moves & scene.moves.keys() - {province_of(support.target)}):
            is_same_goal = province_of(scene.moves[origin].destination) == province_of(support.destination)
            if is_same_goal and named and named.power is scene.units[origin].power:
                meant = replace(reading, order=replace(support, target=origin))
                if not (table.lawful(case.rules, (entry, meant)) ^ judgement.moved) & dispute.moves:
                    return entry
    return None


def _is_flawed(printed: PrintedOrder, reading: Reading, table: Table) -> bool:
    order = reading.order
    if Note.VOID in printed.notes or Note.IMPOSSIBLE in printed.notes or _names_other_kind(printed.kinds, reading.unit):
        return True
    if isinstance(order, Move) and printed.destination:
        reach = in_play().reach(order.unit.kind, order.unit.location)
        no_coast = "/" in order.destination and not printed.destination.coasts
        return no_coast or len(reach.intersection(printed.destination.meanings)) > 1
    helped = table.context.unit_at(province_of(getattr(order, "target", "")))
    return bool(
        helped
        and (_names_other_kind(printed.target_kinds, helped) or printed.target_nation not in (None, helped.power))
    )


def _names_other_kind(kinds: Costs, unit: Unit) -> bool:
    return any(cost == 0 and kind != unit.kind for kind, cost in kinds.items())


def _mark_may_be_lost(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> bool:
    """Whether a ruling that nothing confirms may rest only on a mark that the typist or the scan left out."""
    report, entries = case.printings[0].report, table.entries()
    is_belied = dispute.confirmation < (-0.5 if table.witnesses.notices or report.ocr else -0.7)
    unmarked = all(entries[at].printed.failed is not True for at in dispute.moves)
    # Typists forget an underline more often than GMs misjudge a move.
    only_absence = report.convention is Convention.UNDERLINE and dispute.confirmation <= 0 and not report.ocr
    is_owned_to = case.is_draft or not case.owned_up.isdisjoint(dispute.moves)
    return is_belied or (unmarked and ((only_absence and not is_owned_to) or _marks_are_lost(table, judgement)))


def _marks_are_lost(table: Table, judgement: Judgement) -> bool:
    """Whether other moves that surely failed are unmarked too."""
    entries, disputed = table.entries(), {origin for dispute in judgement.disputes for origin in dispute.moves}
    failed = [at for at in judgement.scene.moves if at not in judgement.moved and at not in disputed]
    return any(entries[at].printed.failed is False for at in failed)


def _stray(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Unit | None:
    """A unit near the dispute, seen next season, of a power whose units we had not all accounted for."""
    provinces = _theatre(table, judgement.scene, dispute)
    standing = {stand(unit) for unit in judgement.scene.outcome(judgement.moved)[0]}
    for power, kind, province in sorted(table.context.strays - standing):
        unsure = power not in case.before.known or power in case.before.unsure
        if unsure and {province, *in_play().reach(kind, province)} & provinces:
            return Unit(power, kind, province)
    return None


def _went_elsewhere(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Decoded | None:
    """A rival's move, whose unit is afterwards at neither end of it while its power has one unaccounted for."""
    scene = judgement.scene
    standing, dislodged = scene.outcome(judgement.moved)
    strays = {(power, kind) for power, kind, _ in table.context.strays - set(map(stand, standing))}
    involved = table.involved(scene, dispute)
    for origin, entry in table.entries().items():
        if origin not in scene.moves or origin in dispute.moves or origin in dislodged or entry not in involved:
            continue
        unit = scene.units[origin]
        is_built_there = origin in table.witnesses.built
        is_seen = (case.after.shows(unit) and not is_built_there) or case.after.shows(scene.arrival(origin))
        has_lost_none = not any(scene.units[at].power is unit.power for at in dislodged)
        if not is_seen and has_lost_none and (unit.power, unit.kind) in strays:
            return entry
    return None


def board_is_partial(case: Case, table: Table, *, strictly: bool) -> bool:
    """Whether units unknown to us may be missing from the report. `strictly` is for a claim on their absence."""
    unknown = set(in_play().powers) - case.before.known
    printed = Counter(entry.claim.power for entry in table.decoded if entry.reading)
    expected = case.strengths | Counter(owner for owner in case.before.owners.values() if owner)
    expected.update(
        Power(s.power)
        for s in case.sections
        if s.power and s.chart and s.chart.centres and not expected[Power(s.power)]
    )
    expected.update(Power(s.power) for s in case.sections if s.power and Note.NMR in s.notes and not s.orders)
    if any(expected[power] > (printed[power] + 2 if printed[power] else 0) for power in unknown):
        return True
    if case.after and not table.context.strays:
        return False
    lost_orders = any(s.scraps and s.orders for s in case.sections if s.power not in case.before.known)
    thin = printed.total() < max(len(opening_units()), case.strengths.total() - 1)
    return lost_orders or (bool(unknown) and thin and (strictly or table.context.scale <= 1))


def _unread_could_explain(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Unit | None:
    """A unit whose order is lost or doubtful, and for which some order would give the GM's result."""
    units, provinces = table.units(), _theatre(table, judgement.scene, dispute)
    doubtful = [own.unit for entry, own in table.played().values() if _may_be_misread(entry, own)]
    silent = {section.power for section in case.sections if Note.NMR in section.notes}
    # A unit with no order is likelier one whose order we lost, unless its power sent none.
    idle = [unit for unit in table.idle if unit.province in case.doubted or unit.power not in silent]
    phantoms = [e.reading.unit for e in table.phantoms if e.reading and _NO_SUCH_UNIT.isdisjoint(e.printed.notes)]
    for unit in (*doubtful, *phantoms, *idle):
        board = [*(other for other in units if other.province != unit.province), unit]
        others = [order for order in table.orders() if order.unit.province != unit.province]
        for order in _any_orders(unit, others, provinces):
            if not (frozenset(resolve(board, [*others, order], case.rules).moved) ^ judgement.moved) & dispute.moves:
                return unit
    return None


def _may_be_misread(entry: Decoded, reading: Reading) -> bool:
    """An impossible order that the page does not call so may be a good one in words that we do not know."""
    is_unremarked_oddity = reading.fit >= IMPOSSIBLE - PLAIN and not entry.printed.notes
    has_unread_words = entry.printed.frayed or Note.REMARKED_ON in entry.printed.notes
    return not entry.is_firm or has_unread_words or entry.implied or is_unremarked_oddity


def _any_orders(unit: Unit, others: list[MovementOrder], provinces: set[str]) -> Iterator[MovementOrder]:
    reach = in_play().reach(unit.kind, unit.location)
    if unit.province in provinces or reach & provinces:
        yield Hold(unit)
        yield from (Move(unit, location) for location in sorted(in_play().neighbours(unit.kind, unit.location)))
        yield from (SupportHold(unit, None, province) for province in sorted(reach & provinces))
    for move in others:
        if isinstance(move, Move) and (into := province_of(move.destination)) in provinces:
            yield SupportMove(unit, None, move.unit.province, into)
            yield Convoy(unit, move.unit.province, into)
