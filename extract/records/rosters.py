"""Who plays what, where it is printed apart from the moves: game starts, casts, registers and sentences."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from extract.game_ids import find_ids, heading_id, is_miller
from extract.mastheads.titles import is_title_like
from extract.parsing.flow import Flow
from extract.parsing.vocabulary import Role, Vocabulary
from extract.records.names import NAME, is_name, is_surname, is_title, tidy, title_after
from extract.records.places import has_address
from extract.records.seating import Found, seats_in, standard_power
from extract.records.seating_cells import with_wrapped_names
from extract.records.tables import TableRow, cells, find_tables, is_rule
from extract.records.words import one_line
from extract.reports.asides import has_order
from extract.reports.game_headings import GameHeadings, is_bare_title
from extract.source import Source
from extract.statements import GameName, PrintedSeat, Roster

_COLUMNS = {
    "game": r"game(?!s?master)|boardman|number|no\b",
    "power": "power|country|nation|position",
    "player": "(?:original |starting )?player|name",
    "replacement": "repl|taken over",
}
_NOT_POWERS = ("Master", "Observer")
_FURTHEST = 420
_LOOK_BACK = 900
_UNDER_HEADING = 6000
_JUST_ABOVE = 300
# A rider or a runner in another game, with a letter that is no power's and a hand of cards.
_LETTERED_WITH_SCORES = re.compile(r"\s*[A-Z]:?\s\D+(?:\d{1,2}\s+){2,}\d{1,2}\s*$")
_GM = re.compile(
    rf"(?:\bGM|\b[Gg]ames?master|\bGAMES?MASTER|\b(?:GMed|[Rr]un) by)(?: is| will be)?[\s:,.–—-]{{1,6}}({NAME})"
)
_QUOTED = re.compile(r"[\"“]([A-Z][^\"“”\n]{1,40}?)[,.]?[\"”]")
_NUMBERED = re.compile(r"((?:[A-Z][\w'’]+ ){0,5}(?:Game|GAME) (?:No\.? ?|NO\.? ?|#)?(?:\d{1,3}|[A-Z]{1,4})\b)")
_CALLED = re.compile(
    r"\b(?:called|named|christened|known as|[Gg]ame ?start(?: for)?|GAME ?START|[Nn]ew [Gg]ame|NEW GAME"
    r"|(?:line-?up|cast|players|roster) (?:for|in|of))[\s:,–—-]{1,5}"
)
_HEADING_WORDS = re.compile(
    r"(?i)\b(?:new game|game ?starts?|line-?up|cast|roster|players|regular|standard|diplomacy|the game)\b"
)
_INTRODUCES = re.compile(
    r"(?m)^.{0,40}\b(?:19|20)?\d\d[A-Z]|(?i:\b(?:game ?start|new (?:\w+ )?game|cast|line-?up|players are)\b)"
)
_AFTERWARDS = re.compile(r"\n\n(?!That |Th[eo]se |The above |This game |The Boardman |Boardman )|\.\s+\d|\n\W*\d")
_SPACED_ID = r"\d\d [A-Z]{1,2}\b"
_NICKNAME = re.compile(
    r"(?<=[a-z] )(?:\([A-Z][a-z]+\)|[\"“][\w ]{2,20}[\"”]) (?P<surname>(?:O['’])?[A-Z][a-zA-Z]+\b)(?=[,\t ]|$)"
)
# A judge lists each power's centres before its player.
_CENTRE_COUNT = re.compile(r"(?<=[a-z]  ) *\d{1,2}(?:/\d{1,2})?(?= +[A-Z][a-z]+ [A-Z][\w'-]+ {2,}\S+@)")
_FORMER = re.compile(r"(?i)\b(?P<power>[a-z]{5,7}) \(?(?:emeritus|former(?:ly)?|original)\)?:")
_TEAM = re.compile(r"(?:^|[\n.])\s*([A-Z][\w' ]{2,30}?)(?: ?--| ?[–—]|(?<=Team \w):) *$")


def find_rosters(flow: Flow, words: Vocabulary, headings: GameHeadings) -> list[Roster]:
    rosters = [*_in_grids(flow, words), *_in_registers(flow, words)]
    done, last_game = 0, None
    for group in _groups(flow.text, _loose_seats(flow, words, rosters)):
        before = flow.text[max(done, group[0].start - _LOOK_BACK) : group[0].start]
        game = _game_of(flow, before, group, words, headings)
        if not _is_roster(group, game) or _changes_a_stranger(group, rosters) or _is_lettered(flow.text, group):
            continue
        if not game and all(seat.change for seat in group):
            since = flow.text[max(done, group[0].start - 3 * _LOOK_BACK) : group[0].start]
            game = _game_of_a_change(since, last_game)
        seated = _without_strays(group)
        if game:
            seats, last_game = tuple(_seats(flow, seated)), game
            rosters.append(Roster(game, seats, seats[0].source, gm=_gm(flow.text, before, seated)))
        done = seated[-1].end
    return rosters


def _loose_seats(flow: Flow, words: Vocabulary, tabled: list[Roster]) -> list[Found]:
    """The seats that are in no table, without the orders and centres that are shaped like players."""
    read = {(seat.source.page, seat.source.line) for roster in tabled for seat in roster.seats}

    def is_loose(seat: Found) -> bool:
        row = flow.row_at(seat.start)
        is_scored = _LETTERED_WITH_SCORES.match(row.line.text)
        return (row.page.number, row.number) not in read and seat.power not in _NOT_POWERS and not is_scored

    seats = filter(is_loose, _seats_in(flow.text, words))
    return [seat for seat in seats if not (_is_centres(seat.name, words) or has_order(seat.name, words))]


def _game_of(flow: Flow, before: str, group: list[Found], words: Vocabulary, headings: GameHeadings) -> GameName | None:
    """The game that some seats name themselves, or else that of their heading or of the words around them."""
    start, end = group[0].start, group[-1].end
    if group[0].form == "change" and (inside := _id_in(flow.text[start : group[0].end])):
        return GameName(inside)
    named = _game(before, _AFTERWARDS.split(flow.text[end : end + 200])[0], group)
    heading = headings.over(start)
    if heading and _is_under(heading.end, before, group, named):
        return heading.game
    if named and named.title and not is_bare_title(named.title, words) and not _NUMBERED.match(named.title):
        return GameName(named.id) if named.id else None
    return named


def _changes_a_stranger(group: list[Found], rosters: list[Roster]) -> bool:
    """`Takes over as Japan` is a change of player only if the roster above has a Japan."""
    above = {seat.power for roster in rosters[-1:] for seat in roster.seats}
    return any(seat.change and not seat.standard and seat.power not in above for seat in group)


def _is_lettered(text: str, group: list[Found]) -> bool:
    """Whether these are rows that A heads as the first letter, as in a team of riders, and not as Austria."""
    return all(re.compile(r"\s*A\s").match(text, seat.start) for seat in group)


def _game_of_a_change(since: str, last_game: GameName | None) -> GameName | None:
    """A change of player that names no game belongs to the report or roster above it."""
    return _reported_above(since) or (last_game if len(since) < _FURTHEST and last_game != GameName() else None)


def _gm(text: str, before: str, group: list[Found]) -> str | None:
    after = text[group[-1].end : group[-1].end + 60].partition("\n\n")[0]
    # Of several GMs above, all but the last are other games'.
    above = list(_GM.finditer(before[-300:]))
    found = above[-1] if above else _GM.search(text[group[0].start : group[-1].end] + after)
    return tidy(found[1]) if found and is_name(found[1]) else None


def _seats_in(text: str, words: Vocabulary) -> list[Found]:
    """The seats in a text, read without the nicknames within names and the words that mark a former player."""
    text = _NICKNAME.sub(lambda found: found["surname"].ljust(len(found.group())), text)
    text = _CENTRE_COUNT.sub(lambda found: " " * len(found.group()), text)
    former = {found.start() for found in _FORMER.finditer(text)}
    text = _FORMER.sub(lambda found: f"{found['power']}:".ljust(len(found.group())), text)
    seats = with_wrapped_names(text, seats_in(text, words))
    return [replace(seat, form="former") if seat.start in former else seat for seat in seats]


def _without_strays(group: list[Found]) -> list[Found]:
    """Among full names, a lone word in another form is part of an address, as "E-Mail" is."""
    forms = Counter(seat.form for seat in group if seat.sure)
    return [seat for seat in group if " " in seat.name or seat.form in forms or forms.total() < 2]


def _is_under(heading_end: int, before: str, group: list[Found], named: GameName | None) -> bool:
    """Whether a roster is of the game whose heading it stands under. A name in the text just above says otherwise."""
    since = group[0].start - heading_end
    above = before[-max(since, _JUST_ABOVE) :]
    has_own_number = bool(named and named.id and named.id in above.replace(" ", ""))
    near = before[-min(since, _JUST_ABOVE) :]
    has_own_title = bool(named and named.title and (named.title in _QUOTED.findall(near) or _CALLED.search(near)))
    is_cast = sum(seat.standard for seat in group) >= 2 or all(seat.change and seat.standard for seat in group)
    return is_cast and since <= _UNDER_HEADING and not (has_own_number or has_own_title)


def _is_centres(name: str, words: Vocabulary) -> bool:
    """Whether a supposed player is a line of a centre chart."""
    parts = name.split()
    return len(parts) > 1 and all(words.best(part, Role.PLACE, 0) for part in parts)


def _groups(text: str, seats: list[Found]) -> Iterator[list[Found]]:
    group: list[Found] = []
    taken: set[str] = set()
    for seat in seats:
        gap = text[group[-1].end : seat.start] if group else ""
        again = seat.power in taken and not seat.change and seat.form != "former" and seat.start != group[-1].start
        if group and (again or len(gap) > _FURTHEST or _names_game(gap) or _differs(group, seat, gap)):
            yield group
            group, taken = [], set()
        group.append(seat)
        taken.add(seat.power)
    if group:
        yield group


def _names_game(gap: str) -> bool:
    return any(find_ids(gap)) or bool(re.search(rf"(?m)^\W*(?:19|20){_SPACED_ID}", gap))


def _differs(group: list[Found], seat: Found, gap: str) -> bool:
    """Whether a seat is too unlike those before it. A variant's power could be any label, so it must fit closely."""
    if "former" in (seat.form, group[-1].form):
        return False
    if seat.standard and group[-1].standard:
        return (len(gap) > 60 or ("\n\n" in gap and seat.change != group[-1].change)) and seat.form != group[-1].form
    between = [block for block in re.split(r"\n[ \t]*\n", gap)[1:-1] if not has_address(block)]
    spaced = len(group) < 2 or "\n\n" not in gap or sum(other.standard for other in group) < 7
    return (
        seat.form != group[-1].form or len(gap) > 200 or bool(between) or not spaced or bool(re.search(r"\n\n.*:", gap))
    )


def _is_roster(group: list[Found], game: GameName | None) -> bool:
    standard = {seat.power for seat in group if seat.standard}
    sure = {seat.power for seat in group if seat.sure}
    if all(seat.change for seat in group):
        return bool(sure) or game is not None
    if len(standard) >= 3:
        return len(sure) >= 2 or len(standard) >= 5
    # A variant's own powers could be any labels, so the game must be beyond doubt.
    return game is not None and len(sure) >= (2 if game.id and is_miller(game.id) else 3 if game.id else 4)


def _game(before: str, within: str, group: list[Found]) -> GameName | None:
    """The game that the nearest heading or sentence names."""
    blocks = [block for block in re.split(r"\n[ \t]*\n", before) if block.strip()]
    standard = sum(seat.standard for seat in group) >= 3
    changes = all(seat.change for seat in group)
    title = None
    for distance, block in enumerate(reversed(blocks[-4 if standard or changes else -2 :])):
        if not (standard or changes) and not _heads_a_game(block):
            continue
        if found := _id_in(block):
            return GameName(found, title or _title_beside(found, block))
        if changes or (title and len(block) > 100):
            continue
        title = title or (
            _title_in(block)
            if distance < 3 and (standard or re.search(r"(?i)\b(?:game|variant|cast)", block))
            else None
        )
    if after := next(find_ids(within), None):
        return GameName(after.id, title) if standard or changes else None
    return GameName(None, title) if title else None


def _heads_a_game(block: str) -> bool:
    """Whether a paragraph introduces a game, as against naming one on the way."""
    return len(block) < 300 and not has_address(block) and bool(_INTRODUCES.search(block))


def _reported_above(before: str) -> GameName | None:
    """The game whose report a note follows."""
    ids = [found.id for found in find_ids(before) if found.start - before.rfind("\n", 0, found.start) < 30]
    return GameName(ids[-1]) if ids else None


def _id_in(block: str) -> str | None:
    """The last id that is not an aside in brackets."""
    bare = re.sub(r"\([^()]{14,300}\)", " ", re.sub(r"\([^()]{0,40}\)(?=[^()]{0,200}\))", " ", block))
    for text in (bare, block):
        for line in reversed(text.split("\n")):
            ids = list(find_ids(line))
            if ids:
                return ids[0 if len(line) < 200 else -1].id
            if len(line) < 60 and (found := heading_id(line)) and not re.search(r"[A-Z]\w+ (?:Game|GAME)", line):
                return found.id
            if len(line) < 80 and (short := re.search(rf"(?:^|\()((?=[6-9]){_SPACED_ID})(?:\)|$| [\"(-])", line)):
                return short[1].replace(" ", "")
    return None


def _title_beside(game_id: str, block: str) -> str | None:
    before, _, after = block.rpartition(game_id)
    if quoted := _QUOTED.findall(before[-80:] + after[:60]):
        return one_line(quoted[-1])
    if numbered := re.fullmatch(r"[ :–—-]+([A-Z][\w' ]{2,30})\s*", after) if game_id.startswith("Game") else None:
        return numbered[1].strip()
    title = one_line(_HEADING_WORDS.sub("", before.rpartition("\n")[2])).strip(" .,:;*=_|–—-(")
    return title if before.endswith("(") and is_title(title) and is_title_like(title) else None


def _title_in(block: str) -> str | None:
    if quoted := _QUOTED.findall(block):
        return one_line(quoted[-1])
    if numbered := _NUMBERED.findall(block):
        return one_line(numbered[-1])
    for called in _CALLED.finditer(block):
        if is_title(title := title_after(block[called.end() : called.end() + 90].partition("\n")[0])):
            return title
    for line in reversed(block.strip().split("\n")[-3:]):
        title = one_line(_HEADING_WORDS.sub("", re.sub(r"\(.*|\bGM\b.*", "", line[:200]))).strip(" .,:;*=_|–—-")
        if len(line) < 70 and is_title(title) and not re.match(r"(?i)\W*(?:country|power|nation)\b", line):
            return title
    return None


def _seats(flow: Flow, group: list[Found]) -> Iterator[PrintedSeat]:
    variant = not all(seat.standard for seat in group)
    team, done = None, max(0, group[0].start - 40)
    for seat in group:
        if label := _TEAM.search(flow.text[done : seat.start][-60:]):
            team = label[1]
        done = seat.end
        source = flow.source(seat.start, seat.end)
        # England may be Britain on a variant's own map.
        power = "Britain" if variant and flow.text[seat.start : seat.start + 7].lower() == "britain" else seat.power
        yield PrintedSeat(power, seat.name, source, seat.replacement, seat.standby, team, former=seat.form == "former")


def _in_grids(flow: Flow, words: Vocabulary) -> Iterator[Roster]:
    """Registers with a row for each game and a column for each power, or the other way about."""
    powers: list[str | None] = []
    games: dict[int, Roster] = {}
    for row in flow.rows:
        line = cells(row.line.text)
        if is_rule(row.line.text):
            continue
        across = [standard_power(cell, words) for cell in line[:12]] if len(line) > 2 else []
        source = flow.source(row.start, row.end) if len(line) > 2 else None
        if source and games and (power := across[0]):
            for column, roster in games.items():
                if -column <= len(line) - 1 and _is_player(line[column]):
                    games[column] = replace(
                        roster, seats=(*roster.seats, PrintedSeat(power, tidy(line[column]), source))
                    )
            continue
        yield from (roster for roster in games.values() if len(roster.seats) > 2)
        ids = {at - len(line): found.id for at, cell in enumerate(line[:12]) if (found := next(find_ids(cell), None))}
        source = source or (flow.source(row.start, row.end) if len(ids) > 1 else None)
        games = {at: Roster(GameName(id), (), source) for at, id in ids.items()} if source and len(ids) > 1 else {}
        if len(set(across) - {None}) >= 5:
            powers = across
        elif not source:
            powers = []
        elif powers:
            named = (
                zip(reversed(powers), reversed(line), strict=False)
                if len(line) > len(powers)
                else zip(powers, line, strict=False)
            )
            seats = tuple(seat for power, cell in named if power for seat in _in_cell(power, cell, source))
            if len(seats) > 2 and (ids or is_title(line[0])):
                yield Roster(GameName(*ids.values()) if len(ids) == 1 else GameName(None, line[0]), seats, source)
    yield from (roster for roster in games.values() if len(roster.seats) > 2)


def _in_registers(flow: Flow, words: Vocabulary) -> Iterator[Roster]:
    """Tables with a row for each seat. A game's name may be printed only in its first."""
    for table in find_tables(flow, _COLUMNS):
        games: dict[str, list[PrintedSeat]] = {}
        game = _game_above(flow, table) or ""
        for row in table:
            game, label = row.cells.get("game", game), row.cells.get("power", "")
            players = "/".join(row.cells.get(column, "") for column in ("player", "replacement"))
            if game and label:
                seats = _in_cell(standard_power(label, words) or tidy(label), players, flow.source(row.start, row.end))
                games.setdefault(game, []).extend(seats)
        for name, seated in games.items():
            if seated:
                found = heading_id(name)
                yield Roster(GameName(found.id) if found else GameName(None, name), tuple(seated), seated[0].source)


def _game_above(flow: Flow, table: list[TableRow]) -> str | None:
    """The id over a table of one game's players and their replacements."""
    if not any("replacement" in row.cells for row in table):
        return None
    return _id_in(flow.text[max(0, table[0].start - 250) : table[0].start])


def _in_cell(power: str, cell: str, source: Source) -> Iterator[PrintedSeat]:
    for at, name in enumerate(part.strip() for part in re.sub(r"\([^()]*\)|\*", "", cell).split("/")):
        if _is_player(name):
            yield PrintedSeat(power, tidy(name), source, replacement=at > 0)


def _is_player(cell: str) -> bool:
    return is_name(cell) or (is_surname(cell) and len(cell) > 3)
