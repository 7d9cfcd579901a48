"""Every way of cutting a passage into words of the vocabulary, each with its cost."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache

from adjudicator.board import BOARD
from extract.costs import OTHER
from extract.parsing.slips import as_digits
from extract.parsing.vocabulary import Role, Vocabulary

# The signs are what OCR makes of letters.
WORD = re.compile(r"(?:[^\W_]|[$§&€£¥¢@|])+")

JUNK = 4.0
_UNKNOWN_PLACE = 4.5
_SPLIT = 0.8
_LONGEST_PHRASE = 4
_SPLIT_COASTS = tuple(code for code, province in BOARD.provinces.items() if province.coasts)
_HEADING_ROLES = {Role.POWER, Role.SHORT_POWER, Role.SEASON, Role.ZONE, Role.VARIANT, Role.PROSE}
_HEADING_ROLES |= {Role.KIND_OF_GAME, Role.HEADING, Role.HELPS}
_ENGLISH = (Role.PROSE, Role.FILLER, Role.KEYWORD)
_PIECES = {Role.UNIT, Role.AID, Role.HOLD, Role.COAST, Role.PLACE}
# Words that follow a unit as a rule, but open a list at the start of a clause.
_OPEN_A_LIST = dict.fromkeys(("r", "ret", "retreat", "retreats"), "retreat") | {"disband": "disband"}
_NOUN = re.compile(r"\s{1,12}(\w{5})\b")
_NATIONS = dict(
    zip("aefgirt", ("austrian", "english", "french", "german", "italian", "russian", "turkish"), strict=True)
)
_AFTER_AID = re.compile(r"(?i)(?<!\w)(?:s|c|supports?|convoys?) {1,2}\(?$")
_UNIT_FOLLOWS = re.compile(r"\)?\.? {1,2}[AFaf][ (]\w{3}")
_ARMY_FOLLOWS = re.compile(r"\.? [Aa][ (]\w{3}")
_AFTER_SEA = re.compile(r"(?i)(?<!\w)f[ (]\w{3,}(?: sea)?\)? $")
_PLACE_FOLLOWS = re.compile(r"\)? {1,2}\w{3}")
_CLAUSE_START = re.compile(r"(?:^|[:;.!\t\n])\s*$")
_HELPER = re.compile(r"(?i)(?:\(|[-–]\w{3}: )(?:[^()]{0,60}(?:[,;&]| and)\s+)?(?:[af]\s+)?[\w/]{3,}(?:\(\w\w\))?\s+$")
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
        at, after = token.start(), starts[index + 1]
        gap = _gap(text[tokens[index - 1].end() : at]) if index else Gap.BREAK
        lattice[at] = Node(gap, [], gap is Gap.DASH and _is_pair(text, tokens[index - 1], token))
        slashed = text[max(0, at - 1) : token.end() + 1].lower()
        for coded in words.exact(slashed) if slashed.count("/") == 2 else ():
            lattice[at].edges.append(Edge(at, token.end(), after, coded, -1.0, slashed))
        lattice[at].edges.extend(Edge(at, token.end(), after, *sense) for sense in _by_context(text, token, words))
        for start, end, role, cost, form in _cuts(token.group(), words):
            # "or" in "A(or)-Bel" is what is left of a province.
            if role is Role.FILLER and text[token.end() : token.end() + 1].strip():
                continue
            if role is not Role.COAST or coast_may_follow or start >= 3:
                edge = Edge(at + start, at + end, after if at + end == token.end() else at + end, role, cost, form)
                lattice.setdefault(at + start, Node(Gap.GLUED, [])).edges.append(edge)
        form = token.group().lower()
        for last in range(index + 1, min(index + _LONGEST_PHRASE, len(tokens))):
            gap = _gap(text[tokens[last - 1].end() : starts[last]])
            # "5t. Petersburg": a short first word with a slip is known by the word after it.
            leads = last == index + 1 and gap is not Gap.BREAK and tokens[last].group().lower() in words.parts
            slipped = (leads or (len(form) >= 5 and gap is Gap.SPACE)) and not words.exact(form)
            if (
                ")" in text[tokens[last - 1].end() : starts[last]]
                or gap is Gap.COMMA
                or not (form in words.beginnings or slipped)
            ):
                break
            # "Swe-Den" is a move, not a province.
            if all(Role.PLACE in words.exact(part) for part in (form, tokens[last].group().lower())) and len(form) == 3:
                break
            form += tokens[last].group().lower()
            for role, cost in _phrase(form, words):
                if role is not Role.COAST or coast_may_follow:
                    lattice[at].edges.append(Edge(at, tokens[last].end(), starts[last + 1], role, cost, form))
        coast_may_follow = _may_have_coasts(text[tokens[max(0, index - 1)].start() : token.end()], words)
    return dict(sorted(lattice.items()))


def _is_pair(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    between = text[first.end() : second.start()]
    outside = text[max(0, first.start() - 2) : first.start()] + text[second.end() : second.end() + 2]
    # A space before the hyphen alone makes it a minus sign.
    is_sign = between.startswith(" -") and not between.endswith(" ")
    return not is_sign and "-" not in outside and first.group().isalpha()


def _by_context(text: str, token: re.Match[str], words: Vocabulary) -> Iterator[tuple[Role, float, str]]:
    """The senses that a word has only where it stands, each with its cost and its full form."""
    word, (start, end) = token.group(), token.span()
    letter, before = word.lower(), text[max(0, start - 80) : start]
    if letter in _OPEN_A_LIST and _UNIT_FOLLOWS.match(text, end) and _CLAUSE_START.search(before):
        yield Role.KEYWORD, -2.0, _OPEN_A_LIST[letter]
    # Constantinople does not stand between a fleet and an army with no hyphen or comma.
    if letter == "con" and _ARMY_FOLLOWS.match(text, end) and _AFTER_SEA.search(before):
        yield Role.AID, 0.0, "convoy"
    if len(word) > 2:
        return
    bracketed = before.endswith(" (") and text[end : end + 1] == ")"
    ends_order = re.match(r"\)?(?:[,;.]|$| *\n)", text[end : end + 8])
    unit_follows = _UNIT_FOLLOWS.match(text, end)
    # "S T A Bul-Rum" supports the Turkish army.
    names_unit = unit_follows or (letter not in "af" and _PLACE_FOLLOWS.match(text, end))
    if letter in _NATIONS and names_unit and _AFTER_AID.search(before):
        yield Role.NATION, 0.0, _NATIONS[letter]
    elif word in ("A", "F") and bracketed:
        yield Role.FILLER, -1.5, "the"
    elif ends_order and (
        (word == "f" and bracketed)
        or (word == "NO" and before.endswith(" "))
        or (word == "no" and before.endswith(" - "))
    ):
        yield Role.NOTE, -4.0 * (word == "no"), "fails"
    elif letter in ("s", "c") and re.match(r"[),;]|\s+[\[(&]", text[end : end + 12]) and _HELPER.search(before):
        yield Role.HELPS, -1.0, f"helper{letter}"
    elif word == "a" and (noun := _NOUN.match(text, end)) and words.best(noun[1], Role.UNIT, OTHER):
        # In "a flect", "a" is the article and not an army.
        yield Role.FILLER, -1.5, "the"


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
    if any(code in words.exact("".join(forms)).get(Role.PLACE, {}) for code in _SPLIT_COASTS):
        return True
    last = forms[-1] if len(forms[-1]) > 6 or words.exact(forms[-1]) else forms[-1][-3:]
    places = words.senses(last[:30]).get(Role.PLACE, {})
    return any(places.get(code, 99) <= 5 for code in _SPLIT_COASTS)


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
