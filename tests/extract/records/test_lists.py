import pytest

from extract.records.numbers import as_run, read_run
from tests.extract.records.helpers import issue, records


def entries(text):
    return [
        f"{e.kind} {e.zine}|{as_run(e.issues)}{f'|{e.open_from} on' if e.open_from else ''}{'all' * e.all}"
        for e in records(text).lists
    ]


@pytest.mark.parametrize(
    ("printed", "issues", "open_from"),
    [
        ("1, 46-47", "1 46 47", None),
        ("2-3, 15 on", "2 3", "15"),
        ("4-6 on", "4 5 6", "6"),
        ("VI, 2-3, VII, 3", "VI.2 VI.3 VII.3", None),
        ("vol. 2 no. 3", "II.3", None),
        ("1.5, 2½, 7a", "1.5 2.5 7a", None),
        ("-1, 0, 1", "-1 0 1", None),
        ("#101-04", "101 102 103 104", None),
        ("nos. 4 to 6 and 9", "4 5 6 9", None),
        ("1 2 5", "1 2 5", None),
        ("anything after 77", "", "78"),
    ],
)
def test_forms_of_a_run(printed, issues, open_from):
    run = read_run(printed)
    assert (run.issues, run.open_from) == (tuple(issues.split()), open_from)
    assert not run.issues or set(read_run(as_run(run.issues)).issues) == set(run.issues)


EXPECTED = {
    "lines": [
        "wanted Cold Porridge|1-4, 9",
        "wanted Perfidious Albatross|101-104",
        "wanted 1901 and Counting|3, 7-8",
        "wanted Hello, Sailor||15 on",
        "wanted Grim Tidings|II.2-5",
        "wanted Tin Soldier|all",
        "wanted Mad Hatter|12",
    ],
    "paragraphs": [
        "wanted Iron Rations|1-6, 11",
        "wanted The Lame Duck|2, 4",
        "wanted Overkill|1",
        "wanted Forty Winks|20-23",
        "wanted Tripwire|5, 7",
        "held Forty Winks|1-19",
        "held Tripwire|1-4, 6",
        "held Overkill|2-9",
    ],
    "columns": [
        "wanted Der Dolch|1-3, 8",
        "wanted Norrsken|14",
        "wanted Il Pugnale|II.1-4",
        "wanted Oranje Boven|6, 9-11",
    ],
    "tables": [
        "wanted Second Breakfast|21, 23",
        "held Second Breakfast|1-20",
        "wanted Northern Lights|1-39",
        "held Northern Lights|40-44",
    ],
    "medley": [
        "wanted Hot Air|1-2, 5-9",
        "wanted Snafu|14, 17, 22",
        "wanted Tin Hat|1-9",
        "wanted Tickle|I.3-5, II.1",
        "wanted Greatest Misses|1-4, 7",
        "wanted The Church Mouse|3, 9-12",
        "wanted Ode to Joy||22 on",
        "held Snafu|1-13",
        "held Tickle|8",
        "held Hot Air|30-34",
    ],
    "sentences": ["wanted Tea Leaves|1-3, 7", "wanted The Blunt Instrument|2", "wanted Sour Grapes|4-5"],
    "stanzas": [
        "held Night Soil|1-30, 32",
        "wanted Night Soil|31, 33-35",
        "held Talking Drum|5-9",
        "wanted Talking Drum|1-4",
    ],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_every_entry_of_an_issue_and_nothing_else(name):
    assert entries(issue(name)) == EXPECTED[name]


def test_a_list_that_lost_its_heading():
    assert entries("Hot Air 25, 27; World War III--1; Catch 22 1-2; Tin Hat (all).") == [
        "wanted Hot Air|25, 27",
        "wanted World War III|1",
        "wanted Catch 22|1-2",
        "wanted Tin Hat|all",
    ]


def test_an_unreadable_entry_does_not_cost_its_list():
    found = records("Wanted: Hot Air 1-3; Snafu 4~x; Tickle 9-2; Tin Hat 7, 9.")
    assert [entry.zine for entry in found.lists] == ["Hot Air", "Tin Hat"]
    assert [unread.text for unread in found.unread] == ["Snafu 4~x", "Tickle 9-2"]


@pytest.mark.parametrize(
    "text", ["We have Austria 4, England 5, France 6-7.", "I have seen it. After all, it is in Hot Air 3."]
)
def test_other_numbers_are_no_list(text):
    assert entries(text) == []
