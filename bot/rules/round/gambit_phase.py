"""Making a gambit: who may, and in what order gambits resolve."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from bot.rules.authority import own_ship, require_in_round, require_may_play, require_phase, require_play
from bot.rules.encounter import Actor, Encounter
from bot.rules.features import costs
from bot.rules.features.context import Context
from bot.rules.features.costs import Lock
from bot.rules.features.loadout import may_touch
from bot.rules.features.uses import Use, holders_of, require_usable
from bot.rules.missions.boarding import is_pilot_across
from bot.rules.packs.feature import Feature
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import parse_bonus
from bot.rules.round.contests import at_the_helm
from bot.rules.ships.ship import PlannedGambit, Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.visibility.events import Secret

PASS = "Pass"
_PASSING = PlannedGambit(PASS)


@dataclass(frozen=True, slots=True)
class Gambit(Move):
    tag: ClassVar[str] = "gambit"
    ship: int
    name: str
    edge: Edge | None = None
    bonus: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> "ChosenGambit":
        return Helm(encounter, self.ship, actor).plan(self)


class Helm:
    """Plans one ship's gambits."""

    def __init__(self, encounter: Encounter, id_: int, actor: Actor) -> None:
        """Refuses for all that has nothing to do with which gambit it is."""
        ship = own_ship(encounter, id_, actor)
        require_engaging(encounter, ship)
        require_phase(encounter, "declare", "tactical")
        require_may_play(actor, ship.pilot)
        if ship.this_round.must_declare:
            raise Refusal(f"{ship.name} has not marked a target. Use /engage, with the gambit as “then”.")
        if ship.mark is None:
            raise Refusal(f"{ship.name} has no marked target, so it makes no gambit this round.")
        if encounter.phase == "tactical" and not ship.this_round.must_gambit:
            lock = why_grounded(encounter, ship)
            raise Refusal(
                lock.why
                if lock and lock.public
                else f"{ship.name}'s pilot has decided this round. The GM can undo that."
            )
        self._encounter, self._ship = encounter, ship

    @property
    def at(self) -> Context:
        return at_the_helm(self._encounter, self._ship)

    def plan(self, move: Gambit) -> "ChosenGambit":
        if move.name == PASS:
            return ChosenGambit(self._ship, _planned(None, move.edge, move.bonus), None)
        at, gambit = _known(self.at, move.name)
        planned = _planned(gambit, move.edge, move.bonus)
        use = _lined_up(at, gambit, planned) if at.encounter.phase == "tactical" else None
        return ChosenGambit(at.ship, planned, use)


@dataclass(slots=True)
class ChosenGambit:
    ship: Ship
    planned: PlannedGambit
    use: Use | None
    """As it would be flown now. It is lined up again when its moment comes."""

    def __call__(self, step: Step) -> None:
        self.ship.this_round.planned = self.planned
        if not step.is_read:
            return
        if step.encounter.phase == "declare":
            step.tell("{} has a gambit ready for when the contests are rolled.", self.ship)
        elif leader := waits_for(step.encounter, self.ship):
            step.tell("{} has chosen its gambit, which waits for {}'s.", self.ship, leader)


@dataclass(frozen=True, slots=True)
class WithdrawGambit(Move):
    """The one that was ready before the contests, as its pilot has given orders since."""

    tag: ClassVar[str] = "withdraw gambit"
    ship: int

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = Helm(encounter, self.ship, actor).at.ship
        require_phase(encounter, "declare")

        def withdraw(step: Step) -> None:
            ship.this_round.planned = None
            step.tell("{} takes back the gambit that it had ready.", ship, weight="detail")

        return withdraw


def require_engaging(encounter: Encounter, ship: Ship) -> None:
    if encounter.rules.gambits == "off" and encounter.phase not in ("declare", "tactical"):
        raise Refusal(
            "This table plays without engagements and gambits. Use /attack or /action on your turn."
        )
    require_play(encounter)
    require_in_round(encounter, ship)
    if ship.kind != "full":
        raise Refusal(
            f"{ship.name} is a minor ship: it marks nothing and makes no gambits, but takes its turn."
        )
    if is_pilot_across(encounter, ship):
        raise Refusal(f"{ship.name}'s pilot is with the boarders, so it marks nothing and makes no gambit.")


def plan_gambit(encounter: Encounter, ship: Ship, actor: Actor, name: str) -> PlannedGambit:
    """One that is chosen with the mark."""
    require_may_play(actor, ship.pilot)
    return _planned(None if name == PASS else _known(at_the_helm(encounter, ship), name)[1], None, None)


def _known(at: Context, name: str) -> tuple[Context, Feature]:
    """The gambit with its holder's context."""
    gambit, holders = holders_of(at, "chosen", name, gambit=True)
    return holders[0], gambit


def _planned(gambit: Feature | None, edge: Edge | None, bonus: str | None) -> PlannedGambit:
    name = gambit.name if gambit else PASS
    if (edge or bonus) and not (gambit and gambit.roll and not gambit.roll.dice):
        raise Refusal(f"{name} has no roll for an edge or bonus to change. Make it without.")
    if bonus:
        parse_bonus(bonus)
    return PlannedGambit(name, edge, bonus) if gambit else _PASSING


def why_grounded(encounter: Encounter, ship: Ship) -> Lock | None:
    """A ban on every gambit, which leaves its pilot nothing to decide."""
    if not may_touch(encounter, ship, "gambit"):
        return None
    for each in at_the_helm(encounter, ship).modifiers(("gambit",), only="ban"):
        if not each.modifier.but:
            return Lock(costs.ban_words(each, "A gambit"), each.secret_of is None)
    return None


def _lined_up(at: Context, gambit: Feature, planned: PlannedGambit) -> Use:
    require_usable(at, gambit)
    cost = costs.cost_of(at, gambit)
    if at.ship.pilot.place in costs.spent(at.ship, cost):
        raise Refusal(f"{gambit.name} takes the pilot's {cost}, which is spent.")
    return Use(at, gambit, cost, planned.edge, planned.bonus)


def waits_for(encounter: Encounter, ship: Ship) -> Ship | None:
    """Of two that marked each other, the one with Crosshairs goes first, else the earlier in initiative."""
    rival = encounter.ships.get(ship.mark or 0)
    if (
        rival is None
        or rival.mark != ship.id
        or not rival.this_round.must_gambit
        or rival.id in ship.crosshairs
    ):
        return None
    leads = ship.id in rival.crosshairs or encounter.order.index(rival.id) < encounter.order.index(ship.id)
    return rival if leads else None


def resolve_next_gambit(step: Step) -> bool:
    """Resolve one chosen gambit that has nothing left to wait for, if there is any."""
    encounter, undone = step.encounter, []
    for id_ in encounter.order:
        if (ship := encounter.ships[id_]).this_round.must_gambit:
            if (planned := ship.this_round.planned) and not waits_for(encounter, ship):
                ship.this_round.planned = None
                if not _ground(step, ship):
                    _resolve(step, ship, planned)
                return True
            undone.append(ship)
    # The whole fleet is looked over only once nothing else is left to do.
    return any(map(partial(_ground, step), undone))


def _ground(step: Step, ship: Ship) -> bool:
    """Whether it is passed over, as it can make no gambit."""
    if is_grounded := why_grounded(step.encounter, ship) is not None:
        ship.this_round.must_gambit, ship.this_round.planned = False, None
        step.tell("{} can make no gambit this round.", ship, weight="detail")
    return is_grounded


def _resolve(step: Step, ship: Ship, planned: PlannedGambit) -> None:
    try:
        use = None
        if planned.name != PASS:
            use = _lined_up(*_known(at_the_helm(step.encounter, ship), planned.name), planned)
    except Refusal as refusal:
        why = (
            str(refusal)
            if isinstance(refusal, costs.Locked) and refusal.public
            else Secret(ship.id, str(refusal), "it is not open now.")
        )
        step.tell("{}'s gambit is handed back: {}", ship, why)
        return
    ship.this_round.must_gambit = False
    if use is None:
        step.tell("{} makes no gambit.", ship, weight="detail")
    else:
        use(step)
