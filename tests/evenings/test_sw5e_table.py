"""An SW5e table: its ships come from Foundry, and it plays with no gambits."""

from tests.imports.shipyards import in_each_shipyard

pytestmark = in_each_shipyard


async def test_a_capital_ships_sheet_counts_what_it_has_several_of(table, yard):
    sheet = await table.gm("ship import", file=yard.export("destroyer"))
    for line in ("Turbolaser battery ×4 · +5 to hit · 3d10+5 energy", "Gunner ×8", "Docking Bay ×3"):
        assert line in sheet
    assert "Capital railgun · +5 to hit · 7d12+5 kinetic" in sheet, "its tier's great gun is fitted"


async def test_a_freighter_and_its_escort_run_a_blockade(table, yard):
    gm, ila, rook = table.gm, table.ila, table.rook
    await ila("ship import", file=yard.export("freighter"), name="Falcon")
    await rook("ship import", file=yard.export("fighter", "starship"), name="Red Two")
    await gm("ship import", file=yard.export("destroyer"), name="Tyrant", private=True)
    await gm("ship import", file=yard.export("interceptor"), name="TIE")
    await ila("crew join", ship="Falcon", seat="pilot", proficiency=3, piloting="expert")

    await gm("encounter start", name="The blockade")
    await gm("encounter settings", gambits="off", initiative="rolled")
    await ila("encounter add", ship="Falcon")
    await rook("encounter add", ship="Red Two")
    await gm("encounter add", ship="Tyrant")
    await gm("encounter add", ship="TIE")

    # The Falcon has power for six shots, but only three weapons.
    said = await gm.press("Begin", faces=[20, 18, 12, 1])
    assert "Falcon's turn" in said
    assert "Shots left: 3" in said
    assert "Name the target: Tyrant or TIE" in await ila.refused("attack")
    said = await ila("action", name="Boost engines", faces=[6])
    assert "for the GM to judge" in said
    assert "next contest" not in said

    # Its guns stay on the fighter, 18 Hull and Defense 14, without being told twice.
    assert "Target: 🔺 TIE" in await ila("attack", target="TIE", faces=[10, 4, 4])
    assert "destroyed" in await ila("attack", faces=[10, 1, 1])
    await ila.press("Pass")

    # A Huge ship saves against a fighter's torpedo with disadvantage, and its shields come back unasked.
    # Of its tier's two reactions, advantage would not rescue the first d20, so only Damage Control rolls.
    said = await rook("attack", weapon="torpedo", faces=[8, 13, 9, 9, 2])
    assert "much larger than the attacker" in said
    assert "\nTyrant regains shields as its turn starts" in said

    # Turbolasers cannot track the fighter, and have disadvantage against the freighter.
    assert "cannot track" in await gm.refused("attack", target="Red Two", weapon="Turbolaser battery")
    said = await gm("attack", target="Falcon", weapon="Turbolaser battery", faces=[20, 15, 3, 3, 3])
    assert "armor stops 4" in said, "its Deflection Plating, Mk II counts"
    assert "Shields 117/127" in said
    assert "Shields 125/127" in await gm.press("Pass")

    said = await ila("check", skill="Intelligence (Astrogation)", dc="hard", faces=[13, 2])
    assert "20 against DC 20, success" in said
    assert "+ 1 Intelligence + 6 expertise (Ila) = 20" in said
    for ship in ("Falcon", "Red Two"):
        await gm("gm outcome", ship=ship, outcome="escaped")
    assert "Falcon · Allies · escaped" in await gm("encounter end")
    assert "ammunition 5/6" in await rook("ship show"), "its Expanded Payload holds half as much again"
