"""Feats, and reactions that ask first."""

import pytest

from tests.packs.house import RULES, play_by


async def test_a_feat_is_learned_once_and_forgotten_even_where_its_pack_has_gone(table):
    assert "No feat is called" in await table.ila.refused("crew learn", name="Ace")
    await play_by(table, RULES[3] + RULES[10])
    assert len(await table.ila.suggestions("crew learn", "name")) == 2
    assert "nearest: Ace" in await table.ila.refused("crew learn", name="Acr")
    assert "/ship mod add" in await table.ila.refused("crew learn", name="Scanner, Mk I")
    await table.ila("crew learn", name="Ace")
    assert "already" in await table.ila.refused("crew learn", name="ace")
    await table.gm("encounter settings", packs="none")
    assert await table.ila.suggestions("crew forget", "name") == ["Ace"]
    assert "Ace" not in await table.ila("crew forget", name="ace")
    assert "learned nothing" in await table.ila.refused("crew forget", name="ace")


async def test_those_who_may_change_a_crewmember_teach_them(table):
    await play_by(table, RULES[3] + RULES[10])
    await table.duel()
    for command, options in (("learn", {"name": "Ace"}), ("reactions", {"name": "Jink", "setting": "off"})):
        await table.rook.refused(f"crew {command}", ship="Waywarden", crew="Ila", **options)
        await table.ila.refused(f"crew {command}", ship="Cutter", crew="Pilot", **options)
    await table.gm("crew learn", name="Ace", ship="Waywarden", crew="Ila")
    await table.gm("crew learn", name="Ace", ship="Cutter", crew="Pilot")
    assert "Ace · Ila" in await table.ila("ship show")
    assert "Ace · Pilot" in await table.gm("ship show", ship="Cutter")
    assert await table.ila.suggestions("crew forget", "name", ship="Cutter", crew="Pilot") == []


async def test_a_channels_packs_count_with_no_encounter(table):
    lucky = '[modification.Charm]\nmodifiers = { on = ["check", "attack roll"], bonus = 7 }\n'
    await play_by(table, RULES[1] + lucky + "[property.twin]\nmode = { doubled = true }\n")
    file = b"""name = "Heron"
    free_gambits = ["Barrel Roll"]
    weapons = [{ name = "Gun", damage = "1d4", properties = ["twin"] }]"""
    assert "Barrel Roll" in await table.ila("ship import", file=("heron.toml", file))
    assert "Charm: +7" in await table.ila("ship mod add", name="Charm")
    assert "+ 7" in await table.ila("check", skill="scan", faces=[3])
    assert "2d4" in await table.ila("attack", mode="twin", faces=[3, 1, 1])
    assert "this table" in await table.ila("rules", topic="Barrel Roll")
    elsewhere = table.guild.create_text_channel("aside")
    assert "+ 7" not in await table.ila("check", skill="scan", faces=[3], where=elsewhere)


async def under_fire(table, setting):
    await play_by(table, RULES[10])
    await table.to_turns()
    await table.ila("crew learn", name="Jink")
    assert await table.ila("crew reactions", name="jink", setting=setting)
    await table.gm("encounter next")


@pytest.fixture
async def asked(table):
    """The Cutter has rolled 13 against Defense 12, and Ila is asked."""
    await under_fire(table, "ask")
    card = await table.gm("attack", faces=[9])
    assert f"<@{table.ila.id}>" in card
    return card


async def hull(table):
    return (await table.ila("ship show")).text.partition("Hull ")[2][:2]


async def test_a_reaction_that_is_off_is_not_used_until_it_is_auto_again(table):
    await under_fire(table, "off")
    assert "Jink" not in await table.gm("attack", faces=[9, 5])
    await table.ila("crew reactions", name="Jink", setting="auto")
    assert "reacts with Jink" in await table.gm("attack", faces=[9, 2])


async def test_a_question_outlasts_a_restart_and_is_answered_once_by_its_crew(table, asked):
    await table.restart()
    assert (await table.rook.press("React", asked)).private
    assert "reacts with Jink" in await table.ila.press("React", asked, faces=[2])
    assert (await table.ila.press("Hold", asked)).private
    assert await hull(table) == "28"


async def test_a_reaction_that_is_held_is_kept(table, asked):
    await table.ila.press("Hold", asked, faces=[5])
    assert await hull(table) == "23"
    assert "1 use left" in await table.ila("ship show")


async def test_an_answer_is_undone_and_given_again(table, asked):
    await table.ila.press("Hold", asked, faces=[5])
    again = await table.gm("encounter undo")
    await table.ila.press("React", again, faces=[2])
    assert await hull(table) == "28"
    assert "React" not in (await table.gm("encounter undo", steps=2)).buttons


@pytest.mark.parametrize(("answer", "faces", "left"), [("Hold", [5], "23"), ("React", [2], "28")])
async def test_an_answer_counts_although_the_reaction_has_been_set_to_auto(table, asked, answer, faces, left):
    await table.ila("crew reactions", name="Jink", setting="auto")
    await table.ila.press(answer, asked, faces=faces)
    assert await hull(table) == left


async def test_next_does_not_use_a_reaction_that_was_turned_off_while_it_was_asked_about(table, asked):
    await table.ila("crew reactions", name="Jink", setting="off")
    await table.gm("encounter next", faces=[5])
    assert await hull(table) == "23"


async def test_an_answer_goes_to_no_other_reaction_than_the_one_asked_about(table):
    brace = """
    [reaction.Brace]
    everyone = false
    when = "takes damage"
    gives = { against = "damage", bonus = -3 }
    """
    await play_by(table, RULES[10] + brace)
    await table.to_turns()
    for name in "Jink", "Brace":
        await table.ila("crew learn", name=name)
        await table.ila("crew reactions", name=name, setting="ask")
    await table.gm("encounter next")
    about_brace = await table.ila.press("Hold", await table.gm("attack", faces=[9]), faces=[5])
    await table.ila("crew reactions", name="Jink", setting="off")
    said = await table.ila.press("React", about_brace)
    assert "reacts with Brace" in said
    assert await hull(table) == "26"
    assert (await table.gm("encounter log")).text.count("Damage: 1d8") == 1


async def test_next_answers_for_an_absent_player(table, asked):
    assert "reacts with Jink" in await table.gm("encounter next", faces=[2])


async def test_the_autopilot_waits_for_the_answer_and_then_flies_on(table):
    await play_by(table, RULES[10])
    await table.to_turns()
    await table.ila("crew learn", name="Jink")
    await table.ila("crew reactions", name="Jink", setting="ask")
    await table.gm("encounter settings", autopilot="on")
    table.dice.roll_freely()
    # Each 9 that it rolls on an attack is a hit that Jink could turn.
    table.dice.random.randint = lambda least, sides: min(9, sides)
    asked = await table.ila("action", name="pass")
    said = await table.ila.press("React", asked)
    assert "reacts with Jink" in said
    assert "Round 2" in said


@pytest.mark.parametrize("answer", ["React", "Hold"])
async def test_a_question_whose_pack_has_gone_is_still_answered(table, asked, answer):
    card = await table.gm("encounter settings", packs="none")
    assert "Jink" not in await table.ila.press(answer, card, faces=[5])
    assert await hull(table) == "23"


async def test_a_modifier_on_its_own_rolls_and_against_it_is_explained_as_both(table):
    await play_by(
        table, '[feat.Reckless]\nmodifiers = { on = "attack", against = "attack", edge = "advantage" }'
    )
    assert "on attacks; advantage on attacks against it" in await table.ila("rules", topic="Reckless")


async def test_a_weapons_entry_has_the_damage_of_whoever_would_fire_it(table):
    await play_by(table, '[feat.Marksman]\nmodifiers = { on = "damage", bonus = 2 }')
    await table.to_turns()
    await table.gm("crew learn", name="Marksman", ship="Waywarden", crew="Engineer")
    assert "1d8 energy" in (await table.ila.entry("Light laser cannon"))["description"]
    await table.ila("crew learn", name="Marksman")
    assert "1d8+2 energy" in (await table.ila.entry("Light laser cannon"))["description"]


async def test_a_weapons_entry_counts_a_bonus_for_its_kind_of_shot(table):
    await play_by(table, '[rule.Focus]\nmodifiers = { on = "damage", bonus = 3, needs = "by energy" }')
    await table.to_turns()
    assert "1d8+3 energy" in (await table.ila.entry("Light laser cannon"))["description"]
