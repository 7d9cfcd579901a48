"""Compares the GM's rulings on the moves with the adjudicator's."""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.board import in_play, province_of
from adjudicator.orders import Hold, MovementOrder
from adjudicator.outcomes import Outcome
from adjudicator.rules import Rules
from replay.case import Case
from replay.decode import Decoded
from replay.doubt import doubt
from replay.history import Fault
from replay.ruling import Dispute, Moved
from replay.table import Judgement, Table
from replay.verdict import Discrepancy, Evidence
from replay.wording import listed, name

# This many disputes in a season mean other rules, or marks that we misunderstand.
_TOO_MANY = 4


def audit_moves(case: Case, table: Table, judgement: Judgement) -> Iterator[Discrepancy]:
    belied = [
        origin
        for origin, entry in table.entries().items()
        if origin in judgement.moved and entry.printed.failed and entry.printed.mark_confidence and entry.is_firm
    ]
    odd = sum(1.0 if dispute.is_clear else 0.5 for dispute in judgement.disputes) + len(belied) / 2
    if odd >= _TOO_MANY:
        differing = {*belied, *(origin for dispute in judgement.disputes for origin in dispute.moves)}
        case.unchecked.append(
            f"The results are not checked: {len(differing)} differ from the replay, too many to be slips. "
            "The game may have other rules, or its marks may be misread."
        )
        case.doubted.update(in_play().provinces)
        return
    for dispute in _by_cause(table, judgement, case.rules):
        yield _wrong_ruling(case, table, judgement, dispute)
    yield from (_wrong_mark(case, table, judgement, origin) for origin in belied if origin not in case.doubted)


def _wrong_mark(case: Case, table: Table, judgement: Judgement, origin: str) -> Discrepancy:
    """A move that is marked as failed, though the rules and the rest of the page have it succeed."""
    move, printed = judgement.scene.moves[origin], table.entries()[origin].printed
    arrived = case.after.shows(judgement.scene.arrival(origin))
    statement = f"{move.unit.power.adjective} {move} is marked as failed, but by the rules it succeeds, and "
    if arrived:
        statement += f"the game went on with the unit in {name(move.destination)}."
    else:
        statement += "the rest of the report reads as if it did."
    evidence = Evidence(quote=printed.text, source=printed.source, followed=False)
    return case.discrepancy(Fault.MOVE, [origin, move.destination], statement, evidence)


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


def _wrong_ruling(case: Case, table: Table, judgement: Judgement, dispute: Dispute) -> Discrepancy:
    scene, entries = judgement.scene, table.entries()
    # The move at the head of a chain is the slip; those behind it only follow.
    origins = sorted(
        dispute.moves,
        key=lambda at: (province_of(scene.moves[at].destination) in dispute.moves, at not in judgement.moved, at),
    )
    provinces = [province_of(place) for origin in origins for place in (origin, scene.moves[origin].destination)]
    printed = entries[origins[0]].printed
    defences = (o for o in case.alternatives if not (table.lawful(o.rules) ^ judgement.moved) & dispute.moves)
    defence = next(defences, None)
    why_not = None if defence else doubt(case, table, judgement, dispute)
    # On a scan or over a line's end, an order that is only implied is likelier lost than never given.
    is_lost = (case.is_scan(printed.source) or len(printed.sources) > 1) and any(
        entries[origin].implied for origin in origins
    )
    evidence = Evidence(
        quote=printed.text,
        source=printed.source,
        position_known=not is_lost,
        unread=case.unread_of(entry.claim.power for entry in table.involved(scene, dispute)),
        doubts=(why_not,) if why_not else (),
        followed=dispute.is_confirmed or None,
        defence=defence,
    )
    statement = _published(entries, judgement, origins)
    if defence:
        return case.discrepancy(Fault.MOVE, provinces, statement, evidence)
    outcome = judgement.resolution.outcomes[origins[0]]
    statement += f" By {case.rulebook.title} it {'succeeds' if outcome.succeeded else 'fails'}. {outcome.explain()}"
    if why_not:
        return case.discrepancy(Fault.MOVE, provinces, statement, evidence)
    dislodges = judgement.resolution.dislodged.keys() ^ scene.outcome(judgement.moved)[1].keys()
    fault = Fault.DISLODGEMENT if dislodges.intersection(provinces) else Fault.MOVE
    return case.discrepancy(
        fault, provinces, statement + _likely_cause(table, judgement, case.rules, outcome), evidence
    )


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
