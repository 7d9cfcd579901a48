from dipzine.register.statistics import first_moves, statistics
from extract.game_facts import Outcome, Tenure
from extract.source import IssueRef, Source
from replay.history import Game, PhaseRecord, ReadOrder
from tests.dipzine.register.helpers import entry, said

SOURCE = Source("a.txt", "a", 1, 1)
SEATS = (Tenure("Italy", "Ann Roe"), Tenure("Italy", "Al Vine", replacement=True), Tenure("France", "Bob Kray"))


def ended(result, *powers, variant=False):
    return entry("1975Z", said(tenures=SEATS, outcome=Outcome(result, powers)), variant=variant)


def opened(*orders):
    read = tuple(ReadOrder("Italy", order, "", None, SOURCE) for order in orders)
    return first_moves(Game("1975Y", phases=(PhaseRecord("S1901M", read, (), SOURCE, IssueRef()),)))


def test_a_win_is_a_point_and_a_draw_a_share_for_whoever_finished():
    games = [
        ended("win", "Italy"),
        ended("draw", "Italy", "France", "Russia", "Turkey"),
        ended("abandoned"),
        ended("win", "France", variant=True),
    ]
    stats = statistics(games, [])
    assert (stats.results, stats.finished_games, stats.finished_variants) == (4, 2, 1)
    assert [(p.wins, p.draws, p.points) for p in stats.powers if p.power == "Italy"] == [(1, 1, 1.25)]
    assert [(p.name, p.points, p.games) for p in stats.players] == [("Al Vine", 1.25, 2), ("Bob Kray", 0.25, 2)]
    assert [(p.name, p.points) for p in stats.variant_players] == [("Bob Kray", 1), ("Al Vine", 0)]


def test_an_opening_counts_only_when_all_of_it_is_read():
    orders = ("A VEN H", "A ROM - APU", "F NAP - ION")
    assert opened(*orders[:2], None) is None
    stats = statistics([], [opened(*orders), opened(*orders[::-1])])
    assert stats.opened_games == 2
    assert [(o.orders, o.games, o.of) for o in stats.openings] == [(orders[::-1], 2, 2)]
