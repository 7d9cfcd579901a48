import textwrap
from collections import Counter

import pytest

from tests.extract.records.keys import WHOLE, marked

ISSUES = sorted(WHOLE.glob("*.txt"))
# The least shares found and right. The models were not trained on these issues, though the rules were mended for them.
FLOORS = {"seats": (1, 1), "publishers": (0.93, 0.96), "openings": (0.87, 0.94), "lists": (0.95, 1)}


@pytest.fixture(scope="module")
def tally():
    return Counter(mark[:2] for path in ISSUES for mark in marked(path))


@pytest.mark.parametrize("kind", FLOORS)
def test_most_records_are_found_and_few_are_false(tally, kind):
    found, missed, false = (tally[kind, verdict] for verdict in ("found", "missed", "false"))
    assert found / (found + missed) >= FLOORS[kind][0]
    assert found / (found + false) >= FLOORS[kind][1]


def test_wrapping_the_lines_loses_little(tmp_path):
    as_typed, rewrapped = Counter(), Counter()
    for name in ("british-1994", "california-1969", "pdf-2009", "pontoon-1974", "register-1988"):
        lines = (WHOLE / f"{name}.txt").read_text("utf-8").split("\n")
        wrapped = [line if "\t" in line else textwrap.fill(line, 68, break_on_hyphens=False) for line in lines]
        (tmp_path / "issue.txt").write_text("\n".join(wrapped), "utf-8")
        (tmp_path / "issue.key").write_bytes((WHOLE / f"{name}.key").read_bytes())
        as_typed.update(mark[1] for mark in marked(WHOLE / f"{name}.txt"))
        rewrapped.update(mark[1] for mark in marked(tmp_path / "issue.txt"))
    assert rewrapped["found"] >= 0.93 * as_typed["found"]
