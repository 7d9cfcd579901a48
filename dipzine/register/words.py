"""An entry's parts in words, for the terminal and the site alike."""

from dipzine.register.entries import Home, Player, RegisterEntry, Witness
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
        home.since and f"from {home.since}",
        home.until and f"to {home.until}",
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
