"""Games that are listed by number: in a zine's entry in a directory, among results, or in a roster of games."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from extract.game_facts import Carrier, Form, GameFacts
from extract.game_ids import FoundId, find_ids, in_full
from extract.mastheads.titles import as_title
from extract.parsing.flow import Flow
from extract.records.names import NAME, is_sure_name, is_title, name_at, tidy
from extract.results.lines import TextLine, above
from extract.results.outcomes import first_sentence, is_unsettled, read_outcome
from extract.statements import Account, GameName

_TITLE = r"[A-Z][A-Z'.-]*[A-Z.!](?:,? [A-Z'][A-Z'.!-]*){0,5}"
_ENTRY = re.compile(r"(?P<title>[A-Z][^():;,\n]{1,50}?)(?: \([A-Z]{2,6}\))?(?: [-–—]+ | ?\(|: |, |\. )")
_OF_A_ZINE = re.compile(r"(?i)\b(?:issues?|subs?|zine|s/|game ?fees?|published|publisher|editor)\b")
_GM = re.compile(rf"\b(?:GM|G\.M\.|[Gg]ames?master)\b(?: after then)?[:,]? (?={NAME})")
_CARRIED_IN = re.compile(rf"(?:in )?(?P<zine>{_TITLE})(?=[;,)]|$)")
_BEGAN_IN = re.compile(
    rf"(?i:(?P<first>began|begun|started|originally) in|(?P<orphan>orphan(?:ed)? (?:from|in|by)|rescued from)|ex[- ]"
    rf"|transferred from)\s?(?P<zine>{_TITLE}|[A-Z][\w']+(?: [A-Z][\w']+){{0,3}})(?: \(no moves\))?"
    r"(?: as (?P<local>[A-Z][\w-]{0,8}))?"
)
_MOVED_TO = re.compile(rf"\bto (?P<zine>{_TITLE}) ?(?:--|:|—)")
_SAYS_NUMBER = re.compile(r"(?i)\b(?:boardman|miller|designation|formerly|alias|a\.?k\.?a|also|game|or)\b")
_LOCAL_NAME = re.compile(r"(?:(?:formerly )?[Gg]ame |formerly )?(?P<name>[A-Za-z]{1,12}(?:[ -]#?[A-Z\d:]{1,6}){1,2})")
# A zine may print only the press of a game that is "with" another.
_CARRIES_NO_MOVES = re.compile(r"[ ;(]+(?:(?i:propaganda|press) only|with [A-Z]{2})")
_WINNERS = re.compile(r"(?i)\b(?:winners|victors|victories|wins)\b")
_RESULT_CELL = re.compile(r"(?:\t|  |\|) *(?=(?i:won by|draw|\d-way|conceded|abandoned))")
_LONGEST_TAIL = 320


@dataclass(frozen=True, slots=True)
class _Entry:
    """A zine's entry in a directory, from `start` to `end` in the flow."""

    start: int
    end: int
    zine: str
    gm: str | None


def find_listings(flow: Flow, lines: Sequence[TextLine]) -> Iterator[Account]:
    text = flow.text
    ids = list(find_ids(text))
    entries = list(_entries(text, lines)) if ids else []
    starts = [line.start for line in lines]
    read_to = 0
    for at, found in enumerate(ids):
        if found.start < read_to:
            continue
        aside = _aside(text, found)
        read_to = found.end + len(aside)
        following = next((each.start for each in ids[at + 1 :] if each.start >= read_to), len(text))
        tail = text[read_to : min(following, read_to + _LONGEST_TAIL)]
        entry = next((entry for entry in entries if entry.start <= found.start < entry.end), None)
        line = bisect_right(starts, found.start) - 1
        facts = _described(found, aside.strip()[1:-1], is_in_entry=bool(entry))
        if said := _result(text, found, aside, tail) or _listed_winner(lines, line, found):
            facts = replace(facts, outcome=said.outcome, tenures=said.tenures)
        if entry:
            facts = _carried(facts, entry, text[entry.start : found.start], aside + tail, tail)
        if facts != GameFacts():
            yield Account(GameName(found.id), Form.LISTING, flow.source(found.start, found.end), facts)


def _entries(text: str, lines: Sequence[TextLine]) -> Iterator[_Entry]:
    """Paragraphs that start with a title and its publisher, and go on to speak of the zine."""
    heads = {at: head for at, line in enumerate(lines) if (head := _entry_head(line.text))}
    for at, title in heads.items():
        last = next(n for n in range(at, len(lines)) if n + 1 == len(lines) or n + 1 in heads or _ends(lines, n))
        start, end = lines[at].start, lines[last].end
        first = next(find_ids(text[start:end]), None)
        if first and _OF_A_ZINE.search(text, start, end) and _is_list(text[start:end]):
            yield _Entry(start, end, title, _gm(text[start : start + first.start]))


def _ends(lines: Sequence[TextLine], at: int) -> bool:
    return lines[at + 1].follows_blank


def _is_list(entry: str) -> bool:
    """Whether an entry lists its games, and does not speak of one in passing as a review might."""
    first = next(find_ids(entry))
    before = re.sub(r"\bto [A-Z ]+-- $", "", entry[: first.start])
    return bool(re.search(r"(?i)(?:[;:]|--|\bgames?|\bcarr(?:ies|ied|ying)|\brunning)\s+(?:\d{5}[^;]*, )?$", before))


def _entry_head(line: str) -> str | None:
    head = _ENTRY.match(line)
    if not head or not is_title(head["title"]) or any(find_ids(head["title"])):
        return None
    rest = line[head.end() :]
    publisher = name_at(re.sub(r"^[A-Z][a-z]+ & |^(?i:ed(?:itor|ited by)?|pub(?:lisher|lished by)?)\.?:? ", "", rest))
    is_a_person = not head["title"].isupper() and is_sure_name(head["title"])
    return as_title(head["title"]) if publisher and is_sure_name(publisher[0]) and not is_a_person else None


def _gm(text: str) -> str | None:
    label = _GM.search(text)
    name = name_at(text, label.end()) if label else None
    return tidy(name[0]) if name else None


def _aside(text: str, found: FoundId) -> str:
    """The brackets that follow a number, with any that they hold."""
    opening = re.compile(r"\s?\(").match(text, found.end)
    depth = 0
    for at in range(found.end, min(len(text), found.end + _LONGEST_TAIL)) if opening else ():
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        if text[at] == ")" and not depth:
            return text[found.end : at + 1]
    return ""


def _described(found: FoundId, aside: str, *, is_in_entry: bool) -> GameFacts:
    """What the brackets after a number say of the game's other names, its zines and its GM."""
    aside = " ".join(aside.split())
    clauses = [clause.strip() for clause in aside.split(";")]
    names = [name for clause in clauses for name in _other_names(found, clause, is_in_entry)]
    gm, carrier = _gm(aside), _CARRIED_IN.match(aside)
    is_registered = bool(carrier and re.search(r"\bGM\b", aside))
    carriers = [Carrier(as_title(carrier["zine"]) if carrier and is_registered else None, gm)]
    if began := _BEGAN_IN.search(aside):
        is_orphan, is_first = bool(began["orphan"]), bool(began["first"])
        carriers.insert(0, Carrier(as_title(began["zine"]), orphaned=is_orphan, former=True, first=is_first))
    return GameFacts(tuple(names), carriers=tuple(each for each in carriers if each.zine or each.gm))


def _other_names(found: FoundId, clause: str, is_in_entry: bool) -> Iterator[str]:
    """A second number must be called one, or be all that a directory puts beside the first."""
    numbers = [each.id for each in find_ids(clause) if in_full(each.id) != in_full(found.id)]
    is_called_one = re.search(r"(?i)\b(?:boardman|miller) (?:designation|number|no\b|#)", clause)
    is_listed_as_one = is_in_entry and len(numbers) == 1 and (clause == numbers[0] or _SAYS_NUMBER.search(clause))
    if len(numbers) == 1 and (is_called_one or is_listed_as_one or clause == f"Game {numbers[0]}"):
        yield numbers[0]
    elif is_in_entry and not numbers and (local := _LOCAL_NAME.fullmatch(clause)):
        yield from [] if re.match(r"(?i)won|draw", clause) else [local["name"]]


def _result(text: str, found: FoundId, aside: str, tail: str) -> GameFacts | None:
    """A result in the brackets after a number, or straight after it or them."""
    for clause in re.finditer(r"(?i)(?:^|[;,] )(?=won|draw|\d-way|conce|abandoned)", aside.strip()[1:-1]):
        if said := read_outcome(aside.strip()[1:-1][clause.end() :]):
            return said
    lead = re.split(r"[.!?\n]", text[max(0, found.start - 120) : found.start])[-1]
    words = re.sub(rf"^,? ?GM:? {NAME}", "", tail.partition("\n\n")[0])
    if is_unsettled(lead) or re.search(r"(?i)\b(?:and|or|than|like|unlike)\s+$", lead):
        return None
    # In a table, the zine and the GM may have columns before the result's.
    cell = None if lead.strip() else _RESULT_CELL.search(words.partition("\n")[0])
    return read_outcome(_own_part(words[cell.end() if cell else 0 :]))


def _own_part(words: str) -> str:
    """What follows a number, up to a cast or a chart, which are read as such."""
    return re.split(r"\n(?=\W*[A-Z][A-Za-z-]*:)|;(?! and| [A-Z][a-z]+ [A-Z])", first_sentence(words))[0]


def _listed_winner(lines: Sequence[TextLine], at: int, found: FoundId) -> GameFacts | None:
    """A row of a list whose heading says that these are winners."""
    if not _leads(lines[at]) or found.start - lines[at].start > 12:
        return None
    heading = next(
        (lines[n].text for n in above(lines, at, 200) if not _leads(lines[n]) and not _is_rule(lines[n])), ""
    )
    is_of_winners = (len(heading) < 70 and re.search(r"(?i)\bwinner\b", heading)) or _WINNERS.search(heading[:70])
    if not is_of_winners or re.search(r"(?i)draw", heading) or len(heading) > 70:
        return None
    return read_outcome(lines[at].text[found.end - lines[at].start :], is_labelled=True, implied="win")


def _leads(line: TextLine) -> bool:
    first = next(find_ids(line.text[:24]), None)
    return first is not None and not re.search(r"[^\W\d]", line.text[: first.start])


def _is_rule(line: TextLine) -> bool:
    return not re.search(r"\w", line.text)


def _carried(facts: GameFacts, entry: _Entry, before: str, after: str, tail: str) -> GameFacts:
    """The facts, with the zine in whose entry the game is listed, and any to which the entry says that it went."""
    earlier = [carrier for carrier in facts.carriers if carrier.former]
    gm = next((carrier.gm for carrier in facts.carriers if carrier.gm), None) or _gm(tail[:40].partition(";")[0])
    moved = list(_MOVED_TO.finditer(before)) if re.search(r"(?i)transferr|moved|rehoused", before) else []
    if moved:
        return replace(
            facts, carriers=(*earlier, Carrier(entry.zine, former=True), Carrier(as_title(moved[-1]["zine"])))
        )
    if _CARRIES_NO_MOVES.match(after) or re.search(r"(?i)(?:propaganda|press) (?:only|for)", before):
        return facts
    return replace(facts, carriers=(*earlier, Carrier(entry.zine, gm or entry.gm)))
