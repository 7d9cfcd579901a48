"""An archive pipeline for postal Diplomacy zines. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dipzine.installation import require_own_packages

if TYPE_CHECKING:
    from corpus.catalogue import GameSummary, Issue
    from corpus.errors import ArchiveError
    from dipzine.archive import Archive
    from dipzine.errors import NotFound, WrongUsage
    from dipzine.maintenance.backups import Backup
    from dipzine.maintenance.verifying import Flaw, Verification
    from dipzine.pipeline.one_report import adjudicate
    from dipzine.pipeline.results import IngestPlan, IngestReport, PlannedFile
    from dipzine.progress import Problem, Progress, Stage
    from dipzine.queries.batches import Manifest
    from dipzine.queries.changes import Change
    from dipzine.queries.donations import ImportReport, Offer
    from dipzine.queries.issues import Provenance
    from dipzine.queries.people import Career
    from dipzine.queries.register_sheets import RegisterImportReport
    from dipzine.queries.review_queue import QueueItem, QueueKind
    from dipzine.queries.reviews import finding_id
    from dipzine.queries.zines import Holdings, Zine
    from dipzine.register.book import Register
    from dipzine.register.entries import RegisterEntry
    from dipzine.register.other_games import OtherGame
    from dipzine.register.rivals import Gamesmaster, Opponent
    from dipzine.register.standings import Standings
    from dipzine.register.statistics import Statistics
    from dipzine.register.timeline import TimelineYear
    from dipzine.register.variants import Variant
    from extract.contacts import mask_contacts
    from extract.records.kinds import (
        Article,
        ListEntry,
        Opening,
        Placing,
        Press,
        Publisher,
        Rating,
        Section,
        Unread,
        Winner,
    )
    from extract.source import Source
    from ingest.errors import MissingProgram, UnreadableFile
    from ingest.options import Limits
    from ingest.pages import Page
    from link.missing import Wanted
    from link.people import Person
    from link.people_groups import Join
    from replay.history import Finding, Game, Verdict
    from search.results import Hit, Occurrence, SearchResults

__all__ = [
    "Archive",
    "ArchiveError",
    "Article",
    "Backup",
    "Career",
    "Change",
    "Finding",
    "Flaw",
    "Game",
    "GameSummary",
    "Gamesmaster",
    "Hit",
    "Holdings",
    "ImportReport",
    "IngestPlan",
    "IngestReport",
    "Issue",
    "Join",
    "Limits",
    "ListEntry",
    "Manifest",
    "MissingProgram",
    "NotFound",
    "Occurrence",
    "Offer",
    "Opening",
    "Opponent",
    "OtherGame",
    "Page",
    "Person",
    "Placing",
    "PlannedFile",
    "Press",
    "Problem",
    "Progress",
    "Provenance",
    "Publisher",
    "QueueItem",
    "QueueKind",
    "Rating",
    "Register",
    "RegisterEntry",
    "RegisterImportReport",
    "SearchResults",
    "Section",
    "Source",
    "Stage",
    "Standings",
    "Statistics",
    "TimelineYear",
    "Unread",
    "UnreadableFile",
    "Variant",
    "Verdict",
    "Verification",
    "Wanted",
    "Winner",
    "WrongUsage",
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
    "dipzine.errors": "NotFound WrongUsage",
    "dipzine.maintenance.backups": "Backup",
    "dipzine.maintenance.verifying": "Flaw Verification",
    "dipzine.pipeline.one_report": "adjudicate",
    "dipzine.pipeline.results": "IngestPlan IngestReport PlannedFile",
    "dipzine.progress": "Problem Progress Stage",
    "dipzine.queries.batches": "Manifest",
    "dipzine.queries.changes": "Change",
    "dipzine.queries.donations": "ImportReport Offer",
    "dipzine.queries.issues": "Provenance",
    "dipzine.queries.people": "Career",
    "dipzine.queries.review_queue": "QueueItem QueueKind",
    "dipzine.queries.reviews": "finding_id",
    "dipzine.queries.zines": "Holdings Zine",
    "dipzine.queries.register_sheets": "RegisterImportReport",
    "dipzine.register.book": "Register",
    "dipzine.register.entries": "RegisterEntry",
    "dipzine.register.other_games": "OtherGame",
    "dipzine.register.rivals": "Gamesmaster Opponent",
    "dipzine.register.standings": "Standings",
    "dipzine.register.statistics": "Statistics",
    "dipzine.register.timeline": "TimelineYear",
    "dipzine.register.variants": "Variant",
    "extract.records.kinds": "Article ListEntry Opening Placing Press Publisher Rating Section Unread Winner",
    "extract.contacts": "mask_contacts",
    "extract.source": "Source",
    "ingest.errors": "MissingProgram UnreadableFile",
    "ingest.options": "Limits",
    "ingest.pages": "Page",
    "link.missing": "Wanted",
    "link.people": "Person",
    "link.people_groups": "Join",
    "replay.history": "Finding Game Verdict",
    "search.results": "Hit Occurrence SearchResults",
}

require_own_packages()


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'dipzine' has no attribute {name!r}")
