"""Looks up what a printed word may mean. The words are in `vocabulary.toml`, and in the board's file."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from adjudicator.board import Board, in_play
from extract.parsing.slips import slip_cost

Costs = dict[str, float]


class Role(StrEnum):
    """A word's part in a report. Each is a table of the vocabulary, or comes from the board."""

    PLACE = "place"
    COAST = "coast"
    UNIT = "unit"
    UNITS = "units"
    HOLD = "hold"
    TO = "to"
    FROM = "from"
    AID = "aid"
    AIDED = "aided"
    HELPS = "helps"
    VIA = "via"
    NATION = "nation"
    NOTE = "note"
    RETREAT = "retreat"
    OFF = "off"
    KEYWORD = "keyword"
    HOME = "home"
    NUMBER = "number"
    FILLER = "filler"
    PROSE = "prose"
    POWER = "power"
    SHORT_POWER = "short-power"
    SEASON = "season"
    ZONE = "zone"
    VARIANT = "variant"
    KIND_OF_GAME = "kind-of-game"
    HEADING = "heading"


Senses = dict[Role, Costs]
# A form, its role, its meaning and the cost of that meaning.
_Word = tuple[str, Role, str, float]

_EXACT_ONLY = {
    Role.FROM,
    Role.FILLER,
    Role.PROSE,
    Role.SHORT_POWER,
    Role.NUMBER,
    Role.VARIANT,
    Role.KIND_OF_GAME,
    Role.HEADING,
    Role.HELPS,
}
# The cost of an ambiguous form's first, second and further meanings.
_BY_RANK = (0.0, 0.25, 1.7)
_CLIPPED = 1.0
_RARE = 2.5
_DEAREST = 10.0


def squeeze(text: str) -> str:
    """The form under which a word or phrase is looked up. A code such as /r/ keeps its slashes."""
    if len(text) == 3 and text[::2] == "//":
        return text.lower()
    return re.sub(r"[\s.,:;'’()/_-]+", "", text).lower()


class Vocabulary:
    """The shared words and a board's, with a zine's own abbreviations laid over them."""

    def __init__(self, abbreviations: Mapping[str, str], board: Board) -> None:
        self._board = board
        self.with_coasts = tuple(code for code, province in board.provinces.items() if province.coasts)
        known = [*_shared_words(board), *_words_of(board)]
        self._forms: dict[str, Senses] = {}
        for form, role, value, cost in known:
            costs = self._forms.setdefault(squeeze(form), {}).setdefault(role, {})
            costs[value] = min(cost, costs.get(value, cost))
        for form, meaning in abbreviations.items():
            self._forms[squeeze(form)] = self._meaning(form, meaning)
        self._mendable = [
            form for form, senses in self._forms.items() if senses.keys() - _EXACT_ONLY and "/" not in form
        ]
        for form, code in board.file.rare.items():
            self._forms.setdefault(form, {Role.PLACE: {code: _RARE}})
        for form, code in _clipped_names(board):
            if form not in self._mendable:
                self._forms.setdefault(form, {}).setdefault(Role.PLACE, {}).setdefault(code, _CLIPPED)
        self.beginnings = {form[:end] for form in self._forms for end in range(1, len(form))}
        phrases = (form for form, role, _, _ in known if role in (Role.PLACE, Role.COAST, Role.NOTE))
        self.parts = {word for form in phrases for word in form.lower().split() if len(word) > 3}
        self.senses = lru_cache(maxsize=50_000)(self._senses)

    def _meaning(self, form: str, meaning: str) -> Senses:
        if not squeeze(form).isalnum():
            raise ValueError(f"the abbreviation {form!r} must be made of letters and digits")
        if meaning.upper() in self._board.provinces:
            return {Role.PLACE: {meaning.upper(): 0.0}}
        if squeeze(meaning) not in self._forms:
            raise ValueError(
                f"{form!r} is said to mean {meaning!r}, which is neither a province nor a word such as 'support'"
            )
        return self._forms[squeeze(meaning)]

    def exact(self, form: str) -> Senses:
        """What a squeezed form means as it stands."""
        return self._forms.get(form, {})

    def _senses(self, form: str, choices: Sequence[str] = ()) -> Senses:
        """What a squeezed form may mean, allowing for slips, with the cost of each meaning."""
        found = {role: dict(costs) for role, costs in self.exact(form).items()}
        english = Role.PROSE in found or Role.FILLER in found
        slips = 1 if len(form) == 1 else 2 if len(form) < 6 else 3
        for meant, _, _ in process.extract_iter(form, self._mendable, scorer=Levenshtein.distance, score_cutoff=slips):
            if meant == form or (len(meant) < len(form) - 1 and len(meant) < 4):
                continue
            cost = slip_cost(form, meant, choices)
            if cost > _DEAREST:
                continue
            for role, meanings in self._forms[meant].items():
                if role is Role.PLACE if english else role not in _EXACT_ONLY:
                    costs = found.setdefault(role, {})
                    for value, own in meanings.items():
                        costs[value] = min(cost + own, costs.get(value, cost + own))
        return found

    def best(self, text: str, role: Role, dearest: float) -> str | None:
        """The likeliest meaning of `text` in a role, if it costs no more than `dearest`."""
        form = squeeze(text)
        costs = (self.senses(form) if dearest and len(form) < 30 else self.exact(form)).get(role, {})
        value = min(costs, key=costs.__getitem__, default=None)
        return value if value is not None and costs[value] <= dearest else None


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files("extract.parsing").joinpath("vocabulary.toml").read_text("utf-8"))


def _shared_words(board: Board) -> Iterator[_Word]:
    """Without the English words that are provinces on this board, and the coasts that it lacks."""
    places = {squeeze(form) for form, role, _, _ in _words_of(board) if role is Role.PLACE}
    coasts = {coast[-2:] for province in board.provinces.values() for coast in province.coasts}
    for table, meanings in _data().items():
        role = Role(table)
        is_english = role in (Role.PROSE, Role.FILLER)
        for value, forms in meanings.items():
            if role is not Role.COAST or value in coasts:
                yield from ((form, role, value, 0.0) for form in forms if not (is_english and form in places))


def _words_of(board: Board) -> Iterator[_Word]:
    file = board.file
    for code, province in file.provinces.items():
        yield from ((form, Role.PLACE, code, 0.0) for form in (*province.spellings, code, province.name))
    for form, codes in file.ambiguous.items():
        yield from ((form, Role.PLACE, code, _BY_RANK[min(rank, 2)]) for rank, code in enumerate(codes))
    for name, power in file.powers.items():
        yield from ((form, Role.POWER, name, 0.0) for form in (name, *power.spellings))
        yield from ((form, Role.NATION, name, 0.0) for form in power.adjectives)
        yield from ((form, Role.SHORT_POWER, name, 0.0) for form in power.initials)
    yield from ((form, Role.FILLER, Role.FILLER.value, 0.0) for form in file.ignored_words)


def _clipped_names(board: Board) -> Iterator[tuple[str, str]]:
    """A province also answers to any start of its name."""
    for code, province in board.file.provinces.items():
        for name in map(squeeze, (province.name, *province.spellings)):
            yield from ((name[:end], code) for end in range(4, len(name)))


@lru_cache(maxsize=16)
def _vocabulary(abbreviations: tuple[tuple[str, str], ...], board: Board) -> Vocabulary:
    return Vocabulary(dict(abbreviations), board)


def vocabulary(abbreviations: Mapping[str, str] | None = None) -> Vocabulary:
    """The words for the board in play."""
    return _vocabulary(tuple(sorted((abbreviations or {}).items())), in_play())


def check_abbreviations(abbreviations: Mapping[str, str]) -> None:
    """Raise ValueError if an abbreviation stands for nothing that a report can hold."""
    vocabulary(abbreviations)
