"""A typed query to a condition. Whatever is typed, something sensible is searched for, and `help` says what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from search.conditions import Condition, Either, Every, Near, Phrase, Word, phrase
from search.words import spans, terms

MOST_CHARACTERS = 1000
MOST_WORDS = 32
MOST_WILDCARDS = 4
MOST_BRACKETS = 10
USUAL_DISTANCE, MOST_DISTANCE = 10, 100

_OPERATOR = r"(?:AND|OR|NOT|NEAR(?:/[^\s\"()]*)?)(?![^\s\"()])"
# Brackets within a word are part of it, as in F(Ska) and StP(nc).
_PLACE = rf"(?!{_OPERATOR})[^\s\"()]+(?:\([^\s\"()]*\)[^\s\"()]*)*"
_SPACED = rf"(?:{_PLACE}|\(\w+\)[^\s\"()]*)"
_PIECES = re.compile(
    r'"(?P<quoted>[^"]*)(?P<closed>"(?:~(?P<slop>\d{1,9}))?)?'
    rf"|(?P<operator>{_OPERATOR}|[()]|(?<![^\s(])-(?=[^\W\d_]|[\"(]))"
    # An order and an issue number are phrases without their quotation marks.
    rf"|(?:[AF] |[af] (?=[a-z]{{3}}-)){_SPACED}(?: ?[-–] ?{_SPACED}| [SC] [AF] {_SPACED}| H\b)*"
    rf"|(?i:no|nr|vol|issue|number)\.? +#?(?=\d){_PLACE}"
    rf"|{_PLACE}"
)
_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))


@dataclass(frozen=True, slots=True)
class Parsed:
    """`condition` is None if there is nothing to search for. Its terms may hold the wildcards * and ?."""

    condition: Condition | None
    help: str | None = None


class _Malformed(Exception):
    pass


class _Token(NamedTuple):
    operator: str = ""
    operand: Condition | None = None


def parse(text: str) -> Parsed:
    parser = _Parser(text)
    condition: Condition | None
    try:
        condition = parser.whole()
    except _Malformed as error:
        operands = tuple(token.operand for token in parser.tokens if token.operand)
        condition = Every(operands) if operands else None
        parser.notes.append(f"{error}{' The words were searched for without the operators.' if operands else ''}")
    if condition is None and text.strip() and not parser.notes:
        parser.notes.append("The query has no letters or figures. Punctuation is not searched for.")
    return Parsed(condition, " ".join(dict.fromkeys(parser.notes)) or None)


def is_pattern(term: str) -> bool:
    return "*" in term or "?" in term


class _Parser:
    """From the loosest to the tightest: OR, AND (or nothing), NOT, NEAR."""

    def __init__(self, text: str) -> None:
        self.notes: list[str] = []
        self._words = self._wildcards = self._at = 0
        if len(text) > MOST_CHARACTERS:
            self.notes.append(f"Only the first {MOST_CHARACTERS:,} characters were used.")
        self.tokens = list(self._tokens(" ".join(text[:MOST_CHARACTERS].translate(_QUOTES).split())))

    def whole(self) -> Condition | None:
        if not self.tokens:
            return None
        condition = self._either(0)
        if self._next is not None:
            raise _Malformed("A closing bracket has no opening one.")
        return condition

    def _tokens(self, text: str) -> Iterator[_Token]:
        for piece in _PIECES.finditer(text):
            if piece["operator"]:
                yield _Token("NOT" if piece[0] == "-" else piece[0])
                continue
            quoted = piece["quoted"] is not None
            if quoted and not piece["closed"]:
                self.notes.append("A quotation mark is not closed, so the phrase runs to the end.")
            words = list(self._terms(piece["quoted"] if quoted else piece[0]))
            kept = phrase(words[: MOST_WORDS - self._words])
            self._words += len(kept.words)
            if len(kept.words) > 1 and int(piece["slop"] or 0):
                within = self._distance(int(piece["slop"]) + 1)
                yield _Token(operand=Every(tuple(Near(pair, within) for pair in pairwise(kept.words))))
            elif kept.words:
                yield _Token(operand=kept)
            if len(kept.words) < len(words):
                self.notes.append(f"Only the first {MOST_WORDS} words were used.")
                return

    def _terms(self, text: str) -> Iterator[str]:
        for _, start, end in spans(re.sub(r"[*?]", "x", text)):
            pieces = re.split(r"([*?]+)", text[start:end])
            term = re.sub(r"\*+", "*", "".join(p if is_pattern(p) else "".join(terms(p)) for p in pieces))[:60]
            letters = re.sub(r"[*?]", "", term)
            if term != letters and (len(letters) < 2 or self._wildcards == MOST_WILDCARDS):
                if letters or "*" in term:
                    self.notes.append(
                        f"A wildcard needs two letters with it, as in ca*, and {MOST_WILDCARDS} words may have one. "
                        "The others were left out."
                    )
                term = letters
            self._wildcards += term != letters
            if term:
                yield term

    def _distance(self, asked: int) -> int:
        if asked > MOST_DISTANCE:
            self.notes.append(f"Words are near if they are at most {MOST_DISTANCE} apart, so that was used.")
        return min(asked, MOST_DISTANCE)

    @property
    def _next(self) -> str | None:
        """An operator, or nothing before an operand, or None at the end."""
        return self.tokens[self._at].operator if self._at < len(self.tokens) else None

    def _take(self, operator: str) -> bool:
        taken = self._next == operator
        self._at += taken
        return taken

    def _either(self, depth: int) -> Condition:
        parts = [self._every(depth)]
        while self._take("OR"):
            parts.append(self._every(depth))
        return parts[0] if len(parts) == 1 else Either(tuple(parts))

    def _every(self, depth: int) -> Condition:
        parts: list[Condition] = []
        without: list[Condition] = []
        while True:
            excluded = False
            while self._take("NOT"):
                excluded = not excluded
            (without if excluded else parts).append(self._near(depth))
            if not self._take("AND") and self._next in (None, "OR", ")"):
                return parts[0] if len(parts) == 1 and not without else Every(tuple(parts), tuple(without))

    def _near(self, depth: int) -> Condition:
        sides, pairs = [self._operand(depth)], []
        while (operator := self._next or "").startswith("NEAR"):
            distance = operator.partition("/")[2] if "/" in operator else str(USUAL_DISTANCE)
            if not re.fullmatch(r"0*[1-9][0-9]{0,8}", distance):
                raise _Malformed("NEAR takes a number of words, as in: Calhamer NEAR/5 rules.")
            self._at += 1
            sides.append(self._operand(depth))
            pairs.append(Near((_anchor(sides[-2]), _anchor(sides[-1])), self._distance(int(distance))))
        longer = [side for side in sides if not (isinstance(side, Phrase) and len(side.words) == 1)]
        return Every((*pairs, *longer)) if pairs else sides[0]

    def _operand(self, depth: int) -> Condition:
        before = self.tokens[self._at - 1].operator if self._at else ""
        if self._take("("):
            if depth == MOST_BRACKETS:
                raise _Malformed(f"Brackets may be {MOST_BRACKETS} deep.")
            inside = self._either(depth + 1)
            if not self._take(")"):
                raise _Malformed("A bracket is not closed.")
            return inside
        if self._next == "" and (operand := self.tokens[self._at].operand):
            self._at += 1
            return operand
        operator = before if before not in ("", "(") else self._next
        if operator in (None, ")"):
            raise _Malformed("Brackets go in pairs around words, as in: (convoy OR support) Calhamer.")
        where = "after it" if operator == "NOT" else "on each side"
        raise _Malformed(f"{operator} needs a word {where}, as in: convoy {operator} support.")


def _anchor(side: Condition) -> Word:
    """What NEAR measures from: a phrase's longest word, which is likely to be its rarest."""
    match side:
        case Phrase(words):
            return max(reversed(words), key=lambda word: len(min(word)))
        case Either(parts):
            return frozenset().union(*map(_anchor, parts))
    raise _Malformed("NEAR goes between words, phrases or choices, as in: (convoy OR support) NEAR/5 London.")
