"""Where each command is offered, and what a GM is told where the tracker cannot be kept."""

import discord

IN_SERVERS, EVERYWHERE = ([0], [0]), ([0, 1], [0, 1, 2])


def notes(table):
    messages = table.channel.history(viewer=table.gm.actor)
    return [message.content for message in messages if "Crosshairs cannot" in message.content]


async def test_dice_macros_rules_help_and_privacy_go_anywhere_and_the_rest_is_for_servers(env):
    [sent] = [call.json for call in env.http_requests if call.method == "PUT"]
    places = {command["name"]: (command["integration_types"], command["contexts"]) for command in sent}
    for name in ("roll", "odds", "macro", "rules", "help", "privacy"):
        assert places.pop(name) == EVERYWHERE
    assert places == dict.fromkeys(places, IN_SERVERS)
    assert "ship" in places


async def test_a_restart_does_not_send_the_same_commands_again(table):
    await table.restart()
    assert [call.method for call in table.env.http_requests if call.path.endswith("/commands")] == [
        "GET",
        "PUT",
        "GET",
    ]


async def test_in_a_private_thread_the_gm_is_told_to_mention_the_bot(table):
    parent = table.env.bot.get_channel(table.channel.id)
    thread = await parent.create_thread(name="aside", type=discord.ChannelType.private_thread)
    for person in (table.gm, table.ila):
        await thread.add_user(discord.Object(person.id))
    await table.env.settle()
    [table.channel] = table.channel.threads
    table.env.inject_error("*", "/channels/*/messages*", status=403, code=50001, times=None)
    await table.duel()
    [note] = notes(table)
    assert "Mention the bot in this thread." in note


async def test_the_gm_is_told_of_a_channel_that_has_no_room_for_a_pin_and_the_tracker_stays_current(table):
    table.env.inject_error("PUT", "/channels/*/pins/*", status=400, code=30003)
    await table.to_turns()
    [note] = notes(table)
    assert "cannot pin the tracker here: the channel has all the pins" in note
    assert "Turns" in table.trackers()[0]


async def test_in_a_server_with_no_bot_user_play_goes_on_and_the_gm_is_told_why_there_is_no_tracker(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    assert "Waywarden's turn" in await table.to_turns()
    [note] = notes(table)
    assert "not the bot itself" in note
    assert not any(call.path.startswith("/channels") for call in table.env.http_requests)
