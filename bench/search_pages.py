"""Generated issues for the search benchmark, written straight into an archive's catalogue.

Words follow Zipf's law: common English, the hobby's terms, and then 100,000 invented words. One word in forty has a
slip of OCR, so the vocabulary keeps growing as a real archive's does. People, games and press are on the pages too.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from corpus.catalogue import Catalogue, PageText
from dipzine.keys import key_of
from extract.records.kinds import Content, Press, Role, Sighting
from extract.source import IssueRef, Source
from ingest.pages import Origin
from replay.history import Game, Stop

PAGES_AN_ISSUE, ISSUES_A_ZINE, WORDS_A_PAGE = 20, 25, 480
_COMMON = (
    "the a of to and in f is i that it s for you be with on as this have not are but will was by if from or at my all "
    "game he we an can one so has no issue orders move spring fall england france russia turkey germany italy austria "
    "player support rules house press deadline retreat build convoy alliance"
)
_GIVEN = "Allan Brenda Colin Doris Edgar Frances Gordon Helen Ivan Janet Keith Laura Martin Nora Oscar Paula"
_SLIPS = {"e": "coa", "a": "eos", "o": "ec0", "i": "l1t", "l": "i1t", "t": "lf", "n": "mur", "h": "bk", "s": "5a"}


@dataclass(frozen=True, slots=True)
class GeneratedPage:
    text: str
    names: list[str]
    game: str | None
    kind: str


class InventedZines:
    """The same words, people and issues on every run."""

    def __init__(self) -> None:
        self._chance = random.Random(0)
        invented = dict.fromkeys(self._invent(1 + (rank > 300) + (rank % 3 == 0)) for rank in range(130_000))
        self.words = list(dict.fromkeys([*_COMMON.split(), *invented]))[:100_000]
        self.people = [f"{self._chance.choice(_GIVEN.split())} {self._invent(3).title()}" for _ in range(6000)]
        self._words, self._shares = np.array(self.words, dtype=object), np.cumsum(1 / np.arange(2, len(self.words) + 2))

    def _invent(self, syllables: int) -> str:
        starts = [*"bcdfghklmnprstvwtsrn", "th", "st", "ch", "br", "pl"]
        parts = (starts, [*"aeiouaee", "ea", "ou"], [*"nrlstdm", "", "", "", "ng"])
        return "".join(self._chance.choice(part) for _ in range(syllables) for part in parts)

    def zine(self, issue: int) -> str:
        return f"{self.words[2000 + issue // ISSUES_A_ZINE].title()} Gazette"

    def ref(self, issue: int) -> IssueRef:
        zine, number = divmod(issue, ISSUES_A_ZINE)
        return IssueRef(self.zine(issue), str(number + 1), 1965 + zine * 7 % 35 + number // 12, number % 12 + 1)

    def pages(self, issue: int) -> Iterator[GeneratedPage]:
        chance, zine = random.Random(issue), issue // ISSUES_A_ZINE
        draws = np.random.default_rng(issue).random((PAGES_AN_ISSUE, WORDS_A_PAGE)) * self._shares[-1]
        # A zine has its own circle, and a few people are known everywhere.
        circle = [*self.people[:10], *random.Random(zine).sample(self.people, 50)]
        for number, words in enumerate(self._words[np.searchsorted(self._shares, draws)].tolist()):
            names = chance.sample(circle, 4)
            for at, name in enumerate(names):
                words[at * 100] = name
            for at in chance.sample(range(WORDS_A_PAGE), WORDS_A_PAGE // 40):
                place = chance.randrange(len(word := words[at]))
                words[at] = word[:place] + chance.choice(_SLIPS.get(word[place], "aeinrt")) + word[place + 1 :]
            text = "\n".join(" ".join(words[at : at + 12]) for at in range(0, WORDS_A_PAGE, 12))
            game = f"{1965 + zine % 35}{chr(65 + zine // 35 % 26)}{chr(65 + number)}" if number < 8 else None
            yield GeneratedPage(text, names, game, "report" if game else "press" if number < 10 else "article")

    def put_issue(self, catalogue: Catalogue, issue: int) -> tuple[str, list[tuple[str, Stop]]]:
        id, file, pages = key_of(issue), f"issue-{issue}.txt", list(enumerate(self.pages(issue), 1))
        catalogue.put_document(id, file, id, [PageText(n, id, n, Origin.OCR, None, page.text) for n, page in pages])
        catalogue.identify({id: self.ref(issue)}, {})
        facts = chain(
            (("contents", "", Content(n, page.kind)) for n, page in pages),
            (("press", "", Press(n, 0, 1000)) for n, page in pages if page.kind == "press"),
            (
                ("sightings", name.split()[1].lower(), Sighting(name, Role.MENTIONED, Source(file, id, n, 1)))
                for n, page in pages
                for name in page.names
            ),
        )
        catalogue.facts.put(id, id, facts)
        return id, [(p.game, Stop(self.zine(issue), None, None, Source(file, id, n, 1))) for n, p in pages if p.game]

    def fill(self, catalogue: Catalogue, pages: int) -> None:
        trails: dict[str, list[Stop]] = {}
        for issue in range(pages // PAGES_AN_ISSUE):
            for game, stop in self.put_issue(catalogue, issue)[1]:
                trails.setdefault(game, []).append(stop)
        for game, trail in trails.items():
            catalogue.put_game(game, game, Game(game, trail=tuple(trail)))
