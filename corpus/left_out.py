"""The files that were offered to the archive and did not go in, kept for the review queue."""

from collections.abc import Collection, Mapping
from pathlib import Path

import msgspec

from corpus.files import write_whole


def read_left_out(path: Path) -> dict[str, str]:
    """Why each file was left out, by its place."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def note_left_out(path: Path, causes: Mapping[str, str], taken: Collection[str]) -> None:
    """Adds these causes, and forgets the places of files that have now been `taken`."""
    old = read_left_out(path)
    new = {place: cause for place, cause in old.items() if place not in taken} | dict(causes)
    if new != old:
        write_whole(path, msgspec.json.encode(new, order="sorted"))
