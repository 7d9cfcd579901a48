"""Everything that one file says about games."""

import re
from collections.abc import Mapping, Sequence

from extract.columns import unfolded, unruled
from extract.counts import find_counts
from extract.flow import Flow
from extract.notices import find_notices
from extract.records.rosters import find_rosters
from extract.reports import find_reports
from extract.source import FileRef
from extract.statements import GameStatements
from extract.vocabulary import Role, vocabulary
from ingest.pages import Page

_KEY = re.compile(r"\b([A-Z][A-Za-z]{1,3}) ?= ?([A-Z][a-z]+(?:[ -](?:of )?[A-Z][a-z]+){0,2})")


def read_games(
    pages: Sequence[Page], file: FileRef, abbreviations: Mapping[str, str] | None = None, *, all_reports: bool = False
) -> GameStatements:
    """With `all_reports`, any orders under a power are a report, as in a file that a GM has typed for checking."""
    flow = Flow(pages, file)
    words = vocabulary(_printed_key(flow.text) | dict(abbreviations or {}))
    flow = unfolded(unruled(flow), words)
    placed = find_reports(flow, words, all_reports=all_reports)
    notices = find_notices(flow, words, placed)
    return GameStatements(
        reports=tuple(p.report for p in placed),
        mentions=notices.mentions,
        endings=notices.endings,
        errata=notices.errata,
        counts=tuple(find_counts(flow, words, placed)),
        rosters=tuple(find_rosters(flow, words)),
    )


def _printed_key(text: str) -> dict[str, str]:
    """Abbreviations that the issue explains itself, as in "NOS = North Sea"."""
    words = vocabulary()
    key = {}
    for form, name in _KEY.findall(text):
        code = words.best(name, Role.PLACE, 0) if len(name) > 3 else None
        if (
            code
            and words.exact(form.lower()).keys() <= {Role.PLACE}
            and words.exact(form.lower()).get(Role.PLACE) != {code: 0}
        ):
            key[form] = code
    return key
