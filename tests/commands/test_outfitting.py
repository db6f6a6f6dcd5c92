from bot.imports.learning import learnable
from bot.imports.modifications import installable
from bot.rules.packs.ruleset import core_rules
from tests.packs.house import bring

PLAIN_SHEET = """Skiff
Medium · tier 0
**Hull 20/20 · Defense 14**
**Speed +3 · Sensors +1**
Initiative 11 · 2 shots a round · Ram 2d8
Hull Dice 5/5 (d8)
Skills: Probe +2 (proficient) · Scan +3 (proficient)
\u200b
__Weapons__
**Light laser cannon** ×2 · +3 to hit · 1d8 energy · overheat 16
\u200b
__Crew__
**Pilot** · proficiency +2
**Engineer** · proficiency +2
**Gunner** ×2 · proficiency +2
\u200b
__Modifications__
Scanner, Mk I"""


async def test_a_table_with_four_numbers_sees_none_of_the_book(table):
    ila = table.ila
    await ila("ship create", name="Skiff", speed=3, sensors=1, defense=14, hull=20)
    await ila("ship mod add", name="Scanner, Mk I")
    assert (await ila("ship show")).text == PLAIN_SHEET
    assert await ila.suggestions("crew learn", "name") == []
    assert await ila.suggestions("crew reactions", "name") == []
    assert await ila.suggestions("ship mod add", "name") == []
    of_the_book = {each.name for each in core_rules().everything if core_rules().is_carried(each)}
    for command, option in (("gm effect", "name"), ("rules", "topic")):
        offered = {each.partition(" · ")[0] for each in await ila.suggestions(command, option)}
        assert offered
        assert not offered & of_the_book
    assert "Deflection Plating, Mk I · Plating, Deflection Mk I" in await ila.suggestions(
        "ship mod add", "name", "deflection pl"
    )


def test_what_only_comes_with_another_feature_is_not_on_offer():
    offered = {each.name for each in (*installable(core_rules()), *learnable(core_rules()))}
    assert {"Hardpoint", "Crippling Shot", "Role Spec: Bomber"} <= offered
    assert not offered & {
        "Release",
        "Pinpoint Strike",
        "Improved Critical",
        "Second Direct",
        "Gunner Deployment",
    }


async def test_installing_says_the_terms_the_figures_and_the_breach_and_the_sheet_its_handling(table):
    ila = table.ila
    sheet = await ila("ship create", name="Kestrel", role="Freighter", tier=2)
    assert "Power die d6 · Power 2/2 · Comms power 1/1" in sheet
    assert "Evasive Maneuvers (4 uses left)" in sheet
    said = await ila("ship mod add", name="Deflection Plating, Mark II")
    assert "Universal · grade 2 · 1 slot · 16,000 cr" in said
    assert "⚠️ Plating, Deflection Mk II needs Plating, Deflection Mk I." in said
    assert "deflection armor (stops 4)" in said
    assert "Constitution 11 → 12 · Hull 38 → 45" in await ila("ship mod add", name="Frame, Mk I")
    assert "Constitution 12 → 11" in await ila("ship mod remove", name="frame")
    assert await ila.suggestions("ship mod add", "weapon", name="Expanded Payload") == []
    await ila("ship mod add", name="Gauss Rounds", weapon="Light laser cannon 2")
    sheet = await ila("ship mod add", name="Turret Mounting")
    assert "Light laser cannon 2 · +2 to hit · 1d8 energy · overheat 16 · with Gauss Rounds" in sheet
    assert "Noted, with no part in a fight\nTurret Mounting ⚖️" in sheet
    assert "⚖️ There are no arcs" in sheet


async def test_an_upgrade_goes_by_menus_outlasts_a_restart_and_is_made_once(table):
    ila = table.ila
    await ila("ship create", name="Kestrel", role="Bomber", tier=1)
    await table.rook.refused("ship upgrade", ship="Kestrel")
    card = await ila("ship upgrade")
    assert "77,500 cr" in card
    card = await ila.choose("Role Spec: Scout", card)
    card = await ila.choose("Role Spec: Attack Fighter", await ila.press("◀ Back", card))
    await table.restart()
    card = await ila.choose("Dexterity +1, Wisdom +1", card)
    assert "Retro Thrusters" in card
    assert "Wisdom 11 → 12" in card
    assert "tier 1" in await ila("ship show")
    other = await ila("ship upgrade")
    assert "Small · tier 2" in await ila.press("Upgrade to tier 2", card)
    assert "is at tier 2 by now" in await ila.choose("Role Spec: Scout", other)
    assert "+4 to hit" in await ila("ship show")


async def test_ranks_add_up_and_say_what_may_be_learned(table):
    ila = table.ila
    said = await ila("crew deploy", deployment="gunner", rank=2)
    assert "Gains Improved Critical." in said
    assert "3 techniques, 1 gunning style and 2 ventures" in said
    assert "rank 3" in await ila("crew deploy", deployment="Pilot", rank=1)
    assert "⚠️" not in await ila("crew learn", name="Cannoneer")
    assert "knows 2 gunning styles, and their ranks allow 1" in await ila("crew learn", name="Heavy Gunner")
    assert "needs Coordinator Deployment" in await ila("crew learn", name="Bolster")
    assert "rank 3 of Gunner Deployment" in await ila.refused("crew learn", name="Brutal Critical")
    assert "/crew deploy" in await ila.refused("crew learn", name="Gunner Deployment 5")
    assert any("Crippling Shot" in each for each in await ila.suggestions("crew learn", "name"))
    said = await ila("crew deploy", deployment="Gunner", rank=0)
    assert "Cannoneer needs" in said
    assert "Gunner Deployment 2" not in said
    assert "no rank" in await ila.refused("crew deploy", deployment="Gunner", rank=0)
    assert "rank 0" in await ila("crew forget", name="Pilot Deployment")
    assert "Cha +3" in await ila("crew set", ability="cha", modifier=3)


async def test_the_book_is_shown_explained_exported_and_built_on(table):
    gm = table.gm
    assert "Universal, grade 2, 1 slot, 8,000 cr for a Small ship, played." in await gm(
        "rules", topic="Deflection Plating, Mk II"
    )
    assert b"Warhead Launcher" in await (await gm("pack show", name="sw5e")).file()
    exported = await gm("pack export", name="sw5e")
    assert b"[counter.Heat]" in await exported.file()
    assert "Imported" in await gm("pack import", file=("mine.toml", await exported.file()))
    await gm("pack remove", name="mine")
    vents = '[modification.Vents]\nwhen = "turn starts"\ndoes = { counter = "Heat", add = -1 }\n'
    assert "It builds on sw5e" in await bring(gm, vents)
    assert "Packs: sw5e, House" in await gm("encounter settings", packs="sw5e, House")
