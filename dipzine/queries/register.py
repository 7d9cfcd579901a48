"""Puts the register together from the stored entries, the archivist's log and the archive's people."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from corpus.catalogue import Catalogue, GameSummary
from corpus.changes import Decision
from corpus.facts import Facts
from corpus.folder import Folder
from corpus.register_decisions import EnteredResult, RegisterImport
from dipzine.queries.people import People
from dipzine.queries.zines import Zine
from dipzine.register.archivist import with_archivists
from dipzine.register.book import PersonOf, Register, with_people
from dipzine.register.entries import GameFile, RegisterEntry
from dipzine.register.other_games import other_games
from dipzine.register.rivals import Opponent
from dipzine.register.statistics import FirstMoves
from dipzine.register.timeline import ZineSpan
from dipzine.register.variants import catalogue_of, miller_code
from extract.records.spellings import spelling
from extract.results.other_games import OtherGameTurn
from extract.results.variants import VariantNotice
from extract.source import IssueRef
from link.bibliography import Status
from link.people import Person


def stored_entries(facts: Facts, log: Iterable[Decision]) -> list[RegisterEntry]:
    """Every game's entry, with its players and GMs as they are printed."""
    entries = facts.read("register", RegisterEntry)
    return with_archivists(entries, log, lambda id: facts.of(f"game:{id}", "game files", GameFile)[0])


def _adds_to_the_register(log: Iterable[Decision]) -> bool:
    return any(isinstance(entry, EnteredResult | RegisterImport) for entry in log)


def game_summaries(catalogue: Catalogue, log: Sequence[Decision]) -> list[GameSummary]:
    """A summary of every game, with the names, zines, results and games that the archivist has added."""
    stored = catalogue.game_summaries()
    if not _adds_to_the_register(log):
        return stored
    summaries = {game.id: game for game in stored}
    for entry in stored_entries(catalogue.facts, log):
        if any(not witness.source for witness in entry.witnesses):
            game = summaries.get(entry.id) or GameSummary(entry.id, (), (), False, 0, None, None, 0, 0, None)
            summaries[entry.id] = replace(
                game,
                names=tuple(dict.fromkeys((*game.names, *entry.names))),
                zines=tuple(dict.fromkeys((*game.zines, *entry.zines))),
                variant=entry.variant,
                result=entry.result.result if entry.result else None,
            )
    return [summaries[id] for id in sorted(summaries)]


def register_of(facts: Facts, log: Iterable[Decision], issues: Mapping[str, IssueRef], people: People) -> Register:
    """The register of these issues, with the variants and other games that they print."""
    entries, person_of = stored_entries(facts, log), _naming(people)
    return Register(
        (with_people(entry, person_of) for entry in entries),
        catalogue_of(facts.read("variants", VariantNotice), entries, issues),
        other_games(facts.read("other games", OtherGameTurn), issues),
        facts.read("first moves", FirstMoves),
    )


def entries_by_surname(facts: Facts, log: Iterable[Decision]) -> dict[str, list[RegisterEntry]]:
    """The entries under the surname of each of their players."""
    filed = defaultdict(list)
    for entry in stored_entries(facts, log):
        for surname in {spelling(player.name).surname for player in entry.players if player.name}:
            filed[surname].append(entry)
    return dict(filed)


def opponents_of(person: Person, by_surname: Mapping[str, list[RegisterEntry]], people: People) -> list[Opponent]:
    """As `Register.opponents`, but from only the games that the person may be in."""
    entries = {entry.id: entry for name in person.spellings for entry in by_surname.get(spelling(name).surname, ())}
    person_of = _naming(people)
    register = Register(with_people(entry, person_of) for entry in entries.values())
    return register.opponents(person.id) if register.has_played(person.id) else []


def _naming(people: People) -> PersonOf:
    """Who is meant by a name: a full name's only bearer, or else whoever sat in this game."""
    called = cache(people.called)

    def person_of(game: str, name: str) -> Person | None:
        bearers = called(name) if " " in name else []
        return bearers[0] if len(bearers) == 1 else people.seated(game, name)

    return person_of


def lone_entry(folder: Folder, log: Iterable[Decision], id: str) -> RegisterEntry | None:
    """A game's entry, if it can be had without the whole register: a variant needs the catalogue for its name."""
    with folder.catalogue() as catalogue:
        stored = [] if _adds_to_the_register(log) else catalogue.facts.of(f"game:{id}", "register", RegisterEntry)
        if not stored or stored[0].variant or stored[0].variant_name or miller_code(stored[0]):
            return None
        return with_people(stored[0], _naming(People(catalogue)))


def read_register(folder: Folder) -> Register:
    """The archive's register."""
    with folder.catalogue() as catalogue:
        issues = {issue.id: issue.ref for issue in catalogue.issues()}
        return register_of(catalogue.facts, folder.decisions.entries(), issues, People(catalogue))


def span_of(zine: Zine) -> ZineSpan:
    """A zine's place in the timeline. It is known to begin where a survey says so, or its first issue is held."""
    starts = {entry.year for entry in zine.entries} | {issue.year for issue in zine.files if issue.number == "1"}
    folded = zine.status_year if zine.status is Status.FOLDED else None
    return ZineSpan(zine.title, zine.first_year, zine.first_year in starts, folded)
