"""Waiting lists: a kind of game, who has signed up and how many more are wanted."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from extract.parsing.flow import Flow
from extract.records.entries import Entry
from extract.records.kinds import Opening, OpeningKind
from extract.records.names import (
    NAME,
    is_given,
    is_name,
    is_sure_name,
    is_surname,
    is_title,
    names_in,
    tidy,
)
from extract.records.places import has_address
from extract.records.tables import find_tables
from extract.records.words import COUNT, MONEY, count, one_line

SEATS = (
    r"(?:players?|persons?|people|places?|spots?|slots?|seats?|positions?|vacanc(?:y|ies)|openings?|spaces?"
    r"|bodies|names|takers)"
)
WANTED = re.compile(
    rf"(?i)(?<![\w$£.#/])(?P<a>{COUNT})(?:(?: or | to |-){COUNT})?(?: more| further| other)?(?: {SEATS})?"
    r"(?: (?:are|is))?(?: still| urgently)? (?:wanted|needed|required|to go|to fill|short|left|remain|open\b"
    r"|free\b|available|vacant)"
    r"|\b(?:need(?:s|ed|ing)?|want(?:s|ed|ing)?|requires?|required|room for|lacks?|short|looking for"
    rf"|waiting for|awaits?|find)[:=]? (?:just |only |another |up to |a further )*(?P<b>{COUNT})"
    rf"(?![\w/-]|\.\d)(?= more| {SEATS}| for| to| in| and|\s*(?:[^\w\s]|$))(?!, \d)"
    rf"|(?<![\w$£.#/])(?P<c>{COUNT}) (?:vacanc(?:y|ies)|openings?|places?|spots?|slots?"
    r"|more\s*(?:[.)!]|,? ?please|(?:can|may|will|would|should) (?:be|see|do|fill|start|get)|$))"
)
_FEE = re.compile(
    rf"\bg/(?P<a>[^;]{{2,30}})|(?i:\b(?:game[- ]?)?fees?\b)[^.;$£]{{0,20}}(?P<b>{MONEY}|free)|(?P<c>{MONEY}) "
    r"(?i:(?:game[- ]?)?fee|a (?:slot|game|place)|per game|to play)"
    rf"|(?:\bat|\bfor|\bcosts?) (?<!\d for )(?P<d>{MONEY})|\b(?P<e>free) game|game is (?P<f>free)"
)
_GM = re.compile(rf"\b(?:GM|[Gg]ames?master|(?:GMed|run) by)[:,.]? (?:is )?({NAME})")
_HEADING = re.compile(
    r"(?i)\b(?:wait(?:ing)?[- ]?lists?|game openings|lists open|games? forming|openings|sign[- ]?ups?|waiting(?=:))\b"
)
_TYPE = re.compile(
    r"[\s*•-]*(?:\d{1,2}[.)] )?(?:(?i:(?:waiting )?list for) |For (?:the |my )?(?:next |new )?)?"
    r"(?P<type>(?:[A-Z\d]|(?<= )(?=regular|standard|gunboat))[^:(\[\n\t|]{1,50}?)(?:(?: game)?,? (?:I|we) have "
    r"|\s*[:(\[\t|]|\s+--?\s|\s*--|\s*[–—]"
    r"|\s{2,}| (?=[$£]\d|free )|\s*\.{2,}|\.\s|,\s|\s*\n|\s*$)"
)
_NEXT_LIST = re.compile(
    r"(?:(?<=[.)!;])\s+|\n\s*)(?=[A-Z\d][\w' -]{2,40}(?: ?\([^()]{0,40}\))?(?::| --? | ?[–—])|[A-Z\d][\w' -]{2,40} \()"
)
_NEW_SENTENCE = re.compile(r"\n *(?=[A-Z])|[.!] +(?=[A-Z])")
_NOT_A_TYPE = re.compile(
    r"(?i)(?:gm|signed(?: up)?|paid|players?|wanted|needed|needs?|so far|on the list|rules|note|fee|game ?fee"
    r"|standbys?|deadline|waiting lists?|listed|entered|began|started|subs?|openings|vacancies)\b"
)
_COLUMNS = {
    "wanted": r"(?:players |places |no\.? |still )?(?:want|need|requir|left|short)|vacanc|places|spaces|open\b|to go",
    "signed": r"signed|players|names|on (?:the )?list|who|entered|waiting|so far|paid",
    "game": r"game(?! ?fee|s?master)|variant|list|type",
    "fee": r"(?:game ?)?fee|cost",
    "gm": r"gm\b|games?master",
    "publisher": "publisher|editor",
}
_AND = r",? and |, | & "
_SERIES = re.compile(
    rf"(?<=[:)\]-] )(?:{NAME}|[A-Z][\w'-]+)(?:(?:{_AND})(?:{NAME}|[A-Z][\w'-]+)){{1,40}}(?= ?[.;(+-]|,? \d|$)"
)
_BARE_COUNT = re.compile(r"^[^:,(]{3,40}\((\d{1,2})\):|(?:\+ ?|\t)(\d{1,2})(?:\t|\.?\s*$)|\((\d{1,2})\)\.?\s*$")
_GAMES = re.compile(r"(?i)\b(?:regular|standard|variants?|gunboat|dip|diplomacy|game|map|youngstown|chess|[IV]{2,3})\b")
GENERIC = re.compile(r"(?i)\b(regular|standard|variants?|gunboat)\b(?: diplomacy| dip(?:py)?\b)?|\bDiplomacy\b")


def wanted_in(text: str) -> int | None:
    # "Ten needed, four places left" gives the size of the game first.
    counts = list(WANTED.finditer(one_line(text)))
    found = next(
        (each for each in counts if re.search("left|remain|more|to go", each[0])), counts[0] if counts else None
    )
    return count(found["a"] or found["b"] or found["c"]) if found else None


def fee_in(text: str) -> str | None:
    found = _FEE.search(text)
    return found[found.lastgroup or 0].strip() if found else None


def names_players(text: str) -> bool:
    """Whether a line reads as a waiting list does: a kind of game and its GM, or several people."""
    return len(players_in(text)) > 2 or (
        not has_address(text) and bool(_GM.search(text) or GENERIC.match(text.strip()))
    )


def find_waiting_lists(flow: Flow, entries: list[Entry]) -> list[Opening]:
    found = list(_in_tables(flow))
    tabled = {(opening.source.page, opening.source.line) for opening in found}
    heading = None
    for entry in entries:
        row = flow.row_at(entry.start)
        if (row.page.number, row.number) in tabled:
            continue
        pieces = _pieces(entry)
        heading = (_HEADING.search(pieces[0][1][:40]) if len(pieces) > 1 else None) or heading
        lists = [
            opening
            for start, text in pieces
            if (opening := _waiting_list(flow, start, text, heading[0] if heading else ""))
        ]
        found += lists
        heading = heading if lists else _HEADING.search(entry.text) if len(entry.text) < 200 else None
    return found


def _in_tables(flow: Flow) -> Iterator[Opening]:
    for table in find_tables(flow, _COLUMNS):
        columns = {column for row in table for column in row.cells}
        if columns.isdisjoint(("wanted", "signed")) or ("publisher" in columns and "signed" not in columns):
            continue
        waiting = "wanted" in columns or _HEADING.search(flow.text[max(0, table[0].start - 300) : table[0].start])
        for row in table if waiting else ():
            get = row.cells.get
            places = re.search(rf"\b{COUNT}\b", get("wanted", ""))
            if get("game") and (places or get("signed")):
                wanted = count(places[0]) if places else None
                yield Opening(
                    OpeningKind.WAITING_LIST,
                    flow.source(row.start, row.end),
                    None,
                    None,
                    get("game"),
                    wanted,
                    players_in(get("signed", "")),
                    get("fee"),
                    get("gm"),
                )


def _pieces(entry: Entry) -> list[tuple[int, str]]:
    """A paragraph cut before each game that it names with a colon, a dash or a bracket."""
    cuts = [0]
    for cut in _NEXT_LIST.finditer(entry.text):
        label = _TYPE.match(entry.text, cut.end())
        wrapped = cut[0].startswith("\n") and re.search(
            r"[.)] ([A-Z][\w ]{2,20})$", entry.text[max(0, cut.start() - 24) : cut.start()]
        )
        if wrapped:
            cuts.append(cut.start() - len(wrapped[1]))
        elif (
            label
            and not _NOT_A_TYPE.match(label["type"])
            and not has_players(label["type"])
            and not WANTED.match(label["type"])
        ):
            cuts.append(cut.end())
    cuts += [end.end() for end in re.finditer(r"\(\d{1,2}\)\n(?=[A-Z][^:\n]*(?:\n|$))", entry.text)]
    cuts += [told.start() for told in re.finditer(r"(?<=[.;]\s)For [\w\s]{3,40},?\s(?:I|we)\shave\s", entry.text)]
    if intro := re.match(rf"\W*{_HEADING.pattern[4:]}[:.]\s+(?=[A-Z\d])", entry.text, re.IGNORECASE):
        cuts.append(intro.end())
    # Each count of places belongs to a list of its own, which starts a line or a sentence after the count before.
    labelled = sorted(cuts)
    for one, other in pairwise(WANTED.finditer(entry.text)):
        start = _NEW_SENTENCE.search(entry.text, one.end(), other.start())
        if start and bisect_left(labelled, one.end()) == bisect_left(labelled, other.start() + 1):
            cuts.append(start.end())
    cuts = sorted(set(cuts))
    return [
        (entry.start + cut, entry.text[cut:end]) for cut, end in zip(cuts, [*cuts[1:], len(entry.text)], strict=True)
    ]


def has_players(text: str) -> bool:
    return any(is_sure_name(name[0]) for name in names_in(text))


def _waiting_list(flow: Flow, start: int, text: str, heading: str) -> Opening | None:
    bare = _BARE_COUNT.search(text) if heading else None
    wanted = wanted_in(text) or (int(bare[bare.lastindex or 0]) if bare else None)
    text = re.sub(rf"^([A-Z][\w ]{{2,20}})\n(?!(?i:{_NOT_A_TYPE.pattern[4:]}))(?=[A-Z][\w ]{{1,20}}:)", r"\1 ", text)
    label = _TYPE.match(text) if (wanted or heading) and not has_address(text) else None
    if not label:
        return None
    game = _before_players(label["type"])
    game = game[: stated.start()].strip() if (stated := WANTED.search(game)) else game
    if len(game) < 3 and not heading:
        return None
    if (
        not (is_title(game) or GENERIC.match(game) or game.isdecimal())
        or _NOT_A_TYPE.match(game)
        or re.search(r"\b(?:is|are|has|have|I|we)\b", game)
    ):
        return None
    rest = text[label.start("type") + len(game) :]
    players = _signed_up(rest)
    # A publisher with openings is listed by name, or by zine and name.
    if has_players(game) or (
        len(players) == 1
        and not _GAMES.search(game)
        and not re.search("(?i)list|sign", heading + rest)
        and "open" in heading.lower()
        and not game.isdecimal()
    ):
        return None
    stated = WANTED.search(one_line(rest))
    in_prose = len(re.findall(r"\b[a-z]{2,}\b", one_line(rest)[: stated.start() if stated else 200])) > 16
    if in_prose or not (wanted or len(players) > 1 or (players and (len(rest) < 40 or "igned up" in rest))):
        return None
    gm = _GM.search(rest)
    source = flow.source(start + label.start("type"), start + len(text))
    return Opening(
        OpeningKind.WAITING_LIST,
        source,
        None,
        None,
        game,
        wanted,
        players,
        fee_in(rest) or _any_sum(rest),
        tidy(gm[1]) if gm else None,
    )


def _signed_up(text: str) -> tuple[str, ...]:
    """Regulars go by their surnames, in the same series as newcomers in full."""
    players = players_in(text)
    for series in _SERIES.finditer(one_line(text)):
        names = [tidy(name) for name in re.split(_AND, series[0]) if is_name(name) or is_surname(name)]
        if len(names) > max(1, len(players)) and set(players) <= set(names):
            return tuple(names)
    return players


def _any_sum(text: str) -> str | None:
    found = re.search(MONEY, text)
    return found[0] if found else None


def _before_players(label: str) -> str:
    """A label with no colon runs on into the first name."""
    words = label.split()
    for at in range(1, len(words) - 1):
        if is_given(words[at]) and is_name(" ".join(words[at:])):
            return " ".join(words[:at])
    return label.strip()


def players_in(text: str) -> tuple[str, ...]:
    """The longest list of names in a text, with any others that are surely names."""
    text = re.sub(r"\([^()]*[?][^()]*\)", "", _GM.sub("", one_line(text)))
    text = re.sub(rf"(?:designed|invented|rules|variant) by {NAME}", "", text)
    names = list(names_in(text))
    players = []
    for at, name in enumerate(names):
        beside = [
            text[one.end() : other.start()]
            for one, other in zip(names[max(0, at - 1) : at + 1], names[max(0, at - 1) + 1 : at + 2], strict=False)
        ]
        if is_sure_name(name[0]) or any(re.fullmatch(r"\*?(?: \([^()]*\))?(?:[,;]|,? and| &) ", gap) for gap in beside):
            players.append(tidy(name[0]))
    if not players and (surnames := re.search(r"(?:[A-Z][\w'-]+, )+(?:and )?[A-Z][\w'-]+(?: and [A-Z][\w'-]+)?", text)):
        players = [word for word in re.split(r",? and |, ", surnames[0]) if is_surname(word)]
    return tuple(players)
