"""Game openings: a zine's own waiting lists, and those that it reports of other zines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from extract.mastheads.titles import title_key
from extract.records.entries import Entry, supported
from extract.records.kinds import BELIEVED, Opening, OpeningKind
from extract.records.names import is_given, is_sure_name
from extract.records.publishers import confidence_of, home_of
from extract.records.tagged import Break, Tagged
from extract.records.tagging.fields import Field
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.tokens import is_function_word
from extract.records.tagging.words import cues_in
from extract.records.values import count_of, name_of, title_of, words_of
from extract.records.words import count

_PARTICULARS = (Tag.PLAYER, Tag.WANTED, Tag.FEE, Tag.GM, Tag.OPEN)
_LONGEST_GAME = 8
_LEAD = 500
_HEADINGS = {"open", "signed", "list"}


@dataclass(slots=True)
class _Offer:
    """A kind of game, and what is said of its places."""

    game: Field
    particulars: list[Field] = field(default_factory=list)

    def of(self, tag: Tag) -> list[Field]:
        return [each for each in self.particulars if each.tag is tag]

    def first(self, tag: Tag) -> Field | None:
        """The first of those that are about as sure as any."""
        return max(self.of(tag), key=lambda each: round(each.confidence * 5), default=None)


def find_openings(section: Tagged, entries: Sequence[Entry]) -> Iterator[Opening]:
    if section.kind in (Kind.POLL, Kind.ADDRESSES):
        return
    offers = _offers(section)
    owners = [entry for entry in entries if section.kind is not Kind.MASTHEAD]
    listed_from = next((entry.start for entry in owners if entry.is_in_a_list and entry.publisher), 0)
    for offer in offers:
        # A game in the sentence that leads into a list of publishers is theirs, and not this zine's.
        leads_in = 0 < listed_from - offer.game.start < _LEAD and not offer.of(Tag.PLAYER) + offer.of(Tag.WANTED)
        if not leads_in:
            yield _opening(section, offer, _owner(section, offer, owners))
    for entry in owners:
        has_a_game = any(_owner(section, offer, [entry]) for offer in offers)
        if not has_a_game and (opening := _of_any_game(section, entry)):
            yield opening


def once_each(openings: Iterable[Opening]) -> Iterator[Opening]:
    """Without the lists that an issue gives again, perhaps under a shorter name."""
    seen: set[object] = set()
    for opening in openings:
        game = title_key(opening.game_type or "")
        key = (opening.name, opening.zine, game[:6] if opening.signed_up else game, opening.signed_up, opening.wanted)
        if key not in seen:
            yield opening
        if opening.confidence >= BELIEVED:
            seen.add(key)


def _offers(section: Tagged) -> list[_Offer]:
    """Each game, with the particulars in its sentence and in those that follow it."""
    offers: list[_Offer] = []
    for game in section.of(Tag.GAME):
        if _is_a_game(game) and not (offers and _is_an_aside(section, offers[-1].game, game)):
            offers.append(_Offer(game))
    for particular in filter(lambda each: _is_borne_out(section, each), section.of(*_PARTICULARS)):
        for offer in _offers_meant(section, particular, offers):
            offer.particulars.append(particular)
    merged: list[_Offer] = []
    for offer in offers:
        same = (other for other in merged if _is_said_again(section, other.game, offer.game))
        if earlier := next(same, None):
            earlier.particulars += offer.particulars
        else:
            merged.append(offer)
    return merged


def _is_borne_out(section: Tagged, particular: Field) -> bool:
    """In a sentence of prose, a name is a player's and a number is of places only if the sentence speaks of those."""
    start, end = section.unit(particular, Break.SENTENCE)
    cues = section.cues(start, end)
    if particular.tag not in (Tag.PLAYER, Tag.WANTED) or (section.small_words(start, end) < 5 and "full" not in cues):
        return "standby" not in cues
    if particular.tag is Tag.WANTED:
        return bool(cues & {"need", "seat", "open"}) or " more" in section.flow.text[particular.end : end][:20]
    several = sum(start <= player.start < end for player in section.of(Tag.PLAYER)) > 1
    return not cues & {"full", "standby"} and (several or bool(cues & {"signed", "list", "need"}))


def _is_a_game(game: Field) -> bool:
    words = _game(game)
    is_a_heading = not cues_in(words).isdisjoint(_HEADINGS)
    return len(words) > 1 and len(words.split()) <= _LONGEST_GAME and not (is_function_word(words) or is_a_heading)


def _game(field: Field) -> str:
    """The kind of game, without the words of a heading or a sentence that the tagger ran into it."""
    return re.sub(
        r"(?i)^(?:the|a|playing) (?=.)|(?: game)? openings?$|(?-i: [a-z]+ player\b.*)", "", words_of(field) or ""
    )


def _heads(section: Tagged, game: Field, least: Break = Break.LINE) -> bool:
    """Whether a game is the head of an entry, and not a word in a sentence."""
    return section.leads(game, least) and not re.match(r" [a-z]", section.flow.text[game.end : game.end + 2])


def _is_an_aside(section: Tagged, last: Field, game: Field) -> bool:
    """Whether a game is only named in the description of another."""
    inside = section.between(last, game) < Break.LINE
    in_a_table = "\t" in section.flow.text[last.end : game.start] or section.kind is not Kind.OPENINGS
    return inside and not in_a_table and _heads(section, last) and not _heads(section, game, Break.CLAUSE)


def _is_said_again(section: Tagged, one: Field, other: Field) -> bool:
    first, second = title_key(one.text), title_key(other.text)
    is_part = first.startswith(second) or first.endswith(second)
    return is_part and Break.CLAUSE < section.between(one, other) < Break.LINE


def _offers_meant(section: Tagged, particular: Field, offers: list[_Offer]) -> list[_Offer]:
    before = [offer for offer in offers if offer.game.start < particular.start]
    beside = [offer for offer in offers if section.between(offer.game, particular) < Break.SENTENCE]
    if beside and particular.tag in (Tag.OPEN, Tag.FEE) and not section.leads(beside[0].game, Break.SENTENCE):
        return beside
    if before and section.between(before[-1].game, particular) < Break.SENTENCE:
        return before[-1:]
    if beside:
        return beside[:1]
    if not before:
        return []
    # A later line belongs to a game only under a heading of the game's own.
    lines = [kind for _, kind in section.breaks_in(before[-1].game.end, particular.start) if kind >= Break.LINE]
    return before[-1:] if not lines or (len(lines) < 6 and _heads(section, before[-1].game)) else []


def _owner(section: Tagged, offer: _Offer, entries: Sequence[Entry]) -> Entry | None:
    """The entry of the zine that has the opening, unless that is the zine in hand."""
    for entry in reversed(entries):
        key = entry.keys[0]
        between = section.between(key, offer.game)
        if section.kind is Kind.DIRECTORY:
            owns = entry.start <= offer.game.start < entry.end
        elif section.kind is Kind.OPENINGS:
            heads_it = section.leads(key) and key.start < offer.game.start and between < Break.LINE + entry.is_in_a_list
            is_said_of = between < Break.SENTENCE and (entry.publisher or key.start < offer.game.start)
            owns = bool(is_said_of or (heads_it and (entry.title or entry.first(Tag.PLACE))))
        else:
            owns = between < Break.LINE and key.start < offer.game.start
        if owns:
            return entry
    return None


def _opening(section: Tagged, offer: _Offer, owner: Entry | None) -> Opening:
    home = home_of(section, owner) if owner else None
    return Opening(
        _kind(section, owner),
        section.source(offer.game),
        name=name_of(owner.publisher) if owner else None,
        zine=title_of(owner.title) if owner else None,
        game_type=_game(offer.game),
        wanted=count_of(offer.first(Tag.WANTED)),
        signed_up=_signed_up(offer),
        fee=words_of(offer.first(Tag.FEE)),
        gm=name_of(offer.first(Tag.GM)),
        place=home.place if home else None,
        country=home.country if home else None,
        confidence=round(_confidence(section, offer, owner), 2),
    )


def _signed_up(offer: _Offer) -> tuple[str, ...]:
    """Full names, or surnames where the list is of those. A lone word beside full names is talk about someone."""
    names = [name for player in offer.of(Tag.PLAYER) if (name := name_of(player, surname_will_do=True))]
    full = [name for name in names if " " in name]
    surnames = [name for name in names if name not in full and not is_function_word(name) and not count(name)]
    of_surnames = len(surnames) > len(full) and not all(map(is_given, surnames))
    return tuple(dict.fromkeys(name for name in names if name in full or (of_surnames and name in surnames)))


def _kind(section: Tagged, owner: Entry | None) -> OpeningKind:
    if not owner:
        is_a_list = section.kind is Kind.OPENINGS and section.is_headed_by(_HEADINGS, section.stretch.end)
        return OpeningKind.WAITING_LIST if is_a_list else OpeningKind.NEWS
    return (
        OpeningKind.LIST
        if section.forms or (owner.is_in_a_list and section.kind is Kind.OPENINGS)
        else OpeningKind.NEWS
    )


def _confidence(section: Tagged, offer: _Offer, owner: Entry | None) -> float:
    """The tagger's belief in the game, helped by each kind of particular. Outside its section it needs them."""
    told = {each.tag for each in offer.particulars if each.confidence > 0.5}
    doubt = (1 - offer.game.confidence) * 0.6 ** len(told)
    if section.forms:
        return offer.game.confidence if owner else 0
    if (
        not _heads(section, offer.game)
        and section.sentence_cues(offer.game) & {"full", "standby"}
        and not offer.of(Tag.WANTED)
    ):
        return 0
    if section.kind is Kind.OPENINGS:
        in_section = section.stretch.chance(offer.game.start, Kind.OPENINGS)
        is_headed = section.is_headed_by(_HEADINGS, offer.game.start)
        signs = len(told) + is_headed + (is_headed and _heads(section, offer.game)) + bool(owner)
        if is_headed and _heads(section, offer.game):
            in_section = max(in_section, 0.8)
        signs += {Tag.WANTED} == told and "player" in section.sentence_cues(offer.game)
        return (1 - doubt) * (1 - (1 - in_section) * 0.5 ** len(told)) * min(1, signs / 2)
    if owner and section.kind is Kind.DIRECTORY:
        return (1 - doubt) * (1 if told else 0.7)
    # A letter's writer speaks of some other zine, and a review whose title is lost does too.
    is_own = section.kind not in (Kind.LETTER, Kind.DIRECTORY)
    needed = 2 if is_own or owner else 4
    return (1 - doubt) * min(1, (len(told - {Tag.FEE, Tag.GM}) + bool(owner)) / needed)


def _is_said(section: Tagged, said: Field, entry: Entry) -> bool:
    """Whether words that offer places are said of an entry's zine, and are not denied."""
    denied = "denial" in section.cues(max(said.start - 20, section.unit(said, Break.CLAUSE)[0]), said.start)
    is_named = bool(entry.title or section.forms or (entry.publisher and section.kind is Kind.OPENINGS))
    is_a_name = entry.title is not None and not entry.publisher and is_sure_name(entry.title.text)
    return is_named and said.start > entry.keys[0].start and not (denied or is_a_name)


def _of_any_game(section: Tagged, entry: Entry) -> Opening | None:
    """An opening that names no kind of game: a line in a list of publishers who have places, or a remark."""
    said = entry.first(Tag.OPEN)
    is_offered = section.kind is Kind.OPENINGS and bool({"open", "seat"} & section.lead_cues())
    start, end = section.unit(entry.keys[0], Break.SENTENCE)
    is_an_entry = section.small_words(max(start, entry.start), min(end, entry.end)) < 4
    is_offered = is_offered and (is_an_entry or "open" in section.cues(start, entry.keys[0].start))
    if is_offered and entry.publisher and (entry.is_in_a_list or entry.first(Tag.PLACE)):
        kind, confidence = OpeningKind.LIST, confidence_of(section, entry)
    elif (
        said
        and (entry.publisher or entry.first(Tag.ISSUE) or section.leads(entry.keys[0], Break.SENTENCE))
        and _is_said(section, said, entry)
    ):
        kind, confidence = OpeningKind.NEWS, min(confidence_of(section, entry), supported(said.confidence, entry))
    else:
        return None
    home = home_of(section, entry)
    return Opening(
        kind,
        section.source(entry.keys[0]),
        name=name_of(entry.publisher),
        zine=title_of(entry.title),
        wanted=count_of(entry.first(Tag.WANTED)),
        fee=words_of(entry.first(Tag.FEE)),
        place=home.place,
        country=home.country,
        confidence=round(confidence, 2),
    )
