from pathlib import Path

import pytest

from corpus import files, storage

MOUNTS = """/dev/sda1 on / type ext4 (rw,relatime)
nas:/zines on /mnt/my zines type nfs4 (rw)
//ann@nas/zines on /Volumes/zines (smbfs, nodev, nosuid)
"""


@pytest.mark.parametrize(("path", "kind"), [("/mnt/my zines/a", "nfs4"), ("/Volumes/zines", "smbfs"), ("/mnt", "ext4")])
def test_a_folders_file_system_is_that_of_its_nearest_mount(path, kind):
    assert storage.file_system(Path(path), MOUNTS) == kind


def test_shares_and_synced_folders_are_warned_of(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "_mounts", lambda: MOUNTS)
    assert storage.storage_warning(tmp_path / "archive") is None
    assert "synced folder" in storage.storage_warning(tmp_path / "OneDrive - Hobby" / "archive")
    monkeypatch.setattr(storage, "_mounts", lambda: f"nas:/zines on {tmp_path.as_posix()} type cifs (rw)")
    assert "network share" in storage.storage_warning(tmp_path / "archive")


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, rename = [PermissionError(), PermissionError()], Path.replace

    def busy(draft, target):
        if refusals:
            raise refusals.pop()
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", busy)
    files.write_whole(tmp_path / "manifest.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
