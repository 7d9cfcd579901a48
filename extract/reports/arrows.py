"""Word's arrow, which is an accented letter wherever its symbol font has been lost."""

import re
from dataclasses import replace

from extract.parsing.flow import Flow

_LOST_ARROW = re.compile(r"(?<![^\s)])[àè](?!\S)|(?<=[\w)])[àè](?=[A-Z])|[\uf0e0\uf0e8]")
_IN_A_MOVE = re.compile(r"\b[AF][ (][\w/() ]{3,20}?[àè\uf0e0\uf0e8] ?[A-Z]")
_FEWEST_MOVES = 3


def with_arrows(flow: Flow) -> Flow:
    """The same text with arrows for those letters, if its moves are written with them."""
    if len(_IN_A_MOVE.findall(flow.text)) < _FEWEST_MOVES:
        return flow
    return flow.with_lines([replace(row.line, text=_LOST_ARROW.sub("→", row.line.text)) for row in flow.rows])
