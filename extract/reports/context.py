"""The senses that a short word has only where it stands, such as T in `S T A Bul-Rum`."""

import re
from collections.abc import Iterator

from adjudicator.board import Power
from extract.costs import OTHER
from extract.parsing.vocabulary import Role, Vocabulary

# A role, its cost and the word's full form.
Sense = tuple[Role, float, str]

# Words that follow a unit as a rule, but open a list at the start of a clause.
_OPEN_A_LIST = dict.fromkeys(("r", "ret", "retreat", "retreats"), "retreat") | {"disband": "disband"}
_NOUN = re.compile(r"\s{1,12}(\w{5})\b")
_AFTER_AID = re.compile(r"(?i)(?<!\w)(?:s|c|supports?|convoys?) {1,2}\(?$")
_UNIT_FOLLOWS = re.compile(r"\)?\.? {1,2}[AFaf][ (]\w{3}")
_ARMY_FOLLOWS = re.compile(r"\.? [Aa][ (]\w{3}")
_AFTER_SEA = re.compile(r"(?i)(?<!\w)f[ (]\w{3,}(?: sea)?\)? $")
_PLACE_FOLLOWS = re.compile(r"\)? {1,2}\w{3}")
_CLAUSE_START = re.compile(r"(?:^|[:;.!\t\n])\s*$")
_HELPER = re.compile(r"(?i)(?:\(|[-–]\w{3}: )(?:[^()]{0,60}(?:[,;&]| and)\s+)?(?:[af]\s+)?[\w/]{3,}(?:\(\w\w\))?\s+$")
_ENDS_ORDER = re.compile(r"\)?(?:[,;.]|$| *\n)")
_ENDS_HELPER = re.compile(r"[),;]|\s+[\[(&]")


def senses_in_context(token: re.Match[str], words: Vocabulary) -> Iterator[Sense]:
    word = token.group()
    form = word.lower()
    if len(word) > 2 and form not in (*_OPEN_A_LIST, "con"):
        return
    before = token.string[max(0, token.start() - 80) : token.start()]
    after = token.string[token.end() : token.end() + 24]
    if form in _OPEN_A_LIST and _UNIT_FOLLOWS.match(after) and _CLAUSE_START.search(before):
        yield Role.KEYWORD, -2.0, _OPEN_A_LIST[form]
    # Constantinople does not stand between a fleet and an army with no hyphen or comma.
    if form == "con" and _ARMY_FOLLOWS.match(after) and _AFTER_SEA.search(before):
        yield Role.AID, 0.0, "convoy"
    if sense := _nation(form, before, after, words) or _remark(word, before, after) or _helper(form, before, after):
        yield sense
    elif word == "a" and (noun := _NOUN.match(after)) and words.best(noun[1], Role.UNIT, OTHER):
        # In "a flect", "a" is the article and not an army.
        yield Role.FILLER, -1.5, "the"


def _nation(form: str, before: str, after: str, words: Vocabulary) -> Sense | None:
    """`S T A Bul-Rum` supports the Turkish army."""
    power = words.best(form, Role.SHORT_POWER, 0) if len(form) == 1 else None
    if not power or not _AFTER_AID.search(before):
        return None
    names_unit = _UNIT_FOLLOWS.match(after) or (form not in "af" and _PLACE_FOLLOWS.match(after))
    return (Role.NATION, 0.0, Power(power).adjective.lower()) if names_unit else None


def _remark(word: str, before: str, after: str) -> Sense | None:
    """A unit's kind in brackets, which adds nothing, or a word for failure at the end of an order."""
    is_bracketed = before.endswith(" (") and after.startswith(")")
    if word in ("A", "F") and is_bracketed:
        return Role.FILLER, -1.5, "the"
    if not _ENDS_ORDER.match(after):
        return None
    if word == "no" and before.endswith(" - "):
        return Role.NOTE, -4.0, "fails"
    says_failed = (word == "f" and is_bracketed) or (word == "NO" and before.endswith(" "))
    return (Role.NOTE, 0.0, "fails") if says_failed else None


def _helper(form: str, before: str, after: str) -> Sense | None:
    """`A Par-Bur (A Mar S)` puts the verb last."""
    closes_helper = form in ("s", "c") and _ENDS_HELPER.match(after) and _HELPER.search(before)
    return (Role.HELPS, -1.0, f"helper{form}") if closes_helper else None
