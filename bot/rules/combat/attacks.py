"""The moves that fire weapons: one shot, a volley, and the answer to a critical hit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.rules.authority import may_play, own_ship, require_turn
from bot.rules.combat.expected_damage import Gun, best_first
from bot.rules.combat.hits import Hit
from bot.rules.combat.shots import EXTRA_DICE, Shot, land_critical, require_call, why_unable
from bot.rules.combat.systems import breakable, require_breakable
from bot.rules.combat.targets import aimed_at, next_target
from bot.rules.combat.weapon_figures import Mode, mode_of, modes_of, shots_a_round
from bot.rules.encounter import Actor, Encounter, VolleyOrders
from bot.rules.features import costs
from bot.rules.features.context import Context
from bot.rules.features.ruleset import Held, Holdings
from bot.rules.features.uses import Use, holders_of, require_usable
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.d20 import parse_bonus
from bot.rules.round.questions import open_choice
from bot.rules.round.turns import can_act, others_to_act, plan_pass
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import listed


def require_able_to_fire(encounter: Encounter, ship: Ship) -> None:
    require_turn(encounter, ship)
    if ship.status == "disabled":
        raise Refusal(f"{ship.name} is disabled and cannot fire. Patch it first.")
    if not ship.sheet.weapons:
        raise Refusal(f"{ship.name} has no weapons. Fit one with /ship weapon add.")
    if len(ship.orders.fired) >= shots_a_round(Context(encounter, ship)):
        raise Refusal(f"{ship.name} has fired all of its shots this round. Take another action, or Pass.")
    if all(id_ in ship.orders.fired for id_ in ship.sheet.fitted):
        raise Refusal(f"Every weapon of {ship.name} has fired this round. Take another action, or Pass.")


def shots_left(encounter: Encounter, ship: Ship, target: Ship | None) -> int:
    """As many as it has shots, crew and weapons for that can fire at this target."""
    most = min(shots_a_round(Context(encounter, ship)) - len(ship.orders.fired), len(ship.idle_crew))
    able = 0
    for id_ in ship.sheet.fitted if ship.status == "fighting" else ():
        at = Context(encounter, ship, target, weapon_id=id_)
        able += able < most and any(why_unable(at, mode) is None for mode in modes_of(at))
    return able


@dataclass(frozen=True, slots=True)
class Attack(Move):
    """With no weapon named, the best that can fire."""

    tag: ClassVar[str] = "attack"
    ship: int
    target: int | None = None
    weapon: int | None = None
    mode: str | None = None
    system: str | None = None
    on_crit: str | None = None
    edge: Edge | None = None
    bonus: str | None = None
    crew: str | None = None
    using: str | None = None
    best_mode: bool = False
    """With no mode named, the best that spends no more ammunition, in place of the weapon's default."""

    def plan(self, encounter: Encounter, actor: Actor) -> Shot:
        ship = own_ship(encounter, self.ship, actor)
        require_able_to_fire(encounter, ship)
        target = aimed_at(encounter, ship, self.target)
        at = Context(encounter, ship, target)
        at.member = costs.acting_member(ship, actor, self._gunners(at, actor), "gunner", self.crew)
        if self.bonus:
            parse_bonus(self.bonus)
        if self.weapon is not None and self.weapon not in ship.sheet.fitted:
            raise Refusal(f"That weapon is no longer aboard {ship.name}. Choose another.")
        if self.system and all(weapon.system != self.system for weapon in ship.sheet.weapons):
            # No weapon gets round this, so none need be tried.
            require_call(at, target, self.system)

        refusals = []
        for id_, mode in self._weapons(at, target):
            try:
                return self._shot(at.with_weapon(id_), target, mode, actor)
            except Refusal as refusal:
                refusals.append((id_ in ship.orders.fired, id_, str(refusal)))
        # That a weapon has fired is the least telling of the reasons.
        raise Refusal(min(refusals)[2])

    def _gunners(self, at: Context, actor: Actor) -> list[Crewmember]:
        """Those who could fire. What a character has learned is added only to their own shot."""
        idle = at.ship.idle_crew
        if self.using and self.crew is None:
            _, holders = holders_of(at, "on a shot", self.using)
            owners = [holder.member for holder in holders]
            return [member for member in idle if member in owners and may_play(actor, member)] or idle
        return idle

    def _weapons(self, at: Context, target: Ship) -> Iterator[tuple[int, Mode | str | None]]:
        if self.weapon is not None:
            yield self.weapon, self.mode
            return
        guns = [gun for gun in best_first(at, target) if self._would_fire(gun)]
        if self.system:
            # A called shot gives up its damage, so the surest of the weakest makes it.
            guns.sort(key=lambda gun: (gun.weapon.system != self.system, -gun.to_beat, gun.damage))
        yield from ((gun.id, gun.mode) for gun in guns)
        if not guns:
            yield next(iter(at.ship.sheet.fitted)), self.mode

    def _would_fire(self, gun: Gun) -> bool:
        return (
            gun.mode.name == self.mode if self.mode else gun.is_thrifty if self.best_mode else gun.is_default
        )

    def _shot(self, at: Context, target: Ship, mode: Mode | str | None, actor: Actor) -> Shot:
        mode = mode if isinstance(mode, Mode) else mode_of(at, mode)
        if self.on_crit and self.weapon is not None and mode.save:
            refuse_unused("A shot that forces a save is never critical, so it", on_crit=self.on_crit)
        shot = Shot(at, target, mode, self.system, self.on_crit, self.edge, self.bonus).checked()
        if self.using:
            shot.using = _added(at, self.using, actor)
            at.using = Holdings([Held(shot.using.feature.given, shot.using.at.n)])
        return shot


def _added(at: Context, name: str, actor: Actor) -> Use:
    """Its cost falls on the gunner, unless it takes another's seat."""
    assert at.member
    feature, holders = holders_of(at, "on a shot", name)
    is_gunners = feature.seat in (None, at.member.seat) and feature.usual_cost != "action"
    if not is_gunners:
        holders = [
            replace(holder, member=other)
            for holder in holders
            for other in at.ship.crew
            if other is not at.member
        ] or holders
    user, cost = costs.assign(holders, feature, actor, at.member.place if is_gunners else None)
    if cost == "action" and user.member is at.member:
        raise Refusal(f"{feature.name} takes an action besides the gunner's, and nobody else is aboard.")
    require_usable(user, feature)
    return Use(user, feature, cost)


@dataclass(frozen=True, slots=True)
class Volley(Move):
    """The best weapons, until the shots or the crew give out. When a target falls, on to the next."""

    tag: ClassVar[str] = "volley"
    ship: int
    target: int | None = None
    then_pass: bool = False
    mode: str | None = None
    system: str | None = None
    on_crit: str | None = None
    edge: Edge | None = None
    bonus: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        first = Attack(
            self.ship,
            self.target,
            mode=self.mode,
            system=self.system,
            on_crit=self.on_crit,
            edge=self.edge,
            bonus=self.bonus,
            best_mode=True,
        ).plan(encounter, actor)
        ship = first.at.ship
        if self.then_pass and (others := others_to_act(ship, actor)):
            raise Refusal(
                f"The turn cannot end before {listed(each.name for each in others)} has acted. Use "
                "Fire all, or Pass."
            )
        if _is_spoken_for(first, actor):
            raise Refusal(
                f"Fire all leaves {ship.name}'s last shots to the players at its guns. To take one "
                "anyway, choose a weapon."
            )

        def order(step: Step) -> None:
            encounter.volley = VolleyOrders(
                encounter.mover(ship, actor),
                first.target.id,
                first.target.status,
                self.then_pass,
                system=self.system,
                on_crit=self.on_crit,
                mode=self.mode,
                edge=self.edge,
                bonus=self.bonus,
            )

        return order


def _is_spoken_for(shot: Shot, actor: Actor) -> bool:
    """A player's volley leaves a shot for each other player at a gun."""
    ship, member = shot.at.ship, shot.at.member
    gunners = sum(other.seat == "gunner" for other in others_to_act(ship, actor))
    if not gunners or (member and member.is_played and member.seat == "gunner"):
        return False
    unfired = sum(id_ not in ship.orders.fired for id_ in ship.sheet.fitted)
    return min(unfired, shots_a_round(shot.at) - len(ship.orders.fired)) <= gunners


def _next_shot(encounter: Encounter, volley: VolleyOrders, actor: Actor) -> Shot | None:
    target = encounter.ships[volley.target]
    on_crit = volley.on_crit if volley.on_crit in (None, *breakable(encounter, target)) else EXTRA_DICE
    # Orders that no longer fit, a second called shot or a mode that the other weapons lack, are let go.
    for system in dict.fromkeys((volley.system, None)):
        for mode in dict.fromkeys((volley.mode, None)):
            attack = Attack(
                volley.by.ship,
                target.id,
                mode=mode,
                system=system,
                on_crit=on_crit,
                edge=volley.edge,
                bonus=volley.bonus,
                best_mode=True,
            )
            with suppress(Refusal):
                return attack.plan(encounter, actor)
    return None


def fire_next(step: Step, volley: VolleyOrders) -> None:
    """One more shot of the volley, or its end."""
    encounter = step.encounter
    ship, actor = encounter.ships[volley.by.ship], encounter.actor(volley.by)
    if encounter.ships[volley.target].status != volley.target_status:
        following = next_target(encounter, ship)
        # What the table judged of one target's range and cover says nothing of the next's.
        encounter.volley = (
            VolleyOrders(
                volley.by, following.id, then_pass=volley.then_pass, on_crit=volley.on_crit, mode=volley.mode
            )
            if following
            else None
        )
    shot = encounter.volley and _next_shot(encounter, encounter.volley, actor)
    if shot and not _is_spoken_for(shot, actor):
        shot(step)
        return
    encounter.volley = None
    if volley.then_pass and ship.status in PRESENT and encounter.turn == ship.id and can_act(encounter, ship):
        with suppress(Refusal):
            plan_pass(encounter, ship, actor)(step)


@dataclass(frozen=True, slots=True)
class Critical(Move):
    tag: ClassVar[str] = "critical"
    ship: int
    answer: str = EXTRA_DICE

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        choice = open_choice(encounter, ship, actor, "critical")
        if choice is None:
            raise Refusal(f"{ship.name} has no critical hit waiting for an answer.")
        target = encounter.ships[choice.target]
        if self.answer != EXTRA_DICE:
            require_breakable(encounter, target, self.answer)

        def answer(step: Step) -> None:
            encounter.choices.remove(choice)
            if choice.weapon not in ship.sheet.fitted:
                step.tell("{}'s critical hit comes to nothing, as its weapon is no longer aboard.", ship)
                return
            gunner = next((member for member in ship.crew if member.place == choice.place), None)
            at = Context(encounter, ship, target, gunner, choice.weapon)
            with suppress(Refusal):
                at.using = (
                    Holdings([Held(holders_of(at, "on a shot", choice.feature)[0].given)])
                    if choice.feature
                    else None
                )
            taken = "the extra dice" if self.answer == EXTRA_DICE else f"{target.name}'s {self.answer}"
            step.tell("{}'s critical hit goes for {}.", ship, taken)
            modes = {mode.name: mode for mode in modes_of(at)}
            land_critical(
                step, Hit(at, modes.get(choice.mode) or mode_of(at, None), critical=True), self.answer
            )

        return answer
