"""One order in a house style."""

from collections.abc import Mapping

from adjudicator.board import Power, UnitKind
from adjudicator.orders import Convoy, Hold, Move, SupportHold, Unit
from adjudicator.outcomes import Reason
from bench.house_styles.records import Entry
from bench.house_styles.styles import Case, Layout, Retreats, Style

_SIDES = {"NC": "north", "SC": "south", "EC": "east"}


def place(style: Style, location: str) -> str:
    """A location on its own, such as a destination."""
    return _place(style.landfall or style.coast, style, location)


def _place(template: str, style: Style, location: str) -> str:
    province, _, coast = location.partition("/")
    name = style.places[province]
    return template.format(place=name, coast=coast.lower(), COAST=coast, side=_SIDES[coast]) if coast else name


def _unit(template: str, style: Style, kind: UnitKind, location: str, number: int = 1) -> str:
    where = _place(style.coast, style, location)
    if ") " in where:
        # The coast follows the bracket, as in F(StP) sc.
        template = template.removesuffix(")")
    return template.format(kind=kind, word=kind.name.title(), place=where, number=number)


def unit_text(style: Style, unit: Unit) -> str:
    """A unit outside the orders: in a retreat, a build or a removal."""
    return _unit(style.unit.replace("{number}", ""), style, unit.kind, unit.location)


def order_text(style: Style, entry: Entry, powers: Mapping[str, Power]) -> str:
    """The order with its marks. ``powers`` says whose unit began in each province."""
    template = style.unit.replace("{place}", style.ousted.format("{place}")) if entry.dislodged else style.unit
    unit = _unit(template, style, entry.unit.kind, entry.unit.location, entry.number)
    deed = _deed(style, entry, powers)
    if style.case is Case.CAPITALS_END:
        stays = not entry.arrives and not entry.dislodged
        unit = unit.upper() if stays else unit[0] + unit[1:].lower()
        deed = deed.upper() if entry.arrives else deed.lower()
    text = unit + deed
    if style.struck and entry.reason is Reason.NO_SUCH_UNIT:
        return style.struck.format(text)
    if style.case is Case.CAPITALS_SUCCEED:
        text = text.lower() if entry.failed else text.upper()
    note = style.notes.get(entry.reason, "") if entry.reason and entry.failed else ""
    if style.layout is Layout.PREFIXED:
        return _judged(style, entry, f"{text}.", note)
    # A GM who writes "fails" after an order leaves it out when there is more to say.
    explained = style.failed.startswith("{}") and (note or (entry.dislodged and isinstance(entry.order, Hold)))
    if entry.failed and not explained and (isinstance(entry.order, Move) or not style.moves_only):
        text = style.failed.format(text)
    return text + note + _fate(style, entry)


def _judged(style: Style, entry: Entry, text: str, note: str) -> str:
    """An email judge puts all its notes in one bracket."""
    if entry.failed and not note and isinstance(entry.order, Move):
        note = style.failed.format("")
    elif entry.failed and not note and not entry.dislodged:
        note = "  (*void*)"
    return (text + note + _fate(style, entry)).replace("*)  (*", ", ")


def _deed(style: Style, entry: Entry, powers: Mapping[str, Power]) -> str:
    order = entry.order
    if isinstance(order, Hold):
        return f" {style.hold}"
    if isinstance(order, Move):
        return style.to + place(style, order.destination) + (" via convoy" if order.via_convoy else "")
    owner = powers.get(order.target[:3], order.unit.power)
    foreign = style.foreign.format(adjective=owner.adjective, ADJECTIVE=owner.adjective.upper())
    kind = UnitKind.ARMY if isinstance(order, Convoy) else order.target_kind
    aided = _unit(style.aided or style.unit, style, kind, order.target) if kind else place(style, order.target)
    verb = style.convoy if isinstance(order, Convoy) else style.support
    verb = verb if kind else f"{verb.strip()} "
    onward = "" if isinstance(order, SupportHold) else style.to + place(style, order.destination)
    return f" {verb}{foreign if owner is not order.unit.power else ''}{aided}{onward}"


def _fate(style: Style, entry: Entry) -> str:
    if not entry.dislodged:
        return ""
    if style.retreats is Retreats.BESIDE:
        if entry.retreat:
            return style.retreated.format(place(style, entry.retreat))
        return style.disbanded if entry.options else style.annihilated
    if not entry.options and style.dislodged:
        return style.annihilated
    return style.dislodged.format(options=", ".join(place(style, way) for way in entry.options))
