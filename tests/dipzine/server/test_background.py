import io
import threading
import time
from dataclasses import replace

import pytest

from corpus.folder import Folder
from dipzine import Progress, Stage
from dipzine.server.background import Worker
from dipzine.server.inbox import UploadState
from dipzine.server.served_archive import ServedArchive
from tests.dipzine.helpers import write
from tests.dipzine.season import MEANT, MISREAD, REPORT


@pytest.fixture
def served(archive):
    archive.ingest()
    yield (served := ServedArchive(archive.path))
    served.stop()


def send(served, files, **options):
    return served.inbox.receive(((name, io.BytesIO(text.encode())) for name, text in files.items()), **options)


def finished(served):
    deadline = time.monotonic() + 120
    while any(upload.is_pending for upload in served.inbox.uploads()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return {upload.place[-1]: upload for upload in served.inbox.uploads()}


def test_names_are_clues_and_never_paths(served, tmp_path):
    names = {"../../Plum Post/12.txt": "One.", "C:\\zines\\CON.txt": "Two.", "a\0b\n" + "x" * 400 + ".txt": "Three."}
    uploads, passed_over = send(served, names | {"Thumbs.db": "x", "..": "x", "broken.pdf": "not a PDF"})
    assert passed_over == ["Thumbs.db", "unnamed"]
    assert {path.name for path in tmp_path.rglob("inbox/*/*")} == {"0", "upload.json"}
    Worker(Folder(served.path), threading.Event()).work()
    assert [upload.state for upload in served.inbox.uploads()] == ["added", "added", "added", "failed"]
    assert "named as a PDF" in finished(served)["broken.pdf"].message
    assert str(served.issue("12.txt").ref) == "Plum Post 12"
    assert [path.parent.name for path in tmp_path.rglob("inbox/*/0")] == [uploads[-1].id]
    assert [path.name for path in tmp_path.iterdir()] == ["archive"]


def test_a_folder_of_pictures_is_one_issue_in_natural_order(served):
    (upload,), _ = send(served, {"No 3/p10.png": "b", "No 3/p2.png": "a"}, pages=True)
    assert (upload.place, upload.files) == (("No 3",), ("p2.png", "p10.png"))
    assert [file.read_text() for file in served.inbox.input(upload).files] == ["a", "b"]


def test_work_survives_a_restart_and_the_death_of_its_process(served):
    (upload,), _ = send(served, {"courier.txt": REPORT})
    served.inbox.save(replace(upload, state=UploadState.READING))  # As a server that was killed leaves it.
    served.resume()
    served._process.kill()
    assert (finished(served)["courier.txt"].state, finished(served)["courier.txt"].crashes) == ("added", 1)
    assert served.findings()


def test_a_correction_overtakes_the_reading_of_uploads(served, archive, tmp_path, monkeypatch):
    archive.ingest(write(tmp_path, "courier.txt", REPORT))
    send(served, {"plum-post-1.txt": "A long scan."})
    woken, seen = threading.Event(), []

    monkeypatch.setattr(archive, "_follow_up", woken.set)

    class Watched(Worker):
        def _tell(self, progress):
            if progress == Progress(Stage.READING_PAGES, 0, 1):
                seen.append(len(archive.findings()))
                if len(seen) == 1:
                    archive.correct("courier.txt", 1, was=MISREAD, text=MEANT)

    Watched(Folder(served.path), woken).work()
    assert seen == [2, 0]
    assert finished(served)["plum-post-1.txt"].state == "added"
    assert not served.is_behind()
