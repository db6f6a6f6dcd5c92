"""The summary is counted from the steps that stand."""

import pytest

from bot.tables.story.history import Said
from bot.tables.story.report import best_said
from tests.packs.house import play_by
from tests.storage.files import sql


def line_of(said, start):
    return next(line for line in said.text.replace("**", "").splitlines() if line.startswith(start))


async def preview(table):
    return await table.gm("encounter summary", preview=True)


@pytest.fixture
async def crewed(table):
    """Waywarden's turn, with Ila flying and Rook at a gun, against a Cutter of Defense 11 and Hull 28."""
    await table.duel(begin=None)
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.gm("encounter next", faces=[15, 5])
    await table.gm("encounter next")
    return table


async def test_each_character_has_a_line_of_what_they_did(crewed):
    await crewed.rook("attack", faces=[20, 8, 8], on_crit="damage")
    await crewed.gm("gm set", ship="Cutter", figure="hull", value=3)
    await crewed.gm("gm damage", ship="Waywarden", amount="9")
    called = await crewed.gm("gm call", ship="Waywarden", skill="dex save", dc="10")
    await crewed.ila.press(next(iter(called.buttons)), called, faces=[18])
    await crewed.ila("save", ability="dex", dc="10", faces=[18])
    await crewed.ila("action", name="Patch", faces=[15, 4])
    said = await preview(crewed)
    assert line_of(said, "Rook") == "Rook (gunner) · 1 hit (1 critical) in 1 shot · 16 damage"
    assert line_of(said, "Ila") == (
        "Ila (pilot) · 1 repair · won 1 of 1 contest · made 1 of 1 save · passed 1 of 1 check"
    )


async def test_a_kill_is_its_gunners_and_a_waiting_critical_hit_keeps_its_roll(crewed):
    await crewed.gm("gm set", ship="Cutter", figure="hull", value=10)
    await crewed.rook("attack", faces=[20])
    await crewed.restart()
    await crewed.rook("attack", on_crit="damage", faces=[6, 6])
    said = await crewed.gm("encounter end")
    assert "Rook (gunner) · 1 kill · 1 hit (1 critical) in 1 shot · 12 damage" in said
    assert "The roll that turned it\n🎲 A natural 20 · Round 1" in said
    assert "Rook lands a critical hit on Cutter, which takes 12 damage and goes down." in said


async def test_an_undo_and_a_reroll_are_counted_as_they_stand(crewed):
    await crewed.rook("attack", faces=[18, 8], say="Too easy.")
    await crewed.gm("encounter undo")
    said = await preview(crewed)
    assert line_of(said, "Rook") == "Rook (gunner)"
    assert "Too easy" not in said
    missed = await crewed.rook("attack", faces=[2])
    await crewed.gm.choose("2", await crewed.gm.press("Reroll", missed), faces=[17, 5])
    assert line_of(await preview(crewed), "Rook") == "Rook (gunner) · 1 hit in 1 shot · 5 damage"


async def test_the_roll_that_turned_it_is_the_winners_and_need_not_be_the_last(crewed):
    await crewed.gm("gm set", ship="Waywarden", figure="hull", value=5)
    await crewed.rook("attack", faces=[20, 8, 8], on_crit="damage")
    await crewed.gm("gm set", ship="Cutter", figure="hull", value=1)
    await crewed.ila("attack", faces=[15, 3])
    said = await crewed.gm("encounter end")
    assert "Rook lands a critical hit on Cutter, which takes 16 damage." in said
    assert "Ila (pilot) · 1 kill" in said


async def test_secret_rolls_and_lurkers_leave_no_trace(crewed):
    before = (await preview(crewed)).text
    await crewed.gm("encounter add", ship="Raider", lurking=True, faces=[20])
    await crewed.gm("gm damage", ship="Raider", amount="3")
    called = await crewed.gm("gm call", ship="Waywarden", skill="dex save", dc="10", blind=True)
    await crewed.ila.press(next(iter(called.buttons)), called, faces=[18])
    assert (await preview(crewed)).text == before


async def test_what_was_said_is_quoted_until_its_speaker_is_erased(crewed):
    await crewed.rook("attack", faces=[19, 8], say="Got him!")
    await crewed.ila("action", name="Pass", say="Steady.")
    said = await preview(crewed)
    assert "Heard on the comms\n💬 Rook: “Got him!”\n💬 Ila: “Steady.”" in said
    await crewed.rook("privacy delete", confirm=True)
    said = await preview(crewed)
    assert "Got him" not in said
    assert "Rook" not in said


def test_the_best_lines_go_with_the_greatest_deeds_and_everyone_is_heard():
    said = [(1, "Quiet.", 0), (2, "Hit!", 30), (2, "Hit!", 20), (2, "Down!", 90), (2, "Again!", 25)]
    best = best_said([Said(step, *each) for step, each in enumerate(said)])
    assert [each.line for each in best] == ["Quiet.", "Hit!", "Down!"]


async def test_lesser_ships_are_grouped(table):
    table.dice.roll_freely()
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Drone", count=5, kind="minor")
    await table.gm("encounter next")
    for number, fate in enumerate(("destroyed", "destroyed", "destroyed", "escaped"), 1):
        await table.gm("gm outcome", ship=f"Drone {number}", outcome=fate)
    said = await table.gm("encounter end")
    assert "Drone ×5 · Enemies · 3 destroyed, 1 escaped, 1 still flying" in said
    assert "Round 1: Drone 1–3 are destroyed. Drone 4 has escaped." in said
    assert "Drone ×5 (Enemies)" in said.message.attachments[0].description


async def test_the_chart_has_shields_and_wrecked_systems(table):
    await table.to_turns(shield="directional")
    await table.gm("gm system", ship="Cutter", system="comms", state="major")
    alt = (await table.gm("encounter end")).message.attachments[0].description
    assert "Waywarden (Allies): 100% with shields at the start" in alt
    assert "comms wrecked" in alt


@pytest.mark.parametrize("facts", ["NULL", "'[['"])
async def test_a_fight_stored_with_no_facts_or_with_damaged_ones_has_a_summary(crewed, facts):
    await crewed.rook("attack", faces=[18, 8])
    sql(crewed.database, f"""UPDATE steps SET facts = {facts}, hulls = '{{"0":{{"1":[28,28]}}}}'""")
    said = await crewed.gm("encounter end")
    assert "Damage dealt 8" in said
    assert line_of(said, "Rook") == "Rook (gunner)"
    assert said.message.attachments


async def test_a_shot_that_a_reaction_breaks_off_counts_once_and_as_it_ended(table):
    await play_by(
        table, '[reaction.Jink]\neveryone = false\nwhen = "is hit"\ngives = { on = "defense", bonus = "9" }'
    )
    await table.duel(begin=None)
    await table.gm("gm side", ship="Cutter", side="Allies")
    await table.rook.join(ship="Cutter", seat="pilot")
    await table.gm("gm side", ship="Cutter", side="Pirates")
    await table.gm("ship mod add", ship="Cutter", name="Jink")
    await table.rook("crew reactions", name="Jink", setting="ask")
    await table.gm("encounter next", faces=[15, 5])
    await table.gm("encounter next")
    assert "React" in (await table.ila("attack", faces=[9])).buttons
    assert "shot" not in line_of(await preview(table), "Ila")
    await table.rook.press("React")
    assert "0 hits in 1 shot" in line_of(await preview(table), "Ila")


async def test_what_befalls_one_ship_in_a_round_is_told_in_its_order(table):
    await table.duel()
    for outcome in ("disabled", "back in", "disabled"):
        await table.gm("gm outcome", ship="Cutter", outcome=outcome)
    told = "Round 1: Cutter is disabled. Cutter is back in the fight. Cutter is disabled."
    assert told in await table.gm("encounter summary")
