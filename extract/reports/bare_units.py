"""Says whether the units that a block lists with no order are retreats, builds or a position, by where they stand."""

from dataclasses import replace

from adjudicator.board import in_play
from extract.reports.blocks import Block
from extract.statements import REMOVED, Note, Section


def sorted_sections(block: Block) -> tuple[Section, ...]:
    """The block's sections, with each bare unit in its list."""
    has_moves = any(order.verbs for section in block.sections for order in section.orders)
    is_winter = (block.season is not None and block.season.season == "winter") or block.zone == "adjustments"
    adjusts = is_winter and not _lists_the_board(block)
    has_chart = sum(bool(section.chart) for section in block.sections) > 1
    found = []
    for printed in block.sections:
        section = _without_false_chart(_with_retreats(printed), has_chart=has_chart)
        if any(order.verbs for order in section.orders) or Note.NMR in section.notes:
            found.append(section)
        elif adjusts or (section.chart and block.zone in ("builds", "owns")):
            found.append(replace(section, orders=(), builds=(*section.builds, *section.orders)))
        else:
            found.append(section if has_moves else replace(section, orders=(), units=(*section.units, *section.orders)))
    return tuple(found)


def _with_retreats(section: Section) -> Section:
    retreats = [o for o in section.orders if not o.verbs and (o.retreats or REMOVED.intersection(o.notes))]
    orders = [order for order in section.orders if not any(order is retreat for retreat in retreats)]
    return replace(section, orders=tuple(orders), retreats=(*section.retreats, *retreats))


def _without_false_chart(section: Section, *, has_chart: bool) -> Section:
    """A word or two of an address or a remark can be mended into centres."""
    centres = section.chart.centres if section.chart else ()
    is_doubtful = not has_chart or sum(not centre.cheapest for centre in centres) < 2
    return replace(section, chart=None) if centres and section.asides and is_doubtful else section


def _lists_the_board(block: Block) -> bool:
    """Whether too many of a block's bare units stand where their power cannot build."""
    at_home = [
        any(in_play().provinces[code].home == section.power for code in unit.origin.meanings)
        for section in block.sections
        for unit in section.orders
        if section.power and not unit.verbs
    ]
    return at_home.count(False) > max(1, len(at_home) // 4)
