import pytest

from extract.mastheads.numbers import stated_number


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("007", "7"), ("#12", "12"), ("14-15", "14/15"), ("Vol 3 No 2", "III.2"), ("III.2", "III.2"), ("3-20", "3-20")],
)
def test_an_archivists_number(typed, kept):
    assert stated_number(typed) == kept
