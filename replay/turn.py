"""Plays one Spring or Fall from the printed orders to the position that the next season starts from."""

from collections import Counter
from dataclasses import dataclass, replace

from adjudicator.board import BOARD, Power, UnitKind, province_of
from adjudicator.orders import Move, Unit
from adjudicator.phase import Phase, Season, Stage
from extract.slips import OTHER
from extract.statements import Note, Report
from replay.case import Case
from replay.centres import audit_centres, chart_lines, read_chart
from replay.continuity import muster
from replay.decode import decode
from replay.doubt import weigh
from replay.history import Holding, PhaseRecord, ReadOrder, Verdict
from replay.moves import audit_moves
from replay.position import Position, holdings, stand
from replay.powers import Claim, claims
from replay.retreats import Retreats, audit_retreats, notices
from replay.ruling import Evidence
from replay.second_look import SecondLook, look_again
from replay.table import Judgement, Table
from replay.transcript import audit_misprints, transcribe
from replay.winter import audit_winter, winter_of


@dataclass(frozen=True, slots=True)
class Played:
    phases: list[PhaseRecord]
    position: Position


def play_turn(case: Case, second_look: SecondLook | None) -> Played:
    """`case.printings` starts with the report of the moves."""
    report = case.printings[0].report
    orders = claims(report, case.before, case.after)
    if second_look and report.ocr:
        orders = _look_again(case, orders, second_look)
    table = _lay_out(case, orders)
    judgement = weigh(table, case.rules)
    audit_moves(case, table, judgement)
    audit_misprints(case, table)
    _cloud(case, table, judgement)
    units = table.units()
    case.shaky |= {entry.claim.power for entry in table.phantoms if not entry.printed.notes}
    nmr = tuple(dict.fromkeys(s.power for s in report.sections if s.power and Note.NMR in s.notes))
    printed = transcribe(table, judgement, report)
    phases = [
        PhaseRecord(
            str(case.phase), printed, holdings(units, case.before.owners), report.source, case.printings[0].issue, nmr
        )
    ]
    board = audit_retreats(case, table, judgement)
    if board.dislodged:
        standing = judgement.scene.outcome(judgement.moved)[0]
        position = holdings(standing, case.before.owners, board.dislodged)
        phases.append(_record(case, Phase(case.phase.year, case.phase.season, Stage.RETREAT), board.orders, position))
    _allow_for_doubt(case, table, judgement, board)
    whole = _whole_powers(case, table)
    if case.phase.season is Season.SPRING:
        played = Played(phases, Position(board.units, board.possible, whole, case.before.owners, case.clouded))
    else:
        played = _play_winter(case, board, whole, phases)
    _temper(case)
    played.position.shaky = case.shaky
    played.position.orders = {e.reading.order for e in table.decoded if e.is_firm and e.reading and e.reading.order}
    return played


def _temper(case: Case) -> None:
    """A GM seldom errs three times in a season, and a misread line easily looks as if he had."""
    errors = sum(finding.verdict is Verdict.ERROR for finding in case.findings)
    unclear = sum(finding.verdict is Verdict.UNCLEAR for finding in case.findings)
    if (errors >= 3 and (case.shaky or unclear)) or errors + unclear >= 5:
        doubt = " So much is amiss in this season that the report may be misread."
        case.findings[:] = [
            replace(f, verdict=Verdict.UNCLEAR, message=f.message + doubt) if f.verdict is Verdict.ERROR else f
            for f in case.findings
        ]
        case.shaky.update(Power)


def play_sequels(case: Case) -> Played:
    """A season whose moves we lack, though its chart or adjustments may be printed, and with them the position."""
    units = [
        Unit(Power(section.power), UnitKind(min(p.kinds, key=p.kinds.__getitem__)), location)
        for section in case.sections
        for p in section.units
        if section.power and p.kinds and p.origin.cheapest <= 2 and (location := p.origin.likeliest)
    ]
    built = {b.origin.likeliest for section in case.sections for b in section.builds}
    board = Retreats(
        [unit for unit in units if BOARD.can_stand(unit.kind, unit.location) and unit.province not in built], []
    )
    case.clouded.update(BOARD.provinces)
    if case.phase.season is Season.SPRING:
        return Played([], Position(board.units))
    return _play_winter(case, board, set(), [])


def _play_winter(case: Case, board: Retreats, whole: set[Power], phases: list[PhaseRecord]) -> Played:
    owners, tallies = audit_centres(case, board.units)
    winter = audit_winter(case, board, owners, tallies, whole)
    if winter.orders or tallies:
        source = next(iter(tallies.values())).line.source if tallies else winter.orders[0].source
        phases.append(
            replace(
                _record(case, winter_of(case.phase), winter.orders, holdings(board.units, owners)),
                source=source,
                issue=case.issue_of(source),
            )
        )
    return Played(phases, Position(winter.units, winter.possible, whole, owners, case.clouded))


def _record(case: Case, phase: Phase, orders: list[ReadOrder], position: tuple[Holding, ...]) -> PhaseRecord:
    source = orders[0].source if orders else case.printings[0].report.source
    return PhaseRecord(str(phase), tuple(orders), position, source, case.issue_of(source))


def _lay_out(case: Case, orders: list[Claim]) -> Table:
    retreats = [retreat for section in case.sections for retreat in section.retreats]
    decoded, context = decode(case.printings[0].report, orders, retreats, case.before, case.after)
    idle, phantoms = muster(case, decoded)
    table = Table([entry for entry in decoded if entry not in phantoms], idle, context, _evidence(case), phantoms)
    table.imply_moves()
    table.evidence.notices = set(notices(case, table))
    return table


def _evidence(case: Case) -> Evidence:
    evidence = Evidence(case.after, case.before.owners)
    if case.phase.season is Season.SPRING:
        return evidence
    sections = list(case.sections)
    tallies = read_chart(chart_lines(sections), {})
    listings = Counter(centre for tally in tallies.values() for centre in tally.centres)
    for power, tally in tallies.items():
        sure = [centre for centre, ink in tally.centres.items() if ink <= 2 and listings[centre] == 1]
        evidence.charted |= dict.fromkeys(sure, power)
        if tally.adds_up and len(sure) == len(tally.centres):
            evidence.charted_powers.add(power)
    for section in sections:
        evidence.built |= {code for build in section.builds for code, ink in build.origin.costs.items() if ink <= 0.5}
        if section.power:
            evidence.removed |= {(Power(section.power), code) for r in section.removals for code in r.origin.meanings}
    evidence.removals_unknown = not any(s.builds or s.removals or Note.EVEN in s.notes for s in sections)
    return evidence


def _look_again(case: Case, orders: list[Claim], second_look: SecondLook) -> list[Claim]:
    """Read again every order that is doubtful, or on which a finding would hang."""
    trial = case.afresh()
    table = _lay_out(trial, orders)
    judgement = weigh(table, case.rules)
    suspects = [entry for dispute in judgement.disputes for entry in table.involved(judgement.scene, dispute)]
    doubtful = {
        id(entry.claim)
        for entry in (*suspects, *table.phantoms, *(e for e in table.decoded if not e.is_firm or e.printed.frayed))
    }
    chosen = [claim for claim in orders if id(claim) in doubtful]
    report: Report = case.printings[0].report
    fresh = look_again([claim.printed for claim in chosen], report, second_look) if chosen else []
    seen = {id(claim): Claim(claim.power, printed) for claim, printed in zip(chosen, fresh, strict=True)}
    return [seen.get(id(claim), claim) for claim in orders]


def _cloud(case: Case, table: Table, judgement: Judgement) -> None:
    """Put in doubt the provinces where a unit with an unsure order may have ended, and vouch for the rest."""
    for entry in table.decoded:
        if (reading := entry.reading) and not entry.is_firm:
            case.clouded.add(reading.unit.province)
            moves = [r.order for r in (reading, entry.rival) if r and isinstance(r.order, Move)]
            case.clouded.update(province_of(move.destination) for move in moves)
            if not reading.order or (moves and reading.ink > OTHER):
                case.clouded |= BOARD.reach(reading.unit.kind, reading.unit.location)
    expected = set(map(stand, case.before.units))
    for origin, entry in table.entries().items():
        unit = judgement.scene.units[origin]
        if entry.is_firm and not entry.printed.frayed and stand(unit) in expected:
            case.vouched.add(stand(judgement.scene.arrival(origin) if origin in judgement.moved else unit))
        # A mark that we overruled, with nothing later to show that we were right.
        move = judgement.scene.moves.get(origin)
        if move and entry.printed.failed is (origin in judgement.moved) and not case.after.covers(entry.claim.power):
            case.clouded |= judgement.scene.touches(origin)


def _allow_for_doubt(case: Case, table: Table, judgement: Judgement, board: Retreats) -> None:
    """A unit in a clouded province may turn up at the other end of its move, or one step away if that is unread."""
    entries = table.entries()
    for province, unit in judgement.scene.units.items():
        move, entry = judgement.scene.moves.get(province), entries.get(province)
        if province in case.clouded or (move and province_of(move.destination) in case.clouded):
            ends = {province, *([province_of(move.destination)] if move else [])}
            if not entry or not entry.is_firm:
                ends |= BOARD.reach(unit.kind, unit.location)
                board.possible |= {stand(entry.rival.unit)} if entry and entry.rival else set()
            board.possible |= {(unit.power, unit.kind, end) for end in ends} - {stand(other) for other in board.units}


def _whole_powers(case: Case, table: Table) -> set[Power]:
    """The powers whose units we now know in full."""
    printed = {entry.claim.power for entry in table.decoded}
    damaged = {entry.claim.power for entry in table.decoded if not entry.reading and not entry.doubled}
    damaged |= {power for power in Power for s in case.sections if s.orders and s.scraps and s.power in (power, None)}
    # Until a GM is seen to print holds, idle units may be left out.
    lists_all = any(entry.printed.verb == "hold" for entry in table.decoded)
    return case.before.known | (printed - damaged if lists_all else set())
