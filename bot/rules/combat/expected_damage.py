"""What each weapon of a sheet can be expected to do. Fire all and the autopilot both choose by it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from bot.rules.combat.blows import HULL_HALVES, SHIELDS_HALVE
from bot.rules.combat.damage import HARMLESS
from bot.rules.combat.shots import forced_on_save
from bot.rules.combat.weapon_figures import (
    Mode,
    attack_roll,
    critical_from,
    critical_modifiers,
    damage_of,
    loaded,
    magazine,
    modes_of,
    save_dc,
    weapon_of,
)
from bot.rules.encounter import Encounter
from bot.rules.features.applied import mean_of
from bot.rules.features.context import Context
from bot.rules.features.effects import as_effect
from bot.rules.packs.amounts import SIZES
from bot.rules.rolls.d20 import SAVES, chance_of_face
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import ENEMIES, Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import ABILITIES, Edge, Size, opposite


class Defenses(NamedTuple):
    """A target, as far as the gunner knows or guesses it."""

    size: Size
    defense: int
    saves: tuple[int, ...]
    reduction: int
    shields_up: bool

    @classmethod
    def of(cls, sheet: Sheet, *, shields_up: bool) -> "Defenses":
        bonuses = sheet.bonuses
        saves = (
            sheet.modifiers[ability]
            + sheet.proficiency * (ability in sheet.saves)
            + bonuses.get("save", 0)
            + bonuses.get(SAVES[ability], 0)
            for ability in ABILITIES
        )
        return cls(sheet.size, sheet.base_defense, tuple(saves), sheet.reduction, shields_up)

    @classmethod
    def from_outside(cls, target: Context) -> "Defenses":
        """From what everyone can see, so that the choice of a weapon gives no figure away."""
        sheet = target.ship.sheet
        saves = (sheet.modifiers[ability] if ability in ("dex", "wis") else 0 for ability in ABILITIES)
        return cls(sheet.size, 10 + sheet.speed, tuple(saves), 0, target.shields_up)


@dataclass(frozen=True, slots=True)
class Gun:
    """One weapon in one mode, against ships of one size."""

    id: int
    weapon: Weapon
    mode: Mode
    to_beat: int
    """Its bonus to hit, or its DC."""
    edges: frozenset[Edge]
    """On the d20 that decides it."""
    critical_from: int
    damage: float
    magazine: int | None
    is_ready: bool = True
    """Nothing need happen before it can fire."""
    is_default: bool = True
    is_thrifty: bool = True
    """It spends no more ammunition than the weapon's default mode."""

    def chance(self, target: Defenses, edge: Edge | None = None) -> float:
        """That it lands in full."""
        edges = self.edges | {opposite(edge) if self.mode.save else edge} if edge else self.edges
        net = next(iter(edges)) if len(edges) == 1 else None
        if self.mode.save:
            return 1 - chance_of_face(self.to_beat - target.saves[_ORDER[self.mode.save]], net)
        return chance_of_face(max(2, min(target.defense - self.to_beat, self.critical_from, 20)), net)

    def harm(self, target: Defenses) -> float:
        """The Hull and shields that it takes away when it lands."""
        kind = self.weapon.damage_type
        harm = max(1, self.damage - (0 if self.mode.save else target.reduction))
        return (
            0
            if kind in HARMLESS or not self.damage
            else harm / 2
            if kind in (SHIELDS_HALVE if target.shields_up else HULL_HALVES)
            else harm
        )

    def mean(self, target: Defenses, edge: Edge | None = None) -> float:
        """Of a shot, counting those that miss or are saved against."""
        chance = self.chance(target, edge)
        return self.harm(target) * (
            chance + (1 - chance) / 2 if self.mode.save and self.mode.halves else chance
        )


_ORDER = {ability: index for index, ability in enumerate(ABILITIES)}


def guns_of(
    encounter: Encounter, sheet: Sheet, target_size: Size, *, crosshairs: bool = False
) -> tuple[Gun, ...]:
    """With the sheet's own features and the table's, and nothing that passes but Crosshairs."""
    deque(working_out_guns(encounter, sheet, target_size, crosshairs=crosshairs), maxlen=0)
    return tuple(chain.from_iterable(_known(encounter, sheet, target_size, crosshairs).values()))


def _known(encounter: Encounter, sheet: Sheet, target_size: Size, crosshairs: bool) -> dict[int, list[Gun]]:
    return encounter.ruleset.remembered(("guns", sheet.design, target_size, crosshairs), dict)


def working_out_guns(
    encounter: Encounter, sheet: Sheet, target_size: Size, *, crosshairs: bool
) -> Iterator[None]:
    """Gives way after each weapon that had yet to be worked out."""
    known = _known(encounter, sheet, target_size, crosshairs)
    if len(known) == len(sheet.fitted):
        return
    ship = Ship(1, sheet.name, sheet, mark=2, crosshairs=[2] if crosshairs else [])
    target = Ship(2, "Target", _BARE[target_size], ENEMIES)
    scene = Encounter(ships={1: ship, 2: target}, rules=encounter.rules, packs=encounter.packs)
    gunner = ship.crew[-1]
    # Seating a large crew takes as long as a weapon does.
    yield
    alike: dict[Weapon, list[Gun]] = {}
    for id_, weapon in sheet.fitted.items():
        if id_ not in known:
            if weapon not in alike:
                alike[weapon] = _in_each_mode(Context(scene, ship, target, gunner, id_))
            known[id_] = [replace(gun, id=id_) for gun in alike[weapon]]
            yield


_BARE = {size: Sheet(name="Target", size=size) for size in SIZES}


def _in_each_mode(at: Context) -> list[Gun]:
    """With what is added to a shot as a matter of course."""
    assert at.member
    at.using = tuple(
        as_effect(feature, holder.n)
        for holder, feature, _ in at.features("on a shot")
        if feature.usual and feature.seat in (None, at.member.seat) and holder.meets(feature.needs)
    )
    modes, is_ready = modes_of(at), not at.ban("firing")
    return [
        replace(
            gun := gun_at(loaded(at, mode), mode),
            is_ready=is_ready,
            is_default=mode is modes[0],
            is_thrifty=mode.ammunition <= modes[0].ammunition or gun.magazine is None,
        )
        for mode in modes
    ]


def gun_at(at: Context, mode: Mode) -> Gun:
    """The weapon of a shot's context, with all that counts there."""
    assert at.cause
    attack = attack_roll(at, mode)
    deciding = forced_on_save(attack) if mode.save else attack.modifiers
    at.cause.note(landed=True)
    quantity, added = damage_of(at, mode)
    extra = sum(each.bonus + mean_of(each.dice) for each in added if not each.modifier.per_maximum)
    damage = max(1, quantity.mean + extra + mode.doubled * mean_of(quantity.dice))
    return Gun(
        id=at.weapon_id or 0,
        weapon=weapon_of(at),
        mode=mode,
        to_beat=save_dc(attack) if mode.save else attack.modifier + round(mean_of(attack.bonus_dice)),
        edges=frozenset(each.edge for each in deciding if each.edge),
        critical_from=critical_from(critical_modifiers(at)),
        damage=0 if at.ban("damage") else damage,
        magazine=magazine(at),
    )


def best_first(at: Context, target: Ship) -> tuple[Gun, ...]:
    """Among equals, in the sheet's order."""
    sheet, defenses = at.ship.sheet, Defenses.from_outside(Context(at.encounter, target))

    def ranked() -> tuple[Gun, ...]:
        return tuple(sorted(guns_of(at.encounter, sheet, defenses.size), key=lambda gun: -gun.mean(defenses)))

    return at.encounter.ruleset.remembered(("best guns", sheet.design, defenses), ranked)
