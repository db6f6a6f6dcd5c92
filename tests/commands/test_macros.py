"""Saving rolls, and using them wherever dice go."""

import json
import re

import pytest

from bot.imports.macros import MAX_MACROS
from bot.rules import dice
from bot.store import macros
from bot.ui.cards.help import NOTATION
from tests.table import Person


async def save(person, **saved):
    for name, written in saved.items():
        assert "Type its name into /roll" in await person("macro save", name=name, dice=written)


async def test_a_macro_is_its_owners_in_every_server_and_dm_and_after_a_restart(table):
    await save(table.ila, slice="1d20+7")
    await table.restart()
    said = await table.ila("roll", dice="slice+1d4 adv", faces=[3, 12, 2])
    assert "slice" in said
    assert "= 21" in said
    guild = table.env.create_guild()
    abroad = Person(table, guild.add_member(table.ila.actor.user))
    assert "= 8" in await abroad("roll", dice="slice", where=guild.create_text_channel("bar"), faces=[1])
    table.dice.script(5)
    assert "**12**" in (await table.ila.actor.user.slash("roll", dice="slice")).response.content
    assert "slice" in await table.rook.refused("roll", dice="slice")


async def test_anyone_rolls_it_again_as_it_was(table):
    await save(table.ila, slice="1d20+7")
    card = await table.ila("roll", dice="slice", faces=[3])
    await table.ila("macro delete", name="slice")
    assert "= 17" in await table.rook.press("Roll again", card, faces=[10])


async def test_it_works_in_odds_a_bonus_an_amount_and_damage(table):
    await table.to_turns()
    await save(table.ila, bless="1d4", big="3d8+1")
    await save(table.gm, mine="2d6+1")
    assert "2.5" in await table.ila("odds", dice="bless")
    assert "= 15" in await table.ila("check", skill="scan", bonus="bless", faces=[10, 4])
    assert "= 8" in await table.gm("gm damage", ship="Waywarden", amount="mine", faces=[3, 4])
    assert "2d6+1" in await table.gm("encounter obstacle", name="Mines", dc="10", damage="mine")
    assert "3d8+1" in await table.ila("ship weapon add", name="Big gun", damage="big")


async def test_a_secret_macro_is_rolled_privately(table):
    await save(table.ila, peek="1d20 secret")
    assert (await table.ila("roll", dice="peek", faces=[3])).private


async def test_macros_are_suggested_as_they_are_typed_and_never_in_place_of_whole_dice(table):
    await save(table.ila, slice="1d20+7", bless="1d4", scanner="2d6")

    async def suggested(typed, person=table.ila):
        return await person.suggestions("roll", "dice", typed)

    assert await suggested("") == ["bless · 1d4", "scanner · 2d6", "slice · 1d20+7"]
    assert await suggested("slice+bl") == ["slice+bless · 1d4"]
    assert await suggested("scan") == ["scan", "scanner · 2d6"]
    assert [await suggested(typed) for typed in ("1d20", "1d20+5", "slice adv", "2")] == [[]] * 4
    assert await suggested("", table.rook) == []
    assert await table.ila.suggestions("check", "bonus", "b") == ["bless · 1d4"]
    assert "= 13" in await table.ila("roll", dice="slice+bless · 1d4", faces=[4, 2])
    assert "a · b" in await table.ila("roll", dice="bless # a · b", faces=[4])


async def test_one_macro_follows_another_that_it_names(table):
    await save(table.ila, prof="+2", shot="1d20+prof")
    assert "It was +2" in await table.ila("macro save", name="PROF", dice="+3")
    assert "= 13" in await table.ila("roll", dice="shot", faces=[10])
    assert "is part of shot" in await table.ila.refused("macro delete", name="prof")
    assert "would use itself" in await table.ila.refused("macro save", name="prof", dice="shot")
    assert "which is more than dice to add" in await table.ila.refused(
        "macro save", name="prof", dice="1d4 adv"
    )


async def test_dice_that_cannot_be_rolled_are_not_saved_and_the_old_ones_stay(table):
    await save(table.ila, slice="1d20+7")
    assert "Rollers disagree" in await table.ila.refused("macro save", name="slice", dice="2d6r2")
    assert "The nearest: slice" in await table.ila.refused("macro delete", name="sli")
    assert "slice · 1d20+7" in await table.ila("macro list")


async def test_the_list_is_paged_and_has_an_end(table):
    rows = (macros.put(table.ila.id, f"roll{n:02}", "1d6 # " + "long " * 50) for n in range(MAX_MACROS))
    await table.env.bot.database.write(*rows)
    assert "which is the most" in await table.ila.refused("macro save", name="more", dice="1d4")
    await save(table.ila, roll00="1d8")
    first = await table.ila("macro list")
    second = await table.ila.press(next(iter(first.buttons)), first)
    assert "roll00" in first
    assert "roll20" in second


async def test_privacy_covers_someone_who_has_only_macros(table):
    await save(table.ila, slice="1d20+7")
    exported = json.loads(await (await table.ila("privacy export")).file())
    assert exported["macros"] == [{"name": "slice", "dice": "1d20+7"}]
    assert "1 macro" in await table.ila("privacy delete")
    await table.ila("privacy delete", confirm=True)
    assert "You have no macros" in await table.ila("macro list")


async def test_help_and_the_rules_teach_dice_with_commands_that_can_be_clicked(table):
    await table.restart()
    ids = {command.name: command.id for command in await table.env.bot.tree.fetch_commands()}
    for said in (await table.ila("help"), await table.ila("rules", topic="dice")):
        assert "4d6 drop lowest" in said
        assert f"</roll:{ids['roll']}>" in said
        assert f"</macro save:{ids['macro']}>" in said
        assert not re.search(r"`/[a-z]+ [a-z]+`", said.text)
    assert "Dice" in await table.ila.suggestions("rules", "topic", "dic")


async def test_in_a_dm_help_offers_only_what_works_there(table):
    said = (await table.ila.actor.user.slash("help")).response.embeds[0].description
    assert "</roll:" in said
    assert "</encounter" not in said


@pytest.mark.parametrize("means", NOTATION)
def test_each_example_that_is_taught_can_be_rolled(means):
    assert all(part.expression.dice for each in NOTATION[means] for part in dice.parse_command(each).parts)


async def test_a_gm_shares_macros_with_a_campaign_and_a_players_own_come_first(table):
    await table.gm("campaign start", name="Saga")
    await save(table.gm, heat="+2", flak="2d6+heat", scan="1d4")
    await save(table.ila, heat="+9")
    await table.ila.refused("macro share", name="heat")
    assert "every ship's own roll" in await table.gm.refused("macro share", name="scan")
    await table.gm("macro share", name="flak")
    assert "= 5" in await table.ila("roll", dice="flak", faces=[1, 2])
    assert await table.rook.suggestions("roll", "dice") == ["flak · 2d6+heat"]
    assert "Shared with this campaign\nflak" in await table.rook("macro list")
    await table.rook.refused("roll", dice="heat")
    await table.rook.refused("roll", dice="flak", where=table.guild.create_text_channel("bar"))
    await save(table.ila, flak="1d8")
    assert "= 7" in await table.ila("roll", dice="flak", faces=[7])
    await table.gm("macro share", name="flak", shared=False)
    await table.rook.refused("roll", dice="flak")


@pytest.mark.parametrize("typed", ["firebal", "firebal+2", "2x firebal", "1d20+firebal", "frieball adv"])
async def test_a_misspelt_macro_is_refused_with_the_nearest(table, typed):
    await save(table.ila, fireball="8d6", slice="1d20+7")

    assert "The nearest macro: fireball." in await table.ila.refused("roll", dice=typed)
    assert "macro" not in await table.rook.refused("roll", dice=typed)


async def test_a_near_macro_is_named_for_a_bonus_and_never_stops_a_ships_roll(table):
    await table.ila("ship create", name="Waywarden", sensors=1)
    await save(table.ila, guidance="1d4", scans="2d6")

    assert "The nearest macro: guidance." in await table.ila.refused("check", skill="scan", bonus="guidence")
    assert "= 11" in await table.ila("roll", dice="scan", faces=[10])
    assert "macro" not in await table.ila.refused("roll", dice="hdie")
