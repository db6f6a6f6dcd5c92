"""Twelve house rules as a table would word them, through the commands. See `Table.duel` for figures."""

import re
from pathlib import Path

import pytest

from tests.packs.house import play_by, upload

PACK = Path(__file__).with_name("more_house_rules.toml").read_text("utf-8")
RULES = dict(enumerate(re.split(r"^# \d+\. .*$", PACK, flags=re.MULTILINE)[1:], 1))
SHIELDED = {"shield": "directional"}


async def status(table):
    return await table.gm("encounter status")


async def skip_to(table, *words):
    table.dice.roll_freely()
    for _ in range(30):
        said = await table.gm("encounter next")
        if all(each in said for each in words):
            table.dice.random = None
            return said
    pytest.fail(f"play never came to {words}")


async def with_a_friend(table, **waywarden):
    """Waywarden's turn in round 1. Friend and Buoy are like Cutter, and only get shot at."""
    await table.duel(begin=None, **waywarden)
    await table.gm("encounter add", ship="Cutter", name="Friend", kind="target", side="Allies")
    await table.gm("encounter add", ship="Cutter", name="Buoy", kind="target", side="Enemies")
    await skip_to(table, "Waywarden's turn")


async def round_a_moon(table):
    await play_by(table, RULES[1])
    await table.duel(begin=None)
    await table.gm("encounter obstacle", name="Moon", dc="5")
    await table.gm("encounter next")
    await table.ila("engage", target="Moon")
    return await table.gm("engage", target="Waywarden", faces=[10])


async def test_a_slingshot_keeps_its_own_dc_and_helps_twice(table):
    card = await round_a_moon(table)
    # DC 13 with +2 Speed, whatever the moon's own: 11 or more.
    assert "50%" in str(card.entry("Slingshot"))
    await table.ila("gambit", name="Slingshot", faces=[11])
    assert "Defense 14" in await status(table)
    await skip_to(table, "Round 2")
    assert "Defense 12" in await status(table)
    await table.ila("engage", target="Cutter")
    assert "d20 (~~3~~, 18)" in await table.gm("engage", target="Waywarden", faces=[3, 18, 5])


async def test_a_failed_slingshot_hurts(table):
    await round_a_moon(table)
    assert "It takes 7 kinetic" in await table.ila("gambit", name="Slingshot", faces=[10, 3, 4])


async def test_a_slingshot_needs_an_obstacle(table):
    await play_by(table, RULES[1])
    await table.duel()
    assert "Mark an obstacle" in await table.ila.refused("gambit", name="Slingshot")


@pytest.mark.parametrize(("hull", "total"), [(15, 12), (14, 14)])
async def test_cold_blood_counts_from_half_hull_down(table, hull, total):
    await play_by(table, RULES[2])
    await table.duel(begin=None)
    await table.ila("crew learn", name="Cold Blood")
    await table.gm("gm set", ship="Waywarden", figure="hull", value=hull)
    assert f"= {total}" in await table.gm("encounter next", faces=[10, 1])
    assert "Cold Blood" in await table.ila("ship show")


@pytest.mark.parametrize(("target", "total"), [("Cutter", 7), ("Buoy", 5)])
async def test_a_miss_helps_the_next_shot_at_that_target_and_not_itself(table, target, total):
    await play_by(table, RULES[3])
    await table.ila("crew learn", name="Walk the Fire")
    await with_a_friend(table)
    # 7 + 3 is one short of Defense 11.
    assert "takes" not in await table.ila("attack", target="Cutter", crew="Ila", faces=[7])
    assert f"= {total}" in await table.ila("attack", target=target, faces=[2])


async def test_covering_fire_hinders_an_attack_on_an_ally_twice_a_fight(table):
    await play_by(table, RULES[4])
    await with_a_friend(table)
    await table.ila("ship mod add", name="Covering Fire")
    assert "2 uses left" in await table.ila("ship show")
    assert "Covering Fire" not in await table.ila("attack", target="Buoy", faces=[2])
    await table.gm("encounter next")
    for _ in range(2):
        said = await table.gm("attack", target="Friend", faces=[19, 2])
        assert "Waywarden reacts with Covering Fire" in said
        assert "d20 (~~19~~, 2)" in said
    await skip_to(table, "Cutter's turn")
    assert "d20 (2)" in await table.gm("attack", target="Friend", faces=[2])


async def test_covering_fire_is_not_for_the_escort_itself_and_can_ask_first(table):
    await play_by(table, RULES[4])
    await with_a_friend(table)
    await table.ila("ship mod add", name="Covering Fire")
    await table.ila("crew reactions", name="Covering Fire", setting="ask")
    await table.gm("encounter next")
    assert "d20 (2)" in await table.gm("attack", target="Waywarden", faces=[2])
    asked = await table.gm("attack", target="Friend")
    assert "d20 (~~19~~, 2)" in await table.ila.press(next(iter(asked.buttons)), faces=[19, 2])


async def test_a_flagship_steadies_its_allies_while_its_shields_are_up(table):
    async def saves():
        ships = ("Friend", "Waywarden", "Cutter")
        return ["Flagship" in await table.gm("save", ability="con", ship=ship, faces=[10]) for ship in ships]

    await play_by(table, RULES[5])
    await with_a_friend(table, **SHIELDED)
    await table.ila("ship mod add", name="Flagship")
    assert await saves() == [True, False, False]
    await table.gm("gm set", ship="Waywarden", figure="shields", value=0)
    assert await saves() == [False, False, False]


async def test_two_flagships_count_once_and_none_counts_once_it_has_left(table):
    await play_by(table, RULES[5])
    await with_a_friend(table, cutter=SHIELDED, **SHIELDED)
    await table.gm("encounter add", ship="Cutter", name="Second", side="Allies")
    await skip_to(table, "Round 2")
    for ship in ("Waywarden", "Second"):
        await table.gm("ship mod add", ship=ship, name="Flagship")
    for ship in ("Waywarden", "Second"):
        assert "= 11" in await table.gm("save", ability="con", ship="Friend", faces=[10])
        await table.gm("gm outcome", ship=ship, outcome="escaped")
    assert "Flagship" not in await table.gm("save", ability="con", ship="Friend", faces=[10])


async def test_a_solar_flare_strikes_in_every_third_round(table):
    await play_by(table, RULES[6])
    await table.to_turns()
    await table.gm("gm effect", name="Solar Flare")
    await table.gm("encounter next")
    assert "⚡" not in await table.gm("encounter next", faces=[15, 5])
    await skip_to(table, "Cutter's turn")
    said = await table.gm("encounter next", faces=[13, 12, 3, 5, 15, 5])
    assert "It takes 8 ion" in said
    assert "Cutter's sensors: Damaged" in said
    assert "Waywarden takes" not in said


async def test_a_leech_gives_back_half_its_damage_as_shields(table):
    await play_by(table, RULES[7])
    await table.to_turns(**SHIELDED)
    await table.ila("ship weapon add", ship="Waywarden", name="Lance", damage="1d8", properties="leech")
    await table.gm("gm set", ship="Waywarden", figure="shields", value=10)
    await table.ila("attack", weapon="Lance", faces=[15, 7])
    assert "Shields 13/28" in await table.ila("ship show")


async def test_an_afterburner_burns_fuel_once_a_round(table):
    await play_by(table, RULES[8])
    card = await table.to_turns()
    assert "1 Fuel" in str(card.entry("Afterburner"))
    await table.ila("use", name="Afterburner")
    await table.ila.refused("use", name="Afterburner")
    assert "Fuel 3/4" in await table.ila("ship show")
    await table.gm("encounter next")
    assert "+ 3 Afterburner = 15" in await table.gm("encounter next", faces=[10, 5])


async def test_push_it_burns_the_last_fuel_and_a_dry_ship_lags(table):
    await play_by(table, RULES[8])
    await table.duel()
    await table.gm("gm set", ship="Waywarden", figure="Fuel", value=1)
    await table.ila("gambit", name="Push It", faces=[15])
    await skip_to(table, "Cutter's turn")
    assert "d20 (~~18~~, 9)" in await table.gm("encounter next", faces=[18, 9, 1])
    assert "no Fuel left" in await table.ila.refused("gambit", name="Push It")


async def test_a_closed_ships_gambit_is_shown_locked_for_want_of_fuel_that_all_can_see(table):
    await play_by(table, RULES[8])
    await table.duel()
    await table.gm("gm set", ship="Cutter", figure="Fuel", value=0)
    card = await table.ila("gambit", name="pass")
    assert "🔒" in str(await table.gm.entry("Push It", card))


async def test_a_boss_that_is_destroyed_burns_every_enemy(table):
    await play_by(table, RULES[9])
    await with_a_friend(table)
    await table.gm("ship mod add", ship="Cutter", name="Reactor Overload")
    await table.gm("gm set", ship="Cutter", figure="hull", value=1)
    # DC 14: Waywarden saves with 12 + 2, and Friend fails with 12 + 1.
    said = await table.ila("attack", target="Cutter", faces=[15, 3, 12, 1, 2, 3, 5, 12])
    assert "Waywarden takes 5 fire" in said
    assert "Friend takes 11 fire" in said
    assert "Buoy takes" not in said


async def test_a_boss_that_is_only_disabled_does_not_explode(table):
    await play_by(table, RULES[9])
    await table.to_turns()
    await table.gm("ship mod add", ship="Cutter", name="Reactor Overload")
    assert "fire" not in await table.gm("gm damage", ship="Cutter", amount="60", type="ion")


@pytest.mark.parametrize(("faces", "repaired"), [([10, 4, 1], True), ([9, 4, 4], False)])
async def test_a_patch_that_succeeds_also_repairs(table, faces, repaired):
    await play_by(table, RULES[10])
    await table.to_turns()
    await table.gm("gm damage", ship="Waywarden", amount="10")
    await table.gm("gm system", ship="Waywarden", system="comms", state="major")
    said = await table.ila("action", name="Patch", faces=faces)
    assert "Hull 22/28" in said
    assert ("comms: Damaged" in said) == repaired


async def test_a_lost_ally_is_avenged_through_the_next_round(table):
    await play_by(table, RULES[11])
    await with_a_friend(table)
    await table.gm("gm damage", ship="Friend", amount="28")
    await table.gm.press("Play on")
    for _ in range(2):
        assert "d20 (~~2~~, 3)" in await table.ila("attack", target="Cutter", faces=[2, 3])
        await table.gm("encounter next")
        assert "d20 (2)" in await table.gm("attack", target="Waywarden", faces=[2])
        await skip_to(table, "Waywarden's turn")
    assert "d20 (2)" in await table.ila("attack", target="Cutter", faces=[2])


async def test_a_disabled_ally_is_not_avenged(table):
    await play_by(table, RULES[11])
    await with_a_friend(table)
    assert "Vengeance" not in await table.gm("gm damage", ship="Friend", amount="60", type="ion")


async def test_a_beaten_ship_can_be_made_to_surrender(table):
    await play_by(table, RULES[12])
    await table.to_turns()
    assert "below a quarter Hull" in await table.ila.refused("use", name="Demand Surrender")
    await table.gm("gm set", ship="Cutter", figure="hull", value=6)
    # Menace +0 against a Wis save of +2: 153 of the 400 pairs.
    card = await table.gm.press("What now?", table.trackers()[-1])
    assert "38%" in str(card.entry("Demand Surrender"))
    assert "Cutter has surrendered" in await table.ila("use", name="Demand Surrender", faces=[13, 10])


async def test_surrender_is_demanded_once_a_fight(table):
    await play_by(table, RULES[12])
    await table.to_turns()
    await table.gm("gm set", ship="Cutter", figure="hull", value=6)
    assert "surrendered" not in await table.ila("use", name="Demand Surrender", faces=[12, 10])
    assert "no uses left" in await table.ila.refused("use", name="Demand Surrender")


async def test_the_autopilot_demands_the_surrender_of_a_beaten_ship(table):
    await play_by(table, RULES[12])
    await table.to_turns()
    await table.gm("gm set", ship="Waywarden", figure="hull", value=6)
    await table.gm("encounter next")
    table.dice.roll_freely()
    assert "Demand Surrender" in await table.gm.press("Auto")


async def test_the_rules_say_what_each_one_does(table):
    await play_by(table, PACK, "More house rules")
    for topic, words in {
        "Slingshot": "Needs a target that is an obstacle",
        "Cold Blood": "+2 on contests, with hull ≤ max hull / 2",
        "Walk the Fire": "When it misses. +2 on the next attack roll against that target this round",
        "Covering Fire": "Just that time, disadvantage on attacks against the target",
        "Flagship": "With shields up, +1 on saves for each ally",
        "Solar Flare": "round a multiple of 3",
        "leech": "Restores (amount / 2) shields",
        "Push It": "the pilot's action and 1 Fuel",
        "Reactor Overload": "Needs a ship that is not disabled",
        "Patch": "On a failure: restores (hull die + con) Hull at disadvantage",
        "Vengeance": "When an ally's hull reaches 0. Needs a target that is not disabled",
        "Demand Surrender": "against their Wisdom save. If it works: the target surrenders",
    }.items():
        said = await table.gm("rules", topic=topic)
        assert all(each in said for each in words.split(". ")), said


async def test_the_forecast_plays_by_all_twelve(table):
    await play_by(table, PACK, "More house rules")
    await with_a_friend(table, cutter=SHIELDED, **SHIELDED)
    await table.gm("gm effect", name="Solar Flare")
    for name in ("Cold Blood", "Walk the Fire"):
        await table.ila("crew learn", name=name)
    for ship in ("Waywarden", "Cutter"):
        for name in ("Covering Fire", "Flagship", "Reactor Overload"):
            await table.gm("ship mod add", ship=ship, name=name)
        await table.gm("ship weapon add", ship=ship, name="Lance", damage="2d8", properties="leech")
    assert re.search(r"Allies: [1-9]\d?%", (await table.gm("encounter forecast")).text.replace("**", ""))


BONUS = '{ on = "save", bonus = 1 }'
AURA = '{ on = "save", bonus = 1, to = "allies" }'
WATCH = 'when = "hits"\nwatches = "allies"\ndoes = { mend = 1 }\n'


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (f'[feat.A]\nwhen = "save fails"\ngives = {BONUS}\nonce = true', "For the roll after that"),
        (f'[feat.A]\nwhen = "save fails"\nwatches = "allies"\ngives = {BONUS}', "say who gets it"),
        (f'[feat.A]\nwatches = "allies"\nmodifiers = {BONUS}', "say what it watches for"),
        (f'[feat.A]\n{WATCH}target = "enemies"', "its target is the ship that it watches"),
        (f"[action.A]\ngives = {AURA}", "write this on the feature"),
        (f"[property.a]\nmodifiers = {AURA}", "its own weapon alone"),
        ('[action.A]\ntarget = "enemy"\ndoes = { do = "surrender" }', "say who surrenders"),
        ("".join(f"[rule.A{index}]\n{WATCH}" for index in range(21)), "at most 20"),
    ],
)
async def test_what_could_be_misread_is_refused_with_advice(table, text, advice):
    assert advice in await table.gm.refused("pack import", file=upload(text))


async def test_a_ships_own_aura_is_refused(table):
    file = upload(f'name = "Regent"\n[features.rule.Banner]\nmodifiers = {AURA}')
    assert "only a pack can have this" in await table.gm.refused("ship import", file=file)
