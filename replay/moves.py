"""Compares the GM's rulings on the moves with the adjudicator's."""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.board import BOARD, province_of
from adjudicator.orders import Hold, MovementOrder
from adjudicator.outcomes import Outcome
from adjudicator.rules import Rules
from replay.case import Case, listed, name
from replay.decode import Decoded
from replay.doubt import doubt
from replay.history import Fault, Verdict
from replay.ruling import Dispute, Moved
from replay.table import Judgement, Table

# This many disputes in a season mean other rules, or marks that we misunderstand.
_TOO_MANY = 4


def audit_moves(case: Case, table: Table, judgement: Judgement) -> None:
    belied = [
        at for at, entry in table.entries().items() if at in judgement.moved and entry.printed.failed and entry.is_firm
    ]
    odd = sum(1.0 if dispute.is_clear else 0.5 for dispute in judgement.disputes) + len(belied) / 2
    if odd >= _TOO_MANY:
        provinces = sorted({*belied, *(origin for dispute in judgement.disputes for origin in dispute.moves)})
        message = (
            f"{len(provinces)} results differ from the replay, too many to be slips: "
            "the game may have other rules, or its marks may be misread."
        )
        case.find(Verdict.UNCLEAR, Fault.MOVE, provinces[:12], message, case.printings[0].report.source)
        case.clouded.update(BOARD.provinces)
        return
    for dispute in _by_cause(table, judgement, case.rules):
        _audit_dispute(case, table, judgement, dispute)
    for origin in (origin for origin in belied if origin not in case.clouded):
        move, source = judgement.scene.moves[origin], table.entries()[origin].printed.source
        message = f"{move.unit.power.adjective} {move} is marked as failed, but by the rules it succeeds"
        if case.after.shows(judgement.scene.arrival(origin)):
            message += f", and the game went on with the unit in {name(move.destination)}."
            case.find(Verdict.MISPRINT, Fault.MOVE, [origin, move.destination], message, source)
        elif not case.is_scan(source):
            message += ", and the rest of the report reads as if it did."
            case.find(Verdict.UNCLEAR, Fault.MOVE, [origin, move.destination], message, source)


def _oversights(table: Table, judgement: Judgement, rules: Rules) -> Iterator[tuple[MovementOrder, Moved]]:
    """Each order whose overlooking would change results just as the GM did, with the results that it would change."""
    lawful = table.lawful(rules)
    for entry, reading in table.played().values():
        if reading.order and not isinstance(reading.order, Hold):
            changed = lawful ^ table.lawful(rules, (entry, replace(reading, order=None)))
            if changed and changed <= lawful ^ judgement.moved:
                yield reading.order, changed


def _likely_cause(table: Table, judgement: Judgement, rules: Rules, outcome: Outcome) -> str:
    """The one order, among those that decided the move, whose overlooking would give the GM's result."""
    origin = outcome.order.unit.province
    decisive = {*outcome.by, *outcome.supporters, *(unit for lost in outcome.lost_supports for unit in lost.by)}
    causes = [order for order, changed in _oversights(table, judgement, rules) if origin in changed]
    causes = [order for order in causes if order.unit.province != origin]
    causes = [order for order in causes if order.unit in decisive] or causes
    return f" The GM seems to have overlooked {causes[0]}." if len(causes) == 1 else ""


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
    stood = bool(case.after) and dispute.is_confirmed
    if case.is_scan(source) and any(entries[origin].implied for origin in origins):
        # On a scan, the order is likelier lost than never given.
        case.clouded.update(map(province_of, provinces))
        return
    for other in case.alternatives:
        if not (table.lawful(other.rules) ^ judgement.moved) & dispute.moves:
            message = f"{published} That follows {other.title}, which was defensible at the time: {other.description}"
            case.find(Verdict.RULE_DIFFERENCE, Fault.MOVE, provinces, message, source, rule=other.switch, stood=stood)
            return
    outcome = judgement.resolution.outcomes[origins[0]]
    lawful = f"By the {case.rules.edition} rules it {'succeeds' if outcome.succeeded else 'fails'}. {outcome.explain()}"
    if why := doubt(case, table, judgement, dispute):
        case.find(Verdict.UNCLEAR, Fault.MOVE, provinces, f"{published} {lawful} But {why}.", source, stood=stood)
        return
    likely = _likely_cause(table, judgement, case.rules, outcome)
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
