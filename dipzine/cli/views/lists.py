"""Issues, games, findings and hits, as an archivist reads them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from corpus.catalogue import GameSummary, Issue
from dipzine.cli.terminal import say, table, text
from dipzine.wording import counted, dated, listed, phase_title
from extract.mastheads.titles import as_title
from extract.records.numbers import as_run
from extract.source import IssueRef, Source
from replay.history import Finding, Verdict

_VERDICTS = {
    Verdict.ERROR: ("error", "bold red"),
    Verdict.RULE_DIFFERENCE: ("rule difference", "bold blue"),
    Verdict.MISPRINT: ("misprint", "bold yellow"),
    Verdict.UNCLEAR: ("unclear reading", "bold magenta"),
}


def citation(issue: IssueRef, source: Source) -> str:
    place = f"page {source.page}, line {source.line}"
    return f"{issue}, {place} ({source.file})" if issue.zine else f"{source.file}, {place}"


def issue_table(issues: Iterable[Issue], indent: int = 0) -> None:
    rows = (
        (
            issue.zine or text(("unidentified", "yellow")),
            issue.number or text(("?", "yellow")),
            dated(issue.year, issue.month),
            issue.pages,
            issue.file,
            as_run(map(str, issue.failed_pages)),
            issue.copy_of and "spare copy",
        )
        for issue in issues
    )
    table(("Zine", ">No.", ">Date", ">Pages", "File", "Failed pages", "Note"), rows, indent)


def holdings_sentence(issues: Sequence[Issue]) -> str:
    issues = [issue for issue in issues if not issue.copy_of]
    zines, pages = len({issue.zine for issue in issues if issue.zine}), sum(issue.pages for issue in issues)
    of_zines = f" of {counted(zines, 'zine')}" if zines else ""
    return f"{counted(len(issues), 'issue')}{of_zines}, {counted(pages, 'page')}"


def advise(issues: Sequence[Issue]) -> None:
    if unnamed := sum(not (issue.zine and issue.number) for issue in issues):
        say(
            f"{counted(unnamed, 'file')} without a title or a number. ",
            ("To supply them: dipzine ingest FILE --zine TITLE --number N", "dim"),
        )
    if failed := sum(len(issue.failed_pages) for issue in issues):
        say(f"{counted(failed, 'page')} could not be read. ", ("To try again: dipzine ingest --retry", "dim"))


def show_issues(issues: Sequence[Issue]) -> None:
    if not issues:
        return say("The archive has no issues yet. Add some with: dipzine ingest FOLDER")
    issue_table(issues)
    say()
    say(f"{holdings_sentence(issues)}.")
    return advise(issues)


def show_games(games: Sequence[GameSummary], everything: bool = False, of_one_zine: bool = False) -> None:
    """List the games with moves. A zine of which no moves are held has all of its games listed."""
    played = [game for game in games if game.seasons]
    shown = games if everything or (of_one_zine and not played) else played
    table(("Game", "Zine", ">Moves held", ">Gaps", ">Findings", "Ending", "Also called"), map(_game_row, shown))
    if shown:
        say()
    mentioned = len(games) - len(played)
    say(
        f"{counted(len(played), 'game')} with moves",
        f", and {mentioned:,} known without them." if mentioned else ".",
        (" To list those too: dipzine games --all" if len(shown) < len(games) else "", "dim"),
    )


def _game_row(game: GameSummary) -> tuple[object, ...]:
    titles = dict.fromkeys(as_title(name) for name in game.names if not name[:1].isdecimal())
    return (
        text((game.id, "bold"), " (variant)" if game.variant else ""),
        ", ".join(game.zines),
        _moves_held(game),
        game.gaps or None,
        game.findings or None,
        game.result,
        ", ".join(titles),
    )


def _moves_held(game: GameSummary) -> str:
    """The first and last season held, as `S1901-F1903`."""
    return "-".join(dict.fromkeys(phase[:-1] for phase in (game.first, game.last) if phase)) or "none"


def verdicts_sentence(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.verdict for finding in findings)
    return listed([counted(counts[verdict], noun) for verdict, (noun, _) in _VERDICTS.items() if counts[verdict]])


def show_finding(finding: Finding, indent: int = 0) -> None:
    verdict = (finding.verdict.value, _VERDICTS[finding.verdict][1])
    say((f"{finding.game}, {phase_title(finding.phase)}: ", "bold"), verdict, indent=indent)
    say(finding.message, indent=indent + 2)
    say((citation(finding.issue, finding.source), "dim"), indent=indent + 2)


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        show_finding(finding)
        say()
    say(f"{verdicts_sentence(findings)}." if findings else "No findings.")
