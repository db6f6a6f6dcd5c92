"""/attack and /action: what the options mean. The rules themselves are tested in tests/rules."""

import pytest


async def test_an_attack_explains_its_roll_and_its_damage(table):
    await table.to_turns(str=14)
    said = await table.ila("attack", bonus="1d4", edge="advantage", faces=[2, 6, 2, 5])
    assert "d20 (~~2~~, 6) + 1 Sensors + 2 proficiency (Ila) + [1d4 (2)] = 11" in said
    assert "1d8 (5) + 2 Strength = 7" in said
    assert "Hull 21/28" in await table.gm("encounter status")


async def test_naming_a_weapon_again_fires_its_twin(table):
    await table.to_turns()
    await table.ila("attack", weapon="light", faces=[2])
    assert "fires Light laser cannon 2" in await table.ila("attack", weapon="Light laser cannon", faces=[2])
    assert "fired all of its shots" in await table.ila.refused("attack")


async def test_a_critical_hit_waits_for_the_gunners_answer(table):
    await table.to_turns()
    assert "Critical hit" in await table.ila("attack", faces=[20])
    assert "Hull 28/28" in await table.gm("encounter status")
    assert await table.ila.suggestions("attack", "on_crit", "sen") == ["sensors"]
    said = await table.ila("attack", on_crit="sens", faces=[3])
    assert "sensors: Damaged" in said
    assert "takes 3" in said


async def test_an_answer_given_beforehand_does_not_wait(table):
    await table.to_turns()
    assert "2d8 (3, 4) = 7" in await table.ila("attack", on_crit="damage", faces=[20, 3, 4])


async def test_a_called_shot_damages_the_system_and_not_the_hull(table):
    await table.to_turns()
    assert "weapons: Damaged" in await table.ila("attack", system="weap", faces=[10])
    assert "one called shot" in await table.ila.refused("attack", system="comms")


async def test_the_gunner_is_told_first_that_shields_would_take_a_called_shot(table):
    card = await table.to_turns(cutter={"shield": "directional"})
    assert "ordinary hit" in (await table.ila.entry("propulsion", card))["description"]
    assert all("ordinary hit" in line for line in await table.ila.suggestions("attack", "system"))


async def test_a_mode_is_chosen_by_option_or_from_the_list(table):
    await table.to_turns(con=9)
    await table.ila("ship weapon add", name="Twin laser cannon")
    assert any(
        "Twin laser cannon (rapid)" in line for line in await table.ila.suggestions("attack", "weapon")
    )
    assert "has no burst mode" in await table.ila.refused("attack", weapon="twin", mode="burst")
    # Constitution 9 is under the weapon's 11, so the target saves with advantage.
    assert "2d8 (1, 2)" in await table.ila("attack", weapon="Twin laser cannon (rapid)", faces=[1, 2, 1, 2])


async def test_a_named_crewmember_spends_their_own_action(table):
    await table.to_turns()
    said = await table.ila("attack", crew="engineer", faces=[2])
    assert "proficiency (Engineer)" in said
    assert "Still to act: Ila, Gunner and Gunner 2" in said


async def test_the_turn_waits_for_every_player_aboard(table):
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner")
    assert "Waywarden (Rook)" in await table.ila("action", name="Pass")
    assert "Cutter's turn" in await table.rook("action", name="Pass")


async def test_repair_and_patch_mend_the_ship(table):
    await table.to_turns()
    await table.gm("gm damage", ship="Waywarden", amount="9")
    await table.gm("gm system", ship="Waywarden", system="comms", state="major")
    assert "against DC 15, success" in await table.ila("action", name="repair", system="comms", faces=[15])
    assert "Hull 25/28" in await table.ila("action", name="patch", faces=[10, 6])


async def test_action_autocomplete_offers_odds_and_reasons(table):
    await table.to_turns()
    offered = await table.ila.suggestions("action", "name")
    assert offered[0] == "Pass"
    assert any(line.startswith("Probe · 30%") for line in offered)
    assert any(line.startswith("🔒 Patch") and "whole" in line for line in offered)


@pytest.mark.parametrize(
    ("command", "options", "refusal"),
    [
        ("action", {"name": "Patch", "target": "Cutter"}, "Patch takes no target. Leave that option out."),
        ("action", {"name": "Lock", "system": "comms"}, "Lock takes no system."),
        ("action", {"name": "Pass", "edge": "advantage", "crew": "Engineer"}, "Pass takes no edge or crew."),
        ("action", {"name": "Stay", "bonus": "1", "stand_in": True}, r"Stay takes no bonus or stand\_in."),
        ("attack", {"weapon": "Proton torpedo", "on_crit": "damage"}, "never critical"),
    ],
)
async def test_an_option_that_would_change_nothing_is_refused(table, command, options, refusal):
    await table.to_turns()
    await table.ila("ship weapon add", name="Proton torpedo")
    assert refusal in await table.ila.refused(command, **options)


async def test_a_shot_with_no_encounter_cannot_be_aimed(table):
    await table.ila("ship create", name="Waywarden")
    said = await table.ila.refused("attack", target="Cutter", system="comms", on_crit="damage")
    assert r"only rolls, so it takes no system or on\_crit" in said


async def test_the_answer_to_a_critical_hit_is_not_mistaken_for_another_shot(table):
    await table.to_turns()
    await table.ila("attack", faces=[20])
    assert "takes no weapon" in await table.ila.refused("attack", weapon="light", on_crit="comms")
    assert "comms: Damaged" in await table.ila("attack", target="Cutter", on_crit="comms", faces=[1])


async def test_a_refit_spends_no_hull_dice_and_a_marker_changes_no_roll(table):
    await table.duel(begin=None)
    marker = {"ship": "Cutter", "name": "Tagged", "on": "nothing", "bonus": 2}
    assert "takes no bonus" in await table.gm.refused("gm effect", **marker)
    await table.rook("ship create", name="Skiff")
    assert r"takes no hull\_dice" in await table.rook.refused("ship rest", kind="refit", hull_dice=1)


async def test_autocomplete_survives_a_slip_of_the_finger(table):
    await table.to_turns()
    assert await table.ila.suggestions("attack", "target", "cuter") == ["Cutter · Hull intact"]
    assert await table.ila.suggestions("attack", "target", "zzz") == []


async def test_with_no_encounter_the_target_is_only_named(table):
    await table.ila("ship create", name="Waywarden")
    assert "Light laser cannon at the station: d20 (9)" in await table.ila(
        "attack", target="the station", faces=[9, 2]
    )
