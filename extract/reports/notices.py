"""What prose says about games: that they exist, are renamed, move to another zine, end, or were misreported."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from extract.flow import Flow
from extract.game_ids import FoundId, find_ids, heading_id, in_full
from extract.reports.finder import GM, Placed
from extract.reports.grammar import Slot
from extract.reports.headings import seasons_in
from extract.reports.lattice import WORD
from extract.reports.orders import Passage, read_order
from extract.slips import mend_cues
from extract.statements import Announcement, Erratum, GameName, Mention, PrintedOrder
from extract.vocabulary import Role, Vocabulary

_LONGEST = 1500
# How near a report, in characters, a notice that names no game must stand to be about it.
_NEAR = 300
_SENTENCE = re.compile(r"(?:[^.!?]|(?<=\b[A-Z])\.|(?<=\bNo)\.|[.!?](?=\w)){1,600}[.!?]*")
_NAME = r"[\"“]?(?P<name>[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3})[\"”]?"
_CUES = ("referred", "known", "renamed", "numbered", "assigned", "formerly", "transferred", "continued")
_RENAMED = re.compile(
    _NAME + r",? (?:will|shall|is|has)(?: [a-z]+){0,4}? (?:(?:referred to|known|listed) as|called|renamed|numbered|"
    r"(?:given|assigned|received)(?: the| its)?(?: Boardman| Miller)?(?: [Nn]umber)?|now|becomes?):? $"
)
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

_RESULTS = {
    "concession": re.compile(r"(?i)\bconce(?:ssion|de[ds]?)\b"),
    "draw": re.compile(r"(?i)\bdrawn?\b(?! (?:up|on|near|close|back|first|blood))"),
    "abandoned": re.compile(r"(?i)\b(?:is|was|been|game) abandoned\b"),
    "win": re.compile(
        r"(?i)\bwins(?: the game| outright| with| in 19| ?[.!]| ?$)|\bwon by\b|\b(?:win"
        r"|victory) (?:for|by|to)\b|\bhas won\b"
    ),
}
_UNDECIDED = re.compile(r"(?i)\b(?:vot\w+|fail\w*|reject\w*|defeat\w*|not|no|never|cannot|can|next|want\w*)\b")
_DECIDED = re.compile(
    r"(?i)\b(?:pass(?:e[ds])|accepted|agreed?|unanimous\w*|ends?|ended|finish(?:ed|es)|is over"
    r"|game over|declared|makes it)\b"
)
_WAYS = re.compile(r"(?i)\b(?P<size>[2-7]|two|three|four|five|six|seven)[ -](?:way|power)\b")
_SIZES = ("two", "three", "four", "five", "six", "seven")

_ERRATUM = re.compile(
    r"(?i)\bcorrections?\b|\berrat(?:um|a)\b|\b(?:GM'?s?|my|an|the) (?:error|mistake|goof|slip)\b|\bI (?:erred"
    r"|goofed|misadjudicated|overlooked)\b|\bis changed to\b"
)
_SUCCEEDED = re.compile(
    r"(?i)\b(?:should(?: have)?|did|does|in fact|actually) (?:succeed|work)|\bsucceed(?:s|ed)\b|\bnot "
    r"(?:have )?fail|\bnot have been underlined"
)
_FAILED = re.compile(
    r"(?i)\bnot (?:have )?(?:succeed|work)|\bshould have (?:failed|bounced|been "
    r"(?:underlined|stood off))|\bfail(?:s|ed)\b"
)
_REPLACES = re.compile(r"(?i)(?:changed to|should (?:have )?read|should have been|was really|ordered)\W*$")


@dataclass(frozen=True, slots=True)
class Notices:
    mentions: tuple[Mention, ...]
    endings: tuple[Announcement, ...]
    errata: tuple[Erratum, ...]


def find_notices(flow: Flow, words: Vocabulary, placed: Sequence[Placed]) -> Notices:
    mentions: dict[tuple[object, ...], Mention] = {}
    endings, errata = [], []
    starts = [report.start for report in placed]
    for start, end in _paragraphs(flow):
        text = flow.text[start:end]
        ids = list(find_ids(text))
        at = bisect_right(starts, start) - 1
        over = placed[at + 1] if at + 1 < len(placed) and placed[at + 1].start - end < 3 else None
        near = placed[at] if at >= 0 and start <= placed[at].end + _NEAR else None
        for mention in _mentions(flow, start, text, ids):
            mentions.setdefault((in_full(mention.game.id or ""), mention.game.id, *_details(mention)), mention)
        named = GameName(ids[0].id) if len({in_full(found.id) for found in ids}) == 1 else None
        about = named if named and (ids[0].start < 40 or len(text) < 200) else None
        if (about or not ids) and (ending := _ending(flow, words, start, text, about, near or over)):
            endings.append(ending)
        if _ERRATUM.search(text) and (game := named or (not ids and (report := over or near) and report.game)):
            errata += _errata(flow, words, start, text, game)
    return Notices(tuple(mentions.values()), tuple(endings), tuple(errata))


def _details(mention: Mention) -> tuple[object, ...]:
    return mention.renamed_from, mention.also, mention.zine, mention.gm, mention.moved_to, mention.proposed


def _paragraphs(flow: Flow) -> Iterator[tuple[int, int]]:
    """Runs of lines. A short line that ends a sentence or is a heading ends one too, as blank lines get lost."""
    start = None
    for row in flow.rows:
        text = row.line.text.strip()
        if text and start is None:
            start = row.start
        closes = len(text) < 50 and (text[-1:] in ".!" or not re.search(r"\b[a-z]{3,}\b", text))
        if start is not None and (not text or closes or row.end - start > _LONGEST or row is flow.rows[-1]):
            yield start, row.end
            start = None


def _mentions(flow: Flow, offset: int, text: str, ids: list[FoundId]) -> Iterator[Mention]:
    flat = text.replace("\n", " ")
    if re.search(r"\d\d", flat):
        flat = mend_cues(flat, _CUES)
    sentences = [match.span() for match in _SENTENCE.finditer(flat)] or [(0, len(flat))]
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


def _ending(
    flow: Flow, words: Vocabulary, offset: int, text: str, named: GameName | None, report: Placed | None
) -> Announcement | None:
    """A sentence that states a result of the game that it names, or a headline or note that does so at a report."""
    game = named or (report.game if report else None)
    if not game or (re.match(r"\s*[A-Z][\w -]{2,30}:", text) and not re.match(r"(?i)\s*(?:result|gm|game|end)", text)):
        return None
    for sentence in _SENTENCE.finditer(text.replace("\n", " ")):
        said = sentence.group()
        result = next((result for result, pattern in _RESULTS.items() if pattern.search(said)), None)
        decided, headline = _DECIDED.search(said), bool(report) and len(said) < 80
        if not result or (not decided and (_UNCERTAIN.search(said) or _UNDECIDED.search(said))):
            continue
        if re.search(r"(?i)\b(?:if|would|fail\w*|reject\w*|defeated|not)\b", said) or not (
            decided or headline or (result != "draw" and next(find_ids(said), None))
        ):
            continue
        ways = _WAYS.search(said)
        size = (
            (int(ways["size"]) if ways["size"].isdigit() else _SIZES.index(ways["size"].lower()) + 2) if ways else None
        )
        year = next((int(year) for year in re.findall(r"\b19[0-4]\d\b", said)), report.report.year if report else None)
        source = flow.source(offset + sentence.start() + len(said) - len(said.lstrip()), offset + sentence.end())
        return Announcement(game, result, source, _powers(said, words), size, year)
    return None


def _powers(text: str, words: Vocabulary) -> tuple[str, ...]:
    named = (
        words.best(word, Role.POWER, 0) or (len(word) > 5 and words.best(word, Role.NATION, 0))
        for word in WORD.findall(text)
    )
    initials = re.search(r"\b[AEFGIRT](?:[/-][AEFGIRT]){1,6}\b", text)
    short = (
        words.best(letter, Role.SHORT_POWER, 0) for letter in re.findall(r"\w", initials.group() if initials else "")
    )
    return tuple(dict.fromkeys(power for power in (*named, *short) if power))


def _errata(flow: Flow, words: Vocabulary, offset: int, text: str, game: GameName) -> list[Erratum]:
    passage = Passage(flow, words, offset, text[:_LONGEST])
    entries = [
        e
        for e in passage.entries()
        if (kind := e.get(Slot.KIND)) and (at := e.get(Slot.ORIGIN)) and kind.cost + at.cost <= 2
    ]
    orders: list[PrintedOrder] = []
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        said = re.split(r"[.;]", text[entry.end : following.start if following else None])[0]
        failed = (
            False
            if _SUCCEEDED.search(said) and not re.search(r"(?i)not (?:have )?succ", said)
            else True
            if _FAILED.search(said)
            else None
        )
        if failed is not None or _REPLACES.search(text[max(0, entry.start - 30) : entry.start]):
            orders += [replace(order, failed=failed) for order in read_order(passage, entry) if order.verbs]
    names = (word for word in WORD.findall(text) if word[0].isupper() and len(word) >= 3)
    provinces = {
        code for word in names for code, cost in words.exact(word.lower()).get(Role.PLACE, {}).items() if cost <= 0.5
    }
    season, year = next(((found.season, found.year) for found in seasons_in(text, words)), (None, None))
    source = flow.source(offset, offset + len(text))
    return [Erratum(game, source, season, year, tuple(sorted(provinces)), tuple(orders))] if provinces else []
