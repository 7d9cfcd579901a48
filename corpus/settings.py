"""The archivist's settings file: a zine's own abbreviations, the rules of a zine or a game, and variants' boards."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

from corpus.errors import ArchiveError
from ingest.encodings import decode
from ingest.errors import UnreadableFile

BOARD_FILE = r"\w[\w .-]*\.json"

TEMPLATE = """\
# Settings for this archive. After a change, run `dipzine ingest`: it redoes what the change touches.
# To use an example, remove the # at the start of its lines.

# Variants' boards, as files in the archive's `boards` folder. This line must come before any [heading]:
#
# boards = ["islands.json"]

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

# The board of a variant whose headings do not name it:
#
# [games."1974Zq"]
# board = "Modern"
"""


class HouseRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rules: str | int | None = None
    switches: dict[str, bool | int | str] = {}


class ZineSettings(HouseRules, frozen=True, forbid_unknown_fields=True):
    abbreviations: dict[str, str] = {}


class GameSettings(HouseRules, frozen=True, forbid_unknown_fields=True):
    board: str | None = None


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    zines: dict[str, ZineSettings] = {}
    games: dict[str, GameSettings] = {}
    boards: tuple[Annotated[str, msgspec.Meta(pattern=f"^{BOARD_FILE}$")], ...] = ()


def read_settings(path: Path) -> Settings:
    """The settings in a file, however it was saved. A missing or blank file has none."""
    data = path.read_bytes() if path.exists() else b""
    try:
        return msgspec.convert(tomllib.loads(decode(data, may_be_empty=True)), Settings)
    except (ValueError, msgspec.ValidationError, UnreadableFile) as error:
        raise ArchiveError(f"{path} cannot be used: {error}") from error
