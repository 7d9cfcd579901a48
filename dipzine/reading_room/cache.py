"""Keeps what is slow to work out, such as who is who, from one request to the next."""

import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

T = TypeVar("T")

_SLOW_SECONDS = 0.5
_REST = 10
# An answer that was built on a lagging one would pass for fresh, and never catch up.
_making = ContextVar("making", default=False)


@dataclass(frozen=True, slots=True)
class Edition:
    """`stamp` changes with any write to the archive; `said` only with what the archivist has said or withheld."""

    stamp: object
    said: object


@dataclass(frozen=True, slots=True)
class _Kept:
    value: Any
    edition: Edition
    cost: float
    made: float


class Memory:
    """An ingest writes many times a second, so a slow answer may lag behind it, by _REST times its own cost.

    Nothing ever lags behind the archivist's word.
    """

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._locks: dict[str, threading.Lock] = {}

    def recall(self, name: str, edition: Edition, make: Callable[[], T]) -> T:
        lock = self._locks.setdefault(name, threading.Lock())
        if kept := self._usable(name, edition, busy=lock.locked()):
            return cast(T, kept.value)
        with lock:
            if kept := self._usable(name, edition, busy=False):
                return cast(T, kept.value)
            started, outer = time.thread_time(), _making.set(True)
            try:
                value = make()
            finally:
                _making.reset(outer)
            self._kept[name] = _Kept(value, edition, time.thread_time() - started, time.monotonic())
            return value

    def _usable(self, name: str, edition: Edition, busy: bool) -> _Kept | None:
        kept = self._kept.get(name)
        if not kept or kept.edition is edition:
            return kept
        may_lag = kept.cost > _SLOW_SECONDS and (busy or time.monotonic() - kept.made < _REST * kept.cost)
        return kept if may_lag and not _making.get() and kept.edition.said == edition.said else None
