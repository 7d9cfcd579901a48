import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from schemathesis import checks

from api.app import create_app
from api.public_routes import router
from tests.dipzine.helpers import run


def test_search_answers_as_the_command_line_does(client, library):
    printed = json.loads(run(library.path, "search", "chutney", "--json").stdout)
    assert printed["total"] == 2
    assert client.get("/api/v1/search?q=chutney").json() == printed


def test_lists_are_paged(client):
    whole = client.get("/api/v1/issues").json()
    part = client.get("/api/v1/issues?limit=2&offset=3").json()
    assert part == {"total": 7, "offset": 3, "limit": 2, "items": whole["items"][3:5]}
    assert client.get("/api/v1/issues?limit=501").status_code == 422


def test_lists_are_filtered(client):
    def total(address):
        return client.get(f"/api/v1/{address}").json()["total"]

    assert (total("issues?zine=The Quiet Kettle"), total("games?zine=The Quiet Kettle")) == (1, 1)
    assert (total("findings?game=1974ZQ&review=unreviewed"), total("findings?review=confirmed")) == (3, 0)
    assert total("people?q=quenn") == 1


def test_a_page_has_boxes_for_its_words(client, library):
    page = client.get(f"/api/v1/issues/{library.issue('scan-0042.pdf').id[:8]}/pages/1").json()
    line = next(line for line in page["lines"] if "chutney" in line["text"])
    assert [line["text"][word["start"] : word["end"]] for word in line["words"]] == line["text"].split()
    assert client.get(page["image"]).headers["content-type"] == "image/jpeg"


def test_what_is_missing_is_refused_in_json(client):
    reply = client.get("/api/v1/games/1999XX")
    assert (reply.status_code, reply.json()) == (404, {"detail": "The archive has no such game."})


def test_the_reference_lists_every_route_and_needs_no_script(client):
    page = client.get("/api/v1/docs").text
    assert all(f"</b> {path}<" in page for path in client.get("/api/v1/openapi.json").json()["paths"])
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))
    assert "<script" not in page


@pytest.fixture(scope="module")
def described(library):
    return schemathesis.openapi.from_asgi("/api/v1/openapi.json", create_app(library, hosts=["testserver"]))


@pytest.mark.parametrize("path", [route.path_format for route in router.routes])
def test_generated_requests_get_the_replies_described(described, path):
    conforming = (checks.status_code_conformance, checks.response_schema_conformance)

    @seed(1901)
    @settings(
        max_examples=30 if "search" in path else 5,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(described[path]["GET"].as_strategy())
    def ask(case):
        case.call_and_validate(checks=[checks.not_a_server_error, *conforming])

    ask()
