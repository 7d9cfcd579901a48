"""From a typed word to the terms of the index: those that fit its wildcards, OCR's slips of it, and respellings."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from search.conditions import Condition, Word, phrase, respelt, sought
from search.engine import Engine
from search.ledger import Ledger
from search.queries import is_pattern
from search.words import shape

MOST_FITS = 200
MOST_SLIPS = 50
_MOST_WEIGHED = 2000
# Tantivy cannot take more alternatives than this for one place in a phrase.
_MOST_BYTES = 900
_SHAPES = frozenset(shape("abcdefghijklmnopqrstuvwxyz0123456789"))


class Speller:
    """`too_wide` collects the patterns that fit more terms than were searched for."""

    def __init__(self, engine: Engine, ledger: Ledger) -> None:
        self._engine, self._ledger = engine, ledger
        self._fits: dict[str, list[str]] = {}
        self._slips: dict[str, list[str]] = {}
        self._frequencies: dict[str, int] = {}
        self.too_wide: set[str] = set()

    def exact(self, condition: Condition) -> Condition:
        return respelt(condition, self._fitting, excluded=True)

    def tolerant(self, condition: Condition) -> Condition:
        """The condition with OCR's likely slips of each word added. Words under a NOT stay as they are."""

        def widened(word: Word, alone: bool) -> Word:
            own = sorted(self._fitting(word, alone))
            more = [slip for term in sorted(word) for slip in self._slips_of(term)]
            return frozenset([*own, *more] if alone else _within_bytes([*own, *more]))

        return self.exact(respelt(condition, widened, excluded=False))

    def breadth(self, condition: Condition) -> int:
        """How many entries of the index a search for this reads."""
        return sum(self._frequency(term) for each in sought(condition) for word in each.words for term in word)

    def respellings(self, term: str) -> list[str]:
        """Much commoner words that a rare one may be a mistake for, the likeliest first."""
        if len(term) < 4 or not term.isalpha() or (own := self._passages_with(term)) > 2:
            return []
        ends = [self._ledger.words_like(f"{start}*", _MOST_WEIGHED) for start in (term[:3], term[:5])]
        known = {*self._alike(term), *ends[0], *ends[1]} - {term}
        close = process.extract(term, sorted(known), scorer=OSA.distance, score_cutoff=1 + (len(term) > 5), limit=200)
        merits = {other: self._frequency(other) / 8**distance for other, distance, _ in close}
        likeliest = sorted(merits, key=lambda other: (-merits[other], other))[:6]
        return [o for o in likeliest if self._frequency(o) > 3 * own and merits[o] > merits[likeliest[0]] / 4]

    def _fitting(self, word: Word, alone: bool) -> Word:
        patterns = sorted(filter(is_pattern, word))
        fits = [*sorted(word.difference(patterns)), *(fit for pattern in patterns for fit in self._fits_of(pattern))]
        kept = fits if alone else _within_bytes(fits)
        if len(kept) < len(fits):
            self.too_wide.update(patterns)
        return frozenset(kept)

    def _fits_of(self, pattern: str) -> list[str]:
        if pattern not in self._fits:
            # A closing question mark may be only punctuation.
            forms = {pattern, pattern.rstrip("?")}
            fits = {fit for form in forms for fit in self._ledger.words_like(form, _MOST_WEIGHED)}
            self._fits[pattern] = self._commonest(fits)[:MOST_FITS]
            if len(fits) > MOST_FITS:
                self.too_wide.add(pattern)
        return self._fits[pattern]

    def _slips_of(self, term: str) -> list[str]:
        """What OCR may have made of a term. Short words and numbers have too many true neighbours to be guessed at."""
        term = term.rstrip("?")
        if len(term) < 5 or not term.isalpha():
            return []
        if term not in self._slips:
            self._slips[term] = self._guess_slips(term)
        return self._slips[term]

    def _guess_slips(self, term: str) -> list[str]:
        most = 2 + (len(term) > 8)
        close = process.extract(term, self._alike(term), scorer=OSA.distance, score_cutoff=most, limit=4 * MOST_SLIPS)
        own, slips = self._passages_with(term), []
        for other, distance, _ in close:
            looks_alike = shape(term) == shape(other)
            is_too_far = not looks_alike and distance > (2 if len(term) > 7 else 1)
            if other == term or is_too_far or other in _common_words():
                continue
            rare = _too_common_for_a_slip(own, looks_alike=looks_alike)
            if self._frequency(other) < rare or self._passages_with(other) < rare:
                slips.append(other)
        return self._commonest(slips)[:MOST_SLIPS]

    def _alike(self, term: str) -> list[str]:
        """The terms whose shape is at most one slip from this one's."""
        own = shape(term)
        letters = _SHAPES.union(own)
        near: set[str] = set()
        for head, tail in ((own[:at], own[at:]) for at in range(len(own) + 1)):
            near.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
            near.update(head + letter + rest for letter in letters for rest in (tail, tail[1:]))
        return self._ledger.words_shaped(near)

    def _commonest(self, terms: Iterable[str]) -> list[str]:
        return sorted(filter(self._frequency, terms), key=lambda term: (-self._frequency(term), term))

    def _frequency(self, term: str) -> int:
        if term not in self._frequencies:
            self._frequencies[term] = self._engine.frequency(term)
        return self._frequencies[term]

    def _passages_with(self, term: str) -> int:
        """How many passages have a term: exactly if it is rare, where one indexed twice could tip the balance."""
        frequency = self._frequency(term)
        return self._engine.count(phrase([term])) if 0 < frequency < 50 else frequency


def _too_common_for_a_slip(own: int, *, looks_alike: bool) -> float:
    """In how many passages a word is one in its own right, beside a typed one that is in `own`: Radley, by Bradley."""
    if looks_alike:
        return max(6, min(own, 10 + own / 10))
    return max(3, min(own / 2, 5 + own / 20))


@cache
def _common_words() -> frozenset[str]:
    """Everyday words, which are no slips even where an archive is too small to show it."""
    return frozenset(Path(__file__).with_name("common_words.txt").read_text("utf-8").split())


def _within_bytes(terms: list[str]) -> list[str]:
    size = 0
    return [term for term in terms if (size := size + len(term.encode())) <= _MOST_BYTES]
