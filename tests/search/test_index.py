import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipzine import Archive, ArchiveError
from tests.dipzine.helpers import write

PAGES = {
    "bowsprit-1": "A letter from Calhaver, and Calhaver again, and Calhaver.\nFRANCE: A Par-Bur, F Bre-Mid in 1975A.",
    "bowsprit-2": "Nobody has heard from Calhmer. See No. 7 for the house rules.\nA Bur-Par, F Par.",
    "bowsprit-3": "Some news.\nThe price of stamps is con-\nstantly rising, says Calhamer.\fA Par-\nBur was wise.",
    "mizzen-1": "François Lovell rules the house, with no more than 7 units in 1975-A and 1975B.",
    "mizzen-2": "Lovell, François writes from Galhamer. Tom Bradley and Ann Radley play.",
    "mizzen-3": "Ann Lovell knows Bradley.\fBradley again, and Bradlcy.\fRadley.\fRadley once more.",
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    archive = Archive(folder / "archive")
    archive.ingest([write(folder, f"{name}.txt", text) for name, text in PAGES.items()])
    return archive


def found(archive, *query, **options):
    return [hit.source.file.removesuffix(".txt") for hit in archive.search(*query, **options).hits]


def test_slips_of_ocr_are_found_below_exact_hits(archive):
    files = found(archive, "Calhamer")
    assert files[0] == "bowsprit-3"
    assert sorted(files[1:]) == ["bowsprit-1", "bowsprit-2", "mizzen-2"]
    assert found(archive, "Calhamer", exact=True) == ["bowsprit-3"]


def test_a_name_that_is_common_in_its_own_right_is_no_slip(archive):
    assert {word for hit in archive.search("Bradley").hits for word in hit.words} == {"bradley", "bradlcy"}


@pytest.mark.parametrize(
    ("query", "files"),
    [
        ("A Par-Bur", ["bowsprit-1", "bowsprit-3"]),
        ("1975A", ["bowsprit-1", "mizzen-1"]),
        ("No. 7", ["bowsprit-2"]),
        ("house rules", ["bowsprit-2", "mizzen-1"]),
        ('"house rules"', ["bowsprit-2"]),
        ("“house rules", ["bowsprit-2"]),
        ('"heard from Calhamer"', ["bowsprit-2"]),
        ("FRANCOIS", ["mizzen-1", "mizzen-2"]),
        ("constantly", ["bowsprit-3"]),
        ("*:* ( --", []),
    ],
)
def test_queries(archive, query, files):
    assert sorted(found(archive, query)) == files


def test_filters(archive):
    assert found(archive, "house", zine="mizzen") == ["mizzen-1"]
    assert sorted(found(archive, player="Francois Lovell")) == ["mizzen-1", "mizzen-2"]
    assert found(archive, "house", player="Lovell, François") == ["mizzen-1"]
    assert found(archive, "house", player="Nobody Atall") == []


def test_paging_covers_each_hit_once(archive):
    pages = [found(archive, "Calhamer", limit=1, offset=offset) for offset in range(5)]
    assert [file for page in pages for file in page] == found(archive, "Calhamer")
    assert archive.search("Calhamer", limit=0).total == 4


def test_a_hit_marks_its_words_and_gives_their_line(archive):
    (hit,) = archive.search("Calhamer", exact=True).hits
    assert hit.snippet == "Some news. The price of stamps is constantly rising, says Calhamer."
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["Calhamer"]
    assert (hit.source.page, hit.source.line) == (1, 3)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(query=st.text() | st.lists(st.sampled_from(['"', "A ", "Par", "-", "No.", " ", "house"])).map("".join))
def test_no_query_is_an_error(archive, query):
    results = archive.search(query)
    assert len(results.hits) == results.total


def test_a_broken_index_names_the_command_that_mends_it(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.ingest(write(tmp_path, "bowsprit-1.txt", "anchor"))
    for file in (archive.path / "index" / "whoosh").iterdir():
        file.write_bytes(b"junk")
    with pytest.raises(ArchiveError, match="dipzine reindex"):
        archive.search("anchor")
    archive.reindex()
    assert found(archive, "anchor") == ["bowsprit-1"]


def test_phrases_agree_with_a_plain_scan_as_issues_come_and_are_renamed(tmp_path):
    chance, archive, pages = random.Random(0), Archive(tmp_path / "archive"), []
    for number in range(1, 5):
        pages += [f" {' '.join(chance.choices('vwxyz', k=8))} " for _ in range(150)]
        archive.ingest(write(tmp_path, f"bowsprit-{number}.txt", "\f".join(pages[-150:])))
    archive.ingest(tmp_path / "bowsprit-2.txt", zine="Mizzen")
    for phrase in (" ".join(chance.choices("vwxyz", k=length)) for length in (1, 2, 2, 3, 3, 4)):
        assert archive.search(f'"{phrase}"').total == sum(f" {phrase} " in page for page in pages)
