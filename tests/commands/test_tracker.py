import discord
import pytest


def private_notes(table):
    messages = table.channel.history(viewer=table.gm.actor)
    return [message.content for message in messages if "lacks the permission" in message.content]


async def test_the_tracker_is_one_pinned_message_that_stays_current(table):
    await table.duel()
    await table.gm("gm damage", ship="Waywarden", amount="5")
    [tracker] = table.trackers()
    assert tracker.message.pinned
    for words in ("Round 1", "Hull 23/28", "Hull intact", "Waywarden has Crosshairs on Cutter"):
        assert words in tracker
    await table.gm("encounter end")
    assert "Ended" in table.trackers()[0]
    assert not table.channel.pinned_messages()


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_tracker_takes_the_set_up_cards_place_and_so_does_not_bury_the_first_card(table, restarts):
    setup = await table.gm("encounter start", scenario="Wing")
    if restarts:
        await table.restart()
    first = await table.gm.press("Begin")
    [tracker] = table.trackers()
    assert tracker.message.id == setup.message.id < first.message.id
    assert tracker.message.pinned
    for words in ("Round 1", "Red 1–4 join Allies", "Red Wing is all that stands"):
        assert words in tracker


async def test_the_tracker_is_posted_where_the_set_up_card_has_been_deleted(table):
    setup = await table.duel(begin=None)
    await table.person("moderator", manage_messages=True).actor.delete(setup.message)
    await table.gm("encounter next", faces=[15, 5])
    assert "Round 1" in table.trackers()[0]


async def test_a_deleted_tracker_comes_back(table):
    await table.duel()
    await table.person("moderator", manage_messages=True).actor.delete(table.trackers()[0].message)
    await table.gm("encounter next")
    assert "Turns" in table.trackers()[0]


async def test_a_tracker_too_old_to_edit_is_replaced(table):
    await table.duel()
    old = table.trackers()[0]
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    await table.gm("encounter next")
    [new] = table.trackers()
    assert new.message.id != old.message.id


@pytest.mark.parametrize(
    ("denied", "named", "trackers"),
    [("pin_messages", "Pin Messages", 1), ("send_messages", "Send Messages", 0)],
)
async def test_play_goes_on_without_a_permission_and_the_gm_is_told_once(table, denied, named, trackers):
    overwrite = discord.PermissionOverwrite(**{denied: False})
    table.channel = table.guild.create_text_channel(
        "locked", overwrites={table.guild.default_role: overwrite}
    )
    await table.duel()
    await table.restart()
    assert "Waywarden's turn" in await table.gm("encounter next")
    [note] = private_notes(table)
    assert named in note
    assert len(table.trackers()) == trackers


async def test_the_picture_has_alt_text_that_the_tracker_bears_out(table):
    await table.duel()
    picture = await table.ila.press("Picture", table.trackers()[0])
    assert picture.private
    assert (await picture.file()).startswith(b"\x89PNG")
    alt = picture.message.attachments[0].description
    assert "Hull 28/28" in alt
    assert "Hull intact" in alt


async def test_my_ship_sends_someone_with_two_ships_elsewhere_to_a_command_that_names_one(table):
    await table.duel()
    for name in ("Skiff", "Sloop"):
        await table.rook("ship create", name=name)
    said = await table.rook.press("My ship", table.trackers()[0])
    assert said.text == "You have no ship in this fight. Name one of yours in /ship show: Skiff or Sloop."
