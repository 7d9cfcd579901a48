"""Cuts passages into spaCy's tokens, with a token of their own for line ends and for gaps between columns."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from extract.records.tagging.passages import Passage
from extract.records.tagging.words import Word, describe

if TYPE_CHECKING:
    from spacy.language import Language

LINE, PARAGRAPH, GAP = "\n", "\f", "\t"
# Typists leave no space after these, or around a dash or a row of dots.
_INFIXES = (r"-{2,}|[–—]|\.{2,}|[,;:/()|#$£]|[¹²³⁴-⁹⁰*]+", r"(?<=\w)-(?=\d)|(?<=\d)-")
_MOST_WORDS_KEPT = 200_000


class Token(NamedTuple):
    """`passage` is a place in the passages that were cut. `is_stop` is spaCy's word for a function word."""

    start: int
    end: int
    word: Word
    passage: int
    is_stop: bool = False


@cache
def _english() -> "Language":
    import spacy  # Importing it takes over a second.
    from spacy.attrs import IS_SPACE, IS_STOP, LOWER, NORM  # type: ignore[import-not-found]
    from spacy.util import compile_infix_regex, compile_suffix_regex

    nlp = spacy.blank("en")
    # Each new word costs all of its attributes, and each word that the cache has no room for is cut again.
    vocab: Any = nlp.vocab
    vocab.lex_attr_getters = {each: vocab.lex_attr_getters[each] for each in (IS_SPACE, IS_STOP, LOWER, NORM)}
    nlp.tokenizer.max_cache_size = _MOST_WORDS_KEPT  # type: ignore[union-attr]
    nlp.tokenizer.infix_finditer = compile_infix_regex(_INFIXES).finditer  # type: ignore[union-attr]
    suffixes = [*(nlp.Defaults.suffixes or ()), r"[¹²³⁴-⁹⁰]+|=|-+"]
    nlp.tokenizer.suffix_search = compile_suffix_regex(suffixes).search  # type: ignore[union-attr]
    return nlp


def english() -> "Language":
    """A blank English pipeline. It keeps every word that it meets, so it is replaced now and then."""
    if len(_english().vocab) > _MOST_WORDS_KEPT:
        _english.cache_clear()
    return _english()


def is_function_word(text: str) -> bool:
    """Whether a text is one word such as `Also`, which has its capital only because it starts a sentence."""
    return text.istitle() and text.lower() in english().Defaults.stop_words


def tokenise(passages: Sequence[Passage]) -> list[Token]:
    tokens = []
    for at, passage in enumerate(passages):
        end = PARAGRAPH if passage.parted else LINE
        tokens.append(Token(passage.start, passage.start, Word(end, end, "", end), at))
        tokens += _cut(passage, at)
    return tokens


def _cut(passage: Passage, at: int) -> Iterator[Token]:
    # The tokenizer is slow on long runs with no space, which hold no field.
    text = re.sub(r"\S{50,}|\x00", lambda run: " " * len(run[0]), passage.text)
    text = re.sub(r"\n\s*|^[\s|]+", lambda space: " " * len(space[0]), text)
    after_gap = True
    for token in english().make_doc(text):
        start = passage.start + token.idx
        printed = passage.text[token.idx - 1 : token.idx + len(token)] if token.is_space else token.text
        is_gap = token.text in ("|", GAP) or token.text.startswith("....") or (token.is_space and _is_wide(printed))
        if is_gap and not after_gap:
            yield Token(start, start + len(token), Word(GAP, GAP, "", GAP), at)
        elif not (is_gap or token.is_space):
            word = describe(token.text)
            if token.is_stop and word.is_capitalised and not word.cue:
                word = word._replace(sort=f"stop{word.shape}")
            yield Token(start, start + len(token), word, at, token.is_stop)
        after_gap = is_gap or (after_gap and token.is_space)


def _is_wide(space: str) -> bool:
    return "\n" not in space and ("\t" in space or space.count(" ") > 2)
