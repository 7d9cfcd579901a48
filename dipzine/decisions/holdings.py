"""What the archivist says of the holdings: issues never published or held on paper, and their own catalogue."""

from pathlib import Path
from typing import Literal

from corpus.decisions import Import, Marking
from corpus.folder import Folder
from corpus.overrides import FileNames
from dipzine.errors import WrongUsage
from dipzine.queries.donations import ImportReport, compare
from dipzine.queries.issues import all_issues
from dipzine.queries.spreadsheets import read_sheet, typed_run
from dipzine.queries.zines import open_zines
from dipzine.wording import readable

Status = Literal["never-published", "paper", "clear"]


def marking(folder: Folder, zine: str, issues: str, status: Status) -> Marking:
    """The entry that marks a run of a zine's issues."""
    run = typed_run(issues)
    if status not in ("never-published", "paper", "clear"):
        raise WrongUsage(f"There is no mark '{status}'. Choose from never-published, paper and clear.")
    if not run or not run.issues or run.open_from:
        raise WrongUsage(f"'{issues}' is not a run of issues. Write it as '3, 7-9' or 'II.4'.")
    with open_zines(folder) as zines:
        return Marking(zines.one(zine), run.issues, status)


def imported(folder: Folder, path: Path) -> tuple[Import, ImportReport]:
    """The entry that imports a CSV or XLSX catalogue, and a report of where it differs from the archive."""
    sheet = read_sheet(path)
    report = compare(sheet, FileNames(folder.decisions.documents().values()), all_issues(folder))
    return Import(readable(path.name), tuple(sheet.rows)), report
