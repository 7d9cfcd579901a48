"""Enters an ingest's files in the log as one batch, with what each changes about a file that is held."""

from collections.abc import Iterator
from functools import cached_property

import msgspec

from corpus.catalogue import Catalogue, Issue
from corpus.changes import Intake, change_id
from corpus.decisions import Accession, Document
from corpus.donations import Donation
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.request import Request
from dipzine.pipeline.results import ChangedFile
from dipzine.wording import dated
from extract.mastheads.dates import stated_date


class Accessioner:
    """The batch is opened with its first accession, so an ingest that changes nothing leaves no entry."""

    def __init__(self, batch: Batch, catalogue: Catalogue, request: Request) -> None:
        self._log, self._report = batch.folder.decisions, batch.report
        self._catalogue, self._request = catalogue, request

    def enter(self, entry: Accession, held: Document | None) -> None:
        changed = tuple(_changes(held, self._issues.get(held.id), entry)) if held else ()
        self._report.batch = self._report.batch or self._open()
        self._log.append(msgspec.structs.replace(entry, batch=self._report.batch, changed=changed))
        if held and changed:
            self._report.changed.append(ChangedFile(held.id, held.name, changed))

    @cached_property
    def _issues(self) -> dict[str, Issue]:
        return {issue.id: issue for issue in self._catalogue.issues()}

    def _open(self) -> str:
        """The id of the batch of the request's name, or else of a new one."""
        for entry in self._log.entries():
            if isinstance(entry, Intake) and entry.name == self._request.batch:
                return change_id(entry)
        serial = 1 + sum(isinstance(entry, Intake) for entry in self._log.history())
        self._log.append(intake := Intake(self._request.batch or f"{self._source()} ({serial})", serial))
        return change_id(intake)

    def _source(self) -> str:
        """The name of the one file, or of the folder that holds the first."""
        found = self._request.inputs.found
        return found[0].place[-1] if len(found) == 1 else found[0].place[-2:][0]


def _changes(held: Document, issue: Issue | None, entry: Accession) -> Iterator[str]:
    details = {
        "title": (issue.zine if issue else held.zine, entry.zine),
        "number": (issue.number if issue else held.number, entry.number),
        "date": (dated(issue.year, issue.month) if issue else None, entry.date and dated(*stated_date(entry.date))),
        "language": (held.lang or "eng", entry.lang),
    }
    yield from (_change(name, old, new) for name, (old, new) in details.items() if new and new != old)
    donations = held.after(entry).donations
    for old, new in zip(held.donations or [Donation()], donations, strict=False):
        pairs = {"donor": (old.donor, new.donor), "terms": (old.terms, new.terms), "box": (old.box, new.box)}
        yield from (_change(name, was, now) for name, (was, now) in pairs.items() if now and now != was)
    if 0 < len(held.donations) < len(donations):
        yield f"also {'lent' if entry.terms == 'loan' else 'given' if entry.terms else 'sent'} by {entry.donor}"


def _change(name: str, old: str | None, new: str) -> str:
    return f"{name} “{old}” to “{new}”" if old else f"{name} “{new}”"
