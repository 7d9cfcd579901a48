"""Plays one Spring or Fall from the printed orders to the position that the next season starts from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.board import Power, in_play, province_of
from adjudicator.orders import Move
from adjudicator.phase import Phase, Season, Stage
from extract.costs import LEGIBLE, OTHER, PLAIN
from extract.statements import Note, Report
from replay.calendar import first_phase
from replay.case import Case
from replay.centres import owners_after, play_centres
from replay.charts import chart_lines, read_chart
from replay.continuity import check_units, pick_up_thread
from replay.decode import decode
from replay.dislodged import notices
from replay.doubt import weigh
from replay.history import ChartRow, Fault, Holding, PhaseRecord, ReadOrder, Verdict
from replay.moves import audit_moves
from replay.position import Position, holdings, stand
from replay.powers import Claim, claims
from replay.retreats import Retreats, play_retreats
from replay.ruling import Witnesses
from replay.second_look import SecondLook, look_again
from replay.table import Judgement, Table
from replay.transcript import audit_misprints, transcribe, unread_in
from replay.unit_lists import listed_units, witnessed
from replay.winter import play_winter, winter_of
from replay.wording import listed

# A GM seldom errs this often in a season, and a misread line easily looks as if he had.
_MANY_ERRORS = 3
_TOO_MANY_FINDINGS = 5


@dataclass(frozen=True, slots=True)
class Played:
    phases: list[PhaseRecord]
    position: Position


def play_turn(case: Case, second_look: SecondLook | None) -> Played:
    """`case.printings` starts with the report of the moves."""
    report = case.printings[0].report
    orders = claims(report, case.before, case.after)
    pick_up_thread(case, orders)
    if second_look and report.ocr:
        orders = _look_again(case, orders, second_look)
    table = _lay_out(case, orders)
    judgement = weigh(table, case.rules)
    case.record(audit_moves(case, table, judgement))
    case.record(audit_misprints(case, table), doubts_provinces=False)
    _doubt_unsure_orders(case, table, judgement)
    case.unsure |= {entry.claim.power for entry in table.phantoms if not entry.printed.notes}
    board = play_retreats(case, table, judgement)
    later = _retreat_records(case, judgement, board)
    _allow_for_doubt(case, table, judgement, board)
    whole = _whole_powers(case, table)
    if case.phase.season is Season.SPRING:
        played = Played(later, Position(board.units, board.possible, whole, case.before.owners, case.doubted))
    else:
        played = _play_winter(case, board, whole, later)
    _give_up_if_lost(case)
    position = witnessed(case, played.position)
    position.unsure |= case.unsure
    position.seen_once = set(in_play().powers) - case.before.known
    position.dislodged = set(map(stand, board.dislodged))
    position.orders = {e.reading.order for e in table.decoded if e.is_firm and e.reading and e.reading.order}
    return Played([_moves_record(case, table, judgement), *played.phases], position)


def _moves_record(case: Case, table: Table, judgement: Judgement) -> PhaseRecord:
    printing = case.printings[0]
    report = printing.report
    owners = case.before.owners
    if case.phase.season is Season.FALL:
        owners = owners_after(owners, case.before.units, Season.SPRING, case.rules)
    return PhaseRecord(
        phase=str(case.phase),
        orders=transcribe(table, judgement, report),
        position=holdings(table.units(), owners),
        source=report.source,
        issue=printing.issue,
        nmr=tuple(dict.fromkeys(s.power for s in report.sections if s.power and Note.NMR in s.notes)),
        unread=unread_in(case.sections),
        unchecked=(*case.unchecked, *_unchecked(case, table)),
    )


def _unchecked(case: Case, table: Table) -> Iterator[str]:
    """What the audits passed over, beside what they say themselves."""
    playing = {entry.claim.power for entry in table.decoded}
    if not case.unchecked and case.phase != first_phase() and (unknown := sorted(playing - case.before.known)):
        whose = "The units" if not case.before.known else f"The units of {listed(unknown)}"
        yield f"{whose} are taken as printed, since the position before is not known."
    if not case.after and all(order.failed is None for order in case.printings[0].report.orders):
        yield "The results are not checked: no failure marks are seen, and nothing later shows where the units went."
    if case.unread:
        yield f"Nothing is held against {listed(sorted(case.unread))}, whose orders are not all read."
    if case.phase.season is Season.FALL and not any(section.chart for section in case.sections):
        yield "The centres are not checked: no chart was read."
    for found in case.discrepancies:
        if not found.evidence.position_known and found.provinces:
            yield f'"{found.evidence.quote}" is not checked, since the position round it is in doubt.'


def _retreat_records(case: Case, judgement: Judgement, board: Retreats) -> list[PhaseRecord]:
    if not board.dislodged:
        return []
    standing = [unit for unit in judgement.scene.outcome(judgement.moved)[0] if unit not in board.dislodged]
    position = holdings(standing, case.before.owners, board.dislodged)
    return [_record(case, Phase(case.phase.year, case.phase.season, Stage.RETREAT), board.orders, position)]


def _give_up_if_lost(case: Case) -> None:
    """Where much is amiss in a season, record one gap in our reading in place of the findings."""
    if case.lost_thread:
        case.discrepancies.clear()
    _drop_misread_lines(case)
    verdicts = Counter(case.verdict_on(found.evidence) for found in case.discrepancies)
    errors, unclear = verdicts[Verdict.ERROR], verdicts[Verdict.UNCLEAR]
    if errors >= _MANY_ERRORS or errors + unclear >= _TOO_MANY_FINDINGS:
        case.discrepancies.clear()
        case.unchecked.append("The season is not checked: so much is amiss that the report may be misread.")
        case.unsure.update(in_play().powers)


def _drop_misread_lines(case: Case) -> None:
    """A chart line that is wrong about centre after centre is something else that we took for one."""
    lines = Counter(found.evidence.source for found in case.discrepancies if found.fault is Fault.CENTRE)
    misread = {source for source, count in lines.items() if count >= _MANY_ERRORS}
    if misread:
        case.discrepancies[:] = [found for found in case.discrepancies if found.evidence.source not in misread]
        case.unchecked.append("Part of the chart is not checked: so much of it is amiss that it may be misread.")


def play_sequels(case: Case) -> Played:
    """A season whose moves we lack, though its chart, adjustments or units may be printed, and so the position."""
    built = {(s.power, build.origin.likeliest) for s in case.sections for build in s.builds}
    units = [unit for own in listed_units(case).values() for unit in own if (unit.power, unit.province) not in built]
    case.doubted.update(in_play().provinces)
    if case.phase.season is Season.SPRING:
        return Played([], witnessed(case, Position()))
    played = _play_winter(case, Retreats(units, []), set(), [])
    _give_up_if_lost(case)
    return Played(played.phases, witnessed(case, replace(played.position, disputed=set())))


def _play_winter(case: Case, board: Retreats, whole: set[Power], phases: list[PhaseRecord]) -> Played:
    owners, tallies = play_centres(case, board)
    winter = play_winter(case, board, owners, tallies, whole)
    if winter.orders or tallies:
        source = next(iter(tallies.values())).line.source if tallies else winter.orders[0].source
        record = _record(case, winter_of(case.phase), winter.orders, holdings(board.units, owners))
        chart = tuple(
            ChartRow(
                str(power), each.line.text, tuple(sorted(each.centres)) if each.adds_up else None, each.line.source
            )
            for power, each in sorted(tallies.items())
        )
        phases.append(replace(record, source=source, issue=case.issue_of(source), chart=chart))
    return Played(phases, Position(winter.units, winter.possible, whole, owners, case.doubted))


def _record(case: Case, phase: Phase, orders: list[ReadOrder], position: tuple[Holding, ...]) -> PhaseRecord:
    source = orders[0].source if orders else case.printings[0].report.source
    return PhaseRecord(str(phase), tuple(orders), position, source, case.issue_of(source))


def _lay_out(case: Case, orders: list[Claim]) -> Table:
    retreats = [retreat for section in case.sections for retreat in section.retreats]
    decoded, context = decode(case.printings[0].report, orders, retreats, case.before, case.after)
    idle, phantoms = check_units(case, decoded)
    table = Table([entry for entry in decoded if entry not in phantoms], idle, context, _witnesses(case), phantoms)
    table.imply_moves()
    table.witnesses.notices = set(notices(case, table))
    return table


def _witnesses(case: Case) -> Witnesses:
    witnesses = Witnesses(case.after, case.before.owners)
    if case.phase.season is Season.SPRING:
        return witnesses
    sections = list(case.sections)
    tallies = read_chart(chart_lines(sections, {}), {})
    listings = Counter(centre for tally in tallies.values() for centre in tally.centres)
    for power, tally in tallies.items():
        queried = {code for place in tally.line.pending for code in place.meanings}
        sure = [
            centre
            for centre, ink in tally.centres.items()
            if centre not in queried and ink <= LEGIBLE and listings[centre] == 1
        ]
        witnesses.charted |= dict.fromkeys(sure, power)
        if tally.adds_up and len(sure) == len(tally.centres):
            witnesses.charted_powers.add(power)
    for section in sections:
        witnesses.built |= {
            code for build in section.builds for code, ink in build.origin.costs.items() if ink <= PLAIN
        }
        if section.power:
            witnesses.removed |= {(Power(section.power), code) for r in section.removals for code in r.origin.meanings}
    witnesses.removals_unknown = not any(s.builds or s.removals or Note.EVEN in s.notes for s in sections)
    return witnesses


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


def _doubt_unsure_orders(case: Case, table: Table, judgement: Judgement) -> None:
    """Put in doubt the provinces where a unit with an unsure order may have ended, and vouch for the rest."""
    for entry in table.decoded:
        if (reading := entry.reading) and not entry.is_firm:
            case.doubted.add(reading.unit.province)
            moves = [r.order for r in (reading, entry.rival) if r and isinstance(r.order, Move)]
            case.doubted.update(province_of(move.destination) for move in moves)
            if not reading.order or (moves and reading.ink > OTHER):
                case.doubted |= in_play().reach(reading.unit.kind, reading.unit.location)
    expected = set(map(stand, case.before.units))
    for origin, entry in table.entries().items():
        unit = judgement.scene.units[origin]
        if entry.is_firm and not entry.printed.frayed and stand(unit) in expected:
            case.vouched.add(stand(judgement.scene.arrival(origin) if origin in judgement.moved else unit))
        # A mark that we overruled, with nothing later to show that we were right.
        move = judgement.scene.moves.get(origin)
        if move and entry.printed.failed is (origin in judgement.moved) and not case.after.covers(entry.claim.power):
            case.doubted |= judgement.scene.touches(origin)


def _allow_for_doubt(case: Case, table: Table, judgement: Judgement, board: Retreats) -> None:
    """A unit in a doubted province may turn up at the other end of its move, or one step away if that is unread."""
    entries = table.entries()
    for province, unit in judgement.scene.units.items():
        move, entry = judgement.scene.moves.get(province), entries.get(province)
        if province in case.doubted or (move and province_of(move.destination) in case.doubted):
            ends = {province, *([province_of(move.destination)] if move else [])}
            if not entry or not entry.is_firm:
                ends |= in_play().reach(unit.kind, unit.location)
                board.possible |= {stand(entry.rival.unit)} if entry and entry.rival else set()
            board.possible |= {(unit.power, unit.kind, end) for end in ends} - {stand(other) for other in board.units}


def _whole_powers(case: Case, table: Table) -> set[Power]:
    """The powers whose units we now know in full."""
    printed = {entry.claim.power for entry in table.decoded}
    damaged = {entry.claim.power for entry in table.decoded if not entry.reading and not entry.doubled}
    damaged |= {
        power for power in in_play().powers for s in case.sections if s.orders and s.scraps and s.power in (power, None)
    }
    # Until a GM is seen to print holds, idle units may be left out.
    lists_all = any(entry.printed.verb == "hold" for entry in table.decoded)
    return case.before.known | (printed - damaged if lists_all else set())
