"""A client may submit a suggestion's label in place of its value."""

import pytest

from cogs.support.labels import value_meant

OFFERED = [
    ("Cutter", "Cutter · Hull intact"),
    ("Red · Five", "Red · Five · Hull intact"),
    ("Red", "Red · Hull intact"),
    ("Ram", "🔒 Ram · Ram needs Crosshairs"),
    ("Repair", "⚠️ Repair weapons · 55% · 1 action"),
    ("Laser", "Laser · 65%"),
    ("Laser (burst)", "Laser (burst) · 40% · " + "long " * 30),
    ("Ila", "Ila (pilot)"),
    ("Duel", "Duel: " + "words " * 30),
    ("all", "all"),
]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Cutter · Hull intact", "Cutter"),
        ("Cutter · Hull critical", "Cutter"),
        ("Red · Five · Hull battered", "Red · Five"),
        ("Red · Five", "Red · Five"),
        ("Ram · 55% · free", "Ram"),
        ("🔒 Laser · No shot is left", "Laser"),
        ("Repair weapons · 60%", "Repair"),
        ("Laser (burst) · 45% · long lo…", "Laser (burst)"),
        ("Laser (rapid)", "Laser (rapid)"),
        ("Ila (gunner)", "Ila"),
        ("Duel: words wor…", "Duel"),
        ("⚠️ Wreck · Hull critical", "Wreck"),
        ("cut", "cut"),
    ],
)
def test_a_label_means_its_value_though_it_is_stale_or_clipped(text, value):
    assert value_meant(text, OFFERED) == value


async def label(person, command, option, name, **filled):
    return next(each for each in await person.suggestions(command, option, **filled) if name in each)


async def test_commands_take_the_labels_that_they_offer(table):
    await table.duel()
    table.dice.roll_freely()
    ila = table.ila
    assert "Ram needs Crosshairs" not in await ila("gambit", name=await label(ila, "gambit", "name", "Pass"))
    await table.gm("encounter next")
    target = await label(ila, "attack", "target", "Cutter")
    picked = {
        option: await label(ila, "attack", option, name, target=target)
        for option, name in (("weapon", "cannon 2"), ("on_crit", "damage"), ("crew", "Ila"))
    }
    assert "Light laser cannon 2 at Cutter" in await ila("attack", target=target, **picked)
    assert "DC 20" in await ila("roll", dice="d20", dc=await label(ila, "roll", "dc", "(20)"))
    await table.gm("encounter end")
    story = await label(table.gm, "encounter start", "scenario", "Convoy")
    assert "Convoy · Set-up" in await table.gm("encounter start", scenario=story)


async def test_the_details_of_a_label_are_not_shown_to_the_table(table):
    await table.to_turns()
    await table.ila("action", name="pass")
    said = await table.gm("attack", target="Waywarden · Hull 28/28", faces=[2])
    assert (said.private, table.options_under(said)) == (False, {})


async def test_a_name_of_ones_own_may_look_like_a_label(table):
    await table.ila("ship create", name="Red · Five")
    assert "Red · Five" in await table.ila("ship show", ship="Red · Five")
    assert "Lance · Mk II" in await table.ila("ship weapon add", name="Lance · Mk II", damage="2d6")
