"""Chapter 4: plating, countermeasures, repairs and stealth."""

import pytest

from bot.rules.gm.figures import SetFigure
from bot.rules.gm.moves import Harm
from bot.rules.rolls.checks import Check
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.rests import Rest
from bot.rules.ships.ship import ALLIES
from tests.book.modified import LONE_PILOT, case, effects, fire, fitted, lost, under
from tests.rules.battle import ANN, FOE, HERO, THIRD, duel, gun

MISSILE = gun(category="tertiary", save="dex", on_save="none")


def attacked(*modifications, by=(), weapon=None, **hero):
    """On the turn of Foe, whose DCs are 10."""
    foe = {"modifications": by, "weapons": [weapon or gun()] * 2, "tier": 3}
    return fitted(*modifications, foe=foe, **hero).turn_of(FOE)


@pytest.mark.parametrize(
    ("name", "kind", "part"),
    [
        case("Ablative Plating Layer", "energy", "hull"),
        case("Reactive Plating Layer", "kinetic", "hull"),
        case("Absorptive Shielding", "kinetic", "shields"),
        case("Reactive Shielding Compensator", "energy", "shields"),
    ],
)
def test_it_halves_one_kind_of_damage_to_one_part(name, kind, part):
    for dealt in ("energy", "kinetic"):
        shields = 50 - fitted(name, shields=50).play(Harm(HERO, "10", dealt)).hero.shields
        taken = {"hull": lost(fitted(name).play(Harm(HERO, "10", dealt)).hero), "shields": shields}
        assert taken == {"hull": 10, "shields": 10} | ({part: 5} if dealt == kind else {})


@pytest.mark.parametrize(
    ("name", "earlier", "armor", "stopped"),
    [
        case("Plating, Deflection Mk II", [], "deflection", 4),
        case("Plating, Reinforced Mk I", [], "reinforced", 7),
        case("Plating, Reinforced Mk II", ["Plating, Reinforced Mk I"], "reinforced", 8),
    ],
)
def test_plating_stops_more_of_a_hit(name, earlier, armor, stopped):
    battle = attacked(name, *earlier, armor=armor, weapon=gun(damage="1d12"))
    assert lost(fire(battle, 19, 12, ship=FOE).hero) == 12 - stopped


@pytest.mark.book("Plating, Reinforced Mk III")
def test_the_best_reinforced_plating_makes_a_critical_hit_an_ordinary_one():
    battle = fire(attacked("Plating, Reinforced Mk III", defense=40), 20, 8, ship=FOE)
    assert (lost(battle.hero), battle.encounter.choices) == (8, [])


@pytest.mark.book("Hardened Prow", "Shock Absorbers")
def test_a_prow_adds_two_hull_dice_to_a_ram_and_absorbers_halve_it():
    battle = fitted("Hardened Prow", foe={"modifications": ["Shock Absorbers"]}).act(
        "Ram", 10, 11, 8, 8, 8, 8
    )
    assert (lost(battle.foe), lost(battle.hero)) == (16, 32)
    assert lost(battle.play(Harm(FOE, "10", "kinetic")).foe) == 26


@pytest.mark.book("Countermeasures")
def test_countermeasures_add_wisdom_once_a_round_to_a_save_against_a_condition():
    battle = attacked("Countermeasures", wis=16, by=["Junk Disposal", "Electrical Dischargers"])
    assert lost(battle.act("Electrical Dischargers", 9, 2, 2, 2, ship=FOE).hero) == 3
    assert effects(battle.act("Junk Disposal", 7, ship=FOE).hero) == []
    assert effects(battle.act("Junk Disposal", 7, 1, ship=FOE).hero) == ["Shocked"]


@pytest.mark.book("Countermeasures")
def test_countermeasures_add_at_least_1_against_what_a_hit_leaves():
    battle = attacked("Countermeasures", weapon=gun("ionizing"))
    assert effects(fire(battle, 19, 1, 12, ship=FOE).hero) == []


@pytest.mark.book("Improved Countermeasures")
def test_improved_countermeasures_clear_every_condition_and_add_half_of_wisdom():
    battle = fitted("Improved Countermeasures", wis=20, tier=1)
    assert battle.play(Check(HERO, "dex save"), 10).totals == [12]
    under(battle, "Blinded", "Ionized", "Shocked", "Stalled", "Stunned", "Tractored")
    assert effects(battle.act("Improved Countermeasures").hero) == []
    assert "A refit" in under(battle, "Ionized").refusal(Action(HERO, "Improved Countermeasures"))


@pytest.mark.book("Flare Pods")
def test_a_flare_is_a_second_d20_on_a_speed_save_that_has_failed():
    battle = attacked("Flare Pods", weapon=MISSILE)
    assert lost(fire(battle, 9, 10, ship=FOE).hero) == 0
    assert lost(fire(battle, 9, 5, ship=FOE, weapon=1).hero) == 5


@pytest.mark.book("Flare Pods")
def test_no_flare_is_spent_on_the_ships_own_gambit():
    battle = duel({"modifications": ["Flare Pods"]}).play(Gambit(HERO, "Evasive Maneuver"), 1)
    assert battle.hero.condition.until_refit == {}


@pytest.mark.book("Threat Tracker")
def test_a_wisdom_save_stands_in_for_a_speed_save_as_often_as_wisdom():
    battle, save = fitted("Threat Tracker", wis=14, saves=["wis"]), Check(HERO, "dex save")
    assert [battle.play(save, 10).totals[0] for _ in range(3)] == [14, 14, 10]
    nimble = fitted("Threat Tracker", wis=14, dex=12, saves=["dex"]).play(save, 10)
    assert (nimble.totals, nimble.hero.condition.until_recharge) == ([13], {})


@pytest.mark.book("Electronic Baffle")
@pytest.mark.parametrize(
    ("system", "faces"),
    [("Junk Disposal", [1, 1]), ("Super-Heavy Ion Cannon", [1]), ("Tibanna Gas Projector, Mk I", [1])],
)
def test_a_baffle_trades_a_condition_for_a_hull_die_of_damage_but_never_the_last_hull(system, faces):
    battle = attacked("Electronic Baffle", by=[system]).act(system, *faces, 8, ship=FOE)
    assert (effects(battle.hero), lost(battle.hero)) == ([], 8 + len(faces) - 1)
    assert effects(attacked("Electronic Baffle", by=[system], hull=8).act(system, *faces, ship=FOE).hero)


@pytest.mark.book("Emergency Generator")
def test_an_emergency_generator_keeps_one_shield_point_or_restores_twice_strength():
    kept = fitted("Emergency Generator", shields=10, str=16).play(Harm(HERO, "9", "energy"))
    assert kept.hero.condition.until_recharge == {}
    assert (kept.play(Harm(HERO, "9", "energy")).hero.shields, lost(kept.hero)) == (1, 0)
    assert "no uses left" in kept.play(Harm(HERO, "1", "energy")).refusal(Action(HERO, "Emergency Generator"))

    emptied = fitted("Emergency Generator", shields=10, str=16).play(SetFigure(HERO, "shields", 0))
    assert emptied.act("Emergency Generator").hero.shields == 6


@pytest.mark.book("Power Backup")
def test_a_power_backup_keeps_one_hull_point_unless_the_ship_is_destroyed_outright():
    assert fitted("Power Backup").play(Harm(HERO, "199", "energy")).hero.hull == 1
    assert fitted("Power Backup").play(Harm(HERO, "200", "energy")).hero.status == "destroyed"


@pytest.mark.book("Power Backup")
def test_a_power_backup_passes_a_destruction_save():
    battle = fitted("Power Backup", pack="sw5e", owner=ANN, third=ALLIES).play(Harm(HERO, "100"))
    assert battle.act("Power Backup").at().number("saves made") == 1


@pytest.mark.book("Feedback Shield")
@pytest.mark.parametrize(("size", "die"), [("tiny", 4), ("medium", 8), ("gargantuan", 20)])
def test_feedback_strikes_back_at_a_gun_with_a_die_for_its_size(size, die):
    battle = fire(
        attacked("Feedback Shield", size=size, weapon=gun(damage_type="kinetic")), 19, 1, die, ship=FOE
    )
    assert f"1d{die}" in battle.told
    assert f"Foe takes {die} kinetic" in battle.told
    assert lost(fire(attacked("Feedback Shield", weapon=MISSILE), 1, 1, ship=FOE).foe) == 0


@pytest.mark.book("Invulnerability Drive", "Invulnerable")
def test_invulnerability_lasts_1d4_rounds_and_ends_in_a_destruction_save():
    battle = fitted("Invulnerability Drive").act("Invulnerability Drive", 2).next_round().turn_of(FOE)
    assert lost(battle.play(Harm(HERO, "50", "energy")).hero) == 0
    battle.next(9, 1)
    assert (effects(battle.hero), battle.hero.condition.systems) == ([], {"propulsion": 1})

    early = fitted("Invulnerability Drive").act("Invulnerability Drive", 4).act("Cut the Drive", 10)
    assert (effects(early.hero), early.hero.condition.systems) == ([], {})


@pytest.mark.parametrize(
    ("name", "cost", "bonus", "mended"),
    [case("Damage Control System", "bonus_acted", 2, 5), case("Automated Protocols", "reacted", 4, 5 + 1)],
)
def test_a_second_patch_comes_once_for_each_tier_and_an_action_spends_none(name, cost, bonus, mended):
    battle = fitted(name, "Tuned Shields", shields=1, crew=LONE_PILOT).play(SetFigure(HERO, "hull", 80))
    assert battle.act("Patch", 10, 5).totals == [10 + bonus]
    assert (lost(battle.hero), battle.hero.condition.until_refit) == (20 - mended, {})
    battle.act("Patch", 10, 5)
    assert list(battle.hero.condition.until_refit.values()) == [1]
    assert getattr(battle.hero.this_round, cost) == ["Pilot"]
    assert not battle.next_round().act("Patch", 10, 1).allows(Action(HERO, "Patch"))


@pytest.mark.book("Automated Protocols")
def test_the_hull_dice_of_a_recharge_add_intelligence_too():
    battle = fitted("Automated Protocols", int=16).play(Harm(HERO, "20"))
    assert lost(battle.play(Rest(HERO, "recharge", hull_dice=1), 5).hero) == 20 - 5 - 3


@pytest.mark.book("Nano-Droid Distributor")
def test_nano_droids_give_an_ally_one_hull_die():
    name = "Nano-Droid Distributor"
    battle = fitted(name, third=ALLIES, con=16)
    assert "whole" in battle.refusal(Action(HERO, name))
    battle.play(Harm(THIRD, "20")).act(name, 8)
    assert (lost(battle[THIRD]), battle.hero.condition.hull_dice_spent) == (12, 1)


@pytest.mark.book("Surge Protector")
@pytest.mark.parametrize(("fit", "left"), [((), 2), (("Surge Protector",), 1)])
def test_a_refit_takes_off_two_levels_of_system_damage(fit, left):
    battle = fitted(*fit, pack="sw5e").play(SetFigure(HERO, "system damage", 3)).play(Rest(HERO, "refit"))
    assert battle.at().number("system damage") == left


@pytest.mark.book("Cloaking Device", "Cloaked")
def test_a_cloak_lasts_until_the_ship_fires_or_does_harm():
    def cloaked():
        return fitted("Cloaking Device", "Junk Disposal").act("Cloaking Device")

    assert effects(fire(cloaked(), 1, 1).hero) == []
    assert effects(cloaked().act("Junk Disposal", 20).hero) == []
    hidden = cloaked().act("Hide", 1, 11).hero
    assert (effects(hidden), hidden.hidden.total) == (["Cloaked"], 11)


@pytest.mark.book("Cloaking Field")
@pytest.mark.parametrize(("fit", "left"), [((), []), (("Cloaking Field",), ["Cloaked"])])
def test_a_cloaking_field_covers_allies(fit, left):
    assert effects(fitted("Cloaking Device", *fit, third=ALLIES).act("Cloaking Device")[THIRD]) == left


@pytest.mark.book("Scanner, Mk IV")
def test_truesight_takes_both_edges_from_an_invisible_ship_and_no_other():
    battle = under(fitted("Scanner, Mk IV"), "Invisible", ship=FOE)
    assert fire(battle, 2).step.rolls[0].edge is None
    assert fire(under(battle, "Ionized"), 2, 2, weapon=1).step.rolls[0].edge == "disadvantage"
    assert fire(battle.turn_of(FOE), 2, ship=FOE).step.rolls[0].edge is None


@pytest.mark.book(
    "Stealth Device", "Running Silent", "Stealth Device, Active Camo", "Stealth Field", "Shrouded"
)
@pytest.mark.parametrize(("fit", "scans"), [((), [20, 1]), (("Stealth Device, Active Camo",), [1])])
def test_stealth_helps_hiding_and_dulls_scanners_for_all_in_its_field(fit, scans):
    battle = fitted("Stealth Device", "Stealth Field", *fit, third=ALLIES).act("Stealth Device")
    assert battle.play(Check(HERO, "hide"), 1, 10).totals == [14 if fit else 12]
    assert battle.play(Check(THIRD, "hide"), 1, 10).totals == [10 - 4 + 10]
    for ship in (HERO, THIRD):
        assert battle.play(Check(ship, "scan"), *scans).totals == [1]
    battle.act("End Stealth")
    assert (effects(battle.hero), effects(battle[THIRD])) == ([], [])
