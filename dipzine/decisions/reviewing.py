"""Settling the review queue, and undoing a change."""

from corpus.changes import Review, SetAside, Undo
from corpus.folder import Folder
from dipzine.errors import NotFound, WrongUsage
from dipzine.queries.changes import changes
from dipzine.queries.doubts import doubts, in_words, record_id
from dipzine.queries.games import find_finding
from dipzine.queries.review_queue import review_queue
from dipzine.queries.reviews import CONFIRMED, DISMISSED, finding_id, finding_title
from dipzine.wording import single_line


def review(folder: Folder, id: str, status: str, note: str | None) -> Review:
    """The entry that confirms or dismisses a finding or a doubtful record."""
    if status not in (CONFIRMED, DISMISSED):
        raise WrongUsage(f"A finding is {CONFIRMED} or {DISMISSED}, not '{status}'.")
    with folder.catalogue() as catalogue:
        record = next((each for each in doubts(catalogue.facts) if record_id(each) == id), None)
    if record:
        return Review(id, status, in_words(record), single_line(note), of_record=True)
    finding = find_finding(folder, id)
    return Review(finding_id(finding), status, finding_title(finding), single_line(note))


def set_aside(folder: Folder, id: str) -> SetAside:
    """The entry that takes an item off the queue."""
    for item in review_queue(folder):
        if item.id == id:
            return SetAside(id, f"{item.title}. {item.message}")
    raise NotFound(f"The queue has no item '{id}'. It may have been settled already.")


def undo(folder: Folder, id: str) -> Undo:
    """The entry that cancels a change."""
    known = [change for change in changes(folder, batches=True) if change.id == id]
    if not known:
        raise NotFound(f"The log has no change '{id}'. `dipzine changes` lists them.")
    if all(change.undone for change in known):
        raise WrongUsage("That change has been undone already.")
    return Undo(id)
