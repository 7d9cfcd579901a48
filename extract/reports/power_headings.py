"""Finds the powers' names that head their paragraphs, each with its player where one is printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from extract.parsing.flow import Row
from extract.parsing.vocabulary import Role, Vocabulary, squeeze
from extract.reports.lattice import WORD
from extract.reports.looks import is_player, opens_report, order_likeness, player_name

_BROKEN_HEADING = re.compile(r"\s{0,4}\(?[A-Z][\w. '-]{2,30}\) ?(?:[:;]|NMR)")
_BREAKS_OFF = re.compile(r"(?<=.{12})(?:\([\w. ]{1,30}|[A-Z]\w{4,})\s*$")
_LOWER_CASE_POWER = re.compile(r"\s*(?P<name>[a-z]{3}|[a-z]{5,7})(?= ?(?:\(\d+\) ?)?(?:\t|  |:))")
_NAME = re.compile(r"(?<![\w$])(?P<name>[A-Z$][\w$|]{0,13}(?:[- /]H[UuNn]\w{3,6}\b|-H\b| B[Rr][a-zA-Z]{5})?)")
# At the start of a line, a power's name may be broken by specks or begin with anything.
_OPENING = re.compile(r"\W{0,4}?(?P<name>[\w$]{1,8}(?:[ .,']?[\w$]{1,7})?)(?=[.,']? {0,2}[:;({])")
_PLAYER = r"[^\W\d_][^()\[\]{}\n:;]{1,80}?"
_BRACKETED_PLAYER = re.compile(
    rf" {{0,12}}[:;.]? {{0,12}}(?:[(\[{{] ?(?P<a>{_PLAYER}) ?(?:[)\]}}]|(?=[:;]))|\S?(?P<b>[A-Z][a-z]+"
    rf"(?: [A-Z][\w.']+){{0,2}})(?:[)\]}}]|/(?= )))(?P<colon> ?[:;]|\.(?=\.)|\.(?=[AF(]))?"
)
_PLAIN_PLAYER = re.compile(
    r"[ \t:,/–—-]{1,16}(?P<a>[A-Z][\w'.]+(?: (?:[a-z]{2,3} )?[A-Z][\w'.-]*){0,3})(?:(?P<colon> ?:)"
    r"| *$| +[-–—] | {2,}| ?\t| +(?=NMR))"
)
_GAP = re.compile(r"\.? *(?:\t|  )[ \t]*(?=\S)|\. (?=\d)")
# A and F are units too, so as powers they need a count, an order, centres, or a player and another cell after them.
_AFTER_INITIAL = re.compile(
    r"\(?\d|[AF][ (]\w{3}|(?:\w{3,}[, ]+){2}\w{3}|\w{3,}(?:,? \w{3,})?(?:\t|  )\s*\d"
    r"|[A-Z]\w+ [A-Z][\w'-]{3,} *(?:\t|  )."
)
_PLAYER_FIRST = re.compile(r"\s*(?P<a>[A-Z][\w'. -]{2,30}?)(?: ?\(|\s{2,30}|\t)")
# In a run-on list of adjustments, the unit itself stands for the colon.
_ADJUSTS = re.compile(r"[:;.] \w{5,7} [AF][ (]")
# A power as the subject of a sentence: "Italy builds ...", "The French player removes ...", "The Turks (Tovey):".
_SUBJECT = re.compile(
    r"(?:^\s*|(?<=[:;.!)]) +)(?P<whole>(?:The )?(?P<name>[A-Z][A-Za-z]{4,8})(?: player)?)"
    r"(?= (?:builds?|adds?|raises?|removes?|disbands?|takes? off|retreats?) (?:[AF][ (.]|an? |two |armies|fleets)"
    r"| (?:has|owns|holds) [A-Z]\w+, | \((?P<player>[A-Z][\w.' -]{3,30})\):)"
)
_PUNCTUATED = re.compile(r" ?[:()]| \S?[A-Z][a-z]+ [A-Z]\w+\)")
# "F:", "ENG:" and "GERMANY A" are also what is left of an order that broke over a line.
_IN_AN_ORDER = re.compile(r"(?:[-(]|(?<![\w'/])[AFSCsc])$")
_LONGEST_LEAD = 48


@dataclass(frozen=True, slots=True)
class PowerHeading:
    start: int
    end: int
    printed: str
    power: str | None
    player: str | None


@dataclass(frozen=True, slots=True)
class _Name:
    """A word that may be a power's name. `lead` is the line before it, and `before` the last ink, on any line."""

    match: re.Match[str]
    lead: str | None
    before: str

    @property
    def text(self) -> str:
        return self.match.string

    @property
    def printed(self) -> str:
        return self.match["name"]

    @property
    def is_first(self) -> bool:
        """Whether it opens its line, but for a speck or a count."""
        lead = self.lead
        return lead is not None and len("".join(WORD.findall(lead))) <= 1 and lead.strip() not in tuple("AFSCsc")

    @property
    def is_in_an_order(self) -> bool:
        return bool(_IN_AN_ORDER.search(self.before))

    @property
    def adjusts(self) -> bool:
        return bool(_ADJUSTS.match(self.text, max(0, self.match.start() - 2)))


@dataclass(frozen=True, slots=True)
class _Label:
    """A name with its player and colon, and the `rest` of the line."""

    start: int
    end: int
    player: str | None
    has_colon: bool
    rest: str
    is_bare_player: bool = False


def power_headings(row: Row, previous: str, following: str, words: Vocabulary) -> list[PowerHeading]:
    """`previous` is the line above, and `following` the start of what comes after."""
    named = list(_named(row, previous, following, words))
    return sorted([*named, *_subjects(row, following, named, words)], key=lambda heading: heading.start)


def _named(row: Row, previous: str, following: str, words: Vocabulary) -> Iterator[PowerHeading]:
    text, done = _with_broken_heading(row.line.text, following), 0
    for match in (*_odd_opening(text, words), *_NAME.finditer(text)):
        start = match.start()
        if start < done or (done and not start) or start >= len(row.line.text):
            continue
        lead = text[:start] if start < _LONGEST_LEAD else None
        before = previous if lead is not None and not lead.strip() else text[max(0, start - _LONGEST_LEAD) : start]
        name = _Name(match, lead, before.rstrip()[-3:])
        if _may_head(name, words) and (heading := _heading(name, words)):
            done = heading.end
            yield replace(heading, start=row.start + heading.start, end=row.start + heading.end)


def _with_broken_heading(text: str, following: str) -> str:
    """In a run-on paragraph, a heading can break over the line."""
    rest, tail = _BROKEN_HEADING.match(following), _BREAKS_OFF.search(text[-60:])
    is_broken = rest and tail and ("(" in rest.group()) != ("(" in tail.group())
    return text + " " + following.partition("\n")[0] if is_broken else text


def _odd_opening(text: str, words: Vocabulary) -> list[re.Match[str]]:
    """A power's name that opens the line in small letters, or ruined."""
    opening = _OPENING.match(text) or _LOWER_CASE_POWER.match(text)
    if not opening:
        return []
    printed = opening["name"]
    # "Russian F(Bla)" is the rest of a support that broke over the line.
    is_helped = printed[-2:] in (" A", " F") and Role.NATION in words.exact(printed[:-2].lower())
    is_short = opening.re is _LOWER_CASE_POWER and words.best(printed, Role.SHORT_POWER, 0)
    return [opening] if not is_helped and (is_short or _power_named(printed, words, punctuated=True)) else []


def _may_head(name: _Name, words: Vocabulary) -> bool:
    lead = name.lead or ""
    follows_player = _PLAYER_FIRST.fullmatch(lead) and not lead.endswith("(") and is_player(lead.strip(), words)
    return bool(name.is_first or follows_player or name.adjusts or _PUNCTUATED.match(name.text, name.match.end()))


def _heading(name: _Name, words: Vocabulary) -> PowerHeading | None:
    printed, end = name.printed, name.match.end()
    punctuated = name.match.re is _OPENING or (name.is_first and name.text[end : end + 1] in (":", ";"))
    full = _power_named(printed, words, punctuated=punctuated)
    short = words.best(printed, Role.SHORT_POWER, 0)
    if full:
        label = _label_of_power(name, words, is_short=bool(short))
        is_heading = _heads_power(name, label, words)
    elif short:
        label = _label(name, words, may_be_plain=_opens_row(name), colons=":")
        is_heading = _heads_short_power(name, label, words)
    elif len(printed) >= 4 and not words.exact(squeeze(printed)):
        label = _label(name, words, may_be_plain=False, colons=":")
        is_heading = _heads_strange_power(name, label, words)
    else:
        return None
    return PowerHeading(label.start, label.end, printed, full or short, label.player) if is_heading else None


def _label(name: _Name, words: Vocabulary, *, may_be_plain: bool, colons: str) -> _Label:
    text, (start, end) = name.text, name.match.span()
    bracketed = _BRACKETED_PLAYER.match(text, end)
    tail = bracketed or (_PLAIN_PLAYER.match(text, end) if may_be_plain else None)
    if tail and is_player(found := tail["a"] or tail["b"], words):
        rest = text[tail.end() : tail.end() + 200]
        is_bare = not bracketed and " " not in found
        return _Label(start, tail.end(), player_name(found), bool(tail["colon"]), rest, is_bare)
    # A remark may stand in the player's place, but "F(Swe);" is a unit.
    may_be_remark = name.is_first and len(name.printed) > 1
    if bracketed and bracketed["colon"] and may_be_remark and order_likeness(text[bracketed.end() :], words, 6) >= 0.8:
        return _Label(start, bracketed.end(), None, True, text[bracketed.end() : bracketed.end() + 200])
    has_colon = bool(re.match(rf" ?[{colons}]", text[end : end + 2]))
    return _Label(start, end, None, has_colon, text[end : end + 200])


def _label_of_power(name: _Name, words: Vocabulary, *, is_short: bool) -> _Label:
    """A table may put the player before the power."""
    label = _label(name, words, may_be_plain=name.is_first, colons=":" if is_short else ":;")
    if label.player:
        return label
    lead = name.lead or ""
    ahead = _PLAYER_FIRST.fullmatch(lead)
    brackets_match = label.rest.startswith(")") == lead.endswith("(")
    if ahead and brackets_match and is_player(ahead["a"], words):
        return replace(label, start=0, player=player_name(ahead["a"]), has_colon=True)
    return replace(label, has_colon=label.has_colon or (not name.is_first and name.adjusts))


def _heads_power(name: _Name, label: _Label, words: Vocabulary) -> bool:
    rest = label.rest
    # "Turkey - World: ..." is press.
    may_be_press = label.is_bare_player and label.has_colon
    if label.player and not may_be_press:
        return True
    stands = label.has_colon or (name.is_first and not name.is_in_an_order)
    return stands and (not WORD.search(rest) or order_likeness(rest, words, 6) >= 0.5 or opens_report(rest, words))


def _heads_short_power(name: _Name, label: _Label, words: Vocabulary) -> bool:
    # "A(Par):" is a unit, and no power with its player.
    may_be_unit = len(name.printed) == 1 and label.player and not name.text.startswith(" ", name.match.end())
    has_player = bool(label.player) and len(name.printed) > 2 and name.is_first
    is_labelled = (label.has_colon and not may_be_unit) or has_player or _opens_row(name)
    opens_clause = (name.is_first or name.before[-1:] in ".;") and not name.is_in_an_order
    return is_labelled and opens_clause and order_likeness(label.rest, words, 6) >= 0.5


def _heads_strange_power(name: _Name, label: _Label, words: Vocabulary) -> bool:
    """A ruined heading, or a variant's own power."""
    printed, rest = name.printed, label.rest
    if any(words.best(printed, role, 0.8 * len(printed)) for role in (Role.KEYWORD, Role.HOLD, Role.ZONE)):
        return False
    if len(label.player or "") > 4 and (label.has_colon or name.is_first):
        return order_likeness(rest, words, 6) >= 0.6
    if not name.is_first:
        return False
    has_unit = bool(re.search(r"\b[AF]\W{1,2}\w{3}\b", rest))
    in_table = bool(re.match(r" *\t[AFaf] \w{3}\b", rest))
    return in_table or (label.has_colon and has_unit and order_likeness(rest, words) >= 0.8)


def _opens_row(name: _Name) -> bool:
    """Whether a power's short name is the first cell of a table's row."""
    gap = _GAP.match(name.text, name.match.end())
    if gap is None or name.lead is None or name.lead.strip():
        return False
    is_also_unit_or_sea = name.printed.upper() in ("A", "F", "ENG")
    return not is_also_unit_or_sea or bool(_AFTER_INITIAL.match(name.text, gap.end()))


def _power_named(printed: str, words: Vocabulary, *, punctuated: bool) -> str | None:
    form = squeeze(printed)
    senses = words.senses(form) if len(form) >= 4 else words.exact(form)
    costs = senses.get(Role.POWER, {})
    power = min(costs, key=costs.__getitem__, default=None)
    rival = min((cost for role in (Role.NATION, Role.PLACE) for cost in senses.get(role, {}).values()), default=99.0)
    if power and not costs[power] and Role.PLACE not in words.exact(form):
        # A variant's power may be its own adjective.
        return power
    if not power or not rival:
        return None
    dearest = 1.6 * len(form) if punctuated else min(1.2 * len(form), rival)
    return power if costs[power] <= dearest else None


def _subjects(row: Row, following: str, found: list[PowerHeading], words: Vocabulary) -> Iterator[PowerHeading]:
    """The powers that head a sentence about their own units, and are not `found` already."""
    for subject in _SUBJECT.finditer(f"{row.line.text} {following.lstrip(' ')}"):
        start, end = (row.start + at for at in subject.span("whole"))
        name, player = subject["name"], subject["player"]
        senses = (words.best(form, role, 0) for form in (name, name[:-1]) for role in (Role.POWER, Role.NATION))
        power = next(filter(None, senses), None)
        if power and start < row.end and not any(start <= other.start < end for other in found):
            end += len(f" ({player}):") if player else 0
            yield PowerHeading(start, min(end, row.end), name, power, player)
