"""The Jinja environment that every page shares. All values are escaped."""

from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dipzine import wording

HERE = Path(__file__).parent
STATIC = HERE / "static"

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
    counted=wording.counted, listed=wording.listed, phase_title=wording.phase_title, size=wording.size
)
# What base.html needs. A published site has its own `link`, which makes addresses relative.
templates.globals.update(
    link=lambda address: f"/{address}", dated=wording.dated, site_title="Diplomacy Zine Archive", published=False
)


def render(template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(context), status_code)
