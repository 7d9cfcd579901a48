"""Masks words that are quoted from a page. A piece of an address is known for one only by what stands around it."""

import re
from functools import lru_cache

from corpus.folder import Folder
from extract.contacts import MASK, mask_contacts
from extract.source import Source

_WORD = re.compile(r"[^\W_]+")
_QUOTED = re.compile(r'“[^”]*”|"[^"]*"')
# Characters of the page to look at, before a source and after it.
_BEFORE, _AFTER = 200, 400


class Quotes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._text = lru_cache(maxsize=16)(self._read)
        self.within = lru_cache(maxsize=50_000)(self._within)

    def masked(self, quote: str, *sources: Source) -> str:
        """The quote, without any word that is masked near its sources."""
        hidden = {word for source in sources for word in self._hidden_near(source, len(quote))}
        return _WORD.sub(lambda word: MASK * len(word[0]) if word[0] in hidden else word[0], mask_contacts(quote))

    def _within(self, sentence: str, *sources: Source) -> str:
        """A sentence of ours, with what it has in quotation marks masked."""
        return mask_contacts(_QUOTED.sub(lambda quote: self.masked(quote[0], *sources), sentence))

    def _hidden_near(self, source: Source, length: int) -> set[str]:
        text = self._text(source.sha256, source.page)[max(0, source.offset - _BEFORE) : source.offset + length + _AFTER]
        masked = mask_contacts(text)
        # Single letters are armies and fleets more often than they are parts of an address.
        return {word[0] for word in _WORD.finditer(text) if masked[word.start()] == MASK and len(word[0]) > 1}

    def _read(self, document: str, number: int) -> str:
        with self._folder.catalogue() as catalogue:
            return "".join(page.text for page in catalogue.pages(document, number))
