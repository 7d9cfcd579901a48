import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extract.records.kinds import Records
from tests.extract.records.helpers import ISSUES, issue, records

WORDS = sorted({word for path in ISSUES.iterdir() for word in re.findall(r"\S+\s?", path.read_text("utf-8"))})


def test_ratings_in_a_sentence_a_table_and_two_columns():
    assert [(r.name, r.score, r.rank, r.system) for r in records(issue("paragraphs")).ratings][::5] == [
        ("Gail Hutchins", 14.5, 1, "Tillman"),
        ("Norm Eckert", -2.0, 6, "Tillman"),
    ]
    assert [rating.score for rating in records(issue("tables")).ratings] == [1510, 1422, 1300, 1288, 1015]
    table = "Jim Botham (UK)\t90\tAl Vine\t60\nSue Carver (C)\t80\tBob Kray\t50\nTim Norris\t70\tAnn Roe\t50"
    columns = records(f"THE TILLMAN RATINGS\n\n{table}")
    assert [(r.rank, r.country) for r in columns.ratings] == [
        (1, "GB"),
        (4, None),
        (2, "CA"),
        (5, None),
        (3, None),
        (5, None),
    ]
    assert columns.articles == ()


def test_winners():
    assert [(w.game, w.name, w.power, w.year) for w in records(issue("columns")).winners] == [
        ("1985AD", "Olaf Rask", "Russia", 1909),
        ("1986C", "Uwe Lindner", "Turkey", 1912),
    ]


def test_contents_and_bylines_are_one_list_of_articles():
    assert [(a.title, a.authors, a.page, a.variant_rules) for a in records(issue("lines")).articles] == [
        ("Editorial", (), 1, False),
        ("Why Italy Loses", ("Colin Thackray",), 3, False),
        ("The Lepanto Revisited", ("Sheila Brandreth",), 5, False),
        ("Fog of War", ("Martin Ockenden",), 8, True),
    ]


def test_press_ends_where_the_editor_resumes():
    text = "Press:\nVIENNA to ROME: We have counted\nthe spoons.\n\nANON: So have we.\n\nThat is all for now."
    (press,) = records(text).press
    assert text[press.start : press.end] == text.rpartition("\n\n")[0]


def test_mentions_need_a_given_name_or_a_place_in_a_list():
    text = issue("lines") + "\nWhen Oswin Tarbuck met Laura Quist, the Black Sea was calm."
    mentioned = {seen.name for seen in records(text).sightings if seen.role == "mentioned"}
    assert {"Laura Quist", "Oswin Tarbuck"} <= mentioned
    assert "Black Sea" not in mentioned


@pytest.mark.parametrize(
    "text",
    [
        "Quill, Dora -- See Ingalls, Ruth.",
        "Ruth Ingalls, who writes as Dora Quill, is back.",
        "Ruth Ingalls once took a second country under the pseudonym of Dora Quill.",
        "Dora Quill is really Ruth Ingalls.",
    ],
)
def test_stated_aliases(text):
    assert [(alias.name, alias.other) for alias in records(text).aliases] == [("Ruth Ingalls", "Dora Quill")]


def test_citations_and_renamings():
    cited = records("As Al Vine said in TIN HAT number 29, and in issues 3 and 4 of Hot Air.").citations
    assert [(c.zine, c.number) for c in cited] == [("TIN HAT", "29"), ("Hot Air", "3"), ("Hot Air", "4")]
    assert [(r.former, r.zine) for r in records(issue("sentences")).renamings] == [("Powder Keg", "Damp Squib")]


@pytest.mark.parametrize("path", sorted(ISSUES.iterdir()), ids=lambda path: path.stem)
def test_records_survive_storage_and_hold_no_contacts(path):
    found = records(path.read_text("utf-8"))
    stored = msgspec.json.encode(found)
    assert msgspec.json.decode(stored, type=Records) == found
    assert not re.search(r"@example|Mill Lane|Elm Street|Oak Street|Canal Street|Box \d|960123|LS21", stored.decode())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=80).map("".join))
def test_no_text_is_fatal(text):
    assert all(seen.source.line >= 1 for seen in records(text).sightings)


def test_orders_and_towns_are_not_people():
    text = "Then Lon S A Edi-Yor and Wes S F Tyr were tried at Ann Arbor by Wes Carver."
    assert [seen.name for seen in records(text).sightings] == ["Wes Carver"]


def test_an_entry_of_a_list_is_not_also_a_citation():
    found = records("We need these: Hot Air #8; Snafu #1-3; Quill #4, 6. It was told in Hot Air #12.")
    assert [(cited.zine, cited.number) for cited in found.citations] == [("Hot Air", "12")]
