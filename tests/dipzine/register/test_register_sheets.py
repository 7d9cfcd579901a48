import pytest
from openpyxl import Workbook

from dipzine import UnreadableFile
from dipzine.queries.register_sheets import read_register_sheet
from extract.game_facts import Carrier, GameDate, Outcome

WIDE = [
    ["Boardman Number", "Zine", "GM", "Started", "Result", "Austria", "Italy", "Shelf"],
    [
        "1975-A",
        "Lantern",
        "Hal Heath",
        "March 1975",
        "won by Italy F09",
        "Ann Abbot (dro S03), Al Vine",
        "Zoë Ümit",
        "2",
    ],
    ["75B", "Lantern", "", "", "A/E/T draw", "", "", ""],
    ["1975C", "Lantern", "", "", "eaten by mice", "", "", ""],
    ["", "Lantern", "", "", "", "", "", ""],
    ["Total", "", "", "", "", "", "", "3"],
    ["1975D", "Lantern", "", "3/4/75", "", "", "", ""],
]


def saved(path, rows, encoding="utf-8", delimiter=","):
    if path.suffix == ".xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        path.write_text("\r\n".join(delimiter.join(f'"{cell}"' for cell in row) for row in rows), encoding, newline="")
    return path


@pytest.mark.parametrize(
    ("name", "encoding", "delimiter"),
    [("a.csv", "utf-8-sig", ","), ("a.csv", "cp1252", ";"), ("a.txt", "utf-16", "\t"), ("a.xlsx", None, None)],
)
def test_a_row_for_each_game_however_it_is_saved(tmp_path, name, encoding, delimiter):
    (won, drawn), report = read_register_sheet(saved(tmp_path / name, WIDE, encoding, delimiter))
    assert (won.game, won.facts.carriers, won.facts.began) == ("1975A", (Carrier("Lantern", "Hal Heath"),), 1975)
    assert won.facts.outcome.powers == ("Italy",)
    assert [(t.name, t.fate) for t in won.facts.tenures] == [
        ("Ann Abbot", "dropped"),
        ("Al Vine", None),
        ("Zoë Ümit", None),
    ]
    assert (drawn.game, drawn.facts.outcome.powers) == ("1975B", ("Austria", "England", "Turkey"))
    assert sorted(row.partition(":")[0] for row in report.unread) == ["row 4", "row 5", "row 6", "row 7"]
    assert report.unknown_columns == ["Shelf"]


def test_a_row_for_each_player(tmp_path):
    rows = [
        ["game", "power", "player", "fate", "left", "centres"],
        ["1975A", "Italy", "Al Vine", "Resigned", "S02", ""],
        ["", "Italy", "Eve Ember", "won", "Fall 1903", "5, 9, 18"],
        ["", "France", "Cora Clay", "survived", "", "7"],
        ["", "Russia", "Fred Frost", "ate", "", ""],
    ]
    (game,), report = read_register_sheet(saved(tmp_path / "a.csv", rows))
    assert game.facts.outcome == Outcome("win", ("Italy",), GameDate(1903, "fall"))
    assert game.facts.tenures[1].joined == GameDate(1902, "spring")
    assert game.with_centres.centres == {"Italy": {1901: 5, 1902: 9, 1903: 18}, "France": {1903: 7}}
    assert report.unread[0].startswith("row 5: 'ate' is not one of resigned")


@pytest.mark.parametrize("contents", [b"", b"zine,issues\nLantern,1-4", b"PK\x03\x04 damaged"])
def test_a_file_that_is_no_register_is_named(tmp_path, contents):
    (path := tmp_path / "mine.csv").write_bytes(contents)
    with pytest.raises(UnreadableFile, match=r"mine\.csv"):
        read_register_sheet(path)
