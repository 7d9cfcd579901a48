"""What guards every reply: the Host check and the security headers."""

import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# OpenSeadragon adds one small style sheet to the page.
_VIEWER_STYLE = "'sha256-9xTiqzfwFaL2SGb1rmr8gysEwVVjIvqWAgmZgqFqpEE='"
POLICY = f"default-src 'self'; style-src 'self' {_VIEWER_STYLE}; object-src 'none'; base-uri 'none'; form-action 'self'"
ANY_ADDRESS = "*.*.*.*"
_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A page may be withheld at any moment, so a browser must ask before it shows its copy.
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses a request for a host name that is not ours, which is how a hostile site would reach a local server.

    `hosts` are allowed beside loopback. ANY_ADDRESS among them allows numeric addresses, which no such site can own.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app, self._hosts = app, _LOOPBACK | {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not self._allows(Headers(scope=scope).get("host", "")):
            app = PlainTextResponse("This archive is not served under that name: see `dipzine serve --help`.", 400)
        await app(scope, receive, send_guarded)

    def _allows(self, header: str) -> bool:
        found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?", header.lower())
        name = (found[1] or found[2]) if found else ""
        return name in self._hosts or (ANY_ADDRESS in self._hosts and _is_address(name))


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
