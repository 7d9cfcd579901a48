"""The stored links, redone where a change touches, equal those of linking everyone at once."""

import random
from contextlib import closing

import pytest

from corpus.catalogue import Catalogue
from corpus.decisions import Merge, Split
from corpus.overrides import Overrides
from dipzine.pipeline import people as stage
from dipzine.queries.people import People
from extract.records.kinds import Alias, Role, Sighting
from extract.source import IssueRef, Source
from link.people import Linked, Said, link_people
from link.people_headings import heading

GIVEN = ("Robert", "Bob", "R.", "Roberta", "Chris", "Christine", "Christopher", "C.", "Ann", "Anm", "", "")
SURNAMES = ("Smith", "Smyth", "Brandreth", "Brandrcth", "Tarbuck", "Tarbock", "Lee", "Okonedo")
ZINES = ("Hot Air", "Snafu", "Bowsprit", None)


@pytest.fixture
def catalogue(tmp_path):
    with closing(Catalogue(tmp_path / "catalogue.sqlite")) as catalogue:
        yield catalogue


def put(catalogue, file, zine, sightings, aliases=()):
    catalogue.put_document(file, file, "", [])
    catalogue.identify({file: IssueRef(zine)}, {})
    facts = [("sightings", heading(seen), seen) for seen in sightings] + [("aliases", "", each) for each in aliases]
    catalogue.facts.put(file, "key", facts)


def a_name(chance):
    return f"{chance.choice(GIVEN)} {chance.choice(SURNAMES)}".strip()


def a_sighting(chance, source):
    role = chance.choice([Role.PLAYER, Role.LISTED, Role.MENTIONED, Role.POSSIBLE])
    if role is Role.PLAYER:
        game, power = chance.choice(["1975A", "1975B", "1975C"]), chance.choice(["Italy", "France", "Turkey"])
        return Sighting(a_name(chance), role, source, game=game, power=power)
    return Sighting(a_name(chance), role, source, place=chance.choice([None, None, "Leeds", "Dayton"]))


def change(chance, catalogue, log):
    file, pick = f"file{chance.randrange(8)}", chance.random()
    if pick < 0.5:
        sightings = [a_sighting(chance, Source(file, file, 1, line)) for line in range(chance.randrange(8))]
        aliases = [Alias(a_name(chance), a_name(chance), Source(file, file, 1, 1))] * (pick < 0.1)
        put(catalogue, file, chance.choice(ZINES), sightings, aliases)
    elif pick < 0.6:
        catalogue.remove_documents([file])
    elif pick < 0.7:
        catalogue.identify({file: IssueRef(chance.choice(ZINES))}, {})
    elif pick < 0.9:
        one, other = a_name(chance), a_name(chance)
        said = [Merge("person", one, other), Split("person", one, other), Split("person", one, None, file)]
        log.append(chance.choice(said))
    elif log:
        log.pop(chance.randrange(len(log)))


def all_at_once(catalogue, overrides):
    said = Said(overrides.merged("person"), overrides.apart("person"), overrides.split_off("person"))
    sightings, aliases = catalogue.facts.read("sightings", Sighting), catalogue.facts.read("aliases", Alias)
    return [each for each in link_people(sightings, catalogue.zines_of_documents(), aliases, said) if each.of_the_hobby]


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_changes_ends_as_linking_everyone_would(catalogue, monkeypatch, seed):
    monkeypatch.setattr(stage, "_HEADINGS_AT_ONCE", 3 if seed % 2 else 1000)
    chance, log, people = random.Random(seed), [], People(catalogue)
    for _ in range(20):
        for _ in range(chance.randint(1, 3)):
            change(chance, catalogue, log)
        stage.link_changed_people(catalogue, Overrides.of(log))
        stored = [Linked(person, tuple(people.sightings(person))) for person in people.everyone()]
        assert stored == all_at_once(catalogue, Overrides.of(log))


def test_a_new_issue_reads_only_the_names_that_bear_on_its_own(catalogue, monkeypatch):
    def listed(file, *names):
        put(catalogue, file, file, [Sighting(name, Role.LISTED, Source(file, file, 1, 1)) for name in names])
        stage.link_changed_people(catalogue, Overrides())

    listed("a", "Robert Tarbuck", "Ann Tarbuck", "Robert Okonedo")
    linked, link = [], stage.link_families
    monkeypatch.setattr(stage, "link_families", lambda bearers, *said: linked.extend(bearers) or link(bearers, *said))
    listed("b", "Bob Tarbuck")
    assert {bearer.name for bearer in linked} == {"Bob Tarbuck", "Robert Tarbuck"}
    assert People(catalogue).find("Bob Tarbuck").spellings == ("Robert Tarbuck", "Bob Tarbuck")
