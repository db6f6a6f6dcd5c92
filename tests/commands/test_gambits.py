"""Each gambit through the slash commands. See `Table.duel` for the two ships' figures."""

import pytest

WIN, LOSE, TIE = (15, 5), (5, 15), (9, 10)


async def next_round(table, *faces):
    """Close what is left of this round; `faces` are the next one's contest."""
    status = await table.gm("encounter status")
    if "Tactical" in status:
        await table.gm("encounter next")
    await table.gm("encounter next")
    return await table.gm("encounter next", faces=faces)


async def test_the_higher_speed_roll_gains_crosshairs_on_that_ship(table):
    said = await table.duel(begin=LOSE)
    assert "Waywarden rolls Speed: d20 (5) + 2 Speed = 7" in said
    assert "Cutter has Crosshairs on Waywarden" in said


async def test_a_tie_leaves_crosshairs_where_it_was(table):
    await table.duel(begin=WIN)
    assert "Waywarden has Crosshairs on Cutter" in await next_round(table, *TIE)


async def test_maintain_gives_advantage_on_the_next_contest_only(table):
    await table.duel(begin=WIN)
    await table.ila("gambit", name="maintain")
    assert "d20 (~~2~~, 18) + 2 Speed = 20 *(advantage: Maintain)*" in await next_round(table, 2, 18, 10)
    assert "advantage" not in await next_round(table, *WIN)


async def test_ready_fire_gives_advantage_on_one_attack_roll(table):
    await table.duel(begin=LOSE)
    await table.ila("gambit", name="Ready Fire")
    await table.gm("gambit", name="Pass")
    assert "d20 (~~3~~, 8) + 1 Sensors + 2 proficiency (Gunner) = 11" in await table.ila(
        "attack", faces=[3, 8, 4]
    )
    assert "miss" in await table.ila("attack", faces=[7])


async def test_defensive_maneuver_adds_two_to_defense_for_the_round(table):
    await table.duel(begin=WIN)
    await table.ila("gambit", name="defensive")
    await table.gm("gambit", name="Pass")
    await table.ila("action", name="pass")
    assert "miss.\n-# d20 (9) → 13 against Defense 14" in await table.gm("attack", faces=[9])
    await table.gm("encounter next", faces=WIN)
    assert "Defense 12" in await table.ila("encounter status")


async def test_displasive_maneuver_adds_the_pilots_proficiency_to_the_next_contest(table):
    await table.duel(begin=WIN)
    await table.ila("crew set", proficiency=4)
    await table.ila("gambit", name="displasive")
    said = await next_round(table, 6, 10)
    assert "d20 (6) + 2 Speed + 4 Displasive Maneuver = 12" in said
    assert "Waywarden has Crosshairs on Cutter" in said


async def test_evasive_maneuver_meets_the_targets_sensors_for_advantage_on_saves(table):
    await table.duel(begin=WIN)
    assert "10 against DC 10, success" in await table.ila("gambit", name="evasive", faces=[8])
    assert "advantage: Evasive Maneuver" in await table.ila("save", ability="con", faces=[1, 12])
    await next_round(table, *WIN)
    assert "advantage" not in await table.ila("save", ability="con", faces=[12])


@pytest.mark.parametrize(("name", "face"), [("Evasive Maneuver", 7), ("Gain Traction", 6), ("Push It", 6)])
async def test_a_failed_speed_save_forfeits_the_next_contest_without_a_roll(table, name, face):
    await table.duel(begin=WIN)
    assert "failure" in await table.ila("gambit", name=name, faces=[face])
    said = await next_round(table)
    assert "Waywarden forfeits the contest" in said
    assert "Cutter has Crosshairs on Waywarden" in said


async def test_gain_traction_lets_a_positional_weapon_fire_that_round(table):
    await table.duel(begin=WIN)
    await table.ila("ship weapon add", name="Prow lance", damage="3d8", positional=True)
    assert "9 against DC 9, success" in await table.ila("gambit", name="gain traction", faces=[7])
    await table.gm("gambit", name="Pass")
    assert "hit, 6 damage" in await table.ila("attack", weapon="prow", faces=[12, 1, 2, 3])
    await table.gm("encounter next")
    await table.gm("encounter next", faces=WIN)
    await table.gm("encounter next")
    assert "needs a Gain Traction" in await table.ila.refused("attack", weapon="prow")


async def test_push_it_takes_crosshairs_and_cancels_maintain(table):
    await table.duel(begin=LOSE)
    await table.gm("gambit", name="Maintain")
    assert "Waywarden has Crosshairs on Cutter" in await table.ila("gambit", name="push it", faces=[7])
    status = await table.gm("encounter status")
    assert "Cutter has Crosshairs" not in status
    assert "Maintain" not in status


async def test_failing_push_it_twice_leaves_propulsion_at_major_damage(table):
    await table.duel(begin=WIN)
    assert "propulsion: Damaged" in await table.ila("gambit", name="push it", faces=[6])
    await next_round(table)
    await table.gm("gambit", name="Pass")
    assert "Major Damage" in (await table.ila.entry("Push It"))["description"]
    assert "propulsion: Major Damage" in await table.ila("gambit", name="push it", faces=[19, 2])


@pytest.mark.parametrize(
    ("answer", "result"), [("Escape", "Waywarden has escaped"), ("Stay", "stays in the fight")]
)
async def test_escape_is_offered_on_the_next_gain_of_crosshairs(table, answer, result):
    await table.duel(begin=WIN)
    await table.ila("gambit", name="escape")
    assert "A way out" in await next_round(table, *WIN)
    assert "waiting for Waywarden" in await table.gm.refused("gambit", name="Pass", ship="Cutter")
    assert result in await table.ila("action", name=answer)


async def test_ram_deals_two_hull_dice_and_the_rammer_takes_half(table):
    await table.duel(begin=WIN)
    assert "against DC 10, failure" in await table.ila("gambit", name="ram", faces=[8, 5, 6])
    status = await table.gm("encounter status")
    assert "Hull 17/28" in status
    assert "Hull 23/28" in status


async def test_a_target_that_saves_dodges_the_ram(table):
    await table.duel(begin=WIN)
    assert "Ram fails" in await table.ila("gambit", name="ram", faces=[9])
    assert "Hull 28/28" in await table.ila("encounter status")


async def test_a_locked_gambit_is_refused_privately_with_its_remedy(table):
    await table.duel(begin=LOSE)
    said = await table.ila.refused("gambit", name="Ram")
    assert said.text == "Ram needs Crosshairs on Cutter. Win the next contest, or Push It."


async def test_a_lone_pilot_is_warned_and_then_does_not_fire(table):
    card = await table.ila.more(await table.duel(size="small"))
    assert "nobody would be left to fire" in card.entry("Ready Fire")["description"]
    assert "no shot this round" in card.entry("Maintain")["label"]
    assert "does not fire this round" in await table.ila("gambit", name="maintain")
    assert "Cutter's turn" in await table.gm("gambit", name="pass")


async def test_the_gambit_menu_and_autocomplete_give_odds_or_the_lock(table):
    card = await table.duel(begin=LOSE)
    # Speed +2 against DC 9 needs a 7.
    assert "70%" in card.entry("Push It")["label"]
    offered = await table.ila.suggestions("gambit", "name")
    assert any(line.startswith("Push It · 70%") for line in offered)
    assert any(line.startswith("🔒 Ram · Ram needs Crosshairs") for line in offered)


async def test_push_it_warns_a_pilot_who_has_crosshairs_already(table):
    assert (
        "Crosshairs already" in (await table.ila.entry("Push It", await table.duel(begin=WIN)))["description"]
    )


async def test_a_rams_like_dice_are_written_as_one_pool(table):
    await table.duel()
    assert "Ram 4d8" in await table.ila("ship mod add", name="Hardened Prow")
    assert "4d8 (1, 2, 3, 4) = 10" in await table.ila("gambit", name="Ram", faces=(1, 1, 2, 3, 4))
