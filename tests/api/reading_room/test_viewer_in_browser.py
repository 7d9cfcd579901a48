# ruff: noqa: F811
"""The viewer on one long issue: marks, the address, and the citation."""

import re

import pytest
from playwright.sync_api import expect

from api.app import create_app
from dipzine import Archive
from tests.api.browser import browser, page, serving  # noqa: F401
from tests.api.reading_room.helpers import home
from tests.dipzine.helpers import write

expect.set_options(timeout=30_000)

SAID = {
    40: "Copies are kept at The Pouch, and the rest of the pouches are empty.",
    150: "Ask for the",
    151: "   Pouch by name: there is only one of the pouch.",
    250: "Our thanks go to Mr. Robert Quillfeather for the stamps, and Robert knows why.",
}
LINES = ["THE LONG TOM     No. 9     May 1981", *(SAID.get(n, f"the tide turned {n} times.") for n in range(2, 301))]


@pytest.fixture(scope="module")
def viewer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    archive = Archive(folder / "archive")
    archive.ingest(write(folder, "long-tom-9.txt", "\n".join(LINES)), workers=1)
    archive.add("person", "long-tom-9.txt", line=250, name="Robert Quillfeather")
    with serving(create_app(archive)) as address:
        yield f"{address}{home(archive, 'long-tom-9.txt')}1/"


def test_a_phrase_is_marked_as_a_phrase_and_a_reload_keeps_the_match(page, viewer):
    page.goto(f'{viewer}?find="the pouch"')
    expect(page.locator("#text mark")).to_have_text(["The Pouch", "the", "Pouch", "the pouch"])
    for _ in range(2):
        page.get_by_role("button", name="Next match").click()
    assert page.url.endswith("#line-151")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Match 3 of 3")
    expect(page.locator("mark.current")).to_be_in_viewport()
    page.goto(f"{viewer}?find=pouch#line-151")
    page.get_by_role("button", name="Next match").click()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Match 3 of 3")


def test_a_copied_citation_leads_back_to_the_line_in_view(page, viewer):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{viewer}?find=pouch", wait_until="networkidle")
    page.locator("#line-200").evaluate("(line) => line.scrollIntoView({block: 'center'})")
    page.get_by_role("button", name="Copy the citation").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    citation = page.evaluate("navigator.clipboard.readText()")
    line, address = re.fullmatch(r"The Long Tom 9 \(May 1981\), p\. 1, line (\d+)\. .+\. (\S+)", citation).groups()
    assert 190 < int(line) <= 200 and address == f"{viewer}#line-{line}"
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("#text .picked")).to_have_text(f"the tide turned {line} times.")
    expect(page.locator("#line-200")).to_be_in_viewport()


def test_a_source_link_marks_the_words_that_it_is_cited_for(page, viewer):
    page.goto(f"{viewer.partition('/issues/')[0]}/people/robert-quillfeather/")
    page.get_by_role("link", name="The Long Tom 9, line").click()
    expect(page.locator("#text mark")).to_have_text("Robert Quillfeather")
    expect(page.locator("#text mark")).to_be_in_viewport()
