"""The board as SVG: standalone or inline, with no styles, scripts or ids."""

from api.board.key import draw_key
from api.board.picture import draw_phase, draw_position, legible_width, middle_of, place_in

__all__ = ["draw_key", "draw_phase", "draw_position", "legible_width", "middle_of", "place_in"]
