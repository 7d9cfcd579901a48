"""The register of a small archive, through the library, the command line and the site."""

import csv
import io
import json
import shutil
import zipfile

import pytest
from typer.testing import CliRunner

from dipzine import Archive, NotFound, WrongUsage
from dipzine.cli.program import app
from tests.api.reading_room.helpers import client_of, crawl
from tests.dipzine.helpers import write

LANTERN = """THE LANTERN    No. 1    March 1977
Edited by Hal Heath

1975QA  End-game report
GM: Hal Heath
         01  02  03
AUSTRIA   5   9  18  Ann Abbot (won F03)
ENGLAND   4   5   7  Ben Baker (sur F03)
FRANCE    5   5   5  Al Vine (res S02), Cora Clay (sur F03)
GERMANY   5   4   3  Dan Drake (sur F03)
ITALY     4   4   1  Eve Ember (sur F03)
RUSSIA    6   7   0  Fred Frost (eli F03)
TURKEY    4   0      Gail Grove (eli F02)

HERON II (hr02)
by Ann Abbot

1. The rules of Diplomacy apply, except that herons may wade.

CHESS: Pawnshop, Move 3
White: Ann Abbot
Black: Ben Baker
"""
KETTLE = """THE QUIET KETTLE    No. 7    June 1979
Edited by Ivy Irwin

GRAUSTEIN -- Ned North, address above; games 1964Q (won F11, Peregrine Foxglove, Turkey), 1976Qhr02 (Boardman
designation 1976QZ), 1975QA (won F03, Ben Baker, England); subs 10/$1.
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("register")
    archive = Archive(folder / "archive")
    files = [write(folder, "lantern-1.txt", LANTERN), write(folder, "kettle-7.txt", KETTLE)]
    assert archive.ingest(files, workers=1).problems == []
    return archive


@pytest.fixture
def archive(library, tmp_path):
    return Archive(shutil.copytree(library.path, tmp_path / "archive"))


def tables(data):
    packed = zipfile.ZipFile(io.BytesIO(data))
    return {name: packed.read(name).decode() for name in packed.namelist()}


def test_games_without_moves_have_entries_and_count(library):
    register = library.register()
    assert [entry.id for entry in register.entries()] == ["1964Q", "1975QA", "1976Qhr02"]
    assert register.entry("1976QZ").variant_name == "Heron II"
    assert [game.id for game in library.games(zine="Graustein")] == ["1964Q", "1975QA", "1976Qhr02"]
    assert [each.subject for each in register.entry("1975QA").disagreements] == ["The result"]
    assert (library.stats().results, library.game("1964Q").ending.powers) == (2, ("Turkey",))
    assert register.variant("hr02").rules[0].issue.zine == "The Lantern"
    assert [(game.kind, game.players) for game in register.other_games()] == [("Chess", ("Ann Abbot", "Ben Baker"))]
    years = {year.year: year for year in library.timeline()}
    assert (years[1977].zines_began, years[1977].games_ended) == (("The Lantern",), ("1975QA",))
    assert years[1979].games_over_by == ("1964Q",)


def test_an_entered_result_outranks_an_import_which_outranks_the_page(archive, tmp_path):
    sheet = write(tmp_path, "mine.csv", "game,zine,result\n64Q,,won by Russia\n1980ZZ,=Whistle,A/E draw\n")
    report = archive.import_register(sheet)
    entered = archive.enter_result("1964Q", "draw", ["aus", "Turkey"], year="Fall 1911", players={"Austria": "Al Vine"})
    entry = archive.register().entry("1964Q")
    assert [version.witness.form for version in entry.disagreements[0].versions] == [
        "entered by hand",
        "imported register",
        "list of games",
    ]
    assert [player.name for player in entry.winners] == ["Al Vine", "Peregrine Foxglove"]
    assert (archive.games(zine="=Whistle")[0].result, archive.game("1980ZZ").phases) == ("draw", ())
    client = client_of(archive)
    assert "mine.csv, row 3" in client.get("/games/1980ZZ/").text
    assert "'=Whistle" in tables(client.get("/data/dataset.zip").content)["games.csv"]
    archive.undo(entered.id)
    archive.undo(report.change)
    assert [entry.result.powers for entry in archive.register().entries(finished=True)] == [("Turkey",), ("Austria",)]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (("1964Q", "win", ["Narnia"]), WrongUsage),
        (("1964Q", "win", ["Italy", "France"]), WrongUsage),
        (("1964Q", "draw", ["Italy"]), WrongUsage),
        (("1964Q", "lost"), WrongUsage),
        (("Pawnshop", "win", ["Italy"]), NotFound),
    ],
)
def test_a_senseless_result_is_refused(library, arguments, error):
    with pytest.raises(error):
        library.enter_result(*arguments)
    assert library.changes() == []


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("register --player Foxglove", "Won by Turkey (Peregrine Foxglove) in Fall 1911"),
        ("register 1975QA", "The sources differ on the result"),
        ("game 1975QA", "resigned Spring 1902"),
        ("games --zine Graustein", "1964Q"),
        ("standings oddmod", "not all of its players are known: 1964Q"),
        ("standings short-game", "Outright wins"),
        ("opponents Abbot", "Gail Grove"),
        ("gms Heath", "1975QA"),
        ("timeline", "Games begun (1): 1964Q"),
        ("variants hr02", "1976Qhr02"),
        ("other-games", "Pawnshop"),
    ],
)
def test_commands(library, command, shown):
    words = ["--archive", str(library.path), *command.split()]
    assert shown in CliRunner().invoke(app, words, env={"COLUMNS": "200"}).stdout
    assert json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)


def test_the_dataset_is_as_its_descriptor_says(library, tmp_path):
    library.export_dataset(tmp_path / "data")
    library.export_dataset(tmp_path / "data.zip")
    files = tables((tmp_path / "data.zip").read_bytes())
    assert files == {path.name: path.read_bytes().decode() for path in (tmp_path / "data").iterdir()}
    resources = json.loads(files["datapackage.json"])["resources"]
    rows = {each["name"]: list(csv.DictReader(io.StringIO(files[each["path"]]))) for each in resources}
    for each in resources:
        own, names = rows[each["name"]], [field["name"] for field in each["schema"]["fields"]]
        assert len({row["id"] for row in own}) == len(own)
        assert all(list(row) == names and None not in row.values() for row in own)
        for key in each["schema"].get("foreignKeys", ()):
            assert {row[key["fields"]] for row in own} - {""} <= {
                row["id"] for row in rows[key["reference"]["resource"]]
            }
    assert next(row for row in rows["seats"] if row["id"] == "1975QA/France/2")["person"] == "cora-clay"
    assert len(rows["centres"]) == 20
    with pytest.raises(WrongUsage, match="inside the archive"):
        library.export_dataset(library.path / "data")


def test_the_site_and_the_api_show_the_register_but_nothing_withheld(archive):
    def everything():
        client = client_of(archive)
        routes = ("register", "standings/calhamer", "gamesmasters", "timeline", "variants", "other-games")
        replies = crawl(client, ("/", *(f"/api/v1/{route}" for route in routes)))
        assert {reply.status_code for reply in replies.values()} == {200}
        return {address: reply.text for address, reply in replies.items()} | tables(
            replies["/data/dataset.zip"].content
        )

    shown = everything()
    assert "Opponents" in shown["/people/ann-abbot/"]
    assert "Where the sources differ" in shown["/games/1975QA/"]
    assert all("Foxglove" in shown[name] for name in ("seats.csv", "/ratings/calhamer/", "/api/v1/register"))
    archive.withhold(issue="kettle-7.txt")
    assert [name for name, text in everything().items() if "Foxglove" in text or "Graustein" in text] == []
