"""An ingest on the terminal: its progress, its dry run and its summary."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import PurePath
from typing import Literal, TypedDict

from rich import progress as bars

from corpus.catalogue import Issue
from dipzine.archive import Archive
from dipzine.cli.status import Exit
from dipzine.cli.terminal import caution, complain, console, say, table, text
from dipzine.cli.views.lists import advise, holdings_sentence, issue_table, verdicts_sentence
from dipzine.exports.whole import as_json as json_of
from dipzine.pipeline.results import IngestPlan, IngestReport
from dipzine.progress import OnProgress, Problem, Progress
from dipzine.wording import counted, duration, listed, size
from ingest.formats import natural_key
from ingest.options import Limits

_MOST_LISTED = 60
_SECONDS_BETWEEN_LINES = 20


class Given(TypedDict):
    """The options that an ingest and its dry run share."""

    zine: str | None
    number: str | None
    date: str | None
    pages: bool
    password: str | None
    limits: Limits


class Handling(TypedDict):
    """The options that an ingest and a watch share."""

    lang: str | None
    donor: str | None
    terms: Literal["gift", "loan"] | None
    box: str | None
    batch: str | None
    workers: int | None
    scheduler: str | None


TERMS: dict[bool, Literal["gift", "loan"]] = {True: "gift", False: "loan"}


def watch(reports: Callable[[OnProgress], Iterator[IngestReport]], archive: Archive, as_json: bool) -> None:
    """Print each batch's report as it comes; as JSON, a line for each."""
    console(stderr=True).print("Watching for files. Ctrl-C stops.")
    for report in reports(_log_lines()):
        if as_json:
            print(json_of(report))
        else:
            show_report(report, archive)
        conclude(report)
        sys.stdout.flush()


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A bar at a terminal. In a log, a line now and then."""
    errors = console(stderr=True)
    if not errors.is_terminal:
        yield _log_lines()
        return
    columns = (bars.SpinnerColumn(), "{task.description}", bars.BarColumn(), bars.MofNCompleteColumn())
    remaining = bars.TimeRemainingColumn(compact=True)
    with bars.Progress(*columns, remaining, console=errors, transient=True, speed_estimate_period=600) as bar:
        task = bar.add_task("Looking for files", total=None)

        def advance(progress: Progress) -> None:
            if progress.stage != bar.tasks[0].description:
                bar.reset(task, description=progress.stage)
            bar.update(task, completed=progress.done, total=progress.total or None)

        yield advance


def _log_lines() -> OnProgress:
    last = time.monotonic()

    def advance(progress: Progress) -> None:
        nonlocal last
        if not progress.total or time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            count = f": {progress.done:,} of {progress.total:,}" if progress.total else ""
            console(stderr=True).print(progress.stage + count)

    return advance


def show_plan(plan: IngestPlan) -> None:
    folders = zip(*(PurePath(file.path).parent.parts for file in plan.files), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    rows = (
        (
            PurePath(*PurePath(f.path).parts[shared:]),
            f.zine or text(("?", "dim")),
            f.number or text(("?", "dim")),
            f.year,
            f.pages or None,
            f.scanned or None,
            size(f.size),
            "already held" * f.known,
        )
        for f in plan.files
    )
    table(("File", "Zine", ">No.", ">Year", ">Pages", ">For OCR", ">Size", "Note"), rows)
    new = [file for file in plan.files if not file.known]
    pages, scanned = sum(file.pages for file in new), sum(file.scanned for file in new)
    say()
    say(f"Would add {counted(len(new), 'file')}: {counted(pages, 'page')}, of which {scanned:,} need OCR.")
    if new:
        short = " That is not enough." if plan.space > plan.free_space else ""
        say(f"Disk space: about {size(plan.space)}, of {size(plan.free_space)} free.", (short, "bold red"))
        say(f"Time: about {duration(plan.seconds)} on {counted(plan.workers, 'core')}.")
        say(("Titles and numbers are guesses from names; the ingest itself reads the mastheads too.", "dim"))
    _passed_over(plan.passed_over_because)
    say("This was a dry run: nothing was changed.")


def show_report(report: IngestReport, archive: Archive) -> None:
    """Say what an ingest added and left out, and what the archive holds now."""
    issues, ids = archive.issues(), set(report.added)
    _show_added(report, [issue for issue in issues if issue.id in ids])
    if skipped := len(report.known) - len(report.changed):
        say(f"Skipped {counted(skipped, 'file')} that the archive already holds.")
    if report.changed:
        say((f"Changed {counted(len(report.changed), 'file')} that the archive already holds:", "bold"))
        table(("", ""), ((file.name, "; ".join(file.changes)) for file in report.changed[:_MOST_LISTED]), indent=2)
    if report.removed:
        say(f"Still out of use: {listed(report.removed)}. `dipzine changes` has the removal to undo.")
    _show_spare_copies(issues, ids)
    _passed_over(report.passed_over_because)
    _show_lost(report.lost)
    for name, order in list(report.reordered.items())[:_MOST_LISTED]:
        say(f"{name} is read in the order {' '.join(order)}. ", ("To change it: dipzine order", "dim"))
    if report.games_replayed:
        say(f"Replayed {counted(report.games_replayed, 'game')}.")
    _show_totals(archive, issues)
    advise([issue for issue in issues if issue.id in ids or issue.failed_pages])
    if report.batch:
        say((f"This is the batch “{archive.batch(report.batch).name}”. To undo it: dipzine undo {report.batch}", "dim"))
    if report.advice:
        say(report.advice)


def _show_added(report: IngestReport, added: Sequence[Issue]) -> None:
    if 0 < len(added) <= _MOST_LISTED:
        issue_table(added)
        say()
    if not added:
        read = f" Read {counted(report.pages_read, 'page')}." if report.pages_read else ""
        say(("Added nothing new.", "bold"), read)
    elif all(issue.copy_of for issue in added):
        say(("Added no new issue.", "bold"))
    else:
        by_ocr = f" ({report.pages_scanned:,} by OCR)" if report.pages_scanned else ""
        say((f"Added {holdings_sentence(added)}{by_ocr}.", "bold"))


def _show_spare_copies(issues: Sequence[Issue], added: set[str]) -> None:
    files = {issue.id: issue.file for issue in issues}
    for spare in issues:
        if spare.copy_of and added & {spare.id, spare.copy_of}:
            say(f"{spare.ref} is held twice: {files[spare.copy_of]} is read, and {spare.file} is kept as a spare copy.")


def _show_totals(archive: Archive, issues: Sequence[Issue]) -> None:
    played = [game for game in archive.games() if game.seasons]
    say(
        f"The archive holds {holdings_sentence(issues)} and {counted(len(played), 'game')}. ",
        (f"({archive.path})", "dim"),
    )
    if findings := archive.findings():
        say(f"In its games: {verdicts_sentence(findings)}. ", ("To see them: dipzine findings", "dim"))


def _passed_over(causes: Mapping[str, str]) -> None:
    by_cause: dict[str, list[str]] = defaultdict(list)
    for path, cause in causes.items():
        by_cause[cause].append(PurePath(path).name)
    for cause, names in by_cause.items():
        shown = list(dict.fromkeys(names))
        rest = " and others, which `dipzine queue` lists" * (len(shown) > _MOST_LISTED)
        say(f"Passed over {counted(len(names), 'file')} ({cause}): {', '.join(shown[:_MOST_LISTED])}{rest}.")


def _show_lost(pages: Sequence[Problem]) -> None:
    for page in sorted(pages, key=lambda page: natural_key(f"{page.name} {page.cause}"))[:_MOST_LISTED]:
        say(f"{page.name}, {page.cause}.")
    if len(pages) > _MOST_LISTED:
        say(f"{counted(len(pages), 'page')} in all have ink that gave no text. `dipzine queue` lists them.")


def conclude(report: IngestReport) -> Exit:
    """Print an ingest's warnings and problems, and return its exit status."""
    caution(report.warnings)
    return warn(report.problems, report.missing_program)


def warn(problems: Sequence[Problem], missing_program: str | None) -> Exit:
    """Print the problems, and return the exit status that they call for."""
    for problem in sorted(problems, key=lambda problem: problem.name):
        complain(" ".join(f"{problem.name}: {problem.cause.rstrip('.')}.".split("\n")))
    if missing_program:
        complain(missing_program)
        return Exit.MISSING_PROGRAM
    return Exit.FAILED if problems else Exit.DONE
