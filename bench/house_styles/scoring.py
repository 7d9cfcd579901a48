"""Compare dipzine's export with what the zines printed."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from adjudicator.outcomes import Reason
from bench.house_styles.records import Kind
from bench.house_styles.zines import Issue, Printed

Row = Mapping[str, Any]
ALL = "all"
# A finding that names half the board would hit by luck.
_MOST_PROVINCES = 12


@dataclass
class Tally:
    """Each count is kept by style, by kind of error where that applies, and under ``ALL``."""

    orders: Counter[str] = field(default_factory=Counter)
    read: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    clean: Counter[str] = field(default_factory=Counter)
    false: Counter[str] = field(default_factory=Counter)
    misses: list[str] = field(default_factory=list)

    @property
    def meets_targets(self) -> bool:
        return (
            self.read[ALL] >= 0.99 * self.orders[ALL]
            and self.found[ALL] >= 0.95 * self.errors[ALL]
            and 200 * self.false[ALL] <= self.clean[ALL]
        )

    def table(self) -> str:
        lines = [f"{'':22}{'orders read':>20}{'errors found':>20}{'false / clean':>16}{'per 200':>9}"]
        for name in [*sorted(self.orders.keys() - {ALL}), *Kind, ALL]:
            line = f"{name:22}{_share(self.read[name], self.orders[name])}{_share(self.found[name], self.errors[name])}"
            if clean := self.clean[name]:
                line += f"{f'{self.false[name]}/{clean}':>16}{200 * self.false[name] / clean:9.1f}"
            lines.append(line)
        return "\n".join(lines)


def _share(part: int, whole: int) -> str:
    return (f"{part}/{whole} {100 * part / whole:5.1f} %" if whole else "").rjust(20)


def _bare(order: str) -> str:
    """Coasts within a support are optional."""
    head, support, rest = order.removesuffix(" VIA").partition(" S ")
    return head + support + re.sub("/[NSE]C", "", rest)


def _season(phase: str) -> str:
    """Retreats and adjustments belong to the season that they follow."""
    return phase[:5].replace("W", "F")


def score(issues: Sequence[Issue], export: Row) -> Tally:
    seasons = [season for issue in issues for season in issue.seasons]
    short = {season.game[2:]: season.game for season in seasons}
    ours: dict[str, str] = {}
    read: defaultdict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for game in export["games"]:
        names = [name.replace(" ", "").replace("-", "") for name in [game["id"], *game["names"]]]
        ours[game["id"]] = next(
            (full for id_, full in short.items() for name in names if name.endswith(id_)), game["id"]
        )
        for phase in game["phases"]:
            orders = {(order["power"], _bare(order["order"])) for order in phase["orders"] if order["order"]}
            read[ours[game["id"]], phase["phase"]] |= orders
    accusations: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for finding in export["findings"]:
        if finding["verdict"] == "error":
            accusations[ours.get(finding["game"], ""), _season(finding["phase"])].append(finding)
    tally, false = Tally(), []
    for season in seasons:
        phase = str(season.report.phase)
        _count_orders(tally, season, read[season.game, phase])
        false += [
            (season.style.name, f) for f in _count_error(tally, season, accusations.pop((season.game, phase[:5]), []))
        ]
    # What is left concerns games and seasons that were never printed.
    false += [(Path(f["source"]["file"]).stem.rpartition("-")[0], f) for left in accusations.values() for f in left]
    for name, finding in false:
        tally.false.update([name, ALL])
        tally.misses.append(
            f"false accusation: {finding['source']['file']} {finding['game']} {finding['phase']} {finding['message']!r}"
        )
    return tally


def _count_orders(tally: Tally, season: Printed, read: set[tuple[str, str]]) -> None:
    for entry in season.report.entries:
        if entry.reason is Reason.NO_SUCH_UNIT:
            continue
        tally.orders.update([season.style.name, ALL])
        if (entry.unit.power, _bare(str(entry.order))) in read:
            tally.read.update([season.style.name, ALL])
        else:
            tally.misses.append(
                f"order missed: {season.file} {season.game} {season.report.phase} {entry.unit.power} {entry.order}"
            )


def _count_error(tally: Tally, season: Printed, accusations: list[Row]) -> list[Row]:
    """Count the season as clean, or its error as found or missed. Returns the false accusations."""
    error = season.report.error
    if error is None:
        tally.clean.update([season.style.name, ALL])
        return accusations
    hits = [
        finding
        for finding in accusations
        if len(finding["provinces"]) <= _MOST_PROVINCES
        and error.provinces & {name[:3] for name in finding["provinces"]}
    ]
    tally.errors.update([season.style.name, error.kind, ALL])
    if hits:
        tally.found.update([season.style.name, error.kind, ALL])
    else:
        where = " ".join(sorted(error.provinces))
        tally.misses.append(f"error missed: {season.file} {season.game} {error.phase} {error.kind} {where}")
    return [finding for finding in accusations if finding not in hits]
