from extract.source import IssueRef
from link.shelf_order import shelf_order


def test_shelf_order_ignores_the_article_and_counts_numbers():
    shelf = [IssueRef("The Anchor", "9"), IssueRef("The Anchor", "10"), IssueRef("Bowsprit", "1"), IssueRef()]
    assert sorted(shelf[2:] + shelf[1::-1], key=shelf_order) == shelf
