"""Rerolls between fights."""


async def test_a_called_roll_takes_one_of_the_rollers_rerolls_until_the_next_fight(crew):
    await crew.ila("crew set", rerolls=1)
    call = await crew.gm("gm call", ship="Waywarden", skill="scan", dc="12")
    rolled = await crew.ila.press("Roll Scan", call, faces=[2])
    await crew.restart()

    assert "You have none here" in await crew.rook.press("Reroll", rolled)
    dice = await crew.ila.press("Reroll", rolled)
    assert "success" in await crew.ila.choose("The 2", dice, faces=[15])
    assert "rerolled already" in await crew.ila.choose("The 2", dice)
    assert "failure" not in await crew.rook("campaign journal")

    call = await crew.gm("gm call", ship="Waywarden", skill="scan", dc="12")
    assert "You have none here" in await crew.ila.press(
        "Reroll", await crew.ila.press("Roll Scan", call, faces=[2])
    )


async def test_what_followed_from_the_die_is_worked_out_anew_and_can_be_undone(crew):
    await crew.gm("gm damage", ship="Waywarden", amount="10")
    patch = await crew.rook("action", name="Patch", say="Easy", faces=[19, 6])

    failed = await crew.gm.choose("The 19", await crew.gm.press("Reroll", patch), faces=[1, 2])

    assert "Rook: “Easy”" in failed
    assert "Reroll" not in failed.buttons
    status = await crew.ila("campaign status")
    assert "Hull 20/28" in status
    assert "Hull Dice 4/5" in status
    await crew.gm("campaign undo")
    assert "Hull 18/28 · Defense 12\nHull Dice 5/5" in await crew.ila("campaign status")


async def test_a_jump_that_is_rerolled_stays_paid_for(crew):
    await crew.gm("counter set", name="Fuel", value=9)
    jump = await crew.ila("jump", **{"from": "Core", "to": "Core"}, rounds=1, faces=[2, 8])
    await crew.ila.press("Pay 2 Fuel", jump)

    again = await crew.gm.choose("The 2", await crew.gm.press("Reroll", jump), faces=[20])

    assert "Pay 2 Fuel" not in again.buttons
    assert "Warped hull" in jump
    assert "Warped hull" not in await crew.ila("campaign status")


async def test_a_roll_stands_once_its_ship_or_its_figures_have_changed_or_a_fight_has_started(crew):
    for later in (
        lambda: crew.gm("gm damage", ship="Waywarden", amount="1"),
        lambda: crew.ila("ship edit", wis=20, int=20),
        lambda: crew.gm("encounter start"),
    ):
        call = await crew.gm("gm call", ship="Waywarden", skill="scan")
        rolled = await crew.ila.press("Roll Scan", call, faces=[2])
        await later()
        assert "moved on" in await crew.gm.press("Reroll", rolled)


async def test_a_blind_call_is_rerolled_by_the_gm_and_in_secret(crew):
    call = await crew.gm("gm call", ship="Waywarden", skill="scan", dc="17", blind=True)
    blind = await crew.ila.press("Roll Scan", call, faces=[3])

    dice = await crew.gm.press("Reroll", await crew.gm.press("Open", blind))

    assert (await crew.gm.choose("The 3", dice, faces=[18])).private
    assert "success" in await crew.gm.press("Open", blind)
    assert "Scan" not in await crew.ila("campaign journal")


async def test_a_sealed_roll_is_rerolled_once_by_whoever_may_open_it(crew):
    sealed = await crew.ila("roll", dice="1d20+2", visibility="gm", faces=[3])
    opened, gms = await crew.ila.press("Open", sealed), await crew.gm.press("Open", sealed)

    assert "total is now 19" in await crew.ila.press("Reroll the 3", opened, faces=[17])
    assert "rerolled already" in await crew.gm.press("Reroll the 3", gms)
    assert "total is now 19" in await crew.gm.press("Open", sealed)


async def test_a_jump_that_a_reroll_has_made_harmless_can_be_rerolled_again_and_undone(crew):
    crew.dice.roll_freely()
    jump = await crew.ila("jump", **{"from": "Core", "to": "Outer Rim"}, rounds=2, faces=[1, 2, 17])
    await crew.gm.choose("The 1:", await crew.gm.press("Reroll", jump), faces=[20])
    await crew.gm.choose("The 2:", await crew.gm.press("Reroll", jump), faces=[20])

    assert "sets a course" in await crew.gm.press("Undo", jump)


async def test_a_roll_stands_while_its_ship_is_in_a_fight_outside_the_campaign(crew, meddler):
    await crew.gm("gm damage", ship="Waywarden", amount="9")
    patch = await crew.rook("action", name="Patch", faces=[19, 6])
    dice = await crew.gm.press("Reroll", patch)
    await meddler("encounter start", where=meddler.channel)
    await crew.ila("encounter add", ship="Waywarden", where=meddler.channel)

    assert "still running" in await crew.gm.choose("The 19", dice)
