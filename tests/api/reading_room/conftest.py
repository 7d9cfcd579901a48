import shutil

import pytest

from dipzine import Archive
from tests.api.reading_room.helpers import KETTLE, WEB_PAGE, client_of, typeset
from tests.dipzine.helpers import SCANS, TYPED, write


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The sample zine with No. 3 as a scan, a typeset PDF and a web page. Tests only read it."""
    folder = tmp_path_factory.mktemp("library")
    files = [path for path in TYPED if "scan" not in path.name] + [path for path in SCANS if "scan" in path.name]
    files += [typeset(folder / "quiet-kettle-7.pdf", KETTLE), write(folder, "tin-whistle-2.html", WEB_PAGE)]
    archive = Archive(folder / "archive")
    assert archive.ingest(files, workers=1).problems == []
    return archive


@pytest.fixture(scope="session")
def client(library):
    return client_of(library)


@pytest.fixture
def archive(library, tmp_path):
    """A copy that a test may change."""
    return Archive(shutil.copytree(library.path, tmp_path / "archive"))
