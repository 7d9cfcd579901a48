"""A real scheduler and two workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageChops

from corpus.decisions import Part
from dipzine import Archive, ArchiveError
from dipzine.pipeline import cluster
from dipzine.pipeline.page_jobs import PageJob
from ingest.files.rendering import render_page
from ingest.options import ReadOptions
from tests.dipzine.helpers import ROOT, exported, needs_tesseract, page_image

distributed = pytest.importorskip("distributed")


def scan(folder, name, pages):
    first, *others = (Image.open(page_image(folder / f"{n}.png", f"The anchor is on page {n}.")) for n in range(pages))
    first.save(folder / name, save_all=True, append_images=others, resolution=300)
    return folder / name


@pytest.fixture
def dask(tmp_path):
    """The scheduler's address, its process and the workers'."""
    started = []

    def start(program, *words):
        own = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        shared = ("--scheduler-file", tmp_path / "scheduler.json")
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *own, *shared, *words]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}))

    try:
        start("scheduler", "--port", "0")
        for name in ("0", "1"):
            start("worker", "--nthreads", "1", "--no-nanny", "--name", name, "--local-directory", tmp_path / name)
        deadline = time.monotonic() + 120
        while not (tmp_path / "scheduler.json").exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        with distributed.Client(scheduler_file=tmp_path / "scheduler.json", set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads((tmp_path / "scheduler.json").read_text())["address"], *started
    finally:
        for process in started:
            process.kill()
            process.wait()


@needs_tesseract
def test_a_cluster_that_loses_a_worker_reads_as_the_local_pool_does(archive, dask, tmp_path, monkeypatch):
    (address, scheduler, worker, _), file = dask, scan(tmp_path, "bowsprit-1.pdf", 6)
    in_flight, finished = [], cluster._finished
    monkeypatch.setattr(cluster, "_finished", lambda futures: in_flight.append(len(futures)) or finished(futures))

    def kill_midway(progress):
        if (progress.stage, progress.done) == ("Reading pages", 1):
            worker.kill()

    with monkeypatch.context() as patch:
        patch.setenv("DIPZINE_TESSERACT", "there-is-none-here")
        report = archive.ingest(file, scheduler=address, progress=kill_midway)
    assert (report.problems, report.pages_scanned, max(in_flight)) == ([], 6, 4)
    assert worker.poll() is not None
    local = Archive(tmp_path / "local")
    local.ingest(file, workers=1)
    assert exported(archive) == exported(local) and archive.search("anchor").total == 6
    assert archive.page(file.name, 5) == local.page(file.name, 5)

    stranded = Archive(tmp_path / "stranded")
    with pytest.raises(ArchiveError, match="Every finished page is kept"):
        stranded.ingest(
            file, scheduler=address, progress=lambda p: p.stage == "Reading pages" and p.done and scheduler.kill()
        )
    assert stranded.verify().sound and list(stranded.path.glob("readings/*/*/page-*"))


@pytest.mark.parametrize("name", ["a.pdf", "a.tif"])
def test_a_page_travels_alone_and_looks_the_same(tmp_path, name):
    file, options = scan(tmp_path, name, 3), ReadOptions()
    (alone := tmp_path / "alone").write_bytes(cluster.one_page(PageJob(file, Part("0", name), (2,), options, True)))
    assert alone.stat().st_size < file.stat().st_size / 2
    assert not ImageChops.difference(render_page(alone, 1, options), render_page(file, 2, options)).getbbox()


def test_a_scheduler_that_does_not_answer_is_reported_before_anything_is_stored(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(ArchiveError, match="No Dask scheduler answers"):
            archive.ingest(page_image(tmp_path / "a.png", "x"), scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not archive.path.exists()
