import asyncio

from benchmarks.loopback.fight import STURDY_HULL, Fight, choices, is_private
from benchmarks.loopback.payloads import person
from benchmarks.loopback.server import click
from tests.load.watching import calls, steps_stored, text_of, until

CROWD = [person(0, seat) for seat in range(2, 22)]


async def test_an_event_that_arrives_twice_acts_once_and_is_answered_once(discord, fight):
    event = discord.command(fight.gm, "gm damage", ship="Waywarden 0", amount="500")
    before = steps_stored(discord)
    reply, _ = await asyncio.gather(discord.ask(event), discord.send(event))
    await discord.send(event)
    await fight.say("encounter status")
    assert not is_private(reply)
    assert steps_stored(discord) == before + 1
    assert [call.status for call in calls(discord, "reply")] == [200, 200]


async def test_an_event_that_arrives_again_after_a_restart_acts_once(discord, fight):
    event = discord.command(fight.gm, "gm damage", ship="Waywarden 0", amount="500")
    await discord.ask(event)
    status = text_of(await fight.say("encounter status"))
    assert status.count(f"Hull {STURDY_HULL}/") == 3, "only the cutters are unhurt"
    await discord.bot.kill()
    await discord.connect()
    discord.rest.calls.clear()
    await discord.send(event)
    await until(lambda: calls(discord, "reply"))
    assert text_of(await fight.say("encounter status")) == status


async def test_when_twenty_of_a_crew_all_press_pass_twice_at_once_each_passes_once(discord, fight):
    for who in CROWD:
        asked = await discord.ask(discord.command(who, "crew join", ship="Waywarden 0", seat="gunner"))
        await discord.ask(click(fight.gm, asked, next(choices(asked)).code))
    for _ in range(8):
        if not fight.title.endswith("Waywarden 0's turn"):
            fight.card = await fight.say("encounter next")
    code, before = fight.choice("Pass").code, steps_stored(discord)
    replies = await asyncio.gather(*(discord.ask(click(who, fight.card, code)) for who in CROWD * 2))
    assert [is_private(reply) for reply in replies] == [False] * 20 + [True] * 20
    assert steps_stored(discord) == before + 20


async def test_when_twenty_people_start_an_encounter_at_once_one_of_them_does(discord):
    await discord.connect()
    replies = await asyncio.gather(*(discord.ask(discord.command(who, "encounter start")) for who in CROWD))
    assert sum("is still running here" in reply["content"] for reply in replies) == 19
    assert steps_stored(discord) == 1


async def test_when_twenty_captains_mark_at_once_each_mark_counts_once(discord):
    await discord.connect()
    fight = Fight(discord, 0)
    await fight.say("encounter start")
    for number, who in enumerate(CROWD):
        await discord.ask(discord.command(who, "ship create", name=f"Ship {number}"))
        await discord.ask(discord.command(who, "encounter add", ship=f"Ship {number}"))
    await fight.say("encounter add", ship="Cutter", count=2)
    card = await fight.say("encounter next")
    # Each captain opens their own panel from the public card, and presses twice.
    presses = []
    for ship, who in enumerate(CROWD, 1):
        panel = await discord.ask(click(who, card, f'["panel",1,{ship}]', "others"))
        mark = next(choice for choice in choices(panel) if choice.label == "Cutter 1")
        presses += [click(who, panel, mark.code, mark.menu["custom_id"]) for _ in range(2)]
    before = steps_stored(discord)
    replies = await asyncio.gather(*map(discord.ask, presses))
    assert [is_private(reply) for reply in replies] == [False, True] * 20
    assert steps_stored(discord) == before + 20
    assert text_of(await fight.say("encounter status")).count("marks Cutter 1") >= 20


async def test_a_result_takes_one_call_to_discord_and_the_tracker_comes_after(discord, fight):
    for _ in range(10):
        discord.rest.calls.clear()
        await fight.say("encounter next")
        await until(lambda: calls(discord, "edit"))
        assert [call.kind for call in discord.rest.calls] == ["reply", "edit"]


async def test_a_running_forecast_holds_up_no_other_channel(discord, fight):
    other = Fight(discord, 1)
    await other.open()
    discord.rest.calls.clear()
    forecast = asyncio.create_task(fight.say("encounter forecast"))
    await until(lambda: calls(discord, "reply"))
    await other.step()
    await other.say("roll", dice="1d20")
    assert not forecast.done()
    assert "Allies" in text_of(await forecast)
