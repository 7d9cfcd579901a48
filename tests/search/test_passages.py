"""Long pages, which are searched a passage at a time."""

import csv
import io
import random
from itertools import pairwise

import pytest

from dipzine.exports.occurrences import occurrence_table
from dipzine.exports.tables import write_table
from dipzine.queries.searching import occurrences, search
from search.passages import SHORT_PAGE, cut
from tests.search.helpers import indexed, put

FILLER = "The tide came in and the tide went out, as it has done before.\n" * 8 + "\n"
LONG = (
    f"Standbys: Rautenbach, Lovell.\n\n{FILLER * 8}"
    f"Dear Jim, that stab was Rautenbach's\nwork. Write to 14 Harbour Street.\n{FILLER}=Rautenbach again.\n\n"
    f"{FILLER * 8}Never was there such a stab."
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, engine):
    return indexed(tmp_path_factory.mktemp("long"), engine, {"bowsprit-1": LONG, "mizzen-1": "Rautenbach. " * 400})


def line_of(words):
    return LONG[: LONG.index(words)].count("\n") + 1


def test_words_must_stand_near_each_other_and_a_hit_leads_to_its_line(folder):
    (hit,) = search(folder, "Rautenbach stab").hits
    assert hit.source.line == line_of("Dear Jim")
    assert LONG[hit.source.offset :].startswith("Dear Jim")
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["stab", "Rautenbach"]
    assert search(folder, "Lovell stab").total == 0


def test_a_short_page_is_one_hit_and_every_match_is_in_an_excerpt(folder):
    (hit,) = search(folder, "Rautenbach", zine="Mizzen").hits
    assert sum(len(excerpt.marks) for excerpt in hit.excerpts) >= 400


def test_hits_are_grouped_by_issue_and_counted_there(folder):
    groups = search(folder, "Rautenbach OR stab").by_issue(notices_apart=True)
    assert sorted({hit.source.file for hit in group}.pop() for group in groups) == ["bowsprit-1", "mizzen-1"]
    assert all(hit.in_issue == len(group) for group in groups for hit in group)
    assert search(folder, "Rautenbach", issue="mizzen-1").total == 1


def test_every_occurrence_is_a_row_of_csv_with_addresses_masked(folder):
    table = io.StringIO()
    write_table(table, occurrence_table(occurrences(folder, "Rautenbach", zine="Bowsprit", sort="zine", mask=True)))
    rows = list(csv.DictReader(io.StringIO(table.getvalue())))
    assert [int(row["line"]) for row in rows] == [1, line_of("Dear Jim"), line_of("=Rautenbach")]
    assert rows[1]["before"].endswith("that stab was") and rows[1]["after"].startswith("'s work. Write to •• •••••••")


def test_a_masked_word_still_parts_its_neighbours(folder):
    assert search(folder, '"write to the tide"', mask=True).total == 0
    assert search(folder, '"write to 14 harbour"').total == 1


def test_a_passage_that_has_changed_since_it_was_indexed_is_not_shown(tmp_path, engine):
    folder = indexed(tmp_path, engine, {"bowsprit-1": "Anchors are at 14 Harbour Street."})
    put(folder, "bowsprit-1", "Write to 14 Harbour Street about the anchors, which are now to be had.")
    assert search(folder, "anchors", mask=True).hits == ()


def test_passages_cover_any_page_and_part_no_word():
    chance = random.Random(0)
    for pieces in (["rope ", "knots. ", "Then ", "\n", "\n\n", "con-\nvoy "], ["rope "], ["rope\n"], ["rope.\n\n"]):
        page = "".join(chance.choices(pieces, k=4000))
        spans = list(cut(page, [page.index("rope", 5000)]))
        assert "".join(page[start:end] for start, end in spans).split() == page.split()
        assert all(end - start <= SHORT_PAGE for start, end in spans) and len(spans) > 5
        assert all(page[end - 1].isspace() and page[end - 2] != "-" for (_, end), _ in pairwise(spans))
    assert max(end - start for start, end in cut("x" * 20_000, [])) <= SHORT_PAGE
