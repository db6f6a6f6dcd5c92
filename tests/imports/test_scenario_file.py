from pathlib import Path

import pytest

from bot.autopilot.rebalancing import Rebalance
from bot.imports.scenarios import (
    Scenario,
    StageScenario,
    read_scenario,
    scenario_of,
    scenarios,
    write_scenario,
)
from bot.imports.scenarios.model import ScenarioShip
from bot.imports.stock import stock_ships
from bot.rules import snapshot
from bot.rules.encounter import AUTOMATIC, Encounter
from bot.rules.engine import play
from bot.rules.features.effects import Effect
from bot.rules.gm import moves as gm_moves
from bot.rules.gm.effects import SCENE, GrantEffect
from bot.rules.gm.figures import SetFigure
from bot.rules.gm.tactics import SetTactics
from bot.rules.missions.moves import AddClock, AddGoal, SetEscape, SetNeeds
from bot.rules.missions.state import Arrival, Goal
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next
from bot.rules.scene import AddObjective, AddObstacle, AddShip
from bot.rules.ships.condition import Condition
from bot.rules.ships.doctrine import Tactics
from bot.rules.step import Step
from tests.rules.battle import ANN, FOE, Battle, pair, sheet

CUTTER = '[[ships]]\nstock = "Cutter"\n'


def made(*moves):
    step = Step(Encounter(), RecordedDice(lambda sides: 1))
    for move in moves:
        play(step, move, AUTOMATIC)
    return step.encounter


def read(text):
    return read_scenario(text.encode(), "night_raid.toml")


def fault(text):
    with pytest.raises(Refusal) as refusal:
        read(text)
    return str(refusal.value)


def everything():
    stock = stock_ships()
    return made(
        AddShip(stock["Freighter"], "Allies", name="Waywarden", source="stock:Freighter"),
        AddShip(stock["Hauler"], "Allies", "target", count=2, source="stock:Hauler"),
        AddShip(sheet("Pirates", systems=("reactor",), dex=14, defense=15), "Pirates"),
        AddObstacle("Rocks", 12, "1d6"),
        AddObjective("Plot", "astrogation", 15, 3),
        AddClock("Patrol", 4, left=3, running=False),
        AddShip(stock["Raider"], "Pirates", lurking=True, source="stock:Raider"),
        AddShip(stock["Drone"], "Pirates", "minor", count=2, arrival=Arrival(round=3), source="stock:Drone"),
        AddShip(stock["Cutter"], "Navy", arrival=Arrival(clock=7), source="stock:Cutter"),
        SetFigure(4, "hull", 40),
        SetFigure(1, "hull dice", 1),
        gm_moves.SetSystem(4, "weapons", 1),
        gm_moves.Expose(4, "reactor"),
        gm_moves.SetCrosshairs(4, 1),
        gm_moves.SetInitiative(-2, 20),
        gm_moves.SetOutcome(3, "disabled"),
        GrantEffect(SCENE, "Static", on=("scan",), bonus=-2, rounds=2),
        GrantEffect(4, "Ionized", private=True),
        GrantEffect(1, "Wanted", on=()),
        AddGoal(Goal("win", "defeated", side="Pirates")),
        AddGoal(Goal("win", "wrecked", (4,), system="reactor")),
        AddGoal(Goal("win", "objective", (6,))),
        AddGoal(Goal("lose", "defeated", (1, 2, 3), count=2)),
        AddGoal(Goal("lose", "clock", (7,))),
        SetNeeds("any"),
        SetTactics(4, "hunter", 2),
        gm_moves.Heal(4, "5", "temporary hull"),
        SetEscape("Allies", pursuer=5, objective=6),
    )


@pytest.mark.parametrize("format", ["toml", "json"])
def test_a_set_up_comes_back_whole_from_its_file(format):
    encounter = everything()
    scenario = scenario_of(encounter, "All of it", "Hold on.")
    back = read_scenario(write_scenario(scenario, format).encode(), f"any.{format}")
    assert back == scenario == Scenario.model_validate_json(scenario.model_dump_json())
    assert (back.name, back.briefing) == ("All of it", "Hold on.")
    assert snapshot.dump(made(StageScenario(back))) == snapshot.dump(encounter)


@pytest.mark.parametrize("name", scenarios())
def test_each_built_in_scenario_is_written_as_it_was_staged(name):
    encounter = made(StageScenario(scenarios()[name]))
    back = read(write_scenario(scenario_of(encounter, name)))
    assert made(StageScenario(back)) == encounter
    assert [ship.count for ship in back.ships] == [ship.count for ship in scenarios()[name].ships]


def test_a_doctrines_target_that_has_changed_sides_is_left_out():
    moves = StageScenario(scenarios()["Duel"]), SetTactics(2, "hunter", 1), gm_moves.SetSide(2, "Allies")
    gunship = read(write_scenario(scenario_of(made(*moves), "Turncoat"))).ships[1]
    assert (gunship.doctrine, gunship.doctrine_target) == ("hunter", None)


def test_the_crew_skill_that_a_forecast_gave_is_kept():
    battle = pair()
    battle.play(Rebalance(skill=2))
    back = read(write_scenario(scenario_of(battle.encounter, "Harder")))
    assert made(StageScenario(back)).ships[FOE].effects == battle.encounter.ships[FOE].effects != []


def test_an_effect_that_a_ship_keeps_until_its_refit_is_no_part_of_the_scenario():
    worn = Condition(effects=[Effect("Warped hull", lasting=True)])
    encounter = made(AddShip(sheet("Hero"), "Allies", condition=worn), GrantEffect(1, "Marked", ()))
    [ship] = scenario_of(encounter, "Later").ships
    assert [effect.name for effect in ship.effects] == ["Marked"]


def test_a_fight_that_has_begun_is_no_scenario():
    with pytest.raises(Refusal, match="has not begun"):
        scenario_of(made(StageScenario(scenarios()["Duel"]), Next()), "Duel")


def test_a_file_is_read_however_it_is_spelled_and_is_named_after_itself():
    scenario = read('[[Ships]]\nStock = "cutter"\ncount = "2"\n[mission]\nwin = { Captured = "cutter 2" }')
    assert (scenario.name, scenario.ships[0].stock) == ("night raid", "Cutter")
    assert made(StageScenario(scenario)).mission.goals == (Goal("win", "captured", (2,)),)


def test_a_sheet_beside_a_stock_ship_changes_only_its_own_keys():
    [ship] = read(CUTTER + "sheet = { Hull = 7 }").ships
    assert (ship.sheet.max_hull, ship.sheet.weapons) == (7, stock_ships()["Cutter"].weapons)


@pytest.mark.parametrize("change", ["speed = 5", "Dexterity = 20", "abilities = { dex = 20 }"])
def test_a_score_beside_a_stock_ship_leaves_its_other_scores(change):
    [ship] = read(CUTTER + f"sheet = {{ {change} }}").ships
    assert ship.sheet.abilities == stock_ships()["Cutter"].abilities | {"dex": 20}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            '[[ships]]\nstock = "Cuter"',
            "ships #1, stock: there is no stock ship “Cuter”. The nearest is “Cutter”",
        ),
        ('[[ships]]\nstok = "Cutter"', "ships #1, stok: there is no such key. The nearest is “stock”"),
        ('[[ships]]\nname = "X"', "ships #1: give exactly one of “stock” or “sheet”"),
        (f"{CUTTER}hull = 10", "ships #1, hull: this key belongs under sheet"),
        (f"{CUTTER}hidden = true", "hidden: there is no such key. The keys here are stock, sheet, "),
        ("[[waves]]\nround = 2\nships = []", "waves #1, ships: there are too few. The least is 1"),
        ('[[ships]]\nname = "X"\nsheet = { sise = "huge" }', "ships #1, sheet, sise: there is no such key"),
        (CUTTER + "count = 41", "ships #1, count: “41” is too high. The most is 40"),
        (CUTTER + "count = 40\n" + CUTTER, "ships #2: An encounter holds 40 participants"),
        (CUTTER * 41, "lists 41 ships, and the most is 40"),
        (CUTTER + 'exposed = "wepons"', "exposed: there is no system “wepons”. The nearest is “weapons”"),
        (CUTTER + "figures = { hull = 999 }", "figures, hull: That is over Cutter's maximum"),
        (CUTTER + 'effects = { name = "Fog", on = "sight" }', "“sight” is no roll"),
        (CUTTER + '[mission]\nwin = { captured = "Cuter" }', "mission, win #1: there is no ship or side"),
        (CUTTER + 'lurking = true\n[mission]\nwin = { captured = "Cutter" }', "which they have not seen"),
        (CUTTER + '[mission]\nwin = { wrecked = "Cutter" }', "Name the system"),
        ('[[waves]]\nclock = "Doom"\nships = { stock = "Drone" }', "waves #1: there is no clock “Doom”"),
        ('[[waves]]\nships = { stock = "Drone" }', "waves #1: give exactly one of “round” or “clock”"),
        (
            CUTTER + 'doctrine = "hunter"\ndoctrine_target = "Cutter"',
            "doctrine: Cutter is on Cutter's own side",
        ),
        ('name = "Void"', "This scenario is empty"),
        ('name = "Waywarden"\nhull = 30', "Use /ship import"),
    ],
)
def test_a_fault_is_named_with_its_place(text, told):
    assert told in fault(text)


def test_one_slip_is_one_fault():
    assert "\n" not in fault('[[ships]]\nstok = "Cutter"')


def test_a_scenario_is_the_gms_to_stage_and_keeps_its_names_apart_from_what_is_there():
    battle = Battle().add("Cutter", "Allies")
    move = StageScenario(read(CUTTER + '[mission]\nwin = { defeated = "Cutter" }'))
    assert "GM" in battle.refusal(move, by=ANN)
    assert battle.play(move).encounter.mission.goals[0].about == (2,)


def test_the_manuals_example_is_read_and_its_tables_name_every_key():
    page = (Path(__file__).parents[2] / "docs" / "missions.md").read_text("utf-8")
    encounter = made(StageScenario(read(page.partition("```toml")[2].partition("```")[0])))
    assert (encounter.ships[2].sheet.max_hull, encounter.lurkers[-1].tactics) == (40, Tactics("escort", 2))
    assert [
        key for key in (*Scenario.model_fields, *ScenarioShip.model_fields) if f"`{key}`" not in page
    ] == []


def test_a_waves_faulty_ship_is_not_also_missed():
    with pytest.raises(Refusal) as refusal:
        read_scenario(b'[[waves]]\nround = 2\nships = "Drone"', "raid.toml")
    assert str(refusal.value) == "waves #1, ships #1: give exactly one of “stock” or “sheet”."


def test_a_goal_names_the_copies_of_every_entry_that_is_in_sight_on_that_side():
    entries = CUTTER * 2 + CUTTER + 'side = "Allies"\n' + CUTTER + "lurking = true"
    encounter = made(StageScenario(read('mission.win = { defeated = "Cutter" }\n' + entries)))
    assert [goal.about for goal in encounter.mission.goals_that("win")] == [(1, 2)]


def test_a_goals_system_is_in_any_letter_case():
    text = 'mission.win = { wrecked = "Cutter", system = "Weapons" }\n' + CUTTER
    assert [goal.system for goal in made(StageScenario(read(text))).mission.goals_that("win")] == ["weapons"]


@pytest.mark.parametrize(("more", "side"), [("", "Allies"), ('side = "Enemies"', "Enemies")])
def test_a_stand_in_for_the_party_is_on_the_players_side_unless_told(more, side):
    scenario = read(f"{CUTTER}party = true\n{more}")
    assert scenario.ships[0].side == side
    assert read(write_scenario(scenario)) == scenario


def test_a_stock_ship_with_no_shield_loses_its_stated_shields():
    assert read('ships = { stock = "Freighter", sheet.shield = "none" }').ships[0].sheet.max_shields == 0


def test_a_goal_outside_the_mission_is_told_where_it_belongs():
    assert fault('win = { defeated = "Cutter" }\n' + CUTTER) == "win: this key belongs under mission."


async def test_the_report_names_a_side_that_is_neither_of_the_usual_two(table):
    text = f'{CUTTER}side = "Alies"\n{CUTTER}side = "enemy"\n{CUTTER}side = "allies"'
    said = await table.gm("scenario import", file=("raid.toml", text.encode()))
    assert "Alies is a side of its own" in said
    assert said.text.count("a side of its own") == 1
