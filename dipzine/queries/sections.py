"""What each stretch of an issue is, and whether its zine repeats it."""

from corpus.catalogue import Catalogue
from corpus.folder import Folder
from dipzine.queries.issues import find_issue
from extract.records.kinds import Paragraphs, Section
from link.notices import with_notices


def sections_in(catalogue: Catalogue, document: str) -> list[Section]:
    """In order of page and line."""
    facts = catalogue.facts
    sections, paragraphs = facts.of(document, "sections", Section), facts.of(document, "paragraphs", Paragraphs)
    return with_notices(sections, paragraphs, catalogue.notices(document))


def sections_of(folder: Folder, issue: str) -> list[Section]:
    found = find_issue(folder, issue)
    with folder.catalogue() as catalogue:
        return sections_in(catalogue, found.id)
