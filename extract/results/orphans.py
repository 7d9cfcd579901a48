"""Games that lost their zine or GM, and who took them on."""

import re
from collections.abc import Iterable, Iterator

from extract.game_facts import Carrier, Form, GameFacts
from extract.game_ids import find_ids
from extract.mastheads.titles import as_title
from extract.parsing.flow import Flow
from extract.records.names import is_sure_name, is_title, name_at, tidy, title_after
from extract.reports.prose import SENTENCE, Prose
from extract.results.outcomes import is_unsettled
from extract.statements import Account, GameName

_ORPHAN = re.compile(r"(?i)\borphan(?:s|ed)?\b")
_FROM = re.compile(r"(?i:\b(?:from|(?:fold|folding|demise|collapse) of|orphaned (?:in|by|when)))\s")
_BY = re.compile(r"(?i:\b(?:rescued|taken (?:over|on)|picked up|adopted|rehoused|run|GMed) by|placed with|goes to)\s")
_IN = re.compile(r"(?:,? (?:in|of|for)|['’]s) |,? ?\(")
_MOST_GAMES = 8


def find_orphans(flow: Flow, paragraphs: Iterable[Prose]) -> Iterator[Account]:
    """Each game that a sentence calls an orphan, with any zine that it is from and any GM who has taken it."""
    for prose in paragraphs if _ORPHAN.search(flow.text) else ():
        if prose.is_press or not prose.ids or not _ORPHAN.search(prose.text):
            continue
        for sentence in SENTENCE.finditer(prose.text.replace("\n", " ")):
            said, start = sentence[0], prose.start + sentence.start()
            ids = list(find_ids(said))
            if _ORPHAN.search(said) and not is_unsettled(said) and len(ids) <= _MOST_GAMES:
                # Two games in a sentence may have had two rescuers.
                has_one_story = len(_FROM.findall(said)) < 2 and len(_BY.findall(said)) < 2
                facts = GameFacts(carriers=tuple(_carriers(said)) if has_one_story else (), orphan=True)
                for found in ids:
                    source = flow.source(start + found.start, start + found.end)
                    yield Account(GameName(found.id), Form.NOTICE, source, facts)


def _carriers(said: str) -> Iterator[Carrier]:
    if (cue := _FROM.search(said)) and (former := _carrier(said[cue.end() :])):
        yield Carrier(former.zine, former.gm, orphaned=True, former=True)
    if (cue := _BY.search(said)) and (rescuer := _carrier(said[cue.end() :])):
        yield rescuer


def _carrier(text: str) -> Carrier | None:
    """A GM, a zine, or a GM and then their zine."""
    name = name_at(text)
    gm = tidy(name[0]) if name and is_sure_name(name[0]) else None
    link = _IN.match(text, name.end()) if name and gm else None
    title = title_after(text[link.end() :] if link else "" if gm else text)
    zine = as_title(title) if is_title(title) and not re.search(r"\d", title) else None
    return Carrier(zine, gm) if zine or gm else None
