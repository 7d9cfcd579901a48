# ruff: noqa: F811
import pytest
from playwright.sync_api import expect

from api.app import create_app
from tests.api.browser import browser, page, serving  # noqa: F401

expect.set_options(timeout=30_000)
MAP = ".map .frame img"


@pytest.fixture(scope="module")
def site(library):
    with serving(create_app(library)) as address:
        yield address


def width(picture):
    return picture.evaluate("async (picture) => (await picture.decode(), picture.getBoundingClientRect().width)")


def test_a_game_is_stepped_through_without_a_reload_to_a_finding(page, site):
    page.goto(f"{site}/games/1974ZQ/")
    expect(page.locator("svg.chart")).to_contain_text("Turkey")
    page.get_by_role("link", name="Play through").click()
    page.get_by_role("button", name="Zoom in").click()
    page.get_by_label("By the rules").check()
    page.evaluate("window.isSamePage = true")
    zoomed = width(page.locator(MAP))
    page.locator("h1").click()
    for season in ("Fall 1901", "Winter 1901", "Spring 1902"):
        page.keyboard.press("ArrowRight")
        expect(page.locator("h1")).to_have_text(season)
    assert page.evaluate("window.isSamePage") and page.url.endswith("/S1902M/") and width(page.locator(MAP)) == zoomed
    assert page.locator(MAP).get_attribute("src").endswith("/S1902M/by-the-rules.svg")
    expect(page.locator("figcaption")).to_contain_text("not from the page", use_inner_text=True)
    page.go_back()
    expect(page.locator(".estates")).to_contain_text("Tunis (gained)")
    page.go_forward()
    expect(page.locator("tr.differs", has_text="A Hol-Bel")).to_contain_text("failed")
    page.get_by_role("link", name="1974ZQ, Spring 1902").click()
    expect(page.locator(".maps h3")).to_have_text(["As published", "By the rules"])
    page.locator(".excerpt figcaption a").click()
    expect(page.locator("#text .picked")).to_contain_text("A Hol-Bel")


def test_a_game_plays_itself_to_its_end(page, site, library):
    *_, third_last, _, last = (record.phase for record in library.game("1974ZQ").phases)
    page.goto(f"{site}/games/1974ZQ/S1901M/")
    page.get_by_label("Go to a season").select_option(f"../{third_last}/")
    page.wait_for_url(f"**/{third_last}/")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.wait_for_url(f"**/{last}/")
    expect(page.get_by_role("button", name="Play")).to_be_disabled()


def test_on_a_phone_the_map_and_a_crop_open_legible_and_can_be_dragged_and_pinched(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{site}/games/1974ZQ/S1902M/")
    frame, picture = page.locator(".map .frame"), page.locator(MAP)
    assert width(picture) * 26 / 2000 > 11.5 and page.evaluate("document.documentElement.scrollWidth") <= 360
    frame.hover()
    box, left = frame.bounding_box(), frame.evaluate("(frame) => frame.scrollLeft")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    page.mouse.move(x + 60, y)
    page.mouse.up()
    assert frame.evaluate("(frame) => frame.scrollLeft") == pytest.approx(left - 60, abs=2)
    before, fingers = width(picture), page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        points = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert width(picture) == pytest.approx(2 * before, rel=0.05)
    page.get_by_role("button", name="Whole picture").click()
    assert width(picture) < 360
    page.get_by_role("link", name="1974ZQ, Spring 1902").click()
    page.wait_for_load_state()
    assert width(page.locator(".excerpt img")) > 700
