"""The summary that an e-mail judge mails of a game: its master, its players in turn, its result and its counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from extract.game_facts import Carrier, Form, GameFacts, Outcome, Tenure
from extract.game_ids import find_ids
from extract.parsing.flow import Flow
from extract.records.names import is_name, name_at, tidy
from extract.results.charts import find_charts, power_title
from extract.results.lines import TextLine
from extract.results.particulars import calendar_year
from extract.results.tenures import handed_on
from extract.results.terms import DATE, date_of
from extract.statements import Account, GameName

_HEAD = re.compile(r"Summary of (?:the )?game ['\"]?(?P<name>\w{2,20})['\"]? through (?P<last>\w+)")
_SEAT = re.compile(r"(?:from (?P<since>[SFU]\d{3,4}\w?)|(?P<power>[A-Z][\w-]+(?: [A-Z]\w+)?)):\s+(?P<player>.*)")
_RESULT = re.compile(
    r"(?:game|Game) (?:was |has been )?(?:(?P<win>won by)|(?P<concession>conceded to)|(?P<draw>declared a draw)"
    r"|(?P<abandoned>terminated|abandoned))(?P<rest>[^.]{0,200})"
)
_VARIANT = re.compile(r"Variant: +(?P<name>[^.\n]{2,60})")
_LAST_LINE = re.compile(r"(?i)measure of how far the game")
_MOST_LINES = 250


def find_summaries(flow: Flow, lines: Sequence[TextLine]) -> Iterator[tuple[Account, range]]:
    """Each summary, with the places of its lines."""
    heads = [(at, head) for at, line in enumerate(lines) if (head := _HEAD.search(line.text[:120]))]
    for (first, head), (ceiling, _) in zip(heads, [*heads[1:], (len(lines), None)], strict=False):
        ceiling = min(ceiling, first + _MOST_LINES)
        end = next((at + 1 for at in range(first, ceiling) if _LAST_LINE.search(lines[at].text)), ceiling)
        own = lines[first + 1 : end]
        text = "\n".join(line.text for line in own)
        labelled = re.search(r"(?i)(?:boardman|miller) (?:number|no\.?|#):? *(\S+)", text)
        number = next(find_ids(labelled[1]), None) if labelled else None
        facts = _facts(own, text, head["last"])
        if facts.tenures:
            game = GameName(number.id if number else None, head["name"])
            yield Account(game, Form.JUDGE, lines[first].source(flow), facts), range(first, end)


def _facts(lines: Sequence[TextLine], text: str, last_phase: str) -> GameFacts:
    seats = _seats(lines)
    masters = seats.pop("Master", [])
    centres: dict[str, dict[int, int]] = {}
    counts = next((at for at, line in enumerate(lines) if "Center Counts" in line.text), len(lines))
    for chart in find_charts([_without_player(line) for line in lines[counts:]], is_of_centres=True):
        for power, own in chart.centres.items():
            centres.setdefault(power, {}).update(own)
    started = re.search(r"(?i)Game started:(.*)", text)
    outcome = _outcome(text, list(seats), last_phase)
    dates = re.findall(r"(?im)^Game (?!started)[\w ]+:(.*)", text) if outcome else []
    return GameFacts(
        variant=_variant(text),
        carriers=tuple(Carrier(gm=each.name, since=each.joined, until=each.left) for each in masters if each.name),
        tenures=tuple(tenure for own in seats.values() for tenure in own),
        centres=_with_ends(centres),
        outcome=outcome,
        began=calendar_year(started[1]) if started else None,
        ended=next(filter(None, map(calendar_year, dates)), None),
    )


def _seats(lines: Sequence[TextLine]) -> dict[str, list[Tenure]]:
    seats: dict[str, list[Tenure]] = {}
    power = None
    for line in lines:
        if not (seat := _SEAT.fullmatch(line.text)):
            break
        power = power_title(seat["power"]) if seat["power"] else power
        since = DATE.match(seat["since"] or "")
        if power:
            seats.setdefault(power, []).append(Tenure(power, _player(seat["player"]), joined=since and date_of(since)))
    return {power: handed_on(own) for power, own in seats.items()}


def _player(printed: str) -> str | None:
    """The name before an address. A judge that hides its players calls each of them Somebody."""
    column = tidy(re.split(r"\s{2,}|\t|\s*\S+@", printed)[0])
    name = column if is_name(column) else (found := name_at(printed)) and tidy(found[0])
    return name if name and not name.startswith("Somebody") else None


def _without_player(line: TextLine) -> TextLine:
    """A row of counts without the name at its end, which the list of players gives better."""
    row = re.match(r"[^\d]*(?:\d+\S?\s+)*\d+[^\s\\]?", line.text)
    return replace(line, text=row[0]) if row and "'" not in row[0] and not line.text.startswith("Power") else line


def _with_ends(centres: dict[str, dict[int, int]]) -> dict[str, dict[int, int]]:
    """The counts from the end of the first year. A judge prints no 0, but stops the row."""
    years = [year for own in centres.values() for year in own]
    return {
        power: {year: own.get(year, 0) for year in range(min(years) + 1, min(max(own) + 1, max(years)) + 1)}
        for power, own in centres.items()
        if own
    }


def _variant(text: str) -> str | None:
    found = _VARIANT.search(text)
    name = re.sub(r"(?i)\bstandard\b", "", found["name"]).strip(" ,") if found else ""
    return name or None


def _outcome(text: str, powers: Sequence[str], last_phase: str) -> Outcome | None:
    last = DATE.match(last_phase)
    for said in _RESULT.finditer(text):
        result = next(name for name in ("win", "concession", "draw", "abandoned") if said[name])
        named = tuple(sorted(power for power in powers if re.search(rf"(?i)\b{re.escape(power)}\b", said["rest"])))
        if result == "abandoned" or (len(named) > 1 if result == "draw" else len(named) == 1):
            return Outcome(result, () if result == "abandoned" else named, last and date_of(last))
    return None
