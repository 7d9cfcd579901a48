"""What kinds of content a page has, and its text without the press."""

from collections import defaultdict
from collections.abc import Sequence

from corpus.catalogue import Catalogue
from extract.records.kinds import Content, Press

KINDS = ("report", "roster", "press", "article", "publishers", "openings", "lists", "ratings", "winners")


def kinds_by_page(catalogue: Catalogue, document: str) -> dict[int, set[str]]:
    kinds = defaultdict(set)
    for content in catalogue.facts.of(document, "contents", Content):
        kinds[content.page].add(content.kind)
    return kinds


def without_press(text: str, page: int, press: Sequence[Press]) -> str:
    """With the press turned to spaces, so that lines and offsets still hold."""
    for span in press:
        if span.page == page:
            blank = "\n".join(" " * len(line) for line in text[span.start : span.end].split("\n"))
            text = text[: span.start] + blank + text[span.end :]
    return text
