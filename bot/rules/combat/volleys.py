"""Fire all: every shot that a ship has left, one after another."""

from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from bot.rules.combat.attacks import Attack, shots_left
from bot.rules.combat.expected_damage import best_first
from bot.rules.combat.firing import EXTRA_DICE, EXTRA_SHOT
from bot.rules.combat.shots import Shot
from bot.rules.combat.systems import breakable
from bot.rules.combat.targets import next_target
from bot.rules.combat.weapon_figures import why_unable
from bot.rules.encounter import Actor, Encounter, VolleyOrders
from bot.rules.features.triggers import play_triggered
from bot.rules.refusal import Refusal
from bot.rules.round.turns import can_act, others_to_act, plan_pass
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import ExtraShot, Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import listed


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
    return shots_left(shot.at.encounter, ship, shot.target) <= gunners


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


def play_out(step: Step) -> None:
    """All that has been set off, with the shots that features make and what those set off in turn."""
    play_triggered(step)
    while step.extra_shots and step.has_room():
        _fire_extra(step, step.extra_shots.popleft())
        play_triggered(step)


def _fire_extra(step: Step, extra: ExtraShot) -> None:
    gunner, target = extra.gunner, extra.gunner.target
    if not isinstance(target, Ship) or target.status != "fighting" or gunner.ship.status != "fighting":
        return
    for gun in best_first(gunner, target):
        at = gunner.with_weapon(gun.id)
        if gun.id in extra.weapons and gun.is_thrifty and not why_unable(at, gun.mode, again=extra.again):
            assert at.cause
            at.cause.tags.update((*extra.feature.names, EXTRA_SHOT))
            # Nobody is asked about a critical hit in the middle of another ship's turn.
            on_crit = None if step.encounter.turn == gunner.ship.id else EXTRA_DICE
            Shot(at, target, gun.mode, on_crit=on_crit, is_extra=True)(step)
            return
