"""Who played each power, from rosters, report headings, charts and lists of results."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from adjudicator.board import in_play
from extract.dossier import Clipping, Dossier
from extract.game_facts import LEFT_EARLY
from extract.records.names import name_at
from extract.records.spellings import likeness, spelling
from extract.statements import Report, Roster, Section
from replay.history import Seat

# A cast of this many, of whom none is heard of again in the game, is another game's.
_WHOLE_CAST = 4
_NO_PLAYER = re.compile(r"(?i)vacant|anarchy|civil disorder|none|nobody|open|unknown|out|.*\b(?:wins?|won|due)\b.*")


def seats(dossier: Dossier) -> tuple[Seat, ...]:
    """A seat for each player of each power in each issue. Whoever followed the first is a replacement."""
    holders: dict[str, list[list[Seat]]] = defaultdict(list)
    strays = _stray_rosters(dossier)
    for seat in (seat for clipping in dossier.clippings for seat in _printed(clipping, strays)):
        players = holders[seat.power]
        player = next((player for player in players if any(_same(seat.name, s.name) for s in player[-8:])), None)
        if player is None:
            players.append([seat])
        else:
            player.append(seat)
    found: list[Seat] = []
    left = _those_who_left(dossier)
    for power, players in holders.items():
        first = _first_player(players, [name for own, name in left if own == power])
        for player in players:
            has_played = not all(seat.standby for seat in player)
            found += _by_issue(player, replacement=player is not first and has_played)
    return tuple(found)


def _first_player(players: list[list[Seat]], left: list[str]) -> list[Seat] | None:
    """The power's original player, if the archive names him."""
    unreplacing = [player for player in players if not any(seat.replacement for seat in player)]
    if gone := [player for player in unreplacing if any(_same(player[0].name, name) for name in left)]:
        return gone[0]
    first = next(iter(unreplacing), None)
    # Whoever follows a known replacement came later still.
    return first if first is players[0] or _same_issue(players[0], first) else None


def _those_who_left(dossier: Dossier) -> list[tuple[str, str]]:
    """The powers and names of players whom an issue lists as having been succeeded."""
    said = [clipping.statements for clipping in dossier.clippings]
    tenures = (tenure for each in said for account in each.accounts for tenure in account.facts.tenures)
    charted = [(each.power, each.name) for each in tenures if each.power and each.name and each.fate in LEFT_EARLY]
    former = [(s.power, s.name) for each in said for roster in each.rosters for s in roster.seats if s.former]
    return charted + former


def _stray_rosters(dossier: Dossier) -> list[Roster]:
    """Casts that stand under the game's heading, but share no player with its reports."""
    said = [clipping.statements for clipping in dossier.clippings]
    playing = {pair for each in said for report in each.reports for pair in report.players.items()}

    def is_stray(roster: Roster) -> bool:
        known = any(power == s.power and _same(s.name, name) for s in roster.seats for power, name in playing)
        return len(roster.seats) >= _WHOLE_CAST and not known

    has_rival = sum(bool(each.reports) for each in said) > 2 and len(playing) >= _WHOLE_CAST
    return [roster for each in said for roster in each.rosters if has_rival and is_stray(roster)]


def _same(one: str, other: str) -> bool:
    return one == other or likeness(spelling(one), spelling(other)) is not None


def _same_issue(one: list[Seat], other: list[Seat] | None) -> bool:
    return other is not None and one[0].source.sha256 == other[0].source.sha256


def _printed(clipping: Clipping, strays: list[Roster]) -> Iterator[Seat]:
    said = clipping.statements
    printed = [
        Seat(seat.power, seat.name, seat.replacement, seat.source, seat.standby, seat.team)
        for roster in said.rosters
        for seat in roster.seats
        if roster not in strays
    ]
    printed += [
        Seat(power, _name(section.player), False, section.source)
        for report in said.reports
        for section in report.sections
        if section.player and (power := _power(report, section))
    ]
    printed += [
        Seat(tenure.power, tenure.name, tenure.replacement, account.rows.get(tenure.power, account.source))
        for account in said.accounts
        for tenure in account.facts.tenures
        if tenure.power and tenure.name
    ]
    printed = [seat for seat in printed if not _NO_PLAYER.fullmatch(seat.name)]
    yield from sorted(printed, key=lambda seat: (seat.source.page, seat.source.line))


def _name(printed: str) -> str:
    """Without an e-mail address that shares the brackets, however it is spelt out."""
    found = name_at(printed)
    return found[0] if found and re.search(r"@|\w\.[a-z]{2}", printed[found.end() :]) else printed


def _power(report: Report, section: Section) -> str | None:
    """In the first year, a ruined heading is told by where its units stand."""
    if section.power or report.variant:
        return section.power or (section.heading.title() if section.heading.isupper() else section.heading)
    origins = [order.origin.likeliest for order in section.orders] if report.year == in_play().file.first_year else []
    homes = Counter(in_play().provinces[code].home for code in origins if code and code in in_play().provinces)
    return next((power.value for power, units in homes.most_common(1) if power and units > 1), None)


def _by_issue(player: list[Seat], replacement: bool) -> Iterator[Seat]:
    """One seat an issue, under its fullest and then commonest spelling. A bare surname gets its given name."""
    usage = Counter(seat.name for seat in player)

    def fullness(seat: Seat) -> tuple[bool, int]:
        return bool(re.match(r"\w\w.* ", seat.name)), usage[seat.name]

    fullest = max(player, key=fullness)
    issues: dict[str, list[Seat]] = defaultdict(list)
    for seat in player:
        issues[seat.source.sha256].append(seat)
    for printed in issues.values():
        best = max(printed, key=fullness)
        best = best if fullness(best)[0] else replace(best, name=fullest.name if fullness(fullest)[0] else best.name)
        others = tuple(sorted({seat.name for seat in printed} - {best.name}))
        standby, team = all(seat.standby for seat in printed), next((seat.team for seat in printed if seat.team), None)
        yield replace(best, replacement=replacement, standby=standby, team=team, also_printed=others)
