"""The researchers' pages. The server and `publish` both get them from ROUTES, so the two sites cannot differ."""

from starlette.convertors import IntegerConvertor, register_url_convertor

from api.pages import collectors, findings, games, issues, lists, records, register, search, seasons
from api.pages.visit import Route


class _Number(IntegerConvertor):
    """Python refuses to read an integer of thousands of digits."""

    regex = "[0-9]{1,7}"


register_url_convertor("number", _Number())

ROUTES: tuple[Route, ...] = tuple(
    route
    for pages in (lists, collectors, records, issues, games, seasons, findings, register, search)
    for route in pages.ROUTES
)
