import pytest

from extract.records.numbers import read_run
from extract.source import IssueRef, Source
from link.missing import Break, Claim, wanted_of

SOURCE = Source("other.txt", "0", 1, 7)


def held(*numbers):
    return [IssueRef("Bowsprit", number) for number in numbers]


def claim(run):
    return Claim(read_run(run).issues, "cited in Snafu 2", SOURCE)


@pytest.mark.parametrize(
    ("numbers", "ranges"),
    [
        (["4", "6", "10"], "1-3, 5, 7-9"),
        (["1", "2/3", "5"], "4"),
        (["1", "3.5"], "2-3"),
        (["I.1", "I.4", "III.3"], "I.2-3, II.1, III.1-2"),
        (["3", None, "Christmas special", "3"], "1-2"),
        (["412"], "1-411"),
        (["301", "303"], "1-300, 302"),
        (["1", "3", "811"], "2"),
    ],
)
def test_gaps_in_a_run(numbers, ranges):
    assert wanted_of("Bowsprit", held(*numbers)).ranges == ranges


def test_a_whole_run_wants_nothing():
    assert wanted_of("Bowsprit", held("0", "1", "2")) is None


def test_each_issue_has_its_reason():
    wanted = wanted_of("Bowsprit", held("1", "3"), [claim("6")])
    assert [(reason.issues, reason.why, reason.source) for reason in wanted.reasons] == [
        ("2", "a gap in the run: the archive holds 3", None),
        ("4-5", "a gap in the run: 6 is cited in Snafu 2", SOURCE),
        ("6", "cited in Snafu 2", SOURCE),
    ]


def test_one_misread_number_invents_nothing():
    wanted = wanted_of("Bowsprit", held("1", "2"), [claim("829")])
    assert wanted.issues == ("829",)
    assert "may be misread" in wanted.reasons[0].why
    assert wanted_of("Bowsprit", held("1", "2"), [claim("1-311")]) is None
    assert wanted_of("Bowsprit", held("1", "2"), [claim("829"), claim("829")]).issues == ("829",)
    assert len(wanted_of("Bowsprit", held("1"), [claim("200"), claim("204")]).issues) == 203


def test_a_long_leap_is_believed_if_the_years_allow_it():
    assert wanted_of("Bowsprit", [IssueRef("Bowsprit", "1", 1970), IssueRef("Bowsprit", "200", 1985)]).ranges == "2-199"


def test_issues_that_close_a_game_come_first():
    wanted = wanted_of("Bowsprit", held("3", "6"), breaks=[Break("1975Z", "Bowsprit", "3", "6")])
    assert wanted.first == ("4", "5")
    assert wanted.reasons[0].games == ("1975Z",)


def test_an_unnumbered_issue_fills_the_gap_of_its_date():
    run = [IssueRef("Bowsprit", "1", 1975, 1), IssueRef("Bowsprit", None, 1975, 2), IssueRef("Bowsprit", "3", 1975, 3)]
    assert wanted_of("Bowsprit", run) is None


def test_marks_and_zines_that_are_only_named():
    assert wanted_of("Bowsprit", held("5"), on_paper={"1", "7"}, never={"2"}).ranges == "3-4, 6"
    named = wanted_of("Bowsprit", [], [Claim((), "named in Snafu 2", SOURCE)])
    assert (named.all, named.ranges, named.reasons[0].source) == (True, "(all)", SOURCE)
