"""From what an archivist types to the edits of a correction."""

import re
from difflib import SequenceMatcher

from corpus.changes import Edit
from dipzine.errors import NotFound, WrongUsage
from dipzine.pages.anchors import Span, anchor
from ingest.pages import Page

# An order may run on to the next line, and there step over a player's name in the margin.
_BETWEEN = r"(?:\s+|[ \t]*\n[ \t]*\([^()\n]{1,40}\)[ \t]*)"


def find_words(page: Page, words: str, line: int | None = None, offset: int | None = None) -> list[Span]:
    """Where the words stand, with a span for each line that they run over. `offset` chooses among repeats."""
    text = page.text
    pattern = _BETWEEN.join(f"({re.escape(word)})" for word in words.split())
    found = list(re.finditer(pattern, text)) if pattern else []
    rows = {match: text.count("\n", 0, match.start()) + 1 for match in found}
    found = [match for match in found if line in (None, rows[match])]
    if offset is not None:
        found = sorted(found, key=lambda match: abs(match.start() - offset))[:1]
    where = f"Line {line} of page {page.number}" if line else f"Page {page.number}"
    if not found:
        raise NotFound(f"{where} does not have the words '{words}'. It may have been corrected already.")
    if len(found) > 1:
        hint = "Quote more of the line" if line else f"Give the line: {', '.join(str(rows[m]) for m in found[:12])}"
        raise WrongUsage(f"{where} has '{words}' {len(found)} times. {hint}.")
    spans: dict[int, Span] = {}
    for start, end in found[0].regs[1:]:
        row, margin = text.count("\n", 0, start), text.rfind("\n", 0, start) + 1
        spans[row] = Span(row, spans[row].start if row in spans else start - margin, end - margin)
    return list(spans.values())


def reworded(page: Page, spans: list[Span], text: str | None) -> list[Edit]:
    """Edits that put `text` in the spans, vouching for every word, changed or not.

    Each line but the last keeps as many words as it had.
    """
    edits, rest = [], text
    for span in spans:
        share = page.lines[span.row].text[span.start : span.end]
        if rest is not None and span is spans[-1]:
            share = rest
        elif rest is not None:
            count, words = len(share.split()), rest.split()
            share, rest = " ".join(words[:count]), " ".join(words[count:])
        edits.append(anchor(page, span, share))
    return edits


def retyped(page: Page, line: int, text: str) -> list[Edit]:
    """Edits for the words in which `text` differs from the line. The rest are unchecked, so new OCR may better them."""
    old, new = list(re.finditer(r"\S+", line_text(page, line))), list(re.finditer(r"\S+", text))
    if not old:
        raise WrongUsage(f"Line {line} is blank. Add what is missing to the line before or after it.")
    runs: list[list[int]] = []
    for verb, *run in SequenceMatcher(None, [w[0] for w in old], [w[0] for w in new], autojunk=False).get_opcodes():
        if verb == "equal":
            continue
        first, last, new_first, new_last = map(int, run)
        if verb == "insert":  # New words have no box, and so go with a neighbour.
            back = int(first > 0)
            first, last, new_first, new_last = first - back, last + 1 - back, new_first - back, new_last + 1 - back
        if runs and first <= runs[-1][1]:
            runs[-1][1], runs[-1][3] = last, new_last
        else:
            runs.append([first, last, new_first, new_last])
    if not runs:
        raise WrongUsage("That is how the line reads already.")
    return [
        anchor(
            page,
            Span(line - 1, old[first].start(), old[last - 1].end()),
            text[new[new_first].start() : new[new_last - 1].end()] if new_last > new_first else "",
        )
        for first, last, new_first, new_last in runs
    ]


def line_text(page: Page, line: int) -> str:
    if not 1 <= line <= len(page.lines):
        raise NotFound(f"Page {page.number} has no line {line}: it has {len(page.lines)}.")
    return page.lines[line - 1].text
