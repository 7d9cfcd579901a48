"""The Jinja environment that every page shares. All values are escaped."""

from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.types import ASGIApp, Receive, Scope, Send

from dipzine import wording
from dipzine.register import words
from extract.mastheads.titles import as_title

HERE = Path(__file__).parent
STATIC = HERE / "static"
TITLE = "Diplomacy Zine Archive"
_title = ContextVar("title", default=TITLE)

templates = Environment(
    loader=FileSystemLoader([HERE / "templates", HERE / "desk" / "templates"]),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: "" if value is None else value,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    as_title=as_title,
    country_name=wording.country_name,
    counted=wording.counted,
    listed=wording.listed,
    order_words=wording.order_words,
    rule_sentence=wording.rule_sentence,
    phase_title=wording.phase_title,
    size=wording.size,
    ending_sentence=wording.ending_sentence,
    variant_standing=wording.variant_standing,
    result_sentence=words.result_sentence,
    stay_words=words.stay_words,
    tenure_words=words.tenure_words,
    witness_words=words.witness_words,
    years_words=words.years_words,
    gap_sentence=wording.gap_sentence,
)
# What base.html needs. A published site has its own `link`, which makes addresses relative.
templates.globals.update(link=lambda address: f"/{address}", dated=wording.dated, site_title=TITLE)
templates.globals.update(published=False, archivist=None)


def site_title() -> str:
    """The title of the application that is answering."""
    return _title.get()


def render(template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render({"site_title": _title.get(), **context}), status_code)


@dataclass(frozen=True, slots=True)
class Titled:
    """Gives the archive's title to every page that an application renders."""

    app: ASGIApp
    title: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        _title.set(self.title)
        await self.app(scope, receive, send)
