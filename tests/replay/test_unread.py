"""What we cannot read costs only itself, is said, and accuses nobody."""

import pytest

from tests.replay.zines import FALL, NEXT_FALL, NEXT_SPRING, SEASONS, SPRING, edited, game, orders, played, record

CLEAN = game(*SEASONS)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("A Hol H,", "A Hol H (admiring the windmills),", "admiring the windmills"),
        ("(Gould): ", "(Gould): NMR, PAT STANDISH CALLED AS STANDBY; ", "STANDISH"),
        ("F Den H,", "F Den H, weeping into their herring,", "weeping"),
    ],
)
def test_plain_words_among_the_orders(old, new, words):
    found = played({2: (old, new)})
    assert (orders(found, "S1902M"), found.findings) == (orders(CLEAN, "S1902M"), ())
    (unread,) = record(found, "S1902M").unread
    assert (unread.power, words in unread.text) == ("Germany", True)


def test_an_address_beside_the_orders():
    found = played({2: ("Germany (Gould): ", "Germany\tGil Gould, 12 Acorn Street, Newtown 55555\t")})
    assert (orders(found, "S1902M"), found.findings) == (orders(CLEAN, "S1902M"), ())


def test_words_under_the_report_are_not_its_own():
    assert not record(game(SPRING + "\n[ Zine | Games | Email ]\n"), "S1901M").unread


def test_an_unread_order_puts_no_unit_on_the_board():
    found = played({2: ("A Tun H", "A Tun H, A Pxq-Zzv")})
    (italy,) = [holding for holding in record(found, "F1902M").position if holding.power == "Italy"]
    assert (len(italy.units), found.findings) == (4, ())


def test_a_convoy_in_unknown_words_is_no_proof_against_the_move():
    found = played({1: ("F Nth C A Yor-Bel", "F Nth ferries")})
    assert "error" not in {finding.verdict for finding in found.findings}


def test_a_missing_order_is_no_proof_against_the_move():
    found = played({1: ("F Nth C A Yor-Bel, ", "")})
    assert "error" not in {finding.verdict for finding in found.findings}


def test_no_such_unit_after_a_support_may_mean_the_supporter():
    found = played({2: ("F Lon-Eng", "F Eng S F Nth (nsu), F Lon-Eng")})
    assert not found.findings


def test_a_lost_thread_is_one_gap_and_no_finding():
    elsewhere = ("A Hol H, F Den H", "A Ruh H, F Hel H", "A Ven H, A Tun H", "A Apu H, A Naf H")
    found = played({2: elsewhere, 3: elsewhere})
    assert not found.findings
    assert record(found, "S1902M").unchecked == (
        "The units are not where our reading of the last season left them. The replay starts afresh here.",
    )


def test_a_game_joined_in_its_middle_says_what_it_took_on_trust():
    assert "taken as printed" in record(game(NEXT_SPRING, NEXT_FALL), "S1902M").unchecked[0]


def test_a_stale_heading_is_settled_by_the_position():
    found = played({2: ("Spring 1902", "Spring 1901")})
    assert [each.phase for each in found.phases] == [each.phase for each in CLEAN.phases]


def test_a_gm_who_skips_a_year_loses_no_season():
    later = (text.replace("1902", "1903") for text in (NEXT_SPRING, NEXT_FALL))
    found = game(SPRING, FALL, *later)
    assert (found.gaps, found.findings) == ((), ())


@pytest.mark.parametrize("heading", ["1980XY, W 01/S 02", "1980XY  Winter 1901/Spring 1902\nWinter 1901:"])
def test_winter_and_spring_under_one_heading(heading):
    builds = "\nAustria: Builds A Bud.\nItaly: Builds F Nap."
    fall = edited(FALL, " Builds A Bud.", "", " Builds F Nap.", "")
    found = game(SPRING, fall, edited(NEXT_SPRING, "1980XY  Spring 1902", heading + builds))
    assert (orders(found, "S1902M"), orders(found, "W1901A")) == (orders(CLEAN, "S1902M"), orders(CLEAN, "W1901A"))
