"""Kills, a full disk and a crashed Tesseract lose nothing. bench/faults/ kills at many more points."""

import errno
import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from bench.faults import state, trials
from dipzine import Archive, ArchiveError
from tests.dipzine.helpers import ROOT, TYPED, command, exported, needs_tesseract, page_image, write

posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and shell scripts")


@posix
def test_a_killed_ingest_loses_nothing(tmp_path):
    found = list(trials(tmp_path, TYPED[:2], points=2, seed=3))
    assert [trial.faults for trial in found] == [[], []]


@pytest.mark.parametrize("room", [1, 3, 4, 7, 10, 11, 12])
def test_a_full_disk_loses_nothing(archive, tmp_path, monkeypatch, room):
    writes = count()

    def fsync(descriptor):
        if not os.path.isdir(descriptor) and next(writes) >= room:  # noqa: PTH112
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(OSError, match="space"):
        patch.setattr(os, "fsync", fsync)
        for problem in archive.ingest(TYPED[:2]).problems:
            raise OSError(problem.cause)
    assert archive.verify().sound
    assert not list(archive.path.rglob("*.part"))
    assert archive.ingest(TYPED[:2]).problems == []
    whole = Archive(tmp_path / "whole")
    whole.ingest(TYPED[:2])
    assert state(archive) == state(whole)


def test_a_catalogue_that_cannot_grow_says_so_and_loses_nothing(archive, gazette, monkeypatch):
    from corpus.catalogue import Catalogue

    archive.ingest(TYPED[0])
    opened = Catalogue.__init__

    def cramped(self, path):
        opened(self, path)
        self._db.execute("PRAGMA max_page_count = 1")

    with monkeypatch.context() as patch, pytest.raises(ArchiveError, match="make room"):
        patch.setattr(Catalogue, "__init__", cramped)
        archive.ingest(TYPED)
    archive.ingest()
    assert exported(archive) == exported(gazette)


@posix
@needs_tesseract
def test_a_page_that_crashed_tesseract_is_read_by_the_next_ingest(archive, tmp_path, monkeypatch):
    real = shutil.which("tesseract") or shutil.which("tesseract", path=os.path.dirname(sys.executable))  # noqa: PTH120
    script = f'#!/bin/sh\ncase "$1" in --*) exec "{real}" "$@";; esac\nkill -KILL $$\n'
    (crashing := write(tmp_path, "crashing", script)).chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setenv("DIPZINE_TESSERACT", str(crashing))
        report = archive.ingest([TYPED[0], page_image(tmp_path / "a.png", "The anchor is lost.")], workers=1)
    assert ["Tesseract failed" in problem.cause for problem in report.problems] == [True]
    assert archive.verify().sound and archive.search("Marchbank").total == 1
    assert archive.ingest(workers=1).pages_scanned == 1
    assert archive.search("anchor").total == 1


def test_two_ingests_at_once_take_turns(archive, gazette):
    both = [subprocess.Popen(command(archive.path, "ingest", *files), cwd=ROOT) for files in (TYPED[:3], TYPED[2:])]
    assert [process.wait() for process in both] == [0, 0]
    assert exported(archive) == exported(gazette)
