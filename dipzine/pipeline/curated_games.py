"""Renames the games, drops the false ones and corrects their seats, as the archivist has said."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from corpus.catalogue import Catalogue
from corpus.curation import Seating
from corpus.dossiers import DossierSummary
from corpus.overrides import Overrides
from dipzine.pages.anchors import loosely
from extract.source import Source
from link.game_keys import Key
from link.groups import unique_ids
from replay.history import Game, PrintedAccount, Seat


@dataclass(slots=True)
class GameCuration:
    """A game's `id`, and the `printed` one that it would have had."""

    id: str
    printed: str
    seatings: list[Seating] = field(default_factory=list)


def curations(summaries: Sequence[DossierSummary], overrides: Overrides) -> dict[Key, GameCuration]:
    """What is said of each game that is not hidden, by its key."""
    printed = unique_ids({summary.key: summary.id for summary in summaries})
    said = overrides.renames or overrides.hidings or overrides.seatings
    meant = _by_name(summaries, printed) if said else {}
    false = {meant.get(each.name) for each in overrides.hidden("game")}
    new = {meant[each.name]: each.new for each in overrides.renamed("game") if each.name in meant}
    ids = unique_ids(printed | new) if new else printed
    found = {key: GameCuration(ids[key], id) for key, id in printed.items() if key not in false}
    for seating in overrides.seatings:
        if (key := meant.get(seating.game)) and key in found:
            found[key].seatings.append(seating)
    return found


def _by_name(summaries: Iterable[DossierSummary], ids: Mapping[Key, str]) -> dict[str, Key]:
    """The games by their ids, and by the other names that only one has: a later issue may give a game its number."""
    bearers: dict[str, set[Key]] = {}
    for summary in summaries:
        for name in summary.names:
            bearers.setdefault(name, set()).add(summary.key)
    return {name: keys.pop() for name, keys in bearers.items() if len(keys) == 1} | {id: key for key, id in ids.items()}


def curated(game: Game, curation: GameCuration, catalogue: Catalogue) -> Game:
    if curation.printed not in (game.id, *game.names):
        game = replace(game, names=(curation.printed, *game.names))
    for seating in curation.seatings:
        if seating.was:
            accounts = tuple(_account(account, seating) for account in game.accounts)
            game = replace(game, seats=tuple(_reseated(game.seats, seating)), accounts=accounts)
        elif seating.name and (source := _where_named(game, seating.name, catalogue)):
            follows = any(seat.power == seating.power and not seat.standby for seat in game.seats)
            game = replace(game, seats=(*game.seats, Seat(seating.power, seating.name, follows, source)))
    return game


def _reseated(seats: Sequence[Seat], seating: Seating) -> Iterator[Seat]:
    """Whoever was thought to follow a false first player is the first."""
    false = [seat for seat in seats if seat.power == seating.power and seat.name in seating.was]
    others = [seat for seat in seats if seat.power == seating.power and seat not in false and not seat.standby]
    was_first = any(not seat.replacement and not seat.standby for seat in false)
    is_gone = not seating.name or any(seat.name == seating.name for seat in others)
    first = (seating.name or others[0].name) if was_first and is_gone and others else None
    for seat in seats:
        if seat in false and seating.name:
            yield replace(seat, name=seating.name, also_printed=())
        elif seat not in false:
            yield replace(seat, replacement=False) if seat in others and seat.name == first else seat


def _account(account: PrintedAccount, seating: Seating) -> PrintedAccount:
    tenures = []
    for tenure in account.facts.tenures:
        if tenure.power != seating.power or tenure.name not in seating.was:
            tenures.append(tenure)
        elif seating.name:
            tenures.append(replace(tenure, name=seating.name))
    return replace(account, facts=replace(account.facts, tenures=tuple(tenures)))


def _where_named(game: Game, name: str, catalogue: Catalogue) -> Source | None:
    """The surname nearest to the game on the first of its pages to have it, or else the game's first place."""
    sources = [each.source for part in (game.seats, game.phases, game.trail, game.accounts) for each in part]
    surname, seen = loosely(name.split()[-1]), set()
    for source in sources:
        if (source.sha256, source.page) in seen:
            continue
        seen.add((source.sha256, source.page))
        text = "".join(page.text for page in catalogue.pages(source.sha256, source.page))
        if starts := [found.start() for found in surname.finditer(text)]:
            at = sorted((abs(start - source.offset), start) for start in starts)[0][1]
            return replace(source, line=text.count("\n", 0, at) + 1, offset=at, box=None)
    return next(iter(sources), None)
