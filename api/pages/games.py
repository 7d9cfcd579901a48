"""Games, their seasons, and findings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from markupsafe import Markup

from api.board import draw_key, draw_phase, draw_position
from api.pages.chart import chart
from api.pages.issues import typed_lines
from api.pages.records import paged
from api.pages.visit import Reply, Route, Visit
from corpus.catalogue import GameSummary
from dipzine.errors import NotFound
from dipzine.exports.games import game_text, with_gaps
from dipzine.keys import key_of
from dipzine.reading_room.filters import PublicFinding, PublicGame, concerns
from dipzine.reading_room.pages import PublicPage
from extract.source import Source
from ingest.pages import Box
from replay.history import Fault, Game, PhaseRecord, ReadOrder, Seat, Stop, Verdict

_SVG = "image/svg+xml"
_LINES_AROUND = 3


@dataclass(frozen=True, slots=True)
class Player:
    """`key` is that of their own page, if they have one."""

    name: str
    key: str | None
    seat: Seat


def _players(visit: Visit, game: Game) -> dict[str, list[Player]]:
    """Each power's players in turn. A name is printed anew every season, and is given once."""
    powers: dict[str, dict[str, Player]] = {}
    for seat in game.seats:
        person = visit.view.seated(game.id, seat.name)
        player = Player(
            person.name if person else seat.name, visit.view.people.key_of(person.id if person else None), seat
        )
        known = powers.setdefault(seat.power, {}).get(player.name)
        if not known or (known.seat.standby and not seat.standby):
            powers[seat.power][player.name] = player
    return {power: list(powers[power].values()) for power in sorted(powers)}


def _trail(game: Game) -> list[Stop]:
    first: dict[object, Stop] = {}
    for stop in game.trail:
        first.setdefault((stop.zine, stop.gm, stop.local_name, stop.carried, stop.proposed), stop)
    return list(first.values())


def _game_at(visit: Visit, key: str) -> PublicGame:
    return visit.view.game(visit.at(visit.view.games, key).id)


def _has_maps(game: Game, record: PhaseRecord | None) -> bool:
    return not game.variant and bool(record and (record.position or any(order.order for order in record.orders)))


def _record(game: Game, phase: str) -> PhaseRecord | None:
    return next((record for record in game.phases if record.phase == phase), None)


def _retreats(game: Game, record: PhaseRecord) -> PhaseRecord | None:
    return _record(game, f"{record.phase[:-1]}R") if record.phase.endswith("M") else None


def game(visit: Visit, key: str) -> Reply:
    game = _game_at(visit, key)
    return visit.render(
        "game.html",
        game=game,
        home=f"games/{key}/",
        players=_players(visit, game),
        trail=_trail(game),
        chart=chart(game),
        steps=with_gaps(game),
    )


def season(visit: Visit, key: str, phase: str) -> Reply:
    game = _game_at(visit, key)
    if not (record := _record(game, phase)):
        raise NotFound("The archive has no such season of this game.")
    steps = with_gaps(game)
    at, place = game.phases.index(record), steps.index(record)
    orders: dict[str | None, list[ReadOrder]] = {power: [] for power in record.nmr}
    for order in record.orders:
        orders.setdefault(order.power, []).append(order)
    return visit.render(
        "season.html",
        game=game,
        home=f"games/{key}/",
        record=record,
        orders=dict(sorted(orders.items(), key=lambda entry: (not entry[0], entry[0]))),
        earlier=game.phases[at - 1].phase if at else None,
        later=game.phases[at + 1].phase if at + 1 < len(game.phases) else None,
        gap=steps[place - 1] if place and not isinstance(steps[place - 1], PhaseRecord) else None,
        has_map=_has_maps(game, record),
        findings=[finding for finding in game.findings if finding.phase == phase],
    )


def season_map(visit: Visit, key: str, phase: str) -> Reply:
    game = _game_at(visit, key)
    record = _record(game, phase)
    if not (record and _has_maps(game, record)):
        raise NotFound("There is no map of that season.")
    return Reply(draw_phase(record, retreats=_retreats(game, record)), _SVG)


def last_map(visit: Visit, key: str) -> Reply:
    game = _game_at(visit, key)
    if game.variant or not game.final_position:
        raise NotFound("There is no map of that game.")
    return Reply(draw_position(game.final_position), _SVG)


def text(visit: Visit, key: str) -> Reply:
    game = _game_at(visit, key)
    # The text form cannot say that a finding is unreviewed.
    confirmed = tuple(each for each in game.findings if each.review == "confirmed")
    return Reply("\ufeff" + game_text(replace(game, findings=confirmed)), "text/plain", download=f"{key}.txt")


def _page_of(visit: Visit, source: Source) -> PublicPage:
    return visit.view.page(visit.view.issue(source.sha256), source.page)


def _excerpt(visit: Visit, source: Source) -> dict[str, object]:
    page = _page_of(visit, source)
    reach = _LINES_AROUND if page.scan else 1
    lines = list(typed_lines(page, max(1, source.line - reach), source.line + reach))
    return {"lines": lines, "has_crop": bool(page.scan and source.box)}


def finding(visit: Visit, key: str) -> Reply:
    finding = visit.at(visit.view.findings, key)
    game = visit.view.game(finding.game)
    record = _record(game, finding.phase)
    following = game.phases[game.phases.index(record) + 1 :] if record else ()
    orders = [order for order in record.orders if concerns(order, finding)] if record else []
    maps = []
    if record and _has_maps(game, record):
        differs = any(order.replayed and order.published not in (None, order.replayed) for order in orders)
        drawn = {"As published": False, "By the rules": True} if differs else {"The provinces concerned": False}
        retreats = _retreats(game, record)
        maps = [
            (
                caption,
                Markup(
                    draw_phase(record, retreats=None if ruled else retreats, focus=finding.provinces, as_replayed=ruled)
                ),
            )
            for caption, ruled in drawn.items()
        ]
    return visit.render(
        "finding.html",
        finding=finding,
        game=game,
        home=f"games/{visit.view.games.key_of(game.id)}/",
        record=record,
        orders=orders,
        maps=maps,
        following=next((each for each in following if each.source.sha256 != finding.source.sha256), None),
        **_excerpt(visit, finding.source),
    )


def crop(visit: Visit, key: str) -> Reply:
    finding = visit.at(visit.view.findings, key)
    page, line = _page_of(visit, finding.source), finding.source.line
    if not (page.scan and finding.source.box):
        raise NotFound("That finding has no place on a scan.")
    # A chart's source is only where its line begins.
    words = page.lines[line - 1].words if finding.fault is Fault.CENTRE and line <= len(page.lines) else ()
    scan, box = page.scan, reduce(Box.union, (word.box for word in words), finding.source.box)
    return Reply(lambda: scan.crop(box), "image/jpeg", key_of(scan.key, box)[:16])


def _games(visit: Visit) -> Sequence[GameSummary]:
    return sorted(visit.view.games.entries.values(), key=lambda game: not game.seasons)


def _findings(visit: Visit) -> Sequence[PublicFinding]:
    verdicts = list(Verdict)
    return sorted(visit.view.findings.entries.values(), key=lambda finding: verdicts.index(finding.verdict))


ROUTES: list[Route] = [
    *paged("games", _games),
    ("games/key.svg", lambda visit: Reply(draw_key(), _SVG)),
    ("games/{key}/", game),
    ("games/{key}/map.svg", last_map),
    ("games/{key}/game.txt", text),
    ("games/{key}/{phase}/", season),
    ("games/{key}/{phase}/map.svg", season_map),
    *paged("findings", _findings),
    ("findings/{key}/", finding),
    ("findings/{key}/crop.jpg", crop),
]
