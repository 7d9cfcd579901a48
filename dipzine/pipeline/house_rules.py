"""Applies the archive's settings file to a zine or a game."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from adjudicator.rules import LATEST, Rules, edition_of, preset
from corpus.errors import ArchiveError
from corpus.settings import HouseRules, Settings, ZineSettings, read_settings
from dipzine.pipeline.own_boards import board_texts
from extract.mastheads.titles import title_key
from extract.parsing.vocabulary import check_abbreviations


def checked_settings(path: Path) -> Settings:
    """Read the settings file. Raises ArchiveError for an unknown rulebook, switch, abbreviation or board."""
    settings = read_settings(path)
    board_texts(settings, path)
    for name, section in (*settings.zines.items(), *settings.games.items()):
        try:
            _apply(section, LATEST)
            if isinstance(section, ZineSettings):
                check_abbreviations(section.abbreviations)
        except ValueError as error:
            raise ArchiveError(f'{path}, under "{name}": {error}') from error
    return settings


def zine_settings(settings: Settings, zine: str | None) -> ZineSettings:
    """A zine's settings. Those for Lantern serve Lantern (II) too, unless that has its own."""
    sections = {title_key(title): section for title, section in settings.zines.items()}
    for title in (zine, re.sub(r" \(.*\)$", "", zine)) if zine else ():
        if title_key(title) in sections:
            return sections[title_key(title)]
    return ZineSettings()


def rules_for(settings: Settings, names: Sequence[str], zines: Iterable[str], year: int | None) -> Rules | None:
    """The rules that the settings give a game, starting from the rulebook of the `year` of its first report.

    None where the archivist has said nothing of the game or its zines.
    """
    sections = [zine_settings(settings, zine) for zine in zines] if settings.zines else []
    own = [section for name, section in settings.games.items() if is_named(name, names)]
    stated = [section for section in (*sections, *own) if section.rules or section.switches]
    if not stated:
        return None
    rules = preset(edition_of(year)) if year else LATEST
    for section in stated:
        rules = _apply(section, rules)
    return rules


def is_named(wanted: str, names: Iterable[str]) -> bool:
    """Whether `wanted` is one of a game's names. Case matters in an id (1966AD is not 1966Ad), and not in a title."""

    def bare(name: str) -> str:
        return re.sub(r"[\s-]", "", name) if name[:2].isdecimal() else title_key(name)

    return bare(wanted) in map(bare, names)


def _apply(section: HouseRules, rules: Rules) -> Rules:
    return (preset(str(section.rules)) if section.rules else rules).with_switches(section.switches)
