"""A catalogue with the withheld pages taken out, so that nothing worked out from it can tell of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress, groupby
from typing import Literal, TypeVar

from adjudicator.board import province_of
from corpus.catalogue import Catalogue, Issue
from corpus.facts import Facts
from dipzine.queries.reviews import CONFIRMED, Review, finding_id
from dipzine.queries.withheld import Withheld
from extract.contacts import mask_contacts
from extract.source import Source
from replay.history import Ending, Finding, Game, Gap, PhaseRecord, ReadOrder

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
    """Decides what the public may see. Only `issues` pass, so a file that arrives in a request waits for the next."""

    issues: Mapping[str, Issue]
    withheld: Withheld
    reviews: Mapping[str, Review]
    unreviewed: bool

    def shows(self, source: Source | None) -> bool:
        return source is None or (source.sha256 in self.issues and not self.withheld.covers(source))

    def game(self, game: Game) -> PublicGame | None:
        """The game without what is withheld, whose seasons become gaps; or None if nothing is left."""
        shown = list(map(self._shows_phase, game.phases))
        phases = list(compress(game.phases, shown))
        hidden = {record.phase for record in game.phases} - {record.phase for record in phases}
        findings = self._findings(finding for finding in game.findings if finding.phase not in hidden)
        has_end = all(shown[-1:])
        public = PublicGame(
            id=game.id,
            names=game.names,
            variant=game.variant,
            rules=game.rules,
            seats=tuple(seat for seat in game.seats if self.shows(seat.source)),
            phases=tuple(_fit_to_show(record, findings) for record in phases),
            superseded=tuple(_fit_to_show(record, ()) for record in filter(self._shows_phase, game.superseded)),
            gaps=(*game.gaps, *_hidden_seasons(game.phases, shown)) if phases else (),
            trail=tuple(stop for stop in game.trail if self.shows(stop.source)),
            ending=self._ending(game.ending),
            final_phase=game.final_phase if has_end else None,
            final_position=game.final_position if has_end else (),
            findings=findings,
        )
        is_empty = not any((public.seats, public.phases, public.trail, public.ending))
        return None if self.withheld and is_empty else public

    def _ending(self, ending: Ending | None) -> Ending | None:
        return ending if ending and self.shows(ending.source) else None

    def _findings(self, findings: Iterable[Finding]) -> tuple[PublicFinding, ...]:
        return tuple(filter(None, map(self.finding, findings)))

    def finding(self, finding: Finding) -> PublicFinding | None:
        """The finding with its id and review, or None if it is dismissed, withheld or not to be shown unreviewed."""
        id = finding_id(finding)
        review = self.reviews.get(id)
        accepted = review.status == CONFIRMED if review else self.unreviewed
        if not (accepted and self.shows(finding.source) and self.shows(finding.correction)):
            return None
        told = {field.name: getattr(finding, field.name) for field in fields(finding)}
        told["message"] = mask_contacts(finding.message)
        return PublicFinding(**told, id=id, review="confirmed" if review else "unreviewed")

    def _shows_phase(self, record: PhaseRecord) -> bool:
        return self.shows(record.source) and all(self.shows(order.source) for order in record.orders)


def _hidden_seasons(phases: Sequence[PhaseRecord], shown: Sequence[bool]) -> Iterator[Gap]:
    """A gap for each run of phases that is not shown."""
    for is_shown, run in groupby(zip(shown, phases, strict=True), key=lambda pair: pair[0]):
        moves = [record.phase for _, record in run if record.phase.endswith("M")]
        if moves and not is_shown:
            yield Gap(moves[0], moves[-1])


def concerns(order: ReadOrder, finding: Finding) -> bool:
    named = {province_of(word) for word in (order.order or "").split()}
    here, there = order.source, finding.source
    printed_there = (here.sha256, here.page, here.offset) == (there.sha256, there.page, there.offset)
    return printed_there or not named.isdisjoint(map(province_of, finding.provinces))


def _fit_to_show(record: PhaseRecord, findings: Iterable[Finding]) -> PhaseRecord:
    """The phase with addresses masked, and without any replay that contradicts the page and has no finding shown.

    Such a replay is an accusation too.
    """
    findings = [finding for finding in findings if finding.phase == record.phase]

    def fit(order: ReadOrder) -> ReadOrder:
        contradicts_page = order.published not in (None, order.replayed)
        if contradicts_page and not any(concerns(order, finding) for finding in findings):
            order = replace(order, replayed=None, reason=None)
        may_hold_address = (
            any(letter.isdigit() or letter in "@[" for letter in order.printed) or "(at)" in order.printed
        )
        if may_hold_address:
            order = replace(order, printed=mask_contacts(order.printed), note=order.note and mask_contacts(order.note))
        return order

    return replace(record, orders=tuple(map(fit, record.orders)))


class FilteredFacts(Facts):
    """The facts whose sources may be seen. `passes` decides for those that have no source."""

    def __init__(self, whole: Facts, public_filter: PublicFilter, passes: Callable[[object], bool]) -> None:
        self._db, self._filter, self._passes = whole._db, public_filter, passes

    def _decoded(self, record: type[T], where: str, *values: str) -> list[T]:
        return [
            fact
            for fact in super()._decoded(record, where, *values)
            if (self._filter.shows(source) if (source := getattr(fact, "source", None)) else self._passes(fact))
        ]


class FilteredCatalogue(Catalogue):
    """For working out people and zines, which read only the issues and the facts."""

    def __init__(self, issues: Iterable[Issue], facts: Facts) -> None:
        self._issues, self._facts = list(issues), facts

    @property
    def facts(self) -> Facts:
        return self._facts

    def issues(self) -> list[Issue]:
        return self._issues
