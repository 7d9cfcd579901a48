import pytest

from ingest.encodings import decode

TEXT = "José’s “zine” costs £2 – Malmö\n\nA Par-Bur\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
def test_any_way_of_saving(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


def test_dos_text():
    assert decode("Jürgen Müller\r\n\x1a".encode("cp437")) == "Jürgen Müller\n"


@pytest.mark.parametrize("declared", [None, "iso-8859-1", "utf-8", "no-such-encoding"])
def test_windows_quotes_in_long_english_text(declared):
    text = (
        f"<meta charset={declared}>" + "The deadline for orders is the first of May.\n" * 80 + "It’s France’s turn.\n"
    )
    assert decode(text.encode("cp1252"), declared) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_page_of_rules_and_signs_is_text(encoding):
    text = "<><><>|~~|=+=|{}{}^^%%$$##@@ £\n" * 40
    assert decode(text.encode(encoding)) == text
