"""Issues of zines that are named in running text, and zines that changed their titles."""

import re
from collections.abc import Iterator

from extract.game_ids import find_ids
from extract.parsing.flow import Flow
from extract.records.kinds import Citation, Renaming
from extract.records.names import is_sure_name, is_title, title_after, title_before
from extract.records.numbers import read_run

_NUMBERS = r"\d{1,3}(?:\.5|[a-c]\b)?(?:(?:-|, | and | & )#?\d{1,3}(?![\d.]?\d| [a-z]*[A-Z]))*(?!\w|[.,/]\d)"
_VOLUME = r"(?:Vol(?:ume|\.)? ?[IVX\d]{1,4},? )?"
_SIGNED = re.compile(rf",?\s(?P<run>{_VOLUME}(?:#(?:'s)? ?|(?:[Nn]umbers?|[Nn]os?\.|[Ii]ssues?)\s#?){_NUMBERS})")
_TURNED = re.compile(rf"\b(?P<run>(?:[Ii]ssues?|[Nn]umbers?)\s#?{_NUMBERS})\sof\s(?=[A-Z])")
_BARE = re.compile(r"(?<=[A-Za-z!.])\s(?P<run>\d{1,3})(?=\s[a-z]|[.,;)](?!\d))")
_LEADS_IN = re.compile(r"(?i)\b(?:in|from|see|of|cf\.?|reprinted|per|read|to)\s+[(\"“]?$")
_NOT_A_ZINE = re.compile(
    r"(?i)\b(?:game|games|apt|apartment|box|room|rm|flat|rule|rules|question|chapter|part|page|section|table"
    r"|map|survey|poll|quiz|puzzle|problem|chess"
    r"|r\.? ?r|det|st|street|ave|avenue|road|rd|drive|blvd|park|visit|round|board|note|item|example|figure"
    r"|diagram|variant|issue|vol|volume|answer|player)\.?$"
)
_RENAMED = re.compile(
    r"\s(?:(?:has been|was|is|will be) (?:renamed|retitled)|(?:has )?changed its (?:name|title) to|is now "
    r"(?:called|titled))\s"
)
_FORMERLY = re.compile(r" ?[(,] ?(?:formerly|previously)(?: called| titled)? ")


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
            run = read_run(match["run"]) if is_title(title) and not _NOT_A_ZINE.search(title) else None
            lead = before.removesuffix(title) if pattern is not _TURNED else "of "
            if not run or len(run.issues) > 30 or lead.endswith("formerly ") or any(find_ids(title)):
                continue
            sure = pattern is not _BARE and bool(_LEADS_IN.search(lead)) and not is_sure_name(title) and len(title) > 3
            found += [Citation(title, number, sure, flow.source(*match.span("run"))) for number in run.issues]
    return found


def _own_words(title: str) -> str:
    """Without the sentence's other capitals: `Lee's Title`, `Ann Lee in TITLE`."""
    title = re.split(r"(?<=\w\w)['’]s (?=[A-Z]{2}|The )| in (?=[A-Z])", title)[-1]
    if owned := re.fullmatch(r"(.+?)['’]s (.+)", title):
        title = owned[2] if is_sure_name(" ".join(owned[1].split()[-2:])) else title
    shouted = re.search(r"(?:\b[A-Z][A-Z'&!.-]*(?: '?|$))+$", title)
    return shouted[0] if shouted and len(shouted[0]) > 3 else title


def find_renamings(flow: Flow) -> Iterator[Renaming]:
    text = flow.text
    for pattern in (_RENAMED, _FORMERLY):
        for match in pattern.finditer(text):
            around = text[max(0, match.start() - 90) : match.end() + 90]
            first, second = (
                _own_words(title_before(text[max(0, match.start() - 90) : match.start()])),
                title_after(text[match.end() : match.end() + 90]),
            )
            if is_title(first) and is_title(second) and not any(find_ids(around)) and not is_sure_name(first):
                zine, former = (second, first) if pattern is _RENAMED else (first, second)
                yield Renaming(zine, former, flow.source(*match.span()))
