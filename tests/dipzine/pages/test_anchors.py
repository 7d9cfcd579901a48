import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.changes import Correction
from dipzine.pages.anchors import corrected
from dipzine.pages.edits import find_words, retyped, reworded
from ingest.pages import Box, Line, Mark, MarkKind, Origin, Page, Word


def scanned(*lines, marks=()):
    """A typewritten page as OCR might read it: a character's column is its place on the image."""

    def words(row, text):
        for found in re.finditer(r"\S+", text):
            box = Box.clipped(found.start() / 100, row / 50, found.end() / 100, (row + 0.8) / 50)
            yield Word(*found.span(), box, 0.4, ("x",) * len(found[0]))

    return Page(1, Origin.OCR, tuple(Line(text, tuple(words(row, text)), marks) for row, text in enumerate(lines)))


def plain(*lines):
    return Page(1, Origin.TEXT, tuple(map(Line, lines)))


def correction(page, was, text, underlined=None, line=None):
    return Correction("doc", 1, tuple(reworded(page, find_words(page, was, line), text)), underlined)


FIRST = scanned("A Vie-Gal, A Eud-Ser, F Tri H", "A Ber-Kie, A Eud-Ser")
MENDED = correction(FIRST, "A Eud-Ser", "A BUD - SER", line=1)


def test_corrected_words_are_sure_and_their_neighbours_are_untouched():
    line = corrected(FIRST, [MENDED])[0].lines[0]
    assert line.text == "A Vie-Gal, A BUD - SER, F Tri H"
    assert [line.text[word.start : word.end] for word in line.words] == line.text.split()
    assert [word.confidence for word in line.words] == [0.4, 0.4, 1, 1, 1, 1, 0.4, 0.4, 0.4]
    assert not any(word.choices for word in line.words[2:6])


@pytest.mark.parametrize(
    "reread",
    [
        "A Vie-Gal, A Bud-Ser, F Tri H",
        "A Vie-Gal, 4 8uo~5cr; F Tri H",
        "A Vie-Gal, A.Bud Ser, F Tri H",
        "A Vie-Gal,.A Rud-Ser,.F Tri H",
    ],
)
def test_a_correction_holds_whatever_new_ocr_reads_in_its_box(reread):
    page, misfits = corrected(scanned(reread, "A Ber-Kie, A Eud-Ser"), [MENDED])
    assert re.fullmatch(r"A Vie-Gal,\.? A BUD - SER, \.?F Tri H", page.lines[0].text)
    assert page.lines[1].text == "A Ber-Kie, A Eud-Ser"
    assert not misfits


def test_a_box_that_is_a_word_out_takes_the_right_words():
    shifted = scanned("    A Vie-Gal, A Bud-Scr, F Tri H")
    assert corrected(shifted, [MENDED])[0].text == "    A Vie-Gal, A BUD - SER, F Tri H"


def test_it_follows_its_box_when_lines_are_renumbered():
    shuffled = Page(1, Origin.OCR, (Line(""), *reversed(FIRST.lines)))
    assert corrected(shuffled, [MENDED])[0].text == "\nA Ber-Kie, A Eud-Ser\nA Vie-Gal, A BUD - SER, F Tri H"


def test_words_that_new_ocr_has_lost_are_a_misfit_and_change_nothing_else():
    reread = scanned("A Vie-Gal,            F Tri H", "A Ber-Kie, A Eud-Ser")
    assert corrected(reread, [MENDED]) == (reread, [MENDED])


def test_supplied_words_are_not_doubled_when_new_ocr_finds_them():
    faded, whole = scanned("A Vie-Gal,            F Tri H"), "A Vie-Gal, A Bud-Ser, F Tri H"
    supplied = Correction("doc", 1, tuple(retyped(faded, 1, whole)))
    for page in (faded, scanned(whole), scanned("A Vie-Gal, A Bud-Scr, F Tri H")):
        assert corrected(page, [supplied])[0].text.split() == whole.split()


def test_text_is_anchored_by_its_words_and_their_neighbours():
    page = plain("SPRING: A Vie H, A Bud-Sor, F Tri H", "AUTUMN: F Alb-Gre, A Bud-Sor, A Vie-Gal")
    mended = correction(page, "A Bud-Sor", "A Bud-Ser", line=2)
    reflowed = plain("A new heading that shifts everything a good way", *(line.text for line in page.lines))
    assert corrected(reflowed, [mended])[0].text.splitlines()[1:] == [
        "SPRING: A Vie H, A Bud-Sor, F Tri H",
        "AUTUMN: F Alb-Gre, A Bud-Ser, A Vie-Gal",
    ]
    assert corrected(plain(page.lines[0].text), [mended])[1] == [mended]


def test_an_underline_is_kept_added_or_removed():
    page = scanned("A Vie-Gal, A Eud-Ser, F Tri H", marks=(Mark(MarkKind.UNDERLINE, 0, 21, 0.6),))

    def marked(was, text, underlined):
        line = corrected(page, [correction(page, was, text, underlined)])[0].lines[0]
        return [(line.text[mark.start : mark.end].strip(), mark.confidence) for mark in line.marks]

    assert marked("A Eud-Ser", "A BUD - SER", None) == [("A Vie-Gal, A BUD - SER,", 0.6)]
    assert marked("A Eud-Ser", None, False) == [("A Vie-Gal,", 0.6)]
    assert marked("F Tri H", None, True) == [("A Vie-Gal, A Eud-Ser,", 0.6), ("F Tri H", 1.0)]


def test_an_order_that_runs_over_a_line_end_is_corrected_whole():
    page = scanned("A Vie-Gal, A Eud S", "   A Vie-Gol, F Tri H")
    mended = correction(page, "A Eud S A Vie-Gol", "A Bud S A Vie-Gal")
    assert corrected(page, [mended])[0].text == "A Vie-Gal, A Bud S\n   A Vie-Gal, F Tri H"


def test_a_players_name_in_the_margin_is_no_part_of_an_order():
    page = scanned("RUSSIA   A Ukr H, F Sev S F", "(Roe)    Ank-Bia.")
    mended = correction(page, "F Sev S F Ank-Bia", "F Sev S F Ank-Bla")
    assert corrected(page, [mended])[0].text == "RUSSIA   A Ukr H, F Sev S F\n(Roe)    Ank-Bla."


def test_a_retyped_line_vouches_only_for_the_words_that_changed():
    edits = retyped(FIRST, 1, "A Vie-Gal, A Bud-Ser, F Tri H")
    assert [(edit.quote, edit.text) for edit in edits] == [("Eud-Ser,", "Bud-Ser,")]


WORDS = st.lists(st.sampled_from(["A", "F", "S", "Bud", "Bud-Ser,", "Vie"]), min_size=1, max_size=8).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([scanned, plain]), st.lists(WORDS, min_size=2, max_size=4))
def test_a_line_reads_as_it_was_last_typed(kind, versions):
    first = page = kind(versions[0], versions[0], versions[0])
    said = []
    for text in versions[1:]:
        if text.split() != page.lines[1].text.split():
            said.append(Correction("doc", 1, tuple(retyped(page, 2, text))))
        page, misfits = corrected(first, said)
        assert [line.text.split() for line in page.lines] == [versions[0].split(), text.split(), versions[0].split()]
        assert not misfits
