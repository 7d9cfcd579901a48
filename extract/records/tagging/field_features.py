"""What the tagger sees of each token: its neighbours, its phrase, its sentence, and its column in a list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from extract.records.tagging.labels import Kind
from extract.records.tagging.tokens import GAP, LINE, PARAGRAPH, Token
from extract.records.tagging.words import Word

_EDGE = Word("", "", "", "")
_ENDS = (LINE, PARAGRAPH, ".", "!", "?")
_INSIDE_TITLES = frozenset({"of", "the", "and", "&", "'s", "on", "a", "de", "von", "van", "la", "du", "to", "no"})
# These kinds are all running text to the tagger.
_PROSE = (Kind.ARTICLE, Kind.NOTICE, Kind.LISTS, Kind.CONTENTS)
_PAD = 4


def field_features(tokens: Sequence[Token], kind: Kind | None) -> list[list[str]]:
    """`kind` is that of the section, or None to do without it."""
    section = "prose" if kind in _PROSE else kind or "any"
    words = [*[_EDGE] * _PAD, *(token.word for token in tokens), *[_EDGE] * _PAD]
    # A function word says most as itself, and any other word as its class.
    marks = [
        *[""] * _PAD,
        *(t.word.form if t.is_stop and not t.word.cue else t.word.sort for t in tokens),
        *[""] * _PAD,
    ]
    rows = [_window(words, marks, at + _PAD, section) for at in range(len(tokens))]
    phrases = list(_phrases(tokens))
    for start, end in phrases:
        shared = _of_phrase(words, marks, start + _PAD, end + _PAD, section)
        for at in range(start, end):
            rows[at] += shared
    _add_sentences(tokens, rows)
    _add_lines(tokens, rows, section)
    _add_columns(tokens, phrases, rows)
    return rows


def _window(words: list[Word], marks: list[str], at: int, section: str) -> list[str]:
    word = words[at]
    return [
        f"w={word.form}",
        f"s={section}|{word.shape}",
        f"c={word.sort}",
        f"-1w={words[at - 1].form}",
        f"+1w={words[at + 1].form}",
        f"-1={marks[at - 1]}|{marks[at]}",
        f"+1={marks[at]}|{marks[at + 1]}",
        f"-2={marks[at - 2]}|{marks[at - 1]}",
        f"+2={marks[at + 1]}|{marks[at + 2]}",
        f"-3={marks[at - 3]}",
        f"+3={marks[at + 3]}",
    ]


def _phrases(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Each run of capitalised words, with the small words inside it."""
    at = 0
    while at < len(tokens):
        end = reach = at
        while reach < len(tokens) and reach - end < 3:
            word = tokens[reach].word
            starts_a_name = (
                reach > end and word.sort.startswith("given") and tokens[reach - 1].word.form in ("and", "&")
            )
            if word.is_capitalised and not starts_a_name:
                end = reach + 1
            elif end == at or starts_a_name or word.form not in _INSIDE_TITLES:
                break
            reach += 1
        if end > at:
            yield at, end
        at = max(end, at + 1)


def _of_phrase(words: list[Word], marks: list[str], start: int, end: int, section: str) -> list[str]:
    form = f"{words[start].sort}|{min(end - start, 4)}"
    around = f"{marks[start - 1]}|{marks[end]}"
    return [
        f"phrase={section}|{form}",
        f"ends={words[end - 1].sort}",
        f"around={section}|{around}",
        f"before={marks[start - 2]}|{marks[start - 1]}",
        f"before3={marks[start - 3]}|{marks[start - 2]}|{marks[start - 1]}",
        f"after={marks[end]}|{marks[end + 1]}",
        f"after3={marks[end]}|{marks[end + 1]}|{marks[end + 2]}",
    ]


def _add_sentences(tokens: Sequence[Token], rows: list[list[str]]) -> None:
    """The cues before and after a name or a number in its sentence, and whether it is in brackets."""
    start = 0
    for end in [*(at + 1 for at, token in enumerate(tokens) if token.word.form in _ENDS), len(tokens)]:
        cues = [(at, tokens[at].word.cue) for at in range(start, end) if tokens[at].word.cue]
        depth = 0
        for at in range(start, end):
            word = tokens[at].word
            depth = max(0, depth + (word.form == "(") - (word.form == ")"))
            rows[at] += ["bracketed"] * (depth > 0)
            if word.shape not in ("xx", "sign") or word.cue or word.sort == "count":
                rows[at] += _cues_around(cues, at)
        start = end


def _cues_around(cues: list[tuple[int, str]], at: int) -> list[str]:
    before = [cue for place, cue in cues if at - 40 < place < at]
    after = [cue for place, cue in cues if at < place < at + 40]
    nearest = [f"last={before[-1] if before else ''}", f"next={after[0] if after else ''}"]
    return [*nearest, *sorted({f"<{cue}" for cue in before[-4:]} | {f">{cue}" for cue in after[:4]})]


def _add_lines(tokens: Sequence[Token], rows: list[list[str]], section: str) -> None:
    """How far along its passage a token is, the label that it follows, and the name of its column in a table."""
    header: list[str] = []
    for _, group in groupby(range(len(tokens)), key=lambda at: tokens[at].passage):
        places = list(group)[1:]
        label, cell, part = "", 0, 0
        for at in places:
            word = tokens[at].word
            rows[at].append(f"part={section}|{min(part, 3)}|{word.is_capitalised}")
            rows[at] += [f"label={label}"] * bool(label) + [f"column={name}" for name in header[cell : cell + 1]]
            if word.form == ":":
                label = tokens[at - 1].word.cue or tokens[at - 2].word.cue or tokens[at - 1].word.form
            elif word.form in (GAP, ";"):
                label = ""
            cell += word.form == GAP
            part += word.shape in ("sign", GAP) and word.form not in ("'s", "&", "'")
        cells = _cells([tokens[at].word for at in places])
        if len(cells) < 2:
            header = header if len(places) < 3 else []
        elif not header and _is_header(cells):
            header = [next((word.cue for word in cell if word.cue), cell[0].form) for cell in cells]


def _cells(words: list[Word]) -> list[list[Word]]:
    return [list(cell) for is_gap, cell in groupby(words, key=lambda word: word.form == GAP) if not is_gap]


def _is_header(cells: list[list[Word]]) -> bool:
    words = [word for cell in cells for word in cell]
    spelt = all(word.shape in ("xx", "Xx", "XX", "X", "sign") and not word.sort.startswith("given") for word in words)
    return spelt and any(word.cue for word in words) and max(map(len, cells)) < 5


def _add_columns(tokens: Sequence[Token], phrases: list[tuple[int, int]], rows: list[list[str]]) -> None:
    """What the phrases between the same marks are like in the rest of the list: names, places or neither."""
    alike: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for start, end in phrases:
        before = tokens[start - 1].word
        after = tokens[end].word.form if end < len(tokens) else LINE
        alike[before.sort.replace(PARAGRAPH, LINE), after.replace(PARAGRAPH, LINE)].append((start, end))
    for column in alike.values():
        if len(column) < 3:
            continue
        given = sum(tokens[start].word.sort.startswith("given") for start, _ in column) / len(column)
        regions = sum(tokens[end - 1].word.sort.startswith("region") for _, end in column) / len(column)
        for start, end in column:
            for at in range(start, end):
                rows[at].append(f"like={round(2 * given)}|{round(2 * regions)}")
