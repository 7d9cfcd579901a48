"""What the two models can say."""

from enum import StrEnum


class Kind(StrEnum):
    """A kind of section."""

    MASTHEAD = "masthead"
    CONTENTS = "contents"
    REPORT = "report"
    ADDRESSES = "addresses"
    DIRECTORY = "directory"
    OPENINGS = "openings"
    LISTS = "lists"
    POLL = "poll"
    LETTER = "letter"
    PRESS = "press"
    ARTICLE = "article"
    OTHER_GAME = "other-game"
    NOTICE = "notice"


class Tag(StrEnum):
    """A field of a record, or words that say something about one."""

    NONE = "none"
    PUBLISHER = "publisher"
    TITLE = "title"
    PLACE = "place"
    DATE = "date"  # When the publishing began.
    ISSUE = "issue"  # The issue that is reviewed, or the last one.
    HELD = "held"
    SUB = "sub"
    FORMER = "former"
    HOST = "host"  # The zine that carries a subzine.
    FOLDED = "folded"
    UNSEEN = "unseen"  # Words that doubt that a zine was ever published.
    OPEN = "open"  # Words that offer places in a game.
    GAME = "game"  # A kind of game that is on offer.
    WANTED = "wanted"
    FEE = "fee"
    PLAYER = "player"  # Someone who has signed up.
    GM = "gm"
    NAME = "name"  # Someone who is listed, is ranked, or writes a letter.
    POLL = "poll"
    RANK = "rank"
    SCORE = "score"
