"""Every rule switch, from a printed report to the verdict."""

import pytest

from adjudicator.rules import preset
from replay.game import check_reports
from tests.adjudicator.helpers import play
from tests.adjudicator.test_switches import MOVEMENT
from tests.replay.zines import FALL, NEXT_SPRING, SPRING, edited, game, played, statements, verdicts

EXAMPLES = [
    pytest.param(switch, setting, orders, unordered, id=f"{switch}={setting}")
    for switch, orders, unordered, results in MOVEMENT
    for setting in results
    # A report that joins a game in its middle cannot show a unit that it does not print.
    if not unordered
]


def report_of(resolution):
    lines = ["1980XY Spring 1905"]
    for province, outcome in resolution.outcomes.items():
        result = "succeeds" if outcome.succeeded else "fails"
        dislodged = ", dislodged" * (province in resolution.dislodged)
        lines.append(f"{outcome.order.unit.power}: {outcome.order} ({result}{dislodged})")
    return "\n".join(lines)


@pytest.mark.parametrize(("switch", "setting", "orders", "unordered"), EXAMPLES)
def test_a_gm_who_follows_the_games_own_rule_is_right(switch, setting, orders, unordered):
    resolution = play(orders, unordered, **{switch: setting})
    rules = preset("2023").with_switches({switch: setting})
    (found,) = check_reports(statements(report_of(resolution), all_reports=True), rules)
    assert not found.findings
    assert [order.replayed for order in found.phases[0].orders] == [o.published for o in found.phases[0].orders]


@pytest.mark.parametrize(
    ("switch", "changes"),
    [
        (
            "implicit_orders",
            {2: ("A Par-Bur, A Mar S", "A Mar S")},
        ),
        (
            "unordered_hold_support",
            {
                2: ("<u>A Vie H</u> (ret-Gal), ", "", "A Ukr H", "A Ukr H, A Vie unordered (ret-Gal)"),
            },
        ),
    ],
)
@pytest.mark.parametrize("setting", [True, False])
def test_a_switch_on_unordered_units_accuses_nobody(switch, changes, setting):
    found = played(changes, rules=preset("1971").with_switches({switch: setting}))
    is_other_rule = switch == "implicit_orders" and not setting
    assert [finding.verdict for finding in found.findings] == ["rule-difference"] * is_other_rule


# Russia passes through Vienna in Spring and leaves it in Fall, and so Austria loses it only under the raid rule.
RAID = (
    edited(SPRING, "A War-Gal", "A War-Sil"),
    edited(
        FALL,
        "A Gal-Vie", "A Sil-Boh", "Bud, Tri, Ser, Gre = 4. Builds A Bud", "Bud, Tri, Vie, Ser, Gre = 5. Builds A Bud",
        "War, Vie, Rum, Swe = 7. Builds A Mos, A War, A Sev", "War, Rum, Swe = 6. Builds A Mos, A War",
    ),
    """
1980XY  Spring 1902
Austria (Abbot): A Tri H, A Bud H, A Ser H, F Gre H.
England (Eames): F Nth H, F Nwy H, A Bel H, F Lon H, F Edi H.
France (Frost): A Par H, A Mar H, A Spa H, F Por H, F Bre H.
Germany (Gould): A Mun H, A Hol H, F Den H, A Ber H, F Kie H.
Italy (Irwin): A Ven H, A Tun H, F Ion H, F Nap H.
Russia (Rudge): A Ukr H, A Boh-Vie, F Rum H, F Swe H, A Mos H, A War H.
Turkey (Tovey): A Bul H, A Con H, F Bla H, F Smy H.
""",
)  # fmt: skip
RAIDED_CHART = """
Supply centres, Winter 1902:
Austria: Bud, Tri, Ser, Gre = 4.
England: Edi, Lon, Lvp, Nwy, Bel = 5.
France: Bre, Mar, Par, Spa, Por = 5.
Germany: Ber, Kie, Mun, Den, Hol = 5.
Italy: Nap, Rom, Ven, Tun = 4.
Russia: Mos, Sev, StP, War, Rum, Swe = 6.
Turkey: Ank, Con, Smy, Bul = 4.
"""


@pytest.mark.parametrize(("raid", "expected"), [(True, []), (False, [("F1902M", "rule-difference", "centre")])])
def test_a_chart_that_follows_the_spring_raid(raid, expected):
    fall = edited(RAID[2], "Spring", "Fall", "A Boh-Vie", "A Vie-Gal") + RAIDED_CHART
    found = game(*RAID, fall, rules=preset("1961").with_switches({"spring_raid": raid}), year=1968)
    assert verdicts(found) == expected


def test_a_support_that_names_the_wrong_coast_may_be_voided():
    changes = {
        2: (
            "A Spa-Gas, F Por-Spa(sc)", "A Spa-Gas, F Por H",
            "A Tun H, F Ion H, F Nap-Tys", "A Tun H, F Ion H, F Nap-Tys",
        ),
        3: (
            "A Gas H, F Spa(sc) H", "A Gas S F Por-Spa(sc), <u>F Por-Spa(nc)</u>",
            "F Eng H", "F Eng H", "A Mar H", "<u>A Mar-Spa</u>",
        ),
    }  # fmt: skip
    assert "error" not in {finding.verdict for finding in played(changes).findings}


def test_a_game_takes_its_rules_from_its_number():
    assert game(SPRING.replace("1980XY", "1968XY"), year=None).rules == "1961"


def test_a_house_number_dates_a_game_too():
    assert game(SPRING.replace("1980XY", "Quill 69/1"), year=None).rules == "1961"


def test_mail_dates_a_game_that_has_no_number():
    mail = "Date: Mon, 3 Mar 1997 10:00:00\n" + edited(SPRING, "1980XY  Spring 1901", "Heron, Spring 1901")
    assert game(mail, year=None).rules == "1982"


def test_a_game_that_nothing_dates_has_unknown_rules():
    texts = (text.replace("1980XY ", "Heron,") for text in (SPRING, FALL, NEXT_SPRING))
    found = game(*texts, year=None)
    assert (found.rules, found.findings) == (None, ())
