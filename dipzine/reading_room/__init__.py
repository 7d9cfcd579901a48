"""The archive as the public may see it. Withholding, reviews and the masking of addresses are applied here alone."""

from dipzine.reading_room.room import ReadingRoom
from dipzine.reading_room.view import View

__all__ = ["ReadingRoom", "View"]
