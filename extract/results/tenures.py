"""One power's players in turn, from words such as `Ann Lee (dro S03), Al Vine (won F09)`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from extract.game_facts import LEFT_EARLY, Fate, GameDate, Outcome, Tenure
from extract.results.terms import Kind, Term, terms

_NAMES = (Kind.NAME, Kind.SURNAME, Kind.NOBODY)
_STANDARD_POWERS = 7
# "Before" any other date leaves the date unknown.
_FIRST_MOVES = GameDate(1901, "spring")


def read_tenures(power: str | None, text: str) -> list[Tenure]:
    """The players that a text starts with. What leads into other words, as in "won the toss", is no fate."""
    found = _without_loose_end(list(terms(text)), text)
    tenures: list[Tenure] = []
    joins: GameDate | None = None
    for before, term in zip([None, *found], found, strict=False):
        is_start = before is not None and before.word in ("from", "since")
        if term.kind in _NAMES and _is_new_player(term, before, tenures):
            tenures.append(Tenure(power, term.word or None, joined=joins, replacement=bool(tenures)))
            joins = None
        elif term.kind is Kind.FATE:
            _add_fate(tenures, power, Fate(term.word))
        elif term.date and is_start and tenures and _is_within_brackets(text, term):
            tenures[-1] = replace(tenures[-1], joined=term.date, replacement=True)
        elif term.date and is_start:
            joins = term.date
        elif term.date and (not (before and before.word == "before") or term.date == _FIRST_MOVES):
            _add_date(tenures, term.date)
    return handed_on(tenures)


def _without_loose_end(found: list[Term], text: str) -> list[Term]:
    """The terms up to the last bracket, stop or line end before any unknown word."""
    if not found or found[-1].kind is not Kind.UNKNOWN:
        return found
    for at in range(len(found) - 1, 0, -1):
        last, following = found[at - 1], found[at]
        if last.kind is Kind.DATE or set(text[last.end - 1 : following.start]) & set(").;,\n"):
            return found[:at]
    return []


def _is_within_brackets(text: str, term: Term) -> bool:
    return text.rfind("(", 0, term.start) > text.rfind(")", 0, term.start)


def _is_new_player(term: Term, before: Term | None, tenures: Sequence[Tenure]) -> bool:
    """A lone word is a player only where one is due. After a full name it may be their town."""
    if not tenures:
        return True
    if term.kind is Kind.SURNAME and before and before.kind is Kind.NOBODY:
        return False
    is_due = tenures[-1].fate in LEFT_EARLY or (before is not None and before.word in ("by", "then"))
    return is_due or (term.kind is Kind.NAME and tenures[-1].fate is None)


def _add_fate(tenures: list[Tenure], power: str | None, fate: Fate) -> None:
    if not tenures:
        tenures.append(Tenure(power, None, fate))
    elif tenures[-1].fate is None:
        tenures[-1] = replace(tenures[-1], fate=fate)
    elif tenures[-1].fate in LEFT_EARLY and fate not in LEFT_EARLY:
        # The power played on with nobody in the seat.
        tenures.append(Tenure(power, None, fate, replacement=True))


def _add_date(tenures: list[Tenure], date: GameDate) -> None:
    """Date the latest fate that has none, since "replaced by Al Vine, Fall 1903" dates the one before."""
    for at in range(len(tenures) - 1, max(-1, len(tenures) - 3), -1):
        if tenures[at].fate and not tenures[at].left:
            tenures[at] = replace(tenures[at], left=date)
            return
    if tenures and not tenures[-1].left:
        tenures[-1] = replace(tenures[-1], left=date)


def handed_on(tenures: list[Tenure]) -> list[Tenure]:
    """The tenures of one power, with each starting where the one before it ends."""
    for at in range(1, len(tenures)):
        earlier, later = tenures[at - 1], tenures[at]
        tenures[at - 1] = replace(earlier, fate=earlier.fate or Fate.REPLACED, left=earlier.left or later.joined)
        tenures[at] = replace(later, joined=later.joined or earlier.left, replacement=True)
    return tenures


def outcome_of(tenures: Iterable[Tenure]) -> Outcome | None:
    """The result that the players' fates give. A draw needs the whole cast, or one who shared it may be missing."""
    last = {tenure.power: tenure for tenure in tenures}
    won = [tenure for tenure in last.values() if tenure.fate is Fate.WON]
    drew = [tenure for tenure in last.values() if tenure.fate is Fate.DREW]
    is_whole = len(last) >= _STANDARD_POWERS or all(tenure.fate for tenure in last.values())
    sharing = won if len(won) == 1 and not drew else drew if len(drew) > 1 and is_whole and not won else []
    if not sharing:
        return None
    date = next((tenure.left for tenure in sharing if tenure.left), None)
    return Outcome("win" if won else "draw", tuple(sorted(tenure.power or "" for tenure in sharing)), date)
