"""Every cost by which a report is read and judged, and every threshold, in terms of those costs.

A cost is roughly minus the log of a probability, so costs add. The grammar's weights only rank one parse against
another, and stand beside its rules.
"""

# Slips: believing that one letter was printed, or read, for another.
OFFERED_BY_OCR = 1.5
LOOKALIKE = 2.0
SIMILAR = 3.0
LOST_LETTER = 4.5
OTHER = 5.0
SLIP_IN_LONG_WORD = 2 * LOOKALIKE
# A word that is not among a place's likely readings at all.
ILLEGIBLE = 9.0

# How much damage a word may have and still be called ...
PLAIN = 0.5  # ... printed as it is meant, in any of its senses
LEGIBLE = LOOKALIKE  # ... safe to build on
MENDED = OFFERED_BY_OCR + 0.2  # ... unchanged; beyond this the history notes what it was read as

# Oddities: believing that a player wrote such an order on this board.
STRANGER = 6.0  # for a unit that was not there
OTHER_KIND = 4.0  # with the wrong unit letter
IMPOSSIBLE = 5.5
NO_TARGET = 4.0  # helping a unit that was not there
VOID = 2.0  # helping an order that was not given
UNREAD = ILLEGIBLE + PLAIN  # of which only the unit can be made out
LOST_WORD = 6.0
AGAINST_MARK = 2.5
HABIT = 1.0  # a credit: players often repeat last season's order
DOUBLED = 3.5  # a second copy of an order already read
NOISE = 2 * ILLEGIBLE - 1  # text that fits no unit for less is no order
# A reading is firm if the next is dearer by this much, and its own slips cost no more than the second figure.
FIRM_LEAD = OFFERED_BY_OCR
FIRM_DAMAGE = OTHER + LOOKALIKE

# Witnesses: disbelieving what is printed about an outcome.
MARK = 3.0  # an order's failure mark
NOTICE = MARK  # a notice that a unit is dislodged
NO_NOTICE = MARK / 5  # the lack of one
UNSEEN = MARK  # the next season's units
CHART = 2.0  # a centre chart or a build
ABSURD = 4.0  # a swap, or a power dislodging itself
TWO_IN_ONE = 2 * ABSURD
# GMs are mostly right, so the witnesses must outweigh this before a ruling is taken to differ from the rules.
BENEFIT_OF_DOUBT = 1.0
PER_MOVE = BENEFIT_OF_DOUBT / 5

# A ruling is confirmed by one witness beside the marks, and clear with a sure mark to spare.
CONFIRMED = CHART - 0.1
CLEAR = MARK - BENEFIT_OF_DOUBT + PER_MOVE
# Another reading that makes the GM right is adopted under the first figure, and leaves a doubt under the second.
MEND, DOUBT = SIMILAR, LOST_LETTER
# Where later print confirms the ruling, only a near tie explains it away. One look-alike letter leaves a doubt.
MEND_CONFIRMED, DOUBT_CONFIRMED = LOOKALIKE / 2, LOOKALIKE + PLAIN

# Dating: believing that a heading is wrong, or that seasons were printed out of turn.
WRONG_YEAR = 2.0
WRONG_SEASON = 2.5
OUT_OF_ORDER = 1.0  # a reprint, which does not play on from the report before it
MISSED_SEASON = WRONG_YEAR * 0.75  # a season not held, or a year that the GM skipped, though the position plays on
OUT_OF_STEP = WRONG_YEAR + WRONG_SEASON + MISSED_SEASON  # any other leap between positions that play on

# Charts: believing that a power lists a centre that the replay gives to another, or whose owner it does not know.
CENTRE_OF_ANOTHER = LOST_LETTER
CENTRE_UNKNOWN = LOOKALIKE + PLAIN
CENTRE_UNREAD = ILLEGIBLE + LOOKALIKE  # a word that fits no centre for less is none

# The OCR's mean confidence in a report's words, below which the report supports no accusation.
LEAST_LEGIBLE = 0.84
