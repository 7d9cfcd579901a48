"""The lines that a zine prints at the head or the foot of each page, which fall in the middle of its entries."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ingest.pages import Line, Page

_FEWEST_PAGES = 3


def without_running_lines(pages: Sequence[Page]) -> list[Page]:
    """The pages, with spaces for each first or last line whose words several pages have there. The masthead stays."""
    edges = [_edges(page) for page in pages]
    uses = Counter(words for each in edges for words in set(each.values()))
    running = [{at for at, words in each.items() if words and uses[words] >= _FEWEST_PAGES} for each in edges]
    if running:
        running[0].discard(min(edges[0], default=0))
    return [
        replace(page, lines=tuple(_blank(line) if at in own else line for at, line in enumerate(page.lines)))
        for page, own in zip(pages, running, strict=True)
    ]


def _edges(page: Page) -> dict[int, str]:
    """The words of a page's first and last lines, without their numbers, by their places."""
    printed = [at for at, line in enumerate(page.lines) if line.text.strip()]
    return {at: " ".join(re.findall(r"[^\W\d]+", page.lines[at].text.lower())) for at in printed[:1] + printed[-1:]}


def _blank(line: Line) -> Line:
    return replace(line, text=" " * len(line.text))
