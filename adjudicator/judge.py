"""The strengths that decide a movement phase, and the way out of decisions that depend on themselves."""

from collections.abc import Sequence

from adjudicator.board import UnitKind
from adjudicator.plan import Attempt, Plan, Support
from adjudicator.switches import AttackOrigin, ConvoyParadox, MultiRoute


class Judge:
    """Makes one decision for each move (does it get in?) and each convoying fleet (does it carry?).

    Both kinds are known by the province in which the unit begins. Everything else follows from them.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rules = plan.rules
        self.paradox: set[str] = set()
        self._settled: dict[str, bool] = {}
        # Decisions under way: the bit that stands for each, and the answer supposed for it.
        self._guesses: dict[str, tuple[int, bool]] = {}
        self._guesses_used = 0
        self._tentative: list[tuple[str, bool]] = []
        # Fleets go first, so that a paradox is entered at the fleet whose convoy will fail.
        for sea in sorted(plan.convoys):
            self.succeeds(sea)

    def succeeds(self, origin: str) -> bool:
        settled = self._settled.get(origin)
        if settled is not None:
            return settled
        if origin in self._guesses:
            bit, guess = self._guesses[origin]
            self._guesses_used |= bit
            return guess
        bit, start = 1 << len(self._guesses), len(self._tentative)
        used_outside, self._guesses_used = self._guesses_used, 0
        answer = self._suppose(origin, bit, False)
        if self._guesses_used & bit:
            answer = self._try_both_ways(origin, bit, answer, start)
        used = self._guesses_used & ~bit
        if used:
            self._tentative.append((origin, answer))
        else:
            self._settled[origin] = answer
            del self._tentative[start:]
        self._guesses_used = used_outside | used
        return answer

    def _suppose(self, origin: str, bit: int, guess: bool) -> bool:
        self._guesses[origin] = (bit, guess)
        attempt = self.plan.moves.get(origin)
        answer = self._gets_in(attempt) if attempt else not self.dislodgers(origin)
        del self._guesses[origin]
        return answer

    def _try_both_ways(self, origin: str, bit: int, if_failed: bool, start: int) -> bool:
        """Settle a decision that turned out to depend on itself."""
        middle = len(self._tentative)
        if_succeeded = self._suppose(origin, bit, True)
        if if_succeeded == if_failed:
            return if_failed
        changed = set(self._tentative[start:middle]) ^ set(self._tentative[middle:])
        cycle = {origin, *(province for province, _ in changed)}
        fleets = cycle.intersection(self.plan.convoys)
        if if_succeeded and not fleets:
            return True  # A ring of moves goes round if it can.
        if self._guesses_used != bit:
            return False  # The paradox may be part of a larger one, and is left for that to settle.
        # The Chalker ruling can leave a ring with no consistent result, and no fleet to blame.
        failing = fleets if fleets and self.rules.convoy_paradox != ConvoyParadox.ALL_HOLD else cycle
        self.paradox |= failing
        self._settled.update(dict.fromkeys(failing, False))
        return origin not in failing and self.succeeds(origin)

    def _gets_in(self, attempt: Attempt) -> bool:
        if not self.arrives(attempt):
            return False
        attack, resistance = self.contest(attempt)
        if attack <= resistance:
            return False
        for rival in self.plan.attacks[attempt.into]:
            if rival is not attempt and attack <= self.prevent_strength(rival, attempt):
                return False
        return True

    def contest(self, attempt: Attempt) -> tuple[int, int]:
        """The strength of the attack, and that of the unit in its way (0 if there is none)."""
        given = self.given(attempt.supports)
        defender = self.plan.units.get(attempt.into)
        if defender is None:
            return 1 + len(given), 0
        leaving = self.plan.moves.get(attempt.into)
        if leaving is None:
            resistance = 1 + len(self.given(self.plan.hold_supports.get(attempt.into, ())))
        elif self.opponent(attempt):
            resistance = 1 + len(self.given(leaving.supports))
        elif self.succeeds(attempt.into):
            return 1 + len(given), 0
        else:
            resistance = 1
        if defender.power == attempt.unit.power:
            return 0, resistance
        return 1 + sum(support.unit.power != defender.power for support in given), resistance

    def prevent_strength(self, attempt: Attempt, rival: Attempt) -> int:
        """The strength with which a move keeps ``rival`` out of the province that both are making for."""
        if not self.arrives(attempt):
            return 0
        rules, strength = self.rules, 1 + len(self.given(attempt.supports))
        opponent = self.opponent(attempt)
        if opponent and self.succeeds(opponent.origin):
            covers_rival = rules.koning_third_power or rival.unit.power == opponent.unit.power
            if rules.koning and covers_rival and (rules.wells_extension or strength == 1):
                return 0
        if rules.chalker and attempt.into in self.plan.units:
            own_unit = self.plan.units[attempt.into].power == attempt.unit.power
            if own_unit and not self.leaves(attempt.into):
                return 0
        return strength

    def leaves(self, province: str) -> bool:
        return province in self.plan.moves and self.succeeds(province)

    def dislodgers(self, province: str) -> list[Attempt]:
        """The attacks that drive out a unit which has not left the province."""
        attacks = self.plan.attacks.get(province, ())
        for attempt in attacks:
            if self.succeeds(attempt.origin):
                return [attempt]
        if not self.rules.beleaguered_garrison:
            contests = ((attempt, self.contest(attempt)) for attempt in attacks if self.arrives(attempt))
            stronger = [attempt for attempt, (attack, resistance) in contests if attack > resistance]
            if len(stronger) > 1:
                return stronger
        return []

    def opponent(self, attempt: Attempt) -> Attempt | None:
        """The move that this one meets head-on."""
        other = self.plan.moves.get(attempt.into)
        if other is None or other.into != attempt.origin:
            return None
        if self.goes_by_sea(attempt) or self.goes_by_sea(other):
            meet = not self.rules.convoyed_swap and self.arrives(attempt) and self.arrives(other)
        else:
            meet = not (self.rules.coastal_crawl and (_crawls(attempt, other) or _crawls(other, attempt)))
        return other if meet else None

    def arrives(self, attempt: Attempt) -> bool:
        """Whether the unit gets as far as the border of its destination."""
        return attempt.routes is None or attempt.may_walk or self._is_carried(attempt)

    def goes_by_sea(self, attempt: Attempt) -> bool:
        return attempt.routes is not None and (not attempt.may_walk or self._is_carried(attempt))

    def _is_carried(self, attempt: Attempt) -> bool:
        if not attempt.routes:
            return False
        enough = all if self.rules.multi_route == MultiRoute.ANY_ROUTE else any
        return enough(all(map(self.succeeds, route)) for route in attempt.routes)

    def given(self, supports: Sequence[Support]) -> Sequence[Support]:
        return supports and [support for support in supports if self.cutter(support) is None]

    def cutter(self, support: Support) -> Attempt | None:
        """An attack that cuts the support."""
        for attempt in self.plan.attacks.get(support.origin, ()):
            if attempt.unit.power == support.unit.power and not self.rules.cut_own_support:
                continue
            if self._spares(attempt, support) or not self.arrives(attempt):
                continue
            if not self._comes_from(attempt, support.into) or (self.rules.miller and self.succeeds(attempt.origin)):
                return attempt
        return None

    def _comes_from(self, attempt: Attempt, province: str) -> bool:
        if attempt.routes and self.rules.convoy_attack_origin == AttackOrigin.LAST_SEA:
            return all(route[-1] == province for route in attempt.routes)
        return attempt.origin == province

    def _spares(self, attempt: Attempt, support: Support) -> bool:
        """Whether the book's paradox rule shields the support from a convoyed army, even one that dislodges it."""
        routes, sea = attempt.routes, support.into
        if not routes:
            return False
        match self.rules.convoy_paradox:
            case ConvoyParadox.LAST_FLEET:
                return support.for_move and all(route[-1] == sea for route in routes)
            case ConvoyParadox.ANY_FLEET:
                return support.for_move and any(sea in route for route in routes)
            case ConvoyParadox.NEEDED_FLEET:
                return support.for_move and all(sea in route for route in routes)
            case ConvoyParadox.ANY_CONVOY:
                return sea in self.plan.convoys
            case _:
                return False


def _crawls(entering: Attempt, leaving: Attempt) -> bool:
    """Whether a fleet makes for one coast of a province while another fleet leaves the other coast."""
    on_known_coast = leaving.unit.location != leaving.origin
    return on_known_coast and entering.unit.kind is UnitKind.FLEET and entering.destination != leaving.unit.location
