"""Waiting lists, and openings that are announced in news items."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from extract.flow import Flow
from extract.masthead_forms import is_title_like
from extract.records.entries import Entry
from extract.records.kinds import Opening, OpeningKind
from extract.records.names import (
    NAME,
    is_given,
    is_name,
    is_plain_word,
    is_sure_name,
    is_surname,
    is_title,
    names_in,
    tidy,
    title_after,
    title_before,
)
from extract.records.places import has_address, mask_contacts
from extract.records.tables import find_tables
from extract.records.words import COUNT, MONEY, count, one_line, sentences

_SEATS = (
    r"(?:players?|persons?|people|places?|spots?|slots?|seats?|positions?|vacanc(?:y|ies)|openings?|spaces?"
    r"|bodies|names|takers)"
)
_WANTED = re.compile(
    rf"(?i)(?<![\w$£.#/])(?P<a>{COUNT})(?:(?: or | to |-){COUNT})?(?: more| further| other)?(?: {_SEATS})?"
    r"(?: (?:are|is))?(?: still| urgently)? (?:wanted|needed|required|to go|to fill|short|left|remain|open\b"
    r"|free\b|available|vacant)"
    r"|\b(?:need(?:s|ed|ing)?|want(?:s|ed|ing)?|requires?|required|room for|lacks?|short|looking for"
    rf"|waiting for|awaits?|find)[:=]? (?:just |only |another |up to |a further )*(?P<b>{COUNT})"
    rf"(?![\w/-]|\.\d)(?= more| {_SEATS}| for| to| in| and|\s*(?:[^\w\s]|$))(?!, \d)"
    rf"|(?<![\w$£.#/])(?P<c>{COUNT}) (?:vacanc(?:y|ies)|openings?|places?|spots?|slots?|more\s*(?:[.)!]|please|$))"
)
_FEE = re.compile(
    rf"\bg/(?P<a>[^;]{{2,30}})|(?i:\b(?:game[- ]?)?fees?\b)[^.;$£]{{0,20}}(?P<b>{MONEY}|free)|(?P<c>{MONEY}) "
    r"(?i:(?:game[- ]?)?fee|a (?:slot|game|place)|per game|to play)"
    rf"|(?:\bat|\bfor|\bcosts?) (?<!\d for )(?P<d>{MONEY})|\b(?P<e>free) game|game is (?P<f>free)"
)
_GM = re.compile(rf"\b(?:GM|[Gg]ames?master|(?:GMed|run) by)[:,.]? (?:is )?({NAME})")
_HEADING = re.compile(
    r"(?i)\b(?:wait(?:ing)?[- ]?lists?|game openings|lists open|games? forming|openings|sign[- ]?ups?)\b"
)
_TYPE = re.compile(
    r"[\s*•-]*(?:\d{1,2}[.)] )?(?P<type>[A-Z\d][^:(\[\n\t|]{1,50}?)(?:\s*[:(\[\t|]|\s+--?\s|\s*--|\s*[–—]"
    r"|\s{2,}|\s*\.{2,}|\.\s|,\s|\s*\n|\s*$)"
)
_NEXT_LIST = re.compile(
    r"(?:(?<=[.)!;])\s+|\n\s*)(?=[A-Z\d][\w' -]{2,40}(?: ?\([^()]{0,40}\))?(?::| --? | ?[–—])|[A-Z\d][\w' -]{2,40} \()"
)
_NEW_SENTENCE = re.compile(r"\n *(?=[A-Z])|[.!] +(?=[A-Z])")
_NOT_A_TYPE = re.compile(
    r"(?i)(?:gm|signed(?: up)?|paid|players?|wanted|needed|needs?|so far|on the list|rules|note|fee|game ?fee"
    r"|standbys?|deadline|waiting lists?|listed|entered)\b"
)
_COLUMNS = {
    "wanted": r"(?:players |places |no\.? |still )?(?:want|need|requir|left|short)|vacanc|places|spaces|open\b|to go",
    "signed": r"signed|players|names|on (?:the )?list|who|entered|waiting|so far|paid",
    "game": r"game(?! ?fee|s?master)|variant|list|type",
    "fee": r"(?:game ?)?fee|cost",
    "gm": r"gm\b|games?master",
}
_OFFER = re.compile(
    r"(?i)(?<!no )(?<!game-)\b(?:(?:ha(?:s|ve)|are|is|offers?|with|announces?|still|few|some|several|two"
    r"|three) (?:\w+ ){0,2}(?:openings|vacancies|waiting lists?)(?! below| of| are)"
    r"|an opening (?:for|in) (?:an? |the |his |one )?(?:[\w-]+ ){0,3}(?:game|variant|player|diplomacy)"
    r"|(?<!best )openings (?:for|in|at|are available)\b(?! (?:austria|england|france|germany|italy|russia"
    r"|turkey))"
    r"|(?:games?|lists?|places?) (?:is |are |now |still )*open(?:ed)?\b(?! with| to the)"
    r"|(?:is|are|am|be) opening (?:an?|another|two|three) (?:\w+ )?(?:game|second|third|list|section)"
    r"|(?:needs?|wants?|seeks?|seeking|looking for|accepting|taking) (?:more |new )?players"
    r"|(?:is|now|just) forming|free game|game is free|game[- ]?fees? (?:is|being|of|will be) (?:only )?[$£]"
    r"|related waiting lists|join in any ?time|keen to run)"
)
_DENIED = re.compile(r"(?i)\b(?:no|not|never|n't|without)\b[^.,;]{0,20}$")
_KINDS = re.compile(r"(?i:\b(?:for|in|of)\b)\s(?:(?:an?|the|one|two|three|other|another|new|more|both|his|her)\s)*")
_ON_LIST = re.compile(
    r"(?i)signed up|so far|thus far|on (?:the|my) (?:list|roster)|list (?:\w+ )?includes|interest|have paid"
    r"|on tap|entered|are in\b|offered"
)
_BARE_COUNT = re.compile(r"^[^:,(]{3,40}\((\d{1,2})\):|(?:\+ ?|\t)(\d{1,2})(?:\t|\.?\s*$)")
_GAMES = re.compile(r"(?i)\b(?:regular|standard|variants?|gunboat|dip|diplomacy|game|map|youngstown|chess|[IV]{2,3})\b")
_GENERIC = re.compile(r"(?i)\b(regular|standard|variants?|gunboat)\b(?: diplomacy| dip(?:py)?\b)?|\bDiplomacy\b")
_ITEM = 1500  # The furthest that a news item runs on either side of its opening.


def wanted_in(text: str) -> int | None:
    found = _WANTED.search(one_line(text))
    return count(found["a"] or found["b"] or found["c"]) if found else None


def fee_in(text: str) -> str | None:
    found = _FEE.search(text)
    return found[found.lastgroup or 0].strip() if found else None


def names_players(text: str) -> bool:
    """Whether a line reads as a waiting list does: a kind of game and its GM, or several people."""
    return len(_players(text)) > 2 or (not has_address(text) and bool(_GM.search(text) or _GENERIC.match(text.strip())))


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


def find_news(flow: Flow, entries: list[Entry], taken: set[tuple[int, int]]) -> Iterator[Opening]:
    """`taken` has the page and line of each opening that is already read from a list."""
    for entry in entries:
        rows = flow.rows[flow.row_index(entry.start) : flow.row_index(entry.end) + 1]
        if taken.isdisjoint((row.page.number, row.number) for row in rows):
            yield from _news(flow, entry)


def _in_tables(flow: Flow) -> Iterator[Opening]:
    for table in find_tables(flow, _COLUMNS):
        if not any("wanted" in row.cells or "signed" in row.cells for row in table):
            continue
        waiting = any("wanted" in row.cells for row in table) or _HEADING.search(
            flow.text[max(0, table[0].start - 300) : table[0].start]
        )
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
                    _players(get("signed", "")),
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
            and not _has_players(label["type"])
            and not _WANTED.match(label["type"])
        ):
            cuts.append(cut.end())
    if intro := re.match(rf"\W*{_HEADING.pattern[4:]}[:.]\s+(?=[A-Z\d])", entry.text, re.IGNORECASE):
        cuts.append(intro.end())
    # Each count of places belongs to a list of its own, which starts a line or a sentence after the count before.
    labelled = sorted(cuts)
    for one, other in pairwise(_WANTED.finditer(entry.text)):
        start = _NEW_SENTENCE.search(entry.text, one.end(), other.start())
        if start and bisect_left(labelled, one.end()) == bisect_left(labelled, other.start() + 1):
            cuts.append(start.end())
    cuts = sorted(set(cuts))
    return [
        (entry.start + cut, entry.text[cut:end]) for cut, end in zip(cuts, [*cuts[1:], len(entry.text)], strict=True)
    ]


def _has_players(text: str) -> bool:
    return any(is_sure_name(name[0]) for name in names_in(text))


def _waiting_list(flow: Flow, start: int, text: str, heading: str) -> Opening | None:
    bare = _BARE_COUNT.search(text) if heading else None
    wanted = wanted_in(text) or (int(bare[1] or bare[2]) if bare else None)
    text = re.sub(r"^([A-Z][\w ]{2,20})\n(?=[A-Z][\w ]{1,20}:)", r"\1 ", text)
    label = _TYPE.match(text) if (wanted or heading) and not has_address(text) else None
    if not label:
        return None
    game = _before_players(label["type"])
    game = game[: stated.start()].strip() if (stated := _WANTED.search(game)) else game
    if len(game) < 3 and not heading:
        return None
    if (
        not (is_title(game) or _GENERIC.match(game) or game.isdecimal())
        or _NOT_A_TYPE.match(game)
        or re.search(r"\b(?:is|are|has|have|I|we)\b", game)
    ):
        return None
    rest = text[label.start("type") + len(game) :]
    players = _players(rest)
    # A publisher with openings is listed by name, or by zine and name.
    if _has_players(game) or (
        len(players) == 1
        and not _GAMES.search(game)
        and not re.search("(?i)list|sign", heading + rest)
        and "open" in heading.lower()
        and not game.isdecimal()
    ):
        return None
    stated = _WANTED.search(one_line(rest))
    in_prose = len(re.findall(r"\b[a-z]{2,}\b", one_line(rest)[: stated.start() if stated else 200])) > 16
    if in_prose or not (wanted or len(players) > 1 or (players and len(rest) < 40)):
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


def _players(text: str) -> tuple[str, ...]:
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


def _news(flow: Flow, entry: Entry) -> list[Opening]:
    text = entry.text.replace("\n", " ")
    if not re.search(r"[a-z]{2} [a-z]{2}", text) or not (_OFFER.search(text) or _WANTED.search(text)):
        return []
    found: list[Opening] = []
    said = sentences(text)
    for at, (offset, printed) in enumerate(said):
        sentence = one_line(printed)
        places = _WANTED.search(sentence)
        about_players = (
            places
            and re.search(
                rf"(?i)players?\b|person\b|{_ON_LIST.pattern[4:]}|\blist\b|\bgame\b|{_GENERIC.pattern[4:]}", sentence
            )
            and re.search(r"(?i)need|want|requir|open|room for|to go|vacanc|another|more", places[0])
            and len(sentence) < 300
        )
        cue = places if about_players else _OFFER.search(sentence)
        if (
            not cue
            or _DENIED.search(sentence[: cue.start()])
            or re.search(r"\bno\b", cue[0])
            or re.search(r"(?i)\bindicates\b|\blist\b.* of publishers|\. \. \.", sentence)
        ):
            continue
        nearby = [
            one_line(other)
            for _, other in said[max(0, at - 1) : at + 2]
            if other is printed or not _WANTED.search(one_line(other))
        ]
        listing = next(
            (
                other
                for other in sorted(nearby, key=lambda other: other != sentence)
                if _has_players(other)
                and (_ON_LIST.search(other) or (other == sentence and about_players and len(_players(other)) > 1))
            ),
            "",
        )
        name, zine = _announcer(
            text[max(0, offset - _ITEM) : offset + _ITEM], min(offset, _ITEM) + len(printed), listing
        )
        name = None if about_players and not zine else name
        opening = Opening(
            OpeningKind.NEWS,
            flow.source(entry.start + offset, entry.end),
            name,
            zine,
            None,
            wanted_in(sentence) if about_players else None,
            _players(listing),
            fee_in(sentence) or fee_in(text[offset : offset + 300]),
        )
        kinds = _kinds(sentence, cue, zine)
        if kinds or (not found and (name or zine)):
            found += (
                [replace(opening, game_type=k) for k in kinds if all(k != other.game_type for other in found)]
                if kinds
                else [opening]
            )
    return found


def _announcer(item: str, end: int, listing: str) -> tuple[str | None, str | None]:
    """The publisher and zine that a news item is about."""
    text = one_line(item[:end])
    people = [name for name in names_in(text.replace(listing or "\0", "")) if is_sure_name(name[0])]
    lead = re.match(r"\W*(?:\d{1,3}[.)] )?([A-Z][^\d.:(]{2,40}?)(?:[.:]| #?\d| from | by | \(| is | has | --? )", text)
    named = re.search(r"(?:zine|'s|’s|publishes|edits),? (?=[A-Z])", text)
    titles = [
        lead[1]
        if lead and is_title_like(lead[1]) and not re.search(r" [A-Z]$|, [a-z]", lead[1]) and not is_plain_word(lead[1])
        else "",
        title_after(text[named.end() :]) if named else "",
        *re.findall(r"\b[A-Z]{4,}(?: [A-Z]{2,})*", text),
    ]
    zine = next(
        (
            title
            for title in titles
            if is_title(title)
            and not _GENERIC.match(title)
            and not _has_players(title)
            and len(title.split()) < 6
            and not re.search(r"\b(?:I|We|There|Two|If|Much|game|question|is|are)\b", title)
        ),
        None,
    )
    contact = re.search(rf"(?:[Cc]ontact|[Ww]rite(?: to)?) ({NAME})", mask_contacts(item))
    if contact and is_name(contact[1]):
        return tidy(contact[1]), zine
    return (tidy(people[0][0]) if people and people[0].start() < 60 else None), zine


def _kinds(sentence: str, cue: re.Match[str], zine: str | None) -> list[str]:
    """The games that a sentence offers."""
    after, before = sentence[cue.start() :], sentence[: cue.start()]
    named = re.search(r"\bgame, (?=[A-Z])", after) or _KINDS.search(after[: len(cue[0]) + 24])
    kinds = []
    if named:
        listed = re.split(r"[.(;]|, (?:where|which|but|so)\b", after[named.end() :])[0]
        for part in re.split(r",? and |, ", listed):
            words = re.match(r"(?:[A-Z\d][\w'/-]*(?: |$))(?:[A-Z][\w'/-]*(?: |$)|[a-z]+ (?=[A-Z]))*", part)
            if not words or _has_players(part) or re.fullmatch(r"\d{1,3} ?", words[0]):
                break
            kinds.append(words[0].strip())
    subject = (
        title_after(re.sub(r"^(?:\W*\d+\. |The |Our |My )", "", before))
        if re.search(r"\b(?:has|list|game|needs?|still|is)\b", sentence[: cue.end()])
        else ""
    )
    kinds = (
        kinds
        or [
            kind
            for kind in (
                title_before(before) if re.match("(?i)list|game", cue[0]) else "",
                subject if _WANTED.match(cue[0]) else "",
            )
            if (is_title(kind) or _GENERIC.match(kind)) and not _has_players(kind) and not kind.startswith("I'")
        ][:1]
    )
    generic = _GENERIC.search(after) or _GENERIC.search(before)
    return [kind for kind in kinds if kind != zine or _WANTED.match(cue[0])] or ([generic[0]] if generic else [])
