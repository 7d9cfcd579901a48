import random

import pytest

from extract.records.kinds import Alias, Role, Sighting
from extract.source import Source
from link.people import Said, link_people

HOSTS = {"a": "Hot Air", "b": "Snafu", "c": "Hot Air"}


def seen(name, file="a", role=Role.LISTED, **known):
    return Sighting(name, role, Source(f"{file}.txt", file, 1, 1), **known)


def seated(name, power="Italy", game="1975Z", file="a"):
    return seen(name, file, Role.PLAYER, game=game, power=power)


def people(*sightings, **more):
    return [linked.person for linked in link_people(sightings, HOSTS, **more)]


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (seen("Robert Tarbuck"), seen("Bob Tarbuck", "b"), "a nickname"),
        (seen("Robert J. Tarbuck"), seen("Robert Tarbuck", "b"), "more or less in full"),
        (seen("R. Tarbuck"), seen("Robert Tarbuck", "c"), "an initial; both are printed in Hot Air"),
        (seen("Ann Brandreth"), seen("Ann Brandrcth", "b"), "a misread surname"),
        (seen("Ann Moss", place="Ely"), seen("Ann Noss", "b", place="Ely"), "both live in Ely"),
        (
            seen("Ann Moss", role=Role.PUBLISHER, zine="Tickle"),
            seen("Ann Noss", "b", Role.PUBLISHER, zine="TICKLE"),
            "same zine",
        ),
        (seated("Ann Foskett"), seated("Faskctt", file="b"), "both hold Italy in 1975Z"),
        (seen("Brian Foskett"), seen("Erian Foskett", role=Role.POSSIBLE), "a misread given name"),
        (seen("Ann Foskett"), seated("Foskett"), "the surname alone"),
    ],
)
def test_joined_with_the_reason(one, other, reason):
    (person,) = people(one, other)
    assert set(person.spellings) == {one.name, other.name}
    assert reason in person.joins[0].reason


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (seen("Jay Tarbuck", place="Ely"), seen("Joe Tarbuck", place="Ely")),
        (seen("Joan Tarbuck", place="Ely"), seen("John Tarbuck", place="Ely")),
        (seen("Ann Smith"), seen("Ann Smyth")),
        (seen("Tom Ellery"), seen("Tom Kellery")),
        (seen("Bob Johnson"), seen("Robert Johnson", "b")),
        (seen("Al Vine Jr."), seen("Al Vine Sr.")),
        (seen("John A. Tarbuck"), seen("John B. Tarbuck")),
        (seen("John Tarbuck", roll="ratings"), seen("John S. Tarbuck", roll="ratings")),
        (seen("Bob Tarbuck", country="GB"), seen("Robert Tarbuck", country="US")),
        (seen("Ann Foskett", place="Ely"), seen("Ann Faskett", place="Reno")),
        (seated("Ann Foskett"), seated("Ann Faskett", "France")),
        (seated("Wood"), seated("Wood", game="1990B", file="b")),
    ],
)
def test_look_alikes_stay_apart(one, other):
    assert len({person.id for person in people(one, other)}) == 2


def test_a_name_that_fits_two_people_is_only_suggested():
    found = people(seen("Christine Foskett"), seen("Christopher Foskett"), seen("Chris Foskett"), seen("C. Foskett"))
    assert len(found) == 4
    (chris,) = (person for person in found if person.name == "Chris Foskett")
    assert {"Christine Foskett", "Christopher Foskett"} <= {join.other for join in chris.suggestions}


def test_capitalised_words_are_nobody_by_themselves():
    assert people(seen("Golden Strider", role=Role.POSSIBLE)) == []


def test_a_stated_alias_outweighs_two_seats_in_one_game():
    alias = Alias("Ruth Ingalls", "Dora Quill", Source("a.txt", "a", 1, 9))
    (person,) = people(seated("Dora Quill"), seated("Ruth Ingalls", "France"), aliases=[alias])
    assert person.name == "Ruth Ingalls"


def test_the_archivist_has_the_last_word():
    pair = (seen("Robert Tarbuck"), seen("Bob Tarbuck", "b"))
    assert [p.suggestions for p in people(*pair, said=Said(apart=[("Bob Tarbuck", "Robert Tarbuck")]))] == [(), ()]
    assert [
        p.name for p in people(seen("Ann Smith"), seen("Ann Roe"), said=Said(merged=[("Ann Roe", "Ann Smith")]))
    ] == ["Ann Roe"]
    namesakes = people(seen("Ann Roe"), seen("Ann Roe", "b"), said=Said(split_off=[("Ann Roe", "b")]))
    assert [person.id for person in namesakes] == ["ann-roe", "ann-roe-b"]


def test_the_order_of_sightings_changes_nothing():
    names = ["Ann Foskett", "Ann Faskett", "A. Foskett", "Anne Foskett", "Bob Foskett", "Robert Foskett", "Rob Foskett"]
    sightings = [seen(name, file) for name in names for file in "ab"]
    assert people(*sightings) == people(*random.Random(1).sample(sightings, len(sightings)))


def test_someone_who_is_only_mentioned_is_not_of_the_hobby():
    sightings = [seen("Ann Roe", role=Role.PLAYER), seen("Ann Roe", role=Role.MENTIONED)]
    linked = link_people([*sightings, seen("Al Vine", role=Role.MENTIONED)], HOSTS)
    assert [(each.person.name, each.of_the_hobby) for each in linked] == [("Ann Roe", True), ("Al Vine", False)]


def test_a_bare_surname_is_not_listed_as_a_person():
    sightings = [
        seen("Ann Lovell"),
        seen("Al Lovell"),
        seen("Lovell", "b", game="1974A"),
        seen("Vine", "b", game="1974A"),
    ]
    listed = [each.person.name for each in link_people(sightings, HOSTS) if each.of_the_hobby]
    assert sorted(listed) == ["Al Lovell", "Ann Lovell"]
