"""Publisher surveys and zine directories, and the lists of the same shape that hold openings or only addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from extract.parsing.flow import Flow
from extract.records.entries import Entry, is_sentence
from extract.records.heads import Head
from extract.records.kinds import Opening, OpeningKind, Publisher, Renaming, Role, Sighting, Unread
from extract.records.names import is_sure_name, is_title, names_in, tidy, whole_name
from extract.records.news import offers_places
from extract.records.openings import GENERIC, fee_in, names_players, wanted_in
from extract.records.particulars import (
    SAYS,
    described,
    footnotes,
    from_cells,
    home_of,
    in_sentences,
    renamed,
    start_of,
    with_start,
)
from extract.records.places import country_named, has_address, mask_contacts, whereabouts
from extract.records.tables import cells, find_tables
from extract.records.words import one_line
from extract.source import Source

_COLUMNS = {
    "zine": r"(?:game)?'?zine|title|magazine|publication",
    "name": r"publisher|pubber|editor|gm\b",
    "either": "name",
    "began": r"start|since|began|first|founded|date|from|launched|year|month|est\b",
    "where": r"address|town|city|place|location|country|state|where|based",
    "status": r"status|active|notes?|remarks|comments?",
    "rate": r"subs?|rates?|price|cost",
    "fee": r"(?:game ?)?fee",
    "games": r"games",
    "open": r"openings?|open\b|vacanc|places",
}
_OPEN = re.compile(
    r"(?i)\bopenings?\b|\bgames? (?:are |is )?open\b|\bopen games?\b|need a game|\bvacanc|want(?:ing)? a game"
    r"|looking for (?:a game|players)|(?:accepting|taking|seeking|need) (?:new )?players"
    r"|\b(?:ha(?:d|s|ve)|with) (?:places|room|spaces)\b"
    r"|\b(?:places|spaces|games)(?: are)?(?: still)? (?:available|going|to fill|forming)"
)
_CLOSED = re.compile(r"(?i)\b(?:no|not|none|full|closed)\b")
_PUBLISH = re.compile(
    r"(?i)\b(?:publishers?|publishing|pubbers?|zines|zine (?:list\w*|reviews?|register|news|scene)"
    r"|magazines|editors|directory|survey|census)\b"
)
_PLAYERS = re.compile(
    r"(?i)\b(?:subscribers?|subbers|players|standbys?|roster|changes? of address|address changes?|coas?|members)\b"
)
_INTRODUCES = re.compile(r"^These\b|\b[Tt]he following\b|\b[Ll]isted below\b")
_TERMS = re.compile(rf"[($£]|{GENERIC.pattern[4:]}", re.IGNORECASE)
_ABOVE = re.compile(r"(?i)\b(?:above|of these|these (?:\w+ )?(?:all|have))\b")
_ORDER = re.compile(r"\b[AF](?: |\()[A-Z][a-z]{2}\b")
_STATUS = re.compile(r"(?i)\W*(?:(active|current|live)|inactive|folded|defunct|dead)\b")
_GAP = 700


@dataclass
class Directory:
    publishers: list[Publisher] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    listed: list[Sighting] = field(default_factory=list)
    renamings: list[Renaming] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def find_directory(flow: Flow, entries: list[Entry], claimed: set[tuple[int, int]]) -> Directory:
    """`claimed` has the page and line of each seat and article, which also pair capitalised words with a name."""
    found = Directory()
    tabled = _read_tables(flow, found)
    entries = [entry for entry in entries if flow.row_index(entry.start) not in tabled]
    for at, entry in enumerate(entries):
        rows = flow.rows[flow.row_index(entry.start) : flow.row_index(entry.start + entry.head.rest) + 1]
        if entry.head.name and any((row.page.number, row.number) in claimed for row in rows):
            found.listed += (
                _listed(flow, [entry], None) if has_address(entry.text[entry.head.rest :].partition("\n")[0]) else []
            )
            entries[at] = replace(entry, head=Head())
    for first, last in _runs(entries):
        _read_run(flow, entries, first, last, found)
    lines = {(entry.source.page, entry.source.line, entry.name) for entry in found.publishers}
    for entry in entries:
        found.publishers += [
            p for p in in_sentences(flow, entry) if (p.source.page, p.source.line, p.name) not in lines
        ]
        found.publishers += _bare_titles(flow, entry, found) if "\t" in entry.text or "  " in entry.text else []
    return found


def _is_entry(entry: Entry) -> bool:
    head = entry.head
    if head.name and not (head.title or head.numbered or head.began) and is_sentence(entry.text):
        return False
    return bool(
        (
            head.name
            and (
                head.addressed
                or (is_sure_name(head.name.split(" & ")[-1]) and (head.title or head.began or start_of(entry)))
            )
        )
        or (head.name and head.title and head.began)
    )


def _runs(entries: list[Entry]) -> Iterator[tuple[int, int]]:
    """The first and last entry of each list."""
    first = last = None
    for at, entry in enumerate(entries):
        if not _is_entry(entry):
            continue
        if first is not None and last is not None:
            between = " ".join(
                other.text
                for other in entries[last + 1 : at]
                if len(other.text) < 60 or other.text.rstrip().endswith(":") or _INTRODUCES.search(other.text[:200])
            )
            retitled = _PUBLISH.search(between) and not (entries[last].head.began or _STATUS.match(between))
            renumbered = re.match(r"\W*1[.)]", entry.text)
            if (
                entry.start - entries[last].end > _GAP
                or renumbered
                or retitled
                or _changes_shape(entries[max(first, at - 9) : at], entries[at : at + 9])
                or _OPEN.search(between)
                or _PLAYERS.search(between)
            ):
                yield first, last
                first = None
        first, last = at if first is None else first, at
    if first is not None and last is not None:
        yield first, last


def _changes_shape(before: list[Entry], after: list[Entry]) -> bool:
    """Whether three entries with titles follow three without, as when the heading between two lists is lost."""
    titled = [[bool(entry.head.title) for entry in side if _is_entry(entry)] for side in (before, after)]
    return titled[0][-3:] + titled[1][:3] == [False] * 3 + [True] * 3


def _read_run(flow: Flow, entries: list[Entry], first: int, last: int, found: Directory) -> None:
    run = [entry for entry in entries[first : last + 1] if _is_entry(entry)]
    earlier = max((entry.end for entry in entries[max(0, first - 8) : first] if _is_entry(entry)), default=0)
    before = flow.text[max(earlier, run[0].start - 500) : run[0].start]
    titled = [entry for entry in run if entry.head.title]
    dated = [entry for entry in run if start_of(entry)]
    # In one paragraph, "publishers with openings" are listed for their openings.
    cues = sorted(
        (before.count("\n\n", 0, match.end()), cue is _OPEN, match.end(), name)
        for name, cue in (("open", _OPEN), ("publish", _PUBLISH), ("players", _PLAYERS))
        for match in cue.finditer(before)
    )
    cue = cues[-1][3] if cues else None
    if cue == "publish" and not titled and not dated and _OPEN.search(before):
        cue = "open"
    after = flow.text[run[-1].end : run[-1].end + 200].strip().partition("\n\n")[0]
    offering = sum(bool(GENERIC.search(entry.text, entry.head.rest)) for entry in run) * 3 > len(run) * 2
    # With its heading lost, a list of openings still names kinds of game, or is summed up at its foot.
    if not dated and ((offering and len(run) > 2 and cue is None) or (_OPEN.search(after) and _ABOVE.search(after))):
        cue = "open"
    detailed = sum(
        entry.head.addressed or bool(start_of(entry)) or (entry.head.title or "").isupper() for entry in run
    ) * 2 > len(run)
    # Reviews that tell of openings on the way are a directory, and each opening is read as news.
    reviews = cue != "open" and len(titled) * 3 > len(run) * 2 and sum(len(entry.text) for entry in run) > 80 * len(run)
    if not reviews and _lists_openings(run, cue == "open"):
        found.openings += _offers(flow, entries[first : last + 1], found)
    elif len(run) >= (2 if cue == "publish" else 3) and _lists_publishers(run, len(titled), len(dated), cue, detailed):
        found.publishers += _publishers(flow, entries[max(0, first - 3) : last + 1], run, found)
    else:
        found.listed += _listed(flow, run, f"list@{run[0].start}" if len(run) > 4 and not titled else None)


def _listed(flow: Flow, entries: list[Entry], roll: str | None) -> Iterator[Sighting]:
    for entry in entries:
        if (
            entry.head.addressed
            and entry.head.name
            and not SAYS.search(entry.text[:120])
            and (roll or is_sure_name(entry.head.name))
        ):
            where = home_of(entry)
            yield Sighting(entry.head.name, Role.LISTED, _source(flow, entry), where.place, where.country, roll=roll)


def _lists_openings(run: list[Entry], cued: bool) -> bool:
    """A waiting list has the same shape, but names a game and several players."""
    if len(run) < 2 or sum(len(entry.text) for entry in run) > 200 * len(run):
        return False
    if all(re.search(r" \d+\.\d+\s*$", entry.text) for entry in run):
        return False  # A poll.
    people = [entry for entry in run if is_sure_name(entry.head.name or "") and not names_players(entry.text)]
    offers = sum(
        bool(_OPEN.search(entry.text) or wanted_in(entry.text) or (cued and fee_in(entry.text))) for entry in people
    )
    return offers * 3 > len(run) * 2 or (
        cued and sum(entry.head.addressed or bool(_TERMS.search(entry.text)) for entry in people) * 2 > len(run)
    )


def _lists_publishers(run: list[Entry], titled: int, dated: int, cue: str | None, detailed: bool) -> bool:
    if (
        sum(names_players(entry.text[:120]) for entry in run) * 2 > len(run)
        or sum(bool(_ORDER.search(e.text)) for e in run) > 1
    ):
        return False
    if titled * 2 > len(run):
        # Words in brackets after subscribers' names may look like titles, but they repeat.
        if len({entry.head.title for entry in run}) * 2 <= len(run):
            return False
        return detailed or (cue == "publish" and len(run) > 3)
    if dated * 2 > len(run):
        return cue == "publish" or (cue is None and sum(entry.head.addressed for entry in run) * 2 > len(run))
    return cue == "publish" and len(run) > 4 and all(len(entry.text) < 160 for entry in run)


def _source(flow: Flow, entry: Entry) -> Source:
    return flow.source(entry.start + len(entry.text) - len(entry.text.lstrip()), entry.end)


def _offers(flow: Flow, entries: list[Entry], found: Directory) -> Iterator[Opening]:
    for entry in entries:
        if _OPEN.search(entry.text) and _CLOSED.search(entry.text) and not offers_places(entry.text):
            continue
        if _is_entry(entry) and (
            entry.head.numbered or entries[0].head.shape == entry.head.shape or not entries[0].head.numbered
        ):
            where, head = home_of(entry), entry.head
            opening = Opening(
                OpeningKind.LIST, _source(flow, entry), head.name, head.title, wanted=wanted_in(entry.text)
            )
            yield replace(opening, fee=fee_in(entry.text), place=where.place, country=where.country)
        elif entry.head.numbered:
            found.unread.append(Unread("opening", mask_contacts(one_line(entry.text)), _source(flow, entry)))


def _publishers(flow: Flow, entries: list[Entry], run: list[Entry], found: Directory) -> Iterator[Publisher]:
    year, active, country = None, None, None
    homes: dict[str | None, Publisher] = {}
    notes = footnotes(flow.text[run[0].start : run[-1].end + 2000])
    titled = sum(bool(entry.head.title) for entry in run) * 2 > len(run)
    for entry in entries:
        source, text = _source(flow, entry), one_line(entry.text)
        if entry.start >= run[0].start and (
            _is_entry(entry) or (entry.head.name and (entry.head.title or entry.head.began))
        ):
            if _is_no_zine(entry, titled):
                found.listed += _listed(flow, [entry], None)
                continue
            publisher = with_start(described(entry, source), entry, year, notes)
            # A publisher of several zines has one address, and then "address above".
            homes[publisher.name] = home = publisher if publisher.country else homes.get(publisher.name, publisher)
            publisher = replace(publisher, place=home.place, country=home.country)
            yield replace(
                publisher,
                active=active if publisher.active is None else publisher.active,
                country=publisher.country or country,
                zine=publisher.zine if titled else None,
            )
            found.renamings += renamed(entry, source)
        elif heading := re.fullmatch(r"\W*(?:[A-Za-z]+ ){0,3}(19[5-9]\d|20[0-4]\d)\W*", text):
            year = int(heading[1])
        elif len(text) < 50 and (status := _STATUS.match(text)):
            active = bool(status[1])
        elif len(text) < 30 and country_named(text):
            country = country_named(text)
        elif entry.start > run[0].start and (entry.head.numbered or has_address(text)) and len(text) < 200:
            found.unread.append(Unread("publisher", mask_contacts(text), source))


def _is_no_zine(entry: Entry, titled: bool) -> bool:
    """A column of zine news also tells of committees and conventions."""
    if entry.head.title:
        return bool(
            re.search(r"(?i)\w \b(?:committee|project|custodians?|association|zines)$|\bcon\b", entry.head.title)
        )
    return titled and len(entry.text) > 160


def _read_tables(flow: Flow, found: Directory) -> set[int]:
    """Read the tables that name their columns, and return their rows' places in the flow."""
    tabled = set()
    for table in find_tables(flow, _COLUMNS):
        before = flow.text[max(0, table[0].start - 400) : table[0].start]
        # A column headed "Name" holds titles if another holds the editors.
        meant = "zine" if any("name" in row.cells for row in table) else "name"
        for row in table:
            if "either" in row.cells:
                row.cells.setdefault(meant, row.cells.pop("either"))
        columns = {column for row in table for column in row.cells}
        offered = "began" not in columns and bool(_OPEN.search(before))
        if "name" not in columns or not (
            offered or "zine" in columns or ("began" in columns and _PUBLISH.search(before))
        ):
            continue
        for row in table:
            tabled.add(flow.row_index(row.start))
            source, get = flow.source(row.start, row.end), row.cells.get
            name = whole_name(get("name", "")) or next((tidy(name[0]) for name in names_in(get("name", ""))), None)
            if not name and not (is_title(get("zine", "")) and len(row.cells) > 2):
                found.unread.append(
                    Unread("publisher", mask_contacts(one_line(flow.text[row.start : row.end])), source)
                )
                continue
            where = whereabouts(get("where") or get("name", "").partition(",")[2])
            if offered:
                places = (
                    int(get("open", "")) if re.fullmatch(r"[0-9]{1,2}", get("open", "")) else wanted_in(get("open", ""))
                )
                kind = get("games") or (None if places else get("open"))
                found.openings.append(
                    Opening(
                        OpeningKind.LIST,
                        source,
                        name,
                        get("zine"),
                        kind,
                        places,
                        (),
                        get("fee"),
                        None,
                        where.place,
                        where.country,
                    )
                )
            else:
                found.publishers.append(
                    from_cells(flow, row, Publisher(name, get("zine"), source, where.place, where.country))
                )
    return tabled


def _bare_titles(flow: Flow, entry: Entry, found: Directory) -> list[Publisher]:
    """Columns of titles at the foot of a directory, of which nothing else is known."""
    source = _source(flow, entry)
    titles = [
        re.fullmatch(r"(.+?)(?: \(#?(\d{1,3})\))?", cell)
        for line in entry.text.split("\n")
        for cell in cells(line)
        if cell
    ]
    last = found.publishers[-1].source if found.publishers else None
    near = (
        any(p.zine and p.source.page == source.page and 0 < source.line - p.source.line <= 5 for p in found.publishers)
        if last
        else False
    )
    if not near or not all(title and title[1].isupper() and is_title(title[1]) for title in titles):
        return []
    return [Publisher(None, title[1], source, last_issue=title[2]) for title in titles if title]
