"""Which printed titles are one zine."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from extract.mastheads.titles import SMALL_WORDS, alike, as_title, title_key, title_words

# A clipped word keeps at least this much.
_LEAST_LETTERS = 4


class Titles:
    """Gives each printed title its zine's own.

    `held` has the numbers held of each zine. `named` pairs each title that is surely a zine's with its list,
    if it has one: two titles in one list are two zines, however alike. `renamed` and `merged` pair a title with a
    former or other one; `apart` has pairs that the archivist keeps apart.
    """

    def __init__(
        self,
        held: Mapping[str, Set[str]],
        named: Iterable[tuple[str, str | None]],
        renamed: Iterable[tuple[str, str]] = (),
        merged: Sequence[tuple[str, str]] = (),
        apart: Iterable[tuple[str, str]] = (),
    ) -> None:
        self._held = {title_key(title): numbers for title, numbers in held.items()}
        self._apart = {frozenset(map(title_key, pair)) for pair in apart}
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        self._lists: dict[str, set[str]] = defaultdict(set)
        self._parents: dict[str, str] = {}
        for title, roll in [*named, *((title, None) for pair in merged for title in pair)]:
            self._forms[title_key(title)][title] += 1
            if roll:
                self._lists[title_key(title)].add(roll)
        self._shown = {key: _best_form(forms) for key, forms in self._forms.items()}
        self._shown |= {title_key(title): title for title in (*(title for title, _ in merged), *sorted(held))}
        for title, other in merged:
            self._adopt(title_key(other), title_key(title))
        self._join_misreadings()
        self._join_short_forms()
        for title, former in sorted(renamed):
            self._join_renamed(title, former)
        self._by_initials: dict[str, set[str]] = defaultdict(set)
        for key, title in self._shown.items():
            for initials in _initials(title):
                self._by_initials[initials].add(self._root(key))

    def _root(self, key: str) -> str:
        while key in self._parents:
            key = self._parents[key]
        return key

    def _adopt(self, key: str, parent: str) -> None:
        """Make one title another name for the parent's zine, unless the archivist keeps them apart."""
        key, parent = self._root(key), self._root(parent)
        if key != parent and frozenset((key, parent)) not in self._apart:
            self._parents[key] = parent

    def _join_misreadings(self) -> None:
        """Join each title to a better attested one that it is a misreading of."""
        keys = sorted(self._shown, key=lambda key: (key not in self._held, -self._forms[key].total(), key))
        for place, key in enumerate(keys):
            if key in self._held or key in self._parents or len(key) < 7:
                continue
            most_slips = 2 if len(key) > 13 else 1
            near = process.extract(key, keys[:place], scorer=Levenshtein.distance, score_cutoff=most_slips)
            if meant := next((other for other, _, _ in near if self._is_misreading(key, other)), None):
                self._adopt(key, meant)

    def _join_short_forms(self) -> None:
        """Join a clipped title (`Arkham U.`), or one that prose cuts short, to the only full one that it fits."""
        starting: dict[str, list[str]] = defaultdict(list)
        for key, title in self._shown.items():
            starting[_words(title)[0][:_LEAST_LETTERS]].append(key)
        for key, title in sorted(self._shown.items()):
            if key in self._held or key in self._parents:
                continue
            fuller = (other for other in starting[_words(title)[0][:_LEAST_LETTERS]] if self._is_short_for(key, other))
            if len(meant := {self._root(other) for other in fuller}) == 1:
                self._adopt(key, min(meant))

    def _is_short_for(self, key: str, other: str) -> bool:
        title, full = self._shown[key], self._shown[other]
        words, all_words = _words(title), _words(full)
        if len(key) >= len(other) or self._lists[key] & self._lists[other]:
            return False
        if "." in title and len(words) == len(all_words) > 1:
            return all(whole.startswith(word) for word, whole in zip(words, all_words, strict=True))
        is_clipped = all(form.isupper() for form in self._forms[key]) and len(key) == _LEAST_LETTERS
        if is_clipped and len(other) > 2 * len(key) and not self._lists[key]:
            return other.startswith(key)
        is_better_known = (
            other in self._held or self._lists[other] or self._forms[other].total() > self._forms[key].total()
        )
        return (
            bool(is_better_known)
            and not self._lists[key]
            and " ".join(all_words[: len(words)]).removesuffix("s") == " ".join(words).removesuffix("s")
            and len(key) > 3
        )

    def _is_misreading(self, key: str, other: str) -> bool:
        listed_together = self._lists[key] & self._lists[other]
        same_series = _series(self._shown[key]) == _series(self._shown[other])
        return same_series and not listed_together and alike(key, other)

    def _join_renamed(self, title: str, former: str) -> None:
        """Join a zine's two titles, unless its numbers began again."""
        new, old = self._root(title_key(title)), self._root(title_key(former))
        either_known = new in self._shown or old in self._shown
        began_again = self._held.get(new, set()) & self._held.get(old, set())
        if either_known and not began_again:
            self._shown.setdefault(new, as_title(title))
            self._shown.setdefault(old, as_title(former))
            self._adopt(old, new)

    def known(self, printed: str, host: str | None = None) -> str | None:
        """The zine that a title means, if one is known. Initials need three letters, unless they are the host's."""
        key = title_key(printed)
        meant = self._by_initials.get(key, set()) if printed.isupper() else set()
        if host and self._root(title_key(host)) in meant:
            return self._shown[self._root(title_key(host))]
        is_a_title_itself = self._lists.get(key) or key in self._held
        if len(meant) == 1 and len(key) > 2 and not is_a_title_itself:
            return self._shown[min(meant)]
        return self._shown[self._root(key)] if key in self._shown else None

    def abbreviates(self, printed: str, title: str) -> bool:
        """Whether something printed is a title's initials."""
        return printed.isupper() and title_key(printed) in _initials(title)

    def of(self, printed: str, host: str | None = None) -> str:
        """As `known`, but an unknown title stands for itself."""
        return self.known(printed, host) or as_title(printed)

    def others(self) -> dict[str, list[str]]:
        """Each zine's other titles and misreadings."""
        found = defaultdict(list)
        for key in sorted(self._parents):
            found[self._shown[self._root(key)]].append(self._shown[key])
        return found


def _best_form(forms: Counter[str]) -> str:
    """The commonest way of printing a title, in mixed case if any is. A short one in capitals stays as initials."""
    title = max(sorted(forms), key=lambda form: (not form.isupper(), forms[form]))
    return title if len(re.sub("[&!]", "", title)) < 4 else as_title(title)


def _words(title: str) -> list[str]:
    words = title_words(title) or [""]
    return words[1:] if words[0] == "the" and words[1:] else words


def _initials(title: str) -> set[str]:
    """With and without those of the small words."""
    words = re.findall(r"(?<![\w'’])\w[\w'’]*", title.lower())
    return {"".join(word[0] for word in words if word not in left_out) for left_out in ((), ("the",), SMALL_WORDS)}


def _series(title: str) -> list[str]:
    """The numerals that tell one zine from its namesake or sequel."""
    return re.findall(r"\b(?:[IVX]+|\d+)\b", title)
