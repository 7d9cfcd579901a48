from functools import cache
from pathlib import Path

from extract.parsing.flow import Flow
from extract.parsing.vocabulary import vocabulary
from extract.records.reader import read_records
from extract.records.rosters import find_rosters
from extract.reports.game_headings import GameHeadings
from extract.source import FileRef
from ingest.markup import read_text

# Invented issues, each in a layout of its own. The people and addresses in them are made up.
ISSUES = Path(__file__).parent / "issues"
FILE = FileRef("issue.txt", "0" * 64)


def issue(name):
    return next(ISSUES.glob(f"{name}.*")).read_text("utf-8")


@cache
def records(text):
    return read_records(read_text(text, True), FILE)


def rosters(text):
    flow = Flow(read_text(text, True), FILE)
    return find_rosters(flow, vocabulary(), GameHeadings(flow, vocabulary()))


def seats(text):
    """By game, as `Power: Name`, with a star for a replacement."""
    return {
        roster.game.id or roster.game.title: [f"{s.power}: {s.name}{'*' * s.replacement}" for s in roster.seats]
        for roster in rosters(text)
    }
