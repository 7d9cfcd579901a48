"""Puts a page's phrases in reading order."""

from collections.abc import Sequence

from ingest.glyphs import Locate, Phrase
from ingest.lines import write_block
from ingest.pages import Line


def arrange(phrases: Sequence[Phrase], locate: Locate) -> tuple[Line, ...]:
    return tuple(write_block(phrases, locate)) if phrases else ()
