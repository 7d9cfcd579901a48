"""Replays a game from its dossier."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from adjudicator.board import BOARD, Board, Power, in_play, playing_on, shipped_boards
from adjudicator.phase import Season
from adjudicator.rules import LATEST, Rules, edition_of, preset
from adjudicator.unmapped import UNMAPPED, board_of_names
from extract.dossier import Clipping, Dossier
from extract.game_ids import in_full, numbers_variant, year_of
from extract.source import IssueRef
from extract.statements import GameStatements, PrintedOrder, Report, Section
from replay.accounts import with_accounts
from replay.boardless import replay_boardless
from replay.calendar import first_phase
from replay.case import Case, Rulebook
from replay.corrections import as_first_printed, as_it_stands, may_be_corrected, named_in_notes, owned_up
from replay.ending import audit_counts, conclude
from replay.findings import FirstError, errors_in, findings_of
from replay.history import Finding, Game, Gap, PhaseRecord, Result
from replay.memory import JudgedSeason, Memory
from replay.place_names import PlaceNames
from replay.position import Position, Sightings, holdings
from replay.seasons import Turn, sort_into_turns
from replay.seats import seats
from replay.second_look import SecondLook
from replay.trail import trail
from replay.turn import Played, play_sequels, play_turn
from replay.typed_position import PositionError, read_position
from replay.unjudged import on_the_map, unjudged_phases

_UNNAMED = "Unnamed game"


@dataclass(frozen=True, slots=True)
class _Scene:
    """All that a season is judged on, but for the position before it. A season with the same scene is remembered."""

    game: str
    board: str
    turn: Turn
    next_moves: tuple[Section, ...]
    rulebook: Rulebook
    strengths: Counter[Power]
    offers_retreats: bool
    is_draft: bool
    next_printed: int | None


@dataclass(frozen=True, slots=True)
class Draft:
    """Marks reports that a GM is checking. `position` is his list of the units as the first moves begin."""

    position: str | None = None


def replay_game(
    dossier: Dossier,
    rules: Rules | None = None,
    second_look: SecondLook | None = None,
    boards: Sequence[Board] = (),
    memory: Memory | None = None,
) -> Game:
    """A game's history and findings. Without `rules`, those of the year in which it began apply.

    `boards` are an archivist's own, beside those that are shipped.
    """
    return with_accounts(_replay(dossier, rules, second_look, boards, None, memory), dossier)


def _replay(
    dossier: Dossier,
    rules: Rules | None,
    second_look: SecondLook | None,
    boards: Sequence[Board],
    draft: Draft | None,
    memory: Memory | None = None,
) -> Game:
    named = Counter(report.board for clipping in dossier.clippings for report in clipping.statements.reports)
    board = next((board for board in (*boards, *shipped_boards()) if 2 * named[board.name] > named.total()), None)
    if 2 * named[UNMAPPED] > named.total():
        with playing_on(_board_of_names(dossier)):
            return _variant_history(dossier, rules)
    with playing_on(board or BOARD):
        dossier = _read_on(dossier, board.name if board else None)
        if not board and _is_variant(dossier):
            return _variant_history(dossier, rules)
        return _history(dossier, rules, second_look, draft, memory)


def _board_of_names(dossier: Dossier) -> Board:
    reports = [report for clipping in dossier.clippings for report in clipping.statements.reports]
    powers = {section.power for report in reports for section in report.sections if section.power}
    first_year = min((report.year for report in reports if report.year and report.board), default=1901)
    return board_of_names((), sorted(powers), first_year)


def _variant_history(dossier: Dossier, rules: Rules | None) -> Game:
    """A variant with no board. One that has no places of its own must differ by its rules, and is not replayed."""
    turns, rulebook = sort_into_turns(dossier), _rulebook(dossier, rules)
    findings: list[Finding] = []
    if in_play() is BOARD:
        phases = list(unjudged_phases(turns, on_the_map))
    else:
        names = PlaceNames([printing.report for turn in turns for printing in turn.moves[-1:]])
        replayed = replay_boardless(dossier.id, turns, names, rulebook.rules)
        phases, findings = replayed or (list(unjudged_phases(turns, names.of)), [])
    ending = conclude(dossier, [], Position(), rulebook.rules)[0]
    if ending and ending.result is Result.DRAW and len(ending.powers) < 2:
        # The others in the draw are powers that we cannot name.
        ending = replace(ending, powers=())
    return replace(_outline(dossier, turns), phases=tuple(phases), ending=ending, findings=tuple(findings))


def _outline(dossier: Dossier, turns: list[Turn]) -> Game:
    board = None if in_play() is BOARD or in_play().name == UNMAPPED else in_play().name
    game = Game(dossier.id, dossier.names, _is_variant(dossier), seats=seats(dossier), trail=trail(dossier))
    return replace(game, gaps=_gaps(turns), board=board)


def _read_on(dossier: Dossier, board: str | None) -> Dossier:
    """The dossier without the reports that were read in another board's words."""

    def own(clipping: Clipping) -> Clipping:
        reports = tuple(report for report in clipping.statements.reports if report.board == board)
        return replace(clipping, statements=replace(clipping.statements, reports=reports))

    return replace(dossier, clippings=tuple(map(own, dossier.clippings)))


def _history(
    dossier: Dossier, rules: Rules | None, second_look: SecondLook | None, draft: Draft | None, memory: Memory | None
) -> Game:
    turns = sort_into_turns(dossier)
    game, rulebook = _outline(dossier, turns), _rulebook(dossier, rules)
    if not turns:
        return replace(game, ending=conclude(dossier, [], Position(), rulebook.rules)[0])
    seasons: list[JudgedSeason] = []
    position = Position()
    first_moves = next((turn for turn in turns if turn.moves), None)
    offers_retreats = any(order.offered for turn in turns for p in turn.moves for order in _units_named(p.report))
    for at, turn in enumerate(turns):
        if draft and draft.position is not None and turn is first_moves:
            position = read_position(draft.position)
        elif not turn.follows_on:
            position = _unknown_before(turn, rulebook.rules)
        around = _next_moves(turns, at), rulebook, _strengths(turn, turns), offers_retreats
        scene = _Scene(dossier.id, in_play().name, turn, *around, bool(draft), _next_printed(turns, at))
        judge = partial(_play, scene, position, second_look)
        files = (printing.report.source.sha256 for printing in turn.printings)
        seasons.append(memory.season(scene, files, judge) if memory else judge())
        position = seasons[-1].position
    phases = [record for season in seasons for record in season.phases]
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


def check_reports(
    statements: GameStatements,
    rules: Rules | None = None,
    earlier: Sequence[GameStatements] = (),
    position: str | None = None,
) -> list[Game]:
    """Replay the reports of one file, with no archive to draw on. Raises PositionError for a faulty `position`.

    The `earlier` files set the scene: their seasons and findings are left out.
    """
    files = [_by_game(each) for each in (*earlier, statements)]
    if position is not None and len(files[-1]) > 1:
        raise PositionError(f"it can be the position of only one game, and the report has {len(files[-1])}")
    games = []
    for name, own in files[-1].items():
        found = (_reports_of(name, file, is_only_game=len(files[-1]) == 1) for file in files)
        clippings = tuple(Clipping(IssueRef(), GameStatements(tuple(reports))) for reports in found if reports)
        game = _replay(Dossier(name, (), clippings), rules, None, (), Draft(position))
        games.append(_printed_in(game, own[0].source.sha256) if earlier else game)
    return games


def _by_game(statements: GameStatements) -> dict[str, list[Report]]:
    games: dict[str, list[Report]] = {}
    names: dict[str | None, str] = {}
    for report in statements.reports:
        named = report.game if report.game.id else report.follows or report.game
        name = in_full(named.id) if named.id else names.get(named.title) or named.title or _UNNAMED
        names.setdefault(named.title, name)
        games.setdefault(name, []).append(report)
    return games


def _reports_of(name: str, file: dict[str, list[Report]], *, is_only_game: bool) -> list[Report]:
    """Two files of one game each are of the same game, unless both name it."""
    is_the_same = is_only_game and len(file) == 1 and _UNNAMED in (name, *file)
    return next(iter(file.values())) if is_the_same else file.get(name, [])


def _printed_in(game: Game, sha256: str) -> Game:
    """The game from the first season that a file prints."""
    first = next((at for at, record in enumerate(game.phases) if record.source.sha256 == sha256), len(game.phases))
    phases = {record.phase for record in game.phases[first:]}
    findings = tuple(f for f in game.findings if f.phase in phases or f.source.sha256 == sha256)
    return replace(game, phases=game.phases[first:], findings=findings)


def _unknown_before(turn: Turn, rules: Rules) -> Position:
    """What is known as a season begins, when the one before it is not held."""
    if turn.phase == first_phase():
        return Position.opening()
    # Unless Spring takes centres, none has changed hands before the first Fall.
    is_first_fall = turn.phase == first_phase().next_movement() and not rules.spring_raid
    return Position(owners=Position.opening().owners) if is_first_fall else Position()


def _play(scene: _Scene, before: Position, second_look: SecondLook | None) -> JudgedSeason:
    """Judge what was first printed, if anything may correct it; then play the season as it stands."""
    turn, case = scene.turn, _case(scene, before)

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
    findings = findings_of(scene.game, case, turn, first_errors, named_in_notes(turn))
    is_superseded = len(turn.moves) > 1 or turn.amendments or any(finding.correction for finding in findings)
    played.position.put_in_question(named_in_notes(turn, until=scene.next_printed))
    return JudgedSeason(played.phases, first_phases if is_superseded else [], findings, played.position)


def _next_printed(turns: list[Turn], at: int) -> int | None:
    """The issue that first printed the next season's moves. A note in a later one cannot have changed them."""
    return next((turn.moves[0].clipping for turn in turns[at + 1 :] if turn.moves), None)


def _next_moves(turns: list[Turn], at: int) -> tuple[Section, ...]:
    following = turns[at + 1] if at + 1 < len(turns) and turns[at + 1].follows_on else None
    return following.moves[-1].report.sections if following and following.moves else ()


def _case(scene: _Scene, before: Position) -> Case:
    turn, rulebook, next_moves = scene.turn, scene.rulebook, scene.next_moves
    printings = [*turn.moves[-1:], *turn.sequels]
    lists = [section for printing in printings for section in printing.report.sections]
    follows_builds = turn.phase.season is Season.FALL
    return Case(
        phase=turn.phase,
        rulebook=replace(rulebook, year=printings[0].issue.year or rulebook.year) if rulebook.known else rulebook,
        before=replace(before, unsure=set(in_play().powers)) if turn.after_break else before,
        after=Sightings(next_moves, listed=lists, follows_builds=follows_builds),
        next=Sightings(next_moves, follows_builds=follows_builds),
        printings=printings,
        strengths=scene.strengths,
        offers_retreats=scene.offers_retreats,
        is_draft=scene.is_draft,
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
    gaps = (
        [Gap(str(first_phase()), str(held[0].phase.previous_movement()))]
        if held and held[0].phase != first_phase()
        else []
    )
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
