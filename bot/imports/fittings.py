"""Fitting a sheet out from typed names, and saying what each fitting does for it."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from bot.imports.catalogue import catalogue_weapon, weapon_names
from bot.imports.ship_file import read_weapon
from bot.imports.spelling import spelled
from bot.rules.features.training import RollName, training
from bot.rules.names import fold, matches, pick, pick_word
from bot.rules.outfitting.fitted import at_rest
from bot.rules.packs.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import SAVES
from bot.rules.ships.sheet import BonusOn, Sheet
from bot.rules.ships.skills import SKILLS
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import STANDS_FOR, Training
from bot.rules.text import listed


def with_weapon(sheet: Sheet, fields: Mapping[str, Any], count: int) -> Sheet:
    """With no damage of its own, its name is the catalogue's, and a part of that will do."""
    name, names = fields["name"], [(name, name) for name in weapon_names(sheet.size)]
    if "damage" not in fields and not catalogue_weapon(name, sheet.size) and matches(name, names):
        name = pick(name, names, "weapon")
    weapon = read_weapon({**fields, "name": name}, sheet.size)
    if fields.get("positional") is False and weapon.has("positional"):
        raise Refusal("Its properties make it positional, and that option is False. Keep one of the two.")
    return sheet.revised(weapons=sheet.weapons + (weapon,) * count)


def weapon_news(sheet: Sheet, ruleset: Ruleset) -> str:
    """About the weapon fitted last."""
    weapon = sheet.weapons[-1]
    news = [f"Fitted {weapon.name}."]
    if shown := [word for word in weapon.traits if word not in ruleset.features["property"]]:
        news.append(f"Shown but not applied, so left to the table: {listed(shown)}.")
    return " ".join([*news, *rare_system(weapon, ruleset)])


def rare_system(weapon: Weapon, ruleset: Ruleset) -> Iterator[str]:
    if weapon.system and weapon.system not in ruleset.systems:
        yield f"Only a ship that lists {weapon.system} has that system. All have {listed(ruleset.systems)}."


def without_weapon(sheet: Sheet, typed: str) -> Sheet:
    return sheet.without_weapon(
        pick(typed, ((name, id_) for id_, name in sheet.weapon_names.items()), "weapon")
    )


def _training(sheet: Sheet, skill: RollName) -> Training:
    return training(at_rest(sheet.revised(crew=()), ()), skill)


def training_news(sheet: Sheet, roll: RollName) -> str:
    if roll in SKILLS and (level := _training(sheet, roll)) != sheet.skills.get(roll, "none"):
        return f"A modification keeps {roll.title()} {level}: the better of the two counts."
    return ""


def with_gambit(sheet: Sheet, typed: str, ruleset: Ruleset, *, free: bool) -> Sheet:
    gambit = pick_word(typed, (*(each.name for each in ruleset.gambits), *sheet.free_gambits), "gambit")
    others = tuple(name for name in sheet.free_gambits if name != gambit)
    return sheet.revised(free_gambits=(*others, gambit) if free else others)


def with_training(sheet: Sheet, roll: RollName, level: Training) -> Sheet:
    """A plain check takes no proficiency, so an ability means its save."""
    if roll in SKILLS:
        return sheet.revised(skills=_with(sheet.skills, roll, level, unless="none"))
    if level not in ("none", "proficient"):
        raise Refusal("A ship is proficient in a save or it is not. For more, use /ship bonus.")
    ability = STANDS_FOR.get(roll, roll[:3])
    saves = (save for save in SAVES if (level == "proficient" if save == ability else save in sheet.saves))
    return sheet.revised(saves=tuple(saves))


def with_bonus(sheet: Sheet, typed: str, amount: int) -> Sheet:
    kinds = get_args(BonusOn)
    meant = spelled(typed, kinds) or spelled(fold(typed).removesuffix("s"), kinds)
    kind = meant or pick_word(typed, kinds, "kind of bonus")
    if kind == "defense" and amount and sheet.defense is not None:
        raise Refusal(
            f"{sheet.name} states its Defense, which no bonus changes. Change or derive it with /ship edit."
        )
    return sheet.revised(bonuses=_with(sheet.bonuses, kind, amount, unless=0))


def _with(entries: Mapping[Any, object], key: str, value: object, *, unless: object) -> dict[str, object]:
    """With this entry set, or left out where it says nothing."""
    return {other: new for other, new in {**entries, key: value}.items() if new != unless}


def with_system(sheet: Sheet, name: str, ruleset: Ruleset, *, tracked: bool) -> Sheet:
    if (usual := spelled(name, ruleset.systems)) and (tracked or usual not in sheet.systems):
        raise Refusal(f"Every ship has {usual}. Name a system of your own, such as life support.")
    if not tracked:
        dropped = pick_word(name, sheet.systems, "added system")
        return sheet.revised(systems=tuple(system for system in sheet.systems if system != dropped))
    if known := spelled(name, sheet.systems):
        raise Refusal(f"{sheet.name} has {known} already. Set its damage with /gm system.")
    return sheet.revised(systems=(*sheet.systems, name))
