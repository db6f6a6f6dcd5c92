"""Ships with modifications, at a table that has chosen no pack unless a case says so."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.effects import GrantEffect
from bot.rules.ships.ship import ENEMIES
from tests.rules.battle import FOE, HERO, pair

# Every DC of chapter 4 comes out differently: with proficiency 2 it is 11 by Constitution, 13 by Wisdom,
# 14 by Strength and 17 by Charisma, and with the tier 12 by Constitution and 15 by Strength.
SCORES = {"tier": 3, "con": 12, "wis": 16, "str": 18, "cha": 24}
LONE_PILOT = [{"name": "Pilot", "seat": "pilot"}]


def case(name, *values):
    """A row of a table, which proves the feature that it starts with."""
    return pytest.param(name, *values, marks=pytest.mark.book(name), id=name)


def fitted(*modifications, foe=None, third=None, pack=None, **hero):
    """On Hero's first turn with gambits off. `third` is the side of one more ship, which goes last."""
    battle = pair({"modifications": modifications, **hero}, foe, gambits="off", pack=pack)
    if third:
        battle.add("Third", third, size="gargantuan", dex=2)
    return battle.next().turn_of(HERO)


def armed(*modifications, foe=None, third=False, **hero):
    """Hero has `SCORES`, and Foe has Hull enough for anything."""
    foe = {"hull": 500, **(foe or {})}
    return fitted(*modifications, foe=foe, third=ENEMIES if third else None, **SCORES | hero)


def under(battle, *effects, ship=HERO):
    for name in effects:
        battle.play(GrantEffect(ship, name))
    return battle


def fire(battle, *faces, ship=HERO, weapon=0, **options):
    options = {"target": FOE if ship == HERO else HERO, **options}
    return battle.play(Attack(ship, weapon=weapon, **options), *faces)


def effects(ship):
    return [effect.name for effect in ship.effects]


def lost(ship):
    return ship.condition.hull_lost
