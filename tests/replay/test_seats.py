from extract.dossier import Clipping, Dossier
from extract.source import IssueRef, Source
from extract.statements import GameName, GameStatements, PrintedSeat, Roster
from replay.seats import seats


def italy(*issues):
    """Each issue is the names printed for Italy, starred where it calls them replacements."""
    clippings = []
    for number, names in enumerate(issues):
        source = Source(f"{number}.txt", str(number), 1, 1)
        printed = tuple(PrintedSeat("Italy", name.rstrip("*"), source, name.endswith("*")) for name in names)
        clippings.append(Clipping(IssueRef(), GameStatements(rosters=(Roster(GameName("1975Z"), printed, source),))))
    return [(seat.name, seat.replacement, seat.also_printed) for seat in seats(Dossier("1975Z", (), tuple(clippings)))]


def test_one_seat_an_issue_under_the_fullest_name():
    assert italy(["Foskett", "Ann Foskett", "Faskett"], ["Foskett"]) == [
        ("Ann Foskett", False, ("Faskett", "Foskett")),
        ("Ann Foskett", False, ("Foskett",)),
    ]


def test_a_new_name_is_a_replacement_even_with_the_same_surname():
    assert [seat[1] for seat in italy(["Ann Foskett"], ["Bob Foskett"], ["Al Vine"])] == [False, True, True]


def test_a_stated_replacement_stays_one():
    assert [seat[:2] for seat in italy(["Al Vine*", "Ann Foskett"], ["Al Vine"])] == [
        ("Al Vine", True),
        ("Al Vine", True),
        ("Ann Foskett", False),
    ]
