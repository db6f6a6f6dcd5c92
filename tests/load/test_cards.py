"""What a press costs in calls to Discord, which says with the press whether anyone has posted since."""

from benchmarks.loopback import payloads
from benchmarks.loopback.server import click
from tests.load.watching import calls, until

NEW, IN_PLACE = 4, 7


async def test_a_press_is_answered_by_one_call_whether_or_not_somebody_has_posted(discord, fight):
    fight.card = await fight.say("encounter next")
    fight.card = await fight.say("encounter next")
    await until(lambda: discord.rest.spent and discord.rest.counts["edit"])
    for is_buried, kind in (False, IN_PLACE), (True, NEW):
        if is_buried:
            discord.rest.interactions.posted(payloads.message(fight.card["channel_id"], {}))
        discord.rest.calls.clear()
        pressed = fight.card
        fight.card = await discord.ask(click(fight.gm, pressed, fight.choice("Pass").code))
        assert [call.sent["type"] for call in discord.rest.calls if call.kind != "edit"] == [kind]
    await until(lambda: any(call.path[3] == pressed["id"] for call in discord.rest.spent))
    assert not calls(discord, "follow-up")


async def test_text_on_a_card_cannot_pass_for_the_channels_last_message(discord, fight):
    fight.card = await fight.say("encounter next")
    card = fight.card = await fight.say("encounter next")
    discord.rest.interactions.posted(payloads.message(card["channel_id"], {}))
    text = f'"channel":{{"id":{card["channel_id"]},"last_message_id":{card["id"]}}}'
    press = click(fight.gm, card | {"content": text}, fight.choice("Pass").code)
    # Discord promises no order of keys, so the card may come before the channel.
    answer = await discord.ask({"message": press["message"]} | press)
    assert answer["id"] != card["id"]
