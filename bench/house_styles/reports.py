"""A season's report in a house style."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import indent

from adjudicator.board import Power
from adjudicator.movement import resolve
from adjudicator.orders import MovementOrder, SupportHold
from adjudicator.outcomes import Reason
from adjudicator.phase import Phase, Season, Stage
from adjudicator.rules import edition_of, preset
from bench.house_styles.charts import account_line, chart, wrap
from bench.house_styles.notation import order_text, place, unit_text
from bench.house_styles.records import Entry, Report, rulings_of
from bench.house_styles.styles import Chart, Layout, Retreats, Style

_MARGIN = 14
_PLAYERS = ("Ann Oakes", "Bill Pardoe", "Cy Quill", "Dot Rudd", "Ed Sayle", "Fay Tripp", "Gus Upton")


@dataclass(frozen=True)
class Billing:
    """What a game is called, and who plays in it."""

    id: str
    name: str
    players: Mapping[Power, str]


def print_orders(style: Style, orders: Iterable[MovementOrder], phase: Phase | None = None) -> str:
    """A report of one season (Spring 1905 unless given) in which each unit has one of these orders, rightly ruled."""
    given = list(orders)
    rulings = rulings_of(resolve([order.unit for order in given], given, preset(edition_of(style.year))))
    entries = [
        replace(rulings[order.unit.province], number=1 + sum(o.unit.power is order.unit.power for o in given[:at]))
        for at, order in enumerate(given)
    ]
    report = Report(phase or Phase(1905, Season.SPRING, Stage.MOVEMENT), tuple(entries))
    return print_report(style, Billing(f"{style.year}AB", "Osprey", dict(zip(Power, _PLAYERS, strict=True))), report)


def printed_entries(style: Style, report: Report) -> list[Entry]:
    """A GM with no note for it leaves out an order to a unit that is not there."""
    shown = style.struck or Reason.NO_SUCH_UNIT in style.notes
    return [entry for entry in report.entries if shown or entry.reason is not Reason.NO_SUCH_UNIT]


def print_report(style: Style, billing: Billing, report: Report) -> str:
    fall = "Autumn" if style.british else "Fall"
    heading = _heading(style, billing, "Spring" if report.phase.season is Season.SPRING else fall, report.phase.year)
    blocks = [block for power in Power if (block := _power_block(style, billing, report, power))]
    if style.layout is Layout.RUN_IN:
        parts = [wrap(style, " ".join([heading, *blocks]))]
    else:
        parts = [heading, ("\n" if style.layout is Layout.HANGING and not style.british else "\n\n").join(blocks)]
    if style.retreats is Retreats.BELOW and (retreats := _retreats(style, report)):
        parts.append(wrap(style, f"Retreats: {'; '.join(retreats)}".removesuffix(".") + ".", 10))
    if report.accounts and style.retreats is not Retreats.NEXT_ISSUE and style.chart is not Chart.BESIDE:
        title = (
            f"{fall} {report.phase.year} Adjustments:"
            if style.british
            else f"Supply centers, Winter {report.phase.year}:"
        )
        parts += [title, chart(style, report.accounts)]
    if style.legend:
        parts.append(wrap(style, style.legend))
    return "\n\n".join(parts) + "\n"


def print_aftermath(style: Style, billing: Billing, report: Report) -> str:
    """The retreats and adjustments that follow a report, where they are seasons of their own."""
    if style.retreats is not Retreats.NEXT_ISSUE:
        return ""
    parts, year = [], report.phase.year
    if retreats := _retreats(style, report):
        season = "Summer" if report.phase.season is Season.SPRING else "Autumn"
        parts += [_heading(style, billing, season, year), "\n".join(f"{retreat}." for retreat in retreats)]
    if report.accounts:
        parts += [_heading(style, billing, "Winter", year), chart(style, report.accounts)]
    return "\n\n".join(parts)


def _heading(style: Style, billing: Billing, season: str, year: int) -> str:
    names = {"id": billing.id, "short": billing.id[2:], "name": billing.name, "NAME": billing.name.upper()}
    return style.heading.format(**names, season=season, SEASON=season.upper(), year=year, yy=f"{year % 100:02}")


def _retreats(style: Style, report: Report) -> list[str]:
    said = []
    for entry in report.entries:
        unit = f"{entry.unit.power.adjective} {unit_text(style, entry.unit)}"
        if entry.retreat:
            verb = style.to if style.british else " ret-" if style.layout is Layout.RUN_IN else " retreats to "
            said.append(unit + verb + place(style, entry.retreat))
        elif entry.dislodged:
            said.append(f"{unit} {'disbands' if entry.options else 'is annihilated'}")
    return said


def _power_block(style: Style, billing: Billing, report: Report, power: Power) -> str:
    orders = _orders(style, printed_entries(style, report), power)
    beside = [account_line(style, a) for a in report.accounts if a.power is power and style.chart is Chart.BESIDE]
    if not orders and not beside:
        return ""
    player = billing.players[power]
    surname = player.split()[-1]
    label = style.power.format(power=power, POWER=power.upper(), player=player, surname=surname)
    nmr = [style.nmr] if power in report.nmr and style.nmr else []
    text = " ".join([*nmr, style.separator.join(orders) + style.stop, *beside])
    match style.layout:
        case Layout.PREFIXED:
            return "\n".join(f"{label} {order}" for order in orders)
        case Layout.COLUMN:
            return "\n".join([" ".join([label, *nmr]), *(f"    {order}" for order in orders)])
        case Layout.BELOW:
            return f"{label}\n{wrap(style, text)}"
        case Layout.MARGIN:
            first, *rest = wrap(replace(style, width=style.width - _MARGIN), text).splitlines()
            second = f"({surname})".ljust(_MARGIN) + "".join(rest[:1])
            return f"{label:{_MARGIN}}{first}\n{second}\n{indent(chr(10).join(rest[1:]), ' ' * _MARGIN)}".rstrip()
        case Layout.RUN_IN:
            return f"{label} {text}"
        case Layout.HANGING:
            return wrap(style, f"{label} {text}", 4)


def _orders(style: Style, entries: Sequence[Entry], power: Power) -> list[str]:
    powers = {entry.unit.province: entry.unit.power for entry in entries if entry.reason is not Reason.NO_SUCH_UNIT}
    own = [entry for entry in entries if entry.unit.power is power]
    props = {
        entry.unit.province: entry.order.target
        for entry in own
        if style.mutual and isinstance(entry.order, SupportHold) and not entry.failed
    }
    units = {entry.unit.province: entry.unit for entry in own}
    texts = []
    for entry in own:
        here = entry.unit.province
        if here not in props or props.get(props[here]) != here:
            texts.append(order_text(style, entry, powers))
        elif here < props[here]:
            texts.append(f"{unit_text(style, entry.unit)} MS {unit_text(style, units[props[here]])}")
    return texts
