"""What a card says of the book's features, to those who may read the sheet and to those who may not."""

from bot.rules.combat.attacks import Attack
from bot.rules.combat.volleys import Volley
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.visibility.telling import tell
from bot.rules.visibility.view import View
from tests.book.crewed import TORPEDO, aboard, under_fire
from tests.rules.battle import FOE, HERO, Battle, shootout


def told(battle, side=ALLIES):
    passages = tell(battle.step.events, View.of_side(battle.encounter, side))
    return [line for outcome, working in passages for line in (outcome, *working)]


def labels(battle):
    return View.of_gm(battle.encounter).sighting(HERO).effects


def test_a_reaction_with_a_die_says_its_effect_only_to_its_own_side():
    battle = under_fire(aboard("Snap Roll", seat="pilot"), 15, 6, 3)
    assert "⚡ Hero reacts with **Snap Roll**. −3 on damage taken." in told(battle)
    assert "⚡ Hero reacts with **an unknown feature**." in told(battle, ENEMIES)


def test_so_does_one_without_a_die():
    battle = under_fire(aboard("Pilot Deployment 2", seat="pilot"), 15, 6)
    assert "⚡ Hero reacts with **Uncanny Dodge**: halves damage taken." in told(battle)
    assert "⚡ Hero reacts with **an unknown feature**." in told(battle, ENEMIES)


def test_a_reactor_is_small_text_for_its_crew_and_nothing_for_the_enemy():
    battle = aboard("Snap Roll", seat="pilot", modifications=["Fuel Cell Reactor"])
    under_fire(battle, 15, 6, 3).next()
    assert "-# ⚡ Hero's **Fuel Cell Reactor**: Power 4/4" in told(battle)
    assert not any("⚡" in line for line in told(battle, ENEMIES))


def test_an_effect_shows_its_number_and_no_long_condition():
    battle = aboard(seat="pilot", pack="sw5e").act("Evade")
    assert "Evade (disadvantage on attack rolls against it, advantage on Speed saves)" in labels(battle)
    battle = Battle()
    battle.add("Hero", ALLIES, tier=1, modifications=["Role: Gunship"])
    for name in ("Foe", "Third"):
        battle.add(name, ENEMIES)
    assert "Evasive Maneuvers (+3 on the next contest)" in labels(battle.next(3))


def test_a_save_is_the_targets_and_damage_without_a_hit_is_explained():
    battle = shootout({"weapons": [TORPEDO, TORPEDO]}).play(Volley(HERO, FOE), 20, 6, 20, 6)
    outcome, working, _ = told(battle)
    assert "**no hit** in 2 shots, **6** damage all the same." in outcome
    assert working.startswith("-# Torpedo: Foe's Speed save: d20 (20)")
    assert working.endswith("= **6** energy, halved by the save")


def test_armor_that_stops_nothing_goes_unsaid():
    battle = shootout(foe={"armor": "reinforced"}).play(Attack(HERO), 15, 1)
    assert "armor" not in told(battle, ENEMIES)[1]


def test_a_check_that_is_named_as_its_action_is_named_once():
    battle = under_fire(shootout(), 15, 6).turn_of(HERO).act("Patch", 15, 4)
    assert told(battle)[0].startswith("Hero tries **Patch**: **")


def test_what_is_added_to_a_later_shot_is_told_before_the_salvo():
    battle = shootout({"weapons": [TORPEDO, TORPEDO]}, pack="sw5e").play(Attack(HERO, FOE), 5, 4)
    first = battle.step.events
    battle.act("Attack Run", 5, 4).step.events[:0] = first
    lines = told(battle)
    assert lines[0] == "Hero uses **Attack Run**."
    assert "**2 hits** in 2 shots" in lines[1]


def test_so_is_what_is_added_to_a_shot_once_it_has_hit():
    lines = told(aboard("Maximum Power").act("Maximum Power", 15, 1))
    assert lines[0] == "Hero uses **Maximum Power**."
    assert "**hit**, **8** damage" in lines[1]
