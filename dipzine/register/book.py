"""The register as a whole, and the questions that it answers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from dipzine.errors import NotFound, require_choice
from dipzine.register.entries import Home, Player, RegisterEntry
from dipzine.register.homes import with_full_titles
from dipzine.register.other_games import OtherGame
from dipzine.register.rivals import Gamesmaster, Opponent, gamesmasters, opponents
from dipzine.register.standings import Standings, System, standings
from dipzine.register.statistics import FirstMoves, Statistics, statistics
from dipzine.register.variants import Variant
from extract.mastheads.titles import title_key
from extract.records.spellings import may_be_same
from extract.results.variants import variant_key
from extract.results.zines import is_same_zine
from link.people import Person, slug

# Who is meant by a printed name in a game, given the game's id and the name.
PersonOf = Callable[[str, str], Person | None]


class Register:
    """Every game that the archive knows of, as it stood when this was made. Its lookups raise NotFound."""

    def __init__(
        self,
        entries: Iterable[RegisterEntry],
        variants: Sequence[Variant] = (),
        other_games: Sequence[OtherGame] = (),
        first_moves: Sequence[FirstMoves] = (),
    ) -> None:
        played = {id: variant.name for variant in variants for id in variant.games}
        ordered = with_full_titles(sorted(entries, key=_order_of_numbers))
        self._entries = {entry.id: replace(entry, variant_name=played.get(entry.id)) for entry in ordered}
        self._variants, self._other_games, self._first_moves = variants, other_games, first_moves
        self._standings: dict[System, Standings] = {}

    def entries(
        self,
        *,
        zine: str | None = None,
        player: str | None = None,
        gm: str | None = None,
        variant: str | None = None,
        finished: bool | None = None,
    ) -> list[RegisterEntry]:
        """The games that meet each filter given, in the order of their numbers. A zine need not be held."""
        found = list(self._entries.values())
        for ids in (
            zine and self._of_zine(zine),
            player and self._games_of[self._key(player, self._games_of)],
            gm and set(self.gamesmaster(gm).games),
        ):
            found = [entry for entry in found if entry.id in ids] if ids else found
        if variant:
            played = set(self.variant(variant).games)
            found = [entry for entry in found if entry.id in played]
        return [entry for entry in found if finished in (None, entry.result is not None)]

    def get(self, id: str) -> RegisterEntry | None:
        """The entry with just this id, if there is one."""
        return self._entries.get(id)

    def entry(self, name: str) -> RegisterEntry:
        """The game with this id, or with any other number or title. An exact one comes first: 1966AD is not 1966Ad."""
        if exact := self.get(name):
            return exact
        every = self._entries.values()
        fitting = [entry for entry in every if name in entry.names]
        fitting = fitting or [entry for entry in every if _loose(name) in map(_loose, (entry.id, *entry.names))]
        if len(fitting) > 1:
            raise NotFound(f"'{name}' fits several games: {', '.join(entry.id for entry in fitting)}.")
        if not fitting:
            raise _not_found("game", name, self._entries)
        return fitting[0]

    def standings(self, system: System | str = System.CALHAMER) -> Standings:
        """A rating list, recomputed: `calhamer`, `oddmod` or `short-game`."""
        require_choice("system", system, list(System))
        chosen = System(system)
        if chosen not in self._standings:
            self._standings[chosen] = standings(list(self._entries.values()), chosen)
        return self._standings[chosen]

    def statistics(self) -> Statistics:
        """Wins and draws by power and by player, and the commonest first moves."""
        return statistics(self._entries.values(), self._first_moves)

    def opponents(self, player: str) -> list[Opponent]:
        """Whom a person played against, and their record against each. `player` is a name or a person's id."""
        key = self._key(player, self._games_of)
        return opponents(key, (self._entries[id] for id in self._games_of[key]))

    def has_played(self, person: str) -> bool:
        """Whether the person with this id has a seat in any game."""
        return person in self._games_of

    def gamesmasters(self) -> list[Gamesmaster]:
        """Every GM with their games, the busiest first."""
        return list(self._gms.values())

    def gamesmaster(self, name: str) -> Gamesmaster:
        """The GM with this name, or this id as a person."""
        return self._gms[self._key(name, self._gms)]

    def variants(self) -> list[Variant]:
        """Every variant that is described or played, by name."""
        return list(self._variants)

    def variant(self, name: str) -> Variant:
        """The variant with this name or Miller code."""
        for variant in self._variants:
            if name in variant.codes or variant_key(name) in map(variant_key, (variant.name, *variant.other_names)):
                return variant
        raise _not_found("variant", name, (variant.name for variant in self._variants))

    def other_games(self) -> list[OtherGame]:
        """The postal games that are not Diplomacy, by kind."""
        return list(self._other_games)

    @cached_property
    def _gms(self) -> dict[str, Gamesmaster]:
        return {gm.person or slug(gm.name): gm for gm in gamesmasters(self._entries.values())}

    @cached_property
    def _games_of(self) -> dict[str, dict[str, None]]:
        """The ids of each player's games, by the player's key."""
        games: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in self._entries.values():
            for player in entry.players:
                if player.name:
                    games[player.key][entry.id] = None
        return dict(games)

    @cached_property
    def _names(self) -> dict[str, str]:
        """The name of each player and GM, by their key."""
        players = {each.key: each.name for entry in self._entries.values() for each in entry.players if each.name}
        return players | {key: gm.name for key, gm in self._gms.items()}

    def _key(self, name: str, among: Mapping[str, object]) -> str:
        """The key of the one player or GM whom a name fits."""
        if name in among:
            return name
        fitting = [key for key in among if slug(self._names[key]) == slug(name)]
        fitting = fitting or [key for key in among if may_be_same(name, self._names[key])]
        if len(fitting) > 1:
            choices = ", ".join(f"{self._names[key]} ({key})" for key in fitting[:12])
            raise NotFound(f"'{name}' fits several people: {choices}.")
        if not fitting:
            raise _not_found("GM" if among is self._gms else "player", name, (self._names[key] for key in among))
        return fitting[0]

    def _of_zine(self, title: str) -> set[str]:
        titles = {zine for entry in self._entries.values() for zine in entry.zines}
        meant = {zine for zine in titles if title_key(zine) == title_key(title)}
        meant = meant or {zine for zine in titles if is_same_zine(zine, title)}
        if not meant:
            raise _not_found("zine", title, titles)
        return {entry.id for entry in self._entries.values() if not meant.isdisjoint(entry.zines)}


def with_people(entry: RegisterEntry, person_of: PersonOf) -> RegisterEntry:
    """The entry with each player and GM under the name and id that they have among the archive's people."""

    def player(each: Player) -> Player:
        person = person_of(entry.id, each.name) if each.name else None
        return replace(each, name=person.name, person=person.id) if person else each

    def home(each: Home) -> Home:
        person = person_of(entry.id, each.gm) if each.gm else None
        return replace(each, gm=person.name, person=person.id) if person else each

    return replace(entry, players=tuple(map(player, entry.players)), carriers=tuple(map(home, entry.carriers)))


def _order_of_numbers(entry: RegisterEntry) -> tuple[bool, str, bool, int, str]:
    """Numbers run from A to Z and then from AA, with a year's variants after its standard games."""
    number = re.fullmatch(r"(\d{4})([A-Z]+)(\w*)", entry.id)
    if not number:
        return True, entry.id.casefold(), False, 0, entry.id
    return False, number[1], bool(number[3]), len(number[2]), entry.id


def _loose(name: str) -> str:
    return re.sub(r"^(?:19|20)(?=\d\d[a-z])", "", title_key(name))


def _not_found(kind: str, name: str, known: Iterable[str]) -> NotFound:
    near = get_close_matches(name, sorted(set(known)), n=3, cutoff=0.7)
    return NotFound(f"The register has no {kind} called '{name}'." + f" Did you mean {' or '.join(near)}?" * bool(near))
