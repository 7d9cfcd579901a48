import pytest

from ingest.formats import is_image, named_format, natural_key, refusal_by_name


@pytest.mark.parametrize("name", ["a.PDF", "b.Tiff", "zine 3.txt", "é.docx", "x.HTM", "p.jp2", "p.webp", "n.md"])
def test_documents(name):
    assert named_format(name)
    assert not refusal_by_name(name)


@pytest.mark.parametrize("name", ["Thumbs.db", ".DS_Store", "._issue.pdf", "~$issue.docx", "desktop.ini", "a.csv"])
def test_other_files(name):
    assert refusal_by_name(name)


def test_images():
    assert [is_image(name) for name in ("1.JPG", "1.pdf", "._1.jpg")] == [True, False, False]


def test_natural_order():
    names = ["2.png", "10.png", "page.png", "page2.png", "page2a.png", "page03.png", "Page10.png"]
    assert sorted(names[3:] + names[:3], key=natural_key) == names
