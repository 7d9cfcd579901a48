"""Openings that are announced in sentences: news items, reviews and the editor's own notes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extract.mastheads.titles import is_title_like
from extract.parsing.flow import Flow
from extract.records.entries import Entry
from extract.records.kinds import Opening, OpeningKind
from extract.records.names import (
    NAME,
    is_name,
    is_plain_word,
    is_sure_name,
    is_title,
    names_in,
    tidy,
    title_after,
    title_before,
)
from extract.records.openings import GENERIC, SEATS, WANTED, fee_in, has_players, players_in, wanted_in
from extract.records.places import mask_contacts
from extract.records.words import COUNT, MONTH, count, one_line, sentences

_OFFER = re.compile(
    r"(?i)(?<!no )(?<!game-)\b(?:(?:ha(?:s|ve)|are|is|offers?|with|announces?|still|few|some|several|two"
    r"|three) (?:\w+ ){0,2}(?:openings|vacancies|waiting lists?)(?! below| of| are)"
    r"|an opening (?:for|in) (?:an? |the |his |one )?(?:[\w-]+ ){0,3}(?:game|variant|player|diplomacy)"
    r"|(?<!best )(?:openings|vacancies)(?: (?:for|in|at|are available|available|exist|can be had)\b|:(?= \w))"
    r"(?! (?:austria|england|france|germany|italy|russia|turkey|none|no|nil))"
    r"|(?:games?|lists?|places?|positions?|spots?) (?:is |are |now |still )*open(?:ed)?\b(?! with| to the)"
    r"|(?:is|are) (?:also |now |still )?open(?= at [$£]|,? (?:the )?(?:game ?)?fee)"
    r"|(?:is|are|am|be) (?:opening (?:up )?(?:an?|another|two|three)|starting (?:another|an?(?=.*\bfee)))"
    r" (?:\w+ ){0,2}"
    r"(?:games?|second|third|lists?|sections?)"
    r"|(?:spaces?|places?|positions?|spots?|slots?) (?:are |is |still )*(?:available|going|left|free) (?:in|for)\b"
    r"|(?:needs?|wants?|seeks?|seeking|looking for|accepting|taking) (?:more |new )?(?:players|entries)"
    r"|taking names|room (?:in|for) (?:[\w-]+ ){1,4}(?:games?|players?)"
    r"|(?:is|are|now|just|games?) forming|free game|game is free|game[- ]?fees? (?:is|being|of|will be) (?:only )?[$£]"
    r"|related waiting lists|join in any ?time|keen to run)"
)
_DENIED = re.compile(r"(?i)(?:\b(?:no|not|never|without)|n['’]t)\b[^.,;]{0,20}$")
_KINDS = re.compile(
    r"(?:(?i:\b(?:for|in|of)\b)|(?<=s):)\s"
    r"(?:(?:an?|the|one|two|three|other|another|new|more|both|his|her|games? of)\s)*"
)
_ON_LIST = re.compile(
    r"(?i)signed up|so far|thus far|on (?:the|my) (?:list|roster)|list (?:\w+ )?includes|interest(?!ed players)"
    r"|ha(?:ve|s) paid"
    r"|on tap|entered|are in\b|offered"
)
_ABOUT_PLAYERS = re.compile(rf"(?i)players?\b|person\b|{_ON_LIST.pattern[4:]}|\blist\b|\bgame\b|{GENERIC.pattern[4:]}")
_ASKS = re.compile(rf"(?i)need|want|requir|open|room for|to go|vacanc|another|more|{SEATS} (?:left|free|available)")
_ALSO = re.compile(rf",? and (?=(?P<places>{COUNT})(?: more)? (?:for|in) )")
_OWNER = re.compile(rf"({NAME})['’]s (?:zine,? )?(?=[A-Z])")
_WITHIN = re.compile(r"\b(?:in|of) (?=[A-Z]{2})")
_ITEM = 1500  # The furthest that a news item runs on either side of its opening.


def find_news(flow: Flow, entries: list[Entry], taken: set[tuple[int, int]]) -> Iterator[Opening]:
    """`taken` has the page and line of each opening that is already read from a list."""
    for entry in entries:
        rows = flow.rows[flow.row_index(entry.start) : flow.row_index(entry.end) + 1]
        if taken.isdisjoint((row.page.number, row.number) for row in rows):
            yield from _news(flow, entry)


def offers_places(text: str) -> bool:
    """Whether any sentence says that there is an opening, and does not deny it."""
    return any(_cue(one_line(sentence)) for _, sentence in sentences(text))


def _cue(sentence: str) -> re.Match[str] | None:
    places = WANTED.search(sentence)
    counted = places and _ABOUT_PLAYERS.search(sentence) and _ASKS.search(places[0]) and len(sentence) < 300
    cue = places if counted else _OFFER.search(sentence)
    if not cue or _DENIED.search(sentence[: cue.start()]) or re.search(r"\bno\b", cue[0]):
        return None
    return (
        None
        if re.search(r"(?i)\bindicates\b|\blist\b.* of publishers|\bthe following\b|^These\b|\. \. \.", sentence)
        else cue
    )


def _news(flow: Flow, entry: Entry) -> list[Opening]:
    text = entry.text.replace("\n", " ")
    if not (_OFFER.search(flat := one_line(text)) or (WANTED.search(flat) and re.search(r"[a-z]{2} [a-z]{2}", flat))):
        return []
    found: list[Opening] = []
    said = [(offset, one_line(printed), len(printed)) for offset, printed in _clauses(text)]
    for at, (offset, sentence, size) in enumerate(said):
        if not (cue := _cue(sentence)):
            continue
        source, counted = flow.source(entry.start + offset, entry.end), cue.re is WANTED
        if not counted and (several := _publishers(sentence)):
            found += [Opening(OpeningKind.LIST, source, name) for name in several]
            continue
        nearby = [other for _, other, _ in said[max(0, at - 1) : at + 2] if not _cue(other)]
        listing = next(
            (
                other
                for other in (sentence, *nearby)
                if (has_players(other) or (other is sentence and counted and len(players_in(other)) > 2))
                and (_ON_LIST.search(other) or (other is sentence and counted and len(players_in(other)) > 1))
            ),
            "",
        )
        name, zine = _credited(entry, sentence, cue) or _announcer(
            text[max(0, offset - _ITEM) : offset + _ITEM], min(offset, _ITEM) + size, listing
        )
        opening = Opening(
            OpeningKind.NEWS,
            source,
            None if counted and not zine else name,
            zine,
            wanted=wanted_in(sentence) if counted else None,
            signed_up=players_in(listing),
            fee=fee_in(sentence) or fee_in(text[offset : offset + 300]),
        )
        also = _ALSO.search(sentence, cue.end()) if counted else None
        kinds = _kinds(sentence[: also.start() if also else None], cue, zine)
        offers = [replace(opening, game_type=kind) for kind in kinds]
        if also and (kind := GENERIC.search(sentence, also.end())):
            offers.append(replace(opening, game_type=kind[0], wanted=count(also["places"])))
        known = {other.game_type for other in found if other.zine == zine}
        found += [offer for offer in offers if offer.game_type not in known]
        if not offers and not known and (name or zine):
            found.append(opening)
    return found


def _clauses(text: str) -> Iterator[tuple[int, str]]:
    """Sentences, and the halves of one that makes two offers."""
    for offset, sentence in sentences(text):
        joint = re.search(r"(?:, and|, while|;)\s+", sentence)
        halves = [(0, sentence[: joint.end()]), (joint.end(), sentence[joint.end() :])] if joint else []
        if halves and all(_cue(one_line(half)) for _, half in halves):
            yield from ((offset + at, half) for at, half in halves)
        else:
            yield offset, sentence


def _publishers(sentence: str) -> list[str]:
    """`Openings can be had from Ann Lee, Al Vine and Sue Carver`"""
    names = players_in(sentence)
    listed = re.search(
        rf"\b(?:from|with|by|to|at)[: ]+{NAME}[,;( ]|{NAME} (?:all |each )?have\b|openings: {NAME}", sentence
    )
    return list(names) if len(names) > 2 and listed and not _ON_LIST.search(sentence) else []


def _credited(entry: Entry, sentence: str, cue: re.Match[str]) -> tuple[str, str] | None:
    """The publisher and zine, where the sentence or the head of its entry names both."""
    before = sentence[: cue.start()]
    subject = next(names_in(before[:40]), None)
    within = re.search(r"\bcalled (?=[A-Z]{2})", before) or _WITHIN.search(sentence, cue.start())
    title = title_after(sentence[within.end() :]) if within else ""
    if (
        subject
        and is_sure_name(subject[0])
        and is_title(title)
        and not GENERIC.match(title)
        and not (entry.head.name and entry.head.title and entry.head.addressed)
    ):
        return tidy(subject[0]), title
    owner = _OWNER.search(before)
    if owner and is_sure_name(owner[1]) and is_title(title := title_after(before[owner.end() :])):
        return tidy(owner[1]), title
    paired = re.match(rf"(?:\w+: )?([A-Z][^():]{{2,40}}) \(({NAME})[^()]{{0,80}}\) (?:also |still )?has ", sentence)
    if paired and is_title(paired[1]) and is_sure_name(paired[2]):
        return tidy(paired[2]), paired[1]
    if own := re.match(
        rf"([A-Z][A-Z' ]{{2,30}}[A-Z]) (?:also |still )?has .*\b(?:write to|contact) ({NAME})", sentence
    ):
        return tidy(own[2]), own[1]
    head = entry.head
    return (head.name, head.title) if head.name and head.title and head.addressed and not head.numbered else None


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
            and not GENERIC.match(title)
            and not has_players(title)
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
            if not words or has_players(part) or re.fullmatch(rf"(?:\d{{1,3}}|{MONTH}\b.*) ?", words[0]):
                break
            kinds.append(words[0].strip())
    subject = (
        title_after(re.sub(r"^(?:\W*\d+\. |[Tt]he |Our |My )", "", before))
        if re.search(r"\b(?:has|list|game|needs?|still|is)\b", sentence[: cue.end()])
        else ""
    )
    kinds = (
        kinds
        or [
            kind
            for kind in (
                title_before(before) if re.match("(?i)list|game|(?:is|are) .*open$", cue[0]) else "",
                subject if WANTED.match(cue[0]) else "",
            )
            if (is_title(kind) or GENERIC.match(kind))
            and not has_players(kind)
            and not re.match("I'|(?:We|They|He|She)$|[^ ]+['’]s ", kind)
        ][:1]
    )
    generic = GENERIC.search(after) or GENERIC.search(before)
    kinds = [] if kinds == ["Diplomacy"] and generic else kinds
    return [kind for kind in kinds if kind != zine or WANTED.match(cue[0])] or ([generic[0]] if generic else [])
