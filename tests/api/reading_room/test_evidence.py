"""What the pages of seasons and findings say was printed, and what they say that the rules give."""

import re
from html import unescape

import pytest

from dipzine import Archive
from dipzine.queries.reviews import finding_id
from dipzine.wording import rule_sentence
from tests.api.reading_room.helpers import client_of
from tests.dipzine.helpers import write

SPRING = """1975QC   Spring 1901

AUSTRIA: A Vie-Gal, A Bud-Ser, F Tri H.
ENGLAND: F Lon-Nth, F Edi-Nwg, A Lvp-Yor.
FRANCE: A Par-Bur, A Mar-Spa, F Bre-Mid.
GERMANY: A Mun-Ruh, A Ber-Kie, F Kie-Den.
ITALY: A Ven-Tyr, A Rom-Ven, F Nap-Ion.
RUSSIA: A War-Ukr, A Mos H, <u>F Sev-Bla</u>, F StP(sc)-Bot.
TURKEY: A Con-Bul, A Smy-Con, <u>F Ank-Bla</u>.
"""
# Trieste retreats to a province that is occupied, and England builds outside its home centres.
FALL = """1975QC   Fall 1901

AUSTRIA: A Gal H, A Ser-Alb, F Tri H (dislodged, retreats to Alb).
ENGLAND: F Nth H, F Nwg-Nwy, A Yor-Wal.
FRANCE: A Bur-Bel, A Spa H, F Mid-Por.
GERMANY: A Ruh H, A Kie-Hol, F Den H.
ITALY: A Tyr S A Ven-Tri, A Ven-Tri, F Ion-Tun.
RUSSIA: A Ukr-Rum, A Mos H, <u>F Sev-Bla</u>, F Bot-Swe.
TURKEY: A Bul-Gre, A Con-Bul, <u>F Ank-Bla</u>.

Supply centres

AUSTRIA: Vie, Bud (2).
ENGLAND: Lon, Edi, Lvp, Nwy (4). Builds A Yor.
FRANCE: Par, Mar, Bre, Spa, Por, Bel (6). Builds A Par.
GERMANY: Ber, Kie, Mun, Den, Hol (5).
ITALY: Rom, Nap, Ven, Tri, Tun (5).
RUSSIA: Mos, StP, War, Sev, Rum, Swe (6).
TURKEY: Con, Ank, Smy, Bul, Gre (5).
"""
# Tyrolia's support is cut from Munich, so Venice should not have fallen.
BATTLE = """1975QD   Spring 1903

AUSTRIA: A Tyr S A Tri-Ven, {}, A Bud H.
ENGLAND: F Nth H, <u>F Lon-Nth</u>, A Yor H.
FRANCE: A Par-Pic, A Mar H, F Bre H.
GERMANY: <u>A Mun-Tyr</u>, A Ber H, F Kie H.
ITALY: A Ven H{}, F Nap H.
RUSSIA: A War H, A Mos H, F Sev H.
TURKEY: A Con H, A Smy H, F Ank H.
"""
APOLOGY = "Correction: my apologies to Italy. Here is the season as it should have been."


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("judged")
    wrong, right = BATTLE.format("A Tri-Ven", " (dislodged, retreats to Apu)"), BATTLE.format("<u>A Tri-Ven</u>", "")
    issues = (f"{SPRING}\n{wrong}", f"{APOLOGY}\n\n{right}\n{FALL}")
    heading = "THE QUINCE COURIER     No. {}     March 1975\n\nUnderlined moves fail.\n\n"
    archive = Archive(folder / "archive")
    archive.ingest([write(folder, f"{n}.txt", heading.format(n) + text) for n, text in enumerate(issues, 1)], workers=1)
    return archive


def rows(page):
    """The text of each row of the page's tables, with a bar between its cells."""
    cells = (re.sub(r"</t[dh]>", "|", row) for row in re.findall(r"<tr.*?</tr>", page, re.DOTALL))
    return [" ".join(unescape(re.sub(r"<[^>]+>", "", row)).split()).replace("| ", "|").strip("| ") for row in cells]


def page_of(archive, fault):
    (finding,) = (each for each in archive.findings() if each.fault == fault)
    return client_of(archive).get(f"/findings/{finding_id(finding)}/").text


def test_a_retreat_is_shown_in_its_own_words_with_the_moves_that_closed_its_way(judged):
    shown = rows(page_of(judged, "retreat"))
    (retreat,) = (row for row in shown if "F TRI retreats to ALB" in row)
    assert "retreats to Alb" in retreat and "F Tri H" not in retreat and retreat.endswith("made|failed (differs)")
    assert "Albania was occupied." in shown and any("A Ser-Alb" in row for row in shown)


def test_a_build_has_the_rules_answer_and_a_winter_lists_the_centres(judged):
    assert "Yorkshire is not a home centre of England." in rows(page_of(judged, "build"))
    winter = rows(client_of(judged).get("/games/1975QC/W1901A/").text)
    assert "A Par|Build A PAR|made|succeeded" in winter
    assert any(
        re.match(r"Austria \(2\)\|Budapest, Vienna. Lost Trieste. As printed: .*Vie, Bud", row) for row in winter
    )


def test_a_corrected_finding_shows_the_first_printing_the_cut_support_and_the_correction(judged):
    before, after = page_of(judged, "dislodgement").split("What followed")
    assert "Austria: A Tri-Ven|A TRI - VEN|succeeded|failed (differs)" in rows(before)
    assert any("A Mun-Tyr" in row for row in rows(before)) and not any("A Par-Pic" in row for row in rows(before))
    assert "Austria: A Tri-Ven|A TRI - VEN|failed|failed" in rows(after) and "1975QD   Spring 1903" in after
    assert "first printed otherwise" in client_of(judged).get("/games/1975QD/S1903M/").text


def test_the_rules_answer_to_a_build_goes_with_its_dismissed_finding(judged):
    (finding,) = (each for each in judged.findings() if each.fault == "build")
    change = judged.review(finding_id(finding), "dismissed")
    client = client_of(judged)
    assert "not a home centre" not in client.get("/games/1975QC/W1901A/").text + client.get("/api/v1/games/1975QC").text
    judged.undo(change.id)


def test_a_rule_switch_is_put_in_words():
    assert rule_sentence("wells_extension").startswith("Today’s rulebook follows the Wells extension. A unit")
