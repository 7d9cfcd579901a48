"""People's names and zines' titles, told by their shape."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from nicknames import NickNamer

from extract.mastheads.titles import unaccented
from extract.records.words import one_line, table, word_list

PARTICLES = frozenset({"von", "van", "de", "der", "den", "du", "da", "di", "del", "la", "le", "ver", "ter", "st"})
SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})

_CAPITAL = "[A-ZÀ-ÖØ-ÞŁŠŽ]"
_WORD = rf"{_CAPITAL}(?:[^\W\d_]|['’](?!s\b)(?=[^\W\d_])|-(?={_CAPITAL})){{1,24}}(?![^\W_])"
_INITIAL = rf"(?:{_CAPITAL}\.|St\.|Wm\.|[A-Z](?= {_CAPITAL}))"
_GAP = r"(?: | ?\n {0,12})"
_PARTICLE = r"(?:von|van|de|der|den|du|da|di|del|la|le|ter)"
# The longest run of words that could be a name. `name_at` trims it.
NAME = (
    rf"(?<![\w'’-])(?:{_INITIAL} ?|{_WORD}{_GAP}(?:{_PARTICLE} ){{0,2}}){{1,4}}{_WORD}(?:,? (?:Jr|Sr)\b\.?"
    r"|, I{2,3}\b)?"
)
_NAME = re.compile(NAME)
_SURNAME = re.compile(rf"(?:{_PARTICLE} )?{_WORD}")
_INVERTED = re.compile(rf"(?P<last>(?:(?i:{_PARTICLE}|ver) )?{_WORD}), (?P<first>(?:{_INITIAL} ?|{_WORD} ?){{1,3}})")
_COUPLE = re.compile(rf"({_WORD}) (?:&|and) ({NAME})")
# Lon, Nap and Wes are given names as well as provinces.
_ORDER = re.compile(r"^(?:\w{3} )?[SC] (?:[AF] [A-Z]\w\w(?:-|$)|French|German|English)|^[AF] [A-Z]\w\w(?:-[A-Z]\w\w)?$")
_NEXT_IN_A_SERIES = re.compile(r"\*?(?:[,;]\s+(?:and\s+)?|\s+(?:and|&)\s+)")
_ROADS = frozenset({"St", "Ct", "Rd", "Ave", "Ln", "Dr", "Blvd", "Pl", "Cres", "Terr"})
_SMALL = word_list("small")


@cache
def _nicknames() -> dict[str, frozenset[str]]:
    """Each given name, with those that it is short for or shortened to."""
    pairs = [(full, short) for full, shorts in NickNamer().nickname_lookup.items() for short in shorts]
    related: dict[str, set[str]] = {name: set() for name in word_list("given")}
    for one, other in [*pairs, *(pair.split() for pair in table()["nicknames"])]:
        related.setdefault(one, set()).add(other)
        related.setdefault(other, set()).add(one)
    return {name: frozenset(others) for name, others in related.items() if name not in word_list("not_given")}


def is_given(word: str) -> bool:
    return unaccented(word).split("-")[0] in _nicknames()


def is_nickname(one: str, other: str) -> bool:
    return other in _nicknames().get(one, ())


def is_plain_word(word: str) -> bool:
    return word.lower().strip(".,") in word_list("not_names") and not re.fullmatch(r"[A-Z]\.", word)


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    """Whether the whole of a text is shaped like a full name."""
    if not _NAME.fullmatch(text):
        return False
    words = text.split()
    if words[-1] in _ROADS or words[-1].lower() in ("von", "van", "de") or _ORDER.search(text):
        return False
    if words[-1].istitle() and words[-1].lower() in word_list("also_surnames") and len(words) == 2:
        return is_given(words[0]) and not is_plain_word(words[0])
    return not any(is_plain_word(word) for at, word in enumerate(words) if len(word) > 1 or not at)


def is_surname(text: str) -> bool:
    return len(text) > 2 and bool(_SURNAME.fullmatch(text)) and not is_plain_word(text)


def is_sure_name(text: str) -> bool:
    """A full name that starts with a known given name or an initial."""
    return is_name(text) and (is_given(text.split()[0]) or text[1] == ".")


def name_at(text: str, at: int = 0) -> re.Match[str] | None:
    """The name that starts at an offset, without any capitalised words that follow it."""
    found = _NAME.match(text, at)
    while found and not is_name(found[0]):
        found = _NAME.match(text, at, at + len(found[0].rsplit(maxsplit=1)[0])) if len(found[0].split()) > 2 else None
    return found


def names_in(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while run := _NAME.search(text, at):
        found = name_at(text, run.start())
        if found:
            yield found
        at = found.end() if found else run.start() + len(run[0].split()[0])


def series_at(text: str, at: int) -> list[re.Match[str]]:
    """The names in a series that starts at an offset: `Ann Lee, Al Vine and Sue Roe`."""
    names = []
    while name := name_at(text, at):
        names.append(name)
        joint = _NEXT_IN_A_SERIES.match(text, name.end())
        at = joint.end() if joint else len(text)
    return names


def whole_name(text: str) -> str | None:
    """The name that a field holds, given name first: `Ann Lee`, `Lee, Ann` or `Al & Ann Lee`."""
    text = one_line(text)
    if is_name(text) or ((couple := _COUPLE.fullmatch(text)) and is_given(couple[1]) and is_name(couple[2])):
        return tidy(text)
    inverted = _INVERTED.fullmatch(text)
    turned = f"{inverted['first'].strip()} {inverted['last']}" if inverted else ""
    return tidy(turned) if is_name(turned) else None


def each_person(name: str) -> list[str]:
    """`Al & Ann Lee` as two names."""
    couple = _COUPLE.fullmatch(name)
    return [f"{couple[1]} {couple[2].split()[-1]}", couple[2]] if couple else [name]


def tidy(name: str) -> str:
    """On one line, and not in capitals."""

    def cased(word: str) -> str:
        if not word.isupper() or word.lower() in ("ii", "iii", "iv") or "." in word:
            return word
        return re.sub(r"^Mc(\w)", lambda found: "Mc" + found[1].upper(), word.title())

    return " ".join(map(cased, name.split()))


def is_title(text: str) -> bool:
    """Whether a field could be a zine's title: a few capitalised words that are not just a heading."""
    words = re.findall(r"[^\W_][\w'’]*", text)
    if not 0 < len(words) <= 9 or len(text) > 70 or re.search(r"[$£€@=%]|\d/\d", text):
        return False
    if not (words[0][0].isupper() or words[0][0].isdigit() or words[0][1:2].isupper()):
        return False
    if not {"are", "were", "following"}.isdisjoint(words):
        return False
    spelt = [word for word in words if not word[0].isdigit()]
    lower = sum(word.islower() and word not in _SMALL for word in spelt)
    return (
        any(word.lower() not in word_list("not_titles") for word in spelt)
        and len(text) > 1
        and lower * 2 < len(spelt) + 1
    )


def title_before(text: str) -> str:
    """The capitalised words with which a text ends."""
    words = text[-90:].split()
    kept: list[str] = []
    for word in reversed(words):
        bare = word.strip("\"“”'‘’(")
        stops = kept and word[-1] in ".,:;!?)" and not re.fullmatch(r"(?:[A-Z]\.)+|St\.", bare)
        if stops or bare == "I" or not (bare[:1].isupper() or bare in _SMALL or bare == "&"):
            break
        kept.insert(0, word)
        if word[0] in '"“(':
            break
    while kept and (kept[0].strip("(") in _SMALL or kept[0] in ("In", "See", "From", "And", "But", "Also", "&")):
        kept.pop(0)
    return " ".join(kept).strip('"“”(')


def title_after(text: str) -> str:
    """The capitalised words with which a text starts."""
    kept: list[str] = []
    for word in text[:90].split():
        bare = word.strip("\"“”'‘’.,;:)")
        shouted = bool(kept) and kept[0].isupper() and len(kept[0]) > 1
        fits = (
            bare.isupper() or bare == "&"
            if shouted
            else bare[:1].isupper() or (kept and (bare in _SMALL or bare == "&"))
        )
        if not fits or bare == "I" or (bare in ("in", "from", "for", "at", "is", "by", "with") and kept):
            break
        kept.append(word)
        if word[-1] in '.,;:)!?"”' and not re.fullmatch(r"(?:[A-Z]\.)+|S[Tt]\.", word):
            break
    while kept and kept[-1].strip(".,") in _SMALL | {"&"}:
        kept.pop()
    return " ".join(kept).strip('"“”.,;:)')
