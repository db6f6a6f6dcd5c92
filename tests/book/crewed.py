"""Ships for the cases of roles, sizes and crews."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.rules.battle import FOE, HERO, Battle, gun, shootout

book = pytest.mark.book
TORPEDO = gun(name="Torpedo", category="tertiary", save="dex")


def aboard(*features, seat="gunner", own=None, foe=None, third=None, gambits="off", opening=(), **hero):
    """At tier 1, with four d4 of power, on its first turn. Ace flies it alone, or sits beside a pilot."""
    ace = {"name": "Ace", "seat": seat, "features": features, "modifiers": own or {}}
    people = [ace] if seat == "pilot" else [{"name": "Pilot", "seat": "pilot"}, ace]
    modifications = ["Direct Power Coupling", *hero.pop("modifications", ())]
    battle = Battle(hero.pop("pack", None), gambits=gambits)
    battle.add("Hero", ALLIES, **{"tier": 1, "crew": people, "modifications": modifications} | hero)
    battle.add("Foe", ENEMIES, **foe or {})
    if third:
        battle.add("Third", third)
    return battle.next(*opening).turn_of(HERO)


def shot(battle, *faces, **options):
    return battle.play(Attack(HERO, FOE, **{"crew": "Ace", "on_crit": None} | options), *faces)


def under_fire(battle, *faces, **options):
    return battle.turn_of(FOE).play(Attack(FOE, HERO, **options), *faces)


def power(battle):
    return battle.at().number("power")


def effects(ship):
    return [effect.name for effect in ship.effects]


def case(name, *values):
    return pytest.param(name, *values, marks=book(name), id=name)


def having(*names, foe=None, **hero):
    return shootout({"modifications": names, **hero}, foe, pack="sw5e")


def each(names, *values):
    return [case(name.strip(), *values) for name in names.split(";")]
