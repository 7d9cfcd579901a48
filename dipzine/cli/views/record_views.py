"""People, publishers, openings and statistics, as a researcher reads them."""

from calendar import month_abbr
from collections.abc import Callable, Sequence
from itertools import groupby

from dipzine.archive import Archive
from dipzine.cli.terminal import say, table
from dipzine.queries.people import Career, Event
from dipzine.queries.zine_facts import poll_title, repeated
from dipzine.register.point_count import PointCount
from dipzine.register.statistics import Statistics
from dipzine.wording import counted, dated
from extract.mastheads.titles import as_title
from extract.records.kinds import Opening, Placing, Publisher, Role
from extract.source import IssueRef, Source
from link.people import Person
from link.people_groups import Join

_MOST_OPENINGS = 5
_MOST_PLAYERS = 50
_CHAPTERS = {
    "Games played": (Role.PLAYER, Role.STANDBY, Role.WINNER),
    "Games run": (Role.GM,),
    "Publishing": (Role.PUBLISHER,),
    "Articles": (Role.AUTHOR,),
    "Letters": (Role.CORRESPONDENT,),
    "Ratings": (Role.RATED,),
    "Waiting lists": (Role.WAITING,),
    "Mentions": (Role.LISTED, Role.MENTIONED),
}


def cited(issue: IssueRef, source: Source) -> str:
    return f"{issue if issue.zine else source.file}, p. {source.page}, line {source.line}"


def citing(archive: Archive) -> Callable[[Source], str]:
    issues = {issue.id: issue.ref for issue in archive.issues()}
    return lambda source: cited(issues.get(source.sha256, IssueRef()), source)


def show_people(people: Sequence[Person]) -> None:
    rows = (
        (
            p.name,
            ", ".join(p.spellings[1:]),
            _home(p),
            p.games or None,
            ", ".join(map(as_title, p.zines)),
            p.appearances,
        )
        for p in people
    )
    table(("Name", "Also printed", "Place", ">Games", "Zines", ">Named"), rows)
    say(
        f"{len(people):,} {'person' if len(people) == 1 else 'people'}. ",
        ("For one career: dipzine player NAME", "dim"),
    )


def _home(person: Person) -> str:
    return ", ".join((*person.places[:1], *person.countries[:1]))


def show_suggestions(joins: Sequence[Join]) -> None:
    table(("Name", "May be", "Why"), ((join.name, join.other, join.reason) for join in joins))
    hint = "To settle one: dipzine merge person NAME OTHER, or dipzine split person NAME OTHER"
    say(f"{counted(len(joins), 'suggestion')}. ", (hint if joins else "", "dim"))


def show_career(career: Career) -> None:
    person = career.person
    say((person.name, "bold"), f" ({'; '.join(person.places + person.countries)})" if _home(person) else "")
    for join in person.joins:
        say(f"{join.name} = {join.other}: {join.reason}.", indent=2)
    for join in person.suggestions:
        say((f"Kept apart from {join.other}, who may be the same: {join.reason}.", "dim"), indent=2)
    for chapter, roles in _CHAPTERS.items():
        if events := [event for event in career.events if event.role in roles]:
            say()
            say((chapter, "bold"))
            table(
                ("",) * 6,
                (
                    (
                        dated(e.issue.year, e.issue.month),
                        e.game,
                        e.power,
                        _told(e),
                        _as(e, person),
                        cited(e.issue, e.source),
                    )
                    for e in events
                ),
                2,
            )


def _told(event: Event) -> str:
    standing = {Role.STANDBY: "standby", Role.LISTED: "in a list of addresses"}.get(event.role)
    return ", ".join(filter(None, (event.zine, standing, event.detail)))


def _as(event: Event, person: Person) -> str:
    return "" if event.printed == person.name else f"as {event.printed}"


def show_publishers(entries: Sequence[Publisher], archive: Archive) -> None:
    cite = citing(archive)

    def row(entry: Publisher) -> tuple[object, ...]:
        notes = [
            "folded" * (entry.active is False),
            "had a break" * entry.had_break,
            entry.subscription and f"sub {entry.subscription}",
            repeated(entry.repeats),
        ]
        place = ", ".join(filter(None, (entry.place, entry.country)))
        began = dated(entry.year, entry.month) or (f"{month_abbr[entry.month]} ?" if entry.month else "")
        return (
            entry.name,
            as_title(entry.zine or ""),
            place,
            began,
            len(entry.games) or None,
            "; ".join(filter(None, notes)),
            cite(entry.source),
        )

    table(("Publisher", "Zine", "Place", "Began", ">Games", "Notes", "Source"), map(row, entries))
    say(f"{len(entries):,} {'entry' if len(entries) == 1 else 'entries'} in surveys and directories.")


def show_openings(openings: Sequence[Opening], archive: Archive) -> None:
    cite = citing(archive)
    rows = (
        (
            dated(o.year, o.month),
            o.name or o.gm,
            as_title(o.zine or ""),
            o.game_type,
            o.wanted,
            ", ".join(o.signed_up),
            o.fee,
            "; ".join(filter(None, (cite(o.source), repeated(o.repeats)))),
        )
        for o in openings
    )
    table(("Date", "Publisher", "Zine", "Game", ">Wanted", "Signed up", "Fee", "Source"), rows)
    say(f"{counted(len(openings), 'opening')}.")


def show_polls(placings: Sequence[Placing], archive: Archive) -> None:
    cite = citing(archive)
    rows = ((poll_title(p), p.rank, p.zine or p.name, cite(p.source)) for p in placings)
    table(("Poll or award", ">Place", "Zine or person", "Source"), rows)
    say(f"{counted(len(placings), 'placing')}.")


def _point_table(scorers: Sequence[PointCount]) -> None:
    rows = ((p.name, f"{p.points:.2f}", p.wins, p.draws, p.games) for p in scorers[:_MOST_PLAYERS])
    table(("Player", ">Points", ">Wins", ">Draws", ">Games"), rows, 2)


def show_stats(stats: Statistics) -> None:
    variants = f", of which {stats.finished_variants:,} decided a variant" if stats.finished_variants else ""
    say(f"The register has {counted(stats.results, 'result')}{variants}.")
    say()
    say(("Wins and draws", "bold"), f", from {counted(stats.finished_games, 'finished game')}")
    table(
        ("Power", ">Wins", ">Draws", ">Points"),
        ((p.power, p.wins, p.draws, f"{p.points:.2f}") for p in stats.powers),
        2,
    )
    say()
    say(
        ("Calhamer Point Count", "bold"),
        f", from {counted(stats.games_with_players, 'finished game')} with known players",
    )
    scorers = [player for player in stats.players if player.points]
    _point_table(scorers)
    if stats.variant_players:
        say()
        say(("Points in variants", "bold"), f", from {counted(stats.finished_variants, 'finished game')}")
        _point_table([player for player in stats.variant_players if player.points])
    say()
    say(("Spring 1901 openings", "bold"), f", from {counted(stats.opened_games, 'game')}")
    rows = [
        ("" if place else power, "; ".join(opening.orders), f"{opening.games} of {opening.of}")
        for power, openings in groupby(stats.openings, key=lambda opening: opening.power)
        for place, opening in enumerate(list(openings)[:_MOST_OPENINGS])
    ]
    table(("Power", "Orders", ">Games"), rows, 2)
    if len(rows) < len(stats.openings) or len(scorers) > _MOST_PLAYERS:
        say(("These are the leaders; --json has the rest.", "dim"))
