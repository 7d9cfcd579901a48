"""Through a real ingest of the sample zine, since people, games and press come from the stages."""

import json
import shutil
from dataclasses import fields

import pytest

from corpus.folder import Folder
from dipzine import Archive
from dipzine.pipeline.indexing import reindex
from dipzine.queries.searching import search
from tests.dipzine.helpers import TYPED, run, write


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("sample")
    letter = write(root, "bowsprit-1.txt", "Our thanks go to Mr. Robert Quillfeather for the stamps.")
    archive = Archive(root / "archive")
    archive.ingest([*TYPED[:2], letter], workers=1)
    archive.merge("person", "Odile Marchbank", "Robert Quillfeather")
    return archive.path


@pytest.fixture(scope="module")
def folder(sample, engine, tmp_path_factory):
    folder = Folder(shutil.copytree(sample, tmp_path_factory.mktemp(engine) / "archive"))
    reindex(folder, engine=engine)
    return folder


@pytest.mark.parametrize("query", ["the", "Marchbank OR stamps"])
def test_each_facet_counts_what_its_filter_finds(folder, query):
    facets = search(folder, query, facets=True).facets
    for field in fields(facets):
        assert getattr(facets, field.name), field.name
        for each in getattr(facets, field.name):
            assert search(folder, query, limit=0, **{field.name: each.value}).total == each.count, each


@pytest.mark.parametrize("player", ["Odile Marchbank", "Robert Quillfeather", "odile-marchbank"])
def test_a_player_is_found_under_all_their_spellings(folder, player):
    hits = search(folder, player=player).hits
    assert {hit.source.file for hit in hits} == {"bowsprit-1.txt", *(path.name for path in TYPED[:2])}
    assert {"marchbank", "quillfeather"} <= {word for hit in hits for word in hit.words}


def test_the_facet_has_a_person_once(folder):
    people = search(folder, "Marchbank OR stamps", facets=True).facets.player
    assert [each.label for each in people if "Quill" in each.label or "March" in each.label] == ["Odile Marchbank"]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ('"robert quillfeather"', [("person", "odile-marchbank")]),
        ("Marchbank", [("person", "odile-marchbank")]),
        ("74zq", [("game", "1974ZQ")]),
        ("marmalade gazette", [("zine", "The Marmalade Gazette")]),
        ("Marchbank stamps", []),
        ("-Marchbank", []),
    ],
)
def test_a_query_that_is_a_name_offers_its_page(folder, query, named):
    assert [(subject.kind, subject.id) for subject in search(folder, query).subjects] == named


def test_a_game_has_the_pages_that_report_it(folder):
    game = Archive(folder.root).game("1974ZQ")
    pages = {(hit.source.sha256, hit.source.page) for hit in search(folder, game="74zq").hits}
    assert {(phase.source.sha256, phase.source.page) for phase in game.phases} <= pages
    assert search(folder, "Quillfeather", game="1974ZQ").total == 0


def test_press_can_be_left_out(folder):
    archive = Archive(folder.root)
    issue = archive.issue(TYPED[0].name)
    press = archive.press(issue.id)[0]
    with folder.catalogue() as catalogue:
        words = catalogue.pages(issue.id, press.page)[0].text[press.start : press.end].replace('"', " ").split()
    query = f'"{" ".join(words[-8:])}"'
    assert (search(folder, query).total, search(folder, query, without_press=True).total) == (1, 0)
    assert search(folder, "1974ZQ", without_press=True).total == search(folder, "1974ZQ").total


def test_the_command_line(sample):
    shown = run(sample, "search", "(Quillfeathr", "--facets", "--sort", "oldest")
    assert shown.returncode == 0
    assert "A bracket is not closed" in shown.stderr
    assert "Did you mean: (Quillfeather" in shown.stdout
    assert "Bowsprit (1)" in shown.stdout
    assert json.loads(run(sample, "search", "--zine", "Bowsprit", "--json").stdout)["total"] == 1
    assert run(sample, "reindex", "--engine", "abacus").returncode == 2
