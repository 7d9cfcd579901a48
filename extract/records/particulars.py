"""What an entry or a sentence says of a publisher: where, since when, which games, at what rates."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from extract.game_ids import find_ids
from extract.parsing.flow import Flow
from extract.records.entries import Entry
from extract.records.heads import DATE, FOOTNOTE, Began, began
from extract.records.kinds import Publisher, Renaming
from extract.records.names import NAME, is_sure_name, is_title, names_in, tidy, title_after, title_before
from extract.records.numbers import RUN, read_run
from extract.records.openings import fee_in
from extract.records.places import Whereabouts, has_address, is_place, mask_contacts, whereabouts
from extract.records.tables import TableRow
from extract.records.words import MONEY, one_line, sentences
from extract.source import Source

_DATE = re.compile(rf"{DATE}(?P<note>{FOOTNOTE})?")
_BEGAN = re.compile(
    r"(?i:since|start(?:ed|ing)?|beg[au]n|founded|launched|first (?:issue|published|appeared)|est\."
    rf"|(?<!good )from)\b(?:[^.;\d]|(?<=[A-Z])\.|\.(?=,)){{0,32}}?{DATE}"
)
_FOLDED = re.compile(
    r"(?i)\b(?:folded|defunct|ceased|dead|inactive|discontinued|(?:last|final) issue,? (?:was |published )?"
    r"(?:#|no|vol|\d))"
)
_ON_HAND = re.compile(
    rf"(?:(?i:issues? on hand|on hand|we hold|held)[,:]? (?P<a>{RUN})|(?:^|[;,] |-- )(?P<b>(?=[Ii]ssue){RUN})"
    r"(?: \(\w+\))?(?: on hand|\.?$|;(?! see)))"
)
_LAST = re.compile(
    r"(?i:(?:last|final|latest|current) issue(?: published| was| is)?|(?:folded|ended|ceased)(?: \w+)? "
    rf"(?:with|at|after)|reached|now (?:at|on|up to)),? (?P<run>(?=#|[IiNnVv]|\d{{1,3}}\b){RUN})"
)
_RATE = re.compile(
    rf"\bs/(?P<a>[^;]{{2,30}})|(?P<b>\d{{1,2}}(?: issues)?(?:/| for ){MONEY}|{MONEY}(?: (?:an?|per) |/)"
    rf"(?:issue|copy|year|\d+))|\b[Ss]ubs?(?: are| is|:)? (?P<c>{MONEY})"
)
SAYS = re.compile(
    r"\b(?:(?P<passive>(?:is|was|has been) (?:\w+ )?(?:published|edited|produced|put out|run|started|founded"
    r"|launched)(?: since [^,]{4,16}?| in [^,]{4,16}?)? by|comes from)"
    r"|(?:announce[ds]|start(?:ed|ing|s)(?: up)?|beg[au]n|launch(?:ed|ing)|has) an? (?:[\w-]+ ){0,2}"
    r"(?:'?\w*zine|bulletin|journal)(?:,? (?:to be )?(?:called|named|titled)|,)?(?= [A-Z])"
    r"|(?:began|started|has been|begun) (?:to publish|publishing|editing)|has been (?:putting out|producing"
    r"|running)|has (?:published|edited|produced|put out)|publishes|edits|puts out|produces|(?:launched|founded)(?! by)"
    r"|is the (?:editor|publisher) of|(?P<weak>started(?: [a-z ]{2,12} with)?|began|runs|brought out|put out)"
    r"|(?<=, )(?:(?P<credit>(?:edited|published|launched|started|founded|begun) by)|(?P<source>from|by)))\s"
)
_OWNED = re.compile(
    r"(?<=[a-z])['’]s ([A-Z][\w'&! ]{2,40}?)( \([^()]{3,50}\))? (?:first appeared|began|started|was founded)\b"
)
_SHOUTED = r"\b[A-Z][A-Z']{2,20}(?: [A-Z&][A-Z']{0,20}\b){0,5}"
_PAIRED = re.compile(
    rf"(?P<owner>{NAME})['’]s? (?=(?P<owned>[A-Z].{{0,60}}))"
    rf"|(?P<made>{_SHOUTED}),? (?:an? [a-z ]{{3,24}} )?(?:from|by) (?P<maker>{NAME})"
)
_OF_ZINES = re.compile(r"zine\b|\b(?:publish|edit|first issue|journal)")
_TITLED = re.compile(
    r"(?:zine|journal|bulletin|first issue of),? (?:called )?(?=[A-Z])|\b(?=(?:[A-Z]{2,3} )?[A-Z]{3}[A-Z ][A-Z])"
)
_FORMERLY = re.compile(r"(?:[Ff]ormerly(?: called| titled| known as)?|was (?:called|titled)|previously(?: called)?) ")


def home_of(entry: Entry) -> Whereabouts:
    tail = entry.text[entry.head.rest :].replace(entry.head.title or "\0", "")
    tail = _DATE.sub(lambda date: "," if date["month"] and date["year"] else date[0], tail)
    ids = any(find_ids(mask_contacts(tail)))
    # Games come before or after the address, and the powers named with them are not where anyone lives.
    parts = re.split(r";|\s--\s|\. (?=[A-Z][a-z]+ [a-z])" if ids else r"\. (?=[A-Z][a-z]+ [a-z])|\) (?=[a-z])", tail)
    homes = (_before_games(part) for part in parts[:16])
    places = (whereabouts(re.sub(r"\n +", " ", home)) for at, home in enumerate(homes) if has_address(home) or not at)
    return next((where for where in places if where.country), Whereabouts())


def _before_games(text: str) -> str:
    game = next(find_ids(mask_contacts(text)), None)
    return text[: game.start] if game else text


def start_of(entry: Entry) -> tuple[Began, str | None] | None:
    """When the publishing began, and any footnote mark on that date."""
    if start := entry.head.began:
        # The month may stand apart from its year.
        apart = None if start.month else _DATE.search(mask_contacts(entry.text[:200]), entry.head.rest)
        if apart and apart["month"] and not apart["year"]:
            start = replace(began(apart), year=start.year)
        return start, entry.head.note
    if said := _BEGAN.search(entry.text):
        return began(said), None
    text = mask_contacts(entry.text[:200])
    for date in _DATE.finditer(text, entry.head.rest):
        alone = re.search(r"(?:[\t|(,;:–—-]|\.|  )\s*$", text[: date.start()]) and re.match(
            r"\s*(?:[\t|).;,-]|$)|  | (?:to|until|on)\b", text[date.end() :]
        )
        if (
            alone
            and len(entry.text) < 200
            and not (date["alone"] and re.search(r"(?:Australia|NSW|Vic\.?|Zealand|Belgium),? $", text[: date.start()]))
        ):
            return began(date), (date["note"] or "").strip() or None
    return None


def described(entry: Entry, source: Source) -> Publisher:
    text, where = one_line(entry.text), home_of(entry)
    rate, last, on_hand = _RATE.search(text), _LAST.search(text), _ON_HAND.search(text)
    held = read_run(on_hand["a"] or on_hand["b"]) if on_hand else None
    ended = read_run(last["run"]) if last else None
    return Publisher(
        entry.head.name,
        entry.head.title,
        source,
        where.place,
        where.country,
        active=False if _FOLDED.search(text) else True if re.search(r"\b[Aa]ctive\b|still going", text) else None,
        games=tuple(
            dict.fromkeys(
                game.id
                for game in find_ids(
                    mask_contacts(re.sub(r"(?<=\w) \([^()]*\)", "", text) if text.count("(") > 1 else text)
                )
            )
        ),
        subscription=(rate["a"] or rate["b"] or rate["c"]) if rate else None,
        game_fee=fee_in(text) if re.search(r"(?i)fee|\bg/", text) else None,
        on_hand=held.issues if held else (),
        last_issue=ended.issues[0] if ended and ended.issues else None,
    )


def footnotes(text: str) -> dict[str, str]:
    notes = re.findall(rf"(?m)^ *({FOOTNOTE})(.+(?:, *\n.+)?)", text)
    return {mark.strip(): mask_contacts(one_line(note)) for mark, note in notes}


def with_start(publisher: Publisher, entry: Entry, year: int | None, notes: dict[str, str]) -> Publisher:
    start, mark = start_of(entry) or (Began(None, None, None), None)
    return replace(
        publisher,
        year=start.year or year,
        month=start.month,
        day=start.day,
        had_break=bool(mark),
        footnote=notes.get(mark or ""),
    )


def renamed(entry: Entry, source: Source) -> Iterator[Renaming]:
    text = one_line(entry.text)
    cue = _FORMERLY.search(text)
    former = title_after(text[cue.end() :]) if cue else ""
    # After a game's id, it is the game that had another name.
    if cue and entry.head.title and is_title(former) and not any(find_ids(text[: cue.start()])):
        yield Renaming(entry.head.title, former, source)


def from_cells(flow: Flow, row: TableRow, publisher: Publisher) -> Publisher:
    get = row.cells.get
    date = _DATE.search(get("began", ""))
    start = began(date) if date else Began(None, None, None)
    games = tuple(game.id for game in find_ids(get("games", "")))
    active = not (_FOLDED.search(get("status", "")) or get("status", "").lower() == "no") if get("status") else None
    return replace(
        publisher,
        year=start.year or row.year,
        month=start.month,
        day=start.day,
        had_break=bool(date and date["note"]),
        active=active,
        games=games,
        subscription=get("rate"),
        game_fee=get("fee"),
    )


def in_sentences(flow: Flow, entry: Entry) -> list[Publisher]:
    """A paragraph that tells of some publishers may only pair the others with their titles."""
    told = list(_with_verbs(flow, entry))
    told += [found for found in _by_shape(flow, entry, bool(told)) if all(found.zine != other.zine for other in told)]
    titles = {publisher.zine for publisher in told}
    for pair in _PAIRED.finditer(entry.text.replace("\n", " ")) if told else ():
        name, title = pair["owner"] or pair["maker"], pair["made"] or title_after(pair["owned"])
        if title not in titles and is_sure_name(name) and is_title(title):
            source = flow.source(entry.start + pair.start(), entry.end)
            home = (
                _home_in(one_line(entry.text[pair.start() : pair.end() + 80]), name)
                if entry.text.startswith(" (", pair.end())
                else Whereabouts()
            )
            told.append(Publisher(tidy(name), title, source, home.place, home.country))
    return told


def _with_verbs(flow: Flow, entry: Entry) -> Iterator[Publisher]:
    """`Ann Lee, of Leeds, has published Title since May 1974`, and the same in the passive."""
    said = [(offset, _OWNED.sub(r"\2 launched \1", one_line(text))) for offset, text in sentences(entry.text)]
    subject = ""
    for (offset, printed), (_, following) in pairwise([*said, (0, "")]):
        sentence = subject + printed[2:] if subject.isupper() and printed.startswith("It is ") else printed
        subject = title_after(sentence)
        sequel = following if re.match(r"(?:It|He|She|The zine|The first issue) ", following) else ""
        for clause in re.split(
            rf"; |,? (?:and|while) (?={NAME}[^.;]{{0,40}} (?:publishes|edits|has|began|started))", sentence
        ):
            if told := _told(clause):
                name, title, weak = told
                date = _BEGAN.search(clause) or _DATE.search(mask_contacts(clause)) or _BEGAN.search(sequel)
                start, home = (
                    began(date) if date else Began(None, None, None),
                    _home_in(clause.replace(title, ""), name),
                )
                if date or not weak:
                    source = flow.source(entry.start + offset, entry.end)
                    found = Publisher(
                        tidy(name), title, source, home.place, home.country, start.year, start.month, start.day
                    )
                    yield replace(found, active=False) if _FOLDED.search(clause + sequel) else found


def _by_shape(flow: Flow, entry: Entry, among_others: bool) -> Iterator[Publisher]:
    """A clause with one title, one person and the date of a beginning, whatever its verbs."""
    for offset, text in sentences(entry.text):
        sentence = one_line(text)
        if not (_BEGAN.search(sentence) and (among_others or _OF_ZINES.search(sentence))):
            continue
        for clause in re.split(rf"; |(?<=\d\d),? (?:and|while|but) |(?<=\d\d), (?={_SHOUTED})", sentence):
            date, zine = _BEGAN.search(clause), _TITLED.search(mask_contacts(clause))
            title = title_after(clause[zine.end() :]) if zine else ""
            people = [name[0] for name in names_in(clause.replace(title or "\0", ",")) if is_sure_name(name[0])]
            if date and len(people) == 1 and is_title(title) and not is_place(title) and not any(find_ids(clause)):
                start, home = began(date), _home_in(clause.replace(title, ""), people[0])
                source = flow.source(entry.start + offset, entry.end)
                yield Publisher(
                    tidy(people[0]), title, source, home.place, home.country, start.year, start.month, start.day
                )


def _told(clause: str) -> tuple[str, str, bool] | None:
    """The person and the title on either side of a verb, and whether that verb could be about something else."""
    verb = SAYS.search(clause)
    if not verb:
        return None
    before, after = clause[: verb.start()], clause[verb.end() :]
    if verb["passive"] or verb["credit"] or verb["source"]:
        person = next((name[0] for name in names_in(after[:60]) if name.start() < 3), None)
        title = title_after(re.sub(r"^\W+", "", before))
        title = title if is_title(title) else title_before(before.rstrip(", "))
    else:
        person = next((name[0] for name in names_in(before[-140:]) if is_sure_name(name[0])), None)
        title = title_after(
            re.sub(r"^(?:(?:his|her|the|an?) (?:[\w-]+ ){0,3}?\w*zine,?|the first(?: issue of)?) ", "", after)
        )
    if person and is_title(title) and not title.endswith(("'s", "’s")):
        return person, title, bool(verb["weak"] or verb["source"])
    return None


def _home_in(clause: str, name: str) -> Whereabouts:
    """The first place after a name (in brackets, between commas or after a preposition), or one just before it."""
    before, _, after = clause.partition(name)
    phrases = re.split(r"\b(?:of|in|from|at|since|and|who|which|has|is)\b", after[:300])
    phrases += re.findall(r"\b(?i:in|from) ([A-Z][\w .,]{2,30}?),? $", before[-40:])
    return next((home for home in map(whereabouts, phrases) if home.country), Whereabouts())
