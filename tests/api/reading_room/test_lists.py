import io
import re

import pytest
from openpyxl import Workbook

from tests.api.reading_room.helpers import MARKUP, client_of

CHECK = "/wanted/check/"


def names(client, address):
    """The heading of each row."""
    headings = re.findall(r'<th scope="row">(?:<a [^>]*>)?([^<]*)', client.get(address).text)
    return [heading.strip() for heading in headings]


def test_a_game_is_found_by_a_player_and_narrowed_by_its_zine(client):
    assert names(client, "/games/") == ["1974ZQ", "1975QK"]
    assert names(client, "/games/?q=peregrine+FOX") == names(client, "/games/?zine=The+Quiet+Kettle") == ["1975QK"]
    assert names(client, "/games/?sort=newest") == ["1975QK", "1974ZQ"]
    assert names(client, "/games/?q=quennell&zine=The+Quiet+Kettle") == []


def test_a_person_is_listed_and_found_under_each_spelling(archive):
    archive.merge("person", "Hilda Quennell", "Peregrine Foxglove")
    client = client_of(archive)
    assert names(client, "/people/?q=foxglove") == ["Hilda Quennell"]
    assert 'Peregrine Foxglove: <i>see</i> <a href="/people/hilda-quennell/">' in client.get("/people/letter/f/").text


@pytest.mark.parametrize("asked", [f"q={MARKUP}", f"zine={MARKUP}", "sort=letter", "sort=x&year=y", "q=%00"])
def test_a_senseless_question_gets_a_page(client, asked):
    for section in ("games", "people", "wanted"):
        reply = client.get(f"/{section}/?{asked}")
        assert reply.status_code == 200 and MARKUP not in reply.text


def test_a_collectors_workbook_is_answered_with_what_is_needed_and_whom_to_tell(archive):
    archive.set_contact("Ann Lee, ann@example.org")
    book = Workbook()
    for row in (("Zine", "Issues"), ("Marmalade Gazette", "4-5"), (MARKUP, "1")):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    page = client_of(archive).post(CHECK, files={"file": ("mine.xlsx", saved.getvalue())}).text
    needed, spare = page.split('id="spare"')
    assert "The Marmalade Gazette 5 (5 would complete a game)" in needed and "mailto:ann@example.org" in needed
    assert "The Marmalade Gazette 4<" in spare and MARKUP not in page


def test_a_collector_does_not_learn_of_a_zine_that_is_withheld(archive):
    archive.withhold(zine="The Tin Whistle")
    client = client_of(archive)
    needed, _ = client.post(CHECK, data={"typed": "Tin Whistle 2"}).text.split('id="spare"')
    assert "<li>Tin Whistle 2</li>" in needed and "Whistle" not in client.get("/wanted/shelves.json").text


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("scan.pdf", b"%PDF-", "plain text, CSV or XLSX"),
        ("list.xlsx", b"PK torn", "cannot be read"),
        ("list.txt", b"hello", "no zine and issues found"),
        ("list.csv", b"Lantern,1-1000\n" * 1001, "more than 1,000,000 issues"),
        ("list.txt", b"x" * 700_000, "in parts of under 300 kB"),
    ],
    ids=["scan", "torn", "no list", "endless", "large"],
)
def test_a_bad_list_is_refused_in_words(client, name, data, told):
    page = client.post(CHECK, files={"file": (name, data)}).text
    assert told in page and "/tmp" not in page
