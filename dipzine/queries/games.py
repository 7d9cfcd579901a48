"""Games and their findings. Findings that the archivist has dismissed are left out."""

from collections import Counter
from dataclasses import replace

from corpus.catalogue import GameSummary
from corpus.folder import Folder
from dipzine.errors import NotFound, require_choice
from dipzine.queries import lookup
from dipzine.queries.finding_ids import FindingIds
from dipzine.queries.issues import all_issues
from dipzine.queries.register import game_summaries
from dipzine.queries.reviews import reviews, upheld
from extract.results.zines import is_same_zine
from replay.history import Finding, Game, Verdict


def all_games(folder: Folder, zine: str | None = None) -> list[GameSummary]:
    """A summary of every game, or of those that one zine carried."""
    with folder.catalogue() as catalogue:
        games = game_summaries(catalogue, folder.decisions.entries())
        if zine:
            titles = _carriers(folder, zine, games)
            games = [game for game in games if not titles.isdisjoint(game.zines)]
        if not (reviewed := reviews(folder)):
            return games
        counts = Counter(finding.game for finding in upheld(catalogue.findings(), reviewed))
    return [replace(game, findings=counts[game.id]) for game in games]


def find_game(folder: Folder, name: str) -> Game:
    """The game with this id, or with any other name that it has had."""
    with folder.catalogue() as catalogue:
        games = game_summaries(catalogue, folder.decisions.entries())
        id = lookup.game(name, games)
        if id not in catalogue.game_keys():  # It is only in an imported register.
            return next(Game(id, each.names, each.variant) for each in games if each.id == id)
        game = catalogue.game(id)
    if not game.findings:
        return game
    return replace(game, findings=upheld(game.findings, reviews(folder)))


def all_findings(folder: Folder, game: str | None, zine: str | None, verdict: Verdict | str | None) -> list[Finding]:
    """The findings that meet each filter that is given."""
    require_choice("verdict", verdict, list(Verdict))
    titles = _titles(folder, zine)
    if game:
        findings = find_game(folder, game).findings
    else:
        with folder.catalogue() as catalogue:
            findings = upheld(catalogue.findings(), reviews(folder))
    with_verdict = [finding for finding in findings if verdict in (None, finding.verdict)]
    return [finding for finding in with_verdict if not titles or finding.issue.zine in titles]


def find_finding(folder: Folder, id: str) -> Finding:
    """The finding that has this id or once had it, even if it is dismissed."""
    ids = FindingIds(folder)
    if now := ids.now(id):
        return ids.findings[now]
    raise NotFound(f"The archive has no finding '{id}'. A correction may have settled it.")


def _titles(folder: Folder, zine: str | None) -> set[str]:
    """The titles that a typed one means. Empty if none was typed."""
    return set(lookup.zines(zine, all_issues(folder))) if zine else set()


def _carriers(folder: Folder, zine: str, games: list[GameSummary]) -> set[str]:
    """The titles that a typed one means, among the zines that are held and those that only carried a game."""
    named = {title for game in games for title in game.zines if is_same_zine(title, zine)}
    held = {issue.zine for issue in all_issues(folder)}
    return named if named and named.isdisjoint(held) else _titles(folder, zine)
