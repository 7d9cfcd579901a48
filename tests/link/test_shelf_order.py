from extract.source import IssueRef
from link.shelf_order import shelf_order


def test_shelf_order_ignores_the_article_and_counts_numbers():
    shelf = [IssueRef("The Anchor", "9"), IssueRef("The Anchor", "10"), IssueRef("Bowsprit", "1"), IssueRef()]
    assert sorted(shelf[2:] + shelf[1::-1], key=shelf_order) == shelf


def test_a_later_volume_follows_every_number_of_an_earlier_one():
    shelf = [IssueRef("Bowsprit", number) for number in ("I.9", "I.10", "II.1", "V.2", "IX.1")]
    assert sorted(shelf[2:] + shelf[1::-1], key=shelf_order) == shelf
