"""Seasons as they were judged before, so that a game is replayed only from the first season that has changed."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields

import msgspec

from adjudicator.board import Power
from adjudicator.orders import parse_order
from replay.history import Finding, PhaseRecord
from replay.position import Position

# A position, with each order as its power and its notation.
_WrittenPosition = msgspec.defstruct(
    "WrittenPosition",
    [(each.name, list[tuple[Power, str]] if each.name == "orders" else each.type) for each in fields(Position)],
)


@dataclass(frozen=True, slots=True)
class JudgedSeason:
    phases: list[PhaseRecord]
    superseded: list[PhaseRecord]
    findings: list[Finding]
    position: Position


_decode = msgspec.msgpack.Decoder(
    tuple[list[PhaseRecord], list[PhaseRecord], list[Finding], _WrittenPosition]  # type: ignore[valid-type]
).decode


@dataclass(slots=True)
class Memory:
    """`earlier` has the seasons of the last replay by their keys, and `kept` collects this one's.

    `unseen` gives, for some files, whatever bears on their seasons and is not in a dossier: code, and corrections.
    """

    earlier: Mapping[str, bytes]
    unseen: Callable[[set[str]], object]
    kept: dict[str, bytes] = field(default_factory=dict)
    _last_key: str = ""

    def season(self, inputs: object, files: Iterable[str], judge: Callable[[], JudgedSeason]) -> JudgedSeason:
        """The next season. It is judged afresh unless its `inputs`, and those of all before it, are as they were."""
        encoded = msgspec.msgpack.encode((self._last_key, inputs, self.unseen(set(files))), order="deterministic")
        key = self._last_key = hashlib.sha256(encoded).hexdigest()[:32]
        if key in self.earlier:
            self.kept[key] = self.earlier[key]
            return _read(self.earlier[key])
        judged = judge()
        written = _written(judged)
        if _reads_back(written, judged):
            self.kept[key] = written
        return judged


def _written(season: JudgedSeason) -> bytes:
    position = {each.name: getattr(season.position, each.name) for each in fields(Position)}
    position["orders"] = [(order.unit.power, str(order)) for order in season.position.orders]
    return msgspec.msgpack.encode((season.phases, season.superseded, season.findings, position))


def _read(written: bytes) -> JudgedSeason:
    phases, superseded, findings, stored = _decode(written)
    position = msgspec.structs.asdict(stored)
    position["orders"] = {parse_order(*order) for order in position["orders"]}
    return JudgedSeason(phases, superseded, findings, Position(**position))


def _reads_back(written: bytes, season: JudgedSeason) -> bool:
    """An archivist's own board may have codes that the notation does not allow. Such a season is not remembered."""
    try:
        return _read(written) == season
    except ValueError:
        return False
