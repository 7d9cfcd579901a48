from dipzine.register.book import Register
from dipzine.register.entries import GameFile, Testimony, Witness
from dipzine.register.merging import entry_of
from extract.game_facts import Form, GameFacts
from extract.games import read_games
from extract.source import FileRef
from ingest.pages import Line, Origin, Page

CAST = {
    "Austria": "Ann Abbot",
    "England": "Ben Baker",
    "France": "Cora Clay",
    "Germany": "Dan Drake",
    "Italy": "Eve Ember",
    "Russia": "Fred Frost",
    "Turkey": "Gail Grove",
}
FILE = FileRef("a.txt", "a")


def pages_of(text):
    return [Page(1, Origin.TEXT, tuple(map(Line, text.splitlines())))]


def accounts_in(text):
    return read_games(pages_of(text), FILE).accounts


def said(form=Form.END_GAME, **facts):
    return Testimony(Witness(form), GameFacts(**facts))


def entry(id, *testimony, variant=False):
    return entry_of(GameFile(id, variant=variant, testimony=testimony))


def end_game(id, **seats):
    """An entry from an end-game report. Each seat is its counts and then its fate, or its players with theirs."""
    rows = []
    for power, (counts, words) in seats.items():
        players = words if "(" in words else f"{CAST[power]} ({words})"
        rows.append(f"{power}  {counts}  {players}")
    years = "  ".join(f"{year:02}" for year in range(1, max(len(counts.split()) for counts, _ in seats.values()) + 1))
    accounts = accounts_in("\n".join([id, years, *rows]))
    return entry(id, *(Testimony(Witness(each.form), each.facts) for each in accounts))


def register(*entries):
    return Register(entries)


WON = {
    "Austria": ("5 9 18", "won F03"),
    "England": ("4 5 7", "sur F03"),
    "France": ("5 5 5", "sur F03"),
    "Germany": ("5 4 3", "sur F03"),
    "Italy": ("4 4 1", "sur F03"),
    "Russia": ("6 7 0", "eli F03"),
    "Turkey": ("4 0", "eli F02"),
}
DRAWN = {**WON, "Austria": ("5 9 12", "drew F03"), "England": ("4 5 7", "drew F03"), "France": ("5 5 11", "sur F03")}
