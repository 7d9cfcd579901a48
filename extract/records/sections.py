"""An issue's sections, page by page, as search and the viewer use them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from extract.parsing.flow import Flow
from extract.records.kinds import Section
from extract.records.tagging.sections import Stretch


def page_sections(flow: Flow, stretches: Sequence[Stretch]) -> Iterator[Section]:
    for stretch in stretches:
        rows = flow.rows[flow.row_index(stretch.start) : flow.row_index(stretch.end) + 1]
        confidence = round(fmean(chances[stretch.kind] for chances in stretch.chances), 2)
        for page, group in groupby(rows, key=lambda row: row.page.number):
            lines = [row.number for row in group]
            yield Section(stretch.kind.value, page, lines[0], lines[-1], confidence)
