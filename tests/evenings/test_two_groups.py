"""Two groups in one server, whose campaigns, packs and ships have like names, and a member who meddles."""

from functools import partial

import pytest

from tests.commands.test_consent import pinged

PACK = 'name = "House rules"\n[effect.Dust]\nmodifiers = {{ on = "defense", bonus = {} }}'


@pytest.fixture
async def groups(table):
    """The GM and Ila play in the table's channel, and Bea and Nia on the rim. Vex has the same names."""
    table.rim = table.guild.create_text_channel("rim")
    table.bea, table.nia, table.vex = map(table.person, ("Bea", "Nia", "Vex"))
    await table.vex("ship create", name="Heron", hull=13)
    for gm, player, where, hull in (
        (table.gm, table.ila, table.channel, 31),
        (table.bea, table.nia, table.rim, 32),
    ):
        await gm("campaign start", name="Long Haul", where=where)
        await player("ship create", name="Heron", hull=hull, where=where)
        await player.granted("campaign join", ship="Heron", where=where)
        await gm("counter set", name="Credits", value=5000, where=where)
    return table


async def test_a_name_means_the_ship_of_the_channels_campaign(groups):
    rook, bea = groups.rook, partial(groups.bea, where=groups.rim)
    await rook.join(ship="Heron", seat="engineer")
    await rook.join(ship="Heron", seat="gunner", name="Kestrel", where=groups.rim)

    for person in (rook, groups.gm):
        assert "Hull 31/31" in await person("ship show", ship="Heron")
        assert "Hull 32/32" in await person("ship show", ship="Heron", where=groups.rim)
    assert "Hull 13/13" in await groups.vex("ship show", ship="Heron")
    assert "Kestrel" in await rook("crew set", rank=2, where=groups.rim)
    assert f"Heron · <@{groups.nia.id}>'s · in this campaign" in await bea("ship list")
    roster = await groups.bea.press("Add a ship", await bea("encounter start"))
    assert roster.entries[0]["label"] == "Heron"
    await bea("encounter add", ship="Heron")
    assert "Hull 32/32" in await bea("encounter status")


async def test_the_meddler_can_only_ask_and_a_request_that_was_declined_pings_no_more(groups):
    vex = groups.vex
    assert "party has a Heron already" in await vex.refused("campaign join", ship="Heron")
    await groups.gm("encounter start", scenario="Duel")
    before = (await groups.gm("encounter status")).text

    for command, options in (("encounter add", {}), ("crew join", {"seat": "gunner"})):
        first = await vex(command, ship="Heron", **options)
        assert groups.gm.id in pinged(groups)
        await groups.gm.press("Decline", first)
        await vex(command, ship="Heron", **options)
        assert pinged(groups) == []
        assert "closed" in await groups.gm.press("Accept", first)

    assert (await groups.gm("encounter status")).text == before


async def test_a_request_that_is_accepted_keeps_its_words_and_loses_its_buttons(groups):
    await groups.rook.granted("encounter start", name="One-shot")

    asked = [said for said in groups.public_messages() if "asks to" in said]
    assert [said.buttons for said in asked] == [{}, {}]
    assert "One-shot" in groups.last


async def test_one_member_cannot_use_up_the_servers_room_for_packs(groups, monkeypatch):
    monkeypatch.setattr("bot.tables.packs.keeping.MAX_OF_A_MEMBER", 1)
    first, second = (("p.toml", PACK.format(1).replace("House", name).encode()) for name in "AB")
    await groups.vex("pack import", file=first)

    assert "One member keeps" in await groups.vex.refused("pack import", file=second)
    assert "Imported" in await groups.gm("pack import", file=second)


async def test_a_name_means_the_pack_that_the_channel_plays_by(groups):
    for bonus, gm, where in ((1, groups.gm, groups.channel), (3, groups.bea, groups.rim)):
        await gm("pack import", file=("ours.toml", PACK.format(bonus).encode()), where=where)
        await gm("encounter settings", packs="House rules", where=where)

    assert "+1 Defense" in await groups.ila("pack show", name="House rules")
    assert "+3 Defense" in await groups.ila("pack show", name="house", where=groups.rim)
