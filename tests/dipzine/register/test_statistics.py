from dataclasses import replace

from replay.stats import outcome, statistics

from extract.source import IssueRef, Source
from replay.history import Ending, Game, PhaseRecord, ReadOrder, Result, Seat

SOURCE = Source("a.txt", "a", 1, 1)
SEATS = (
    Seat("Italy", "Ann Roe", False, SOURCE),
    Seat("Italy", "Al Vine", True, SOURCE),
    Seat("France", "Bob Kray", False, SOURCE),
)


def ended(result, *powers):
    return Game("1975Z", seats=SEATS, ending=Ending(result, powers, 1909, SOURCE))


def opened(*orders):
    read = tuple(ReadOrder("Italy", order, "", None, SOURCE) for order in orders)
    return Game("1975Y", phases=(PhaseRecord("S1901M", read, (), SOURCE, IssueRef()),))


def counted(*games):
    return statistics(filter(None, map(outcome, games)), lambda game, seat: seat.name)


def test_a_win_is_a_point_and_a_draw_a_share_for_whoever_finished():
    win = ended(Result.WIN, "Italy")
    stats = counted(
        win,
        ended(Result.DRAW, "Italy", "France", "Russia", "Turkey"),
        ended(Result.ABANDONED),
        replace(win, variant=True),
    )
    assert stats.finished_games == 2
    assert [(p.wins, p.draws, p.points) for p in stats.powers if p.power == "Italy"] == [(1, 1, 1.25)]
    assert [(p.name, p.points, p.games) for p in stats.players] == [("Al Vine", 1.25, 2), ("Bob Kray", 0.25, 2)]


def test_an_opening_counts_only_when_all_of_it_is_read():
    orders = ("A VEN H", "A ROM - APU", "F NAP - ION")
    stats = counted(opened(*orders), opened(*orders[::-1]), opened(*orders[:2], None))
    assert stats.opened_games == 2
    assert [(o.orders, o.games, o.of) for o in stats.openings] == [(orders[::-1], 2, 2)]
