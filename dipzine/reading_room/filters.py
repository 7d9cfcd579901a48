"""What the public sees of a game: no address, and no ruling of ours that the archivist has not let stand."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal, TypeVar

from adjudicator.board import province_of
from corpus.catalogue import Catalogue, Issue
from corpus.facts import Facts
from dipzine.queries.finding_ids import FindingIds, finding_id
from dipzine.queries.reviews import CONFIRMED, Review
from dipzine.reading_room.quotes import Quotes
from extract.contacts import mask_contacts
from extract.source import Source
from replay.history import Finding, Game, PhaseRecord, ReadOrder, Sequel

T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicFinding(Finding):
    """A finding under its permanent id. One that the archivist has dismissed is never shown."""

    id: str
    review: Literal["confirmed", "unreviewed"]


@dataclass(frozen=True, slots=True)
class PublicGame(Game):
    """A game's history. A season that is withheld is one of its gaps."""

    findings: tuple[PublicFinding, ...] = ()


@dataclass(frozen=True, slots=True)
class PublicFilter:
    """Decides what the public may see. `ids` are of the whole archive's findings, to which `reviews` belong."""

    shows: Callable[[Source], bool]
    ids: FindingIds
    reviews: Mapping[str, Review]
    unreviewed: bool
    quotes: Quotes

    def game(self, game: Game) -> PublicGame:
        """The game with its addresses masked, and with only the findings that may be shown."""
        judged = [(finding, self.finding(finding)) for finding in game.findings]
        shown = tuple(public for _, public in judged if public)
        hidden = [finding for finding, public in judged if not public]

        def fit(records: Sequence[PhaseRecord]) -> tuple[PhaseRecord, ...]:
            return tuple(map(self._masked, _with_shown_rulings(records, shown, hidden)))

        told = {field.name: getattr(game, field.name) for field in fields(game)}
        return replace(
            PublicGame(**told),
            seats=tuple(replace(seat, name=mask_contacts(seat.name)) for seat in game.seats),
            phases=fit(game.phases),
            superseded=fit(game.superseded),
            findings=shown,
        )

    def finding(self, finding: Finding) -> PublicFinding | None:
        """The finding with its id and review, if it is shown."""
        if not (id := self.shown_id(finding)):
            return None
        told = {field.name: getattr(finding, field.name) for field in fields(finding)}
        told["message"] = self.quotes.within(finding.message, finding.source)
        return PublicFinding(**told, id=id, review="confirmed" if id in self.reviews else "unreviewed")

    def shown_id(self, finding: Finding) -> str | None:
        """A finding's id, or None if it is dismissed or not to be shown unreviewed.

        One that the withheld pages would settle or change is not shown either, since it would be a false accusation.
        """
        id = self.ids.now(finding_id(finding))
        if not id or not self.shows(finding.source) or not _agree(finding, self.ids.findings[id]):
            return None
        review = self.reviews.get(id)
        return id if (review.status == CONFIRMED if review else self.unreviewed) else None

    def _masked(self, record: PhaseRecord) -> PhaseRecord:
        def order(read: ReadOrder) -> ReadOrder:
            is_plain_order = read.order and not any(letter.isdigit() or letter in "@[(" for letter in read.printed)
            if is_plain_order:
                return read
            printed, note = self.quotes.masked(read.printed, read.source), read.note
            return replace(read, printed=printed, note=note and self.quotes.within(note, read.source))

        sources = [record.source, *(unread.source for unread in record.unread)]
        return replace(
            record,
            orders=tuple(map(order, record.orders)),
            unread=tuple(replace(each, text=self.quotes.masked(each.text, each.source)) for each in record.unread),
            chart=tuple(replace(row, printed=self.quotes.masked(row.printed, row.source)) for row in record.chart),
            unchecked=tuple(self.quotes.within(sentence, *sources) for sentence in record.unchecked),
        )


def _agree(public: Finding, whole: Finding) -> bool:
    """Whether the whole archive bears out what the public's pages seem to show."""
    is_same = (public.verdict, public.fault, {*public.provinces}) == (whole.verdict, whole.fault, {*whole.provinces})
    return is_same and (public.sequel is Sequel.CORRECTED) == (whole.sequel is Sequel.CORRECTED)


def concerns(order: ReadOrder, finding: Finding) -> bool:
    named = {province_of(word) for word in (order.order or "").split()}
    here, there = order.source, finding.source
    printed_there = (here.sha256, here.page, here.offset) == (there.sha256, there.page, there.offset)
    return printed_there or not named.isdisjoint(map(province_of, finding.provinces))


def _season(phase: str) -> str:
    """A phase without its kind, so that moves and their retreats go together."""
    return phase[:-1]


def _is_in(order: ReadOrder, record: PhaseRecord, findings: Iterable[Finding]) -> bool:
    return any(finding.phase == record.phase and concerns(order, finding) for finding in findings)


def _contradicts_page(record: PhaseRecord, shown: Sequence[Finding]) -> bool:
    """Whether the replay differs from a published result, and no finding that is shown says so."""
    differing = (o for o in record.orders if o.published and o.replayed and o.published != o.replayed)
    return any(not _is_in(order, record, shown) for order in differing)


def _with_shown_rulings(
    records: Sequence[PhaseRecord], shown: Sequence[Finding], hidden: Sequence[Finding]
) -> Iterator[PhaseRecord]:
    """The phases without any result or reason of the replay's that would accuse the GM, but for the findings shown.

    One ruling shows in the reasons of the orders around it, so all go from a season that is in dispute.
    """
    disputed = {_season(finding.phase) for finding in hidden}
    disputed |= {_season(record.phase) for record in records if _contradicts_page(record, shown)}

    def fit(order: ReadOrder, record: PhaseRecord) -> ReadOrder:
        is_vouched_for = _is_in(order, record, shown) and not _is_in(order, record, hidden)
        accuses = order.as_published and order.replayed and order.as_published != order.replayed
        if (accuses or _season(record.phase) in disputed) and not is_vouched_for:
            return replace(order, replayed=None, reason=None)
        return order

    return (replace(record, orders=tuple(fit(order, record) for order in record.orders)) for record in records)


class FilteredFacts(Facts):
    """The facts whose sources pass a test."""

    def __init__(self, whole: Facts, shows: Callable[[Source], bool]) -> None:
        self._db, self._shows = whole._db, shows

    def _decoded(self, record: type[T], where: str, *values: str) -> list[T]:
        facts = super()._decoded(record, where, *values)
        return [fact for fact in facts if not (source := getattr(fact, "source", None)) or self._shows(source)]


class FilteredCatalogue(Catalogue):
    """For working out zines, which read only the issues and the facts."""

    def __init__(self, issues: Iterable[Issue], facts: Facts) -> None:
        self._issues, self._facts = list(issues), facts

    @property
    def facts(self) -> Facts:
        return self._facts

    def issues(self) -> list[Issue]:
        return self._issues
