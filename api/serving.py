"""Runs the web application until it is stopped."""

import errno
import ipaddress
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn

from api.app import create_app
from api.safety import ANY_ADDRESS
from corpus.errors import ArchiveError
from dipzine.archive import Archive
from dipzine.reading_room import ReadingRoom

_USUAL_PORTS = range(8000, 8020)


def serve(
    archive: Archive, host: str, port: int | None, names: Sequence[str], title: str, ready: Callable[[str, bool], None]
) -> None:
    """Serve the archive until it is stopped. `ready` is given its address, and whether other computers can reach it."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        hosts = [*names] if bound.is_loopback else [*names, ANY_ADDRESS, socket.gethostname()]
        shown = "localhost" if bound.is_unspecified else host
        if shown not in ("localhost", "127.0.0.1", "::1"):
            hosts.append(shown)
        app = create_app(archive, hosts=hosts, title=title)
        threading.Thread(target=_warm, args=(app.state.reading_room,), daemon=True).start()
        ready(f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/", not bound.is_loopback)
        config = uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=5)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    for each in _USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, each), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
            # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise ArchiveError(f"Cannot listen at {host}, port {each}: {error.strerror}.") from error
    raise ArchiveError(f"Port {each} is in use, perhaps by another dipzine. Choose another with --port.")


def _warm(room: ReadingRoom) -> None:
    """Works out the slow lists before the first reader asks."""
    with suppress(ArchiveError):
        view = room.view()
        _ = view.games, view.zines, view.findings, view.search("diplomacy", facets=True)
