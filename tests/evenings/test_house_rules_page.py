"""A GM with four numbers a ship writes down the table's house rules, slips and all, and they are played."""

from tests.packs.house import bring, upload

PAGE = """
name = "Smugglers"

[gambit."Hard Burn"]
description = "Punch it, and the hull groans."
does = { damage = "1d4", what = "hull", to = "self" }

[counter.Luck]
start = 1

[reactions."Lucky Shot"]
when = "misses"
needs = "natural > 1"
spend = { luck = 1 }
gives = { on = "attack roll", edge = "advantage" }

[property.Sticky]
when = "hits"
does = { grant = "Gummed up", to = "target" }

[effect."Gummed Up"]
modifiers = { on = "speed", bonus = -1 }
duration = 2

[rule.Jam]
when = "misses"
needs = "natural = 1"
does = { grant = "Jammed", to = "weapon" }

[effect.Jammed]
modifiers = { on = "firing", ban = true, why = "{weapon} is jammed." }
rounds = 2

[rule."On their tail"]
modifiers = { on = "damage", times = 1.5, needs = "target.hull < 50%" }

[rule.Flare]
when = "round starts"
needs = ["round = 2", "players"]
does = { damage = "1d4" }
"""
MENDED = PAGE.replace("target.hull < 50%", "target.below half")


async def test_each_slip_is_named_with_its_remedy(table):
    slips = PAGE.replace('"misses"', '"miss"').replace("bonus = -1", "penalty = 1")
    said = await table.gm.refused("pack import", file=upload(slips))
    assert "Lucky Shot, when: “miss” is not one of its words. The nearest: misses" in said
    assert "Write a bonus below 0" in said
    assert "A share is a division" in said
    assert "Also at fault" not in said

    # Without it, the glue would stick to the ship that fired.
    said = await table.gm.refused("pack import", file=upload(MENDED.replace(', to = "target"', "")))
    assert "Sticky, does #1: say who gets it" in said


async def test_the_page_is_played_to_the_summary_in_ships_that_the_gm_made(table):
    gm, ila, rook = table.gm, table.ila, table.rook
    await bring(gm, MENDED)
    await gm("encounter start")
    await gm("encounter settings", packs="Smugglers")
    await gm("ship create", name="Marigold", speed=3, sensors=1, defense=13, hull=30)
    await gm("ship weapon add", ship="Marigold", name="Glue gun", damage="1d6", properties="sticky")
    await gm("ship create", name="Cutter", speed=1, sensors=2, defense=12, hull=10)
    await gm("encounter add", ship="Marigold")
    await gm("encounter add", ship="Cutter")
    await gm.choose("Marigold", menu="Give the players a ship")
    await ila.choose("Pilot of Marigold")
    await rook.choose("Gunner of Marigold")
    await gm.press("Begin", faces=[15, 5])

    said = await ila.choose("Hard Burn", faces=[2])
    assert "Hard Burn: Punch it, and the hull groans. It takes 2 energy damage: Hull 28/30" in said
    await gm.press("Pass")
    said = await rook("attack", weapon="glue", faces=[2, 17, 6])
    assert (
        "5, miss · ⚡ Lucky Shot: advantage on attack rolls. Another d20 shows 17. Now 20: hit · Dam" in said
    )
    assert "\n⚡ Marigold reacts with Lucky Shot.\n" in said
    assert "Cutter gains Gummed Up" in said
    assert "Jammed" in await rook("attack", weapon="Light laser cannon", faces=[1])
    await gm("encounter next")

    assert "⚡ Marigold's Flare. It takes 3 energy damage" in await gm("encounter next", faces=[3, 15, 5])
    await gm("encounter next")
    assert "is jammed" in await rook.refused("attack", weapon="Light laser cannon")
    assert "6 damage" in await rook("attack", weapon="glue", faces=[15, 4])
    assert "Victory for Allies, after 2 rounds" in await gm.press("End and post the summary")
