"""The headings that sightings are filed under, and the blocks that say which of them need comparing."""

from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from extract.records.kinds import Sighting
from extract.records.spellings import Spelling, spelling
from link.people_evidence import Bearer

_SEAT, _GIVEN, _SURNAME, _ZINE = "seat", "given", "surname", "zine"
_MOST_SLIPS = {_SEAT: 3, _GIVEN: 2, _SURNAME: 0}


def heading(seen: Sighting) -> str:
    """A spelling as one text. A bare surname has a heading for each game, or else for each file."""
    name = spelling(seen.name)
    return heading_start(name) + ("" if name.given else seen.game or seen.source.sha256)


def heading_start(name: Spelling) -> str:
    return f"{name.surname}|{' '.join(name.given)}|{name.suffix}|{name.maiden}|"


def spelling_in(heading: str) -> Spelling:
    surname, given, suffix, maiden, _ = heading.split("|", 4)
    return Spelling(tuple(given.split()), surname, suffix, maiden)


def blocks_of(bearer: Bearer) -> Iterator[str]:
    """Two spellings are compared only if they share a block.

    Those are a seat, the start of a given name, the surname of a full name, and a surname within one zine,
    where the bare ones are compared with the full.
    """
    name = bearer.spelling
    yield from (f"{_SEAT} {game} {power}" for game, power in bearer.seats)
    yield from (f"{_ZINE} {name.surname} {host}" for host in bearer.hosts)
    if name.given:
        yield f"{_GIVEN} {name.given[0][:3]}"
        yield f"{_SURNAME} {name.surname}"


def mates_in(block: str, names: Iterable[Spelling], members: Sequence[Spelling]) -> Iterator[list[int]]:
    """For each name, the places of those members of a block that it is compared with."""
    kind = block.partition(" ")[0]
    surnames = [member.surname for member in members]
    full, bare = ([at for at, member in enumerate(members) if bool(member.given) is has] for has in (True, False))
    for name in names:
        if kind == _ZINE:
            yield bare if name.given else full
        else:
            close = process.extract_iter(name.surname, surnames, scorer=OSA.distance, score_cutoff=_MOST_SLIPS[kind])
            yield [at for _, _, at in close]
