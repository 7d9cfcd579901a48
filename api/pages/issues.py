"""An issue, the viewer for its pages, and its downloads."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from api.pages.iiif import manifest
from api.pages.visit import Reply, Route, Visit, issue_title
from api.templating import templates
from corpus.catalogue import Issue
from dipzine.errors import NotFound
from dipzine.reading_room.addresses import issue_key, name_key
from dipzine.reading_room.pages import PublicPage
from dipzine.wording import dated
from extract.records.kinds import BELIEVED
from ingest.pages import Line, MarkKind

# The byte order mark tells a browser the encoding where a plain file server does not.
_TEXT = "\ufeff{}\n"


def issue(visit: Visit, key: str) -> Reply:
    view, issue = visit.view, visit.issue_at(key)
    run = [other for other in view.issues.values() if issue.zine and other.zine == issue.zine] or [issue]
    run = [other for other in run if other is issue or not other.copy_of]
    at = run.index(issue)
    return visit.render(
        "issue.html",
        issue=issue,
        scans=view.scans(issue),
        originals=view.originals(issue),
        articles=view.articles([issue]),
        findings=[each for each in view.findings.entries.values() if each.source.sha256 == issue.id],
        earlier=run[at - 1] if at else None,
        later=run[at + 1] if at + 1 < len(run) else None,
    )


@dataclass(frozen=True, slots=True)
class TypedLine:
    """`pieces` are runs of text, each with its tag: `u`, `s` or none. `boxes` is for the viewer's script."""

    number: int
    pieces: list[tuple[str, str]]
    boxes: str


def typed_lines(page: PublicPage, first: int = 1, last: int | None = None) -> Iterator[TypedLine]:
    for number, line in enumerate(page.lines[first - 1 : last], first):
        boxes = " ".join(
            f"{w.start},{w.end},{w.box.left:.4f},{w.box.top:.4f},{w.box.right:.4f},{w.box.bottom:.4f}"
            for w in line.words
        )
        yield TypedLine(number, list(_pieces(line)), boxes)


def _pieces(line: Line) -> Iterator[tuple[str, str]]:
    at = 0
    for mark in sorted(line.marks, key=lambda mark: mark.start):
        if mark.confidence >= 0.5 and mark.start >= at:
            yield line.text[at : mark.start], ""
            yield line.text[mark.start : mark.end], "u" if mark.kind is MarkKind.UNDERLINE else "s"
            at = max(mark.start, mark.end)
    yield line.text[at:], ""


def viewer(visit: Visit, key: str, number: int) -> Reply:
    view, issue = visit.view, visit.issue_at(key, number)
    page, numbers = view.page(issue, number), view.page_numbers(issue)
    at, when = numbers.index(number), dated(issue.year, issue.month)
    return visit.render(
        "viewer.html",
        issue=issue,
        page=page,
        lines=typed_lines(page),
        sections=[each for each in view.sections(issue, page) if each.confidence >= BELIEVED],
        numbers=numbers,
        contents=view.contents(issue, number),
        earlier=numbers[at - 1] if at else None,
        later=numbers[at + 1] if at + 1 < len(numbers) else None,
        originals=[original for original in view.originals(issue) if number in original.pages],
        citation=f"{issue_title(issue)}{f' ({when})' if when else ''}, p. {number}",
        permalink=visit.origin and visit.absolute(f"issues/{issue_key(issue.id)}/{number}/"),
    )


def picture(visit: Visit, key: str, number: int) -> Reply:
    scan = visit.view.scan(visit.issue_at(key, number), number)
    return Reply(scan.picture, "image/jpeg", scan.key)


def thumbnail(visit: Visit, key: str, number: int) -> Reply:
    scan = visit.view.scan(visit.issue_at(key, number), number)
    return Reply(scan.thumbnail, "image/jpeg", scan.key)


def text(visit: Visit, key: str) -> Reply:
    issue = visit.issue_at(key)
    pages = "\n\n".join(f"[Page {number}]\n\n{text}" for number, text in visit.view.texts(issue).items())
    return Reply(_TEXT.format(pages), "text/plain", download=download_name(issue, "txt"))


def original(visit: Visit, key: str, number: int, suffix: str) -> Reply:
    issue = visit.issue_at(key)
    for each in visit.view.originals(issue):
        if (each.pages[0], each.suffix) == (number, suffix):
            return Reply(each.path, "application/octet-stream", each.path.name, download_name(issue, suffix))
    raise NotFound("That file is not offered for download.")


def download_name(issue: Issue, suffix: str) -> str:
    return f"{name_key(issue_title(issue))}.{suffix}"


def iiif(visit: Visit, key: str) -> Reply:
    return Reply(json.dumps(manifest(visit, visit.issue_at(key)), indent=1), "application/json")


templates.filters["download_name"] = download_name

ROUTES: list[Route] = [
    ("issues/{key}/", issue),
    ("issues/{key}/manifest.json", iiif),
    ("issues/{key}/text.txt", text),
    ("issues/{key}/original-{number:number}.{suffix}", original),
    ("issues/{key}/{number:number}/", viewer),
    ("issues/{key}/{number:number}/scan.jpg", picture),
    ("issues/{key}/{number:number}/thumbnail.jpg", thumbnail),
]
