"""The stage that files each document's records, and each game's players, gaps and result."""

from collections.abc import Iterator, Mapping, Sequence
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
from dipzine.pipeline.curated_records import curated
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from dipzine.register.histories import cited_files, file_of
from dipzine.register.merging import entry_of
from dipzine.register.sightings import sightings_of
from dipzine.register.statistics import first_moves
from extract.mastheads.reader import read_masthead
from extract.page_order.orders import reading_order
from extract.records.kinds import DOUBTABLE, EDITOR, Records, Role, Sighting, doubtful
from extract.records.names import is_name, tidy
from extract.results.reader import Pastimes, read_pastimes
from extract.source import FileRef, Source
from ingest.pages import Page
from link.missing import Break
from link.people_headings import heading
from replay.history import Game

Fact = tuple[str, str, object]


def file_records(batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document]) -> None:
    """Store the records of each new or changed document and game, and drop those of any that has gone."""
    facts, code = catalogue.facts, code_of(__name__)
    contents = catalogue.document_contents()
    spare = {issue.id for issue in catalogue.issues() if issue.copy_of}
    keys = {
        id: key_of(content, documents[id].name, documents[id].curations, id in spare, code)
        for id, content in contents.items()
    }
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
            records = result[0]
            layout = Records(press=records.press, sections=records.sections, paragraphs=records.paragraphs)
            facts.put(document.id, keys[document.id], _of_document(layout))
        else:
            facts.put(document.id, keys[document.id], (*_of_document(result[0]), *_of_pastimes(result[1])))
    for owner, key in games.items():
        if not key or kept.get(owner) != key:
            facts.put(owner, key, _of_game(catalogue, catalogue.game(owner.removeprefix("game:"))))


def _read(folder: Folder, document: Document) -> tuple[Records, Pastimes] | Crash:
    from extract.records.reader import read_records

    pages = all_pages(folder, document)
    if pages is None:
        return Crash(PAGES_GONE)
    order = reading_order(pages, document.order)
    # Records are read by whole sheets, each where its earlier page comes.
    sheets = [pages[number - 1] for number in dict.fromkeys(page.number for page in order.pages)]
    file = FileRef(document.name, document.id)
    records = read_records(sheets, file)
    records = curated(_with_editor(records, order.pages, document), pages, document)
    return records, read_pastimes(sheets, file, records.sections)


def _with_editor(records: Records, pages: Sequence[Page], document: Document) -> Records:
    if any(seen.detail == EDITOR for seen in records.sightings):
        return records
    editor = tidy(read_masthead(pages, document.places).editor or "")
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


def _of_pastimes(pastimes: Pastimes) -> Iterator[Fact]:
    yield from (("variants", "", notice) for notice in pastimes.variants)
    yield from (("other games", "", turn) for turn in pastimes.other_games)


def _of_game(catalogue: Catalogue, game: Game) -> Iterator[Fact]:
    file = file_of(game, {id: each.issue.ref for id, each in catalogue.versioned_issues(cited_files(game)).items()})
    entry = entry_of(file)
    yield from (("game files", "", file), ("register", "", entry))
    for seen in sightings_of(game, entry):
        yield "sightings", heading(seen), seen
    if opening := first_moves(game):
        yield "first moves", "", opening
    moves = [record for record in game.phases if record.phase.endswith("M")]
    for one, other in pairwise(moves):
        skips = any(_when(one.phase) < _when(gap.first) < _when(other.phase) for gap in game.gaps)
        zine, before, after = one.issue.zine, one.issue.number, other.issue.number
        if skips and zine and zine == other.issue.zine and before and after:
            yield "breaks", "", Break(game.id, zine, before, after)


def _when(phase: str) -> tuple[str, bool]:
    return phase[1:5], phase[0] != "S"
