import re

import pytest

from corpus.settings import TEMPLATE
from dipzine import ArchiveError
from tests.dipzine.helpers import TYPED, write
from tests.dipzine.pipeline.test_own_boards import ISLANDS


def settle(archive, text, encoding="utf-8"):
    (archive.path / "settings.toml").write_text(text, encoding)
    return archive.ingest()


def test_a_zines_own_abbreviations(archive, tmp_path):
    text = TYPED[0].read_text().replace("Bre-Mid", "Bre-Briny").replace("Mar S A", "Mar backs A")
    archive.ingest(write(tmp_path, "one.txt", text))
    settle(archive, '[zines."marmalade gazette"]\nabbreviations = { Briny = "MAO", backs = "support" }', "utf-8-sig")
    orders = {order.order for order in archive.game("1974ZQ").phases[0].orders}
    assert {"F BRE - MAO", "A MAR S A PAR - BUR"} <= orders


def test_a_games_rules_come_before_its_zines_and_those_before_its_date(archive):
    archive.ingest(TYPED[0])
    assert archive.game("1974ZQ").rules == "1971"
    zine = '[zines."The Marmalade Gazette"]\nrules = 1961\n'
    settle(archive, zine)
    assert archive.game("1974ZQ").rules == "1961"
    settle(archive, zine + '[games.1974ZQ]\nrules = "1982"\n', "utf-16")
    assert archive.game("1974ZQ").rules == "1982"


def test_the_examples_in_a_new_archive_work(archive):
    archive.ingest(TYPED[0])
    (archive.path / "boards").mkdir()
    (archive.path / "boards/islands.json").write_text(ISLANDS)
    settle(archive, re.sub(r"(?m)^# (?=\[|\w+ = )", "", TEMPLATE))
    assert archive.game("1974ZQ").rules == "1961"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[zines.X]\nrules = 1850", "1850"),
        ("[zines.X]\nrule = 1971", "rule"),
        ("[games.X]\nswitches = { conning = true }", "conning"),
        ('[zines.X]\nabbreviations = { Atl = "Atlantis" }', "Atlantis"),
        ("[zines", "settings.toml"),
    ],
)
def test_a_mistake_in_the_settings_is_named(archive, text, named):
    archive.ingest()
    with pytest.raises(ArchiveError, match=named):
        settle(archive, text)
