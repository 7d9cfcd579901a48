import random
import re

import pytest

from dipzine.errors import NotFound, WrongUsage
from dipzine.queries.searching import search
from dipzine.queries.withheld import Withheld
from tests.search.helpers import found, indexed

PAGES = {
    "bowsprit-1": "A letter from Calhaver, and Calhaver again, and Calhaver.\nFRANCE: A Par-Bur, F Bre-Mid in 1975A.",
    "bowsprit-2": "Nobody has heard from Calhmer. See No. 7 for the house rules.\nA Bur-Par, F Par.",
    "bowsprit-10": "Some news.\nThe price of stamps is con-\nstantly rising, says Calhamer.\fA Par-\nBur was wise.",
    "mizzen-1": "François Lovell rules the house, with no more than 7 units in 1975-A and 1975B.",
    "mizzen-2": "Lovell, François writes from Galhamer. Tom Bradley and Ann Radley play. F(Ska) S F(BAL)",
    "mizzen-3": "Ann Lovell knows Bradley.\fBradley again, and Bradlcy.\fRadley.\fRadley once more.",
    "topsail-1": "Write to 14 Harbour Street, or to purser@example.org, about the marlinspike. Who won?",
}
YEARS = {"bowsprit-1": 1975, "bowsprit-2": 1975, "bowsprit-10": 1977, "mizzen-1": 1969, "mizzen-2": 1976}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, engine):
    return indexed(tmp_path_factory.mktemp("search"), engine, PAGES, YEARS)


def test_slips_of_ocr_are_found_below_exact_hits(folder):
    hits = search(folder, "Calhamer").hits
    assert [hit.exact for hit in hits] == [True, False, False, False]
    assert hits[0].source.file == "bowsprit-10"
    assert {hit.words for hit in hits[1:]} == {("calhaver",), ("calhmer",), ("galhamer",)}
    assert found(folder, "Calhamer", exact=True) == ["bowsprit-10"]


def test_a_name_that_is_common_in_its_own_right_is_no_slip(folder):
    assert {word for hit in search(folder, "Bradley").hits for word in hit.words} == {"bradley", "bradlcy"}


@pytest.mark.parametrize(
    ("query", "files"),
    [
        ("A Par-Bur", "bowsprit-1 bowsprit-10"),
        ("(A Bur-Par OR marlinspike)", "bowsprit-2 topsail-1"),
        ("F(Ska) S F(BAL)", "mizzen-2"),
        ("F (Ska)", "mizzen-2"),
        ("1975A", "bowsprit-1 mizzen-1"),
        ("No. 7", "bowsprit-2"),
        ("house rules", "bowsprit-2 mizzen-1"),
        ("house AND rules", "bowsprit-2 mizzen-1"),
        ("“house rules”", "bowsprit-2"),
        ('"heard from Calhamer"', "bowsprit-2"),
        ("FRANCOIS", "mizzen-1 mizzen-2"),
        ("Franc\u0327ois", "mizzen-1 mizzen-2"),
        ("constantly", "bowsprit-10"),
        ("stamps OR letter", "bowsprit-1 bowsprit-10"),
        ("stamps or letter", ""),
        ("stamps OR house units", "bowsprit-10 mizzen-1"),
        ("(stamps OR house) units", "mizzen-1"),
        ("house NOT units", "bowsprit-2"),
        ("house NOT(units OR stamps)", "bowsprit-2"),
        ('house -"house rules"', "mizzen-1"),
        ("house NOT Calhamer", "bowsprit-2 mizzen-1"),
        ("rules NEAR/1 house", "bowsprit-2"),
        ("house NEAR/2 rules", "bowsprit-2 mizzen-1"),
        ('"house rules"~1', "bowsprit-2 mizzen-1"),
        ("Calhamer NEAR rules", "bowsprit-2"),
        ('"Tom Bradley" NEAR/3 (Radley OR stamps)', "mizzen-2"),
        ("Calha*", "bowsprit-1 bowsprit-10"),
        ("*hamer", "bowsprit-10 mizzen-2"),
        ("Franç?is", "mizzen-1 mizzen-2"),
        ('"hou* rul*"', "bowsprit-2"),
        ("house NOT uni*", "bowsprit-2"),
        ('"house zz*"', ""),
        ("who won?", "topsail-1"),
    ],
)
def test_queries(folder, query, files):
    assert sorted(found(folder, query)) == files.split()
    assert search(folder, query).help is None


@pytest.mark.parametrize(
    ("query", "said", "total"),
    [
        ('"house rules', "quotation mark", 1),
        ("(house rules", "not closed", 2),
        ("house) rules", "no opening", 2),
        ("house AND", "AND needs a word", 2),
        ("OR house", "OR needs a word", 2),
        ("NOT", "NOT needs a word", 0),
        ("house ()", "in pairs", 2),
        ("house NEAR/x rules", "number of words", 2),
        ("house NEAR/5000 rules", "at most 100", 2),
        ("(house rules) NEAR units", "NEAR goes between", 1),
        ("house *", "two letters", 2),
        ("?! --", "no letters", 0),
        pytest.param("(" * 400 + "house" + ")" * 400, "10 deep", 2, id="deep"),
        pytest.param("house " * 50_000, "first 32 words", 2, id="long"),
    ],
)
def test_a_malformed_query_gets_help_and_the_best_answer(folder, query, said, total):
    results = search(folder, query)
    assert said in results.help
    assert results.total == total


def test_no_query_is_an_error(folder):
    chance = random.Random(0)
    pieces = [*'"-()*?~2 [%\\\0\ud800\u0301ﷺ½²İ', "A ", "Par", "No.", "house", " OR ", " NOT ", " NEAR/2 ", "NEAR/"]
    for query in ("".join(chance.choices(pieces, k=chance.randrange(9))) for _ in range(80)):
        for results in (search(folder, query, facets=True), search(folder, player=query)):
            assert len(results.hits) == results.total, query


def test_filters(folder):
    assert found(folder, "house", zine="mizzen") == ["mizzen-1"]
    assert found(folder, "house", year=1975) == ["bowsprit-2"]
    assert found(folder, year="1969-1975") == ["bowsprit-1", "bowsprit-2", "mizzen-1"]
    assert sorted(found(folder, player="Francois Lovell")) == ["mizzen-1", "mizzen-2"]
    assert found(folder, "house", player="Lovell, François") == ["mizzen-1"]
    assert found(folder, "house", player="Nobody Atall") == []
    assert found(folder, "NOT Radley", zine="Mizzen") == ["mizzen-1", "mizzen-3", "mizzen-3"]


@pytest.mark.parametrize("options", [{"year": "soon"}, {"sort": "size"}, {"kind": "poem"}, {"offset": -1}])
def test_senseless_options_are_refused(folder, options):
    with pytest.raises(WrongUsage):
        search(folder, "house", **options)


@pytest.mark.parametrize(
    ("sort", "files"),
    [
        ("oldest", "bowsprit-10 topsail-1 bowsprit-1 bowsprit-2 mizzen-2"),
        ("newest", "bowsprit-10 topsail-1 mizzen-2 bowsprit-2 bowsprit-1"),
        ("zine", "bowsprit-10 topsail-1 bowsprit-1 bowsprit-2 mizzen-2"),
    ],
)
def test_near_matches_follow_the_exact_ones_in_every_order(folder, sort, files):
    hits = search(folder, "Calhamer OR marlinspike", sort=sort).hits
    assert [hit.source.file for hit in hits] == files.split()
    assert {hit.source.file for hit in hits if hit.exact} == {"bowsprit-10", "topsail-1"}


@pytest.mark.parametrize("sort", ["relevance", "newest"])
def test_paging_covers_each_hit_once(folder, sort):
    pages = [search(folder, "Calhamer", limit=1, offset=offset, sort=sort) for offset in (0, 1, 2, 3, 4, 10**30)]
    assert tuple(hit for page in pages for hit in page.hits) == search(folder, "Calhamer", sort=sort).hits
    assert {page.total for page in pages} == {search(folder, "Calhamer", limit=0).total} == {4}


def test_a_hit_marks_its_words_and_gives_their_line(folder):
    (hit,) = search(folder, "Calhamer", exact=True).hits
    assert hit.snippet == "Some news. The price of stamps is constantly rising, says Calhamer."
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["Calhamer"]
    assert (hit.source.page, hit.source.line) == (1, 3)


def test_addresses_are_masked_on_request(folder):
    (hit,) = search(folder, "marlinspike OR purser", mask=True).hits
    assert not re.search("Harbour|purser", hit.snippet)
    assert hit.words == ("marlinspike",)


def test_a_mistyped_word_is_respelt(folder):
    assert search(folder, "Marlinspoke OR stanps").suggestions == ("Marlinspike OR stamps",)
    assert search(folder, "Lovell house").suggestions == ()
    assert search(folder, "marlinspoke", zine="Mizzen").suggestions == ()


def test_hidden_pages_are_in_no_hit_count_facet_or_suggestion(folder):
    hide = Withheld(frozenset(["topsail-1", "mizzen-2"]), frozenset([("bowsprit-10", 1)]))
    results = search(folder, "Calhamer OR wise", hide=hide, facets=True)
    assert {(hit.source.file, hit.source.page) for hit in results.hits} == {
        ("bowsprit-1", 1),
        ("bowsprit-2", 1),
        ("bowsprit-10", 2),
    }
    assert results.total == 3
    assert [(each.value, each.count) for each in results.facets.zine] == [("Bowsprit", 3)]
    assert [(each.value, each.count) for each in results.facets.year] == [("1975", 2), ("1977", 1)]
    assert search(folder, "marlinspoke OR house", hide=hide).suggestions == ()
    with pytest.raises(NotFound) as refused:
        search(folder, zine="Topsale", hide=hide)
    assert "Topsail" not in str(refused.value)


def test_a_wildcard_that_fits_too_much_is_cut_short_and_says_so(tmp_path, engine):
    folder = indexed(tmp_path, engine, {"bowsprit-1": " ".join(f"rope knot{n:05}" for n in range(300))})
    for query in ("kno*", '"rope kno*"', "rope NEAR kno*"):
        results = search(folder, query)
        assert results.total == 1
        assert "kno* fits too many words" in results.help


def test_facets_are_left_out_of_a_very_broad_search(folder, monkeypatch):
    monkeypatch.setattr("search.searcher._MOST_BREADTH", 3)
    assert search(folder, "house", facets=True).facets.zine
    results = search(folder, "house rules", facets=True)
    assert (results.total, results.facets.zine) == (2, ())
    assert "too many common words" in results.help


def test_operators_agree_with_a_plain_scan(tmp_path, engine):
    chance = random.Random(0)
    pages = ["".join(chance.choices("uvwxyz", k=8)) for _ in range(300)]
    texts = {f"bowsprit-{n}": "\f".join(map(" ".join, pages[n::2])) for n in range(2)}
    folder = indexed(tmp_path, engine, texts)
    for _ in range(6):
        a, b, c = chance.sample("uvwxyz", 3)
        for query, pattern in {
            f'"{a} {b} {c}" OR "{a} {a}"': f".*({a}{b}{c}|{a}{a})",
            f"{a} NEAR/3 {b}": f".*({a}.?.?{b}|{b}.?.?{a})",
            f"{a} NEAR/2 ({b} OR {c})": f".*({a}.?[{b}{c}]|[{b}{c}].?{a})",
            f'({a} OR {b}) NOT "{c} {a}"': f"(?!.*{c}{a}).*[{a}{b}]",
            f"{a} OR NOT {b}": f".*{a}|(?!.*{b})",
        }.items():
            assert search(folder, query, limit=0).total == sum(bool(re.match(pattern, page)) for page in pages), query


def test_two_players_mean_both(folder):
    assert found(folder, player=["Tom Bradley", "Francois Lovell"]) == ["mizzen-2"]
    assert found(folder, player=["Tom Bradley", "Ann Lovell"]) == []


def test_a_common_word_is_no_near_match(tmp_path, engine):
    pages = ["The Bourse opens.", "Of course.", "The Bourze shuts.", *["A bourne."] * 4]
    folder = indexed(tmp_path, engine, {"bowsprit-1": "\f".join(pages)})
    assert [hit.words for hit in search(folder, "Bourse").hits] == [("bourse",), ("bourze",)]
