"""A catalogue with the withheld pages taken out, so that nothing worked out from it can tell of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from itertools import groupby
from typing import Literal, TypeVar

from adjudicator.board import province_of
from corpus.catalogue import Catalogue, Issue
from corpus.facts import Facts
from dipzine.queries.reviews import CONFIRMED, Review, finding_id
from dipzine.queries.withheld import Withheld
from extract.records.places import mask_contacts
from extract.source import Source
from replay.history import Finding, Game, Gap, PhaseRecord, ReadOrder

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
class Screen:
    """Only `issues` pass, so a file that arrives during a request waits for the next."""

    issues: Mapping[str, Issue]
    withheld: Withheld
    reviews: Mapping[str, Review]
    unreviewed: bool

    def shows(self, source: Source | None) -> bool:
        return source is None or (source.sha256 in self.issues and not self.withheld.covers(source))

    def game(self, game: Game) -> PublicGame | None:
        """The game without what is withheld, whose seasons become gaps; or None if nothing is left."""
        shown = list(map(self._shows_phase, game.phases))
        gaps = list(game.gaps)
        for is_shown, run in groupby(zip(shown, game.phases, strict=True), key=lambda pair: pair[0]):
            if not is_shown and (moves := [record.phase for _, record in run if record.phase.endswith("M")]):
                gaps.append(Gap(moves[0], moves[-1]))
        phases = [record for record, is_shown in zip(game.phases, shown, strict=True) if is_shown]
        hidden = {record.phase for record in game.phases} - {record.phase for record in phases}
        findings = [
            found for finding in game.findings if finding.phase not in hidden and (found := self.finding(finding))
        ]
        has_end = all(shown[-1:])
        game = PublicGame(
            id=game.id,
            names=game.names,
            variant=game.variant,
            rules=game.rules,
            seats=tuple(seat for seat in game.seats if self.shows(seat.source)),
            phases=tuple(_fit_to_show(record, findings) for record in phases),
            superseded=tuple(_fit_to_show(record, ()) for record in game.superseded if self._shows_phase(record)),
            gaps=tuple(gaps if phases else ()),
            trail=tuple(stop for stop in game.trail if self.shows(stop.source)),
            ending=game.ending if game.ending and self.shows(game.ending.source) else None,
            final_phase=game.final_phase if has_end else None,
            final_position=game.final_position if has_end else (),
            findings=tuple(findings),
        )
        return game if game.seats or game.phases or game.trail or game.ending or not self.withheld else None

    def finding(self, finding: Finding) -> PublicFinding | None:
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


def concerns(order: ReadOrder, finding: Finding) -> bool:
    named = {province_of(word) for word in (order.order or "").split()}
    here, there = order.source, finding.source
    printed_there = (here.sha256, here.page, here.offset) == (there.sha256, there.page, there.offset)
    return printed_there or not named.isdisjoint(map(province_of, finding.provinces))


def _fit_to_show(record: PhaseRecord, findings: Iterable[Finding]) -> PhaseRecord:
    """A replay that contradicts the page is an accusation too, so it is shown only beside its finding."""
    findings = [finding for finding in findings if finding.phase == record.phase]

    def fit(order: ReadOrder) -> ReadOrder:
        if order.published not in (None, order.replayed) and not any(concerns(order, f) for f in findings):
            order = replace(order, replayed=None, reason=None)
        if any(letter.isdigit() or letter in "@[" for letter in order.printed) or "(at)" in order.printed:
            order = replace(order, printed=mask_contacts(order.printed), note=order.note and mask_contacts(order.note))
        return order

    return replace(record, orders=tuple(map(fit, record.orders)))


class ScreenedFacts(Facts):
    """`passes` says which of the facts that have no source may be read."""

    def __init__(self, whole: Facts, screen: Screen, passes: Callable[[object], bool]) -> None:
        self._db, self._screen, self._passes = whole._db, screen, passes

    def _decoded(self, record: type[T], where: str, *values: str) -> list[T]:
        return [
            fact
            for fact in super()._decoded(record, where, *values)
            if (self._screen.shows(source) if (source := getattr(fact, "source", None)) else self._passes(fact))
        ]


class ScreenedCatalogue(Catalogue):
    """For working out people and zines, which read only the issues and the facts."""

    def __init__(self, issues: Iterable[Issue], facts: Facts) -> None:
        self._issues, self._facts = list(issues), facts

    @property
    def facts(self) -> Facts:
        return self._facts

    def issues(self) -> list[Issue]:
        return self._issues
