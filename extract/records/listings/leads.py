"""What the heading and the words above a list say that it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from extract.records.places import is_place
from extract.records.tagging.passages import Passage
from extract.records.tagging.words import cues_in
from extract.records.values import YEAR

_OF_ZINES = {"zine", "publish", "editor"}
_OF_OTHER_THINGS = {"arts", "sport", "convention", "poll", "award", "rating", "body", "contact", "standby"}
_OFFERS = {"open", "seat"}
_MOST_PASSAGES = 4
_LAST_WORDS = 400


@dataclass(frozen=True, slots=True)
class Lead:
    """`heading` has the cues of a list's heading and column names, and `prose` those of the sentences below those."""

    start: int
    heading: frozenset[str]
    prose: frozenset[str]

    @property
    def cues(self) -> frozenset[str]:
        return self.heading | self.prose

    @property
    def is_headed_as_zines(self) -> bool:
        return bool(self.heading & _OF_ZINES) and not self.heading & {"poll", "award", "rating"}

    @property
    def is_of_other_things(self) -> bool:
        is_a_poll = bool(self.cues & {"poll", "award", "rating"})
        return not self.is_headed_as_zines and (is_a_poll or bool(self.heading & _OF_OTHER_THINGS))

    @property
    def speaks_of_zines(self) -> bool:
        return self.is_headed_as_zines or bool(self.prose & _OF_ZINES)

    @property
    def offers_places(self) -> bool:
        """A directory's lead may say that some of its zines have places, but then its heading names zines alone."""
        return bool(self.heading & _OFFERS) or (bool(self.prose & _OFFERS) and not self.is_headed_as_zines)


def is_a_heading(passage: Passage) -> bool:
    """Whether a passage is a few words that stand apart, or a short sentence that points to what follows."""
    text = passage.text.strip()
    is_a_title = len(text.split()) <= 8 and not re.search(
        r"[a-z][.!]$|: \S|\d\d|\w(?:\t| {3,}).*\w(?:\t| {2,})\w", re.sub(YEAR, "", text)
    )
    return passage.parted and (is_a_title or (text.endswith(":") and len(text) < 160))


def is_a_subheading(passage: Passage) -> bool:
    """Whether a passage only sorts a list's entries: by year, by country or by letter."""
    words = passage.text.strip(" \t*#-=:.()")
    return bool(re.fullmatch(rf"{YEAR}|[A-Z]", words)) or (len(words) < 30 and is_place(words))


def lead_of(passages: Sequence[Passage], start: int, first: int, floor: int = 0) -> Lead:
    """The lead of a list that starts at an offset, in the passage `first`. Nothing before `floor` is part of it."""
    run_in = passages[first].text[: start - passages[first].start]
    heading = cues_in(run_in) if run_in.rstrip().endswith(":") and len(run_in) < 60 else set()
    prose, top = cues_in(run_in[-_LAST_WORDS:]), passages[first].start
    above = (
        passage for passage in reversed(passages[max(0, first - _MOST_PASSAGES) : first]) if passage.start >= floor
    )
    is_pointed_to = False
    for passage in above:
        if is_pointed_to and len(passage.text) > _LAST_WORDS // 2:
            break
        top, is_pointed_to = passage.start, is_a_heading(passage) and passage.text.rstrip().endswith(":")
        if is_a_subheading(passage):
            continue
        is_short = len(passage.text) < 60 or len(re.findall(r"\t|\|| {2,}", passage.text.strip())) > 1
        if is_short and not passage.text.rstrip().endswith("."):
            heading |= cues_in(passage.text)
        elif is_a_heading(passage):
            heading |= cues_in(passage.text) - _OF_ZINES
            prose |= cues_in(passage.text)
        else:
            prose |= cues_in(passage.text[-_LAST_WORDS:])
        is_the_top = is_a_heading(passage) and not passage.text.rstrip().endswith(":") and is_short
        if is_the_top or heading & _OF_OTHER_THINGS:
            break
    return Lead(top, frozenset(heading), frozenset(prose))
