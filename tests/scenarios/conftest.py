import pytest


@pytest.fixture
async def saga(table):
    """The GM's Saga. Its party is Ila's Heron (Hull 30), and Talon (Hull 40) recurs."""
    table.dice.roll_freely()
    await table.gm("campaign start", name="Saga")
    await table.ila("ship create", name="Heron", hull=30)
    await table.ila("crew join", ship="Heron", seat="pilot")
    await table.ila.granted("campaign join", ship="Heron")
    await table.gm("ship create", name="Talon", hull=40)
    await table.gm("campaign join", ship="Talon")
    return table
