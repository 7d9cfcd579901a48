"""Tags the fields in a section: names, titles, places, dates, kinds of game and the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from extract.records.tagging.field_features import field_features
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.models import Model, model
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import tokenise

# A section is searched for faint signs of its own fields. What stands around them will say whether they are real.
_SOUGHT = {
    Kind.DIRECTORY: (Tag.TITLE, Tag.PUBLISHER, Tag.PLACE, Tag.DATE),
    Kind.ARTICLE: (Tag.TITLE,),
    Kind.LETTER: (Tag.TITLE,),
    Kind.NOTICE: (Tag.TITLE,),
    Kind.OPENINGS: (Tag.GAME, Tag.PLAYER, Tag.WANTED, Tag.TITLE, Tag.PUBLISHER),
}
_FAINT = 0.2


@dataclass(frozen=True, slots=True)
class Field:
    """Characters `start` to `end` of the issue's text, on one line. `confidence` is the mean over its words."""

    tag: Tag
    start: int
    end: int
    text: str
    confidence: float


def overlapping(fields: Iterable[Field], start: int, end: int) -> list[Field]:
    return [field for field in fields if field.start < end and field.end > start]


def find_fields(text: str, passages: Sequence[Passage], kind: Kind, tagger: Model | None = None) -> list[Field]:
    """The fields in some passages of a text, which are in a section of this kind."""
    tokens = tokenise(passages)
    if not tokens:
        return []
    tagger = tagger or model("fields")
    labels = tagger.label(field_features(tokens, kind))
    for at in [at for at, label in enumerate(labels) if label == Tag.NONE and tokens[at].word.shape != "xx"]:
        chance, tag = max(((tagger.chance(tag, at), tag) for tag in _SOUGHT.get(kind, ())), default=(0.0, Tag.NONE))
        if chance > _FAINT and tokens[at].word.form[0].isalnum():
            labels[at] = tag
    fields = []
    for label, group in groupby(range(len(tokens)), key=labels.__getitem__):
        places = [at for at in group if not tokens[at].word.form.isspace()]
        if label != Tag.NONE and places:
            start, end = tokens[places[0]].start, tokens[places[-1]].end
            confidence = sum(tagger.chance(label, at) for at in places) / len(places)
            fields.append(Field(Tag(label), start, end, " ".join(text[start:end].split()), confidence))
    return fields
