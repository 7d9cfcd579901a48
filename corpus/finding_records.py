"""Every finding that the archive has ever made, so that an old id can be led to the finding that took its place."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from corpus.files import write_whole


class FindingRecord(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a finding was about. `beside` has the ids of the other findings that its season had at the time.

    `page_ids` are its ids of the older kind, which were made from the file and the page.
    """

    game: str
    phase: str
    verdict: str
    fault: str
    provinces: tuple[str, ...]
    beside: tuple[str, ...] = ()
    page_ids: tuple[str, ...] = ()


def read_records(path: Path) -> dict[str, FindingRecord]:
    """The records by id. A lost or damaged file has none, and then only ids that have not changed are known."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, FindingRecord])
    except (FileNotFoundError, ValueError, msgspec.DecodeError):
        return {}


def write_records(path: Path, records: Mapping[str, FindingRecord]) -> None:
    write_whole(path, msgspec.json.encode(records))
