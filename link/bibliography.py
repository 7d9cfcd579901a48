"""The life of one zine, from the issues that are held and from what other issues print about it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from extract.records.kinds import Naming, Placing, Publisher
from extract.records.spellings import likeness, spelling
from link.printed import Printed
from link.zines import Titles


class Status(StrEnum):
    CURRENT = "current"
    FOLDED = "folded"


@dataclass(frozen=True, slots=True)
class Editor:
    """The years are the first and the last in which the person is known to have edited the zine."""

    name: str
    first_year: int | None = None
    last_year: int | None = None


class Dated(NamedTuple):
    """An editor or a status, and a year in which it held."""

    what: str
    year: int | None


@dataclass(slots=True)
class Life:
    """What is known of one zine."""

    entries: list[Publisher] = field(default_factory=list)
    placings: list[Placing] = field(default_factory=list)
    edited: list[Dated] = field(default_factory=list)
    states: list[Dated] = field(default_factory=list)
    years: set[int] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)
    abbreviations: set[str] = field(default_factory=set)
    hosts: set[str] = field(default_factory=set)
    subzines: set[str] = field(default_factory=set)

    def appeared(self, year: int | None) -> None:
        """Note that the zine was being published in a year."""
        self.states.append(Dated(Status.CURRENT, year))
        self.years.update([year] if year else [])

    @property
    def editors(self) -> tuple[Editor, ...]:
        """Each editor once, in their commonest spelling, the earliest first."""
        years: dict[str, list[int]] = {}
        for name, _ in Counter(sorted(each.what for each in self.edited)).most_common():
            same = next((other for other in years if likeness(spelling(name), spelling(other))), name)
            years.setdefault(same, []).extend(each.year for each in self.edited if each.what == name and each.year)
        editors = [Editor(name, min(each, default=None), max(each, default=None)) for name, each in years.items()]
        return tuple(sorted(editors, key=lambda editor: editor.first_year or 9999))

    @property
    def status(self) -> tuple[Status | None, int | None]:
        """The latest word on the zine, and its year. A fold outweighs an issue of the same year."""
        last = max(self.states, key=lambda each: (each.year or 0, each.what == Status.FOLDED), default=None)
        return (Status(last.what), last.year) if last else (None, None)


def lives(printed: Printed, titles: Titles) -> defaultdict[str, Life]:
    """What is printed of each zine, by its title."""
    found: defaultdict[str, Life] = defaultdict(Life)
    for entry in printed.publishers:
        if entry.zine:
            _add_entry(found[titles.of(entry.zine)], entry, printed.issue_of(entry.source).year)
    for placing in printed.polls:
        if placing.zine:
            life = found[titles.of(placing.zine)]
            life.placings.append(placing)
            life.appeared(placing.year or printed.issue_of(placing.source).year)
    for naming in printed.namings:
        issue = printed.issue_of(naming.source)
        if zine := titles.known(naming.zine, issue.zine):
            _add_naming(found[zine], naming, issue.year)
            host = titles.known(naming.host, issue.zine) if naming.host else None
            if host and host != zine:
                found[zine].hosts.add(host)
                found[host].subzines.add(zine)
            if titles.abbreviates(naming.zine, zine):
                found[zine].abbreviations.add(naming.zine)
    return found


def _add_entry(life: Life, entry: Publisher, printed_in: int | None) -> None:
    """A directory speaks of its own day. A sentence may be of any time, and dates only the start that it gives."""
    life.entries.append(entry)
    life.countries.update([entry.country] if entry.country else [])
    life.years.update([entry.year] if entry.year else [])
    is_of_its_day = entry.active or (
        entry.active is None and bool(entry.place or entry.subscription or (entry.country and entry.year))
    )
    if entry.name:
        life.edited += [Dated(entry.name, year) for year in (entry.year, printed_in if is_of_its_day else None)]
    if is_of_its_day:
        life.appeared(printed_in)
    elif entry.active is False:
        life.states.append(Dated(Status.FOLDED, printed_in))


def _add_naming(life: Life, naming: Naming, printed_in: int | None) -> None:
    life.edited += [Dated(naming.editor, None)] if naming.editor else []
    life.abbreviations.update([naming.abbreviation] if naming.abbreviation else [])
    life.states += [Dated(Status.FOLDED, printed_in)] * naming.folded


def overlaps(years: Iterable[int], span: Sequence[int]) -> bool:
    """Whether a zine that is known in these years lived in any of the span's."""
    known = list(years)
    return bool(known) and min(known) <= span[-1] and max(known) >= span[0]
