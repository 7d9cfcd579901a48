import textwrap

import pytest

from tests.extract.records.keys import WHOLE, marked

ISSUES = sorted(WHOLE.glob("*.txt"))
# With one space between columns, nothing says where a title ends and a town of two words begins.
KNOWN_FAULTS = ("Fol Si Fou | CA", "Fol Si Fou Medicine")


@pytest.mark.parametrize("path", ISSUES, ids=lambda path: path.stem)
def test_every_record_of_the_key_and_nothing_else(path):
    faults = [mark for mark in marked(path) if mark[1] != "found"]
    if path.stem == "canadian-1979":
        faults = [mark for mark in faults if not any(known in mark[2] for known in KNOWN_FAULTS)]
    assert faults == []


@pytest.mark.parametrize("name", ["british-1994", "california-1969", "pdf-2009", "pontoon-1974", "register-1988"])
def test_wrapped_lines_read_the_same(name, tmp_path):
    lines = (WHOLE / f"{name}.txt").read_text("utf-8").split("\n")
    wrapped = [line if "\t" in line else textwrap.fill(line, 68, break_on_hyphens=False) for line in lines]
    (tmp_path / "issue.txt").write_text("\n".join(wrapped), "utf-8")
    (tmp_path / "issue.key").write_bytes((WHOLE / f"{name}.key").read_bytes())
    assert {verdict for _, verdict, _ in marked(tmp_path / "issue.txt")} == {"found"}
