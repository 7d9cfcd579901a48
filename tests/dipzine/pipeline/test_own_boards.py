import re
from pathlib import Path

import pytest

from adjudicator.board import read_board
from adjudicator.board_file import BoardError
from dipzine import Archive, ArchiveError

MANUAL = (Path(__file__).parents[3] / "docs/variants.md").read_text("utf-8")
ISLANDS = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]
SETTINGS = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
ISSUE = """THE QUILL No. 1    March 1974

1974Zq  Spring 1601
Norland (Ames): A Northwick-Moor.
Sudland (Bell): F Sud-Sou.
"""


def archive_with(tmp_path, board, settings=SETTINGS):
    (tmp_path / "quill-1.txt").write_text(ISSUE)
    archive = Archive(tmp_path / "archive")
    archive.ingest(tmp_path / "quill-1.txt")
    (tmp_path / "archive/boards").mkdir()
    (tmp_path / "archive/boards/islands.json").write_text(board)
    (tmp_path / "archive/settings.toml").write_text(settings)
    return archive


def test_the_manuals_board_is_played_on(tmp_path):
    archive = archive_with(tmp_path, ISLANDS)
    archive.ingest([])
    game = archive.game("1974Zq")
    assert game.board == "Islands"
    assert [order.order for order in game.phases[0].orders] == ["A NOR - MOO", "F SUD - SOU"]


def test_a_faulty_board_is_refused_by_name(tmp_path):
    archive = archive_with(tmp_path, ISLANDS.replace('"NOR SUD"},', '"NOR"},'))
    with pytest.raises(ArchiveError, match=r"islands\.json cannot be used: SUD borders MOO for `army`, but MOO"):
        archive.ingest([])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"victory": 3', '"victory": 4', "the board has 3 centres"),
        ('"victory": 3', '"victory": "all"', "victory"),
        ("A NOR", "A SOU", "no such unit can stand there"),
        ('"country": "Norland"', '"country": "Oz"', "not one of the powers"),
        ('"army": "NOR SUD"', '"army": "NOR SUD SOU"', "no place for an army"),
        ("{", "", "JSON|object"),
    ],
)
def test_each_fault_is_named(old, new, fault):
    with pytest.raises(BoardError, match=fault):
        read_board(ISLANDS.replace(old, new))
