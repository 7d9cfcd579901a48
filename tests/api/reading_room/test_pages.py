import io
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import Image

from api.pages.chart import chart
from api.pages.visit import Part
from corpus.folder import Folder
from dipzine import Archive, NotFound
from dipzine.queries.reviews import finding_id
from dipzine.reading_room.addresses import KeyTable, game_key, name_key
from tests.api.reading_room.helpers import CONTACTS, MARKUP, client_of, crawl, home
from tests.dipzine.helpers import write


@pytest.fixture(scope="module")
def site(client):
    return crawl(client, ["/", "/search?q=samovar", "/search?q=haddock", "/search?q=telephone"])


def test_no_link_is_broken(site):
    assert len(site) > 60
    assert {address: reply.status_code for address, reply in site.items() if reply.status_code != 200} == {}


def test_pages_use_nothing_from_elsewhere_and_no_inline_code(site):
    for address, reply in site.items():
        assert "default-src 'self'" in reply.headers["content-security-policy"]
        assert reply.headers["x-content-type-options"] == "nosniff"
        if reply.headers["content-type"].startswith("text/html"):
            assert not re.search(r'(?:href|src)="(?:https?:|//)|<script>|<style| style="', reply.text), address
            assert reply.text.count("<h1") == 1, address


def test_addresses_are_masked_in_every_text(site, client, library):
    texts = {address: reply.text for address, reply in site.items() if not address.endswith((".pdf", ".jpg"))}
    page = f"/api/v1/issues/{library.issue('Quiet Kettle 7').id}/pages/1"
    for address in (page, "/api/v1/search?q=samovar", "/api/v1/search?q=lark*", "/api/v1/search?q=larkspor"):
        texts[address] = client.get(address).text
    assert "••••" in texts[page] and "••••" in texts["/search?q=telephone"]
    assert [(a, secret) for a, text in texts.items() for secret in CONTACTS if secret.lower() in text.lower()] == []


def test_a_web_page_is_shown_as_text_and_its_original_is_not_served(site, client, library):
    issue = home(library, "Tin Whistle 2")
    assert "&lt;img src=x onerror=alert(1)&gt;" in site[f"{issue}1/"].text
    assert not any(MARKUP in r.text for r in site.values() if r.headers["content-type"].startswith("text/html"))
    assert site[f"{issue}text.txt"].headers["content-type"].startswith("text/plain")
    assert client.get(f"{issue}original-1.html").status_code == 404


@pytest.mark.parametrize(
    "asked", ['"open', "(a OR", "AND", "*", MARKUP, "a&page=-3", "a&year=x", "a&zine=No", "a&kind=?"]
)
def test_a_bad_query_gets_a_page_and_not_an_error(client, asked):
    reply = client.get(f"/search?q={asked}")
    assert reply.status_code == 200 and "How to search" in reply.text and MARKUP not in reply.text


def test_a_facet_narrows_the_search(client):
    everything = client.get("/search?q=Wrenn").text
    assert "zine=The+Quiet+Kettle" in everything and "The Marmalade Gazette 2" in everything
    narrowed = client.get("/search?q=Wrenn&zine=The+Quiet+Kettle").text
    assert "1 passage found" in narrowed and "The Marmalade Gazette 2" not in narrowed


def test_an_original_downloads_as_it_came(client, library):
    reply = client.get(f"{home(library, 'scan-0042.pdf')}original-1.pdf")
    assert reply.content == Folder(library.path).originals.path(library.issue("scan-0042.pdf").id).read_bytes()
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''the-marmalade-gazette-3.pdf"


def test_the_manifest_paints_each_canvas_with_an_image_of_its_shape(client, library):
    manifest = client.get(f"{home(library, 'Quiet Kettle 7')}manifest.json").json()
    assert (manifest["type"], manifest["label"]) == ("Manifest", {"none": ["The Quiet Kettle 7"]})
    assert len(manifest["items"]) == 2
    for canvas in manifest["items"]:
        painting = canvas["items"][0]["items"][0]
        assert (painting["motivation"], painting["target"]) == ("painting", canvas["id"])
        reply = client.get(painting["body"]["id"])
        image = Image.open(io.BytesIO(reply.content))
        assert image.width / image.height == pytest.approx(canvas["width"] / canvas["height"], abs=0.01)
        assert client.get(painting["body"]["id"], headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


def test_old_addresses_redirect(archive):
    client, id = client_of(archive), archive.issue("scan-0042.pdf").id
    archive.merge("person", "Hilda Quennell", "Peregrine Foxglove")
    archive.merge("zine", "The Marmalade Gazette", "The Tin Whistle")
    for old, new in {
        f"/issues/{id}/1/?find=cat": f"/issues/{id[:16]}/1/?find=cat",
        "/people/peregrine-foxglove/": "/people/hilda-quennell/",
        "/zines/the-tin-whistle/": "/zines/the-marmalade-gazette/",
    }.items():
        reply = client.get(old, follow_redirects=False)
        assert (reply.status_code, reply.headers["location"]) == (301, new)


def test_a_divided_files_pages_keep_their_addresses_and_its_original_is_not_offered(archive):
    client, old = client_of(archive), home(archive, "Quiet Kettle 7")
    archive.divide("Quiet Kettle 7", ["1-1", "2-2"])
    reply = client.get(f"{old}2/")
    assert "zeppelin" in reply.text and reply.url.path.endswith("/1/") and "original-" not in reply.text
    assert client.get(f"{old}2/scan.jpg").url.path == f"{reply.url.path}scan.jpg"
    assert (client.get(old).status_code, client.get(f"{old}3/").status_code) == (200, 404)


def test_addresses_outlast_the_catalogue(archive, site):
    (archive.path / "catalogue.sqlite").unlink()
    client = client_of(archive)
    refused = client.get("/")
    assert refused.status_code == 503 and str(archive.path) not in refused.text
    archive.ingest(workers=1)
    assert {client.get(address).status_code for address in site if address.endswith("/")} == {200}


def test_a_finding_is_unreviewed_until_confirmed_and_goes_if_dismissed(archive):
    client, finding = client_of(archive), next(f for f in archive.findings() if f.phase == "S1902M")
    address, season = f"/findings/{finding_id(finding)}/", "/games/1974ZQ/S1902M/"
    assert "no archivist has confirmed it" in client.get(address).text and "(differs)" in client.get(season).text
    archive.review(finding_id(finding), "confirmed")
    assert "An archivist has checked" in client.get(address).text
    archive.review(finding_id(finding), "dismissed")
    assert client.get(address).status_code == client.get(f"{address}crop.jpg").status_code == 404
    assert "(differs)" not in client.get(season).text
    assert finding.message not in [each["message"] for each in client.get("/api/v1/games/1974ZQ").json()["findings"]]


def test_a_variant_has_no_map(archive):
    with Folder(archive.path).catalogue() as catalogue:
        catalogue.put_game("1974ZQ", "", replace(catalogue.game("1974ZQ"), variant=True))
    client = client_of(archive)
    assert "map.svg" not in client.get("/games/1974ZQ/").text + client.get("/games/1974ZQ/S1901M/").text
    assert client.get("/games/1974ZQ/S1901M/map.svg").status_code == 404


def test_the_chart_counts_centres_at_each_years_end(library):
    game = library.register().entry("1974ZQ")
    counts = chart(game).counts
    assert (counts["Russia"][1901], counts["Italy"][1901]) == (5, 4)
    labels = sorted(trace.label_y for trace in chart(game).traces)
    assert len(labels) == 7 and all(below - above >= 17 for above, below in pairwise(labels))


def test_a_zines_grid_tells_held_from_wanted(site):
    grid = re.findall(r'>(\d+)<span class="unseen">, ([^<]+)', site["/zines/the-marmalade-gazette/"].text)
    assert dict(grid) == {**dict.fromkeys("12346", "held"), "5": "wanted to complete a game"}


def test_an_empty_archive_has_every_section_and_shows_new_files_at_once(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.ingest()
    client = client_of(archive, title="A <Club>")
    assert {reply.status_code for reply in crawl(client, ["/", "/search?q=x"]).values()} == {200}
    assert "nothing on the shelves" in client.get("/").text and "A &lt;Club&gt;" in client.get("/nowhere").text
    archive.ingest(write(tmp_path, "note.txt", "a few words"), workers=1)
    assert client.get("/api/v1/issues").json()["total"] == 1
    assert {reply.status_code for reply in crawl(client).values()} == {200}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:80", 200),
        ("Zines.example", 200),
        ("other.example", 400),
        ("192.0.2.7", 400),
        ("localhost.other.example", 400),
        ("localhost/x", 400),
        ("", 400),
    ],
)
def test_only_our_own_host_names_are_answered(library, host, status):
    assert client_of(library, hosts=["zines.example"]).get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "rest", ["0/", "2/", pytest.param("9" * 5000 + "/", id="huge"), "1/nothing.jpg", "original-2.pdf"]
)
def test_a_page_that_an_issue_lacks_is_not_found(client, library, rest):
    reply = client.get(home(library, "scan-0042.pdf") + rest)
    assert reply.status_code == 404 and "<h1>Not found" in reply.text


def test_readers_can_change_nothing(client):
    for address in ("/", "/games/1974ZQ/", "/api/v1/games/1974ZQ", "/api/v1/search"):
        assert {client.request(method, address).status_code for method in ("POST", "PUT", "DELETE")} == {405}


def test_keys_are_safe_and_distinct_as_file_names():
    keys = [game_key(id) for id in ("1966AD", "1966Ad", "Albion 69/1", "../..")]
    keys += [name_key(name) for name in ("Con", "Page", "???", "x" * 300, "Prévot")]
    assert len({key.lower() for key in keys}) == len(keys)
    assert all(re.fullmatch(r"\w[\w-]{3,70}", key) and key != "page" for key in keys)


def test_a_former_name_that_two_share_leads_to_neither():
    table = KeyTable("zine", [(1, "One", ["Shared", "Old"]), (2, "Two", ["Shared", "One"])])
    assert [table.key_of(name) for name in ("Old", "One", "Shared")] == ["one", "one", None]


def test_a_long_list_is_cut_into_pages():
    part = Part.of(range(301), 3, "games/")
    assert (list(part.rows), part.last, part.address_of(1), part.address_of(2)) == ([300], 3, "games/", "games/page/2/")
    with pytest.raises(NotFound):
        Part.of(range(300), 3, "games/")


def test_the_people_facet_is_the_command_lines(client, library):
    counted = client.get("/api/v1/search?q=1974ZQ&facets=true").json()["facets"]["player"]
    expected = library.search("1974ZQ", facets=True).facets.player
    assert len(expected) > 3
    assert [(each["value"], each["count"]) for each in counted] == [(each.value, each.count) for each in expected]
