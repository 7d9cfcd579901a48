"""Read the orders of chapter 6 from the DATC's own text."""

import re
from functools import cache

from adjudicator.board import BOARD, Power, UnitKind
from adjudicator.orders import Move, Retreat, parse_order
from tests.adjudicator.helpers import SHARED

_WORDS = {province.name: code for code, province in BOARD.provinces.items()} | {
    "Rhur": "RUH",
    "Supports": "S",
    "Convoys": "C",
    "Hold": "H",
    "via convoy": "VIA",
    "via Convoy": "VIA",
}
_WORD = re.compile("|".join(sorted(_WORDS, key=len, reverse=True)))


@cache
def cases():
    """The text of each case's preformatted blocks, by its number without the chapter."""
    text = (SHARED / "datc" / "DATC_v3_0.html").read_text(encoding="utf-8", errors="replace")
    parts = re.split(r'<a name="6\.([A-J]\.\d+)">', text)
    bodies = zip(parts[1::2], parts[2::2], strict=True)
    return {number: re.findall(r"<pre>(.*?)</pre>", body, re.DOTALL) for number, body in bodies}


def read_orders(block):
    found, power = [], None
    for line in filter(None, map(str.strip, block.splitlines())):
        if line.rstrip(":") in list(Power):
            power = Power(line.rstrip(":"))
        elif line[:2] in [f"{kind} " for kind in UnitKind]:
            notation = re.sub(r"\((..)\)", r"/\1", _WORD.sub(lambda word: _WORDS[word[0]], line))
            found.append(parse_order(power, re.sub(r" C (?!A )", " C A ", notation)))
        else:
            assert " has a fleet " in line, f"unread line: {line}"
    return found


def as_retreats(orders):
    return [Retreat(order.unit, order.destination) if isinstance(order, Move) else order for order in orders]
