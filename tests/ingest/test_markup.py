import pytest

from ingest.reader import read_pages, survey
from tests.ingest.helpers import OPTIONS, read, save


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    ("source", "copy"),
    [
        ("<u>A Par-Bur</u>, ~~Mun~~ Kie", "{A Par-Bur}, [Mun] Kie"),
        ("F Bre H, <U>A Par-\n   Bur </U>.", "F Bre H, {A Par-}\n   {Bur} ."),
        ("<u>never closed\n\nnext", "{never closed}\n\nnext"),
        ("## NEWS ##\n**Rates** 8/\\$2, Rig \\* Riga", "NEWS\nRates 8/$2, Rig * Riga"),
        ("**<u>A Par-Bur</u>**", "{A Par-Bur}"),
        ("Nov<sup>2</sup>", "Nov²"),
        ("_\bA_\b _\bP B\bB", "{A P} B"),
    ],
)
def test_markup_goes(tmp_path, name, source, copy):
    assert read(save(tmp_path, name, source)) == copy


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "printed",
    [
        "A Par-Bur (*bounce*)",
        "A Mun*, A Kie*, F Den**; F Hol**",
        "<A Par-Bur>, A Gas <s> A Par",
        "#12 is late\n# 13 too",
        "Austria\t3\t\tbuilds",
        "* * * * *\n~~~~~~~~\n******",
        "\n\n  third line",
    ],
)
def test_print_survives(tmp_path, name, printed):
    assert read(save(tmp_path, name, printed)) == printed


def test_markdown_alone_has_italics_links_and_entities(tmp_path):
    source = "*Yes* &amp; [the list](https://example.org/x)"
    assert read(save(tmp_path, "a.md", source)) == "Yes & the list"
    assert read(save(tmp_path, "a.txt", source)) == source


def test_form_feeds_part_pages(tmp_path):
    path = save(tmp_path, "a.txt", "one\n\ftwo\n\f\n")
    assert survey(path, OPTIONS).pages == 2
    pages = read_pages(path, [1, 2, 3], OPTIONS)
    assert [(page.text, page.failure) for page in pages] == [("one", None), ("two", None), ("", "there is no page 3")]


def test_terminal_controls_are_dropped(tmp_path):
    assert read(save(tmp_path, "a.txt", "a\x1b[32m\x07b\u200b\u00a0c")) == "ab c"
