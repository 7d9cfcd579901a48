"""Quick judgements of what a stretch of text is, made without parsing it."""

import re

from extract.parsing.vocabulary import Role, Vocabulary, squeeze
from extract.reports.asides import blanked, find_asides, has_order, opens_with_order
from extract.reports.lattice import WORD

_LONGEST_NOTICE = 200
_ZONE_FILLERS = re.compile(r"(?i)\b(?:for|after|at|end|as|of|corrected|revised|final)\b")
_OPENERS = {Role.NOTE, Role.KEYWORD}
_LONG_WORDS = (Role.KEYWORD, Role.HOLD, Role.AID, Role.NATION, Role.NOTE, Role.PLACE, Role.COAST, Role.UNIT, Role.UNITS)
_NOT_IN_REPORTS = {Role.PROSE, Role.FILLER, Role.SEASON, Role.ZONE, Role.VARIANT, Role.POWER}
_NOT_IN_REPORTS |= {Role.KIND_OF_GAME, Role.HEADING, Role.FROM}


def order_likeness(text: str, words: Vocabulary, first: int = 10) -> float:
    """The share of the first words that belong in a report, judged without parsing."""
    tokens = WORD.findall(text[: first * 14])[:first]
    known = 0.0
    for at, token in enumerate(tokens):
        roles = words.exact(token.lower()).keys()
        pairs = ("".join(tokens[max(0, at - 1) : at + 1]).lower(), "".join(tokens[at : at + 2]).lower())
        if (
            roles - _NOT_IN_REPORTS
            or token.lower() in words.parts
            or any(words.exact(pair) or (len(pair) > 5 and pair in words.beginnings) for pair in pairs)
        ):
            known += 0.5 if token in ("a", "I", "to") else 1
        elif Role.FILLER in roles:
            known += 0.5
        elif not roles and _garbled(token, words):
            known += 1
        elif token.islower() and (len(token) > 3 or Role.PROSE in roles):
            known -= 0.7
    return known / len(tokens) if tokens else 0.0


def opens_report(text: str, words: Vocabulary) -> bool:
    """Whether the text after a power's heading is its report: an order comes first, or after no more than a notice."""
    text = text.lstrip(" \t:;.")[:_LONGEST_NOTICE]
    if opens_with_order(text, words):
        return True
    clauses = re.split(r"[;:!\t]|\. ", text)
    opening = WORD.findall(clauses[0])[:1]
    is_notice = clauses[0].isupper() or any(words.exact(word.lower()).keys() & _OPENERS for word in opening)
    if not is_notice and "\t" not in text:
        return False
    rest = blanked(text, find_asides(text, words))
    return order_likeness(rest, words) >= 0.5 and (has_order(rest, words) or is_notice)


def _garbled(token: str, words: Vocabulary) -> bool:
    if len(token) <= 3:
        return not token.islower()
    if token[0].isupper() and not token.isupper() and not token[1:].islower():
        return len(token) <= 9
    return 5 <= len(token) <= 12 and any(words.best(token, role, 4) for role in _LONG_WORDS)


def is_player(text: str, words: Vocabulary) -> bool:
    """Whether text can be a name, as against a province, a note or an order."""
    text = re.split(r"\s[-–]\s", text)[0]
    tokens = WORD.findall(text)
    if not tokens or words.exact(squeeze(text)) or max(map(len, tokens)) < 3 or not any(t[0].isupper() for t in tokens):
        return False
    if len(tokens[0]) == 1 and text[1:2] not in (".", "'", "’"):
        return False
    if len(tokens) > 1 and len(tokens[0]) > 3 and any(words.best(tokens[0], r, 3) for r in (Role.UNIT, Role.UNITS)):
        return False
    strangers = [
        t for t in tokens if len(t) > 2 and not words.exact(t.lower()).keys() - _NOT_IN_REPORTS - {Role.NATION}
    ]
    return bool(strangers) and not words.best(text, Role.NOTE, 2.5) and not re.search(r"\d\d| \d\b", text)


def player_name(printed: str) -> str:
    """Given name first, without what follows the name."""
    parts = [part.strip() for part in re.split(r",|\s[-–]\s", " ".join(printed.split())) if part.strip()]
    if (
        len(parts) == 2
        and all(re.fullmatch(r"[A-Z][\w'.-]+", part) for part in parts)
        and parts[1] not in ("NMR", "Jr.")
    ):
        return f"{parts[1]} {parts[0]}"
    return parts[0]


def zone_named(text: str, words: Vocabulary) -> str | None:
    """The zone that a label names, as "Retreats" and "Final supply centres" do."""
    label = _ZONE_FILLERS.sub("", text)
    return words.best(text, Role.ZONE, 0) or words.best(label, Role.ZONE, 0.7 * len(squeeze(label)))
