"""The kinds of record that the archivist can hide, and the words by which each is known again."""

from dipzine.queries.doubts import in_words
from extract.records.kinds import Article, ListEntry, Opening, Placing, Publisher, Rating, Role, Sighting, Winner

Record = Publisher | Opening | Placing | ListEntry | Article | Rating | Winner | Sighting

# By the archivist's word for each: its field of `Records`, and its class.
KINDS: dict[str, tuple[str, type[Record]]] = {
    "publisher": ("publishers", Publisher),
    "opening": ("openings", Opening),
    "poll": ("polls", Placing),
    "list": ("lists", ListEntry),
    "article": ("articles", Article),
    "rating": ("ratings", Rating),
    "winner": ("winners", Winner),
    "mention": ("sightings", Sighting),
}


def record_words(record: Record) -> str:
    """What a record says, as a sentence with no full stop."""
    match record:
        case Article():
            return f"{record.title} is an article"
        case Rating():
            return f"{record.name} is rated {record.score:g}"
        case Winner():
            return f"{record.name} won {record.game}"
        case Sighting(role=Role.MENTIONED | Role.POSSIBLE):
            return f"{record.name} is mentioned"
        case Sighting():
            return f"{record.name} is named as “{record.role}”"
    return in_words(record)
