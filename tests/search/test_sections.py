# ruff: noqa: F811
"""Long issues, whose hits have headings and whose standing notices are shown once."""

import shutil

import pytest
from playwright.sync_api import expect

from api.app import create_app
from corpus.folder import Folder
from dipzine import Archive
from dipzine.pipeline.indexing import reindex
from dipzine.queries.searching import occurrences, search
from extract.records.kinds import Section
from search.outline import ReportLine, outline
from tests.api.browser import browser, page, serious_faults, serving  # noqa: F401
from tests.api.reading_room.helpers import home
from tests.dipzine.helpers import TYPED, write

NOTICE = "Anyone who would like to be a standby should write to me, as Rautenbach did, and will get an issue free."
REPORT = "1974ZQ" + TYPED[0].read_text().partition("\n1974ZQ")[2]


def essay(number):
    return "\n\n".join(
        f"It was on day {number}{day} that the tide came in and the tide went out again, as it has often done before, "
        "and nobody on the quay thought to write it down or to tell the harbour master what they had seen."
        for day in range(30)
    )


def issue(number):
    letter = "I never did forgive Rautenbach for that stab, and I do not suppose that I ever shall.\n\n" * (number == 3)
    report = REPORT.replace("1974ZQ", "1974ZS") * (number == 3)
    return f"BOWSPRIT No. {number}   May 1974\n\n{NOTICE}\n\nTHE TIDE TABLES\n\n{letter}{essay(number)}\n\n{report}"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("sections")
    archive = Archive(root / "archive")
    archive.ingest([write(root, f"bowsprit-{number}.txt", issue(number)) for number in (1, 2, 3)], workers=1)
    assert archive.search("Rautenbach").total == 4
    archive.ingest(write(root, "bowsprit-4.txt", issue(4)), workers=1)
    return archive


@pytest.fixture(scope="module")
def folder(built, engine, tmp_path_factory):
    folder = Folder(shutil.copytree(built.path, tmp_path_factory.mktemp(engine) / "archive"))
    if engine != "whoosh":
        reindex(folder, engine=engine)
    return folder


def test_a_notice_follows_the_other_hits_and_is_shown_once(folder):
    found = search(folder, "Rautenbach", facets=True)
    assert [(hit.number, hit.printings) for hit in found.hits] == [("3", None), ("1", 4)]
    assert (found.total, found.repeats, found.facets.year[0].count) == (2, 3, 2)
    assert [hit.number for hit in search(folder, "Rautenbach", sort="newest").hits] == ["4", "3"]
    assert search(folder, "Rautenbach", repeats=True).total == 5
    assert sum(each.repeated for each in occurrences(folder, "Rautenbach")) == 4


def test_a_hit_has_the_heading_of_its_section(folder):
    assert search(folder, "Rautenbach stab").hits[0].section == "THE TIDE TABLES"
    (hit,) = search(folder, "grape harvest", game="1974ZS").hits
    assert hit.section.startswith("1974ZS")
    assert search(folder, "tide", kind="report").total == 0 < search(folder, "Quennell", kind="report").total


def test_the_viewers_contents_lead_to_a_long_issues_sections(built, page):
    with serving(create_app(built)) as site:
        page.goto(f"{site}{home(built, 'Bowsprit 3')}1/#line-9")
        contents = page.get_by_role("navigation", name="Contents")
        expect(contents.locator("[aria-current]")).to_have_text("THE TIDE TABLES")
        contents.get_by_role("link", name="1974ZS").click()
        expect(page.locator("#text .picked")).to_contain_text("1974ZS")
        expect(page.locator("#text .picked")).to_be_in_viewport()
        expect(page.locator("#permalink")).to_have_text(page.url)
        assert serious_faults(page) == []


def test_what_follows_a_report_is_its_games_until_the_press_has_ended():
    kinds = ["letter", "report", "addresses", "article", "press", "report", "press", "report"]
    sections = [Section(kind, 1, 10 * at, 10 * at + 9) for at, kind in enumerate(kinds)]
    reports = [ReportLine(12, "1970A", "Avocet"), ReportLine(71, "1970B", "1970B")]
    titles = ["Letter", "Avocet", "Avocet: addresses", "Avocet", "Avocet: press", "Game report", "Press", "1970B"]
    assert [part.title for part in outline(sections, reports)] == titles
