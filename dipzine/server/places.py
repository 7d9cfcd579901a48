"""Folders of this computer to offer in a form, since a browser cannot choose one for the server."""

import os
import string
from pathlib import Path

from platformdirs import user_documents_path

from corpus.bags import is_bag
from dipzine.errors import WrongUsage

BACKUPS = "dipzine backups"


def typed_folder(text: str) -> Path:
    """The folder that was typed or pasted. Windows copies a path with quotes round it."""
    text = text.strip().strip('"')
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - this one does not raise
    if not path.is_absolute() or "\0" in text:
        raise WrongUsage(f"Give the folder's whole path, such as {user_documents_path() / 'zines'}.")
    return path


def places_for_backups() -> list[Path]:
    """A folder on each disk that is plugged in, and then one among the user's documents."""
    if os.name == "nt":
        disks = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        mounts = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*")
        disks = sorted(path for pattern in mounts for path in Path("/").glob(pattern) if os.path.ismount(path))
    return [place / BACKUPS for place in (*(disk for disk in disks if os.access(disk, os.W_OK)), user_documents_path())]


def backups_in(places: list[Path]) -> list[Path]:
    """The finished backups in these folders, newest first."""
    bags = {path for place in places if os.access(place, os.R_OK) for path in place.glob("*") if is_bag(path)}
    return sorted(bags, key=lambda bag: bag.stat().st_mtime, reverse=True)
