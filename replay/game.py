"""Replays a game from its dossier."""

from collections import Counter
from dataclasses import replace

from adjudicator.board import Power
from adjudicator.phase import Season
from adjudicator.rules import Rules, edition_of, preset
from extract.dossier import Clipping, Dossier
from extract.game_ids import in_full, is_miller, is_numbered
from extract.source import IssueRef
from extract.statements import GameStatements, Report
from replay.case import Case
from replay.ending import audit_counts, conclude
from replay.errata import amended, corrected
from replay.history import Finding, Game, Gap, PhaseRecord, Sequel, Verdict
from replay.position import Position, Sightings, holdings
from replay.seasons import FIRST, Turn, sort_into_turns
from replay.seats import seats
from replay.second_look import SecondLook
from replay.trail import trail
from replay.transcript import unjudged
from replay.turn import play_sequels, play_turn

_SEQUELS = {
    Sequel.STOOD: " The ruling stood.",
    Sequel.UNKNOWN: " The archive holds nothing later that shows whether it stood.",
}


def replay_game(dossier: Dossier, rules: Rules | None = None, second_look: SecondLook | None = None) -> Game:
    """A game's history and findings. Without `rules`, those of the year in which it began apply."""
    turns = sort_into_turns(dossier)
    game = Game(
        dossier.id,
        dossier.names,
        variant=_is_variant(dossier),
        seats=seats(dossier),
        gaps=_gaps(turns),
        trail=trail(dossier),
    )
    began = _began(dossier)
    rules = rules or preset(edition_of(began or 9999))
    if game.variant or not turns:
        unjudged_phases = tuple(_unjudged(turn) for turn in turns if turn.moves)
        return replace(game, phases=unjudged_phases, ending=conclude(dossier, [], Position(), rules)[0])
    phases: list[PhaseRecord] = []
    superseded: list[PhaseRecord] = []
    findings: list[Finding] = []
    position, reached = Position.opening(), FIRST
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        before = position if turn.phase == reached else Position()
        errata = [erratum for erratum, _ in turn.errata]
        printings = [amended(printing, errata) for printing in (*turn.moves[-1:], *turn.sequels)]
        year = printings[0].issue.year or began or int(rules.edition)
        case = Case(
            dossier.id, turn.phase, rules, year, before, _sightings(turn, following), printings, _strengths(turn, turns)
        )
        played = play_turn(case, second_look) if turn.moves else play_sequels(case)
        # What was first printed is judged alone, since the game did not go on from it.
        for first in turn.moves[: None if errata else -1]:
            original = replace(case.afresh(), after=Sightings(), printings=[first])
            superseded += play_turn(original, second_look).phases
            findings += corrected(original.findings, case.findings, turn)
        phases += played.phases
        findings += map(_told_in_full, case.findings)
        position, reached = played.position, turn.phase.next_movement()
    ending, doubts = conclude(dossier, phases, position, rules)
    return replace(
        game,
        rules=rules.edition,
        phases=tuple(phases),
        superseded=tuple(superseded),
        ending=ending,
        findings=(*findings, *audit_counts(dossier, phases), *doubts),
        final_phase=str(reached),
        final_position=holdings(position.units, position.owners),
    )


def check_reports(statements: GameStatements, rules: Rules | None = None) -> list[Game]:
    """Replay the reports of one file, with no archive to draw on."""
    games: dict[str, list[Report]] = {}
    for report in statements.reports:
        named = report.game if report.game.id else report.follows or report.game
        games.setdefault(in_full(named.id) if named.id else named.title or "Unnamed game", []).append(report)
    dossiers = (
        Dossier(name, (), (Clipping(IssueRef(), GameStatements(tuple(found))),)) for name, found in games.items()
    )
    return [replay_game(dossier, rules) for dossier in dossiers]


def _is_variant(dossier: Dossier) -> bool:
    reports = [report for clipping in dossier.clippings for report in clipping.statements.reports]
    return is_miller(dossier.id) or 2 * sum(report.variant for report in reports) >= max(1, len(reports))


def _began(dossier: Dossier) -> int | None:
    if is_numbered(dossier.id):
        return int(in_full(dossier.id)[:4])
    return min((c.issue.year for c in dossier.clippings if c.issue.year and c.statements.reports), default=None)


def _gaps(turns: list[Turn]) -> tuple[Gap, ...]:
    held = [turn.phase for turn in turns if turn.moves]
    pairs = zip([FIRST.previous_movement(), *held], held, strict=False)
    return tuple(Gap(str(a.next_movement()), str(b.previous_movement())) for a, b in pairs if a.next_movement() != b)


def _sightings(turn: Turn, following: Turn | None) -> Sightings:
    listed = [section for printing in (*turn.moves[-1:], *turn.sequels) for section in printing.report.sections]
    if following and following.moves and following.phase == turn.phase.next_movement():
        return Sightings(following.moves[-1].report.sections, follows_builds=turn.phase.season is Season.FALL)
    return Sightings(listed=listed if turn.phase.season is Season.SPRING else ())


def _strengths(turn: Turn, turns: list[Turn]) -> Counter[Power]:
    earlier = [other for other in turns if other.moves and other.phase < turn.phase][-1:]
    later = [other for other in turns if other.moves and other.phase > turn.phase][:1]
    counts = [
        Counter(Power(s.power) for s in other.moves[-1].report.sections if s.power for _ in s.orders)
        for other in (*earlier, *later)
    ]
    if not later and counts:
        # A small power may have been put out since.
        return Counter({power: count for power, count in counts[0].items() if count > 2})
    return counts[0] & counts[-1] if counts else Counter()


def _unjudged(turn: Turn) -> PhaseRecord:
    report = turn.moves[-1].report
    orders = tuple(unjudged(s.power or s.heading or None, order) for s in report.sections for order in s.orders)
    return PhaseRecord(str(turn.phase), orders, (), report.source, turn.moves[-1].issue)


def _told_in_full(finding: Finding) -> Finding:
    if finding.verdict in (Verdict.ERROR, Verdict.RULE_DIFFERENCE):
        return replace(finding, message=finding.message + _SEQUELS.get(finding.sequel, ""))
    return finding
