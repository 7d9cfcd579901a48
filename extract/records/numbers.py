"""Runs of issue numbers: `1, 46-47`, `15 on`, `(all)`, `VI, 2-6`, `1.5`, `-1`, `#101-04`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from extract.mastheads.numbers import ROMAN_VALUES, roman

LONGEST_RANGE = 1000

_SIGN = r"(?:(?i:issues?|nos?\.?|numbers?)\s?)?(?:#(?:['’]?s)?\s?)?"
_NUMBER = r"\d{1,4}(?:\.\d{1,2}|½|/\d{1,3}|(?:[a-e]|(?<!\d{4})[A-E])\b)?(?!(?!ff\b)\w)(?: ?\(\?\))?"
_THROUGH = r"(?: ?(?:--?|–|—)\s{0,9}|\s(?:to|through|thru)\s)"
_ONWARDS = (
    r"(?:\s(?:on(?:wards?)?|and\s(?:later|after|up|on)|to (?:date|end|present)|ff)\b|\+|ff\b|-(?:on|end|present|date)\b"
    r"|-(?=[;,)]|\n\n|\n[A-Z]|\Z))"
)
_ROMAN = r"(?:X{0,3}(?:IX|IV|VI{0,3}|I{1,3})|X{1,3})\b"
_VOLUME = rf"(?:(?i:vol(?:ume)?)\.?\s?(?:{_ROMAN}|\d{{1,2}})[,:]?\s?|{_ROMAN}(?:[,:] ?|[./-](?=\d)| (?=#)))"
_ITEM = (
    rf"(?:[\"“](?P<label>[A-Z\d][A-Z\d.]{{0,4}}),?[\"”]"
    rf"|(?P<volume>{_VOLUME})?{_SIGN}(?P<first>(?:(?<![\w-])-)?{_NUMBER})(?:{_THROUGH}#?(?P<last>{_NUMBER}))?"
    rf"(?P<open>{_ONWARDS})?)"
)
_BETWEEN = r"(?:(?:,|;(?!\s(?:19|20)\d\d\b))\s{0,12}(?:and |& )?|\s(?:and|&)\s|(?<=[\"”]) )"
_ALL = r"(?:\((?i:all|any)(?: issues)?\)|\b(?:[Aa]ll|ALL|any)(?: issues)?\b|\b(?:everything|complete(?: run| set)?)\b)"
_BARE_ITEM = re.sub(r"\?P<\w+>", "?:", _ITEM)
_AFTER = (
    r"(?:anything|everything|all|any|issues) (?P<since>after|from|since|before|up to) (?:#|no\. ?|issue )?"
    r"(?P<number>\d{1,4})"
)
_EXCEPT = r"(?:all|everything) (?:but|except) "
_LESS = r" \((?:except|less|but not|not|minus) #?"
_SPACED = r"\d{1,3}(?:-\d{1,3})?(?: \d{1,3}(?:-\d{1,3})?){2,200}"
RUN = (
    rf"(?:{re.sub(r'[?]P<[a-z]+>', '?:', _AFTER)}|{_SPACED}"
    rf"|(?:{_EXCEPT})?{_BARE_ITEM}(?:{_BETWEEN}{_BARE_ITEM}){{0,150}}"
    rf"(?:{_LESS}[\d, -]{{1,40}}\))?|{_ALL})"
)
_ITEMS = re.compile(_ITEM)


@dataclass(frozen=True, slots=True)
class Run:
    issues: tuple[str, ...]
    open_from: str | None = None
    all: bool = False


def read_run(text: str) -> Run | None:
    """None if the text holds no number, or a range that runs backwards or is absurdly long."""
    if after := re.fullmatch(_AFTER, text):
        number = int(after["number"])
        if after["since"] in ("before", "up to"):
            return read_run(f"1-{number - (after['since'] == 'before')}")
        return Run((), str(number + (after["since"] != "from")))
    if but := re.match(_EXCEPT, text):
        return _all_but(read_run(text[but.end() :]))
    if less := re.search(_LESS, text):
        whole, out = read_run(text[: less.start()]), read_run(text[less.end() :])
        return replace(whole, issues=tuple(n for n in whole.issues if n not in out.issues)) if whole and out else None
    issues: list[str] = []
    volume, open_from = "", None
    for item in _ITEMS.finditer(text):
        if item["label"]:
            issues.append(item["label"])
            continue
        if item["volume"]:
            numeral = re.sub(r"(?i)vol(?:ume)?|\W", "", item["volume"])
            volume = f"{roman(int(numeral)) if numeral.isdecimal() else numeral}."
        numbers = _expand(_label(item["first"]), _label(item["last"]) if item["last"] else None)
        if numbers is None:
            return None
        if item["open"]:
            open_from = volume + numbers[-1]
        if item["last"] or not item["open"]:
            issues += [volume + number for number in numbers]
    if issues or open_from:
        return Run(tuple(dict.fromkeys(issues)), open_from)
    return Run((), None, True) if re.search(_ALL, text) else None


def _all_but(run: Run | None) -> Run | None:
    if not run or not run.issues or not all(map(str.isdecimal, run.issues)):
        return None
    numbers = set(map(int, run.issues))
    return Run(tuple(str(number) for number in range(1, max(numbers)) if number not in numbers), str(max(numbers) + 1))


def _label(printed: str) -> str:
    return printed.replace("(?)", "").strip().replace("½", ".5")


def _expand(first: str, last: str | None) -> list[str] | None:
    if last is None:
        return [str(int(first)) if first.isdecimal() else first]
    if not (first.lstrip("-").isdecimal() and last.isdecimal()):
        return [first, last]
    if len(last) < len(first.lstrip("-")):
        last = first[: -len(last)] + last
    low, high = int(first), int(last)
    return [str(number) for number in range(low, high + 1)] if 0 <= high - low <= LONGEST_RANGE else None


def parts(label: str) -> tuple[int, int | None, str]:
    """A label's volume (0 if it has none), its whole number, and the rest: `II.7a` is `(2, 7, "a")`."""
    found = re.fullmatch(r"(?:([IVXLC]+)\.)?(-?[0-9]{1,6})(.*)", label)
    return (ROMAN_VALUES.get(found[1], 0), int(found[2]), found[3]) if found else (0, None, label)


def in_order(labels: Iterable[str]) -> list[str]:
    return sorted(labels, key=lambda label: [(part is None, part) for part in parts(label)])


def as_run(labels: Iterable[str]) -> str:
    """`1-3, 7, II.1-4`, which `read_run` reads back."""
    runs: list[list[str]] = []
    for label in in_order(labels):
        volume, number, rest = parts(label)
        if runs and number and number > 0 and not rest and parts(runs[-1][-1]) == (volume, number - 1, ""):
            runs[-1].append(label)
        else:
            runs.append([label])
    return ", ".join(run[0] + (f"-{parts(run[-1])[1]}" if len(run) > 1 else "") for run in runs)
