"""What the bot sends Discord to get an answer through."""

import asyncio

import discord
import pytest

from bot.rules.refusal import Refusal
from bot.tables.tables import Tables
from bot.ui import delivery

CALLBACK = "/interactions/*/callback"
MESSAGE, THINKING, ACKNOWLEDGED, EDIT = 4, 5, 6, 7


def first_response(table):
    return [call.json for call in table.env.http_requests if call.path.endswith("/callback")][-1]


def slow_down(monkeypatch, then=None):
    """Each move waits in its channel's queue until the interaction has been deferred."""
    play = Tables.play

    async def slowly(*values, **named):
        await asyncio.sleep(0.02)
        if then:
            raise then
        return await play(*values, **named)

    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(Tables, "play", slowly)


async def test_a_menu_on_a_public_card_is_reset_when_the_choice_is_refused(table):
    card = await table.to_turns()
    assert (await table.rook.choose("Probe", card)).private
    reset = first_response(table)
    assert reset["type"] == EDIT
    assert not reset["data"].keys() & {"content", "embeds"}
    [after] = [each for each in table.public_messages() if each.message.id == card.message.id]
    assert (after.text, after.buttons) == (card.text, card.buttons)
    assert [each["value"] for each in after.entries] == [each["value"] for each in card.entries]


async def test_a_private_sheet_rolls_the_same_skill_twice(table):
    sheet = await table.ila("ship create", name="Heron")
    for face in (3, 4):
        said = await table.ila.choose("Scan", sheet, faces=[face])
        assert (said.private, first_response(table)["type"]) == (False, EDIT)
        assert f"({face})" in said


async def test_a_slow_command_is_deferred_privately_and_its_result_is_still_public(table, monkeypatch):
    await table.duel()
    slow_down(monkeypatch)
    said = await table.gm("encounter next")
    assert first_response(table) == {"type": THINKING, "data": {"flags": 64}}
    assert not said.private
    assert "Waywarden's turn" in said


async def test_a_slow_refusal_stays_private(table, monkeypatch):
    card = await table.duel()
    slow_down(monkeypatch, then=Refusal("Not now."))
    assert "Not now." in await table.gm.refused("encounter next")
    pressed = await table.gm.press("Next", card)
    assert (first_response(table)["type"], pressed.private, pressed.text) == (ACKNOWLEDGED, True, "Not now.")


async def test_a_picture_is_deferred_before_it_is_uploaded(table):
    await table.duel()
    assert (await table.ila.press("Picture", table.trackers()[0])).private
    assert first_response(table)["type"] == ACKNOWLEDGED
    summary = await table.gm("encounter end")
    assert first_response(table)["type"] == THINKING
    assert not summary.private
    assert summary.message.attachments


async def test_a_host_whose_clock_runs_fast_answers_all_the_same(table, monkeypatch):
    now = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now().replace(minute=5))
    kinds = []
    for face in (3, 4):
        assert not (await table.ila("roll", dice="d20", faces=[face])).private
        kinds.append(first_response(table)["type"])
    assert kinds == [THINKING, MESSAGE]


async def test_a_private_answer_that_was_lost_comes_with_its_readers_next_command(table):
    await table.to_turns()
    table.dice.script(12)
    table.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await table.gm.actor.slash(table.channel, "encounter add", ship="Raider", lurking=True)
    assert not (await table.ila("help")).asides
    [late] = (await table.gm("help")).asides
    assert "did not deliver" in late
    assert "Raider lurks" in late
    assert not (await table.gm("help")).asides
    assert not any("Raider" in said for said in table.public_messages())


@pytest.mark.parametrize("may_attach", [True, False])
async def test_a_summary_that_was_lost_is_posted_with_its_chart_where_files_are_allowed(table, may_attach):
    rights = discord.PermissionOverwrite(attach_files=may_attach)
    table.channel = table.guild.create_text_channel("deck", overwrites={table.guild.default_role: rights})
    await table.duel()
    table.env.inject_error("POST", CALLBACK, status=404, code=10062, times=None)
    await table.gm.actor.slash(table.channel, "encounter end")
    summary = table.public_messages()[-1]
    assert "gm used /encounter end" in summary
    assert len(summary.message.attachments) == may_attach
