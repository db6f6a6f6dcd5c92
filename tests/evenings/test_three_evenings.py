"""Three linked evenings of one campaign, with the bot restarted between them."""

WEEK = 7 * 24 * 3600


async def until(table, is_done):
    """Ila flies at the first enemy and Rook fires everything, while the autopilot plays the rest."""
    while not is_done(fight := (await table.env.bot.tables.running(table.channel.id)).encounter):
        assert not fight.paused, table.last
        if fight.phase == "turns" and not fight.choices:
            await table.rook("attack", weapon="all")
        if (await table.env.bot.tables.running(table.channel.id)).encounter.moment == fight.moment:
            await table.gm("encounter next")


def vesper(fight):
    return next(ship for ship in fight.ships.values() if ship.name == "Vesper")


async def next_week(table):
    await table.env.advance_time(WEEK)
    await table.restart()


async def first_evening(table):
    """The crew keep the ship that they were lent, and a nemesis gets away."""
    gm, ila, rook = table.gm, table.ila, table.rook
    await gm("campaign start", name="The Long Haul")
    await gm("encounter settings", autopilot="on")
    for name, value in (("Credits", 12_000), ("Fuel", 20), ("Days", 0)):
        await gm("counter set", name=name, value=value)
    await gm("counter set", name="Vesper closes in", value=0, maximum=4, private=True)
    await gm("ship create", name="Vesper", hull=45, speed=1)
    await gm("campaign join", ship="Vesper")
    await gm("encounter start", name="Ambush at Kessel")
    await gm("encounter add", ship="Freighter", name="Waywarden", side="Allies")
    await gm("encounter add", ship="Vesper")
    await ila.choose("Pilot of Waywarden")
    await rook.choose("Gunner of Waywarden")
    await gm.press("Begin")
    await ila("gambit", name="Pass", say="Who is that?")
    await until(table, lambda fight: vesper(fight).hull < 30)
    await gm("gm damage", ship="Waywarden", amount="30")
    await gm("gm set", ship="Vesper", figure="Hull", value=15)
    await gm("gm outcome", ship="Vesper", outcome="escaped")
    await gm("encounter end")
    assert "joins the party" in await ila("campaign join", ship="Waywarden")


async def second_evening(table):
    """Repairs, a new tier, and a jump that goes wrong."""
    gm, ila, rook = table.gm, table.ila, table.rook
    assert "spends a Hull Die" in await rook("action", name="Patch")
    refit = await ila("ship rest", kind="refit")
    await ila.press("Pay 200 Credits", refit)
    await ila.press("Let 1 day pass", refit)
    [offer] = (await ila("ship edit", tier=1)).asides
    assert "11,800 → 4,000" in await ila.press("Pay 7,800 Credits", offer)

    await rook.refused("ship edit", str=30)
    await ila("ship edit", str=30)
    await gm.choose("Strength", await gm("campaign journal"))

    call = await gm("gm call", ship="Waywarden", skill="scan", dc="15")
    assert "failure" in await ila.press("Roll Scan", call, faces=[2])
    await gm("counter add", name="Vesper", amount=4)
    jump = await ila("jump", **{"from": "Outer Rim", "to": "Mid Rim"}, rounds=1, faces=[3, 7])
    assert "Warped hull" in jump
    await rook.press("Pay 2 Fuel", jump)
    await rook.press("Let 1 day pass", jump)
    assert "Vesper" not in await ila("campaign status")


async def third_evening(table):
    """The nemesis returns with its wounds, and is taken as a prize."""
    gm, ila, rook = table.gm, table.ila, table.rook
    await gm("encounter start", name="Vesper's return")
    await gm("encounter add", ship="Waywarden")
    await gm("encounter add", ship="Vesper")
    assert "Hull 15/45" in await gm("encounter status")
    assert "15/45" not in await ila("encounter status")
    assert "Warped hull" in await ila("encounter status")
    await gm("encounter next")
    await ila("gambit", name="Pass", say="You again. Rook, take her engines.")
    await until(table, lambda fight: fight.turn == 1)
    await rook("attack", weapon="Laser", say="Gently does it.")
    await gm("gm outcome", ship="Vesper", outcome="captured")
    await gm("encounter end")
    assert "joins the party" in await gm("ship give", ship="Vesper", user=rook.actor)


async def test_three_evenings(table):
    table.dice.roll_freely(3)
    for evening in (first_evening, second_evening, third_evening):
        await evening(table)
        await next_week(table)

    status = await table.rook("campaign status")
    assert all(words in status for words in ("tier 1", "Vesper", "Credits 4,000", "Fuel 18", "Days 2"))
    recap = await table.gm("campaign recap")
    assert not recap.private
    for words in (
        "2 fights",
        "Ambush at Kessel",
        "Vesper (captured)",
        "met in 2 fights",
        "Rook",
        "Gently does it",
    ):
        assert words in recap
    assert "Warped hull" in recap
    assert not any("closes in" in said for said in table.public_messages())
