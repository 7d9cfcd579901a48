"""What the archivist says of the holdings: marks on issues, and their own catalogue."""

from pathlib import Path
from typing import Literal, get_args

from corpus.decisions import Import, Marking
from corpus.folder import Folder
from corpus.overrides import FileNames
from dipzine.errors import WrongUsage
from dipzine.queries.donations import ImportReport, compare
from dipzine.queries.issues import all_issues
from dipzine.queries.marks import ALL, ELSEWHERE, WANTED
from dipzine.queries.spreadsheets import read_sheet, typed_run
from dipzine.queries.zines import open_zines
from dipzine.wording import readable, single_line
from extract.mastheads.titles import title_key

Status = Literal["never-published", "paper", "elsewhere", "wanted", "clear"]


def marking(folder: Folder, zine: str, issues: str, status: Status, archive: str | None = None) -> Marking:
    """The entry that marks a run of a zine's issues, or all of it. A zine that is wanted need not be known yet."""
    run = typed_run(issues)
    if status not in get_args(Status):
        raise WrongUsage(f"There is no mark '{status}'. Choose from {', '.join(get_args(Status))}.")
    if not run or not (run.issues or run.all) or run.open_from:
        raise WrongUsage(f"'{issues}' is not a run of issues. Write it as '3, 7-9', 'II.4' or 'all'.")
    if archive and status != ELSEWHERE:
        raise WrongUsage("Another archive's name goes only with the mark 'elsewhere'.")
    if not title_key(zine):
        raise WrongUsage("Give the zine's title.")
    with open_zines(folder) as zines:
        title = zines.titles.of(" ".join(zine.split())) if status == WANTED else zines.one(zine)
    return Marking(title, run.issues or (ALL,), status, single_line(archive))


def imported(folder: Folder, path: Path) -> tuple[Import, ImportReport]:
    """The entry that imports a CSV or XLSX catalogue, and a report of where it differs from the archive."""
    sheet = read_sheet(path)
    report = compare(sheet, FileNames(folder.decisions.documents().values()), all_issues(folder))
    return Import(readable(path.name), tuple(sheet.rows)), report
