"""A stage is redone when any code behind it changes, and OCR never is."""

import json
import shutil
import subprocess
import sys

import grimp
import pytest

from dipzine import Archive
from dipzine.installation import PACKAGES
from dipzine.pipeline.code_hashes import code_of, modules_behind
from ingest.options import READER_VERSION, SECOND_LOOK_VERSION
from tests.dipzine.helpers import ROOT, TYPED, needs_tesseract, page_image

INGEST = """
import json, sys
from dipzine import Archive
stages = set()
report = Archive(sys.argv[1]).ingest(progress=lambda progress: stages.add(progress.stage))
print(json.dumps([sorted(stages), report.pages_scanned, len(report.problems)]))
"""


@pytest.fixture
def source(tmp_path):
    """A copy of the product, to be edited."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / "source" / package)
    return tmp_path / "source"


def python(source, code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], cwd=source, capture_output=True, text=True)


def edit(path):
    with path.open("a") as file:
        file.write("\n")


def redone(source, archive):
    stages, pages_scanned, problems = json.loads(python(source, INGEST, archive.path).stdout)
    assert (pages_scanned, problems) == (0, 0)
    return set(stages)


@pytest.mark.parametrize(
    ("file", "some_redone", "some_kept"),
    [
        ("search/contents.py", {"Indexing"}, {"Reading mastheads", "Finding games", "Replaying games"}),
        ("replay/game.py", {"Replaying games"}, {"Finding games", "Joining reports into games"}),
        ("adjudicator/boards/standard.json", {"Finding games", "Replaying games"}, {"Reading pages"}),
        ("dipzine/pages/anchors.py", {"Reading mastheads"}, {"Reading pages"}),
    ],
)
def test_a_stage_is_redone_when_its_code_changes(archive, source, file, some_redone, some_kept):
    archive.ingest(TYPED[:2])
    edit(source / file)
    stages = redone(source, archive)
    assert some_redone <= stages
    assert not some_kept & stages


def test_code_that_no_stage_imports_costs_nothing(archive, source):
    archive.ingest(TYPED[:2])
    edit(source / "dipzine/cli/terminal.py")
    assert redone(source, archive) == set()


@needs_tesseract
def test_new_ocr_code_sends_no_page_to_ocr(source, tmp_path):
    archive = Archive(tmp_path / "archive")
    assert archive.ingest([TYPED[0], page_image(tmp_path / "a.png", "lighthouse")]).pages_scanned == 1
    edit(source / "ingest/ocr/scans.py")
    assert "Reading pages" in redone(source, archive)  # The typed one.


def test_the_versions_of_stored_ocr_change_only_on_purpose():
    assert (READER_VERSION, SECOND_LOOK_VERSION) == ("5", "5")


def test_a_module_that_is_not_there_is_an_error(source):
    with pytest.raises(ModuleNotFoundError, match=r"search\.gone"):
        code_of("search.gone")
    (source / "search/whoosh_engine.py").unlink()
    done = python(source, "from dipzine.pipeline.code_hashes import code_of; code_of('search.index')")
    assert "The source of search.whoosh_engine is not in" in done.stderr


def test_the_hashes_do_not_depend_on_where_their_own_module_is(source):
    (source / "dipzine/pipeline/code_hashes.py").rename(source / "dipzine/cli/views/code_hashes.py")
    done = python(source, "from dipzine.cli.views.code_hashes import code_of; print(code_of('search.index'))")
    assert done.stdout.strip() == code_of("search.index")


def test_imports_are_found_as_a_parser_finds_them():
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=True, cache_dir=None)
    for stage in graph.find_children("dipzine.pipeline"):
        assert modules_behind(stage) == {stage, *graph.find_upstream_modules(stage)}
