"""Counters, and the costs that are offered to them."""

JUMP = {"from": "Mid Rim", "to": "Inner Rim"}


async def test_a_counter_is_set_added_to_and_undone_under_later_sums(crew):
    await crew.gm("counter set", name="Credits", value=1000)
    bribe = await crew.gm("counter add", name="cred", amount=-1200, note="A *bribe*")
    await crew.gm("counter add", name="Credits", amount=50)
    assert "1,000 → -200 (-1,200) · A \\*bribe\\*" in bribe

    await crew.gm.press("Undo", bribe)
    assert "Credits 1,050" in await crew.ila("campaign status")
    assert "Only a GM" in await crew.ila.refused("counter add", name="Credits", amount=1)


async def test_a_clock_stays_within_its_ends(crew):
    await crew.gm("counter set", name="Pursuit", value=4, maximum=6)

    assert "4 → 6/6 (+2), and it is full" in await crew.gm("counter add", name="Pursuit", amount=5)
    assert "runs from 0 to 6" in await crew.gm.refused("counter set", name="Pursuit", value=7)


async def test_the_gms_own_counter_leaves_no_trace_until_it_is_made_public(crew):
    assert (await crew.gm("counter set", name="Doom", value=37, private=True)).private
    assert (await crew.gm("counter add", name="Doom", amount=1)).private

    for command in ("counter list", "campaign status", "campaign journal"):
        assert "Doom" not in await crew.ila(command)
    assert await crew.ila.suggestions("counter add", "name") == []
    assert (await crew.gm("counter set", name="Doom", value=2, private=False)).text.endswith("**Doom**: 2")


async def test_with_no_counters_nothing_is_offered(crew):
    assert list((await crew.ila("jump", **JUMP)).buttons) == ["Undo"]


async def test_a_refit_offers_its_cost_once_and_its_undo_gives_that_back(crew, meddler):
    await crew.gm("counter set", name="Credits", value=1000)
    await crew.gm("counter set", name="Days", value=0)
    await crew.gm("gm set", ship="Waywarden", figure="Hull Dice", value=2)
    refit = await crew.ila("ship rest", kind="refit")
    await crew.restart()

    assert list(refit.buttons) == ["Pay 600 Credits", "Let 1 day pass", "Undo"]
    assert "not paid" in await crew.gm("campaign journal")
    assert "crew or the GM" in await meddler.press("Pay 600 Credits", refit)
    assert "1,000 → 400" in await crew.rook.press("Pay 600 Credits", refit)
    assert "no longer owed" in await crew.ila.press("Pay 600 Credits", refit)

    await crew.gm.press("Undo", refit)
    assert "Credits 1,000" in await crew.ila("counter list")
    assert "no longer owed" in await crew.ila.press("Let 1 day pass", refit)


async def test_a_jump_needs_its_fuel_from_the_ships_own_tank_first(crew):
    await crew.gm("counter set", name="Fuel", value=50)
    await crew.gm("counter set", name="Waywarden fuel", value=2)
    await crew.gm("counter set", name="Days", value=0, private=True)
    assert "takes 3 fuel" in await crew.ila.refused("jump", **JUMP)
    await crew.gm("counter add", name="Waywarden fuel", amount=1)

    jump = await crew.ila("jump", **JUMP)
    assert list(jump.buttons) == ["Pay 3 Waywarden fuel", "Undo"]
    assert "3 → 0" in await crew.ila.press("Pay 3 Waywarden fuel", jump)
    assert (await crew.gm.choose("Let 2 days pass", await crew.gm("campaign journal"))).private


async def test_a_modification_and_a_tier_offer_the_books_price_for_the_ships_size(crew):
    pack = b'name = "Ours"\n[modification.Galley]\ncategory = "suite"\nsays = "hot meals"'
    await crew.gm("pack import", file=("ours.toml", pack))
    await crew.gm("encounter settings", packs="Ours")
    await crew.gm("counter set", name="Credits", value=9000)

    [offer] = (await crew.ila("ship mod add", name="Galley")).asides
    assert "stands at 9,000" in await crew.ila.press("Pay 10,000 Credits", offer)
    [offer] = (await crew.ila("ship edit", tier=1)).asides
    assert not (await crew.ila.press("Pay 7,800 Credits", offer)).private
    assert (await crew.ila("ship mod remove", name="Galley")).asides == []
