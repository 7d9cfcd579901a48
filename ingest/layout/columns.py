"""Puts a page's phrases in reading order: down each column, but across each row of a table.

A strip of white alone does not tell the two apart. It is a gutter only if the text on each side makes sense alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean, median

from ingest.layout.glyphs import Locate, Phrase
from ingest.layout.lines import pitch_of, rows_of, write_block
from ingest.pages import Line

_POWER = re.compile(r"\W*(Austria|England|France|Germany|Italy|Russia|Turkey)\b", re.IGNORECASE)
_ORDER = re.compile(r"\b[AF](?: |\s?\()[A-Z][A-Za-z]{2}")
# In characters: no column is narrower than the first, and no cell of a table as wide as the second.
_NARROWEST_COLUMN, _PAGE_WIDTH = 16, 38
# Over this many rows, a lesser width is enough.
_TALL, _TALL_WIDTH = 20, 22


@dataclass(frozen=True, slots=True)
class _Columns:
    above: list[Phrase]
    left: list[Phrase]
    right: list[Phrase]
    below: list[Phrase]


def arrange(phrases: Sequence[Phrase], locate: Locate) -> tuple[Line, ...]:
    lines: list[Line] = []
    for block in (block for page in _facing_pages(list(phrases), locate) for block in _blocks(page)):
        lines += [Line(""), *write_block(block, locate)]
    return tuple(lines[1:])


def _facing_pages(phrases: list[Phrase], locate: Locate) -> list[list[Phrase]]:
    """The two pages of a sheet that is white all down its middle, or else the one."""
    phrases = sorted(phrases, key=lambda phrase: phrase.left)
    reaches = list(accumulate((phrase.right for phrase in phrases), max))
    for at in (at for at in range(1, len(phrases)) if phrases[at].left - reaches[at - 1] > phrases[at].size):
        left, right = phrases[:at], phrases[at:]
        gap = locate(reaches[at - 1], right[0].middle, right[0].left, right[0].middle)
        start, end = max((gap.left, gap.right), (gap.top, gap.bottom), key=lambda span: span[1] - span[0])
        pitch = pitch_of(phrases)
        is_wide = min(_width(left), _width(right)) > _PAGE_WIDTH * pitch and min(len(left), len(right)) > 2
        if start < 0.54 and end > 0.46 and is_wide and _share_naming_powers(_texts(left), _texts(right)) < 0.1:
            return [left, right]
    return [phrases]


def _blocks(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    if not phrases:
        return
    candidates = sorted(_white_strips(phrases), key=lambda split: len(split.above) + len(split.below))
    if columns := next(filter(_is_gutter, candidates), None):
        for part in (columns.above, columns.left, columns.right, columns.below):
            yield from _blocks(part)
    else:
        yield phrases


def _white_strips(phrases: list[Phrase]) -> Iterator[_Columns]:
    """Each way to part some run of rows at a margin that three phrases share."""
    phrases = sorted(phrases, key=lambda phrase: phrase.middle)
    size, starts = median(phrase.size for phrase in phrases), sorted(phrase.left for phrase in phrases)
    tried = starts[0] + 10 * size
    for start, third in zip(starts, starts[2:], strict=False):
        if third - start > size or start < tried + size:
            continue
        tried, x = start, start - 0.7 * size
        crossings = [index for index, phrase in enumerate(phrases) if phrase.left < x < phrase.right]
        for before, after in pairwise([-1, *crossings, len(phrases)]):
            if after - before > 5:
                split = _parted(phrases, *_trim(phrases, before, after, x), x)
                if len(split.left) > 2 and len(split.right) > 1:
                    yield split


def _parted(phrases: list[Phrase], first: int, last: int, x: float) -> _Columns:
    left = [phrase for phrase in phrases[first:last] if phrase.left < x]
    right = [phrase for phrase in phrases[first:last] if phrase.left >= x]
    return _Columns(phrases[:first], left, right, phrases[last:])


def _trim(phrases: list[Phrase], before: int, after: int, x: float) -> tuple[int, int]:
    """The run between two crossing phrases, less a masthead above it and the heading of what follows it."""
    size, first, last = phrases[before + 1].size, before + 1, after
    while first < last and before >= 0 and phrases[first].middle - phrases[before].middle < 0.7 * size:
        first += 1
    while first < last < len(phrases) and phrases[after].middle - phrases[last - 1].middle < 0.7 * size:
        last -= 1
    breaks = [i for i in range(first + 1, last) if phrases[i].middle - phrases[i - 1].middle > 3 * phrases[i].size]
    if not breaks:
        return first, last
    if first == 0 and _is_masthead(phrases, breaks[0], x, size):
        first = breaks[0]
    if after < len(phrases) and _is_heading(phrases[breaks[-1] : last], x):
        last = breaks[-1]
    return first, last


def _is_masthead(phrases: list[Phrase], count: int, x: float, size: float) -> bool:
    """Whether the first `count` phrases are one row across a single page, which keeps to no margin at `x`."""
    is_one_row = phrases[count - 1].middle - phrases[0].middle < size
    starts = [phrase.left for phrase in phrases[:count] if phrase.left > x]
    is_off_margin = bool(starts) and min(starts) > x + 3 * size
    is_one_page = x - min(phrase.left for phrase in phrases) < 50 * pitch_of(phrases)
    return is_one_row and is_off_margin and is_one_page


def _is_heading(phrases: list[Phrase], x: float) -> bool:
    return len(phrases) < 4 and all(phrase.left < x for phrase in phrases)


def _is_gutter(split: _Columns) -> bool:
    pitch = pitch_of(split.left + split.right)
    if min(p.left for p in split.right) - min(p.left for p in split.left) < _NARROWEST_COLUMN * pitch:
        return False
    left, right = _texts(split.left), _texts(split.right)
    margin = _share_naming_powers(left, right)
    if margin < 0.45 and _stands_alone(left) and _stands_alone(right):
        return True
    if margin > 0.1:
        return False
    return _rows_are_out_of_step(split, left, right, pitch)


def _rows_are_out_of_step(split: _Columns, left: list[str], right: list[str], pitch: float) -> bool:
    """Whether the two sides keep to their own lines, as columns do and the cells of a table do not."""
    width = min(_width(split.left), _width(split.right)) / pitch
    offsets = [_offsets(split.left, split.right), _offsets(split.right, split.left)]
    is_tall = min(len(left), len(right)) >= _TALL
    # Columns break their paragraphs in different places, while a table's cells stay level.
    if width > (_TALL_WIDTH if is_tall else _PAGE_WIDTH):
        unpaired = min(fmean(offset > 0.4 for offset in side) for side in offsets)
        return unpaired > (0 if _stands_alone(left) or _stands_alone(right) else 0.05)
    return width > _NARROWEST_COLUMN and len(right) > 4 and fmean(0.4 < off < 1.1 for off in offsets[1]) > 0.4


def _width(phrases: list[Phrase]) -> float:
    return max(phrase.right for phrase in phrases) - min(phrase.left for phrase in phrases)


def _offsets(side: list[Phrase], others: list[Phrase]) -> list[float]:
    """How far each phrase is from standing level with one on the other side, in heights of its letters."""
    return [min(abs(phrase.middle - other.middle) for other in others) / phrase.size for phrase in side]


def _texts(phrases: list[Phrase]) -> list[str]:
    return [" ".join(phrase.text for phrase in row) for row in rows_of(phrases)]


def _stands_alone(rows: list[str]) -> bool:
    """Whether the rows are running prose, or a report that names its own powers."""
    powers = sum(bool(_POWER.match(row)) for row in rows)
    if powers > 1 or (powers and sum(bool(_ORDER.search(row)) for row in rows) > 1):
        return True
    return (
        median(map(len, rows)) >= _NARROWEST_COLUMN
        and fmean(word[0].islower() for row in rows for word in row.split()) > 0.4
        and fmean(row[0].islower() for row in rows) > 0.15
        and not _is_column_of_remarks(rows)
    )


def _is_column_of_remarks(rows: list[str]) -> bool:
    """Cells such as "builds one" repeat their first words, as prose does not."""
    return len({row.split()[0] for row in rows}) < 0.5 * len(rows)


def _share_naming_powers(left: list[str], right: list[str]) -> float:
    """The share of rows on the left that name a power whose orders or centres must be on the right."""
    if any(map(_POWER.match, right)) or any(map(_ORDER.search, left)):
        return 0
    return fmean(bool(_POWER.match(row)) for row in left)
