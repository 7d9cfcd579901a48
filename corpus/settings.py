"""The archivist's settings file: a zine's own abbreviations, and the rules of a zine or a game."""

import tomllib
from pathlib import Path

import msgspec

from corpus.errors import ArchiveError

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
    if not path.exists():
        return Settings()
    data = path.read_bytes()
    try:
        return msgspec.convert(tomllib.loads(_decode(data)), Settings)
    except (ValueError, msgspec.ValidationError) as error:
        raise ArchiveError(f"{path} cannot be used: {error}") from error


def _decode(data: bytes) -> str:
    """Notepad may have saved it in any of these."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")
