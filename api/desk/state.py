"""What the desk's routes share: the archive, who is signed in, and the limit on guesses."""

import hashlib
import math
import os
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response

from corpus.folder import Folder
from dipzine.server.access import Access
from dipzine.server.jobs import Jobs
from dipzine.server.served_archive import ServedArchive
from dipzine.wording import duration

UPLOAD_LIMIT = 1_000_000_000
_IDLE_SECONDS = 12 * 3600
# Wrong guesses allowed in a window: from one address, and from all together.
_WINDOW, _GUESSES, _ALL_GUESSES = 300, 5, 50


@dataclass(frozen=True, slots=True)
class Notice:
    """Shown once, on the next page. `change` is one that can be undone from there."""

    text: str
    change: str | None = None
    # The page that the change was made from, which is there again once it is undone.
    origin: str = "/desk"


@dataclass(frozen=True, slots=True)
class Answered:
    """A form that was dealt with, by a hash of all that it held, with what it was told and when."""

    form: str
    response: Response
    notice: Notice | None
    at: float


@dataclass(slots=True)
class Login:
    """A browser that has signed in. It lasts while it is used, and while the password is the same."""

    stamp: bytes | None
    csrf: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    seen: float = field(default_factory=time.time)
    notice: Notice | None = None
    last_form: Answered | None = None
    # The name and the bytes of a spreadsheet that has been previewed.
    sheet: tuple[str, bytes] | None = None
    turn: threading.Lock = field(default_factory=threading.Lock)

    def take_notice(self) -> Notice | None:
        """The notice, which is shown only once."""
        notice, self.notice = self.notice, None
        return notice


class Guesses:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: list[tuple[float, str]] = []
        self._lock = threading.Lock()

    def check(self, request: Request, is_right: Callable[[], bool]) -> bool:
        """Try a guess, unless there have been too many wrong ones. They take turns, so sending many gains nothing."""
        client = request.client.host if request.client else ""
        with self._lock:
            now = self._clock()
            self._wrong = [guess for guess in self._wrong if guess[0] > now - _WINDOW]
            own = [guess for guess in self._wrong if guess[1] == client]
            if len(own) >= _GUESSES or len(self._wrong) >= _ALL_GUESSES:
                wait = math.ceil((own if len(own) >= _GUESSES else self._wrong)[0][0] + _WINDOW - now)
                message = f"There have been too many wrong tries. Please wait {duration(wait)}."
                raise HTTPException(429, message, {"Retry-After": str(wait)})
            if not (right := is_right()):
                self._wrong.append((now, client))
            return right


class Desk:
    def __init__(self, path: Path) -> None:
        self.archive, self.folder, self.access = ServedArchive(path), Folder(path), Access(path)
        self.upload_limit, self.jobs = UPLOAD_LIMIT, Jobs()
        # Apart, so that a program with an old token cannot lock the archivist out.
        self.password_guesses, self.token_guesses = Guesses(), Guesses()
        self._logins: dict[str, Login] = {}
        # Browsers share a host's cookies among its ports, where other archives may be.
        self._cookie = f"dipzine-{hashlib.sha256(os.fsencode(path)).hexdigest()[:8]}"

    def login(self, request: Request) -> Login | None:
        login = self._logins.get(request.cookies.get(self._cookie, ""))
        if not login or time.time() - login.seen > _IDLE_SECONDS or login.stamp != self.access.password_stamp():
            return None
        login.seen = time.time()
        return login

    def sign_in(self, request: Request, response: Response, notice: Notice | None = None) -> None:
        self._logins.pop(request.cookies.get(self._cookie, ""), None)
        self._logins[key := secrets.token_urlsafe(32)] = Login(self.access.password_stamp(), notice=notice)
        secure = request.url.scheme == "https"
        response.set_cookie(self._cookie, key, secure=secure, httponly=True, samesite="lax")

    def sign_out(self, request: Request, response: Response) -> None:
        self._logins.pop(request.cookies.get(self._cookie, ""), None)
        response.delete_cookie(self._cookie)


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


TheDesk = Annotated[Desk, Depends(desk_of)]
