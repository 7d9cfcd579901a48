"""Directories: people's names that recur in one setting, each with a title in the same place beside it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise

from extract.parsing.vocabulary import Role, vocabulary
from extract.records.listings.cells import (
    Cell,
    cells_of,
    home_in,
    is_surely_a_name,
    is_terse,
    is_wording,
    names_of,
    places_of,
    starts_in,
)
from extract.records.listings.leads import Lead, is_a_heading, is_a_subheading, lead_of
from extract.records.listings.rows import Listing, Row
from extract.records.names import is_sure_name, is_title, name_at, names_in
from extract.records.places import is_place, starts_address, whereabouts
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in
from extract.records.values import NO_ZINES
from extract.records.words import small_words, word_list

_HEADS_A_LETTER = re.compile(r"\s?\([^()]{0,30}\d(?::\d\d|/\d+/\d)|\s(?:writes|wrote)\b")
_FURTHEST = 2500
_FEWEST_ROWS = 3
_MOST_LINES_APART = 2
_OVER_A_LIST = {"zine", "publish", "editor", "open", "list", "contact"}
# Words in most entries of a list that say that they are zines'.
_OF_A_ZINE = {"zine", "publish", "editor", "sub", "frequency", "printing"}


@dataclass(frozen=True, slots=True)
class _Slot:
    """Where a title stands: its side of the name, how many passages off, and between which marks."""

    follows: bool
    lines: int
    left: str
    right: str

    @classmethod
    def of(cls, title: Cell, name: Cell) -> "_Slot":
        return cls(title.start > name.start, abs(title.at - name.at), title.left, title.right)

    @property
    def is_labelled(self) -> bool:
        return self.left.startswith("zine")

    @property
    def merit(self) -> tuple[bool, bool, int]:
        """Entries more often start with their titles than not."""
        return self.is_labelled, not self.follows, -self.lines


Pair = tuple[Cell, Cell]


def find_directories(text: str, passages: Sequence[Passage], names: Sequence[Cell]) -> Iterator[Listing]:
    """`names` is everything in the passages that is shaped like a name."""
    for run in (part for whole in runs_of(names) for part in _parts(passages, whole)):
        if not any(_is_near_zines(text, passages, name) for name in run):
            continue
        floor = 0
        for pairs in _under_headings(passages, _paired(passages, run, names)):
            rows = list(_rows(text, passages, pairs))
            lead = lead_of(passages, min(cell.start for cell in pairs[0]), min(cell.at for cell in pairs[0]), floor)
            # In a list of addresses, a few lines name a college or a house where others might have a title.
            are_few = len(pairs) * 2 < sum(rows[0].start <= name.start < rows[-1].end for name in run)
            if not are_few and (kind := _kind(text, passages, pairs, rows, lead)):
                yield Listing(kind, lead.start, tuple(rows))
            floor = rows[-1].end


def _is_near_zines(text: str, passages: Sequence[Passage], name: Cell) -> bool:
    """A quick test, which spares most lists of names a closer look."""
    above = passages[max(0, name.at - 5)].start
    return not (_OF_A_ZINE | {"open", "seat"}).isdisjoint(cues_in(text[max(above, name.start - 600) : name.end + 150]))


def runs_of(names: Sequence[Cell]) -> Iterator[list[Cell]]:
    """Sure names that stand between the same marks, not far apart, and not in the middle of prose."""
    alike: dict[tuple[str, str], list[Cell]] = defaultdict(list)
    for name in filter(is_surely_a_name, names):
        is_a_contact = re.search(r"(?i)\bcontact:?\s\Z", name.before[-10:])
        if is_a_contact or _is_a_players(name) or _HEADS_A_LETTER.match(name.after):
            continue
        if is_terse(name.passage.text) or small_words(name.before) <= 5 or starts_address(name.after.lstrip(" ,(")):
            alike[name.left, name.right].append(name)
    for group in alike.values():
        cuts = [at for at in range(1, len(group)) if group[at].start - group[at - 1].end > _FURTHEST]
        yield from (group[start:end] for start, end in pairwise([0, *cuts, len(group)]) if end - start > 1)


def _parts(passages: Sequence[Passage], run: list[Cell]) -> Iterator[list[Cell]]:
    """A run, cut at each heading that is surely no title, since the next list may have another shape."""

    def parts(passage: Passage) -> bool:
        return is_a_heading(passage) and bool(passage.text.endswith(":") or cues_in(passage.text) & _OVER_A_LIST)

    cuts = [at for at in range(1, len(run)) if any(map(parts, passages[run[at - 1].at + 1 : run[at].at]))]
    return (run[start:end] for start, end in pairwise([0, *cuts, len(run)]) if end - start > 1)


def _is_a_players(name: Cell) -> bool:
    """Whether a name is in a series of names, in brackets after a power, or after a label such as `Signed up:`."""
    after = name.after[:60]
    joint = re.match(r",?\s+(?:and\s)?", after) if after.startswith((",", " and")) else None
    following = name_at(after, joint.end()) if joint else None
    is_in_a_series = following and is_sure_name(following[0]) and not is_place(following[0])
    label = re.search(r"(\w+) ?\(\Z", name.before[-20:])
    follows_its_power = label and vocabulary().best(label[1], Role.POWER, 0)
    return (
        bool(is_in_a_series or follows_its_power)
        or name.left in ("signed:", "open:", "standby:", "player:", "power:")
        or name.before[-4:].lower() == "up: "
    )


def _beside(passages: Sequence[Passage], name: Cell, run: Sequence[Cell]) -> list[Cell]:
    """The cells between a name and its neighbours in the list, the nearest first."""
    floor = max((other.end for other in run if other.end <= name.start), default=0)
    ceiling = min((other.start for other in run if other.start >= name.end), default=passages[-1].end)
    lines = range(max(0, name.at - _MOST_LINES_APART), min(len(passages), name.at + _MOST_LINES_APART + 1))
    cells = (cell for at in lines for cell in cells_of(passages[at], at) if floor <= cell.start and cell.end <= ceiling)
    near = (cell for cell in cells if not cell.overlaps(name) and _is_within_reach(cell, name))
    return sorted(near, key=lambda cell: (max(cell.start - name.end, name.start - cell.end), -len(cell.text)))


def _is_within_reach(title: Cell, name: Cell) -> bool:
    """A title heads its line, or has a label, or is only a few words from the name."""
    if title.leads or title.left.startswith("zine"):
        return True
    first, last = sorted((title, name), key=lambda cell: cell.start)
    return title.at == name.at and small_words(first.after[: last.start - first.end]) <= 4


def _is_surely_a_title(cell: Cell) -> bool:
    is_a_label = cell.right in ":?" and bool(cues_in(cell.text)) and len(cell.text.split()) < 3
    is_a_place = any(map(cell.overlaps, places_of(cell.passage, cell.at)))
    starts_a_sentence = cell.right == " " and " " not in cell.text and not cell.text.isupper()
    is_a_surname = cell.leads and any(
        name.start == cell.start and name.end > cell.end and "," in name.text and is_surely_a_name(name)
        for name in names_of(cell.passage, cell.at)
    )
    is_other = (
        is_a_surname
        or is_a_label
        or is_a_place
        or starts_a_sentence
        or is_function_word(cell.text)
        or is_wording(cell.text)
    )
    is_capitalised = all(not word.islower() or word in word_list("small") for word in cell.text.split())
    return is_title(cell.text) and is_capitalised and not is_other and not is_surely_a_name(cell)


def _may_be_a_title(cell: Cell) -> bool:
    """In the place where a list has its titles, one may be in small letters, or look like a name or a town."""
    is_a_country = is_place(cell.text, cities=False)
    is_other = is_a_country or is_wording(cell.text) or cues_in(cell.text) & NO_ZINES
    return len(cell.text.split()) <= 7 and len(cell.text) > 1 and not is_other


def _title_slot(passages: Sequence[Passage], run: list[Cell]) -> _Slot | None:
    """The place beside the names that most often has a title, and a different one each time."""
    titles: dict[_Slot, dict[Cell, Cell]] = defaultdict(dict)
    for name in run:
        for cell in filter(_is_surely_a_title, _beside(passages, name, run)):
            is_another_entry = cell.at != name.at and cell.left == name.left and cell.right == name.right != "$"
            if not is_another_entry:
                titles[_Slot.of(cell, name)].setdefault(name, cell)
    # The title that follows one name also comes before the next, but then the first name has none.
    sets = {slot: set(each.values()) for slot, each in titles.items()}
    own = {slot: cells for slot, cells in sets.items() if not any(cells < other for other in sets.values())}
    counts = {slot: len({cell.text.lower() for cell in cells}) for slot, cells in own.items()}
    most = max(counts.values(), default=0)
    full = [slot for slot, count in counts.items() if count >= max(2, 0.8 * most, 0.6 * len(own[slot]))]
    return max(full, key=lambda slot: (slot.merit, counts[slot]), default=None)


def _paired(passages: Sequence[Passage], run: list[Cell], names: Sequence[Cell]) -> list[Pair]:
    """Each name with its title. A name with no known given name is one too, if it stands as the others do."""
    slot = _title_slot(passages, run)
    if not slot:
        return []

    def pair(name: Cell, others: Sequence[Cell]) -> list[Pair]:
        cells = [(cell, _Slot.of(cell, name)) for cell in _beside(passages, name, others) if _may_be_a_title(cell)]
        nearly = (cell for cell, own in cells if replace(own, right=slot.right) == slot and _is_surely_a_title(cell))
        return [(name, title) for title in (*(cell for cell, own in cells if own == slot), *nearly)][:1]

    pairs = [each for name in run for each in pair(name, run)]
    for name in names:
        is_near = run[0].start - _FURTHEST // 2 < name.start < run[-1].end + _FURTHEST // 2
        if is_near and _stands_alike(name, run[0]) and not _is_a_players(name):
            taken = [cell for each in pairs for cell in each]
            is_free = not any(map(name.overlaps, taken)) and "street" not in cues_in(name.text)
            pairs += pair(name, taken) if is_free and (name.left != "^" or _has_a_home(passages, name)) else []
    return sorted(pairs, key=lambda each: each[0].start)


def _stands_alike(name: Cell, other: Cell) -> bool:
    """Whether two names have the same marks on both sides. For a sure name one side will do, or a column's gap."""
    before, after = name.left == other.left, name.right == other.right
    return (before and after) or ((before or (after and name.right == "\t")) and is_surely_a_name(name))


def _has_a_home(passages: Sequence[Passage], name: Cell) -> bool:
    lines = range(name.at, min(name.at + 2, len(passages)))
    return any(place.start >= name.end for at in lines for place in places_of(passages[at], at))


def _under_headings(passages: Sequence[Passage], pairs: list[Pair]) -> list[list[Pair]]:
    """The pairs, as one list for each heading or paragraph that leads into some."""
    lists = [pairs[:1]] if pairs else []
    for last, pair in pairwise(pairs):
        between = passages[max(cell.at for cell in last) + 1 : min(cell.at for cell in pair)]
        if any(is_a_heading(passage) and not is_a_subheading(passage) for passage in between):
            lists.append([])
        lists[-1].append(pair)
    return lists


def _rows(text: str, passages: Sequence[Passage], pairs: list[Pair]) -> Iterator[Row]:
    starts = [_start(text, last, pair) for last, pair in zip([None, *pairs], pairs, strict=False)]
    tops = [min(cell.at for cell in pair) for pair in pairs]
    longest = max((below - above for above, below in pairwise(tops)), default=1)
    for (name, title), start, top, limit in zip(pairs, starts, tops, [*starts[1:], None], strict=True):
        bottom = max(name.at, title.at)
        while bottom + 1 < len(passages) and _goes_on(passages[bottom + 1], limit, bottom + 1 - top < longest):
            bottom += 1
        end = min(passages[bottom].end, limit or len(text))
        yield Row(start, end, (name.tagged(Tag.PUBLISHER), title.tagged(Tag.TITLE)))


def _goes_on(passage: Passage, limit: int | None, is_as_others: bool) -> bool:
    """Whether a passage is part of the entry above it. The last entry is taken to be no longer than the rest."""
    is_inside = passage.start < limit if limit else is_as_others and not passage.parted
    return is_inside and not (passage.parted and is_a_subheading(passage))


def _start(text: str, last: Pair | None, pair: Pair) -> int:
    """An entry starts with its line, or after the last stop or semicolon if it shares the line."""
    first = min(pair, key=lambda cell: cell.start)
    floor = max(first.passage.start, *(cell.end for cell in last or ()), 0)
    if floor == first.passage.start and len(first.before) < 50 and small_words(first.before) < 4:
        return floor
    stops = re.finditer(r"[;:]\s|[.)],?\s", text[floor : first.start])
    return max((floor + stop.end() for stop in stops), default=first.start)


def _in_most(found: Iterable[object]) -> bool:
    each = [bool(row) for row in found]
    return sum(each) * 2 > len(each)


def _kind(text: str, passages: Sequence[Passage], pairs: list[Pair], rows: list[Row], lead: Lead) -> Kind | None:
    """Teams, records and books are listed by name and title too, so something must say that these are zines."""
    homes = (home_in(text, passages, row.start, row.end, row.fields) for row in rows)
    are_homed = _in_most(home and whereabouts(home.text).country for home in homes)
    are_dated = _in_most(starts_in(text, row.start, row.end, row.fields) for row in rows)
    if len(rows) < _FEWEST_ROWS - (are_homed and lead.is_headed_as_zines) or lead.is_of_other_things:
        return None
    said = [cues_in(text[row.start : min(row.end, row.start + 300)]) for row in rows]
    if _in_most(cues & {"arts", "sport", "turn"} and not cues & _OF_A_ZINE for cues in said):
        return None
    if not are_dated and lead.offers_places:
        return Kind.OPENINGS if _are_openings(text, pairs, rows, lead, said, are_homed=are_homed) else None
    if not are_dated and lead.is_headed_as_zines and {"game", "fee"}.issubset(lead.heading):
        return Kind.OPENINGS
    is_directory = _is_directory(text, rows, lead, said, are_homed=are_homed, are_dated=are_dated)
    return Kind.DIRECTORY if is_directory else None


def _are_openings(
    text: str, pairs: list[Pair], rows: list[Row], lead: Lead, said: Sequence[Set[str]], *, are_homed: bool
) -> bool:
    """Whether the rows under an offer of places are other zines' games, and not the players who have signed up."""
    are_alone = _in_most(len(list(names_in(text[row.start : row.end]))) < 4 for row in rows)
    are_of_games = _in_most(cues & {"diplomacy", "variant", "game", "fee", "seat"} for cues in said)
    are_lines = all(name.at == title.at and is_terse(name.passage.text) for name, title in pairs)
    is_elsewhere = are_homed or (are_lines and (lead.speaks_of_zines or are_of_games))
    return is_elsewhere and are_alone and not _in_most("signed" in cues for cues in said)


def _is_directory(
    text: str, rows: list[Row], lead: Lead, said: Sequence[Set[str]], *, are_homed: bool, are_dated: bool
) -> bool:
    """Whether the words above the rows, or the rows' own, say that they are zines."""
    speak = _in_most(cues & _OF_A_ZINE for cues in said) or (are_homed and _in_most("began" in cues for cues in said))
    are_short = _in_most(small_words(text[row.start : row.end]) < 40 for row in rows)
    is_led_into = lead.is_headed_as_zines or (lead.speaks_of_zines and (are_homed or (are_dated and are_short)))
    return is_led_into or (speak and (are_homed or are_dated))
