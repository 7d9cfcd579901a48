"""The stages that lead from stored pages to a catalogue, in order."""

from collections.abc import Mapping

from corpus.catalogue import Catalogue
from corpus.decisions import Document
from corpus.overrides import Overrides
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.house_rules import checked_settings
from dipzine.pipeline.identifying import identify
from dipzine.pipeline.linking import link_changed_games
from dipzine.pipeline.mastheads import catalogue_documents
from dipzine.pipeline.notices import mark_notices
from dipzine.pipeline.people import link_changed_people
from dipzine.pipeline.records import file_records
from dipzine.pipeline.replaying import replay_games
from dipzine.pipeline.statements import extract_statements
from extract.source import IssueRef


def derive(
    batch: Batch, catalogue: Catalogue, documents: Mapping[str, Document], known: Mapping[str, IssueRef] | None = None
) -> None:
    """Make the catalogue hold what follows from these documents alone. `known` is as for `identify`."""
    settings, overrides = checked_settings(batch.folder.settings), Overrides.of(batch.folder.decisions.entries())
    catalogue.remove_documents(catalogue.document_keys().keys() - documents.keys())
    catalogue_documents(batch, catalogue, documents)
    identify(batch.folder, catalogue, documents, overrides, known or {})
    extract_statements(batch, catalogue, documents, settings)
    linked = link_changed_games(batch, catalogue, documents, overrides)
    replay_games(batch, catalogue, documents, settings, linked, overrides)
    file_records(batch, catalogue, documents)
    mark_notices(catalogue)
    link_changed_people(catalogue, overrides)
