"""Holds back a file that seems to be no zine, such as a private letter, before anything is made of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from corpus.catalogue import Catalogue
from corpus.changes import Removal
from corpus.decisions import Accession, Document
from corpus.folder import Folder
from dipzine.pages.stored import stored_pages
from extract.mastheads.clues import MASTHEAD_WEIGHT, Masthead
from extract.mastheads.file_names import read_file_name
from extract.mastheads.reader import read_masthead
from ingest.pages import Page

_OPENING_LINES, _CLOSING_LINES = 25, 8
# With fewer words than this, a file is a page that could not be read, and not a letter.
_FEWEST_WORDS = 20
_LONGEST_LETTER = 30_000  # characters
_GREETING = re.compile(r"(?i)(?:my )?(?:dear(?:est)?|hi|hello|ch[eè]re?|liebe?r?|beste)\b[^.!?]{0,40}(?:[,:;–—-]|$)")
_FAREWELL = re.compile(
    r"(?i)(?:yours|sincerely|love|lots of love|(?:best|kind|warm(?:est)?) (?:wishes|regards)|regards|best|as ever|"
    r"all the best|cheers|take care)\b[^.!?]{0,30}$"
)


def hold_back_strays(folder: Folder, catalogue: Catalogue, documents: Mapping[str, Document]) -> dict[str, Document]:
    """Enter a removal for each new, screened file that seems to be no zine, and return the other documents.

    A file is held back only once, so undoing the removal lets it in for good.
    """
    log = folder.decisions
    screened = {entry.document for entry in log.entries() if isinstance(entry, Accession) and entry.screened}
    new = screened & documents.keys() - catalogue.document_keys().keys()
    kept = dict(documents)
    for id in sorted(new - log.rearranged() if new else ()):
        pages = [page for _, _, page in stored_pages(folder, documents[id]) if page]
        if doubt := doubt_about(documents[id], pages):
            log.append(Removal(id, kept.pop(id).name, doubt=doubt))
    return kept


def doubt_about(document: Document, pages: Sequence[Page]) -> str | None:
    """Why a file may be no zine, or None if it seems to be one."""
    if document.corrections:
        return None
    lines = [line for page in pages for line in page.lines if line.text.strip()]
    greeting = next((at for at, line in enumerate(lines[:_OPENING_LINES]) if _GREETING.match(line.text.strip())), None)
    # What follows a greeting may name an issue, and pass for its masthead.
    head = pages if greeting is None else [replace(pages[0], lines=tuple(lines[:greeting]))]
    masthead = read_masthead(head, document.places)
    if _is_numbered_issue(masthead):
        return None
    takes_leave = any(_FAREWELL.match(line.text.strip()) for line in lines[-_CLOSING_LINES:])
    if sum(len(line.text) for line in lines) < _LONGEST_LETTER and (greeting is not None or takes_leave):
        return "It has no masthead, and it reads like a letter."
    came_in_a_folder = all(len(place) > 1 for place in document.places)
    has_words = sum(len(line.text.split()) for line in lines) >= _FEWEST_WORDS
    is_vouched_for = masthead.games or document.zine or read_file_name(document.name).number
    if came_in_a_folder and has_words and not is_vouched_for:
        return "It has no masthead, no issue number and no game."
    return None


def _is_numbered_issue(masthead: Masthead) -> bool:
    """Whether the file prints its own title and number. A letter may have a heading, and may name another's issue."""
    has_title = any(clue.weight >= MASTHEAD_WEIGHT for clue in masthead.titles)
    return has_title and any(clue.of is None for clue in masthead.numbers)
