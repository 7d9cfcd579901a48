"""Rating lists, opponents, GMs and the timeline on the terminal."""

from collections.abc import Sequence

from dipzine.cli.terminal import say, table
from dipzine.register.rivals import Gamesmaster, Opponent
from dipzine.register.standings import Standings
from dipzine.register.timeline import TimelineYear
from dipzine.register.words import events_of, standings_table
from dipzine.wording import counted

_MOST_NAMED = 40


def show_standings(standings: Standings) -> None:
    say((standings.title, "bold"), f", from {counted(len(standings.games), 'game')}")
    say((standings.method, "dim"))
    headings, rows = standings_table(standings)
    if rows:
        say()
        table(("Player", *(f">{each}" for each in headings)), ((line.name, *figures) for line, figures in rows))
    say()
    say(f"Left out: {counted(standings.unfinished, 'game')} with no known result.")
    for each in standings.left_out:
        say(f"Left out because {each.reason}: {_some(each.games)}.")


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more (see --json)" * (more > 0)


def show_opponents(opponents: Sequence[Opponent]) -> None:
    rows = ((each.name, len(each.games), each.ahead, each.level, each.behind, _some(each.games)) for each in opponents)
    table(("Opponent", ">Games", ">Ahead", ">Level", ">Behind", "Met in"), rows)
    if opponents:
        say()
    say(f"{counted(len(opponents), 'opponent')}. Ahead, level and behind count finished games that both saw out.")


def show_gamesmasters(gms: Sequence[Gamesmaster]) -> None:
    rows = ((gm.name, len(gm.games), gm.finished, gm.orphaned, gm.rescued, ", ".join(gm.zines)) for gm in gms)
    table(("Gamesmaster", ">Games", ">Finished", ">Orphaned", ">Rescued", "Zines"), rows)
    if gms:
        say()
    say(f"{counted(len(gms), 'gamesmaster')}.", (" For one's games: dipzine gms NAME" if gms else "", "dim"))


def show_timeline(years: Sequence[TimelineYear]) -> None:
    for year in years:
        say((str(year.year), "bold"))
        for what, _, names in events_of(year):
            say(f"{what} ({len(names):,}): {_some(names)}", indent=2)
    if not years:
        say("No zine or game is dated yet.")
