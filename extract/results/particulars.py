"""The labelled lines of an end-game report: its zines, GMs, dates and result."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extract.game_facts import Carrier, GameFacts
from extract.mastheads.titles import as_title
from extract.records.names import is_sure_name, is_title, name_at, tidy
from extract.results.outcomes import read_outcome
from extract.results.terms import DATE, date_of

_FIELDS = {
    "zine": r"(?:maga|s)?zines?(?:\(s\))?|carried in|played in",
    "gm": r"g\.?m\.?s?(?:\(s\))?|games?masters?",
    "result": r"results?|outcome|finish",
    "winner": r"winner|won by",
    "began": r"(?:game )?(?:started|began|start)",
    "ended": r"(?:game )?(?:ended|finished|completed)",
    "variant": r"variant",
}
_LABELS = "|".join(f"(?P<{name}>{words})" for name, words in _FIELDS.items())
_LABEL = re.compile(rf"(?<![\w-])(?i:{_LABELS}) ?:[ \t]*")
_CALENDAR_YEAR = re.compile(r"\b(?:19[6-9]\d|20[0-4]\d)\b")
_GAVE_UP = re.compile(r"(?i)\b(?:dro|dropped|folded|orphan\w*|vanished|disappeared)\b")
_NEXT_CARRIER = re.compile(r";|,? then |(?<=\)),|/(?=\s*[A-Z])")
_END_OF_TITLE = re.compile(r"\s*(?:[(#,]|\b(?:to|from|until|since)\b(?! [A-Z][a-z]+\b(?! \d))|\d|\.(?:\s|$)|$)")


def read_particulars(text: str) -> GameFacts:
    """What the labelled fields in a text say. Each runs to the next label, or to the end of its line."""
    labels = list(_LABEL.finditer(text))
    fields: dict[str | None, str] = {}
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        value = text[label.end() : following.start() if following else None].partition("\n")[0]
        fields.setdefault(label.lastgroup, value)
    said = read_outcome(fields.get("result", ""), is_labelled=True)
    said = said or read_outcome(fields.get("winner", ""), is_labelled=True, implied="win") or GameFacts()
    carriers = _paired(list(_carriers(fields.get("zine", ""), False)), list(_carriers(fields.get("gm", ""), True)))
    began, ended = (calendar_year(fields.get(name, "")) for name in ("began", "ended"))
    return replace(said, carriers=carriers, began=began, ended=ended)


def calendar_year(text: str) -> int | None:
    found = _CALENDAR_YEAR.search(text)
    return int(found[0]) if found else None


def _carriers(field: str, are_gms: bool) -> Iterator[Carrier]:
    """The zines or GMs of one field, in turn. A GM's name may be followed by their zine."""
    for part in map(str.strip, _NEXT_CARRIER.split(field)):
        gm = name_at(part) if are_gms else None
        if are_gms and not (gm and is_sure_name(tidy(gm[0]))):
            continue
        rest = part[gm.end() :].lstrip(",( ") if gm else part
        dates = {_is_start(part, found): date_of(found) for found in DATE.finditer(part)}
        carrier = Carrier(_zine(rest), gm and tidy(gm[0]), dates.get(True), dates.get(False))
        if carrier.zine or carrier.gm:
            yield replace(carrier, orphaned=bool(_GAVE_UP.search(part)))


def _is_start(part: str, date: re.Match[str]) -> bool:
    return bool(re.search(r"(?:from|since) $", part[: date.start()])) or part[date.end() : date.end() + 1] == "-"


def _zine(text: str) -> str | None:
    """The title with which a text starts. What goes on with a number or a town is an address."""
    undated = DATE.sub("(", text)
    end = _END_OF_TITLE.search(undated)
    title = undated[: end.start() if end else None].strip(' ")')
    is_address = bool(re.search(r"\d{3}|@|\b(?:Box|Apt)\b", DATE.sub("", re.sub(r"#\S+|\([^()]*\)", "", text))))
    return as_title(title) if is_title(title) and not is_address else None


def _paired(zines: list[Carrier], gms: list[Carrier]) -> tuple[Carrier, ...]:
    """The two lists as one, where it is plain which GM ran the game in which zine."""
    if len(zines) == len(gms):
        pairs = list(zip(zines, gms, strict=True))
    elif len(zines) == 1 or len(gms) == 1:
        pairs = [(zine, gm) for zine in zines for gm in gms]
    else:
        pairs = []
    return tuple(_joined(*pair) for pair in pairs) or (*zines, *gms)


def _joined(zine: Carrier, gm: Carrier) -> Carrier:
    return Carrier(zine.zine, gm.gm, gm.since or zine.since, gm.until or zine.until, zine.orphaned or gm.orphaned)
