"""One page of every kind, at the width of a phone, with the archivist's forms open."""

# ruff: noqa: F811
import re

from starlette.routing import compile_path

from api.app import create_app
from api.desk import PAGES
from api.pages import ROUTES
from dipzine.queries.reviews import finding_id
from dipzine.server.access import Access
from tests.api.browser import browser, page, serious_faults, serving  # noqa: F401
from tests.api.reading_room.helpers import crawl

PHONE = 360
PASSWORD = "quince and medlar"
# Parts of pages, downloads, and a page that the test of a held-back letter checks.
NOT_PAGES = re.compile(r"/(progress|job|picture|export.*|held-back/.*)$")


def readers_pages(client):
    """The longest page that each route leads to."""
    pages = {a: r.text for a, r in crawl(client).items() if r.headers["content-type"].startswith("text/html")}
    for pattern, _ in ROUTES:
        if fitting := list(filter(compile_path(f"/{pattern}")[0].match, pages)):
            yield max(fitting, key=lambda address: len(pages[address]))


def desks_pages(archive):
    issue, finding = archive.issue("scan-0042.pdf").id, finding_id(archive.findings()[0])
    for route in (route for router in PAGES for route in router.routes):
        if "GET" in route.methods and not NOT_PAGES.search(route.path):
            yield f"/desk{route.path}".format(id=finding if "findings" in route.path else issue, number=1, line=11)


def faults_of(tab, address):
    tab.goto(address)
    tab.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    width = tab.evaluate("document.documentElement.scrollWidth")
    return serious_faults(tab) + [(address, f"{width} pixels wide")] * (width > PHONE)


def test_no_page_has_a_serious_fault_or_is_wider_than_a_phone(page, client, archive):
    others = ("/games/1974ZQ/W1901A/", "/search?q=Wrenn", "/api/v1/docs", "/nowhere")
    addresses = dict.fromkeys((*readers_pages(client), *others, *desks_pages(archive)))
    assert len(addresses) > 40
    Access(archive.path).set_password(PASSWORD)
    page.set_viewport_size({"width": PHONE, "height": 700})
    with serving(create_app(archive)) as site:
        faults = faults_of(page, f"{site}/desk")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("**/desk")
        faults += [fault for address in addresses for fault in faults_of(page, site + address)]
    assert faults == []
