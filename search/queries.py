"""A typed query to clauses, and each word to the forms that OCR may have given it."""

import re
from collections.abc import Callable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from search.engine import Clause
from search.words import terms

MOST_WORDS = 50
_PLACE = r"[^\s\"]+"
_PIECES = re.compile(
    r'"([^"]*)"?'
    # An order and an issue number are phrases without their quotation marks.
    rf"|((?<!\S)(?:[AF] |[af] (?=[a-z]{{3}}-)){_PLACE}(?: ?[-–] ?{_PLACE}| [SC] [AF] {_PLACE}| H\b)*"
    rf"|(?<!\S)(?i:no|nr|vol|issue|number)\.? +#?(?=\d){_PLACE}"
    rf"|{_PLACE})"
)
# Letters that worn type turns into one another, each group folded to its first.
_SHAPES = str.maketrans({c: g[0] for g in ("ceoa0", "il1t", "hbk", "nmu", "rx", "s5", "fp", "vyw", "gq") for c in g})


def parse(text: str) -> tuple[Clause, ...]:
    """Every word and quoted phrase must be on the page. Nothing else is syntax, so no query is malformed."""
    pieces = (terms(quoted or plain) for quoted, plain in _PIECES.findall(re.sub("[“”„]", '"', text)))
    return tuple(any_of([words]) for words in pieces if words)[:MOST_WORDS]


def any_of(phrases: Sequence[Sequence[str]]) -> Clause:
    return tuple(tuple(frozenset([term]) for term in words[:MOST_WORDS]) for words in phrases)


def tolerant(clause: Clause, vocabulary: Sequence[str], frequency: Callable[[str], int]) -> Clause:
    return tuple(
        tuple(word.union(*(_slips(term, vocabulary, frequency) for term in word)) for word in phrase)
        for phrase in clause
    )


def _slips(term: str, vocabulary: Sequence[str], frequency: Callable[[str], int]) -> list[str]:
    """Short words and numbers have too many true neighbours to be guessed at."""
    if len(term) < 5 or not term.isalpha():
        return []
    close = process.extract(term, vocabulary, scorer=OSA.distance, score_cutoff=2 + (len(term) > 8), limit=None)
    common = frequency(term)
    slips = []
    for other, distance, _ in close:
        unexplained = OSA.distance(_shape(term), _shape(other))
        if other == term or unexplained > 1 or (unexplained and distance > (2 if len(term) > 7 else 1)):
            continue
        # Radley is not a slip for Bradley if it is about as common.
        if common < 3 or frequency(other) < max(3, common * (0.5 if unexplained else 1)):
            slips.append(other)
    return slips


def _shape(term: str) -> str:
    return term.replace("rn", "m").translate(_SHAPES)
