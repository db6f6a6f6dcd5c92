"""Starting a campaign, and what belongs to it."""

from bot.store import campaigns
from tests.storage.files import sql


async def fights_of(table):
    [campaign] = await table.env.bot.tables.campaigns.in_server(table.guild.id)
    return [row.name for row in await campaigns.encounters(table.env.bot.database, campaign.id)]


async def test_its_gms_fights_belong_to_it_in_its_channels_and_their_threads(table):
    thread, _ = await table.thread_and_post()
    second, outside = map(table.guild.create_text_channel, ("second", "outside"))
    await table.gm("encounter start", name="Under way")
    await table.gm("campaign start", name="Long Haul")
    await table.restart()
    await table.gm("campaign channel add", name="long", where=second)

    for name, where in (("Thread", thread), ("Second", second), ("Outside", outside)):
        await table.gm("encounter start", name=name, where=where)

    assert await fights_of(table) == ["Second", "Thread", "Under way"]


async def test_its_table_rules_hold_in_all_its_channels_and_bind_no_other_gm(table):
    thread, _ = await table.thread_and_post()
    await table.gm("campaign start", name="Long Haul")
    await table.gm("encounter settings", initiative="rolled")
    await table.rook("encounter settings", initiative="passive")

    assert "Initiative: rolled" in await table.gm("encounter start", name="Ours", where=thread)
    await table.rook.granted("encounter start", name="A guest's")
    assert "Initiative: passive" in await table.rook("encounter settings")
    assert await fights_of(table) == ["Ours"]


async def test_nobody_takes_a_channel_that_is_anothers(table):
    thread, _ = await table.thread_and_post()
    await table.gm("encounter start")
    assert "in use by the GM" in await table.rook.refused("campaign start", name="Mine")
    await table.gm("campaign start", name="Long Haul")

    assert "belongs to Long Haul" in await table.rook.refused("campaign start", name="Mine")
    assert "Only a GM of Long Haul" in await table.rook.refused("campaign start", name="Mine", where=thread)
    assert "Only a GM of Long Haul" in await table.rook.refused("campaign channel remove")
    assert "no longer part" in await table.person("Mod", manage_channels=True)("campaign channel remove")


async def test_its_rules_follow_a_pack_that_its_gm_renews(crew):
    pack = 'name = "Ours"\n[effect.Dust]\nmodifiers = {{ on = "defense", bonus = {} }}'
    await crew.gm("pack import", file=("ours.toml", pack.format(1).encode()))
    await crew.gm("encounter settings", packs="Ours")
    await crew.gm("gm effect", ship="Waywarden", name="Dust")

    await crew.gm("pack import", file=("ours.toml", pack.format(5).encode()))

    assert "Defense 17" in await crew.ila("campaign status")


async def test_damaged_table_rules_stop_nothing_in_the_server(crew):
    sql(crew.database, "UPDATE campaigns SET settings = 'scrambled'")
    await crew.restart()

    assert "Waywarden" in await crew.ila("campaign status")


async def test_a_fight_whose_campaign_was_deleted_is_the_first_of_the_next(crew):
    crew.dice.roll_freely()
    await crew.gm("encounter start", name="Ambush at dawn", scenario="Duel")
    await crew.gm("encounter next")
    await crew.gm("campaign delete", confirm=True)
    await crew.gm("campaign start", name="Second Wind")
    await crew.gm("encounter end")
    assert "Ambush at dawn" in await crew.gm("campaign recap")


async def test_a_stranger_asks_for_its_channel_and_its_gm_can_always_take_that_back(crew, meddler):
    thread, _ = await crew.thread_and_post()
    assert "Accept" in (await meddler("encounter start", where=thread)).buttons
    asked = await meddler("encounter start", name="Mine")
    assert "Hull 27/28" in await crew.gm("gm damage", ship="Waywarden", amount="1")
    assert "Only a GM of Long Haul" in await crew.ila.press("Accept", asked)

    await crew.gm.press("Accept", asked)
    await meddler("encounter add", ship="Raider")
    await crew.restart()
    await crew.ila.refused("gm transfer")
    assert "take it over with /gm transfer" in await crew.gm.refused("encounter start")
    await crew.gm("gm transfer")
    await crew.gm("encounter end")

    assert "Only the GM" in await meddler.refused("encounter undo")
    assert "Accept" in (await meddler("encounter start")).buttons


async def test_a_guest_who_has_added_nothing_or_has_ended_holds_up_no_fight_of_the_campaign(crew, meddler):
    await meddler.granted("encounter start")
    await crew.gm("encounter start", name="First")
    await crew.gm("encounter end")
    await meddler.granted("encounter start", scenario="Duel")
    await meddler("encounter end")
    await crew.gm("encounter start", name="Second")

    assert (await crew.gm("encounter history")).text.count("under way") == 1
    assert "Second · under way" in await crew.gm("encounter history")


async def test_a_campaign_gives_no_hold_on_a_gm_who_was_playing_in_its_thread_first(table):
    table.dice.roll_freely()
    thread, _ = await table.thread_and_post()
    await table.gm("encounter start", scenario="Duel", where=thread)
    await table.gm("encounter next", where=thread)
    await table.rook("campaign start", name="Squat")

    await table.rook.refused("gm transfer", where=thread)
    await table.gm("encounter end", where=thread)
    assert "Accept" not in (await table.gm("encounter start", where=thread)).buttons
    await table.rook.refused("gm transfer", where=thread)


async def test_the_recap_opens_a_log_from_another_channel_for_the_gm_and_those_who_were_aboard(crew, meddler):
    crew.dice.roll_freely()
    there = crew.guild.create_text_channel("second")
    await crew.gm("campaign channel add", name="Long Haul", where=there)
    await crew.gm("encounter start", name="Ambush", where=there)
    for ship, lurking in (("Waywarden", False), ("Raider", False), ("Vesper", True)):
        await crew.gm("encounter add", ship=ship, lurking=lurking, where=there)
    await crew.gm("encounter next", where=there)
    await crew.gm("encounter end", where=there)
    recap = await crew.gm("campaign recap")

    log = await crew.rook.choose("Ambush", recap)

    assert "Raider" in log
    assert b"Vesper" not in await (await crew.rook.press("Log as a file", log)).file()
    assert "Vesper" in await crew.gm.choose("Ambush", recap)
    assert "without you" in await meddler.choose("Ambush", recap)
