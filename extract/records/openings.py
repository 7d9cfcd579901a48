"""Game openings: a zine's own waiting lists, and those that it reports of other zines."""

import re
from collections.abc import Iterable, Iterator, Sequence

from extract.mastheads.titles import title_key
from extract.records.entries import Entry
from extract.records.kinds import BELIEVED, Opening, OpeningKind
from extract.records.names import is_sure_name
from extract.records.offers import GAME_START, HEADINGS, Offer, find_offers, heads
from extract.records.places import Whereabouts
from extract.records.publishers import home_of
from extract.records.support import UNSUPPORTED, confidence_of, is_called_a_zine, is_offered
from extract.records.tagged import Break, Tagged
from extract.records.tagging.fields import Field, overlapping
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.words import cues_in
from extract.records.values import count_of, game_of, name_of, title_of, words_of

# The heading of a game that has begun gives its number, or a blank for it, after its title.
_BEGUN = re.compile(r"[^\n:]{0,50}: ?(?:19|20)\d\d ?[A-Z?]")
_FILLED = re.compile(
    r"(?i)[^\n:]{0,45}:(?:\s*(?:full|filled|closed)\b"
    r"|(?:[^\n]|\n(?!\n)){0,260}?\b(?:game (?:(?:is )?(?:now )?f[ui]ll|start!)|it filled)"
    r"|[^\n.]{0,30}\n+(?:austria|england|france|germany|italy|russia|turkey)\b)|(?: opening| game)? is (?:now )?f[ui]ll"
)
_LEAD = 500


def find_openings(section: Tagged, entries: Sequence[Entry]) -> Iterator[Opening]:
    if section.kind in (Kind.POLL, Kind.ADDRESSES):
        return
    owners = [entry for entry in entries if section.kind is not Kind.MASTHEAD]
    owned = [(offer, _owner(section, offer, owners)) for offer in find_offers(section)]
    listed_from = next((entry.start for entry in owners if _is_an_entry(section, entry) and entry.publisher), 0)
    for offer, owner in owned:
        # A game in the sentence that leads into a list of publishers is theirs, and not this zine's.
        leads_in = 0 < listed_from - offer.game.start < _LEAD and not offer.told & {Tag.PLAYER, Tag.WANTED}
        if owner or heads(section, offer.game) or not leads_in:
            yield _opening(section, offer, owner)
    for entry in owners:
        if all(owner is not entry for _, owner in owned) and (opening := _of_any_game(section, entry)):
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


def _is_an_entry(section: Tagged, entry: Entry) -> bool:
    """Whether a publisher stands in a list, with a title or an address or among others, and not in a sentence."""
    start, end = section.unit(entry.keys[0], Break.CLAUSE)
    has_more = len(entry.keys) == 2 or entry.first(Tag.PLACE) or entry.first(Tag.FEE)
    is_bare = section.small_words(max(start, entry.start), min(end, entry.keys[-1].end + 12)) < 2
    is_first = section.small_words(max(start, entry.start), entry.keys[0].start) == 0 or section.leads(entry.keys[0])
    return entry.is_a_row or (is_bare and is_first and entry.is_in_a_list and bool(entry.publisher and has_more))


def _owner(section: Tagged, offer: Offer, entries: Sequence[Entry]) -> Entry | None:
    """The entry of the zine that has the opening, unless that is the zine in hand."""
    if section.kind is Kind.DIRECTORY:
        return next((entry for entry in entries if entry.start <= offer.game.start < entry.end), None)
    if section.kind is Kind.OPENINGS and heads(section, offer.game) and offer.of(Tag.PLAYER):
        return None
    return next((entry for entry in reversed(entries) if _owns(section, entry, offer)), None)


def _owns(section: Tagged, entry: Entry, offer: Offer) -> bool:
    """Designers, GMs and players are named beside games too, so a name alone owns only what it is said to open."""
    key = entry.keys[0]
    between, comes_first = section.between(key, offer.game), key.start < offer.game.start
    if section.kind is Kind.OPENINGS and _is_an_entry(section, entry):
        return entry.start <= offer.game.start < entry.end and between < Break.PARAGRAPH
    if len(entry.keys) == 2 and entry.title and entry.title.confidence > 0.5 and not offer.of(Tag.PLAYER):
        return between < (Break.LINE if comes_first else Break.SENTENCE)
    said = any(key.end <= cue.start < key.end + 60 for cue in offer.of(Tag.OPEN))
    is_a_zine = entry.title and (is_called_a_zine(section, entry.title) or _stands_out(section, key))
    return comes_first and between < Break.SENTENCE and said and bool(is_a_zine or entry.first(Tag.PLACE))


def _stands_out(section: Tagged, title: Field) -> bool:
    """Whether a title starts a sentence, and is not just its first word or two."""
    is_plain = section.common_words.issuperset(title.text.lower().split()) and not title.text.isupper()
    return section.leads(title, Break.SENTENCE) and title.confidence > 0.7 and not is_plain


def _opening(section: Tagged, offer: Offer, owner: Entry | None) -> Opening:
    home = home_of(section, owner) if owner else Whereabouts()
    return Opening(
        _kind(section, offer, owner),
        section.source(offer.game),
        name=name_of(owner.publisher) if owner else None,
        zine=title_of(owner.title) if owner else None,
        game_type=game_of(offer.game),
        wanted=count_of(offer.first(Tag.WANTED)),
        signed_up=offer.signed_up,
        fee=words_of(offer.first(Tag.FEE)),
        gm=name_of(offer.first(Tag.GM)),
        place=home.place,
        country=home.country,
        confidence=round(_confidence(section, offer, owner), 2),
    )


def _kind(section: Tagged, offer: Offer, owner: Entry | None) -> OpeningKind:
    if owner:
        is_listed = section.forms or (section.kind is Kind.OPENINGS and _is_an_entry(section, owner))
        return OpeningKind.LIST if is_listed else OpeningKind.NEWS
    is_headed = section.kind is Kind.OPENINGS and section.is_headed_by(HEADINGS, offer.game.start)
    return OpeningKind.WAITING_LIST if is_headed else OpeningKind.NEWS


def _confidence(section: Tagged, offer: Offer, owner: Entry | None) -> float:
    """The tagger's belief in the game, helped by each kind of particular. Outside its section it needs them."""
    game, told = offer.game, offer.told
    if section.forms:
        return game.confidence if owner else 0
    if section.is_in_a_row(game):
        return game.confidence
    is_closed = section.sentence_cues(game) & {"full", "standby"} and not (heads(section, game) or Tag.WANTED in told)
    above = section.flow.text[max(0, game.start - 80) : game.start].rstrip("\n ").rpartition("\n")[2]
    has_started = GAME_START.match(above) and Tag.WANTED not in told
    is_filled = _FILLED.match(section.flow.text, game.end)
    if is_closed or has_started or is_filled or _BEGUN.match(section.flow.text, section.unit(game, Break.LINE)[0]):
        return 0
    if not told and not cues_in(game.text) & {"diplomacy", "variant"} and _is_unlike_an_offer(section, game, owner):
        return UNSUPPORTED
    belief = 1 - (1 - game.confidence) * 0.6 ** len(told)
    if section.kind is Kind.OPENINGS:
        return belief * _as_a_waiting_list(section, offer, owner)
    if owner and section.kind is Kind.DIRECTORY:
        is_a_zine = confidence_of(section, owner) > UNSUPPORTED
        return belief * (1 if (told - {Tag.PLAYER} or is_offered(section, owner)) and is_a_zine else UNSUPPORTED)
    # A letter's writer speaks of some other zine, and so does a review whose title is lost.
    needed = 2 if owner or section.kind not in (Kind.LETTER, Kind.DIRECTORY) else 4
    return belief * min(1, (len(told - {Tag.FEE, Tag.GM}) + bool(owner)) / needed)


def _is_unlike_an_offer(section: Tagged, game: Field, owner: Entry | None) -> bool:
    """Whether a game with no particulars is faint and another zine's, or is under a heading of another kind."""
    above = [passage for passage in section.stretch.passages if passage.end <= game.start][-1:]
    headings = (
        each for each in above if each.text.endswith(":") and not overlapping(section.fields, each.start, each.end)
    )
    return (bool(owner) and game.confidence < 0.8) or any(not cues_in(each.text) & HEADINGS for each in headings)


def _as_a_waiting_list(section: Tagged, offer: Offer, owner: Entry | None) -> float:
    """Two signs make a waiting list: a heading, a place at the head of an entry, a publisher, or any particular."""
    game, told = offer.game, offer.told
    is_headed = section.is_headed_by(HEADINGS, game.start)
    is_described = section.flow.text[game.end : game.end + 1] == ":" or cues_in(game.text) & {"diplomacy", "variant"}
    is_an_entry = is_headed and heads(section, game) and bool(is_described or told)
    asks_for_players = Tag.WANTED in told and "player" in section.sentence_cues(game)
    is_owned = bool(owner and (told or is_offered(section, owner) or cues_in(game.text) & {"diplomacy", "variant"}))
    signs = len(told) + is_headed + is_an_entry + is_owned + asks_for_players
    in_section = max(section.stretch.chance(game.start, Kind.OPENINGS), 0.9 * is_an_entry)
    return (1 - (1 - in_section) * 0.5 ** len(told)) * min(1, signs / 2)


def _of_any_game(section: Tagged, entry: Entry) -> Opening | None:
    """An opening that names no kind of game: a line in a list of publishers who have places, or a remark."""
    said = entry.first(Tag.OPEN)
    if entry.publisher and _is_offered(section, entry):
        kind, confidence = OpeningKind.LIST, confidence_of(section, entry)
    elif said and not entry.first(Tag.FOLDED) and _is_said_of(section, said, entry):
        kind, confidence = OpeningKind.NEWS, min(confidence_of(section, entry), 1 - (1 - said.confidence) * 0.7)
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


def _is_offered(section: Tagged, entry: Entry) -> bool:
    """Whether a publisher is in a list of those who have places, or in a series in a sentence that says so."""
    start, end = section.unit(entry.keys[0], Break.SENTENCE)
    named = [field for field in section.of(Tag.PUBLISHER) if start <= field.start < end]
    in_a_series = len(named) > 2 and bool(section.cues(start, named[0].start) & {"open", "seat"})
    return in_a_series or (_is_an_entry(section, entry) and is_offered(section, entry))


def _is_said_of(section: Tagged, said: Field, entry: Entry) -> bool:
    """Whether words that offer places are said of an entry's zine, and are not denied."""
    is_denied = "denial" in section.cues(max(said.start - 20, section.unit(said, Break.CLAUSE)[0]), said.start)
    if is_denied or said.start < entry.keys[0].start or section.flow.text.startswith(" list", said.end):
        return False
    if section.kind is Kind.DIRECTORY:
        return bool(section.forms or (entry.title and (entry.publisher or not is_sure_name(entry.title.text))))
    is_the_subject = said.start - entry.keys[-1].end < 90 and section.between(entry.keys[-1], said) < Break.SENTENCE
    return is_the_subject and bool(entry.title and (entry.publisher or _stands_out(section, entry.title)))
