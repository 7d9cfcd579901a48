"""Small pieces of the sentences in findings."""

from collections.abc import Iterable

from adjudicator.board import in_play


def name(location: str) -> str:
    return in_play().describe(location)


def listed(words: Iterable[str]) -> str:
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
