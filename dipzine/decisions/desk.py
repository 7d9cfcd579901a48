"""The part of `Archive` that takes the archivist's corrections, reviews and requests to withhold."""

from typing import Literal

from corpus.changes import Correction, Details, Review, SetAside, Undo, Withholding, change_id
from corpus.decisions import Decision
from dipzine.decisions.merging import HobbyRecords
from dipzine.pages.edits import find_words, line_text, retyped, reworded, typed
from dipzine.pipeline.page_text import corrected_page
from dipzine.pipeline.results import NotFound, WrongUsage
from dipzine.queries import lookup
from dipzine.queries.changes import Change, changes
from dipzine.queries.review_queue import QueueItem, QueueKind, finding_title, review_queue
from dipzine.queries.reviews import CONFIRMED, DISMISSED, finding_id, former_ids
from extract.masthead_forms import stated_date
from ingest.pages import Page
from replay.history import Finding


class DeskWork(HobbyRecords):
    """Each change is on the disk before anything follows from it, and is returned as `changes` lists it."""

    def page(self, issue: str, number: int) -> Page:
        """A page's lines, word boxes and marks, with the corrections made."""
        held = self.issue(issue)
        document = self._folder.decisions.documents().get(held.id)
        if not 1 <= number <= held.pages:
            raise NotFound(f"{held.file} has no page {number}: it has {held.pages}.")
        if not document or not (page := corrected_page(self._folder, document, number)):
            raise NotFound(f"Page {number} of {held.file} has not been read. `dipzine ingest` reads it.")
        return page

    def finding(self, id: str) -> Finding:
        """By its id, or one that it had while its game went by another name."""
        with self._folder.catalogue() as catalogue:
            findings, names = catalogue.findings(), {game.id: game.names for game in catalogue.game_summaries()}
        found = [finding for finding in findings if finding_id(finding) == id]
        found = found or [finding for finding in findings if id in former_ids(finding, names.get(finding.game, ()))]
        if not found:
            raise NotFound(f"The archive has no finding '{id}'. A correction may have settled it.")
        return found[0]

    def queue(self, *, kind: QueueKind | str | None = None) -> list[QueueItem]:
        """What waits for review, with corrections that no longer fit first."""
        if kind and kind not in list(QueueKind):
            raise WrongUsage(f"The queue has no kind '{kind}'. Choose from {', '.join(QueueKind)}.")
        return [item for item in review_queue(self._folder) if not kind or item.kind == kind]

    def changes(self) -> list[Change]:
        """Everything that the archivist has said, newest first."""
        return changes(self._folder)

    def correct(
        self,
        issue: str,
        page: int,
        *,
        was: str | None = None,
        text: str | None = None,
        line: int | None = None,
        offset: int | None = None,
        underlined: bool | None = None,
        note: str | None = None,
    ) -> Change:
        """Say that the words `was`, or else the whole `line`, should read `text`, and whether they are underlined.

        `line`, and then `offset` into the page's text, choose among repeats of `was`.
        """
        if text is None and underlined is None:
            raise WrongUsage("Give the words as they should read, or say whether they are underlined.")
        read, text = self.page(issue, page), text and (typed(text) or "")
        if was:
            edits = reworded(read, find_words(read, was, line, offset), text)
        elif line is None:
            raise WrongUsage("Quote the words that are wrong, or give their line.")
        elif underlined is None:
            edits = retyped(read, line, text or "")
        else:
            edits = reworded(read, find_words(read, line_text(read, line), line), text)
        return self._change(Correction(self.issue(issue).id, page, tuple(edits), underlined, typed(note)))

    def describe(
        self, issue: str, *, zine: str | None = None, number: str | None = None, date: str | None = None
    ) -> Change:
        """Give an issue's title, number or date, in place of our guess."""
        zine, number, date = (" ".join((typed(value) or "").split()) or None for value in (zine, number, date))
        if not (zine or number or date):
            raise WrongUsage("Give a title, a number or a date.")
        try:
            if date:
                stated_date(date)
        except ValueError as error:
            raise WrongUsage(str(error)) from error
        return self._change(Details(self.issue(issue).id, zine, number, date))

    def review(self, finding: str, status: Literal["confirmed", "dismissed"], *, note: str | None = None) -> Change:
        """Confirm a finding, or dismiss it. A dismissed finding is left out of lists, exports and public pages."""
        if status not in (CONFIRMED, DISMISSED):
            raise WrongUsage(f"A finding is {CONFIRMED} or {DISMISSED}, not '{status}'.")
        found = self.finding(finding)
        return self._change(Review(finding_id(found), status, finding_title(found), typed(note)))

    def withhold(
        self, *, issue: str | None = None, page: int | None = None, zine: str | None = None, note: str | None = None
    ) -> Change:
        """Keep an issue, one page of it, or a whole zine from the public. `undo` shows it again."""
        if zine and not issue and page is None:
            title, *others = lookup.zines(zine, self.issues())
            if others:
                raise NotFound(f"'{zine}' fits several zines: {', '.join((title, *others))}.")
            documents = tuple(held.id for held in self.issues() if held.zine == title)
            return self._change(Withholding("zine", documents, title, note=typed(note)))
        if zine or not issue:
            raise WrongUsage("Name an issue, with a page if you like; or else a zine.")
        held = self.issue(issue)
        if page is not None and not 1 <= page <= held.pages:
            raise NotFound(f"{held.file} has no page {page}: it has {held.pages}.")
        what = "page" if page else "issue"
        return self._change(Withholding(what, (held.id,), held.zine, held.number, page, typed(note)))

    def set_aside(self, item: str) -> Change:
        """Take an item off the queue, and leave the archive as it is."""
        if not (found := next((each for each in self.queue() if each.id == item), None)):
            raise NotFound(f"The queue has no item '{item}'. It may have been settled already.")
        return self._change(SetAside(item, f"{found.title}. {found.message}"))

    def undo(self, change: str) -> Change:
        """Cancel a change. The log keeps both, and undoing the undo brings the change back."""
        known = [each for each in self.changes() if each.id == change]
        if not known:
            raise NotFound(f"The log has no change '{change}'. `dipzine changes` lists them.")
        if all(each.undone for each in known):
            raise WrongUsage("That change has been undone already.")
        return self._change(Undo(change))

    def _change(self, decision: Decision) -> Change:
        self._decide(decision)
        return next(change for change in self.changes() if change.id == change_id(decision))
