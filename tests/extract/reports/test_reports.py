import pytest

from tests.replay.zines import FALL, SPRING, edited, game, games, orders, statements

OPENING = orders(game(SPRING), "S1901M")
BODY = SPRING.partition("1901\n")[2]


def same_opening(text):
    return orders(game(text), "S1901M") == OPENING


def test_the_opening_is_read_whole():
    assert len(OPENING) == 22
    assert OPENING["F STP/SC - BOT"] == "succeeded"
    assert OPENING["F SEV - BLA"] == "failed"


@pytest.mark.parametrize(
    ("heading", "game_id"),
    [
        ("1980XY - Spring, 1901", "1980XY"),
        ("SPRING 1901 (1980 XY)", "1980XY"),
        ("80XY  Spring '01", "1980XY"),
        ('"Kestrel" (1980XY)\nGM: Ann Lowe\n\nS1901M', "1980XY"),
        ("Game 1980-XY\n\nTHE GUNS OPEN UP!\n\nSpring O1", "1980XY"),
        ("l98OXY   5pring l9Ol", "1980XY"),
        ("QUILL 80/2.\n\nSpring 1901.\n\nThe moves:", "Quill 80/2"),
        ("GAME 12: Spring 1901", "The Quill Game 12"),
        ("Kestrel  Spring 1901", "Kestrel"),
        ("1980XY", "1980XY"),
    ],
)
def test_headings(heading, game_id):
    assert game(f"{heading}\n{BODY}").id == game_id
    assert same_opening(f"{heading}\n{BODY}")


@pytest.mark.parametrize(
    "heading",
    ["FRANCE (Fay Frost):", "France - Fay Frost:", "FRANCE: Fay Frost\n", "Fay Frost (France):", "FRA (Fay Frost):",
     "France (Frost, Fay);", "Fr ance {Fay Frost):", "FRANCE\n(Fay Frost)\n", "France/Fay Frost\n",
     "France [Fay Frost]"],
)  # fmt: skip
def test_power_headings(heading):
    text = edited(SPRING, "France (Frost):", heading)
    assert statements(text).reports[0].players["France"] == "Fay Frost"
    assert same_opening(text)


@pytest.mark.parametrize("of", ["of", "OF", "ef", "ot", "0f"])
def test_another_games_winter_is_not_added_to_the_report_before_it(of):
    winter = f"\nResults for Winter {of} 1906.  (Teal, 1979AB)\nRussia: Builds an army in Moscow.\n"
    reports = statements(SPRING + winter).reports
    assert [(report.season, report.year) for report in reports] == [("spring", 1901), ("winter", 1906)]


@pytest.mark.parametrize("lead", ["Results for", "Resu1ts for", "Rcsults for", "Results fon"])
def test_a_slip_before_the_season_does_not_lose_the_heading(lead):
    found = game(edited(FALL, "1980XY  Fall 1901", f"{lead} Fall of 1907.  (Fox, 1980XY)"))
    assert (found.id, found.names, found.phases[0].phase) == ("1980XY", ("Fox",), "F1907M")


@pytest.mark.parametrize("fleet", ["fleet", "flect", "f1eet"])
def test_the_article_before_a_damaged_fleet_is_not_an_army(fleet):
    found = game(edited(FALL, "Builds F Smy", f"Builds a {fleet} in Smyrna"))
    assert "F SMY B" in orders(found, "W1901A")


def test_a_nation_at_the_start_of_a_line_is_no_heading():
    text = edited(SPRING, "A Con-Bul, A Smy-Con,", "A Con S\n    Russian F(ELA)-Bul (nso), A Smy-Arm,")
    (record,) = game(text).phases
    assert [order.power for order in record.orders if order.order == "A SMY - ARM"] == ["Turkey"]
    assert statements(text).reports[0].sections[-1].power == "Turkey"


def test_a_name_in_the_margin_inside_an_order():
    text = edited(
        SPRING, "Russia (Rudge): A Mos-Ukr, A War-Gal,", "RUSSIA:    A Mos-Ukr, A\n(Rudge,    War-\nRita)      Gal,"
    )
    assert statements(text).reports[0].players["Russia"] == "Rita Rudge"
    assert same_opening(text)


def test_a_run_on_paragraph():
    assert same_opening(" ".join(SPRING.split()).replace("(Irwin", "(Ida\nIrwin"))


def test_doubled_lines():
    line = "Italy (Irwin): A Ven H, A Rom-Apu, F Nap-Ion.\n"
    (record,) = game(edited(SPRING, line, line + line.replace("Rom", "Rcm"))).phases
    assert len(record.orders) == 22


@pytest.mark.parametrize("ruin", ["", "Xq#zn (Gould):"])
def test_a_lost_heading(ruin):
    (record,) = game(edited(SPRING, "Germany (Gould):", ruin)).phases
    assert [order.order for order in record.orders if order.power == "Germany"] == [
        "A MUN - BUR",
        "A BER - KIE",
        "F KIE - DEN",
    ]


def test_press_that_cuts_through_a_report():
    press = "\n\nPARIS: We shall play A Par-Pic and F Bre-Eng in Spring 1902, and you will be sorry.\n\n"
    assert same_opening(edited(SPRING, " A Mar-Spa,", press + "A Mar-Spa,", "Italy (", press + "Italy ("))


def test_a_report_that_runs_over_a_page_break():
    assert same_opening(edited(SPRING, "A Smy-Con,", "A Smy-\n\fThe Quill, page two\n\nCon,"))


@pytest.mark.parametrize(
    "press",
    [
        "Press:\nANKARA: Next time it is\nA Con-Bul, F Ank-Con, A Smy-Arm.",
        "My perpetual orders are: A Bul H, A Con H, F Ank H, F Ion H, F Aeg S F Ion, A Ser H.",
        "Press:\nGermany: A Mun-Ruh, A Kie-Hol would have been wiser, I now see.",
    ],
)
def test_orders_quoted_after_a_report(press):
    assert len(game(f"{SPRING}\n{press}").phases[0].orders) == 22


@pytest.mark.parametrize(
    "article",
    [
        "Take this case: RUS: A Rum-Bul, F Bla (S) A Rum-Bul; TUR: A Bul-Rum, A Con-Bul. What happens?",
        "In 1975Q, in Fall 1903, the two of them wrote these orders:\n\nEngland: F Nth-Den\nRussia: F Ska-Den",
        "THE LEPANTO\n\nSpring 1901\nItaly: A Ven H, A Rom-Apu, F Nap-Ion\nAustria: F Tri-Alb, A Bud-Ser",
        "A sample game\n\nSpring 1901\n"
        + "\n".join(line.split(" (")[0] + ":" + line.partition(":")[2] for line in BODY.splitlines()),
    ],
)
def test_articles_are_not_reports(article):
    assert not [found for found in games(article) if found.phases]


@pytest.mark.parametrize(
    "text",
    [
        edited(SPRING, "1980XY", "1980Bcv"),
        edited(SPRING, "1980XY", "Kestrel (Youngstown)"),
        "Kestrel Spring 1901\nZEMBLA (Ames): A Qux-Wib, F Zog-Kep\nOZ (Bell): A Vug-Qux, A Jix H\n"
        "LILLIPUT (Cole): F Kep-Yig, A Wob-Vug\nEREWHON (Dunn): A Zub H, A Quo-Jix",
    ],
)
def test_a_variant_with_no_board_keeps_its_orders_and_accuses_nobody(text):
    found = game(text.replace("F Tri-Alb", "<u>F Tri-Alb</u>"))
    assert found.variant
    assert all(finding.verdict == "unclear" for finding in found.findings)
    assert all(order.order for order in found.phases[0].orders)
    assert all(order.printed for order in found.phases[0].orders)


@pytest.mark.parametrize(
    "line",
    [
        "Austria: Bud, Tri, Ser, Gre, ~~Vie~~ (4). Builds A Bud.",
        "A: +Ser, +Gre, Bud, Tri, -Vie = 4; Gains 1. Builds A(Bud).",
        "AUSTRIA   4  Budapest, Trieste, Serbia, Greece. Builds an army in Budapest.",
        "Austria: Home, Ser, Gre. Loses Vie. (4) +A Bud",
        "Austria (4): Bud Tri Ser Gre; A Bud built.",
    ],
)
def test_chart_lines(line):
    found = game(SPRING, edited(FALL, "Austria: Bud, Tri, Ser, Gre = 4. Builds A Bud.", line))
    assert not found.findings
    assert found.phases[-1].position[0].centres == ("BUD", "GRE", "SER", "TRI")
    assert "A BUD B" in orders(found, "W1901A")


def test_a_missed_move_is_recorded():
    assert game(edited(SPRING, "A Ven H, A Rom-Apu, F Nap-Ion.", "NMR! All units hold.")).phases[0].nmr == ("Italy",)


def test_every_order_knows_its_line():
    order = game(SPRING).phases[0].orders[3]
    assert (order.printed, order.source.page, order.source.line) == ("F Lon-Nth", 1, 4)
