"""An archive pipeline for postal Diplomacy zines. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpus.catalogue import GameSummary, Issue
    from corpus.errors import ArchiveError
    from dipzine.archive import Archive
    from dipzine.decisions.files import Provenance
    from dipzine.maintenance.backups import Backup
    from dipzine.maintenance.verifying import Verification
    from dipzine.pipeline.one_report import adjudicate
    from dipzine.pipeline.results import IngestPlan, IngestReport, NotFound, Progress
    from dipzine.queries.changes import Change
    from dipzine.queries.people import Career
    from dipzine.queries.review_queue import QueueItem
    from dipzine.queries.reviews import finding_id
    from dipzine.queries.zines import Holdings, Zine
    from extract.records.kinds import Opening, Publisher
    from extract.records.places import mask_contacts
    from extract.source import Source
    from ingest.errors import MissingProgram, UnreadableFile
    from ingest.options import Limits
    from link.missing import Wanted
    from link.people import Person
    from replay.history import Finding, Game, Verdict
    from replay.stats import Statistics
    from search.results import Hit, SearchResults

__all__ = [
    "Archive",
    "ArchiveError",
    "Backup",
    "Career",
    "Change",
    "Finding",
    "Game",
    "GameSummary",
    "Hit",
    "Holdings",
    "IngestPlan",
    "IngestReport",
    "Issue",
    "Limits",
    "MissingProgram",
    "NotFound",
    "Opening",
    "Person",
    "Progress",
    "Provenance",
    "Publisher",
    "QueueItem",
    "SearchResults",
    "Source",
    "Statistics",
    "UnreadableFile",
    "Verdict",
    "Verification",
    "Wanted",
    "Zine",
    "adjudicate",
    "finding_id",
    "mask_contacts",
]

# Each name is imported when it is first used, so that the command line starts quickly.
_HOMES = {
    "corpus.catalogue": "GameSummary Issue",
    "corpus.errors": "ArchiveError",
    "dipzine.archive": "Archive",
    "dipzine.maintenance.backups": "Backup",
    "dipzine.decisions.files": "Provenance",
    "dipzine.maintenance.verifying": "Verification",
    "dipzine.queries.changes": "Change",
    "dipzine.queries.review_queue": "QueueItem",
    "dipzine.queries.reviews": "finding_id",
    "dipzine.pipeline.one_report": "adjudicate",
    "dipzine.pipeline.results": "IngestPlan IngestReport NotFound Progress",
    "extract.source": "Source",
    "ingest.errors": "MissingProgram UnreadableFile",
    "ingest.options": "Limits",
    "link.missing": "Wanted",
    "link.people": "Person",
    "dipzine.queries.people": "Career",
    "dipzine.queries.zines": "Holdings Zine",
    "extract.records.kinds": "Opening Publisher",
    "extract.records.places": "mask_contacts",
    "replay.stats": "Statistics",
    "replay.history": "Finding Game Verdict",
    "search.results": "Hit SearchResults",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'dipzine' has no attribute {name!r}")
