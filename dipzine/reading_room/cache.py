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
class ArchiveState:
    """`stamp` changes with any write to the archive; `said` only with what the archivist has said or withheld.

    `lasting` is a state that outlives the merges and splits of people, and the reviews of findings.
    """

    stamp: object
    said: object
    lasting: "ArchiveState | None" = None


@dataclass(frozen=True, slots=True)
class _Entry:
    value: Any
    state: ArchiveState
    cost: float
    made: float


class Cache:
    """Keeps each answer until the archive changes.

    An ingest writes many times a second, so a slow answer may lag behind it, by _REST times its own cost.
    Nothing ever lags behind the archivist's decisions.
    """

    def __init__(self) -> None:
        self._kept: dict[str, _Entry] = {}
        self._locks: dict[str, threading.Lock] = {}

    def get(self, name: str, state: ArchiveState, make: Callable[[], T]) -> T:
        """The kept answer of this name if it may still be used, and else a new one from `make`."""
        lock = self._locks.setdefault(name, threading.Lock())
        if kept := self._usable(name, state, busy=lock.locked()):
            return cast(T, kept.value)
        with lock:
            if kept := self._usable(name, state, busy=False):
                return cast(T, kept.value)
            started, outer = time.thread_time(), _making.set(True)
            try:
                value = make()
            finally:
                _making.reset(outer)
            self._kept[name] = _Entry(value, state, time.thread_time() - started, time.monotonic())
            return value

    def _usable(self, name: str, state: ArchiveState, busy: bool) -> _Entry | None:
        kept = self._kept.get(name)
        if not kept or kept.state is state:
            return kept
        may_lag = kept.cost > _SLOW_SECONDS and (busy or time.monotonic() - kept.made < _REST * kept.cost)
        return kept if may_lag and not _making.get() and kept.state.said == state.said else None
