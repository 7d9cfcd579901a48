import shutil

import pytest

from dipzine import Archive, WrongUsage
from tests.api.reading_room.helpers import client_of
from tests.dipzine.helpers import write

NOTICE = """Subs are 10/$3 in North America and rather more than that everywhere else, and back issues may be had for
the cost of the postage if you ask nicely and are prepared to wait for them."""
MASTHEAD = "THE BRASS SEXTANT No. {number}   {month} 1981\n\nEdited by Odile Marchbank, 4 Elm Road, Erie, PA 16501\n\n"
WAITING = "WAITING LISTS\n\nDiplomacy: Sam Okada, Roy Tillman (5 wanted)\nGunboat: Ellen Voss (6 wanted)\n"
NEWS = """ZINES RECEIVED

ARKHAM UNIVERSITY (Walt Renner, 9 Oak Street, Salem, Oregon 97301). Since May 1971.
TIN SOLDIER (Gail Hutchins, 6 Kiln Row, Stroud, Glos.). Since June 1978.
GRIM TIDINGS (Norm Eckert, 55 Pine Avenue, Fargo, ND 58102). Since March 1980.

EDITORIAL

I have been reading Cheddar Gorge #41, the zine that Vic Salazar publishes, and can recommend it. Frank Sinatra
was on the radio at the time. Doris Lundy has folded her zine Powder Keg, which is a great pity.

The 1980 Zine Poll

1. Tin Soldier 8.21
2. Arkham U. 7.90
3. Grim Tidings 7.45
4. Mad Hatter 7.02
5. Slow Boat 6.88

Wanted for my collection: Tripwire 3, 15 on; Forty Winks 1-4; Overkill 2, 6-7.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bibliography")
    for number, month in enumerate(("March", "April", "May", "June"), 1):
        text = MASTHEAD.format(number=number, month=month) + f"{NOTICE}\n\n{WAITING}\n" + NEWS * (number == 4)
        write(folder, f"in/brass-sextant-{number}.txt", text)
    Archive(folder / "archive").ingest([folder / "in"], workers=1)
    return folder / "archive"


@pytest.fixture
def archive(built, tmp_path):
    return Archive(shutil.copytree(built, tmp_path / "archive"))


def wanted(archive, **scope):
    return {each.zine: each.ranges for each in archive.wanted(**scope)}


def test_a_repeated_notice_is_one_record_with_a_span(archive):
    (opening,) = (each for each in archive.openings() if each.game_type == "Diplomacy")
    assert (opening.repeats.issues, opening.repeats.first.number, opening.repeats.last.number) == (4, "1", "4")


def test_sections_say_what_is_repeated(archive):
    sections = archive.sections("brass-sextant-4.txt")
    assert {"openings", "directory", "poll"} <= {section.kind for section in sections}
    assert [(section.first, section.last) for section in sections if section.repeated] == [(5, 6)]


def test_a_zines_record(archive):
    zines = {zine.title: zine for zine in archive.zines()}
    (editor,) = zines["The Brass Sextant"].editors
    assert (editor.name, editor.first_year, zines["The Brass Sextant"].last_issue) == ("Odile Marchbank", 1981, "4")
    arkham = zines["Arkham University"]
    assert (arkham.publishers, arkham.first_year, arkham.countries) == (("Walt Renner",), 1971, ("US",))
    assert [(placing.year, placing.rank) for placing in arkham.placings] == [(1980, 2)]
    assert zines["Powder Keg"].status == "folded"
    assert "Arkham U." not in zines


def test_the_wanted_list_has_what_is_named_ranked_and_cited(archive):
    listed = wanted(archive)
    assert (listed["Cheddar Gorge"], listed["Mad Hatter"], listed["Powder Keg"]) == ("1-41", "(all)", "(all)")
    assert listed["Tripwire"] == "1-3, 15 on"
    assert "Frank Sinatra" not in listed


def test_the_pages_show_polls_and_the_span_of_a_notice(archive):
    client = client_of(archive)
    polls = client.get("/polls").text
    assert polls.index("Tin Soldier") < polls.index("Mad Hatter")
    assert "Zine Poll" in polls
    assert "in 4 issues" in client.get("/openings").text


def test_the_wanted_lists_scope(archive):
    assert list(wanted(archive, countries=["England"])) == ["Tin Soldier"]
    assert list(wanted(archive, years="1970-1975")) == ["Arkham University"]
    assert wanted(archive, held=True) == {}
    with pytest.raises(WrongUsage, match="not a year"):
        archive.wanted(years="the seventies")


def test_marks_of_whole_zines_and_wants_by_hand(archive):
    archive.mark("Cheddar Gorge", "all", "elsewhere", archive="Northern Games Library")
    archive.mark("Mad Hatter", "all", "never-published")
    archive.mark("Lost Cause", "7", "wanted")
    listed = wanted(archive)
    assert listed["Lost Cause"] == "7"
    assert not {"Cheddar Gorge", "Mad Hatter"} & listed.keys()
    assert [zine.other_archives for zine in archive.zines() if zine.elsewhere] == [("Northern Games Library",)]


def test_only_the_hobbys_people_are_listed(archive):
    names = {person.name for person in archive.people()}
    assert {"Odile Marchbank", "Sam Okada", "Walt Renner"} <= names
    assert "Frank Sinatra" not in names
    (mention,) = archive.player("Frank Sinatra").events
    assert "Frank Sinatra was on the radio" in mention.detail


def test_a_doubtful_record_is_in_no_list_until_it_is_confirmed(tmp_path):
    ranks = "1. Tin Soldier 8.2\n2. Slow Boat 7.9\n3. Grim Tidings 7.4\n4. Mad Hatter 7.0\n5. Hot Air 6.8"
    text = (
        MASTHEAD.format(number=5, month="July")
        + f"Results of the vote\n\nThere were 40 ballots this year.\n\n{ranks}\n"
    )
    archive = Archive(tmp_path / "archive")
    archive.ingest([write(tmp_path, "brass-sextant-5.txt", text)], workers=1)
    assert (archive.polls(), wanted(archive).get("Tin Soldier")) == ([], None)
    (item,) = (each for each in archive.queue(kind="record") if "Tin Soldier" in each.title)
    archive.review(item.id, "confirmed")
    assert [(placing.zine, placing.rank) for placing in archive.polls()] == [("Tin Soldier", 1)]
