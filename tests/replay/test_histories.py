import pytest

from extract.source import IssueRef
from link.games import link_games
from replay.game import replay_game
from replay.history import Gap
from tests.replay.zines import (
    FALL,
    NEXT_FALL,
    NEXT_SPRING,
    SPRING,
    edited,
    files,
    game,
    games,
    orders,
    statements,
    verdicts,
)

WRONG = edited(NEXT_SPRING, "A Par-Bur, A Mar", "<u>A Par-Bur</u>, A Mar")
OTHER_PLAYERS = (
    "Abbot",
    "Kemp",
    "Eames",
    "Lisle",
    "Frost",
    "Munn",
    "Gould",
    "Noakes",
    "Irwin",
    "Orr",
    "Rudge",
    "Pyke",
    "Tovey",
    "Quill",
)


def moves(found):
    return [record.phase for record in found.phases if record.phase.endswith("M")]


def test_gaps_show_as_gaps():
    found = game(FALL, NEXT_FALL)
    assert found.gaps == (Gap("S1901M", "S1901M"), Gap("S1902M", "S1902M"))
    assert not found.findings


def test_a_reprint_does_not_double_a_season():
    reprint = (IssueRef("Digest", "9", 1981), statements(edited(SPRING, "Bud", "Eud")))
    (found,) = map(replay_game, link_games([*files(SPRING, FALL), reprint]))
    assert moves(found) == ["S1901M", "F1901M"]
    assert not found.superseded
    assert not any(order.note for order in found.phases[0].orders)


@pytest.mark.parametrize(
    "correction",
    [
        "Correction: in 1980XY, A Par-Bur should have succeeded. Sorry!",
        "1980XY: my mistake last time. The French army is in Burgundy, not Paris.",
        edited(NEXT_SPRING, "Spring 1902", "Spring 1902 (corrected)"),
    ],
)
def test_a_correction_replaces_the_first_report_and_both_are_kept(correction):
    found = game(SPRING, FALL, WRONG, f"{correction}\n\n{NEXT_FALL}")
    (finding,) = found.findings
    assert (finding.verdict, finding.sequel) == ("error", "corrected")
    assert "corrected in The Quill 4" in finding.message
    assert orders(found, "S1902M")["A PAR - BUR"] != "failed"
    assert "failed" in [order.published for order in found.superseded[0].orders if order.order == "A PAR - BUR"]


@pytest.mark.parametrize("heading", ["1980XV  Fall 1901", "1980XY  Fall 1907", "1980XY  F#ll 19#1", "", "80XY Fall 01"])
def test_a_garbled_heading_is_settled_by_players_and_position(heading):
    found = game(SPRING, edited(FALL, "1980XY  Fall 1901", heading, "Winter 1901", ""), NEXT_SPRING, NEXT_FALL)
    assert (found.id, moves(found)) == ("1980XY", ["S1901M", "F1901M", "S1902M", "F1902M"])
    assert not found.findings


def test_games_with_like_numbers_and_other_players_stay_apart():
    other = edited(SPRING, "1980XY", "1980XV", *OTHER_PLAYERS)
    assert [(found.id, moves(found)) for found in games(SPRING + other, FALL)] == [
        ("1980XV", ["S1901M"]),
        ("1980XY", ["S1901M", "F1901M"]),
    ]


def test_the_same_players_in_two_games_stay_apart():
    other = edited(SPRING, "1980XY", "1980XV", "A Vie-Tri", "A Vie-Boh")
    assert [found.id for found in games(SPRING + other, FALL)] == ["1980XV", "1980XY"]


def test_boardman_and_miller_numbers_are_told_apart():
    assert [(found.id, found.variant) for found in games("Both 1966AD and 1966Ad began that week.")] == [
        ("1966AD", False),
        ("1966Ad", True),
    ]


@pytest.mark.parametrize("cue", ["referred to", "refcrred to", "knewn"])
def test_a_renamed_game_keeps_its_history(cue):
    first = edited(SPRING, "1980XY", "Kestrel")
    found = game(first, f"Kestrel will from now on be {cue} as 1980XY.\n" + edited(FALL, *OTHER_PLAYERS))
    assert (found.id, found.names, moves(found)) == ("1980XY", ("Kestrel",), ["S1901M", "F1901M"])


def test_a_game_keeps_its_history_in_another_zine():
    moved = (IssueRef("Lifeboat", "40", 1981), statements(edited(FALL, "1980XY", "80XY (GM: Ann Lowe)")))
    (found,) = map(replay_game, link_games([moved, *files(SPRING)]))
    assert moves(found) == ["S1901M", "F1901M"]
    assert [(stop.zine, stop.gm) for stop in found.trail] == [("The Quill", None), ("Lifeboat", "Ann Lowe")]


def test_a_game_that_is_only_mentioned_has_a_trail():
    proposed, done = games(
        "If the players agree, 1977AT may be transferred to LIFEBOAT.\n\n1977BB has been moved to DRIFTWOOD."
    )
    assert [(stop.zine, stop.carried, stop.proposed) for stop in proposed.trail] == [
        ("Lifeboat", False, True),
        ("The Quill", False, False),
    ]
    assert (done.trail[0].zine, done.trail[0].carried, done.trail[0].source.line) == ("Driftwood", True, 3)


def test_a_flat_number_is_no_game():
    assert not games("Write to me at Apt. 66B, at 10AM or later, about the 1970s.")


@pytest.mark.parametrize(
    ("words", "result", "powers"),
    [
        ("The game ends in an A/E/F draw.", "draw", ("Austria", "England", "France")),
        (
            "The vote for a seven-way draw passes.",
            "draw",
            ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"),
        ),
        ("The others have agreed a concession to Russia.", "concession", ("Russia",)),
        ("This game is abandoned.", "abandoned", ()),
    ],
)
def test_endings(words, result, powers):
    found = game(SPRING, f"{FALL}\n{words}")
    assert (found.ending.result, found.ending.powers, found.ending.year) == (result, powers, 1901)
    assert not found.findings


@pytest.mark.parametrize(
    "words", ["A draw has been proposed; vote next time.", "The draw vote failed.", "Press:\nPARIS: Let us draw."]
)
def test_talk_of_an_ending_is_none(words):
    assert game(SPRING, f"{FALL}\n{words}").ending is None


def test_a_win_is_checked_against_the_replay():
    found = game(SPRING, f"{FALL}\nRussia wins!")
    assert verdicts(found) == [("W1901A", "unclear", "ending")]


def test_a_chart_of_the_whole_game_is_checked():
    chart = "1980XY centres\n\n          01 02 03\nAustria    4  4  5\nEngland    6  5  5\n"
    (finding,) = game(SPRING, FALL, chart).findings
    assert (finding.verdict, finding.phase) == ("misprint", "W1901A")
    assert "England 6 centres in 1901; the replay gives 5" in finding.message


def test_winter_printed_with_the_next_spring():
    moves_only, winter = FALL.split("Supply centres, Winter 1901:")
    found = game(SPRING, moves_only, f"1980XY Winter 1901{winter}\n{NEXT_SPRING.replace('1980XY', '')}")
    assert len(orders(found, "W1901A")) == 12
    assert moves(found) == ["S1901M", "F1901M", "S1902M"]
    assert not found.findings


def test_an_archivist_can_merge_and_split_games():
    held = files(SPRING, edited(FALL, "1980XY", "1979AA", *OTHER_PLAYERS), NEXT_SPRING)
    assert [dossier.id for dossier in link_games(held, merges=[("1979AA", "1980XY")])] == ["1979AA"]
    apart = [("1980XY", held[2][1].reports[0].source.sha256)]
    assert [dossier.id for dossier in link_games(files(SPRING, FALL, NEXT_SPRING), splits=apart)] == [
        "1980XY",
        "1980XY (2)",
    ]


def test_games_that_are_only_mentioned_can_be_merged():
    (dossier,) = link_games(files("1966AB is late.", "So is 1966AC."), merges=[("1966AC", "1966AB")])
    assert (dossier.id, dossier.names) == ("1966AB", ("1966AC",))


def test_missing_issues_are_a_gap_even_where_the_units_have_hardly_moved():
    year_on = (edited(text, "1902", "1903") for text in (NEXT_SPRING, NEXT_FALL))
    spring, fall = (text.replace("A Hol H", "A Ruh H") for text in year_on)
    unrelated = "No games this time."
    found = game(SPRING, FALL, unrelated, unrelated, spring, fall)
    assert [(gap.first, gap.last) for gap in found.gaps] == [("S1902M", "F1902M")]
    assert not found.findings


def test_a_later_winter_is_not_held_against_the_last_season_before_missing_issues():
    winter = "1980XY  Winter 1902\nAustria: Builds A Tri.\nFrance: Builds A Par.\nItaly: Builds A Ven."
    found = game(SPRING, FALL, "No games this time.", "Nor this.", winter)
    assert not found.findings
    assert "A TRI B" not in orders(found, "W1901A")


def test_a_missing_issue_may_have_put_a_unit_right():
    moved = [text.replace("A Hol H", "A Ruh H") for text in (NEXT_SPRING, NEXT_FALL)]
    assert verdicts(game(SPRING, FALL, *moved)) == [("S1902M", "error", "unit")]
    assert "error" not in {finding.verdict for finding in game(SPRING, FALL, "No games this time.", *moved).findings}


def test_a_unit_seen_once_may_have_been_misprinted():
    spring, next_spring = (edited(NEXT_FALL, "Fall 1902", f"Spring {year}") for year in (1902, 1903))
    found = game(edited(spring, "A Hol H", "A Ruh H"), NEXT_FALL, next_spring)
    assert verdicts(found) == [("F1902M", "unclear", "unit")]
