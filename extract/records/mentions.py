"""People named in prose, and names that the page says are one person's."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from extract.parsing.flow import Flow
from extract.records.kinds import Alias, Role, Sighting
from extract.records.names import NAME, is_given, is_name, is_sure_name, names_in, tidy, whole_name
from extract.records.places import MASK, is_place, mask_contacts
from extract.records.spellings import is_common
from extract.records.tagging.tokens import english
from extract.records.words import one_line

_TURNED = r"[A-Z][\w'’-]+, [A-Z][\w'’-]+"
_SEE = re.compile(rf"(?m)^\W{{0,4}}(?P<other>{_TURNED}|{NAME})[ ,:(–—-]{{1,6}}[Ss]ee (?P<name>{_TURNED}|{NAME})")
_ALSO = re.compile(
    r",?\s\(?(?:(?:who is |is |was )?(?:a\.?k\.?a\.?|alias|(?:also|better|otherwise|formerly) known as"
    r"|n[ée]e)|(?:who )?(?:writ|play|publish)(?:es|s|ing|ed) as)\s[\"“]?"
)
_REALLY = re.compile(
    r"[\"”]?,?\s\(?(?:(?:is|was) (?:really|actually|in fact|in reality|(?:an?|the) (?:pseudonym|pen[- ]?name"
    r"|alias) (?:of|for|used by))|real name:?)\s"
)
_PSEUDONYM = re.compile(
    r"\b(?:under|using|used) the (?:pseudonym|alias|pen[- ]?name|(?:false |assumed )?name)(?: of)?\s[\"“]?"
)
_SLASHED = re.compile(
    rf"(?P<name>{NAME})/(?P<other>{NAME}), (?:the|who is|who was) (?:\w+ )?(?:game ?s?master|GM|editor"
    r"|publisher|player)\b"
)
_CHUNK = 50_000
_AROUND = 50


def find_mentions(flow: Flow, known: list[Sighting], seated: set[str]) -> list[Sighting]:
    """Names that the file's own lists give, names with a known given name, and other words that could be names."""
    text = mask_contacts(flow.text)
    spans = {(start, end): is_sure_name(text[start:end]) for start, end in _name_spans(text)}
    listed = {name for name in (*seated, *(sighting.name for sighting in known)) if " " in name}
    if spans and _any_in_doubt(text, listed, spans):
        matched = list(_listed_in(text, listed))
        covered = {at for start, end in matched for at in range(start, end)}
        spans = {span: sure for span, sure in spans.items() if sure or covered.isdisjoint(range(*span))}
        claimed = {at for span in spans for at in range(*span)}
        spans |= {span: True for span in matched if claimed.isdisjoint(range(*span))}
    seen = {(sighting.name, sighting.source.page, sighting.source.line) for sighting in known}
    common = set(re.findall(r"\b[a-z]{3,}\b", text))
    mentions = []
    for (start, end), sure in sorted(spans.items()):
        name, source = tidy(text[start:end]), flow.source(start, end)
        ordinary = [word.lower() in common for word in name.split()]
        a_town = re.search(f"{MASK}[., ]{{1,3}}$", text[max(0, start - 4) : start]) and text[end : end + 1] == ","
        if (
            (name, source.page, source.line) in seen
            or (not sure and ordinary[0])
            or (name not in listed and is_place(name))
            or (a_town and name not in listed and "," in text[start - 3 : start])
        ):
            continue
        seen.add((name, source.page, source.line))
        plain = ordinary[-1] and not is_common(name.split()[-1].lower())
        doubtful = name not in listed and (plain or name[1] == "." or text[start:end].isupper())
        role = Role.MENTIONED if sure and not doubtful else Role.POSSIBLE
        mentions.append(Sighting(name, role, source, detail=_words_around(flow, text, start, end)))
    return mentions


def _words_around(flow: Flow, masked: str, start: int, end: int) -> str:
    """A mention with a few whole words on either side, from its own page and paragraph."""
    row = flow.row_at(start)
    page_end = flow.rows[flow.row_index(start) + len(row.page.lines) - row.number].end
    first, last = max(row.page_start, start - _AROUND), min(page_end, end + _AROUND)
    before, after = masked[first:start].rpartition("\n\n")[2], masked[end:last].partition("\n\n")[0]
    before = re.sub(r"^\S*", "…", before, count=1) if len(before) == _AROUND else before
    after = re.sub(r"\S*$", "…", after, count=1) if len(after) == _AROUND else after
    return one_line(before + masked[start:end] + after)


def _any_in_doubt(text: str, names: set[str], spans: dict[tuple[int, int], bool]) -> bool:
    """Whether a listed name stands anywhere that is not yet surely a name. If not, spaCy need not be loaded."""
    flat = text.replace("\n", " ").lower()
    sure = Counter(text[start:end].replace("\n", " ").lower() for (start, end), is_sure in spans.items() if is_sure)
    return any(flat.count(name.lower()) > sure[name.lower()] for name in names)


def _name_spans(text: str) -> Iterator[tuple[int, int]]:
    """Names, without a capitalised word that only happens to come before one or to start the next line."""
    for run in names_in(text):
        words = list(re.finditer(r"\S+", run[0]))
        words = words[1:] if len(words) > 2 and words[0][0] == "Jan" and is_given(words[1][0]) else words
        first = next((word for word in words[:-1] if is_given(word[0]) or word[0].endswith(".")), words[0])
        start, end = run.start() + first.start(), run.end()
        line = text[start:end].partition("\n")[0].rstrip()
        yield start, start + len(line) if is_name(line) else end


def _listed_in(text: str, names: set[str]) -> Iterator[tuple[int, int]]:
    from spacy.matcher import PhraseMatcher

    nlp = english()
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    matcher.add("PERSON", [nlp.make_doc(name) for name in sorted(names)])
    # The tokenizer is slow on long runs with no space, which hold no name.
    flat = re.sub(r"\S{40,}", lambda run: " " * len(run[0]), text.replace("\n", " "))
    for at in range(0, len(flat), _CHUNK):
        doc = nlp.make_doc(flat[at : at + _CHUNK])
        for _, first, last in matcher(doc):
            span = doc[first:last]
            if span.text[0].isupper():
                yield at + span.start_char, at + span.end_char


def find_aliases(flow: Flow, is_press: Callable[[int], bool]) -> Iterator[Alias]:
    """What the players' press says of who is who is a joke."""
    text = flow.text
    for found in (*_SEE.finditer(text), *_SLASHED.finditer(text)):
        name, other = whole_name(found["name"]), whole_name(found["other"])
        if name and other and is_sure_name(name) and is_sure_name(other):
            yield Alias(name, other, flow.source(*found.span("other")))
    for pattern in (_ALSO, _REALLY, _PSEUDONYM):
        for cue in (cue for cue in pattern.finditer(text) if not is_press(cue.start())):
            before = re.split(r"[a-z]{2}[.!?]\s", text[max(0, cue.start() - 160) : cue.start()])[-1]
            earlier = [name for name in names_in(before) if is_sure_name(name[0]) or pattern is _REALLY]
            later = next(names_in(text[cue.end() : cue.end() + 60]), None)
            # With two people before "under the name", either could be meant.
            adjoins = earlier and (len(earlier) == 1 if pattern is _PSEUDONYM else earlier[-1].end() == len(before))
            if adjoins and later and later.start() == 0 and not text.startswith(("'s", "’s"), cue.end() + later.end()):
                pair = tidy(earlier[-1][0]), tidy(later[0])
                if pattern is not _REALLY or is_sure_name(pair[1]):
                    yield Alias(*(pair[::-1] if pattern is _REALLY else pair), flow.source(*cue.span()))
