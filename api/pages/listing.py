"""A long list that can be searched, narrowed and sorted: by the server, or in a published site by listing.js."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from api.pages.visit import Part, Reply, Route, Visit
from dipzine.errors import NotFound
from dipzine.reading_room import View
from extract.mastheads.titles import unaccented

Word = str | int | None
Facets = Mapping[str, Iterable[Word]]


@dataclass(frozen=True, slots=True)
class Row:
    """One `thing` of a list. A search looks in its `words`, and a facet's menu offers its values for that facet.

    `keys` has its place in each order but the list's own. The key `letter` files it in the alphabet.
    """

    thing: Any
    words: Iterable[Word]
    facets: Facets = field(default_factory=dict)
    keys: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Filed:
    """A row, ready to be compared with what is asked. Each word of its `text` follows a space."""

    thing: Any
    text: str
    facets: dict[str, list[str]]
    keys: Mapping[str, Any]

    @classmethod
    def of(cls, row: Row) -> "_Filed":
        facets = {name: sorted({str(value) for value in values if value}) for name, values in row.facets.items()}
        said = (*filter(None, row.words), *(value for values in facets.values() for value in values))
        return cls(row.thing, "".join(dict.fromkeys(_terms(" ".join(map(str, said))))), facets, row.keys)

    @property
    def letter(self) -> str:
        initial = str(self.keys.get("letter", ""))[:1]
        return initial if "a" <= initial <= "z" else "other"


def _terms(text: str) -> list[str]:
    return [f" {word}" for word in re.findall(r"[^\W_]+", unaccented(text))]


@dataclass(frozen=True, slots=True)
class Listing:
    """`facets` and `orders` give each one's label by its name. The rows come in the first of the orders.

    The template of the page is `lists/NAME.html`, and a macro of that name in `rows.html` writes a row.
    """

    section: str
    rows: Callable[[View], Iterable[Row]]
    facets: Mapping[str, str]
    orders: Mapping[str, str]
    has_alphabet: bool = False
    # The site's section that it is in, if that is not its own.
    tab: str | None = None

    @property
    def name(self) -> str:
        return self.section.replace("-", "_")

    def routes(self) -> list[Route]:
        lettered = [(f"{self.section}/letter/{{letter}}/", self.lettered)] if self.has_alphabet else []
        paged = (f"{self.section}/page/{{number:number}}/", self.page)
        return [(f"{self.section}/", self.page), paged, (f"{self.section}/rows.json", self.index), *lettered]

    def page(self, visit: Visit, number: int = 1) -> Reply:
        asked = {name: value for name in ("q", "sort", *self.facets) if (value := visit.query.get(name, "").strip())}
        terms, chosen = _terms(asked.get("q", "")), asked.keys() & self.facets.keys()
        found = [
            row
            for row in self._filed(visit.view)
            if all(term in row.text for term in terms) and all(asked[n] in row.facets.get(n, ()) for n in chosen)
        ]
        things = [found[at].thing for at in self._in_order(found, asked.get("sort", ""))]
        return self._render(visit, Part.of(things, number, f"{self.section}/"), asked)

    def lettered(self, visit: Visit, letter: str) -> Reply:
        if not (things := [row.thing for row in self._filed(visit.view) if row.letter == letter]):
            raise NotFound("Nothing is filed under that letter.")
        return self._render(visit, Part(things, len(things), 1, 1, f"{self.section}/"), {}, letter)

    def index(self, visit: Visit) -> Reply:
        """Every row with its markup, and the rows' places in each order."""
        rows, write = self._filed(visit.view), getattr(visit.macros("rows.html"), self.name)
        index = {
            "rows": [
                {"html": " ".join(write(row.thing).split()), "text": row.text, "facets": row.facets} for row in rows
            ],
            "orders": {name: self._in_order(rows, name) for name in self.orders},
        }
        return Reply(json.dumps(index, ensure_ascii=False, separators=(",", ":")), "application/json")

    def _filed(self, view: View) -> list[_Filed]:
        return view.kept(f"list of {self.section}", lambda: list(map(_Filed.of, self.rows(view))))

    def _in_order(self, rows: Sequence[_Filed], order: str) -> list[int]:
        places = list(range(len(rows)))
        return sorted(places, key=lambda at: rows[at].keys[order]) if order in list(self.orders)[1:] else places

    def _render(self, visit: Visit, part: Part[Any], asked: Mapping[str, str], letter: str | None = None) -> Reply:
        rows = self._filed(visit.view)
        counts = {name: Counter(value for row in rows for value in row.facets.get(name, ())) for name in self.facets}
        letters = (
            {row.letter for row in rows} if self.has_alphabet and (letter or part.last > 1) and not asked else set()
        )
        return visit.render(
            f"lists/{self.name}.html",
            section=self.tab or self.section,
            listing=self,
            part=part,
            total=len(rows),
            asked=asked,
            onward=f"?{urlencode(asked)}" if asked else "",
            choices={name: sorted(own.items(), key=lambda each: unaccented(each[0])) for name, own in counts.items()},
            letters=sorted(letters, key=lambda each: (len(each), each)),
            letter=letter,
        )
