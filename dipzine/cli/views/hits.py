"""Search results on the terminal."""

from dataclasses import fields

from dipzine.cli.terminal import complain, packed, paragraph, say, table, text
from dipzine.wording import counted
from extract.source import IssueRef
from search.results import Facets, Hit, SearchResults


def show_results(results: SearchResults, offset: int = 0) -> None:
    if results.help:
        complain(results.help)
    for hit in results.hits:
        _show_hit(hit)
    _show_count(results, offset)
    if results.suggestions:
        say(f"Did you mean: {'; '.join(results.suggestions)}")
    _show_facets(results.facets)


def _show_hit(hit: Hit) -> None:
    if hit.zine:
        issue, file = str(IssueRef(hit.zine, hit.number)), f"  {hit.source.file}"
    else:
        issue, file = hit.source.file, ""
    place = f", page {hit.source.page}, line {hit.source.line}"
    say((issue, "bold"), place, "" if hit.exact else " (near match)", (file, "dim"))
    snippet = text(hit.snippet)
    for start, end in hit.marks:
        snippet.stylize("bold yellow", start, end)
    paragraph(snippet, indent=2)
    say()


def _show_count(results: SearchResults, offset: int) -> None:
    if not results.total:
        say("No page matches.")
    elif 0 < len(results.hits) < results.total:
        last = offset + len(results.hits)
        more = f" For the next: --offset {last}" if last < results.total else ""
        say(f"{offset + 1} to {last} of {counted(results.total, 'page')}.", (more, "dim"))
    else:
        say(f"{counted(results.total, 'page')} found.")


def _show_facets(facets: Facets) -> None:
    rows = []
    for field in fields(facets):
        if values := getattr(facets, field.name):
            counts = (text(f"{value.label} ({value.count:,})") for value in values)
            rows.append((field.name, packed(counts, 12)))
    table(("", ""), rows, indent=2)
