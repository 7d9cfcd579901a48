import pytest

from ingest.hyphens import join_broken_words


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("to Con-\nstantinople", "to Constantinople"),
        ("Cal-  \r\n   hamer", "Calhamer"),
        ("DIPLO-\nMACY", "DIPLOMACY"),
        ("A Con-\nstant worry", "A Constant worry"),
        ("Diplo\u00ad\nmacy", "Diplomacy"),
        ("A Par-\nBur", "A Par-Bur"),
        ("A PAR-\nBUR", "A PAR-BUR"),
        ("A par-\nbur", "A par-bur"),
        ("F(NTH)-\n  Nwy", "F(NTH)-Nwy"),
        ("Austria-\nHungary", "Austria-Hungary"),
        ("1975-\n76", "1975-76"),
        ("wait --\nno", "wait --\nno"),
        ("end-\n\nnext", "end-\n\nnext"),
    ],
)
def test_line_ends(text, joined):
    assert join_broken_words(text) == joined
