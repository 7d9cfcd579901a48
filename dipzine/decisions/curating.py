"""Renaming a person, zine or game, hiding what is false, adding what was missed, and correcting a seat."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Literal, get_args

from corpus.curation import Addition, Hiding, Rename, Seating
from corpus.folder import Folder
from dipzine.decisions.merging import Subject, known_as
from dipzine.errors import NotFound, WrongUsage, require_choice
from dipzine.pages.edits import line_text
from dipzine.queries.games import find_game
from dipzine.queries.issues import all_issues, find_issue, issue_page
from dipzine.queries.people import open_people
from dipzine.queries.record_words import KINDS, Record, record_words
from dipzine.queries.records import open_registers
from dipzine.queries.zines import open_zines
from dipzine.wording import listed, single_line
from extract.contacts import mask_contacts
from extract.records.kinds import Role
from extract.records.places import country_code
from extract.records.spellings import may_be_same
from extract.results.terms import power_named
from extract.years import FIRST_YEAR
from link.people import slug
from replay.history import Game

Hideable = Literal[
    "person", "zine", "game", "publisher", "opening", "poll", "list", "article", "rating", "winner", "mention"
]
Addable = Literal["person", "game", "publisher", "opening", "poll", "article"]

# What each kind of record can be given, with the words that ask for it. The first is needed.
DETAILS: dict[str, dict[str, str]] = {
    "person": {"name": "Name", "place": "Town", "country": "Country"},
    "game": {"title": "Number or title", "name": "Gamesmaster"},
    "publisher": {"name": "Name", "zine": "Zine", "place": "Town", "country": "Country", "year": "Publishing since"},
    "opening": {
        "title": "Kind of game",
        "name": "Publisher",
        "zine": "Zine",
        "country": "Country",
        "number": "Players wanted",
    },
    "poll": {"title": "Poll or award", "year": "Year", "number": "Rank", "zine": "Zine", "name": "Or person"},
    "article": {"title": "Title", "name": "Author"},
}
_LONGEST_NAME = 120
_MOST_NAMED = 8


def rename(folder: Folder, what: Subject, name: str, new: str) -> Rename:
    """The entry that lists a person, zine or game under another name, which nothing else may have."""
    old, id = _subject(folder, what, name)
    if not (given := _name(new)) or given == old:
        raise WrongUsage(f"Give a new name for {old}.")
    if _is_anothers(folder, what, given, id or old):
        raise WrongUsage(f"Another {what} is called {given}. If the two are one, merge them.")
    return Rename(what, old, given, id)


def _is_anothers(folder: Folder, what: str, name: str, own: str) -> bool:
    if what == "person":
        with open_people(folder) as people:
            bearers = {person.id for person in people.called(slug(name))}
        return bool(bearers - {own})
    if what == "zine":
        with open_zines(folder) as zines:
            return zines.titles.known(name) not in (None, own)
    with suppress(NotFound):
        return find_game(folder, name).id != own
    return False


def _subject(folder: Folder, what: str, name: str) -> tuple[str, str | None]:
    """The name that a person, zine or game is listed under, and a person's id."""
    if what == "person":
        with open_people(folder) as people:
            person = people.find(name)
        return person.name, person.id
    return _printed_game(folder, name).id if what == "game" else known_as(folder, what, name), None


def _printed_game(folder: Folder, name: str) -> Game:
    game = find_game(folder, name)
    with folder.catalogue() as catalogue:
        if game.id not in catalogue.game_keys():
            raise WrongUsage(f"No issue prints {game.id}. Correct the register or the result that it came from.")
    return game


def hiding(
    folder: Folder, what: Hideable, name: str, issue: str | None, place: Mapping[str, int | None], note: str | None
) -> Hiding:
    """The entry that hides something false. A record is picked by words of it, and its `page`, `line` or `offset`."""
    require_choice("kind", what, get_args(Hideable))
    if what in KINDS:
        return _hidden_record(folder, what, name, issue, place, single_line(note))
    listed_as, id = _subject(folder, what, name)
    if what == "zine" and any(issue.zine == listed_as for issue in all_issues(folder)):
        raise WrongUsage(f"The archive holds issues of {listed_as}. Give them another title, or remove them.")
    return Hiding(what, listed_as, id, note=single_line(note))


def _hidden_record(
    folder: Folder, what: str, name: str, issue: str | None, place: Mapping[str, int | None], note: str | None
) -> Hiding:
    """It is hidden wherever its zine repeats it as a notice. In no issue, it is hidden in all that print it."""
    document = find_issue(folder, issue).id if issue else None
    with open_registers(folder) as registers:
        field, kind = KINDS[what]
        every = [
            each for each in registers.facts.read(field, kind) if not getattr(each, "game", None) or what == "winner"
        ]
        shown = getattr(registers, field)() if what in ("publisher", "opening", "poll") else []
        zines = {id: ref.zine or id for id, ref in registers.issues.items()}
    there = [
        each
        for each in every
        if document in (None, each.source.sha256)
        and all(value in (None, getattr(each.source, part)) for part, value in place.items())
    ]
    words = _one_meant(there, name, what)
    chosen = [each for each in there if record_words(each) == words]
    standing = {each.source for each in shown if each.repeats}
    is_notice = any(each.source in standing or getattr(each, "role", None) is Role.PUBLISHER for each in chosen)
    repeating = {zines[each.source.sha256] for each in chosen if is_notice}
    repeats = (each for each in every if zines.get(each.source.sha256) in repeating and record_words(each) == words)
    return Hiding(what, words, documents=tuple(sorted({each.source.sha256 for each in (*chosen, *repeats)})), note=note)


def _one_meant(records: list[Record], name: str, what: str) -> str:
    """The words of the one record that has those typed."""
    said = sorted({record_words(each) for each in records})
    fitting = [words for words in said if words == name] or [words for words in said if slug(name) in slug(words)]
    if not fitting:
        raise NotFound(f"No {what} there has the words '{name}'. It may be hidden already.")
    if len(fitting) > 1:
        raise WrongUsage(
            f"Several fit. Give the issue and line, or all the words of one: {'; '.join(fitting[:_MOST_NAMED])}."
        )
    return fitting[0]


def addition(
    folder: Folder,
    what: Addable,
    issue: str,
    page: int,
    line: int | None,
    details: Mapping[str, str | int | None],
    note: str | None,
) -> Addition:
    """The entry that adds a record which a page prints."""
    require_choice("kind", what, get_args(Addable))
    given = {name: text for name, value in details.items() if value is not None and (text := _name(str(value)))}
    needed, labels = next(iter(DETAILS[what])), DETAILS[what]
    if unknown := sorted(given.keys() - labels.keys()):
        raise WrongUsage(f"A record of that kind has no {unknown[0]}. It has {listed(list(labels))}.")
    if needed not in given:
        raise WrongUsage(f"Give the {needed}: {labels[needed].lower()}." if needed == "title" else "Give the name.")
    if what == "poll" and ("zine" in given) == ("name" in given):
        raise WrongUsage("Give either the zine or the person that was placed.")
    if (country := given.get("country")) and not country_code(country):
        raise WrongUsage(f"'{country}' is not a country that dipzine knows. Give a name, or a code such as GB.")
    held = find_issue(folder, issue)
    if held.copy_of:
        raise WrongUsage(f"{held.file} is a spare copy. Add the record from the copy that is read.")
    read = issue_page(folder, held, page)
    return Addition(
        what,
        held.id,
        page,
        quote=line_text(read, line).strip() or None if line else None,
        name=given.get("name"),
        zine=given.get("zine"),
        title=given.get("title"),
        place=given.get("place"),
        country=country_code(country) if country else None,
        year=_number(given.get("year"), FIRST_YEAR, datetime.now().year),
        number=_number(given.get("number"), 1, 9999),
        note=single_line(note),
    )


def seating(folder: Folder, game: str, power: str, name: str | None, was: str | None, note: str | None) -> Seating:
    """The entry that corrects a power's player, takes one away, or adds one."""
    played, given = _printed_game(folder, game), _name(name)
    seats = [(seat.power, each) for seat in played.seats for each in (seat.name, *seat.also_printed)]
    seats += [(t.power, t.name) for each in played.accounts for t in each.facts.tenures if t.power and t.name]
    own = _power(played, power, {power for power, _ in seats})
    spellings = sorted({each for seated, each in seats if seated == own})
    if not was:
        if not given or given in spellings:
            raise WrongUsage(f"Give the name of a player of {own} who is missing, or say who is wrong.")
        return Seating(played.id, own, given, note=single_line(note))
    with open_people(folder) as people:
        persons = {each: person.name for each in spellings if (person := people.seated(played.id, each))}
    meant = {persons.get(each, each) for each in spellings if was in (each, persons.get(each))}
    meant = meant or {persons.get(each, each) for each in spellings if may_be_same(was, each)}
    if len(meant) != 1:
        names = listed(sorted({persons.get(each, each) for each in spellings})) or "nobody"
        raise NotFound(f"'{was}' is not one player of {own} in {played.id}, which has {names}.")
    wrong = tuple(each for each in spellings if persons.get(each, each) in meant)
    return Seating(played.id, own, given, wrong, single_line(note))


def _power(game: Game, typed: str, own: set[str]) -> str:
    """A power's name as the game has it. A variant may have any."""
    name = _name(typed) or ""
    known = {power.casefold(): power for power in own}
    if power := known.get(name.casefold()) or power_named(name) or (name.title() if game.variant else None):
        return power
    raise WrongUsage(f"'{typed}' is not a power of {game.id}.")


def _name(typed: str | None) -> str | None:
    """A name for the public's lists, which hold no addresses."""
    name = " ".join((single_line(typed) or "").split())
    if name and (len(name) > _LONGEST_NAME or not slug(name)):
        raise WrongUsage(f"'{name[:40]}' cannot be listed. It needs a letter, and at most {_LONGEST_NAME} characters.")
    if mask_contacts(name) != name:
        raise WrongUsage(f"'{name}' looks like an address, and the public's lists have none.")
    return name or None


def _number(typed: str | None, least: int, most: int) -> int | None:
    if typed and not (typed.isascii() and typed.isdecimal() and least <= int(typed) <= most):
        raise WrongUsage(f"'{typed}' is not a number from {least} to {most}.")
    return int(typed) if typed else None
