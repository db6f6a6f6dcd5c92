"""It always fits. `Said` holds every message to Discord's limits, so these tests go to the extremes."""

import re

import pytest

from bot.rules.text import escape
from tests.table import Said, answer_to

MARKUP = "@everyone **Red_5_||x|| <@1> `[a](https://b)` ~~#"


def long_name(letter):
    return (letter + " " + "*_" * 32)[:60]


def text_size(option):
    choices = sum(len(choice["name"]) + len(str(choice["value"])) for choice in option.get("choices", ()))
    return (
        len(option["name"])
        + len(option["description"])
        + choices
        + sum(map(text_size, option.get("options", ())))
    )


def check_option(option, depth=0):
    assert re.fullmatch(r"[a-z_]{1,32}", option["name"])
    assert 1 < len(option["description"]) <= 100
    assert not option["description"].endswith("…"), option
    assert len(option.get("choices", ())) <= 25
    assert len(option.get("options", ())) <= 25
    assert depth <= 3
    for child in option.get("options", ()):
        check_option(child, depth + 1)


async def test_every_command_is_within_discords_limits(table):
    tree = table.env.bot.tree
    for command in tree.get_commands():
        payload = command.to_dict(tree)
        check_option(payload)
        assert text_size(payload) <= 8_000


async def read_on(person, card, label="More"):
    pages = [card]
    while more := [button for button in pages[-1].buttons if button.startswith(label)]:
        pages.append(await person.press(more[0], pages[-1]))
    return "\n".join(page.text for page in pages)


async def entries_behind(person, card, prompt):
    """Every label of one menu, through its pages."""
    labels = []
    for _ in range(4):
        [menu] = [menu for menu in card.menus if prompt in menu["placeholder"]]
        labels += [option["label"] for option in menu["options"]]
        if labels[-1] != "More…":
            break
        before, more = Said(card.message), menu["options"][-1]["value"]
        card = answer_to(await person.actor.select(card.message, [more], custom_id=menu["custom_id"]), before)
    return set(labels) - {"More…"}


@pytest.mark.parametrize("autopilot", ["off", "on"])
async def test_forty_ships_with_the_longest_names_fit_and_stay_reachable(table, autopilot):
    gm, ila = table.gm, table.ila
    table.dice.roll_freely()
    await gm("encounter start", name="*" * 64)
    await gm("encounter add", ship="Freighter", name=long_name("W"), side="allies")
    await ila.choose("Pilot of")
    await gm("encounter add", ship="Gunship", name=long_name("A"), side="Allies", count=9)
    await gm("encounter add", ship="Raider", name=long_name("E"), side="_" * 64, count=30)
    await gm("encounter settings", autopilot=autopilot)
    card = await gm("encounter next")
    assert len(await entries_behind(ila, card, "W *_")) == 30
    if autopilot == "off":
        assert len(await entries_behind(gm, await gm.more(card), "another ship")) == 38
    assert "Log" in (await gm("encounter next")).buttons
    for _ in range(4):
        await gm("encounter next")
    last = escape(f"{long_name('E')} 30")
    assert last in await read_on(ila, table.trackers()[0])
    assert last in await read_on(gm, await gm("encounter status"))
    assert last in await read_on(ila, await ila("encounter log"), "Later")
    assert len(await (await ila.press("Picture", table.trackers()[0])).file()) < 2**20
    assert len(await gm.suggestions("gm damage", "ship")) == 25
    assert f"{last.removesuffix(' 30')} ×30" in await read_on(
        ila, await gm("encounter end", note="*" * 1_000)
    )


async def test_every_weapon_of_a_dreadnought_is_in_its_menu_and_its_volley_in_the_log(table):
    await table.duel(begin=None, size="gargantuan", str=30, cutter={"hull": 5_000})
    await table.gm("encounter settings", gambits="off")
    await table.gm("gm initiative", ship="Waywarden", value=20)
    card = await table.gm("encounter next")
    assert len(await entries_behind(table.ila, await table.ila.more(card), "Fire a weapon")) == 30
    volley = await table.ila.press("Fire all", card, faces=[15, 3] * 30)
    assert (await read_on(table.ila, await table.ila.press("Log", volley), "Later")).count("fires") == 30


async def test_a_two_hundred_round_log_can_be_read_from_end_to_end(table):
    table.dice.roll_freely()
    await table.gm("encounter settings", gambits="off", autopilot="on")
    await table.gm("ship create", name="Monolith", size="small", hull=100_000)
    await table.gm("encounter start")
    for side in ("Allies", "Enemies"):
        await table.gm("encounter add", ship="Monolith", side=side)
    while "Round 200" not in table.last:
        await table.gm("encounter next")
    log = await read_on(table.gm, await table.gm("encounter log"), "◀ Earlier")
    assert all(f"**Round {number}**" in log for number in range(1, 201))
    assert "Summary" in await table.gm("encounter end")


async def test_a_name_full_of_markup_shows_as_typed_and_pings_nobody(table):
    await table.gm("encounter start", name=MARKUP)
    await table.gm("encounter add", ship="Cutter", name=MARKUP, side=MARKUP)
    await table.gm("encounter add", ship="Freighter", side="Allies")
    await table.gm("encounter next", faces=[3, 9])
    refusal = await table.ila.refused("gambit", name="Pass", ship="@everyone")
    await table.gm("encounter end", note=MARKUP)
    for said in (refusal, *(said for said in table.public_messages() if said.message.embeds)):
        assert "**Red_5" not in said.text
        assert r"@everyone \*\*Red\_5\_\|\|x\|\| \<@1> \`\[a\](https\://b)\` \~\~#" in said.text
    assert not any(message.mention_everyone or message.mentions for message in table.channel.history())
