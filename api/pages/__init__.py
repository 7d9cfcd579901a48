"""The researchers' pages. The server and `publish` both get them from ROUTES, so the two sites cannot differ."""

from api.pages import games, issues, records, search
from api.pages.visit import Route

ROUTES: tuple[Route, ...] = (*records.ROUTES, *issues.ROUTES, *games.ROUTES, *search.ROUTES)
