import pytest

from extract.source import IssueRef
from link.wanted import shelf_order, wanted_issues


@pytest.mark.parametrize(
    ("held", "ranges"),
    [
        (["4", "6", "10"], "1-3, 5, 7-9"),
        (["1", "2/3", "5"], "4"),
        (["1", "3.5"], "2-3"),
        (["I.1", "I.4", "III.3"], "I.2-3, II.1, III.1-2"),
        (["3", None, "Christmas special", "3"], "1-2"),
    ],
)
def test_missing_numbers_as_ranges(held, ranges):
    (wanted,) = wanted_issues(IssueRef("Bowsprit", number) for number in held)
    assert wanted.ranges == ranges


def test_whole_runs_and_unidentified_files_want_nothing():
    assert wanted_issues([IssueRef("Bowsprit", "0"), IssueRef("Bowsprit", "1"), IssueRef(None, "9")]) == []


def test_shelf_order_ignores_the_article_and_counts_numbers():
    shelf = [IssueRef("The Anchor", "9"), IssueRef("The Anchor", "10"), IssueRef("Bowsprit", "1"), IssueRef()]
    assert sorted(shelf[2:] + shelf[1::-1], key=shelf_order) == shelf
