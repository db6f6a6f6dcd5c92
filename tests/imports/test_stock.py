import pytest

from bot.imports.catalogue import catalogue_weapon, weapon_names
from bot.imports.scenarios import scenarios
from bot.imports.stock import stock_ships
from bot.rules.terms import FRAMES


def test_a_dozen_stock_ships_cover_every_size():
    assert len(stock_ships()) == 12
    assert list(dict.fromkeys(sheet.size for sheet in stock_ships().values())) == list(FRAMES)


def test_some_stock_weapons_are_positional_and_some_aim_at_a_system():
    weapons = [weapon for sheet in stock_ships().values() for weapon in sheet.weapons]
    assert any(weapon.has("positional") for weapon in weapons)
    assert any(weapon.system for weapon in weapons)


@pytest.mark.parametrize("name", stock_ships())
def test_a_stock_ship_suits_its_weapons_and_never_has_both_armor_and_shields(name):
    sheet = stock_ships()[name]
    assert not (sheet.plating.reduction and sheet.max_shields)
    for weapon in sheet.weapons:
        assert weapon.traits.get("constitution", 0) <= sheet.abilities["con"]
        assert weapon.name in weapon_names(sheet.size) or not catalogue_weapon(weapon.name, sheet.size)


def test_the_freighter_has_a_seat_for_each_of_four_players():
    assert len(stock_ships()["Freighter"].complement) >= 4


@pytest.mark.parametrize("name", ["Duel", "Ambush", "Convoy", "Asteroids"])
def test_a_scenario_sets_the_waywarden_against_stock_ships_and_gives_no_lurker_away(name):
    scenario = scenarios()[name]
    players = scenario.ships[0]
    assert (players.stock, players.name, players.side) == ("Freighter", "Waywarden", "Allies")
    assert {ship.side for ship in scenario.ships} == {"Allies", "Enemies"}
    assert {ship.stock for ship in scenario.ships} <= set(stock_ships())
    assert not any(ship.stock.lower() in scenario.briefing.lower() for ship in scenario.ships if ship.lurking)


def test_the_ambush_is_two_cutters_and_a_lurking_raider():
    enemies = [(ship.stock, ship.count, ship.lurking) for ship in scenarios()["Ambush"].ships[1:]]
    assert enemies == [("Cutter", 2, False), ("Raider", 1, True)]
