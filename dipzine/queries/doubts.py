"""Doubtful records. They wait in the review queue, and are in no list until the archivist confirms them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from corpus.facts import Facts
from corpus.overrides import Overrides
from dipzine.keys import key_of
from dipzine.queries.reviews import CONFIRMED
from dipzine.wording import counted
from extract.records.kinds import DOUBTABLE, Doubtable, ListEntry, Opening, Placing, Publisher, doubtful

T = TypeVar("T", bound=Doubtable)


def record_id(record: Doubtable) -> str:
    """An id from what a record says, so that one word settles a notice in every issue that prints it."""
    return key_of("record", in_words(record))[:12]


def believed(facts: Facts, kind: str, record: type[T], overrides: Overrides) -> list[T]:
    """The records that were read with confidence, and the doubtful ones that the archivist has confirmed."""
    waiting = facts.read(doubtful(kind), record) if overrides.reviews else []
    confirmed = [each for each in waiting if overrides.reviews.get(record_id(each)) == CONFIRMED]
    return [*facts.read(kind, record), *map(_made_sure, confirmed)]


def _made_sure(record: T) -> T:
    return replace(record, confidence=1.0)


def doubts(facts: Facts) -> Iterator[Doubtable]:
    """The doubtful records, but for those that say no more than a believed one."""
    for kind, record in DOUBTABLE.items():
        said = {in_words(each) for each in facts.read(kind, record)}
        yield from (each for each in facts.read(doubtful(kind), record) if in_words(each) not in said)


def in_words(record: Doubtable) -> str:
    """What a record says, as a sentence with no full stop."""
    if isinstance(record, Publisher):
        return f"{record.name} published {record.zine or 'a zine'}"
    if isinstance(record, Opening):
        wanted = f", with {counted(record.wanted, 'place')} left" if record.wanted else ""
        return f"{record.zine or record.name or 'This zine'} has an opening in {record.game_type or 'a game'}{wanted}"
    if isinstance(record, ListEntry):
        return f"{record.zine} {record.printed} is on a list of issues {record.kind}"
    if isinstance(record, Placing):
        return f"{record.zine or record.name} is placed {record.rank} in {record.poll or 'a poll'}"
    return f"{record.zine} is a zine"
