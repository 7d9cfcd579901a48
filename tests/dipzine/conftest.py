import pytest

from dipzine import Archive
from tests.dipzine.helpers import TYPED


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "archive")


@pytest.fixture(scope="session")
def gazette(tmp_path_factory):
    """The sample zine from its typed text. Tests only read it."""
    archive = Archive(tmp_path_factory.mktemp("gazette") / "archive")
    assert archive.ingest(TYPED).problems == []
    return archive
