import pytest

from ingest.formats import is_document, is_image, natural_key


@pytest.mark.parametrize("name", ["a.PDF", "b.Tiff", "zine 3.txt", "é.docx", "x.HTM", "p.jp2", "p.webp", "n.md"])
def test_documents(name):
    assert is_document(name)


@pytest.mark.parametrize("name", ["Thumbs.db", ".DS_Store", "._issue.pdf", "~$issue.docx", "desktop.ini", "a.zip"])
def test_other_files(name):
    assert not is_document(name)


def test_images():
    assert [is_image(name) for name in ("1.JPG", "1.pdf", "._1.jpg")] == [True, False, False]


def test_natural_order():
    names = ["2.png", "10.png", "page.png", "page2.png", "page2a.png", "page03.png", "Page10.png"]
    assert sorted(names[3:] + names[:3], key=natural_key) == names
