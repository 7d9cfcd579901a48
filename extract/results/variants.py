"""Variants: which one a game's heading names, the key to their Miller codes, and where their rules are printed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from extract.game_facts import Form, GameFacts
from extract.game_ids import heading_id
from extract.mastheads.titles import as_title, is_title_like, title_key
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Role, squeeze, vocabulary
from extract.records.names import NAME, is_sure_name, is_title, name_at, tidy, title_before
from extract.reports.game_headings import GameHeadings
from extract.results.lines import TextLine
from extract.results.other_games import kind_of_game
from extract.source import Source
from extract.statements import Account, Report


@dataclass(frozen=True, slots=True)
class VariantNotice:
    """Something printed about a variant. Its rules are at the source if it `has_rules`.

    `rules_zine` and `rules_number` say where else they were printed. A number alone is of the same zine.
    """

    name: str
    source: Source
    code: str | None = None
    designers: tuple[str, ...] = ()
    has_rules: bool = False
    rules_zine: str | None = None
    rules_number: str | None = None


_PARTS = re.compile(r"[:,;()\[\]\t|\"“”]|\s[-–—]+\s|--+|\s{3,}|\.\s")
_OF_DIPLOMACY = re.compile(r"(?i)\b(?:diplomacy|dip|variant)\b")
_NO_NAME = re.compile(
    r"(?i)\b(?:diplomacy|dip|variant|regular|standard|postal|game|games|the|a|of|new|international)\b"
)
_EDITION = r"(?:[IVX]{1,5}(?:-?[A-Za-z])?|\d{1,2})\b"
_CODE = re.compile(r"(?:^|(?<=[|\t;,])|(?<=  ))\s*(?P<code>[a-z]{1,2}\d{0,3})(?:\.| ?[=:–-]) +(?P<name>[^|\t;]{3,70})")
_SAYS_CODES = re.compile(r"(?i)\b(?:variant|miller)\b[^.]{0,40}\b(?:codes?|designat\w+|suffix\w*)\b")
_OWN_CODE = re.compile(r"\s*[(\[](?P<code>[a-z]{2}\d{2,3})(?:/\d\d)?[)\]]")
_DESIGNED = re.compile(r"(?i)\b(?:designed|invented|devised|created|variant|rules) by\b(?-i: [a-z]+){0,3}\s|^\W*by\s")
_CHANGES_THE_RULES = re.compile(
    r"(?i)\b(?:rules of (?:regular |standard |ordinary )?diplomacy|(?:regular|standard|usual|normal|19\d\d)"
    r"(?: diplomacy)? rule(?:s|book))\b[^.]{0,90}?\b(?:except|save|unless|changes|modifi\w+|amend\w+|additions)"
)
_RULES_IN = re.compile(
    r"[ :,.(]+[Rr]ules (?:are |were |appeared |printed |published )*in (?:(?i:issue)|(?P<zine>[A-Z][\w' ]{2,30}?))"
    r" #?(?P<number>\d{1,4})\b"
)
_PUBLISHED_IN = re.compile(
    r" was (?:first )?(?:published|printed)(?: first)? in (?P<zine>[A-Z][\w' ]{2,30}?)"
    r" #?(?P<number>\d{1,4}(?:-\d{1,4})?)\b"
)
# How far, in lines, the first of the rules may stand under their title.
_RULES_REACH = 30


def variant_key(name: str) -> str:
    """What tells one variant's name from another's, without the words that any may have."""
    return title_key(_OF_DIPLOMACY.sub("", name)) or title_key(name)


def edition_of(name: str) -> str | None:
    """The numeral with which a variant's name ends."""
    found = re.search(rf" ({_EDITION})$", name)
    return found[1].upper() if found else None


def variants_in_headings(flow: Flow, headings: GameHeadings, reports: Iterable[Report]) -> Iterator[Account]:
    """The variant that the heading over each report names."""
    reported = {game for report in reports for game in (report.game, report.follows)}
    for heading in headings.between(-1, len(flow.text)):
        if heading.game not in reported:
            continue
        line = flow.text[heading.start : heading.end]
        name = variant_named(line, heading.game.title) if heading.variant or "gunboat" in line.lower() else None
        if name and not kind_of_game(line):
            yield Account(heading.game, Form.HEADING, flow.source(heading.start, heading.end), GameFacts(variant=name))


def variant_named(heading: str, title: str | None) -> str | None:
    """The part of a game's heading that says which variant it is."""
    if number := heading_id(heading):
        heading = f"{heading[: number.start]}:{heading[number.end :]}"
    if title:
        heading = heading.replace(title, ":")
    parts = [part.strip(" .-*") for part in _PARTS.split(heading)]
    named = (_up_to_diplomacy(part) or _known_variant(part) for part in parts if is_title_like(part))
    return next(filter(None, named), None)


def _up_to_diplomacy(part: str) -> str | None:
    found = re.match(rf"(?i).*?\b(?:diplomacy|dip|variant)\b(?: (?-i:{_EDITION}))?", part)
    return as_title(found[0]) if found and re.search(r"\w\w", _NO_NAME.sub("", found[0])) else None


def _known_variant(part: str) -> str | None:
    words = part.split()
    for size in (3, 2, 1):
        name = " ".join(words[:size])
        is_known = Role.VARIANT in vocabulary().exact(squeeze(name)) or name.lower() == "gunboat"
        if is_known and name.lower() != "variant":
            edition = re.match(_EDITION, " ".join(words[size:]))
            return as_title(name) + (f" {edition[0]}" if edition else "")
    return None


def find_variants(flow: Flow, lines: Sequence[TextLine]) -> Iterator[VariantNotice]:
    yield from _codes(flow, lines)
    yield from _rules(flow, lines)
    yield from _rules_elsewhere(flow)


def _codes(flow: Flow, lines: Sequence[TextLine]) -> Iterator[VariantNotice]:
    """The key that a roster of variant games gives to the small letters of their numbers."""
    for at in (at for at, line in enumerate(lines) if _SAYS_CODES.search(line.text)):
        misses = 0
        for line in lines[at + 1 :]:
            codes = [code for code in _CODE.finditer(line.text) if not code["name"].islower()]
            misses = 0 if codes else misses + 1
            if misses > 3:
                break
            for code in codes:
                source = flow.source(line.start + code.start("code"), line.start + code.end())
                yield VariantNotice(code["name"].strip().removesuffix("."), source, code["code"])


def _rules(flow: Flow, lines: Sequence[TextLine]) -> Iterator[VariantNotice]:
    """A title with a designer under it, which is called a variant or goes on to change the standard rules."""
    for at, line in enumerate(lines[:-1]):
        if len(line.text) > 100:
            continue
        title, _, byline = line.text.partition(" by ")
        credit = f"by {byline}" if byline else lines[at + 1].text
        code = _OWN_CODE.search(title)
        title = _OWN_CODE.sub("", title).strip(' *_"“”:,-')
        if not (designers := _designers(credit)) or not _is_variants_title(title):
            continue
        rules = " ".join(each.text for each in lines[at + 1 : at + _RULES_REACH])
        is_called_one = re.search(r"(?i)\bvariant\b", credit) or re.search(rf"(?i:diplomacy) {_EDITION}$", title)
        has_rules = re.search(r"(?i)\b(?:rules?|supply cent(?:er|re)s?)\b", rules)
        is_in_contents = bool(re.search(r"(?:\. ?|\t)+ ?\d+$", line.text))
        is_printed = not is_in_contents and (
            _CHANGES_THE_RULES.search(rules) or (has_rules and (code or is_called_one))
        )
        if is_printed or is_called_one:
            yield VariantNotice(as_title(title), line.source(flow), code and code["code"], designers, bool(is_printed))


def _is_variants_title(title: str) -> bool:
    is_article = re.search(r"(?i)\b(?:house ?rules|how|why|what|review|column|introduction|rules)\b|[.?!]$", title)
    has_own_name = re.search(r"\w\w", _NO_NAME.sub("", title))
    return bool(
        len(title.split()) <= 6 and is_title(title) and is_title_like(title) and has_own_name and not is_article
    )


def _designers(credit: str) -> tuple[str, ...]:
    cue = _DESIGNED.search(credit[:120])
    names: list[str] = []
    at = cue.end() if cue else None
    while at is not None and (name := name_at(credit, at)) and is_sure_name(tidy(name[0])):
        names.append(tidy(name[0]))
        joined = re.compile(rf" (?:and|&) (?={NAME})").match(credit, name.end())
        at = joined.end() if joined else None
    return tuple(names)


def _rules_elsewhere(flow: Flow) -> Iterator[VariantNotice]:
    """Pointers such as "Heron Diplomacy II (rules in issue 4)", where the name itself shows a variant."""
    for pattern in (_RULES_IN, _PUBLISHED_IN):
        for found in pattern.finditer(flow.text):
            name = title_before(flow.text[max(0, found.start() - 90) : found.start()].rpartition("\n")[2])
            is_variant = _OF_DIPLOMACY.search(name) or (pattern is _RULES_IN and re.search(rf" {_EDITION}$", name))
            if is_variant and _is_variants_title(name) and not kind_of_game(name):
                source = flow.source(found.start() - len(name), found.end())
                yield VariantNotice(as_title(name), source, rules_zine=found["zine"], rules_number=found["number"])
