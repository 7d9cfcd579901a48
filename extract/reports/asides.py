"""Finds the plain words among a power's orders: jokes, notices, addresses and a program's reasons.

They are blanked out before parsing, so that they cost only themselves and none is mended into a province.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from extract.costs import SIMILAR, SLIP_IN_LONG_WORD
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.lattice import WORD

Span = tuple[int, int]

_REPORT_ROLES = (
    Role.PLACE,
    Role.KEYWORD,
    Role.HOLD,
    Role.AID,
    Role.NATION,
    Role.NOTE,
    Role.COAST,
    Role.UNIT,
    Role.UNITS,
    Role.RETREAT,
    Role.TO,
)
_OTHER_ROLES = {Role.PROSE, Role.SEASON, Role.ZONE, Role.VARIANT, Role.KIND_OF_GAME, Role.HEADING}
_WORD_SHAPED = re.compile(r"(?=.*[aeiouyAEIOUY])(?:[A-Z]?[a-zà-ÿ]+|[A-Z]+|Ma?c[A-Z][a-z]+)")
# Two plain words are of one phrase if no more than this many short ones stand between them.
_MOST_BETWEEN = 3
_BRACKETED = re.compile(r"\([^()\n]{4,80}\)")
_ADDRESS = re.compile(
    r"\b\d{5}\b|\bBox \d+|\b\d+\w? (?:[A-Z][\w.']* ){1,3}(?:St|Ave|Rd|Dr|Street|Road|Avenue|Drive|Lane|Court|Way)\b"
)
_DATELINE = re.compile(r"\s*\w{4,} ?[-–] ?\w{4,}: ")
_CONTACT = re.compile(r"\S+@[\w.-]+\w|(?:https?://|www\.)\S+")
# What a program prints after a result: "Dislodged by Gre", "Bounced with Mun (1 against 1)".
_REASON = re.compile(
    r"(?i)\b(?:dislodged|bounce[ds]?|cut|disrupted|blocked|stood off)"
    r"(?P<reason> (?:by|with|from|against|in) [^,;()\t\n*]{3,40}(?:\(\d[^()\n]{0,20}\))?)"
)
_RESULT_COLUMN = re.compile(
    r"(?i)(?:\t| {2})(?:fails|failed|succeeds|succeeded)(?:\t| {2,})(?!\s*dislodged)(?P<reason>.+)"
)
# "Venice MOVE Trieste -> Bounced": the arrow leads to the result, and is no move.
_RESULT_ARROW = re.compile(
    r"(?i) (?P<reason>[-=]+>) (?=resolved|bounce|support cut|dislodged|illegal|fail|succe|void|cut\b)"
)
_REPLACED = re.compile(r"(?i)\b(?:illegal|invalid) (?P<reason>order\b[^,;()\n]*)")
_COUNTED = re.compile(r"(?i)\d (?P<reason>supply cent(?:er|re))\b")
_UNIT = re.compile(
    r"(?<![\w'’])(?:\d{0,2}[AFaf]|(?i:army|fleet))(?: {1,2}|\.? ?\(|\.(?=[A-Z]))"
    r"(?:in |at )?(?:the )?(?=(\w+)(\W{1,2}\w+)?)"
)
_BARE_ORDER = re.compile(
    r"(?<!\w)(?=(\w{3,})(?: ?[-–—] ?>? ?(\w{3,})| (?i:[hsc]|holds?|stands|moves?|supports?|convoys?)\b))"
)


def find_asides(line: str, words: Vocabulary) -> list[Span]:
    """The stretches of a line that are plain words and no part of an order."""
    spans = list(_phrases(line, words))
    for bracketed in _BRACKETED.finditer(line):
        inside = bracketed.group()
        if _is_remark(inside, words):
            spans.append(bracketed.span())
    return _merged(spans)


def find_particulars(line: str, words: Vocabulary) -> list[Span]:
    """Addresses, and the reasons that a program gives for a result. They are known for what they are, and no orders."""
    patterns = (_REASON, _RESULT_COLUMN, _RESULT_ARROW, _REPLACED, _COUNTED)
    spans = [found.span("reason") for pattern in patterns for found in pattern.finditer(line)]
    spans += [contact.span() for contact in _CONTACT.finditer(line)]
    for cell in re.finditer(r"[^\t]+", line):
        if _ADDRESS.search(cell.group()) and not has_order(cell.group(), words):
            spans.append(cell.span())
    return spans


def blanked(text: str, spans: list[Span]) -> str:
    """The text with spaces in place of the spans."""
    for start, end in spans:
        text = text[:start] + re.sub(r"[^\n\t]", " ", text[start:end]) + text[end:]
    return text


def order_starts(text: str, words: Vocabulary) -> Iterator[int]:
    """Where the text plainly names a unit, or gives an order with no unit's letter."""
    for unit in _UNIT.finditer(text):
        if _is_place(unit[1], words) or _is_place(unit[1] + (unit[2] or ""), words):
            yield unit.start()
    for order in _BARE_ORDER.finditer(text):
        if all(_is_place(word, words) for word in order.groups() if word):
            yield order.start()


def has_order(text: str, words: Vocabulary) -> bool:
    return next(order_starts(text, words), None) is not None


def opens_with_order(text: str, words: Vocabulary) -> bool:
    return not _DATELINE.match(text) and 0 in order_starts(text.lstrip(" \t([<_*")[:40], words)


def _is_place(word: str, words: Vocabulary) -> bool:
    return words.best(word, Role.PLACE, 0) is not None or words.exact(word.lower()).keys() == {Role.PLACE}


@lru_cache(maxsize=50_000)
def is_plain_word(token: str, words: Vocabulary) -> bool:
    """Whether a token is a word or a long number that no report would use, nor a likely slip for one."""
    if token.isdecimal():
        return len(token) >= 3
    if len(token) < 4 or not _WORD_SHAPED.fullmatch(token):
        return False
    form = token.lower()
    if roles := words.exact(form).keys():
        return roles <= _OTHER_ROLES
    if form in words.parts:
        return False
    dearest = SIMILAR if len(form) == 4 else SLIP_IN_LONG_WORD
    return not any(words.best(form, role, dearest) for role in _REPORT_ROLES)


def _is_remark(bracketed: str, words: Vocabulary) -> bool:
    tokens = WORD.findall(bracketed)
    has_result = any(words.exact(token.lower()).keys() & {Role.NOTE, Role.RETREAT, Role.OFF} for token in tokens)
    is_wordy = len(tokens) > 1 and any(is_plain_word(token, words) for token in tokens)
    return is_wordy and not has_result and not has_order(bracketed, words)


def _phrases(line: str, words: Vocabulary) -> Iterator[Span]:
    """Runs of two plain words or more, with the short words between them."""
    run: list[re.Match[str]] = []
    for token in WORD.finditer(line):
        if not is_plain_word(token.group(), words):
            continue
        if run and not _joins(line[run[-1].end() : token.start()], words):
            yield from [(run[0].start(), run[-1].end())] * (len(run) > 1)
            run = []
        run.append(token)
    if len(run) > 1:
        yield run[0].start(), run[-1].end()


def _joins(between: str, words: Vocabulary) -> bool:
    tokens = WORD.findall(between)
    has_result = any(Role.NOTE in words.exact(token.lower()) for token in tokens if len(token) > 2)
    return len(tokens) <= _MOST_BETWEEN and not has_result and not has_order(between, words)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
