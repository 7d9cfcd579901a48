"""Applies a GM's printed corrections to the season that they correct."""

from dataclasses import replace

from adjudicator.board import BOARD
from extract.source import IssueRef, Source
from extract.statements import Erratum, PrintedOrder, Section
from replay.history import Finding, Sequel, Verdict
from replay.seasons import Printing, Turn


def amended(printing: Printing, errata: list[Erratum]) -> Printing:
    """The report with corrected orders put in, and without the results that the corrections call in question."""
    if not errata:
        return printing
    provinces = {province for erratum in errata for province in erratum.provinces}
    orders = {order.origin.likeliest: order for erratum in errata for order in erratum.orders}

    def touched(printed: PrintedOrder) -> bool:
        return any(provinces.intersection(place.meanings) for place in printed.places)

    def amend(printed: PrintedOrder) -> PrintedOrder:
        if printed.origin.likeliest in orders:
            return orders[printed.origin.likeliest]
        return replace(printed, failed=None, notes=(), retreats=()) if touched(printed) else printed

    def amend_section(section: Section) -> Section:
        retreats = tuple(retreat for retreat in section.retreats if not touched(retreat))
        section = replace(section, orders=tuple(map(amend, section.orders)), retreats=retreats)
        # Once a centre changes hands, the chart and adjustments as first printed say nothing of how the game went on.
        return (
            replace(section, chart=None, builds=(), removals=(), notes=tuple(n for n in section.notes if n != "even"))
            if provinces & BOARD.centres
            else section
        )

    return replace(
        printing, report=replace(printing.report, sections=tuple(map(amend_section, printing.report.sections)))
    )


def corrected(first: list[Finding], final: list[Finding], turn: Turn) -> list[Finding]:
    """The errors of a first report that a correction or a replayed season put right."""
    found = []
    for finding in first:
        still = any(set(finding.provinces) & set(other.provinces) for other in final)
        if (
            finding.verdict in (Verdict.ERROR, Verdict.RULE_DIFFERENCE)
            and not still
            and (where := _where(finding, turn))
        ):
            source, issue = where
            message = f"{finding.message} It was corrected in {issue}, page {source.page}, line {source.line}."
            found.append(replace(finding, message=message, sequel=Sequel.CORRECTED, correction=source))
    return found


def _where(finding: Finding, turn: Turn) -> tuple[Source, IssueRef] | None:
    for erratum, issue in turn.errata:
        if set(erratum.provinces) & set(finding.provinces):
            return erratum.source, issue
    return (turn.moves[-1].report.source, turn.moves[-1].issue) if len(turn.moves) > 1 else None
