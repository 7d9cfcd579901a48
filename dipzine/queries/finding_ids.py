"""Findings' ids, and which of today's findings an old id means."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from corpus.decisions import Accession
from corpus.finding_records import FindingRecord, read_records, write_records
from corpus.folder import Folder
from dipzine.keys import key_of
from replay.history import Finding

Names = Mapping[str, Sequence[str]]


def finding_id(finding: Finding) -> str:
    """A finding's id. It comes from the game, season, verdict and provinces, and not from the file or the wording."""
    return _id(_record(finding), finding.game)


class FindingIds:
    """Today's `findings` by id. `former` leads to those ids from every other that a finding has had."""

    def __init__(self, folder: Folder) -> None:
        with folder.catalogue() as catalogue:
            self.findings = {finding_id(finding): finding for finding in catalogue.findings()}
            names = {game.id: game.names for game in catalogue.game_summaries()} if self.findings else {}
        self.kept = read_records(folder.finding_records)
        self.records = _with_today(self.kept, self.findings, names, _has_page_ids(folder))
        self.former: dict[str, str] = {}
        self._verdicts: dict[str, str] = {}
        for old, record, new in _successions(self.records, self.findings, names):
            if old not in self.findings and old not in self.former:
                self.former[old], self._verdicts[old] = new, record.verdict

    def now(self, id: str) -> str | None:
        """Today's id of the finding that has or had this one."""
        return id if id in self.findings else self.former.get(id)

    def same_verdict(self, id: str) -> bool:
        """Whether the finding that had this id still has the verdict that it had then."""
        return id in self.findings or self._verdicts[id] == self.findings[self.former[id]].verdict

    def was_ever_seen(self, id: str) -> bool:
        return id in self.records or any(id in record.page_ids for record in self.records.values())


def keep_records(folder: Folder) -> None:
    """Store the records of today's findings beside those of the earlier ones. The caller holds the lock."""
    ids = FindingIds(folder)
    if ids.records != ids.kept:
        write_records(folder.finding_records, ids.records)


def _record(finding: Finding) -> FindingRecord:
    provinces = tuple(sorted(finding.provinces))
    return FindingRecord(finding.game, finding.phase, finding.verdict.value, finding.fault.value, provinces)


def _id(record: FindingRecord, game: str) -> str:
    return key_of(game, record.phase, record.verdict, record.fault, record.provinces)[:12]


def _has_page_ids(folder: Folder) -> bool:
    """Whether the archive is older than batches, and so may have given out ids of the older kind."""
    return next((not entry.batch for entry in folder.decisions.history() if isinstance(entry, Accession)), False)


def _page_ids(finding: Finding, games: Iterable[str]) -> set[str]:
    where, what = finding.source, (finding.phase, finding.verdict, finding.fault, sorted(finding.provinces))
    return {key_of(where.sha256, where.page, game, *what)[:12] for game in games}


def _with_today(
    kept: Mapping[str, FindingRecord], findings: Mapping[str, Finding], names: Names, page_ids: bool
) -> dict[str, FindingRecord]:
    """The records, with those of today's findings added or brought up to date."""
    seasons = defaultdict(list)
    for id, finding in findings.items():
        seasons[finding.game, finding.phase].append(id)
    records = dict(kept)
    for id, finding in findings.items():
        ids = _page_ids(finding, (finding.game, *names.get(finding.game, ()))) if page_ids else set()
        ids.update(kept[id].page_ids if id in kept else ())
        beside = tuple(other for other in seasons[finding.game, finding.phase] if other != id)
        records[id] = replace(_record(finding), beside=beside, page_ids=tuple(sorted(ids)))
    return records


def _successions(
    records: Mapping[str, FindingRecord], today: Collection[str], names: Names
) -> Iterator[tuple[str, FindingRecord, str]]:
    """Each other id with its record, and the id of the finding that it means today."""
    seasons = defaultdict(list)
    for id in today:
        record = records[id]
        yield from ((old, record, id) for old in record.page_ids)
        for game in (record.game, *names.get(record.game, ())):
            seasons[game, record.phase].append(id)
            yield _id(record, game), record, id
    for id, record in records.items():
        if id not in today and (heir := _heir(record, seasons[record.game, record.phase], records)):
            yield from ((old, record, heir) for old in (id, *record.page_ids))


def _heir(gone: FindingRecord, season: Sequence[str], records: Mapping[str, FindingRecord]) -> str | None:
    """The finding of the season that is most like one that has gone, unless it is as like one that stood beside it."""
    others = [records[id] for id in gone.beside if id in records]
    likeness = {id: _likeness(records[id], gone) for id in season}
    heirs = [id for id in season if likeness[id] > max((_likeness(records[id], each) for each in others), default=0)]
    return max(heirs, key=likeness.__getitem__, default=None)


def _likeness(one: FindingRecord, other: FindingRecord) -> float:
    """Nothing if two findings share no province; more for each that they share, and for a like fault."""
    ours, theirs, same_fault = set(one.provinces), set(other.provinces), one.fault == other.fault
    shared = len(ours & theirs) / len(ours | theirs) if ours or theirs else float(same_fault)
    return shared and shared + same_fault
