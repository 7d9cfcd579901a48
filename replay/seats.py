"""Who played each power."""

from rapidfuzz.fuzz import ratio

from extract.dossier import Dossier
from replay.history import Seat


def seats(dossier: Dossier) -> tuple[Seat, ...]:
    """A seat for each player of each power in each issue. A new name in a seat is a replacement."""
    found: dict[tuple[str, str, str], Seat] = {}
    first: dict[str, str] = {}
    for clipping in dossier.clippings:
        for section in (section for report in clipping.statements.reports for section in report.sections):
            if section.player:
                power, surname = section.power or section.heading, section.player.split()[-1].lower()
                replacement = ratio(first.setdefault(power, surname), surname) < 65
                found.setdefault((section.source.sha256, power, section.player), Seat(power, section.player, replacement, section.source))
    return tuple(found.values())
