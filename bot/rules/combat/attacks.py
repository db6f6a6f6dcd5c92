"""The moves of one shot: firing it, and answering its critical hit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar

from bot.rules.authority import may_play, own_ship, require_turn
from bot.rules.combat.expected_damage import Gun, best_first
from bot.rules.combat.firing import EXTRA_DICE, EXTRA_SHOT, land_critical
from bot.rules.combat.hits import Hit
from bot.rules.combat.shots import Shot, require_call
from bot.rules.combat.systems import require_breakable
from bot.rules.combat.targets import aimed_at, in_area
from bot.rules.combat.weapon_figures import Mode, loaded, mode_of, modes_of, shots_a_round, why_unable
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.assignments import Assignments, acting_member
from bot.rules.features.context import Context
from bot.rules.features.uses import Use, holders_of, require_usable
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.d20 import parse_bonus
from bot.rules.round.questions import open_choice
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import listed


def require_able_to_fire(encounter: Encounter, ship: Ship) -> None:
    require_turn(encounter, ship)
    if ship.status == "disabled":
        raise Refusal(f"{ship.name} is disabled and cannot fire. Patch it first.")
    if not ship.sheet.weapons:
        raise Refusal(f"{ship.name} has no weapons. Fit one with /ship weapon add.")
    if ship.this_round.shots >= shots_a_round(Context(encounter, ship)):
        raise Refusal(f"{ship.name} has fired all of its shots this round. Take another action, or Pass.")
    if ship.this_round.fired and ship.sheet.fitted.keys() <= set(ship.this_round.fired):
        raise Refusal(f"Every weapon of {ship.name} has fired this round. Take another action, or Pass.")


def shots_left(encounter: Encounter, ship: Ship, target: Ship | None) -> int:
    """As many as it has shots, crew and weapons for that can fire at this target."""
    most = min(shots_a_round(Context(encounter, ship)) - ship.this_round.shots, len(ship.idle_crew))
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
    """The names of what is added to it, joined by +."""
    best_mode: bool = False
    """With no mode named, the best that spends no more ammunition, in place of the weapon's default."""
    others: tuple[int, ...] = ()
    """In an area, besides its target."""

    def plan(self, encounter: Encounter, actor: Actor) -> Shot:
        return Guns(encounter, self.ship, actor).plan(self)


class Guns:
    """Plans one ship's shots."""

    def __init__(self, encounter: Encounter, id_: int, actor: Actor) -> None:
        """Refuses for all that has nothing to do with which shot it is."""
        self._encounter, self._ship, self._actor = encounter, own_ship(encounter, id_, actor), actor
        require_able_to_fire(encounter, self._ship)
        self._manned: dict[tuple[int | None, str | None, str | None], tuple[Context, Ship]] = {}

    def _man(self, move: Attack) -> tuple[Context, Ship]:
        """The gunner's context, and the target."""
        key = move.target, move.crew, move.using
        if key not in self._manned:
            encounter, ship, actor = self._encounter, self._ship, self._actor
            target = aimed_at(encounter, ship, move.target)
            at = Context(encounter, ship, target)
            at.member = acting_member(ship, actor, _gunners(move, at, actor), "gunner", move.crew)
            self._manned[key] = at, target
        return self._manned[key]

    def plan(self, move: Attack) -> Shot:
        ship, (at, target) = self._ship, self._man(move)
        if move.bonus:
            parse_bonus(move.bonus)
        if move.weapon is not None and move.weapon not in ship.sheet.fitted:
            raise Refusal(f"That weapon is no longer aboard {ship.name}. Choose another.")
        if move.system and move.system not in [weapon.system for weapon in ship.sheet.weapons]:
            # No weapon gets round this, so none need be tried.
            require_call(at, target, move.system)

        refusals = []
        for id_, mode in _weapons(move, at, target):
            try:
                return _shot(move, at.with_weapon(id_), target, mode, self._actor)
            except Refusal as refusal:
                refusals.append((id_ in ship.this_round.fired, id_, str(refusal)))
        # That a weapon has fired is the least telling of the reasons.
        raise Refusal(min(refusals)[2])


def _gunners(move: Attack, at: Context, actor: Actor) -> list[Crewmember]:
    """Those who could fire. What a character has learned is added only to their own shot."""
    idle = at.ship.idle_crew
    if move.using and move.crew is None:
        feature, holders = holders_of(at, "on a shot", move.using.split("+")[0])
        owners = [holder.member for holder in holders]
        if None not in owners and not any(each in owners and may_play(actor, each) for each in idle):
            names = listed(dict.fromkeys(each.name for each in owners if each), "or")
            raise Refusal(f"{feature.name} is added only to a shot by {names}, who cannot fire this one.")
        if needs := tuple(need for need in feature.needs if need.is_about_member):
            owners = [
                each for each in idle if (None in owners or each in owners) and at.by(each).meets(needs)
            ]
        return [member for member in idle if member in owners and may_play(actor, member)] or idle
    return idle


def _weapons(move: Attack, at: Context, target: Ship) -> Iterator[tuple[int, Mode | str | None]]:
    if move.weapon is not None:
        yield move.weapon, move.mode
        return
    guns = [gun for gun in best_first(at, target) if _would_fire(move, gun)]
    if move.system:
        # A called shot gives up its damage, so the surest of the weakest makes it.
        guns.sort(key=lambda gun: (gun.weapon.system != move.system, -gun.to_beat, gun.damage))
    yield from ((gun.id, gun.mode) for gun in guns)
    if not guns:
        yield next(iter(at.ship.sheet.fitted)), move.mode


def _would_fire(move: Attack, gun: Gun) -> bool:
    return gun.mode.name == move.mode if move.mode else gun.is_thrifty if move.best_mode else gun.is_default


def _shot(move: Attack, at: Context, target: Ship, mode: Mode | str | None, actor: Actor) -> Shot:
    mode = mode if isinstance(mode, Mode) else mode_of(at, mode)
    if move.on_crit and move.weapon is not None and mode.save:
        refuse_unused("A shot that forces a save is never critical, so it", on_crit=move.on_crit)
    shot = Shot(at, target, mode, move.system, move.on_crit, move.edge, move.bonus).checked()
    if move.others:
        most = at.total("targets", 1) if mode.save else 1
        shot.others = in_area(at, move.others, shot.name, most)
    uses = [_added(at, name, actor) for name in move.using.split("+")] if move.using else []
    for first, second in combinations([use.feature for use in uses], 2):
        if not set(first.names).isdisjoint(second.names):
            raise Refusal(f"{first.name} and {second.name} cannot both be added to one shot. Choose one.")
    if move.weapon is None:
        taken = {name for use in uses for name in use.feature.names}
        for feature in at.held("on a shot"):
            if feature.usual and taken.isdisjoint(feature.names):
                with suppress(Refusal):
                    uses.append(_added(at, feature.name, actor))
    if uses:
        shot.add(tuple(uses))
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
    user, cost = Assignments(actor).assign(holders, feature, at.member.place if is_gunners else None)
    if cost == "action" and user.member is at.member:
        raise Refusal(f"{feature.name} takes an action besides the gunner's, and nobody else is aboard.")
    require_usable(user, feature)
    return Use(user, feature, cost)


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
            at = Context(encounter, ship, target, gunner, choice.weapon, choice.using)
            taken = "the extra dice" if self.answer == EXTRA_DICE else f"{target.name}'s {self.answer}"
            step.tell("{}'s critical hit goes for {}.", ship, taken, gist="works out the shot")
            modes = {mode.name: mode for mode in modes_of(at)}
            mode = modes.get(choice.mode) or mode_of(at, None)
            loaded(at, mode)
            assert at.cause
            at.cause.tags.update(choice.facts)
            at.cause.natural, at.cause.unseen = choice.natural, ship.id if choice.unseen else 0
            at.cause.spent, at.cause.paid = choice.spent, choice.paid
            at.cause.before = ship.this_round.before_last_shot(
                None if EXTRA_SHOT in choice.facts else choice.place
            )
            land_critical(step, Hit(at, mode, critical=True), self.answer)

        return answer
