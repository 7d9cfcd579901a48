"""Groups a section's fields into offers: each kind of game, with its players, its places and its fee."""

import re
from dataclasses import dataclass, field

from extract.mastheads.titles import title_key
from extract.records.names import SUFFIXES, is_given, is_sure_name
from extract.records.tagged import Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in
from extract.records.values import game_of, name_of
from extract.records.words import count

# A heading over waiting lists has one of these cues.
HEADINGS = {"open", "signed", "list"}
# The players after these words are in a game, and on no list.
GAME_START = re.compile(r"(?im)^\W*(?:new )?game ?start\b|(?-i:\bGAME START\b)")
_BEFORE_A_GAME = re.compile(r"(?:\b(?:for|of|and|or|play|playing|run|start|next|variant)\s|[,:(]\s?)[`\"“]*\Z")
_AFTER_A_GAME = re.compile(r"(?i)\s(?:game|opening|list|map|has|needs)|:|\s?\(")
_COUNTS_OTHER_THINGS = re.compile(r"\s(?:more\s(?!for|to|in|player)(?:\w+\s){0,2}games?\b|(?!remain)[a-z]+ing\s)")
_FOR_ANOTHER_GAME = re.compile(r"\s(?:is|are)\sinterested\sin\s[A-Z]")
_PARTICULARS = (Tag.PLAYER, Tag.WANTED, Tag.FEE, Tag.GM, Tag.OPEN)


@dataclass(slots=True)
class Offer:
    """A kind of game, and what is said of its places."""

    game: Field
    particulars: list[Field] = field(default_factory=list)

    def of(self, tag: Tag) -> list[Field]:
        return [each for each in self.particulars if each.tag is tag]

    def first(self, tag: Tag) -> Field | None:
        """The first of those that are about as sure as any. A second sum is part of the fee, or another charge."""
        if tag is Tag.FEE:
            return next((each for each in self.of(tag) if each.confidence > 0.5), None)
        return max(self.of(tag), key=lambda each: round(each.confidence * 5), default=None)

    @property
    def told(self) -> set[Tag]:
        """The kinds of particular that it surely has."""
        return {each.tag for each in self.particulars if each.confidence > 0.5}

    @property
    def signed_up(self) -> tuple[str, ...]:
        """Full names, or surnames where the list is mostly of those. A lone given name is talk about someone."""
        names = [name for player in self.of(Tag.PLAYER) if (name := name_of(player, surname_will_do=True))]
        names = [name for name in names if title_key(name) != title_key(self.game.text)]
        names = [each for name in names for each in _run_together(name)]
        full = [name for name in names if " " in name]
        lone = [name for name in names if name not in full and not (is_function_word(name) or count(name))]
        lone = [name for name in lone if not any(name in other.split() for other in full)]
        are_surnames = len(lone) >= len(full) and sum(map(is_given, lone)) * 2 <= len(lone) and len(names) > 1
        return tuple(dict.fromkeys(name for name in names if name in full or (are_surnames and name in lone)))


def _run_together(name: str) -> list[str]:
    """Two names with no comma between them."""
    words = name.split()
    halves = [" ".join(words[:2]), " ".join(words[2:])]
    return halves if len(words) == 4 and all(map(is_sure_name, halves)) else [name]


def find_offers(section: Tagged) -> list[Offer]:
    """Each game, with the particulars in its sentence and in those that follow it."""
    offers: list[Offer] = []
    for game in section.of(Tag.GAME):
        if (
            game_of(game)
            and _is_placed_as_a_game(section, game)
            and not (offers and _is_an_aside(section, offers[-1].game, game))
        ):
            offers.append(Offer(game))
    for particular in filter(lambda each: _is_borne_out(section, each), section.of(*_PARTICULARS)):
        for offer in _offers_meant(section, particular, offers):
            offer.particulars.append(particular)
    merged: list[Offer] = []
    for offer in offers:
        same = (other for other in merged if _is_said_again(section, other.game, offer.game))
        if earlier := next(same, None):
            earlier.particulars += offer.particulars
            earlier.game = max(earlier.game, offer.game, key=lambda game: len(game.text))
        else:
            merged.append(offer)
    return merged


def _is_placed_as_a_game(section: Tagged, game: Field) -> bool:
    """Words in a sentence that are not surely a game's name must stand where one would. A likeness is no offer."""
    text = section.flow.text
    before, after = text[max(0, game.start - 20) : game.start], text[game.end : game.end + 12]
    if re.search(r"\b(?:like|unlike|than|I['’](?:ll|d) play)\s\Z", before):
        return False
    is_known = game.confidence > 0.7 or cues_in(game.text) & {"diplomacy", "variant"} or section.leads(game)
    return bool(is_known or _BEFORE_A_GAME.search(before) or _AFTER_A_GAME.match(after))


def _is_borne_out(section: Tagged, particular: Field) -> bool:
    """In a sentence of prose, a name is a player's and a number is of places only if the sentence speaks of those."""
    if section.is_in_a_row(particular):
        return True
    start, end = section.unit(particular, Break.SENTENCE)
    cues = section.cues(start, end)
    if particular.tag is Tag.PLAYER and _is_no_player(section, particular):
        return False
    if particular.tag is Tag.WANTED and _COUNTS_OTHER_THINGS.match(section.flow.text, particular.end):
        return False
    is_a_marker = section.leads(particular) and section.flow.text.startswith(") ", particular.end)
    if particular.tag is Tag.WANTED and is_a_marker:
        return False
    if particular.tag is Tag.FEE and section.small_words(start, end) > 8:
        return "fee" in section.cues(particular.start - 25, particular.end + 12) or section.flow.text.endswith(
            " at ", 0, particular.start
        )
    if particular.tag not in (Tag.PLAYER, Tag.WANTED) or (section.small_words(start, end) < 5 and "full" not in cues):
        return "standby" not in cues
    if particular.tag is Tag.WANTED:
        return bool(cues & {"need", "seat"}) or " more" in section.flow.text[particular.end : end][:20]
    several = sum(start <= player.start < end for player in section.of(Tag.PLAYER)) > 1
    is_listed = several and section.is_headed_by(HEADINGS, particular.start)
    return not cues & {"full", "standby"} and (is_listed or bool(cues & {"signed", "list", "need"}))


def _is_no_player(section: Tagged, name: Field) -> bool:
    """`the Romulans`, `the old Le Front crowd`, `Jr.`"""
    has_an_article = re.search(r"\bthe\s(?:[a-z]+\s)?\Z", section.flow.text[max(0, name.start - 12) : name.start])
    is_an_author = re.search(
        r"\b(?:rules|map) (?:from|by)\s\Z", section.flow.text[max(0, name.start - 12) : name.start]
    )
    return (
        bool(is_an_author)
        or (bool(has_an_article) and not is_sure_name(name.text))
        or name.text.lower().strip(".") in SUFFIXES
    )


def heads(section: Tagged, game: Field, least: Break = Break.LINE) -> bool:
    """Whether a game is the head of an entry, and not a word in a sentence."""
    return section.leads(game, least) and not re.match(r" [a-z]", section.flow.text[game.end : game.end + 2])


def _is_an_aside(section: Tagged, last: Field, game: Field) -> bool:
    """Whether a game is only named in the description of another."""
    inside = section.between(last, game) < Break.LINE
    in_a_table = "\t" in section.flow.text[last.end : game.start] or section.kind is not Kind.OPENINGS
    is_offered = (
        game.confidence > 0.9
        and "open" in section.sentence_cues(game)
        and section.between(last, game) >= Break.SENTENCE
    )
    return (
        inside and not is_offered and not in_a_table and heads(section, last) and not heads(section, game, Break.CLAUSE)
    )


def _is_said_again(section: Tagged, one: Field, other: Field) -> bool:
    second, first = sorted((title_key(game_of(one) or ""), title_key(game_of(other) or "")), key=len)
    is_part = first.startswith(second) or first.endswith(second)
    return is_part and Break.CLAUSE < section.between(one, other) < Break.LINE


def _offers_meant(section: Tagged, particular: Field, offers: list[Offer]) -> list[Offer]:
    before = [offer for offer in offers if offer.game.start < particular.start]
    if before and GAME_START.search(section.flow.text, before[-1].game.end, particular.start):
        return []
    beside = [offer for offer in offers if section.between(offer.game, particular) < Break.SENTENCE]
    if beside and particular.tag in (Tag.OPEN, Tag.FEE) and not section.leads(beside[0].game, Break.SENTENCE):
        return beside
    if before and section.between(before[-1].game, particular) < Break.SENTENCE:
        return before[-1:]
    if beside:
        return beside[:1]
    if not before or _FOR_ANOTHER_GAME.match(section.flow.text, particular.end):
        return []
    # A later line belongs to a game only under a heading of the game's own, or if the game still lacks players.
    lines = [kind for _, kind in section.breaks_in(before[-1].game.end, particular.start) if kind >= Break.LINE]
    is_still_meant = len(lines) < 3 and section.kind is Kind.OPENINGS and not _has_players(section, before[-1])
    return before[-1:] if not lines or is_still_meant or (len(lines) < 6 and heads(section, before[-1].game)) else []


def _has_players(section: Tagged, offer: Offer) -> bool:
    """Whether the paragraph that names a game also names players for it."""
    return any(section.between(offer.game, player) < Break.LINE for player in offer.of(Tag.PLAYER))
