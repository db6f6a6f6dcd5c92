"""What a feature can still read of the moment that set it off."""

import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.gm.moves import Harm
from tests.rules.battle import FOE, HERO, THIRD, duel, gun, pair, shootout


def costing_its_amount(when):
    return f'[rule.Toll]\nwhen = "{when}"\ndoes = {{ damage = "amount", to = "self" }}'


@pytest.mark.parametrize(("when", "hulls"), [("gains crosshairs", (83, 100)), ("loses contest", (100, 96))])
def test_the_amount_of_a_contest_is_the_ships_own_roll(when, hulls):
    battle = duel(contest=(17, 4), pack=costing_its_amount(when))
    assert (battle.hero.hull, battle.foe.hull) == hulls


@pytest.mark.parametrize(("when", "hulls"), [("misses", (95, 100)), ("is missed", (100, 95))])
def test_the_amount_of_a_miss_is_the_attack_roll(when, hulls):
    battle = shootout(pack=costing_its_amount(when)).play(Attack(HERO), 3)
    assert (battle.hero.hull, battle.foe.hull) == hulls


@pytest.mark.parametrize("kind", ["check", "save"])
def test_the_amount_of_a_failure_is_the_roll_that_failed(kind):
    action = f'\n[action.Try]\nroll = {{ {kind} = "con", dc = 15 }}\nsuccess = {{ mend = 1 }}'
    assert shootout(pack=costing_its_amount(f"{kind} fails") + action).act("Try", 7).hero.hull == 93


def test_the_face_of_a_critical_hit_outlasts_the_gunners_choice():
    pack = '[rule.Brutal]\nmodifiers = { on = "damage", bonus = 10, needs = "natural = 20" }'
    battle = shootout(pack=pack).play(Attack(HERO), 20).play(Critical(HERO), 3, 4)
    assert battle.foe.hull == 100 - (3 + 4 + 10)


def test_a_ship_that_goes_down_strikes_those_that_marked_it():
    pack = '[rule.Fireball]\nwhen = "hull reaches 0"\ndoes = { damage = 9, to = "markers" }'
    battle = pair(pack=pack).add("Third").obstacle().next()
    battle.mark({HERO: FOE, FOE: HERO, THIRD: 4}, 10, 1, 10).play(Harm(HERO, "100"))
    assert (battle.foe.hull, battle[THIRD].hull) == (91, 100)


@pytest.mark.parametrize(("weapon", "hull"), [(0, 95), (1, 90)])
def test_a_property_is_set_off_by_what_its_own_weapon_destroys(weapon, hull):
    pack = '[property.reaping]\nwhen = "destroys"\ndoes = { mend = 5 }'
    hero = {"weapons": [gun("reaping"), gun(name="Other gun")]}
    battle = shootout(hero, {"hull": 1}, pack=pack).play(Harm(HERO, "10"))
    assert battle.play(Attack(HERO, FOE, weapon), 15, 4).hero.hull == hull


@pytest.mark.parametrize("needs", ["crosshairs", "marked"])
def test_a_kill_is_judged_by_how_things_stood_before_it(needs):
    pack = f'[rule.Ace]\nwhen = "destroys"\nneeds = "{needs}"\ndoes = {{ mend = "amount" }}'
    battle = duel(None, {"hull": 1}, pack=pack).turn_of(HERO).play(Harm(HERO, "10"))
    assert battle.play(Attack(HERO), 15, 4).hero.hull == 94
