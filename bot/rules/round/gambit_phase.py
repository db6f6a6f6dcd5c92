"""Making a gambit: who may, what it costs, and in what order gambits resolve."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import own_ship, require_in_round, require_may_play, require_phase, require_play
from bot.rules.combat.hiding import give_away
from bot.rules.encounter import Actor, Encounter, Obstacle
from bot.rules.features.gambits import GAMBITS, GambitRule, Target
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import D20Roll, parse_bonus, throw
from bot.rules.ships.ship import PlannedGambit, Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import MAJOR_DAMAGE, Edge
from bot.rules.text import listed

PASS = "Pass"


@dataclass(frozen=True, slots=True)
class Gambit(Move):
    tag: ClassVar[str] = "gambit"
    ship: int
    name: str
    edge: Edge | None = None
    bonus: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        require_engaging(encounter, ship)
        require_phase(encounter, "declare", "tactical")
        planned = plan_gambit(ship, actor, self.name, self.edge, self.bonus)
        if ship.orders.must_declare:
            raise Refusal(f"{ship.name} has not marked a target. Use /engage, with the gambit as “then”.")
        if ship.mark is None:
            raise Refusal(f"{ship.name} has no marked target, so it makes no gambit this round.")
        if encounter.phase == "tactical":
            if not ship.orders.must_gambit:
                decided = f"{ship.name}'s pilot has decided this round. The GM can undo that."
                raise Refusal(why_grounded(encounter, ship) or decided)
            if obstacle := why_locked(encounter, ship, self.name):
                raise Refusal(obstacle)

        def choose(step: Step) -> None:
            ship.orders.planned = planned
            if encounter.phase == "declare":
                step.tell("{} has a gambit ready for when the contests are rolled.", ship)
            elif leader := waits_for(encounter, ship):
                step.tell("{} has chosen its gambit, which waits for {}'s.", ship, leader)

        return choose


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


def plan_gambit(
    ship: Ship, actor: Actor, name: str, edge: Edge | None = None, bonus: str | None = None
) -> PlannedGambit:
    require_may_play(actor, ship.pilot)
    if name != PASS and name not in GAMBITS:
        raise Refusal(f"There is no such gambit. Choose {listed([*GAMBITS, PASS], 'or')}.")
    if (edge or bonus) and (name == PASS or not GAMBITS[name].save):
        raise Refusal(f"{name} has no roll for an edge or bonus to change. Make it without.")
    if bonus:
        parse_bonus(bonus)
    return PlannedGambit(name, edge, bonus)


def why_grounded(encounter: Encounter, ship: Ship) -> str | None:
    if encounter.impairment(ship, "propulsion") == MAJOR_DAMAGE:
        return f"{ship.name} can make no gambit with propulsion at Major Damage. Repair it on its turn."
    return None


def why_locked(encounter: Encounter, ship: Ship, name: str) -> str | None:
    if name == PASS or ship.mark is None:
        return None
    rule, target = GAMBITS[name], encounter.participant(ship.mark)
    strict = encounter.rules.gambits == "strict" and not rule.seeks_crosshairs
    if obstacle := why_grounded(encounter, ship) or (rule.obstacle and rule.obstacle(ship, target)):
        return obstacle
    if (rule.needs_crosshairs or strict) and target.id not in ship.crosshairs:
        return f"{name} needs Crosshairs on {target.name}. Win the next contest, or Push It."
    return None


def is_free(ship: Ship, name: str) -> bool:
    return name in ship.sheet.free_gambits or (GAMBITS[name].free_for_lone_pilot and len(ship.crew) == 1)


def deciding_save(encounter: Encounter, ship: Ship, target: Target, rule: GambitRule) -> tuple[D20Roll, int]:
    """The Speed save that decides a gambit, and its DC."""
    if isinstance(target, Obstacle):
        return throw(encounter, ship, "dex save"), target.dc
    roller, other = (ship, target) if rule.save == "own" else (target, ship)
    return throw(encounter, roller, "dex save"), 8 + other.sheet.modifiers[rule.dc_from]


def waits_for(encounter: Encounter, ship: Ship) -> Ship | None:
    """Of two that marked each other, the one with Crosshairs goes first, else the earlier in initiative."""
    rival = encounter.ships.get(ship.mark or 0)
    if rival is None or rival.mark != ship.id or not rival.orders.must_gambit or rival.id in ship.crosshairs:
        return None
    leads = ship.id in rival.crosshairs or encounter.order.index(rival.id) < encounter.order.index(ship.id)
    return rival if leads else None


def resolve_next_gambit(step: Step) -> bool:
    """Resolve one chosen gambit that has nothing left to wait for, if there is any."""
    encounter = step.encounter
    for ship in encounter.in_order:
        planned = ship.orders.planned
        if not ship.orders.must_gambit:
            continue
        if why_grounded(encounter, ship):
            ship.orders.must_gambit, ship.orders.planned = False, None
            step.tell("{} can make no gambit with its propulsion wrecked.", ship, weight="detail")
            return True
        if planned and not waits_for(encounter, ship):
            ship.orders.planned = None
            if obstacle := why_locked(encounter, ship, planned.name):
                step.tell("{}'s gambit is handed back: {}", ship, obstacle)
            else:
                _resolve(step, ship, planned)
            return True
    return False


def _resolve(step: Step, ship: Ship, planned: PlannedGambit) -> None:
    encounter, name = step.encounter, planned.name
    ship.orders.must_gambit = False
    if name == PASS or ship.mark is None:
        step.tell("{} makes no gambit.", ship, weight="detail")
        return
    rule, target = GAMBITS[name], encounter.participant(ship.mark)
    ship.tally.gambits[name] = ship.tally.gambits.get(name, 0) + 1
    if rule.gives_away:
        give_away(step, ship)
    if rule.save is None:
        worked = True
        step.tell("{} flies **{}**: {}.", ship, name, rule.gain)
    else:
        save, dc = deciding_save(encounter, ship, target, rule)
        adjusted = save.aided if rule.save == "own" else save.hindered
        roll = adjusted(planned.edge, planned.bonus).roll(step)
        worked = roll.beats(dc) == (rule.save == "own")
        step.tell("{} flies **{}** against {}.", ship, name, target)
        result = rule.gain if worked else rule.risk or "comes to nothing"
        verdict = "success" if roll.beats(dc) else "failure"
        step.tell("↳ {}'s Speed save: {} against DC {}, {}.", save.ship, roll, dc, verdict)
        step.tell("↳ {} {}: {}.", name, "works" if worked else "fails", result)
    if not is_free(ship, name):
        ship.orders.acted.append(ship.pilot.place)
        if len(ship.crew) == 1:
            step.tell("↳ That was the lone pilot's action, so {} does not fire this round.", ship)
    if outcome := rule.works if worked else rule.fails:
        outcome(step, ship, target)
