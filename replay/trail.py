"""The zines, GMs and local names through which a game passed."""

from collections.abc import Iterator

from extract.dossier import Clipping, Dossier
from replay.history import Stop


def trail(dossier: Dossier) -> tuple[Stop, ...]:
    """The first word of each distinct stop, in order of publication."""
    stops: dict[tuple[object, ...], Stop] = {}
    for clipping in dossier.clippings:
        for stop in _stops(clipping, dossier):
            stops.setdefault((stop.zine, stop.gm, stop.local_name, stop.carried, stop.proposed), stop)
    return tuple(stop for stop in stops.values() if not any(_says_more(other, stop) for other in stops.values()))


def _says_more(stop: Stop, than: Stop) -> bool:
    same = (
        stop is not than and stop.zine == than.zine and stop.proposed <= than.proposed and stop.carried >= than.carried
    )
    return same and than.gm in (None, stop.gm) and than.local_name in (None, stop.local_name)


def _stops(clipping: Clipping, dossier: Dossier) -> Iterator[Stop]:
    zine = clipping.issue.zine
    for report in clipping.statements.reports:
        title = report.game.title if report.game.title in dossier.names else None
        yield Stop(zine, report.gm, title, report.source)
    for roster in clipping.statements.rosters:
        yield Stop(zine, roster.gm, None, roster.source, carried=False)
    for mention in clipping.statements.mentions:
        if mention.moved_to:
            yield Stop(
                mention.moved_to,
                mention.gm,
                None,
                mention.source,
                carried=not mention.proposed,
                proposed=mention.proposed,
            )
        elif mention.zine:
            yield Stop(mention.zine, mention.gm, mention.game.title, mention.source)
        yield Stop(
            zine,
            None if mention.zine or mention.moved_to else mention.gm,
            mention.renamed_from,
            mention.source,
            carried=bool(mention.renamed_from),
        )
