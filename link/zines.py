"""Which printed titles are one zine."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from extract.mastheads.titles import alike, as_title, title_key


class Titles:
    """Gives each printed title its zine's own.

    `held` has the numbers held of each zine. `named` pairs each title from a list or a sure citation with its list,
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
            self._lists[title_key(title)].update([roll] if roll else [])
        self._shown = {
            key: _cased(max(sorted(forms), key=lambda form: (not form.isupper(), forms[form])))
            for key, forms in self._forms.items()
        }
        self._shown |= {title_key(title): title for title in sorted(held)}
        for title, other in merged:
            self._adopt(title_key(other), title_key(title))
        self._join_misreadings()
        for title, former in sorted(renamed):
            self._join_renamed(title, former)
        self._by_initials: dict[str, set[str]] = defaultdict(set)
        for key, title in self._shown.items():
            self._by_initials["".join(re.findall(r"(?<![\w'’])\w", title)).lower()].add(self._root(key))

    def _root(self, key: str) -> str:
        while key in self._parents:
            key = self._parents[key]
        return key

    def _adopt(self, key: str, parent: str) -> None:
        key, parent = self._root(key), self._root(parent)
        if key != parent and frozenset((key, parent)) not in self._apart:
            self._parents[key] = parent

    def _join_misreadings(self) -> None:
        """A title is a misreading of a better attested one that is very like it."""
        keys = sorted(self._shown, key=lambda key: (key not in self._held, -self._forms[key].total(), key))
        for place, key in enumerate(keys):
            if key in self._held or key in self._parents or len(key) < 7:
                continue
            for other, _, _ in process.extract(
                key, keys[:place], scorer=Levenshtein.distance, score_cutoff=1 + (len(key) > 13)
            ):
                if (
                    alike(key, other)
                    and not self._lists[key] & self._lists[other]
                    and _series(self._shown[key]) == _series(self._shown[other])
                ):
                    self._adopt(key, other)
                    break

    def _join_renamed(self, title: str, former: str) -> None:
        """A renamed zine is one run, unless its numbers began again."""
        new, old = self._root(title_key(title)), self._root(title_key(former))
        if (new in self._shown or old in self._shown) and not self._held.get(new, set()) & self._held.get(old, set()):
            self._shown.setdefault(new, as_title(title))
            self._shown.setdefault(old, as_title(former))
            self._adopt(old, new)

    def known(self, printed: str, host: str | None = None) -> str | None:
        """The zine that a title means, if one is known. Initials need three letters, unless they are the host's."""
        key = title_key(printed)
        meant = self._by_initials.get(key, set()) if printed.isupper() else set()
        if host and self._root(title_key(host)) in meant:
            return self._shown[self._root(title_key(host))]
        if len(meant) == 1 and len(key) > 2 and not self._lists.get(key) and key not in self._held:
            return self._shown[min(meant)]
        return self._shown[self._root(key)] if key in self._shown else None

    def of(self, printed: str, host: str | None = None) -> str:
        return self.known(printed, host) or as_title(printed)

    def others(self) -> dict[str, list[str]]:
        """Each zine's other titles and misreadings."""
        found = defaultdict(list)
        for key in sorted(self._parents):
            found[self._shown[self._root(key)]].append(self._shown[key])
        return found


def _cased(title: str) -> str:
    """Short titles in capitals are initials."""
    return title if len(title.replace("&", "")) < 4 else as_title(title)


def _series(title: str) -> list[str]:
    """The numerals that tell one zine from its namesake or sequel."""
    return re.findall(r"\b(?:[IVX]+|\d+)\b", title)
