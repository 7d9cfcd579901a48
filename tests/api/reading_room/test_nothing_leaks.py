"""A word that is printed only on a withheld page is nowhere in the live site, the API or a published site."""

import gzip
import random
import re

from api.publishing import publish
from dipzine import Archive, finding_id
from dipzine.reading_room import ReadingRoom
from tests.api.reading_room.helpers import client_of, crawl, home
from tests.dipzine.helpers import write
from tests.dipzine.season import MEANT, MISREAD, REPORT
from tests.ingest.helpers import draw, pdf_of, save

LISTS = ("issues", "games", "findings", "people", "zines", "publishers", "openings", "wanted")
SECRET_PAGE = """1975QC ("{title}")   Fall 1901
GM: Walter {gm}

AUSTRIA (Norman {replacement}): A Vie-Gal, A Ser H, F Alb-Gre, A {order}-Xyzzy.
ENGLAND (Tobias Wrenn): F Nth-Bel, F Nwg-Nwy, A Yor H. {unread} {aside}
FRANCE (Odile Marchbank): A Par-Pic, A Spa H, F Mid-Por.
GERMANY (Felix Underhay): A Mun-Ruh, A Kie-Hol, F Den H.
ITALY (Rosalind Pell): A Ven H, A Apu H, F Ion-Tun.
RUSSIA (Casimir Dunnock): A War H, A Ukr H, F Rum H, F Bot-Swe.
TURKEY (Imogen Sallow): A Bul H, A Con H, F Bla H.

Norman {replacement} replaces Hilda Quennell as Austria. Standby for Italy: Peter {standby}.

PRESS
Vienna: The Emperor's {press} has been sighted.

THE {article} OPENING
by Martin {author}

It is said in {cited} #12 that this opening never fails, and Tobias Wrenn (alias Toby {alias}) agrees.

GAME OPENINGS
Regular Diplomacy: two places are left, fee $5. Signed up: Susan {waiting}, Odile Marchbank.

WANTED: {wanted} 1-4, 7.

ZINE DIRECTORY
{zine} -- Alice {publisher}, 12 Mill Lane, {town}, Ohio 45402; began March 1971.
{other} -- Brian {second}, 14 Mill Lane, Dayton, Ohio 45402; began May 1972.
"""


def planted(seed):
    rng = random.Random(seed)
    places = dict.fromkeys(re.findall(r"{(\w+)}", SECRET_PAGE))
    words = {place: "".join(rng.choice("bdgklmrv") + rng.choice("aiou") for _ in range(4)).title() for place in places}
    return words | {place: words[place].upper() for place in ("article", "cited", "zine", "other")}


def every_address(client, archive, words):
    asked = [f"/{path}?q={q}&facets=1" for q in ("Wrenn", *words) for path in ("search", "api/v1/search")]
    asked += [f"/api/v1/{name}?limit=500" for name in LISTS] + ["/api/v1/statistics"]
    for name, key in {"issues": "id", "games": "id", "findings": "id", "people": "id", "zines": "title"}.items():
        asked += [f"/api/v1/{name}/{item[key]}" for item in client.get(f"/api/v1/{name}").json()["items"]]
    asked += [f"/api/v1/issues/{i.id}/pages/{n + 1}" for i in archive.issues() for n in range(i.pages)]
    return ["/", *asked]


def found_in(texts, words):
    """Each word with a place that has it, other than a reply to a question about that very word."""
    return {
        word: where
        for where, text in texts.items()
        for word in map(str.lower, words)
        if word in text.lower() and f"q={word}" not in where.lower()
    }


def test_a_word_planted_anywhere_on_a_withheld_page_is_nowhere(tmp_path):
    words, archive = planted(12), Archive(tmp_path / "archive")
    second = f"THE QUINCE COURIER     No. 5     April 1975\n\nA cold month.\f{SECRET_PAGE.format(**words)}\fThe end."
    files = {"4.txt": REPORT, "5.txt": second, "5-again.txt": f"With the compliments of a donor\f{second}"}
    archive.ingest([write(tmp_path, f"quince-courier-{name}", text) for name, text in files.items()])
    archive.merge("person", f"Martin {words['author']}", "Odile Marchbank")
    archive.merge("zine", words["zine"], words["other"])
    client = client_of(archive)
    before = crawl(client, every_address(client, archive, ()))
    derived = {at: reply.text for at, reply in before.items() if "/issues/" not in at and "search" not in at}
    assert len(found_in(derived, words.values())) >= 12
    publish(archive, site := tmp_path / "site", unreviewed=True)

    archive.withhold(issue="quince-courier-5.txt", page=2)
    live = crawl(client, [*before, *every_address(client, archive, words.values())])
    assert {reply.status_code for reply in live.values()} == {200, 404}
    assert found_in({at: reply.text for at, reply in live.items()}, words.values()) == {}
    assert {reply.json()["total"] for at, reply in live.items() if "v1/search" in at and "Wrenn" not in at} == {0}
    assert [
        at for at, reply in live.items() if reply.is_success and "?" not in at and found_in({"": at}, words.values())
    ] == []
    publish(archive, site, unreviewed=True, url="https://example.org")
    data = {str(path): path.read_bytes() if path.is_file() else b"" for path in site.rglob("*")}
    unpacked = {at: gzip.decompress(each) if each[:2] == b"\x1f\x8b" else each for at, each in data.items()}
    assert found_in({at: f"{at} {each.decode('latin-1')}" for at, each in unpacked.items()}, words.values()) == {}


def test_no_finding_is_shown_that_a_withheld_page_puts_right(tmp_path):
    archive = Archive(tmp_path / "archive")
    replayed = REPORT.replace("No. 4", "No. 5").replace(MISREAD, MEANT).replace("1901", "1901 (corrected)")
    archive.ingest([write(tmp_path, "4.txt", REPORT), write(tmp_path, "5.txt", replayed)])
    assert "stood" not in {finding.sequel for finding in archive.findings()} != {"unknown"}
    archive.withhold(issue="5.txt")
    view = ReadingRoom(archive).view()
    assert view.findings.entries == {}
    assert {order.replayed for order in view.game("1975QC").phases[0].orders} == {None}


def test_a_ruling_that_is_not_shown_is_in_no_other_orders_reason(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.ingest(write(tmp_path, "4.txt", REPORT.replace("<u>A Vie-Gal</u>", "A Vie-Gal").replace(MISREAD, MEANT)))

    def reasons(**options):
        return [order.reason for order in ReadingRoom(archive, **options).view().game("1975QC").phases[0].orders]

    assert any(reasons()) and not any(reasons(unreviewed=False))
    archive.review(finding_id(archive.findings()[0]), "dismissed")
    assert not any(reasons())


def test_a_masked_word_is_not_confirmed_by_a_search_or_quoted_from_a_report(tmp_path):
    archive = Archive(tmp_path / "archive")
    moved = "F Nap-Ion. Now at 4417 Larkspur Avenue, Dayton, Ohio 45402, and ann.roe of example.com."
    archive.ingest(write(tmp_path, "4.txt", REPORT.replace("F Nap-Ion.", moved)))
    client = client_of(archive)
    for query in ("Larkspur", "Larkspor", "Lark*", "45402", '"ann roe"', "Dayton NEAR/3 Avenue"):
        found = client.get("/api/v1/search", params={"q": query, "facets": True}).json()
        assert (found["total"], found["suggestions"], found["facets"]["zine"]) == (0, [], [])
    assert client.get("/api/v1/search?q=Dayton NOT Larkspur").json()["total"] == archive.search("Larkspur").total == 1
    assert not re.search("Larkspur|45402|ann.roe", client.get("/api/v1/games/1975QC").text)


def test_an_original_with_covered_text_is_not_offered(tmp_path):
    def paint(canvas):
        draw(canvas, "BOWSPRIT No. 1\nThe anchor is lost.\n\n\nQuennell")
        canvas.rect(10, 50, 200, 16, fill=1)

    archive = Archive(tmp_path / "archive")
    archive.ingest(save(tmp_path, "bowsprit-1.pdf", pdf_of(paint)))
    client, issue = client_of(archive), home(archive, "Bowsprit 1")
    assert "anchor" in client.get(f"{issue}1/").text and archive.search("Quennell").total == 0
    assert client.get(f"{issue}original-1.pdf").status_code == 404
