"""What prose says about games: that they exist, are renamed, or move to another zine."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from extract.game_ids import FoundId, find_ids, heading_id, in_full
from extract.parsing.flow import Flow
from extract.parsing.slips import mend_cues
from extract.reports.finder import GM
from extract.reports.prose import SENTENCE, Prose
from extract.statements import GameName, Mention

_NAME = r"[\"“]?(?P<name>[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3})[\"”]?"
_CUES = ("referred", "known", "renamed", "numbered", "assigned", "formerly", "transferred", "continued")
_RENAMED = re.compile(
    _NAME + r",? (?:will|shall|is|has)(?: [a-z]+){0,4}? (?:(?:referred to|known|listed) as|called|renamed|numbered|"
    r"(?:given|assigned|received)(?: the| its)?(?: Boardman| Miller)?(?: [Nn]umber)?|now|becomes?):? $"
)
_TITLED = re.compile(_NAME + r"(?: \(| is )$")
_FORMERLY = re.compile(
    r",? \(?(?:formerly|alias|a\.?k\.?a\.?|previously|once)(?: known as| called)? (?![A-Z]{3})" + _NAME
)
_OTHER_NUMBER = re.compile(r"(?:Boardman|Miller) (?:Designation|[Nn]umber|No\.?|#):?\s+$")
_ZINE = r"(?P<zine>[A-Z][A-Z'-]{2,}(?: [A-Z][A-Z'-]+){0,4}|[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3})"
_MOVED = re.compile(
    r"(?i:transferr?(?:ed|ing|s)?|mov(?:ed|es|ing)|rehoused|continu(?:ed?|es|ing)"
    r"|taken over)(?: [a-z]+){0,2}? (?i:to|in|by) " + _ZINE
)
_CARRIER = re.compile(r"\b(?:in|from) (?P<zine>[A-Z][A-Z'-]{3,}(?: [A-Z][A-Z'-]+){0,4})\b(?! ?\d\d/)")
_REGISTERED = re.compile(r" ?\((?P<zine>[A-Z][A-Z'.-]+(?: [A-Z'][A-Z'.-]+){0,4})(?P<more>[;,) ])")
_LOCAL = re.compile(r"\bGame (?P<name>[A-Z][A-Z-]{1,5})\b")
_UNCERTAIN = re.compile(
    r"(?i)\b(?:if|may|might|would|could|should|propos\w*|suggest\w*|hop(?:e|ing)\w*|offer\w*"
    r"|interest\w*|objection|claim\w*|whether)\b|\?"
)


def find_mentions(flow: Flow, paragraphs: Iterable[Prose]) -> tuple[Mention, ...]:
    """The first word of each distinct thing that is said of a game."""
    mentions: dict[tuple[object, ...], Mention] = {}
    for prose in paragraphs:
        for mention in _mentions(flow, prose.start, prose.text, prose.ids):
            mentions.setdefault((in_full(mention.game.id or ""), mention.game.id, *_details(mention)), mention)
    return tuple(mentions.values())


def _details(mention: Mention) -> tuple[object, ...]:
    return (
        mention.renamed_from,
        mention.also_titled,
        mention.also,
        mention.zine,
        mention.gm,
        mention.moved_to,
        mention.proposed,
    )


def _mentions(flow: Flow, offset: int, text: str, ids: list[FoundId]) -> Iterator[Mention]:
    if not ids and not re.search(r"\d{4}[a-z]", text):
        return
    flat = mend_cues(text.replace("\n", " "), _CUES)
    sentences = [match.span() for match in SENTENCE.finditer(flat)] or [(0, len(flat))]
    starts = [start for start, _ in sentences]
    # After "referred to as", a number is a number even if OCR has made its letter small.
    for cue in re.finditer(r"(?:referred to|known) as (?=\d{4}[a-z])", flat):
        if found := heading_id(flat[cue.end() : cue.end() + 8]):
            ids = [*ids, FoundId(found.id, cue.end(), cue.end() + found.end)]
    for found in ids:
        start, end = sentences[max(0, bisect_right(starts, found.start) - 1)]
        before, after = flat[max(start, found.start - 120) : found.start], flat[found.end : found.end + 240]
        if _OTHER_NUMBER.search(before) and not _RENAMED.search(before) and found is not ids[0]:
            continue
        mention = Mention(GameName(found.id), flow.source(offset + found.start, offset + found.end))
        renamed = _RENAMED.search(before) or _FORMERLY.match(after)
        if not renamed and (titled := _TITLED.search(before)) and after.startswith(")") == before.endswith("("):
            mention = replace(mention, also_titled=titled["name"])
        yield _described(replace(mention, renamed_from=renamed["name"] if renamed else None), flat[start:end], after)


def _described(mention: Mention, sentence: str, after: str) -> Mention:
    if registered := _REGISTERED.match(after):
        entry = after[: after.find(") -")] if ") -" in after else after.partition(")")[0]
        gm, local = GM.search(entry), _LOCAL.search(entry)
        also = tuple(found.id for found in find_ids(entry) if _OTHER_NUMBER.search(entry[: found.start]))
        game = replace(mention.game, title=local["name"] if local else None)
        if len(registered["zine"]) <= 5 and not gm:
            # A few letters alone are the GM's own code for the game.
            return replace(mention, game=replace(game, title=registered["zine"] if registered["more"] == ")" else None))
        return replace(mention, game=game, zine=registered["zine"].title(), gm=gm["name"] if gm else None, also=also)
    gm = GM.search(after[:80].partition(".")[0]) or (GM.search(sentence) if len(sentence) < 120 else None)
    mention = replace(mention, gm=gm["name"].rstrip(".") if gm else None)
    if moved := _MOVED.search(sentence) if len(list(find_ids(sentence))) <= 2 and not after.startswith("-") else None:
        return replace(mention, moved_to=_titled(moved["zine"]), proposed=bool(_UNCERTAIN.search(sentence)))
    carrier = _CARRIER.search(after[:60].partition(";")[0]) if len(sentence) < 250 and not sentence.isupper() else None
    return replace(mention, zine=_titled(carrier["zine"]) if carrier else None)


def _titled(zine: str) -> str:
    return zine.title() if zine.isupper() else zine
