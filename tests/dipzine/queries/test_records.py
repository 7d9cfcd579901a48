import csv
import io
import shutil

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from dipzine import Archive, NotFound, UnreadableFile
from dipzine.cli.program import app
from dipzine.queries.spreadsheets import read_sheet
from tests.dipzine.helpers import exported, write
from tests.extract.records.helpers import issue

SEQUEL = """THE BRASS SEXTANT No. 44   June 1981

Our thanks to Colin Thackrey and to Frank Sinatra. Spoons are dear.

Changes of address:
Bob Smith, 4 Elm Road, Erie, PA 16501
Robert Smyth, 9 Oak Street, Salem, OR 97301

1981CG Spring 1901
AUSTRIA (Roy Tillman): A Vie-Gal, A Bud-Ser, F Tri-Alb
ENGLAND (Sam Okada): F Lon-Nth, F Edi-Nwg, A Lpl-Yor
FRANCE (Norm Eckert): A Par-Bur, A Mar-Spa, F Bre-Mid

1981CH Fall 1901
AUSTRIA (Roy Tillman): A Gal-Rum, A Ser H, F Alb-Gre
ENGLAND (Sam Okada): F Nth C A Yor-Bel, F Nwg-Nwy, A Yor-Bel
FRANCE (Ellen Voss): A Bur-Ruh, A Spa H, F Mid-Por

Player Ratings

1. Sam Okada 14.5
2. Roy Tillman 12.0
3. Ellen Voss 9.25
4. Norm Eckert 7.0
5. Tom Ashby 3.5

Wanted: =Evil Title 1-2; Tin Soldier 3, 5-6; Mad Hatter 2-3; Grim Tidings 7-8.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hobby")
    write(folder, "in/brass-sextant-41.txt", issue("lines"))
    write(folder, "in/brass-sextant-44.txt", SEQUEL)
    write(folder, "in/slow-boat-17.txt", issue("paragraphs"))
    assert Archive(folder / "archive").ingest(folder / "in", workers=1).problems == []
    return folder / "archive"


@pytest.fixture
def hobby(built, tmp_path):
    return Archive(shutil.copytree(built, tmp_path / "archive"))


def cli(archive, *words):
    return CliRunner().invoke(app, ["--archive", str(archive.path), *map(str, words)])


def test_a_career_is_dated_and_sourced(hobby):
    career = hobby.player("Thackray, Colin")
    assert career.person.spellings == ("Colin Thackray", "Colin Thackrey")
    told = {event.role: event for event in career.events}
    assert (told["player"].game, told["player"].power, told["player"].issue.year) == ("1981CF", "Austria", 1981)
    assert (told["author"].detail, told["mentioned"].source.file) == ("Why Italy Loses", "brass-sextant-44.txt")
    with pytest.raises(NotFound, match="nobody called"):
        hobby.player("Zebedee Nobody")


def test_one_person_is_the_same_alone_as_among_everyone(hobby):
    everyone = hobby.people()
    assert [hobby.player(person.id).person for person in everyone] == everyone


def test_search_can_leave_out_press_and_keep_to_a_kind(hobby):
    def files(**options):
        return sorted(hit.source.file for hit in hobby.search("spoons", **options).hits)

    assert files() == ["brass-sextant-41.txt", "brass-sextant-44.txt"]
    assert files(press=False) == ["brass-sextant-44.txt"]
    assert files(kind="roster") == ["brass-sextant-41.txt"]
    assert [hit.source.page for hit in hobby.search("Culloden", press=False).hits] == [1]


def test_decisions_survive_a_rebuild(hobby):
    hobby.merge("person", "Bob Smith", "Robert Smyth")
    hobby.split("person", "Colin Thackray", "Colin Thackrey")
    hobby.merge("zine", "Tin Soldier", "Mad Hatter")
    hobby.merge("game", "1981CG", "1981CH")
    hobby.mark("Brass Sextant", "42", "never-published")
    hobby.mark("Brass Sextant", "1-40", "paper")
    before = exported(hobby)
    (hobby.path / "catalogue.sqlite").unlink()
    hobby.ingest(workers=1)
    assert exported(hobby) == before
    assert hobby.player("Robert Smyth").person.name == "Bob Smith"
    assert hobby.player("Colin Thackrey").person.spellings == ("Colin Thackrey",)
    assert hobby.zine("Mad Hatter").title == "Tin Soldier"
    assert hobby.game("1981CH").id == hobby.game("1981CG").id
    assert hobby.zine("Brass Sextant").wanted.issues == ("43",)


def test_a_split_undoes_a_merge(hobby):
    before = exported(hobby)
    for what, one, other in (
        ("game", "1981CG", "1981CH"),
        ("zine", "Slow Boat", "The Brass Sextant"),
        ("person", "Bob Smith", "Tom Ashby"),
    ):
        hobby.merge(what, one, other)
        assert exported(hobby) != before
        hobby.split(what, one, other)
        assert exported(hobby) == before


def test_an_issue_can_be_split_from_its_namesake(hobby):
    hobby.split("zine", "Brass Sextant", "Brass Sextant (II)", issue="brass-sextant-44.txt")
    assert [each.number for each in hobby.zine("Brass Sextant (II)").files] == ["44"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("typed.txt", "Dear Sir,\n\nI can spare Brass Sextant 41-43; Slow Boat 17.\nlobster pot 1, 2\n?? 7x\n"),
        ("sheet.csv", 'Title;Issues\nBRASS SEXTANT;41\n;42-43\nSlow Boat;17\nlobster pot;"1, 2"\nSnafu;7x\n'),
    ],
)
def test_an_offer(hobby, tmp_path, name, text):
    offer = hobby.offer(write(tmp_path, name, text))
    assert [(o.zine, o.needed, o.held) for o in offer.zines] == [
        ("The Brass Sextant", ("42", "43"), ("41",)),
        ("lobster pot", ("1", "2"), ()),
        ("Slow Boat", (), ("17",)),
    ]
    assert len(offer.unread) == 1


def test_an_imported_catalogue_overrides_guesses_and_lists_disagreements(hobby, tmp_path):
    book = Workbook()
    for row in (
        ["Zine", "Issues", "Date", "File", "Box"],
        ["Slow Boat", 18, "1974-09", "slow-boat-17.txt", 3],
        ["Slow Boat", "1-16", None, None, 4],
    ):
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    report = hobby.import_holdings(tmp_path / "mine.xlsx")
    assert [(d.what, d.ours, d.yours) for d in report.disagreements] == [
        ("number", "17", "18"),
        ("date", "1974-08", "1974-09"),
    ]
    zine = hobby.zine("Slow Boat")
    assert (zine.holdings.issues, zine.holdings.boxes, zine.wanted.issues) == (("18",), ("3", "4"), ("17",))


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 not a workbook", b"\xd0\xcf\x11\xe0 old", b"no numbers here"])
def test_a_file_that_is_no_list_is_refused_by_name(hobby, tmp_path, content):
    (path := tmp_path / "bad.xlsx").write_bytes(content)
    with pytest.raises(UnreadableFile, match=r"bad\.xlsx"):
        hobby.import_holdings(path)


@pytest.mark.parametrize(
    "kind",
    [
        "articles",
        "holdings",
        "lists",
        "openings",
        "people",
        "publishers",
        "ratings",
        "seats",
        "unread",
        "wanted",
        "zines",
    ],
)
def test_csv_is_safe_and_has_no_addresses(hobby, kind):
    hobby.export_records(stream := io.StringIO(), kind)
    header, *rows = csv.reader(io.StringIO(stream.getvalue()))
    assert rows
    assert {len(row) for row in rows} == {len(header)}
    assert not any(cell.startswith(("=", "+", "@")) for row in rows for cell in row)
    assert "Elm Street" not in stream.getvalue()


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("people thack", "Colin Thackrey"),
        ("people --suggested", "suggestion"),
        ("player Colin Thackray", "Why Italy Loses"),
        ("zines --all", "Cold Porridge"),
        ("zine cold porridge", "Ruaridh Strang"),
        ("publishers", "Ripon, GB"),
        ("openings", "Youngstown"),
        ("stats", "from 0 finished games"),
        ("holdings", "41, 44"),
        ("wanted --why", "cited in The Brass Sextant 41"),
        ("wanted --paragraph", "The Brass Sextant 1-40, 42-43; Cold Porridge 1-22; "),
        ("wanted --csv", "Slow Boat,#1-16,"),
    ],
)
def test_commands(hobby, words, shown):
    result = cli(hobby, *words.split())
    assert result.exit_code == 0
    assert shown in result.output


@pytest.mark.parametrize(
    "words",
    ["wanted --csv --json", "mark Tripwire soon paper", "split person Ashby", "export --format csv --records cats"],
)
def test_wrong_usage(hobby, words):
    assert cli(hobby, *words.split()).exit_code == 2


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "zine,issues\nHot Air,3.0\nHot Air,\uff15\n"), ("a.txt", "Hot Air 3, 5\0\n")]
)
def test_an_exports_padding_does_not_change_the_numbers(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert [issue for row in read_sheet(tmp_path / name).rows for issue in row.issues] == ["3", "5"]
