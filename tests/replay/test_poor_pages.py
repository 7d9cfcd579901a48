from dataclasses import replace

import pytest

from extract.games import read_games
from extract.source import FileRef, IssueRef
from ingest.markup import read_text
from ingest.pages import Box, Origin, Page, Word
from link.games import link_games
from replay.game import replay_game
from tests.replay.zines import SEASONS, edited


@pytest.mark.parametrize(("confidence", "verdict"), [(0.95, "error"), (0.6, "unclear")])
def test_a_page_that_reads_badly_supports_no_accusation(confidence, verdict):
    def statements(number, text):
        lines = read_text(text, markdown=False)[0].lines
        lines = [replace(line, words=(Word(0, len(line.text), Box(0, 0, 1, 1), confidence),)) for line in lines]
        return read_games([Page(1, Origin.OCR, tuple(lines))], FileRef("a.png", str(number)))

    texts = (edited(SEASONS[0], "<u>A Mun-Bur</u>", "A Mun H"), *SEASONS[1:])
    (dossier,) = link_games([(IssueRef("Quill", str(n), 1980), statements(n, text)) for n, text in enumerate(texts, 1)])
    assert [finding.verdict for finding in replay_game(dossier).findings] == [verdict]
