"""What an issue's own pages say of its title, number, date and editor.

Any of them can be missing or garbled, so each reading is a weighted clue, and `link.issues` decides.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from extract.mastheads.dates import FIRST_YEAR, LAST_YEAR, SEASONS, dates, month_number
from extract.mastheads.file_names import read_file_name, read_folder_names
from extract.mastheads.numbers import NUMBER, issue_number
from extract.mastheads.titles import alike, is_title_like, title_key
from ingest.pages import Origin, Page

HEAD_LINES = 20
MASTHEAD_WEIGHT = 4.0  # A title printed with its number weighs this much at least; a heading weighs less.
LONGEST_HEAD_LINE = 130
_NOT_A_TITLE = re.compile(
    r"(?:austria|england|france|germany|italy|russia|turkey|press|contents|editorial|deadline|pages?|games?|letters?"
    r"|news|headlines|issue|vol|volume|no|number|the|this|it|dear|price|free|diplomacy|postaldiplomacy|welcome|to"
    r"|round|turn|rule|orders|moves|editor|publisher|gm|in|of|and|see|from|our|my|last|next|date|tel|whole|[ivxl]+)"
)
_SHORT_WORD = re.compile(r"(?i:an?|at|by|de|dr|e[ln]|in|it|l[ae]|mr|my|no|o[fhn]|st|to|up|we)\.?|1[89]\d\d")
_REPORT = re.compile(r"\b[AF](?: |\()[A-Z]\w\w\)? ?[-SC]|^(?:AUSTRIA|Austria)(?::| \()")
_OTHER_NUMBERS = re.compile(
    r"(?:\b(?:apt|apartment|box|route|r\.? ?r|rd|suite|room|flat|game|rule|tel|phone|boardman|miller|item|page|last"
    r"|next|in|for|since|see|from|until|back)\b[ .:]*)$",
    re.IGNORECASE,
)
_CAPITALS = r"(?:[A-ZÀ-Þ][A-ZÀ-Þ'’&-]{1,30}+(?: (?=[A-ZÀ-Þ&]{2})|\b)){1,5}"
_NAMED = r"(?:[A-ZÀ-Þ][\w'’-]{1,30}+(?: (?:(?:of|the|and|&) ){0,2}(?=[A-ZÀ-Þ]))?){1,5}+"
_WELCOME = r"welcome(?:,? (?:back|again|once again|once more|all|everyone),?)? to"
_INTRODUCTION = re.compile(rf"(?i:\b(?:{_WELCOME}|this is|you are reading) )(?:the )?({_NAMED}),? ?$")
_SELF_NAMING = re.compile(
    rf"(?i:\b(?:this issue of|(?:{_WELCOME}|this is)(?: issue \S+ of| the \w+ issue of)?"
    rf"|(?:I|we|me) publish|you are reading) )({_NAMED})"
    rf"|\b({_CAPITALS})(?:,? (?:is )?(?:published|edited|produced)"
    r"| is (?:an?|the) (?:\w+ ){0,3}(?:maga|fan|dip)?zine)"
)
_EDITOR = re.compile(
    r"(?i:\b(?:(?:edited|published|produced|perpetrated|brought to you)(?: [\w,]+){0,4}? by"
    r"|(?:editor|publisher|ed\.)(?: ?(?:and|&|/) ?\w+)?(?::| is| -)?))\s{1,5}"
    r"([A-Z][\w'’-]+(?: [A-Z]\.)? (?:(?:van|von|de) )?[A-Z][\w'’-]+)"
)


@dataclass(frozen=True, slots=True)
class TitleClue:
    """`mentions` counts this very spelling in the text, and `near` those that OCR may have made of it."""

    text: str
    weight: float
    mentions: int
    near: int


@dataclass(frozen=True, slots=True)
class NumberClue:
    """`of` is the key of the title that the running text gives this number to; a masthead's number needs none.

    `running` marks a number from the heading or foot of an inside page.
    """

    text: str
    weight: float
    of: str | None = None
    running: bool = False


@dataclass(frozen=True, slots=True)
class DateClue:
    year: int | None
    month: int | None
    weight: float


@dataclass(frozen=True, slots=True)
class Masthead:
    """`titles` includes, at no weight, those in the file and folder names. `games` are the Boardman numbers played."""

    titles: tuple[TitleClue, ...] = ()
    numbers: tuple[NumberClue, ...] = ()
    dates: tuple[DateClue, ...] = ()
    editor: str | None = None
    games: tuple[str, ...] = ()
    scanned: bool = False


def read_masthead(pages: Sequence[Page], places: Iterable[Sequence[str]] = ()) -> Masthead:
    """`places` are the paths that the file came from, as folders and then a name."""
    lines = [[clean for line in page.lines if (clean := _clean(line.text))] for page in pages]
    lines = [page for page in lines if page]
    text = "\n".join(line for page in lines for line in page)
    clues = _Clues()
    for page, trust in zip(lines, (1.0, 0.7), strict=False):  # The first page may be only a cover.
        clues.read_head(page[:HEAD_LINES], trust)
    clues.read_page_headings(lines[1:])
    clues.read_prose(text)
    named = (n.title for place in places for n in (read_file_name(place[-1]), read_folder_names(place[:-1])))
    spellings = dict.fromkeys(filter(None, named), 0.0) | dict(sorted(clues.titles.items(), key=lambda t: -t[1])[:10])
    phrases = _phrases(text)
    titles = [_weigh(title, weight, phrases) for title, weight in spellings.items()]
    editor = _EDITOR.search(text[:3000]) or _EDITOR.search(text[-1500:])
    games = re.findall(rf"\b((?:19[6-9]|20[0-7])\d)-?([A-Z]{{1,2}})\b.{{0,40}}?(?i:{'|'.join(SEASONS)})", text)
    return Masthead(
        titles=tuple(titles),
        numbers=(*clues.numbers, *_cited_numbers(text, {title_key(title.text) for title in titles})),
        dates=tuple(clues.dates),
        editor=editor[1] if editor else None,
        games=tuple(sorted({"".join(game) for game in games})),
        scanned=any(page.origin is Origin.OCR for page in pages),
    )


class _Clues:
    def __init__(self) -> None:
        self.titles: dict[str, float] = defaultdict(float)
        self.numbers: list[NumberClue] = []
        self.dates: list[DateClue] = []

    def add_title(self, text: str, weight: float) -> None:
        if title := _title(text):
            self.titles[title] += weight

    def read_head(self, lines: Sequence[str], trust: float) -> None:
        alone: list[tuple[int, str]] = []
        for place, line in enumerate(lines):
            if _REPORT.search(line):
                break
            weight = trust * (1 - place / (2 * HEAD_LINES))
            if self._read_introduction(line) or _is_prose(line):
                trust *= 0.8
                self._read_colophon(line[:200], weight)
                continue
            first_number = not self.numbers
            rest = self._read_dates(line, weight)
            before = self._read_numbers(rest, weight, dated=rest != line, top=place < 3)
            if before is None:
                if title := _title(rest):
                    self.add_title(title, weight * (1.5 if self.titles else 2.5) * (1 if rest == line else 1.4))
                    alone.append((place, title))
            elif title := _title(before, any_case=place == 0 and before.endswith("  ")):
                self.titles[title] += weight * (5 if first_number else 2)
            elif title := _title(NUMBER.sub("", rest)) if first_number and not alone else None:
                self.titles[title] += weight * 4
            elif first_number:
                # The title stands over the number, perhaps with a motto between, or else follows it.
                above = [title for at, title in alone if place - at <= 4]
                self.add_title(next(iter(above or lines[place + 1 :]), ""), weight * 2.5)

    def _read_introduction(self, line: str) -> bool:
        """Welcome to TITLE #12 is a masthead, unless it is a subzine's, under its host's."""
        number = NUMBER.search(line)
        found = _INTRODUCTION.search(line[: number.start()]) if number else None
        if found and max(self.titles.values(), default=0) < MASTHEAD_WEIGHT:
            self.add_title(found[1], MASTHEAD_WEIGHT)
        return bool(found)

    def _read_colophon(self, line: str, weight: float) -> None:
        """A masthead written as a sentence: This is TITLE 12, published on 3 May 1976 by ..."""
        if re.search(r"\b(?:this is|welcome to|published|dated)\b", line, re.IGNORECASE):
            self._read_dates(line, weight / 2)
        own = re.search(rf"\b(?:this is|{_WELCOME}) (?:[^.,]{{0,40}} )?(?=issue|number|no\.|#)", line, re.IGNORECASE)
        if own and (found := NUMBER.match(line, own.end())) and (n := issue_number(found["value"], found["volume"])):
            self.numbers.append(NumberClue(n, 4 * weight))

    def _read_dates(self, line: str, weight: float) -> str:
        """Returns the line without its dates."""
        if re.search(r"deadline|\bdue\b|founded|since|\best\b", line, re.IGNORECASE):
            self.dates += [DateClue(date.year, None, weight / 2) for date in dates(line) if date.year][:1]
            return line
        found = list(dates(line))
        for date in found[:1]:
            self.dates.append(DateClue(date.year, date.month, 5 * weight))
        for date in reversed(found):
            line = f"{line[: date.start]}   {line[date.end :]}"
        year = re.search(r"(?<![\w#/-])(?:19|20)\d\d\s*$", line)
        if (
            not found
            and year
            and FIRST_YEAR <= int(year[0]) <= LAST_YEAR
            and re.search(r"^$|\s\s$|[,©)] ?$", line[: year.start()])
        ):
            self.dates.append(DateClue(int(year[0]), None, 2.5 * weight))
            return line[: year.start()]
        return line

    def _read_numbers(self, line: str, weight: float, *, dated: bool, top: bool) -> str | None:
        """Returns what stands before the line's issue number, or None if it has none."""
        found = [m for m in NUMBER.finditer(line) if not _OTHER_NUMBERS.search(line[: m.start()])]
        found = [m for m in found if not (m[0].startswith("#") and re.match(r"\d+ \w+.* (?:St|Ave|Rd)\b", line))]
        for match in found:
            if number := issue_number(match["value"], None if match["whole"] else match["volume"]):
                damaged = re.search(r"\d", match["value"]) and re.search(r"[OolI|$SZ\]]", match["value"])
                passing = not (top or dated or match["volume"]) and len(line.split()) - len(match[0].split()) > 4
                passing |= not (top or dated) and bool(re.match(r" ?[a-z]{2}", line[match.end() :]))
                self.numbers.append(
                    NumberClue(
                        number,
                        weight * (2 if passing else 3.5 if damaged else 5),
                        running=bool(re.search(r"(?i)\b(?:page|pg|p)\.? ?(?!1\b)\d{1,3}\b", line)),
                    )
                )
        if found:
            return line[: found[0].start()]
        # Without a sign: TITLE 12, or with a sign that OCR has spoilt: TITLE Ko. 12
        bare = re.fullmatch(r"(\D{3,60}?)\s+(?:\w\w[.,] ?)?(\d{1,3}(?:[/-]\d{1,3})?)(?:\s+\S{1,2})*\s*", line)
        if bare and (top or dated) and _title(bare[1]) and (number := issue_number(bare[2])):
            self.numbers.append(NumberClue(number, weight * (3.5 if dated else 3)))
            return bare[1]
        spoilt = re.search(r"\b(?:N[o0][.,]|Issue\b)", line)
        return line[: spoilt.start()] if spoilt and (top or dated) else None

    def read_page_headings(self, pages: Sequence[Sequence[str]]) -> None:
        """Running heads and feet: TITLE 12, page 3."""
        seen: Counter[tuple[str, str]] = Counter()
        for line in (line for page in pages for line in {page[0], page[-1]} if len(line) < LONGEST_HEAD_LINE):
            rest, paged = re.subn(r"(?i)\b(?:page|pg|p)\.? ?\w{1,3}\b|- ?\d+ ?-", "  ", line)
            found = NUMBER.search(rest) or re.search(r"(?P<volume>)(?<=[^\W\d] )(?P<value>\d{1,3})\b", rest)
            if not found:
                continue
            # Left-hand pages mirror the heading, with the title last.
            title = _title(rest[: found.start()]) or (_title(rest[found.end() :]) if paged else None)
            if title:
                seen[title, issue_number(found["value"], found["volume"]) or ""] += 1 + paged
        for (title, number), count in sorted(seen.items()):
            if count > 1 and number:
                self.add_title(title, min(count, 5))
                self.numbers.append(NumberClue(number, min(count, 5), running=True))

        for line, count in sorted(Counter(page[0] for page in pages).items()):
            if count > 1 and _title(line) == line:
                self.add_title(line, 1.5)

    def read_prose(self, text: str) -> None:
        for found in re.finditer(r"(?im)\blast (?:updated|modified|revised)\b.{0,50}|^(?:date|sent): .{0,50}", text):
            if year := re.search(r"\b(?:19[89]|20[0-7])\d\b", found[0]):
                self.dates.append(DateClue(int(year[0]), None, 0.25))
                break
        named = {found[1] or found[2]: "issue" in found[0].lower() for found in _SELF_NAMING.finditer(text)}
        for title, of_an_issue in named.items():
            self.add_title(
                re.sub(r" (?:Number|Issue|No)$", "", title), 3 if of_an_issue else 2.5 if title.isupper() else 1
            )
        for found in re.finditer(r"(?i)\b(?:deadline|copyright)\b[^\n]{0,100}|©[^\n]{0,40}", text):
            # An issue of December sets a deadline in the next year.
            years = [date.year for date in dates(found[0]) if date.year and (date.month or 0) > 2]
            years += map(int, re.findall(r"^(?i:©|copyright)(?: ?©| \(c\))? ?(19[6-9]\d|20[0-7]\d)\b", found[0]))
            if years:
                self.dates.append(DateClue(years[0], None, 0.5))
                break
        cited = re.findall(rf"\b({_CAPITALS}) ?(?:[Nn]umber |[Nn]o\. ?|#)\d", text)
        for title in dict.fromkeys(cited):
            self.add_title(title, 0.5)


def _clean(line: str) -> str:
    line = re.sub(r"^\s*#+ (?!\d)|[*_\\]+", "", line).replace("\t", "   ").strip()
    if re.match(r"(?:\w ){3}\w\b", line):  # S P A C E D  O U T
        line = re.sub(r"(?<=\b[^\W\d]) (?=[^\W\d]\b)", "", line)
        line = re.sub(r"(?<=[A-Z]) {2,4}(?=[A-Z]{2})", " ", line)
    return re.sub(r" {4,}", "    ", re.sub(r"(?: ?[-=.~]){3,}", "   ", line)).strip()


def _is_prose(line: str) -> bool:
    return len(line) > LONGEST_HEAD_LINE or len(re.findall(r"\b[a-z]{3,}\b", line)) > 5


def _title(text: str, *, any_case: bool = False) -> str | None:
    """The title at the start of a stretch of masthead, without the specks that OCR reads around it."""
    pieces = (piece.split() for piece in re.split(r"\s{3,}| [-–—|:=] ", text[:LONGEST_HEAD_LINE]))
    words = next(filter(None, map(_without_specks, pieces)), [])
    title = re.sub(r"^[\W_]+|(?:[^\w!?]|_)+$", "", " ".join(words))
    key = title_key(title)
    cased = is_title_like(title) or (any_case and title[:1].isupper() and len(words) <= 5)
    plausible = cased and len(words) <= 7 and len(key) > 2 and not re.search(r"[():;@]|\b\d{4}[A-Z]| \d\d", title)
    return title if plausible and not (_NOT_A_TITLE.fullmatch(key) or key in SEASONS or month_number(key)) else None


def _without_specks(words: list[str]) -> list[str]:
    long = [at for at, word in enumerate(words) if re.search(r"[^\W\d_]{3}", word)]
    capitals = [at for at in long if re.search(r"[A-ZÀ-Þ]{3}", words[at])]
    if sum(len(words[at]) for at in capitals) > 0.6 * sum(len(words[at]) for at in long):
        long = capitals
    if not long:
        return []
    start, end = long[0], long[-1] + 1
    while start and _SHORT_WORD.fullmatch(words[start - 1]) and not words[start - 1].islower():
        start -= 1
    if (
        end < len(words)
        and words[end].upper() in ("II", "UP", "IT", "GO", "ME", "US", "ON")
        and words[end][0].isupper()
    ):
        end += 1
    return words[start:end]


def _phrases(text: str) -> Counter[str]:
    """The key of every run of up to five words that starts with a capital."""
    words = re.findall(r"[^\W_]+|&", text)
    keys = {word: title_key(word) for word in set(words)}
    counts: Counter[str] = Counter()
    for at, word in enumerate(words):
        if word[0].isupper():
            key = ""
            for following in words[at : at + 5]:
                key += keys[following]
                counts[key] += 1
    return counts


def _weigh(title: str, weight: float, phrases: Counter[str]) -> TitleClue:
    key = title_key(title)
    close = process.extract(key, list(phrases), scorer=Levenshtein.distance, score_cutoff=len(key) // 4, limit=50)
    near = sum(phrases[p] for p, _, _ in close if not p.startswith(key) and not key.startswith(p) and alike(key, p))
    return TitleClue(title, round(weight, 2), phrases[key], near)


def _cited_numbers(text: str, keys: set[str]) -> Iterator[NumberClue]:
    """Numbers that the running text gives to a title. An issue cites its forerunners, and sometimes the next one."""
    highest: dict[str, int] = {}
    for found in NUMBER.finditer(text):
        number = issue_number(found["value"], found["volume"]) or ""
        before = text[max(0, found.start() - 70) : found.start()]
        ending, after = title_key(before), text[found.end() : found.end() + 40]
        for key in sorted(keys):
            if not number or not (alike(key, ending[-len(key) :]) or title_key(after).startswith(f"of{key}")):
                continue
            lead = re.sub(rf"(?:[\W_]*[^\W_]){{{len(key)}}}", "", before[::-1], count=1)[::-1][-25:].lower()
            if re.search(r"\b(?:this is|welcome to|end of|th(?:is|at) was) (?:the )?$", lead) or re.match(
                r",? (?:ends|is pub)", after
            ):
                yield NumberClue(number, 3, key)
            elif number.isdecimal() and re.search(r"\b(?:until|till|next|deadline|see you)\b", lead):
                yield NumberClue(str(int(number) - 1), 1.5, key)
            elif number.isdecimal() and re.search(r"\b(?:last|previous)\b", lead):
                yield NumberClue(str(int(number) + 1), 1.5, key)
            elif number.isdecimal():
                highest[key] = max(highest.get(key, 0), int(number))
    for key, cited in highest.items():
        yield NumberClue(str(cited), 0.8, key)
