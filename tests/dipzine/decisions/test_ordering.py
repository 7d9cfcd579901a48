import pytest

from dipzine import WrongUsage
from tests.dipzine.helpers import run, write

PAGES = (
    "BOWSPRIT No. 1, May 1984\n\n1984AB Spring 1901\n\nAUSTRIA: A Vie-Gal, A Bud-Ser, F Tri-Alb.\n"
    "ENGLAND: F Lon-Nth, F Edi-Nwg, A Lvp-Yor.\n",
    "1984CD Spring 1901\n\nAUSTRIA: A Vie-Tri, A Bud-Ser, F Tri-Alb.\nENGLAND: F Lon-Eng, F Edi-Nth, A Lvp-Wal.\n",
    "FRANCE: A Par-Bur, A Mar-Spa, F Bre-Mid.\nGERMANY: A Mun-Ruh, A Ber-Kie, F Kie-Den.\n",
)


def test_the_archivist_sets_the_order_and_undoes_it(archive, tmp_path):
    def pages_of_orders():
        return {order.source.page for order in archive.game("1984AB").phases[0].orders if order.printed}

    archive.ingest(write(tmp_path, "b.txt", "\f".join(PAGES)))
    assert pages_of_orders() == {1}
    change = archive.set_page_order("b.txt", ["1", "3-2"])
    assert pages_of_orders() == {1, 3}
    assert run(archive.path, "order", "b.txt").stdout == "1 3 2\n"
    for wrong in ("1 2", "1 2 3 3", "1a 2 3", "1 2 9", "x"):
        with pytest.raises(WrongUsage):
            archive.set_page_order("b.txt", [wrong])
    archive.undo(change.id)
    assert (archive.page_order("b.txt"), pages_of_orders()) == (("1", "2", "3"), {1})
