"""How a game ended, and whether that and its chart of centre counts agree with the replay."""

from collections import Counter
from collections.abc import Iterator

from adjudicator.adjustments import winner
from adjudicator.board import Power, in_play
from adjudicator.phase import Phase, Stage
from adjudicator.rules import Rules
from adjudicator.switches import Victory
from extract.dossier import Dossier
from extract.source import IssueRef
from extract.statements import Announcement
from replay.findings import finding
from replay.history import Ending, Fault, Finding, PhaseRecord, Result
from replay.position import Position
from replay.verdict import Discrepancy, Evidence, verdict
from replay.wording import counted, listed

_MOST_WRONG_COUNTS = 3


def conclude(
    dossier: Dossier, phases: list[PhaseRecord], final: Position, rules: Rules
) -> tuple[Ending | None, list[Finding]]:
    last = Phase.parse(phases[-1].phase) if phases else None
    # An announcement that later seasons belie was a headline's boast, or about something else.
    said = [
        (a, c.issue)
        for c in dossier.clippings
        for a in c.statements.endings
        if not (last and a.year and a.year < last.year)
    ]
    whole = len(final.owners) == len(in_play().centres)
    owners = {centre: owner for centre, owner in final.owners.items() if owner}
    # Victory by units needs the whole board; eighteen centres are enough in themselves.
    countable = (whole and len(final.known) == len(in_play().powers)) or rules.victory == Victory.EIGHTEEN_CENTRES
    victor = winner(final.units, owners, rules) if countable and last and last.stage is Stage.ADJUSTMENT else None
    if not said:
        return (Ending(Result.WIN, (victor.value,), last.year, phases[-1].source) if victor and last else None), []
    announcement, issue = max(reversed(said), key=lambda found: bool(found[0].powers) + bool(found[0].size))
    current = whole and last is not None and announcement.year == last.year
    counts = Counter(owner.value for owner in owners.values()) if current else Counter[str]()
    result, powers = Result(announcement.result), announcement.powers
    if result is Result.DRAW and not powers and announcement.size in (None, len(counts)):
        powers = tuple(sorted(counts))
    elif result is Result.WIN and victor and not powers:
        powers = (victor.value,)
    ending = Ending(
        result,
        powers if result is Result.DRAW else powers[-1:] if result is Result.CONCESSION else powers[:1],
        announcement.year,
        announcement.source,
    )
    doubt = _doubt(announcement, ending, counts, victor) if current and phases[-1].phase.endswith("A") else None
    return ending, _finding(dossier.id, phases[-1].phase, doubt, announcement, issue) if doubt else []


def _doubt(announcement: Announcement, ending: Ending, counts: Counter[str], victor: Power | None) -> str | None:
    if ending.result is Result.WIN and ending.powers and ending.powers[0] != victor:
        power = ending.powers[0]
        return f"{power} is declared the winner, but the replay leaves it {counted(counts[power], 'centre')}."
    if ending.result is Result.DRAW:
        if out := [power for power in ending.powers if not counts[power]]:
            return f"The draw is said to include {listed(out)}, which the replay leaves without a centre."
        if (announcement.size or 0) > len(counts):
            return (
                f"A {announcement.size}-way draw is announced, but the replay leaves {counted(len(counts), 'power')}."
            )
        if victor:
            return f"A draw is announced, but by the replay {victor} has won."
    return None


def _finding(game: str, phase: str, message: str, announcement: Announcement, issue: IssueRef) -> list[Finding]:
    evidence = Evidence(quote="", source=announcement.source, doubts=("the players may have agreed to it",))
    return _judged(game, Discrepancy(Phase.parse(phase), Fault.ENDING, (), message, evidence), issue)


def _judged(game: str, discrepancy: Discrepancy, issue: IssueRef) -> list[Finding]:
    given = verdict(discrepancy.evidence, scanned=discrepancy.evidence.source.box is not None)
    return [finding(game, discrepancy, given, issue)] if given else []


def audit_counts(dossier: Dossier, phases: list[PhaseRecord]) -> Iterator[Finding]:
    """A chart of the whole game is printed after the fact, so a wrong figure in it is a misprint."""
    winters = {Phase.parse(record.phase).year: record for record in phases if record.phase.endswith("A")}
    replayed = {
        (holding.power, year): len(holding.centres)
        for year, record in winters.items()
        for holding in record.position
        if holding.centres is not None
    }
    charted = {
        (power, year): (count, source, clipping.issue)
        for clipping in reversed(dossier.clippings)
        for account in clipping.statements.accounts
        for power, source in account.rows.items()
        for year, count in account.facts.centres[power].items()
    }
    wrong = sorted(key for key in replayed.keys() & charted.keys() if replayed[key] != charted[key][0])
    # With more than a few amiss, the chart numbers the years otherwise than the headings did.
    for power, year in wrong if len(wrong) <= _MOST_WRONG_COUNTS else ():
        count, source, issue = charted[power, year]
        statement = (
            f"The chart of the whole game gives {power} {counted(count, 'centre')} in {year}; "
            f"the replay gives {replayed[power, year]}."
        )
        evidence = Evidence(quote="", source=source, followed=False)
        yield from _judged(
            dossier.id, Discrepancy(Phase.parse(winters[year].phase), Fault.CENTRE, (), statement, evidence), issue
        )
