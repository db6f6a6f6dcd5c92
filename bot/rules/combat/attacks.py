"""The moves that fire weapons: one shot, a volley, and the answer to a critical hit."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.rules.authority import acting_member, own_ship, require_may_play, require_turn
from bot.rules.combat.hits import Hit
from bot.rules.combat.shots import EXTRA_DICE, Shot, land_critical, mode_of, require_call
from bot.rules.combat.systems import breakable, require_breakable
from bot.rules.encounter import Actor, Choice, Encounter, VolleyOrders
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.d20 import parse_bonus
from bot.rules.round.declare import aimed_at
from bot.rules.round.turns import plan_pass
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Mode
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import MAJOR_DAMAGE, Edge


def require_able_to_fire(encounter: Encounter, ship: Ship) -> None:
    require_turn(encounter, ship)
    if ship.status == "disabled":
        raise Refusal(f"{ship.name} is disabled and cannot fire. Patch it first.")
    if not ship.sheet.weapons:
        raise Refusal(f"{ship.name} has no weapons. Fit one with /ship weapon add.")
    if encounter.impairment(ship, "weapons") == MAJOR_DAMAGE:
        raise Refusal(f"{ship.name} cannot fire with weapons at Major Damage. Repair them first.")
    if len(ship.orders.fired) >= ship.sheet.shots:
        raise Refusal(f"{ship.name} has fired all of its shots this round. Take another action, or Pass.")
    if not ship.shots_left:
        raise Refusal(f"Every weapon of {ship.name} has fired this round. Take another action, or Pass.")


@dataclass(frozen=True, slots=True)
class Attack(Move):
    """With no weapon named, the first on the sheet that can fire."""

    tag: ClassVar[str] = "attack"
    ship: int
    target: int | None = None
    weapon: int | None = None
    mode: Mode | None = None
    system: str | None = None
    on_crit: str | None = None
    edge: Edge | None = None
    bonus: str | None = None
    crew: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Shot:
        ship = own_ship(encounter, self.ship, actor)
        require_able_to_fire(encounter, ship)
        target = aimed_at(encounter, ship, self.target)
        member = acting_member(ship, actor, "gunner", self.crew)
        if self.bonus:
            parse_bonus(self.bonus)
        weapons = ship.sheet.weapons
        if self.weapon is not None and not 0 <= self.weapon < len(weapons):
            raise Refusal(f"That weapon is no longer aboard {ship.name}. Choose another.")
        if self.system and all(weapon.system != self.system for weapon in weapons):
            # No weapon gets round this, so none need be tried.
            require_call(encounter, ship, target, self.system)
        refusals = []
        for index in range(len(weapons)) if self.weapon is None else (self.weapon,):
            try:
                mode = mode_of(weapons[index], self.mode)
                if self.on_crit and self.weapon is not None and weapons[index].save_for(mode):
                    refuse_unused("A shot that forces a save is never critical, so it", on_crit=self.on_crit)
                orders = self.system, self.on_crit, self.edge, self.bonus
                return Shot(encounter, ship, member, index, mode, target, *orders).checked()
            except Refusal as refusal:
                refusals.append((ship.sheet.weapon_names[index] in ship.orders.fired, str(refusal)))
        # That a weapon has fired is the least telling of the reasons.
        raise Refusal(min(refusals, key=lambda entry: entry[0])[1])


@dataclass(frozen=True, slots=True)
class Volley(Move):
    """Every weapon that can fire, in the sheet's order, until the shots, the crew or the target give out."""

    tag: ClassVar[str] = "volley"
    ship: int
    target: int | None = None
    then_pass: bool = False
    mode: Mode | None = None
    system: str | None = None
    on_crit: str | None = None
    edge: Edge | None = None
    bonus: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        orders = self.mode, self.system, self.on_crit, self.edge, self.bonus
        first = Attack(self.ship, self.target, None, *orders).plan(encounter, actor)
        if _is_spoken_for(first, actor):
            raise Refusal(
                f"Fire all leaves {first.ship.name}'s last shots to the players at its guns. "
                "To take one anyway, choose a weapon."
            )
        volley = VolleyOrders(
            actor, self.then_pass, self.system, self.on_crit, self.mode, self.edge, self.bonus
        )
        return lambda step: _fire_on(step, first.ship, first.target, volley, first.target.status)


def _is_spoken_for(shot: Shot, actor: Actor) -> bool:
    """In a player's volley, crew with no player leave a shot for each other player at a gun."""
    gunners = sum(member.is_played and member.seat == "gunner" for member in shot.ship.idle_crew)
    return not actor.gm and not shot.member.is_played and shot.ship.shots_left <= gunners


def _next_shot(encounter: Encounter, ship: Ship, target: Ship, volley: VolleyOrders) -> Shot | None:
    on_crit = volley.on_crit if volley.on_crit in (None, *breakable(target)) else EXTRA_DICE
    # Orders that no longer fit, a second called shot or a mode that the other weapons lack, are let go.
    for system in dict.fromkeys((volley.system, None)):
        for mode in dict.fromkeys((volley.mode, None)):
            attack = Attack(ship.id, target.id, None, mode, system, on_crit, volley.edge, volley.bonus)
            with suppress(Refusal):
                return attack.plan(encounter, volley.by)
    return None


def _fire_on(step: Step, ship: Ship, target: Ship, volley: VolleyOrders, status: str) -> None:
    encounter = step.encounter
    while target.status == status and (shot := _next_shot(encounter, ship, target, volley)):
        if _is_spoken_for(shot, volley.by):
            break
        shot(step)
        if encounter.choices:
            encounter.choices[0] = replace(encounter.choices[0], volley=volley)
            return
    if volley.then_pass and ship.idle_crew:
        with suppress(Refusal):
            plan_pass(encounter, ship, volley.by)(step)


def open_choice(encounter: Encounter, ship: Ship, actor: Actor, *, critical: bool) -> Choice | None:
    """The question that this ship has to answer, which is for the crewmember who raised it."""
    for choice in encounter.choices:
        if choice.ship == ship.id and (choice.weapon is not None) == critical:
            for member in ship.crew:
                if member.place == choice.place:
                    require_may_play(actor, member)
            return choice
    return None


@dataclass(frozen=True, slots=True)
class Critical(Move):
    tag: ClassVar[str] = "critical"
    ship: int
    answer: str = EXTRA_DICE

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        choice = open_choice(encounter, ship, actor, critical=True)
        if choice is None or choice.weapon is None:
            raise Refusal(f"{ship.name} has no critical hit waiting for an answer.")
        hit = Hit(ship, encounter.ships[choice.target], choice.weapon)
        if self.answer != EXTRA_DICE:
            require_breakable(hit.target, self.answer)

        def answer(step: Step) -> None:
            encounter.choices.remove(choice)
            status = hit.target.status
            taken = "the extra dice" if self.answer == EXTRA_DICE else f"{hit.target.name}'s {self.answer}"
            step.tell("{}'s critical hit goes for {}.", ship, taken)
            land_critical(step, hit, self.answer)
            if choice.volley:
                _fire_on(step, ship, hit.target, choice.volley, status)

        return answer
