"""The archivist's word on each finding."""

from collections.abc import Iterable, Mapping

from corpus.changes import Review
from corpus.folder import Folder
from dipzine.queries.finding_ids import FindingIds, finding_id
from dipzine.wording import phase_title
from replay.history import Finding

__all__ = ["CONFIRMED", "DISMISSED", "Review", "finding_id", "finding_title", "reviews", "upheld"]

CONFIRMED, DISMISSED = "confirmed", "dismissed"


def finding_title(finding: Finding) -> str:
    return f"{finding.game}, {phase_title(finding.phase)}"


def reviews(folder: Folder, ids: FindingIds | None = None) -> Mapping[str, Review]:
    """The latest review of each finding that has one, by `finding_id`.

    A review follows its finding to a new id. If the verdict has changed, only a dismissal follows.
    """
    entries = [entry for entry in folder.decisions.entries() if isinstance(entry, Review)]
    if not entries:
        return {}
    ids, said = ids or FindingIds(folder), {}
    for entry in entries:
        if id := ids.now(entry.finding):
            if entry.status == DISMISSED or ids.same_verdict(entry.finding):
                said[id] = entry
        elif entry.status == DISMISSED and not ids.was_ever_seen(entry.finding):
            # The record of its id is lost, and only its season is known.
            in_season = [id for id, finding in ids.findings.items() if finding_title(finding) == entry.about]
            said |= dict.fromkeys(in_season if len(in_season) == 1 else (), entry)
    return said


def upheld(findings: Iterable[Finding], said: Mapping[str, Review]) -> tuple[Finding, ...]:
    """The findings that have not been dismissed."""
    dismissed = {id for id, review in said.items() if review.status == DISMISSED}
    return tuple(finding for finding in findings if not dismissed or finding_id(finding) not in dismissed)
