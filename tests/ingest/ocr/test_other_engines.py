import pytest

from ingest.files.ocr_files import lines_of_page
from ingest.pages import Box
from ingest.reader import read_page, read_pages
from tests.dipzine.helpers import needs_tesseract
from tests.ingest.helpers import OPTIONS, copy_of, save, scan_of

FILES = {
    "a.hocr": """<div class='ocr_page' title='bbox 0 0 200 100'><span class='ocr_line' title='bbox 20 10 60 20'>
        <span class='ocrx_word' title='bbox 20 10 60 20; x_wconf 80'>Grün</span></span></div>""",
    "a.alto": """<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Layout><Page WIDTH="200" HEIGHT="100">
        <TextLine><String CONTENT="Grün" HPOS="20" VPOS="10" WIDTH="40" HEIGHT="10" WC="0.8"/></TextLine>
        </Page></Layout></alto>""",
    "a.xml": """<PcGts><Page imageWidth="200" imageHeight="100"><TextLine><Coords points="20,10 60,10 60,20 20,20"/>
        <TextEquiv conf="0.8"><Unicode>Grün</Unicode></TextEquiv></TextLine></Page></PcGts>""",
}


@pytest.mark.parametrize("name", FILES)
def test_the_three_formats_read_alike(tmp_path, name):
    ((word,),) = lines_of_page(save(tmp_path, name, FILES[name]), 1)
    assert (word.text, word.box, word.confidence) == ("Grün", Box(0.1, 0.1, 0.3, 0.2), 0.8)


@needs_tesseract
def test_a_reading_of_some_other_page_changes_nothing(tmp_path):
    scan = save(tmp_path, "a.png", scan_of())
    ours = read_page(scan, 1, OPTIONS)
    place = 'HPOS="{0.left}" VPOS="{0.top}" WIDTH="{1}" HEIGHT="{2}"'
    boxes = [
        (line.box, line.box.right - line.box.left, line.box.bottom - line.box.top) for line in ours.lines if line.box
    ]
    rows = "".join(f'<TextLine><String CONTENT="quite other words" {place.format(*box)}/></TextLine>' for box in boxes)
    theirs = save(tmp_path, "a.xml", f'<alto><Page WIDTH="1" HEIGHT="1">{rows}</Page></alto>')
    assert copy_of(read_pages(scan, [1], OPTIONS, other_ocr=theirs)[0].lines) == copy_of(ours.lines)
