"""Tells which documents the catalogue is behind on."""

from collections.abc import Mapping

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from dipzine.keys import key_of
from dipzine.pipeline.code_hashes import code_of

# The statements' code is here so that, when they must be redone, any page that has gone is read again first.
_MODULES = ("ingest.reader", "dipzine.pipeline.mastheads", "dipzine.pipeline.statements")


def document_key(document: Document) -> str:
    """A hash of all that the log says of a document, and of the code that reads it."""
    return key_of(document, *map(code_of, _MODULES))


def stale_documents(catalogue: Catalogue, documents: Mapping[str, Document]) -> list[Document]:
    """The documents that are new, or whose key has changed."""
    kept = catalogue.document_keys()
    return [document for id, document in documents.items() if kept.get(id) != document_key(document)]
