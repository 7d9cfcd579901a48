"""All that reaches the terminal goes through here, as text: never as markup or control codes."""

import os
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dipzine.wording import printable

_READING_WIDTH = 100


def console(*, stderr: bool = False) -> Console:
    """A console that does not wrap output to a file or a pipe, so that grep finds whole lines."""
    wraps = (sys.stderr if stderr else sys.stdout).isatty() or "COLUMNS" in os.environ
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=None if wraps else 2000)


def text(*pieces: str | tuple[str, str]) -> Text:
    """Join pieces of text, each of which is a string, or a string and its style."""
    return Text.assemble(*(printable(p) if isinstance(p, str) else (printable(p[0]), p[1]) for p in pieces))


def show(renderable: RenderableType, indent: int = 0, *, stderr: bool = False, width: int | None = None) -> None:
    out = console(stderr=stderr)
    options = out.options.update_width(min(width, out.width)) if width and out.width < 2000 else out.options
    for segments in out.render_lines(Padding(renderable, (0, 0, 0, indent), expand=False), options, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line, soft_wrap=True)


def say(*pieces: str | tuple[str, str], indent: int = 0) -> None:
    paragraph(text(*pieces), indent)


def paragraph(words: Text, indent: int = 0) -> None:
    if words:
        show(words, indent, width=_READING_WIDTH)
    else:
        print()


def packed(pieces: Iterable[Text], margin: int) -> Text:
    """Pieces parted by semicolons, with lines broken only between them."""
    width, lines = min(console().width, _READING_WIDTH) - margin, [Text()]
    for piece in pieces:
        if lines[-1] and len(lines[-1]) + len(piece) + 3 > width:
            lines[-1].append(";")
            lines.append(Text())
        lines[-1].append("; " if lines[-1] else "").append_text(piece)
    return Text("\n").join(lines)


def complain(message: str) -> None:
    for number, line in enumerate(message.split("\n")):
        console(stderr=True).print(text(("" if number else "dipzine: ", "bold red"), line), soft_wrap=True)


def caution(sentences: Iterable[str]) -> None:
    sys.stdout.flush()
    for sentence in sentences:
        console(stderr=True).print(text(("Note: ", "bold yellow"), sentence), soft_wrap=True)


def table(headings: Iterable[str], rows: Iterable[Iterable[object]], indent: int = 0) -> None:
    """Print a table, without its empty columns. A heading that starts with > is of a column of figures."""
    cells = [[c if isinstance(c, Text) else text("" if c is None else str(c)) for c in row] for row in rows]
    used = [(at, heading) for at, heading in enumerate(headings) if any(row[at] for row in cells)]
    headed = any(heading for _, heading in used)
    rule = box.SIMPLE_HEAD if headed else None
    grid = Table(box=rule, show_header=headed, show_edge=False, pad_edge=False, collapse_padding=headed)
    for _, heading in used:
        figures = heading.startswith(">")
        grid.add_column(heading.lstrip(">"), justify="right" if figures else "left", overflow="fold", no_wrap=figures)
    for row in cells:
        grid.add_row(*(row[at] for at, _ in used))
    if cells:
        show(grid, indent)
