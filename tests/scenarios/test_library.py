"""A GM's scenarios: as files, and with a campaign's ships in them."""

import json

import pytest

FILE = b'name = "Picket"\n[[ships]]\nstock = "Cutter"\ncount = 2\n[[obstacles]]\nname = "Ice"\ndc = 12'


async def test_a_scenario_goes_in_and_out_as_a_file_and_is_its_owners_alone(table):
    gm = table.gm
    assert (await gm("scenario import", file=("picket.toml", FILE))).private
    assert "Picket · Cutter ×2 and 1 obstacle" in await gm("scenario list")
    assert "replace: True" in await gm.refused("scenario import", file=("picket.toml", FILE))
    assert "no scenarios" in await table.ila("scenario list")
    assert "Picket" not in " ".join(await table.ila.suggestions("encounter start", "scenario"))
    await table.ila.refused("scenario export", name="Picket")
    exported = await (await gm("scenario export", name="pick", format="json")).file()
    deleted = await gm("scenario delete", name="Picket")
    assert "no scenarios" in await gm("scenario list")
    await gm("scenario import", file=("back.toml", await deleted.file()))
    assert await (await gm("scenario export", name="Picket", format="json")).file() == exported
    assert "The nearest is “Cutter”" in await gm.refused(
        "scenario import", file=("x.toml", FILE.replace(b"Cutter", b"Cuter"))
    )


async def test_a_set_up_in_the_channel_can_be_kept_and_a_fight_that_has_begun_cannot(table):
    await table.duel(begin=None)
    await table.ila.refused("encounter save")
    await table.gm("encounter save")
    assert "Trial · Cutter" in await table.gm("scenario list")
    assert b"Ila" not in await (await table.gm("scenario export", name="Trial")).file()
    await table.gm("encounter next", faces=[15, 5])
    assert "has not begun" in await table.gm.refused("encounter save", name="Later")


async def test_the_party_and_the_nemesis_come_as_they_are_on_the_day_and_go_home_hurt(saga):
    gm = saga.gm
    assert "Heron" in await gm("encounter prepare", name="Return")
    await gm("encounter add", ship="Talon")
    await gm("gm crosshairs", ship="Talon", target="Heron")
    await gm("encounter save")
    for hulls in (("30/30", "40/40"), ("25/30", "33/40")):
        card = await gm("encounter start", scenario="Return")
        assert "Ila (pilot)" in card
        status = await gm("encounter status")
        assert all(f"Hull {each}" in status for each in hulls)
        assert "Talon has Crosshairs on Heron" in status
        assert "Heron 2" not in status
        await gm("gm damage", ship="Heron", amount="5")
        await gm("gm damage", ship="Talon", amount="7")
        await gm("encounter end")


async def test_the_party_takes_the_place_of_a_built_in_scenarios_ship_unless_it_has_no_hull(saga):
    card = await saga.gm("encounter start", scenario="Duel")
    assert "**Heron** · Allies" in card.text
    assert "Waywarden" not in card
    await saga.gm("gm set", ship="Heron", figure="hull", value=0)
    await saga.gm("encounter end")
    assert "Heron has no Hull, and stays behind." in await saga.gm("encounter start", scenario="Duel")


async def test_someone_who_does_not_run_the_campaign_gets_none_of_its_ships(saga):
    assert "Heron" not in await saga.rook("encounter prepare", name="Mine")
    await saga.rook.refused("encounter add", ship="Talon")
    assert "Heron" not in await saga.rook("encounter start", scenario="Duel")


async def test_a_mission_about_the_party_and_a_wave_with_the_nemesis_are_kept_and_told(saga):
    gm = saga.gm
    await gm("encounter prepare", name="Hold")
    await gm("encounter add", ship="Cutter")
    for said in (
        await gm("mission win", goal="escaped", target="Heron"),
        await gm("mission wave", ship="Talon", round=2),
        await gm("ship edit", ship="Talon", hull=1),
    ):
        assert "Draft: Hold" in said
    await gm("encounter save")
    await gm("gm damage", ship="Talon", amount="4")
    assert "Talon" not in await gm("encounter start", scenario="Hold")
    assert "Hull 36/40" in await gm("encounter status")
    await gm("encounter next")
    await gm("gm outcome", ship="Heron", outcome="escaped")
    summary = await gm("encounter end")
    assert "Mission accomplished, after 1 round. Heron escapes." in summary
    assert "Talon" not in summary
    assert "Talon" not in await gm("campaign recap")


async def give_effects_between_fights(gm):
    await gm("gm effect", ship="Heron", name="Polish", on="attacks", bonus=1, rounds=2)
    await gm("gm effect", ship="Talon", name="Grudge", on="attacks", bonus=1, rounds=2)


async def effects_in(gm, scenario):
    file = json.loads(await (await gm("scenario export", name=scenario, format="json")).file())
    return [effect["name"] for ship in file["ships"] for effect in ship.get("effects", ())]


@pytest.mark.parametrize("opening", ["encounter prepare", "encounter start"])
async def test_a_scenario_keeps_the_effects_of_its_set_up_and_none_from_between_fights(saga, opening):
    gm = saga.gm
    await give_effects_between_fights(gm)
    await gm(opening, name="Return")
    for name in ("Heron", "Talon"):
        await gm("encounter add", ship=name)
    await gm("gm effect", ship="Heron", name="Glare", on="attacks", bonus=-1, rounds=2)
    status = await gm("encounter status")
    assert "Polish (+1" in status
    assert "Grudge (+1" in status

    await gm("encounter save")

    assert await effects_in(gm, "Return") == ["Glare"]


async def test_nor_does_a_draft_keep_one_that_its_ship_has_lost_since(saga):
    gm = saga.gm
    await gm("encounter prepare", name="Return")
    await gm("encounter add", ship="Talon")
    await gm("encounter save")
    await give_effects_between_fights(gm)
    await gm.press("Set it aside", await gm("encounter prepare", name="Return"))
    await gm("gm clear", ship="Heron", effect="Polish")
    await gm("gm clear", ship="Talon", effect="Grudge")

    await gm("encounter save")

    assert await effects_in(gm, "Return") == []


@pytest.mark.parametrize(
    ("command", "options"), [("encounter add", {"lurking": True}), ("mission wave", {"round": 2})]
)
async def test_a_recurring_ship_that_comes_unseen_leaves_no_trace(saga, command, options):
    await saga.gm("encounter start", scenario="Duel")
    seen = [said.whole() for said in saga.public_messages()]

    assert (await saga.gm(command, ship="Talon", **options)).private

    assert [said.whole() for said in saga.public_messages()] == seen


@pytest.mark.parametrize("lurker", ["Raider", "Talon"])
async def test_a_scenario_whose_only_enemy_lurks_starts_in_the_open(saga, lurker):
    await saga.gm("encounter prepare", name="Quiet")
    await saga.gm("encounter add", ship=lurker, lurking=True)
    await saga.gm("encounter save")

    card = await saga.gm("encounter start", scenario="Quiet")

    assert not card.private
    assert "Begin" in card.buttons
    assert "Reroll" not in card.buttons
    assert lurker not in card
    assert f"{lurker} lurks" in card.asides[0]


async def test_an_import_reports_the_names_in_its_sheets_that_do_nothing(table):
    file = b"""name = "Picket"
        [[ships]]
        name = "Heron"
        sheet = { modifications = ["Scaner Mk 1", "Hardened Prow"] }
        [[waves]]
        round = 2
        [[waves.ships]]
        name = "Egret"
        sheet = { weapons = [{ name = "Gun", damage = "1d8", properties = ["kean 1"] }] }
    """
    said = await table.gm("scenario import", file=("picket.toml", file))

    assert "Picket is saved" in said
    assert "Heron · Scaner Mk 1 is on the sheet, but this channel's rules give it no effect" in said
    assert "Egret · Gun: no rule here is called kean" in said
    assert "Hardened Prow" not in said
    assert not (await table.gm("scenario import", file=("picket.toml", FILE), replace=True)).message.embeds
