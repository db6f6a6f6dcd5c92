"""/ship import and /ship export."""

import json

import pytest

from tests.imports.actors import actor, gun
from tests.imports.shipyards import in_each_shape, in_each_shipyard

WAYWARDEN = """Name = "Waywarden"
tier = "1"
shield = "Fortress"
modifications = ["Scanner, Mk I"]
abilities = {str = 16, con = 12, wis = 15}
weapons = ["Laser cannon", {name = "Prow lance", damage = "3d8", properties = ["Keen: 1"]}]
crew = [{name = "Ila", seat = "pilot", proficiency = 3}]
"""


def upload(text, name="ship.toml"):
    return name, text.encode()


def marked(number):
    return f"{number:03}".ljust(64, "*")


def fullest():
    properties = [f"{number:02}".ljust(40, "_") for number in range(12)]
    return {
        "name": marked(0),
        "size": "gargantuan",
        "str": 30,
        "weapons": [{"name": marked(n), "damage": "1d4", "properties": properties} for n in range(100, 160)],
        "crew": [{"name": marked(n), "seat": "pilot" if n == 200 else "gunner"} for n in range(200, 260)],
        "modifications": [marked(n) for n in range(300, 500)],
    }


async def test_a_file_from_notepad_imports_and_comes_back_the_same_in_both_formats(table):
    said = await table.ila("ship import", file=upload("\ufeff" + WAYWARDEN.replace("\n", "\r\n")))
    assert said.private
    for words in ("nothing skipped", "Hull 39/39 · Shields 76/76", "Scan +5 (proficient)", "keen 1"):
        assert words in said
    for format in ("toml", "json"):
        exported = await table.ila("ship export", ship="Waywarden", format=format)
        assert exported.private
        again = await table.rook("ship import", file=(f"ship.{format}", await exported.file()), replace=True)
        assert again.text == said.text


async def test_a_second_import_needs_another_name_or_replace(table):
    await table.ila("ship import", file=upload(WAYWARDEN))
    assert "already" in await table.ila.refused("ship import", file=upload(WAYWARDEN))
    assert "Twin · private" in await table.ila(
        "ship import", file=upload(WAYWARDEN), name="Twin", private=True
    )
    assert "Twin · private" in await table.ila("ship import", file=upload('name = "Twin"'), replace=True)


async def test_a_bad_file_names_each_fault_and_saves_nothing(table):
    said = await table.ila.refused("ship import", file=upload('name = "X"\ntier = 9\nsheild = "none"'))
    assert "tier: “9” is too high" in said
    assert "The nearest is “shield”" in said
    character = upload('{"type": "character", "system": {}}', "ila.json")
    assert "a character's file" in await table.ila.refused("ship import", file=character)
    assert "up to 5 MB" in await table.ila.refused("ship import", file=upload("#" * (5 * 2**20 + 1)))
    assert "no ships yet" in await table.ila("ship list")


async def test_all_of_the_fullest_ship_can_be_read_rolled_and_shared(table):
    page = await table.ila("ship import", file=upload(json.dumps(fullest()), "ship.json"), private=True)
    text, weapons = page.text, {entry["label"] for entry in page.menus[2]["options"]}
    while more := [label for label in page.buttons if label.startswith("More")]:
        page = await table.ila.press(more[0], page)
        text += page.text
    shared = (await (await table.ila.press("Share", page)).file()).decode()
    for number in (*range(100, 160), *range(200, 260), *range(300, 500)):
        assert marked(number).replace("*", r"\*") in text
        assert marked(number) in shared
    page = await table.ila("ship show")
    for _ in range(2):
        page = await table.ila.choose("More…", page)
        weapons |= {entry["label"] for entry in page.menus[2]["options"]}
    assert len(weapons - {"More…"}) == 60
    assert "Damage" in await table.ila.choose(marked(159), page, faces=[10, 1])
    assert len(await table.ila.suggestions("crew remove", "crew")) == 25
    assert await table.ila.suggestions("ship weapon remove", "name", "159") == [marked(159)]
    volley = await table.ila("attack", weapon="all", faces=[10, 1] * 30)
    assert (await volley.file()).count(b"Damage") == 30


async def test_the_fullest_ship_takes_no_more_but_a_player_can_take_over_a_place(table):
    await table.ila("ship import", file=upload(json.dumps(fullest()), "ship.json"))
    assert "The most is 60" in await table.ila.refused("ship weapon add", name="Laser cannon")
    assert "The most is 200" in await table.ila.refused("ship mod add", name="Navcomputer")
    assert "holds 60 crew" in await table.ila.refused("crew add", name="Ace", seat="gunner")
    assert "holds 60 crew" in await table.rook.refused("crew join", ship="000", seat="operator")
    assert "gunner" in await table.rook.join(ship="000", seat="gunner")


@in_each_shipyard
@in_each_shape
async def test_every_foundry_ship_imports_and_takes_part_in_a_fight(table, yard, shape):
    assert len(yard.expected) in (6, 12)
    table.dice.roll_freely()
    await table.gm("ship create", name="Hulk", hull=100_000, defense=0)
    for file, row in yard.expected.items():
        said = await table.ila("ship import", file=yard.export(file, shape))
        name = said.message.embeds[0].title
        assert f"{row['size'].title()} · tier {row['tier']}" in said
        assert f"Str {row['str']} " in said
        assert not row["hull"] or f"Hull {row['hull']}/{row['hull']}" in said
        assert "Skipped or assumed" in said
        await table.gm("encounter start")
        await table.ila("encounter add", ship=name)
        await table.gm("encounter add", ship="Hulk", kind="target")
        await table.gm("encounter next")
        await table.ila("gambit", name="Pass")
        if len(said.menus) == 3:
            assert f"{name} fires" in await table.ila("attack", weapon="all", on_crit="damage")
        else:
            assert "Round 2" in await table.ila("action", name="Pass")
        assert name in await table.gm("encounter end")


async def test_an_imported_ships_figures_follow_its_scores_fittings_and_size(table):
    text = WAYWARDEN.replace('"Laser cannon"', '"Proton torpedo"').replace("tier =", "hull = 39\ntier =")
    assert "Hull 39/39" in await table.ila("ship import", file=upload(text))
    exported = (await (await table.ila("ship export")).file()).decode()
    raised = exported.replace("con = 12", "con = 16").replace("tier = 1", "tier = 2")
    assert "Hull 59/59" in await table.ila("ship import", file=upload(raised), replace=True)
    assert "proficiency" in await table.ila("check", skill="scan", faces=[10])
    assert "2d10" in await table.ila("ship mod remove", name="Scanner")
    assert "proficiency" not in await table.ila("check", skill="scan", faces=[10])
    assert "4d10" in await table.ila("ship edit", size="huge")


@pytest.mark.parametrize("defense", ["ac", "armor_class"])
async def test_a_stat_blocks_words_mean_defense_hull_and_shields(table, defense):
    text = f'name = "Skiff"\n{defense} = 15\nhp = 41\nshield_points = 12'
    said = await table.ila("ship import", file=upload(text))
    assert all(words in said for words in ("Defense 15", "Hull 41/41", "Shields 12/12"))


async def test_a_foundry_placeholder_is_derived_and_an_older_attack_bonus_is_read(table):
    export = actor(
        gun("Maul", attackBonus="2"),
        abilities={"dex": {"value": 18}},
        attributes={"ac": {"calc": "flat", "flat": 10}},
    )
    said = await table.ila("ship import", file=upload(json.dumps(export | {"type": "vehicle"}), "ship.json"))
    assert "Defense 14" in said
    assert "= 14" in await table.ila("attack", faces=[10, 1])


async def test_the_report_names_what_is_kept_but_does_nothing(table):
    file = """
        name = "Heron"
        modifications = ["Scaner Mk 1", "Hardened Prow"]
        weapons = [{ name = "Gun", damage = "1d8", system = "engines", properties = ["kean 1", "heavy"] }]
        crew = [{ name = "Ila", seat = "pilot", features = ["Lucky Charm"], deployments = { pilot = 1 } }]
    """
    said = await table.ila("ship import", file=upload(file))

    assert "nothing skipped" not in said
    kean, engines, scanner, feat = said.message.embeds[-1].description.splitlines()
    assert "Gun: no rule here is called kean" in kean
    assert "Only a ship that lists engines has that system" in engines
    assert "Scaner Mk 1 is on the sheet, but" in scanner
    assert "Ila: this channel's rules give no effect to Lucky Charm." in feat
