"""The demo: the sample zine, through the real OCR and replay."""

import shutil
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

from corpus.folder import Folder
from dipzine.archive import Archive
from dipzine.cli.status import Exit
from dipzine.cli.terminal import say
from dipzine.cli.views import ingests, lists
from dipzine.cli.views.hits import show_results
from dipzine.cli.views.zine_views import show_wanted
from dipzine.errors import WrongUsage
from ingest.ocr.tesseract import require


def run_demo(folder: Path | None) -> Exit:
    require("eng")
    scans = sorted(Path(str(files("corpus") / "sample")).glob("*.pdf"))
    archive = Archive(folder or user_cache_path("dipzine", appauthor=False) / "demo")
    held = Folder(archive.path).decisions.documents().values()
    if any(document.name not in {scan.name for scan in scans} for document in held):
        raise WrongUsage(f"{archive.path} holds zines of yours. Give the demo a new folder with --folder.")
    if not folder and Folder(archive.path).exists():
        shutil.rmtree(archive.path)  # Only the samples are in it, perhaps those of another release.

    say("This tour reads ", ("The Marmalade Gazette", "italic"), f", an invented zine: {len(scans)} scanned issues.")
    _step("Reading the scans", "ingest FOLDER")
    with ingests.progress_bar() as progress:
        report = archive.ingest(scans, progress=progress)
    lists.issue_table(archive.issues())
    _step("The game, joined from its reports", "games")
    lists.show_games(archive.games())
    _step("Where the gamesmaster slipped", "findings")
    lists.show_findings(archive.findings())
    _step("A search, misspelt as OCR might", "search chutncy")
    show_results(archive.search("chutncy"))
    _step("What to look for next", "wanted")
    show_wanted(archive.wanted(), why=False)
    say()
    say("To look further:")
    print(f'  dipzine --archive "{archive.path}" game 1974ZQ')
    say("To start an archive of your own:")
    say("dipzine ingest FOLDER --dry-run", indent=2)
    return ingests.warn(report.problems, report.missing_program)


def _step(title: str, command: str) -> None:
    say()
    say((f"== {title}", "bold cyan"), (f"  (dipzine {command})", "dim"))
    say()
