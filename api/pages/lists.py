"""The lists of the reading room: what each row can be found, narrowed and sorted by."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from api.pages.listing import Facets, Listing, Row
from api.pages.visit import Route
from api.templating import templates
from corpus.catalogue import GameSummary
from dipzine.queries.zine_facts import poll_title, repeated
from dipzine.queries.zines import Zine
from dipzine.reading_room import View
from dipzine.register.entries import RegisterEntry
from dipzine.wording import country_name, phase_title
from extract.mastheads.titles import title_key
from extract.records.kinds import Opening, Publisher
from extract.records.spellings import spelling
from link.people import Person
from replay.history import Verdict

_UNDATED = 9999


@dataclass(frozen=True, slots=True)
class Entry:
    """A person under one `spelling`: their own, or one with another surname that refers to it."""

    spelling: str
    key: str
    person: Person


def _by_name(name: str | None) -> tuple[bool, str, str]:
    return not name, spelling(name or "").surname, (name or "").casefold()


def _by_title(title: str | None) -> tuple[bool, str]:
    return not title, title_key(title or "")


def _by_date(year: int | None, month: int | None = None) -> dict[str, tuple[int, int]]:
    return {"oldest": (year or _UNDATED, month or 0), "newest": (-(year or 0), -(month or 0))}


def _span(first: int | None, last: int | None) -> range:
    years = [year for year in (first, last) if year]
    return range(min(years), max(years) + 1) if years else range(0)


def _people(view: View) -> Iterator[Row]:
    entries = []
    for key, person in view.people.entries.items():
        surnames = {spelling(name).surname: name for name in (*sorted(person.spellings, key=len), person.name)}
        entries += [Entry(name, key, person) for name in surnames.values()]
    for entry in sorted(entries, key=lambda entry: _by_name(entry.spelling)):
        person, surname = entry.person, spelling(entry.spelling).surname
        keys = {"letter": surname, "games": -person.games, "printed": -person.appearances}
        if entry.spelling != person.name:
            # A reference is found by its own words alone, and in any other order comes last.
            yield Row(entry, [entry.spelling], keys=keys | {"games": 1, "printed": 1})
            continue
        roles = ["Players" * bool(person.games), "Publishers" * bool(person.zines)]
        facets = {"country": list(map(country_name, person.countries)), "role": roles}
        yield Row(entry, (*person.spellings, *person.places, *person.zines), facets, keys)


@dataclass(frozen=True, slots=True)
class ListedGame:
    summary: GameSummary
    entry: RegisterEntry


def listed_games(view: View) -> list[ListedGame]:
    """Every game, those with moves first."""
    summaries = {game.id: game for game in view.games.entries.values()}
    games = (ListedGame(summaries[entry.id], entry) for entry in view.register.entries() if entry.id in summaries)
    return sorted(games, key=lambda game: not game.summary.seasons)


def _games(view: View) -> Iterator[Row]:
    for game in listed_games(view):
        summary, entry = game.summary, game.entry
        names = (*(player.name for player in entry.players), *(home.gm for home in entry.carriers))
        facets: Facets = {
            "zine": entry.zines,
            "year": _span(entry.began, entry.ended),
            "result": [entry.result.result.capitalize() if entry.result else "Not known"],
            "kind": [entry.variant_name or "Another variant" if entry.variant else "Standard"],
            "held": ["With moves" if summary.seasons else "Without moves", "With findings" * bool(summary.findings)],
        }
        keys = {"seasons": -summary.seasons, "findings": -summary.findings, **_by_date(entry.began)}
        yield Row(game, (entry.id, *entry.names, *names), facets, keys)


def _findings(view: View) -> Iterator[Row]:
    for finding in sorted(view.findings.entries.values(), key=lambda each: list(Verdict).index(each.verdict)):
        facets: Facets = {
            "verdict": [finding.verdict.replace("-", " ").capitalize()],
            "review": [finding.review.capitalize()],
            "zine": [finding.issue.zine],
            "year": [finding.issue.year],
        }
        keys = {"game": finding.game, **_by_date(finding.issue.year, finding.issue.month)}
        yield Row(finding, (finding.game, phase_title(finding.phase), finding.message), facets, keys)


def _zine_facets(zine: Zine) -> Facets:
    return {"country": list(map(country_name, zine.countries)), "year": _span(zine.first_year, zine.last_year)}


def _zines(view: View) -> Iterator[Row]:
    for zine in sorted(view.zines.entries.values(), key=lambda each: not (each.files or each.holdings.on_paper)):
        held = "To read here" if zine.files else "On paper only" if zine.holdings.on_paper else "Known only by name"
        title = title_key(zine.title)
        keys = {"letter": title, "title": title, "issues": -len(zine.files), **_by_date(zine.first_year)}
        words = (zine.title, *zine.other_titles, *zine.abbreviations, *zine.publishers)
        yield Row(zine, words, {**_zine_facets(zine), "held": [held]}, keys)


def _record_row(record: Publisher | Opening, view: View, *words: str | None) -> Row:
    """A record is dated by the issues that print it."""
    issue = view.issues[record.source.sha256]
    last = record.repeats.last.year if record.repeats else None
    facets: Facets = {"country": [country_name(record.country)], "year": _span(issue.year, last)}
    keys = {"name": _by_name(record.name), "zine": _by_title(record.zine), **_by_date(issue.year, issue.month)}
    keys["country"] = _by_title(country_name(record.country))
    return Row(record, (record.name, record.zine, record.place, *words), facets, keys)


def _publishers(view: View) -> Iterator[Row]:
    return (_record_row(each, view, str(each.year or "")) for each in view.publishers)


def _openings(view: View) -> Iterator[Row]:
    """One that gives no country is in its zine's, if that has just one."""
    for opening in view.openings:
        key = None if opening.country else view.zines.key_of(opening.zine)
        countries = view.zines.entries[key].countries if key else ()
        placed = replace(opening, country=countries[0]) if len(countries) == 1 else opening
        yield _record_row(placed, view, opening.game_type, opening.gm, *opening.signed_up)


def _polls(view: View) -> Iterator[Row]:
    for placing in view.polls:
        keys = {"rank": placing.rank, "name": _by_title(placing.zine or placing.name), **_by_date(placing.year)}
        yield Row(placing, (placing.zine, placing.name), {"poll": [placing.poll], "year": [placing.year]}, keys)


def _wanted(view: View) -> Iterator[Row]:
    zines = {zine.title: zine for zine in view.zines.entries.values()}
    for wanted in view.wanted:
        zine = zines.get(wanted.zine)
        needs = ["To complete a game" * bool(wanted.first), "None is held" if wanted.all else "Some are held"]
        facets = {**(_zine_facets(zine) if zine else {}), "need": needs}
        keys = {"title": title_key(wanted.zine), "issues": -len(wanted.issues)}
        yield Row(wanted, (wanted.zine, *((*zine.other_titles, *zine.publishers) if zine else ())), facets, keys)


def _gamesmasters(view: View) -> Iterator[Row]:
    for gm in view.register.gamesmasters():
        zines = [zine for game in gm.games for zine in view.register.entry(game).zines]
        yield Row(gm, (gm.name, *gm.games), {"zine": zines}, {"name": _by_name(gm.name), "finished": -gm.finished})


def _variants(view: View) -> Iterator[Row]:
    for variant in view.variants.entries.values():
        held = ["Its rules" * bool(variant.rules), "Games of it" * bool(variant.games)]
        words = (variant.name, *variant.other_names, *variant.codes, *variant.designers)
        yield Row(variant, words, {"held": held}, {"games": -len(variant.games)})


def _other_games(view: View) -> Iterator[Row]:
    for game in view.register.other_games():
        years = [report.issue.year for report in game.reports if report.issue.year]
        facets: Facets = {"kind": [game.kind], "zine": [game.zine], "year": years}
        yield Row(game, (game.title, game.gm, *game.players), facets, _by_date(min(years, default=None)))


_WHERE_AND_WHEN = {"country": "Country", "year": "Year"}
_BY_DATE = {"oldest": "Oldest first", "newest": "Newest first"}
_OF_RECORDS = {"name": "Surname", "zine": "Zine", "country": "Country", **_BY_DATE}

LISTINGS = (
    Listing(
        "people",
        _people,
        {"role": "Who", "country": "Country"},
        {"name": "Surname", "games": "Most games", "printed": "Most often named"},
        has_alphabet=True,
    ),
    Listing(
        "games",
        _games,
        {"zine": "Zine", "year": "Year", "result": "Result", "kind": "Kind", "held": "Held"},
        {"number": "Number", **_BY_DATE, "seasons": "Most seasons", "findings": "Most findings"},
    ),
    Listing(
        "findings",
        _findings,
        {"verdict": "Verdict", "review": "Review", "zine": "Zine", "year": "Year"},
        {"verdict": "Errors first", "game": "Game", **_BY_DATE},
    ),
    Listing(
        "zines",
        _zines,
        {"held": "Held", **_WHERE_AND_WHEN},
        {"held": "Those held first", "title": "Title", "issues": "Most issues held", **_BY_DATE},
        has_alphabet=True,
    ),
    Listing("publishers", _publishers, _WHERE_AND_WHEN, _OF_RECORDS),
    Listing("openings", _openings, _WHERE_AND_WHEN, {**_BY_DATE, **_OF_RECORDS}),
    Listing(
        "polls",
        _polls,
        {"poll": "Poll", "year": "Year"},
        {"printed": "As printed", "rank": "Place", "name": "Zine or person", **_BY_DATE},
    ),
    Listing(
        "wanted",
        _wanted,
        {"need": "Need", **_WHERE_AND_WHEN},
        {"need": "Greatest need", "title": "Title", "issues": "Most issues wanted"},
    ),
    Listing(
        "gamesmasters",
        _gamesmasters,
        {"zine": "Zine"},
        {"games": "Most games", "finished": "Most finished", "name": "Surname"},
        tab="statistics",
    ),
    Listing("variants", _variants, {"held": "The archive has"}, {"name": "Name", "games": "Most games"}),
    Listing(
        "other-games",
        _other_games,
        {"kind": "Kind", "zine": "Zine", "year": "Year"},
        {"kind": "Kind", **_BY_DATE},
        tab="variants",
    ),
)
ROUTES: list[Route] = [route for listing in LISTINGS for route in listing.routes()]

templates.filters.update(poll_title=poll_title, repeated=repeated)
