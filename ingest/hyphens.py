"""Mends words broken at a line end, for the search index. Light enough to import anywhere."""

import re

_BREAK = re.compile(r"(?<![^\W_])([^\W_]+\)?)([-\u00ad\u2010¬])[ \t]*\r?\n[ \t]*(?=([^\W_]+))")
_HYPHEN_AT_END = re.compile(r"[-\u00ad\u2010¬][ \t]*\r?\n")
_UNIT_BEFORE = re.compile(r"(?:\b[AF] ?\(?|\b(?:Army|Fleet) |\()$")
_LONGEST_ABBREVIATION = 3


def join_broken_words(text: str, filler: str = "") -> str:
    """`Con-` and `stant` become `Constant`, while `A Par-` and `Bur` become `A Par-Bur`.

    A `filler` stands for each character that is taken out, so that the text keeps its length.
    """
    if not _HYPHEN_AT_END.search(text):
        return text

    def mend(match: re.Match[str]) -> str:
        head, hyphen, tail = match.groups()
        after_unit = _UNIT_BEFORE.search(text[max(0, match.start() - 8) : match.start()])
        mended = head if hyphen == "\u00ad" or _is_one_word(head, tail, bool(after_unit)) else f"{head}-"
        return mended + filler * (len(match[0]) - len(mended))

    return _BREAK.sub(mend, text)


def _is_one_word(head: str, tail: str, after_unit: bool) -> bool:
    if not (head.isalpha() and tail.isalpha()):
        return False
    if head.isupper() and tail.isupper():
        short = max(len(head), len(tail)) <= _LONGEST_ABBREVIATION
        return not (after_unit and short)
    if after_unit and head.islower() and len(head) == len(tail) == _LONGEST_ABBREVIATION:
        return False
    return tail[0].islower()
