"""Gathers the clues to which issue a file is, from every part of its pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from extract.game_ids import find_ids, in_full
from extract.mastheads.clues import Clues, Masthead, TitleClue
from extract.mastheads.dates import SEASONS
from extract.mastheads.file_names import read_file_name, read_folder_names
from extract.mastheads.head import read_head
from extract.mastheads.lines import without_ornaments
from extract.mastheads.page_headings import read_page_headings
from extract.mastheads.running_text import cited_numbers, find_editor, read_running_text
from extract.mastheads.titles import alike, title_key
from ingest.pages import Origin, Page

_PAGE_TRUST = (1.0, 0.7)  # The second page is read too, since the first may be only a cover.
_MOST_TITLES = 10
_SEASON_SOON = re.compile(rf"(?i).{{0,40}}?(?:{'|'.join(SEASONS)})")


def read_masthead(pages: Sequence[Page], places: Iterable[Sequence[str]] = ()) -> Masthead:
    """Read a file's clues. `places` are the paths that it came from, as folders and then a name."""
    printed = [lines for page in pages if (lines := _printed_lines(page))]
    text = "\n".join(line for lines in printed for line in lines)
    clues = Clues()
    for lines, trust in zip(printed, _PAGE_TRUST, strict=False):
        read_head(clues, lines, trust)
    read_page_headings(clues, printed[1:])
    read_running_text(clues, text)
    titles = _title_clues(clues, places, text)
    return Masthead(
        titles=titles,
        numbers=(*clues.numbers, *cited_numbers(text, {title_key(title.text) for title in titles})),
        dates=tuple(clues.dates),
        editor=find_editor(text),
        games=_games_played(text),
        scanned=any(page.origin is Origin.OCR for page in pages),
    )


def _printed_lines(page: Page) -> list[str]:
    return [text for line in page.lines if (text := without_ornaments(line.text))]


def _games_played(text: str) -> tuple[str, ...]:
    """The games whose number is followed by a season."""
    return tuple(sorted({in_full(found.id) for found in find_ids(text) if _SEASON_SOON.match(text, found.end)}))


def _title_clues(clues: Clues, places: Iterable[Sequence[str]], text: str) -> tuple[TitleClue, ...]:
    """The titles in the file's paths and the weightiest on its pages, each with how often the text has it."""
    weights = dict.fromkeys(_titles_in_paths(places), 0.0)
    weights |= sorted(clues.titles.items(), key=lambda item: -item[1])[:_MOST_TITLES]
    phrases = _count_phrases(text)
    return tuple(
        TitleClue(title, round(weight, 2), phrases[title_key(title)], _count_misreadings(title_key(title), phrases))
        for title, weight in weights.items()
    )


def _titles_in_paths(places: Iterable[Sequence[str]]) -> Iterator[str]:
    for place in places:
        for name in (read_file_name(place[-1]), read_folder_names(place[:-1])):
            if name.title:
                yield name.title


def _count_phrases(text: str) -> Counter[str]:
    """Count the key of every run of up to five words that starts with a capital."""
    words = re.findall(r"[^\W_]+|&", text)
    keys = {word: title_key(word) for word in set(words)}
    counts: Counter[str] = Counter()
    for at, word in enumerate(words):
        if word[0].isupper():
            key = ""
            for following in words[at : at + 5]:
                key += keys[following]
                counts[key] += 1
    return counts


def _count_misreadings(key: str, phrases: Counter[str]) -> int:
    close = process.extract(key, list(phrases), scorer=Levenshtein.distance, score_cutoff=len(key) // 4, limit=50)
    others = (phrase for phrase, _, _ in close if not phrase.startswith(key) and not key.startswith(phrase))
    return sum(phrases[phrase] for phrase in others if alike(key, phrase))
