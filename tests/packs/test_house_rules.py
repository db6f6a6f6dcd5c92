"""The manual's sixteen house rules, each by itself and through the commands. See `Table.duel` for figures."""

from tests.packs.house import RULES, play_by

LONE = {"size": "small"}


async def fit(person, ship, *properties):
    await person("ship weapon add", ship=ship, name="Lance", damage="1d6", properties="; ".join(properties))


async def status(table):
    return await table.gm("encounter status")


async def next_round(table, *faces):
    """From Waywarden's turn, to the gambits of a round in which it wins the contest again."""
    await table.gm("encounter next")
    return await table.gm("encounter next", faces=[15, 5, *faces])


def test_the_example_has_sixteen_rules():
    assert list(RULES) == list(range(1, 17))


async def test_a_barrel_roll_hinders_attacks_for_a_round(table):
    await play_by(table, RULES[1])
    card = await table.duel()
    # DC 8 + 2 Sensors, with +2 Speed: 8 or more.
    assert "65%" in str(card.entry("Barrel Roll"))
    await table.ila("gambit", name="Barrel Roll", faces=[8])
    await table.gm("gambit", name="pass")
    await table.ila("action", name="pass")
    assert "d20 (~~19~~, 2)" in await table.gm("attack", faces=[19, 2])
    await table.gm("encounter next", faces=[15, 5])
    assert "Barrel Roll" not in await status(table)


async def test_a_failed_barrel_roll_forfeits_the_next_contest(table):
    await play_by(table, RULES[1])
    await table.duel()
    await table.ila("gambit", name="Barrel Roll", faces=[7])
    await table.gm("gambit", name="pass")
    await table.gm("encounter next")
    table.dice.roll_freely()
    said = await table.gm("encounter next")
    assert "forfeits" in said
    assert "Crosshairs on Waywarden" in await status(table)


async def test_built_in_gambits_are_changed_and_removed(table):
    await play_by(table, RULES[2])
    card = await table.duel()
    assert not any("Ram" in entry["label"] for entry in card.entries)
    assert "No gambit is called" in await table.ila.refused("gambit", name="Ram")
    assert "Not in play" in await table.ila("rules", topic="Ram")
    await table.ila("gambit", name="Defensive Maneuver")
    assert "Defense 15" in await status(table)
    assert "needs Crosshairs" in await table.gm.refused("gambit", name="Ready Fire")


async def test_an_ace_maintains_for_no_action_in_any_ship(table):
    await play_by(table, RULES[3])
    assert "Maintain costs no action" in await table.ila("crew learn", name="ace")
    await table.duel(**LONE)
    await table.ila("gambit", name="Maintain")
    await table.gm("gambit", name="pass")
    assert "Waywarden fires" in await table.ila("attack", faces=[2])


async def test_without_the_feat_a_lone_pilot_who_maintains_cannot_fire(table):
    await play_by(table, RULES[3])
    await table.duel(**LONE)
    await table.ila("gambit", name="Maintain")
    await table.gm("gambit", name="pass")
    assert "Kept as an order" in await table.ila("attack")


async def test_a_crew_of_one_flies_a_gambit_and_still_fires(table):
    await play_by(table, RULES[4])
    await table.duel(**LONE)
    await table.ila("gambit", name="Defensive Maneuver")
    await table.gm("gambit", name="Defensive Maneuver")
    assert "Waywarden fires" in await table.ila("attack", faces=[2])
    assert "used this round's action" in await table.gm.refused("attack", crew="Pilot")


async def test_crosshairs_help_against_that_ship_and_no_other(table):
    await play_by(table, RULES[5])
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Cutter", name="Buoy", kind="target", side="Enemies")
    await table.gm("encounter next")
    await table.ila("engage", target="Cutter", faces=[15, 5])
    await table.gm("encounter next")
    assert "+ 2 Steady aim = 7" in await table.ila("attack", target="Cutter", faces=[2])
    assert "proficiency (Gunner) = 5" in await table.ila("attack", target="Buoy", faces=[2])


async def test_a_damaged_reactor_costs_a_shot_and_a_wrecked_one_burns_the_hull(table):
    await play_by(table, RULES[6])
    await table.to_turns(cutter={"shield": "directional"})
    await table.gm("gm system", ship="Cutter", system="reactor", state="major")
    await table.gm("gm system", ship="Waywarden", system="reactor", state="damaged")
    await table.ila("attack", faces=[2])
    await table.ila.refused("attack")
    await table.gm("encounter next", faces=[4])
    assert "Hull 24/28" in await status(table)


async def test_propulsion_has_other_effects_in_place_of_the_usual(table):
    await play_by(table, RULES[7])
    await table.to_turns()
    for state, total in (("damaged", 10), ("major", 7)):
        await table.gm("gm system", ship="Waywarden", system="propulsion", state=state)
        assert f"= {total}" in await table.ila("check", skill="speed", faces=[10])
    await table.gm("encounter next")
    # The usual Major Damage would forfeit this contest. Here 13 + 2 - 5 beats 8 + 1.
    await table.gm("encounter next", faces=[13, 8])
    assert "Crosshairs on Cutter" in await status(table)


async def test_an_incendiary_hit_burns_until_it_is_put_out(table):
    await play_by(table, RULES[8])
    await table.to_turns()
    await fit(table.ila, "Waywarden", "incendiary")
    assert "Burning" in await table.ila("attack", weapon="Lance", faces=[15, 2, 11])
    assert "Burning" in await table.ila.refused("action", name="Extinguish")
    assert "fire" in await table.gm("encounter next", faces=[3])
    assert "Hull 23/28" in await status(table)
    await table.gm("action", name="Extinguish", faces=[9])
    assert "Burning" in await status(table)
    await table.gm("action", name="Extinguish", faces=[10])
    assert "Burning" not in await status(table)


async def test_a_ship_that_saves_does_not_burn(table):
    await play_by(table, RULES[8])
    await table.to_turns()
    await fit(table.ila, "Waywarden", "incendiary")
    await table.ila("attack", weapon="Lance", faces=[15, 2, 12])
    assert "Burning" not in await status(table)


async def test_a_weapon_is_ready_again_on_a_five(table):
    await play_by(table, RULES[9])
    await table.to_turns()
    await fit(table.ila, "Waywarden", "recharging")
    await table.ila("attack", weapon="Lance", faces=[2])
    await next_round(table)
    await table.gm("encounter next", faces=[4])
    assert "Lance is recharging" in await table.ila.refused("attack", weapon="Lance")
    await table.ila("attack", weapon="Light", faces=[2])
    await next_round(table)
    await table.gm("encounter next", faces=[5])
    assert "fires Lance" in await table.ila("attack", weapon="Lance", faces=[2])


async def test_a_jink_turns_one_hit_between_recharges(table):
    await play_by(table, RULES[10])
    await table.to_turns()
    await table.ila("ship mod add", name="Jink")
    await table.gm("encounter next")
    # 9 + 4 hits Defense 12, and misses 14.
    assert "reacts with Jink" in await table.gm("attack", faces=[9, 2])
    assert "Hull 28/28" in await table.ila("ship show")
    await table.gm("encounter next", faces=[15, 5])
    await table.gm("encounter next")
    await table.gm("encounter next")
    assert "Jink" not in await table.gm("attack", faces=[9, 5])
    await table.gm("encounter end")
    assert "0 uses left" in await table.ila("ship show")
    await table.ila("ship rest", kind="recharge")
    assert "1 use left" in await table.ila("ship show")


async def test_an_overcharge_adds_to_damage_and_the_third_strains_a_system(table):
    await play_by(table, RULES[11])
    await table.to_turns()
    assert "Strain 1/3" in await table.ila("use", name="Overcharge")
    await table.ila.refused("use", name="Overcharge")
    assert "= 8" in await table.ila("attack", crew="Engineer", faces=[15, 3, 5])
    assert "3 damage" in await table.ila("attack", faces=[15, 3])
    await table.gm("gm set", ship="Waywarden", figure="Strain", value=2)
    await next_round(table)
    await table.gm("encounter next")
    assert "Damaged" in await table.ila("use", name="Overcharge", faces=[1])
    assert "Strain 0/3" in await table.ila("ship show")


async def test_a_nebula_hinders_every_scan_and_stops_shields(table):
    await play_by(table, RULES[12])
    await table.to_turns(shield="directional")
    await table.gm("gm effect", name="Nebula")
    await table.gm("gm damage", ship="Waywarden", amount="9")
    for ship in ("Waywarden", "Cutter"):
        assert "d20 (~~18~~, 3)" in await table.gm("check", skill="scan", ship=ship, faces=[18, 3])
    await next_round(table)
    await table.gm("encounter next")
    assert "Shields 19/28" in await table.ila("ship show")


async def test_ram_damage_goes_by_size(table):
    await play_by(table, RULES[13])
    await table.duel()
    assert "4d6 (1, 2, 3, 4) = 10" in await table.ila("gambit", name="Ram", faces=[2, 1, 2, 3, 4])
    assert "Hull 23/28" in await table.ila("ship show")
    await table.rook("ship create", name="Gnat", size="tiny")
    await table.rook("ship create", name="Moth", size="small")
    assert "Ram 1d6" in await table.rook("ship show", ship="Gnat")
    assert "Ram 2d6" in await table.rook("ship show", ship="Moth")


async def test_a_mine_strikes_every_ship_that_marks_this_one(table):
    await play_by(table, RULES[14])
    await table.duel(begin=None)
    await table.ila("ship mod add", name="Mine")
    await table.gm("encounter add", ship="Cutter", name="Second")
    await table.gm("encounter add", ship="Cutter", name="Buoy", kind="target", side="Enemies")
    table.dice.roll_freely()
    for _ in range(3):
        await table.gm("encounter next")
    table.dice.random = None
    # DC 8 + 1 Sensors + 2 proficiency, with +1 Speed: 10 saves.
    said = await table.ila("use", name="Mine", faces=[9, 4, 5, 6, 10])
    assert "Cutter takes 15" in said
    assert "Second takes 7" in said
    assert "Buoy" not in said


async def test_a_critical_hit_rolls_on_the_tables_list(table):
    await play_by(table, RULES[15])
    await table.to_turns()
    said = await table.ila("attack", faces=[20, 3, 4])
    assert "sensors: Damaged" in said
    assert "3 damage" in said
    assert "Extra dice" not in said.buttons


async def test_a_rally_helps_an_allys_next_save(table):
    await play_by(table, RULES[16])
    await table.to_turns()
    await table.gm("encounter add", ship="Cutter", name="Friend", side="Allies")
    table.dice.roll_freely()
    while "Waywarden's turn" not in table.last or "Round 2" not in table.last:
        await table.gm("encounter next")
    await table.ila.refused("use", name="Rally", target="Cutter")
    await table.ila("use", name="Rally", target="Friend")
    assert "d20 (~~3~~, 18)" in await table.gm("save", ability="con", ship="Friend", faces=[3, 18])
    assert "d20 (3)" in await table.gm("save", ability="con", ship="Friend", faces=[3])
