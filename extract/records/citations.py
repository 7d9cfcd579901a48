"""Numbers that follow titles in running text. Whether a title is a zine's is for other evidence to say."""

import re

from extract.game_ids import find_ids
from extract.parsing.flow import Flow
from extract.records.kinds import Citation
from extract.records.names import is_sure_name, is_title, title_after, title_before
from extract.records.numbers import read_run

_NUMBERS = r"\d{1,3}(?:\.5|[a-c]\b)?(?:(?:-|, | and | & )#?\d{1,3}(?![\d.]?\d| [a-z]*[A-Z]))*(?!\w|[.,/]\d)"
_VOLUME = r"(?:Vol(?:ume|\.)? ?[IVX\d]{1,4},? )?"
_SIGNED = re.compile(rf",?\s(?P<run>{_VOLUME}(?:#(?:'s)? ?|(?:[Nn]umbers?|[Nn]os?\.|[Ii]ssues?)\s#?){_NUMBERS})")
_TURNED = re.compile(rf"\b(?P<run>(?:[Ii]ssues?|[Nn]umbers?)\s#?{_NUMBERS})\sof\s(?=[A-Z])")
_BARE = re.compile(r"(?<=[A-Za-z!.])\s(?P<run>\d{1,3})(?=\s[a-z]|[.,;)](?!\d))")


def find_citations(flow: Flow) -> list[Citation]:
    text = flow.text
    found: list[Citation] = []
    for pattern in (_SIGNED, _TURNED, _BARE):
        for match in pattern.finditer(text):
            before = " ".join(text[max(0, match.start() - 100) : match.start()].rpartition("\n\n")[2].split())
            title = (
                _own_words(title_before(before))
                if pattern is not _TURNED
                else title_after(text[match.end() : match.end() + 90].partition("\n\n")[0])
            )
            run = read_run(match["run"]) if is_title(title) else None
            lead = before.removesuffix(title) if pattern is not _TURNED else "of "
            if not run or len(run.issues) > 30 or lead.endswith("formerly ") or any(find_ids(title)):
                continue
            found += [Citation(title, number, flow.source(*match.span("run"))) for number in run.issues]
    return found


def _own_words(title: str) -> str:
    """Without the sentence's other capitals: `Lee's Title`, `Ann Lee in TITLE`."""
    title = re.split(r"(?<=\w\w)['’]s (?=[A-Z]{2}|The )| in (?=[A-Z])", title)[-1]
    if owned := re.fullmatch(r"(.+?)['’]s (.+)", title):
        title = owned[2] if is_sure_name(" ".join(owned[1].split()[-2:])) else title
    shouted = re.search(r"(?:\b[A-Z][A-Z'&!.-]*(?: '?|$))+$", title)
    return shouted[0] if shouted and len(shouted[0]) > 3 else title
