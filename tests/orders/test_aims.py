"""Orders for actions that are aimed at something other than an opponent."""

from tests.orders.ordering import skirmish
from tests.packs.house import RULES, play_by


async def wing(table):
    await play_by(table, RULES[16])
    owl = table.person("Bo")
    await skirmish(table, {"Way": {table.ila: "pilot"}, "Hawk": {table.rook: "pilot"}, "Owl": {owl: "pilot"}})


async def test_an_order_takes_an_ally_as_its_target(table):
    await wing(table)
    assert await table.ila.suggestions("orders", "target", action="Rally") == ["Hawk", "Owl"]
    assert "Action: Rally on Hawk" in await table.ila("orders", action="Rally", target="Hawk")
    assert "Action: Rally on Owl" in await table.ila("orders", target="owl")
    assert "The nearest: " in await table.ila.refused("orders", action="Rally", target="Cutter 1")
    for _ in range(4):
        await table.gm("encounter next")
    assert any("Way uses Rally on Owl" in said for said in table.public_messages())


async def test_an_order_takes_a_system_or_an_objective_as_its_target(table):
    await wing(table)
    for system in ("sensors", "weapons"):
        await table.gm("gm system", ship="Way", system=system, state="damaged")
    assert "Action: Repair on weapons" in await table.ila("orders", action="Repair", target="weapons")
    for name in ("Beacon", "Relay"):
        await table.gm("encounter objective", name=name, skill="scan", dc="10", steps=2)
    assert "on Relay" in await table.ila("orders", action="Scenario", target="Relay")
    assert "Fire all at Cutter 2" in await table.ila("orders", action="Fire all", target="Cutter 2")
