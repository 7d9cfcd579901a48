"""Waiting lists: short entries that each start with a kind of game, and give its players or the places left."""

import re
from collections.abc import Iterator, Sequence

from extract.records.listings.cells import GAP, MARKER
from extract.records.listings.leads import lead_of
from extract.records.listings.rows import Listing, Row, field
from extract.records.names import is_sure_name, is_surname, names_in
from extract.records.places import has_address
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in, describe
from extract.records.values import game_of
from extract.records.words import COUNT, MONEY, one_line, sentences, small_words

_PLACES = r"(?:players?|places?|spots?|spaces?|slots?|vacanc(?:y|ies)|openings?)"
_WANTED = re.compile(
    rf"(?i)\b(?:need(?:s|ed|ing)?|want(?:s|ed)?|room for|requires?|{_PLACES} (?:left|open|free)|vacancies):?\s+"
    rf"(?:(?:another|only|just)\s)?(?P<after>{COUNT})\b(?![/.]\d|\s(?:stand|more\sstand))"
    rf"|(?<![\w$£./-])(?P<before>{COUNT})(?:(?:\sor\s|-){COUNT})?(?:\smore\b|(?:\s{_PLACES})?(?:\s(?:are|is|still))*"
    rf"\s(?:wanted|needed|required|left|free|open|remain\w*|available|to\sgo|short)\b|\s(?:vacanc|places|spots))"
)
_HEAD = re.compile(rf"(?P<game>\w[^\t:;(|,]{{1,40}}?)(?: ?[:(]|,\s|(?<=[A-Z]{{3}})\.\s|\s+[-–—]+\s|--|\s?(?:{GAP}))")
_COUNT_IN_A_CELL = re.compile(r"[\t|] *(\d{1,2}) *(?:[\t|]|$)")
_WORD = re.compile(r"\b[A-Z][\w'’-]+")
_GM = re.compile(r"(?i)\b(?:gm\w*|run|designed|rules|variant)(?::|\sby|\sis)?\s\Z")
_HEADINGS = {"open", "signed", "list", "seat"}
# A line that starts with one of these is a label within an entry, or part of a game's report.
_NO_GAMES = {"signed", "need", "fee", "gm", "standby", "player", "seat", "power", "season", "deadline", "editor", "sub"}
_MOST_WORDS = 12
_LONGEST = 700


def find_waiting_lists(text: str, passages: Sequence[Passage]) -> Iterator[Listing]:
    runs: list[list[tuple[int, Row]]] = []
    is_in_a_table = False
    for at, passage in enumerate(passages):
        has_columns = bool(re.search(r"\S\s*[\t|]", passage.text))
        is_in_a_table = has_columns and (is_in_a_table or _names_columns(passage))
        follows_a_row = bool(runs) and at - runs[-1][-1][0] == 1
        if len(passage.text) < _LONGEST and (is_in_a_table or follows_a_row or _WANTED.search(passage.text)):
            for row in _rows(text, passage):
                runs.append([*runs.pop(), (at, row)] if runs and at - runs[-1][-1][0] < 3 else [(at, row)])
    for run in runs:
        counted = [at for at, (_, row) in enumerate(run) if row.first(Tag.WANTED)]
        inside = run[counted[0] : counted[-1] + 1] if counted else []
        rows = tuple(row for _, row in inside if row.first(Tag.WANTED) or row.first(Tag.PLAYER))
        lead = lead_of(passages, rows[0].start, run[0][0]) if rows else None
        is_headed = lead and bool(lead.heading & _HEADINGS) and not lead.heading & {"standby", "lack", "archive"}
        are_games = sum(bool(cues_in(row.fields[0].text) & {"diplomacy", "variant"}) for row in rows)
        if lead and (is_headed or (are_games and len(rows) > 1)):
            yield Listing(Kind.OPENINGS, lead.start if is_headed else rows[0].start, rows)


def _names_columns(passage: Passage) -> bool:
    cues = cues_in(passage.text)
    return "need" in cues and bool(cues & {"signed", "game", "variant"}) and not re.search(r"\d", passage.text)


def _rows(text: str, passage: Passage) -> Iterator[Row]:
    games = list(_games(passage))
    for game, end in zip(games, [*(each.start for each in games[1:]), passage.end], strict=False):
        rest = text[game.end : end]
        if small_words(rest) <= _MOST_WORDS and not has_address(rest):
            yield Row(game.start, end, (game, *_particulars(text, game.end, end)))


def _games(passage: Passage) -> Iterator[Field]:
    """The heads of a passage's entries. After the first, one starts a line or a clause that follows a count."""
    text, done = passage.text, -1
    lines = (found.end() for found in re.finditer(r"\n\s*|\)[,;]?\s+(?:and\s+)?|;\s+", text))
    for start in sorted({*(at for at, _ in sentences(text)), *lines}):
        if done >= 0 and not (_WANTED.search(text, done, start) and _WANTED.search(text, start)):
            continue
        head = _head_at(text, start)
        # A heading may run in before the first entry.
        if head and not start and cues_in(head["game"]) & (_HEADINGS | {"game"}) and not _is_a_game(head["game"]):
            head = _head_at(text, head.end())
        if head and _is_a_game(head["game"]):
            done = head.end()
            yield field(Tag.GAME, passage.start + head.start(), _without_a_player(head["game"]))


def _without_a_player(words: str) -> str:
    """Where a gap was lost, the first player's name runs on from the game's."""
    first, name = words.split()[:-2], " ".join(words.split()[-2:])
    return " ".join(first) if first and is_sure_name(name) else words.rstrip()


def _head_at(text: str, start: int) -> re.Match[str] | None:
    marker = MARKER.match(text, start)
    return _HEAD.match(text, marker.end() if marker else start)


def _is_a_game(words: str) -> bool:
    cues = cues_in(words)
    is_known = bool(cues & {"diplomacy", "variant"})
    first = words.split()[0].title()
    is_a_phrase = small_words(words) < 3 and (first == "The" or not is_function_word(first))
    is_other = (
        is_sure_name(words)
        or _WANTED.search(words)
        or (cues & _NO_GAMES and not is_known and not re.search(r"\d-", words))
    )
    return is_a_phrase and not is_other and game_of(field(Tag.GAME, 0, words)) == one_line(words)


def _particulars(text: str, start: int, end: int) -> Iterator[Field]:
    # A count of the places that are left comes after any of the places in all.
    for wanted in list(_WANTED.finditer(text, start, end))[-1:]:
        yield field(Tag.WANTED, wanted.start(wanted.lastgroup or 0), wanted[wanted.lastgroup or 0])
    if not _WANTED.search(text, start, end) and (cell := _COUNT_IN_A_CELL.search(text, start, end)):
        yield field(Tag.WANTED, cell.start(1), cell[1])
    if fee := re.compile(MONEY).search(text, start, end):
        yield field(Tag.FEE, fee.start(), fee[0])
    entry = text[start:end]
    names = [name.span() for name in names_in(entry)]
    words = (word.span() for word in _WORD.finditer(entry))
    for first, last in sorted([*names, *(word for word in words if not any(a <= word[0] < b for a, b in names))]):
        before, name, after = entry[:first], entry[first:last], entry[last:]
        is_an_aside = (
            bool(re.match(r"\s*\([^()]*\Z", before)) and not is_sure_name(name) and "," not in before + after[:1]
        )
        if _GM.search(before):
            yield from [field(Tag.GM, start + first, name)] * ("gm" in cues_in(before[-12:]))
        elif _is_a_player(name, after) and not is_an_aside and "standby" not in cues_in(before):
            yield field(Tag.PLAYER, start + first, name)


def _is_a_player(name: str, after: str) -> bool:
    if " " in name:
        return not re.match(r"['’]s|\s(?:map|variant|rules)", after)
    is_in_a_series = bool(re.match(r"[,;.)\t]|\s(?:and|&|[-–—]+)\s|\s?\(|\s*\Z|  ", after))
    return is_in_a_series and is_surname(name) and not describe(name).cue and not is_function_word(name)
