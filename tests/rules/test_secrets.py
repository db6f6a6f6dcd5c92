import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm, SetSystem
from bot.rules.rolls.checks import Check
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.terms import DAMAGED
from bot.rules.visibility.view import View
from tests.rules.battle import ANN, BO, FOE, GM, HERO, STRANGER, duel, gun, pair, shootout, shown

PLAYED = {"owner": ANN}


def sighting(battle, ship, actor=ANN):
    return View.of(battle.encounter, actor).sighting(ship)


def preview(battle, move):
    return View.of(battle.encounter, ANN).preview(move.ship, move)


def test_players_see_an_enemys_size_speed_sensors_and_damaged_systems_but_no_figures():
    battle = shootout(PLAYED, {"dex": 8, "wis": 16, "shields": 9}).play(SetSystem(FOE, "comms", DAMAGED))
    foe = sighting(battle, FOE)
    assert (foe.name, foe.size, foe.speed, foe.sensors, foe.systems) == ("Foe", "medium", -1, 3, {"comms": 1})
    assert (foe.hull, foe.shields, foe.defense, foe.shields_share) == (
        "Hull intact",
        "Shields up",
        None,
        None,
    )
    assert View.of(battle.encounter, ANN).known(FOE) is None


def test_players_see_their_own_figures_and_the_gm_sees_everyones():
    battle = shootout({"shields": 9, **PLAYED}).play(Harm(HERO, "4")).play(Harm(FOE, "7"))
    hero = sighting(battle, HERO)
    assert (hero.hull, hero.shields, hero.defense) == ("Hull 100/100", "Shields 5/9", 10)
    assert sighting(battle, FOE, GM).hull == "Hull 93/100"


def test_enemy_hulls_in_one_band_look_the_same():
    first, second = (sighting(shootout(PLAYED).play(Harm(FOE, lost)), FOE) for lost in ("26", "50"))
    assert shown(first) == shown(second)


def test_a_probe_or_an_open_table_shows_an_enemys_figures():
    for battle in (shootout(PLAYED).act("Probe", 15), shootout(PLAYED, enemy_stats="open")):
        assert sighting(battle, FOE).hull == "Hull 100/100"


def test_with_players_on_both_sides_the_public_sees_the_figures_of_neither():
    battle = shootout(PLAYED, {"owner": BO}).play(Attack(HERO), 10, 3)
    assert "97" not in battle.told_in_public
    assert "Hull 97/100" in battle.told_to(View.of(battle.encounter, BO))
    assert [sighting(battle, ship, STRANGER).defense for ship in (HERO, FOE)] == [None, None]


def test_an_attack_on_an_enemy_shows_each_bonus_but_not_its_defense_armor_or_hull():
    battle = shootout({"wis": 14, **PLAYED}, {"armor": "deflection"}).play(Attack(HERO), 10, 8)
    assert "d20 (10) + 2 Sensors + 2 proficiency (Gunner) = **14**" in battle.told_in_public
    for secret in ("Defense 10", "armor stops 3", "Hull 95/100"):
        assert (secret in battle.told, secret in battle.told_in_public) == (True, False)


@pytest.mark.parametrize(
    ("weapon", "faces", "secrets"),
    [
        (gun("constitution 19", name="Needler"), (15, 12, 4), ["Needler", "proficiency", "too much weapon"]),
        (gun(name="Needler", save="dex"), (5, 4), ["Needler", "DC 10"]),
    ],
)
def test_an_enemys_shot_shows_dice_and_totals_but_no_equipment_and_no_dc(weapon, faces, secrets):
    battle = shootout(PLAYED, {"weapons": [weapon], "con": 12}).turn_of(FOE).play(Attack(FOE), *faces)
    assert all(secret in battle.told and secret not in battle.told_in_public for secret in secrets)
    assert all(words in battle.told_in_public for words in ("1d8 (4)", "Hull 96/100"))


def test_an_enemys_patch_dc_does_not_tell_how_much_hull_it_has_lost():
    battle = shootout(PLAYED).play(Harm(FOE, "34")).turn_of(FOE).act("Patch", 20, 1, ship=FOE)
    assert ("DC 17" in battle.told, "DC" in battle.told_in_public) == (True, False)


def test_a_hide_roll_does_not_tell_the_enemys_passive_scan():
    assert "DC" not in shootout(PLAYED).obstacle().act("Hide", 5).told_in_public


def test_a_secret_check_tells_the_public_nothing():
    assert pair().play(Check(HERO, "scan", secret=True), 10).told_in_public == ""


@pytest.mark.parametrize(
    ("move", "chance"), [(Attack(HERO), 0.65), (Action(HERO, "Lock"), 0.475), (Action(HERO, "Hide"), 0.5)]
)
def test_odds_that_would_give_a_figure_away_wait_for_a_probe(move, chance):
    battle = shootout(PLAYED).obstacle()
    assert preview(battle, move).chance is None
    assert preview(battle.act("Probe", 15), move).chance == pytest.approx(chance)


def test_the_odds_of_a_ships_own_gambit_save_are_known_and_those_of_a_ram_are_not():
    battle = duel(PLAYED)
    assert preview(battle, Gambit(HERO, "Push It")).chance == pytest.approx(0.65)
    assert preview(battle, Gambit(HERO, "Ram")).chance is None


def test_players_cannot_ask_what_an_enemy_could_do():
    assert "Only its own side" in preview(shootout(PLAYED).turn_of(FOE), Attack(FOE)).refusal


def test_a_pilot_is_warned_of_a_wasted_ready_fire_and_of_major_damage():
    battle = duel({"size": "small", **PLAYED}).play(SetSystem(HERO, "propulsion", DAMAGED))
    assert "Wasted" in preview(battle, Gambit(HERO, "Ready Fire")).warning
    assert "Major Damage" in preview(battle, Gambit(HERO, "Push It")).warning


def test_names_are_shown_as_typed():
    assert r"\*\*Red\_5\*\* {0} joins" in pair().add("**Red_5** {0}").told_in_public
