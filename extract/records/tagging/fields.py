"""Tags the fields in a section: names, titles, places, dates, kinds of game and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from extract.records.tagging.field_features import field_features
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.models import Model, model
from extract.records.tagging.passages import Passage
from extract.records.tagging.tokens import tokenise

_FAINT = 0.2


@dataclass(frozen=True, slots=True)
class Field:
    """Characters `start` to `end` of the issue's text, on one line. `confidence` is the mean over its words."""

    tag: Tag
    start: int
    end: int
    text: str
    confidence: float


def find_fields(text: str, passages: Sequence[Passage], kind: Kind, tagger: Model | None = None) -> list[Field]:
    """The fields in some passages of a text, which are in a section of this kind."""
    tokens = tokenise(passages)
    if not tokens:
        return []
    tagger = tagger or model("fields")
    labels = tagger.label(field_features(tokens, kind))
    if kind is Kind.OPENINGS:
        # The players and places around a faint game will say whether it is one.
        faint = (at for at, label in enumerate(labels) if label == Tag.NONE and tokens[at].word.is_capitalised)
        for at in [at for at in faint if tagger.chance(Tag.GAME, at) > _FAINT]:
            labels[at] = Tag.GAME
    fields = []
    for label, group in groupby(range(len(tokens)), key=labels.__getitem__):
        places = [at for at in group if not tokens[at].word.form.isspace()]
        if label != Tag.NONE and places:
            start, end = tokens[places[0]].start, tokens[places[-1]].end
            confidence = sum(tagger.chance(label, at) for at in places) / len(places)
            fields.append(Field(Tag(label), start, end, " ".join(text[start:end].split()), confidence))
    return fields
