"""Contents pages and bylines, and the stretches of press."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from adjudicator.board import BOARD, Power
from extract.game_ids import find_ids
from extract.mastheads.titles import alike, title_key
from extract.parsing.flow import Flow, Row
from extract.records.kinds import BELIEVED, Article, Press
from extract.records.names import NAME, is_sure_name, is_title, names_in, tidy
from extract.records.places import has_address, mask_contacts
from extract.records.tagging.words import cues_in
from extract.records.words import one_line

_PAGED = re.compile(r"(?:(?:\. ?){3,}|\t| {2}|\|| pp?\.| [Pp]age)[\s|]*(?P<page>\d{1,3})(?:-\d{1,3})?[\s|]*$")
_PAGE_FIRST = re.compile(r"[\s|]*(?:pp?\. ?|[Pp]age )?(?P<page>\d{1,3})(?:[\t|:]| {2}| -+ )[\s|]*(?=[A-Z])")
_BY = re.compile(
    r"(?:^|[\s,(–—-])(?:(?:[Ww]ritten|[Dd]esigned|[Ii]nvented) |(?<![a-z]ed )(?<![a-z]ED ))"
    rf"(?:by|By|BY):? (?:the [a-z]+ )?(?P<names>(?:{NAME})"
    rf"(?:(?:,| and| &) {NAME})*)"
)
_CELL = re.compile(rf"(?:[\t|(]| {{2}}| -+ |\.{{3}})\s*(?P<names>{NAME})[\s|)]*$")
_VARIANT = re.compile(
    r"(?i)\b(?:rules of (?:regular |standard |classical |normal )?diplomacy|(?:regular|standard|usual"
    r"|normal) (?:diplomacy )?rules|rule ?book)\b[^.]{0,80}\b(?:apply|except|with)|\bthis variant\b"
    r"|\ba diplomacy variant\b"
)
_PRESS = re.compile(r"\W*(?:[\w']+ ){0,2}?(?i:press(?: releases?)?|propaganda)\s*(?::|\W*$)")
_POWERS = "|".join(Power)
_PLACES = "|".join(sorted({re.escape(p.name) for p in BOARD.provinces.values()} | {"Anon"}))
_DATELINE = re.compile(
    rf"\s*(?i:{_PLACES}|(?:{_POWERS})(?=(?: ?[-–—] ?| to )(?!Hungary)))(?: ?\([^()]{{1,30}}\))?"
    r"(?:(?: ?[-–—] ?| to )[A-Z][\w .-]{1,25}|, [\w ,.]{3,24})?(?: ?\([^()]{1,30}\))?:\s+"
    r"(?=(?:\S+\s+){0,6}[a-z]{2,}\s+\S*\s*[a-z]{2,})"
)
_SHOUTED_DATELINE = re.compile(
    rf"\s*(?!(?i:{_POWERS}|gm|note|deadline))[A-Z][A-Z .-]{{3,24}}:(?:\s+\S+){{0,3}}(?:\s+[a-z,-]+){{4}}"
)
_ANY_DATELINE = re.compile(r"\s*[A-Z][^:\n]{1,50}:\s+\S")
_REPORT = re.compile(
    r"\b[AF] ?\(?[A-Z][A-Za-z]{2}\)?(?: ?-| [SHC]\b| stands|[,;.])|(?i:\b(?:builds?|removes?|owns|retreats?"
    r"|deadline)\b)"
)
_SEASON = re.compile(r"(?i)\b(?:spring|fall|autumn|winter) '?(?:19)?[0-4]\d\b")


def find_articles(flow: Flow, in_prose: Callable[[int], float]) -> list[Article]:
    """Those on the contents page, each pointing to where it starts if that is found, and those with only a byline.

    `in_prose` says how likely it is that an offset is in a section where an article could be.
    """
    rows = [row for row in flow.rows if row.line.text.strip()]
    listed = list(find_contents(flow))
    lines = {(article.source.page, article.source.line) for article in listed}
    keys = {title_key(article.title): at for at, article in enumerate(listed)}
    listed = [_at_its_start(flow, rows, article, lines) for article in listed]
    for article in _bylines(flow, rows, in_prose):
        if (article.source.page, article.source.line) in lines:
            continue
        key = title_key(article.title)
        same = next((at for other, at in keys.items() if alike(key, other) or (len(key) > 5 and key in other)), None)
        if same is None:
            listed += [article] * (article.confidence >= BELIEVED)
        else:
            listed[same] = replace(
                article,
                title=listed[same].title,
                authors=listed[same].authors or article.authors,
                page=listed[same].page,
                confidence=1.0,
            )
    return listed


def _at_its_start(flow: Flow, rows: list[Row], article: Article, contents: set[tuple[int, int]]) -> Article:
    """An entry of the contents page, pointing to its own heading, or else to the top of the page that it gives."""
    key, last = title_key(article.title), max(contents)
    later = [row for row in rows if (row.page.number, row.number) > last]
    headings = (row for row in later if len(row.line.text) < 2 * len(article.title) + 20)
    start = next((row for row in headings if alike(key, title_key(_split(row.line.text)[0]))), None)
    start = start or next((row for row in later if row.page.number == article.page), None)
    return replace(article, source=flow.source(start.start, start.end)) if start else article


def _split(line: str) -> tuple[str, tuple[str, ...]]:
    """A line's title and authors."""
    by = _BY.search(line) or _CELL.search(line)
    authors = (
        tuple(tidy(name[0]) for name in names_in(by["names"]) if by.re is _BY or is_sure_name(name[0])) if by else ()
    )
    return mask_contacts(one_line(line[: by.start()] if by and authors else line)).strip(" .,:|(–—-"), authors


def find_contents(flow: Flow) -> Iterator[Article]:
    """Runs of lines whose page numbers never fall. A title may stand on the line above its number."""
    rows = [row for row in flow.rows if row.line.text.strip()]
    run: list[Article] = []
    last = 0
    for at, row in enumerate([*rows, None]):
        text = row.line.text if row and len(row.line.text) < 200 else ""
        paged = _PAGED.search(text) or _PAGE_FIRST.match(text)
        if run and (row is None or at - last > 2 or (paged and int(paged["page"]) < (run[-1].page or 0))):
            if (
                len({article.page for article in run}) > 2
                and (run[-1].page or 0) < 200
                and (
                    sum(bool(article.authors) for article in run) > 1
                    or re.search(
                        r"(?i)contents|this issue|inside",
                        flow.text[max(0, rows[last].start - 90 * len(run) - 200) : rows[last].start],
                    )
                )
            ):
                yield from run
            run = []
        if row and paged:
            own = text[: paged.start()] if paged.re is _PAGED else text[paged.end() :]
            above = rows[at - 1] if run and at - last == 2 and not _split(own)[1] else row
            title, authors = _split(above.line.text if above is not row else own)
            if re.search(r"[A-Za-z]{3}", title) and not is_sure_name(re.sub(r" [\d(].*", "", title)):
                run.append(Article(title, authors, flow.source(above.start, above.end), int(paged["page"])))
                last = at


def _bylines(flow: Flow, rows: list[Row], in_prose: Callable[[int], float]) -> Iterator[Article]:
    for at, row in enumerate(rows):
        line = row.line.text.strip()
        if line.lower() == "by" and at + 1 < len(rows):
            line = f"by {rows[at + 1].line.text.strip()}"
        by = _BY.search(line) if len(line) < 130 and ";" not in line and not has_address(line) else None
        if not by or not re.match(r"[.)]*$|, | \(", line[by.end() :]):
            continue
        title, authors = _split(line)
        if not title or line.startswith("("):
            heading = [above.line.text.strip() for above in rows[max(0, at - 2) : at]] or [""]
            title = mask_contacts(one_line(" ".join(heading) if heading[-1].startswith("-") else heading[-1]))
        if (
            authors
            and (is_title(title) or (title.isupper() and len(title) < 70))
            and not re.search(r"(?i)\b(?:edited|published|won|run|repl|gmed|[a-z]{3,}ed)$", title)
        ):
            rules = _VARIANT.search(flow.text[row.start : row.end + 1200])
            confidence = 1.0 if rules else round(in_prose(row.end + 2) * _heads_an_article(flow, rows, at), 2)
            yield Article(title, authors, flow.source(row.start, row.end), None, bool(rules), confidence)


def _heads_an_article(flow: Flow, rows: list[Row], at: int) -> bool:
    """Whether prose follows a byline. In a list of books or songs another byline does, or talk of the arts."""
    following = flow.text[rows[at].end : rows[at].end + 500]
    beside = (row.line.text for row in (*rows[max(0, at - 1) : at], *rows[at + 1 : at + 2]))
    is_listed = any(len(text) < 130 and _BY.search(text) for text in beside)
    is_reviewed = "arts" in cues_in(following) and not cues_in(following) & {"diplomacy", "power", "zine", "game"}
    is_quoted = re.match(r'\s*(?:From )?(?:``|["“])', rows[at].line.text)
    return len(re.findall(r"\b[a-z]{2,}\b", following)) > 8 and not (is_listed or is_reviewed or is_quoted)


def find_press(flow: Flow) -> list[Press]:
    """Press runs from its heading or first dateline to the next heading, report, or paragraph of the editor's."""
    spans: list[Press] = []
    inside, parted, headed, previous = False, False, False, ""
    since_report = 4
    for row in flow.rows:
        text = row.line.text
        if not text.strip():
            parted = True
            continue
        reports = _REPORT.search(text[:60]) and len(re.findall(r"\b[a-z]{2,}\b", text[:90])) < 5
        heading = _PRESS.match(text)
        since_report = 0 if reports else since_report + 1
        if heading or (not reports and (_DATELINE.match(text) or (since_report < 4 and _SHOUTED_DATELINE.match(text)))):
            inside, headed = True, bool(heading) and not text[heading.end() if heading else 0 :].strip()
        elif inside:
            ends = reports or (
                len(text) < 70 and (_SEASON.search(text) or any(find_ids(text))) and not _ANY_DATELINE.match(text)
            )
            carries_on = (
                not parted
                or headed
                or _ANY_DATELINE.match(text)
                or text.lstrip()[0] in '"“'
                or text.lstrip()[0].islower()
                or not re.search(r"[.!?)\"”:]\s*$", previous)
            )
            inside, headed = (
                bool(carries_on and not ends and not (len(text) < 40 and text.isupper() and ":" not in text)),
                False,
            )
        if inside:
            start, end = row.start - row.page_start, row.end - row.page_start
            joins = (
                spans
                and spans[-1].page == row.page.number
                and not flow.text[row.page_start + spans[-1].end : row.start][:50].strip()
            )
            spans.append(Press(row.page.number, spans.pop().start if joins else start, end))
        parted, previous = False, text
    return spans
