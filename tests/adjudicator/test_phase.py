import pytest

from adjudicator.phase import Phase

CALENDAR = [
    ("S1902M", "Spring 1902", "F1901M", "F1902M"),
    ("S1902R", "Spring 1902 retreats", "S1902M", "F1902M"),
    ("F1902M", "Fall 1902", "S1902M", "S1903M"),
    ("F1902R", "Fall 1902 retreats", "F1902M", "S1903M"),
    ("W1902A", "Winter 1902", "F1902M", "S1903M"),
    ("S1903M", "Spring 1903", "F1902M", "F1903M"),
]


@pytest.mark.parametrize(("code", "title", "previous", "following"), CALENDAR)
def test_calendar(code, title, previous, following):
    phase = Phase.parse(code)
    assert (str(phase), phase.title) == (code, title)
    assert (str(phase.previous_movement()), str(phase.next_movement())) == (previous, following)


def test_phases_sort_in_the_order_of_play():
    phases = [Phase.parse(code) for code, *_ in CALENDAR]
    assert sorted(set(phases)) == phases


@pytest.mark.parametrize("text", ["", "W1901M", "S1901A", "Spring 1901"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="is not a phase"):
        Phase.parse(text)
