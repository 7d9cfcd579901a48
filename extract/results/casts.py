"""Lists of a game's powers that say what became of each player."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extract.contacts import mask_contacts
from extract.game_facts import Tenure
from extract.results.charts import power_title
from extract.results.lines import TextLine
from extract.results.tenures import read_tenures
from extract.results.terms import Kind, power_named, terms

_LABEL = re.compile(
    r"(?:^|(?<=^ )|(?<=[;.)] )|(?<=-- )|(?<=\t)|(?<=  ))(?:(?P<word>(?i:austria[ -]hungary)|A-H|[A-Z][A-Za-z]*)"
    r"(?::| --?|\t|  |(?= \()|(?<=[A-Z]{5}) )|(?P<own>[A-Z]{2,}(?: [A-Z]{2,})?):)",
    re.MULTILINE,
)
_NO_POWERS = frozenset({"GM", "GMS", "GGM", "ZINE", "ZINES", "RESULT", "NOTE", "NOTES", "PLAYERS", "PRESS", "GAME"})
_MAY_SAY_FATE = re.compile(r"(?i)\b(?:res|dro|drp|rep|eli|out|sur|dr[ae]w|won|win|removed|anarchy)")
_FEWEST_POWERS = 3
# The most characters that one power's players take, and that may lie between them and the next power.
_LONGEST_SEAT, _WIDEST_GAP = 400, 40


@dataclass(frozen=True, slots=True)
class Cast:
    """`start` and `end` are offsets in the flow."""

    start: int
    end: int
    tenures: tuple[Tenure, ...]


@dataclass(frozen=True, slots=True)
class _Seat:
    power: str
    start: int
    end: int
    tenures: list[Tenure]


def find_casts(text: str, charted: Sequence[tuple[TextLine, TextLine]]) -> Iterator[Cast]:
    """The casts in a file's text, other than those in its charts, each given by its first and last line."""
    run: list[_Seat] = []
    for seat in _seats(text):
        if any(first.start <= seat.start <= last.end for first, last in charted):
            continue
        is_another = run and (seat.start - run[-1].end > _WIDEST_GAP or seat.power in {each.power for each in run})
        if is_another or (run and re.search(r"\d\d ?[A-Z]", text[run[-1].end : seat.start])):
            yield from _cast(run)
            run = []
        run.append(seat)
    yield from _cast(run)


def _cast(run: Sequence[_Seat]) -> Iterator[Cast]:
    tenures = tuple(tenure for seat in run for tenure in seat.tenures)
    has_fates = any(tenure.left and tenure.fate for tenure in tenures) or all(seat.tenures[-1].fate for seat in run)
    if len(run) >= _FEWEST_POWERS and has_fates:
        yield Cast(run[0].start, run[-1].end, tenures)


def _seats(text: str) -> Iterator[_Seat]:
    labels = [label for label in _LABEL.finditer(text) if _is_power(label)]
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if not _MAY_SAY_FATE.search(text, max(0, label.start() - 600), label.end() + 600):
            continue
        end = min(following.start() if following else len(text), label.end() + _LONGEST_SEAT)
        words = _before_address(_own_lines(text[label.end() : end]))
        power = power_title(label["word"] or label["own"])
        tenures = read_tenures(power, words)
        known = [term for term in terms(words) if term.kind is not Kind.UNKNOWN]
        if any(tenure.name for tenure in tenures) or (tenures and known[0].kind is Kind.NOBODY):
            yield _Seat(power, label.start(), label.end() + known[-1].end, tenures)


def _before_address(words: str) -> str:
    """The words up to any address, whose house number could pass for a year and whose street for a player."""
    masked = mask_contacts(words)
    return words[: next((at for at, letter in enumerate(words) if masked[at : at + 1] != letter), None)]


def _is_power(label: re.Match[str]) -> bool:
    word = label["word"] or label["own"]
    is_own = word.isupper() and len(word) > 1 and label[0].endswith(":") and word not in _NO_POWERS
    return is_own or (bool(power_named(word)) and (len(word) > 2 or label[0].endswith(":")))


def _own_lines(words: str) -> str:
    """The lines that go on a seat's first: those that finish a bracket or a name, or that say more of its players."""
    first, *rest = words.lstrip("\n ").split("\n")
    lead = len(words) - len(words.lstrip("\n "))
    kept = first
    for line in rest:
        is_open = kept.count("(") > kept.count(")") or not kept.rstrip().endswith((".", ";", ")"))
        is_wrapped = is_open and line.strip() and not kept.endswith("\n") and re.search(r"[;.)]", line)
        says_fate = any(term.kind is Kind.FATE for term in terms(line))
        if line.strip() and not (is_wrapped or says_fate):
            break
        kept += f"\n{line}"
    return " " * lead + kept
