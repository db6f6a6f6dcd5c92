"""Rerolls in an encounter. Waywarden attacks at +3 against Defense 11, for 1d8."""

import pytest


async def reroll(person, die, *faces, card=None):
    said = await person.choose(die, await person.press("Reroll", card), faces=faces)
    assert not person.table.dice.faces
    return said


async def status(table):
    return await table.gm("encounter status")


@pytest.fixture
async def missed(table):
    """Ila has one reroll, and has just rolled a 2 to hit."""
    await table.to_turns()
    await table.ila("crew set", rerolls=1)
    card = await table.ila("attack", faces=[2])
    assert "miss" in card
    return card


async def test_a_miss_becomes_a_hit_in_the_place_of_the_old_step(table, missed):
    said = await reroll(table.ila, "The 2", 8, 5)
    assert not said.private
    assert "d20 (~~2~~ rerolled to 8)" in said
    assert "Cutter: hit" in said
    assert "Shots left: 1" in said
    await table.restart()
    assert "Hull 23/28" in await status(table)
    log = await table.gm("encounter log")
    assert "rerolled to 8" in log
    assert "miss" not in log


async def test_the_new_face_stands_even_when_it_is_worse(table):
    await table.to_turns()
    await table.ila("attack", faces=[15, 5])
    assert "miss" in await reroll(table.gm, "The 15", 3)
    assert "Hull 28/28" in await status(table)


async def test_a_lost_contest_becomes_crosshairs_and_the_other_ship_keeps_its_face(table):
    assert "Cutter has Crosshairs on Waywarden" in await table.duel(begin=(5, 15))
    said = await reroll(table.gm, "The 5", 15)
    assert "Waywarden has Crosshairs on Cutter" in said
    assert "Cutter rolls Speed: d20 (15) → 16" in said
    assert "Cutter has Crosshairs" not in await status(table)


@pytest.mark.parametrize(
    ("die", "shown"),
    [("The 3", "(~~3~~ rerolled to 18, ~~6~~)"), ("The 6", "(~~3~~, ~~6~~ rerolled to 18)")],
)
async def test_with_advantage_the_roller_chooses_one_of_the_two_dice(table, die, shown):
    await table.to_turns()
    card = await table.ila("check", skill="scan", edge="advantage", bonus="1d4", faces=[3, 6, 4])
    said = await reroll(table.gm, die, 18)
    assert shown in said
    assert "[1d4 (4)] = 23" in said
    assert "rerolled already" in await table.gm.press("Reroll", card)


async def test_the_other_shots_of_a_volley_keep_their_faces_and_their_damage(table):
    await table.to_turns()
    await table.ila("attack", weapon="all", faces=[2, 15, 7])
    said = await reroll(table.gm, "The 2", 12, 3)
    assert said.text.index("1d8 (3)") < said.text.index("d20 (15)") < said.text.index("1d8 (7)")
    assert "Hull 18/28" in await status(table)


async def test_a_face_outlasts_a_reroll_that_had_no_use_for_it(table):
    await table.to_turns(str=14, cutter={"hull": 10})
    await table.ila("attack", weapon="all", faces=[15, 4, 2, 3])
    assert "destroyed" in await reroll(table.gm, "The 2", 16, 4)
    assert "d20 (3)" in await reroll(table.gm, "The 15", 1)


async def test_it_spends_one_of_the_crewmembers_rerolls(table, missed):
    await reroll(table.ila, "The 2", 3)
    await table.restart()
    await table.ila("check", skill="scan", faces=[4])
    assert "You have none here" in await table.ila.press("Reroll")


async def test_the_gms_reroll_spends_nobodys(table, missed):
    await reroll(table.gm, "The 2", 3)
    await table.ila("check", skill="scan", faces=[4])
    assert "rerolled to 5" in await reroll(table.ila, "The 4", 5)


async def test_one_undo_takes_back_the_step_with_its_reroll_and_gives_that_back(table, missed):
    await reroll(table.ila, "The 2", 8, 5)
    assert "Shots left: 2" in await table.gm("encounter undo")
    await table.ila("attack", faces=[4])
    assert "rerolled to 5" in await reroll(table.ila, "The 4", 5)


async def test_a_reroll_can_be_granted_after_the_roll(table):
    await table.to_turns()
    card = await table.ila("attack", faces=[2])
    assert "You have none here" in await table.ila.press("Reroll", card)
    await table.ila("crew set", rerolls=1)
    assert "rerolled to 3" in await reroll(table.ila, "The 2", 3, card=card)


async def test_nobody_spends_anothers_reroll_or_rerolls_an_enemys_die(table):
    await table.duel(begin=None)
    await table.ila("crew set", rerolls=2)
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.rook("crew set", rerolls=2)
    await table.gm("encounter next", faces=[5, 15])
    assert "You have none here" in await table.rook.press("Reroll")
    assert [entry["label"] for entry in (await table.ila.press("Reroll")).entries] == ["The 5: Speed"]


async def test_a_roll_is_rerolled_once_whoever_asks(table, missed):
    hers, his = await table.ila.press("Reroll"), await table.gm.press("Reroll")
    assert "Reroll" not in (await table.ila.choose("The 2", hers, faces=[3])).buttons
    for person, menu in ((table.ila, hers), (table.gm, his)):
        said = await person.choose("The 2", menu)
        assert said.private
        assert "rerolled already" in said


async def test_a_roll_stands_once_play_has_moved_on(table, missed):
    menu = await table.ila.press("Reroll")
    await table.ila("attack", faces=[2])
    assert "Play has moved on" in await table.ila.choose("The 2", menu)
    assert "Play has moved on" in await table.ila.press("Reroll", missed)


async def test_a_cards_reroll_is_for_its_own_roll_whatever_was_rolled_since(table, missed):
    scan = await table.ila("check", skill="scan", faces=[4])
    await table.ila("check", skill="probe", faces=[6])
    assert "Scan: 10\n-# d20 (~~4~~ rerolled to 9)" in await reroll(table.gm, "The 4: Scan", 9, card=scan)
    hit = await reroll(table.ila, "The 2: Attack", 8, 5, card=missed)
    await table.restart()
    assert "Hull 23/28" in await status(table)
    assert "Probe: d20 (6)" in await table.gm("encounter log")
    assert "takes back 1 step:\n💥 Waywarden fires" in await table.gm.press("Undo", hit)


async def test_the_reroll_of_an_undone_card_spares_the_same_press_made_again(table):
    turn = await table.to_turns()
    first = await table.gm.more(await table.ila.press("Fire all", turn, faces=[2, 3]))
    await table.gm("encounter undo")
    await table.ila.press("Fire all", turn, faces=[4, 5])
    assert "taken that roll back" in await table.gm.press("Reroll", first)


async def test_a_probe_that_opened_a_sheet_cannot_be_rerolled(table, missed):
    assert "Reroll" not in (await table.ila("action", name="Probe", faces=[19])).buttons


async def test_a_search_that_found_a_lurker_cannot_be_rerolled(table, missed):
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[2])
    found = await table.ila("action", name="Search", faces=[19])
    assert "finds Raider" in found
    assert "Reroll" not in found.buttons


async def test_a_change_of_name_does_not_hold_up_a_reroll(table, missed):
    await table.ila("crew set", name="Quillon")
    assert "proficiency (Quillon)" in await reroll(table.ila, "The 2", 3, card=missed)


@pytest.mark.parametrize("proficiency", [3, 12])
async def test_a_reroll_cannot_bring_in_a_change_of_crew(table, missed, proficiency):
    menu = await table.gm.press("Reroll")
    await table.ila("crew set", proficiency=proficiency)
    assert "change of crew" in await table.gm.press("Reroll", missed)
    assert "change of crew" in await table.gm.choose("The 2", menu)


async def test_a_reroll_cannot_bring_in_a_change_of_table_rules(table):
    await table.to_turns()
    await table.gm("gm system", ship="Waywarden", system="weapons", state="damaged")
    card = await table.gm.more(await table.ila("attack", faces=[15, 2]))
    await table.gm("encounter settings", system_effects="off")
    assert "table rules" in await table.gm.press("Reroll", card)


async def test_any_number_of_secret_steps_neither_block_a_reroll_nor_are_lost_to_it(table, missed):
    await table.gm("encounter add", ship="Cutter", name="Shade", lurking=True, faces=[10])
    for _ in range(25):
        await table.gm("gm damage", ship="Shade", amount="1")
    said = await reroll(table.ila, "The 2", 8, 5, card=missed)
    assert "Shade" not in said
    assert "Hull 23/28" in await status(table)
    assert "Hull 3/28" in await status(table)


@pytest.fixture
async def searched(table):
    """Ila has one reroll, and her Search has just missed the lurking Shade."""
    await table.to_turns()
    await table.ila("crew set", rerolls=1)
    await table.gm("encounter add", ship="Cutter", name="Shade", lurking=True, faces=[10])
    return await table.ila("action", name="Search", faces=[3])


async def test_a_reroll_that_finds_a_lurker_keeps_what_the_gm_did_to_it_since(table, searched):
    await table.gm("check", skill="menace", ship="Shade", faces=[10])
    await table.gm("gm damage", ship="Shade", amount="1d8", faces=[7])
    await table.gm("encounter add", ship="Drone", name="Latecomer", lurking=True, faces=[1])
    said = await reroll(table.ila, "The 3", 19, card=searched)
    assert "finds Shade" in said
    await table.restart()
    assert "Hull 21/28" in await status(table)
    assert "Latecomer (lurker" in await status(table)
    log = await table.rook("encounter log")
    assert not any(secret in log for secret in ("Menace", "1d8", "Latecomer", "undone"))

    await table.gm("encounter undo", steps=2)
    assert "Shade (lurker" in await status(table)
    assert "Hull 21/28" in await status(table)


async def test_a_reroll_does_not_find_a_lurker_that_the_gm_has_removed(table, searched):
    await table.gm("encounter remove", ship="Shade")
    assert "finds nothing" in await reroll(table.ila, "The 3", 19, card=searched)
    assert "Shade" not in await status(table)


async def test_a_private_roll_is_no_step_so_the_gm_never_sees_it_and_it_spends_nothing(table):
    await table.duel()
    await table.gm("gm effect", ship="Waywarden", name="Static", on="checks", bonus=-2, once=True)
    card = await table.ila("check", skill="scan", visibility="private", faces=[4])
    assert "2 Static = 3" in card
    assert "Scan" not in await table.gm("encounter log")
    assert "Static" in await table.gm("encounter status")
    said = await table.ila.press("Reroll", card, faces=[15])
    assert said.private
    assert "now 14" in said


async def test_a_sealed_roll_has_its_own_reroll_and_opens_as_it_now_stands(table, missed):
    stub = await table.ila("check", skill="scan", visibility="gm", faces=[7])
    public = len(table.public_messages())
    said = await reroll(table.ila, "The 7: Scan", 16, card=await table.ila.press("Open", stub))
    assert said.private
    assert len(table.public_messages()) == public
    await table.restart()
    for reader in (table.ila, table.gm):
        opened = await reader.press("Open", stub)
        assert "rerolled to 16" in opened
        assert "Reroll" not in opened.buttons
    await table.gm("encounter undo")
    assert "(undone)" in await table.ila.press("Open", stub)


async def test_a_blind_roll_is_the_gms_to_reroll_and_stays_blind(table, missed):
    stub = await table.ila("check", skill="scan", visibility="blind", faces=[7])
    assert [entry["label"] for entry in (await table.gm.press("Reroll", missed)).entries] == ["The 2: Attack"]
    assert (await reroll(table.gm, "The 7: Scan", 16, card=await table.gm.press("Open", stub))).private
    assert "rerolled to 16" in await table.gm.press("Open", stub)
    assert "the GM alone" in await table.ila.press("Open", stub)


async def test_a_ship_whose_joining_is_rerolled_still_takes_its_condition_home(table):
    await table.rook("ship create", name="Latecomer")
    await table.duel()
    await table.gm("encounter settings", initiative="rolled")
    table.dice.roll_freely()
    await table.gm("encounter next")
    await table.gm("encounter next")
    await table.gm("encounter settings", autopilot="on")
    await table.gm("encounter undo")
    # The autopilot has a turn to catch up on, so this step opens the next round and rolls for the newcomer.
    card = await table.gm.press("Accept", await table.rook("encounter add", ship="Latecomer"))
    await reroll(table.gm, "Dexterity", card=card)
    await table.gm("gm damage", ship="Latecomer", amount="5")
    await table.gm("encounter end")
    assert "Hull 23/28" in await table.rook("ship show")


async def test_a_change_of_seats_renews_no_reroll(table):
    await table.to_turns()
    await table.ila("crew set", rerolls=1)
    await table.ila("check", skill="scan", faces=[2])
    await reroll(table.ila, "The 2", 8)
    await table.ila("crew join", ship="Waywarden", seat="gunner")
    await table.ila("check", skill="scan", faces=[3])
    assert "You have none here" in await table.ila.press("Reroll")
