"""A weapon's figures, from its own and those that its properties and its ship's features change."""

from typing import NamedTuple

from bot.rules.combat.damage import damage_tags
from bot.rules.features.applied import Applied, Quantity, figure_from, total_of, whole_figure
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.costs import ban_words
from bot.rules.features.readers import is_fixed
from bot.rules.names import key_of
from bot.rules.packs.amounts import parse_amount
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import D20Roll, ability_term
from bot.rules.ships.sheet import ADJUSTMENTS
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import Ability, DamageType
from bot.rules.text import listed
from bot.rules.visibility.events import Naming, Term

NORMAL = "normal"


class Mode(NamedTuple):
    """One way in which a weapon fires."""

    name: str
    save: Ability | None
    halves: bool
    """A save leaves half of the damage."""
    doubled: bool = False
    ammunition: int = 1


def weapon_of(at: Context) -> Weapon:
    assert at.weapon_id is not None, "a shot's context has a weapon"
    return at.ship.sheet.fitted[at.weapon_id]


def every_mode(at: Context) -> tuple[Mode, ...]:
    """Whoever fires, and at whatever."""
    return at.fixed(_fixed_modes, None) or _modes(at)


def modes_of(at: Context) -> tuple[Mode, ...]:
    """The first is the default."""
    modes = every_mode(at)
    return modes[1:] if len(modes) > 1 and at.ban("normal fire") else modes


def _modes(at: Context) -> tuple[Mode, ...]:
    weapon = weapon_of(at)
    special = (
        Mode(
            feature.key, mode.save, mode.on_save == "half", mode.doubled, at.with_n(n).number(mode.ammunition)
        )
        for feature, n in at.ruleset.of_weapon(weapon.numbered_traits).held
        if (mode := feature.mode)
    )
    return Mode(NORMAL, weapon.save, weapon.on_save == "half"), *special


def _fixed_modes(at: Context, _: None) -> tuple[Mode, ...]:
    """None at all, where play could change the ammunition that one of them spends."""
    held = at.ruleset.of_weapon(weapon_of(at).numbered_traits).held
    spent = (parse_amount(feature.mode.ammunition) for feature, _ in held if feature.mode)
    return _modes(at) if all(is_fixed(each.figures, with_n=True) for each in spent) else ()


def mode_of(at: Context, name: str | None) -> Mode:
    modes = modes_of(at)
    for mode in modes:
        if name in (None, mode.name):
            return mode
    names = listed((mode.name for mode in modes), "or")
    raise Refusal(f"{weapon_of(at).name} has no {name} mode. It fires as {names}.")


def magazine(at: Context) -> int | None:
    """None where ammunition is not counted."""
    if not (applied := at.modifiers(("magazine",))):
        return None
    size, bonuses = figure_from(None, applied)
    return None if size is None else max(0, size + total_of(bonuses))


def rounds_left(at: Context) -> int | None:
    size = magazine(at)
    return size and max(0, size - at.ship.condition.rounds_fired.get(at.weapon_id or 0, 0))


def _cause_of(at: Context, mode: tuple[str, Ability | None, bool]) -> tuple[frozenset[str], DamageType]:
    weapon, (name, save, halves) = weapon_of(at), mode
    tags = {"weapon", name, weapon.category, weapon.damage_type, "save" if save else "attack roll"}
    if save == "dex" and halves:
        tags.add("for half")
    return at.ruleset.of_weapon(weapon.numbered_traits).properties | tags, weapon.damage_type


def loaded(at: Context, mode: Mode) -> Context:
    """The context, from now on, of a shot in this mode."""
    tags, damage_type = at.fixed(_cause_of, mode[:3])
    parties = (at.ship, at.target) if isinstance(at.target, Ship) else (at.ship,)
    at.cause = Cause(set(tags), parties, damage_type, mode.ammunition)
    for each in at.using:
        at.cause.tags.add(key_of(each.name))
    return at


def why_unable(at: Context, mode: Mode, *, again: bool = False) -> str | None:
    """Why this weapon cannot fire at the context's target now. It may have fired, if it fires `again`."""
    name = at.ship.sheet.weapon_names[at.weapon_id or 0]
    if at.weapon_id in at.ship.this_round.fired and not again:
        return f"{name} has fired this round. Choose another weapon."
    if (left := rounds_left(at)) is not None and left < mode.ammunition:
        return f"{name} has {left} of the {mode.ammunition} ammunition that it needs. A refit reloads it."
    ban = loaded(at, mode).ban("firing")
    return ban_words(ban, name) if ban else None


def shots_a_round(at: Context) -> int:
    return max(0, at.total("shots", at.ship.sheet.shots))


def critical_modifiers(at: Context) -> list[Applied]:
    return at.both_ways(("critical range", "critical hit"))


def critical_from(applied: list[Applied]) -> int:
    """Above 20 where no hit is critical."""
    if not applied:
        return 20
    return 21 if any(each.modifier.ban for each in applied) else max(2, 20 - total_of(applied))


def _unless_printed(applied: list[Applied], *, printed: bool) -> list[Applied]:
    return [each for each in applied if not _is_printed(each)] if printed else applied


def _is_printed(applied: Applied) -> bool:
    """A stat block's figure has the flat bonuses of the sheet and of the weapon's properties in it."""
    feature = applied.feature
    return bool(applied.bonus and feature and (feature.kind == "property" or feature.name == ADJUSTMENTS))


def attack_roll(at: Context, mode: Mode) -> D20Roll:
    """For a mode that forces a save it is never rolled, but gives the DC and the edges."""
    weapon, member = weapon_of(at), at.member or at.ship.pilot
    tags = ("d20", "attack") if mode.save else ("d20", "attack", "attack roll")
    applied = _unless_printed(at.both_ways(tags), printed=weapon.to_hit is not None)
    terms: list[Term] = [ability_term(at, "wis", applied), (Naming("proficiency ({})", member), member.bonus)]
    if weapon.to_hit is not None:
        terms = [("to hit", weapon.to_hit)]
    elif weapon.attack_bonus:
        terms.append(("weapon", weapon.attack_bonus))
    return D20Roll(at, member, "Attack", tags, terms, applied)


def gather_dc(attack: D20Roll) -> tuple[int, list[Applied]]:
    """8 + an attack's first two terms, the modifier and proficiency, and the modifiers that have changed
    that. Bonuses to hit do not."""
    applied = attack.at.modifiers(("save dc",))
    return whole_figure(8 + sum([bonus for _, bonus in attack.terms[:2]]), applied), applied


def save_dc(attack: D20Roll) -> int:
    return gather_dc(attack)[0]


def damage_of(at: Context, mode: Mode, *, critical: bool = False) -> tuple[Quantity, list[Applied]]:
    """The weapon's own dice and terms, and what features add."""
    weapon = weapon_of(at)
    terms = [("", weapon.pool.flat)]
    if not weapon.is_printed:
        strength = 0 if weapon.is_ordnance else at.ship.sheet.modifiers["str"]
        terms += [("Strength", strength), ("weapon", weapon.damage_bonus)]
    applied = at.modifiers(damage_tags(weapon.damage_type, hit=mode.save is None, critical=critical))
    return Quantity(weapon.pool.dice, terms), _unless_printed(applied, printed=weapon.is_printed)
