"""A GM's notes that may correct an earlier report. The replay decides, by what changed, whether one does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from extract.costs import LEGIBLE, PLAIN
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Role, Vocabulary
from extract.reports.endings import power_named
from extract.reports.grammar import Slot
from extract.reports.lattice import WORD
from extract.reports.orders import Passage, read_order
from extract.reports.prose import LONGEST, Prose
from extract.reports.season_headings import seasons_in
from extract.statements import Erratum, PrintedOrder

_ADMITS = re.compile(
    r"(?i)\bcorrect(?:ions?|ed)\b|\berrat(?:um|a)\b|\b(?:errors?|mistakes?|goof\w*|slip|blunder\w*|gaffe|oops"
    r"|mea culpa)\b"
    r"|\bI (?:erred|misadjudicated|overlooked|missed|forgot|misread|mislaid|neglected|failed to)\b|\bis changed to\b"
    r"|\bshould (?:not )?have\b|\b(?:wrongly|incorrectly|mistakenly|apolog\w+|not allowed|my fault)\b"
    r"|\b(?:w(?:as|ere) wrong|made a mess|(?:messed|screwed|fouled) up|boo-?boo)\b"
)
# A slip in the printing changes no ruling.
_OF_THE_PRINTING = re.compile(r"(?i)\b(?:typo\w*|misprint\w*|mistyp\w+|capitali[sz]\w+|(?:to|the) underlin\w+|maps?)\b")
_SUCCEEDED = re.compile(
    r"(?i)\b(?:should(?: have)?|did|does|in fact|actually) (?:succeed|work)|\bsucceed(?:s|ed)\b|\bnot "
    r"(?:have )?fail|\bnot have been underlined"
)
_FAILED = re.compile(
    r"(?i)\bnot (?:have )?(?:succeed|work)|\bshould have (?:failed|bounced|been "
    r"(?:underlined|stood off))|\bfail(?:s|ed)\b"
)
_REPLACES = re.compile(r"(?i)(?:changed to|should (?:have )?read|should have been|was really|ordered|orders as)\W*$")


def find_errata(flow: Flow, words: Vocabulary, paragraphs: Iterable[Prose]) -> Iterator[Erratum]:
    for prose in paragraphs:
        admits = bool(_ADMITS.search(prose.text))
        game = (prose.named if admits else None) or (None if prose.ids else prose.under)
        if game is None or prose.is_press or prose.in_report:
            continue
        tokens = WORD.findall(prose.text)
        provinces = _provinces(prose.text, words)
        powers = {power for word in tokens if word[0].isupper() and (power := power_named(word, words))}
        if provinces or (admits and powers):
            season = next(seasons_in(prose.text, words), None)
            yield Erratum(
                game=game,
                source=flow.source(prose.start, prose.start + len(prose.text)),
                season=season.season if season else None,
                year=season.year if season else None,
                provinces=tuple(sorted(provinces)),
                orders=tuple(_orders(Passage(flow, words, prose.start, prose.text[:LONGEST]))) if admits else (),
                powers=tuple(sorted(powers)),
                admits=admits,
                of_the_printing=bool(_OF_THE_PRINTING.search(prose.text)),
            )


def _provinces(text: str, words: Vocabulary) -> set[str]:
    """The provinces that a paragraph names: with a capital, or in an order."""
    names = re.findall(r"\b(?=([A-Z]\w{2,}))|\b(?=([A-Z]\w+\.? [A-Z]\w+))|\b(?=([A-Z]\w+ of [A-Z]\w+))", text)
    names += re.findall(r"\b[afAF] (\w{3})\b(?: ?[-–] ?(\w{3})\b)?()", text)
    senses = (words.exact(re.sub(r"\W", "", name.lower())) for found in names for name in found if name)
    return {code for sense in senses for code, cost in sense.get(Role.PLACE, {}).items() if cost <= PLAIN}


def _orders(passage: Passage) -> Iterator[PrintedOrder]:
    """The orders that a note says should have stood, with their results."""
    text = passage.text
    entries = [
        entry
        for entry in passage.entries()
        if (kind := entry.get(Slot.KIND)) and (origin := entry.get(Slot.ORIGIN)) and kind.cost + origin.cost <= LEGIBLE
    ]
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        said = re.split(r"[.;]", text[entry.end : following.start if following else None])[0]
        failed = _result(said)
        if failed is not None or _REPLACES.search(text[max(0, entry.start - 30) : entry.start]):
            yield from (replace(order, failed=failed) for order in read_order(passage, entry) if order.verbs)


def _result(said: str) -> bool | None:
    """Whether the words after an order say that it failed."""
    if _SUCCEEDED.search(said) and not re.search(r"(?i)not (?:have )?succ", said):
        return False
    return True if _FAILED.search(said) else None
