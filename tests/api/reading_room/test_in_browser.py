# ruff: noqa: F811
import random
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from api.app import create_app
from api.publishing import publish
from dipzine.reading_room import ReadingRoom
from dipzine.reading_room.addresses import issue_key
from search.words import spans
from tests.api.browser import browser, page, serving  # noqa: F401
from tests.api.reading_room.helpers import home

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(library):
    with serving(create_app(library)) as address:
        yield address


@pytest.fixture(scope="module")
def published(library, tmp_path_factory):
    """In a folder of a plain file server, as on a shared host."""
    tmp_path = tmp_path_factory.mktemp("host")
    publish(library, tmp_path / "zines")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/zines/"
        server.shutdown()


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def comes_true(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_name_is_found_and_boxed_on_its_page(page, site):
    page.goto(site)
    search(page, "Quennell")
    page.get_by_role("link", name="The Marmalade Gazette 3").click()
    expect(page.locator("#text mark")).to_have_text("Quennell")
    expect(page.locator(".hit-box")).to_have_count(1)

    def inches():
        # Both in one frame, since the page scrolls as it loads, and a box that is not yet drawn has no bounds.
        frame, box = page.evaluate(
            "['#scan', '.hit-box'].map((name) => document.querySelector(name).getBoundingClientRect().toJSON())"
        )
        inch = frame["width"] / 8.5
        return [(box["x"] - frame["x"]) / inch, (box["y"] - frame["y"]) / inch, box["width"] / inch]

    # The sample has ten letters and five lines to the inch, from 0.7 in. The name is letters 15 to 23 of line 11.
    comes_true(lambda: inches() == pytest.approx([2.2, 2.55, 0.8], abs=0.12))
    page.get_by_role("button", name="Zoom in").click()
    comes_true(lambda: inches()[2] == pytest.approx(1.25, abs=0.12))


def test_accented_and_broken_words_are_marked_and_markup_stays_text(page, site, library):
    page.goto(f"{site}{home(library, 'Tin Whistle 2')}1/?find=prevot+constantinople")
    expect(page.locator("#text mark")).to_have_text(["Prévot", "Con-", "stantinople"])
    expect(page.locator("#text img")).to_have_count(0)
    page.get_by_role("button", name="Next match").click()
    expect(page.get_by_role("status")).to_have_text("Match 2 of 2")


def test_a_published_site_is_searched_from_a_plain_file_server(page, published):
    page.goto(published)
    search(page, "haddock")
    expect(page.locator("#hits li")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("#hits li")).to_contain_text("Mabel Thorne A reader's")
    search(page, "Wrenn")
    expect(page.get_by_role("status")).to_have_text("6 passages found")
    page.get_by_label("Zine").select_option("The Quiet Kettle")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("#hits mark")).to_have_text("Wrenn")
    page.get_by_role("link", name="The Quiet Kettle 7").click()
    expect(page.locator(".hit-box")).to_have_count(1)
    expect(page.locator("#citation")).to_contain_text(f"{published}issues/")


def test_a_published_site_finds_the_same_pages_as_an_exact_live_search(page, published, library):
    view = ReadingRoom(library).view()
    queries = [
        *("Wrennington", "Wren", "constantinople", "stantinople", "PREVOT", "Larkspur", '"to Dayton"', "1974-ZQ"),
        *(
            "A Par-Bur",
            "a bur-par",
            "No. 7",
            "samovar kettle",
            '"not a kettle"',
            "zeppelin OR haddock",
            "samo*",
            "*ppelin",
        ),
        *("Wrenn NOT zeppelin", "Wrenn -Fall", "(Tsar OR Pell) NEAR/3 say", '"kettle Tsar"~2', "(samovar", "NOT Wrenn"),
    ]
    for query in queries:
        page.goto(f"{published}search/?{urlencode({'q': query})}")
        expect(page.get_by_role("status")).to_contain_text("found")
        links = page.locator(".excerpt-link").evaluate_all("(links) => links.map((link) => link.pathname)")
        live = {
            f"/zines/issues/{issue_key(h.source.sha256)}/{h.source.page}/" for h in view.search(query, exact=True).hits
        }
        assert set(links) == live, query


def test_the_browser_splits_words_as_the_index_does(page, published):
    chance = random.Random(0)
    pieces = [
        "1975",
        "7",
        "-",
        "-\n ",
        "\u00ad\n",
        "A",
        "A ",
        "Par",
        "bur",
        "CON",
        " ",
        "_",
        "é",
        "e\u0301",
        "Ø",
        "ß",
        ")",
    ]
    texts = ["".join(chance.choices(pieces, k=8)) for _ in range(500)]
    page.goto(published)
    script = f"async (texts) => texts.map((await import('{published}static/words.js')).wordsOf)"
    for text, words in zip(texts, page.evaluate(script, texts), strict=True):
        assert [(word["term"], word["start"], word["end"]) for word in words] == list(spans(text)), text
