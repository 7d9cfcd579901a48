"""The stage that files each document's records, and each game's players, gaps and result."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import partial
from itertools import pairwise

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.folder import Folder
from dipzine.keys import code_of, key_of
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.page_text import kept_pages
from dipzine.pipeline.results import Problem
from dipzine.pipeline.workers import Crash
from extract.masthead import read_masthead
from extract.records.kinds import EDITOR, Records, Role, Sighting
from extract.records.names import is_name, tidy
from extract.records.spellings import likeness, spelling
from extract.source import FileRef, Source
from link.missing import Break
from replay.history import Game
from replay.stats import outcome

Fact = tuple[str, str, object]


def file_records(batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document]) -> None:
    """Only new and changed documents and games are filed. People and wanted lists are worked out when asked for."""
    facts, code = catalogue.facts, code_of("records")
    contents, spare = catalogue.document_contents(), {issue.id for issue in catalogue.issues() if issue.copy_of}
    keys = {id: key_of(content, documents[id].name, id in spare, code) for id, content in contents.items()}
    games = {f"game:{id}": key_of(key, code) if key else "" for id, key in catalogue.game_keys().items()}
    kept = facts.keys()
    facts.remove(kept.keys() - keys.keys() - games.keys())
    jobs = [documents[id] for id, key in keys.items() if kept.get(id) != key]
    results = batch.workers.run(partial(_read, batch.folder), jobs)
    for document, result in batch.counted("Finding people and lists", results, len(jobs)):
        if isinstance(result, Crash):
            batch.report.problems.append(Problem(document.name, f"its lists were not read: {result.cause}"))
        else:
            # A spare copy would only say everything twice, but a search must still know its press.
            own = (fact for fact in _of_document(result) if document.id not in spare or fact[0] == "press")
            facts.put(document.id, keys[document.id], own)
    for owner, key in games.items():
        if not key or kept.get(owner) != key:
            facts.put(owner, key, _of_game(catalogue.game(owner.removeprefix("game:"))))


def _read(folder: Folder, document: Document) -> Records | Crash:
    from extract.records.reader import read_records

    kept = [page for _, _, page in kept_pages(folder, document)]
    pages = [page for page in kept if page]
    if len(pages) < len(kept):
        return Crash("some of its kept pages are gone; the next `dipzine ingest` reads them again")
    records = read_records(pages, FileRef(document.name, document.id))
    editor = tidy(read_masthead(pages, document.places).editor or "")
    if not is_name(editor):
        return records
    source = next((s.source for s in records.sightings if s.name == editor), Source(document.name, document.id, 1, 1))
    return replace(records, sightings=(*records.sightings, Sighting(editor, Role.PUBLISHER, source, detail=EDITOR)))


def _of_document(records: Records) -> Iterator[Fact]:
    for field in fields(records):
        for fact in getattr(records, field.name):
            yield field.name, spelling(fact.name).surname if isinstance(fact, Sighting) else "", fact
    yield from (("editors", "", seen) for seen in records.sightings if seen.detail == EDITOR)


def _of_game(game: Game) -> Iterator[Fact]:
    for seen in _people_of(game):
        yield "sightings", spelling(seen.name).surname, seen
    if result := outcome(game):
        yield "outcomes", "", result
    moves = [record for record in game.phases if record.phase.endswith("M")]
    for one, other in pairwise(moves) if game.gaps else ():
        skips = any(_when(one.phase) < _when(gap.first) < _when(other.phase) for gap in game.gaps)
        if skips and one.issue.zine and one.issue.zine == other.issue.zine and one.issue.number and other.issue.number:
            yield "breaks", "", Break(game.id, one.issue.zine, one.issue.number, other.issue.number)


def _when(phase: str) -> tuple[str, bool]:
    return phase[1:5], phase[0] != "S"


def _people_of(game: Game) -> Iterator[Sighting]:
    last = {seat.power: seat.name for seat in game.seats if not seat.standby}
    ending = game.ending
    for seat in game.seats:
        notes = ["replacement"] * (seat.replacement and not seat.standby) + [seat.team or ""]
        if not seat.standby and _differ(seat.name, last[seat.power]):
            notes.append(f"replaced by {last[seat.power]}")
        elif ending and not seat.standby:
            shared = f"{len(ending.powers)}-way draw" if len(ending.powers) > 1 else "won"
            notes.append(shared if seat.power in ending.powers else "lost" if ending.powers else ending.result.value)
        role, detail = Role.STANDBY if seat.standby else Role.PLAYER, ", ".join(filter(None, notes)) or None
        for name in (seat.name, *seat.also_printed):
            yield Sighting(name, role, seat.source, game=game.id, power=seat.power, detail=detail)
    for stop in game.trail:
        if stop.gm and not stop.proposed:
            yield Sighting(tidy(stop.gm), Role.GM, stop.source, zine=stop.zine, game=game.id)


def _differ(name: str, other: str) -> bool:
    return name != other and likeness(spelling(name), spelling(other)) is None
