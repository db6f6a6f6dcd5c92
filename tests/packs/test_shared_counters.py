"""A reaction that is used by itself, and spends what the other players aboard spend too."""

import pytest

from tests.packs.house import play_by

PACK = """
[counter.Cells]
start = {cells}

[counter."Gun cells"]
backed_by = "Cells"

[feat.Surge]
when = "deals damage"
watches = "fleet"
to = "target"
optional = true
spend = {{ Cells = 1 }}
gives = {{ on = "damage", bonus = 2 }}

[feat.Heavy]
when = "on a shot"
spend = {{ "Gun cells" = 1 }}
gives = {{ on = "damage", bonus = 5 }}
"""


async def crewed(table, cells):
    """Ila's Surge adds 2 to each hit by itself. Rook chooses Heavy, which adds 5."""
    await play_by(table, PACK.format(cells=cells))
    await table.duel(begin=None)
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.ila("crew learn", name="Surge")
    await table.rook("crew learn", name="Heavy")
    await table.gm("encounter next", faces=(15, 5))
    await table.gm("encounter next")


async def test_it_leaves_the_last_for_a_player_who_has_yet_to_act(table):
    await crewed(table, cells=1)
    said = await table.ila("attack", faces=[15, 3])
    assert "holds back Surge, to leave Rook something to spend" in said
    assert "8 damage" in await table.rook("attack", using="Heavy", faces=[15, 3])
    assert "Hull 17/28" in await table.gm("encounter status")


@pytest.mark.parametrize(("cells", "has_passed"), [(2, False), (1, True)])
async def test_it_spends_what_nobody_else_needs(table, cells, has_passed):
    await crewed(table, cells)
    if has_passed:
        await table.rook("action", name="Pass")
    await table.ila("attack", faces=[15, 3])
    assert "Hull 23/28" in await table.gm("encounter status")


async def test_one_that_asks_can_take_the_last(table):
    await crewed(table, cells=1)
    await table.ila("crew reactions", name="Surge", setting="ask")
    await table.ila("attack", faces=[15])
    await table.ila.press("React", faces=[3])
    assert "Hull 23/28" in await table.gm("encounter status")
