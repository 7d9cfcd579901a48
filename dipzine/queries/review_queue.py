"""What waits for the archivist's eye."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from corpus.catalogue import Catalogue, Issue
from corpus.changes import Correction, Removal, SetAside, change_id
from corpus.decisions import Accession, Decision
from corpus.folder import Folder
from corpus.left_out import read_left_out
from dipzine.errors import WrongUsage
from dipzine.keys import key_of
from dipzine.pages.anchors import corrected
from dipzine.pages.stored import stored_page
from dipzine.queries.changes import what_changed
from dipzine.queries.doubts import doubts, in_words, record_id
from dipzine.queries.finding_ids import FindingIds, finding_id
from dipzine.queries.people import People, suggested_merges
from dipzine.queries.reviews import finding_title, reviews
from dipzine.queries.withheld import unsure_copies
from dipzine.wording import phase_title
from extract.records.kinds import Doubtable
from extract.source import Source
from ingest.formats import LITTER
from replay.history import Finding, Verdict


class QueueKind(StrEnum):
    MISFIT = "misfit"
    HELD_BACK = "held-back"
    WITHHELD_COPY = "withheld-copy"
    UNCLEAR = "unclear"
    FINDING = "finding"
    UNREAD = "unread"
    FAILED_PAGE = "failed-page"
    LOST_TEXT = "lost-text"
    LEFT_OUT = "left-out"
    UNIDENTIFIED = "unidentified"
    MERGE = "merge"
    RECORD = "record"


@dataclass(frozen=True, slots=True)
class QueueItem:
    """A finding's item has the finding's id, and that of a misfit or a held-back file is its change's.

    `words` are an unread order as printed, or the two names of a suggested merge, each with its entry in `sources`.
    """

    id: str
    kind: QueueKind
    title: str
    message: str
    sources: tuple[Source, ...]
    words: tuple[str, ...] = ()


def review_queue(folder: Folder, kind: QueueKind | str | None = None) -> list[QueueItem]:
    """The items that are not settled yet, or those of one kind, in the order of QueueKind."""
    if kind and kind not in list(QueueKind):
        raise WrongUsage(f"The queue has no kind '{kind}'. Choose from {', '.join(QueueKind)}.")
    log = folder.decisions.entries()
    ids = FindingIds(folder)
    settled = {ids.now(entry.item) or entry.item for entry in log if isinstance(entry, SetAside)}
    settled |= reviews(folder, ids).keys()
    with folder.catalogue() as catalogue:
        issues = catalogue.issues()
        items = [
            *_misfits(folder),
            *_held_back(log),
            *_withheld_copies(folder),
            *map(_of_finding, ids.findings.values()),
            *_unread(catalogue),
            *(item for issue in issues for item in _of_issue(issue, catalogue)),
            *_lost_text(issues, catalogue),
            *_left_out(folder),
            *map(_of_record, doubts(catalogue.facts)),
            *_merges(People(catalogue)),
        ]
    waiting = {item.id: item for item in items if item.id not in settled}
    chosen = [item for item in waiting.values() if not kind or item.kind == kind]
    return sorted(chosen, key=lambda item: list(QueueKind).index(item.kind))


def _id(*about: object) -> str:
    return key_of(*about)[:12]


def _of_finding(finding: Finding) -> QueueItem:
    kind = QueueKind.UNCLEAR if finding.verdict is Verdict.UNCLEAR else QueueKind.FINDING
    title = f"{finding_title(finding)}: {finding.verdict.replace('-', ' ')}"
    return QueueItem(finding_id(finding), kind, title, finding.message, (finding.source,))


def _of_record(record: Doubtable) -> QueueItem:
    message = f"It was read with a confidence of {record.confidence:.0%}, and is in no list until you confirm it."
    return QueueItem(record_id(record), QueueKind.RECORD, f"{in_words(record)}?", message, (record.source,))


def _misfits(folder: Folder) -> Iterator[QueueItem]:
    for document in folder.decisions.documents().values():
        for number in sorted({correction.page for correction in document.corrections}):
            said: list[Correction] = [each for each in document.corrections if each.page == number]
            page = stored_page(folder, document, number)
            for misfit in corrected(page, said)[1] if page else (each for each in said if each.edits):
                edit = misfit.edits[0]
                line = page.text.count("\n", 0, edit.offset) + 1 if page else 1
                source = Source(document.name, document.id, number, line, edit.offset, edit.box)
                message = f"You corrected {what_changed(misfit)}. Those words are not in the page as it is now read."
                yield QueueItem(change_id(misfit), QueueKind.MISFIT, "A correction no longer fits", message, (source,))


def _held_back(log: Sequence[Decision]) -> Iterator[QueueItem]:
    taken_in = {entry.document for entry in log if isinstance(entry, Accession)}
    for entry in log:
        if isinstance(entry, Removal) and entry.doubt and entry.document in taken_in:
            message = f"{entry.doubt} It is in no list or search, and no reader can see it, unless you let it in."
            source = Source(entry.name, entry.document, 1, 1)
            yield QueueItem(change_id(entry), QueueKind.HELD_BACK, f"Is {entry.name} a zine?", message, (source,))


def _withheld_copies(folder: Folder) -> Iterator[QueueItem]:
    for copy in unsure_copies(folder):
        source = Source(copy.file, copy.document, 1, 1)
        yield QueueItem(copy.id, QueueKind.WITHHELD_COPY, "A whole copy is withheld", copy.message, (source,))


def _unread(catalogue: Catalogue) -> Iterator[QueueItem]:
    for game in catalogue.games_with_unread_orders():
        for record in () if game.variant and not game.board else game.phases:
            for order in (order for order in record.orders if order.order is None and order.printed):
                id = _id(order.source.sha256, order.source.page, record.phase, order.printed)
                title = ", ".join(filter(None, (game.id, phase_title(record.phase), order.power)))
                message = f"“{order.printed}” could not be read as an order."
                yield QueueItem(id, QueueKind.UNREAD, title, message, (order.source,), (order.printed,))


def _of_issue(issue: Issue, catalogue: Catalogue) -> Iterator[QueueItem]:
    for number in issue.failed_pages:
        for page in catalogue.pages(issue.id, number):
            title, message = f"{issue.file}, page {number}", f"It could not be read: {page.failure}."
            source = Source(issue.file, issue.id, number, 1)
            yield QueueItem(_id(issue.id, number), QueueKind.FAILED_PAGE, title, message, (source,))
    if lacks := [name for name, value in (("title", issue.zine), ("number", issue.number)) if not value]:
        message, source = f"No {' or '.join(lacks)} could be found for it.", Source(issue.file, issue.id, 1, 1)
        yield QueueItem(_id(issue.id), QueueKind.UNIDENTIFIED, issue.file, message, (source,))


def _lost_text(issues: Sequence[Issue], catalogue: Catalogue) -> Iterator[QueueItem]:
    files = {issue.id: issue.file for issue in issues}
    for id, pages in catalogue.statements("lost", dict[int, str]):
        for number, cause in pages.items():
            title, source = f"{files[id]}, page {number}", Source(files[id], id, number, 1)
            yield QueueItem(_id(id, number, cause), QueueKind.LOST_TEXT, title, _sentence(cause), (source,))


def _left_out(folder: Folder) -> Iterator[QueueItem]:
    causes = read_left_out(folder.left_out)
    for place, cause in causes.items():
        if cause != LITTER:
            yield QueueItem(_id(place, cause), QueueKind.LEFT_OUT, place, _sentence(f"it was left out: {cause}"), ())
    if litter := sorted({place.rpartition("/")[2] for place, cause in causes.items() if cause == LITTER}):
        message = f"These were passed over: {', '.join(litter)}."
        yield QueueItem(_id(LITTER), QueueKind.LEFT_OUT, "Hidden and system files", message, ())


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def _merges(people: People) -> Iterator[QueueItem]:
    everyone = people.everyone()
    seen = {
        person.name: max(people.sightings(person), key=lambda s: (s.name == person.name, bool(s.source.box))).source
        for person in everyone
        if person.suggestions
    }
    for join in suggested_merges(everyone):
        names = (join.name, join.other)
        message = _sentence(join.reason)
        sources = tuple(seen[name] for name in names if name in seen)
        yield QueueItem(_id(names), QueueKind.MERGE, f"Is {join.name} also {join.other}?", message, sources, names)
