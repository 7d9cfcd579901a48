"""The stage that files each document's records, and each game's players, gaps and result."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import partial
from itertools import pairwise

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.folder import Folder
from dipzine.keys import key_of
from dipzine.pages.stored import PAGES_GONE, all_pages
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.code_hashes import code_of
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from extract.mastheads.reader import read_masthead
from extract.page_order.orders import reading_order
from extract.records.kinds import DOUBTABLE, EDITOR, Records, Role, Sighting, doubtful
from extract.records.names import is_name, tidy
from extract.records.spellings import likeness, spelling
from extract.source import FileRef, Source
from link.missing import Break
from link.people_headings import heading
from replay.history import Ending, Game, Seat
from replay.stats import outcome

Fact = tuple[str, str, object]


def file_records(batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document]) -> None:
    """Store the records of each new or changed document and game, and drop those of any that has gone."""
    facts, code = catalogue.facts, code_of(__name__)
    contents = catalogue.document_contents()
    spare = {issue.id for issue in catalogue.issues() if issue.copy_of}
    keys = {id: key_of(content, documents[id].name, id in spare, code) for id, content in contents.items()}
    games = {f"game:{id}": key_of(key, code) if key else "" for id, key in catalogue.game_keys().items()}
    kept = facts.keys()
    facts.remove(kept.keys() - keys.keys() - games.keys())

    jobs = [documents[id] for id, key in keys.items() if kept.get(id) != key]
    results = batch.workers.run(partial(_read, batch.folder), jobs)
    for document, result in batch.counted(Stage.FINDING_RECORDS, results, len(jobs)):
        if isinstance(result, Crash):
            batch.fail(document.name, f"its lists were not read: {result.cause}")
            facts.put(document.id, "", [])
        elif document.id in spare:
            # A spare copy would only say everything twice, but a search must still know its layout.
            layout = Records(press=result.press, sections=result.sections, paragraphs=result.paragraphs)
            facts.put(document.id, keys[document.id], _of_document(layout))
        else:
            facts.put(document.id, keys[document.id], _of_document(result))
    for owner, key in games.items():
        if not key or kept.get(owner) != key:
            facts.put(owner, key, _of_game(catalogue.game(owner.removeprefix("game:"))))


def _read(folder: Folder, document: Document) -> Records | Crash:
    from extract.records.reader import read_records

    pages = all_pages(folder, document)
    if pages is None:
        return Crash(PAGES_GONE)
    order = reading_order(pages, document.order)
    # Records are read by whole sheets, each where its earlier page comes.
    sheets = dict.fromkeys(page.number for page in order.pages)
    records = read_records([pages[number - 1] for number in sheets], FileRef(document.name, document.id))
    if any(seen.detail == EDITOR for seen in records.sightings):
        return records
    editor = tidy(read_masthead(order.pages, document.places).editor or "")
    if not is_name(editor):
        return records
    source = next((s.source for s in records.sightings if s.name == editor), Source(document.name, document.id, 1, 1))
    return replace(records, sightings=(*records.sightings, Sighting(editor, Role.PUBLISHER, source, detail=EDITOR)))


def _of_document(records: Records) -> Iterator[Fact]:
    for kind in (field.name for field in fields(records) if field.name != "doubtful"):
        for fact in getattr(records, kind):
            yield kind, heading(fact) if isinstance(fact, Sighting) else "", fact
    yield from (("editors", "", seen) for seen in records.sightings if seen.detail == EDITOR)
    for kind in DOUBTABLE:
        yield from ((doubtful(kind), "", fact) for fact in getattr(records.doubtful, kind, ()))


def _of_game(game: Game) -> Iterator[Fact]:
    for seen in _people_of(game):
        yield "sightings", heading(seen), seen
    if result := outcome(game):
        yield "outcomes", "", result
    moves = [record for record in game.phases if record.phase.endswith("M")]
    for one, other in pairwise(moves):
        skips = any(_when(one.phase) < _when(gap.first) < _when(other.phase) for gap in game.gaps)
        zine, before, after = one.issue.zine, one.issue.number, other.issue.number
        if skips and zine and zine == other.issue.zine and before and after:
            yield "breaks", "", Break(game.id, zine, before, after)


def _when(phase: str) -> tuple[str, bool]:
    return phase[1:5], phase[0] != "S"


def _people_of(game: Game) -> Iterator[Sighting]:
    last = {seat.power: seat.name for seat in game.seats if not seat.standby}
    for seat in game.seats:
        if seat.standby:
            role, notes = Role.STANDBY, [seat.team]
        else:
            role = Role.PLAYER
            notes = ["replacement" if seat.replacement else None, seat.team, _fate(seat, last[seat.power], game.ending)]
        detail = ", ".join(filter(None, notes)) or None
        for name in (seat.name, *seat.also_printed):
            yield Sighting(name, role, seat.source, game=game.id, power=seat.power, detail=detail)
    for stop in game.trail:
        if stop.gm and not stop.proposed:
            yield Sighting(tidy(stop.gm), Role.GM, stop.source, zine=stop.zine, game=game.id)


def _fate(seat: Seat, last_player: str, ending: Ending | None) -> str | None:
    """How the game ended for a player, if it has."""
    if _differ(seat.name, last_player):
        return f"replaced by {last_player}"
    if not ending:
        return None
    if not ending.powers:
        return ending.result.value
    if seat.power not in ending.powers:
        return "lost"
    return f"{len(ending.powers)}-way draw" if len(ending.powers) > 1 else "won"


def _differ(name: str, other: str) -> bool:
    return name != other and likeness(spelling(name), spelling(other)) is None
