"""The whole archive as one JSON object."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TextIO

import msgspec

from corpus.catalogue import Catalogue, Issue
from corpus.folder import Folder
from dipzine.exports.records import record_sections
from dipzine.queries.issues import all_issues
from dipzine.queries.reviews import reviews, upheld


def as_json(value: object, indent: int | None = None) -> str:
    """The value as JSON in pure ASCII, so that no console's encoding or control codes can spoil it."""
    return json.dumps(msgspec.to_builtins(value), indent=indent).replace("\x7f", "\\u007f")


def write_json(stream: TextIO, folder: Folder) -> None:
    """Write the archive an entry at a time, since a large one's text does not fit in memory."""
    with folder.catalogue() as catalogue:
        reviewed = reviews(folder)
        games = map(catalogue.game, sorted(catalogue.game_keys()))
        sections: dict[str, Iterable[object]] = {
            "issues": (_with_pages(catalogue, issue) for issue in all_issues(folder)),
            "games": (replace(game, findings=upheld(game.findings, reviewed)) for game in games),
            "findings": upheld(catalogue.findings(), reviewed),
            **record_sections(folder),
        }
        for place, (key, entries) in enumerate(sections.items()):
            stream.write(f'{"," if place else "{"}\n"{key}": [')
            for count, entry in enumerate(entries):
                stream.write(f"{',' if count else ''}\n{as_json(entry)}")
            stream.write("\n]")
    stream.write("\n}\n")


def _with_pages(catalogue: Catalogue, issue: Issue) -> dict[str, Any]:
    pages = [{"text": page.text, "origin": page.origin, "failure": page.failure} for page in catalogue.pages(issue.id)]
    return {**msgspec.to_builtins(issue), "pages": pages}
