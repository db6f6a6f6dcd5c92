"""One shot: whether it may be fired, and its odds."""

from dataclasses import dataclass, replace
from functools import partial

from bot.rules.combat.firing import EXTRA_DICE, fire
from bot.rules.combat.systems import require_breakable
from bot.rules.combat.to_hit import chance_to_hit
from bot.rules.combat.weapon_figures import (
    Mode,
    attack_roll,
    loaded,
    save_dc,
    weapon_of,
    why_unable,
)
from bot.rules.features import costs
from bot.rules.features.applied import Applied, circumstance
from bot.rules.features.context import Context
from bot.rules.features.effects import as_effect
from bot.rules.features.rolls import chance_over_die
from bot.rules.features.uses import Use
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import SAVES, D20Roll, gather_roll
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.step import Step
from bot.rules.terms import Ability, Edge, opposite


def forced_on_save(attack: D20Roll) -> list[Applied]:
    """Each edge on the attack, reversed, and what the weapon and its ship do to a save."""
    reversed_edges = [
        circumstance(each.name, opposite(each.edge), each.secret_of)
        if each.modifier.against
        else circumstance(
            f"the attacker's {'aim' if each.secret_of or not each.feature else each.name}",
            opposite(each.edge),
        )
        for each in attack.modifiers
        if each.edge and all(other.modifier.cancels != each.edge for other in attack.modifiers)
    ]
    return reversed_edges + attack.at.modifiers(("forced save",))


def require_call(at: Context, target: Ship, system: str) -> None:
    encounter, ship = at.encounter, at.ship
    require_breakable(encounter, target, system)
    if ban := at.ban("called shot"):
        raise Refusal(costs.ban_words(ban, "A called shot"))
    if system not in target.exposed:
        if target.id not in ship.crosshairs:
            if ship.kind != "full" or encounter.rules.gambits == "off":
                raise Refusal("A called shot needs an exposed system. The GM exposes one with /gm expose.")
            remedy = costs.way_to_crosshairs(at)
            raise Refusal(f"A called shot needs Crosshairs on {target.name}. {remedy}.")
        if ship.this_round.called_shot:
            raise Refusal(f"{ship.name} has made its one called shot this round. Fire with no system.")


@dataclass(slots=True)
class Shot:
    """A shot that has been lined up. Calling it fires it."""

    at: Context
    target: Ship
    mode: Mode
    system: str | None = None
    on_crit: str | None = None
    edge: Edge | None = None
    bonus: str | None = None
    using: tuple[Use, ...] = ()
    others: tuple[Ship, ...] = ()
    """In its area, besides its target."""
    is_extra: bool = False
    """A feature makes it, so it takes no action and is beyond the round's limit."""

    @property
    def weapon(self) -> Weapon:
        return weapon_of(self.at)

    @property
    def name(self) -> str:
        return self.at.ship.sheet.weapon_names[self.at.weapon_id or 0]

    @property
    def is_called(self) -> bool:
        """Aimed at a system that the weapon would not hit by itself."""
        return self.system is not None and self.system != self.weapon.system

    @property
    def is_blocked(self) -> bool:
        """A called shot that the target's shields would take as an ordinary hit."""
        return self.is_called and self.system not in self.target.exposed and self.at.reversed().shields_up

    def checked(self) -> "Shot":
        if obstacle := why_unable(self.at, self.mode):
            raise Refusal(obstacle)
        if self.on_crit and self.on_crit != EXTRA_DICE:
            require_breakable(self.at.encounter, self.target, self.on_crit)
            if ban := self.at.ban("critical choice"):
                raise Refusal(costs.ban_words(ban, "Choosing what a critical hit does"))
        if self.system and self.is_called:
            require_call(self.at, self.target, self.system)
            if self.mode.save:
                raise Refusal(
                    f"A called shot is an attack roll, and {self.name} forces a save. Use another weapon."
                )
        return self

    def add(self, uses: tuple[Use, ...]) -> None:
        self.using = uses
        self.at.using += tuple(as_effect(use.feature, use.at.n) for use in uses)
        cause = loaded(self.at, self.mode).cause
        assert cause
        cause.tags.update(name for use in uses for name in use.feature.names)

    def attack(self) -> D20Roll:
        attack = attack_roll(self.at, self.mode)
        return attack.aided(self.edge, self.bonus) if self.edge or self.bonus else attack

    def save(self, attack: D20Roll, ability: Ability) -> D20Roll:
        save = gather_roll(self.at.reversed(), SAVES[ability])
        if self.bonus:
            save.hindered(None, self.bonus)
        save.modifiers += forced_on_save(attack)
        return save

    def chance(self) -> float:
        """Of a hit, or of the target failing its save."""
        for use in self.using:
            if use.feature.die and not use.feature.on_hit:
                return chance_over_die(use.at, use.feature, partial(self._chance_with, use))
        return self._chance()

    def _chance_with(self, use: Use, face: int) -> float:
        using = (replace(each, n=face) if each.feature == use.feature.id else each for each in self.at.using)
        return replace(self, at=replace(self.at, using=tuple(using)))._chance()

    def _chance(self) -> float:
        attack = self.attack()
        if self.mode.save:
            return 1 - self.save(attack, self.mode.save).chance(save_dc(attack))
        return chance_to_hit(attack)

    def __call__(self, step: Step) -> None:
        fire(step, self)
