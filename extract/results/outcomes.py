"""A result in a phrase: `won F11, Al Vine, Turkey`, or `ended in a three-way draw (A/E/T) in 1909`."""

import re
from collections.abc import Sequence

from extract.game_facts import Fate, GameFacts, Outcome, Tenure
from extract.records.names import is_sure_name
from extract.results.terms import Kind, Term, terms

_RESULT_OF_FATE = {Fate.WON.value: "win", Fate.DREW.value: "draw"}
_SETTLED = re.compile(r"(?i)\b(?:ended|ends|finished|agreed|declared|drawn|drew|won|conceded|shared)\b")
_UNSETTLED = re.compile(
    r"(?i)\b(?:if|would|will|unless|not|never|may|might|could|should|propos\w*|suggest\w*|votes?|voting|fail\w*"
    r"|reject\w*|defeat\w*|veto\w*|hop(?:e|ing)\w*|offer\w*|predict\w*|almost|nearly)\b|\?"
)
_FULL_STOP = re.compile(r"(?<!\b[A-Z])(?<!Capt)(?<![JS]r)\.(?:\s|$)|\n\n")


def is_unsettled(text: str) -> bool:
    """Whether a text has a word of doubt, denial or proposal."""
    return bool(_UNSETTLED.search(text))


def first_sentence(text: str) -> str:
    stop = _FULL_STOP.search(text)
    return text[: stop.start()] if stop else text


def read_outcome(text: str, *, is_labelled: bool = False, implied: str | None = None) -> GameFacts | None:
    """The result with which a text starts, and the players who share it.

    A text that `is_labelled` as a result needs no more proof of being one. `implied` is what its heading says.
    """
    text = first_sentence(text)
    found = list(terms(text))
    if found and found[-1].kind is Kind.UNKNOWN:
        if is_unsettled(text):
            return None
        found = _before_other_words(found, text)
    found = _first_result(found)
    result = _result(found) or implied
    if not result:
        return None
    date = next((term.date for term in found if term.date), None)
    if result == "abandoned":
        return GameFacts(outcome=Outcome(result, date=date))
    size = next((int(term.word) for term in found if term.kind is Kind.SIZE), None)
    winners = _winners(_after_to(found) if result == "concession" else found, result)
    is_settled = is_labelled or date or _SETTLED.search(text) or any(each.name for each in winners)
    if not is_settled or not _is_possible(result, winners, size, is_team="team" in text.lower()):
        return None
    powers = tuple(sorted({each.power for each in winners if each.power}))
    is_whole = result != "draw" or (len(powers) == len(winners) and size in (None, len(powers)))
    shared_by = size or (len(winners) if result == "draw" else None)
    outcome = Outcome(result, powers if is_whole else (), date, shared_by)
    return GameFacts(tenures=tuple(each for each in winners if each.name), outcome=outcome)


def _before_other_words(found: list[Term], text: str) -> list[Term]:
    """The terms before an unknown word, less a name or power of which that word says something else."""
    known = found[:-1]
    runs_on = known and not text[known[-1].end : found[-1].start].strip(" ") and text[found[-1].start].islower()
    return known[:-1] if runs_on and known[-1].kind is not Kind.DATE else known


def _first_result(found: list[Term]) -> list[Term]:
    """The terms, or none if they also tell of losers, who could not be told from the winners."""
    fates = {term.word for term in found if term.kind is Kind.FATE}
    names_others = fates - _RESULT_OF_FATE.keys() or len(fates) > 1
    return [] if names_others else found


def _result(found: Sequence[Term]) -> str | None:
    said = [term.word for term in found if term.kind is Kind.RESULT]
    said += [_RESULT_OF_FATE[term.word] for term in found if term.kind is Kind.FATE]
    is_voted_draw = said[:1] == ["concession"] and "draw" in said
    return "draw" if is_voted_draw else next(iter(said), None)


def _after_to(found: list[Term]) -> list[Term]:
    """In "France conceded to Italy", only what follows "to" names the winner."""
    return next((found[at:] for at, term in enumerate(found) if term.word == "to"), found)


def _winners(found: Sequence[Term], result: str) -> list[Tenure]:
    powers = list(dict.fromkeys(power for term in found for power in term.powers))
    names = [term.word for at, term in enumerate(found) if _is_player(term, found[at + 1 : at + 3], bool(powers))]
    fate = Fate.DREW if result == "draw" else Fate.WON
    if len(names) == 1 and result != "draw":
        names *= max(1, len(powers))
    if not powers:
        return [Tenure(None, name, fate) for name in names]
    are_paired = len(names) == len(powers)
    return [Tenure(power, names[at] if are_paired else None, fate) for at, power in enumerate(powers)]


def _is_player(term: Term, following: Sequence[Term], has_powers: bool) -> bool:
    """A surname alone counts only beside its power, since it may as well be a zine."""
    is_beside_power = any(each.kind is Kind.POWERS for each in following[:1])
    if term.kind is Kind.SURNAME:
        return is_beside_power
    return term.kind is Kind.NAME and (is_sure_name(term.word) or (has_powers and is_beside_power))


def _is_possible(result: str, winners: Sequence[Tenure], size: int | None, *, is_team: bool) -> bool:
    if result == "draw":
        return len(winners) > 1 or bool(size)
    is_one_player = len({each.name for each in winners}) == 1 and bool(winners[0].name)
    return len(winners) == 1 or (bool(winners) and (is_team or is_one_player))
