"""Search results on the terminal."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields

from dipzine.cli.terminal import complain, packed, paragraph, say, table, text
from dipzine.exports.occurrences import occurrence_table
from dipzine.exports.tables import write_table
from dipzine.wording import counted
from extract.source import IssueRef
from search.results import Facets, FacetValue, Hit, Occurrence, SearchResults

_COMMANDS = {"person": "player", "game": "game", "zine": "zines"}
_LONGEST_BAR = 30


def show_results(results: SearchResults, offset: int = 0, *, by_relevance: bool = True) -> None:
    if results.help:
        complain(results.help)
    for subject in results.subjects:
        command = f"dipzine {_COMMANDS[subject.kind]} {shlex.quote(subject.id)}"
        say(f"{subject.kind.title()}: ", (subject.name, "bold"), (f"  {command}", "dim"))
    if results.subjects:
        say()
    for hits in results.by_issue(notices_apart=by_relevance):
        _show_issue(hits)
    _show_count(results, offset)
    if results.suggestions:
        say(f"Did you mean: {'; '.join(results.suggestions)}")
    _show_facets(results.facets)


def show_occurrences(occurrences: Iterable[Occurrence]) -> None:
    write_table(sys.stdout, occurrence_table(occurrences))


def _show_issue(hits: Sequence[Hit]) -> None:
    first = hits[0]
    if first.zine:
        issue, file = str(IssueRef(first.zine, first.number)), f"  {first.source.file}"
    else:
        issue, file = first.source.file, ""
    say(
        (issue, "bold"), f" ({first.year})" if first.year else "", "" if first.exact else " (near match)", (file, "dim")
    )
    for hit in hits:
        place = f"page {hit.source.page}, line {hit.excerpts[0].line}"
        repeated = f" (a notice, printed {hit.printings} times)" if (hit.printings or 0) > 1 else ""
        say((place, "dim"), f"  {hit.section}" if hit.section else "", (repeated, "dim"), indent=2)
        for excerpt in hit.excerpts:
            words = text(excerpt.text)
            for start, end in excerpt.marks:
                words.stylize("bold yellow", start, end)
            paragraph(words, indent=4)
    say()


def _show_count(results: SearchResults, offset: int) -> None:
    if not results.total:
        say("Nothing matches.")
    elif 0 < len(results.hits) < results.total:
        last = offset + len(results.hits)
        more = f" For the next: --offset {last}" if last < results.total else ""
        say(f"{offset + 1} to {last} of {counted(results.total, 'passage')}.", (more, "dim"))
    else:
        say(f"{counted(results.total, 'passage')} found.")
    if results.repeats:
        say(f"Notices are shown once. For {counted(results.repeats, 'more printing')}: --repeats")


def _show_facets(facets: Facets) -> None:
    rows = []
    for field in fields(facets):
        if field.name != "year" and (values := getattr(facets, field.name)):
            counts = (text(f"{value.label} ({value.count:,})") for value in values)
            rows.append((field.name, packed(counts, 12)))
    table(("", ""), rows, indent=2)
    _show_years(facets.year)


def _show_years(years: Sequence[FacetValue]) -> None:
    most = max((year.count for year in years), default=1)
    rows = ((year.label, f"{year.count:,}", "#" * max(1, round(_LONGEST_BAR * year.count / most))) for year in years)
    table(("", ">", ""), rows, indent=2)
