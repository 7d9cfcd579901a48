"""Gathers the places and powers of a variant that has no board, from the shape of its orders."""

import re
from collections import Counter
from collections.abc import Iterator

from adjudicator.board import Board
from adjudicator.unmapped import board_of_names
from extract.costs import SIMILAR
from extract.parsing.vocabulary import Role, Vocabulary

_FEWEST_POWERS = 2
_FEWEST_OWN_PLACES = 3
# Below this share of strange names, they are likelier slips for standard ones.
_OWN_SHARE = 0.15
_LONGEST_NAME = 4
_WIDEST_GAP = 130

_VERB = r"(?i:s|c|h|ms|u|to|holds?|stands?|std|sup|supports?|convoys?|unordered|retreats?|moves?)\b"
_WORD = rf"(?!{_VERB}(?!\.\w| [A-Za-z]+ (?i:sea|ocean)\b))(?:(?i:mid|trans|sub|indo)-)?[^\W\d_](?:[\w']|\.(?=\w))+"
_NAME = rf"{_WORD}(?: (?![AFaf][ (]){_WORD}){{0,{_LONGEST_NAME - 1}}}"
_UNIT = r"(?:[AFaf]|Army|Fleet)"
_COAST = r"(?: ?\((?i:[nsew]c)\)|/(?i:[nsew]c))?"
_ORDER = re.compile(
    rf"(?<![\w'])(?:[SCsc] (?P<nation>[A-Z][A-Za-z]{{2,}}) )?{_UNIT}(?: |\( ?)(?P<origin>{_NAME})\)?{_COAST}"
    rf"(?: ?(?:-+>?|[–—→]|(?<= )to ) ?(?P<destination>{_NAME})| {_VERB}|(?=[,;.]))"
)
_POWER = re.compile(
    rf"(?m)^\W{{0,4}}([A-Z][A-Za-z]+(?:[ -][A-Z][A-Za-z]+)?) ?(?:\([^()\n]*\):?|:)(?=(?s:.{{0,120}}?)\b{_UNIT}[ (]\w)"
)
_RETREATS = re.compile(rf"\b(?i:r:|ret\w* (?:to )?)\s?((?:{_NAME}{_COAST}(?:, ?| or ))+)(?i:otb|off)\b")
_NEW_SENTENCE = re.compile(r"[.!?] [A-Z][a-z]* [a-z]+ ")
_YEAR = re.compile(r"(?im)^.{0,60}?\b(?:spring|summer|fall|autumn|winter),? (\d{4})\b")


def board_in(text: str, standard: Vocabulary) -> Board | None:
    """The names that a report's orders use, or None if they are those of the standard map."""
    starts = [heading.end() for heading in _POWER.finditer(text)]
    ends = [*(heading.start() for heading in _POWER.finditer(text)), len(text)][1:]
    paragraphs = [" ".join(text[start:end].split()) + "." for start, end in zip(starts, ends, strict=True)]
    firm = [order for paragraph in paragraphs for order in _leading_orders(paragraph)]
    places = {name.upper() for order in firm for name in order.group("origin", "destination") if name}
    # Players send units to the moon for a joke, but none stands there.
    origins = {order["origin"].upper() for order in firm}
    own = [place for place in origins if not _is_standard(place, standard)]
    own_share = len(own) / max(1, len(origins))
    powers = _powers(text, standard)
    if len(powers) < _FEWEST_POWERS or len(own) < _FEWEST_OWN_PLACES or own_share < _OWN_SHARE:
        return None
    offers = (re.sub(r"\(\w\w\)", "", offer) for offer in _RETREATS.findall(" ".join(paragraphs)))
    places.update(name.strip().upper() for offer in offers for name in re.split(",| or ", offer) if name.strip())
    nations = {order["nation"].lower() for order in firm if order["nation"]} - set(map(str.lower, powers))
    years = Counter(map(int, _YEAR.findall(text)))
    # Two-figure years are read from the year before the first.
    first_year = min(years, key=lambda year: (-years[year], year)) - 2 if years else 1901
    return board_of_names(sorted(places), powers, first_year, sorted(nations))


def _is_standard(place: str, standard: Vocabulary) -> bool:
    """An abbreviation with a word after it is a standard place with an order of the variant's own."""
    first = place.split()[0]
    return bool(standard.best(place, Role.PLACE, SIMILAR) or (len(first) == 3 and standard.best(first, Role.PLACE, 0)))


def _powers(text: str, standard: Vocabulary) -> list[str]:
    """The names that head units. Where some have a player beside them, the rest are not powers."""
    headings = list(_POWER.finditer(text))
    has_players = sum("(" in heading.group() for heading in headings) >= _FEWEST_POWERS
    names = (heading[1] for heading in headings if "(" in heading.group() or not has_players)
    powers = dict.fromkeys(standard.best(name, Role.POWER, 0) or name.title() for name in names)
    return [name for name in powers if not _heads_something_else(name, standard)]


def _heads_something_else(name: str, standard: Vocabulary) -> bool:
    return any(standard.best(name, role, 0) for role in (Role.ZONE, Role.KEYWORD, Role.SEASON, Role.HEADING))


def _leading_orders(paragraph: str) -> Iterator[re.Match[str]]:
    """The run of orders under a power's heading. In the prose after it, "a chance to win" is no order."""
    end = 0
    for order in _ORDER.finditer(paragraph):
        if order.start() - end > _WIDEST_GAP or _NEW_SENTENCE.search(paragraph, end, order.start()):
            return
        end = order.end()
        yield order
