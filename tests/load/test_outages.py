"""Discord refuses, or goes away. discord.py makes five tries at most, and the bot adds none."""

import asyncio
from itertools import repeat

import pytest

from benchmarks.loopback import errors
from benchmarks.loopback.fight import Fight
from benchmarks.loopback.interactions import Missed
from benchmarks.loopback.payloads import snowflake
from benchmarks.loopback.rest import TOKEN
from tests.load.watching import calls, steps_stored, text_of, until

BUSY = [429] * 5


def statuses(discord, kind):
    return [call.status for call in calls(discord, kind)]


# By the time that a reply is tried again after a 500, Discord may have forgotten the interaction.
@pytest.mark.parametrize("refusals", [[403], [404], BUSY, [500, 404]], ids=str)
async def test_a_step_whose_reply_is_refused_stands_and_is_posted_to_the_channel(discord, fight, refusals):
    discord.rest.faults["reply"] = iter(refusals)
    before = steps_stored(discord)
    await discord.send(discord.command(fight.gm, "encounter next"))
    await until(lambda: calls(discord, "edit"))
    [post] = calls(discord, "post")
    assert "Round 1 · Tactical" in text_of(post.sent)
    assert "Player 0 used /encounter next" in post.sent["content"]
    assert statuses(discord, "reply") == refusals
    assert steps_stored(discord) == before + 1
    assert "interaction-token" not in discord.bot.output


async def test_a_reply_that_gets_through_at_the_second_try_is_not_posted_again(discord, fight):
    discord.rest.faults["reply"] = iter([500])
    await fight.say("encounter next")
    await until(lambda: calls(discord, "edit"))
    assert [(call.kind, call.status) for call in discord.rest.calls] == [
        ("reply", 500),
        ("reply", 200),
        ("edit", 200),
    ]


async def test_when_every_call_is_refused_the_bot_gives_up_and_the_step_can_be_seen_later(discord, fight):
    discord.rest.faults = dict.fromkeys(("reply", "post", "edit"), repeat(429))
    await discord.send(discord.command(fight.gm, "encounter next"))
    await until(lambda: "is behind" in discord.bot.output)
    assert [statuses(discord, kind) for kind in ("reply", "post", "edit")] == [BUSY] * 3
    discord.rest.faults = {}
    assert "Round 1 · Tactical" in text_of(await fight.say("encounter status"))
    assert TOKEN not in discord.bot.output


@pytest.mark.parametrize("refusals", [BUSY, [500], [503]], ids=str)
async def test_a_tracker_whose_edit_failed_catches_up_at_the_next_command(discord, fight, refusals):
    discord.rest.faults["edit"] = iter(refusals)
    await fight.say("encounter next")
    await until(lambda: "is behind" in discord.bot.output or 200 in statuses(discord, "edit"))
    await fight.say("roll", dice="1d6")
    await until(lambda: 200 in statuses(discord, "edit"))
    assert statuses(discord, "edit") == [*refusals, 200]
    assert "Round 1 · Tactical" in text_of(calls(discord, "edit")[-1].sent)


async def test_a_tracker_that_is_gone_is_posted_and_pinned_anew(discord, fight):
    discord.rest.faults["edit"] = iter([404])
    await fight.say("encounter next")
    await until(lambda: calls(discord, "pin"))
    assert [call.kind for call in discord.rest.calls] == ["reply", "edit", "post", "pin"]
    assert "Round 1 · Tactical" in text_of(calls(discord, "post")[0].sent)


@pytest.mark.parametrize("wait", [0.05, 3_000])
async def test_a_tracker_too_old_to_edit_is_replaced_however_long_discord_asks_it_to_wait(discord, wait):
    # With no set-up card to take the place of, it is a post.
    discord.rest.age_of_posts, discord.rest.faults["edit"] = 7_200, iter([404])
    await discord.connect()
    fight = Fight(discord, 0)
    await fight.open()
    await until(lambda: calls(discord, "pin"))
    discord.rest.faults["edit"] = repeat(errors.TOO_OLD_TO_EDIT._replace(retry_after=wait))
    await fight.say("encounter next")
    await until(lambda: len(calls(discord, "pin")) == 2)
    assert statuses(discord, "delete") == [204]


async def test_an_event_that_a_resume_brings_too_late_is_not_played(discord, fight):
    before = steps_stored(discord)
    event = discord.command(fight.gm, "encounter add", ship="Raider", lurking=True)
    with pytest.raises(Missed):
        await discord.ask(event | {"id": str(snowflake(seconds_ago=20))})
    assert "Raider" not in text_of(await fight.say("encounter status"))
    assert steps_stored(discord) == before
    assert not calls(discord, "post")


async def test_a_forbidden_tracker_is_left_alone_and_the_gm_is_told_once(discord, fight):
    discord.rest.faults["edit"] = repeat(403)
    await fight.say("encounter next")
    await until(lambda: calls(discord, "follow-up"))
    for _ in range(5):
        await fight.say("encounter next")
    assert statuses(discord, "edit") == [403]
    [warning] = calls(discord, "follow-up")
    assert "/encounter status" in warning.sent["content"]


async def test_a_tracker_that_is_behind_when_the_next_encounter_starts_is_still_closed(discord, fight):
    discord.rest.faults["edit"] = iter([500])
    await fight.say("encounter next")
    await until(lambda: calls(discord, "edit"))
    await fight.say("encounter end")
    await fight.open()
    await until(lambda: calls(discord, "pin"))
    assert "Ended" in text_of(calls(discord, "edit")[-2].sent)
    assert len(calls(discord, "unpin")) == 1


async def test_play_goes_on_across_a_dropped_gateway_and_each_move_acts_once(discord):
    await discord.connect()
    fights = [Fight(discord, channel) for channel in range(10)]
    await asyncio.gather(*(fight.open_sturdy() for fight in fights))
    before = steps_stored(discord)

    async def play(fight):
        for step in range(10):
            if fight is fights[0] and step == 5:
                await discord.gateway.drop()
            await fight.step()

    await asyncio.gather(*map(play, fights))
    assert steps_stored(discord) == before + 100
    assert (discord.gateway.resumes, len(discord.gateway.identities)) == (1, 1)
