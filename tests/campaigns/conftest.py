import pytest


@pytest.fixture
async def crew(table):
    """The GM's Long Haul. Its party is Ila's Waywarden (Hull 28, 5 Hull Dice), with Rook as its engineer, and
    Vesper (Hull 28) recurs."""
    await table.gm("campaign start", name="Long Haul")
    await table.ila("ship create", name="Waywarden", speed=2, sensors=1)
    await table.ila("crew join", ship="Waywarden", seat="pilot")
    await table.rook.join(ship="Waywarden", seat="engineer")
    await table.ila.granted("campaign join", ship="Waywarden")
    await table.gm("ship create", name="Vesper", speed=1)
    await table.gm("campaign join", ship="Vesper")
    return table


@pytest.fixture
async def meddler(crew):
    """The GM of another campaign in the same server, with a ship."""
    meddler = crew.person("Vex")
    meddler.channel = crew.guild.create_text_channel("elsewhere")
    await meddler("campaign start", name="Other", where=meddler.channel)
    await meddler("ship create", name="Magpie")
    return meddler
