"""Every way of cutting a passage into words of the vocabulary, each with its cost."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache

from extract.parsing.slips import as_digits
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.context import senses_in_context

# The signs are what OCR makes of letters.
WORD = re.compile(r"(?:[^\W_]|[$§&€£¥¢@|])+")

JUNK = 4.0
_UNKNOWN_PLACE = 4.5
_SPLIT = 0.8
_LONGEST_PHRASE = 4
_HEADING_ROLES = {Role.POWER, Role.SHORT_POWER, Role.SEASON, Role.ZONE, Role.VARIANT, Role.PROSE}
_HEADING_ROLES |= {Role.KIND_OF_GAME, Role.HEADING, Role.HELPS}
_ENGLISH = (Role.PROSE, Role.FILLER, Role.KEYWORD)
_PIECES = {Role.UNIT, Role.AID, Role.HOLD, Role.COAST, Role.PLACE}
_NUMBERED_UNIT = re.compile(r"\d{1,2}(?:st|nd|rd|th)?([AF])|([AF])\d{1,2}")


class Gap(IntEnum):
    """The punctuation before a word."""

    GLUED = auto()
    SPACE = auto()
    DASH = auto()
    DOT = auto()
    BREAK = auto()
    COMMA = auto()


@dataclass(slots=True)
class Edge:
    """`text[start:end]` read in a role, or passed over if the role is None. `next` is where the next word starts."""

    start: int
    end: int
    next: int
    role: Role | None
    cost: float
    form: str


@dataclass(slots=True)
class Node:
    """`paired` is set on the second of just two words that a hyphen joins, as in `Par-Bur`."""

    gap: Gap
    edges: list[Edge]
    paired: bool = False


def build_lattice(text: str, words: Vocabulary) -> dict[int, Node]:
    """The words that may start at each offset, in order. Every path ends at `len(text)`."""
    tokens = list(WORD.finditer(text))
    starts = [*(token.start() for token in tokens), len(text)]
    lattice: dict[int, Node] = {}
    coast_may_follow = False
    for index, token in enumerate(tokens):
        at = token.start()
        gap = _gap(text[tokens[index - 1].end() : at]) if index else Gap.BREAK
        lattice[at] = Node(gap, [], gap is Gap.DASH and _is_pair(text, tokens[index - 1], token))
        ahead = slice(index, index + _LONGEST_PHRASE + 1)
        for edge in (*_words_in(token, starts[index + 1], words), *_phrases(tokens[ahead], starts[ahead], words)):
            if edge.role is not Role.COAST or coast_may_follow or edge.start >= at + 3:
                lattice.setdefault(edge.start, Node(Gap.GLUED, [])).edges.append(edge)
        coast_may_follow = _may_have_coasts(text[tokens[max(0, index - 1)].start() : token.end()], words)
    return dict(sorted(lattice.items()))


def _words_in(token: re.Match[str], after: int, words: Vocabulary) -> Iterator[Edge]:
    """A token's readings, whole and in pieces. The next token starts at `after`."""
    text, (at, stop) = token.string, token.span()
    slashed = text[max(0, at - 1) : stop + 1].lower()
    for coded in words.exact(slashed) if slashed.count("/") == 2 else ():
        yield Edge(at, stop, after, coded, -1.0, slashed)
    yield from (Edge(at, stop, after, *sense) for sense in senses_in_context(token, words))
    for start, end, role, cost, form in _cuts(token.group(), words):
        # "or" in "A(or)-Bel" is what is left of a province.
        if role is not Role.FILLER or not text[stop : stop + 1].strip():
            yield Edge(at + start, at + end, after if at + end == stop else at + end, role, cost, form)


def _phrases(tokens: list[re.Match[str]], starts: list[int], words: Vocabulary) -> Iterator[Edge]:
    """The readings of the first token together with those that follow it."""
    form = tokens[0].group().lower()
    for last, token in enumerate(tokens[1:_LONGEST_PHRASE], 1):
        word = token.group().lower()
        if not _may_join(form, token.string[tokens[last - 1].end() : token.start()], word, last == 1, words):
            return
        form += word
        for role, cost in _phrase(form, words):
            yield Edge(starts[0], token.end(), starts[last + 1], role, cost, form)


def _may_join(form: str, between: str, word: str, is_second: bool, words: Vocabulary) -> bool:
    gap = _gap(between)
    # "Swe-Den" is a move, not a province.
    is_move = len(form) == 3 and all(Role.PLACE in words.exact(part) for part in (form, word))
    if ")" in between or gap is Gap.COMMA or is_move:
        return False
    # "5t. Petersburg": a short first word with a slip is known by the word after it.
    leads = is_second and gap is not Gap.BREAK and word in words.parts
    has_slip = (leads or (len(form) >= 5 and gap is Gap.SPACE)) and not words.exact(form)
    return form in words.beginnings or has_slip


def _is_pair(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    between = text[first.end() : second.start()]
    outside = text[max(0, first.start() - 2) : first.start()] + text[second.end() : second.end() + 2]
    # A space before the hyphen alone makes it a minus sign.
    is_sign = between.startswith(" -") and not between.endswith(" ")
    return not is_sign and "-" not in outside and first.group().isalpha()


@lru_cache(maxsize=2000)
def _gap(between: str) -> Gap:
    # ">" alone closes an angle bracket as often as it points.
    if re.search(r"[-–—−~→]|^\)?=$|=>|^ > $|^>$|^_$", between) and not re.search(r"[,;:]|\n.*-", between):
        return Gap.DASH
    if re.search(r"[,;:]", between):
        return Gap.COMMA
    if re.search(r"[\n\t]|   ", between):
        return Gap.BREAK
    return Gap.DOT if "." in between else Gap.SPACE


@lru_cache(maxsize=20_000)
def _may_have_coasts(tail: str, words: Vocabulary) -> bool:
    forms = [form.lower() for form in WORD.findall(tail)]
    if any(code in words.exact("".join(forms)).get(Role.PLACE, {}) for code in words.with_coasts):
        return True
    last = forms[-1] if len(forms[-1]) > 6 or words.exact(forms[-1]) else forms[-1][-3:]
    places = words.senses(last[:30]).get(Role.PLACE, {})
    return any(places.get(code, 99) <= 5 for code in words.with_coasts)


def _phrase(form: str, words: Vocabulary) -> Iterator[tuple[Role, float]]:
    """Several words as one. Long phrases may hold a slip; short ones must be exact, and pay for being split."""
    senses = words.senses(form) if 8 <= len(form) < 30 else words.exact(form)
    for role, costs in senses.items():
        cost = min(costs.values())
        if role not in _HEADING_ROLES and role is not Role.FILLER and cost <= (4 if len(form) >= 8 else 0.5):
            yield role, cost + (1.2 if len(form) <= 3 and role is not Role.COAST else -0.1)


@lru_cache(maxsize=50_000)
def _cuts(token: str, words: Vocabulary) -> tuple[tuple[int, int, Role | None, float, str], ...]:
    """A token's readings as a whole, and in pieces if OCR may have lost its spaces, brackets or hyphen."""
    form, size = token.lower(), len(token)
    if size > 30 or len(form) != size:
        return ((0, size, None, JUNK, form),)
    whole = _whole(token, words)
    cuts = [(0, size, role, cost, form) for role, cost in whole.items()]
    if numbered := _NUMBERED_UNIT.fullmatch(token):
        cuts.append((0, size, Role.UNIT, 0.3, (numbered[1] or numbered[2]).lower()))
    if 2 <= size <= 14 and not words.exact(form) and not token.islower():
        for start in range(size):
            cuts.append((start, start + 1, None, 1.6 if form[start] in "cil1|jtfy)" else 2.4, form[start]))
            for end in range(start + 1, min(start + 3, size) + 1):
                if end - start < size:
                    cuts += [(start, end, *piece, form[start:end]) for piece in _piece(form[start:end], words)]
    return tuple(cuts)


def _piece(form: str, words: Vocabulary) -> Iterator[tuple[Role, float]]:
    for role, costs in words.senses(form).items():
        size = 3 if role is Role.PLACE else 2 if role is Role.COAST else 1
        if role in _PIECES and len(form) == size and (cost := min(costs.values())) <= 3:
            yield role, cost + _SPLIT


def _whole(token: str, words: Vocabulary) -> dict[Role | None, float]:
    form = token.lower()
    exact = words.exact(form)
    roles: dict[Role | None, float] = {None: 1.5 if Role.PROSE in exact else JUNK + (len(form) > 5)}
    for role, costs in words.senses(form).items():
        cost = min(costs.values())
        # A slip in a long word leaves little doubt of it; a short keyword must not be conjured out of noise.
        if len(form) >= 5:
            cost *= 0.5 if cost <= len(form) or role is Role.PLACE else 1.0
        elif cost > (0 if len(form) < 3 else 3) and role not in _PIECES and role is not Role.TO:
            continue
        cost += 2.0 * (role is Role.PLACE and not exact.keys().isdisjoint(_ENGLISH))
        if role not in _HEADING_ROLES and cost <= 5:
            roles[role] = cost + (1.0 if len(form) == 1 and role not in (Role.UNIT, Role.AID, Role.HOLD) else 0.0)
    if len(form) <= 2 and as_digits(token).isdecimal():
        roles[Role.NUMBER] = 0.0 if token.isdecimal() else 2.5
    if not token.isdecimal():
        unknown = _UNKNOWN_PLACE + 1.0 * token[0].islower() + 1.5 * (not 2 <= len(form) <= 5)
        roles[Role.PLACE] = min(roles.get(Role.PLACE, unknown), unknown)
    if len(form) == 1:
        for role in (Role.UNIT, Role.AID, Role.HOLD):
            roles[role] = min(roles.get(role, 3.0), 3.0)
    return roles
