"""One issue as a searchable PDF, as hOCR or as ALTO."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

from corpus.catalogue import Issue
from corpus.errors import ArchiveError
from corpus.files import replacing
from corpus.folder import Folder
from dipzine.exports.targets import outside
from dipzine.pages.stored import NO_LIMITS, stored_pages
from ingest.errors import UnreadableFile
from ingest.options import ReadOptions


def write_issue(
    folder: Folder, issue: Issue, target: Path, password: str | None, format_: Literal["pdf", "hocr", "alto"]
) -> None:
    """Write an issue's originals, with their stored text."""
    from ingest.outputs.alto import write_alto
    from ingest.outputs.writers import Original, write_hocr, write_searchable_pdf

    document, originals = folder.decisions.documents()[issue.id], []
    kept = list(stored_pages(folder, document))
    starts = [at for at, (_, original_page, _) in enumerate(kept) if original_page == 1 or not at]
    for part, (start, end) in zip(document.parts, pairwise([*starts, len(kept)]), strict=True):
        pages = [page and replace(page, number=original_page) for _, original_page, page in kept[start:end]]
        if not all(pages):
            raise ArchiveError(f"{issue.file} has pages that are not read yet. `dipzine ingest` reads them.")
        originals.append(Original(folder.originals.path(part.sha256), [page for page in pages if page], part.name))
    options, target = ReadOptions(password=password, limits=NO_LIMITS), outside(folder.root, target)
    try:
        with replacing(target) as draft, draft.open("wb") as file:
            write = {"pdf": write_searchable_pdf, "hocr": write_hocr, "alto": write_alto}[format_]
            write(originals, file, options, str(issue.ref))
    except UnreadableFile as error:
        raise UnreadableFile(f"{issue.file}: {error.cause}.") from error
