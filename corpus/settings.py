"""The archivist's settings file: a zine's own abbreviations, and the rules of a zine or a game."""

import tomllib
from pathlib import Path

import msgspec

from corpus.errors import ArchiveError
from ingest.encodings import decode
from ingest.errors import UnreadableFile

TEMPLATE = """\
# Settings for this archive. After a change, run `dipzine ingest`: it redoes what the change touches.
# To use an example, remove the # at the start of its lines.

# A zine's own abbreviations, and the rulebook that its gamesmaster followed:
#
# [zines."The Marmalade Gazette"]
# rules = "1971"
# abbreviations = { Ocean = "MAO", Pete = "STP", backs = "support" }

# One game's rules, which come before its zine's. Switches change single rules of the rulebook:
#
# [games."1974ZQ"]
# rules = "1961"
# switches = { coastal_crawl = true }
"""


class HouseRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rules: str | int | None = None
    switches: dict[str, bool | int | str] = {}


class ZineSettings(HouseRules, frozen=True, forbid_unknown_fields=True):
    abbreviations: dict[str, str] = {}


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    zines: dict[str, ZineSettings] = {}
    games: dict[str, HouseRules] = {}


def read_settings(path: Path) -> Settings:
    """The settings in a file, however it was saved. A missing or blank file has none."""
    data = path.read_bytes() if path.exists() else b""
    try:
        return msgspec.convert(tomllib.loads(decode(data, may_be_empty=True)), Settings)
    except (ValueError, msgspec.ValidationError, UnreadableFile) as error:
        raise ArchiveError(f"{path} cannot be used: {error}") from error
