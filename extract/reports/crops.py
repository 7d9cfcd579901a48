"""Reads one order from a fresh OCR of its crop."""

from collections.abc import Sequence

from extract.parsing.flow import Flow
from extract.parsing.vocabulary import vocabulary
from extract.reports.grammar import Slot
from extract.reports.orders import Passage, read_order
from extract.source import FileRef
from extract.statements import PrintedOrder
from ingest.pages import Line, Origin, Page

__all__ = ["Line", "read_crop"]


def read_crop(lines: Sequence[Line]) -> PrintedOrder | None:
    """The fullest order in the lines, which may hold stray ends of its neighbours."""
    flow = Flow([Page(1, Origin.OCR, tuple(lines))], FileRef("", ""))
    passage = Passage(flow, vocabulary(), 0, flow.text)
    entries = [entry for entry in passage.entries() if entry.get(Slot.ORIGIN)]
    orders = read_order(passage, max(entries, key=lambda entry: len(entry.words))) if entries else []
    return orders[0] if orders else None
