import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extract.mastheads.reader import read_masthead
from extract.source import IssueRef
from ingest.pages import Line, Origin, Page
from link.issues import identify_issues
from link.issues_evidence import Evidence

PROSE = "\n\nthe weather has been poor and the post has been slower than ever, so please write early.\n"


def evidence(text, path="scan-0001.pdf", origin=Origin.OCR, **stated):
    pages = [Page(n, origin, tuple(map(Line, page.split("\n")))) for n, page in enumerate(text.split("\f"), 1)]
    places = (tuple(path.split("/")),)
    return Evidence(read_masthead(pages, places), places, **stated)


def identified(*files):
    found = identify_issues({f"{n:03}": file for n, file in enumerate(files)})
    return [(ref.zine, ref.number, ref.year) for _, ref in sorted(found.items())]


def run(title, first, count, year=1975, extra="", path="scan-0001.pdf"):
    months = ["January", "February", "March", "April", "May", "June"]
    return [evidence(f"{title}     No. {first + n}     {months[n]} {year}\n{extra}{PROSE}", path) for n in range(count)]


@pytest.mark.parametrize(
    ("masthead", "expected"),
    [
        ("WOODEN WALLS          No. 12        March 1976", ("Wooden Walls", "12", 1976)),
        ("Wooden Walls #12\n3rd March, 1976", ("Wooden Walls", "12", 1976)),
        ("WOODEN WALLS 12\nMarch '76", ("Wooden Walls", "12", 1976)),
        ("W O O D E N   W A L L S\nIssue Twelve\nSpring 1976", ("Wooden Walls", "12", 1976)),
        ("*** WOODEN WALLS ***\nA Journal Of Postal Diplomacy\nNumber XIV    14/3/76", ("Wooden Walls", "14", 1976)),
        ("Issue 101-02    March 3, 1976\nWOODEN WALLS", ("Wooden Walls", "101/102", 1976)),
        ("#12      WOODEN WALLS      12 March 1976", ("Wooden Walls", "12", 1976)),
        ("WOODEN WALLS\nNos. 14 & 15 - - - - - Jan/Feb 1967", ("Wooden Walls", "14/15", 1967)),
        ("WOODEN WALLS\nVolume 3, Number 2     Summer 1976", ("Wooden Walls", "III.2", 1976)),
        ("WOODEN WALLS\nVol. III, No. 2 (#12)", ("Wooden Walls", "12", None)),
        ("WOODEN WALLS\nVol. II No. 5\nWhole Number 17    (c) 1981", ("Wooden Walls", "17", 1981)),
        ("WOODEN WALLS No. 7½", ("Wooden Walls", "7.5", None)),
        ("WOODEN WALLS\nIssue Number Twenty-One\nDecember 2004", ("Wooden Walls", "21", 2004)),
        ('"WOODEN WALLS bi . No. $6. — Aprll .976 ;', ("Wooden Walls", "56", 1976)),
        ("WOODEN WALLS   Ko. 31   June 1980", ("Wooden Walls", "31", 1980)),
        ("WOODEN WALLS\nBox #324, R.R. #3, Nowhere\nNo. 9\nDeadline: 2 May 1977", ("Wooden Walls", "9", 1977)),
        ("WOODEN WALLS No. 9\n1975A Spring 1913", ("Wooden Walls", "9", None)),
        ("Der Küstenbote    Nr. 8    März 1985", ("Der Küstenbote", "8", 1985)),
        ("1901 AND ALL THAT JAZZ    No. 44    May 1975", ("1901 and All That Jazz", "44", 1975)),
        ("Hold the Line No. 3, May 1975", ("Hold the Line", "3", 1975)),
        ("Nothing to declare    Issue 3    May 1975", ("Nothing to declare", "3", 1975)),
        ("No Fixed Abode #5 - August 1983", ("No Fixed Abode", "5", 1983)),
        ("~~ =\f WOODEN WALLS No. 4  May 1970", ("Wooden Walls", "4", 1970)),
        (
            "This is WOODEN WALLS number 8, a magazine of games and chat that is published on 2 May 1972 by me.",
            ("Wooden Walls", "8", 1972),
        ),
        (
            "Welcome to issue 8 of Wooden Walls, which comes to you late as usual and with the same old excuses.",
            ("Wooden Walls", "8", None),
        ),
        (f"{PROSE}\fWOODEN WALLS 23   page 2{PROSE}\fWOODEN WALLS 23   page 3{PROSE}", ("Wooden Walls", "23", None)),
        (
            f"{PROSE}this issue of BOWSPRIT is thin, as was foretold in BOWSPRIT number 3 and in MIZZEN number 40."
            f"{PROSE}and so until BOWSPRIT #5, keep your powder dry and your stamps where you can find them",
            ("Bowsprit", "4", None),
        ),
        ("Minutes Of The Meeting", (None, None, None)),
    ],
)
def test_a_masthead_alone_identifies_an_issue(masthead, expected):
    assert identified(evidence(masthead + PROSE)) == [expected]


@pytest.mark.parametrize(
    ("path", "masthead", "expected"),
    [
        ("wooden-walls-12.pdf", "", ("Wooden Walls", "12", None)),
        ("Wooden Walls/1976/012.pdf", "", ("Wooden Walls", "12", 1976)),
        ("wooden-walls-12.pdf", "WOODFN WAILS   No. 72   May 1976", ("Wooden Walls", "12", 1976)),
        ("ww12.pdf", "WOODEN WALLS    May 1976\nNo. ~~", ("Wooden Walls", "12", 1976)),
        ("wooden-walls-14.pdf", "WOODEN WALLS No. 14/15", ("Wooden Walls", "14/15", None)),
        ("grandads-loft-3.pdf", "WOODEN WALLS   No. 12   May 1976", ("Wooden Walls", "12", 1976)),
        ("Downloads/2021-03-04 scan.pdf", "WOODEN WALLS   No. 12   May 1976", ("Wooden Walls", "12", 1976)),
        ("wooden-walls-3-2.txt", "WOODEN WALLS\nVol. 3, No. 2", ("Wooden Walls", "III.2", None)),
        ("wooden-walls-30.txt", "WOODEN WALLS\nVol. 3, No. 2", ("Wooden Walls", "30", None)),
        ("wooden-walls-7.txt", "GRAND PRESS\nA\nB\nAnd #62 was late\nSee Wooden Walls", ("Wooden Walls", "7", None)),
        ("wooden-walls-7.txt", PROSE * 30 + "Deadline: Friday 4 June 1982", ("Wooden Walls", "7", 1982)),
        ("Smith Donation/scan-1968.pdf", "", (None, None, None)),
    ],
)
def test_names_and_masthead_make_up_for_each_other(path, masthead, expected):
    assert identified(evidence(masthead + PROSE, path)) == [expected]


def test_a_typed_masthead_beats_a_wrong_file_name():
    file = evidence("WOODEN WALLS   No. 12" + PROSE, "wooden-walls-13.txt", Origin.TEXT)
    assert identified(file) == [("Wooden Walls", "12", None)]


def test_the_archivist_overrides_everything():
    file = evidence("WOODEN WALLS No. 12 May 1976", "ww-12.pdf", zine="hms BOWSPRIT", number="3-4", date="1980-02")
    assert identify_issues({"a": file}) == {"a": IssueRef("hms BOWSPRIT", "3/4", 1980, 2)}


@pytest.mark.parametrize("garbled", ["WOODFN WAILS", "VOODEN WALLS", "W00DEN WALLS", "OODEN WALL", "WOODEN WALLS ERS"])
def test_ocr_variants_of_a_title_are_one_zine(garbled):
    found = identified(*run("WOODEN WALLS", 1, 2), evidence(f"{garbled}    No. 3    March 1975"))
    assert found[-1] == ("Wooden Walls", "3", 1975)


def test_titles_that_people_typed_stay_apart_though_one_letter_differs():
    files = [evidence(f"{title.upper()}  No. 1", f"{title}-1.pdf") for title in ("marchpane", "parchpane")]
    assert [zine for zine, _, _ in identified(*files)] == ["Marchpane", "Parchpane"]


def test_a_lost_title_is_found_by_the_games_played():
    report = "1974ZQ   Spring 1903\n"
    found = identified(*run("WOODEN WALLS", 1, 2, extra=report), evidence(f"~ ;;   No. 3   March 1975\n{report}"))
    assert found[-1] == ("Wooden Walls", "3", 1975)


@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize("damage", ["No. 8{}", "No. ~~"])
def test_the_sequence_settles_a_garbled_number(place, damage):
    files = run("WOODEN WALLS", 31, 6)
    month = ["January", "", "March", "", "", "June"][place]
    files[place] = evidence(f"WOODEN WALLS    {damage.format(place + 1)}    {month} 1975")
    assert identified(*files) == [("Wooden Walls", str(n), 1975) for n in range(31, 37)]


@pytest.mark.parametrize("year", ["1978", "1973", "197:"])
def test_the_sequence_settles_a_garbled_year(year):
    files = run("WOODEN WALLS", 31, 5)
    files[2] = evidence(f"WOODEN WALLS    No. 33    March {year}")
    assert identified(*files) == [("Wooden Walls", str(n), 1975) for n in range(31, 36)]


def test_a_true_gap_in_a_run_is_left_alone():
    files = [*run("WOODEN WALLS", 1, 4), evidence("WOODEN WALLS   No. 45   May 1979")]
    assert identified(*files)[-1] == ("Wooden Walls", "45", 1979)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"year": 1971}, {"year": 1984}),
        ({"extra": "Edited by Ann Lovell"}, {"extra": "Edited by Tom Garrick"}),
        ({"path": "Firebird (I)/a.pdf"}, {"path": "Firebird (II)/a.pdf"}),
    ],
)
def test_years_editors_and_folders_part_zines_of_one_title(first, second):
    zines = [zine for zine, _, _ in identified(*run("FIREBIRD", 1, 3, **first), *run("FIREBIRD", 1, 3, **second))]
    assert zines == ["Firebird (I)"] * 3 + ["Firebird (II)"] * 3


def test_a_zine_that_changes_hands_is_still_one_zine():
    early = run("FIREBIRD", 1, 3, 1971, "Edited by Ann Lovell")
    late = run("FIREBIRD", 60, 3, 1979, "Edited by Tom Garrick")
    assert {zine for zine, _, _ in identified(*early, *late)} == {"Firebird"}


def test_the_order_of_files_changes_nothing():
    files = [*run("FIREBIRD", 1, 3, 1971), *run("FIREBIRD", 1, 3, 1984), *run("FIREB1RD", 4, 1, 1972)]
    named = [(str(n), file) for n, file in enumerate(files)]
    assert identify_issues(dict(named)) == identify_issues(dict(random.Random(1).sample(named, len(named))))


PIECES = [
    "No.",
    "#",
    "Vol.",
    "II",
    "12",
    "0",
    "²",
    "٣",
    "-",
    "/",
    "May",
    "1976",
    "'",
    "ZINE",
    "Issue",
    "\n",
    "\f",
    "(",
    ")",
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from([*PIECES, " ", " ", " "]) | st.text(max_size=3), max_size=15), max_size=4))
def test_no_text_or_name_breaks_identification(texts):
    files = [evidence("".join(pieces), "".join(pieces) + ".pdf") for pieces in texts]
    assert len(identified(*files)) == len(files)


def typed(text, path):
    return evidence(text + PROSE, path, Origin.TEXT)


@pytest.mark.parametrize("name", ["Woo45", "WW_45", "tww45", "woodwall45", "wdnwlls45", "wooden45", "walls-45"])
def test_a_masthead_beats_an_abbreviation_in_the_name(name):
    file = typed(f"THE WOODEN WALLS #45    May 1976{PROSE}Yours, WW. Woo!", f"{name}.htm")
    assert identified(file) == [("The Wooden Walls", "45", 1976)]


@pytest.mark.parametrize("path", ["Bow45.htm", "index.htm"])
@pytest.mark.parametrize(
    "words",
    [
        "Welcome to Bowsprit #45",
        "Welcome back to Bowsprit, Issue 45, which comes to you late as usual and with the same old excuses.",
    ],
)
def test_a_welcome_under_headings_is_the_masthead(words, path):
    assert identified(typed(f"Game Openings\nLetter Column\n{words}", path)) == [("Bowsprit", "45", None)]


def test_a_subzines_welcome_does_not_rename_its_host():
    file = typed("WOODEN WALLS #12\nWelcome to Bowsprit #45", "index.htm")
    assert identified(file) == [("Wooden Walls", "12", None)]


def test_a_zine_that_says_what_it_is_names_itself():
    words = "as you know BOWSPRIT is a postal games magazine, and BOWSPRIT comes out when BOWSPRIT is ready"
    file = typed(PROSE + words, "a.htm")
    assert identified(file) == [("Bowsprit", None, None)]


def test_a_heading_that_starts_with_the_title_does_not_replace_it():
    files = [typed("Bowsprit Ratings\nBowsprit Ratings", "bowsprit-1.txt"), typed("", "bowsprit-2.txt")]
    assert identified(*files) == [("Bowsprit", "1", None), ("Bowsprit", "2", None)]


def test_a_file_with_no_masthead_joins_the_files_named_like_it():
    files = [typed("WOODEN WALLS #1", "ww1.htm"), typed("PRESS GANG", "ww2.htm"), typed("WESTERN WIND #3", "ww3.htm")]
    files.append(typed("WOODEN WALLS #4", "ww4.htm"))
    assert [zine for zine, _, _ in identified(*files)] == ["Wooden Walls"] * 2 + ["Western Wind", "Wooden Walls"]


def test_one_supplement_does_not_rename_a_run():
    files = [typed("", f"bowsprit-{n}.txt") for n in (1, 2)] + [typed("BOWSPRIT EXTRA #3", "bowsprit-3.txt")]
    assert [zine for zine, _, _ in identified(*files)][:2] == ["Bowsprit"] * 2


@pytest.mark.parametrize("heading", ["no. 7, page {}      Wooden Walls", "Wooden Walls"])
def test_page_headings_spell_out_the_names_initials(heading):
    text = f"\f{heading.format(2)}{PROSE}\f{heading.format(3)}"
    assert identified(typed(PROSE + text, "WW_07.pdf")) == [("Wooden Walls", "7", None)]


@pytest.mark.parametrize(("masthead", "number"), [("", "8"), ("WOODEN WALLS #7", "7")])
def test_page_headings_left_over_from_the_last_issue_yield_to_the_name(masthead, number):
    inside = "".join(f"{PROSE}\fWooden Walls no. 7, page {page}" for page in (2, 3))
    assert identified(typed(masthead + inside, "wooden-walls-8.pdf")) == [("Wooden Walls", number, None)]


@pytest.mark.parametrize("name", ["marmot-1903f.html", "marmot-1903.html", "marmot_1903a.txt", "marmot-s1903.txt"])
@pytest.mark.parametrize(
    ("before", "after", "year"),
    [("", "", None), ("Date: Mon Mar 3 12:00:01 1997\n", "", 1997), ("", "Last modified on 2 May 1998", 1998)],
)
def test_a_judges_results_are_dated_but_are_no_issue(name, before, after, year):
    text = f"{before}Results for Fall of 1903 in marmot\nAustria: Army Vienna -> Galicia.\n{after}"
    assert identified(typed(text, name)) == [(None, None, year)]
