import pytest


async def test_the_gm_gives_a_doctrine_in_private_and_the_table_learns_nothing(table):
    await table.duel()
    said = await table.gm("gm tactics", ship="Cutter", doctrine="hunter", target="Waywarden")
    assert said.private
    assert "On autopilot, Cutter will hunt Waywarden." in said
    assert "hunt" not in await table.ila("encounter log")


async def test_a_player_cannot_give_a_doctrine(table):
    await table.duel()
    assert "Only the GM" in await table.ila.refused("gm tactics", ship="Cutter", doctrine="flee when hurt")


@pytest.mark.parametrize(
    ("doctrine", "target", "refusal"),
    [
        ("escort", "Waywarden", "guards another ship of its own side"),
        ("escort", "Cutter", "guards another ship of its own side"),
        ("hunter", "Cutter", "own side"),
        ("flee when hurt", "Waywarden", "takes no target"),
    ],
)
async def test_a_target_that_does_not_fit_the_doctrine_is_refused(table, doctrine, target, refusal):
    await table.duel()
    assert refusal in await table.gm.refused("gm tactics", ship="Cutter", doctrine=doctrine, target=target)
