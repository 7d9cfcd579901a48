"""Replays a game from its dossier."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from adjudicator.board import Power
from adjudicator.phase import Season
from adjudicator.rules import LATEST, Rules, edition_of, preset
from extract.dossier import Clipping, Dossier
from extract.game_ids import in_full, numbers_variant, year_of
from extract.source import IssueRef
from extract.statements import GameStatements, PrintedOrder, Report
from replay.accounts import with_accounts
from replay.calendar import FIRST
from replay.case import Case, Rulebook
from replay.corrections import as_first_printed, as_it_stands, may_be_corrected, named_in_notes, owned_up
from replay.ending import audit_counts, conclude
from replay.findings import FirstError, errors_in, findings_of
from replay.history import Finding, Game, Gap, PhaseRecord, Result
from replay.position import Position, Sightings, holdings
from replay.seasons import Turn, sort_into_turns
from replay.seats import seats
from replay.second_look import SecondLook
from replay.trail import trail
from replay.transcript import unjudged
from replay.turn import Played, play_sequels, play_turn


@dataclass(frozen=True, slots=True)
class _Season:
    played: Played
    superseded: list[PhaseRecord]
    findings: list[Finding]


def replay_game(dossier: Dossier, rules: Rules | None = None, second_look: SecondLook | None = None) -> Game:
    """A game's history and findings. Without `rules`, those of the year in which it began apply."""
    return with_accounts(_replay(dossier, rules, second_look, is_draft=False), dossier)


def _replay(dossier: Dossier, rules: Rules | None, second_look: SecondLook | None, *, is_draft: bool) -> Game:
    turns = sort_into_turns(dossier)
    game = Game(dossier.id, dossier.names, _is_variant(dossier), seats=seats(dossier), trail=trail(dossier))
    game = replace(game, gaps=_gaps(turns))
    rulebook = _rulebook(dossier, rules)
    if game.variant or not turns:
        kept = tuple(_unjudged(turn) for turn in turns if turn.moves)
        ending = conclude(dossier, [], Position(), rulebook.rules)[0]
        if ending and game.variant and ending.result is Result.DRAW and len(ending.powers) < 2:
            # The others in the draw are the variant's own powers, which we cannot name.
            ending = replace(ending, powers=())
        return replace(game, phases=kept, ending=ending)
    seasons: list[_Season] = []
    position = Position()
    offers_retreats = any(order.offered for turn in turns for p in turn.moves for order in _units_named(p.report))
    for at, turn in enumerate(turns):
        case = _case(turns, at, rulebook, position if turn.follows_on else _unknown_before(turn, rulebook.rules))
        case.offers_retreats, case.is_draft = offers_retreats, is_draft
        seasons.append(_play(dossier.id, turn, case, second_look))
        position = seasons[-1].played.position
        position.put_in_question(named_in_notes(turn, until=_next_printed(turns, at)))
    phases = [record for season in seasons for record in season.played.phases]
    ending, doubts = conclude(dossier, phases, position, rulebook.rules)
    findings = [finding for season in seasons for finding in season.findings]
    return replace(
        game,
        rules=rulebook.rules.edition if rulebook.known else None,
        phases=tuple(phases),
        superseded=tuple(record for season in seasons for record in season.superseded),
        ending=ending,
        findings=(*findings, *audit_counts(dossier, phases), *doubts),
        final_phase=str(turns[-1].phase.next_movement()),
        final_position=holdings(position.units, position.owners),
    )


def check_reports(statements: GameStatements, rules: Rules | None = None) -> list[Game]:
    """Replay the reports of one file, with no archive to draw on."""
    games: dict[str, list[Report]] = {}
    names: dict[str | None, str] = {}
    for report in statements.reports:
        named = report.game if report.game.id else report.follows or report.game
        name = in_full(named.id) if named.id else names.get(named.title) or named.title or "Unnamed game"
        names.setdefault(named.title, name)
        games.setdefault(name, []).append(report)
    dossiers = (
        Dossier(name, (), (Clipping(IssueRef(), GameStatements(tuple(found))),)) for name, found in games.items()
    )
    return [_replay(dossier, rules, None, is_draft=True) for dossier in dossiers]


def _unknown_before(turn: Turn, rules: Rules) -> Position:
    """What is known as a season begins, when the one before it is not held."""
    if turn.phase == FIRST:
        return Position.opening()
    # Unless Spring takes centres, none has changed hands before the first Fall.
    is_first_fall = turn.phase == FIRST.next_movement() and not rules.spring_raid
    return Position(owners=Position.opening().owners) if is_first_fall else Position()


def _play(game: str, turn: Turn, case: Case, second_look: SecondLook | None) -> _Season:
    """Judge what was first printed, if anything may correct it; then play the season as it stands."""

    def play(own: Case) -> Played:
        return play_turn(own, second_look) if turn.moves else play_sequels(own)

    first_errors: list[FirstError] = []
    first_phases: list[PhaseRecord] = []
    if may_be_corrected(turn):
        first = replace(case.afresh(), printings=as_first_printed(turn), next=Sightings())
        same_issue = [p for p in first.printings if p.clipping == first.printings[0].clipping]
        first.after = Sightings(listed=[s for printing in same_issue for s in printing.report.sections])
        first_phases = play(first).phases
        first_errors = errors_in(first, turn)
    set_aside = {code for error in first_errors if error.may_be_corrected for code in error.discrepancy.provinces}
    case.printings = as_it_stands(turn, set_aside)
    played = play(case)
    played.position.put_in_question(set_aside)
    findings = findings_of(game, case, turn, first_errors, named_in_notes(turn))
    is_superseded = len(turn.moves) > 1 or turn.amendments or any(finding.correction for finding in findings)
    return _Season(played, first_phases if is_superseded else [], findings)


def _next_printed(turns: list[Turn], at: int) -> int | None:
    """The issue that first printed the next season's moves. A note in a later one cannot have changed them."""
    return next((turn.moves[0].clipping for turn in turns[at + 1 :] if turn.moves), None)


def _case(turns: list[Turn], at: int, rulebook: Rulebook, before: Position) -> Case:
    turn = turns[at]
    following = turns[at + 1] if at + 1 < len(turns) and turns[at + 1].follows_on else None
    printings = [*turn.moves[-1:], *turn.sequels]
    next_moves = following.moves[-1].report.sections if following and following.moves else ()
    lists = [section for printing in printings for section in printing.report.sections]
    follows_builds = turn.phase.season is Season.FALL
    return Case(
        phase=turn.phase,
        rulebook=replace(rulebook, year=printings[0].issue.year or rulebook.year) if rulebook.known else rulebook,
        before=before,
        after=Sightings(next_moves, listed=lists, follows_builds=follows_builds),
        next=Sightings(next_moves, follows_builds=follows_builds),
        printings=printings,
        strengths=_strengths(turn, turns),
        owned_up=owned_up(turn),
    )


def _units_named(report: Report) -> list[PrintedOrder]:
    return [unit for section in report.sections for unit in (*section.orders, *section.retreats)]


def _is_variant(dossier: Dossier) -> bool:
    reports = [report for clipping in dossier.clippings for report in clipping.statements.reports]
    return numbers_variant(dossier.id) or 2 * sum(report.variant for report in reports) >= max(1, len(reports))


def _rulebook(dossier: Dossier, rules: Rules | None) -> Rulebook:
    """A game takes its year from its number, or else from its first dated issue or mail."""
    dated = (c.issue.year or report.mailed for c in dossier.clippings for report in c.statements.reports)
    began = next(filter(None, map(year_of, (dossier.id, *dossier.names))), None) or min(
        filter(None, dated), default=None
    )
    if rules:
        return Rulebook(rules, began or int(rules.edition))
    return Rulebook(preset(edition_of(began)), began) if began else Rulebook(LATEST, None, known=False)


def _gaps(turns: list[Turn]) -> tuple[Gap, ...]:
    held = [turn for turn in turns if turn.moves]
    gaps = [Gap(str(FIRST), str(held[0].phase.previous_movement()))] if held and held[0].phase != FIRST else []
    for earlier, later in pairwise(held):
        is_next = later.follows_on and turns[turns.index(later) - 1] is earlier
        if not is_next:
            gaps.append(Gap(str(earlier.phase.next_movement()), str(later.phase.previous_movement())))
    return tuple(gaps)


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
