"""Underlines that plain text types on the line below, as hyphens or carets."""

import re
from dataclasses import replace

from extract.parsing.flow import Flow
from ingest.pages import Line, Mark, MarkKind

_RULES = re.compile(r"\s*(?:[-^~_]{5,}\s*)+")


def underlined(flow: Flow) -> Flow:
    """The same text with such rules as marks on the line above. A rule under a whole line only sets off a heading."""
    lines = [row.line for row in flow.rows]
    for at, below in enumerate(lines[1:]):
        above = lines[at]
        if not above.words and _RULES.fullmatch(below.text) and (marks := _marks(above.text, below.text)):
            lines[at] = replace(above, marks=(*above.marks, *marks))
            lines[at + 1] = Line(" " * len(below.text))
    return flow.with_lines(lines)


def _marks(text: str, rules: str) -> list[Mark]:
    spans = [rule.span() for rule in re.finditer(r"\S+", rules)]
    fits = all(end <= len(text) + 1 and not text[start].isspace() for start, end in spans)
    is_whole_line = (
        fits and not (text[: spans[0][0]] + text[spans[0][1] :]).strip() and not re.match(r"\s*[AF]\W", text)
    )
    return [Mark(MarkKind.UNDERLINE, *span) for span in spans] if fits and not is_whole_line else []
