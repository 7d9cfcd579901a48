"""What the desk's pages share."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import partial
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import urlencode

from fastapi import Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from api.desk.state import Desk, Notice, desk_of
from api.templating import render
from corpus.catalogue import Issue
from corpus.errors import ArchiveError
from corpus.upkeep import site_shows_too_much
from dipzine.errors import WrongUsage
from dipzine.pages.excerpts import excerpt
from dipzine.queries.changes import Change
from dipzine.wording import local_time
from extract.source import Source
from ingest.pages import Box

T = TypeVar("T")
Text = Annotated[str, Form()]
SliceNumber = Annotated[int, Query(alias="p", ge=1)]
BOX = r"^[01](\.[0-9]{1,6})?(,[01](\.[0-9]{1,6})?){3}$"


@dataclass(frozen=True, slots=True)
class Slice(Generic[T]):
    """One screenful of a long list."""

    items: Sequence[T]
    number: int
    count: int

    @classmethod
    def of(cls, items: Sequence[T], number: int, size: int) -> "Slice[T]":
        count = max(1, -(-len(items) // size))
        number = min(number, count)
        return cls(items[(number - 1) * size : number * size], number, count)


def show(request: Request, template: str, status_code: int = 200, /, **context: Any) -> Response:
    desk, login = desk_of(request), getattr(request.state, "login", None)
    notice = login.take_notice() if login else None
    shared = {
        "login": login,
        "notice": notice,
        "problem": None,
        "here": f"{request.url.path}?{request.url.query}".rstrip("?"),
        "address": lambda **query: f"?{urlencode({**request.query_params, **query})}",
        "excerpt": partial(excerpt, desk.folder),
        "picture": _picture,
        "correcting": _correcting,
        "local_time": local_time,
        "site_shows_too_much": bool(login) and _must_publish(desk),
    }
    return render(f"desk/{template}.html", status_code, **shared | context)


def _must_publish(desk: Desk) -> bool:
    with suppress(ArchiveError):  # The page may be the one that tells of the damage.
        return site_shows_too_much(desk.folder)
    return False


def within_site(address: str) -> str:
    """Where a form asked to go next, unless that is outside this site."""
    return address if re.fullmatch(r"/(?!/)[!-~]*", address) and "\\" not in address else "/desk"


def came_from(request: Request) -> str:
    """The address of the page that sent a form."""
    return within_site(re.sub(r"^https?://[^/]*", "", request.headers.get("referer", "")))


def done(request: Request, back: str, what: Change | str, more: str = "") -> Response:
    text, change = (what, None) if isinstance(what, str) else (f"{what.summary.rstrip('.')}.", what.id)
    request.state.login.notice = Notice(f"{text} {more}".strip(), change, came_from(request))
    return RedirectResponse(within_site(back), 303)


def read_box(text: str | None) -> Box | None:
    box = Box.clipped(*map(float, text.split(","))) if text else None
    if box and (box.left > box.right or box.top > box.bottom):
        raise WrongUsage("A box is left, top, right and bottom, in that order.")
    return box


def _picture(document: str, page: int, box: Box | None = None) -> str:
    query = f"?box={','.join(f'{edge:.5f}' for edge in astuple(box))}" if box else ""
    return f"/desk/issues/{document}/pages/{page}/picture{query}"


def _correcting(source: Source, words: str | None, back: str) -> str:
    query = {"was": words, "offset": source.offset, "back": back} if words else {"back": back}
    return f"/desk/issues/{source.sha256}/pages/{source.page}/lines/{source.line}?{urlencode(query)}"


def titles_held(issues: Sequence[Issue]) -> list[str]:
    return list(dict.fromkeys(issue.zine for issue in issues if issue.zine))
