"""/check, /save, /contest, /passive, and /attack with no encounter."""

import pytest


@pytest.fixture
async def crewed(table):
    """Sensors +2 and Speed +1, with Scan and Dexterity saves. Ila (+3) flies, and Rook (+5) is a gunner."""
    await table.gm("ship create", name="Waywarden", wis=15, speed=1)
    await table.gm("ship mod add", name="scanner mark 1")
    await table.gm("ship equip", skill="Speed save")
    await table.ila.join(ship="way", seat="pilot", proficiency=3)
    await table.rook.join(ship="way", seat="gunner", proficiency=5)
    return table


async def test_a_check_adds_and_names_the_rollers_own_proficiency(crewed):
    said = await crewed.ila("check", skill="scan", dc="medium", faces=[10])
    assert "d20 (10) + 2 Sensors + 3 proficiency (Ila) = 15 against DC 15, success" in said
    assert "5 proficiency (Rook) = 17" in await crewed.rook("check", skill="SCAN", faces=[10])
    assert "2 proficiency (Engineer) = 14" in await crewed.ila("check", skill="scan", crew="eng", faces=[10])
    assert "d20 (10) + 2 Sensors = 12" in await crewed.ila("check", skill="wisdom", faces=[10])


async def test_nobody_rolls_as_another_player_unless_they_are_away(crewed):
    assert "for Rook's player" in await crewed.ila.refused("check", skill="scan", crew="Rook")
    await crewed.rook("crew away")
    assert "(Rook) = 17" in await crewed.ila("check", skill="scan", crew="Rook", faces=[10])


async def test_a_save_takes_the_pilots_proficiency_whoever_rolls_it(crewed):
    for ability in ("Speed", "dex", "Dexterity save", "dext", "DEX saving throw"):
        said = await crewed.rook("save", ability=ability, dc="easy", faces=[5])
        assert "Speed save: d20 (5) + 1 Speed + 3 proficiency (Ila) = 9 against DC 10, failure" in said
    assert "No ability is called “scan”" in await crewed.rook.refused("save", ability="scan")


async def test_expertise_doubles_half_halves_and_rank_0_adds_nothing(crewed):
    await crewed.gm("ship mod add", name="Scanner, Mk II")
    await crewed.gm("ship equip", skill="data", level="half")
    assert "10 expertise (Rook) = 22" in await crewed.rook("check", skill="scan", faces=[10])
    assert "2 half proficiency (Rook) = 12" in await crewed.rook("check", skill="data", faces=[10])
    await crewed.rook("crew set", rank=0)
    assert "2 Sensors = 12" in await crewed.rook("check", skill="scan", faces=[10])


async def test_maneuvering_is_equipped_by_the_pilots_piloting(crewed):
    await crewed.ila("crew set", piloting="expert")
    assert "6 expertise (Ila) = 17" in await crewed.ila("check", skill="maneuvering", faces=[10])


async def test_only_the_d20_is_doubled_and_edges_that_cancel_are_named(crewed):
    said = await crewed.ila("check", skill="scan", edge="advantage", bonus="1d4", faces=[3, 10, 4])
    assert "d20 (~~3~~, 10)" in said
    assert "= 19" in said
    await crewed.gm("ship edit", armor="reinforced")
    said = await crewed.ila("check", skill="hide", edge="advantage", bonus="-2", faces=[10])
    assert "= 9 *(advantage: called for; disadvantage: reinforced armor; they cancel)*" in said


async def test_a_stand_in_is_suggested_when_better_and_uses_nothing_of_the_ships(crewed):
    await crewed.ila("crew set", skill="perception", modifier=12)
    # At DC 15, +12 at disadvantage needs two 3s, and the ship's +5 needs a 10.
    assert "81% against 55%" in await crewed.ila("check", skill="scan", faces=[10])
    said = await crewed.ila("check", skill="scan", stand_in=True, faces=[18, 4])
    assert "d20 (~~18~~, 4) + 12 Ila's perception = 16" in said
    assert "stands in for Boost" in await crewed.ila.refused("check", skill="boost", stand_in=True)


async def test_a_passive_score_is_private_and_moves_by_five_with_an_edge(crewed):
    for options, score in [({}, 15), ({"edge": "advantage"}, 20), ({"edge": "disadvantage"}, 10)]:
        said = await crewed.ila("passive", skill="scan", **options)
        assert said.private
        assert f"= {score}" in said


async def test_a_contest_goes_to_the_higher_total_and_a_tie_changes_nothing(crewed):
    await crewed.gm("ship create", name="Skiff", speed=3)
    contest = {"skill": "scan", "opponent": "Skiff", "versus": "hide"}
    assert "Waywarden wins" in await crewed.ila("contest", **contest, faces=[10, 11])
    assert "Skiff wins" in await crewed.ila(
        "contest", **contest, opponent_edge="advantage", faces=[10, 1, 13]
    )
    assert "things stay as they were" in await crewed.ila("contest", **contest, faces=[10, 12])
    assert "now 16 against 15, a win" in await crewed.ila.press("Reroll", faces=[11])
    assert "cannot contest itself" in await crewed.ila.refused("contest", skill="scan", opponent="Waywarden")


async def test_a_stock_ship_is_anyones_to_roll_for_and_a_strangers_is_not(crewed):
    stranger = crewed.person("Vex")
    assert "Drone rolls Scan" in await stranger("check", skill="scan", ship="drone", faces=[10])
    for command, options in [("check", {"skill": "scan"}), ("passive", {"skill": "scan"}), ("attack", {})]:
        assert "Only its crew" in await stranger.refused(command, ship="Waywarden", **options)


async def test_with_no_encounter_an_attack_only_rolls(crewed):
    said = await crewed.rook("attack", faces=[10, 6])
    assert "Light laser cannon: d20 (10) + 2 Sensors + 5 proficiency (Rook) = 17" in said
    assert "1d8 (6) = 6 energy" in said
    volley = await crewed.ila("attack", weapon="all", faces=[20, 3, 4, 1, 2])
    assert "a critical hit\n↳ Damage: 2d8 (3, 4) = 7" in volley
    assert "a miss" in volley


async def test_in_a_fight_a_check_counts_the_ships_damage_under_either_of_its_names(table):
    await table.ila("ship create", name="Waywarden", speed=2)
    await table.gm("encounter start")
    await table.ila("encounter add", ship="Waywarden", name="Decoy")
    await table.gm("gm system", ship="Decoy", system="propulsion", state="damaged")
    for ship in ("Decoy", "Waywarden"):
        said = await table.ila("save", ability="speed", ship=ship, faces=[18, 4])
        assert "Decoy rolls Speed save: 6\n-# d20 (~~18~~, 4) + 2 Speed = 6" in said


async def test_a_contest_shows_a_player_nothing_of_a_closed_ships_roll_in_any_channel(table):
    await table.duel()
    await table.gm("ship equip", skill="scan", ship="Cutter")
    for where in (table.channel, table.guild.create_text_channel("galley")):
        contest = {"skill": "hide", "opponent": "Cutter", "versus": "scan", "where": where}
        low, high = [await table.ila("contest", **contest, faces=[5, face]) for face in (9, 19)]
        assert "Cutter rolls Scan: only its own side sees the roll\nCutter wins" in low
        assert low.text == high.text
        said = await table.gm("check", skill="scan", ship="Cutter", where=where, faces=[9])
        assert "Cutter rolls Scan: " in said
        assert "d20 (9) → 13" in said
    assert not low.buttons, "a Reroll here would carry the total to beat"
    assert "d20 (19)" not in await table.rook("encounter log")
    assert "Cutter rolls Scan: d20 (19) +4 = 23" in await table.gm("encounter log")

    await table.gm("encounter settings", enemy_stats="open")
    assert "d20 (9) + 2 Sensors" in await table.ila("contest", skill="scan", opponent="Cutter", faces=[5, 9])


async def test_a_free_roll_suffers_interference_and_only_a_called_one_uses_it_up(table):
    await table.to_turns()
    await table.ila("action", name="Pass")
    await table.gm("action", name="Interfere", faces=[20, 1])
    for command, options, faces in [
        ("check", {"skill": "scan"}, [9, 4]),
        ("check", {"skill": "scan", "visibility": "gm"}, [9, 4]),
        ("roll", {"dice": "scan"}, [9, 4]),
        ("contest", {"skill": "scan", "opponent": "Cutter"}, [9, 4, 5]),
    ]:
        await table.ila(command, faces=faces, **options)
        assert "Interference" in await table.ila("encounter status")

    await table.gm("gm call", ship="Waywarden", skill="scan")
    assert "disadvantage: Interference" in await table.ila.press("Roll Scan", faces=[9, 4])
    assert "Interference" not in await table.ila("encounter status")


async def test_a_free_roll_uses_up_a_boon_that_it_gains_from(table):
    await table.duel()
    await table.gm("gm effect", ship="Waywarden", name="Luck", on="checks", bonus=3, once=True)
    assert "3 Luck" in await table.ila("check", skill="scan", faces=[9])
    assert "Luck" not in await table.ila("check", skill="scan", faces=[9])


async def test_a_one_use_effect_on_the_scene_is_used_up_by_a_roll_some_steps_later(table):
    await table.duel()
    await table.gm("gm effect", name="Luck", on="checks", bonus=3, once=True)
    await table.gm("gm damage", ship="Waywarden", amount="1")
    assert "3 Luck" in await table.ila("check", skill="scan", faces=[9])
    assert "Luck" not in await table.ila("check", skill="scan", faces=[9])


@pytest.mark.parametrize("command", ["check", "attack"])
async def test_a_roll_too_long_for_a_message_keeps_its_start_and_its_total(table, command):
    await table.to_turns()
    check = command == "check"
    options, faces = ({"skill": "scan"}, []) if check else ({}, [4])
    said = await table.ila(command, bonus="990d10000", faces=[10, *[9999] * 990, *faces], **options)
    total = f"= {990 * 9999 + (11 if check else 13)}"
    for shown in (said, await table.gm("encounter log"), await table.gm("encounter undo")):
        assert "d20 (10)" in shown
        assert total in shown


async def test_skills_saves_difficulties_and_crew_are_suggested(crewed):
    assert await crewed.ila.suggestions("check", "skill", "sca") == ["Scan"]
    assert "Speed" in await crewed.ila.suggestions("save", "ability")
    assert await crewed.ila.suggestions("check", "dc", "hard") == ["hard (20)", "very hard (25)"]
    assert await crewed.ila.suggestions("check", "crew", "ro") == ["Rook (gunner)"]
    assert await crewed.ila.suggestions("contest", "opponent", "WAY") == ["Waywarden"]
