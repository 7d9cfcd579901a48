import pytest

from ingest.ocr.second_look import look_again
from ingest.pages import Box
from ingest.reader import read_page
from tests.ingest.helpers import OPTIONS, copy_of, save, scan_of, word_box


@pytest.mark.parametrize("degrees", [0, 92])
def test_each_reader_gives_its_text_and_marks(tmp_path, degrees):
    path = save(tmp_path, "a.png", scan_of(dpi=300).rotate(degrees, 3, expand=True, fillcolor=255))
    page = read_page(path, 1, OPTIONS)
    margin = Box(0.0, 0.0, 0.03, 0.03)
    boxes = [word_box(page, "Par-Bur,"), margin, word_box(page, "Mar-Spa,")]
    failed, nothing, succeeded = look_again(path, 1, boxes, OPTIONS)
    assert copy_of(failed).splitlines() == ["{Par-Bur},"] * 3
    assert nothing == ()
    assert copy_of(succeeded).splitlines() == ["Mar-Spa,"] * 3
    assert look_again(path, 1, boxes[2:], OPTIONS) == (succeeded,)
