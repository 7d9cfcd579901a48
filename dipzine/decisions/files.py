"""The part of `Archive` that keeps it safe, and that says which of its files are in use."""

import os
import re
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.changes import Division, Removal
from dipzine.decisions.desk import DeskWork
from dipzine.maintenance.backups import Backup, back_up, unpack
from dipzine.maintenance.verifying import Verification, verify
from dipzine.pages.edits import typed
from dipzine.pipeline.results import IngestReport, OnProgress, WrongUsage
from dipzine.queries import lookup
from dipzine.queries.changes import Change


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where a file came from. `terms` is `gift` or `loan`. `use` is `read`, `spare copy`, `removed` or `unread`."""

    id: str
    file: str
    zine: str | None
    number: str | None
    use: str
    donor: str | None
    terms: str | None
    box: str | None


class SafeKeeping(DeskWork):
    @abstractmethod
    def rebuild(
        self, *, password: str | None = None, workers: int | None = None, progress: OnProgress | None = None
    ) -> IngestReport: ...

    def verify(self, *, progress: OnProgress | None = None) -> Verification:
        """Check the originals, decisions, readings, catalogue and index. Damage is reported, and not raised."""
        return verify(self._folder, progress)

    def backup(self, target: str | os.PathLike[str], *, progress: OnProgress | None = None) -> Backup:
        """Write a BagIt bag in a new or empty folder. The desk's password and tokens are left out."""
        return back_up(self._folder, Path(target).expanduser(), progress)

    def restore(
        self,
        bag: str | os.PathLike[str],
        *,
        password: str | None = None,
        workers: int | None = None,
        progress: OnProgress | None = None,
    ) -> IngestReport:
        """Make this archive, which must not exist yet, from a backup. Damaged files are in the report's `problems`."""
        problems = unpack(Path(bag).expanduser(), self._folder, progress)
        report = self.rebuild(password=password, workers=workers, progress=progress)
        return replace(report, problems=[*problems, *report.problems])

    def provenance(self) -> list[Provenance]:
        """Every file that was taken in, in shelf order, with those that are out of use last."""
        documents, in_use = self._folder.decisions.documents(removed=True), self._folder.decisions.documents()
        issues = {issue.id: issue for issue in self.issues() if issue.id in in_use}
        found = []
        for id in [*issues, *(id for id in documents if id not in issues)]:
            file, issue = documents[id], issues.get(id)
            zine, number = (issue.zine, issue.number) if issue else (file.zine, file.number)
            use = ("spare copy" if issue.copy_of else "read") if issue else "unread" if id in in_use else "removed"
            found.append(Provenance(id, file.name, zine, number, use, file.donor, file.terms, file.box))
        return found

    def remove(self, issue: str, *, note: str | None = None) -> Change:
        """Take a file out of use. Its original and readings stay, and `undo` brings it back."""
        held = lookup.issue(issue, self.issues(), any_copy=False)
        return self._change(Removal(held.id, held.file, held.zine, held.number, typed(note)))

    def divide(self, issue: str, ranges: Iterable[str]) -> Change:
        """Split a file into issues by page ranges, such as `1-12`. Pages in no range become issues too.

        The file is not altered, and no page is read again. `undo` makes it whole.
        """
        held = self.issue(issue)
        document = self._folder.decisions.documents()[held.id]
        if document.pages:
            raise WrongUsage(f"{held.file} is part of a divided file. Undo that division, and divide the whole again.")
        if len(document.parts) > 1:
            raise WrongUsage(f"{held.file} is a folder of images. Remove it, and ingest a folder for each issue.")
        return self._change(Division(held.id, held.file, _covering(ranges, held.pages)))


def _covering(ranges: Iterable[str], pages: int) -> tuple[tuple[int, int], ...]:
    given = []
    for text in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*(?=[0-9])", "-", ",".join(ranges)).strip(", ")):
        found = re.fullmatch(r"([0-9]{1,7})(-([0-9]{1,7})?)?", text)
        first, last = (int(found[1]), int(found[3] or (pages if found[2] else found[1]))) if found else (0, 0)
        if not 1 <= first <= last <= pages:
            raise WrongUsage(f"'{text}' is not a range of this file's pages, which run 1-{pages}.")
        given.append((first, last))
    covering, next_page = [], 1
    for first, last in [*sorted(given), (pages + 1, pages + 1)]:
        if first < next_page:
            raise WrongUsage(f"Page {first} is in two ranges. A page can belong to only one issue.")
        covering += [(next_page, first - 1)] * (first > next_page) + [(first, last)] * (first <= pages)
        next_page = last + 1
    if len(covering) == 1:
        raise WrongUsage("That range is the whole file. Give the pages of each issue, as in 1-12 13-24.")
    return tuple(covering)
