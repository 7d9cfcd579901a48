"""Compares the GM's rulings on the moves with the adjudicator's, and looks hard for an innocent explanation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.board import BOARD, Power, province_of
from adjudicator.movement import Resolution, resolve
from adjudicator.orders import Convoy, Hold, Move, MovementOrder, SupportHold, SupportMove, Unit
from adjudicator.rules import Rules
from replay.case import Case, listed, name, sentence
from replay.decode import Decoded, update
from replay.history import Fault, Verdict
from replay.readings import Context, Reading, readings
from replay.ruling import Dispute, Evidence, Moved, Scene

# Another reading is adopted if it costs less than this, and leaves the matter unclear if it costs less than that.
_MEND, _DOUBT = 3.0, 4.5
# Where later print confirms the ruling, only a near tie may explain it away.
_MEND_CONFIRMED, _DOUBT_CONFIRMED = 1.0, 2.5
_CONFIRMED = 1.9
_SURE_MARK = 2.2
_SEARCH = 9.0
# More disputes than this in a season mean other rules, or marks that we misunderstand.
_TOO_MANY = 4


@dataclass(slots=True)
class Table:
    """A season as now read. `idle` units are on the board with no order that we can read."""

    decoded: list[Decoded]
    idle: list[Unit]
    context: Context
    evidence: Evidence

    def entries(self) -> dict[str, Decoded]:
        found = (entry for entry in self.decoded if entry.reading)
        return {e.reading.unit.province: e for e in sorted(found, key=lambda e: -e.reading.cost) if e.reading}  # type: ignore[union-attr]

    def readings(self, swap: tuple[Decoded, Reading] | None = None) -> list[Reading]:
        return [
            swap[1] if swap and entry is swap[0] else entry.reading
            for entry in self.entries().values()
            if entry.reading
        ]

    def units(self, found: list[Reading]) -> list[Unit]:
        return list({unit.province: unit for unit in (*self.idle, *(reading.unit for reading in found))}.values())

    def resolve(self, rules: Rules, swap: tuple[Decoded, Reading] | None = None) -> Resolution:
        found = self.readings(swap)
        return resolve(self.units(found), [reading.order for reading in found if reading.order], rules)

    def scene(self, swap: tuple[Decoded, Reading] | None = None) -> Scene:
        found = self.readings(swap)
        printed = {r.unit.province: entry.printed for r, entry in zip(found, self.entries().values(), strict=True)}
        return Scene(self.units(found), [r.order for r in found if isinstance(r.order, Move)], printed, self.evidence)


@dataclass(frozen=True, slots=True)
class Judgement:
    """The moves as the rules have them, and as the game went on."""

    resolution: Resolution
    scene: Scene
    moved: Moved
    disputes: list[Dispute]


def weigh(table: Table, rules: Rules) -> Judgement:
    """Mend the readings that a dispute shows to be wrong, and keep the disputes that remain."""
    for _ in range(_TOO_MANY * 2):
        judgement = _judge(table, rules)
        excuses = (_excuse(table, judgement, dispute, rules) for dispute in judgement.disputes)
        mends = (
            e
            for d, e in zip(judgement.disputes, excuses, strict=True)
            if e and e[0] < (_MEND_CONFIRMED if d.confirmation >= _CONFIRMED else _MEND)
        )
        if (mend := next(mends, None)) is None:
            return judgement
        mend[1].reading, mend[1].lead = mend[2], 1.5
        update(table.context, table.decoded)
    return _judge(table, rules)


def _judge(table: Table, rules: Rules) -> Judgement:
    resolution, scene = table.resolve(rules), table.scene()
    moved = frozenset(resolution.moved)
    disputes = scene.disputes(moved)
    return Judgement(resolution, scene, moved.symmetric_difference(o for d in disputes for o in d.moves), disputes)


def _named(order: MovementOrder) -> set[str]:
    places = (getattr(order, part, order.unit.location) for part in ("target", "destination"))
    return {order.unit.province, *map(province_of, places)}


def involved(table: Table, scene: Scene, dispute: Dispute) -> list[Decoded]:
    """The orders that bear on a dispute: its moves, those that meet or aid them, and those that bear on these."""
    provinces = {province for origin in dispute.moves for province in scene.touches(origin)}
    entries = table.entries()
    near = {
        at
        for at, entry in entries.items()
        if entry.reading and _named(entry.reading.order or Hold(entry.reading.unit)) & provinces
    }
    return [entry for at, entry in entries.items() if at in near or (at in scene.moves and scene.touches(at) & near)]


def _excuse(
    table: Table, judgement: Judgement, dispute: Dispute, rules: Rules
) -> tuple[float, Decoded, Reading] | None:
    """The cheapest other reading of one order under which the GM was right."""
    lawful = judgement.scene.cost(frozenset(judgement.resolution.moved))
    provinces = _theatre(table, judgement.scene, dispute)
    taken = set(table.entries())
    best = None
    for entry in table.entries().values():
        own = entry.reading
        if not own or not ({own.unit.province} | BOARD.reach(own.unit.kind, own.unit.location)) & provinces:
            continue
        for other in readings(entry.claim, table.context, _SEARCH):
            price = other.ink + other.fit - own.ink - own.fit
            moved_house = other.unit.province != own.unit.province
            if (
                not other.order
                or other.order == own.order
                or price >= (best[0] if best else _DOUBT) + 3
                or (moved_house and other.unit.province in taken)
            ):
                continue
            gain = lawful - table.scene((entry, other)).cost(frozenset(table.resolve(rules, (entry, other)).moved))
            price += dispute.margin - gain
            if gain > dispute.margin / 2 and (best is None or price < best[0]):
                best = (price, entry, other)
    return best


def _theatre(table: Table, scene: Scene, dispute: Dispute) -> set[str]:
    """The provinces in which another order could have changed the result."""
    provinces = {province for origin in dispute.moves for province in scene.touches(origin)}
    for entry in involved(table, scene, dispute):
        if entry.reading and entry.reading.order and not isinstance(entry.reading.order, Hold):
            provinces.add(entry.reading.unit.province)
    return provinces


def audit_moves(case: Case, table: Table, judgement: Judgement) -> None:
    if len(judgement.disputes) >= _TOO_MANY + 2 or sum(d.margin >= _SURE_MARK for d in judgement.disputes) >= _TOO_MANY:
        provinces = sorted(origin for dispute in judgement.disputes for origin in dispute.moves)
        message = f"{len(provinces)} results differ from the replay, too many to be slips: the game may have other rules, or its marks may be misread."
        case.find(Verdict.UNCLEAR, Fault.MOVE, provinces[:12], message, case.printings[0].report.source)
        case.clouded.update(BOARD.provinces)
        return
    for dispute in _by_cause(table, judgement, case.rules):
        _audit_dispute(case, table, judgement, dispute)
    _audit_marks(case, table, judgement)


def _oversights(table: Table, judgement: Judgement, rules: Rules) -> Iterator[tuple[MovementOrder, Moved]]:
    """Each order whose overlooking would change results just as the GM did, with the results that it would change."""
    lawful, wrong = frozenset(judgement.resolution.moved), frozenset(judgement.resolution.moved) ^ judgement.moved
    for entry in table.entries().values() if wrong else ():
        if entry.reading and entry.reading.order and not isinstance(entry.reading.order, Hold):
            changed = lawful ^ frozenset(table.resolve(rules, (entry, replace(entry.reading, order=None))).moved)
            if changed and changed <= wrong:
                yield entry.reading.order, changed


def _by_cause(table: Table, judgement: Judgement, rules: Rules) -> list[Dispute]:
    """One slip can upset moves that do not meet, as when a cut support was also holding up another."""
    disputes = list(judgement.disputes)
    for _, changed in _oversights(table, judgement, rules) if len(disputes) > 1 else ():
        if len(same := [dispute for dispute in disputes if dispute.moves & changed]) > 1:
            disputes = [dispute for dispute in disputes if dispute not in same]
            moves = frozenset(origin for dispute in same for origin in dispute.moves)
            disputes.append(
                Dispute(
                    moves, sum(d.margin for d in same), sum(d.confirmation for d in same), sum(d.residue for d in same)
                )
            )
    return disputes


def _audit_dispute(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> None:
    scene, entries = judgement.scene, table.entries()
    # The move at the head of a chain is the slip; those behind it only follow.
    origins = sorted(
        dispute.moves,
        key=lambda at: (province_of(scene.moves[at].destination) in dispute.moves, at not in judgement.moved, at),
    )
    provinces = [province for origin in origins for province in (origin, scene.moves[origin].destination)][:12]
    source = entries[origins[0]].printed.source
    published = _published(entries, judgement, origins)
    stood = bool(case.after) and dispute.confirmation >= _CONFIRMED
    for other in case.alternatives:
        moved = frozenset(table.resolve(other.rules).moved)
        if not (moved ^ judgement.moved) & dispute.moves:
            message = f"{published} That follows {other.title}, which was defensible at the time: {other.description}"
            case.find(Verdict.RULE_DIFFERENCE, Fault.MOVE, provinces, message, source, rule=other.switch, stood=stood)
            return
    outcome = judgement.resolution.outcomes[origins[0]]
    lawful = f"By the {case.rules.edition} rules it {'succeeds' if outcome.succeeded else 'fails'}. {outcome.explain()}"
    if doubt := _doubt(case, table, judgement, dispute):
        case.find(Verdict.UNCLEAR, Fault.MOVE, provinces, f"{published} {lawful} But {doubt}.", source, stood=stood)
        return
    cause = next(
        (
            o
            for o, changed in _oversights(table, judgement, case.rules)
            if origins[0] in changed and o.unit.province != origins[0]
        ),
        None,
    )
    likely = f" The GM seems to have overlooked {cause}." if cause else ""
    dislodges = judgement.resolution.dislodged.keys() ^ scene.outcome(judgement.moved)[1].keys()
    fault = Fault.DISLODGEMENT if dislodges & set(map(province_of, provinces)) else Fault.MOVE
    case.find(Verdict.ERROR, fault, provinces, f"{published} {lawful}{likely}", source, stood=stood)


def _published(entries: dict[str, Decoded], judgement: Judgement, origins: list[str]) -> str:
    first, *others = origins
    move, printed = judgement.scene.moves[first], entries[first].printed
    result = "succeeded" if first in judgement.moved else "failed"
    marked = printed.failed is (first not in judgement.moved)
    text = f"{move.unit.power.adjective} {move} " + (
        f"is published as having {result}"
        if marked
        else f"evidently {result}, to judge by where the units stand afterwards"
    )
    if others:
        text += f", which also changed the result of {listed(str(judgement.scene.moves[origin]) for origin in others)}"
    return text + "."


def _doubt(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> str | None:
    """Why the GM cannot fairly be accused, if there is a reason."""
    confirmed = dispute.confirmation >= _CONFIRMED
    excuse = _excuse(table, judgement, dispute, case.rules)
    if excuse and excuse[0] < (_DOUBT_CONFIRMED if confirmed else _DOUBT):
        return f'"{excuse[1].printed.text}" may be {excuse[2].order}, which would make the ruling right'
    entries = table.entries()
    if shaky := next((entries[at] for at in sorted(dispute.moves) if not entries[at].is_firm), None):
        return f'"{shaky.printed.text}" cannot be read for certain'
    if unit := _unread_could_explain(case, table, judgement, dispute):
        return f"no order can be read for {unit.describe()}, and one might make the ruling right"
    if dispute.margin < _SURE_MARK or dispute.residue > max(2.1, dispute.margin / 2):
        return "the marks and what was printed afterwards do not settle what the GM ruled"
    unmarked = all(entries[at].printed.failed is not True for at in dispute.moves)
    if not confirmed and (dispute.confirmation < -0.7 or (unmarked and _marks_are_lost(table, judgement))):
        return "its failure mark may only have been lost"
    if _board_is_partial(case, table) and any(origin not in judgement.moved for origin in dispute.moves):
        return "part of the report is missing, and may hold the order that stopped it"
    return None


def _marks_are_lost(table: Table, judgement: Judgement) -> bool:
    """Whether other moves that surely failed are unmarked too."""
    entries, disputed = table.entries(), {origin for dispute in judgement.disputes for origin in dispute.moves}
    failed = [at for at in judgement.scene.moves if at not in judgement.moved and at not in disputed]
    return any(entries[at].printed.failed is False for at in failed)


def _board_is_partial(case: Case, table: Table) -> bool:
    printed = {entry.claim.power for entry in table.decoded}
    charted = {Power(s.power) for s in case.sections if s.power and s.chart and (s.chart.count or s.chart.centres)}
    seen = {power for power in Power if case.after.covers(power)}
    owned = Counter(owner for owner in case.before.owners.values() if owner)
    short = {p for p, count in owned.items() if sum(e.claim.power is p for e in table.decoded) < count - 1}
    if ((charted | seen | owned.keys()) - printed | short) - case.before.known:
        return True
    if case.after and not table.context.strays:
        return False
    lost_orders = any(s.scraps and s.orders for s in case.sections if s.power not in case.before.known)
    return lost_orders or (table.context.scale <= 1 and not case.before.known and len(table.entries()) < 22)


def _unread_could_explain(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Unit | None:
    """A unit whose order is lost or doubtful, and for which some order would give the GM's result."""
    found = table.readings()
    units, provinces = table.units(found), _theatre(table, judgement.scene, dispute)
    doubtful = [e.reading.unit for e in table.entries().values() if e.reading and (not e.is_firm or e.printed.frayed)]
    for unit in (*doubtful, *(u for u in table.idle if u.province in case.clouded)):
        others = [r.order for r in found if r.order and r.unit.province != unit.province]
        for order in _any_orders(unit, others, provinces):
            if not (frozenset(resolve(units, [*others, order], case.rules).moved) ^ judgement.moved) & dispute.moves:
                return unit
    return None


def _any_orders(unit: Unit, others: list[MovementOrder], provinces: set[str]) -> Iterator[MovementOrder]:
    reach = BOARD.reach(unit.kind, unit.location)
    if unit.province in provinces or reach & provinces:
        yield Hold(unit)
        yield from (Move(unit, location) for location in sorted(BOARD.neighbours(unit.kind, unit.location)))
        yield from (SupportHold(unit, None, province) for province in sorted(reach & provinces))
    for move in others:
        if isinstance(move, Move) and (into := province_of(move.destination)) in provinces:
            yield SupportMove(unit, None, move.unit.province, into) if into in reach else Hold(unit)
            yield Convoy(unit, move.unit.province, into)


def _audit_marks(case: Case, table: Table, judgement: Judgement) -> None:
    """A move marked as failed that the rules and the rest of the zine agree succeeded."""
    for origin, entry in table.entries().items():
        if origin in judgement.moved and entry.printed.failed and entry.is_firm and origin not in case.clouded:
            move = judgement.scene.moves[origin]
            message = f"{move.unit.power.adjective} {move} is marked as failed. By the rules it succeeds, and the game went on with the unit in {name(move.destination)}."
            case.find(Verdict.MISPRINT, Fault.MOVE, [origin, move.destination], sentence(message), entry.printed.source)
