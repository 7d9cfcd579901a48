"""A game's seasons, each with its map, its orders and, in Winter, its centres."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from adjudicator.board import BOARD
from api.board import draw_phase, legible_width, middle_of
from api.pages.visit import Reply, Route, Visit
from api.templating import templates
from dipzine.errors import NotFound
from dipzine.exports.games import with_gaps
from dipzine.reading_room.filters import PublicGame
from replay.history import ChartRow, Game, Holding, PhaseRecord, ReadOrder

SVG = "image/svg+xml"


def game_at(visit: Visit, key: str) -> PublicGame:
    return visit.view.game(visit.at(visit.view.games, key).id)


def has_map(game: Game, record: PhaseRecord) -> bool:
    return not game.variant and bool(record.position or any(order.order for order in record.orders))


def record_of(records: Iterable[PhaseRecord], phase: str) -> PhaseRecord | None:
    return next((record for record in records if record.phase == phase), None)


def retreats_after(records: Iterable[PhaseRecord], record: PhaseRecord) -> PhaseRecord | None:
    return record_of(records, f"{record.phase[:-1]}R") if record.phase.endswith("M") else None


def replay_adds_to(orders: Iterable[ReadOrder]) -> bool:
    """Whether a map of the replay's results would show any that the page does not give. A hold is not drawn."""
    drawn = (order for order in orders if not (order.order or "").endswith(" H"))
    return any(order.replayed not in (None, order.as_published) for order in drawn)


def owners_are_known(position: Sequence[Holding]) -> bool:
    return bool(position) and all(holding.centres is not None for holding in position)


@dataclass(frozen=True, slots=True)
class Estate:
    """A power's centres after the Fall. `centres` is None where they are not known."""

    power: str
    centres: Sequence[str] | None
    gained: Sequence[str]
    lost: Sequence[str]
    row: ChartRow | None


def estates(records: Sequence[PhaseRecord], winter: PhaseRecord) -> list[Estate]:
    """The centres of each power that has any or has just lost its last, or that the chart names."""
    fall = record_of(records, f"F{winter.phase[1:-1]}M")
    before = {holding.power: holding.centres for holding in (fall.position if fall else ())}
    now = {holding.power: holding.centres for holding in winter.position}
    rows = {row.power: row for row in winter.chart}
    found = []
    for power in sorted({*now, *rows}):
        row, centres, earlier = rows.get(power), now.get(power), before.get(power)
        centres = row.centres if centres is None and row else centres
        old, new = (set(earlier), set(centres)) if earlier is not None and centres is not None else (set(), set())
        if centres or old or row:
            found.append(Estate(power, centres, sorted(new - old), sorted(old - new), row))
    return found


def season(visit: Visit, key: str, phase: str) -> Reply:
    game = game_at(visit, key)
    if not (record := record_of(game.phases, phase)):
        raise NotFound("The archive has no such season of this game.")
    steps = with_gaps(game)
    at, place = game.phases.index(record), steps.index(record)
    orders: dict[str | None, list[ReadOrder]] = {power: [] for power in record.nmr}
    for order in record.orders:
        orders.setdefault(order.power, []).append(order)
    first = record_of(game.superseded, phase)
    return visit.render(
        "season.html",
        game=game,
        home=f"games/{key}/",
        record=record,
        first=first if first and _printed(first) != _printed(record) else None,
        orders=dict(sorted(orders.items(), key=lambda entry: (not entry[0], entry[0]))),
        estates=estates(game.phases, record) if phase.startswith("W") else None,
        earlier=game.phases[at - 1].phase if at else None,
        later=game.phases[at + 1].phase if at + 1 < len(game.phases) else None,
        gap=steps[place - 1] if place and not isinstance(steps[place - 1], PhaseRecord) else None,
        has_map=has_map(game, record),
        has_rules_map=replay_adds_to(record.orders),
        look=middle_of(record) if has_map(game, record) else None,
        findings=[finding for finding in game.findings if finding.phase == phase],
    )


def _printed(record: PhaseRecord) -> object:
    """What a phase says, wherever it was printed."""
    return {(order.order, order.published) for order in record.orders}, {row.centres for row in record.chart}


def season_map(visit: Visit, key: str, phase: str, *, as_replayed: bool = False) -> Reply:
    game = game_at(visit, key)
    record = record_of(game.phases, phase)
    if not (record and has_map(game, record)):
        raise NotFound("There is no map of that season.")
    return Reply(draw_phase(record, retreats=retreats_after(game.phases, record), as_replayed=as_replayed), SVG)


def _place_name(code: str, game: Game) -> str:
    return code if game.variant else BOARD.describe(code).removeprefix("the ")


templates.filters.update(place_name=_place_name, owners_are_known=owners_are_known, legible_width=legible_width)

ROUTES: list[Route] = [
    ("games/{key}/{phase}/", season),
    ("games/{key}/{phase}/map.svg", season_map),
    ("games/{key}/{phase}/by-the-rules.svg", lambda visit, key, phase: season_map(visit, key, phase, as_replayed=True)),
]
