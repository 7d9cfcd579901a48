"""Opens word processors' files, which may have scans pasted in them. Libraries load only when a file needs them."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ingest.files.converters import as_docx
from ingest.files.styled import Typed
from ingest.formats import Format
from ingest.options import Limits

WITH_PICTURES = (Format.DOCX, Format.ODT, Format.OLD_WORD)


@contextmanager
def open_document(path: Path, format_: Format, limits: Limits) -> Iterator[tuple[Typed, Path]]:
    """What the file holds, and the package that has its scans."""
    if format_ is Format.ODT:
        from ingest.files.open_documents import read_odt

        yield read_odt(path, limits), path
        return
    from ingest.files.word_files import read_docx

    with as_docx(path, limits) if format_ is Format.OLD_WORD else nullcontext(path) as package:
        yield read_docx(package, limits), package
