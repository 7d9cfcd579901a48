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


def test_windows_text_pasted_into_utf8():
    assert decode("Malmö ".encode() + "José".encode("cp1252")) == "Malmö José"
