"""The stage that links sightings into people. Only the families of spellings that a change touches are linked again."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, takewhile

import msgspec

from corpus.catalogue import Catalogue
from corpus.overrides import Overrides
from corpus.people import FiledPerson, Printing, StoredPeople
from dipzine.pipeline.code_hashes import code_of
from extract.records.kinds import EDITOR, Alias, Role, Sighting
from extract.records.spellings import Spelling, likeness, spelling
from link.people import Linked, Said, link_families, slug
from link.people_evidence import Bearer, gather
from link.people_headings import blocks_of, heading, heading_start, mates_in, spelling_in

_HEADINGS_AT_ONCE = 3000


class _Linking(msgspec.Struct):
    """All that links depend on, but for the sightings."""

    code: str = ""
    said: Said = Said()
    aliases: list[Alias] = []


def link_changed_people(catalogue: Catalogue, overrides: Overrides) -> None:
    """Link each heading whose sightings have changed, or of which something new is said, with all that it bears on."""
    listed: list[tuple[str, str, str | None]] = [
        (each.id or "", each.name, None) for each in overrides.hidden("person")
    ]
    listed += [(each.id or "", each.name, each.new) for each in overrides.renamed("person")]
    said = Said(overrides.merged("person"), overrides.apart("person"), overrides.split_off("person"), listed)
    linking = _Linking(code_of(__name__), said, catalogue.facts.read("aliases", Alias))
    _follow(catalogue, linking)
    people, linker = catalogue.people, _Linker(catalogue, linking)
    while stale := people.stale(_HEADINGS_AT_ONCE):
        linker.relink(stale)


def _follow(catalogue: Catalogue, now: _Linking) -> None:
    """Mark as stale the headings on which new code, a decision or an alias bears."""
    people, kept = catalogue.people, catalogue.stage_key("people") or "{}"
    if kept == (key := msgspec.json.encode(now).decode()):
        return
    if msgspec.json.decode(kept).get("code") != now.code:
        people.mark_stale([*people.headings_from(""), *catalogue.facts.headings("sightings")])
    else:
        names = set(map(spelling, _differing_names(msgspec.json.decode(kept, type=_Linking), now)))
        people.mark_stale(chain.from_iterable([people.headings_from(heading_start(name)) for name in names]))
    catalogue.set_stage_key("people", key)


def _differing_names(old: _Linking, new: _Linking) -> Iterator[str]:
    # The order of merges matters, so all count that follow the first to differ.
    same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(old.said.merged, new.said.merged, strict=False))])
    for pair in (*old.said.merged[same:], *new.said.merged[same:], *{*old.said.apart} ^ {*new.said.apart}):
        yield from pair
    yield from (name for name, _ in {*old.said.split_off} ^ {*new.said.split_off})
    yield from (name for _, name, _ in {*old.said.listed} ^ {*new.said.listed})
    for alias in {*old.aliases} ^ {*new.aliases}:
        yield from (alias.name, alias.other)


class _Linker:
    def __init__(self, catalogue: Catalogue, linking: _Linking) -> None:
        self._facts, self._people, self._linking = catalogue.facts, catalogue.people, linking
        self._hosts = catalogue.zines_of_documents()
        self._split_off = {(spelling(name), file) for name, file in linking.said.split_off}
        self._stated: dict[Spelling, set[Spelling]] = defaultdict(set)
        for names in (*linking.said.merged, *((alias.name, alias.other) for alias in linking.aliases)):
            one, other = map(spelling, names)
            self._stated[one].add(other)
            self._stated[other].add(one)

    def relink(self, stale: Collection[str]) -> None:
        """A new tie has a stale heading at one end, and the old ones are all within the stored families."""
        changed = self._bearers(stale)
        blocks: dict[str, set[str]] = {each: set() for each in stale}
        for bearer in changed:
            blocks[heading(bearer.sightings[0])].update(blocks_of(bearer))
        touched = self._people.with_their_families({*stale, *_alike(self._people, blocks), *self._said_to_be(changed)})
        bearers = [*changed, *self._bearers(touched.difference(stale))]
        families = link_families(bearers, self._linking.aliases, self._linking.said)
        self._people.replace(touched, ((each.headings, map(_filed, each.people)) for each in families), blocks)

    def _said_to_be(self, bearers: Iterable[Bearer]) -> Iterator[str]:
        for other in {other for bearer in bearers for other in self._stated.get(bearer.spelling, ())}:
            yield from self._people.headings_from(heading_start(other))

    def _bearers(self, headings: Iterable[str]) -> list[Bearer]:
        held = (seen for seen in self._facts.read("sightings", Sighting, headings) if seen.source.sha256 in self._hosts)
        return gather(map(self._with_zine, held), self._hosts, self._split_off)

    def _with_zine(self, seen: Sighting) -> Sighting:
        """An editor publishes the zine that their issue has turned out to be of."""
        is_editor = seen.detail == EDITOR and seen.role is Role.PUBLISHER
        return replace(seen, zine=self._hosts[seen.source.sha256]) if is_editor else seen


def _alike(people: StoredPeople, blocks: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """The linked headings that share a block with one of these, and may be the same name."""
    names = defaultdict(list)
    for each, own in blocks.items():
        for block in own:
            names[block].append(spelling_in(each))
    for block, own_names in names.items():
        members = [member for member in people.in_block(block) if member not in blocks]
        spelt = list(map(spelling_in, members))
        for name, mates in zip(own_names, mates_in(block, own_names, spelt), strict=True):
            yield from (members[at] for at in mates if likeness(name, spelt[at]))


def _filed(linked: Linked) -> FiledPerson:
    places = {(seen.name, seen.game or "", "" if " " in seen.name else seen.source.sha256) for seen in linked.sightings}
    if all(linked.person.name != name for name, _, _ in places):  # It is the archivist's name for them.
        places.add((linked.person.name, "", ""))
    printings = [Printing(name, game, file, slug(name), spelling(name).surname) for name, game, file in places]
    person, surname = linked.person, spelling(linked.person.name).surname
    return FiledPerson(person.id, surname, linked.of_the_hobby, person, linked.sightings, printings)
