"""Cuts the text into entries, whether they are lines, stanzas or parts of a paragraph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.mastheads.titles import is_title_like
from extract.parsing.flow import Flow
from extract.records.heads import YEAR, Head, read_head
from extract.records.names import is_given, is_sure_name
from extract.records.places import has_address, is_place, starts_address
from extract.records.tables import is_rule

_UNFINISHED = re.compile(r"(?:[,(&:-]|\b(?:and|of|by|the|in|to|for|with|from|at|a|is))\s*$")
_FIELD = re.compile(
    r"(?i)\s*(?:editor|publisher|address|started|since|founded|first \w+|began|subs?|rates?|games?|country"
    r"|status|fee|frequency|openings?|contact|price|cost|e-?mail|web(?:site)?|format|comments?)\b[\w ]{0,12}:"
)
_SIGNED_UP = re.compile(r"(?i)\s*(?:signed(?: up)?|needed|needs|wanted|waiting|paid|gm):")
_LIST_HEADING = re.compile(r"(?i)\b(?:publishe[rs]s?|editors|openings|subscribers|zines|standbys|addresses)\b")
_MAY_START = re.compile(
    r"(?:;|(?<![A-Z])\.|(?<=US)\.|(?<=UK)\.|(?<=USA)\.|(?<=\d[A-Z]{2})\.|\s[/*•|]|//)\s+(?=[A-Z\d])"
    r"|:\s+(?=[A-Z\d])|\)(?:,? and|,)\s(?=[A-Z])|(?<=[\w)])\s+(?=\d{1,3}\. [A-Z])"
)
_YEAR_LABEL = re.compile(rf"\s*(?:[A-Z][a-z]+ (?:in|of) )?{YEAR}(?::| --?) +(?=[A-Z])")
# Lines of orders are most of some issues, and hold no entry.
_MOVE = re.compile(r"\b[AF][ (][A-Z][A-Za-z]{2}\)?(?: ?-| [SCH]\b)")
_LONGEST = 2500


@dataclass(frozen=True, slots=True)
class Entry:
    start: int
    text: str
    head: Head

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def is_sentence(text: str) -> bool:
    """Whether a verb follows the name, or the name and address, with which a text starts."""
    return bool(
        re.match(r"[^.;]*?\b(?:has|is|who|began|publishes|edits)\b", text[:120])
        or re.search(r"[,)] (?:has (?:announced|started|begun)|publishes|edits|puts out) ", text[:160])
    )


def find_entries(flow: Flow) -> list[Entry]:
    """The whole text, as entries and the paragraphs between them."""
    spans: list[tuple[int, int]] = []
    previous, parted = "", True
    for row in flow.rows:
        line = row.line.text
        if is_rule(line):
            parted = True
            continue
        if (
            spans
            and row.end - spans[-1][0] < _LONGEST
            and _goes_on(flow.text[spans[-1][0] : spans[-1][1]], previous, line, parted)
        ):
            spans[-1] = (spans[-1][0], row.end)
        else:
            spans.append((row.start, row.end))
        previous, parted = line, False
    entries = []
    for start, end in spans:
        if year := _YEAR_LABEL.match(flow.text, start, end):
            entries.append(Entry(start, year[0], Head()))
            start = year.end()
        entries += _run_on(start, flow.text[start:end])
    return entries


def _goes_on(entry: str, previous: str, line: str, parted: bool) -> bool:
    label = re.match(r"\s*[A-Z][\w ]{1,20}:", line)
    in_stanza = label and _FIELD.match(previous) and label[0] not in entry and entry.count(":") > 1
    if _FIELD.match(line) or ((in_stanza or _SIGNED_UP.match(line)) and not parted):
        return len(entry) < 400 and not (parted and len(line) > 60 and not has_address(line))
    if _YEAR_LABEL.match(line) or re.fullmatch(rf"\W*{YEAR}\W*", line) or re.fullmatch(rf"\W*{YEAR}\W*", previous):
        return False
    head = Head() if _MOVE.search(line, 0, 60) else read_head(line[:300])
    if head.name and not head.title and not (head.numbered or head.began) and len(entry) < 50 and _is_lone_title(entry):
        return not parted or (head.addressed and not is_sentence(line)) or is_sure_name(line.strip())
    if parted:
        return (
            len(previous) < 60
            and len(entry) < 120
            and (starts_address(line.strip()) or (len(line) < 45 and not head.name and _ends_address(entry, line)))
            and not head.numbered
            and not head.began
        )
    if re.match(r"\s*(?:[-*•]|\(?\d{1,3}[.)])\s", line) or "|" in line or "\t" in line.strip():
        return False
    if len(previous) < 45 and previous == entry and not _UNFINISHED.search(previous) and not read_head(previous).name:
        return False
    if _is_heading(line) and previous.rstrip().endswith((".", "!", "?")):
        return False
    # A name with a street after it starts an entry, however rare the name.
    if (
        head.name
        and has_address(previous)
        and re.match(r", \d+ [A-Z]|, (?:P\.? ?O\.? )?Box", line[head.rest :])
        and not _UNFINISHED.search(previous)
    ):
        return False
    if len(previous) > 55 and _breaks_off(previous):
        return True
    if len(entry) - len(entry.lstrip()) + 2 <= len(line) - len(line.lstrip()) and not (
        head.name and (head.title or head.began)
    ):
        return True
    prose = (
        len(re.findall(r"\b[a-z]{2,}\b", entry[-240:])) > 6 and previous.rstrip()[-1].isalpha() and len(previous) > 55
    )
    if (
        (_UNFINISHED.search(previous) and not previous.rstrip().endswith(":"))
        or prose
        or (len(previous) > 55 and re.search(r"[^. ]\. [A-Z][\w ]{1,20}[a-z]$", previous))
    ):
        return True
    return (
        not (
            head.name
            and (is_sure_name(head.name) or head.began or (head.addressed and head.title))
            and (head.title or head.addressed or head.began)
        )
        and not (len(line) < 45 and line.isupper() and not has_address(line))
        and not re.match(r"\s*[A-Z][\w' ]{2,40}(?::| --? | \()", line)
    )


def _ends_address(entry: str, line: str) -> bool:
    if (
        re.fullmatch(r"(?i)\s*(?:austria|england|france|germany|italy|russia|turkey):?\s*", line)
        and "\n\n" not in entry
    ):
        return False  # It heads a roster's next stanza.
    return has_address(entry) and is_place(line.rpartition(",")[2].strip())


def _is_heading(line: str) -> bool:
    return (
        len(line) < 45
        and is_title_like(line)
        and not re.search(r"[,;]|\.\s*$", line)
        and not (has_address(line) or is_place(line))
    )


def _breaks_off(line: str) -> bool:
    """Whether a full line stops inside a name, or inside a series of titles and names."""
    last = line.split()[-1]
    return (last.istitle() and last.isalpha() and is_given(last) and not is_place(last)) or (
        last.isalpha()
        and bool(re.search(r"\)[,;] [A-Z][\w' ]{1,30}$", line))
        and not has_address(line)
        and not is_place(last)
    )


def _is_lone_title(entry: str) -> bool:
    if _LIST_HEADING.search(entry) or (entry.rstrip().endswith(":") and not is_title_like(entry)):
        return False
    head = read_head(entry)
    return bool(head.title and not head.name) or bool(
        head.name and not head.title and not head.addressed and not is_sure_name(head.name)
    )


def _run_on(start: int, text: str) -> Iterator[Entry]:
    """An entry, or the several that a paragraph strings together."""
    if len(_MOVE.findall(text, 0, 400)) > 1:
        yield Entry(start, text, Head())
        return
    flat = (
        text.replace("\n", " ")
        if len(text) > 55 * (text.count("\n") + 1)
        or (re.search(r"[a-z,]\n", text) and len(text.partition("\n")[0]) > 55)
        else text
    )
    whole = Entry(start, text, read_head(_closed_up(flat, text)))
    cuts = [
        0,
        *(
            cut.end()
            for cut in _MAY_START.finditer(flat)
            if not re.search(r"(?:^|\s)\d{1,3}$", flat[max(0, cut.start() - 4) : cut.start()])
            or has_address(flat[max(0, cut.start() - 12) : cut.start()])
            or cut[0][0] != "."
        ),
    ]
    cuts = sorted(
        {
            *cuts,
            *(
                line.end()
                for line in re.finditer(r"\n(?=[A-Z])", text)
                if read_head(text[line.end() : line.end() + 200].partition("\n")[0]).title
                and not _UNFINISHED.search(text[max(0, line.start() - 8) : line.start()])
                and text[line.end() : line.end() + 4].isupper()
            ),
        }
    )
    cuts = [cut for cut in cuts if flat.rfind("(", max(0, cut - 150), cut) <= flat.rfind(")", max(0, cut - 150), cut)]
    heads = {
        cut: head
        for cut in cuts
        if (head := read_head(_closed_up(flat[cut : cut + 260].partition("; ")[0], text[cut : cut + 260]))).name
        and (head.title or head.began or head.addressed)
    }
    shapes = [head.shape for head in heads.values()]
    usual = max(shapes, key=shapes.count, default=None)
    starts = [cut for cut, head in heads.items() if head.shape == usual]
    starts = [
        cut for last, cut in zip([None, *starts], starts, strict=False) if last is None or cut > last + heads[last].rest
    ]
    firm = sum(heads[cut].addressed or bool(heads[cut].began) for cut in starts)
    if firm < 2 and sum(is_sure_name(heads[cut].name or "") for cut in starts) < 3:
        yield whole
        return
    if starts[0]:
        yield Entry(start, text[: starts[0]], Head())
    for cut, end in zip(starts, [*starts[1:], len(text)], strict=True):
        yield Entry(start + cut, text[cut:end], heads[cut])


def _closed_up(flat: str, text: str) -> str:
    """With the indents of joined lines taken out of the way, so that they do not read as gaps between columns."""
    for indent in re.finditer(r" *\n +| +\n", text[:300]):
        if "\n" not in flat[indent.start() : indent.end()]:
            flat = flat[: indent.start()] + " " + flat[indent.end() :] if indent.start() > 45 else flat
            break
    return flat
