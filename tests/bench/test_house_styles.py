import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from adjudicator.board import BOARD, Power
from adjudicator.movement import resolve
from adjudicator.orders import parse_order
from adjudicator.outcomes import Reason
from adjudicator.rules import edition_of, preset
from bench.house_styles import STYLES, print_orders
from bench.house_styles.records import Kind
from bench.house_styles.scoring import ALL, score
from bench.house_styles.zines import publish, write_set

IN_MOVES = {Kind.WRONG_MOVE, Kind.MISSED_DISLODGEMENT, Kind.FALSE_DISLODGEMENT}
IN_POSITION = {Kind.VANISHES, Kind.APPEARS, Kind.CHANGES_TYPE}


@pytest.fixture(scope="module")
def issues():
    planted = Counter()
    return [issue for style in STYLES.values() for issue in publish(style, 7, planted)]


@pytest.fixture(scope="module")
def seasons(issues):
    return [season for issue in issues for season in issue.seasons]


def real(report):
    return [entry for entry in report.entries if entry.reason is not Reason.NO_SUCH_UNIT]


def kind_of(report):
    return report.error and report.error.kind


def left_on_board(report):
    units = [replace(entry.unit, location=entry.ends) for entry in report.entries if entry.ends]
    units = [unit for unit in units if not any(unit in account.removals for account in report.accounts)]
    return units + [unit for account in report.accounts for unit in account.builds]


def test_every_kind_of_error_is_planted(seasons):
    assert {kind_of(season.report) for season in seasons} == {None, *Kind}


def test_published_positions_can_exist(seasons):
    for season in seasons:
        units = left_on_board(season.report)
        assert len({unit.province for unit in units}) == len(units)
        assert all(BOARD.can_stand(unit.kind, unit.location) for unit in units)


def test_moves_are_ruled_rightly_unless_the_key_says_otherwise(seasons):
    for season in seasons:
        entries = real(season.report)
        rules = preset(edition_of(int(season.game[:4])))
        truth = resolve([entry.unit for entry in entries], [entry.order for entry in entries], rules)
        wrong = {
            here
            for entry in entries
            for here in [entry.unit.province]
            if (entry.arrives, entry.dislodged) != (truth.moved.get(here), here in truth.dislodged)
        }
        assert bool(wrong) == (kind_of(season.report) in IN_MOVES)
        assert not wrong or wrong <= season.report.error.provinces


def test_games_go_on_from_the_published_position_and_errors_have_clean_neighbours(seasons):
    confirmed = 0
    for before, after in pairwise(sorted(seasons, key=lambda season: (season.game, season.report.phase))):
        if before.game == after.game and before.report.phase.next_movement() == after.report.phase:
            changed = set(left_on_board(before.report)) ^ {entry.unit for entry in real(after.report)}
            expected = after.report.error.provinces if kind_of(after.report) in IN_POSITION else set()
            assert {unit.province for unit in changed} == expected
            confirmed += bool(before.report.error and not after.report.error)
    assert confirmed == sum(bool(season.report.error) for season in seasons)


def test_a_seed_fixes_the_zine_and_slips_touch_only_its_text():
    style = STYLES["dotted-line"]
    clean, again, slipped = (publish(style, 3, Counter(), slips=slips) for slips in (False, False, True))
    assert clean == again
    assert [issue.seasons for issue in slipped] == [issue.seasons for issue in clean]
    assert slipped[0].text != clean[0].text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("underline-courier", "<u>A Vie-Gal</u>"),
        ("plain-word-post", "F(StP) sc - GoB"),
        ("capital-terminus", "A VIE-gal"),
        ("upper-case-clarion", "a vie-gal"),
        ("judge-advocate", "Austria: Army Vienna -> Galicia.  (*bounce*)"),
        ("numbered-regiment", "2F St. Petersburg SC to Gulf of Bothnia"),
        ("mutual-support", "A(Ber) MS A(Mun)"),
        ("slash-and-burn", "A Ber SA Mun"),
        ("dotted-line", "A Ber. (S) A Mun."),
    ],
)
def test_print_orders(name, expected):
    given = {
        Power.AUSTRIA: ["A VIE - GAL"],
        Power.GERMANY: ["A BER S A MUN", "A MUN S A BER"],
        Power.RUSSIA: ["A WAR - GAL", "F STP/SC - BOT"],
    }
    orders = [parse_order(power, text) for power, texts in given.items() for text in texts]
    assert expected in print_orders(STYLES[name], orders)


def test_the_key_scores_full_marks_and_each_fault_counts(issues, tmp_path):
    write_set(tmp_path, issues)
    orders, errors = (
        [json.loads(line) for line in (tmp_path / "key" / f"{name}.jsonl").read_text().splitlines()]
        for name in ("orders", "errors")
    )
    assert {row["file"] for row in orders + errors} == {path.stem for path in (tmp_path / "issues").iterdir()}
    games = [{"id": row["game"], "names": [], "phases": [{"phase": row["phase"], "orders": [row]}]} for row in orders]
    findings = [row | {"verdict": "error", "message": "", "source": row} for row in errors]
    assert score(issues, {"games": games, "findings": findings}).misses == []

    findings[0] |= {"phase": "S1901M"}
    findings[1] |= {"verdict": "unclear"}
    tally = score(issues, {"games": games[1:], "findings": findings})
    assert (tally.orders[ALL] - tally.read[ALL], tally.errors[ALL] - tally.found[ALL], tally.false[ALL]) == (1, 2, 1)
