import pytest

from corpus.decisions import Document
from dipzine.pipeline.screening import doubt_about
from ingest.markup import read_text
from tests.dipzine.season import REPORT

NEWS = "The operation went well, and I am to be home by Easter. Please do not print any of this, or tell the others.\n"
FILES = {
    "a letter": ("box/to jim.txt", f"14 Quince Lane\nMarch 3, 1975\n\nDear Jim,\n{NEWS}", True),
    "a letterhead": ("a.txt", f"HILDA QUENNELL\n\nMarch 3, 1975\n\nJim --\n{NEWS}\nAs ever,\nHilda", True),
    "a letter filed with a zine": ("Plum Post/12.txt", f"Dear Jim,\nThanks for PLUM POST #12.\n{NEWS}", True),
    "a stray paper in a folder": ("box/Tax Return 1975.txt", NEWS, True),
    "a paper that was chosen by itself": ("notes.txt", NEWS, False),
    "an issue that greets its readers": ("box/a.txt", REPORT.replace("\n\n", "\n\nDear readers,\n", 1), False),
    "an issue with only its file's name": ("Plum Post/12.txt", NEWS, False),
    "a page that could not be read": ("box/scan.txt", "~ ; ,", False),
}


@pytest.mark.parametrize(("path", "text", "is_held_back"), FILES.values(), ids=FILES)
def test_only_what_seems_to_be_no_zine_is_held_back(path, text, is_held_back):
    place = tuple(path.split("/"))
    document = Document("id", place[-1], (), (place,), None, None, None, None, {})
    assert bool(doubt_about(document, read_text(text, markdown=False))) == is_held_back
