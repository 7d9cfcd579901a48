import pytest

from dipzine import Archive, NotFound, WrongUsage
from dipzine.reading_room import ReadingRoom
from tests.dipzine.helpers import exported, run, write
from tests.dipzine.season import REPORT

NEWS = "\fAll is quiet here.\nA postcard came from old Penhaligon, who sends his love to all."


@pytest.fixture
def courier(archive, tmp_path):
    archive.ingest(write(tmp_path, "courier.txt", REPORT + NEWS), workers=1)
    return archive


def people(archive):
    return {person.name for person in archive.people()}


def players(archive, power):
    return [(seat.name, seat.replacement) for seat in archive.game("1975QC").seats if seat.power == power]


def test_all_that_is_put_right_outlasts_a_rebuild_and_is_undone(courier):
    before = exported(courier)
    changes = [
        courier.rename("game", "1975QC", "The Quince Game"),
        courier.seat("The Quince Game", "austria", "Hilda Ashby", was="Quennell"),
        courier.rename("person", "Wrenn", "Toby Wren"),
        courier.hide("person", "Imogen Sallow"),
        courier.add("publisher", "courier.txt", page=2, line=2, name="Ann Penhaligon", zine="Plum Post", country="UK"),
        courier.rename("zine", "Plum Post", "The Plum Post-Horn"),
        courier.rename("zine", "Quince Courier", "Quince Mail"),
        courier.add("game", "courier.txt", page=2, title="1973XY"),
    ]
    assert [game.id for game in courier.games()] == ["1973XY", "The Quince Game"]
    assert courier.game("1975QC").findings[0].game == "The Quince Game"
    assert people(courier) >= {"Hilda Ashby", "Toby Wren", "Ann Penhaligon"}
    assert people(courier).isdisjoint({"Tobias Wrenn", "Imogen Sallow"})
    assert [(p.country, p.source.page, p.source.line) for p in courier.publishers()] == [("GB", 2, 2)]
    assert [zine.title for zine in courier.zines()] == ["The Plum Post-Horn", "Quince Mail"]
    view = ReadingRoom(courier).view()
    assert view.people.key_of("Toby Wren") == view.people.key_of("Tobias Wrenn") == "tobias-wrenn"
    curated = exported(courier)
    courier.rebuild(workers=1)
    assert exported(courier) == curated
    for change in reversed(changes):
        courier.undo(change.id)
    assert exported(courier) == before


def test_what_was_renamed_can_be_renamed_again_merged_and_hidden(courier):
    courier.rename("person", "Tobias Wrenn", "Toby Wren")
    courier.rename("person", "Toby Wren", "Toby Wrenne")
    courier.merge("person", "Toby Wrenne", "Odile Marchbank")
    assert "Odile Marchbank" in courier.player("Toby Wrenne").person.spellings and "Toby Wrenne" in people(courier)
    courier.rename("zine", "Quince Courier", "Quince Mail")
    courier.rename("zine", "Quince Mail", "The Quince Courier")
    assert [zine.title for zine in courier.zines()] == ["The Quince Courier"]
    courier.rename("game", "1975QC", "Quincy")
    courier.hide("game", "Quincy")
    assert courier.games() == courier.findings() == []


def test_a_player_is_added_and_a_false_one_is_unseated_from_the_command_line(courier):
    assert run(courier.path, "seat", "1975QC", "Italy", "Ann Penhaligon").stdout.startswith("Seated Ann Penhaligon")
    assert players(courier, "Italy") == [("Rosalind Pell", False), ("Ann Penhaligon", True)]
    run(courier.path, "seat", "1975QC", "Italy", "--was", "Rosalind Pell")
    assert players(Archive(courier.path), "Italy") == [("Ann Penhaligon", False)]


def test_a_hidden_record_takes_its_person_with_it_and_can_be_added_as_it_should_be(courier):
    run(courier.path, "add", "publisher", "courier.txt", "--page", "2", "--name", "Ann Penhaligon", "--zine", "Plum")
    hidden = run(courier.path, "hide", "publisher", "penhaligon")
    assert hidden.stdout.startswith("Hid the record “Ann Penhaligon published Plum”, in The Quince Courier 4")
    assert courier.publishers() == [] and "Ann Penhaligon" not in people(courier)
    courier.add("publisher", "courier.txt", page=2, name="Ann Penhaligon", zine="Plum", year=1974)
    courier.hide("zine", "Plum")
    assert [each.year for each in courier.publishers()] == [1974] and len(courier.zines()) == 1


def test_an_added_record_follows_its_page_and_is_withheld_with_it(courier):
    courier.add("article", "courier.txt", page=2, line=2, title="A Postcard", name="Ann Penhaligon")
    courier.withhold(issue="courier.txt", page=2)
    assert ReadingRoom(courier).view().people.key_of("Ann Penhaligon") is None
    courier.divide("courier.txt", ["1", "2"])
    assert [(each.title, each.source.page, each.source.line) for each in courier.articles()] == [("A Postcard", 1, 2)]


def test_a_zine_stays_withheld_under_any_name(courier, tmp_path):
    renaming = courier.rename("zine", "Quince Courier", "Quince Mail")
    courier.withhold(zine="Quince Mail")
    courier.undo(renaming.id)
    courier.ingest(write(tmp_path, "five.txt", "THE QUINCE COURIER     No. 5     April 1975"), workers=1)
    assert ReadingRoom(courier).view().issues == {}


def test_what_makes_no_sense_is_refused_and_not_logged(courier):
    for refused, words in (
        (lambda: courier.rename("person", "Wrenn", "Rosalind Pell"), "merge them"),
        (lambda: courier.rename("game", "1975QC", "--"), "needs a letter"),
        (lambda: courier.hide("zine", "Quince Courier"), "holds issues"),
        (lambda: courier.hide("opening", "Gunboat"), "No opening"),
        (lambda: courier.add("person", "courier.txt", name="ann@example.org"), "address"),
        (lambda: courier.add("person", "courier.txt", name="Ann Lee", year=1970), "has no year"),
        (lambda: courier.add("person", "courier.txt", page=9, name="Ann Lee"), "page"),
        (lambda: courier.add("poll", "courier.txt", title="Quince Poll", zine="Plum", number="x"), "not a number"),
        (lambda: courier.seat("1975QC", "Mordor", "Ann Lee"), "not a power"),
        (lambda: courier.seat("1975QC", "Italy", "Ann Lee", was="Wrenn"), "which has Rosalind Pell"),
    ):
        with pytest.raises((WrongUsage, NotFound), match=words):
            refused()
    assert courier.changes() == []
