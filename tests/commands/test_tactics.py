import pytest


async def test_the_gm_gives_a_doctrine_in_private_and_the_table_learns_nothing(table):
    await table.duel()
    said = await table.gm("gm tactics", ship="Cutter", doctrine="hunter", target="Waywarden")
    assert said.private
    assert "On autopilot, Cutter will hunt Waywarden." in said
    assert "hunt" not in await table.ila("encounter log")


async def against_a_hound(table, *, private):
    hound = b'name = "Hound"\nhull = 77\ndoctrine = "hunter"\ndoctrine_target = "Waywarden"'
    await table.gm("ship import", file=("hound.toml", hound), private=private)
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Hound", name="Tug")
    await table.gm("encounter settings", gambits="off")
    await table.gm("encounter next")
    await table.ila("action", name="Probe", target="Tug", faces=[20])


async def exported(person, ship):
    return (await (await person("ship export", ship=ship)).file()).decode()


async def test_a_probed_ships_file_has_its_figures_but_not_its_doctrine_or_true_name(table):
    await against_a_hound(table, private=True)

    file = await exported(table.ila, "Tug")

    assert "hull = 77" in file
    assert "doctrine" not in file
    assert "Hound" not in file
    assert 'doctrine = "hunter"' in await exported(table.gm, "Tug")


async def test_nor_does_a_ship_made_from_it_have_its_doctrine(table):
    await against_a_hound(table, private=False)
    await table.ila("ship create", name="Replica", template="Hound")

    file = await exported(table.ila, "Replica")

    assert "hull = 77" in file
    assert "doctrine" not in file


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


async def test_only_the_gms_status_shows_a_doctrine_even_at_an_open_table(table):
    await against_a_hound(table, private=False)
    await table.gm("encounter settings", enemy_stats="open")
    assert "doctrine: hunter (Waywarden)" in await table.gm("encounter status")
    assert "doctrine" not in await table.ila("encounter status")

    await table.gm("gm tactics", ship="Tug", doctrine="raider", target="Waywarden")
    assert "doctrine: raider (Waywarden)" in await table.gm("encounter status")
    await table.gm("gm tactics", ship="Tug", doctrine="pair off")
    assert "doctrine" not in await table.gm("encounter status")
