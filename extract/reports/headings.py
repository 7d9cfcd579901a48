"""Finds the headings that give a report its shape: seasons, powers and zones such as "Retreats"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extract.game_ids import heading_id
from extract.parsing.flow import Flow, Row
from extract.parsing.slips import as_digits, mend_cues
from extract.parsing.vocabulary import Role, Vocabulary, squeeze
from extract.reports.asides import blanked, find_asides, has_order, opens_with_order
from extract.reports.lattice import WORD


@dataclass(frozen=True, slots=True)
class SeasonHeading:
    start: int
    end: int
    season: str | None
    year: int | None


@dataclass(frozen=True, slots=True)
class PowerHeading:
    start: int
    end: int
    printed: str
    power: str | None
    player: str | None


@dataclass(frozen=True, slots=True)
class ZoneHeading:
    start: int
    end: int
    zone: str
    is_table: bool = False


Heading = SeasonHeading | PowerHeading | ZoneHeading

# "Of" may have a slip: a heading that is missed gives its orders to the game before.
_SEASON = re.compile(
    r"(?<![^\W_])(?P<season>[A-Za-z$][A-Za-z1|]{1,6})\.?(?: ?(?:[/&-]|and) ?"
    r"(?P<second>[A-Z][A-Za-z]{2,6}))?,? {0,3}(?:(?:[oO]\w|\w[fF]) )?['’]?"
    r"(?P<year>(?=\w{0,2}\d)\w{2,4})(?![\w/]\w)(?!\w)"
)
_SHORT_SEASON = re.compile(r"(?<!\w)(?P<season>[SFAW])\.? ?'?(?P<year>19[0-4]\d|[01]\d)[MRAB]?(?!\w|/\d)")
_RUINED_SEASON = re.compile(
    r"\W{0,4}(?=\S*\d\S*\d)\S{3,8}(?: \S{1,4})?\s+(?P<season>[^\W\d]?\S{1,7}?"
    r"(?: ?[a-z]{1,5})?)\W{0,2}(?P<year>(?=\S*\d)\S{3,5})\W{0,3}"
)
_BROKEN_HEADING = re.compile(r"\s{0,4}\(?[A-Z][\w. '-]{2,30}\) ?(?:[:;]|NMR)")
_BREAKS_OFF = re.compile(r"(?<=.{12})(?:\([\w. ]{1,30}|[A-Z]\w{4,})\s*$")
_INITIALS = {"S": "spring", "F": "fall", "A": "autumn", "W": "winter"}
_LOOKS_AHEAD = re.compile(r"(?i)\b(?:deadline|due|next)\b[^.]*$")
_IN_SENTENCE = re.compile(r"(?:^|\s)[a-z]+,? +$|\([^)]*$")
_PREPOSITION = re.compile(r"(?i)\b(?:in|by|for|since|until|till|after|before|from|to|of|the|and|your|my) +$")
_ANNOUNCES = re.compile(r"(?i)\b(?:orders|moves|results|report|adjudication|replay) (?:for|of) +$")
_ANNOUNCED_AFTER = re.compile(r"(?i) (?:moves|results|report|adjudication)\b")
_OPENS_HEADING = re.compile(r"(?:^|\W )\s*(?:The|THE) $")
_SHORT_ROW = 72
REPORT_CUES = ("orders", "moves", "results", "report", "adjudication", "replay", "for", "of")
_LONGEST_NOTICE = 200
_LOWER_CASE_POWER = re.compile(r"\s*(?P<name>[a-z]{3}|[a-z]{5,7})(?= ?(?:\(\d+\) ?)?(?:\t|  |:))")
_ZONE_FILLERS = re.compile(r"(?i)\b(?:for|after|at|end|as|of|corrected|revised|final)\b")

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
    r"\(?\d|[AF][ (]\w{3}|(?:\w{3,}[, ]+){2}\w{3}|\w{3,}(?:,? \w{3,})?(?:\t|  )\s*\d|[A-Z]\w+ [A-Z][\w'-]{3,} *(?:\t|  )."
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
_ZONE = re.compile(r"[\s\W]{0,8}(?P<words>[A-Za-z]+(?:\W{1,3}[A-Za-z]+){0,5})[\W_]*")
_HEADS_TALK = re.compile(r"(?i)\W*(?:(?:[\w'’]+:? ){1,3}press|addresses(?: \w+){1,4})\W*")
_OPEN_THEIR_LINE = ("press", "retreats", "unowned")
_OPENERS = {Role.NOTE, Role.KEYWORD}
_LONG_WORDS = (Role.KEYWORD, Role.HOLD, Role.AID, Role.NATION, Role.NOTE, Role.PLACE, Role.COAST, Role.UNIT, Role.UNITS)
_NOT_IN_REPORTS = {Role.PROSE, Role.FILLER, Role.SEASON, Role.ZONE, Role.VARIANT, Role.POWER}
_NOT_IN_REPORTS |= {Role.KIND_OF_GAME, Role.HEADING, Role.FROM}


def find_headings(flow: Flow, words: Vocabulary) -> list[Heading]:
    found: list[Heading] = []
    previous = ""
    for row in flow.rows:
        if row.line.text.strip():
            seasons = list(_seasons(row, words))
            following = flow.text[row.end + 1 : row.end + 60]
            powers = list(_powers(row, previous, following, words))
            powers = sorted([*powers, *_subjects(row, following, powers, words)], key=lambda power: power.start)
            # A heading that broke over the line has been taken already.
            powers = [power for power in powers if not found or power.start >= found[-1].end]
            found += sorted([*seasons, *powers, *_zones(row, seasons, powers, words)], key=lambda h: h.start)
            previous = row.line.text
    return found


def order_likeness(text: str, words: Vocabulary, first: int = 10) -> float:
    """The share of the first words that belong in a report, judged without parsing."""
    tokens = WORD.findall(text[: first * 14])[:first]
    known = 0.0
    for at, token in enumerate(tokens):
        roles = words.exact(token.lower()).keys()
        pairs = ("".join(tokens[max(0, at - 1) : at + 1]).lower(), "".join(tokens[at : at + 2]).lower())
        if (
            roles - _NOT_IN_REPORTS
            or token.lower() in words.parts
            or any(words.exact(pair) or (len(pair) > 5 and pair in words.beginnings) for pair in pairs)
        ):
            known += 0.5 if token in ("a", "I", "to") else 1
        elif Role.FILLER in roles:
            known += 0.5
        elif not roles and _garbled(token, words):
            known += 1
        elif token.islower() and (len(token) > 3 or Role.PROSE in roles):
            known -= 0.7
    return known / len(tokens) if tokens else 0.0


def opens_report(text: str, words: Vocabulary) -> bool:
    """Whether the text after a power's heading is its report: an order comes first, or after no more than a notice."""
    text = text.lstrip(" \t:;.")[:_LONGEST_NOTICE]
    if opens_with_order(text, words):
        return True
    clauses = re.split(r"[;:!\t]|\. ", text)
    opening = WORD.findall(clauses[0])[:1]
    is_notice = clauses[0].isupper() or any(words.exact(word.lower()).keys() & _OPENERS for word in opening)
    if not is_notice and "\t" not in text:
        return False
    rest = blanked(text, find_asides(text, words))
    return order_likeness(rest, words) >= 0.5 and (has_order(rest, words) or is_notice)


def without_seasons(text: str, words: Vocabulary) -> str:
    """The text with a colon in place of each game season."""
    text = re.sub(r"(?<=\d\d)/(?=[A-Z][a-z]{3,5} \d)", " ", text)
    spans = [(season.start, season.end) for season in seasons_in(text, words)]
    spans = spans or [short.span() for short in _SHORT_SEASON.finditer(text)]
    for start, end in reversed(spans):
        text = f"{text[:start]} : {text[end:]}"
    return text


def _garbled(token: str, words: Vocabulary) -> bool:
    if len(token) <= 3:
        return not token.islower()
    if token[0].isupper() and not token.isupper() and not token[1:].islower():
        return len(token) <= 9
    return 5 <= len(token) <= 12 and any(words.best(token, role, 4) for role in _LONG_WORDS)


def is_player(text: str, words: Vocabulary) -> bool:
    """Whether text can be a name, as against a province, a note or an order."""
    text = re.split(r"\s[-–]\s", text)[0]
    tokens = WORD.findall(text)
    if not tokens or words.exact(squeeze(text)) or max(map(len, tokens)) < 3 or not any(t[0].isupper() for t in tokens):
        return False
    if len(tokens[0]) == 1 and text[1:2] not in (".", "'", "’"):
        return False
    if len(tokens) > 1 and len(tokens[0]) > 3 and words.best(tokens[0], Role.UNIT, 3):
        return False
    strangers = [
        t for t in tokens if len(t) > 2 and not words.exact(t.lower()).keys() - _NOT_IN_REPORTS - {Role.NATION}
    ]
    return bool(strangers) and not words.best(text, Role.NOTE, 2.5) and not re.search(r"\d\d| \d\b", text)


def player_name(printed: str) -> str:
    """Given name first, without what follows the name."""
    parts = [part.strip() for part in re.split(r",|\s[-–]\s", " ".join(printed.split())) if part.strip()]
    if (
        len(parts) == 2
        and all(re.fullmatch(r"[A-Z][\w'.-]+", part) for part in parts)
        and parts[1] not in ("NMR", "Jr.")
    ):
        return f"{parts[1]} {parts[0]}"
    return parts[0]


def seasons_in(text: str, words: Vocabulary) -> Iterator[SeasonHeading]:
    """Every game season named in a text."""
    at = 0
    while match := _SEASON.search(text, at):
        word, year = match["season"], _year(match["year"])
        season = words.best(word, Role.SEASON, 0 if len(word) < 4 or word[0].islower() else len(word) * 0.9)
        # A real date, such as Summer 1976, is no season of a game.
        real = match["year"].isdecimal() and len(match["year"]) == 4 and year is None and int(match["year"]) < 2100
        if season and not real and (year or len(word) > 3):
            yield SeasonHeading(match.start(), match.end(), season, year)
            at = match.end()
        else:
            at = match.end("season")


def _year(printed: str) -> int | None:
    digits = as_digits(printed)
    if not digits.isdecimal() or len(digits) == 3:
        return None
    year = int(digits) + 1900 * (len(digits) == 2)
    return year if 1900 <= year < 1960 else None


def _seasons(row: Row, words: Vocabulary) -> Iterator[SeasonHeading]:
    text = row.line.text
    found = list(seasons_in(text, words))
    if not found and len(text.split()) <= 10 and len(text) < 200:
        found = [
            SeasonHeading(*m.span(), _INITIALS[m["season"]], _year(m["year"])) for m in _SHORT_SEASON.finditer(text)
        ]
        ends_line = found and not text[found[-1].end :].strip(" .:)")
        # "F 07" is a season only after a game's name, and not as what is left of an order.
        found = found if ends_line and (" " not in text[found[-1].start : found[-1].end] or heading_id(text)) else []
    if not found and len(text) < 80:
        found = list(_ruined_season(text, words))
    short = len(" ".join(text[:400].split())) <= _SHORT_ROW
    for heading in found:
        before, after = text[max(0, heading.start - 60) : heading.start], text[heading.end : heading.end + 30]
        if _LOOKS_AHEAD.search(before) or re.match(r"(?i)[^.]*\b(?:due|deadline)\b", after):
            continue
        last = short and len(WORD.findall(after)) <= 1
        is_led_in = _ANNOUNCES.search(mend_cues(before, REPORT_CUES)) or _zone_named(before, words)
        announced = short and (is_led_in or (_ANNOUNCED_AFTER.match(after) and _OPENS_HEADING.search(before)))
        in_sentence = _PREPOSITION.search(before) or (_IN_SENTENCE.search(before) and not last)
        runs_on = re.match(r",? [a-z]+ [a-z]+ [a-z]", after) and not re.match(
            r" (?:of|in|for) (?:the )?(?:\w+ )?game\b", after
        )
        if not runs_on and (announced or not in_sentence):
            yield SeasonHeading(row.start + heading.start, row.start + heading.end, heading.season, heading.year)


def _ruined_season(text: str, words: Vocabulary) -> Iterator[SeasonHeading]:
    """A game's number followed by a season and a year, of which OCR may have spared only one."""
    if match := _RUINED_SEASON.fullmatch(text):
        season = words.best(match["season"], Role.SEASON, 1.5 * len(squeeze(match["season"])))
        year = _year(squeeze(match["year"]))
        if (season and len(squeeze(match["season"])) > 2) or year:
            yield SeasonHeading(match.start("season"), match.end(), season, year)


def _zone_named(text: str, words: Vocabulary) -> str | None:
    label = _ZONE_FILLERS.sub("", text)
    return words.best(text, Role.ZONE, 0) or words.best(label, Role.ZONE, 0.7 * len(squeeze(label)))


def _powers(row: Row, previous: str, following: str, words: Vocabulary) -> Iterator[PowerHeading]:
    text, done = row.line.text, 0
    # In a run-on paragraph, a heading can break over the line.
    rest, tail = _BROKEN_HEADING.match(following), _BREAKS_OFF.search(text[-60:])
    if rest and tail and ("(" in rest.group()) != ("(" in tail.group()):
        text += " " + following.partition("\n")[0]
    opening = _OPENING.match(text) or _LOWER_CASE_POWER.match(text)
    # "Russian F(Bla)" is the rest of a support that broke over the line.
    if opening and opening["name"][-2:] in (" A", " F") and Role.NATION in words.exact(opening["name"][:-2].lower()):
        opening = None
    is_short = bool(opening and opening.re is _LOWER_CASE_POWER and words.best(opening["name"], Role.SHORT_POWER, 0))
    ruined = [opening] if opening and (is_short or _power_named(opening["name"], words, punctuated=True)) else []
    for name in (*ruined, *_NAME.finditer(text)):
        if name.start() < done or (done and not name.start()) or name.start() >= len(row.line.text):
            continue
        lead = text[: name.start()] if name.start() < 48 else "within the line"
        first = len("".join(WORD.findall(lead))) <= 1 and lead.strip() not in ("A", "F", "S", "C", "s", "c")
        # A table may put the player before the power.
        in_table = bool(_PLAYER_FIRST.fullmatch(lead)) and not lead.endswith("(") and is_player(lead.strip(), words)
        if (
            not first
            and not in_table
            and not _ADJUSTS.match(text, max(0, name.start() - 2))
            and not re.match(r" ?[:()]| \S?[A-Z][a-z]+ [A-Z]\w+\)", text[name.end() : name.end() + 40])
        ):
            continue
        before = (lead if lead.strip() else previous).rstrip()[-3:]
        if heading := _power(text, name, lead if name.start() < 48 else "", first, before, words):
            done = heading.end
            yield PowerHeading(
                row.start + heading.start, row.start + heading.end, heading.printed, heading.power, heading.player
            )


def _subjects(row: Row, following: str, found: list[PowerHeading], words: Vocabulary) -> Iterator[PowerHeading]:
    """The powers that head a sentence about their own units, and are not `found` already."""
    for subject in _SUBJECT.finditer(f"{row.line.text} {following.lstrip(' ')}"):
        start, end = (row.start + at for at in subject.span("whole"))
        name = subject["name"]
        power = next(
            filter(None, (words.best(n, r, 0) for n in (name, name[:-1]) for r in (Role.POWER, Role.NATION))), None
        )
        if power and start < row.end and not any(start <= other.start < end for other in found):
            end += len(subject["player"]) + len(" ():") if subject["player"] else 0
            yield PowerHeading(start, min(end, row.end), name, power, subject["player"])


def _power(
    text: str, name: re.Match[str], lead: str, first: bool, before: str, words: Vocabulary
) -> PowerHeading | None:
    printed, start, end = name["name"], name.start(), name.end()
    power = _power_named(
        printed, words, punctuated=name.re is _OPENING or (first and text[end : end + 1] in (":", ";"))
    )
    short = words.best(printed, Role.SHORT_POWER, 0)
    if not power and not short and (len(printed) < 4 or words.exact(squeeze(printed))):
        return None
    player = None
    in_cell = bool(short) and not lead.strip() and _opens_row(text, name)
    plain = _PLAIN_PLAYER.match(text, end) if (power and first) or in_cell else None
    tail = _BRACKETED_PLAYER.match(text, end) or plain
    if tail and is_player(found := tail["a"] or tail["b"], words):
        player, end, colon = player_name(found), tail.end(), bool(tail["colon"])
    elif (
        power
        and (ahead := _PLAYER_FIRST.fullmatch(lead))
        and (text[end : end + 1] == ")") == lead.endswith("(")
        and is_player(ahead["a"], words)
    ):
        player, start, colon = player_name(ahead["a"]), 0, True
    else:
        colon = bool(re.match(r" ?:" if short else r" ?[:;]", text[end : end + 2]))
        colon = colon or bool(power and not first and _ADJUSTS.match(text, max(0, start - 2)))
    rest = text[end : end + 200]
    # "F:", "ENG:" and "GERMANY A" are also what is left of an order that broke over a line.
    broken = bool(re.search(r"(?:[-(]|(?<![\w'/])[AFSCsc])$", before))
    if power:
        stands = colon or (first and not broken)
        reads_on = not WORD.search(rest) or order_likeness(rest, words, 6) >= 0.5 or opens_report(rest, words)
        # "Turkey - World: ..." is press.
        addresses_someone = colon and tail is plain and " " not in (player or " ") and not reads_on
        sure = (bool(player) and not addresses_someone) or (stands and reads_on)
    elif short:
        is_labelled = colon and (len(printed) > 1 or not player or " " in text[name.end() :][:1])
        is_labelled = is_labelled or (bool(player) and len(printed) > 2 and first)
        opens_clause = (first or before[-1:] in ".;") and not broken
        sure = (is_labelled or in_cell) and opens_clause and order_likeness(rest, words, 6) >= 0.5
    else:
        colon = colon and (bool(player) or ":" in text[end : end + 2])
        keyword = any(words.best(printed, role, 0.8 * len(printed)) for role in (Role.KEYWORD, Role.HOLD, Role.ZONE))
        sure = not keyword and _strange_power(first, colon, player, rest, words)
    return PowerHeading(start, end, printed, power or short, player) if sure else None


def _opens_row(text: str, name: re.Match[str]) -> bool:
    """Whether a power's short name is the first cell of a table's row."""
    gap = _GAP.match(text, name.end())
    is_also_unit_or_sea = name["name"].upper() in ("A", "F", "ENG")
    return gap is not None and (not is_also_unit_or_sea or bool(_AFTER_INITIAL.match(text, gap.end())))


def _power_named(printed: str, words: Vocabulary, *, punctuated: bool) -> str | None:
    form = squeeze(printed)
    if len(form) < 4:
        return None
    senses = words.senses(form)
    costs = senses.get(Role.POWER, {})
    power = min(costs, key=costs.__getitem__, default=None)
    rival = min((cost for role in (Role.NATION, Role.PLACE) for cost in senses.get(role, {}).values()), default=99.0)
    return (
        power
        if power
        and costs[power] <= (1.6 if punctuated else 1.2) * len(form)
        and rival
        and (punctuated or costs[power] <= rival)
        else None
    )


def _strange_power(first: bool, colon: bool, player: str | None, rest: str, words: Vocabulary) -> bool:
    """A ruined heading, or a variant's own power."""
    if player and len(player) > 4 and (colon or first):
        return order_likeness(rest, words, 6) >= 0.6 if WORD.search(rest) else False
    if first and re.match(r" *\t[AFaf] \w{3}\b", rest):
        return True
    return first and colon and bool(re.search(r"\b[AF]\W{1,2}\w{3}\b", rest)) and order_likeness(rest, words) >= 0.8


def _zone_of_table(text: str, words: Vocabulary) -> str | None:
    """What a table holds, if the line names its columns."""
    cells = re.split(r"\s*\t\s*|\s{2,}", text.strip()) if len(text) < 120 else []
    zones = {words.best(cell, Role.ZONE, 0) for cell in cells[1:]}
    if len(cells) < 2 or not words.exact(squeeze(cells[0])).keys() <= {Role.HEADING} or re.search(r"[\d,]", text):
        return None
    if "has" in zones:
        return None
    return next((zone for zone in ("orders", "owns", "adjustments", "builds") if zone in zones), None)


def _zones(
    row: Row, seasons: list[SeasonHeading], powers: list[PowerHeading], words: Vocabulary
) -> Iterator[ZoneHeading]:
    text = row.line.text
    if not powers and not seasons and (zone := _zone_of_table(text, words)):
        yield ZoneHeading(row.start, row.end, zone, is_table=True)
        return
    end = powers[0].start - row.start if powers else len(text)
    before_colon = text.find(":", 0, 30) + 1
    # "Retreats for Autumn 1902: ..." has its units on the same line.
    for stop in dict.fromkeys((end if end <= 120 else 0, min(end, before_colon))):
        own = [season for season in seasons if season.end - row.start <= stop]
        zone = _zone_of_label(text[:stop], [(s.start - row.start, s.end - row.start) for s in own], words)
        is_adjustments_cell = row.is_cell and zone in ("builds", "removes")
        if zone and (stop == end or zone in _OPEN_THEIR_LINE) and not is_adjustments_cell:
            at = max([row.start, *(season.end for season in own)])
            yield ZoneHeading(at, max(at, row.start + stop), zone)
            return


def _zone_of_label(label: str, seasons: list[tuple[int, int]], words: Vocabulary) -> str | None:
    """The zone that a heading names. Beside a season it may also have the game's title."""
    if _HEADS_TALK.fullmatch(label):
        return "press"
    if seasons:
        parts = [label[seasons[-1][1] :], label[: seasons[0][0]]]
    else:
        parts = [re.sub(r"(?i)^\s*(?:spring|summer|fall|autumn|winter) ", "", label)]
    found = (_ZONE.fullmatch(part) for part in parts)
    return next(filter(None, (_zone_named(label["words"], words) for label in found if label)), None)
