"""Tells whether a folder is somewhere that an archive is not safe: on a network share, or kept in step by a service."""

import re
import shutil
import subprocess
from pathlib import Path, PurePosixPath

_SYNCED_NAME = re.compile(
    r"(?:Dropbox|OneDrive|Google ?Drive|My Drive|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud|ownCloud"
    r"|pCloud ?Drive|MEGAsync|Box Sync)(?: [-(].*)?",
    re.IGNORECASE,
)
_SYNC_MARKERS = (".dropbox.cache", ".stfolder", ".tmp.drivedownload")
_NETWORK_TYPE = re.compile(r"nfs\d?|cifs|smb\w*|afpfs|webdav|davfs|fuse\.(?:sshfs|rclone|gvfsd-fuse)")
# A line of `mount`, as Linux and as macOS print it.
_MOUNT = re.compile(r" on (/.*?) (?:type |\()([\w.-]+)")
_ADVICE = "Keep the archive on this computer's own disk, and put its backups there instead."


def storage_warning(root: Path) -> str | None:
    """What the archivist should know about where the archive is, if anything."""
    root = root.resolve()
    for folder in (root, *root.parents):
        if _SYNCED_NAME.fullmatch(folder.name) or any((folder / marker).exists() for marker in _SYNC_MARKERS):
            return f"The archive is in a synced folder ({folder}), where files can be swapped while in use. {_ADVICE}"
    if root.drive.startswith("\\\\") or _NETWORK_TYPE.fullmatch(file_system(root, _mounts())):
        return f"The archive is on a network share, where locks may fail and damage the catalogue. {_ADVICE}"
    return None


def file_system(path: Path, mounts: str) -> str:
    """The type of the file system that holds a path, by the output of `mount`. Empty if that does not say."""
    types = {PurePosixPath(place): kind for place, kind in _MOUNT.findall(mounts)}
    own = PurePosixPath(path)
    return next((types[folder] for folder in (own, *own.parents) if folder in types), "")


def _mounts() -> str:
    program = shutil.which("mount", path="/bin:/sbin:/usr/bin")
    return subprocess.run([program], capture_output=True, text=True, errors="replace").stdout if program else ""
