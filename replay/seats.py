"""Who played each power, from rosters, report headings and centre charts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from adjudicator.board import BOARD
from extract.dossier import Clipping, Dossier
from extract.records.names import name_at
from extract.records.spellings import likeness, spelling
from extract.statements import Report, Section
from replay.history import Seat


def seats(dossier: Dossier) -> tuple[Seat, ...]:
    """A seat for each player of each power in each issue. A new name in a seat is a replacement."""
    holders: dict[str, list[list[Seat]]] = defaultdict(list)
    for seat in (seat for clipping in dossier.clippings for seat in _printed(clipping)):
        players = holders[seat.power]
        player = next((player for player in players if any(_same(seat.name, s.name) for s in player[-8:])), None)
        if player is None:
            players.append([seat])
        else:
            player.append(seat)
    found: list[Seat] = []
    for players in holders.values():
        first = next((player for player in players if not any(seat.replacement for seat in player)), None)
        # Whoever follows a known replacement came later still.
        first = first if first is players[0] or _same_issue(players[0], first) else None
        for player in players:
            found += _by_issue(player, replacement=player is not first)
    return tuple(found)


def _same(one: str, other: str) -> bool:
    return one == other or likeness(spelling(one), spelling(other)) is not None


def _same_issue(one: list[Seat], other: list[Seat] | None) -> bool:
    return other is not None and one[0].source.sha256 == other[0].source.sha256


def _printed(clipping: Clipping) -> Iterator[Seat]:
    said = clipping.statements
    printed = [
        Seat(seat.power, seat.name, seat.replacement, seat.source, seat.standby, seat.team)
        for roster in said.rosters
        for seat in roster.seats
    ]
    printed += [
        Seat(power, _name(section.player), False, section.source)
        for report in said.reports
        for section in report.sections
        if section.player and (power := _power(report, section))
    ]
    printed += [Seat(row.power, row.player, False, row.source) for row in said.counts if row.player]
    yield from sorted(printed, key=lambda seat: (seat.source.page, seat.source.line))


def _name(printed: str) -> str:
    """Without an e-mail address that shares the brackets, however it is spelt out."""
    found = name_at(printed)
    return found[0] if found and re.search(r"@|\w\.[a-z]{2}", printed[found.end() :]) else printed


def _power(report: Report, section: Section) -> str | None:
    """In the first year, a ruined heading is told by where its units stand."""
    if section.power or report.variant:
        return section.power or (section.heading.title() if section.heading.isupper() else section.heading)
    origins = [order.origin.likeliest for order in section.orders] if report.year == 1901 else []
    homes = Counter(BOARD.provinces[code].home for code in origins if code and code in BOARD.provinces)
    return next((power.value for power, units in homes.most_common(1) if power and units > 1), None)


def _by_issue(player: list[Seat], replacement: bool) -> Iterator[Seat]:
    """One seat an issue, under the fullest and then the commonest spelling there."""
    usage = Counter(seat.name for seat in player)
    issues: dict[str, list[Seat]] = defaultdict(list)
    for seat in player:
        issues[seat.source.sha256].append(seat)
    for printed in issues.values():
        best = max(printed, key=lambda seat: (" " in seat.name, usage[seat.name]))
        others = tuple(sorted({seat.name for seat in printed} - {best.name}))
        standby, team = all(seat.standby for seat in printed), next((seat.team for seat in printed if seat.team), None)
        yield replace(best, replacement=replacement, standby=standby, team=team, also_printed=others)
