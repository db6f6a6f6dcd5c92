"""`crosshairs run`, as its host sees it."""

import asyncio
import re
import signal

import pytest
from discord import Intents, Permissions
from yarl import URL

from benchmarks.loopback.fight import Fight
from benchmarks.loopback.payloads import APPLICATION
from benchmarks.loopback.rest import TOKEN
from tests.load.watching import steps_stored, until


async def last_words(bot):
    assert await bot.exit_code() == 1
    assert "Traceback" not in bot.output
    assert TOKEN not in bot.output
    return bot.output.splitlines()[-1]


@pytest.mark.usefixtures("new_interpreter")
async def test_it_registers_its_commands_and_asks_for_little(discord):
    bot = await discord.connect()
    assert discord.rest.counts["register"] == 1
    assert discord.rest.commands.keys() >= {"roll", "ship", "encounter", "engage", "gambit", "attack", "gm"}
    [identity] = discord.gateway.identities
    assert identity["intents"] == Intents(guilds=True).value
    invite = URL(re.search(r"Invite Crosshairs to a server: (\S+)", bot.output)[1]).query
    assert invite["client_id"] == str(APPLICATION)
    assert invite["scope"] == "bot applications.commands"
    assert Permissions(int(invite["permissions"])) == Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
        read_message_history=True,
        pin_messages=True,
    )


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
@pytest.mark.usefixtures("new_interpreter")
async def test_it_stops_cleanly_in_mid_play_and_answers_every_step_that_it_took(discord, stop):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    bot = await discord.connect()
    signal.signal(signal.SIGINT, usual)
    fights = [Fight(discord, channel) for channel in range(50)]
    await asyncio.gather(*(fight.open_sturdy() for fight in fights))
    before = steps_stored(discord)

    async def play(fight):
        for _ in range(1_000):
            await fight.step()

    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(fight)) for fight in fights]
        await until(lambda: fights[0].steps > 2)
        bot.send(stop)
        assert await bot.exit_code() == 0
        for player in players:
            player.cancel()
    assert not re.search("Traceback|ERROR|Unclosed", bot.output)
    assert TOKEN not in bot.output
    assert steps_stored(discord) == before + sum(fight.steps for fight in fights)


@pytest.mark.usefixtures("new_interpreter")
async def test_it_stops_on_sigterm_when_a_script_has_started_it_in_the_background(discord):
    # A shell starts a background job with Ctrl-C ignored.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    bot = await discord.connect()
    signal.signal(signal.SIGINT, usual)
    bot.send(signal.SIGTERM)
    assert await bot.exit_code() == 0


async def test_with_no_token_it_says_where_to_get_one(discord):
    said = await last_words(await discord.launch(DISCORD_TOKEN=""))
    assert "no Discord token" in said
    assert "DISCORD_TOKEN" in said
    assert not discord.rest.calls


@pytest.mark.parametrize("token", ["not-the-right-one", "not-the\nright-one"])
async def test_with_a_bad_token_it_says_so_and_does_not_repeat_it(discord, token):
    bot = await discord.launch(DISCORD_TOKEN=token)
    assert "Reset Token" in await last_words(bot)
    assert "right-one" not in bot.output
    assert discord.rest.counts["login"] <= 1


async def test_it_takes_its_token_from_a_file_as_notepad_saves_one(discord):
    (discord.folder / ".env").write_text(f"DISCORD_TOKEN = {TOKEN} \r\n", encoding="utf-8-sig")
    await discord.launch(DISCORD_TOKEN="")
    await until(discord.gateway.ready.is_set)
    assert discord.gateway.identities[0]["token"] == TOKEN


@pytest.mark.parametrize(("code", "remedy"), [(4004, "Reset Token"), (4011, "CROSSHAIRS_SHARD_COUNT")])
async def test_when_the_gateway_turns_it_away_it_says_why_and_does_not_try_again(discord, code, remedy):
    discord.gateway.close_code = code
    assert remedy in await last_words(await discord.launch())
    assert len(discord.gateway.identities) == 1


async def test_it_outlasts_an_outage_at_the_start(discord):
    discord.rest.faults = {"login": iter([503]), "register": iter([503])}
    bot = await discord.connect()
    await until(lambda: discord.rest.commands)
    assert "🎲" in (await Fight(discord, 0).say("roll", dice="d20"))["content"]
    assert "could not be reached" in bot.output
    assert not re.search("Traceback|Unclosed", bot.output)


async def test_it_registers_its_commands_again_only_when_they_differ(discord):
    async def registrations_after_a_start():
        await (await discord.connect()).kill()
        return discord.rest.counts["register"]

    assert [await registrations_after_a_start() for _ in range(2)] == [1, 1]
    discord.rest.commands["roll"]["options"][0]["description"] = "Of an earlier release"
    assert await registrations_after_a_start() == 2


async def test_it_waits_sooner_than_use_up_the_days_logins(discord):
    discord.rest.logins_left = 5
    bot = await discord.launch()
    await until(lambda: "Only 5 of the day's logins are left" in bot.output)
    bot.send(signal.SIGTERM)
    assert await bot.exit_code() == 0
    assert not discord.gateway.identities


async def test_shards_outside_the_count_are_refused(discord):
    bot = await discord.launch(CROSSHAIRS_SHARD_COUNT="2", CROSSHAIRS_SHARD_IDS="[1, 2]")
    assert "CROSSHAIRS_SHARD_IDS" in await last_words(bot)
    assert not discord.rest.calls


@pytest.mark.parametrize("name", ["crosshairs.db", "link.db"])
async def test_a_second_bot_on_the_same_file_is_refused_and_the_first_plays_on(discord, fight, name):
    (discord.folder / "link.db").symlink_to(discord.database)
    said = await last_words(await discord.launch(CROSSHAIRS_DATABASE=name))
    assert "Another Crosshairs is using" in said
    assert discord.rest.counts["login"] == 1
    before = steps_stored(discord)
    await fight.step()
    assert steps_stored(discord) == before + 1
