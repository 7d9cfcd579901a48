"""Charts of a whole game: each power's centres in each year, and what is printed beside them of its players."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from extract.game_facts import Tenure
from extract.records.names import is_sure_name, tidy
from extract.results.lines import TextLine
from extract.results.tenures import read_tenures
from extract.results.terms import DATE, Kind, power_named, terms

_YEAR = r"(?:['’]|W|F)?(?:\d{4}|[0-9O]\d)"
_YEARS = re.compile(rf"(?P<before>[^\d]{{0,40}}?)(?P<years>(?:{_YEAR}[\s|]+){{1,60}}{_YEAR})(?P<after>[\s|][^\d]*)?")
_LABEL = re.compile(r"[\s|]*(?P<power>(?i:austr(?:ia|o)[ -]hungary)|A-H|[A-Z][A-Za-z]*)(?![\w'’-])\.?:?")
_OWN_LABEL = re.compile(r"[\s|]*(?P<power>[A-Z][A-Za-z.-]+(?: [A-Z][A-Za-z]+)?):?(?=\s*\(|\t|  | \d|\s*\|)")
# A count, with any mark of a build not taken, and any second figure for the units. A dash is a power that is out.
_CELL = r"[*!#+]{0,2}(?:\d{1,2}|O)(?:/\d{1,2}|\(\d{1,2}\))?[*!#+@$X'^-]{0,2}|[-–—]{1,3}|[xX]"
_CELLS = re.compile(rf"(?<![^\s|:)])(?:(?:{_CELL})(?:[\s|]+|,\s*|(?=\\)|$))+")
_RULE = re.compile(r"[\W_]+")
_SAYS_CENTRES = re.compile(r"(?i)\bcent(?:er|re)s?\b|\bSCs?\b|\bsupply\b")
_FEWEST_POWERS = 3
_LONGEST_LINE = 260


@dataclass(slots=True)
class _Row:
    power: str
    is_standard: bool
    line: int = 0
    counts: list[int] = field(default_factory=list)
    words: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    """It fills the lines from `first` up to `end`. `rows` has the line of each power that has one."""

    first: int
    end: int
    centres: dict[str, dict[int, int]]
    tenures: tuple[Tenure, ...] = ()
    rows: dict[str, int] = field(default_factory=dict)


def find_charts(lines: Sequence[TextLine], *, is_of_centres: bool = False) -> Iterator[Chart]:
    """A table of other powers than the seven must be headed as one of centres, or be known to be one."""
    at = 0
    while at < len(lines):
        chart = _years_across(lines, at, is_of_centres) or _years_down(lines, at)
        if chart:
            yield chart
        at = chart.end if chart else at + 1


def _years(text: str) -> list[int]:
    """The years at the head of a chart's columns, or none if the line is something else."""
    header = _YEARS.fullmatch(text) if len(text) < _LONGEST_LINE else None
    printed = re.findall(r"[\dO]+", header["years"]) if header else []
    numbers = [int(year.replace("O", "0")) for year in printed]
    if not numbers or any((later - numbers[0] - at) % 100 for at, later in enumerate(numbers)):
        return []
    first = numbers[0] if len(printed[0]) == 4 else 1900 + numbers[0]
    return list(range(first, first + len(numbers)))


def _years_across(lines: Sequence[TextLine], first: int, is_of_centres: bool) -> Chart | None:
    years = _years(lines[first].text)
    if not years:
        return None
    rows: list[_Row] = []
    end = first + 1
    while end < len(lines) and _takes(rows, lines[end].text, end, len(years)):
        end += 1
    counted = [row for row in rows if row.counts]
    is_standard = all(row.is_standard for row in rows)
    says_centres = any(_SAYS_CENTRES.search(line.text[:100]) for line in lines[max(0, first - 3) : first + 1])
    # Each sign that it is a chart of centres makes up for a row.
    signs = is_standard + (says_centres or is_of_centres)
    if not signs or len(counted) + signs <= _FEWEST_POWERS:
        return None
    # Britain is England on the standard board, but not on every other.
    names = {row.power: (power_named(row.power) if is_standard else None) or power_title(row.power) for row in rows}
    centres = {names[row.power]: _until_out(dict(zip(years, row.counts, strict=False))) for row in counted}
    tenures = (tenure for row in rows for tenure in read_tenures(names[row.power], row.words))
    return Chart(first, end, centres, tuple(tenures), {names[row.power]: row.line for row in counted})


def power_title(label: str) -> str:
    """A power's name as the register has it. Short forms of the standard powers are written out."""
    standard = power_named(label)
    return standard if standard and "britain" not in label.lower() else tidy(label)


def _until_out(counts: dict[int, int]) -> dict[int, int]:
    """The counts up to the year in which the power lost its last centre. One with only dashes has none."""
    held = [year for year, count in counts.items() if count > 0]
    out = held[-1] + 1 if held else next((year for year, count in counts.items() if count == 0), None)
    return {year: max(count, 0) for year, count in counts.items() if out is not None and year <= out}


def _takes(rows: list[_Row], text: str, line: int, years: int) -> bool:
    """Add a line to the chart, as a new power's row or as more of the last. False if it is neither."""
    if _RULE.fullmatch(text):
        return True
    if len(text) > _LONGEST_LINE or _years(text) == list(range(1901, 1901 + years)):
        return False
    row, rest = _labelled(text)
    counts, words = _cells(rest)
    if row and (counts or _is_about_players(rest)):
        if any(power_title(other.power) == power_title(row.power) for other in rows) or len(counts) > years + 1:
            return False
        if row.is_standard or counts:
            rows.append(_Row(row.power, row.is_standard, line, counts, words))
            return True
    counts, words = _cells(text)
    if not rows or not _is_about_players(words) or len(rows[-1].counts) + len(counts) > years + 1:
        return False
    if not counts and not _is_more_of_a_row(words):
        return False
    rows[-1].counts += counts
    rows[-1].words += f"\n\n{words}"
    return True


def _labelled(text: str) -> tuple[_Row | None, str]:
    """The power with which a line starts, and the rest of it."""
    if (label := _LABEL.match(text)) and power_named(label["power"]):
        return _Row(label["power"], is_standard=True), text[label.end() :]
    own = _OWN_LABEL.match(text)
    if not own or is_sure_name(tidy(own["power"])) or next(terms(text)).kind in (Kind.FATE, Kind.DATE):
        return None, text
    is_sum = re.match(r"(?i)index|totals?|neutrals?|unowned", own["power"])
    return (None, text) if is_sum else (_Row(own["power"], is_standard=False), text[own.end() :])


def _cells(text: str) -> tuple[list[int], str]:
    """The longest run of counts in a text, with -1 for a dash, and the words around it."""
    undated = DATE.sub(lambda date: "_" * len(date[0]), text)
    runs = [run for run in _CELLS.finditer(undated) if re.search(r"\d|-\s+-", run[0])]
    if not runs:
        return [], text
    run = max(runs, key=lambda each: len(each[0].split()))
    cells = (re.search(r"\d+|O", cell) for cell in re.split(r"[\s|,]+", run[0]) if cell)
    counts = [int(cell[0].replace("O", "0")) if cell else -1 for cell in cells]
    return counts, f"{text[: run.start()]} ; {text[run.end() :]}"


def _is_more_of_a_row(words: str) -> bool:
    """Whether a line with no counts goes on a power's row. A name alone may as well be the next heading."""
    return words.startswith("(") or any(term.kind in (Kind.FATE, Kind.DATE) for term in terms(words))


def _is_about_players(words: str) -> bool:
    kinds = {term.kind for term in terms(words)}
    return Kind.UNKNOWN not in kinds and Kind.POWERS not in kinds


def _years_down(lines: Sequence[TextLine], first: int) -> Chart | None:
    """A chart with the powers across its head, and a row for each year."""
    labels = re.findall(r"[A-Za-z-]+", lines[first].text) if len(lines[first].text) < 100 else []
    powers = [power for label in labels if label.lower() != "year" and (power := power_named(label))]
    if len(set(powers)) < 5 or len(powers) < len(labels) - 1:
        return None
    centres: dict[str, dict[int, int]] = {power: {} for power in powers}
    end = first + 1
    for line in lines[first + 1 :]:
        dated = re.match(r"[\s|]*[WF]?'?(?:19)?([0-4]\d):?(?=[\s|])", line.text)
        counts = _cells(line.text[dated.end() :])[0] if dated else []
        if dated and len(counts) == len(powers):
            for power, count in zip(powers, counts, strict=True):
                centres[power][1900 + int(dated[1])] = count
        elif not _RULE.fullmatch(line.text):
            break
        end += 1
    has_years = len(centres[powers[0]]) > 1
    return Chart(first, end, {power: _until_out(own) for power, own in centres.items()}) if has_years else None
