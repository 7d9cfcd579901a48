"""Whether two lists of games name the same zine."""

from rapidfuzz.fuzz import ratio

from extract.mastheads.titles import title_key, title_words

# Stricter than for mastheads, since one publisher's zines may differ by a letter.
_ALIKE = 93


def is_same_zine(one: str, other: str) -> bool:
    """Whether two titles are one zine's: as printed, misread, or as its initials."""
    keys = title_key(one), title_key(other)
    return ratio(*keys) >= _ALIKE or initials(one) == keys[1] or initials(other) == keys[0]


def initials(title: str) -> str | None:
    """The letters by which a title of three words or more may go."""
    words = title_words(title)
    return "".join(word[0] for word in words) if len(words) > 2 else None
