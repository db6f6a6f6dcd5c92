"""A table that knows only the ship rules: four numbers a ship, strict gambits, and house rules of its own."""

import re
import tomllib

SCORES = re.compile(
    r"\b(Str|Dex|Con|Int|Wis|Cha|Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma)\b"
)


def shows_a_score(said):
    return SCORES.search(
        " ".join([said.text, *(f"{e['label']} {e.get('description')}" for e in said.entries)])
    )


async def test_four_numbers_make_a_ship_that_rolls_and_exports_in_the_same_four_words(table):
    ila = table.ila
    sheet = await ila("ship create", name="Waywarden", speed=3, sensors=1, defense=14, hull=30)
    assert "Hull 30/30 · Defense 14" in sheet
    assert "Light laser cannon ×2" in sheet
    assert "suites" not in sheet
    assert not shows_a_score(sheet)
    assert "rolls Sensors: d20 (9) + 1 Sensors = 10" in await ila.choose("Sensors +1", sheet, faces=[9])
    assert "rolls Speed save: d20 (9) + 3 Speed = 12" in await ila.choose("Speed save", sheet, faces=[9])

    exported = tomllib.loads((await (await ila("ship export")).file()).decode())
    assert [exported[number] for number in ("speed", "sensors", "defense", "hull")] == [3, 1, 14, 30]
    assert "abilities" not in exported


async def test_the_ship_rules_own_words_find_their_rules(table):
    for words, topic in {
        "repairs": "Repair",
        "round flow": "Rounds",
        "system target": "Called shots",
    }.items():
        assert (await table.ila("rules", topic=words)).text.startswith(topic)


async def test_a_strict_duel_with_house_rules_never_shows_an_ability_score(table):
    gm, ila, rook = table.gm, table.ila, table.rook
    await ila("ship create", name="Waywarden", speed=3, sensors=1, defense=14, hull=30)
    await gm("ship create", name="Cutter", speed=1, sensors=2, defense=12, hull=18)
    await gm("ship system", name="life support")
    await rook.join(ship="Waywarden", seat="gunner")

    # Ila is an ace: +2 on Speed rolls, and Maintain costs her nothing.
    await ila.join(ship="Waywarden", seat="pilot", proficiency=3)
    await ila("ship bonus", on="Speed rolls", amount=2)
    await ila("ship gambit", name="Maintain", cost="free")

    await gm("encounter start", name="The toll")
    await gm("encounter settings", gambits="strict", system_effects="off")
    await ila("encounter add", ship="Waywarden")
    await gm("encounter add", ship="Cutter")

    # Round 1. Without Crosshairs, the cutter has only Push It.
    said = await gm.press("Begin", faces=[10, 13])
    assert "d20 (10) + 3 Speed + 2 speed bonus = 15" in said
    assert "Waywarden has Crosshairs on Cutter" in said
    await ila.choose("Maintain · free")
    assert "needs Crosshairs" in await gm.refused("gambit", name="Ready Fire")
    said = await gm.choose("Push It", faces=[2])
    assert "propulsion: Damaged" in said
    assert "Still to act: Ila" in said
    assert "life support: Damaged" in await rook.choose("life support", faces=[9])

    # At this table damaged engines cost 2, in place of disadvantage.
    await gm("gm effect", ship="Cutter", name="Bad engines", on="Speed saves", bonus=-2)
    await gm("encounter next")
    assert "life support" in await gm("action", name="Repair", system="life support", faces=[10])

    # Round 2. The failed Push It forfeits the contest, and the cutter saves with one die against DC 8 + 3.
    assert "Cutter forfeits the contest" in await gm("encounter next")
    said = await ila.choose("Ram", faces=[11, 5, 5])
    assert "d20 (11) → 10" in said
    assert "Hull 25/30" in said
    await gm.press("Pass")
    assert "destroyed" in await rook("attack", faces=[9, 8])

    assert "Damage dealt 18" in await gm("encounter end")
    assert not [said for said in table.public_messages() if shows_a_score(said)]
