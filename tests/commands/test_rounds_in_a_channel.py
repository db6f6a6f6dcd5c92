"""What a round costs in presses, messages and lines, for one crewed ship and for a wing of four."""

import pytest

from bot.ui import live_cards
from bot.ui.channel_calls import ChannelCalls
from tests.table import Said

STURDY = 900


async def muster(table, pilots, *, gunner=None, **settings):
    """Seven enemies, and a ship for each pilot. The first round has begun."""
    table.dice.roll_freely()
    await table.gm("ship create", name="Hawk", template="Freighter", hull=STURDY)
    await table.gm("ship create", name="Wasp", template="Interceptor", hull=STURDY)
    await table.gm("encounter start")
    if settings:
        await table.gm("encounter settings", **settings)
    await table.gm("encounter add", ship="Hawk", side="Allies", count=len(pilots))
    await table.gm("encounter add", ship="Wasp", count=7)
    for number, pilot in enumerate(pilots, 1):
        await pilot.join(ship=f"Hawk {number}" if len(pilots) > 1 else "Hawk", seat="pilot")
    if gunner:
        await gunner.join(ship="Hawk", seat="gunner")
    await table.gm.press("Begin")


def title(table):
    return table.last.message.embeds[-1].title


async def press_the_obvious(table, player, ship):
    card = table.last
    if "Declare" in title(table):
        return await player.choose("Wasp 1")
    if "Tactical" in title(table):
        return await player.choose("Defensive Maneuver", menu=ship)
    boldest = next(label for label in card.buttons if label.startswith(("Fire all", "Extra dice", "Pass")))
    return await player.press(boldest)


async def play_round(table, ships):
    """The presses that each person made, and the messages that are the round's."""
    round_, presses, messages = title(table).split()[1], dict.fromkeys(ships, 0), {table.last.message.id}
    while title(table).split()[1] == round_:
        messages.add(table.last.message.id)
        heard = len(table.heard)
        if "Auto round" in table.last.buttons:
            person = table.gm
            await person.press("Auto round")
        else:
            state = await table.env.bot.tables.required(table.channel.id)
            person = next(each for each in ships if each.id in state.awaited_people())
            await press_the_obvious(table, person, ships[person])
        presses[person] = presses.get(person, 0) + len(table.heard) - heard
        assert not table.heard[-1][1].flags.ephemeral
    return presses, [said for said in table.public_messages() if said.message.id in messages]


def with_controls(table):
    return [said.message.id for said in table.public_messages() if said.rows and not said.is_tracker]


@pytest.fixture
def wing(table):
    pilots = [table.ila, table.rook, table.person("Wen"), table.person("Bo")]
    return {pilot: f"Hawk {number}" for number, pilot in enumerate(pilots, 1)}


async def test_auto_round_plays_seven_enemies_with_one_press_and_four_messages(table):
    await muster(table, [table.ila], gunner=table.rook)
    for _ in range(2):
        presses, messages = await play_round(table, {table.ila: "Hawk", table.rook: "Hawk"})
        assert presses.pop(table.gm) == 1
        assert max(presses.values()) <= 4
        assert len(messages) <= 4
        text = "\n".join(said.text for said in messages)
        assert "Wasp 1–7 fire at Hawk" in text or "Wasp 2–7 fire at Hawk" in text
        assert not any(words in text for words in ("no gambit", "no contest", "Wasp 2 ends"))
        assert len(text.splitlines()) < 50
    assert with_controls(table) == [table.last.message.id]


async def test_one_ship_against_the_autopilot_makes_two_messages_a_round(table):
    await muster(table, [table.ila], autopilot="on")
    for _ in range(3):
        presses, messages = await play_round(table, {table.ila: "Hawk"})
        assert presses[table.ila] <= 4
        assert table.gm not in presses
        assert len(messages) <= 2


async def test_a_wing_of_four_costs_each_pilot_four_presses_and_the_gm_one(table, wing):
    await muster(table, list(wing))
    for _ in range(2):
        presses, messages = await play_round(table, wing)
        assert presses.pop(table.gm) == 1
        assert max(presses.values()) <= 4
        # One for each phase in which they all decide, and one that calls each to their turn.
        assert len(messages) <= 2 + len(wing) + 1
    assert with_controls(table) == [table.last.message.id]


async def test_a_wing_marks_from_one_menu_which_serves_nobody_else(table, wing):
    await muster(table, list(wing))
    card = table.last
    assert len(card.menus) == 1
    assert "Hawk 2 marks Wasp 3" in await table.rook.choose("Wasp 3", card)
    assert "you have none here" in await table.person("Stranger").choose("Wasp 3", card)


async def test_auto_round_is_the_gms_ends_with_the_round_and_is_taken_back_by_undo(table):
    await muster(table, [table.ila])
    assert (await table.ila.press("Auto round")).private
    own = await table.gm.more()
    assert "hands this round to the autopilot" in await table.gm.press("Auto round", own)
    assert "Auto round" not in (await table.gm.more()).buttons
    assert "counted once" in await table.gm.press("Auto round", own)
    await table.gm("encounter undo")
    await table.gm.press("Auto round")
    await table.restart()
    presses, _ = await play_round(table, {table.ila: "Hawk"})
    assert table.gm not in presses
    assert "Auto round" in (await table.gm.more()).buttons


async def test_a_card_changes_in_place_and_keeps_what_it_told(table):
    card = await table.to_turns()
    await table.ila.choose("Light laser cannon", card, faces=[2])
    second = await table.ila.choose("Probe", faces=[3])
    assert second.message.id == card.message.id
    assert "d20 (2)" in second
    assert "d20 (3)" in second


async def test_the_same_entry_on_a_changed_card_is_a_new_press_and_a_double_click_is_not(table):
    card = await table.to_turns()
    changed = await table.ila.choose("Probe", card, faces=[3])
    assert "counted once" in await table.ila.choose("Probe", card)
    assert "d20 (4)" in await table.ila.choose("Probe", changed, faces=[4])


async def test_once_somebody_has_posted_the_next_card_is_new_and_the_old_one_is_spent(table):
    await table.to_turns()
    card = await table.ila.choose("Probe", faces=[3])
    await table.rook.actor.send(table.channel, "Nice try.")
    newer = await table.ila.choose("Probe", card, faces=[4])
    assert newer.message.id != card.message.id
    spent = Said(card.message)
    assert "d20 (3)" in spent
    assert not spent.rows
    assert "Waiting for" not in spent


async def test_a_move_from_the_full_card_changes_the_channels_card(table):
    card = await table.to_turns()
    full = await table.ila.more(card)
    played = await table.ila.choose("Search", full, faces=[3])
    assert played.message.id == card.message.id
    assert "Search" in played
    assert not Said(full.message).rows


@pytest.mark.parametrize("hours", [0, 30])
async def test_a_card_from_before_a_restart_is_spent_by_a_press_on_it(table, hours):
    await table.to_turns()
    await table.env.advance_time(hours * 3600)
    await table.restart()
    await table.ila.press("Pass")
    assert with_controls(table) == [table.last.message.id]


@pytest.mark.parametrize("is_evicted", [False, True])
async def test_a_card_that_the_bot_no_longer_has_in_mind_is_spent_by_a_command(
    table, monkeypatch, is_evicted
):
    await table.to_turns()
    card = await table.ila.choose("Probe", faces=[3])
    if is_evicted:
        monkeypatch.setattr(live_cards, "_CHANNELS", 1)
        await table.rook("encounter start", where=table.guild.create_text_channel("other"))
    else:
        await table.restart()
    await table.gm("encounter next")
    assert with_controls(table) == [table.last.message.id]
    spent = Said(card.message)
    assert "d20 (3)" in spent
    assert "Waiting for" not in spent


async def test_set_up_cards_from_before_a_restart_serve_until_play_begins(table):
    card = await table.duel(begin=None)
    await table.restart()
    await table.rook.join(ship="Waywarden", seat="gunner")
    assert card.message.id in with_controls(table)
    await table.restart()
    await table.gm("encounter next", faces=[15, 5])
    assert with_controls(table) == [table.last.message.id]


async def test_a_card_that_discord_would_not_change_is_spent_with_the_next(table):
    card = await table.duel()
    table.env.inject_error("PATCH", f"/channels/*/messages/{card.message.id}", status=400, code=30046)
    await table.gm("encounter next")
    assert card.message.id in with_controls(table)
    await table.restart()
    await table.gm("encounter end")
    assert not any("More" in said.buttons for said in table.public_messages())


async def test_the_last_card_is_spent_by_the_end(table):
    await table.duel(begin=None)
    await table.gm("encounter end")
    assert not any("Begin" in said.buttons for said in table.public_messages())


async def test_a_round_opens_with_the_picture_which_stays_as_its_card_changes(table, round_pictures):
    await table.to_turns()
    await table.ila.press("Pass")
    opening = await table.gm.press("Pass", faces=[15, 5])
    assert (await opening.file()).startswith(b"\x89PNG")
    changed = await table.ila.choose("Maintain")
    assert changed.message.id == opening.message.id
    assert [file.filename for file in changed.message.attachments] == ["tactical.png"]


async def test_a_table_rule_turns_the_picture_off(table, round_pictures):
    await table.gm("encounter settings", pictures="off")
    assert not (await table.duel()).message.attachments


async def test_the_picture_is_dropped_while_the_bot_is_behind(table, round_pictures, monkeypatch):
    monkeypatch.setattr(ChannelCalls, "is_behind", True)
    assert not (await table.duel()).message.attachments
