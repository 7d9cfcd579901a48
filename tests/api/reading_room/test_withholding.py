import pytest
from starlette.routing import compile_path

from api.pages import ROUTES
from api.pages.lists import LISTINGS
from api.public_routes import router
from tests.api.reading_room.helpers import client_of, crawl, home

SEARCHES = ("zeppelin", "zeppelon", "zep*", "Wrenn", "Foxglove", "chutney", "samovar")
SEARCH_PATHS = ("search", "search/", "search/occurrences.csv", "api/v1/search")
LISTS = ("issues", "games", "findings", "people", "zines", "publishers", "openings", "polls", "wanted")


@pytest.fixture(scope="module")
def addresses(client, library):
    """Everything that could be asked for before anything was withheld."""
    asked = [f"/{path}?q={q}&facets=1" for q in SEARCHES for path in SEARCH_PATHS]
    asked += [f"/api/v1/{name}?limit=500" for name in LISTS] + ["/api/v1/statistics"]
    asked += ["/games/1974ZQ/S1902M/by-the-rules.svg", "/findings/0/correction.jpg"]
    asked += [f"/{listing.section}/{rest}" for listing in LISTINGS for rest in ("page/1/", "rows.json")]
    asked += ["/ratings/calhamer/page/1/", "/variants/none/"]
    asked += ["/wanted/shelves.json", "/people/letter/f/", "/zines/letter/g/"]
    for name, key in {"issues": "id", "games": "id", "findings": "id", "people": "id", "zines": "title"}.items():
        asked += [f"/api/v1/{name}/{item[key]}" for item in client.get(f"/api/v1/{name}").json()["items"]]
    asked += [f"/api/v1/issues/{i.id}/pages/{n + 1}" for i in library.issues() for n in range(i.pages)]
    return list(crawl(client, ["/", *asked]))


def told(client, addresses, secrets):
    """Where each secret shows. A reply may repeat what was asked."""
    replies = crawl(client, addresses)
    assert {reply.status_code for reply in replies.values()} <= {200, 404}
    return [
        (address, secret)
        for address, reply in replies.items()
        for secret in secrets
        if secret.lower() in reply.text.lower() and f"q={secret}" not in address
    ]


def test_the_addresses_cover_every_public_route(addresses):
    patterns = [f"/{pattern}" for pattern, _ in ROUTES] + [route.path for route in router.routes]
    paths = [address.partition("?")[0] for address in addresses]
    assert [p for p in patterns if not any(map(compile_path(p)[0].match, paths))] == []


def test_a_withheld_page_is_nowhere(archive, addresses):
    client, issue = client_of(archive), home(archive, "Quiet Kettle 7")
    secrets = ("zeppelin", "Foxglove", "1975QK", "Graustark", f"{issue}2/", 'original-1.pdf" download="the-quiet')
    assert {secret for _, secret in told(client, addresses, secrets)} == set(secrets)
    archive.withhold(issue="Quiet Kettle 7", page=2)
    assert told(client, addresses, secrets) == []
    for rest, status in {"1/scan.jpg": 200, "2/scan.jpg": 404, "2/thumbnail.jpg": 404, "original-1.pdf": 404}.items():
        assert client.get(issue + rest).status_code == status
    assert client.get("/api/v1/statistics").json()["opened_games"] == 1
    assert client.get("/api/v1/search?q=zeppelin").json()["total"] == 0


def test_a_withheld_issue_leaves_a_gap_in_its_game_and_is_not_wanted(archive, addresses):
    client, issue = client_of(archive), archive.issue("scan-0042.pdf")
    archive.withhold(issue="scan-0042.pdf")
    assert told(client, addresses, (issue.id[:16], issue.file, "Gazette 3", "bribe", "A Rom-Tus", "A ROM - TUS")) == []
    assert {client.get(address).status_code for address in addresses if issue.id[:16] in address} == {404}
    assert {"first": "S1902M", "last": "S1902M"} in client.get("/api/v1/games/1974ZQ").json()["gaps"]
    zine = client.get("/api/v1/zines/The Marmalade Gazette").json()
    assert (zine["holdings"]["issues"], zine["wanted"]["issues"]) == (["1", "2", "4", "6"], ["5"])


def test_a_withheld_zine_is_nowhere(archive, addresses):
    client = client_of(archive)
    archive.withhold(zine="The Marmalade Gazette")
    assert told(client, addresses, ("Marmalade", "1974ZQ", "Quennell", "Thrupp", "chutney")) == []
    assert "Marmalade" not in client.get("/api/v1/search?q=a&zine=The Marmelade Gazete").text
    assert client.get(home(archive, "Quiet Kettle 7")).status_code == 200
