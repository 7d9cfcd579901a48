"""Two hundred games played by people, each phase judged from the recorded position before it."""

from collections import Counter
from itertools import pairwise

from adjudicator.adjustments import resolve_adjustments, update_owners
from adjudicator.movement import resolve
from adjudicator.phase import Stage
from adjudicator.retreats import resolve_retreats
from adjudicator.rules import preset
from tests.adjudicator.games import read_games
from tests.adjudicator.helpers import SHARED, names, needs_shared

# Like the 1982 book, the server let an army ordered "via convoy" walk if no convoy was there, and counted the
# distance for a default removal from the home centres.
RULES = preset("1982")


@needs_shared("games/droidippy.tar.gz")
def test_recorded_games_are_reproduced():
    judged, differences = Counter(), {}
    for name, turns in read_games(SHARED / "games" / "droidippy.tar.gz"):
        for turn, after in pairwise(turns):
            judged[turn.phase.stage] += 1
            if turn.phase.stage is Stage.MOVEMENT:
                resolution = resolve(turn.units, turn.orders, RULES)
                units = resolution.units
                # The record drops at once a dislodged unit that has nowhere to go.
                assert {each.unit for each in resolution.dislodged.values() if each.retreats} == set(after.dislodged)
            elif turn.phase.stage is Stage.RETREAT:
                units = resolve_retreats(resolution, turn.orders).units
            else:
                units = resolve_adjustments(turn.units, turn.owners, turn.orders, RULES).units
            if difference := set(units) ^ set(after.units):
                differences[name, str(turn.phase)] = names(difference)
            if after.phase.stage is not Stage.RETREAT:
                assert update_owners(turn.owners, after.units, turn.phase.season, RULES) == after.owners
    assert judged == {Stage.MOVEMENT: 4304, Stage.RETREAT: 2662, Stage.ADJUSTMENT: 1970}
    # The server let a fleet count steps over land (Syria, Armenia, Sevastopol), which the book leaves open.
    assert differences == {("game_12072.txt", "W1908A"): ["F DEN", "F SYR"]}
