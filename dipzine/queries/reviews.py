"""Findings' permanent ids, and the archivist's word on each."""

from collections.abc import Iterable, Mapping

from corpus.changes import Review
from corpus.folder import Folder
from dipzine.keys import key_of
from replay.history import Finding

__all__ = ["CONFIRMED", "DISMISSED", "Review", "finding_id", "former_ids", "reviews", "upheld"]

CONFIRMED, DISMISSED = "confirmed", "dismissed"


def finding_id(finding: Finding) -> str:
    """A finding's permanent id. It outlasts new OCR and new wording, but not a change of verdict."""
    return _id(finding, finding.game)


def former_ids(finding: Finding, names: Iterable[str]) -> list[str]:
    """The ids that it had while its game went by these other names."""
    return [_id(finding, name) for name in names if name != finding.game]


def reviews(folder: Folder) -> Mapping[str, Review]:
    """The archivist's review of each finding that has one, by `finding_id`."""
    said = {entry.finding: entry for entry in folder.decisions.entries() if isinstance(entry, Review)}
    if said:
        with folder.catalogue() as catalogue:
            names = {game.id: game.names for game in catalogue.game_summaries()}
            for finding in catalogue.findings():
                for id in said.keys() & former_ids(finding, names.get(finding.game, ())):
                    said.setdefault(finding_id(finding), said[id])
    return said


def upheld(findings: Iterable[Finding], said: Mapping[str, Review]) -> tuple[Finding, ...]:
    """The findings that have not been dismissed."""
    dismissed = {id for id, review in said.items() if review.status == DISMISSED}
    return tuple(finding for finding in findings if not dismissed or finding_id(finding) not in dismissed)


def _id(finding: Finding, game: str) -> str:
    where = (finding.source.sha256, finding.source.page, game, finding.phase)
    return key_of(*where, finding.verdict, finding.fault, sorted(finding.provinces))[:12]
