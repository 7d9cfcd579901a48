import json
import re
import subprocess
import sys

import pytest
from typer.main import get_command

import dipzine
from dipzine.cli.program import app
from tests.dipzine.helpers import ROOT, SCANS, TYPED, needs_tesseract, run, write


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["issues"], r"The Marmalade Gazette +3 +May 1974 +1 +scan-0042.txt"),
        (["games"], r"1974ZQ +The Marmalade Gazette +S1901-F1903 +1 +3"),
        (["game", "74zq"], r"Spring 1903: not in the archive"),
        (["game", "1974ZQ", "--phase", "spring 1902"], r"A HOL - BEL +succeeded +failed"),
        (["findings", "--verdict", "error"], r"1974ZQ, Spring 1902: error\n.*\n +The Marmalade Gazette 3, page 1"),
        (["search", "seed", "packet"], r"Gazette 2.*\n  page 1, line \d+.*\n.*back of a seed packet"),
        (["wanted"], r"The Marmalade Gazette +5 +1"),
    ],
)
def test_each_list_as_text_and_as_json(gazette, words, shown):
    assert re.search(shown, run(gazette.path, *words).stdout)
    assert json.loads(run(gazette.path, *words, "--json").stdout)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["game", "1974ZX"], 1, "Did you mean 1974ZQ?"),
        (["search", "cat", "--zine", "Marmelade Gazette"], 1, "Did you mean The Marmalade Gazette?"),
        (["findings", "--verdict", "guilty"], 2, "misprint"),
        (["export", "--format", "text"], 2, "--game"),
        (["adjudicate", "absent.txt"], 1, "absent.txt"),
        (["adjudicate", TYPED[0], "--rules", "1850"], 2, "1971"),
    ],
)
def test_a_mistake_gets_one_line_and_its_status(gazette, words, status, said):
    done = run(gazette.path, *words)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (status, "", 1)
    assert said in done.stderr


def test_reading_makes_no_archive(archive):
    done = run(archive.path, "games")
    assert done.returncode == 1
    assert "dipzine ingest" in done.stderr
    assert not archive.path.exists()


def test_adjudicate_needs_no_archive(archive):
    assert run(archive.path, "adjudicate", TYPED[0], "--rules", "1971").returncode == 0
    done = run(archive.path, "adjudicate", TYPED[-1])
    assert done.returncode == 1
    assert "Belgium" in done.stdout
    assert not archive.path.exists()


def test_zine_text_is_never_markup_or_control_codes(archive, tmp_path):
    archive.ingest(write(tmp_path, "a.txt", "[/bold] :smile: anchor \x1b[2J\x9b1m [red]"), zine="[/x] \x1b]0;Bowsprit")
    for words in (["search", "anchor"], ["issues"], ["search", "anchor", "--json"]):
        shown = run(archive.path, *words).stdout
        assert "[/x]" in shown
        assert not re.search("[\x1b\x9b]", shown)


def test_help_loads_nothing_heavy():
    code = "import sys, dipzine.cli.program; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "cv2", "whoosh", "pdfplumber", "PIL", "sqlite3", "dipzine.archive"} & set(loaded)


def test_the_manual_has_every_command_and_option():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in get_command(app).commands.items():
        assert f"## {name}\n" in manual
        assert "Example:" in command.help
        assert [o for parameter in command.params for o in parameter.opts if o[0] == "-" and o not in manual] == []


@needs_tesseract
def test_the_demo_finds_the_three_planted_errors_through_real_ocr(archive, tmp_path):
    done = run(archive.path, "demo", "--folder", tmp_path / "demo")
    assert done.returncode == 0
    assert "3 errors." in done.stdout
    assert "chutney" in done.stdout
    demo = dipzine.Archive(tmp_path / "demo")
    assert [finding.phase for finding in demo.findings()] == ["W1901A", "S1902M", "F1902M"]
    assert [wanted.issues for wanted in demo.wanted()] == [("5",)]
    assert not archive.path.exists()
    assert sum(scan.stat().st_size for scan in SCANS) < 3e6


@needs_tesseract
def test_the_demo_keeps_out_of_a_real_archive(archive):
    archive.ingest(TYPED[0])
    assert run(archive.path, "demo", "--folder", archive.path).returncode == 2
    assert len(archive.issues()) == 1


def test_adjudicate_needs_no_game_number_or_players(archive, tmp_path):
    (report := tmp_path / "spring.txt").write_text("Spring 1901\nFrance: A Par-Bur\nGermany: A Mun-Bur\n")
    done = run(archive.path, "adjudicate", report)
    assert done.returncode == 0
    assert "A MUN - BUR" in done.stdout
