"""Chapters 2 and 6: the gunner and the pilot. A shot is +2 against Defense 10, for 1d8."""

import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.features import counters
from bot.rules.names import key_of
from bot.rules.round.actions import Action
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.visibility.view import View
from tests.book.crewed import TORPEDO, aboard, book, case, effects, power, shot, under_fire
from tests.rules.battle import FOE, HERO, THIRD, crew, gun, pair

RAILGUN = gun(category="secondary")


@pytest.mark.parametrize(
    ("name", "by_rank"),
    [
        case(
            "Coordinator Deployment",
            ["Uplifting Directive", "Rallying Cry", "Contingency Plan", "Leader Extraordinaire"],
        ),
        case(
            "Gunner Deployment", ["Improved Critical", "Brutal Critical", "Protean Gunner", "Maximum Power"]
        ),
        case("Mechanic Deployment", ["Quick Fixer", "Reroute Power", "Rapid Repairman", "Supreme Boost"]),
        case(
            "Operator Deployment", ["System Disturbance", "Threat Assessment", "Haywire", "Overload Systems"]
        ),
        case("Pilot Deployment", ["Uncanny Dodge", "Cunning Avoidance", "Evasion", "Pilot Extraordinaire"]),
        case(
            "Technician Deployment", ["Quick Regen", "Emergency Reroute", "Rapid Repairman", "Supreme Save"]
        ),
    ],
)
def test_a_deployment_brings_the_features_of_its_rank(name, by_rank):
    for rank in range(1, 6):
        at = pair({"crew": crew(features=[f"{name} {rank}"])}).at()
        assert [each for each in by_rank if at.level(key_of(each))] == by_rank[: rank - 1]


@pytest.mark.parametrize(
    ("name", "faces", "total", "damage", "left"),
    [
        case("Crippling Shot", (15, 3, 5), 17, 8, ["Crippled"]),
        case("Disabling Shot", (3, 5, 5), 10, 5, ["Interference"]),
        case("Distracting Shot", (15, 3, 5), 17, 8, ["Distracted"]),
        case("Expose Weakness", (15, 3, 5), 17, 8, []),
        case("Feinting Shot", (3, 2, 15, 5), 17, 8, []),
        case("Precision Shot", (3, 5, 5), 10, 8, []),
    ],
)
def test_a_technique_spends_a_power_die_on_a_shot(name, faces, total, damage, left):
    battle = shot(aboard(name), *faces, using=name)
    assert (battle.totals, battle.foe.hull, effects(battle.foe), power(battle)) == (
        [total],
        100 - damage,
        left,
        3,
    )


def test_a_technique_for_a_hit_costs_nothing_on_a_miss_or_a_save():
    assert power(shot(aboard("Crippling Shot"), 2, using="Crippling Shot")) == 4
    battle = shot(aboard("Crippling Shot", weapons=[TORPEDO]), 15, 8, using="Crippling Shot")
    assert (power(battle), battle.foe.hull) == (4, 96)


def test_one_shot_takes_one_technique_and_a_ship_with_no_die_none():
    battle = aboard("Crippling Shot", "Precision Shot")
    assert "cannot both" in battle.refusal(Attack(HERO, FOE, using="Crippling Shot + Precision Shot"))
    counters.set_value(battle.at(), "power", 0)
    assert "no Weapons power left" in battle.refusal(Attack(HERO, FOE, using="Precision Shot"))


def test_at_tier_0_a_power_die_is_1_and_at_tier_5_a_d12():
    assert shot(aboard("Precision Shot", tier=0), 7, 5, using="Precision Shot").foe.hull == 94
    assert shot(aboard("Precision Shot", tier=5), 12, 2, 5, using="Precision Shot").foe.hull == 83


def test_the_odds_of_a_shot_count_each_face_of_its_die():
    view = View.of_gm(aboard("Precision Shot", tier=1).encounter)
    # A d4 and +2 against Defense 10: 14, 15, 16 or 17 faces of the d20 hit.
    assert view.preview(HERO, Action(HERO, "Precision Shot", FOE)).chance == pytest.approx(15.5 / 20)


def test_the_odds_of_an_action_count_each_face_of_its_die():
    view = View.of_gm(aboard("Reactor Boost", tier=1).encounter)
    # +0 against a DC of 10 and a d4: 10, 9, 8 or 7 faces of the d20 succeed.
    assert view.preview(HERO, Action(HERO, "Reactor Boost")).chance == pytest.approx(8.5 / 20)


def test_a_techniques_die_outlasts_the_question_of_a_critical_hit():
    battle = shot(aboard("Precision Shot"), 4, 20, using="Precision Shot")
    assert battle.play(Critical(HERO), 1, 2).foe.hull == 100 - 3 - 4


@book("Expose Weakness")
def test_nothing_reduces_an_exposed_weakness():
    battle = shot(aboard("Expose Weakness", foe={"armor": "reinforced"}), 15, 3, 2, using="Expose Weakness")
    assert battle.foe.hull == 100 - 1 - 3


@book("Penetrating Shot")
def test_a_penetrating_shot_deals_its_die_to_a_second_ship():
    battle = shot(aboard("Penetrating Shot", third=ENEMIES), 15, 3, 5, using="Penetrating Shot")
    assert (battle.foe.hull, battle[THIRD].hull) == (95, 97)


@book("Explosive Shot")
def test_a_kill_fires_again_at_another_ship_with_a_die_more():
    battle = shot(aboard("Explosive Shot", third=ENEMIES, foe={"hull": 5}), 15, 5, 3, 15, 4)
    assert (battle[THIRD].hull, battle.hero.this_round.bonus_acted, power(battle)) == (93, ["Ace"], 3)


@pytest.mark.parametrize(
    ("name", "weapon", "faces", "damage"),
    [
        case("Improved Critical", gun(), (19, 3, 4), 7),
        case("Improved Critical", gun(category="quaternary", save="dex"), (1, 2), 8),
        case("Dependable Gunner", gun(), (15, 1, 6), 6),
        case("Brutal Critical", gun(), (20, 3, 4, 5), 12),
        case("Cannoneer", gun(), (15, 4), 6),
        case("Cannoneer", RAILGUN, (15, 4), 4),
        case("Heavy Gunner", RAILGUN, (6, 4), 4),
        case("Payload Delivery", TORPEDO, (5, 2, 7), 7),
    ],
)
def test_a_gunners_own_shot_is_better(name, weapon, faces, damage):
    battle = aboard(name, "Gunner Deployment 1", weapons=[weapon])
    assert shot(battle, *faces, on_crit="damage").foe.hull == 100 - damage


@pytest.mark.parametrize(
    ("name", "using", "weapon", "faces", "damage"),
    [
        case("Paragon Gunner", "Perfect Shot", gun(), (1, 3, 4), 7),
        case("Maximum Power", "Maximum Power", gun(damage="2d6"), (15, 1, 1), 12),
        case("Cannon Mastery", "Cannon Mastery", gun(), (9, 10, 4), 4),
        case("Heavy Gun Mastery", "Heavy Gun Mastery", RAILGUN, (6, 5), 3),
        case("Payload Mastery", "Payload Mastery", TORPEDO, (7, 4), 8),
        case("Payload Mastery", "Payload Mastery", TORPEDO, (8, 4), 2),
    ],
)
def test_a_gunner_chooses_to_add_it(name, using, weapon, faces, damage):
    battle = shot(aboard(name, weapons=[weapon]), *faces, using=using, on_crit="damage")
    assert battle.foe.hull == 100 - damage


@pytest.mark.parametrize(
    "name",
    [
        case(each)
        for each in (
            "Paragon Coordinator",
            "Paragon Gunner",
            "Paragon Operator",
            "Paragon Pilot",
            "Paragon of Defense",
        )
    ],
)
def test_a_paragon_has_a_d4_once_a_round_in_place_of_a_power_die(name):
    battle = aboard(name, "Precision Shot", "Target Acquired", tier=5)
    counters.set_value(battle.at(), "power", 0)
    assert "1d4" in battle.act("Target Acquired", 4).told
    assert "no Weapons power" in battle.refusal(Attack(HERO, FOE, using="Precision Shot"))


def flying(*features, **more):
    return aboard(*features, seat="pilot", **more)


@book("Attack Pattern Delta")
def test_attack_pattern_delta_needs_a_wingmate():
    assert "needs an ally" in flying("Attack Pattern Delta").refusal(Action(HERO, "Attack Pattern Delta"))
    battle = shot(flying("Attack Pattern Delta", third=ALLIES), 3, 2, 15, 5, using="Attack Pattern Delta")
    assert battle.foe.hull == 92


@book("Barrel Roll")
def test_a_barrel_roll_wins_position():
    battle = under_fire(flying("Barrel Roll", gambits="default", opening=(20, 1)), 2, 3)
    assert battle.next(8, 10).totals == [11, 10]


@book("Skim the Surface")
def test_skimming_the_surface_wins_position():
    battle = flying("Skim the Surface", gambits="default", opening=(20, 1)).act("Skim the Surface", 3)
    assert battle.next_round(8, 10).totals == [11, 10]


@book("Defense Screen")
def test_a_defense_screen_lasts_until_the_next_turn():
    battle = flying("Defense Screen", third=ALLIES).act("Defense Screen", 3)
    assert (battle.at().defense, battle.next_round().at().defense) == (13, 10)


@pytest.mark.parametrize(
    ("name", "weapon", "faces", "damage"),
    [
        case("Break the Lock", TORPEDO, (7, 3, 8), 4),
        case("Snap Roll", gun(), (15, 8, 3), 5),
        case("Uncanny Dodge", gun(), (15, 8), 4),
        case("Cunning Avoidance", gun(), (12, 15), 0),
        case("Cunning Avoidance", gun(), (12, 14, 8), 8),
        case("Cunning Avoidance", TORPEDO, (2, 10, 8), 4),
        case("That's a Good Trick", gun(), (18, 2), 0),
        case("Evasion", TORPEDO, (10, 8), 0),
        case("Evasion", TORPEDO, (9, 8), 4),
    ],
)
def test_a_pilot_turns_fire_away(name, weapon, faces, damage):
    assert under_fire(flying(name, foe={"weapons": [weapon]}), *faces).hero.hull == 100 - damage


@book("Starship Charge")
def test_a_charge_adds_a_die_and_strength_to_a_ram():
    # The ram is 2d8 + 2 for each. The charge is 4 + 2 more, which the rammer's resistance halves.
    battle = flying("Starship Charge", str=14).act("Ram", 20, 1, 1, 1, 4)
    assert (battle.foe.hull, battle.hero.hull) == (100 - 4 - 6, 100 - 4 - 3)


@book("Target Acquired")
def test_target_acquired_gives_one_shot_advantage_and_a_die():
    battle = shot(flying("Target Acquired").act("Target Acquired", 3), 2, 15, 5)
    assert (battle.foe.hull, effects(battle.hero)) == (92, [])


@book("I'll Try Spinning")
def test_spinning_hinders_every_attack_of_the_target():
    battle = under_fire(flying("I'll Try Spinning", pack="sw5e").act("Dogfight", 1, 20), 18, 2)
    assert battle.play(Attack(FOE, HERO), 18, 2).hero.hull == 100


@book("Dependable Pilot")
def test_a_dependable_pilot_takes_a_20():
    battle = flying("Dependable Pilot", "Pilot Deployment 1", pack="sw5e").act("Harass", 1, 19)
    assert effects(battle.foe) == ["Harassed"]


@book("Pilot Extraordinaire")
def test_an_extraordinary_pilot_is_hard_to_hit():
    battle = flying("Pilot Extraordinaire", foe={"weapons": [gun(), TORPEDO]}).act("Pilot Extraordinaire")
    assert under_fire(battle, 18, 2, weapon=0).play(Attack(FOE, HERO, 1), 2, 18, 8).hero.hull == 96


@book("Thread the Needle")
def test_threading_the_needle_evades_one_ship_at_no_cost_in_aim():
    battle = flying("Thread the Needle", third=ENEMIES, pack="sw5e").act("Thread the Needle", target=FOE)
    assert under_fire(battle, 18, 2).totals == [4]
    assert battle.turn_of(THIRD).play(Attack(THIRD, HERO), 2).totals == [4]
    assert "Jinking" not in effects(battle.hero)


@book("Dependable Gunner")
def test_a_dependable_gunner_rerolls_one_die_and_spends_nothing_on_a_good_roll():
    battle = aboard("Gunner Deployment 3", weapons=[gun(damage="3d6")])
    assert (shot(battle, 15, 3, 4, 5).foe.hull, battle.hero.condition.until_refit) == (88, {})
    shot(battle.next_round(), 15, 2, 1, 1, 6)
    assert (battle.foe.hull, list(battle.hero.condition.until_refit.values())) == (88 - 9, [1])


@pytest.mark.parametrize(
    ("name", "using"),
    [
        case("Paragon Gunner", "Perfect Shot"),
        *(case(each, each) for each in ("Disabling Shot", "Feinting Shot", "Precision Shot")),
    ],
)
def test_what_is_for_an_attack_roll_is_not_spent_on_a_torpedo(name, using):
    assert "forces a save" in aboard(name, weapons=[TORPEDO]).refusal(Attack(HERO, FOE, using=using))


@book("That's a Good Trick")
def test_a_good_trick_is_kept_while_the_attack_has_disadvantage_already():
    assert under_fire(flying("That's a Good Trick"), 18, 2, edge="disadvantage").hero.this_round.reacted == []


@book("Skim the Surface")
def test_skimming_does_not_hold_a_turn_open_where_nobody_contests_position():
    assert shot(flying("Skim the Surface"), 2).encounter.turn == FOE
