"""An entry's parts in words, for the terminal and the site alike."""

from collections.abc import Callable
from operator import attrgetter

from dipzine.register.entries import Home, Player, RegisterEntry, Witness
from dipzine.register.standings import Standing, Standings, System
from dipzine.register.timeline import TimelineYear
from dipzine.wording import listed
from extract.game_facts import Outcome

_VERBS = {"win": ("Won", "by"), "draw": ("Drawn", "between"), "concession": ("Conceded", "to")}


def outcome_words(outcome: Outcome, sharers: list[str] | None = None) -> str:
    """A result, such as `Won by Italy in Fall 1909`. `sharers` stand in for the powers."""
    verb, link = _VERBS.get(outcome.result, ("Abandoned", ""))
    who = listed(sharers or outcome.powers)
    words = [verb]
    if who and link:
        words.append(f"{link} {who}")
    elif outcome.size:
        words.append(f"{outcome.size} ways")
    if outcome.date:
        words.append(f"in {outcome.date}")
    return " ".join(words)


def result_sentence(entry: RegisterEntry) -> str:
    """The result with its players, such as `Won by Italy (Al Vine) in Fall 1909`. Empty if none is known."""
    if not entry.result:
        return ""
    names = {player.power: player.name for player in entry.winners}
    if len(names) > 1 and len(set(names.values())) == 1 and set(names) == set(entry.result.powers):
        return outcome_words(entry.result, [f"{listed(entry.result.powers)} (all {entry.winners[0].name})"])
    powers = [f"{power} ({names[power]})" if power in names else power for power in entry.result.powers]
    return outcome_words(entry.result, powers or [player.name or "" for player in entry.winners])


def tenure_words(player: Player) -> str:
    """When and how a player came and went, such as `from Fall 1903, resigned Spring 1906`."""
    came = f"from {player.joined}" if player.joined else "replacement" * player.replacement
    went = " ".join(str(part) for part in (player.fate, player.left) if part)
    return ", ".join(filter(None, (came, went)))


def stay_words(home: Home) -> str:
    """When a zine or GM had the game, and whether it was orphaned or rescued there."""
    parts = (
        "rescued it" * home.rescued,
        f"from {home.since}" if home.since else "",
        f"to {home.until}" if home.until else "",
        "orphaned" * home.orphaned,
    )
    return ", ".join(filter(None, parts))


def witness_words(witness: Witness) -> str:
    """The kind of source, and where it is."""
    if not witness.source:
        return ", ".join(filter(None, (witness.form.value, witness.sheet)))
    where = str(witness.issue) if witness.issue and witness.issue.zine else witness.source.file
    return f"{witness.form.value} in {where}, page {witness.source.page}, line {witness.source.line}"


def years_words(entry: RegisterEntry) -> str:
    """The years in which it was played, such as `1974-1976` or `1964, over by 1967`."""
    if entry.ended:
        return f"{entry.began}-{entry.ended}" if entry.began else f"to {entry.ended}"
    return ", ".join(str(part) for part in (entry.began, entry.ended_by and f"over by {entry.ended_by}") if part)


def standings_table(standings: Standings) -> tuple[list[str], list[tuple[Standing, list[str]]]]:
    """The headings of a system's figures, and each player's. ODDMOD is rounded to 10, as its author had it."""
    columns: dict[str, Callable[[Standing], object]]
    if standings.system is System.SHORT_GAME:
        columns = {"Outright wins": attrgetter("wins"), "Short game wins": attrgetter("short_wins")}
        columns |= {"Draws": attrgetter("draws"), "Eliminated": attrgetter("eliminations")}
    elif standings.system is System.ODDMOD:
        columns = {"Rating": lambda line: int(line.score / 10 + 0.5) * 10}
        columns |= {"Wins": attrgetter("wins"), "Draws": attrgetter("draws")}
    else:
        columns = {"Points": lambda line: f"{line.score:.2f}", "Wins": attrgetter("wins"), "Draws": attrgetter("draws")}
    columns["Games"] = attrgetter("games")
    return list(columns), [(line, [str(figure(line)) for figure in columns.values()]) for line in standings.players]


def events_of(year: TimelineYear) -> list[tuple[str, bool, tuple[str, ...]]]:
    """Each kind of thing that happened in a year, whether it is of games, and their names."""
    events = [
        ("Zines begun", False, year.zines_began),
        ("Zines first heard of", False, year.zines_first_seen),
        ("Zines known to have folded", False, year.zines_folded),
        ("Games begun", True, year.games_began),
        ("Games ended", True, year.games_ended),
        ("Games known to be over", True, year.games_over_by),
    ]
    return [event for event in events if event[2]]
