"""Printed wanted and holdings lists: titles, each followed by a run of numbers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from extract.game_ids import find_ids
from extract.mastheads.titles import is_title_like
from extract.parsing.flow import Flow
from extract.parsing.slips import as_digits
from extract.records.kinds import WORTH_ASKING, ListEntry, ListKind, Unread
from extract.records.names import is_sure_name, is_title, title_after, title_before
from extract.records.numbers import RUN, Run, read_run
from extract.records.places import has_address, is_place, mask_contacts
from extract.records.tables import find_tables
from extract.records.tagging.words import cues_in
from extract.records.words import MONEY, MONTH, one_line

_ENDS = (
    r"(?= {0,40}(?:[;,)|\t\n*•]|[.!?](?!\d)|\Z|\(|/ |(?:and|&|plus|or)\s)| {2}"
    r"| (?:to|for|if|but) [a-z]| at [\d$£]| [A-Z][A-Za-z' ]{2,30} #\d)"
)
_RUN = re.compile(rf"(?:(?<![\w$£.,/'#-])|(?<=--)|(?<=\.\.)){RUN}{_ENDS}")
_NUMBERS_FIRST = re.compile(
    rf"(?<![\w$£.,/'#-])(?=[Ii]ssue|[Nn]o|[Nn]umber|#|[Aa]ll\b|any issues)(?P<run>{RUN})\s(?:of|from)\s(?=[\"“]?[A-Z])"
)
_WANTS = (
    r"want(?:ed|s|list)?|missing|need(?:ed|s)?|lack(?:s|ing)?|look(?:ing|out) for|seek(?:s|ing)?|sought|gaps?|short of|"
    r"desiderata|required|borrow|searching for|(?:am|are|I'm|still) after|anyone (?:got|have|has|lend|spare|supply)"
    r"|hunting|to be found|loans?|(?:trying|unable|able|yet) to (?:collect|find|obtain|locate)|complete (?:my|our|the)"
    r"|(?:will|to) (?:buy|pay)|get hold of|(?:like|love) to (?:get(?: hold of)?|have|see|obtain|acquire)"
    r"|grateful for|complete,? (?:except|but|save|apart)"
)
_HOLDS = (
    r"h[eo]lds?|holdings?|have(?! (?:\w+ )?(?:seen|read|been|played|won)\b)"
    r"|on hand|in hand|add(?:ed|itions?)|acquired|acquisitions?|accessions?|received"
    r"|donat(?:ed|ions?)|gave|gift|"
    r"for sale|selling|in print|for trade|available"
    r"|spares?|surplus|extras|extra copies|(?<=can )offer"
    r"|duplicates|in stock|scanned|uploaded|on file|on the shel(?:f|ves)"
    r"|collection (?:has|includes|contains)|owns?|containing|(?<=I )can supply|(?<=[Ww]e )can supply|new to the"
)
_HAS_NOT = r"(?:not|\w+n['’]t|never) (?:have|hold|got)|ha(?:ve|s) not?|(?:still|am|are) without"
_CUE = re.compile(rf"(?i)\b(?:(?P<wanted>{_WANTS}|{_HAS_NOT})|(?P<held>{_HOLDS}))\b")
# The sentence that leads into a list says that something is not there.
_LACKING = re.compile(
    r"(?i)\b(?:none of|no cop(?:y|ies)|not (?:yet )?(?:been )?(?:found|held|in|on|seen|traced|located|received)"
    r"|never (?:seen|received)|can (?:you |anyone )?help)\b[^.:;]{0,70}[.:?]?\s*\Z"
)
_COLUMNS = {
    "zine": "zine|title|magazine|name",
    "wanted": rf"(?:issues? |nos\.? )?(?:{_WANTS})",
    "held": rf"(?:issues? |nos\.? )?(?:{_HOLDS})",
}
_EDGES = " \t\n|:,*•·–—-"
_NOT_A_TITLE = re.compile(
    rf"(?i:\b(?:{MONTH}|(?<! to )(?<! of )(?:spring|fall|autumn|winter)"
    r"|page|pages|pp|box|apt|room|rule|chapter|round|builds?"
    r"|removes?|gains?|loses|game|question|turn|total)\.?$)"
    r"|^(?i:austria|england|france|germany|italy|russia|turkey)\b|\b[AF] ?\(?[A-Z][a-z]{2}\b|\. \. |\.{4}"
)
# A typewriter's l for 1, or O for 0, beside a digit.
_SLIPPED = re.compile(r"(?<!\w)(?=[lO]{0,2}\d)[\dlO]{2,3}(?!\w)|(?<!\w)l{1,2}(?=-\d|, \d)")
# A score at the end of a line, or a line's own number.
_NO_ISSUE = re.compile(r"(?m)\d+\.\d\d$|^\d{1,2}\. [A-Z]")
_CONTEXT = 700
# The confidence that a cue and a single run of issues give.
_ONE_RUN = 0.65


@dataclass(frozen=True, slots=True)
class Item:
    """A title and its numbers. `skipped` is text between it and the item before; `kind` is set by a word beside it."""

    zine: str
    printed: str
    run: Run | None
    start: int
    end: int
    follows: bool
    skipped: tuple[str, ...] = ()
    kind: ListKind | None = None
    in_brackets: bool = False


def find_lists(flow: Flow, chance: Callable[[int], float]) -> tuple[list[ListEntry], list[Unread]]:
    """`chance` says how likely it is that an offset is in a list of issues."""
    entries, unread = list(_in_tables(flow)), []
    tabled = {flow.row_index(start) for start, _ in entries}
    items = [item for item in items_in(flow.text) if flow.row_index(item.start) not in tabled]
    kind: ListKind | None = None
    last_end = -_CONTEXT
    for group in _groups(items):
        start = group[0].start
        before = flow.text[max(0, start - _CONTEXT, last_end) : start]
        cue, near = _cue(before)
        carried_on = kind and start - last_end < _CONTEXT
        confidence = _confidence(group, max(chance(item.start) for item in group), bool(cue or carried_on))
        is_of_issues = cues_in(before[-_CONTEXT // 2 :]) & {"zine", "issue", "archive", "lack"} or carried_on
        if confidence < _ONE_RUN + 0.01 and len(group) < 3 and not is_of_issues:
            confidence /= 2
        if confidence < WORTH_ASKING or not _is_list(group, near):
            continue
        kind = (
            cue
            or (kind if carried_on else None)
            or _cue_after(flow.text[group[-1].end : group[-1].end + 200])
            or ListKind.WANTED
        )
        last_end = group[-1].end
        for item in group:
            source = flow.source(item.start, item.end)
            lost = [*item.skipped] if item is not group[0] else []
            if item.run:
                entry = ListEntry(
                    item.kind or kind,
                    item.zine,
                    item.printed,
                    item.run.issues,
                    item.run.open_from,
                    item.run.all,
                    source,
                    confidence,
                )
                entries.append((item.start, entry))
            else:
                lost.append(f"{item.zine} {item.printed}")
            unread += [Unread("list", mask_contacts(text), source) for text in lost]
    return [entry for _, entry in sorted(entries, key=lambda pair: pair[0])], unread


def _confidence(group: list[Item], in_a_list: float, cued: bool) -> float:
    """The classifier's word, or that of a cue and of runs of several issues, as in a sentence inside a letter."""
    plausible = [item for item in group if _is_plausible(item)]
    if len(plausible) < 0.75 * len(group):
        return 0
    ranges = sum(bool(re.search(r"\d ?(?:-|–|,|to|on)|all", item.printed)) for item in plausible)
    by_its_words = 1 - (1 - _ONE_RUN) ** ranges if cued else 0
    return round(max(in_a_list * (1 if cued or ranges > 1 else 0.5), by_its_words), 2)


def _is_plausible(item: Item) -> bool:
    """Scores and hands of cards are also rows of numbers after a name, but are not written as runs are."""
    is_lettered = re.match(r"[A-Z]\b:? ?(?:\d|$)", item.zine)
    return not (
        is_lettered or is_place(item.zine) or re.search(r"\d \d+ \d|[-+]0\d{3}", item.printed) or item.in_brackets
    )


def _in_tables(flow: Flow) -> Iterator[tuple[int, ListEntry]]:
    for table in find_tables(flow, _COLUMNS):
        for row in table:
            for kind in ListKind:
                printed = row.cells.get(kind.value, "")
                if "zine" in row.cells and (run := read_run(printed)):
                    source = flow.source(row.start, row.end)
                    yield (
                        row.start,
                        ListEntry(kind, row.cells["zine"], printed, run.issues, run.open_from, run.all, source),
                    )


def items_in(text: str) -> list[Item]:
    """Everything shaped like an entry, whether or not it stands in a list."""
    text = _SLIPPED.sub(lambda found: as_digits(found[0]), text)
    turned = {found.start(): found for found in _NUMBERS_FIRST.finditer(text)}
    rest = _NUMBERS_FIRST.sub(lambda found: ";" * len(found[0]), text)
    runs = {found.start(): found for found in _RUN.finditer(rest)} | turned
    items: list[Item] = []
    done = 0
    for start in sorted(runs):
        found, last = runs[start], items[-1] if items and items[-1].end == done else None
        if start < done:
            continue
        item = _turned(text, found, done) if start in turned else _item(text, found, done, last)
        if item:
            bracketed = text[start - 1 : start] == "("
            items.append(replace(item, follows=item.follows and last is not None, in_brackets=bracketed))
            done = item.end
    return items


def _turned(text: str, found: re.Match[str], done: int) -> Item | None:
    """`issues 3 and 5 of Title`"""
    zine = title_after(text[found.end() : found.end() + 90])
    if not is_title(zine):
        return None
    end = found.end() + len(zine)
    return Item(zine, one_line(found["run"]), read_run(found["run"]), found.start(), end, found.start() - done < 12)


def _item(text: str, found: re.Match[str], done: int, last: Item | None) -> Item | None:
    near = found.start() - done < 200
    gap = text[done if near else found.start() - 200 : found.start()]
    printed = one_line(found[0])
    # A year is likelier to end a title than to be an issue's number.
    if year := re.match(r"((?:19|20)\d\d), (?=\d{1,3}\b)", printed):
        gap, printed = gap + year[1], printed[year.end() :]
    if _NO_ISSUE.match(text, found.start()):
        return None
    kind = None
    if label := re.search(rf"(?i)(?:^|[:;,.(\t-]|  ) ?(?:I |we )?(?:still )?({_WANTS}|{_HOLDS}):? *$", gap):
        kind, gap = _cue(label[1])[0], gap[: label.start()]
        if last and not gap.strip(_EDGES + ";.()"):
            return Item(last.zine, printed, read_run(printed), found.start(), found.end(), True, (), kind)
        if label[0].startswith("(") and printed.isdecimal() and re.search(r"(?: -|:) [^.]+$", gap):
            return None  # The players that a waiting list needs.
    if turned := re.search(
        rf"\b(?:Of|From|For) ([A-Z][^.;:\n]{{1,40}}?),? (?:I|we) (?:still )?({_WANTS}|{_HOLDS}) $", gap
    ):
        gap, kind = f"{gap[: turned.start()]};{turned[1]}", _cue(turned[2])[0]
    if owned := re.search(
        r"\b(?:[Ii]ssues|[Nn]umbers|[Cc]opies) of ([A-Z][^.;:]{1,90}[a-z])(?::|\sare|\sinclude)\s*$", gap
    ):
        gap, kind = f"{gap[: owned.start()]};{title_after(owned[1])}", _cue(gap)[0]
    pieces = _pieces(gap, run_on=last is not None and not re.search(r"^[ .;,)]*\n|\n\n", gap))
    zine = _clean(pieces[-1]) if pieces else ""
    follows = near and all(len(piece) < 60 for piece in pieces) and len(pieces) <= 3
    if not (_fits(zine) and not _cue_leads(zine)) and not (last and follows and _fits_loosely(zine)):
        zine, follows = _clean(title_before(zine)), False
        if not _fits(zine):
            return None
    asides = [piece for piece in pieces[:-1] if not re.search(r"\d", re.sub(MONEY, "", piece))]
    if any(_CUE.search(piece) or _LACKING.search(piece) or len(piece.split()) > 3 for piece in asides):
        follows = False
    if re.search(r" (?:in|of|to|at|from|for)$|\b[a-z]{4,} .*\b(?:it|was|were|has) ", zine):
        return None
    start = max(
        done,
        text.rfind(
            zine.split()[0],
            max(done, found.start() - len(zine) - 60),
            found.start() - len(zine) + len(zine.split()[0]) + 1,
        ),
    )
    skipped = tuple(piece for piece in pieces[:-1] if re.search(r"\d", piece))
    zine = re.sub(r"(.+), (The)$", r"\2 \1", re.sub(r"(?<=\w) \([A-Z][\w. ]{2,24}\)$", "", zine))
    return Item(zine, printed, read_run(printed), start, found.end(), follows, skipped, kind)


def _pieces(gap: str, run_on: bool) -> list[str]:
    """The text before a run, cut wherever an entry may end. In a run-on paragraph a line's end is only a space."""
    gap = re.sub(r"^ ?\([^()]{0,40}\)", "", gap.rstrip(_EDGES + "." * gap.rstrip().endswith("..")))
    ends = r";|\n[ \t]*\n|(?<![A-Z])(?<!\b[SJMD][tr])\.\s|:\s(?=\S)| / " + ("" if run_on else r"|\n")
    return [one_line(piece) for piece in re.split(ends, gap) if piece.strip(_EDGES + ".)")]


def _clean(title: str) -> str:
    title = re.sub(r"^(?:\d{1,3}[.)] |(?:and|plus|also|or) )", "", title.strip(_EDGES).lstrip(".) "))
    if title.count("(") > title.count(")"):
        title = title[1:] if title.startswith("(") else title.rpartition("(")[0]
    return title.strip(_EDGES + '"“”')


def _cue_leads(title: str) -> bool:
    return bool(
        re.match(
            rf"(?:I|We|Still|Also)\b.*\b(?:{_WANTS}|{_HOLDS})\b|(?i:wanted|needed|missing)\b"
            rf"|.* (?:{_WANTS}|{_HOLDS}|are|were|include) ",
            title,
        )
    )


def _fits(title: str) -> bool:
    return is_title(title) and not _NOT_A_TITLE.search(title) and not has_address(title) and not any(find_ids(title))


def _fits_loosely(title: str) -> bool:
    """Inside a list, a title need not be in a title's capitals."""
    return (
        bool(re.match(r"[A-Z]|19\d\d [a-z]", title))
        and len(title.split()) <= 7
        and not _NOT_A_TITLE.search(title)
        and not _CUE.search(title)
        and not re.search(r"\d", title[4:])
    )


def _groups(items: list[Item]) -> Iterator[list[Item]]:
    group: list[Item] = []
    for item in items:
        if group and not item.follows:
            yield group
            group = []
        group.append(item)
    if group:
        yield group


def _cue(before: str) -> tuple[ListKind | None, bool]:
    """What the words before a list say that it is, and whether they come just before it."""
    cues = list(_CUE.finditer(before))
    if _LACKING.search(before):
        return ListKind.WANTED, False
    if not cues:
        return None, False

    def weight(cue: re.Match[str]) -> tuple[bool, bool, int]:
        heading = cue[0].isupper() or bool(re.match(r"[^.\n]{0,30}:", before[cue.end() : cue.end() + 32]))
        return (
            cue[0].lower() not in ("have", "own", "available", "hold") or len(before) - cue.end() < 7,
            heading and len(before) - cue.end() < 200,
            cue.end(),
        )

    best = max(cues, key=weight)
    if not weight(best)[0] and len(before) - best.end() > 80:
        return None, False
    return ListKind(best.lastgroup or ""), len(before) - best.end() < 80 and not re.search(
        r"[a-z][.!?] [A-Z]\w* [a-z]", before[best.end() :]
    )


def _cue_after(after: str) -> ListKind | None:
    found = _CUE.search(after)
    return ListKind(found.lastgroup or "") if found else None


def _is_list(group: list[Item], cued: bool) -> bool:
    """Scores, prices and contents pages also put numbers after capitalised words, but only one at a time."""
    runs = [item.run for item in group if item.run and not re.search(r"\b(?:19|20)\d\d\b|,\d{3}", item.printed)]
    several = sum(len(run.issues) != 1 or bool(run.open_from) for run in runs)
    if sum(is_sure_name(item.zine.partition(",")[0]) for item in group) * 2 > len(group) or len(runs) * 2 <= len(group):
        return False
    if cued or group[0].kind:
        return len(group) > 2 or (
            several > 0
            and not re.fullmatch("all|any|complete.*|everything", group[0].printed)
            and all(is_title_like(item.zine) for item in group)
        )
    return len(group) >= 3 and several >= max(2, len(group) / 4)
