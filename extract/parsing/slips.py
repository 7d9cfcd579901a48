"""What it costs to believe that one word was printed, or read, for another."""

import re
from collections.abc import Sequence

from extract.costs import LOOKALIKE, LOST_LETTER, OFFERED_BY_OCR, OTHER, SIMILAR

# Letters that typewriters, stencils and OCR confuse in either case.
_LOOKALIKES = (
    "ce eo co li l1 i1 l| i| i! l! nu mn rx be fp wm wn o0 s5 s$ s§ s8 b8 b3 g6 a4 a& hn hm hb tf tl ti vy uv gq cg "
    "od pr br ef z2 t7 ij e€ e£ f£ y¥ v¥ c¢ o@ e@"
)
_SIMILAR = "ao ae as au ou rn rv rt rc rs ri rz kx kr kh oq es ec ug gs gy bd bs bp ph dl da na ml hi hu hw ts s3 s9 g9"
_PAIRS = {
    ordered: cost
    for pairs, cost in ((_SIMILAR, SIMILAR), (_LOOKALIKES, LOOKALIKE))
    for pair in pairs.split()
    for ordered in (pair, pair[::-1])
}
# The same confusions as classes, for folding words so that they can be looked up by their shape.
_SHAPE_CLASSES = ("ceoa0", "il1tj", "hbk8", "nmu", "rx", "s5", "fp", "vyw", "gq6", "z2")
SHAPES = str.maketrans({letter: alike[0] for alike in _SHAPE_CLASSES for letter in alike})
_THIN = frozenset("il1|!")
_DIGITS = str.maketrans("OoQDlIi|!SsBZzgG", "0000111115582296")


def slip_cost(printed: str, meant: str, choices: Sequence[str] = ()) -> float:
    """The cost of `printed` standing for `meant`, both in lower case. `choices` are the OCR's other candidates."""
    if len(printed) == len(meant) <= 4:
        return sum(_swap(printed, at, char, choices) for at, char in enumerate(meant))
    if "rn" in printed and "m" in meant and "rn" not in meant:
        return LOOKALIKE + slip_cost(printed.replace("rn", "m"), meant)
    row = [LOST_LETTER * count for count in range(len(meant) + 1)]
    for at, seen in enumerate(printed):
        stray = SIMILAR if seen in _THIN or seen == printed[at - 1 : at] else LOST_LETTER
        corner, row[0] = row[0], row[0] + stray
        for column, char in enumerate(meant, 1):
            best = min(corner + _swap(printed, at, char, choices), row[column] + stray, row[column - 1] + LOST_LETTER)
            corner, row[column] = row[column], best
    return row[-1]


def _swap(printed: str, at: int, meant: str, choices: Sequence[str]) -> float:
    if printed[at] == meant:
        return 0.0
    if at < len(choices) and meant in choices[at]:
        return OFFERED_BY_OCR
    return _PAIRS.get(printed[at] + meant, OTHER)


def mend_cues(text: str, cues: Sequence[str]) -> str:
    """The text with each word that is one slip from a cue put right. Offsets stay as they were."""

    def mend(word: re.Match[str]) -> str:
        form = word.group().lower()
        for cue in () if form in cues else cues:
            wrong = [at for at in range(len(cue)) if form[at] != cue[at]] if len(cue) == len(form) else []
            if len(wrong) == 1 and _swap(form, wrong[0], cue[wrong[0]], ()) <= SIMILAR:
                return cue.capitalize() if word.group()[0].isupper() else cue
        return word.group()

    return re.sub(r"[A-Za-z0-9]+", mend, text)


def as_digits(text: str) -> str:
    """`l9O2` as `1902`."""
    return text.translate(_DIGITS)
