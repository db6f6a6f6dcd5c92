"""Packs that change in mid-fight."""

from tests.packs.house import EXAMPLE, play_by


async def plays_on(table):
    """Every card can be made, and two rounds go by."""
    for person in (table.gm, table.ila):
        for command in ("encounter status", "encounter log", "help"):
            await person(command)
    assert "Hull" in await table.ila("ship show")
    table.dice.roll_freely()
    goal = (await table.env.bot.tables.newest(table.channel.id)).encounter.round + 2
    for _ in range(12):
        if f"Round {goal}" in await table.gm("encounter next"):
            return
    raise AssertionError(table.last)


async def test_what_a_pack_left_on_a_ship_stops_counting_and_wedges_nothing(table):
    await play_by(table, EXAMPLE, "House rules")
    await table.to_turns()
    await table.ila("use", name="Overcharge")
    await table.gm("gm effect", name="Nebula")
    await table.gm("gm effect", name="Burning", ship="Cutter")
    await table.gm("gm system", ship="Cutter", system="reactor", state="major")
    await table.gm("encounter settings", packs="none")
    assert "3 damage" in await table.ila("attack", faces=[15, 3])
    await table.gm("encounter next")
    status = await table.gm("encounter status")
    assert "Hull 25/28" in status
    assert "Strain" not in status
    await table.gm("action", name="Repair", system="reactor", faces=[20])
    await table.gm("gm system", ship="Cutter", system="reactor", state="working")
    await table.gm("gm clear", effect="Nebula")
    await table.gm("gm clear", effect="Burning", ship="Cutter")
    status = await table.gm("encounter status")
    assert [word for word in ("reactor", "Nebula", "Burning") if word in status] == []
    await table.gm("encounter undo", steps=7)
    await table.restart()
    await plays_on(table)


async def test_a_planned_gambit_that_has_gone_is_chosen_anew(table):
    await play_by(table, EXAMPLE, "House rules")
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Cutter", name="Second")
    await table.gm("encounter add", ship="Cutter", name="Friend", side="Allies")
    await table.gm("encounter next")
    await table.ila("engage", target="Cutter", then="Barrel Roll")
    await table.gm("encounter settings", packs="none")
    table.dice.roll_freely()
    await table.gm("encounter next")
    assert "has chosen its gambit" in await table.ila("gambit", name="Defensive Maneuver")
    await plays_on(table)


async def test_a_roll_from_before_a_change_is_not_rerolled_under_other_rules(table):
    await play_by(table, EXAMPLE, "House rules")
    await table.to_turns()
    card = await table.gm.more(await table.ila("attack", faces=[2]))
    await table.gm("encounter settings", packs="none")
    assert "change of crew or table rules" in await table.gm.press("Reroll", card)
